"""State said in plain words: "Léa a le bouclier", "no more shield", "Ann has 5 engines"."""

from collections import Counter
from collections.abc import Collection

from referee.rules.inputs import Choice, Many, Whole, WrongValue
from referee.table import players
from referee.table.kept import facts
from referee.table.kept.claims import Claim, claims_in
from referee.table.lexicon import kinds
from referee.table.reply import Reply
from referee.table.scene import Scene
from referee.table.state import STRANGER, TABLE, Asked, Value
from referee.text.phrase import Phrase

_MOST_HELD = 99

_NOTED = Phrase("Noted.", "C'est noté.")
_WRONG = Phrase(
    "{label} cannot be {value}: it must be {kind}.",
    "{label} : {value} est impossible, il faut {kind}.",
)
_NOT_KNOWN = Phrase(
    "I do not know how many there were ({label}): say how many there are now.",
    "Je ne sais pas combien il y en avait ({label}) : dites combien il en reste.",
)
_NOT_HELD = Phrase("That is more than is held: {held}.", "C'est plus qu'il n'y en a : {held}.")
_WHICH = Phrase(
    "Which {label}: {options:or}? Say it again with each one's count: “2 {first} and 1 {second}”.",
    "Quels {label} : {options:or} ? Redites-le avec le compte de chacun : « 2 {first} et 1 "
    "{second} ».",
)
_ASK = Phrase("{option}: {label}?", "{option} : {label} ?")


def hear(scene: Scene, line: str) -> Reply | None:
    if "?" in line or not scene.plan.facts or not (claims := claims_in(scene, line)):
        return None
    owned = []
    for claim in claims:
        owners, among = _owners(scene, claim)
        if among:
            return players.ask_speaker(scene, line, among)
        owned += [(owner, claim) for owner in owners]
    changed: dict[str, dict[str, Value | None]] = {}
    for owner, claim in owned:
        so_far = changed.setdefault(owner, {})
        is_first = claim.fact not in so_far
        so_far.setdefault(claim.fact, scene.state.fact(owner, claim.fact))
        facts.put(scene, owner, claim.fact, _value(scene, owner, claim, is_first))
    reply = Reply(message=_NOTED[scene.language])
    for owner, before in changed.items():
        reply.notes += _settle(scene, owner, before)
    return reply


def give(scene: Scene, asked: Asked, number: int) -> Reply:
    """The number that goes with an option, such as the column of a card."""
    owner = asked.player or TABLE
    facts.put(scene, owner, asked.name, _checked(scene, asked.name, number))
    scene.state.asked = None
    return Reply(message=_NOTED[scene.language], notes=_settle(scene, owner, {asked.name: None}))


def _owners(scene: Scene, claim: Claim) -> tuple[list[str], list[str]]:
    """Whose it is; or else, those among whom to ask."""
    state = scene.state
    if scene.plan.facts[claim.fact].of == "table":
        return [TABLE], []
    if "all" in kinds(claim.who) and state.players:
        return list(state.players), []
    among = [players.meant(scene, item) for item in claim.who]
    if not among:
        holders = [name for name in state.players if _holds(state.fact(name, claim.fact), claim)]
        alone = [state.me] if state.players in ([], [state.me]) else players.everyone(scene)
        among = [holders if claim.is_denied and holders else alone]
    owners = []
    for names in among:
        if len(names) > 1 or names == [STRANGER]:
            if not scene.speaker:
                return [], names
            names = [scene.speaker]
        owners += names
    return owners, []


def _holds(value: Value | None, claim: Claim) -> bool:
    return claim.option in value if claim.option and isinstance(value, list) else bool(value)


