"""Answer a new question: a situation, a card, or a rule to look up."""

from typing import Any

from referee.answering import amendments, asking, parts, situations, values
from referee.conversation import cards
from referee.conversation.commands import names
from referee.conversation.context import Context
from referee.conversation.facts import statements, transfers
from referee.conversation.players import only_one
from referee.conversation.reply import Refused, Reply
from referee.conversation.rulings import cases, everybody, follow_ups, retelling, shorthand
from referee.conversation.rulings.changes import UNCLEAR
from referee.conversation.rulings.inputs_from_state import (
    Filled,
    carry_over,
    fill_inputs,
    override_state,
    take_steps,
)
from referee.conversation.rulings.roles import roles_in
from referee.conversation.rulings.values import counts_of, with_value
from referee.conversation.state import Case, OpenQuestion
from referee.conversation.turn import turns
from referee.rules.points import SUMMARY
from referee.text.gazetteer import listed
from referee.text.utterance import ME, Utterance
from referee.text.words import words
from referee.understanding import cues, likely_checkers, read_as, tag, unknown_words
from referee.understanding.asked import asked
from referee.understanding.lexicon import kinds
from referee.understanding.which_game import games_named

_LIKELY = 0.7  # the chance of a checker, if the line is for any


def handle_question(ctx: Context, line: Utterance) -> Reply:
    """Answer the line. If it looked like a command, a move or a fact, say that it was none."""
    word = line.words[0] if len(line.words) == 1 else ""
    may_be_typo = word and names.nearest(word) and not ctx.is_game_word(word)
    reply = answer_question(ctx, line)
    cited = reply.answer.citations[:1] if reply.answer else []
    if may_be_typo and not any(word in words(each.text) for each in cited):
        names.refuse_unknown(ctx, line.text)
    note = turns.not_played_note(ctx, line)
    if not note and reply.status in ("passages", "not_found", "needs_input"):
        note = statements.not_noted_note(ctx, line)
        reply.notes += transfers.forget_if_changed(ctx, line)
    elif not (note or reply.notes) and reply.status == "ruling":  # and it changed no fact
        reply.notes += transfers.forget_if_changed(ctx, line, is_ruled=True)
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
    together.notes.append(ctx.say(retelling.READ_AS, question=joined.text))
    state.topic = state.topic and topic
    return together


def _ask(ctx: Context, line: Utterance) -> Reply:
    """Rule on the situation that the line holds, or else look it up."""
    if reply := _in_parts(ctx, line) or _situation(ctx, line) or _one_more(ctx, line):
        return reply
    answer = ctx.look_up(line)
    if answer.game and answer.game == ctx.state.game:
        if answer.ruling and retelling.is_derived(ctx, answer.ruling.checker.partition(".")[2]):
            return retelling.kept(ctx, line, answer)
        if not answer.ruling and (reply := retelling.with_the_table(ctx, line)):
            return reply
    if answer.missing == ["game"]:
        ctx.ask(OpenQuestion("game", answer.prompts["game"], "game", lines=[line.text]))
        return Reply(answer=answer, missing=answer.missing)
    is_point = answer.ruling and answer.ruling.checker.endswith(f".{SUMMARY}")
    if not is_point and (case := cases.case_from_answer(ctx, line, answer)):  # a dice table
        return cases.resolve(ctx, case)
    ctx.state.case, ctx.state.asked, ctx.state.topic = None, None, line.text
    return Reply(answer=answer)


def _case_of_the_table(ctx: Context, line: Utterance) -> Case | None:
    """The case of a line that tells little, since the table knows: "what is my income?"."""
    state, question = ctx.state, asked(line)
    if not (state.game and (state.facts or state.player_count or state.case)):
        return None
    if not ctx.rulebook.has_words or (
        "how" in line.kinds and question and question.kind == "other"
    ):
        return None
    checker, chance = next(iter(likely_checkers(line, ctx.game).items()), ("", 0.0))
    is_meant = (
        values.is_about(ctx.rulebook, checker, line) if question else _pays(ctx, checker, line)
    )
    situation = read_as(line, ctx.game, checker) if chance > _LIKELY and is_meant else None
    if not situation:
        return None
    case = cases.new_case(ctx, line, checker, situation.inputs)
    carry_over(ctx, case)
    filled = fill_inputs(ctx, case)
    if not {*situation.unsure} <= filled.inputs.keys() - situation.inputs.keys():
        return None
    is_personal = (
        ME in line.marks
        or not question
        or question.about
        or all(each.owner is None for each in filled.taken)
    )
    if state.facts and not _is_named(ctx, line, checker, filled):
        return None
    if not ((filled.taken or case.inputs != situation.inputs) and is_personal):
        return None
    answer = with_value(ctx, case, filled, ctx.rule(checker, filled.inputs))
    is_due = question and question.kind in ("yes_no", "how_many")
    return case if answer.ruling and (answer.value is not None or not is_due) else None


