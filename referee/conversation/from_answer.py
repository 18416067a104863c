"""Go on from an answer, as `Referee.reply` and `ask` at a terminal do.

The answer holds all the state, and the line is known to be the reply. So only the handlers of
replies are tried, or even imported.
"""

from msgspec.structs import replace

from referee.answering.answer import Answer
from referee.answering.rulebooks import Rulebooks
from referee.conversation import corrections, replies
from referee.conversation.context import Context
from referee.conversation.reply import Reply
from referee.conversation.rulings import cases, follow_ups
from referee.conversation.state import Conversation, OpenQuestion, State
from referee.conversation.step import step
from referee.errors import UsageError
from referee.text.utterance import Utterance


def reply_to(rulebooks: Rulebooks, answer: Answer, text: str) -> Answer:
    """Rebuild the conversation that an answer stands for, and take one step."""
    if not answer.missing:
        return _go_on(rulebooks, answer, text)
    ctx = Context(rulebooks, Conversation(language=answer.language), must_reply=True)
    name = answer.missing[0]
    if case := cases.case_from_answer(ctx, Utterance(""), answer):
        ctx.state.case, case.is_what_if, case.question = case, True, answer.question or ""
        ctx.ask(OpenQuestion("input", "", name, options=answer.missing))
    else:
        ctx.ask(OpenQuestion("game", "", name, lines=[answer.question or ""]))
    _, reply = step(ctx, text, _HANDLERS)
    if reply.refused and not reply.answer:
        return replace(answer, status="invalid", message=reply.message, missing=[], prompts={})
    if reply.answer:  # the next reply, or a correction, still goes by this question
        reply.answer.question = answer.question
    return reply.answer or answer


def each_question(rulebooks: Rulebooks, whole: Answer) -> Answer:
    """Answer a line's questions in turn, as a new table would. `whole` takes them as one."""
    from referee.conversation.handlers import HANDLERS

    ctx = Context(rulebooks, Conversation(language=whole.language, state=State(whole.game)))
    _, reply = step(ctx, whole.question or "", HANDLERS)
    earlier = [each.answer for each in reply.earlier if each.answer]
    if not (reply.answer and earlier) or (
        whole.ruling and not reply.answer.ruling and not earlier[-1].ruling
    ):
        return whole
    return replace(reply.answer, earlier=earlier, question=whole.question)


def _go_on(rulebooks: Rulebooks, answer: Answer, text: str) -> Answer:
    """Take a correction of a ruling, a follow-up to it, or a further question."""
    ctx = Context(rulebooks, Conversation(language=answer.language))
    if case := cases.case_from_answer(ctx, Utterance(answer.question or ""), answer):
        ctx.state.case, case.is_what_if = case, True
        _, reply = step(ctx, text, _AFTER_A_RULING)
        if reply.answer:
            reply.answer.question = ctx.state.case.question
            return reply.answer
        if reply.refused or reply.missing:  # it is unclear what it changes
            said = ctx.state.asked.prompt if ctx.state.asked else reply.message
            return Answer(
                status="invalid", game=answer.game, language=answer.language, message=said
            )
    raise UsageError("That answer asked for nothing.")


def _ask_again(ctx: Context, line: Utterance) -> Reply | None:
    """Put the first question to the game that has now been named."""
    return None if ctx.state.asked else Reply(answer=ctx.look_up(line))


_AFTER_A_RULING = (
    corrections.handle_correction,
    follow_ups.handle_follow_up,
    follow_ups.handle_further_question,
)
_HANDLERS = (
    corrections.handle_correction,
    replies.handle_input_reply,
    replies.handle_game_reply,
    _ask_again,
)
