"""The record that a checker keeps as it rules: steps, numbers, caveats and the verdict."""

from collections.abc import Mapping
from typing import NoReturn

from referee.rules.digest import Digest
from referee.rules.ruling import Caveat, Chart, Drawing, NoRuling, Step
from referee.text.phrase import Phrase
from referee.text.words import Language

_HOUSE_RULE = Phrase(
    "{name} is {value} at your table; the rules have {printed}.",
    "{name} vaut {value} à votre table ; la règle donne {printed}.",
)
_FILLED_IN = Phrase(
    "{name} is missing from the text; {value} is the value that you gave.",
    "{name} manque dans le texte ; {value} est la valeur que vous avez donnée.",
)


class Trace:
    """A `key` names a saying of the game. Its `rule`, or the one given, is cited."""

    def __init__(
        self, game: str, digest: Digest, cites: str, language: Language, house: Mapping[str, int]
    ) -> None:
        self.game = game
        self.digest = digest
        self.language = language
        self.house = house
        self.steps: list[Step] = []
        self.caveats: list[Caveat] = []
        self.figures: list[Chart | Drawing] = []
        self.conclusion: Step | None = None
        self.set_aside: set[str] = set()
        self.house_numbers: dict[str, int] = {}  # those that were used
        self._own_rule = self._decisive = cites
        self._cited: dict[str, None] = {}

    @property
    def rules(self) -> list[str]:
        """Every rule that the ruling rests on, the decisive one first."""
        return list({self._decisive: None} | self._cited)

    def say(self, key: str, /, **values: object) -> str:
        return self.digest.sayings[key].fill(self.language, values, self.say)

    def cite(self, rule: str) -> str:
        if rule not in self.digest.rules:
            raise KeyError(f"{self.game} has no rule {rule}")
        self._cited[rule] = None
        return f"{self.game}.{rule}"

    def rest_on(self, rule: str) -> None:
        """For a checker that serves several rules: the one that this case comes under."""
        self._own_rule = self._decisive = rule

    def number(self, name: str) -> int:
        """A named number, as the players have set it or else as the rules have it."""
        rule, number = self.digest.numbers[name]
        cited = self.cite(rule)
        value = self.house.get(name, number.value)
        if value != number.value and value is not None:
            self.house_numbers[name] = value
            phrase = _FILLED_IN if number.value is None else _HOUSE_RULE
            text = phrase.say(self.language, name=name, value=value, printed=number.value)
            self._warn(Caveat(text, "house_rule", cited))
        elif number.caveat:
            self.caveat(number.caveat)
        if value is None:
            self.need(name, rule=rule)
        return value

    def step(self, key: str, /, rule: str | None = None, **values: object) -> None:
        self.settle()
        self.steps.append(Step(self.say(key, **values), self.cite(self._rule_of(key, rule))))

    def verdict(self, key: str, /, rule: str | None = None, **values: object) -> None:
        self.settle()
        self._decisive = self._rule_of(key, rule)
        self.conclusion = Step(self.say(key, **values), self.cite(self._decisive))

    def settle(self) -> None:
        """A verdict that is not the last word was a step."""
        if self.conclusion:
            self.steps.append(self.conclusion)
            self.conclusion = None

    def caveat(self, name: str) -> None:
        rule, flaw = self.digest.caveats[name]
        self._warn(Caveat(flaw[self.language], flaw.standing, self.cite(rule)))

    def show(self, figure: Chart | Drawing) -> None:
        self.figures.append(figure)

    def ignore(self, *inputs: str) -> None:
        """These defaults play no part in this ruling, so they are not listed as assumed."""
        self.set_aside.update(inputs)

    def need(self, *inputs: str, rule: str | None = None) -> NoReturn:
        """Ask for optional inputs that this case cannot do without."""
        self._decisive = rule or self._own_rule
        raise NoRuling("needs_input", missing=inputs)

    def ask(self, input: str, key: str, /, **values: object) -> NoReturn:
        """Ask for one input, with a question that says more than its label can."""
        self._decisive = self._own_rule
        raise NoRuling("needs_input", self.say(key, **values), (input,))

    def impossible(self, key: str, /, rule: str | None = None, **values: object) -> NoReturn:
        """The situation cannot occur."""
        self._decisive = self._rule_of(key, rule)
        raise NoRuling("invalid", self.say(key, **values))

    def silent(self, key: str, /, rule: str | None = None, **values: object) -> NoReturn:
        """The situation can occur, and the rules leave it out."""
        self._decisive = self._rule_of(key, rule)
        raise NoRuling("not_found", self.say(key, **values))

    def _rule_of(self, key: str, rule: str | None) -> str:
        return rule or self.digest.sayings[key].rule or self._own_rule

    def _warn(self, caveat: Caveat) -> None:
        if caveat not in self.caveats:
            self.caveats.append(caveat)
