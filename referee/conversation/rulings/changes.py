"""What a few words change in a situation: "and with the shield?", "she rolls 2"."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from referee.conversation.kept import facts
from referee.conversation.lexicon import (
    GRAMMAR,
    PEOPLE,
    Item,
    Lexicon,
    is_doubtful,
    is_negated,
    kinds,
    lexicon,
    people_in,
    telling,
)
from referee.conversation.plan import Role
from referee.conversation.players import meant
from referee.conversation.rulings.feeding import feeds_of, personal_feeds
from referee.conversation.rulings.roles import is_duel
from referee.conversation.scene import Scene
from referee.conversation.state import Case
from referee.rules.inputs import Choice, Flag, Many, Whole
from referee.text.phrase import Phrase
from referee.text.words import words
from referee.understanding import frame_of, vocabulary_of

_IDLE_WORDS = """that, this, same, meme, chose, pareil, alors, so, was, were, etait, what, happens,
    se passe t il, que, use, using, utilise, rather, actually, en fait, from, par"""
_IDLE = lexicon("filler", {"": _IDLE_WORDS})
_MAY_NAME_AN_INPUT = ("roll", "gain", "lose")  # kinds of small words: "crew lost"

UNCLEAR = Phrase(
    "I cannot tell what that changes. Say what holds now, or describe the whole situation.",
    "Je ne vois pas ce que cela change. Dites ce qu'il en est, ou décrivez toute la situation.",
)


@dataclass
class Changes:
    inputs: dict[str, Any] = field(default_factory=dict)
    unsure: list[str] = field(default_factory=list)
    cards: dict[str, bool] = field(default_factory=dict)  # whether each is now in force
    numbers: list[int] = field(default_factory=list)  # that may be any of
    places: list[str] = field(default_factory=list)  # these inputs

    @property
    def is_empty(self) -> bool:
        return self == Changes()


def changes_in(scene: Scene, case: Case, line: str, missing: list[str]) -> Changes | None:
    """None if the line speaks of something else. A lone number is for the first of `missing`."""
    items = _without_old_numbers(telling(scene.scan(line, _words(scene, case))))
    items = [
        item for item in items if not (item.kind == "unknown" and _is_about(scene, case, item))
    ]
    if kinds(items) & {"unknown", "fact", "all"}:
        return None
    numbers = [at for at, item in enumerate(items) if item.kind == "number"]
    is_relative = numbers and kinds(items) & {"gain", "lose"} and not missing
    if is_relative or any(items[at - 1].kind in ("not", "without", "or") for at in numbers if at):
        scene.refuse(UNCLEAR)
    found = Changes()
    is_read = all(
        _add_thing(scene, case, found, items, at)
        for at, item in enumerate(items)
        if item.kind in ("input", "option")
    )
    return found if is_read and _add_numbers(scene, case, found, items, missing) else None


def _without_old_numbers(items: list[Item]) -> list[Item]:
    """ "With 4 instead of 5" is "with 4"."""
    for at, item in enumerate(items):
        is_old = item.kind == "without" and kinds(items[at + 1 :]) == {"number"}
        if is_old and "number" in kinds(items[:at]):
            return items[:at]
    return items


def _counts(scene: Scene, case: Case) -> list[str]:
    """The inputs that take numbers."""
    inputs = scene.game.checker(case.checker).inputs
    return [name for name, each in inputs.items() if isinstance(each.item, Whole)]


def _add_thing(scene: Scene, case: Case, found: Changes, items: list[Item], at: int) -> bool:
    """A card, a flag or an option that is put in or taken out. False if it may be several."""
    item, is_out, is_only = items[at], is_negated(items, at), "only" in kinds(items)
    if item.kind == "option":
        if is_only or is_doubtful(items, at):
            scene.refuse(UNCLEAR)
        found.cards[item.value.partition(".")[2]] = not is_out
        return True
    inputs, counts = scene.game.checker(case.checker).inputs, _counts(scene, case)
    meanings = [each for each in item.value.split() if each not in counts]
    if not meanings:
        if is_out and item.value in counts and "number" not in kinds(items):
            found.inputs[item.value] = 0  # "without stations"
        return True
    if len(meanings) > 1:
        return False
    name, _, option = meanings[0].partition("=")
    kind = inputs[name].kind
    if is_doubtful(items, at) or (is_only and isinstance(kind, Flag)):
        scene.refuse(UNCLEAR)
    if _is_anothers(scene, case, name, _person(scene, items, at)):
        found.unsure.append(name)  # it is not theirs that counts
    elif isinstance(kind, Flag):
        found.inputs[name] = not is_out
    elif isinstance(kind, Many):
        held = found.inputs.get(name, [] if is_only else case.listed(name))
        others = [each for each in held if each != option]
        found.inputs[name] = others if is_out else [*others, option]
    elif not is_out:
        found.inputs[name] = option
    elif name not in found.inputs:  # it is not this one, and no other was named
        found.unsure.append(name)
    return True


def _add_numbers(
    scene: Scene, case: Case, found: Changes, items: list[Item], missing: list[str]
) -> bool:
    """False if some have no place."""
    inputs, runs = scene.game.checker(case.checker).inputs, _runs(items)
    for run in runs:
        numbers = [items[at].number for at in run]
        places = _places(scene, case, items, run, missing)
        places = [name for name in places if name not in found.inputs]
        lists = [name for name in places if isinstance(inputs[name].kind, Many)]
        if len(places) == 1 and lists:
            found.inputs[places[0]] = numbers
        elif len(places) == len(numbers) and not lists:
            found.inputs |= dict(zip(places, numbers, strict=True))
        elif missing and len(runs) == 1 and missing[0] in places:
            as_typed = " ".join(map(str, numbers))  # for the checker to judge
            found.inputs[missing[0]] = numbers if missing[0] in lists else as_typed
        elif len(runs) == 1 and len(places) > 1:
            found.numbers, found.places = numbers, places
        else:
            return False
    return True


def _words(scene: Scene, case: Case) -> Lexicon:
    """An "input" stands for the inputs, or the `input=option`s, that its words may mean."""
    meanings: dict[tuple[str, ...], dict[str, None]] = {}
    for meaning, phrases in _inputs_words(scene, case):
        for phrase in lexicon("", {"": phrases}):
            meanings.setdefault(phrase, {})[meaning] = None
    inputs = {
        phrase: ("input", " ".join(names))
        for phrase, names in meanings.items()
        if phrase not in GRAMMAR or GRAMMAR[phrase][0] in _MAY_NAME_AN_INPUT
    }
    fed = {feed.fact for _, feed in feeds_of(scene, case.checker)}
    decks = tuple(f"{name}." for name in fed if scene.plan.facts[name].cards)
    cards = {phrase: its for phrase, its in facts.words(scene).items() if its[1].startswith(decks)}
    return _IDLE | inputs | cards


def _inputs_words(scene: Scene, case: Case) -> Iterator[tuple[str, str]]:
    """Each input or `input=option`, with words for it: the reader's, then the table's."""
    game, inputs = scene.rulebook.base, scene.game.checker(case.checker).inputs

    def said(things: frozenset[str]) -> str:
        return ",".join(
            each for thing in things for each in vocabulary_of(game).labels.get(thing, ())
        )

    form = frame_of(game, case.checker)
    for slot in form.slots if form else ():
        if not isinstance(slot.item, Choice):
            yield slot.name, said(slot.things)
        for option, things in slot.options.items():
            yield f"{slot.name}={option}", said(things)
    if call := scene.plan.calls.get(case.checker):
        yield from call.words.items()
    for name, feed in feeds_of(scene, case.checker):
        fact = scene.plan.facts[feed.fact]
        if feed.has:
            yield name, fact.options[feed.has]
        elif isinstance(inputs[name].kind, Whole) and not feed.gather:
            yield name, fact.words


def _is_about(scene: Scene, case: Case, item: Item) -> bool:
    """A word of the checker's own subject, that fills none of its inputs."""
    game = scene.rulebook.base
    form = frame_of(game, case.checker)
    things = {thing for _, named in vocabulary_of(game).find(words(item.value)) for thing in named}
    if not form or any(things & slot.things.union(*slot.options.values()) for slot in form.slots):
        return False
    return bool(things & form.about)


