"""Parse and write the notation of a ship: `II; 8,5=H2 8,6=B3`, or `6 7 8 / 6 . G . / 7 H2 S B3`."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated

from referee.games.galaxy_trucker.ship.boards import BOARDS, board
from referee.games.galaxy_trucker.ship.faults import fault_at, faults, mistake
from referee.games.galaxy_trucker.ship.model import Ship, Spot
from referee.games.galaxy_trucker.ship.squares import HIGHEST_NUMBER, SQUARE, read_part, write_part
from referee.rules.inputs import Written, WrongValue
from referee.text.phrase import Phrase

LONGEST_TEXT = 10_000

_CLASS = re.compile(r"\s*(?:classe?\s*)?(?a:(iiia|iii|ii|i))(?![^\s;/])", re.IGNORECASE)
_ROW = re.compile(r"([0-9]*)(.*)")
_CHANGE = re.compile(r"([0-9]{1,2}),([0-9]{1,2})=(.+?),?")
_LOOSE_COMMA = re.compile("(?<=[0-9]) ?, ?(?=[0-9]+=)")  # in “8, 5=H2”

_TOO_LONG = Phrase(
    "A ship takes at most {most} characters, in a grid of up to {side} by {side}.",
    "Un vaisseau tient en {most} caractères au plus, sur une grille de {side} sur {side} au plus.",
)
_NO_NUMBERS = Phrase(
    "Start the ship with its class ({classes:or}) or with a line of column numbers, as in "
    "“{example}”.",
    "Commencez le vaisseau par sa classe ({classes:or}) ou par une ligne de numéros de colonne, "
    "comme « {example} ».",
)
_NO_ROWS = Phrase(
    "The column numbers need rows under them.", "Il faut des lignes sous les numéros de colonne."
)
_UNNUMBERED = Phrase(
    "The row “{typed}” needs its number first.",
    "La ligne « {typed} » doit commencer par son numéro.",
)
_OUT_OF_STEP = Phrase(
    "{row:Row|Column} {number} is out of step: numbers go up or down one by one, within 1 to "
    "{most}, and an empty line is typed too.",
    "La {row:ligne|colonne} {number} rompt la suite : les numéros montent ou descendent un à un, "
    "entre 1 et {most}, et une rangée vide se tape aussi.",
)
_ROWS_OF_CLASS = Phrase(
    "Class {board} has rows {first} to {last}: type them all, or number each once.",
    "La classe {board} a les lignes {first} à {last} : tapez-les toutes, ou numérotez chacune une "
    "fois.",
)
_WIDTH = Phrase(
    "the row has {count:square|squares} for {columns:column|columns}. An empty square is a dot.",
    "la ligne a {count:case|cases} pour {columns:colonne|colonnes}. Une case vide est un point.",
)
_NO_CHANGE = Phrase(
    "“{typed}” should be row,column=component, as in 8,5=H2.",
    "« {typed} » doit s'écrire ligne,colonne=composant, comme 8,5=H2.",
)
_OFF_GRID = Phrase("this square is outside the grid.", "cette case est hors de la grille.")
_TWICE = Phrase("this square is set twice.", "cette case est donnée deux fois.")
_EXAMPLE = "I; 5,7=G^ 7,6=C2 8,6=H2 8,7=B3 8,8=D^> 9,6=E"


def parse(text: str) -> Ship:
    if len(text) > LONGEST_TEXT:
        raise WrongValue(_TOO_LONG, most=LONGEST_TEXT, side=HIGHEST_NUMBER)
    text = text.removeprefix("\ufeff")
    class_name = _CLASS.match(text)
    typed = re.split(r"[\r\n/;]", text[class_name.end() if class_name else 0 :])
    lines = [" ".join(line.split()) for line in typed if line.strip()]
    grid = [line for line in lines if "=" not in line]
    if grid and re.fullmatch("[0-9 ]+", grid[0]):
        ship = _parse_grid(grid[0].split(), grid[1:])
    elif class_name:
        ship = _parse_rows_on_board(board(class_name[1].upper()), grid)
    else:
        raise WrongValue(_NO_NUMBERS, classes=list(BOARDS), example="6 7 8 / 6 . G . / 7 H2 S B3")
    _apply_changes(ship, " ".join(line for line in lines if "=" in line))
    if fault := next(faults(ship), None):
        raise mistake(fault)
    return ship


def write(ship: Ship) -> str:
    """The ship on one line, in a form that `parse` reads back."""
    rows = (
        [str(row), *(write_part(ship.parts.get(Spot(row, column))) for column in ship.columns)]
        for row in ship.rows
    )
    return " / ".join(" ".join(line) for line in (map(str, ship.columns), *rows))


def _split_rows(lines: list[str]) -> list[tuple[str, str]]:
    """Each row's number, if it has one, and its squares."""
    return [(row[1], row[2].lstrip(" :|")) for line in lines if (row := _ROW.match(line))]


