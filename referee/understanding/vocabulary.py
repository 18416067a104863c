"""Players' words for a game's things, and the checkers and inputs that they point to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import product
from typing import Literal

from msgspec import Struct

from referee.rules.digest import read_toml
from referee.shipped import INDEXES
from referee.text.words import LANGUAGES, Language, opening, stem, words

Combine = Literal["largest", "smallest", "above"]
Phrases = dict[tuple[str, ...], set[str]]  # the things that each one names
_LONGEST_NAME = 6  # words
_SIGNS = ("+", "&", "%", "£")


class CheckerWords(Struct, forbid_unknown_fields=True):
    """Each string lists things of the vocabulary, or plain words, with commas between."""

    about: str = ""
    overlap: bool = False  # one number may count in two inputs: "2 commanders" are 2 units too
    bare: bool = False  # it may rule when the question gives none of its inputs
    inputs: dict[str, str | dict[str, str]] = {}  # for a choice: the words of each option
    combine: dict[str, Combine] = {}  # where several numbers make an input, but not as a sum
    one_off: str = ""  # inputs that may be one off the number said: "three friends" are 4 players


class Words(Struct, forbid_unknown_fields=True):
    """A `words.toml`."""

    things: dict[str, str] = {}
    counts: dict[str, list[int]] = {}
    checkers: dict[str, CheckerWords] = {}


def listed(text: str) -> list[str]:
    return [name for part in text.split(",") if (name := part.strip())]


class Vocabulary:
    def __init__(self, said: Words, by_stem: bool = True) -> None:
        self.counts = said.counts
        self.checkers = said.checkers
        self.by_stem = by_stem
        self.things = {thing: listed(phrases) for thing, phrases in said.things.items()}
        for checker in said.checkers.values():
            for input in (checker.about, *checker.inputs.values()):
                for names in input.values() if isinstance(input, dict) else [input]:
                    for name in listed(names):
                        self.things.setdefault(name, [name])
        self._stemmed = cache(self._stem_phrases)

    @cached_property
    def _phrases(self) -> Phrases:
        """As they are spelt."""
        phrases: Phrases = {}
        for thing, names in self.things.items():
            for name in names:
                spelt = (name,) if name in _SIGNS else tuple(words(name))
                phrases.setdefault(spelt, set()).add(thing)
        return phrases

    @cached_property
    def _openings(self) -> dict[tuple[Language, str], list[tuple[str, ...]]]:
        found = defaultdict(list)
        for spelt, language in product(filter(None, self._phrases), LANGUAGES):
            found[language, opening(spelt[0], language)].append(spelt)
        return found

    def _stem_phrases(self, language: Language, letters: str) -> Phrases:
        """Only those that open with these letters: to stem them all would slow a cold answer."""
        phrases: Phrases = {}
        for spelt in self._openings.get((language, letters), ()):
            stems = tuple(_stem(word, language) for word in spelt)
            phrases.setdefault(stems, set()).update(self._phrases[spelt])
        return phrases

    @cached_property
    def words(self) -> set[str]:
        return {word for phrase in self._phrases for word in phrase}

    def find(self, said: Sequence[str]) -> Iterator[tuple[range, set[str]]]:
        """Where things are named. A name within a longer one is none: "Asia Pacific"."""
        stems = {each: [_stem(word, each) for word in said] for each in LANGUAGES if self.by_stem}
        reached = 0
        for start, first in enumerate(said):
            forms = [(said, self._phrases)]
            forms += [(stems[each], self._stemmed(each, opening(first, each))) for each in stems]
            named = (
                (end, things)
                for end in range(min(start + _LONGEST_NAME, len(said)), max(start, reached), -1)
                for form, phrases in forms
                if (things := phrases.get(tuple(form[start:end])))
            )
            if found := next(named, None):
                reached, things = found
                yield range(start, reached), things


def _stem(word: str, language: Language) -> str:
    # The stem of a short word is too easily that of another.
    return (
        stem(word, language) if len(word) > 4 else word.removesuffix("s") if len(word) > 3 else word
    )


@cache
def grammar() -> Vocabulary:
    return Vocabulary(read_toml(INDEXES / "grammar.toml", Words), by_stem=False)
