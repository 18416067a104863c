"""Match a question's words to the results of its ruling, and work out their values."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, lru_cache
from re import findall, fullmatch
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from referee.answering.rulebook import Rulebook
from referee.answering.steps import numbers_in
from referee.rules.results import Results, ResultWords, ideas, phrases
from referee.rules.ruling import Ruling
from referee.text.gazetteer import Gazetteer, listed
from referee.text.tokens import Token, tokenise
from referee.text.utterance import ARTICLES, ME, Quantity
from referee.understanding import Tagged
from referee.understanding import places as placing
from referee.understanding.asked import Asked, Clause
from referee.understanding.places import Places
from referee.understanding.sides import place_of

Value = bool | int | float
Answers = tuple[ResultWords, ...]
Role = Literal["unit", "words", "opposite"]
_COMMON = ("well", "left", "lacking", "afford")  # the ideas that any result may be asked with
_HAVING = {
    "have",
    "had",
    "avais",
    "has",
    "got",
    "with",
    "hold",
    "ve",
    "ai",
    "a",
    "avec",
    "reste",
    "possede",
    "holds",
    "on",
    "at",
}
_BEFORE_A_DIE = ("a", "the", "my", "his", "her", "what", "which", "sided", "big", "defence")


class Table(Struct, frozen=True):
    """What a table knows that the line does not say."""

    places: Places = {}  # where the players stand in a duel or a list
    counts: dict[str, int] = {}  # what the player has, by its words: "credits"
    fill: Callable[[str, dict[str, Any]], dict[str, Any]] = lambda checker, inputs: inputs


class Named(NamedTuple):
    """Where a result's words stand in the clause."""

    role: Role
    places: range


class Question:
    def __init__(
        self, rulebook: Rulebook, ruling: Ruling, line: Tagged, table: Table, asked: Asked
    ) -> None:
        self.rulebook, self.ruling, self.line, self.asked = rulebook, ruling, line, asked
        self.checker = rulebook.game.checkers[ruling.checker.partition(".")[2]]
        self.results = rulebook.game.digest.results.get(self.checker.id, Results())
        self._places, self._counts = table.places, table.counts
        self._found = self._find(asked.clause)

    def named(self, what: ResultWords | str, *roles: Role) -> list[Named]:
        """Where the clause has these words of a result, or of a common idea, in order."""
        return [each for key, each in self._found if key == what and each.role in roles]

    def units_at(self, tokens: Clause) -> list[ResultWords | str]:
        """The results whose unit these tokens name."""
        return [key for key, each in self._find(tokens) if each.role == "unit"]

    def value_of(self, words: ResultWords) -> Value | None:
        """None if the ruling lacks it, or if it depends on who is meant and that is unclear."""
        place = self._place or words.place
        if words.unit and "place" in words.result and not (place or self.is_personal):
            return None  # "how many losses?" is not about one side
        places = [place] if place else range(1, self._players + 1)
        values = {_evaluate(words.result, self._names | {"place": each}) for each in places}
        return values.pop() if len(values) == 1 else None

    @property
    def is_personal(self) -> bool:
        return bool(self.asked.about) or self.asked.says("each", "chacun", "chaque")

    def is_in_phrase(self, at: int) -> bool:
        """Whether a token of the clause is among a result's words, as the 8 of "dé à 8" is."""
        return any(at in each.places for _, each in self._found)

    @cached_property
    def surplus(self) -> list[Quantity]:
        """The numbers that the line has more often than the ruling's inputs do."""
        tokens = self.line.tokens
        numbers = [
            each
            for each in self.line.quantities
            if tokens[each.at].form != "ordinal" and tokens[each.at].word not in (*ARTICLES, "one")
        ]
        unused = Counter(each.value for each in numbers) - self._given
        return [each for each in numbers if unused[each.value]]

    @cached_property
    def spare(self) -> list[Quantity]:
        """The numbers of the line that are no input of the ruling."""
        return [each for each in self.surplus if not self._given[each.value]]

    @cached_property
    def _given(self) -> Counter[float]:
        values = [each for each in self.ruling.inputs.values() if not isinstance(each, bool)]
        return Counter(map(float, findall(r"\d+(?:\.\d+)?", str(values))))

    def held(self, words: ResultWords, effect: str = "spent") -> float | None:
        """What the player has of a thing that is spent or gained: "I have 5 credits"."""
        tokens, first = self.line.tokens, self.asked.clause[0].start
        if any(words in self.units_at(tokens[at : at + 3]) for at in self._supposed):
            return None  # "if I had 3 more credits"
        numbers = [
            each.value
            for each in self.surplus
            if words in self.units_at(tokens[max(0, each.at - 1) : each.at + 2])
            and tokens[each.at].start < first
            and _HAVING & {self._typed(token) for token in tokens[: each.at][-3:]}
            and each.owner in ("", self.asked.about or each.owner)
        ]
        numbers = numbers or [
            count for said, count in self._counts.items() if words in self.units_at(tokenise(said))
        ]
        return numbers[0] if words.effect == effect and len(numbers) == 1 else None

    @cached_property
    def _supposed(self) -> list[int]:
        """The places of the numbers that would change a count, and that the ruling did not take."""
        surplus = {each.at for each in self.surplus}
        return [
            each.at
            for each in numbers_in(self.line)
            if each.at in surplus and each.way != "spending" and each.is_step
            if each.is_supposed or each.way in ("more", "fewer")
        ]

    def _find(self, tokens: Clause) -> list[tuple[ResultWords | str, Named]]:
        gazetteer, meanings = _gazetteer(self.results.answers)
        return [
            (meanings[label][0], Named(meanings[label][1], places))
            for places, labels in gazetteer.find(self._words(tokens))
            for label in sorted(labels)
        ]

    def _typed(self, token: Token) -> str:
        """Its word, unless folding has made another of it."""
        typed = self.line.text[token.start : token.end].lower()
        return typed if typed in ("à", "die") else token.word

    def _words(self, tokens: Clause) -> list[str]:
        """Names are left out. The verb "die", which the tokens take for a die, is put back."""
        words = ["" if token.is_name and token.word[1:] else token.word for token in tokens]
        for at, token in enumerate(tokens):
            if self._typed(token) == "die" and not (at and words[at - 1] in _BEFORE_A_DIE):
                words[at] = "dies"
        return words

    @cached_property
    def _names(self) -> dict[str, Any]:
        """What a formula may use. A result that is a table gives `effect_kind` and the like."""
        numbers = self.rulebook.game.digest.numbers
        names: dict[str, Any] = {name: number.value for name, (_, number) in numbers.items()}
        names |= self.rulebook.house | self.ruling.assumed | self.ruling.inputs | self.ruling.result
        tables = {name: each for name, each in names.items() if isinstance(each, dict)}
        return names | {f"{name}_{key}": v for name in tables for key, v in tables[name].items()}

    @cached_property
    def _players(self) -> int:
        players = self.results.players
        return len(self.ruling.inputs[players[0]]) if len(players) == 1 else max(1, len(players))

    @cached_property
    def _place(self) -> int | None:
        """The side or position of whoever is asked about. "Is that enough?" is the speaker's."""
        players, is_yes_no = self.results.players, self.asked.kind == "yes_no"
        person = self.asked.about or (ME if is_yes_no or self.named("well", "words") else "")
        values = [self.ruling.inputs.get(name) for name in players]
        if len(players) == 1:
            places = self._places or placing.in_list(self.line, self.ruling.inputs[players[0]])
            return place_of(person, places, is_duel=self._players == 2)
        if not (players and self.checker.words):
            return None
        sides = [{*listed(str(self.checker.words.inputs[name]))} for name in players]
        places = self._places or placing.on_sides(self.line, sides, values)
        return placing.side_named(self.asked, sides) or place_of(person, places, True)