def _parse_grid(header: list[str], lines: list[str]) -> Ship:
    if not (rows := _split_rows(lines)):
        raise WrongValue(_NO_ROWS)
    for number, squares in rows:
        if not number:
            raise WrongValue(_UNNUMBERED, typed=squares[:40])
    columns = _consecutive_numbers(header, row=False)
    ship = Ship(_consecutive_numbers([number for number, _ in rows], row=True), columns, {})
    for row, (_, squares) in zip(ship.rows, rows, strict=True):
        _fill(ship, row, squares)
    return ship


def _consecutive_numbers(typed: Sequence[str], row: bool) -> tuple[int, ...]:
    numbers = tuple(int(number[:9]) for number in typed)
    step = -1 if len(numbers) > 1 and numbers[1] < numbers[0] else 1
    for before, number in pairwise((numbers[0] - step, *numbers)):
        if number != before + step or not 1 <= number <= HIGHEST_NUMBER:
            raise WrongValue(_OUT_OF_STEP, row=row, number=number, most=HIGHEST_NUMBER)
    return numbers


def _parse_rows_on_board(ship: Ship, lines: list[str]) -> Ship:
    """The rows that are typed replace the board's own."""
    rows = _split_rows(lines)
    numbers = [int(number[:9]) for number, _ in rows if number]
    if not numbers and len(rows) == len(ship.rows):
        numbers = list(ship.rows)
    if len(set(numbers) & set(ship.rows)) != len(rows):
        raise WrongValue(_ROWS_OF_CLASS, board=ship.board, first=ship.rows[0], last=ship.rows[-1])
    for row, (_, squares) in zip(numbers, rows, strict=True):
        _fill(ship, row, squares)
    return ship


def _fill(ship: Ship, row: int, typed: str) -> None:
    squares = typed.split()
    if len(squares) != len(ship.columns):
        squares = [square[0] for square in re.finditer(SQUARE.pattern, typed, re.IGNORECASE)]
    for column, square in zip(ship.columns, squares, strict=False):
        _put(ship, Spot(row, column), square)
    if len(squares) != len(ship.columns):
        spot = Spot(row, ship.columns[min(len(squares), len(ship.columns) - 1)])
        raise mistake(fault_at(spot, _WIDTH, count=len(squares), columns=len(ship.columns)))


def _apply_changes(ship: Ship, typed: str) -> None:
    changed: set[Spot] = set()
    for each in _LOOSE_COMMA.sub(",", re.sub(" ?= ?", "=", typed)).split():
        if not (change := _CHANGE.fullmatch(each)):
            raise WrongValue(_NO_CHANGE, typed=each[:40])
        spot = Spot(int(change[1]), int(change[2]))
        if spot.row not in ship.rows or spot.column not in ship.columns:
            raise mistake(fault_at(spot, _OFF_GRID))
        if spot in changed:
            raise mistake(fault_at(spot, _TWICE))
        changed.add(spot)
        _put(ship, spot, change[3])


def _put(ship: Ship, spot: Spot, typed: str) -> None:
    try:
        part = read_part(typed)
    except WrongValue as wrong:
        assert wrong.reason
        raise mistake(fault_at(spot, wrong.reason, **wrong.values)) from None
    if part:
        ship.parts[spot] = part
    else:
        ship.parts.pop(spot, None)


_DESCRIPTION = Phrase(
    f"a ship's class or grid, as in “{_EXAMPLE}”",
    f"la classe ou la grille d'un vaisseau, comme « {_EXAMPLE} »",
)
TypedShip = Annotated[Ship, Written(parse, _DESCRIPTION, _EXAMPLE)]
