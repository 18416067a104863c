"""The rule engine. It knows no game. The built-in checkers are written with the names below."""

from referee.rules.checker import checker
from referee.rules.inputs import D6, Count, Length, Whole, Written
from referee.rules.ruling import Bar, Chart, Drawing, Square
from referee.rules.trace import Trace

__all__ = [
    "D6",
    "Bar",
    "Chart",
    "Count",
    "Drawing",
    "Length",
    "Square",
    "Trace",
    "Whole",
    "Written",
    "checker",
]
