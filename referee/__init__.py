"""Cited rulings on board games, offline, from scans of their rulebooks.

The names below are the public API. Every other module may change from one release to the next.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Answer",
    "Bar",
    "Caveat",
    "Chart",
    "Check",
    "CheckerReport",
    "Citation",
    "Context",
    "CorrectionReport",
    "Doubt",
    "DoubtReport",
    "Drawing",
    "Edit",
    "EditAction",
    "ExitCode",
    "Export",
    "ExportedPassage",
    "Failure",
    "GameReport",
    "IngestReport",
    "Ingested",
    "InputReport",
    "Language",
    "LibraryError",
    "MissingTesseractError",
    "Mistake",
    "NewChecker",
    "NoteReport",
    "NumberReport",
    "Origin",
    "OwnCheckerReport",
    "Referee",
    "RefereeError",
    "Removal",
    "Reply",
    "RestoredGame",
    "Review",
    "Ruling",
    "Sitting",
    "SourceReport",
    "Square",
    "Standing",
    "Status",
    "Step",
    "Taken",
    "Understood",
    "UnreadableFileError",
    "UsageError",
]

# A name is looked for in these when it is first used, lightest first, to keep start-up short.
_MODULES = (
    "errors",
    "text.words",
    "library.source",
    "rules.ruling",
    "answering.answer",
    "api.referee",
    "answering.checker_reports",
    "api.upkeep.reports",
    "answering.own_checkers.writing",
    "conversation.reply",
    "api.sitting",
)

if TYPE_CHECKING:
    from referee.answering.answer import Answer, Citation, Understood
    from referee.answering.checker_reports import CheckerReport, InputReport
    from referee.answering.own_checkers.writing import NewChecker, OwnCheckerReport
    from referee.api.referee import EditAction, Referee
    from referee.api.sitting import Sitting
    from referee.api.upkeep.reports import (
        Check,
        Context,
        CorrectionReport,
        DoubtReport,
        Export,
        ExportedPassage,
        Failure,
        GameReport,
        Ingested,
        IngestReport,
        NoteReport,
        NumberReport,
        Removal,
        RestoredGame,
        Review,
        SourceReport,
    )
    from referee.conversation.reply import Reply, Taken
    from referee.errors import (
        ExitCode,
        LibraryError,
        MissingTesseractError,
        RefereeError,
        UnreadableFileError,
        UsageError,
    )
    from referee.library.source import Doubt, Edit
    from referee.rules.recipes.format import Mistake
    from referee.rules.ruling import (
        Bar,
        Caveat,
        Chart,
        Drawing,
        Origin,
        Ruling,
        Square,
        Standing,
        Status,
        Step,
    )
    from referee.text.words import Language
else:

    def __getattr__(name):
        for module in _MODULES if name in __all__ else ():
            if name in (names := vars(import_module(f"{__name__}.{module}"))):
                return globals().setdefault(name, names[name])
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return __all__
