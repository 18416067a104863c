"""What a question says about dice and rolls, whatever tables the game has."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from msgspec.structs import replace

from referee.text.dice import DICE, notation
from referee.text.language import QUESTION_WORDS
from referee.text.question_kinds import question_kinds
from referee.text.tokens import Token
from referee.text.utterance import Utterance
from referee.text.words import words
from referee.understanding.rolls.labels import Label
from referee.understanding.rolls.naming import ROLLING, TABLE_WORDS, name_words
from referee.understanding.rolls.numbers import Number, only_words
from referee.understanding.rolls.values import is_number, typed_rolls

_ROLLER = re.compile(
    r"\b(?:my|our|his|her|their|the|mon|ma|mes|notre|son|sa|ses|le|la) (\w+) "
    r"(?:just |has |a |ont )?(?:rolled|rolls|threw|got|gets|fait|lance|jete|obtenu|obtient|tire)\b"
)
_REQUEST = re.compile(r"(?i)(?:can you|could you|tu peux|peux.tu) (?:look|check|tell|me |regarde)")
_LINKS = frozenset({"de", "des", "du", "d", "of", "en"})  # within a name
_AFTER_A_NAME = frozenset({"", ",", ":", "de", "des", "du", "of", "for"})
_AFTER_A_DIE = frozenset({"roll", "result", "shows", "showed", "says", "gives", "gave", "came"})
_BEFORE_A_DIE = frozenset({"a", "the", "one", "1", "my", "first", "second", "sided"})


class Wording:
    """`labels` are the numbers and letters that belong to a name: the 2 of "level 2"."""

    def __init__(self, question: Utterance, labels: list[Label]) -> None:
        starts = {label.start for label in labels}
        named = [found for found in DICE.finditer(question.text) if found.start() not in starts]
        tokens = [
            Token("next", token.start, token.end)  # a word that says nothing
            if any(label.start <= token.start < label.end for label in labels)
            else token
            for token in _with_plain_dice(question, named)
        ]
        typed = [Number(each, tokens) for each in typed_rolls(tokens, question.text)]
        others = (token.word for at, token in enumerate(tokens) if not is_number(tokens, at))

        self.words = frozenset(token.word for token in only_words(tokens))
        self.labels = labels
        self.modifiers = [each for each in typed if each.modifier is not None and typed[1:]]
        self.every = [number for number in typed if number not in self.modifiers]
        rolled = [number for number in self.every if number.is_rolled(bool(named))]
        self.numbers = rolled or self.every  # those that may be the roll
        self.all_dice = list(map(notation, named))
        self.dice = self.all_dice[0] if named else None

        # The words that could name a table, and those that are plainly given as its name.
        self.subjects = name_words(" ".join(others)) + [label.text for label in labels]
        self.subjects += _question_words_as_names(tokens)
        if {"combien", "many"} & self.words and "number" not in self.subjects:
            self.subjects.append("number")  # "how many moons?" asks for "Number of moons"
        self.focus = frozenset(_focus(tokens, self.numbers))
        # The "hero" of "my hero rolled", and the "cards" of "9 cards".
        self.rollers = frozenset(_ROLLER.findall(" ".join(token.word for token in tokens)))
        self.counted = {n.after[0] for n in self.every if n not in self.numbers and n.counts_things}
        # The "shield" of "+1 for my shield" only explains the modifier.
        added = [n for n in typed if n in self.modifiers or "+" in n.typed.links]
        self.reasons = {word for n in added if n.is_for_something for word in n.after}
        self._sequence = [token.word for token in tokens if token.word not in _LINKS]

        self.says_rolled = bool(rolled)  # that a number came from dice
        self.says_rolling = not ROLLING.isdisjoint(self.words)
        self.says_table = not TABLE_WORDS.isdisjoint(self.words)
        self.is_question = bool(question.kinds) or "?" in question.text
        last_clause = re.split(r"[,.;:]", question.text)[-1]
        asks_result = self.says_rolled and "open" in question_kinds(words(last_clause))
        asks_result = asks_result or bool(_REQUEST.match(question.text))
        of_rules = {"how", "odds"} if asks_result else {"how", "odds", "permission"}
        self.is_about_rules = bool(question.kinds & of_rules)

    def beside(self, named: frozenset[str]) -> set[str]:
        """The words that stand next to these, and may be more of the same name."""
        pairs = (pair for pair in pairwise(self._sequence) if not named.isdisjoint(pair))
        return {word for pair in pairs for word in pair if word in self.subjects} - named


def _question_words_as_names(tokens: list[Token]) -> list[str]:
    """The "where" of "the Where table", "where: 3" and "a 3 for where"."""
    said = ["", *(token.word for token in tokens), ""]
    return [
        word
        for before, word, after in zip(said, said[1:], said[2:], strict=False)
        if word in QUESTION_WORDS
        and (
            (after in TABLE_WORDS and before in ("the", ""))
            or (before in TABLE_WORDS and (after in _AFTER_A_NAME or after.isdecimal()))
            or (not before and (after in (":", ",") or after.isdecimal()))
            or (before in ("for", "pour") and after in ("", "?"))
        )
    ]


def _focus(tokens: list[Token], numbers: list[Number]) -> Iterator[str]:
    """The words that are given as the table's name: beside "table", or after "a 5 for"."""
    said = [token.word for token in tokens]
    for at in (at for at, word in enumerate(said) if word in TABLE_WORDS):
        yield from takewhile(name_words, reversed(said[:at]))
        yield from name_words(" ".join(takewhile(str.isalpha, said[at + 1 : at + 6])))
    for number in numbers:
        if number.is_for_something:
            yield from name_words(" ".join(number.after))


def _with_plain_dice(question: Utterance, named: list[re.Match[str]]) -> Iterator[Token]:
    """The tokens, with "2d6" and "two dice" as the one word "dice", so that neither is a roll."""
    for at, token in enumerate(question.tokens):
        before, after = question.token(at - 1).word, question.token(at + 1).word
        is_die = question.text[token.start : token.end].lower() == "die"
        if dice := next((each for each in named if each.start() <= token.start < each.end()), None):
            if token.end >= dice.end():
                yield Token("dice", *dice.span())
        elif is_die and at and before not in _BEFORE_A_DIE and after not in _AFTER_A_DIE:
            yield replace(token, word="died")  # the verb, which is folded to "dice" like the noun
        elif not (token.value in (1, 2, 3) and token.form != "ordinal" and after == "dice"):
            yield token
