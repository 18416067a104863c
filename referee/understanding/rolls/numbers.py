"""Tell what each number of a question is by the words around it: a roll, a modifier, a count."""

from itertools import takewhile

from referee.text.tokens import Token
from referee.text.utterance import grammar
from referee.understanding.rolls.naming import ROLLING, TABLE_WORDS, name_words
from referee.understanding.rolls.values import TypedRoll

# Verbs that give a result, and do not by themselves speak of dice.
_GIVING = "get scored score came comes shows showed landed total font eu donne sorti tombe"
_GETTING = frozenset(grammar().labels["rolled"]).union(_GIVING.split())
_ASKING = """happen happens happened mean means meaning give gives say says now next please ok
    up out went go look entry row line number effect find found see tell passe arrive veut dire dit
    signifie correspond maintenant viens vient ligne entree numero effet trouve savoir voir
    character personnage perso after apres one sub sous double triple determine determiner
    pick choose decide select choisir bonus malus modifier modificateur penalty
    add ajoute minus including natural naturel first second premier deuxieme tens units column
    colonne read lire just juste quoi kind sorte ca case less than didn plus moins
    test check failed rate under"""
FILLER = ROLLING | _GETTING | frozenset(_ASKING.split())  # words that do not change the subject
# After these, a number is not what was rolled: "I didn't roll a 5", "at least 5".
_NOT_THE_ROLL_MARKS = frozenset({"not", "more", "fewer"})
_NOT_THE_ROLL_WORDS = frozenset({"instead", "lieu", "least", "most", "than", "moins", "minus"})
_ON_A = (["on", "a"], ["on", "an"], ["sur", "un"])
_FOR = frozenset({"for", "pour", "on", "sur"})
_MODIFIERS = frozenset({"bonus", "modifier", "modificateur", "mod", "dm", "malus", "penalty"})
_LESS = frozenset({"minus", "moins", "subtract", "retire", "malus", "penalty"})
_MORE = frozenset({"add", "adding", "ajoute"})
_TOTAL = frozenset({"total", "altogether", "modified", "modifie", "final", "soit"})
_SKIPPED = frozenset({"of", "de", "a", "un", "is", "my", "mon"})  # "a bonus of 2"
_CLAUSE_END = frozenset(",.;:?!(")
_NEAR = 4  # words


class Number:
    """A number that may be the roll, with the few words on each side of it."""

    def __init__(self, typed: TypedRoll, tokens: list[Token]) -> None:
        self.typed = typed
        self._earlier = tokens[: typed.places.start]
        rest = takewhile(lambda each: each.word not in _CLAUSE_END, tokens[typed.places.stop :])
        self._clause = [token.word for token in only_words(list(rest))]
        self.before = [token.word for token in only_words(self._earlier)[-_NEAR:]]
        self.after = self._clause[:_NEAR]

    @property
    def counts_things(self) -> bool:
        """As in "3 heroes"."""
        return bool(set(name_words(" ".join(self.after[:1]))) - FILLER)

    @property
    def purpose(self) -> str | None:
        """The "hit" of "a 5 to hit"."""
        return self.after[1] if len(self.after) > 1 and self.after[0] in ("to", "pour") else None

    def is_denied(self, name: list[str]) -> bool:
        """Whether it is negated, or only a bound. The "short" of a table's `name` does neither."""
        clause = takewhile(lambda each: each.word != ",", reversed(self._earlier))
        near = [each for each in only_words(list(clause))[:3] if each.word not in name]
        # The grammar marks the "t" of "didn't" only in a line that it takes for English.
        return "didn" in self.before or any(
            each.marks & _NOT_THE_ROLL_MARKS or each.word in _NOT_THE_ROLL_WORDS for each in near
        )

    @property
    def is_for_something(self) -> bool:
        """As in "a 5 for the weather"."""
        return not _FOR.isdisjoint(self.after[:1])

    @property
    def is_total(self) -> bool:
        return not _TOTAL.isdisjoint(self.before[-3:] + self.after[:2]) and self.modifier is None

    @property
    def modifier(self) -> int | None:
        """What it adds, if it is a modifier: "+1", "minus 2", "a bonus of 3"."""
        if len(self.typed.numbers) != 1:
            return None
        value, cues = self.typed.numbers[0], self._cues
        if cues & _LESS or self.typed.is_negated:
            return -abs(value)
        return value if self.typed.has_sign or cues & (_MORE | _MODIFIERS) else None

    def is_still_to_add(self, roll: "Number") -> bool:
        """Whether this modifier is not in the roll yet. In "I got 5 with +1", it may be."""
        is_named = bool(self._cues & (_LESS | _MORE | _MODIFIERS))
        if {"with", "avec"}.isdisjoint(self.before):
            return is_named or self.typed.has_sign
        return is_named and not ROLLING.isdisjoint(roll.before)

    @property
    def _cues(self) -> frozenset[str]:
        """The word before it, and the noun after it, which may say that it is a modifier."""
        if self.before[-2:] in (["moins", "de"], ["au", "moins"]):
            return frozenset()
        before = [word for word in self.before if word not in _SKIPPED][-1:]
        after = [word for word in self.after if word not in _SKIPPED][:1]
        return frozenset(before) | _MODIFIERS.intersection(after)

    def is_rolled(self, names_dice: bool) -> bool:
        """Whether the words around it say that it came from dice."""
        if self.counts_things:
            return not ROLLING.isdisjoint(self.before[-2:])
        was_got = not _GETTING.isdisjoint(self.before[-3:]) or self.before[-2:] in _ON_A
        if self.after[:1] in (["on"], ["sur"]) and not TABLE_WORDS.isdisjoint(self._clause):
            was_got = was_got or self.before[-1:] not in (["of"], ["de"])  # "the odds of 7 on…"
        elif self.after[:1] in (["on"], ["sur"]):
            was_got = was_got or self.before[-1:] in (["a"], ["an"], ["un"])  # "a 4 on Omens"
        return names_dice or was_got or not ROLLING.isdisjoint(self.before[-3:] + self.after[:3])


def only_words(tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if token.form or token.word.isalnum()]
