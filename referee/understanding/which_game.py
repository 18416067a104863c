"""Which game a question is about: by a name in it, or by words that only one game has."""

import math
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path

import msgspec
from rapidfuzz import fuzz, process

from referee.search.glossary import alike
from referee.text.chat import spelt_out
from referee.text.language import SMALL_WORDS
from referee.text.terms import stems
from referee.text.words import fold, spans, words

PROFILE = "profile.json"  # of a built-in game: in what share of its questions each stem stands

_LONGEST_NAME = 8  # words
_SMALL = SMALL_WORDS["fr"] | SMALL_WORDS["en"]
_BEFORE_A_NAME = ("dans", "a", "au", "pour", "sur", "in", "at", "for", "playing")
_UNHEARD = 0.002  # the share taken for a word that a game's questions never had
_IN_A_BOOK = 0.06  # and for one that only a user's rulebook has


def named_in(
    question: str, names: Mapping[str, str], is_word: Callable[[str, str], bool] = lambda *_: False
) -> tuple[list[str], str]:
    """The games that a question names, even misspelt, and the question without their names.

    `is_word` tells a word that is no misspelling of a game: an astronaut is not Astronuts.
    """
    joined = {name.replace("-", ""): id for name, id in names.items()}
    spelt = list(joined)
    found = spans(question)
    folded = [fold(word[0]) for word in found]
    matches = []
    for start in range(len(found)):
        for end in range(start + 1, min(start + _LONGEST_NAME, len(found)) + 1):
            typed = "".join(folded[start:end])
            if typed in joined and typed not in _SMALL and not typed.isdigit():
                matches.append((end - start, 100.0, start, joined[typed]))
            elif (
                len(typed) > 5 and end - start < 4 and not {folded[start], folded[end - 1]} & _SMALL
            ):
                near = process.extractOne(typed, spelt, scorer=fuzz.ratio, score_cutoff=85)
                if (
                    near
                    and abs(len(near[0]) - len(typed)) < 2
                    and _digits(near[0]) == _digits(typed)
                    and not is_word(typed, joined[near[0]])
                ):
                    is_whole = all(len(word) > 1 or word.isdigit() for word in folded[start:end])
                    matches.append(((end - start) * is_whole, near[1], start, joined[near[0]]))
    places: dict[range, str] = {}
    for length, _, start, id in sorted(matches, reverse=True):
        span = range(start, start + length)
        if length and not any(set(span) & set(other) for other in places):
            places[span] = id

    def is_set_apart(span: range) -> bool:
        before = folded[span.start - 1] if span.start else "in"
        return before in _BEFORE_A_NAME or len(span) > 1 or found[span.start][0][0].isupper()

    # In a large library some game is called "Attack" or "Colony".
    places = {span: id for span, id in places.items() if is_set_apart(span)} or places
    for span in sorted(places, key=lambda each: -each.start):
        question = question[: found[span.start].start()] + question[found[span[-1]].end() :]
    return list(dict.fromkeys(places.values())), question.strip(" ,:")


def _digits(text: str) -> str:
    return "".join(filter(str.isdigit, text))


def subjects(question: str) -> list[str]:
    said = (each for word in words(question) for each in spelt_out(word))
    return list(dict.fromkeys(word for word in said if word not in _SMALL and not word.isdigit()))


@cache
def profile(folder: Path) -> dict[str, float]:
    path = folder / PROFILE
    return msgspec.json.decode(path.read_bytes(), type=dict[str, float]) if path.exists() else {}


def evidence(
    question: str,
    profiles: Mapping[str, Mapping[str, float]],
    using: Callable[[Iterable[str]], Mapping[str, list[str]]] | None,
) -> dict[str, float]:
    """How strongly the words point to each game. `using` gives the books that have each stem."""
    said = {word: stems(word) for word in subjects(question)}
    kin = {word: {s for each in alike(word) for s in stems(each)} for word in said} if using else {}
    users = (
        using({stem for each in (*said.values(), *kin.values()) for stem in each}) if using else {}
    )
    found = dict.fromkeys(profiles, 0.0)
    for word, own in said.items():
        shares = {id: max(each.get(stem, 0) for stem in own) for id, each in profiles.items()}
        # Any long book has the words that questions have, so those count for less.
        heard = sorted(filter(None, shares.values()))
        in_a_book = max(heard[len(heard) // 2], _IN_A_BOOK / 4) if heard else _IN_A_BOOK
        for frames, share in ((kin.get(word, ()), in_a_book / 4), (own, in_a_book)):
            having = {id for stem in frames for id in users.get(stem, ())} - set(profiles)
            shares |= dict.fromkeys(having, share / (1 + math.log(len(having) or 1)))
        usual = _UNHEARD + sorted(shares.get(id, 0) for id in profiles)[len(profiles) // 2]
        for id, share in shares.items():
            found[id] = found.get(id, 0) + max(0, math.log((share + _UNHEARD) / usual))
    return dict(sorted(found.items(), key=lambda each: -each[1]))
