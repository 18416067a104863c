"""The public `Sitting`, which is opened on a `Referee`."""

from typing import Any

from referee.answering.rulebooks import Rulebooks
from referee.conversation import sitting
from referee.library.home import Library


class Sitting(sitting.Sitting):
    """Resumes the sitting that is saved in the referee's library, unless `new`.

    An unknown game, or a sitting saved in a newer format, raises a `RefereeError`. After that,
    nothing that is said raises one: it gets a reply like any other.
    """

    def __init__(
        self, referee: Any, game: str | None = None, new: bool = False, seed: int | None = None
    ) -> None:
        self.referee = referee  # a `Referee`, whose module imports this one
        super().__init__(Rulebooks(Library(referee.home)), game, new, seed)
