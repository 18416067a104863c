"""The reply to one line of a conversation."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from referee.answering.answer import Answer
from referee.rules.ruling import Status
from referee.text.words import Language


class Taken(Struct):
    """An input that came from the state, not from the question."""

    input: str
    value: Any
    owner: str | None  # None: the table's
    text: str


class Reply(Struct, kw_only=True):
    answer: Answer | None = None
    message: str | None = None  # where there is no answer, or to head it
    value: bool | int | None = None  # where the table's state answers the question
    taken: list[Taken] = []
    earlier: list["Reply"] = []  # where one line did several things: those before the last
    each: dict[str, "Reply"] = {}  # by player, where one card resolves for everybody
    rows: list[tuple[str, str]] = []  # a listing: the state, the log, a score sheet
    notes: list[str] = []  # what changed at the table
    dice: list[int] = []  # rolled by the referee
    prompt: str | None = None  # what the next line should answer
    missing: list[str] = []
    turn: str | None = None  # whose it is, and what they have left
    warnings: list[str] = []  # about the saved sitting
    detail: Literal["brief", "usual", "whole"] = "usual"
    refused: bool = False  # nothing was changed
    leaving: bool = False
    game: str | None = None
    language: Language = "en"

    @property
    def status(self) -> Status | Literal["done"]:
        """The answer's status, or `done` for a line that needs no answer."""
        if self.answer:
            return self.answer.status
        return "invalid" if self.refused else "needs_input" if self.missing else "done"

    @property
    def headline(self) -> str:
        answer = self.answer
        said = answer and (answer.ruling.verdict if answer.ruling else answer.message)
        cited = answer.citations[0].heading if answer and answer.citations else None
        return self.message or said or cited or " ".join(self.notes) or self.prompt or ""

    def to_dict(self) -> dict[str, Any]:
        """As `--json` prints it: the keys of an answer, and those of the table."""
        answer = self.answer or Answer(status="passages", game=self.game, language=self.language)
        shown = ("taken", "rows", "notes", "dice", "prompt", "turn", "warnings", "refused")
        own = msgspec.json.decode(msgspec.json.encode({key: getattr(self, key) for key in shown}))
        later = [Reply(answer=each) for each in answer.earlier]
        return {
            **answer.to_dict(),
            **own,
            "status": self.status,
            "value": answer.value if self.answer else self.value,
            "message": self.message or answer.message,
            "missing": answer.missing or self.missing,
            "earlier": [each.to_dict() for each in (*self.earlier, *later)],
            "each": {player: reply.to_dict() for player, reply in self.each.items()},
        }


class Refused(Exception):
    """Ends a step with this reply, and leaves the state as it was before the line."""

    def __init__(self, reply: Reply) -> None:
        super().__init__(reply.headline)
        reply.refused = True
        self.reply = reply
