"""Complete a line that is being typed: commands, games, cards, checkers and names."""

from referee.conversation import facts
from referee.conversation.commands.names import COMMANDS, SPELLINGS
from referee.conversation.context import Context
from referee.text.words import LANGUAGES, fold

_MOST = 60


def completions(ctx: Context, typed: str) -> list[tuple[str, int]]:
    typed = typed.lstrip("/: ")
    first, space, rest = typed.partition(" ")
    command, _ = SPELLINGS.get((fold(first),), ("", ""))
    if space and command in ("game", "card", "rule"):
        return _starting(_arguments(ctx, command), rest)
    spellings = [each.spellings(lang)[0] for each in COMMANDS.values() for lang in LANGUAGES]
    found = _starting([*spellings, *(ctx.rulebooks.ids() if typed else ())], typed)
    names = ctx.player_names
    for name, fact in ctx.config.facts.items():
        names += [] if fact.until_turn_ends else facts.option_names(ctx, name)
    said = typed.split(" ")
    for tail in (" ".join(said[start:]) for start in range(max(0, len(said) - 3), len(said))):
        found += _starting(names, tail) if tail else []
    return found[:_MOST]


def _arguments(ctx: Context, command: str) -> list[str]:
    if command == "game":
        return ctx.rulebooks.ids()
    if not ctx.state.game:
        return []
    if command == "rule":
        return [checker.id for checker in ctx.game.listed]
    cards = [rule for rule in ctx.game.digest.rules.values() if rule.kind == "card"]
    languages = sorted(LANGUAGES, key=lambda each: each != ctx.language)
    return [card.title[language] for language in languages for card in cards]


def _starting(names: list[str], typed: str) -> list[tuple[str, int]]:
    found = (name for name in dict.fromkeys(names) if fold(name).startswith(fold(typed)))
    return [(name, len(typed)) for name in found][:_MOST]
