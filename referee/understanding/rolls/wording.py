"""What a question says about dice and rolls, whatever tables the game has."""

import re
from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from referee.rules.dice_tables import DiceTable
from referee.text.dice import DICE, notation
from referee.text.tokens import Token
from referee.text.utterance import Utterance, grammar
from referee.understanding.rolls.naming import ROLLING, TABLE_WORDS, name_words
from referee.understanding.rolls.values import TypedRoll, is_number, typed_rolls

# Verbs that give a result, and do not by themselves speak of dice.
_GETTING = frozenset(grammar().labels["rolled"]).union(
    ("get", "scored", "score", "came", "comes", "showed", "landed", "total", "font", "eu", "donne")
)
_ASKING = """happen happens happened mean means meaning give gives say says now next please ok
    up out went go look entry row line number effect find found see tell passe arrive veut dire dit
    signifie correspond maintenant viens vient ligne entree numero effet trouve savoir voir
    character personnage perso after apres one sub sous double triple determine determiner
    pick choose decide select choisir"""
FILLER = ROLLING | _GETTING | frozenset(_ASKING.split())  # words that do not change the subject
# After these, a number is not what was rolled: "I didn't roll a 5", "at least 5".
_NOT_THE_ROLL_MARKS = frozenset({"not", "more", "fewer"})
_NOT_THE_ROLL_WORDS = frozenset({"instead", "lieu", "least", "most", "than", "moins", "minus"})
_ROLLER = re.compile(
    r"\b(?:my|our|his|her|their|the|mon|ma|mes|notre|son|sa|ses|le|la) (\w+) "
    r"(?:just |has |a |ont )?(?:rolled|rolls|threw|got|gets|fait|lance|jete|obtenu|obtient|tire)\b"
)
_ON_A = (["on", "a"], ["on", "an"], ["sur", "un"])
_BEFORE_A_DIE = frozenset({"a", "the", "one", "1", "my", "first", "second", "sided"})
_CLAUSE_END = frozenset(",.;:?!(")
_NEAR = 4  # words


class Number:
    """A number that may be the roll, with the few words on each side of it."""

    def __init__(self, typed: TypedRoll, tokens: list[Token]) -> None:
        self.typed = typed
        self._earlier = tokens[: typed.places.start]
        rest = takewhile(lambda each: each.word not in _CLAUSE_END, tokens[typed.places.stop :])
        after = _words(list(rest))[:_NEAR]
        self.before = [token.word for token in _words(self._earlier)[-_NEAR:]]
        self.after = [token.word for token in after]

    @property
    def counts_things(self) -> bool:
        """As in "3 heroes"."""
        return bool(set(name_words(" ".join(self.after[:1]))) - FILLER)

    @property
    def purpose(self) -> str | None:
        """The "hit" of "a 5 to hit"."""
        return self.after[1] if len(self.after) > 1 and self.after[0] in ("to", "pour") else None

    @property
    def is_denied(self) -> bool:
        """Whether it is negated, or only a bound."""
        near = _words(list(takewhile(lambda each: each.word != ",", reversed(self._earlier))))[:3]
        # The grammar marks the "t" of "didn't" only in a line that it takes for English.
        return "didn" in self.before or any(
            each.marks & _NOT_THE_ROLL_MARKS or each.word in _NOT_THE_ROLL_WORDS for each in near
        )

    def is_rolled(self, names_dice: bool) -> bool:
        """Whether the words around it say that it came from dice."""
        if self.counts_things:
            return not ROLLING.isdisjoint(self.before[-2:])
        was_got = not _GETTING.isdisjoint(self.before[-3:]) or self.before[-2:] in _ON_A
        return names_dice or was_got or not ROLLING.isdisjoint(self.before[-3:] + self.after[:3])


class Wording:
    def __init__(self, question: Utterance) -> None:
        named = list(DICE.finditer(question.text))
        tokens = list(_with_plain_dice(question, named))
        said = [token.word for token in _words(tokens)]
        typed = list(typed_rolls(tokens, question.text))
        every = [Number(each, tokens) for each in typed]
        rolled = [number for number in every if number.is_rolled(bool(named))]
        others = (token.word for at, token in enumerate(tokens) if not is_number(tokens, at))

        self.subjects = name_words(" ".join(others))  # the words that could name a table
        self.rollers = frozenset(_ROLLER.findall(" ".join(said)))  # the "hero" of "my hero rolled"
        self.dice = notation(named[0]) if named else None
        self.numbers = rolled or every
        self.says_rolled = bool(rolled)  # that a number came from dice
        self.says_rolling = not ROLLING.isdisjoint(said)
        self.says_table = not TABLE_WORDS.isdisjoint(said)
        self.is_about_rules = bool(question.kinds & {"permission", "how", "odds"})
        self._has_modifier = len(typed) > 1 and any(each.has_sign for each in typed)

    def roll_on(self, table: DiceTable) -> int | None:
        """The roll, if there is just one, with no modifier that may or may not have been added."""
        if len(self.numbers) != 1 or self._has_modifier or self.numbers[0].is_denied:
            return None
        return self.numbers[0].typed.on(table)


def _words(tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if token.form or token.word.isalnum()]


def _with_plain_dice(question: Utterance, named: list[re.Match[str]]) -> Iterator[Token]:
    """The tokens, with "2d6" and "two dice" as the one word "dice", so that neither is a roll."""
    for at, token in enumerate(question.tokens):
        before, after = question.token(at - 1).word, question.token(at + 1).word
        is_die = question.text[token.start : token.end].lower() == "die"
        if dice := next((each for each in named if each.start() <= token.start < each.end()), None):
            if token.end >= dice.end():
                yield Token("dice", *dice.span())
        elif is_die and at and before not in _BEFORE_A_DIE and after not in ("roll", "result"):
            yield replace(token, word="died")  # the verb, which is folded to "dice" like the noun
        elif not (token.value in (1, 2, 3) and token.form != "ordinal" and after == "dice"):
            yield token
