"""What a situation takes from the state. The question's own words always come first."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from referee.conversation.kept import facts
from referee.conversation.lexicon import PEOPLE, Item, is_negated, kinds, people_in
from referee.conversation.plan import Feed, Role
from referee.conversation.players import meant
from referee.conversation.reply import Taken
from referee.conversation.scene import Scene
from referee.conversation.state import TABLE, Case, Value
from referee.text.phrase import Phrase

_LOWEST = Phrase("lowest {fact}", "minimum de {fact}")


@dataclass
class Fed:
    inputs: dict[str, Any]
    taken: list[Taken] = field(default_factory=list)
    open_role: Role | None = None  # it must be known who this is
    is_numbered: bool = False  # the checker's players are the table's, in order


def feeds_of(scene: Scene, checker: str) -> Iterator[tuple[str, Feed]]:
    inputs = list(scene.game.checkers[checker].inputs) if checker in scene.game.checkers else []
    for feed in scene.plan.feeds:
        if name := feed.input_of(checker, inputs):
            yield name, feed


def personal_feeds(scene: Scene, checker: str) -> dict[str, Feed]:
    """By input: those that are filled with one player's facts."""
    return {
        name: feed
        for name, feed in feeds_of(scene, checker)
        if scene.plan.facts[feed.fact].of == "player" and not feed.gather
    }


def heed(scene: Scene, case: Case, line: str) -> None:
    """Where a question names a fact, the state must not speak in its place."""
    items = scene.scan(line, facts.words(scene))
    for name, feed in feeds_of(scene, case.checker):
        wanted = f"{feed.fact}.{feed.has}" if feed.has else feed.fact
        places = [at for at, item in enumerate(items) if f"{item.value}.".startswith(f"{wanted}.")]
        if scene.plan.facts[feed.fact].cards:
            named = {items[at].value.partition(".")[2]: not is_negated(items, at) for at in places}
            named.pop("", None)
            set_cards(case, name, named)
        elif places and feed.gather and "number" in kinds(items):
            # Only one player's own number can be put in its place among the others'.
            is_placed = personal_feeds(scene, case.checker).keys() & case.inputs.keys()
            is_plain = is_placed and len({item[:2] for item in people_in(items)}) <= 1
            if not (is_plain or name in case.inputs or name in case.unsure):
                case.unsure.append(name)
        elif places and not feed.gather and not facts.is_drawn(scene, feed.fact):
            _heed_named(scene, case, name, feed, items, places)
        elif name in case.unsure and (feed.has or "number" not in kinds(items)):
            case.unsure.remove(name)  # the question says nothing of it


def set_cards(case: Case, name: str, cards: dict[str, bool]) -> None:
    """Put cards in force for this situation alone, or set them aside."""
    cards = dict.fromkeys(case.without, False) | dict.fromkeys(case.listed(name), True) | cards
    case.without = [card for card, is_in in cards.items() if not is_in]
    if cards:
        case.inputs[name] = [card for card, is_in in cards.items() if is_in]


def _heed_named(
    scene: Scene, case: Case, name: str, feed: Feed, items: list[Item], places: list[int]
) -> None:
    is_common = scene.plan.facts[feed.fact].of == "table"
    if feed.has and case.inputs.get(name) and _is_anothers(scene, case, feed, items, places):
        del case.inputs[name]  # the attacker's shield is not the one that counts
        case.unsure.append(name)
    if name in case.inputs or name in case.unsure:
        return
    owners = [TABLE] if is_common else case.cast[feed.role]
    if all(_value(scene, case, feed, owner) is None for owner in owners):
        return
    if not is_negated(items, places[-1]):
        if feed.has or "number" in kinds(items):
            case.unsure.append(name)
    elif is_common:
        case.inputs[name] = None
    elif feed.has and not _is_anothers(scene, case, feed, items, places):
        case.inputs[name] = False
    else:
        case.unsure.append(name)


