"""Chain explosions."""

from collections.abc import Collection, Sequence

from referee.games.galaxy_trucker.ship.model import Ship, Spot
from referee.games.galaxy_trucker.terms import RoughRoad

EXPLODES_UNDER: dict[str, RoughRoad] = {"hold": "explosive_goods", "battery": "explosive_batteries"}


def blasts(
    ship: Ship, destroyed: Sequence[Spot], in_force: Collection[str]
) -> dict[Spot, list[Spot]]:
    """Each component that explodes, in turn, with those that it is the first to destroy."""
    chain, gone = list(destroyed), set(destroyed)
    found = {}
    for spot in chain:  # which grows as it is walked
        part = ship.parts[spot]
        if part.is_loaded and EXPLODES_UNDER.get(part.kind) in in_force:
            found[spot] = [other for other in ship.around(spot) if other not in gone]
            chain += found[spot]
            gone.update(found[spot])
    return found
