"""Read a recipe's file, and report wrong keys and types. These classes are the stored format."""

import keyword
import re
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin

import msgspec
import tomli
from msgspec import Meta, Struct

from referee.errors import UnreadableFileError
from referee.rules.inputs import LARGEST
from referee.rules.recipes.formula import RESERVED
from referee.rules.ruling import Status
from referee.text.encoding import decode_utf8_first
from referee.text.spelling import did_you_mean

FORMAT = 1
LARGEST_FILE = 64_000
MOST_ENTRIES = 50  # in any one table or list
MOST_INPUTS = 12
_MOST_DOTS = 200  # on a line, since parsing a dotted key takes quadratic time
NAMING = "Use up to 40 of a-z, 0-9 and _, starting with a letter, and no word of formulas."

# Each description ends the sentence "It must be".
Line = Annotated[str, Meta(max_length=2000, description="text in quotes, up to 2,000 characters")]
Integer = Annotated[
    int, Meta(ge=-LARGEST, le=LARGEST, description="a whole number of up to 6 digits, unquoted")
]
Text = Annotated[
    Line | dict[Literal["en", "fr"], Line],
    Meta(description='text in quotes, or { en = "...", fr = "..." }'),
]
_TABLE = Meta(description="a table, such as { coins = 9 }")


class Mistake(Struct, frozen=True):
    """Something to mend in a checker's file."""

    key: str  # empty if it is about the whole file
    message: str  # what is wrong, then the remedy


class Cite(Struct):
    passage: Line = ""
    quote: Line = ""


class Input(Struct):
    kind: Literal["number", "yes/no", "choice", "numbers"] = "number"
    label: Text = ""
    words: Line = ""
    opposite: Line = ""  # of a yes/no: the words that mean no
    options: dict[str, Line] = {}  # of a choice: each with its words
    min: Integer = 0
    max: Integer = LARGEST
    default: Any = None


class Step(Struct):
    name: Line = ""
    formula: Line = ""
    say: Text = ""
    when: Line = ""


class Answers(Struct):
    """What players say to ask for a result."""

    unit: Line = ""  # what a number counts
    words: Line = ""
    opposite: Line = ""  # they ask whether it is false or zero


class Verdict(Struct):
    say: Text = ""
    when: Line = ""
    status: Literal["ruling", "invalid", "not_found"] = "ruling"


class Case(Struct):
    given: Annotated[dict[str, Any] | None, _TABLE] = None
    ask: Line = ""
    expect: Annotated[dict[str, Any], _TABLE] = {}
    verdict: Line = ""
    status: Status = "ruling"


class RecipeFile(Struct):
    format: Integer = 0
    title: Text = ""
    about: Line = ""
    also: Line = ""  # words that a question may hold, and that change nothing
    cites: list[Cite] = []
    numbers: dict[str, Integer] = {}
    inputs: dict[str, Input] = {}
    steps: list[Step] = []
    results: dict[str, Line] = {}
    answers: dict[str, Answers] = {}  # by result
    verdicts: list[Verdict] = []
    cases: list[Case] = []


def is_name(name: str) -> bool:
    """Whether it can name a checker, a number, an input or a step."""
    is_taken = keyword.iskeyword(name) or name in RESERVED
    return bool(re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name)) and not is_taken


def read(path: Path) -> RecipeFile | list[Mistake]:
    """The file's content, or every mistake in its syntax, keys and types."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            return [Mistake("", f"It is over {LARGEST_FILE:,} bytes. Keep to one rule a file.")]
        text = decode_utf8_first(data)
        if any(line.count(".") > _MOST_DOTS for line in text.split("\n")):
            return [Mistake("", f"A line has over {_MOST_DOTS} full stops. Shorten it.")]
        raw = tomli.loads(text)
    except OSError as error:
        return [Mistake("", f"It cannot be read: {error.strerror}. Mend that, or delete it.")]
    except UnreadableFileError as error:
        return [Mistake("", str(error))]
    except (ValueError, RecursionError) as error:
        remedy = 'Mend that line: text goes in "straight quotes", and each key stands once.'
        return [Mistake("", f"It is not TOML: {str(error)[:200]}. {remedy}")]
    if type(found := raw.get("format")) is int and found > FORMAT:
        return [Mistake("format", f"This referee knows only format {FORMAT}. Upgrade referee.")]
    mistakes = [] if found == FORMAT else [Mistake("format", f"Start with: format = {FORMAT}")]
    converted: RecipeFile = _convert(raw, RecipeFile, "", mistakes)
    return mistakes or converted


def _convert(raw: Any, shape: Any, key: str, mistakes: list[Mistake]) -> Any:
    """Like `msgspec.convert`, but add every mistake to `mistakes` instead of raising the first."""
    origin, arguments = get_origin(shape), get_args(shape)
    is_struct = isinstance(shape, type) and issubclass(shape, Struct)
    if not is_struct and origin not in (list, dict):
        try:
            return msgspec.convert(raw, shape)
        except msgspec.ValidationError:
            options = " or ".join(f'"{each}"' for each in arguments)
            wrong = f"It must be {options if origin is Literal else arguments[-1].description}."
    elif origin is list and not isinstance(raw, list):
        wrong = f"It must be a list. Start each entry with [[{key}]], in double brackets."
    elif origin is not list and not isinstance(raw, dict):
        wrong = "It must be a table: a [heading], then lines of key = value."
    elif len(raw) > (most := MOST_INPUTS if key == "inputs" else MOST_ENTRIES):
        wrong = f"It has over {most} entries. Cut the rule into several checkers."
    elif origin is list:
        return [
            _convert(each, arguments[0], f"{key}[{place}]", mistakes)
            for place, each in enumerate(raw, 1)
        ]
    else:
        fields = (
            {each.name: each.type for each in msgspec.structs.fields(shape)} if is_struct else {}
        )
        values = {}
        for name, each in raw.items():
            inner = f"{key}.{name[:40]}".removeprefix(".")
            if is_struct and name not in fields:
                hint = f"{did_you_mean(name, fields)} The keys here: {', '.join(fields)}."
                mistakes.append(Mistake(inner, f"There is no such key.{hint}"))
            else:
                values[name] = _convert(each, fields.get(name) or arguments[1], inner, mistakes)
        return shape(**values) if is_struct else values
    mistakes.append(Mistake(key, wrong))
    return None
