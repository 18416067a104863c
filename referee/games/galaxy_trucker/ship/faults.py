"""Check that a typed ship can exist, and report each fault with its row and column."""

from collections.abc import Iterator

from referee.games.galaxy_trucker.ship.boards import board
from referee.games.galaxy_trucker.ship.model import SMOOTH, UNKNOWN_SIDE, Ship, Spot
from referee.rules.inputs import WrongValue
from referee.text.phrase import Phrase

_AT = Phrase("Row {row}, column {column}: {fault}", "Ligne {row}, colonne {column} : {fault}")
_OFF_BOARD = Phrase(
    "class {board} has no such square. For another shape, type the grid with its own numbers.",
    "la classe {board} n'a pas cette case. Pour une autre forme, tapez la grille avec ses numéros.",
)
_MISMATCH = Phrase(
    "this side does not fit the one that it meets at {other}.",
    "ce côté ne s'accorde pas avec celui qu'il touche en {other}.",
)
_BLOCKED = Phrase(
    "it points at the component at {other}, and that square must be empty.",
    "il pointe vers le composant en {other}, or cette case doit être vide.",
)
_SECOND_START = Phrase("this is a second starting cabin.", "c'est une seconde cabine de départ.")


def fault_at(spot: Spot, fault: Phrase, /, **values: object) -> Phrase:
    place = spot._asdict()
    return Phrase(
        _AT.say("en", fault=fault.say("en", **values), **place),
        _AT.say("fr", fault=fault.say("fr", **values), **place),
    )


def mistake(fault: Phrase) -> WrongValue:
    """The error to raise. The fault fills a blank, so that braces the player typed stay text."""
    return WrongValue(Phrase("{fault}", "{fault}"), fault=fault)


def faults(ship: Ship) -> Iterator[Phrase]:
    if ship.board:
        for spot in sorted(ship.parts.keys() - board(ship.board).parts.keys()):
            yield fault_at(spot, _OFF_BOARD, board=ship.board)
    for spot in ship.spots():
        for other, connectors in ship.contacts(spot):
            known = connectors - {UNKNOWN_SIDE}
            if known == {"1", "2"} or (SMOOTH in known and len(known) > 1):
                yield fault_at(spot, _MISMATCH, other=str(other))
    for spot in ship.spots("engine", "cannon"):
        for side in ship.parts[spot].facing:
            if (other := ship.beside(spot, side)) in ship.parts:
                yield fault_at(spot, _BLOCKED, other=str(other))
    for piece in ship.pieces():
        for spot in [each for each in piece if ship.parts[each].kind == "starting_cabin"][1:]:
            yield fault_at(spot, _SECOND_START)
