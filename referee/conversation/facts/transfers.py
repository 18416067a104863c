"""Read a count that changes hands or moves on: "Ann gives me 2 credits", "next round"."""

from referee.conversation import facts, players
from referee.conversation.context import Context
from referee.conversation.facts.claims import Claim, labelled
from referee.conversation.state import TABLE
from referee.text.utterance import Utterance
from referee.understanding import cues
from referee.understanding.asked import asked
from referee.understanding.lexicon import (
    PEOPLE,
    Item,
    kinds,
    numbers_in,
    people_in,
    table_words,
    without_filler,
)


def claims_of(ctx: Context, line: Utterance) -> list[Claim] | None:
    items = without_filler(labelled(ctx, line, table_words("transfer")))
    named = {item.value for item in items if item.kind == "fact"}
    if len(named) > 1 or (name := next(iter(named), ctx.state.subject)) not in ctx.config.facts:
        return None
    if kinds(items) == {"fact", "next"} and isinstance(ctx.state.fact(TABLE, name or ""), int):
        return [Claim([], name or "", numbers=[1], change=1)]
    people, numbers = people_in(items), numbers_in(items)
    verbs = [item for item in items if item.kind == "passes"]
    if not kinds(items) <= {*PEOPLE, "passes", "number", "fact"} or len(verbs) != 1:
        return None
    if len(people) != 2 or len(numbers) != 1 or people[0].meaning == people[1].meaning:
        return None
    change = 1 if verbs[0].value == "take" else -1
    claims = [
        Claim([who], name or "", numbers=numbers, change=sign)
        for who, sign in zip(people, (change, -change), strict=True)
    ]
    return [each for each in claims if _kept_for(ctx, each.who, each.fact)] or None


def forget_if_changed(ctx: Context, line: Utterance, is_ruled: bool = False) -> list[str]:
    """Drop the counts that a line changes in a way that was not followed. Gives notes."""
    if not ctx.state.facts or "?" in line.text or asked(line) or line.marks & {"if", "not"}:
        return []
    items = without_filler(labelled(ctx, line, table_words("transfer")))
    named = [item.value.partition(".")[0] for item in items if item.kind in ("fact", "option")]
    is_change = bool(kinds(items) & {"gain", "lose", "passes", "by"})
    is_change |= cues.has(line.tokens, "lost", "gained", "fewer")
    is_change |= bool(named) and "has" not in kinds(items) and "unknown" in kinds(items[1:2])
    if is_ruled:  # its numbers are a situation's, unless they change hands
        is_change = bool(named) and "passes" in kinds(items)
    is_counted = line.quantities or cues.has(line.tokens, "some")
    is_personal = kinds(items[:1]) & {*PEOPLE} or (named and "passes" in kinds(items))
    if not (is_change and is_counted and is_personal):
        return []
    after = (items[at + 1 : at + 2] for at, item in enumerate(items) if item.kind == "number")
    is_bare = all("unknown" not in kinds(each) for each in after)
    names = named or ([ctx.state.subject] if is_bare and ctx.state.subject else [])
    people = people_in(items) or [Item("me", "")]
    people += [Item("them", "")] * ("passes" in kinds(items) and not people[1:])  # the other side
    owners = [(who, name) for name in names for who in _kept_for(ctx, people, name)]
    return [note for who, name in owners for note in facts.forget(ctx, who, [name])]


def _kept_for(ctx: Context, people: list[Item], name: str) -> list[str]:
    """Those whom these words may mean, and whose count is kept."""
    among = (who for each in people for who in players.candidates(ctx, each))
    return [who for who in among if ctx.state.fact(who, name) is not None]
