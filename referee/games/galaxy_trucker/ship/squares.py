"""Parse and write one square (`H2`, `G2^`, `Cp:10u0`), and parse places on the ship (`8,5`)."""

import re
from typing import Annotated

from referee.games.galaxy_trucker.ship.model import SIDES, UNKNOWN_SIDE, Part, Spot
from referee.rules.inputs import Whole, Written, WrongValue
from referee.text.phrase import Phrase
from referee.text.words import fold

HIGHEST_NUMBER = 15  # of a row or column, and so the most that a grid has of either
EMPTY = "."

# Each letter: its kind, and what may follow it.
_KINDS = {
    "#": ("component", ""),
    "s": ("starting_cabin", "[0-2]?"),
    "c": ("cabin", "[0-2po]?"),
    "e": ("engine", "[12]?[v^]?"),
    "g": ("cannon", "[12]?[v^<>]?"),
    "b": ("battery", "[0-9]?"),
    "h": ("hold", "[0-9]?"),
    "d": ("shield", "[v^][<>]|[<>][v^]"),
    "l": ("life_support", "[po]?"),
    "x": ("structure", ""),
    "a": ("plating", ""),
}
_LETTERS = {kind: letter.upper() for letter, (kind, _) in _KINDS.items()}
_ARROWS = dict(zip(SIDES, "^>v<", strict=True))
_COLOURS = {"p": "purple", "o": "orange"}
_ALL_UNIVERSAL = "uuuu"

# No mark is also a kind's letter, so squares need no spaces between them.
SQUARE = re.compile(r"(\S)([0-9pov^<>]*)(?::([0-3u+?]*))?")

_NO_SUCH_KIND = Phrase(
    "“{typed}” is no component. Use . (empty), # (any), S (starting cabin), C (cabin), E (engine), "
    "G (cannon), B (battery), H (hold), D (shield), L (life support), X (structure) or A "
    "(plating).",
    "« {typed} » n'est pas un composant. Tapez . (vide), # (quelconque), S (cabine de départ), C "
    "(cabine), E (moteur), G (canon), B (batterie), H (soute), D (bouclier), L (survie), X "
    "(structure) ou A (blindage).",
)
_WRONG_MARKS = Phrase(
    "“{typed}” has marks that do not fit its letter. Write as in C2, Cp, B3, H1, E2, G2^, Lo, or "
    "D^> for a shield and its two sides.",
    "« {typed} » a des marques qui ne vont pas avec sa lettre. Écrivez comme C2, Cp, B3, H1, E2, "
    "G2^, Lo, ou D^> pour un bouclier et ses deux côtés.",
)
_WRONG_SIDES = Phrase(
    "“{typed}” needs four sides after the colon (front, right, rear, left), each 0, 1, 2, u, + or "
    "?.",
    "« {typed} » demande quatre côtés après les deux-points (avant, droite, arrière, gauche), "
    "chacun 0, 1, 2, u, + ou ?.",
)


def read_part(typed: str) -> Part | None:
    text, shown = typed.strip().lower(), typed[:20]
    if text in (EMPTY, "-", "_"):
        return None
    square = SQUARE.fullmatch(text)
    if not square or square[1] not in _KINDS:
        raise WrongValue(_NO_SUCH_KIND, typed=shown)
    letter, marks, sides = square.groups()
    kind, allowed = _KINDS[letter]
    if not re.fullmatch(allowed, marks):
        raise WrongValue(_WRONG_MARKS, typed=shown)
    if sides is not None and len(sides) != len(SIDES):
        raise WrongValue(_WRONG_SIDES, typed=shown)
    digit = int(marks[0]) if marks[:1].isdigit() else None
    powered = kind in ("engine", "cannon")
    return Part(
        kind,
        load=None if powered else digit,
        double=powered and digit == 2,
        colour=_COLOURS.get(marks, ""),
        facing=tuple(side for side, arrow in _ARROWS.items() if arrow in marks),
        sides=sides.replace("3", "u") if sides else _usual_sides(kind),
    )


def write_part(part: Part | None, connectors: bool = True) -> str:
    if part is None:
        return EMPTY
    digit = "2" if part.double else "" if part.load is None else str(part.load)
    arrows = "".join(_ARROWS[side] for side in part.facing)
    sides = f":{part.sides}" if connectors and part.sides != _usual_sides(part.kind) else ""
    return _LETTERS[part.kind] + digit + part.colour[:1] + arrows + sides


def _usual_sides(kind: str) -> str:
    return _ALL_UNIVERSAL if kind == "starting_cabin" else UNKNOWN_SIDE * len(SIDES)


def _read_component(text: str) -> Part:
    if part := read_part(text):
        return part
    raise WrongValue


def _read_each(text: str) -> list[Spot]:
    if fold(text).strip() in ("", "none", "no", "aucun", "aucune", "non"):
        return []
    numbers = re.split(r"[\s,;/()\[\]-]+", text.strip("()[];, \t\r\n"))
    if len(numbers) % 2 or len(numbers) > 2 * HIGHEST_NUMBER**2:
        raise WrongValue
    read = [Whole(1, HIGHEST_NUMBER).read(number) for number in numbers]
    return list(map(Spot, read[::2], read[1::2]))


def _read_spots(text: str) -> list[Spot]:
    return list(dict.fromkeys(_read_each(text)))


Line = Annotated[int, Whole(1, HIGHEST_NUMBER)]
Component = Annotated[
    Part, Written(_read_component, Phrase("a component, as in B3", "un composant, comme B3"), "B3")
]
_SPOTS = Phrase(
    "squares as row,column, as in “8,5 8,6”, or none",
    "des cases en ligne,colonne, comme « 8,5 8,6 », ou aucune",
)
Spots = Annotated[list[Spot], Written(_read_spots, _SPOTS, "8,6")]
RepeatedSpots = Annotated[list[Spot], Written(_read_each, _SPOTS, "7,6")]
