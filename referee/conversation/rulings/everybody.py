"""Tell which players a card or a shot falls on: "for Ann and Bob", "for everybody but Ann"."""

from itertools import pairwise

from referee.conversation import players
from referee.conversation.context import Context
from referee.conversation.reply import Reply
from referee.conversation.rulings import cases
from referee.conversation.rulings.inputs_from_state import personal_feeds
from referee.conversation.state import Case
from referee.text.utterance import Utterance
from referee.understanding.lexicon import PEOPLE, Item, kinds, lexicon, people_in

_FOR = lexicon("for", "for, pour")


def resolve_for_players(ctx: Context, case: Case, line: Utterance) -> Reply:
    """Rule for one player, or for each of those whom the case falls on."""
    if case.checker in ctx.config.everybody.checkers:
        refuse_strangers(ctx, case.checker, line)
        if concerned := _concerned(ctx, case, line):
            case.by_player, case.roles["actor"] = {}, concerned
    return cases.resolve(ctx, case)


def applies_to_all(ctx: Context, case: Case) -> bool:
    """Whether a case that names no player is for all: a shot, or a card on facts that are kept."""
    personal = personal_feeds(ctx, case.checker)
    is_kept = any(
        ctx.state.fact(player, feed.fact) is not None
        for player in ctx.state.players
        for feed in personal.values()
    )
    is_common = case.checker in ctx.config.everybody.checkers
    is_shot = ctx.state.all_named and case.checker in ctx.config.shorthands
    return is_common and (is_kept or is_shot) and not personal.keys() & case.inputs.keys()


def refuse_strangers(ctx: Context, checker: str, line: Utterance) -> None:
    """Refuse a card "for Zed", who is not playing, lest it fall on everybody."""
    if checker not in ctx.config.everybody.checkers:
        return
    items = ctx.label(line, _FOR)
    if items and items[-1].kind == "unknown" and "?" not in line.text:
        items[-1] = items[-1]._replace(value=players.capitalised(items[-1].value))
    listed = {item.start for item in for_whom(ctx, line)}
    for before, item in pairwise(players.with_new_names(ctx, items)):
        if before.kind == "for" or (before.kind == "and" and item.start in listed):
            players.refuse_unseated(ctx, item)


def for_whom(ctx: Context, line: Utterance) -> list[Item]:
    """The "for everybody" or "for Ann and Bob" that a line ends with, if any."""
    items = ctx.label(line, _FOR)
    at = len(items)
    while at and (items[at - 1].kind in (*PEOPLE, "all", "and") or items[at - 1].value.istitle()):
        at -= 1
    # A stranger, who is then refused by name, must not be the end of a title: "Made to Order".
    leads = ("for",) if "unknown" in kinds(items[at:]) else ("for", "filler")
    return items[at - 1 :] if 0 < at < len(items) and items[at - 1].kind in leads else []


def _concerned(ctx: Context, case: Case, line: Utterance) -> list[str]:
    """The players whom the case falls on, if it is for several."""
    seated, items, whom = ctx.state.players, ctx.label(line), for_whom(ctx, line)
    if not people_in(items):
        is_meant = len(case.roles["actor"]) > 1 and applies_to_all(ctx, case)
        return list(seated) if "all" in kinds(items) or is_meant else []
    named = [players.candidates(ctx, item) for item in people_in(whom)]
    if not named or any(len(each) > 1 or each[0] not in seated for each in named):
        return []
    if "all" in kinds(whom) and any(item.value == "but" for item in whom):
        return [player for player in seated if [player] not in named]
    return [player for player in seated if [player] in named] if len(named) > 1 else []
