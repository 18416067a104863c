"""What a few words change in a situation: "and with the shield?", "she rolls 2"."""

from dataclasses import dataclass, field
from typing import Any

from referee.rules.inputs import Choice, Flag, Many, Whole
from referee.situation.reader import reader_of
from referee.table.kept import facts
from referee.table.lexicon import GRAMMAR, PEOPLE, Item, Lexicon, is_negated, lexicon, telling
from referee.table.plan import Role
from referee.table.players import meant
from referee.table.rulings.feeding import feeds_of, is_personal
from referee.table.rulings.roles import is_duel
from referee.table.scene import Scene
from referee.table.state import Case
from referee.text.words import words

_IDLE_WORDS = """that, this, same, meme, chose, pareil, alors, so, was, were, etait, what, happens,
    se passe t il, que, use, using, utilise, rather, actually, en fait, from, par"""
_IDLE = lexicon("filler", {"": _IDLE_WORDS})


@dataclass
class Changes:
    inputs: dict[str, Any] = field(default_factory=dict)
    unsure: list[str] = field(default_factory=list)
    cards: dict[str, bool] = field(default_factory=dict)  # whether each is now in force
    numbers: list[int] = field(default_factory=list)  # that may be any of
    places: list[str] = field(default_factory=list)  # these inputs
    person: list[str] | None = None  # "and Bob?"


def changes_in(scene: Scene, case: Case, line: str, missing: list[str]) -> Changes | None:
    """None if the line speaks of something else. A lone number is for the first of `missing`."""
    inputs = scene.game.checker(case.checker).inputs
    items = telling(_items(scene, case, line))
    if any(item.kind in ("unknown", "fact", "all") for item in items):
        return None
    roles, found = _roles(scene, case), Changes()
    counts = [name for name, each in inputs.items() if isinstance(_item(each.kind), Whole)]
    for at, item in enumerate(items):
        if item.kind == "option":
            found.cards[item.value.partition(".")[2]] = not is_negated(items, at)
        named = [each.partition("=") for each in item.value.split()] if item.kind == "input" else []
        named = [each for each in named if each[0] not in counts]
        if len({name for name, _, _ in named}) > 1 or (named and named[0][2] and named[1:]):
            return None
        for name, _, option in named:
            person = _person(scene, items, at)
            is_out = is_negated(items, at)
            if person and name in roles and not {*person} & {*case.cast[roles[name]]}:
                found.unsure.append(name)  # it is not theirs that counts
            elif isinstance(inputs[name].kind, Flag):
                found.inputs[name] = not is_out
            elif isinstance(inputs[name].kind, Many):
                held = found.inputs.get(name, case.inputs.get(name, ()))
                held = held.split(",") if isinstance(held, str) else held
                found.inputs[name] = [each for each in held if each != option] + [option] * (
                    not is_out
                )
            else:
                found.inputs[name] = option
                found.unsure += [name] * is_out
    runs = _runs(items)
    for run in runs:
        numbers = [items[at].number for at in run]
        places = _places(scene, case, items, run, counts, roles, missing)
        places = [name for name in places if name not in found.inputs]
        is_list = len(places) == 1 and isinstance(inputs[places[0]].kind, Many)
        if is_list or len(places) == len(numbers) == 1:
            found.inputs[places[0]] = numbers if is_list else numbers[0]
        elif len(places) == len(numbers) and not any(
            isinstance(inputs[n].kind, Many) for n in places
        ):
            found.inputs |= dict(zip(places, numbers, strict=True))
        elif missing and len(runs) == 1 and missing[0] in places:
            is_many = isinstance(inputs[missing[0]].kind, Many)
            found.inputs[missing[0]] = numbers if is_many else " ".join(map(str, numbers))
        elif len(runs) == 1 and len(places) > 1:
            found.numbers, found.places = numbers, places
        else:
            return None
    if found == Changes():
        people = [item for item in items if item.kind in PEOPLE]
        is_bare = len(people) == 1 and not any(item.kind == "input" for item in items)
        return Changes(person=meant(scene, people[0])) if is_bare and not missing else None
    return found


def _item(kind: object) -> object:
    return kind.of if isinstance(kind, Many) else kind


