"""Find known phrases among the words of a line."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import product

from referee.text.tokens import tokenise
from referee.text.words import LANGUAGES, Language, stem, stem_prefix, words

Phrases = dict[tuple[str, ...], set[str]]  # the labels of each
_LONGEST_PHRASE = 7  # words
_SIGN_OR_DIGIT = re.compile("[+&%£0-9]")


def listed(text: str) -> list[str]:
    """The items of a list that is written with commas."""
    return [name for part in text.split(",") if (name := part.strip())]


class Gazetteer:
    """Labels, each with its phrases. With `by_stem`, a phrase is also found in its other forms."""

    def __init__(self, labels: Mapping[str, Iterable[str]], by_stem: bool = True) -> None:
        self.labels = labels
        self.by_stem = by_stem
        self._stemmed = cache(self._stem_phrases)

    @cached_property
    def words(self) -> set[str]:
        return {word for phrase in self._phrases for word in phrase}

    def find(self, said: Sequence[str]) -> Iterator[tuple[range, set[str]]]:
        """Each phrase's place and labels. One within a longer one is skipped: "Asia Pacific"."""
        stems = {each: [_stem(word, each) for word in said] for each in LANGUAGES if self.by_stem}
        reached = 0
        for start, first in enumerate(said):
            forms = [(said, self._phrases)]
            forms += [
                (stems[each], self._stemmed(each, stem_prefix(first, each))) for each in stems
            ]
            named = (
                (end, labels)
                for end in range(min(start + _LONGEST_PHRASE, len(said)), max(start, reached), -1)
                for form, phrases in forms
                if (labels := phrases.get(tuple(form[start:end])))
            )
            if found := next(named, None):
                reached, labels = found
                yield range(start, reached), labels

    @cached_property
    def _phrases(self) -> Phrases:
        phrases: Phrases = {}
        for label, names in self.labels.items():
            for name in names:
                phrases.setdefault(_split(name), set()).add(label)
        return phrases

    @cached_property
    def _by_opening(self) -> dict[tuple[Language, str], list[tuple[str, ...]]]:
        found = defaultdict(list)
        for spelt, language in product(filter(None, self._phrases), LANGUAGES):
            found[language, stem_prefix(spelt[0], language)].append(spelt)
        return found

    def _stem_phrases(self, language: Language, letters: str) -> Phrases:
        """Only those that open with these letters: to stem them all would slow a cold answer."""
        phrases: Phrases = {}
        for spelt in self._by_opening.get((language, letters), ()):
            stems = tuple(_stem(word, language) for word in spelt)
            phrases.setdefault(stems, set()).update(self._phrases[spelt])
        return phrases


def _split(phrase: str) -> tuple[str, ...]:
    """As a line's tokens have it. Most phrases are plain words, which are quicker to split."""
    if _SIGN_OR_DIGIT.search(phrase):
        return tuple(token.word for token in tokenise(phrase))
    return tuple(words(phrase))


def _stem(word: str, language: Language) -> str:
    # The stem of a short word is too easily that of another.
    return (
        stem(word, language) if len(word) > 4 else word.removesuffix("s") if len(word) > 3 else word
    )
