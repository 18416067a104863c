"""Find the things that a book gives two names: "followers (meeples)", "a row, called the Quay"."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from referee.text.icons import without_icons
from referee.text.language import STOP_WORDS
from referee.text.terms import term
from referee.text.words import Language, words

_NAME = r"[^\W\d_]+(?:[ '’-][^\W\d_]+){0,2}"
_SECOND_NAME = re.compile(
    rf" \((?:(?:or|ou|i\.e\.|aka|called|appelée?s?|=) )?[«“\" ]*({_NAME})[»”\" ]*\)"
    r"|,? \(?(?:(?:is|are|will be|est|sont|sera|seront) )?(?:also |aussi )?"
    r"(?:called|known as|referred to as|appelée?s?|nommée?s?) (?:ici )?"
    rf"(?:(?:the|an?|les?|la|une?) |l['’])?(?:[«“\"] ?({_NAME})|([^\W\d_]+))"
)
# A bracket that opens so is a remark, and no name.
_REMARK = re.compile(
    r"see|voir|cf|page|fig|icon|not|non|only|face|round|arrondi|option|facultati|inclu|except|sauf"
    r"|max|min|even|meme|one|two|three|four|deux|trois|quatre|each|chaque|all|tou[st]|above|below"
    r"|always|under|most|plus|obligatoire|probablement|parfois"
)
_REACH = 60  # characters, before the second name
_MOST, _MOST_NAMES = 300, 2  # pairs in a book, and for one thing


def definitions(texts: Iterable[tuple[str, Language | None]]) -> list[tuple[str, str]]:
    """Each pair of names as their terms, both ways round."""
    pairs = (pair for text, language in texts if language for pair in _pairs(text, language))
    every = list(dict.fromkeys(pairs))
    uses = Counter(name for pair in every for name in pair)  # one that is in many is a mere label
    found = [pair for pair in every if max(uses[name] for name in pair) <= _MOST_NAMES][:_MOST]
    return found + [(other, name) for name, other in found]


def _pairs(text: str, language: Language) -> Iterator[tuple[str, str]]:
    text, small = without_icons(text), STOP_WORDS[language]
    for found in _SECOND_NAME.finditer(text):
        second = words(next(filter(None, found.groups())))
        clause = re.split(r"[.,;:•()\d]", text[max(0, found.start() - _REACH) : found.start()])[-1]
        before = words(clause)
        if not before or {before[-1], *second} & small - {"de", "of"} or _REMARK.match(second[0]):
            continue
        initials = [word for word in before if word not in small][-len(second[0]) :]
        if second == ["".join(word[0] for word in initials)]:  # "victory points (VP)"
            first = before[len(before) - 1 - before[::-1].index(initials[0]) :]
        elif found[1] and len(before) > 2:
            continue  # within a sentence, a bracket is seldom another name
        else:
            first = [word for word in before[-2:] if word not in small]
        # Of "military buildings (red cards)", the words that tell are "military" and "red".
        names = [" ".join(term(word, language) for word in each) for each in (first, second)]
        if names[0] != names[1] and len(second[0]) > 1:
            yield names[0], names[1]
            if len(first) == len(second) == 2:
                telling = -1 if language == "fr" else 0
                yield term(first[telling], language), term(second[telling], language)