def _value(scene: Scene, owner: str, claim: Claim, is_first: bool) -> Value | None:
    fact, old = scene.plan.facts[claim.fact], scene.state.fact(owner, claim.fact)
    input = scene.input(fact.like)
    old = input.default if old is None else old
    if isinstance(input.kind, Many):
        held = list(old) if isinstance(old, list | tuple) else []
        if claim.is_denied and not (fact.counted and claim.change):
            return [each for each in held if claim.option not in (None, each)]
        if fact.counted:  # with no gain or loss, the whole hand is being told
            return _counted(scene, claim, held if claim.change or not is_first else [])
        return list(dict.fromkeys([*held, claim.option or ""]))
    if claim.is_denied and not claim.change:
        return None if fact.of == "table" else _checked(scene, claim.fact, 0)
    if isinstance(input.kind, Choice):
        return _checked(scene, claim.fact, "-".join(map(str, claim.numbers)))
    if not claim.change:
        return _checked(scene, claim.fact, claim.numbers[0])
    if not isinstance(old, int):
        scene.refuse(_NOT_KNOWN, label=fact.label)
    return _checked(scene, claim.fact, old + claim.change * (claim.numbers or [1])[0])


def _counted(scene: Scene, claim: Claim, held: list[str]) -> Value:
    count, counts = (claim.numbers or [1])[0], Counter(held)
    if not 0 <= count <= _MOST_HELD:
        label, kind = scene.plan.facts[claim.fact].label, Whole(0, _MOST_HELD)
        scene.refuse(_WRONG, label=label, value=count, kind=kind.describe(scene.language))
    if not claim.option:
        if count:
            names = [
                facts.option_name(scene, claim.fact, each)
                for each in facts.options(scene, claim.fact)
            ]
            label = scene.plan.facts[claim.fact].label
            scene.refuse(_WHICH, label=label, options=names, first=names[0], second=names[1])
        return held
    counts[claim.option] += count * (claim.change or 1)
    if min(counts.values()) < 0:
        scene.refuse(_NOT_HELD, held=facts.told(scene, claim.fact, held))
    in_order = [each for each in facts.options(scene, claim.fact) for _ in range(counts[each])]
    return _checked(scene, claim.fact, in_order)


def _checked(scene: Scene, name: str, value: Value) -> Value:
    fact = scene.plan.facts[name]
    kind = scene.input(fact.like).kind
    try:
        kind.read(value)
    except WrongValue:
        shown = len(value) if isinstance(value, list) else value
        scene.refuse(_WRONG, label=fact.label, value=shown, kind=kind.describe(scene.language))
    return value


def _settle(scene: Scene, owner: str, before: dict[str, Value | None]) -> list[str]:
    """Forget what is out of date, and tell what now stands."""
    told, notes = [*before, *_add_up(scene, owner, before)], []
    for name, fact in scene.plan.facts.items():
        if before.get(name) not in (None, scene.state.fact(owner, name)):
            notes += facts.forget(
                scene, owner, [each for each in fact.outdates if each not in told]
            )
        for option, other in fact.comes_with.items():
            if {name, other} & {*before}:
                _keep_together(scene, owner, name, option, other, is_named=other in before)
                told.append(name)
    return [scene.headed(owner, facts.summary(scene, owner, told)), *notes]


def _add_up(scene: Scene, owner: str, said: Collection[str]) -> list[str]:
    """Keep each total whose parts are now all known, and give their names."""
    totals = []
    for name, fact in scene.plan.facts.items():
        parts = [scene.state.fact(owner, part) for part in fact.sums]
        numbers = [part for part in parts if isinstance(part, int)]
        if name not in said and {*fact.sums} & {*said} and numbers == parts:
            facts.put(scene, owner, name, _checked(scene, name, sum(numbers)))
            totals.append(name)
    return totals


def _keep_together(
    scene: Scene, owner: str, name: str, option: str, other: str, is_named: bool
) -> None:
    """An option and its number: each brings the other, and goes when it goes."""
    held, has_number = facts.held(scene, owner, name), scene.state.fact(owner, other) is not None
    if is_named:
        others = [each for each in held if each != option]
        facts.put(scene, owner, name, others + [option] * has_number)
    elif option not in held:
        facts.put(scene, owner, other, None)
    elif not has_number:
        title, label = facts.option_name(scene, name, option), scene.plan.facts[other].label
        scene.ask(Asked("fact", scene.say(_ASK, option=title, label=label), other, owner))
