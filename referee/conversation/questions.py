"""Answer a new question: a situation, a card, or a rule to look up."""

from referee.answering import amendments, asking, values
from referee.conversation import cards
from referee.conversation.commands import names
from referee.conversation.context import Context
from referee.conversation.facts import statements
from referee.conversation.reply import Reply
from referee.conversation.rulings import cases, everybody, follow_ups, shorthand
from referee.conversation.rulings.inputs_from_state import carry_over, fill_inputs, override_state
from referee.conversation.state import Case, OpenQuestion
from referee.conversation.turn import turns
from referee.text.phrase import Phrase
from referee.text.utterance import Utterance
from referee.text.words import words
from referee.understanding import Situation, likely_checkers, read_as
from referee.understanding.asked import asked
from referee.understanding.lexicon import kinds
from referee.understanding.which_game import games_named

_LIKELY = 0.7  # the chance of a checker, if the line is for any
_READ_AS = Phrase("Read as: {question}", "Lu comme : {question}")


def handle_question(ctx: Context, line: Utterance) -> Reply:
    """Answer the line. If it looked like a command, a move or a fact, say that it was none."""
    word = line.words[0] if len(line.words) == 1 else ""
    may_be_typo = word and names.nearest(word) and not ctx.is_game_word(word)
    reply = answer_question(ctx, line)
    cited = reply.answer.citations[:1] if reply.answer else []
    if may_be_typo and not any(word in words(each.text) for each in cited):
        names.refuse_unknown(ctx, line.text)
    note = turns.not_played_note(ctx, line)
    if not note and reply.status in ("passages", "not_found"):
        note = statements.not_noted_note(ctx, line)
    reply.notes += [note] if note else []
    return reply


def answer_question(ctx: Context, line: Utterance) -> Reply:
    """A follow-up to a look-up is tried alone, and then joined to the last question."""
    state = ctx.state
    if state.game:
        _, rest = games_named(line, ctx.rulebooks.spoken_names(ctx.rulebook))
        line = rest if rest.words else line
    topic = state.topic if follow_ups.is_follow_up(ctx, line) and not line.text.isdigit() else None
    has_subject = "unknown" in kinds(ctx.label(line))
    # "et si je fais 5 ?" means nothing alone, and "and the shield?" is best looked up alone.
    if not topic or has_subject:
        reply = cards.card_for_players(ctx, line) or _ask(ctx, line)
        if not topic or reply.status != "not_found":
            return reply
    joined = Utterance(f"{topic.rstrip(' ?')} {line.text}"[-asking.LONGEST_QUESTION :])
    together = _ask(ctx, joined) if has_subject else _situation(ctx, joined)
    if not together:
        return _ask(ctx, Utterance(topic))  # the passage that gave the rule holds for this case too
    together.notes.append(ctx.say(_READ_AS, question=joined.text))
    state.topic = state.topic and topic
    return together


def _ask(ctx: Context, line: Utterance) -> Reply:
    """Rule on the situation that the line holds, or else look it up."""
    if reply := _situation(ctx, line):
        return reply
    answer = ctx.look_up(line)
    if answer.missing == ["game"]:
        ctx.ask(OpenQuestion("game", answer.prompts["game"], "game", lines=[line.text]))
        return Reply(answer=answer, missing=answer.missing)
    if case := cases.case_from_answer(ctx, line, answer):  # a dice table
        return cases.resolve(ctx, case)
    ctx.state.case, ctx.state.asked, ctx.state.topic = None, None, line.text
    return Reply(answer=answer)


def _case_of_the_table(ctx: Context, line: Utterance) -> Case | None:
    """The case of a question that tells nothing, since the table knows: "what is my income?"."""
    question, game = asked(line), ctx.state.game and ctx.game
    is_kept = ctx.state.facts or ctx.state.player_count or ctx.state.case
    if not (question and game and is_kept and game.digest.words.checkers) or "how" in line.kinds - {"how_many"} and question.kind == "other":
        return None
    checker, chance = next(iter(likely_checkers(line, game).items()), ("", 0.0))
    if chance < _LIKELY or not values.is_about(ctx.rulebook, checker, line):
        return None
    if not (situation := read_as(line, game, checker) or Situation(checker, {}, [])).unsure:
        case = cases.new_case(ctx, line, checker, situation.inputs)
        carry_over(ctx, case)
        filled = fill_inputs(ctx, case)
        is_personal = bool(question.about) or all(each.owner is None for each in filled.taken)
        if (filled.taken or case.inputs != situation.inputs) and is_personal and ctx.rule(checker, filled.inputs).ruling:
            return case
    return None


def _situation(ctx: Context, line: Utterance) -> Reply | None:
    """Rule on the line, if the game's shorthand or the trained reader finds a situation in it."""
    case: Case | None
    if read := shorthand.read_shorthand(ctx, line):
        case = cases.new_case(ctx, line, *read)
    elif ctx.state.game and (situation := ctx.rulebook.understand(line)):
        case = cases.new_case(ctx, line, situation.checker, situation.inputs)
        case.unsure = list(situation.unsure)
    elif not (case := _case_of_the_table(ctx, line)):
        return None
    override_state(ctx, case, line)
    carry_over(ctx, case)
    notes = turns.link_to_turn(ctx, case, line)
    reply = everybody.resolve_for_players(ctx, case, line)
    reply.notes += notes
    if reply.answer:
        amendments.add_asked(ctx.rulebook, reply.answer, line)
    return reply
