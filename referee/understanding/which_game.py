"""Tell which game a question is about: by a name in it, or by words that few games use."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from referee.search.glossary import synonyms
from referee.text.language import ALL_STOP_WORDS
from referee.text.terms import stems
from referee.text.utterance import Utterance
from referee.text.words import fold

PROFILE = "profile.json"  # of a built-in game: the share of its questions that have each stem

# Given a folded word and a game's id: whether it is an ordinary word, and so no misspelling of
# that game's name. An astronaut is not Astronuts.
IsWord = Callable[[str, str], bool]
# Given some stems: the ingested games whose books have each one, and in what share of passages.
GamesUsing = Callable[[Iterable[str]], Mapping[str, Mapping[str, float]]]

_LONGEST_NAME, _LONGEST_MISSPELT_NAME = 8, 3  # words
_END = 3  # letters
_BEFORE_A_NAME = ("dans", "a", "au", "pour", "sur", "in", "at", "for", "playing")
_UNSEEN_SHARE = 0.002  # assumed for a word that a game's questions never had
_IN_A_BOOK = 0.5  # a passage has more words than a question
_BY_SYNONYM = 0.25  # what a book's use of a synonym, or a translation, counts for


class _Typed(NamedTuple):
    """A word as it was typed, since a name is neither spelt out nor read as a number."""

    folded: str
    start: int
    end: int


def games_named(
    question: Utterance, names: Mapping[str, str], is_word: IsWord = lambda *_: False
) -> tuple[list[str], Utterance]:
    """The ids of the games that a question names, even misspelt, and the question without them.

    `names` maps slugs to ids. A question that names no game is returned as it is.
    """
    typed = _typed_words(question)
    places: dict[range, str] = {}
    for length, _, start, id in sorted(_name_matches(typed, names, is_word), reverse=True):
        span = range(start, start + length)
        if not any(set(span) & set(other) for other in places):
            places[span] = id
    if not places:
        return [], question

    def stands_out(span: range) -> bool:
        follows_cue = not span.start or typed[span.start - 1].folded in _BEFORE_A_NAME
        return follows_cue or len(span) > 1 or question.text[typed[span.start].start].isupper()

    # In a large library some game is called "Attack" or "Colony".
    places = {span: id for span, id in places.items() if stands_out(span)} or places
    rest = question.text
    for span in sorted(places, key=lambda each: -each.start):
        rest = rest[: typed[span.start].start] + rest[typed[span[-1]].end :]
    return list(dict.fromkeys(places.values())), Utterance(rest.strip(" ,:"))


def _typed_words(question: Utterance) -> list[_Typed]:
    """Tokens that were typed as one word, such as "jai" or "risk2210", are joined again."""
    spans: list[tuple[int, int]] = []
    for token in question.tokens:
        if token.form or token.word.isalnum():
            is_joined = spans and token.start <= spans[-1][1]
            spans.append((spans.pop()[0] if is_joined else token.start, token.end))
    return [
        _Typed("".join(filter(str.isalnum, fold(question.text[start:end]))), start, end)
        for start, end in spans
    ]


def _name_matches(
    typed: list[_Typed], names: Mapping[str, str], is_word: IsWord
) -> Iterator[tuple[int, float, int, str]]:
    """Each run of words that is a name: its length, similarity (to 100), start and game."""
    ids = {name.replace("-", ""): id for name, id in names.items()}
    # A slip leaves one end of a name as it is.
    by_end = defaultdict(list)
    for name in ids:
        by_end[name[:_END]].append(name)
        by_end[name[-_END:]].append(name)
    for start in range(len(typed)):
        for end in range(start + 1, min(start + _LONGEST_NAME, len(typed)) + 1):
            run = [word.folded for word in typed[start:end]]
            joined = "".join(run)
            if joined in ids and joined not in ALL_STOP_WORDS and not joined.isdigit():
                yield len(run), 100.0, start, ids[joined]
            elif _may_be_misspelt(run) and (
                near := _nearest(joined, by_end[joined[:_END]] + by_end[joined[-_END:]])
            ):
                name, similarity = near
                if not is_word(joined, ids[name]):
                    yield len(run), similarity, start, ids[name]


def _may_be_misspelt(run: list[str]) -> bool:
    """Short names, and runs that take in a small word or a lone letter, must match exactly."""
    return (
        len(run) <= _LONGEST_MISSPELT_NAME
        and sum(map(len, run)) > 5
        and not {run[0], run[-1]} & ALL_STOP_WORDS
        and all(len(word) > 1 or word.isdigit() for word in run)
    )


def _nearest(typed: str, names: list[str]) -> tuple[str, float] | None:
    """The most similar name, of those that are about as long and have the same digits."""
    alike = [n for n in names if abs(len(n) - len(typed)) < 2 and _digits(n) == _digits(typed)]
    if not alike:
        return None
    from rapidfuzz import fuzz, process  # slow to import

    near = process.extractOne(typed, alike, scorer=fuzz.ratio, score_cutoff=85)
    return (near[0], near[1]) if near else None


def _digits(text: str) -> str:
    return "".join(filter(str.isdigit, text))


def profile_words(question: Utterance) -> list[str]:
    """Its words, each once, less small words and digits."""
    kept = (
        word
        for word in question.words
        if word not in ALL_STOP_WORDS and any(map(str.isalpha, word))
    )
    return list(dict.fromkeys(kept))


@cache
def profile(folder: Path) -> dict[str, float]:
    path = folder / PROFILE
    return msgspec.json.decode(path.read_bytes(), type=dict[str, float]) if path.exists() else {}


def game_scores(
    question: Utterance, profiles: Mapping[str, Mapping[str, float]], using: GamesUsing | None
) -> dict[str, float]:
    """How strongly the words point to each game, highest first.

    Each word adds the log of how much more often a game uses it than the median built-in game:
    in its players' questions, or in its book.
    """
    typed = {word: stems(word) for word in profile_words(question)}
    related = {
        word: {stem for each in synonyms(word) for stem in stems(each)} if using else set()
        for word in typed
    }
    books = using(set[str]().union(*typed.values(), *related.values())) if using else {}
    scores = dict.fromkeys(profiles, 0.0)
    for word, own in typed.items():
        shares = {id: max(each.get(stem, 0) for stem in own) for id, each in profiles.items()}
        for stem in sorted(own | related[word]):
            factor = _IN_A_BOOK * (1 if stem in own else _BY_SYNONYM)
            for id, share in books.get(stem, {}).items():
                shares[id] = max(shares.get(id, 0), factor * share)
        median = _UNSEEN_SHARE + sorted(shares[id] for id in profiles)[len(profiles) // 2]
        for id, share in shares.items():
            scores[id] = scores.get(id, 0) + max(0, math.log((share + _UNSEEN_SHARE) / median))
    return dict(sorted(scores.items(), key=lambda each: -each[1]))