def _is_named(ctx: Context, line: Utterance, checker: str, filled: Filled) -> bool:
    """In mid-game, the head count alone does not make "how many do I get?" a set-up question."""
    if any(each.owner is not None for each in filled.taken) or cues.has(line.tokens, "start"):
        return True
    subject = listed(ctx.game.digest.words.checkers[checker].about)[0]
    return not filled.taken or subject in tag(line, ctx.game).things


def _pays(ctx: Context, checker: str, line: Utterance) -> bool:
    """Whether a line tells of a purchase, in the checker's words alone: "I buy a station"."""
    is_paid = any(checker in each.checkers and each.lowers for each in ctx.config.effects)
    return is_paid and not unknown_words(line, ctx.game, checker) and "not" not in line.marks


def _in_parts(ctx: Context, line: Utterance) -> Reply | None:
    """Answer a question that takes several rules, with the facts that are kept."""

    def fill(checker: str, inputs: dict[str, Any]) -> dict[str, Any]:
        return fill_inputs(ctx, cases.new_case(ctx, line, checker, inputs)).inputs

    if not ctx.state.game or not parts.may_be_in_parts(ctx.rulebook, line):
        return None
    player = only_one(roles_in(ctx, line, "")["actor"])
    table = values.Table({}, counts_of(ctx, Case(""), player), fill)
    if not (answer := parts.in_parts(ctx.rulebook, line, ctx.language, table)):
        return None
    ctx.state.case = ctx.state.asked = ctx.state.topic = None
    return Reply(answer=answer)


def _one_more(ctx: Context, line: Utterance) -> Reply | None:
    """Read "can I build another?" as one more of what was last spoken of."""
    found = cues.find(line.tokens, "another")[-1:]
    if not (found and ctx.state.subject in ctx.config.facts) or ctx.state.case:
        return None
    if line.token(found[0].stop).word not in ("", "?", "now", "maintenant"):
        return None
    thing = listed(ctx.config.facts[ctx.state.subject or ""].words)[0]
    en = [at for at in range(found[0].start) if line.tokens[at].word == "en"][-1:]
    return _situation(ctx, cues.rewritten(line, [*found[0][1:], *en], {found[0][0]: f"1 {thing}"}))


def _point(ctx: Context, line: Utterance, reply: Reply) -> Reply | None:
    """The point of the rules that settles a line, if its case has left the question open."""
    if not reply.answer or not (answer := situations.by_point(ctx.rulebook, line, reply.answer)):
        return None
    ctx.state.case, ctx.state.asked, ctx.state.topic = None, None, line.text
    return Reply(answer=answer)


def _situation(ctx: Context, line: Utterance) -> Reply | None:
    """Rule on the line, if the game's shorthand or the trained reader finds a situation in it."""
    case: Case | None
    is_plain = False
    if read := shorthand.read_shorthand(ctx, line):
        case = cases.new_case(ctx, line, *read)
    elif ctx.state.game and (situation := ctx.rulebook.understand(line)):
        if follow_ups.leaves_the_case(ctx, line, situation.checker):
            ctx.refuse(UNCLEAR)
        case = cases.new_case(ctx, line, situation.checker, situation.inputs)
        case.unsure, is_plain = list(situation.unsure), not situation.unused
    elif not (case := _case_of_the_table(ctx, line)):
        return None
    override_state(ctx, case, line, is_plain)
    carry_over(ctx, case)
    notes = take_steps(ctx, case, line) + turns.link_to_turn(ctx, case, line)
    try:
        reply = everybody.resolve_for_players(ctx, case, line)
    except Refused as refusal:  # "can I defend with 3?" asks about the limit that it is past
        if not (point := _point(ctx, line, refusal.reply)):
            raise
        return point
    if point := _point(ctx, line, reply):
        return point
    reply.notes += notes
    if reply.answer:
        amendments.add_asked(ctx.rulebook, reply.answer, line)
    return reply
