"""Risk 2210's terrains, commanders, regions and dice, as input types and constants."""

from collections.abc import Sequence
from typing import Annotated, Literal, get_args

from referee.rules import Count, Length, Whole

Terrain = Literal["land", "water", "moon"]
Commander = Literal["land", "naval", "space", "nuclear", "diplomat"]
Region = Literal[
    "asia",
    "north_america",
    "south_america",
    "europe",
    "africa",
    "australia",
    "us_pacific",
    "asia_pacific",
    "north_atlantic",
    "south_atlantic",
    "indian",
    "cresinion",
    "delphot",
    "sajon",
]

COMMANDERS: tuple[Commander, ...] = get_args(Commander)
CONTINENT_SIZES: dict[Region, int] = {
    "asia": 12,
    "north_america": 9,
    "south_america": 4,
    "europe": 7,
    "africa": 6,
    "australia": 4,
}
PLAIN_DIE, STRONG_DIE = 6, 8
MOST_ATTACKERS, MOST_DEFENDERS = 3, 2  # in one roll

Attackers = Annotated[int, Whole(1, MOST_ATTACKERS)]
Defenders = Annotated[int, Whole(1, MOST_DEFENDERS)]
PerPlayer = Annotated[list[Count], Length(1)]


def commander_keys(commanders: Sequence[Commander]) -> list[str]:
    """The keys of the sayings that name these commanders: `land` alone is the terrain."""
    return [f"{commander}_commander" for commander in commanders]
