"""Rule again on the last case, with a change: "and with the shield?", "et si je fais 5 ?"."""

import re
from copy import deepcopy
from itertools import pairwise, product

from msgspec.structs import replace

from referee.answering import points, steps, values
from referee.conversation.context import Context
from referee.conversation.players import candidates, may_be
from referee.conversation.reply import Reply
from referee.conversation.rulings import cases, retelling
from referee.conversation.rulings.changes import UNCLEAR, Changes, changes_in
from referee.conversation.rulings.inputs_from_state import feeds_of, personal_feeds, set_cards
from referee.conversation.rulings.roles import OTHER, duel_roles, is_duel, keep_apart
from referee.conversation.rulings.values import ask_again
from referee.conversation.rulings.wording import own_question
from referee.conversation.state import Case, OpenQuestion
from referee.text.phrase import Phrase, uncapitalised
from referee.text.utterance import ME, Utterance
from referee.understanding import claims, cues, frame_of, is_whole, read_as, tag
from referee.understanding.asked import asked
from referee.understanding.lexicon import people_in

_OPENINGS = ("and", "if", "with", "without")
_SHORT = 7  # words
_AGAIN = re.compile(r"(same|pareil|m[eê]me chose|now|maintenant|actually|en fait)\b", re.IGNORECASE)
_FOR = Phrase("This is for {player}.", "Ceci vaut pour {player}.")
_WHICH = Phrase("Which is {numbers:and}: {inputs:or}?", "{numbers:and}, c'est {inputs:or} ?")


def is_follow_up(ctx: Context, line: Utterance) -> bool:
    """Whether a line opens as a follow-up does, or is a lone number."""
    items = ctx.label(line)
    is_number = [item.kind for item in items] == ["number"]
    is_opened = cues.opens(line.tokens, "suppose") or _AGAIN.match(line.text)
    is_instead = line.words[-1:] == ["instead"] or line.words[-3:] == ["a", "la", "place"]
    is_step = [item.kind for item in items[:1]] == ["number"] and len(line.words) <= _SHORT
    is_step &= cues.has(line.tokens[1:], "more", "less") and len(line.quantities) == 1
    is_step |= line.words[:1] == ["plus"] and bool(line.token(1).form)
    is_marked = is_number or is_opened or is_instead or is_step  # "one more day?"
    return bool(items) and bool(items[0].kind in _OPENINGS or is_marked)


def is_new_situation(ctx: Context, case: Case, line: Utterance) -> bool:
    """Whether a line that opens as a follow-up tells or asks something of its own."""
    if retelling.is_derived(ctx, case.checker):
        return False
    frame, tokens = frame_of(ctx.game, case.checker), tag(line, ctx.game).tokens
    own = frame.things if frame else frozenset()
    foreign = [each for each in tokens if each.things and not each.things & own]
    if (question := own_question(line)) and not values.is_about(ctx.rulebook, case.checker, line):
        return question.kind != "other" or any(
            each.start >= question.clause[0].start for each in foreign
        )
    situation = ctx.rulebook.understand(line) if foreign else None
    if not situation or situation.checker == case.checker:
        return False
    other = frame_of(ctx.game, situation.checker)
    is_named = other and any(each.things & other.about for each in foreign)
    is_told = is_whole(situation, ctx.game) and any(each.form for each in tokens)
    return bool(
        is_named
        and is_told
        and frame
        and not any(each.things & (own - other.things) for each in tokens if other)
    )


def handle_follow_up(ctx: Context, line: Utterance) -> Reply | None:
    """Change a copy of the last case, as a "what if". None if the line speaks of something else."""
    if not ctx.state.case or not is_follow_up(ctx, line):
        return None
    if is_new_situation(ctx, ctx.state.case, line):
        return None
    case = deepcopy(ctx.state.case)
    case.is_what_if, case.move, case.played, roles = True, None, None, case.roles
    old, reply = ctx.state.case.inputs, vary(ctx, case, line)
    if not reply and cues.has(line.tokens[:5], "had_been"):
        ctx.refuse(UNCLEAR)  # it can only be about the last case
    is_same = reply and reply.answer and ctx.state.case and ctx.state.case.inputs == old
    is_vague = line.quantities or cues.has(line.tokens, "compared", "more", "less")
    if is_same and case.roles == roles and is_vague and not own_question(line):
        ctx.refuse(UNCLEAR)  # it was meant to change something
    return reply


def leaves_the_case(ctx: Context, line: Utterance, checker: str) -> bool:
    """Whether a follow-up is taken for another checker's, though it names only an input of it."""
    case, frame = ctx.state.case, frame_of(ctx.game, checker)
    if not (case and frame) or case.checker == checker or not is_follow_up(ctx, line):
        return False
    own, things = frame_of(ctx.game, case.checker), tag(line, ctx.game).things
    telling = frame.about.difference(*(slot.named_by for slot in frame.slots))
    return not things & (telling - (own.things if own else frozenset())) and not own_question(line)


