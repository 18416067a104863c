"""Build a derived recipe piece by piece, with the book's words kept as plain text."""

import re
import textwrap
from collections.abc import Collection
from typing import Literal

from referee.ingest.derive.names import ROLE_NAMES, unique, word_for
from referee.ingest.derive.units import COST
from referee.rules.derived.checker import DerivedRule
from referee.rules.derived.relations import AnyRelation, Figure, Unit
from referee.rules.recipes.format import (
    FORMAT,
    Answers,
    Case,
    Input,
    RecipeFile,
    Step,
    Text,
    Verdict,
)
from referee.rules.recipes.recipe import Recipe
from referee.rules.recipes.results import results_of
from referee.text.phrase import Phrase
from referee.text.terms import content_words
from referee.text.words import LANGUAGES, fold

_LONGEST = 90  # characters of the book's words, in one of our sentences
_MOST_CONDITIONS = 3
_RESULTS = ("amount", "holds", "gap", "wins")
_EFFECTS = {
    "gain": Phrase("", ""),
    "cost": Phrase(" to pay", " à payer"),
    "loss": Phrase(" lost", " en moins"),
}
_EACH = Phrase(" each", " par joueur")
_UNMET = Phrase("This rule holds only here: “{said}”.", "La règle ne vaut qu'ici : « {said} ».")


class Draft:
    """In each phrase, a blank's value may be a phrase too, or a blank of the recipe."""

    def __init__(self, relation: AnyRelation, vocabulary: Collection[str]) -> None:
        self.relation, self.vocabulary = relation, vocabulary
        self.file = RecipeFile(format=FORMAT)
        self.figures: dict[str, Figure] = {}
        self.says = Phrase("", "")
        self._taken = set(_RESULTS)

    @staticmethod
    def plain(text: str) -> str:
        """The book's words, short, and with nothing that would pass for a blank."""
        return textwrap.shorten(re.sub("[{}]", "", text), _LONGEST, placeholder="…")

    def label(self, unit: Unit) -> Phrase:
        said = self.plain(unit.words)
        return Phrase(said, said) if said and unit.role != "players" else ROLE_NAMES[unit.role]

    @property
    def gives(self) -> str:
        return self._counted(is_plural=True)

    @property
    def _is_bare_price(self) -> bool:
        """Whether its column is only headed "Cost", which is no unit."""
        is_cost = getattr(self.relation, "effect", "") == "cost"
        return is_cost and fold(self.relation.units[-1].words) in COST

    def input(
        self, unit: Unit, default: int | None = None, name: str = "", label: Phrase | None = None
    ) -> str:
        name = self._name(name or word_for(unit, self.relation.source.language))
        said = _text(label or self.label(unit))
        self.file.inputs[name] = Input(label=said, words=self.plain(unit.words), default=default)
        return name

    def flag(self, condition: str, default: bool) -> str:
        name = self._name("if_" + word_for(Unit(condition), self.relation.source.language))
        self.file.inputs[name] = Input("yes/no", self.plain(condition), default=default)
        return name

    def number(self, name: str, figure: Figure) -> str:
        self.figures[name := self._name(name)] = figure
        self.file.numbers[name] = figure.value
        return name

    def step(self, name: str, formula: str, say: Phrase | None = None, **blanks: object) -> str:
        name = self._name(name)
        said = _text(say, name=f"{{{name}}}", **blanks) if say else ""
        self.file.steps.append(Step(name, formula, said))
        return name

    def result(self, name: str, formula: str) -> None:
        self.file.results[name] = formula

    def verdict(
        self,
        say: Phrase,
        when: str = "",
        status: Literal["ruling", "not_found"] = "ruling",
        **blanks: object,
    ) -> None:
        self.file.verdicts.append(Verdict(_text(say, **blanks), when, status))

    def amount_verdict(
        self, reason: Phrase | None, is_each: bool = False, **blanks: object
    ) -> None:
        """As in "14 points: 5 × 2 + 2 × 2"."""
        amount = "{amount}{effect}" if self._is_bare_price else "{amount} {unit}{effect}{each}"
        say = Phrase(f"{amount}.", f"{amount}.")
        if reason:
            say = Phrase(f"{amount}: {reason.en}.", f"{amount} : {reason.fr}.")
        blanks |= {"amount": "{amount}", "each": _EACH if is_each else ""}
        blanks["effect"] = _EFFECTS[getattr(self.relation, "effect", "gain")]
        if (singular := self._counted(is_plural=False)) != self.gives:
            self.verdict(say, "abs(amount) == 1", "ruling", unit=singular, **blanks)
        self.verdict(say, "", "ruling", unit=self.gives, **blanks)

    def amount(self, value: int) -> Phrase:
        """As in "4 coins to pay"."""
        said = f"{value} {self._counted(is_plural=abs(value) != 1)}"
        said = str(value) if self._is_bare_price else said
        effect = _EFFECTS[getattr(self.relation, "effect", "gain")]
        return Phrase(said + effect.en, said + effect.fr)

    def describe(self, title: Phrase, rule: Phrase, **blanks: object) -> None:
        en, fr = (each[:1].upper() + each[1:] for each in both(title, **blanks))
        self.file.title = {"en": en, "fr": fr}
        self.says = Phrase(*(f"{each[:1].upper()}{each[1:]}." for each in both(rule, **blanks)))

    def case(self, counts: tuple[int, ...], result: str, value: int) -> None:
        given = dict(zip(self.file.inputs, counts, strict=False))
        self.file.cases.append(Case(given, expect={result: value}))

    def finished(self) -> DerivedRule:
        """Add the conditions, as inputs that are assumed, and the book's examples, as cases."""
        relation, source = self.relation, self.relation.source
        for example in relation.examples:
            self.case(example.counts, "amount", example.result)
        conditions = dict.fromkeys(filter(None, (source.variant, *source.conditions)))
        for said in map(self.plain, list(conditions)[:_MOST_CONDITIONS]):
            name = self.flag(said, True)
            self.file.verdicts.insert(
                0, Verdict(_text(_UNMET, said=said), f"not {name}", "not_found")
            )
        about = " ".join((relation.units[-1].words, source.heading))
        self.file.about = ", ".join(dict.fromkeys(content_words(about, None))) or "rule"
        self.file.also = ", ".join(dict.fromkeys(content_words(source.subject[:600], None)))
        if "amount" in self.file.results:
            self.file.answers["amount"] = Answers(unit=self.gives)
        results = results_of(Recipe(self.file))
        return DerivedRule(relation, self.file, self.figures, self.says, results)

    def _name(self, wanted: str) -> str:
        self._taken.add(name := unique(wanted[:36], self._taken))
        return name

    def _counted(self, is_plural: bool) -> str:
        """The unit that the rule gives. Its other form is used only if the book has that word."""
        words = self.plain(self.relation.units[-1].words).split()
        at = 0 if self.relation.source.language == "fr" else -1
        if words and words[at].isalpha() and len(words) < 4:
            stem = words[at].removesuffix("s")
            other = stem + "s" * is_plural
            if fold(other) in self.vocabulary and len(stem) > 2 and not stem.isupper():
                words[at] = other
        return " ".join(words)


def both(phrase: Phrase, **blanks: object) -> list[str]:
    """The phrase filled in, in English and then in French."""
    return [
        phrase.say(each, **{k: v[each] if isinstance(v, Phrase) else v for k, v in blanks.items()})
        for each in sorted(LANGUAGES)
    ]


def _text(phrase: Phrase, **blanks: object) -> Text:
    en, fr = both(phrase, **blanks)
    return en if en == fr else {"en": en, "fr": fr}
