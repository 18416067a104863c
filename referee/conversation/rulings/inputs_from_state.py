"""Fill a case's inputs from the facts that are kept. The question's own words come first."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from referee.answering.reckoning import put_count, reckoned
from referee.conversation import facts
from referee.conversation.config import Feed, Role
from referee.conversation.context import Context
from referee.conversation.players import may_be, only_one
from referee.conversation.reply import Taken
from referee.conversation.state import TABLE, Case, Value
from referee.rules.inputs import Whole
from referee.rules.results import Results
from referee.text.phrase import Phrase
from referee.text.utterance import Utterance
from referee.understanding.lexicon import Item, is_negated, kinds, people_in

_LOWEST = Phrase("lowest {fact}", "minimum de {fact}")
_PLAYERS = Phrase("{count:player|players}", "{count:joueur|joueurs}")


class Filled(Struct):
    """A case's inputs, with those that the facts add."""

    inputs: dict[str, Any]
    player: str | None  # whose they are, if the case is for everybody
    taken: list[Taken] = []
    open_role: Role | None = None  # its players differ in a fact, so ask who has it
    lists_players: bool = False  # an input has a number for each player, in their order


def feeds_of(ctx: Context, checker: str) -> Iterator[tuple[str, Feed]]:
    """Each input of a checker that a fact can fill, with its feed."""
    inputs = ctx.inputs_of(checker) if checker in ctx.game.checkers else ()
    for feed, name in product(ctx.config.feeds, inputs):
        if checker not in feed.but and {name, f"{checker}.{name}"} & {*feed.inputs}:
            yield name, feed


def personal_feeds(ctx: Context, checker: str) -> dict[str, Feed]:
    """The feeds that take one player's facts, by input."""
    return {
        name: feed
        for name, feed in feeds_of(ctx, checker)
        if ctx.config.facts[feed.fact].of == "player" and not feed.gather
    }


def fill_inputs(ctx: Context, case: Case, player: str | None = None) -> Filled:
    """The case's inputs, and those from the facts. `player` is given for a case for everybody."""
    said = case.inputs | (case.by_player or {}).get(player or "", {})
    filled = Filled(dict(said), player)
    count, seats = ctx.state.player_count, _players_input(ctx, case.checker)
    if count and seats and seats not in said:
        filled.inputs[seats] = count
        filled.taken.append(Taken(seats, count, None, ctx.say(_PLAYERS, count=count)))
    for name, feed in feeds_of(ctx, case.checker):
        fact = ctx.config.facts[feed.fact]
        is_due = all(said.get(key) in values for key, values in feed.when.items())
        if not is_due or (name in said and not fact.cards) or name in case.unsure:
            continue
        if feed.gather:
            _gather(ctx, case, filled, name, feed)
            continue
        owners = [TABLE] if fact.of == "table" else [player] if player else case.roles[feed.role]
        value, *others = (_value(ctx, case, feed, owner) for owner in owners)
        if any(each != value for each in others) or (others and value and fact.drawn_by):
            filled.open_role = filled.open_role or feed.role
        elif fact.cards and isinstance(value, list):
            own = case.list_input(name)
            if more := [each for each in value if each not in (*own, *case.without)]:
                filled.inputs[name] = own + more
                filled.taken.append(Taken(name, more, None, facts.describe(ctx, feed.fact, more)))
        elif value is not None:
            filled.inputs[name] = True if feed.has else value
            owner = None if others or fact.of == "table" else owners[0]
            filled.taken.append(
                Taken(name, filled.inputs[name], owner, _describe(ctx, feed, value, owners))
            )
    return filled


def _players_input(ctx: Context, checker: str) -> str | None:
    """The input that takes the number of players."""
    inputs = ctx.inputs_of(checker) if checker in ctx.game.checkers else {}
    return next(
        (name for name in ("players", "joueurs") if name in inputs and inputs[name].required), None
    )


