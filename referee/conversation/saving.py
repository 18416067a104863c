"""The sitting's one file, replaced whole at each step."""

import os
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

import msgspec
from msgspec import Struct

from referee.conversation.dice import Dice
from referee.conversation.reply import Reply
from referee.conversation.state import State
from referee.library import files
from referee.library.source import FORMAT
from referee.text.phrase import Phrase
from referee.text.words import Language

_DAMAGED = "{path} is damaged. It is kept as {kept}, and the sitting starts afresh."
_UNSAVED = Phrase(
    "This sitting is not being saved: {path}: {cause}. Free some space, mend the permissions or "
    "set REFEREE_HOME to another folder.",
    "Cette séance n'est pas enregistrée : {path} : {cause}. Libérez de la place, corrigez les "
    "droits ou faites pointer REFEREE_HOME ailleurs.",
)


class Saved(Struct, kw_only=True):
    format: int = FORMAT
    language: Language = "en"
    dice: Dice = msgspec.field(default_factory=Dice)
    state: State = msgspec.field(default_factory=State)
    shelved: dict[str, State] = {}  # the other games of the evening
    undo: list[tuple[str, State]] = []  # each line that changed something, and the state before
    log: list[tuple[str, str]] = []
    begun: str = ""  # the line that led to the question now open
    last: Reply | None = None  # for "why" and "more"
    shown: int = 0  # how many of its citations


class Store:
    def __init__(self, home: Path) -> None:
        self.path = home / "sittings" / "table.json"
        self.warnings: list[str] = []
        self._has_warned = False
        self._is_usable = True

    def load(self, is_sound: Callable[[Saved], bool]) -> Saved:
        """A file of a newer format raises a LibraryError, and is left as it is."""
        if not os.path.isfile(self.path):  # noqa: PTH113 (Path raises in a forbidden folder)
            return Saved()
        try:
            self.path.open("rb").close()  # a file that is forbidden is not a damaged one
            with suppress(files.DamagedError):
                if is_sound(saved := files.read_json(self.path, Saved, "")):
                    return saved
            self._set_aside()
        except OSError as error:
            self._is_usable = False  # what could not be read or set aside is not written over
            self._warn(error, "en")
        return Saved()

    def save(self, saved: Saved) -> None:
        try:
            if self._is_usable:
                files.write(self.path, msgspec.json.encode(saved) + b"\n")
        except OSError as error:
            self._warn(error, saved.language)

    def _set_aside(self) -> None:
        names = (self.path.with_name(f"table.damaged-{number}.json") for number in count(1))
        kept = self.path.rename(next(name for name in names if not name.exists()))
        self.warnings.append(_DAMAGED.format(path=self.path, kept=kept.name))

    def _warn(self, error: OSError, language: Language) -> None:
        if not self._has_warned:
            cause = error.strerror or error
            self.warnings.append(_UNSAVED.say(language, path=self.path, cause=cause))
        self._has_warned = True
