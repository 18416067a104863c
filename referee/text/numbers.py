"""Read numbers written as French or English words, with text2num."""

from collections.abc import Sequence
from contextlib import suppress

from text_to_num import text2num

# text2num has no list of its words, and also takes "o", "ones" and "neufs" for numbers.
_WORDS = {
    "fr": """un une deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze
        seize vingt vingts trente quarante cinquante soixante septante huitante octante nonante cent
        cents mille""",
    "en": """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
        fifteen sixteen seventeen eighteen nineteen twenty thirty forty fourty fifty sixty seventy
        eighty ninety hundred thousand""",
}
CARDINALS: dict[str, int] = {
    word: text2num(word, language) for language, words in _WORDS.items() for word in words.split()
}
_BEFORE_FRENCH_NOUN = ("au", "du", "le", "un", "mon", "ce", "notre", "votre", "chaque")
_LONGEST = 12  # words in one number

# Listed here because text2num reads French ordinals only with their accents.
_ORDINALS = (
    "first premier premiere",
    "second seconde deuxieme",
    "third troisieme",
    "fourth quatrieme",
    "fifth cinquieme",
    "sixth sixieme",
    "seventh septieme",
    "eighth huitieme",
    "ninth neuvieme",
    "tenth dixieme",
    "eleventh onzieme",
    "twelfth douzieme",
    "thirteenth treizieme",
    "fourteenth quatorzieme",
    "fifteenth quinzieme",
    "sixteenth seizieme",
)
ORDINALS = {word: n for n, words in enumerate(_ORDINALS, 1) for word in words.split()}


def number_at(words: Sequence[str], at: int) -> tuple[int, int] | None:
    """The longest number that starts at a folded word, and the place after it.

    "vingt et un" is 21, and "six four one" starts with 6.
    """
    is_oven = words[at] == "four" and at and words[at - 1] in _BEFORE_FRENCH_NOUN
    if words[at] not in CARDINALS or is_oven:
        return None
    end = at + 1
    while end < min(len(words), at + _LONGEST) and _may_continue(words, end):
        end += 1
    for after in range(end, at + 1, -1):
        for language in _WORDS:
            with suppress(ValueError):
                return text2num(" ".join(words[at:after]), language), after
    return CARDINALS[words[at]], at + 1


def _may_continue(words: Sequence[str], at: int) -> bool:
    """Whether a word may be part of the number before it.

    Players list their scores and dice, so "vingt et trois" and "zero six" are two numbers each.
    """
    before, word, after = words[at - 1], words[at], words[at + 1] if at + 1 < len(words) else ""
    if word == "et":
        return after in ("un", "une", "onze") and 20 <= CARDINALS.get(before, 0) < 100
    if word == "and":
        return after in CARDINALS and before in ("hundred", "thousand")
    return word in CARDINALS and "zero" not in (before, word)