def override_state(ctx: Context, case: Case, line: Utterance, is_plain: bool = False) -> None:
    """Where the question mentions a fact, use what it says, or ask: never the fact that is kept.

    If the line `is_plain`, each of its numbers has found its input, and so tells of no other.
    """
    items = ctx.label(line, facts.fact_words(ctx))
    # "How many crew do I lose?" names the crew, and says nothing of it.
    is_only_asked = "how_many" in line.token(0).marks and not line.quantities
    is_only_asked &= line.marks.isdisjoint(("not", "none", "if"))
    for name, feed in feeds_of(ctx, case.checker):
        wanted = f"{feed.fact}.{feed.has}" if feed.has else feed.fact
        places = [at for at, item in enumerate(items) if f"{item.value}.".startswith(f"{wanted}.")]
        if ctx.config.facts[feed.fact].cards:
            named = {items[at].value.partition(".")[2]: not is_negated(items, at) for at in places}
            named.pop("", None)
            set_cards(case, name, named)
        elif places and feed.gather and "number" in kinds(items):
            # Only one player's own number can be put in its place among the others'.
            is_placed = personal_feeds(ctx, case.checker).keys() & case.inputs.keys()
            is_alone = is_placed and len({item.meaning for item in people_in(items)}) <= 1
            if not (is_alone or name in case.inputs or name in case.unsure):
                case.unsure.append(name)
        elif isinstance(facts.kind_of(ctx, feed.fact), Whole) and (
            is_only_asked or (is_plain and not any(is_negated(items, at) for at in places))
        ):
            if name in case.unsure and not places:
                case.unsure.remove(name)
        elif places and not feed.gather and not ctx.config.facts[feed.fact].drawn_by:
            _override_one(ctx, case, name, feed, items, places)
        elif name in case.unsure and (feed.has or "number" not in kinds(items)):
            case.unsure.remove(name)  # the question says nothing of it


def take_steps(ctx: Context, case: Case, line: Utterance) -> list[str]:
    """Count "if I had 3 more" from what is kept, or else ask for that count. Gives notes."""
    bare, kept, notes = replace(case, inputs={}, unsure=[]), dict[str, Any](), []
    for each in case.roles["actor"]:
        kept |= fill_inputs(ctx, bare, each).inputs
    feeds, player = personal_feeds(ctx, case.checker), only_one(case.roles["actor"])
    for name, found in reckoned(ctx.game, line, case.checker, case.inputs, kept).items():
        put_count(case.inputs, case.unsure, name, found.total if player else None)
        if found.has_happened and player and name in feeds:
            notes += facts.forget(ctx, player, [feeds[name].fact])
    return notes


def carry_over(ctx: Context, case: Case) -> None:
    """Fill in what the last case, for another checker, said or worked out of this player."""
    last = ctx.state.case
    if not last or last.checker == case.checker or last.checker not in ctx.game.checkers:
        return
    if {*last.roles.get("actor", [])}.isdisjoint(case.roles["actor"]) or last.by_player is not None:
        return
    said = {
        feed.fact: last.inputs[name]
        for name, feed in personal_feeds(ctx, last.checker).items()
        if name in last.inputs
    }
    ruling = ctx.game.rule(
        last.checker, fill_inputs(ctx, last).inputs, house=ctx.rulebook.house
    ).ruling
    results, feeds = ruling.result if ruling else {}, personal_feeds(ctx, case.checker)
    gives = ctx.game.digest.results.get(last.checker, Results()).feeds
    known = fill_inputs(ctx, case).inputs
    for name, input in ctx.inputs_of(case.checker).items():
        if name in known or name in case.unsure or not input.required:
            continue
        if (result := gives.get(f"{case.checker}.{name}")) and results.get(result) is not None:
            case.inputs[name] = results[result]
        elif name in feeds and feeds[name].fact in said:
            case.inputs[name] = said[feeds[name].fact]


def set_cards(case: Case, name: str, cards: dict[str, bool]) -> None:
    """Put cards in force for this situation alone, or set them aside."""
    cards = dict.fromkeys(case.without, False) | dict.fromkeys(case.list_input(name), True) | cards
    case.without = [card for card, is_in in cards.items() if not is_in]
    if cards:
        case.inputs[name] = [card for card, is_in in cards.items() if is_in]


