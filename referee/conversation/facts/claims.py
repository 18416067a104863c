"""Parse a statement into claims about the facts, if that is all that it says."""

from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from referee.conversation import facts, players
from referee.conversation.context import Context
from referee.rules.inputs import Choice, Whole
from referee.text.utterance import ME, Utterance
from referee.understanding.lexicon import (
    PEOPLE,
    Item,
    Lexicon,
    is_ambiguous,
    is_negated,
    kinds,
    table_words,
    without_filler,
)

CLAIM_KINDS = {*PEOPLE, "all", "has", "not", "and", "or", "gain", "lose", "force", "with"}
CLAIM_KINDS |= {"fact", "option", "number", "only", "each"}

_OBJECTS = ("me", "m", "lui")
_POSSESSIVES = ("my", "his", "her", "mon", "ma", "mes", "son", "sa", "ses", "s")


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
    items = without_filler(_with_changes(ctx, _with_ones(ctx, labelled(ctx, line))))
    said = kinds(items)
    if not items or not said <= CLAIM_KINDS or items[0].kind in ("with", "has", "gain", "lose"):
        return None
    if items[0].kind == "and" and not said & {*PEOPLE, "force"}:
        return None  # a follow-up
    if _is_unclear(items):
        return None
    claims = _merged(_group_into_claims(ctx, _with_implied_facts(ctx, items)))
    if "each" in said and len(claims) == 1 and not claims[0].option:  # "one of each colour"
        claims = [replace(claims[0], option=each) for each in facts.options(ctx, claims[0].fact)]
    if len(claims) == 1 and items[-1].kind == "force" and "not" in said:
        claims[0].is_denied = True  # "... is no longer in force"
    is_shared = any(claim.who[1:] or "all" in kinds(claim.who) for claim in claims)
    if is_shared and "total" in line.marks:
        return None  # "Ann and Bob have 30 in all"
    denials = sum(claim.is_denied for claim in claims)
    if sum(item.kind == "not" for item in items) > denials:
        return None
    is_whole = all(_is_complete(ctx, claim, "force" in said) for claim in claims)
    return claims if is_whole else None


def labelled(ctx: Context, line: Utterance, own: Lexicon | None = None) -> list[Item]:
    """The line's items, with the facts and the verbs that tell of them."""
    has_cards = any(fact.cards for fact in ctx.config.facts.values())
    verbs = table_words("statement") | (table_words("drawn") if has_cards else {})
    return _with_names(ctx, ctx.label(line, verbs | facts.fact_words(ctx) | (own or {})))


def _with_changes(ctx: Context, items: list[Item]) -> list[Item]:
    """Put the verb of "has 2 more" and of "Ann scores 5" where a gain has it."""
    found: list[Item] = []
    for at, item in enumerate(items):
        after = items[at + 1 : at + 3]
        if item.kind == "number" and (change := next((e for e in after if e.kind == "by"), None)):
            said = without_filler(found)
            if "and" in kinds(said[-1:]) and change.value == "gain":  # "I pay 3, and then 2 more"
                said = [each for each in said if each.kind in (*PEOPLE, "has", "gain", "lose")]
            is_told = kinds(said[-1:]) & {"gain", "lose"}
            found += [] if is_told else [change._replace(kind=change.value)]
        is_verb = (
            "number" in kinds(after[:1]) and at and items[at - 1].text.lower() not in _POSSESSIVES
        )
        if item.text.lower() in ("score", "scores") and is_verb and items[at - 1].kind in PEOPLE:
            item = item._replace(kind="gain", value="score")
        found += [item] * (item.kind != "by")
    return found


def _with_implied_facts(ctx: Context, items: list[Item]) -> list[Item]:
    """Give a bare number the fact before it: "Ann has 5 engines, Bob 3"."""
    found: list[Item] = []
    is_change = kinds(items) & {"gain", "lose"} and not ctx.state.case
    is_told = is_change or "has" in kinds(items) or "player" in kinds(items[:1])
    last = ctx.state.subject if is_told else None
    for at, item in enumerate(items):
        found.append(item)
        last = (
            item.value if item.kind == "fact" else score_of(ctx) if item.value == "score" else last
        )
        is_bare = kinds(items[at + 1 : at + 2]) <= {"and", *PEOPLE}
        is_owned = at and items[at - 1].kind in (*PEOPLE, "has", "gain", "lose")
        if item.kind == "number" and is_bare and is_owned and last in ctx.config.facts:
            is_named = "fact" in kinds(items[max(0, at - 2) : at]) and items[at - 1].kind == "has"
            found += [] if is_named or not last else [Item("fact", last)]
    return found


def score_of(ctx: Context) -> str | None:
    return next((name for name, fact in ctx.config.facts.items() if fact.is_score), None)


def _is_unclear(items: list[Item]) -> bool:
    """True of "I did not lose it", "the laser or the shield", and "I got 2" (in all, or more?)."""
    if "not" in kinds(items) and kinds(items) & {"gain", "lose"}:
        return True
    if any(item.value == "count" for item in items) and "number" not in kinds(items):
        return True  # "I use 2 cells" spends them, but "I use the laser" does not
    objects = (b.text.lower() for a, b in pairwise(items) if a.kind in PEOPLE and b.kind in PEOPLE)
    if kinds(items) & {"gain", "lose"} and not {*objects}.isdisjoint(_OBJECTS):
        return True  # in "Léa me prend 2", one gains what the other loses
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
        is_own = (
            who and item.text.lower() in _POSSESSIVES and (who[-1].kind == ME) == (item.kind == ME)
        )
        if is_own and items[at - 1].kind in ("has", "and", "lose"):
            continue  # "I have my diplomat"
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
            is_valued = [each.kind for each in items[max(0, at - 2) : at]] == ["fact", "has"]
            last = (
                claims[-1]
                if claims and (is_valued or items[at - 1].kind in ("fact", "number"))
                else None
            )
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
