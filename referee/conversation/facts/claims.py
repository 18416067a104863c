"""Parse a statement into claims about the facts, if that is all that it says."""

from itertools import pairwise

from msgspec import Struct

from referee.conversation import facts, players
from referee.conversation.context import Context
from referee.rules.inputs import Choice, Whole
from referee.text.utterance import Utterance
from referee.understanding.lexicon import (
    PEOPLE,
    Item,
    is_ambiguous,
    is_negated,
    kinds,
    without_filler,
)

CLAIM_KINDS = {*PEOPLE, "all", "has", "not", "and", "or", "gain", "lose", "force", "with"}
CLAIM_KINDS |= {"fact", "option", "number", "only"}


class Claim(Struct):
    who: list[Item]
    fact: str
    option: str | None = None
    numbers: list[int] = []
    change: int = 0  # +1 for a gain, -1 for a loss
    is_denied: bool = False
    is_all: bool = False  # its owner has no other option


def claims_in(ctx: Context, line: Utterance) -> list[Claim] | None:
    """The claims of a line. None unless every word is part of a complete claim."""
    items = ctx.label(line, facts.fact_words(ctx))
    items = without_filler(_with_ones(ctx, _with_names(ctx, items)))
    said = kinds(items)
    if not items or not said <= CLAIM_KINDS or items[0].kind in ("with", "has"):
        return None
    if items[0].kind == "and" and not said & {*PEOPLE, "force"}:
        return None  # a follow-up
    if _is_unclear(items):
        return None
    claims = _merged(_group_into_claims(ctx, items))
    if len(claims) == 1 and items[-1].kind == "force" and "not" in said:
        claims[0].is_denied = True  # "... is no longer in force"
    denials = sum(claim.is_denied for claim in claims)
    if sum(item.kind == "not" for item in items) > denials:
        return None
    is_whole = all(_is_complete(ctx, claim, "force" in said) for claim in claims)
    return claims if is_whole else None


def _is_unclear(items: list[Item]) -> bool:
    """True of "I did not lose it", "the laser or the shield", and "I got 2" (in all, or more?)."""
    if "not" in kinds(items) and kinds(items) & {"gain", "lose"}:
        return True
    is_loss = "lose" in kinds(items) and "or" not in kinds(items)  # of all that is listed
    return any(
        (before.value == "got" and item.kind == "number")
        or (item.kind == "option" and not is_loss and is_ambiguous(items, at))
        for at, (before, item) in enumerate(pairwise(items), 1)
    )


def _group_into_claims(ctx: Context, items: list[Item]) -> list[Claim]:
    """Give each fact its people and numbers. Empty if a number or a person is left over."""
    claims: list[Claim] = []
    who: list[Item] = []
    numbers: list[int] = []
    change, is_all, is_list_open = 0, False, False
    for at, item in enumerate(items):
        if item.kind in (*PEOPLE, "all"):
            is_idle = who and not is_list_open and not (claims and claims[-1].who == who)
            if numbers or is_idle:
                return []
            who, change, is_all = [*who, item] if is_list_open else [item], 0, False
        elif item.kind == "only":
            is_all = True
        elif item.kind in ("gain", "lose", "has"):
            change = {"gain": 1, "lose": -1}.get(item.kind, 0)
        elif item.kind == "number":
            last = claims[-1] if claims and items[at - 1].kind in ("fact", "number") else None
            if last and len(last.numbers) < _numbers_wanted(ctx, last.fact):
                last.numbers.append(item.number)  # "round 2"
            else:
                numbers.append(item.number)
        elif item.kind in ("fact", "option"):
            name, _, option = item.value.partition(".")
            is_denied = (is_negated(items, at) or change < 0) and not numbers
            claims.append(Claim(who, name, option or None, numbers, change, is_denied, is_all))
            numbers = []
        is_and = item.kind == "and" and item.value != "but"
        is_list_open = item.kind in PEOPLE or (is_list_open and is_and)
    is_left_over = numbers or (claims and (claims[-1].who != who or items[-1].kind == "only"))
    return [] if is_left_over else claims


def _merged(claims: list[Claim]) -> list[Claim]:
    """Merge a fact with one of its own options: "2 red NUTS" is one claim."""
    for claim, after in pairwise(claims):
        if claim.fact == after.fact and not claim.option and after.option and not after.numbers:
            after.numbers, after.is_denied = claim.numbers, after.is_denied or claim.is_denied
    chosen = [(claim.who, claim.fact) for claim in claims if claim.option]
    return [claim for claim in claims if claim.option or (claim.who, claim.fact) not in chosen]


def _with_names(ctx: Context, items: list[Item]) -> list[Item]:
    """Label a new word before "has" as a player. Once all are named, it may be a typo."""
    kind = "them" if ctx.state.all_named else "player"
    verbs = [
        at
        for at, item in enumerate(items)
        if item.kind in ("has", "gain", "lose") or item.text.split()[0] == "a"
    ]
    for at, item in enumerate(items[: max(verbs, default=0)]):
        if item.kind == "unknown" and players.is_name(item.value):
            is_subject = at + 1 in verbs and not ctx.is_game_word(item.value)
            if is_subject or item.value.istitle():
                items[at] = item._replace(kind=kind, value=players.capitalised(item.value))
    return items


def _with_ones(ctx: Context, items: list[Item]) -> list[Item]:
    """Label "a" as the number 1, before a thing that a player counts."""
    for at, (item, after) in enumerate(pairwise(items)):
        is_own = after.kind == "fact" and ctx.config.facts[after.value].of == "player"
        if item.value == "one" and is_own and isinstance(facts.kind_of(ctx, after.value), Whole):
            items[at] = item._replace(kind="number", value="1")
    return items


def _numbers_wanted(ctx: Context, name: str) -> int:
    kind = facts.kind_of(ctx, name)
    if isinstance(kind, Choice):
        return len(kind.options[0].split("-"))  # an entry of a table, such as 3-5
    return 1 if isinstance(kind, Whole) else 0


def _is_complete(ctx: Context, claim: Claim, is_in_force: bool) -> bool:
    """Whether a claim has the owner, option and numbers that its fact needs."""
    fact, kind = ctx.config.facts[claim.fact], facts.kind_of(ctx, claim.fact)
    if isinstance(kind, Whole):  # "no crew" is 0, but a gain or a loss needs its number
        return not (claim.numbers or claim.change) if claim.is_denied else len(claim.numbers) == 1
    if claim.is_denied:
        return not fact.drawn_by
    if isinstance(kind, Choice):
        return is_in_force and len(claim.numbers) == _numbers_wanted(ctx, claim.fact)
    is_placed = is_in_force if fact.of == "table" else bool(claim.who)
    is_told = bool(claim.option or (fact.counted and claim.numbers))
    return is_told and is_placed and len(claim.numbers) <= (1 if fact.counted else 0)
