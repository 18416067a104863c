"""Load and save a sitting. Its one file is replaced whole after each line."""

import os
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

import msgspec

from referee.conversation.state import Conversation
from referee.library import files
from referee.library.home import SITTING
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


class Store:
    """The file of a library's sitting, and the warnings about it that are not yet given."""

    def __init__(self, home: Path) -> None:
        self.path = home / SITTING
        self.warnings: list[str] = []
        self._has_warned = False
        self._is_usable = True

    def load(self, is_valid: Callable[[Conversation], bool]) -> Conversation | None:
        """None if there is no usable file. One of a newer format raises a LibraryError."""
        if not os.path.isfile(self.path):  # noqa: PTH113 (Path raises in a forbidden folder)
            return None
        try:
            self.path.open("rb").close()  # a file that is forbidden is not a damaged one
            with suppress(files.DamagedError):
                if is_valid(conversation := files.read_json(self.path, Conversation, "")):
                    conversation.format = FORMAT  # it will be saved in this one
                    return conversation
            self._set_aside()
        except OSError as error:
            self._is_usable = False  # what could not be read or set aside is not written over
            self._warn(error, "en")
        return None

    def save(self, conversation: Conversation) -> None:
        try:
            if self._is_usable:
                files.write(self.path, msgspec.json.encode(conversation) + b"\n")
        except OSError as error:
            self._warn(error, conversation.language)

    def _set_aside(self) -> None:
        names = (self.path.with_name(f"table.damaged-{number}.json") for number in count(1))
        kept = self.path.rename(next(name for name in names if not name.exists()))
        self.warnings.append(_DAMAGED.format(path=self.path, kept=kept.name))

    def _warn(self, error: OSError, language: Language) -> None:
        if not self._has_warned:
            cause = error.strerror or error
            self.warnings.append(_UNSAVED.say(language, path=self.path, cause=cause))
        self._has_warned = True
