"""The loop of `referee review`: ask about a game's doubts one by one, at a terminal or a pipe."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from rich.console import Group

from referee.api.referee import Referee
from referee.api.upkeep.reports import CorrectionReport, DoubtReport
from referee.cli import terminal
from referee.cli.derived_reviewer import go_through
from referee.cli.views import house, review
from referee.cli.views.parts import counted
from referee.errors import ExitCode, UnreadableFileError, UsageError
from referee.library.changes import one_line

_Key = tuple[str, str, str]


@dataclass
class _Step:
    """What one reply did, so that it can be undone."""

    correction: str | None = None
    number: str | None = None


@dataclass
class Reviewer:
    referee: Referee
    game: str
    password: str | None = None
    # Offsets move as a passage is corrected, so skipped doubts are counted by their text.
    skipped: Counter[_Key] = field(default_factory=Counter)
    steps: list[_Step] = field(default_factory=list)

    def run(self) -> ExitCode:
        left = self.referee.review(self.game)
        if left.unfit:
            terminal.show(Group(*house.unfit(self.game, left.unfit), " "))
        if terminal.is_interactive():
            with suppress(ImportError):
                import readline  # noqa: F401 (it lets `input` edit its line)
        doubts, total, code = left.doubts, len(left.doubts), ExitCode.DONE
        try:
            while waiting := self._not_skipped(doubts):
                total = max(total, len(waiting))
                terminal.show(review.doubt(waiting[0], total - len(waiting) + 1, total))
                self._show_icon(waiting[0])
                if self._ask_about(waiting[0]):
                    doubts = self.referee.review(self.game).doubts
                print()
            go_through(self.referee, self.game, self.referee.review(self.game).derived)
        except (EOFError, KeyboardInterrupt):
            print()
        except (
            UsageError,
            UnreadableFileError,
        ) as error:  # in a pipe, the lines after it would answer other doubts
            terminal.complain(str(error))
            code = error.exit_code
        saved = f"{counted(len(self.steps), 'change')} saved. " if self.steps else ""
        remaining = len(self.referee.review(self.game).doubts)
        terminal.show(f"{saved}{counted(remaining, 'doubt') if remaining else 'No doubt'} left.")
        return code

    def _show_icon(self, item: DoubtReport) -> None:
        if (icon := _icon(item)) and terminal.console().color_system in ("256", "truecolor"):
            crop = self.referee.icon(self.game, item.passage.id, icon, password=self.password)
            if crop:
                terminal.show(review.picture(crop))

    def _show_page(self, item: DoubtReport) -> None:
        drawn = self.referee.page(self.game, item.passage.id, password=self.password)
        terminal.show_path(drawn.path)
        if terminal.is_interactive():
            terminal.open_file(drawn.path)

    def _not_skipped(self, doubts: list[DoubtReport]) -> list[DoubtReport]:
        seen: Counter[_Key] = Counter()
        waiting = []
        for item in doubts:
            seen[key := _key(item)] += 1
            if seen[key] > self.skipped[key]:
                waiting.append(item)
        return waiting

    def _ask_about(self, item: DoubtReport) -> bool:
        """Prompt until a reply deals with this doubt. Return whether the library has changed."""
        while True:
            reply = one_line(terminal.read(review.prompt(item)))
            try:
                match reply.lower():
                    case "" | "s" | "skip":
                        self.skipped[_key(item)] += 1
                        return False
                    case "q" | "quit" | "exit":
                        raise EOFError
                    case "?" | "h" | "help":
                        terminal.show(review.replies())
                        continue
                    case "p" | "page":
                        self._show_page(item)
                        continue
                    case "u" | "undo":
                        self._undo()
                    case _:
                        self._apply_reply(item, reply)
                return True
            except (UsageError, UnreadableFileError) as error:
                if not terminal.is_interactive():
                    raise
                terminal.complain(str(error))

    def _apply_reply(self, item: DoubtReport, reply: str) -> None:
        referee, where = self.referee, (self.game, item.passage.id)
        verb, _, rest = reply.partition(" ")
        old, arrow, new = reply.partition("->")
        match verb.lower(), bool(rest):
            case "split" | "title" | "link" | "unlink" as action, _:
                made = referee.edit(*where, action, rest)
            case "merge", False:
                made = referee.edit(*where, "merge")
            case "boilerplate" | "noise" as kind, False:
                made = referee.edit(*where, "mark", kind)
            case _ if arrow and not reply.startswith("="):
                made = referee.correct(*where, old, new)
            case _ if icon := _icon(item):
                if (name := _corrected_text(item, reply)) == icon:
                    raise UsageError("Type its name. Or delete it, if it is only a decoration.")
                made = referee.correct_all(self.game, icon, name, source=item.passage.file)
            case _:
                self._resolve_doubt(item, _corrected_text(item, reply))
                return
        self.steps.append(_Step())
        self._record(made)

    def _resolve_doubt(self, item: DoubtReport, text: str) -> None:
        referee, where, span = self.referee, (self.game, item.passage.id), item.doubt
        if item.number:
            name = item.number.name
            if not text.isdecimal():
                raise UsageError(f"{name} needs a number: read it off your copy, or skip.")
            referee.set_numbers(self.game, {name: text})
            self.steps.append(_Step(number=name))
            terminal.show(house.changed([name], referee.numbers(self.game)))
        if span:
            if text == span.text:
                made = referee.edit(*where, "accept", text, start=span.start)
            else:
                made = referee.correct(*where, span.text, text, start=span.start)
            if item.number:
                made.remarks = []
            else:
                self.steps.append(_Step())
            self._record(made)

    def _record(self, made: CorrectionReport) -> None:
        self.steps[-1].correction = made.id
        terminal.show(Group(*house.correction(made)))

    def _undo(self) -> None:
        if not self.steps:
            raise UsageError(f"Nothing to undo here. Earlier ones: referee correct {self.game}")
        step = self.steps.pop()
        if step.correction:
            self.referee.take_back(self.game, step.correction)
        if step.number:
            self.referee.set_numbers(self.game, {step.number: None})
        terminal.show("Taken back.")


def _icon(item: DoubtReport) -> str | None:
    return item.doubt.text if item.doubt and item.doubt.reason == "icon" else None


def _key(item: DoubtReport) -> _Key:
    return (
        item.passage.id,
        item.doubt.text if item.doubt else "",
        item.number.name if item.number else "",
    )


def _corrected_text(item: DoubtReport, reply: str) -> str:
    """What the doubtful span should read."""
    span = item.doubt
    if span and reply.lower() in ("a", "accept"):
        return span.text
    if reply.lower() in ("d", "delete"):
        return ""
    candidates = review.labels(item)
    if meant := candidates.get(f"#{reply}"):
        raise UsageError(f"Type #{reply} for “{meant}”, or ={reply} if the text reads {reply}.")
    if reply.startswith("#"):
        if reply not in candidates:
            raise UsageError(f"There is no candidate {reply[:20]}. Type the right text, or skip.")
        return candidates[reply]
    return reply.removeprefix("=")
