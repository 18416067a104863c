"""What each erratum, FAQ entry and note is about: the printed passages and rules nearest to it."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from referee.library.source import Passage, Source
from referee.rules.digest import Digest, Rule
from referee.text.terms import terms
from referee.text.words import LANGUAGES, Language

_IN_TITLE, _IN_DIGEST, _NUMBER = 1.6, 0.7, 0.4  # what a word counts for, against one of the text
_NEAR = 0.22  # the least cosine
_AS_NEAR = 0.85  # of the nearest one's
_NAMED = 0.4
_MOST = 3

Bag = dict[str, float]


def with_subjects(sources: list[Source], digest: Digest) -> list[Source]:
    """The sources to index: those that amend the rulebook first, each passage with its subject."""
    printed = [source for source in sources if source.role == "rulebook"]
    if len(printed) == len(sources):
        return sources
    subjects = _Subjects(printed, digest)
    tables = {each.entry.table for source in printed for each in source.passages if each.entry}

    def amending(passage: Passage, source: Source) -> Passage:
        about = subjects.known(passage.about) or subjects.of(passage, _language(source))
        entry = passage.entry if passage.entry and passage.entry.table not in tables else None
        return replace(passage, role=source.role, about=about, rules=(), entry=entry)

    return [
        replace(source, passages=[amending(each, source) for each in source.passages])
        for source in sources
        if source.role != "rulebook"
    ] + printed


class _Subjects:
    def __init__(self, printed: list[Source], digest: Digest) -> None:
        bags: dict[tuple[str, ...], Bag] = {}
        for source in printed:
            for passage in (each for each in source.passages if each.answers):
                rules = [digest.rules[id] for id in passage.rules if id in digest.rules]
                bags[passage.id, *passage.rules] = _bag(passage, _language(source), rules)
        stated = {id for ids in bags for id in ids}
        blank = Passage(kind="rule", text="", raw="")
        bags |= {
            (id,): _bag(blank, None, [r]) for id, r in digest.rules.items() if id not in stated
        }
        self.ids = {id for ids in bags for id in ids}
        self.titles = [
            (frozenset(title), ids)
            for ids in bags
            for rule in filter(None, map(digest.rules.get, ids))
            for each in LANGUAGES
            if (title := terms(rule.title[each], each))
        ]
        counts = Counter(term for bag in bags.values() for term in bag)
        self.rarity = {term: math.log(1 + len(bags) / count) for term, count in counts.items()}
        self.unseen = math.log(1 + len(bags)) / 2
        self.having: dict[str, list[tuple[tuple[str, ...], float]]] = defaultdict(list)
        for ids, bag in bags.items():
            for term, weight in self._unit(bag).items():
                self.having[term].append((ids, weight))

    def known(self, ids: Iterable[str]) -> tuple[str, ...]:
        return tuple(id for id in ids if id in self.ids)

    def of(self, passage: Passage, language: Language | None) -> tuple[str, ...]:
        nearness: dict[tuple[str, ...], float] = defaultdict(float)
        said = self._unit(_bag(passage, language, [], heading=_IN_DIGEST))
        for term, weight in said.items():
            for ids, other in self.having.get(term, ()):
                nearness[ids] += weight * other
        # A few words share little with a long rule, but may well say its whole title.
        for ids, title in {
            ids: title for title, ids in self.titles if title <= said.keys()
        }.items():
            nearness[ids] += _NAMED * math.hypot(*(said[term] for term in title))
        least = max(_NEAR, _AS_NEAR * max(nearness.values(), default=0))
        near = sorted((ids for ids in nearness if nearness[ids] >= least), key=nearness.__getitem__)
        return tuple(dict.fromkeys(id for ids in near[::-1][:_MOST] for id in ids))

    def _unit(self, bag: Bag) -> Bag:
        weights = {term: each * self.rarity.get(term, self.unseen) for term, each in bag.items()}
        length = math.hypot(*weights.values())
        return {term: weight / length for term, weight in weights.items()}


def _language(source: Source) -> Language | None:
    return next((each for each in LANGUAGES if each == source.language), None)


def _bag(
    passage: Passage, language: Language | None, rules: list[Rule], heading: float = _IN_TITLE
) -> Bag:
    texts = [(passage.text, language, 1.0), (passage.heading or "", language, heading)]
    for rule in rules:
        texts += [(rule.title[each], each, _IN_TITLE) for each in LANGUAGES]
        texts += [(rule.summary[each], each, _IN_DIGEST) for each in LANGUAGES]
        texts += [(rule.words, None, _IN_DIGEST / 2)]
    bag: Bag = defaultdict(float)
    for text, spoken, weight in texts:
        for term in set(terms(text, spoken)):
            bag[term] += weight * (_NUMBER if term.isdigit() else 1)
    return bag
