"""Which game a question is about."""

import re
from collections.abc import Mapping

from rapidfuzz import fuzz, process

from referee.text.language import SMALL_WORDS
from referee.text.words import fold, spans

_LONGEST_NAME = 6  # words
_SMALL = SMALL_WORDS["fr"] | SMALL_WORDS["en"]


def named_in(question: str, names: Mapping[str, str]) -> tuple[list[str], str]:
    """The games that a question names, even misspelt, and the question without their names."""
    joined = {name.replace("-", ""): id for name, id in names.items()}
    found = spans(question)
    folded = [fold(word[0]) for word in found]
    matches = []
    for start in range(len(found)):
        for end in range(start + 1, min(start + _LONGEST_NAME, len(found)) + 1):
            typed = "".join(folded[start:end])
            if typed in joined and typed not in _SMALL and not typed.isdigit():
                matches.append((100.0, end - start, start, joined[typed]))
            elif len(typed) > 5 and end - start < 3 and _SMALL.isdisjoint(folded[start:end]):
                near = process.extractOne(typed, joined.keys(), scorer=fuzz.ratio, score_cutoff=85)
                if near and abs(len(near[0]) - len(typed)) < 2 and not re.search(r"\d", typed):
                    matches.append((near[1], end - start, start, joined[near[0]]))
    games: dict[str, None] = {}
    taken: set[int] = set()
    for _, length, start, id in sorted(matches, reverse=True):
        if taken.isdisjoint(places := range(start, start + length)):
            taken.update(places)
            games[id] = None
    for place in sorted(taken, reverse=True):
        question = question[: found[place].start()] + question[found[place].end() :]
    return list(games), question.strip(" ,:")
