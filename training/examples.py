"""The example questions: `checker name=value … | question`, or `- | question` for a look-up."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from referee.rules.inputs import Flag, Input, Many, Whole
from training.games import INVENTED, games

FOLDER = Path(__file__).with_name("situations")
BLIND = "blind"  # the set that is never trained on, nor read while tuning


@dataclass(frozen=True)
class Example:
    game: str
    set: str
    question: str
    checker: str | None
    inputs: dict[str, Any]


def files() -> list[Path]:
    return [*sorted(FOLDER.glob("*.txt")), *sorted(INVENTED.glob("*.txt"))]


def examples() -> Iterator[Example]:
    for file in files():
        game, _, set = file.stem.partition(".")
        for line in file.read_text("utf-8").splitlines():
            if line.strip() and not line.startswith("#"):
                label, question = line.split(" | ", 1)
                checker, *pairs = label.split()
                if checker == "-":
                    yield Example(game, set, question, None, {})
                    continue
                declared = games()[game].inputs[checker]
                given = (pair.split("=") for pair in pairs)
                inputs = {name: _value(declared[name], text) for name, text in given}
                yield Example(game, set, question, checker, inputs)


def _value(input: Input, text: str) -> Any:
    """As it was said, even if it is out of range."""
    kind = input.item
    typed = [item for item in text.split(",") if item]
    if isinstance(kind, Whole):
        items: list[Any] = [float(item) if "." in item else int(item) for item in typed]
    else:
        items = [kind.read(item) if isinstance(kind, Flag) else item for item in typed]
    return tuple(items) if isinstance(input.kind, Many) else items[0]


def learnt_from() -> list[Example]:
    return [each for each in examples() if each.set != BLIND]
