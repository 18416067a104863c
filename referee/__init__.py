"""Cited rulings on board games, offline, from scans of their rulebooks.

The names below are the public API. Every other module may change from one release to the next.
"""

from referee.api.answer import Answer, Citation
from referee.api.referee import Referee
from referee.errors import (
    ExitCode,
    LibraryError,
    MissingTesseractError,
    RefereeError,
    UnreadableFileError,
    UsageError,
)
from referee.rules.ruling import Caveat, Ruling, Step

__all__ = [
    "Answer",
    "Caveat",
    "Citation",
    "ExitCode",
    "LibraryError",
    "MissingTesseractError",
    "Referee",
    "RefereeError",
    "Ruling",
    "Step",
    "UnreadableFileError",
    "UsageError",
]
