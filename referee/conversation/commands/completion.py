"""What a line that is being typed may end with."""

from referee.conversation.commands.names import COMMANDS
from referee.conversation.kept import facts
from referee.conversation.scene import Scene
from referee.conversation.state import ME
from referee.text.words import LANGUAGES, fold

_MOST = 60


def completions(scene: Scene, typed: str) -> list[tuple[str, int]]:
    typed = typed.lstrip("/: ")
    first, space, rest = typed.partition(" ")
    spellings = {
        name: id
        for id, command in COMMANDS.items()
        for language in LANGUAGES
        for name in command.spellings(language)[:1]
    }
    command = {fold(name): id for name, id in spellings.items()}.get(fold(first)) if space else None
    if command in ("game", "card", "rule"):
        return _starting(_arguments(scene, command), rest)
    found = _starting([*spellings, *(scene.referee.game_ids() if typed else ())], typed)
    names = [name for name in scene.state.players if name != ME]
    for name in scene.plan.facts:
        if not scene.plan.facts[name].until_turn_ends:
            names += [facts.option_name(scene, name, each) for each in facts.options(scene, name)]
    said = typed.split(" ")
    for tail in (" ".join(said[start:]) for start in range(max(0, len(said) - 3), len(said))):
        found += _starting(names, tail) if tail else []
    return found[:_MOST]


def _arguments(scene: Scene, command: str | None) -> list[str]:
    if command == "game":
        return scene.referee.game_ids()
    if not scene.state.game:
        return []
    if command == "rule":
        return list(scene.game.digest.labels)
    cards = [rule for rule in scene.game.digest.rules.values() if rule.kind == "card"]
    languages = sorted(LANGUAGES, key=lambda each: each != scene.language)
    return [card.title[language] for language in languages for card in cards]


def _starting(names: list[str], typed: str) -> list[tuple[str, int]]:
    found = (name for name in dict.fromkeys(names) if fold(name).startswith(fold(typed)))
    return [(name, len(typed)) for name in found][:_MOST]
