"""A sitting: a conversation that is saved after each line, and has undo and a log."""

from contextlib import suppress
from typing import Any

from referee.answering.asking import LONGEST_QUESTION
from referee.answering.rulebooks import Rulebooks
from referee.conversation import score_sheet
from referee.conversation.commands import look_back
from referee.conversation.commands.completion import completions
from referee.conversation.commands.names import COMMANDS
from referee.conversation.context import Context
from referee.conversation.handlers import HANDLERS
from referee.conversation.reply import Reply
from referee.conversation.saving import Store
from referee.conversation.state import Conversation, Dice, State
from referee.conversation.step import step
from referee.conversation.turn import turns
from referee.conversation.turn.replay import is_under_way
from referee.errors import UsageError
from referee.library.home import Library
from referee.text.encoding import typed_text
from referee.text.phrase import Phrase

_MOST_UNDONE = 50
_MOST_LOGGED = 500
_LONGEST_ENTRY = 200  # characters of a line, in the log
_LONGEST_HEADLINE = 400
_GAME_GONE = Phrase(
    "{game} is no longer in the library. Name another game.",
    "{game} n'est plus dans la bibliothèque. Nommez un autre jeu.",
)


class Sitting:
    """Resumes the sitting that is saved in a `Referee`'s library, unless `new`.

    An unknown game, or a sitting saved in a newer format, raises a `RefereeError`. After that,
    nothing that is said raises one: it gets a reply like any other.
    """

    def __init__(
        self, referee: Any, game: str | None = None, new: bool = False, seed: int | None = None
    ) -> None:
        self.referee = referee  # untyped, since `Referee` is in the package above
        self._rulebooks = Rulebooks(Library(referee.home))
        id = self._rulebooks.named(game).id if game else None
        self._store = Store(referee.home)
        saved = self._store.load(self._makes_sense)  # even if `new`: a newer format is refused
        self._conversation = saved if saved and not new else Conversation()
        if seed is not None and seed != self._conversation.dice.seed:
            self._conversation.dice = Dice(seed)
        ctx = self._context()
        if id:
            ctx.switch_to(id)
        try:
            _ = ctx.state.game and ctx.rulebook
        except UsageError:
            self._store.warnings.append(ctx.say(_GAME_GONE, game=ctx.state.game))
            ctx.restore(ctx.state.new_game(None))
        self._store.save(self._conversation)

    @property
    def state(self) -> State:
        return self._conversation.state

    @property
    def history(self) -> list[str]:
        """The lines that were said, oldest first."""
        return [line for line, _ in self._conversation.log]

    def greet(self) -> Reply:
        """Show the state, and any question that is still open."""
        ctx = self._context()
        return self._with_warnings(_with_prompt(ctx, look_back.show_state(ctx)))

    def complete(self, typed: str) -> list[tuple[str, int]]:
        """Ways to end a line, each with how many of its last characters it replaces."""
        return completions(self._context(), typed)

    def say(self, line: str) -> Reply:
        """Take one line, record it, and save the sitting."""
        ctx, before, undoable = self._context(), self.state, len(self._conversation.undo)
        tidy = " ".join(typed_text(line[:LONGEST_QUESTION]).replace("\n", " / ").split())
        is_too_long = len(line) > LONGEST_QUESTION  # the step refuses it
        self._conversation, reply = step(ctx, line if is_too_long else tidy, HANDLERS)
        reply = _with_prompt(ctx, reply)
        if ctx.corrected and not reply.refused:
            self._record_correction(ctx.corrected[:_LONGEST_ENTRY])
        elif len(self._conversation.undo) == undoable:  # an undo cannot itself be undone
            self._record_change(tidy[:_LONGEST_ENTRY], before, reply)
        if not ctx.command or COMMANDS[ctx.command].logged:
            self._record_reply(tidy[:_LONGEST_ENTRY], reply)
        self._store.save(self._conversation)
        return self._with_warnings(reply)

    def _context(self) -> Context:
        return Context(self._rulebooks, self._conversation)

    def _record_change(self, line: str, before: State, reply: Reply) -> None:
        """Keep the state for "undo". A reply is listed with the line that led to its question."""
        kept, is_reply = self._conversation, before.asked and before.game == self.state.game
        if self.state.undoable != before.undoable:
            title = f"{kept.opening_line} … {line}" if is_reply else line
            kept.undo = [*kept.undo, (title, before)][-_MOST_UNDONE:]
        if not (is_reply or reply.refused):
            kept.opening_line = line

    def _record_correction(self, line: str) -> None:
        """It takes the place of the line that it corrects."""
        kept = self._conversation
        kept.undo, kept.opening_line = [*kept.undo[:-1], (line, kept.undo[-1][1])], line

    def _record_reply(self, line: str, reply: Reply) -> None:
        """Log the line, and keep a reply that cites something for "why" and "more"."""
        kept = self._conversation
        if line:
            parts = reply.each.values() if len(reply.each) > 1 else [reply]
            headline = "; ".join(each.headline for each in parts)[:_LONGEST_HEADLINE]
            kept.log = [*kept.log, (line, headline)][-_MOST_LOGGED:]
        if reply.answer and reply.answer.citations:
            is_quoted = (
                reply.detail != "brief" and not reply.answer.ruling
            )  # a ruling quotes a part
            kept.last, kept.shown = reply, int(is_quoted)

    def _makes_sense(self, conversation: Conversation) -> bool:
        """Whether a saved conversation of the right shape also fits its game."""
        ctx = Context(self._rulebooks, conversation)
        try:
            with suppress(UsageError):  # its game has left the library: no fault of the file
                look_back.show_state(ctx)
                is_under_way(ctx)
                score_sheet.next_prompt(ctx)
        except (LookupError, TypeError, ValueError):
            return False
        return True

    def _with_warnings(self, reply: Reply) -> Reply:
        reply.warnings, self._store.warnings = self._store.warnings, []
        return reply


def _with_prompt(ctx: Context, reply: Reply) -> Reply:
    """Add what the prompt shows: the game, whose turn it is, and the question that is open."""
    reply.game, reply.language, reply.turn = ctx.state.game, ctx.language, turns.status(ctx)
    asked = ctx.state.asked
    if wanted := (asked.name, asked.prompt) if asked else score_sheet.next_prompt(ctx):
        name, reply.prompt = wanted
        has_more = reply.answer or reply.rows or reply.refused or (reply.message and not asked)
        if not (reply.missing or has_more):  # the question is all that it says
            reply.missing = [name]
    return reply
