"""The facts that a game keeps: their words, how they are told, and how they change."""

from collections import Counter
from collections.abc import Collection

from referee.conversation import players
from referee.conversation.lexicon import Lexicon, lexicon
from referee.conversation.scene import Scene
from referee.conversation.state import Value
from referee.rules.inputs import Choice, Kind, Whole, WrongValue
from referee.text.phrase import Phrase

_NONE = Phrase("none", "aucun")
_TYPED = Phrase("kept", "noté")
_WRONG = Phrase(
    "{label} cannot be {value}: it must be {kind}.",
    "{label} : {value} est impossible, il faut {kind}.",
)
_TO_SAY_AGAIN = Phrase("to be given again: {facts:and}", "à redonner : {facts:and}")


def kind_of(scene: Scene, name: str) -> Kind:
    return scene.input(scene.plan.facts[name].like).kind


def options(scene: Scene, name: str) -> tuple[str, ...]:
    item = scene.input(scene.plan.facts[name].like).item
    return item.options if isinstance(item, Choice) else ()


def checked(scene: Scene, name: str, value: Value, kind: Whole | None = None) -> Value:
    """A value that is impossible for the fact, or for a `kind` of its own, is refused."""
    wanted = kind or kind_of(scene, name)
    try:
        wanted.read(value)
    except WrongValue:
        scene.refuse(
            _WRONG,
            label=scene.plan.facts[name].label,
            value=len(value) if isinstance(value, list) else value,
            kind=wanted.describe(scene.language),
        )
    return value


def is_drawn(scene: Scene, name: str) -> bool:
    return bool(scene.plan.facts[name].drawn_by)


def words(scene: Scene) -> Lexicon:
    """A "fact" stands for its name, and an "option" for `fact.option`."""
    found = lexicon("fact", {name: fact.words for name, fact in scene.plan.facts.items()})
    for name, fact in scene.plan.facts.items():
        for option in options(scene, name):
            said = [fact.options.get(option, "")]
            if fact.cards:
                card = scene.game.digest.rules[option.replace("_", "-")]
                said += [card.title.en, card.title.fr, *card.names]
            found |= lexicon("option", {f"{name}.{option}": ",".join(said)})
    return found


def option_name(scene: Scene, name: str, option: str) -> str:
    id = scene.plan.facts[name].saying.format(option)
    rule = scene.game.digest.rules.get(id.replace("_", "-"))
    return rule.title[scene.language] if rule else scene.game.word_for(id, scene.language)


def shown(scene: Scene, name: str, value: Value | None) -> str:
    if isinstance(value, int):
        return str(value)
    if not value:
        return _NONE[scene.language]
    if isinstance(value, str):
        return _TYPED[scene.language] if is_drawn(scene, name) else option_name(scene, name, value)
    is_counted = scene.plan.facts[name].counted
    return ", ".join(
        (f"{count} × " if is_counted else "") + option_name(scene, name, option)
        for option, count in Counter(value).items()
    )


def told(scene: Scene, name: str, value: Value | None) -> str:
    return f"{scene.plan.facts[name].label[scene.language]} = {shown(scene, name, value)}"


def summary(scene: Scene, owner: str, names: Collection[str] | None = None) -> str:
    known = scene.state.facts.get(owner, {})
    names = known if names is None else names
    return "; ".join(
        told(scene, name, known.get(name)) for name in scene.plan.facts if name in names
    )


def put(scene: Scene, owner: str, name: str, value: Value | None) -> None:
    """None forgets the fact."""
    facts, case = scene.state.facts, scene.state.case
    players.join(scene, owner)
    if case:  # a follow-up goes back to before the last ruling, but not to before this
        case.before.get(owner, {}).pop(name, None)
    facts.setdefault(owner, {}).pop(name, None)
    if value is not None:
        facts[owner][name] = value
    if not facts[owner]:
        del facts[owner]


def forget(scene: Scene, owner: str, names: Collection[str]) -> list[str]:
    """Drop what may no longer be true, and say so."""
    known = [name for name in names if scene.state.fact(owner, name) is not None]
    for name in known:
        put(scene, owner, name, None)
    labels = [scene.plan.facts[name].label[scene.language] for name in known]
    return [scene.headed(owner, scene.say(_TO_SAY_AGAIN, facts=labels))] if known else []


def lapse(scene: Scene) -> bool:
    """The turn is over. Whether anything was in force for it."""
    passing = [
        (owner, name)
        for name, fact in scene.plan.facts.items()
        for owner, known in scene.state.facts.items()
        if fact.until_turn_ends and name in known
    ]
    for owner, name in passing:
        put(scene, owner, name, None)
    return bool(passing)


def held(scene: Scene, owner: str, name: str) -> list[str]:
    value = scene.state.fact(owner, name)
    return value if isinstance(value, list) else []
