"""State said in plain words: "Léa a le bouclier", "no more shield", "Ann has 5 engines"."""

from collections import Counter

from referee.conversation import players
from referee.conversation.kept import facts
from referee.conversation.kept.claims import KINDS, Claim, claims_in
from referee.conversation.kept.settling import Before, settle
from referee.conversation.lexicon import PEOPLE, Item, kinds, telling
from referee.conversation.reply import Reply
from referee.conversation.scene import Scene
from referee.conversation.state import STRANGER, TABLE, Asked, Value
from referee.rules.inputs import Choice, Many, Whole
from referee.text.phrase import Phrase
from referee.text.words import fold

_MOST_HELD = 99

_NOTED = Phrase("Noted.", "C'est noté.")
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
_NAME_EACH = Phrase(
    "I cannot tell who is who: say it again with the players' names.",
    "Je ne sais pas qui est qui : redites-le avec le nom des joueurs.",
)
_OF_THE_TURN = Phrase(
    "{label} follows from the moves of this turn: play them, or “undo” them.",
    "Pendant un tour, ce sont les coups qui donnent cela ({label}) : jouez-les, ou « défaire ».",
)
_NOT_NOTED = Phrase(
    "Nothing was noted. To state a fact, say how it stands now: “{example}”.",
    "Rien n'a été noté. Pour noter un fait, dites ce qu'il en est maintenant : « {example} ».",
)


def hear(scene: Scene, line: str) -> Reply | None:
    if "?" in line or not scene.plan.facts or not (claims := claims_in(scene, line)):
        return None
    _check(scene, line, claims)
    owned = []
    for claim in claims:
        owners, among = _owners(scene, claim)
        if among:
            return players.ask_speaker(scene, line, among)
        owned += [(owner, claim) for owner in owners]
    changed: dict[str, Before] = {}
    for owner, claim in owned:
        before = changed.setdefault(owner, {})
        is_first = claim.fact not in before
        before.setdefault(claim.fact, scene.state.fact(owner, claim.fact))
        facts.put(scene, owner, claim.fact, _value(scene, owner, claim, is_first))
    return Reply(message=_NOTED[scene.language], notes=settle(scene, changed))


def give(scene: Scene, asked: Asked, number: int) -> Reply:
    """The number that goes with an option, such as the column of a card."""
    owner = asked.player or TABLE
    facts.put(scene, owner, asked.name, facts.checked(scene, asked.name, number))
    scene.state.asked = None
    return Reply(message=_NOTED[scene.language], notes=settle(scene, {owner: {asked.name: None}}))


def refuse_unclear(scene: Scene, line: str) -> None:
    """A line that has only the words of a fact, and states none for sure, is no question either."""
    if _looks_like_a_fact(scene, line) and kinds(_items(scene, line)) <= KINDS:
        scene.refuse(_NOT_NOTED, example=scene.plan.examples[0])


def aside(scene: Scene, line: str) -> list[str]:
    """What to say of a line that looked like a fact and was only looked up."""
    if not _looks_like_a_fact(scene, line):
        return []
    return [scene.say(_NOT_NOTED, example=scene.plan.examples[0])]


def _items(scene: Scene, line: str) -> list[Item]:
    return telling(scene.scan(line, facts.words(scene)))


def _looks_like_a_fact(scene: Scene, line: str) -> bool:
    items = _items(scene, line)
    said = kinds(items)
    if "?" in line or not scene.plan.examples or not said & {"fact", "option"}:
        return False
    is_owned = items[0].kind in (*PEOPLE, "all")
    is_told = is_owned and bool(said & {"has", "gain", "lose", "number", "option"})
    return is_told or ("force" in said and items[0].kind in ("fact", "option"))


def _check(scene: Scene, line: str, claims: list[Claim]) -> None:
    unnamed = {
        fold(line[item.start : item.end])
        for claim in claims
        for item in claim.who
        if item.kind == "them"
    }
    if len(unnamed) > 1:  # one question back cannot name them both
        scene.refuse(_NAME_EACH)
    for claim in claims:
        if scene.state.turn and scene.plan.turn and claim.fact in scene.plan.turn.sets:
            scene.refuse(_OF_THE_TURN, label=scene.plan.facts[claim.fact].label)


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
        held = [] if claim.is_all and is_first else held
        return list(dict.fromkeys([*held, claim.option or ""]))
    if claim.is_denied:
        return None if fact.of == "table" else facts.checked(scene, claim.fact, 0)
    if isinstance(input.kind, Choice):
        return facts.checked(scene, claim.fact, "-".join(map(str, claim.numbers)))
    if not claim.change:
        return facts.checked(scene, claim.fact, claim.numbers[0])
    if not isinstance(old, int):
        scene.refuse(_NOT_KNOWN, label=fact.label)
    return facts.checked(scene, claim.fact, old + claim.change * claim.numbers[0])


def _counted(scene: Scene, claim: Claim, held: list[str]) -> Value:
    count, counts = (claim.numbers or [1])[0], Counter(held)
    facts.checked(scene, claim.fact, count, Whole(0, _MOST_HELD))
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
    return facts.checked(scene, claim.fact, in_order)