def _roles(scene: Scene, case: Case) -> dict[str, Role]:
    """Whose each input is, where that is declared."""
    roles = {name: feed.role for name, feed in personal_feeds(scene, case.checker).items()}
    duel = scene.plan.duel
    return roles | (duel.inputs if duel and is_duel(scene, case.checker) else {})


def _is_anothers(scene: Scene, case: Case, name: str, person: list[str] | None) -> bool:
    """Whether an input belongs to a role that this person does not have."""
    role = _roles(scene, case).get(name)
    return bool(person and role and {*person}.isdisjoint(case.cast[role]))


def _person(scene: Scene, items: list[Item], at: int) -> list[str] | None:
    """Whose a thing is. In "Bob attacks me with a 3", it is not that of the last one named."""
    clause: list[Item] = []
    for item in items[:at]:
        is_over = item.kind in PEOPLE and kinds(clause) & {"and", "number"}
        clause = [item] if is_over else [*clause, item]
    people = people_in(clause)
    has_object = len({item[:2] for item in people}) > 1 or "against" in kinds(clause)
    if not people or (has_object and "with" in kinds(clause[clause.index(people[-1]) :])):
        return None
    return meant(scene, people[-1])


def _runs(items: list[Item]) -> list[list[int]]:
    """The places of numbers that go together: "6 and 4", "5 against 3"."""
    runs: list[list[int]] = []
    for at, item in enumerate(items):
        if item.kind != "number":
            continue
        if runs and kinds(items[runs[-1][-1] + 1 : at]) <= {"and", "against"}:
            runs[-1].append(at)
        else:
            runs.append([at])
    return runs


def _places(
    scene: Scene, case: Case, items: list[Item], run: list[int], missing: list[str]
) -> list[str]:
    """The inputs that some numbers may be for: by the word beside them, then by whose they are."""
    inputs, counts = scene.game.checker(case.checker).inputs, _counts(scene, case)
    before = [item for item in items[: run[0]] if item.kind not in ("with", "has", "only")][-1:]
    after, beyond = items[run[-1] + 1 : run[-1] + 2], items[run[-1] + 2 : run[-1] + 3]
    if "input" in kinds(before) and "number" in kinds(beyond):
        after = []  # in "day 3 night 2", a word goes with the number after it
    beside = ({*item.value.split()} for item in (*after, *before) if item.kind == "input")
    named = next(filter(None, ([name for name in counts if name in each] for each in beside)), [])
    wanted = [name for name in missing if name in counts]
    in_play = [name for name in counts if name in case.inputs or inputs[name].required]
    places = [name for name in wanted if name in named] or named or wanted or in_play or counts
    if not (person := _person(scene, items, run[0])):
        return places
    roles, is_a_duel = _roles(scene, case), is_duel(scene, case.checker)
    theirs = [name for name in roles if not _is_anothers(scene, case, name, person)]
    if is_a_duel and all(_is_anothers(scene, case, name, person) for name in places):
        places = in_play  # "I rolled 4" is not the other's die, even if that was asked for
    own = [name for name in places if name in theirs]
    is_die = "roll" in kinds(before)  # and so no number that a player keeps
    return own if len(own) == 1 and (is_a_duel or not is_die) else places
