"""State said in plain words: "Léa a le bouclier", "no more shield", "Ann has 5 engines"."""

from dataclasses import dataclass, field

from referee.rules.inputs import Choice, Many, Whole, WrongValue
from referee.table import facts, players
from referee.table.lexicon import PEOPLE, Item, is_negated, kinds, telling
from referee.table.reply import Reply
from referee.table.scene import Scene
from referee.table.state import STRANGER, TABLE, Asked, Value
from referee.text.phrase import Phrase

_KINDS = {*PEOPLE, "all", "has", "not", "and", "or", "gain", "lose", "force", "with"}
_KINDS |= {"fact", "option", "number"}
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
_ASK = Phrase("{option}: {label}?", "{option} : {label} ?")


@dataclass
class Claim:
    who: list[Item]
    fact: str
    option: str | None = None
    numbers: list[int] = field(default_factory=list)
    change: int = 0  # +1 for a gain, -1 for a loss
    is_denied: bool = False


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


def claims_in(scene: Scene, line: str) -> list[Claim] | None:
    items = _with_names(scene, line, scene.scan(line, facts.words(scene)))
    said = kinds(items)
    if not items or not said <= _KINDS or items[0].kind in ("with", "has"):
        return None
    if items[0].kind == "and" and not said & {*PEOPLE, "force"}:
        return None  # a follow-up
    claims: list[Claim] = []
    who: list[Item] = []
    numbers: list[int] = []
    change, is_list_open = 0, False
    for at, item in enumerate(items):
        if item.kind in (*PEOPLE, "all"):
            if numbers:
                return None
            who, change = [*who, item] if is_list_open else [item], 0
        elif item.kind in ("gain", "lose", "has"):
            change = {"gain": 1, "lose": -1}.get(item.kind, 0)
        elif item.kind == "number":
            last = claims[-1] if claims and items[at - 1].kind in ("fact", "number") else None
            if last and len(last.numbers) < _numbers_wanted(scene, last.fact):
                last.numbers.append(item.number)  # "round 2"
            else:
                numbers.append(item.number)
        elif item.kind in ("fact", "option"):
            name, _, option = item.value.partition(".")
            is_denied = is_negated(items, at) and not numbers
            claims.append(Claim(who, name, option or None, numbers, change, is_denied))
            numbers = []
        is_list_open = item.kind in PEOPLE or (is_list_open and item.kind == "and")
    # "2 red NUTS" and "the laser technology" name their fact once, not twice.
    chosen = {claim.fact for claim in claims if claim.option}
    for claim, after in zip(claims, claims[1:], strict=False):
        if claim.fact == after.fact and not claim.option and after.option and not after.numbers:
            after.numbers, after.is_denied = claim.numbers, after.is_denied or claim.is_denied
    claims = [claim for claim in claims if claim.option or claim.fact not in chosen]
    for claim in claims if items[-1].kind == "force" and "not" in said and not claims[1:] else ():
        claim.is_denied = True  # "... is no longer in force"
    denials = any(claim.is_denied for claim in claims)
    if numbers or ("not" in said and not denials) or (who and claims and claims[-1].who != who):
        return None
    return claims if all(_is_whole(scene, claim, "force" in said) for claim in claims) else None


def _with_names(scene: Scene, line: str, items: list[Item]) -> list[Item]:
    """A new word before "has" is a player's name."""
    for at, item in enumerate(items[:-1]):
        after = items[at + 1]
        is_subject = after.kind in ("has", "gain", "lose") or line[after.start : after.end] == "a"
        is_subject |= item.value.istitle() and after.kind in ("and", "not", "filler")
        if item.kind == "unknown" and is_subject and players.is_name(item.value):
            if scene.is_game_word(item.value) and not item.value.istitle():
                continue
            name = item.value[0].upper() + item.value[1:]
            has_verb = kinds(items[at:]) & {"has", "gain", "lose"} or " a " in line or "'a " in line
            if has_verb:  # once all are named, a new name is more likely a slip
                items[at] = item._replace(
                    kind="them" if scene.state.listed else "player", value=name
                )
    return telling(items)


