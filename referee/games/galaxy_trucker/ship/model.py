"""The model of a ship and its components. Details that the player did not type stay unknown."""

from collections.abc import Iterator
from itertools import product
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

Side = Literal["front", "right", "rear", "left"]
SIDES: tuple[Side, ...] = ("front", "right", "rear", "left")
OPPOSITE = dict(zip(SIDES, SIDES[2:] + SIDES[:2], strict=True))

# A side of a component is 1, 2 or u for its connector, or one of these.
SMOOTH, SOME_CONNECTOR, UNKNOWN_SIDE = "0", "+", "?"


class Spot(NamedTuple):
    row: int
    column: int

    def __str__(self) -> str:
        return f"({self.row},{self.column})"


class Part(Struct, frozen=True):
    kind: str
    load: int | None = None  # humans, cells or goods; None if not typed
    double: bool = False
    colour: str = ""  # of a cabin's alien, or of life support
    facing: tuple[Side, ...] = ()
    sides: str = UNKNOWN_SIDE * 4  # in the order of SIDES

    @property
    def is_cabin(self) -> bool:
        return self.kind in ("cabin", "starting_cabin")

    @property
    def is_loaded(self) -> bool:
        """A cabin, battery or hold counts as loaded unless it is typed as empty."""
        return (self.is_cabin or self.kind in ("battery", "hold")) and self.load != 0

    @property
    def has_crew(self) -> bool:
        return self.is_cabin and self.is_loaded

    @property
    def has_humans(self) -> bool:
        return self.has_crew and not self.colour

    def side(self, side: Side) -> str:
        return self.sides[SIDES.index(side)]

    def with_side(self, side: Side, connector: str) -> "Part":
        sides = "".join(connector if each == side else self.side(each) for each in SIDES)
        return replace(self, sides=sides)

    def emptied(self) -> "Part":
        return replace(self, load=0, colour="")


class Ship(Struct):
    rows: tuple[int, ...]  # front to rear, consecutive
    columns: tuple[int, ...]  # left to right, consecutive
    parts: dict[Spot, Part]
    board: str = ""  # the class that it was started from

    def copy(self) -> "Ship":
        return replace(self, parts=dict(self.parts))

    def spots(self, *kinds: str) -> list[Spot]:
        """Where components are, or those of these kinds, in reading order."""
        grid = (Spot(*spot) for spot in product(self.rows, self.columns))
        return [s for s in grid if s in self.parts and (not kinds or self.parts[s].kind in kinds)]

    def unspecified_spots(self) -> list[Spot]:
        """Those typed as `#`, which may be any component."""
        return self.spots("component")

    def beside(self, spot: Spot, side: Side) -> Spot:
        down = 1 if self.rows[0] <= self.rows[-1] else -1
        right = 1 if self.columns[0] <= self.columns[-1] else -1
        step = {"front": (-down, 0), "right": (0, right), "rear": (down, 0), "left": (0, -right)}
        return Spot(spot.row + step[side][0], spot.column + step[side][1])

    def around(self, spot: Spot) -> list[Spot]:
        """The components on the eight squares that touch this one."""
        near = (Spot(spot.row + r, spot.column + c) for r, c in product((-1, 0, 1), repeat=2))
        return [each for each in near if each != spot and each in self.parts]

    def line(self, side: Side, number: int) -> list[Spot]:
        """The components of a row or column, as something coming from that side meets them."""
        lengthwise = side in ("front", "rear")
        met = [spot for spot in self.spots() if (spot.column if lengthwise else spot.row) == number]
        return met if side in ("front", "left") else met[::-1]

    def contacts(self, spot: Spot) -> Iterator[tuple[Spot, set[str]]]:
        """Each neighbour, with the connectors that meet there."""
        for side in SIDES:
            if (other := self.beside(spot, side)) in self.parts:
                yield other, {self.parts[spot].side(side), self.parts[other].side(OPPOSITE[side])}

    def joined(self, spot: Spot) -> list[Spot]:
        """Neighbours are joined unless a smooth side is typed between them."""
        return [other for other, connectors in self.contacts(spot) if SMOOTH not in connectors]

    def life_support_of(self, cabin: Spot) -> list[Spot]:
        """The modules that keep this cabin's alien alive."""
        colours = ("", self.parts[cabin].colour)
        beside = {spot: self.parts[spot] for spot in self.joined(cabin)}
        return [s for s, p in beside.items() if p.kind == "life_support" and p.colour in colours]

    def is_exposed(self, spot: Spot) -> bool | None:
        """Whether the component has an open connector; None if the grid does not tell."""
        free = (side for side in SIDES if self.beside(spot, side) not in self.parts)
        outer = set(map(self.parts[spot].side, free)) - {SMOOTH}
        return None if outer == {UNKNOWN_SIDE} else bool(outer)

    def aim(self, spot: Spot) -> Side | None:
        """A cannon with no arrow faces front, if nothing is in the way."""
        if facing := self.parts[spot].facing:
            return facing[0]
        if self.parts[spot].kind == "engine":
            return "rear"
        return None if self.beside(spot, "front") in self.parts else "front"

    def pieces(self) -> list[list[Spot]]:
        """The groups of components that hold together."""
        pieces: list[list[Spot]] = []
        seen: set[Spot] = set()
        for start in self.spots():
            if start not in seen:
                piece = [start]
                seen.add(start)
                for spot in piece:  # which grows as it is walked
                    reached = [each for each in self.joined(spot) if each not in seen]
                    piece += reached
                    seen.update(reached)
                pieces.append(piece)
        return pieces

    def remove(self, spot: Spot) -> None:
        """Remove a component. Its known connectors tell which of its neighbours' are now open."""
        part = self.parts.pop(spot)
        for side in SIDES:
            other, back = self.beside(spot, side), OPPOSITE[side]
            is_untold = other in self.parts and self.parts[other].side(back) == UNKNOWN_SIDE
            if is_untold and part.side(side) != UNKNOWN_SIDE:
                shown = SMOOTH if part.side(side) == SMOOTH else SOME_CONNECTOR
                self.parts[other] = self.parts[other].with_side(back, shown)

    def turned(self) -> "Ship":
        """The ship after a half turn of the board, with its row and column numbers."""

        def turn(spot: Spot, part: Part) -> Part:
            aim = self.aim(spot) if part.kind in ("engine", "cannon") else None
            facing = {OPPOSITE[side] for side in ((aim,) if aim else part.facing)}
            in_order = tuple(side for side in SIDES if side in facing)
            return replace(part, facing=in_order, sides=part.sides[2:] + part.sides[:2])

        parts = {spot: turn(spot, part) for spot, part in self.parts.items()}
        return Ship(self.rows[::-1], self.columns[::-1], parts, self.board)
