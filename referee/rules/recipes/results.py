"""The words for a recipe's results: their names, the words beside their blanks, and `[answers]`."""

import re
from typing import Literal

from referee.rules.recipes.format import Answers
from referee.rules.recipes.formula import FLAG, NUMBER
from referee.rules.recipes.recipe import Recipe
from referee.rules.results import Results, ResultWords, ideas
from referee.text.gazetteer import listed
from referee.text.terms import content_words
from referee.text.words import words

# The ideas that a name or a verb may stand for, each with what it is when all is well.
_TRUTHS = {"may": True, "afford": True, "win": True, "over": None, "destroyed": False, "tie": None}
_AMOUNTS = {"gain": None, "pay": False, "lose": False, "left": None, "lacking": None}
_EFFECTS: dict[str, Literal["spent", "gained"]] = {
    "gain": "gained",
    "pay": "spent",
    "lose": "spent",
}
_UNITS = ("money", "points")
_NEGATIONS = {"no", "not", "cannot", "non", "pas", "sans", "without"}


def results_of(recipe: Recipe) -> Results:
    """Yes-or-no results come first, so that "can I pay?" is not taken for "do I pay?"."""
    sorts = {name: recipe.formulas[name].sort for name in recipe.file.results}
    truths = [_truth(recipe, name) for name, sort in sorts.items() if sort == FLAG]
    amounts = [_amount(recipe, name) for name, sort in sorts.items() if sort == NUMBER]
    return Results((*truths, *amounts))


def _truth(recipe: Recipe, name: str) -> ResultWords:
    """`boat_sinks` goes by "boat sinks" and "sinks", `can_sail` by all that asks for leave."""
    given, parts = recipe.file.answers.get(name, Answers()), name.split("_")
    if not _NEGATIONS.isdisjoint(parts):  # the question's own "not" would turn it twice
        return ResultWords(name, words=given.words, opposite=given.opposite)
    inputs = (f"{key} {each.words}" for key, each in recipe.file.inputs.items())
    last = [] if parts[-1] in words(" ".join(inputs)) else parts[-1:]
    meanings = [(idea, False) for idea in _TRUTHS if _is_among(parts, ideas()[idea].words)]
    meanings += [(idea, True) for idea in _TRUTHS if _is_among(parts, ideas()[idea].opposite)]
    said, opposite, good = [" ".join(parts), *last, given.words], [given.opposite], None
    for idea, is_opposite in meanings[:1]:
        (opposite if is_opposite else said).append(f"@{idea}")
        good = None if _TRUTHS[idea] is None else _TRUTHS[idea] != is_opposite
    return ResultWords(name, words=_joined(said), opposite=_joined(opposite), good=good)


def _amount(recipe: Recipe, name: str) -> ResultWords:
    """In "You earn {coins} gold", "earn" asks for it, and it counts "coins" or "gold"."""
    given = recipe.file.answers.get(name, Answers())
    text = "\n".join(f"{each.say.en}\n{each.say.fr}" for each in (*recipe.verdicts, *recipe.steps))
    verbs = content_words(" ".join(re.findall(rf"(\w+) [£$€]?\{{{name}\}}", text)), None)
    after = content_words(" ".join(re.findall(rf"\{{{name}\}} (\w+)", text)), None)
    units = [*content_words(name.replace("_", " "), None), *after] or [name]
    said = [*verbs, *units, *listed(given.words)]
    meanings = [idea for idea in _AMOUNTS if _is_among(said, ideas()[idea].words)]
    if {"gain", "pay"} <= {*meanings}:  # "you pay" is a cost, but "the market pays" may be a gain
        meanings = [] if "pays" in verbs else ["pay"]
    kinds = [f"@{idea}" for idea in _UNITS if _is_among(units, ideas()[idea].words)]
    return ResultWords(
        name,
        unit=_joined([*units, *kinds, given.unit]),
        words=_joined([*verbs, *(f"@{idea}" for idea in meanings), given.words]) or name,
        opposite=given.opposite,
        good=_AMOUNTS[meanings[0]] if meanings else None,
        effect=_EFFECTS.get(meanings[0]) if meanings else None,
    )


def _is_among(said: list[str], phrases: str) -> bool:
    known = {" ".join(words(phrase)) for phrase in listed(phrases)}
    return any(word in known or word.removesuffix("s") in known for word in said)


def _joined(phrases: list[str]) -> str:
    return ", ".join(dict.fromkeys(filter(None, phrases)))