def handle_further_question(ctx: Context, line: Utterance) -> Reply | None:
    """Ask something else of the last case: "so do I survive?", "I have 7, can I afford it?"."""
    if not ctx.state.case or ctx.state.asked or not (question := asked(line)):
        return None
    case = deepcopy(ctx.state.case)
    if retelling.is_derived(ctx, case.checker):
        return None
    if not values.is_about(ctx.rulebook, case.checker, line) or not _points_back(ctx, case, line):
        return None
    case.is_what_if, case.move, case.played, case.question = True, None, None, line.text
    is_claim = claims.is_about_a_claim(question) or claims.is_who_is_right(question)
    is_counted = any(each.form == "digits" for each in question.clause)
    is_varied = is_counted and question.kind in ("how_many", "what") and not is_claim
    is_held = ME in line.marks and values.tells_holdings(ctx.rulebook, case.checker, line)
    if is_varied and not is_held:
        return vary(ctx, case, line)  # "what would 7 give?"
    is_told = any(each.form == "digits" and each not in question.clause for each in line.tokens)
    if is_told and not is_claim:
        joined = read_as(
            Utterance(f"{case.told.rstrip(' ?.')}. {line.text}"), ctx.game, case.checker
        )
        if joined and is_whole(joined, ctx.game) and case.inputs.items() < joined.inputs.items():
            case.inputs = joined.inputs
        elif not values.tells_holdings(ctx.rulebook, case.checker, line):
            return None
        elif len(line.quantities) == 1 and (purse := _purse(ctx, case)):
            case.inputs[purse] = int(line.quantities[0].value)
    before = ctx.conversation.copy()
    reply = cases.resolve(ctx, case)
    if (
        reply.answer
        and reply.answer.ruling
        and (reply.answer.value is not None or claims.is_who_is_right(question))
    ):
        return reply
    ctx.conversation = before
    return None


def _purse(ctx: Context, case: Case) -> str | None:
    """The input for what the player has to pay with, if the checker has one."""
    paid = {name for e in ctx.config.effects if case.checker in e.checkers for name in e.lowers}
    return next((name for name, feed in feeds_of(ctx, case.checker) if feed.fact in paid), None)


def _points_back(ctx: Context, case: Case, line: Utterance) -> bool:
    """Whether a question has no situation of its own, and speaks of nobody new."""
    if points.settled(ctx.rulebook, line, ctx.language, is_strict=True):
        return False
    situation, told = ctx.rulebook.understand(line), tag(Utterance(case.told), ctx.game).things
    if situation and (
        is_whole(situation, ctx.game) or situation.inputs.keys() & case.inputs.keys()
    ):
        return False
    frame, things = frame_of(ctx.game, case.checker), tag(line, ctx.game).things
    options = [each for slot in frame.slots for each in slot.options.values()] if frame else []
    tokens = tag(line, ctx.game).tokens
    counted = [each.things for one, each in pairwise(tokens) if one.word in ("a", "un", "une")]
    options += (
        [slot.heads for slot in frame.numeric if slot.heads & set().union(*counted)]
        if frame
        else []
    )
    asking = question.clause if (question := asked(line)) else []
    named = (each.things for each in tokens if each not in asking and each.things)
    others = [each for each in named if frame and each.isdisjoint(frame.things | told)]
    if len(others) > 1 and not line.quantities:
        return False  # "the crew limit, how many do I lose?"
    return not any(things & each - told for each in options) and "anyone" not in line.marks


def vary(ctx: Context, case: Case, line: Utterance) -> Reply | None:
    """Rule on a case with what a line changes in it. None if it changes nothing."""
    if retelling.is_derived(ctx, case.checker) and case.told:
        return retelling.follow_up(ctx, case, line)
    ask_again(case, line)
    _ask_for_another_unit(ctx, case, line)
    if is_duel(ctx, case.checker):
        return _in_a_duel(ctx, case, line)
    if personal_feeds(ctx, case.checker) or case.checker in ctx.config.everybody.checkers:
        return _for_a_player(ctx, case, line)
    found = changes_in(ctx, case, line, [], is_marked=True)
    return apply_changes(ctx, case, found) if found and not found.is_empty else None


def _ask_for_another_unit(ctx: Context, case: Case, line: Utterance) -> None:
    """After "how much energy?", "and units, with a station?" asks for the units."""
    results, frame = ctx.game.digest.results.get(case.checker), frame_of(ctx.game, case.checker)
    named = [each for each in tag(line, ctx.game).tokens[1:3] if each.things]
    if not (results and frame and named) or own_question(line) or line.token(1).form:
        return
    is_input = any(named[0].things & slot.named_by for slot in frame.slots)
    if values.names_unit(results, named[:1]) and not (is_input or line.token(2).form):
        case.question = f"how many {named[0].word}?"


