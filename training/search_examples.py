"""The labelled questions that the search is fitted to, and their candidates' features.

The questions are those of training/questions/ and of the shared sets, less every third look-up.
All are model-labelled. Their rulebooks are not ours to ship, and are read from ../shared.
"""

import tempfile
import tomllib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path

import msgspec

from referee import Referee
from referee.answering.rulebooks import Rulebooks
from referee.games import built_in
from referee.library.home import Library
from referee.library.index import Index
from referee.library.source import Passage
from referee.search.candidate import Candidate
from referee.search.matches import Matches
from referee.search.ranking import candidates
from referee.text.utterance import Utterance
from referee.text.words import fold, spans
from referee.understanding.which_game import games_named

FOLDER = Path(__file__).with_name("questions")
PROBES = Path(__file__).with_name("probes")
SHARED = Path(__file__).parents[2] / "shared"
SHARED_SETS = ("lookups", "scans", "books", "people")
# The other books of ../shared/scans are never fitted to, and so measure the fit.
BOOKS = (
    "7wonders-fr.pdf",
    "akropolis-fr.pdf",
    "bang-en.pdf",
    "carcassonne-fr.pdf",
    "catan-fr.pdf",
    "catan-rules-en.pdf",
    "duel-middle-earth-en.md",
    "empires-north-en.md",
    "femtitva-fr.html",
    "galaxy-trucker-en.txt",
    "hanabi-fr.pdf",
    "magnumsal-en.pdf",
    "mausritter-en.md",
    "mordheim-campaign-en.pdf",
    "phoneimpact-fr.md",
    "risk2210-commands-en.pdf",
    "risk2210-faq-en.pdf",
    "schotten-totten-fr.pdf",
    "scotlandyard-en.pdf",
    "secret-hitler-en.pdf",
    "sushi-go-en.pdf",
    "tickettoride-en.pdf",
)
_BARE = "bare"  # the id of a game with no digest


class Question(msgspec.Struct):
    """On a built-in `game`, with the `lines` that answer; or on a `file`, with `keys` and `pages`.

    With neither lines nor keys, the rules don't say.
    """

    q: str
    game: str = ""
    lines: list[tuple[int, int]] | None = None
    file: str = ""
    keys: list[str] | None = None
    also: list[list[str]] = []  # the keys of other passages that answer too
    pages: list[int] | None = None

    @property
    def is_answered(self) -> bool:
        return bool(self.lines or self.keys)

    def is_answered_by(self, passage: Passage) -> bool:
        """Whether it overlaps the lines, or has the keys: all but one, of four or more."""
        if self.keys:
            printed = _folded_words(f"{passage.heading or ''} {passage.text}")
            return (not self.pages or passage.page in self.pages) and any(
                _lacking(keys, printed) <= (len(keys) >= 4) for keys in (self.keys, *self.also)
            )
        first, last = passage.lines or (0, 0)
        return any(first <= end and start <= last for start, end in self.lines or ())

    def is_decided_by(self, sentence: str) -> bool:
        """Whether it has half of the keys."""
        printed = _folded_words(sentence)
        every = filter(None, (self.keys, *self.also))
        return any(2 * _lacking(keys, printed) <= len(keys) for keys in every)


@dataclass(frozen=True)
class Example:
    question: Question
    is_repeat: bool  # of a built-in game's question, on its bare text
    candidates: list[tuple[Candidate, dict[str, float]]]  # each with its features

    @property
    def book(self) -> str:
        return self.question.game or self.question.file

    @property
    def has_digest(self) -> bool:
        return bool(self.question.game) and not self.is_repeat

    @cached_property
    def right(self) -> list[Candidate]:
        return [each for each, _ in self.candidates if self.question.is_answered_by(each.passage)]


def own_questions() -> list[Question]:
    return [each for path in sorted(FOLDER.glob("*.jsonl")) for each in _parse(_lines(path))]


def shared_files(shared: Path) -> list[Path]:
    """All that the fit reads outside this repository."""
    return [
        *(shared / "questions" / f"{name}.jsonl" for name in SHARED_SETS),
        *(shared / "rulebooks" / f"{game}.txt" for game in built_in()),
        *(shared / "scans" / file for file in BOOKS),
    ]


def shared_questions(shared: Path) -> list[Question]:
    """Every third look-up is held out, and of the other sets whole books are."""
    lookups, *others = (_lines(shared / "questions" / f"{name}.jsonl") for name in SHARED_SETS)
    kept = [line for number, line in enumerate(lookups, 1) if number % 3]
    return _parse([*kept, *(line for lines in others for line in lines)])


def examples(
    questions: list[Question], shared: Path, indexed: Callable[[Path, str], Index] | None = None
) -> Iterator[Example]:
    """A built-in game's text is asked twice: with its digest, and bare, as any other book is."""
    usable = [each for each in questions if each.game or each.file in BOOKS]
    usable.sort(key=lambda each: (each.game, each.file))
    for (game, file), group in groupby(usable, lambda each: (each.game, each.file)):
        path = shared / (f"rulebooks/{game}.txt" if game else f"scans/{file}")
        asked = list(group)
        for id in (game, _BARE) if game else (_BARE,):
            index = (indexed or index_of)(path, id)
            for each in asked:
                _, rest = games_named(Utterance(each.q), {game: game})
                if found := candidates(Matches(index, rest)):
                    yield Example(each, bool(game) and id == _BARE, found)


def probes() -> Iterator[list[tuple[Candidate, dict[str, float]]]]:
    """The candidates of some fixed questions on books of our own, each question's in book order."""
    for book, questions in tomllib.loads((PROBES / "questions.toml").read_text("utf-8")).items():
        is_game = book in built_in()
        index = Index.build([], built_in()[book].digest) if is_game else index_of(PROBES / book)
        for question in questions:
            found = candidates(Matches(index, Utterance(question)))
            yield sorted(found, key=lambda each: each[0].entry.number)


def index_of(path: Path, game: str = _BARE) -> Index:
    """Ingest a file as this game, into a library that is then thrown away."""
    with tempfile.TemporaryDirectory() as home:
        for failure in Referee(home).ingest(path, game).failures:
            raise SystemExit(f"{path} could not be ingested: {failure.message}")
        return Rulebooks(Library(Path(home))).open(game).index


def _lines(path: Path) -> list[bytes]:
    return path.read_bytes().splitlines()


def _parse(lines: Iterable[bytes]) -> list[Question]:
    return [msgspec.json.decode(line, type=Question) for line in lines]


def _folded_words(text: str) -> set[str]:
    return {word[0] for word in spans(fold(text))}


def _lacking(keys: list[str], printed: set[str]) -> int:
    return sum(not _folded_words(key) <= printed for key in keys)
