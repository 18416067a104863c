"""Numbers written as French or English words."""

from collections.abc import Sequence

_FRENCH = """zero un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze
    seize"""
_ENGLISH = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = {"vingt": 20, "vingts": 20, "trente": 30, "quarante": 40, "cinquante": 50, "soixante": 60}
_TENS |= {"septante": 70, "huitante": 80, "nonante": 90, "twenty": 20, "thirty": 30, "forty": 40}
_TENS |= {"fourty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90}
_HUNDRED = ("cent", "cents", "hundred")
_SMALL = {word: n for words in (_FRENCH, _ENGLISH) for n, word in enumerate(words.split())}
_SMALL |= {"une": 1}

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
CARDINALS = _SMALL | _TENS | dict.fromkeys(_HUNDRED, 100)


def number_at(words: Sequence[str], at: int) -> tuple[int, int] | None:
    """The number that starts at a folded word, and the place after it: "vingt et un" is 21."""
    if words[at] not in CARDINALS:
        return None
    value, at = _below_hundred(words, at) if words[at] not in _HUNDRED else (1, at)
    if value < 10 and _word(words, at) in _HUNDRED:
        value, at = 100 * value, at + 1
        rest = at + (_word(words, at) == "and")
        if CARDINALS.get(_word(words, rest), 100) < 100:
            more, at = _below_hundred(words, rest)
            value += more
    return value, at


def _below_hundred(words: Sequence[str], at: int) -> tuple[int, int]:
    first = words[at]
    value, at = CARDINALS[first], at + 1
    if first == "quatre" and _word(words, at) in ("vingt", "vingts"):
        value, at = 80, at + 1
    if first == "dix" and _word(words, at) in ("sept", "huit", "neuf"):
        return value + _SMALL[words[at]], at + 1
    if value < 20:
        return value, at
    if _word(words, at) == "et" and _word(words, at + 1) in ("un", "une", "onze"):
        at += 1
    # French counts on to 19 after sixty and eighty.
    most = 19 if first in ("soixante", "quatre") else 9
    if 0 < _SMALL.get(_word(words, at), 0) <= most:
        units, after = _below_hundred(words, at)
        if units <= most:
            return value + units, after
    return value, at


def _word(words: Sequence[str], at: int) -> str:
    return words[at] if at < len(words) else ""
