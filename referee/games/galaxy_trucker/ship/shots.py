"""Parse a list of shots: `small front 7; large left 5; light rear 8 undefended`."""

import re
from collections.abc import Mapping
from typing import Annotated, Literal, TypeVar

from msgspec import Struct

from referee.games.galaxy_trucker.ship.model import Side
from referee.rules.inputs import Written, WrongValue
from referee.text.phrase import Phrase
from referee.text.words import fold

T = TypeVar("T")
Projectile = Literal["small_meteor", "large_meteor", "light_fire", "heavy_fire"]
MOST_SHOTS = 20

_PROJECTILES: dict[Projectile, str] = {
    "small_meteor": "small petite",
    "large_meteor": "large big grosse grande",
    "light_fire": "light leger normal",
    "heavy_fire": "heavy puissant lourd",
}
_SIDES: dict[Side, str] = {
    "front": "front avant devant",
    "right": "right droite",
    "rear": "rear back behind arriere derriere",
    "left": "left gauche",
}
_ROLLS = {roll: str(roll) for roll in range(2, 13)}
_DEFENCES = {True: "defended pare paree", False: "undefended subi subie"}
_FILLERS = ("meteor", "meteorite", "fire", "shot", "tir")

_EXAMPLE = "small front 7; heavy left 8"
_MISWRITTEN = Phrase(
    "Shot {place}, “{typed}”, needs a size (small, large, light or heavy), a side (front, right, "
    "rear or left) and a roll from 2 to 12, and may end in defended or undefended.",
    "Le projectile {place}, « {typed} », demande une taille (petite, grosse, léger ou puissant), "
    "un côté (avant, droite, arrière ou gauche) et un jet de 2 à 12, et peut finir par paré ou "
    "subi.",
)
_TOO_MANY = Phrase("Give 1 to {most} shots.", "Donnez de 1 à {most} projectiles.")


class Shot(Struct, frozen=True):
    projectile: Projectile
    side: Side
    line: int
    defended: bool | None = None  # None: whenever the grid shows that it can be
    rolled: bool = True  # False: the card or a player chose the line


def parse(text: str) -> list[Shot]:
    typed = [part.strip() for part in re.split("[;,/\n]", text) if part.strip()]
    if not 1 <= len(typed) <= MOST_SHOTS:
        raise WrongValue(_TOO_MANY, most=MOST_SHOTS)
    return [_shot(place, part) for place, part in enumerate(typed, 1)]


def _shot(place: int, typed: str) -> Shot:
    words = [word for word in fold(typed).replace("_", " ").split() if word not in _FILLERS]
    projectile, side = _find_meaning(words, _PROJECTILES), _find_meaning(words, _SIDES)
    roll, defended = _find_meaning(words, _ROLLS), _find_meaning(words, _DEFENCES)
    if not (projectile and side and roll) or len(words) != 3 + (defended is not None):
        raise WrongValue(_MISWRITTEN, place=place, typed=typed[:60])
    return Shot(projectile, side, roll, defended)


def _find_meaning(words: list[str], spellings: Mapping[T, str]) -> T | None:
    return next((key for key, each in spellings.items() if set(each.split()) & set(words)), None)


_DESCRIPTION = Phrase(
    f"size, side and roll, as in “{_EXAMPLE}”",
    "taille, côté et jet, comme « petite avant 7; puissant gauche 8 »",
)
Shots = Annotated[list[Shot], Written(parse, _DESCRIPTION, _EXAMPLE)]