def names_unit(results: Results, tokens: Clause) -> bool:
    """Whether these tokens name what a result counts that is gained or spent."""
    gazetteer, meanings = _gazetteer(results.answers)
    found = (
        meanings[label]
        for _, labels in gazetteer.find([each.word for each in tokens])
        for label in labels
    )
    return any(
        role == "unit" and isinstance(words, ResultWords) and words.effect for words, role in found
    )


def words_of_results(results: Results, tokens: Clause) -> set[int]:
    """The places of the tokens that name a result, its unit, or an idea common to all."""
    gazetteer, _ = _gazetteer(results.answers)
    return {at for places, _ in gazetteer.find([each.word for each in tokens]) for at in places}


@lru_cache(maxsize=64)
def _gazetteer(results: Answers) -> tuple[Gazetteer, dict[str, tuple[ResultWords | str, Role]]]:
    """A checker's words, and for each label the result or the idea that it stands for."""
    lists = list(_phrase_lists(results))
    labels = {str(at): list(said) for at, (_, _, said) in enumerate(lists)}
    return Gazetteer(labels), {str(at): (key, role) for at, (key, role, _) in enumerate(lists)}


def _phrase_lists(results: Answers) -> Iterator[tuple[ResultWords | str, Role, Iterator[str]]]:
    for each in results:
        yield each, "unit", phrases(each.unit)
        yield each, "words", phrases(each.words, each.opposite)
        yield each, "opposite", phrases(each.opposite, each.words)
    for name in _COMMON:
        yield name, "words", phrases(ideas()[name].words)
        yield name, "opposite", phrases(ideas()[name].opposite)


def _evaluate(result: str, names: dict[str, Any]) -> Value | None:
    value = names.get(result) if result.isidentifier() else _by_formula(result, names)
    if isinstance(value, str) and fullmatch(r"-?\d+/\d+", value):
        value = Fraction(value)
    if isinstance(value, float | Fraction):
        return int(value) if value == int(value) else float(value)
    return value if isinstance(value, int) else None


def _by_formula(text: str, names: dict[str, Any]) -> Any:
    """None if it uses a name that has no value here, as `unknown` never has."""
    from referee.rules.recipes import formula  # most questions ask for a plain result

    sorts = {bool: formula.FLAG, str: formula.Sort("word"), list: formula.NUMBERS}
    known = {name: each for name, each in names.items() if each is not None}
    kinds = {name: sorts.get(type(each), formula.NUMBER) for name, each in known.items()}
    with suppress(formula.BadFormula, formula.NoValue, KeyError):
        return formula.Formula(text, kinds | {"unknown": formula.NUMBER}).value(known.__getitem__)
    return None
