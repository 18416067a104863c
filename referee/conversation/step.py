"""One step of a conversation: from a state and a line, to a new state and a reply."""

from collections.abc import Callable, Iterable
from copy import deepcopy

from referee.answering import asking
from referee.conversation.context import Context
from referee.conversation.reply import Refused, Reply
from referee.conversation.state import Conversation
from referee.errors import RefereeError
from referee.text.encoding import typed_text
from referee.text.phrase import Phrase
from referee.text.utterance import Utterance

# A handler gives a reply, which ends the step; or None, to pass the line on to the next handler;
# or another line, which the next handlers get in its place.
Handler = Callable[[Context, Utterance], Reply | Utterance | None]

_TOO_LONG = Phrase(
    "A line has at most {most} characters. Say one thing at a time.",
    "Une ligne compte au plus {most} caractères. Dites une chose à la fois.",
)


def step(ctx: Context, text: str, handlers: Iterable[Handler]) -> tuple[Conversation, Reply]:
    """Give a line to each handler in turn, until one replies.

    The handlers change a copy of the conversation, so a refused line leaves the game as it was.
    """
    before = ctx.conversation
    ctx.conversation = before.copy()
    try:
        reply = first_reply(ctx, text, handlers)
        reply.notes, reply.dice = ctx.notes + reply.notes, ctx.thrown
    except Refused as refusal:
        reply, tried = refusal.reply, ctx.state.case
        ctx.conversation.state = state = deepcopy(before.state)
        ctx.conversation.other_games = before.other_games
        is_impossible = reply.answer and reply.status == "invalid"
        if is_impossible and tried and not (state.asked or tried.move):
            state.case = tried  # so that "and with a 5?" can mend it
    return ctx.conversation, reply


def first_reply(ctx: Context, text: str, handlers: Iterable[Handler]) -> Reply:
    if len(text) > asking.LONGEST_QUESTION:
        ctx.refuse(_TOO_LONG, most=asking.LONGEST_QUESTION)
    line = Utterance(typed_text(text))
    try:
        for handle in handlers:
            result = handle(ctx, line)
            if isinstance(result, Reply):
                return result
            line = result or line
    except RefereeError as error:
        if ctx.must_reply:  # a program's call raises, like any other of the API
            raise
        raise Refused(Reply(message=str(error))) from error
    return Reply()
