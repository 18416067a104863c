"""Draw a ship as a grid, and name its components in a sentence."""

from collections.abc import Iterable, Mapping

from referee.games.galaxy_trucker.ship.model import Ship, Spot
from referee.games.galaxy_trucker.ship.squares import write_part
from referee.rules import Drawing, Square, Trace


def label(ship: Ship, spot: Spot) -> str:
    return write_part(ship.parts.get(spot), connectors=False)


def part_names(trace: Trace, ship: Ship, spots: Iterable[Spot]) -> list[str]:
    return [f"{trace.say(ship.parts[spot].kind)} {spot}" for spot in spots]


def draw(
    trace: Trace,
    title: str,
    ship: Ship,
    marked: Mapping[Spot, Square] | None = None,
    legend: str = "legend_parts",
) -> None:
    def square(spot: Spot) -> Square:
        plain = Square(label(ship, spot), "" if spot in ship.parts else "faint")
        return (marked or {}).get(spot, plain)

    rows = [[Square(""), *(Square(str(column), "faint") for column in ship.columns)]]
    rows += [
        [Square(str(row), "faint"), *(square(Spot(row, column)) for column in ship.columns)]
        for row in ship.rows
    ]
    if ship.board == "IIIA":
        trace.caveat("iiia_rows")
    trace.show(Drawing(trace.say(title), rows, trace.say(legend)))
