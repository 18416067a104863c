"""Recognise the questions that are asked of every game, and find the usual words of their answers.

"When is it over?" shares no word with "the game ends", and "who starts?" a word with much else.
"""

from collections.abc import Iterator
from functools import cache

import tomli
from msgspec import Struct, convert

from referee.library.index import Index
from referee.shipped import INDEXES
from referee.text.terms import term
from referee.text.utterance import Utterance
from referee.text.words import Language, words

_REACH = 9  # words, between the groups of a pattern


class _Stock(Struct):
    asked: list[str]
    en: list[str]
    fr: list[str]
    headings: str = ""


class StockAnswers(Struct):
    """Where a book words the answer to one stock question. Entries are given by their numbers."""

    offsets: dict[int, list[int]]  # in their texts
    headed: set[int]


def stock_answers(index: Index, question: Utterance) -> dict[str, StockAnswers]:
    """For each stock question that this one is, by its name."""
    said = f" {' '.join(question.words)} "
    return {
        name: _answers(index, stock)
        for name, stock in _stock_questions().items()
        if any(_is_asked(pattern, said) for pattern in stock.asked)
    }


def _groups(pattern: str) -> Iterator[tuple[bool, list[str]]]:
    """Each group: whether it is needed or else forbidden, and its phrases."""
    return ((group[0] != "!", group.lstrip("!").split()) for group in pattern.split(" + "))


def _is_asked(pattern: str, said: str) -> bool:
    return all(
        is_needed == any(f" {each} ".replace("-", " ").replace("* ", "") in said for each in group)
        for is_needed, group in _groups(pattern)
    )


def _answers(index: Index, stock: _Stock) -> StockAnswers:
    found = StockAnswers({}, set())
    for language in index.spellings:
        for pattern in getattr(stock, language):
            for number, offsets in _stating(index, pattern, language).items():
                found.offsets.setdefault(number, []).extend(offsets)
        places = _places(index, stock.headings.split(), language)
        found.headed |= {number for number, column, _ in places if column in ("heading", "section")}
    return found


def _stating(index: Index, pattern: str, language: Language) -> dict[int, list[int]]:
    """By entry: where its text has the pattern's first group, with the others nearby."""
    found: dict[int, list[int]] | None = None
    for is_needed, group in _groups(pattern):
        here: dict[int, list[int]] = {}
        for number, column, offset in _places(index, group, language):
            if column == "text":
                here.setdefault(number, []).append(offset)
        found = here if found is None else _near(found, here, is_needed)
        if not found:
            break
    return found or {}


def _near(
    found: dict[int, list[int]], others: dict[int, list[int]], is_needed: bool
) -> dict[int, list[int]]:
    def fits(number: int, offset: int) -> bool:
        return is_needed == any(abs(offset - at) <= _REACH for at in others.get(number, ()))

    return {n: kept for n, offsets in found.items() if (kept := [x for x in offsets if fits(n, x)])}


def _places(index: Index, phrases: list[str], language: Language) -> Iterator[tuple[int, str, int]]:
    for phrase in phrases:
        yield from index.phrase_occurrences([term(word, language) for word in words(phrase)])


@cache
def _stock_questions() -> dict[str, _Stock]:
    text = (INDEXES / "stock-questions.toml").read_text("utf-8")
    return convert(tomli.loads(text), dict[str, _Stock])
