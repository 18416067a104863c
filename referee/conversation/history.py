"""What a sitting records of its past lines, for "undo", "log", "why" and "more"."""

from msgspec import Struct

from referee.conversation.reply import Reply
from referee.conversation.state import State

MOST_UNDONE = 50
MOST_LOGGED = 500
_LONGEST_ENTRY = 200  # characters of a line, in the log
_LONGEST_HEADLINE = 400


class History(Struct, rename={"opening_line": "begun"}):
    undo: list[tuple[str, State]] = []  # each line that changed something, and the state before
    log: list[tuple[str, str]] = []  # each line, and the headline of its reply
    opening_line: str = ""  # the one that led to the question now open
    last: Reply | None = None  # the last reply that cited something
    shown: int = 0  # how many of its citations have been shown

    def record_change(self, line: str, before: State, after: State, reply: Reply) -> None:
        """Keep the state for "undo". A reply is listed with the line that led to its question."""
        entry, is_reply = line[:_LONGEST_ENTRY], before.asked and before.game == after.game
        if after.undoable != before.undoable:
            title = f"{self.opening_line} … {entry}" if is_reply else entry
            self.undo = [*self.undo, (title, before)][-MOST_UNDONE:]
        if not (is_reply or reply.refused):
            self.opening_line = entry

    def record_reply(self, line: str, reply: Reply) -> None:
        if line:
            parts = reply.each.values() if len(reply.each) > 1 else [reply]
            headline = "; ".join(each.headline for each in parts)[:_LONGEST_HEADLINE]
            self.log = [*self.log, (line[:_LONGEST_ENTRY], headline)][-MOST_LOGGED:]
        if reply.answer and reply.answer.citations:
            self.last, self.shown = reply, 0 if reply.detail == "brief" else 1
