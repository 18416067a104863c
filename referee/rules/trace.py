"""What a checker records while it runs: steps, numbers, citations, caveats and the verdict."""

from collections.abc import Mapping
from typing import Any, NoReturn

from referee.rules.digest import Digest
from referee.rules.ruling import Caveat, Chart, Drawing, NoRuling, Step
from referee.text.phrase import Phrase
from referee.text.words import Language

Sentence = str | Phrase  # the key of one of the game's sayings, or the phrase itself
VERBATIM = Phrase("{text}", "{text}")  # for a user's text, which must never be used as a format

_HOUSE_RULE = Phrase(
    "{name} is {value} at your table; the rules have {printed}.",
    "{name} vaut {value} à votre table ; la règle donne {printed}.",
)
_FILLED_IN = Phrase(
    "{name} is missing from the text; {value} is the value that you gave.",
    "{name} manque dans le texte ; {value} est la valeur que vous avez donnée.",
)


class Trace:
    """A sentence cites the `rule` given with it, else its saying's, else the checker's own."""

    def __init__(
        self, game: str, digest: Digest, cites: str, language: Language, house: Mapping[str, int]
    ) -> None:
        self.game = game
        self.digest = digest
        self.language = language
        self.house = house
        self.understood: dict[str, Any] | None = {}  # the inputs to report; None for no report
        self.passages: list[str] = []  # ids of those that it cites directly, not through a rule
        self.steps: list[Step] = []
        self.caveats: list[Caveat] = []
        self.figures: list[Chart | Drawing] = []
        self.conclusion: Step | None = None
        self.marks = ""  # words that find the deciding sentence, besides the verdict's
        self.ignored: set[str] = set()  # inputs whose defaults are not listed as assumed
        self._own_rule = self._decisive = cites
        self._cited: dict[str, None] = {}

    @property
    def rules(self) -> list[str]:
        """Every rule that the ruling rests on, the decisive one first."""
        cited = {self._decisive: None} | self._cited
        return [rule for rule in cited if rule and rule not in self.passages]

    def say(self, sentence: Sentence, /, **values: object) -> str:
        """Fill in a sentence, in the player's language."""
        phrase = self.digest.sayings[sentence] if isinstance(sentence, str) else sentence
        return phrase.fill(self.language, values, self.say)

    def cite(self, rule: str) -> str:
        """Cite a rule, or one of `passages`, and return its full id."""
        if rule in self.passages:
            return rule
        if rule not in self.digest.rules:
            raise KeyError(f"{self.game} has no rule {rule}")
        self._cited[rule] = None
        return f"{self.game}.{rule}"

    def rest_on(self, rule: str) -> None:
        """For a checker that serves several rules: say which one this case comes under."""
        self._own_rule = self._decisive = rule

    def number(self, name: str) -> int:
        """A named number, as the players have set it or else as the rules have it."""
        rule, number = self.digest.numbers[name]
        cited = self.cite(rule)
        value = self.house.get(name, number.value)
        if value != number.value and value is not None:
            phrase = _FILLED_IN if number.value is None else _HOUSE_RULE
            text = phrase.say(self.language, name=name, value=value, printed=number.value)
            self._warn(Caveat(text, "house_rule", cited))
        elif number.caveat:
            self.caveat(number.caveat)
        if value is None:
            self.need(name, rule=rule)
        return value

    def limit(self, name: str) -> int:
        """A named number that only bounds what can occur, and so is not cited."""
        return self.house.get(name, self.digest.numbers[name][1].value or 0)

    def step(self, sentence: Sentence, /, rule: str | None = None, **values: object) -> None:
        self.settle()
        text = self.say(sentence, **values)
        self.steps.append(Step(text, self.cite(self._rule_of(sentence, rule))))

    def multiply(self, sentence: Sentence, count: int, rate: str, /, **values: object) -> int:
        """Multiply by the named number `rate`, in a step with {count}, {rate} and {total}."""
        each = self.number(rate)
        self.step(sentence, None, count=count, rate=each, total=count * each, **values)
        return count * each

    def verdict(self, sentence: Sentence, /, rule: str | None = None, **values: object) -> None:
        self.settle()
        self._decisive = self._rule_of(sentence, rule)
        self.marks = self.digest.sayings[sentence].marks if isinstance(sentence, str) else ""
        self.conclusion = Step(self.say(sentence, **values), self.cite(self._decisive))

    def settle(self) -> None:
        """Turn the verdict so far into a step, because more follows it."""
        if self.conclusion:
            self.steps.append(self.conclusion)
            self.conclusion = None

    def caveat(self, name: str) -> None:
        rule, flaw = self.digest.caveats[name]
        self._warn(Caveat(flaw[self.language], flaw.standing, self.cite(rule)))

    def show(self, figure: Chart | Drawing) -> None:
        self.figures.append(figure)

    def ignore(self, *inputs: str) -> None:
        """Leave these defaults out of `assumed`, since they play no part in this ruling."""
        self.ignored.update(inputs)

    def assume(self, *inputs: str) -> None:
        """List these empty defaults in `assumed`. Otherwise None and () mean only "not said"."""
        self.ignored.difference_update(inputs)

    def need(self, *inputs: str, rule: str | None = None) -> NoReturn:
        """Stop, and ask for optional inputs that this case cannot do without."""
        self._decisive = rule or self._own_rule
        raise NoRuling("needs_input", missing=inputs)

    def ask(self, input: str, sentence: Sentence, /, **values: object) -> NoReturn:
        """Stop, and ask for one input with a question that says more than its label."""
        self._decisive = self._own_rule
        raise NoRuling("needs_input", self.say(sentence, **values), (input,))

    def impossible(
        self, sentence: Sentence, /, rule: str | None = None, **values: object
    ) -> NoReturn:
        """Stop: the situation cannot occur."""
        self._decisive = self._rule_of(sentence, rule)
        raise NoRuling("invalid", self.say(sentence, **values))

    def silent(self, sentence: Sentence, /, rule: str | None = None, **values: object) -> NoReturn:
        """Stop: the situation can occur, and the rules do not cover it."""
        self._decisive = self._rule_of(sentence, rule)
        raise NoRuling("not_found", self.say(sentence, **values))

    def _rule_of(self, sentence: Sentence, rule: str | None) -> str:
        of_saying = self.digest.sayings[sentence].rule if isinstance(sentence, str) else None
        return rule or of_saying or self._own_rule

    def _warn(self, caveat: Caveat) -> None:
        if caveat not in self.caveats:
            self.caveats.append(caveat)