def _in_a_duel(ctx: Context, case: Case, line: Utterance) -> Reply | None:
    """A third player may take a side. If the two swap sides, nothing that was said still holds."""
    items, sides, old = ctx.label(line), duel_roles(ctx, line), case.roles
    fighting = {*old["actor"], *old["rival"]}
    for before, item in pairwise(items):
        if before.kind == "against" and item.kind == "player" and item.value not in fighting:
            sides["rival"] = [item.value]
    new = {role: names for role, names in sides.items() if {*names}.isdisjoint(old[role])}
    if any({*names} <= {*old[OTHER[role]]} for role, names in new.items()):
        case.roles = keep_apart({role: old[other] for role, other in OTHER.items()} | sides)
        case.inputs, case.unsure = {}, []
    elif new:
        case.roles = keep_apart(old | new)
        for name, feed in personal_feeds(ctx, case.checker).items():
            if feed.role in new:
                case.inputs.pop(name, None)
    if not (found := changes_in(ctx, case, line, [], is_marked=True)):
        return None
    fighting = {*case.roles["actor"], *case.roles["rival"]}
    if not all(may_be(ctx, item, fighting) for item in people_in(items)):
        ctx.refuse(UNCLEAR)
    return None if found.is_empty and not sides else apply_changes(ctx, case, found)


def _for_a_player(ctx: Context, case: Case, line: Utterance) -> Reply | None:
    """Turn to Bob for "and Bob?" or "and if Bob has 7?". "And if I roll 7?" is everybody's roll."""
    people = list({item.meaning: item for item in people_in(ctx.label(line))}.values())
    person = candidates(ctx, people[0]) if people else None
    theirs = replace(case, roles=keep_apart(case.roles | {"actor": person})) if person else case
    if person and {*person}.isdisjoint(case.roles["actor"]) and case.by_player is None:
        _refuse_if_it_bears_on_both(ctx, case, line, is_alone=len(people) == 1)
        if _has_step(ctx, line):  # it starts from their count, and not from the last player's
            theirs.inputs = _shared_inputs(ctx, case)
    found = changes_in(ctx, theirs, line, [], is_marked=True)
    if not found or (
        found.is_empty and person in (None, case.roles["actor"]) and case.by_player is None
    ):
        return None
    if len(people) > 1 and found.is_empty:
        ctx.refuse(UNCLEAR)
    if not found.is_empty and {*found.inputs, *found.candidates} <= {*ctx.config.everybody.shared}:
        return apply_changes(ctx, case, found)
    actor, own, case.by_player = case.roles["actor"], case.by_player, None
    if person and own is not None:
        case.inputs |= own.get(person[0], {}) if len(person) == 1 else {}
    elif person and (found.is_empty or {*person}.isdisjoint(actor)):
        case.inputs = _shared_inputs(ctx, case)
    else:
        return apply_changes(ctx, case, found)
    case.roles = theirs.roles
    reply = apply_changes(ctx, case, found)
    if len(person) == 1:  # the verdict says "you"
        reply.notes.insert(0, ctx.say(_FOR, player=ctx.name_of(person[0])))
    return reply


def _has_step(ctx: Context, line: Utterance) -> bool:
    return any(each.is_step for each in steps.numbers_in(tag(line, ctx.game)))


def _refuse_if_it_bears_on_both(ctx: Context, case: Case, line: Utterance, is_alone: bool) -> None:
    """ "And if Ann takes 3 from me?" may ask about either, and so may a change to the slowest."""
    is_compared = any(feed.gather for _, feed in feeds_of(ctx, case.checker))
    if _has_step(ctx, line) and (is_compared or not is_alone) and not own_question(line):
        ctx.refuse(UNCLEAR)


def _shared_inputs(ctx: Context, case: Case) -> dict[str, object]:
    """The inputs that hold for another player too."""
    everybody = ctx.config.everybody
    if case.checker in everybody.checkers:
        return {name: value for name, value in case.inputs.items() if name in everybody.shared}
    own = {*personal_feeds(ctx, case.checker), *ctx.config.one_off}
    return {name: value for name, value in case.inputs.items() if name not in own}


def drop_outdated(ctx: Context, case: Case, new: dict[str, object]) -> None:
    """Forget the doubts that new inputs settle, and the details that they make out of date.

    A roll of 7 hits another component than an 8, so what was said of that one no longer holds.
    """
    case.unsure = [name for name in case.unsure if name not in new]
    one_off = ctx.config.one_off
    if any(case.inputs.get(name, new[name]) != new[name] for name in new if name not in one_off):
        for inputs, name in product((case.inputs, *(case.by_player or {}).values()), one_off):
            inputs.pop(name, None)


def apply_changes(ctx: Context, case: Case, found: Changes) -> Reply:
    """Change the case and rule on it, or ask which input its numbers are for."""
    drop_outdated(ctx, case, found.inputs)
    case.inputs |= found.inputs
    case.unsure += found.unsure
    for name in found.unsure:
        case.inputs.pop(name, None)
    for name, feed in feeds_of(ctx, case.checker):
        if ctx.config.facts[feed.fact].cards and found.cards:
            set_cards(case, name, found.cards)
    if not found.candidates:
        return cases.resolve(ctx, case)
    ctx.state.case = case
    labels = [ctx.game.label(case.checker, name, ctx.language) for name in found.candidates]
    offered = [f"({at}) {uncapitalised(label)}" for at, label in enumerate(labels, 1)]
    prompt = ctx.say(_WHICH, numbers=found.numbers, inputs=offered)
    which = OpenQuestion("which", prompt, "input", options=found.candidates, numbers=found.numbers)
    return ctx.ask(which)