def _override_one(
    ctx: Context, case: Case, name: str, feed: Feed, items: list[Item], places: list[int]
) -> None:
    """Set an input that the question denies, or mark as unsure one that it leaves unclear."""
    is_common = ctx.config.facts[feed.fact].of == "table"
    is_misplaced = feed.has and all(_is_misplaced(ctx, case, feed, items[:at]) for at in places)
    if is_misplaced and case.inputs.get(name):
        del case.inputs[name]  # the attacker's shield is not the one that counts
        case.unsure.append(name)
    if name in case.inputs or name in case.unsure:
        return
    owners = [TABLE] if is_common else case.roles[feed.role]
    if all(_value(ctx, case, feed, owner) is None for owner in owners):
        return
    if not is_negated(items, places[-1]):
        if feed.has or "number" in kinds(items):
            case.unsure.append(name)
    elif is_common:
        case.inputs[name] = None
    elif feed.has and not is_misplaced:
        case.inputs[name] = False
    else:
        case.unsure.append(name)


def _is_misplaced(ctx: Context, case: Case, feed: Feed, before: list[Item]) -> bool:
    """Whether the words before a thing give it to a player in the other role."""
    people = people_in(before)
    if not people or may_be(ctx, people[-1], case.roles[feed.role]):
        return False
    # In "I attack Bob with the laser", it is not Bob's.
    return feed.role == "rival" or "has" in kinds(before[before.index(people[-1]) :])


def _describe(ctx: Context, feed: Feed, value: Value, owners: list[str]) -> str:
    """How the reply lists an input that was taken from the facts."""
    fact = ctx.config.facts[feed.fact]
    if feed.has:
        text = facts.option_name(ctx, feed.fact, feed.has)
    elif fact.drawn_by:
        text = fact.label[ctx.language]
    else:
        text = facts.describe(ctx, feed.fact, value)
    return text if fact.of == "table" else f"{text} ({', '.join(map(ctx.name_of, owners))})"


def _value(ctx: Context, case: Case, feed: Feed, owner: str) -> Value | None:
    """The fact as it was before this case's own ruling, less the cards that it sets aside."""
    value = case.before.get(owner, {}).get(feed.fact, ctx.state.fact(owner, feed.fact))
    if (owner, feed.fact) in ctx.state.guessed:
        return None
    if feed.has:
        return feed.has if isinstance(value, list) and feed.has in value else None
    is_lifted = any(
        fact.comes_with.get(option) == feed.fact
        for fact in ctx.config.facts.values()
        for option in case.without
    )
    return None if is_lifted else value


def _gather(ctx: Context, case: Case, filled: Filled, name: str, feed: Feed) -> None:
    """Fill an input from all the players' numbers, if every player and number is known."""
    values = {player: _value(ctx, case, feed, player) for player in ctx.state.players}
    for input, other in feeds_of(ctx, case.checker):
        if other.fact == feed.fact and not other.gather:
            values |= {
                who: own[input] for who, own in (case.by_player or {}).items() if input in own
            }
            if input in case.inputs and len(case.roles["actor"]) > 1:
                filled.open_role = "actor" if ctx.state.all_named and any(values.values()) else None
                return
            if input in case.inputs:
                typed = str(case.inputs[input])
                values[case.roles["actor"][0]] = int(typed) if typed.isdecimal() else None
    numbers = {player: value for player, value in values.items() if isinstance(value, int)}
    if not ctx.state.all_named or len(numbers) < len(values):
        return
    label = ctx.config.facts[feed.fact].label[ctx.language]
    if feed.gather == "least":
        filled.inputs[name] = least = min(numbers.values())
        numbers = {who: value for who, value in numbers.items() if value == least}
        label = ctx.say(_LOWEST, fact=label)
    else:
        filled.inputs[name], filled.lists_players = [*numbers.values()], True
    each = ", ".join(f"{value} ({ctx.name_of(who)})" for who, value in numbers.items())
    filled.taken.append(Taken(name, filled.inputs[name], None, f"{label} = {each}"))