def _numbers_wanted(scene: Scene, name: str) -> int:
    kind = scene.input(scene.plan.facts[name].like).kind
    return kind.options[0].count("-") + 1 if isinstance(kind, Choice) else isinstance(kind, Whole)


def _is_whole(scene: Scene, claim: Claim, is_in_force: bool) -> bool:
    fact = scene.plan.facts[claim.fact]
    kind = scene.input(fact.like).kind
    if isinstance(kind, Whole):
        return len(claim.numbers) == (not claim.is_denied)
    if claim.is_denied:
        return not facts.is_drawn(scene, claim.fact)
    if isinstance(kind, Choice):
        return is_in_force and len(claim.numbers) == _numbers_wanted(scene, claim.fact)
    is_placed = is_in_force if fact.of == "table" else bool(claim.who)
    return bool(claim.option) and is_placed and len(claim.numbers) <= fact.counted


def _owners(scene: Scene, claim: Claim) -> tuple[list[str], list[str]]:
    """Whose it is; or else, those among whom to ask."""
    state = scene.state
    if scene.plan.facts[claim.fact].of == "table":
        return [TABLE], []
    if "all" in kinds(claim.who) and state.players:
        return list(state.players), []
    among = [
        players.everyone(scene)
        if item.kind == "them" and item.value
        else players.meant(scene, item)
        for item in claim.who
    ]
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
    if isinstance(input.kind, Many):
        held = list(old if isinstance(old, list) else input.default or ())
        count = claim.numbers[0] if claim.numbers else 1
        if claim.is_denied and not (fact.counted and claim.change):
            return [each for each in held if claim.option not in (None, each)]
        assert claim.option
        if not fact.counted:
            return list(dict.fromkeys([*held, claim.option]))
        if not 0 <= count <= _MOST_HELD:
            kind = Whole(0, _MOST_HELD).describe(scene.language)
            scene.refuse(_WRONG, label=fact.label, value=count, kind=kind)
        if claim.change >= 0:  # without a gain, the whole hand is being told
            held = (held if claim.change or not is_first else []) + [claim.option] * count
            return _checked(
                scene, claim.fact, sorted(held, key=facts.options(scene, claim.fact).index)
            )
        if held.count(claim.option) < count:
            scene.refuse(_NOT_HELD, held=facts.told(scene, claim.fact, held))
        for _ in range(count):
            held.remove(claim.option)
        return held
    if isinstance(input.kind, Choice):
        typed = "-".join(map(str, claim.numbers))
        return None if claim.is_denied else _checked(scene, claim.fact, typed)
    if claim.change:
        old = input.default if old is None else old
        if not isinstance(old, int):
            scene.refuse(_NOT_KNOWN, label=fact.label)
        return _checked(scene, claim.fact, old + claim.change * (claim.numbers or [1])[0])
    if claim.is_denied:
        return None if fact.of == "table" else _checked(scene, claim.fact, 0)
    return _checked(scene, claim.fact, claim.numbers[0])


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
    """Keep together the facts that go together, and tell what now stands."""
    state, told, notes = scene.state, list(before), []
    for name, fact in scene.plan.facts.items():
        if before.get(name) not in (None, state.fact(owner, name)):
            notes += facts.forget(
                scene, owner, [each for each in fact.outdates if each not in told]
            )
        for option, other in (
            fact.comes_with.items() if {name, *fact.comes_with.values()} & {*before} else ()
        ):
            held = state.fact(owner, name)
            held = held if isinstance(held, list) else []
            if option in held and state.fact(owner, other) is None:
                label, title = scene.plan.facts[other].label, facts.option_name(scene, name, option)
                if name in before:
                    scene.ask(
                        Asked("fact", scene.say(_ASK, option=title, label=label), other, owner)
                    )
            elif option not in held and other in before and state.fact(owner, other) is not None:
                facts.put(scene, owner, name, [*held, option])
                told.append(name)
            elif option not in held:
                facts.put(scene, owner, other, None)
    return [scene.headed(owner, facts.summary(scene, owner, told)), *notes]
