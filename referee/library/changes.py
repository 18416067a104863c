"""The stored format of the user's changes to a game: names, numbers, notes and the like."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from msgspec import Struct

from referee.library.source import FORMAT, Box, DiceEntry, Passage, Role, Source
from referee.text.encoding import typed_text
from referee.text.language import language_of

PassageAction = Literal["replace", "accept", "split", "merge", "title", "mark", "link", "unlink"]
Action = Literal[PassageAction, "replace_all", "name"]  # these two hold throughout a book


class About(Struct, kw_only=True):
    """What the user calls a game."""

    FILE: ClassVar[str] = "game.json"
    format: int = FORMAT
    name: str = ""
    aliases: list[str] = []


class Numbers(Struct, kw_only=True):
    FILE: ClassVar[str] = "numbers.json"
    format: int = FORMAT
    numbers: dict[str, int] = {}


class Note(Struct, frozen=True, omit_defaults=True):
    id: str
    text: str
    about: tuple[str, ...] = ()  # rules or passages; if empty, they are found by its words


class Notes(Struct, kw_only=True):
    FILE: ClassVar[str] = "notes.json"
    format: int = FORMAT
    notes: list[Note] = []

    def sources(self) -> list[Source]:
        """The notes as passages to search, in one source for each language."""
        by_language: dict[str, list[Passage]] = {}
        for note in self.notes:
            passage = Passage(id=note.id, kind="rule", text=note.text, raw="", about=note.about)
            by_language.setdefault(language_of(note.text) or "", []).append(passage)
        return [
            Source(file=self.FILE, sha256="", role="note", language=key, pages=None, passages=each)
            for key, each in by_language.items()
        ]


class Sighting(Struct, frozen=True, omit_defaults=True):
    """One place where an icon is printed: by its box, or by the words around it."""

    page: int | None = None
    box: Box | None = None
    words: str = ""
    width: int = 0  # how many were taken on each side


class Correction(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One change to a passage, with enough of that passage to find it in another scan."""

    id: str
    action: Action
    old: str = ""  # the words at `start`; for a merge, the passage that follows
    new: str = ""  # words, a title, a kind or a rule
    entry: DiceEntry | None = None  # where it gives a row of a dice table another key
    file: str  # empty where a word is mended in all the game's files
    role: Role = "rulebook"
    passage: str
    text: str  # the passage as it stood
    start: int = 0
    doubts: tuple[str, ...] = ()  # the words of `text` that were in doubt
    rules: tuple[str, ...] = ()  # that it stated
    rival: int = 0  # out of 100: how like `text` the nearest other passage of the file was
    sightings: tuple[Sighting, ...] = ()  # of the icon that it names
    sha256: str = ""  # of the file that their boxes are in


class Corrections(Struct, kw_only=True):
    FILE: ClassVar[str] = "corrections.json"
    format: int = FORMAT
    corrections: list[Correction] = []


class Choice(Struct, frozen=True):
    """The owner's word on a derived checker, with enough of it to know it in another reading."""

    name: str
    state: Literal["confirmed", "dropped"]
    numbers: tuple[int, ...]
    words: str


class Choices(Struct, kw_only=True):
    FILE: ClassVar[str] = "choices.json"
    format: int = FORMAT
    choices: list[Choice] = []


def next_id(prefix: str, taken: Iterable[Note | Correction]) -> str:
    """The next free id, such as `note-3` or `fix-12`."""
    numbers = (each.id.removeprefix(f"{prefix}-")[:18] for each in taken)
    return f"{prefix}-{1 + max((int(each) for each in numbers if each.isdecimal()), default=0)}"


def one_line(typed: str) -> str:
    """Typed text as it is stored: printable, on one line, with single spaces."""
    return " ".join(typed_text(typed).split())
