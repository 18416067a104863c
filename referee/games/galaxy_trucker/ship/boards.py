"""The first-edition ship boards, with every square built on."""

from referee.games.galaxy_trucker.ship.model import Ship, Spot
from referee.games.galaxy_trucker.ship.squares import read_part

# Row numbers from the front, the leftmost column's number, and the rows.
BOARDS = {
    "I": (range(5, 10), 5, "..#.. .###. ##S## ##### ##.##"),
    "II": (range(4, 10), 4, "...#... ..###.. .#####. .##S##. ####### ###.###"),
    "III": (range(4, 10), 3, "....#.... ...###... #.#####.# ####S#### ######### ##.###.##"),
    "IIIA": (range(11, 2, -1), 5, ".###. ##### ##.## ##### .#S#. #.#.# ##### ##### #.#.#"),
}


def board(name: str) -> Ship:
    rows, first, shape = BOARDS[name]
    lines = shape.split()
    parts = {
        Spot(row, column): part
        for row, line in zip(rows, lines, strict=True)
        for column, square in enumerate(line, first)
        if (part := read_part(square))
    }
    return Ship(tuple(rows), tuple(range(first, first + len(lines[0]))), parts, name)
