"""Report on a game's derived checkers, and record that the owner confirms or drops one."""

from collections.abc import Iterable
from typing import Literal

from referee.answering.answer import Citation, Result
from referee.answering.derived.loading import State, choice_on, is_about
from referee.answering.rulebook import Rulebook
from referee.errors import UsageError
from referee.library.changes import Choices
from referee.rules.derived.checker import DerivedRule
from referee.rules.derived.relations import Place, Rejection
from referee.rules.recipes.recipe import phrase
from referee.text.spelling import did_you_mean
from referee.text.words import Language

_REASONS: dict[Rejection, str] = {
    "doubt": "one of its numbers could not be read with confidence",
    "icon": "it rests on an icon that has no name",
    "partly_read": "its sentence says more than was understood",
    "exception": "an exception beside it was not understood",
    "example": "the book's own example gives another result",
    "contradicted": "the book also gives other numbers for it",
}


class PrintedNumber(Result, kw_only=True):
    """A derived checker's number, and where it stands: `text[start:end]` of a passage."""

    name: str
    value: int
    passage: str
    start: int
    end: int


class DerivedCheckerReport(Result, kw_only=True):
    """A checker that was read from the rulebook."""

    id: str
    title: str
    says: str  # the rule in one sentence
    state: State
    reason: str | None  # why it was rejected, even if the owner has since confirmed it
    assumes: list[str]
    quote: str  # the sentences that it was read from
    citations: list[Citation]
    numbers: list[PrintedNumber]
    examples: int  # worked out in the book, and passed


def reports(rulebook: Rulebook, language: Language = "en") -> list[DerivedCheckerReport]:
    if not (derived := rulebook.derived):
        return []
    rules = derived.rules.items()
    return [_report(rulebook, rule, derived.states[name], language) for name, rule in rules]


def rules_of(rulebook: Rulebook) -> dict[str, DerivedRule]:
    return rulebook.derived.rules if rulebook.derived else {}


def named(rulebook: Rulebook, typed: str) -> DerivedRule | None:
    return rules_of(rulebook).get(typed.removeprefix(f"{rulebook.id}.").replace("-", "_"))


def choose(
    rulebook: Rulebook, names: Iterable[str], state: Literal["confirmed", "dropped"]
) -> list[str]:
    """Record one choice on these checkers, or on none if a name is unknown. Returns their ids."""
    rules = []
    for name in names:
        if not (rule := named(rulebook, name)):
            raise UsageError(
                f"Nothing called “{name[:100]}” was derived from {rulebook.id}."
                f"{did_you_mean(name, rules_of(rulebook))} "
                f"`referee checker list {rulebook.id}` lists what was."
            )
        rules.append(rule)
    with rulebook.library.writing():
        kept = rulebook.store.load(Choices)
        for rule in rules:
            name = rule.relation.name
            kept.choices = [c for c in kept.choices if c.name != name or not is_about(c, rule)]
            kept.choices.append(choice_on(rule, state))
        rulebook.store.write(kept)
    return [f"{rulebook.id}.{each.relation.name}" for each in rules]


def quoted(rulebook: Rulebook, place: Place) -> str:
    entry = rulebook.index.with_id(place.passage)
    return entry.passage.text[place.start : place.end] if entry else ""


def _report(
    rulebook: Rulebook, rule: DerivedRule, state: State, language: Language
) -> DerivedCheckerReport:
    relation = rule.relation
    entries = filter(None, map(rulebook.index.with_id, rule.passages))
    conditions = (each.label for each in rule.recipe.inputs.values() if each.default is True)
    return DerivedCheckerReport(
        id=f"{rulebook.id}.{relation.name}",
        title=phrase(rule.recipe.title)[language],
        says=rule.says[language],
        state=state,
        reason=_REASONS[relation.rejected] if relation.rejected else None,
        assumes=list(map(str, conditions)),
        quote=" ".join(quoted(rulebook, each) for each in relation.source.quotes),
        citations=[rulebook.cite(entry, language) for entry in entries],
        numbers=[
            PrintedNumber(
                name=f"{relation.name}.{name}",
                value=each.value,
                passage=each.at.passage,
                start=each.at.start,
                end=each.at.end,
            )
            for name, each in rule.figures.items()
        ],
        examples=len(relation.examples),
    )