def _is_anothers(
    scene: Scene, case: Case, feed: Feed, items: list[Item], places: list[int]
) -> bool:
    """Whether each mention of a thing gives it to a player in the other role."""

    def is_theirs(at: int) -> bool:
        people = [place for place, item in enumerate(items[:at]) if item.kind in PEOPLE]
        if not people or {*meant(scene, items[people[-1]])} & {*case.cast[feed.role]}:
            return False
        # In "I attack Bob with the laser", it is not Bob's.
        return feed.role == "rival" or "has" in kinds(items[people[-1] : at])

    return all(map(is_theirs, places))


def feed_case(scene: Scene, case: Case, player: str | None = None) -> Fed:
    """`player` is the one in hand, of a case that is for everybody."""
    said = case.inputs | (case.own or {}).get(player or "", {})
    fed = Fed(dict(said))
    for name, feed in feeds_of(scene, case.checker):
        fact = scene.plan.facts[feed.fact]
        is_due = all(said.get(key) in values for key, values in feed.when.items())
        if not is_due or (name in said and not fact.cards) or name in case.unsure:
            continue
        if feed.gather:
            _gather(scene, case, fed, name, feed)
            continue
        owners = [TABLE] if fact.of == "table" else [player] if player else case.cast[feed.role]
        value, *others = (_value(scene, case, feed, owner) for owner in owners)
        if any(each != value for each in others) or (others and value and fact.drawn_by):
            fed.open_role = fed.open_role or feed.role
        elif fact.cards and isinstance(value, list):
            own = case.listed(name)
            if more := [each for each in value if each not in (*own, *case.without)]:
                fed.inputs[name] = own + more
                fed.taken.append(Taken(name, more, None, facts.told(scene, feed.fact, more)))
        elif value is not None:
            fed.inputs[name] = True if feed.has else value
            owner = None if others or fact.of == "table" else owners[0]
            fed.taken.append(
                Taken(name, fed.inputs[name], owner, _told(scene, feed, value, owners))
            )
    return fed


def _told(scene: Scene, feed: Feed, value: Value, owners: list[str]) -> str:
    fact = scene.plan.facts[feed.fact]
    if feed.has:
        text = facts.option_name(scene, feed.fact, feed.has)
    elif fact.drawn_by:
        text = fact.label[scene.language]
    else:
        text = facts.told(scene, feed.fact, value)
    return text if fact.of == "table" else f"{text} ({', '.join(map(scene.called, owners))})"


def _value(scene: Scene, case: Case, feed: Feed, owner: str) -> Value | None:
    value = case.before.get(owner, {}).get(feed.fact, scene.state.fact(owner, feed.fact))
    if feed.has:
        return feed.has if isinstance(value, list) and feed.has in value else None
    is_lifted = any(
        fact.comes_with.get(option) == feed.fact
        for fact in scene.plan.facts.values()
        for option in case.without
    )
    return None if is_lifted else value


def _gather(scene: Scene, case: Case, fed: Fed, name: str, feed: Feed) -> None:
    """A value over all the players needs all the players, and each one's number."""
    values = {player: _value(scene, case, feed, player) for player in scene.state.players}
    for input, other in feeds_of(scene, case.checker):
        if other.fact == feed.fact and not other.gather:
            values |= {who: own[input] for who, own in (case.own or {}).items() if input in own}
            if input in case.inputs and len(case.cast["actor"]) > 1:
                fed.open_role = "actor" if scene.state.listed and any(values.values()) else None
                return
            if input in case.inputs:
                typed = str(case.inputs[input])
                values[case.cast["actor"][0]] = int(typed) if typed.isdecimal() else None
    numbers = {player: value for player, value in values.items() if isinstance(value, int)}
    if not scene.state.listed or len(numbers) < len(values):
        return
    label = scene.plan.facts[feed.fact].label[scene.language]
    if feed.gather == "least":
        fed.inputs[name] = least = min(numbers.values())
        numbers = {who: value for who, value in numbers.items() if value == least}
        label = scene.say(_LOWEST, fact=label)
    else:
        fed.inputs[name], fed.is_numbered = [*numbers.values()], True
    each = ", ".join(f"{value} ({scene.called(who)})" for who, value in numbers.items())
    fed.taken.append(Taken(name, fed.inputs[name], None, f"{label} = {each}"))