def _items(scene: Scene, case: Case, line: str) -> list[Item]:
    """An "input" item stands for the inputs, or the `input=option`s, that its words may mean."""
    reader, inputs = reader_of(scene.rulebook.base), scene.game.checker(case.checker).inputs
    meanings: dict[tuple[str, ...], dict[str, None]] = {}

    def add(meaning: str, phrases: str) -> None:
        for phrase in lexicon("", {"": phrases}):
            meanings.setdefault(phrase, {})[meaning] = None

    def said(things: frozenset[str]) -> str:
        return ",".join(
            each for thing in things for each in reader.vocabulary.things.get(thing, ())
        )

    own: Lexicon = dict(_IDLE)
    form = reader.forms.get(case.checker)
    for slot in form.slots if form else ():
        if not isinstance(slot.item, Choice):
            add(slot.name, said(slot.things))
        for option, things in slot.options.items():
            add(f"{slot.name}={option}", said(things))
    for name, options in (
        call.options.items() if (call := scene.plan.calls.get(case.checker)) else ()
    ):
        for option, phrases in options.items():
            add(f"{name}={option}", phrases)
    cards: Lexicon = {}
    for name, feed in feeds_of(scene, case.checker):
        fact = scene.plan.facts[feed.fact]
        if fact.cards:
            prefix = f"{feed.fact}."
            cards = {k: v for k, v in facts.words(scene).items() if v[1].startswith(prefix)}
        elif feed.has or (isinstance(inputs[name].kind, Whole) and not feed.gather):
            add(name, fact.options[feed.has] if feed.has else fact.words)
    for phrase, names in meanings.items():
        if GRAMMAR.get(phrase, ("roll",))[0] == "roll":
            own[phrase] = ("input", " ".join(names))
    return [
        item._replace(kind="filler")
        if item.kind == "unknown" and _is_about(scene, case, item)
        else item
        for item in scene.scan(line, own | cards)
    ]


def _is_about(scene: Scene, case: Case, item: Item) -> bool:
    """A word of the checker's own subject, that fills none of its inputs."""
    reader = reader_of(scene.rulebook.base)
    form = reader.forms.get(case.checker)
    things = {thing for _, named in reader.vocabulary.find(words(item.value)) for thing in named}
    if not form or any(things & slot.things.union(*slot.options.values()) for slot in form.slots):
        return False
    return bool(things & form.about)


def _roles(scene: Scene, case: Case) -> dict[str, Role]:
    """Whose each input is, where that is declared."""
    roles = {
        name: each.role for name, each in feeds_of(scene, case.checker) if is_personal(scene, each)
    }
    duel = scene.plan.duel
    return roles | (duel.inputs if duel and is_duel(scene, case.checker) else {})


def _person(scene: Scene, items: list[Item], at: int) -> list[str] | None:
    before = [item for item in items[:at] if item.kind in PEOPLE]
    return meant(scene, before[-1]) if before else None


def _runs(items: list[Item]) -> list[list[int]]:
    runs: list[list[int]] = []
    for at, item in enumerate(items):
        if item.kind == "number":
            between = {each.kind for each in items[runs[-1][-1] + 1 : at]} if runs else {""}
            if between <= {"and", "against"}:
                runs[-1].append(at)
            else:
                runs.append([at])
    return runs


def _places(
    scene: Scene,
    case: Case,
    items: list[Item],
    run: list[int],
    counts: list[str],
    roles: dict[str, Role],
    missing: list[str],
) -> list[str]:
    """The inputs that some numbers may be for: by the word beside them, then by whose they are."""
    inputs = scene.game.checker(case.checker).inputs
    before = [item for item in items[: run[0]] if item.kind not in ("with", "has")][-1:]
    after = items[run[-1] + 1 : run[-1] + 2]
    if any(item.kind == "number" for item in items[run[-1] + 2 : run[-1] + 3]):
        after = [] if before and before[0].kind == "input" else after
    beside = [
        {*item.value.split()} & {*counts} for item in (*after, *before) if item.kind == "input"
    ]
    named = next(filter(None, beside), set())
    in_play = [name for name in counts if name in case.inputs or inputs[name].required]
    wanted = [name for name in missing if name in counts]
    places = [name for name in wanted if name in named] or [
        name for name in counts if name in named
    ]
    is_die = any(item.kind == "roll" for item in before)  # and so no number that a player keeps
    places = places or wanted or in_play or counts
    if len(places) > 1 and (person := _person(scene, items, run[0])):
        theirs = [n for n in places if n in roles and {*person} & {*case.cast[roles[n]]}]
        if len(theirs) == 1 and (is_duel(scene, case.checker) or not is_die):
            return theirs
    return places
