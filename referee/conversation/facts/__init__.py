"""Read, describe and change the facts that a game keeps, such as a player's crew or the round.

The modules of this package read them from the players' lines.
"""

from collections import Counter
from collections.abc import Collection

from referee.conversation import players
from referee.conversation.context import Context
from referee.conversation.state import Value
from referee.rules.inputs import Choice, Input, Kind, Whole, WrongValue
from referee.text.phrase import Phrase
from referee.understanding.lexicon import Lexicon, lexicon

_NONE = Phrase("none", "aucun")
_TYPED = Phrase("kept", "noté")
_WRONG = Phrase(
    "{label} cannot be {value}: it must be {kind}.",
    "{label} : {value} est impossible, il faut {kind}.",
)
_TO_SAY_AGAIN = Phrase("to be given again: {facts:and}", "à redonner : {facts:and}")


def input_of(ctx: Context, name: str) -> Input:
    """The checker's input whose values a fact takes."""
    if not (like := ctx.config.facts[name].like):
        return Input(name, Whole())
    checker, input = like.split(".")
    return ctx.inputs_of(checker)[input]


def kind_of(ctx: Context, name: str) -> Kind:
    return input_of(ctx, name).kind


def options(ctx: Context, name: str) -> tuple[str, ...]:
    item = input_of(ctx, name).item
    return item.options if isinstance(item, Choice) else ()


def validated(ctx: Context, name: str, value: Value, kind: Whole | None = None) -> Value:
    """The value, if the fact (or else `kind`) can take it. Otherwise the line is refused."""
    wanted, limit = kind or kind_of(ctx, name), ctx.config.facts[name].most
    if limit and (most := ctx.rulebook.number(limit)) is not None:
        wanted = Whole(0, most)
    try:
        wanted.read(value)
    except WrongValue:
        ctx.refuse(
            _WRONG,
            label=players.capitalised(ctx.config.facts[name].label[ctx.language]),
            value=len(value) if isinstance(value, list) else value,
            kind=wanted.describe(ctx.language),
        )
    return value


def fact_words(ctx: Context) -> Lexicon:
    """The facts' lexicon. A "fact" stands for its name, and an "option" for `fact.option`."""
    found = lexicon("fact", {name: fact.words for name, fact in ctx.config.facts.items()})
    for name, fact in ctx.config.facts.items():
        for option in options(ctx, name):
            said = [
                fact.options.get(option)
                or ctx.game.digest.words.things.get(option, "") * (not fact.cards)
            ]
            if fact.cards:
                card = ctx.game.digest.rules[option.replace("_", "-")]
                said += [card.title.en, card.title.fr, *card.names]
            found |= lexicon("option", {f"{name}.{option}": ",".join(said)})
    return found


def option_name(ctx: Context, name: str, option: str) -> str:
    id = ctx.config.facts[name].saying.format(option)
    rule = ctx.game.digest.rules.get(id.replace("_", "-"))
    return rule.title[ctx.language] if rule else ctx.game.word_for(id, ctx.language)


def option_names(ctx: Context, name: str) -> list[str]:
    return [option_name(ctx, name, option) for option in options(ctx, name)]


def _describe_value(ctx: Context, name: str, value: Value | None) -> str:
    fact = ctx.config.facts[name]
    if isinstance(value, int):
        return str(value)
    if not value:
        return ctx.say(_NONE)
    if isinstance(value, str):
        return ctx.say(_TYPED) if fact.drawn_by else option_name(ctx, name, value)
    return ", ".join(
        (f"{count} × " if fact.counted else "") + option_name(ctx, name, option)
        for option, count in Counter(value).items()
    )


def describe(ctx: Context, name: str, value: Value | None) -> str:
    """A fact for the players to read: "crew = 4"."""
    return f"{ctx.config.facts[name].label[ctx.language]} = {_describe_value(ctx, name, value)}"


def summary(ctx: Context, owner: str, names: Collection[str] | None = None) -> str:
    """Describe an owner's facts: all that are known, or those in `names`."""
    known = ctx.state.facts.get(owner, {})
    names = known if names is None else names
    return "; ".join(
        describe(ctx, name, known.get(name)) for name in ctx.config.facts if name in names
    )


def put(ctx: Context, owner: str, name: str, value: Value | None) -> None:
    """Set a fact. A value of None forgets it."""
    facts, case = ctx.state.facts, ctx.state.case
    players.join(ctx, owner)
    if case:  # a follow-up goes back to before the last ruling, but not to before this
        case.before.get(owner, {}).pop(name, None)
    facts.setdefault(owner, {}).pop(name, None)
    if value is not None:
        facts[owner][name] = value
    if not facts[owner]:
        del facts[owner]


def forget(ctx: Context, owner: str, names: Collection[str]) -> list[str]:
    """Drop facts that may no longer be true. Gives a note if any was known."""
    known = [name for name in names if ctx.state.fact(owner, name) is not None]
    for name in known:
        put(ctx, owner, name, None)
    labels = [ctx.config.facts[name].label[ctx.language] for name in known]
    return [ctx.with_name(owner, ctx.say(_TO_SAY_AGAIN, facts=labels))] if known else []


def expire_turn(ctx: Context) -> bool:
    """Forget the facts that last for one turn. True if there were any."""
    passing = [
        (owner, name)
        for name, fact in ctx.config.facts.items()
        for owner, known in ctx.state.facts.items()
        if fact.until_turn_ends and name in known
    ]
    for owner, name in passing:
        put(ctx, owner, name, None)
    return bool(passing)


def held(ctx: Context, owner: str, name: str) -> list[str]:
    """The options that an owner has, of a fact that is a list."""
    value = ctx.state.fact(owner, name)
    return value if isinstance(value, list) else []
