"""The games that the reader learns from: the built-in ones, and small invented ones.

An invented game has only declarations, as sparse as those that players write. Many different
checkers are what teaches the general weights to read one that they have never seen.
"""

from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from referee.games import built_in
from referee.rules.digest import Labels, Rule, read_toml
from referee.rules.inputs import LARGEST, Choice, Flag, Input, Kind, Many, Whole
from referee.rules.words import CheckerWords, Words
from referee.text.phrase import Phrase
from referee.understanding.proposal import Run
from referee.understanding.reader import frames_of, result_of
from referee.understanding.slots import Frame, frame

INVENTED = Path(__file__).with_name("invented")


@dataclass(frozen=True)
class Declared:
    words: Words
    inputs: dict[str, dict[str, Input]]  # by checker
    frames: list[Frame]
    rules: list[Rule]
    run: Run


class _Input(Struct, forbid_unknown_fields=True):
    kind: Literal["number", "yes/no", "choice", "numbers", "choices"]
    label: str
    words: str = ""
    opposite: str = ""
    options: dict[str, str] = {}
    min: int = 0
    max: int = LARGEST
    default: Any = None

    def declared(self, name: str) -> Input:
        whole, choice = Whole(self.min, self.max), Choice(tuple(self.options))
        kinds: dict[str, Kind] = {"number": whole, "yes/no": Flag(), "choice": choice}
        kinds |= {"numbers": Many(whole), "choices": Many(choice)}
        return Input(name, kinds[self.kind], self.default is None, self.default)

    def said(self, name: str) -> str | dict[str, str]:
        named = self.options or {name: self.words}
        spoken = {key: f"{key.replace('_', ' ')}, {words}" for key, words in named.items()}
        return spoken if self.options else spoken[name]


class _Checker(Struct, forbid_unknown_fields=True):
    title: str
    about: str
    also: str
    inputs: dict[str, _Input]


@cache
def games() -> dict[str, Declared]:
    found = {
        id: Declared(
            game.digest.words,
            {name: checker.inputs for name, checker in game.checkers.items()},
            frames_of(game),
            list(game.digest.rules.values()),
            partial(result_of, game),
        )
        for id, game in built_in().items()
    }
    return found | {path.stem: _invented(path) for path in sorted(INVENTED.glob("*.toml"))}


def _invented(path: Path) -> Declared:
    words, inputs, frames = Words(), {}, []
    for id, checker in read_toml(path, dict[str, _Checker]).items():
        items = checker.inputs.items()
        inputs[id] = {name: each.declared(name) for name, each in items}
        words.checkers[id] = CheckerWords(
            about=checker.about,
            also=checker.also,
            inputs={name: each.said(name) for name, each in items},
            opposites={name: each.opposite for name, each in items},
        )
        labels = Labels(_phrase(checker.title), {name: _phrase(each.label) for name, each in items})
        frames.append(frame(id, inputs[id], words.checkers[id], labels))
    return Declared(words, inputs, frames, [], lambda checker, given: None)


def _phrase(text: str) -> Phrase:
    """Written as "English, French", or once for both."""
    english, _, french = text.partition(", ")
    return Phrase(english, french or english)
