"""The kinds of line, in the order that they are tried. A new kind gets a handler in this list.

A new way to change the last situation is no new kind: it goes in `rulings/changes/`, which
reads both follow-ups and replies.
"""

from referee.conversation import corrections, game_choice, players, questions, replies, score_sheet
from referee.conversation.commands import dispatch
from referee.conversation.context import Context
from referee.conversation.facts import drawings, recall, statements
from referee.conversation.reply import Reply
from referee.conversation.rulings import follow_ups
from referee.conversation.step import Handler, first_reply
from referee.conversation.turn import replay, turns
from referee.text.language import STOP_WORDS
from referee.text.utterance import Utterance
from referee.text.words import words
from referee.understanding.asked import questions_in

_SENTENCE = 3  # words: fewer do not tell their language


def handle_empty_line(ctx: Context, line: Utterance) -> Reply | None:
    """It skips a line of the score sheet, and otherwise does nothing."""
    return None if line.text else score_sheet.handle_score_line(ctx, line) or Reply()


def follow_language(ctx: Context, line: Utterance) -> None:
    """Answer in the language of the last sentence that clearly has one."""
    said = words(line.text)
    if len(said) < _SENTENCE or "=" in line.text or line.language in (None, ctx.language):
        return
    # "3 on a 5" and "Paul a 6" are not enough to leave the conversation's language.
    own = STOP_WORDS[line.language or ctx.language] - STOP_WORDS[ctx.language]
    is_told = any(word in own for word in line.words) or not line.text.isascii()
    if is_told or not ctx.conversation.log:
        ctx.conversation.language = line.language or ctx.language


def handle_several_questions(ctx: Context, line: Utterance) -> Reply | None:
    """Take each question as a line of its own, if one of them then gets more than passages."""
    if not ctx.state.game or len(lines := questions_in(line)) < 2:
        return None
    before = ctx.conversation.copy()
    later = HANDLERS[HANDLERS.index(handle_several_questions) + 1 :]
    *earlier, last = answers = [first_reply(ctx, each, later) for each in lines]
    is_settled = [each.status in ("ruling", "done") for each in answers]
    is_apart = all(is_settled[:-1]) or (is_settled[-1] and "me" not in Utterance(lines[0]).marks)
    if is_apart and not any(each.missing for each in earlier):
        last.earlier = [*earlier, *last.earlier]
        return last
    ctx.conversation = before
    return None


HANDLERS: tuple[Handler, ...] = (
    drawings.handle_drawing_row,  # the next row of a ship that is being typed
    handle_empty_line,
    follow_language,
    statements.handle_next_round,  # "next round"
    dispatch.handle_command,  # "undo", "roll 2d6"
    handle_several_questions,  # "how many do I lose? And what do I pay?"
    corrections.handle_correction,  # "no wait, she rolled 6"
    # Replies to the question that is open.
    score_sheet.handle_score_line,  # "4+5"
    score_sheet.handle_players_reply,  # "Ann and Bob", to "Who played?"
    replies.handle_input_reply,  # "a four", to "The defender's die?"
    replies.handle_role_reply,  # "Bob", to "Who defends?"
    replies.handle_which_input_reply,  # "defender", to "Which is 3?"
    statements.handle_number_reply,  # "6", to "Dead Zone: dead column?"
    players.handle_speaker_reply,  # "Ann", to "For whom?"
    replies.handle_game_reply,  # "spyrium", to "Which game?"
    # New lines.
    game_choice.handle_game_name,  # "risk, ..."
    players.handle_introduction,  # "I am Ann"
    players.handle_head_count,  # "we are 4"
    drawings.handle_drawing,  # "Ann's ship: II; 8,5=H2"
    statements.handle_statement,  # "Bob has the shield"
    recall.handle_state_question,  # "how many actions do I have left?"
    turns.handle_may_question,  # "can I still colonise?"
    replay.handle_reroll,  # "reroll 5"
    turns.handle_moves,  # "move 3 then land"
    follow_ups.handle_follow_up,  # "and without the shield?"
    follow_ups.handle_further_question,  # "so do I survive?"
    statements.refuse_unclear_statement,  # "Ann has the laser or the shield"
    replies.refuse_unreadable_reply,
    questions.handle_question,  # all the rest: a situation, a card or a rule to look up
)
