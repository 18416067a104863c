"""Link each erratum, FAQ entry and note to the passages and rules that it is about.

These are its nearest by the cosine of TF-IDF vectors.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from heapq import nlargest
from itertools import islice

from msgspec.structs import replace

from referee.library.source import Passage, Source
from referee.rules.digest import Digest, Rule
from referee.text.terms import terms
from referee.text.words import LANGUAGES, Language

_IN_TITLE, _IN_DIGEST, _NUMBER = 1.6, 0.7, 0.4  # what a word counts for, against one of the text
# Lower for errata and notes, since missing one of those is worse than missing a FAQ entry.
_LEAST_COSINE = {"faq": 0.22, "errata": 0.16, "note": 0.16}
_SHARE_OF_BEST = 0.75  # of the best similarity, for a further subject
_TITLE_BONUS = 0.4  # for containing a subject's whole title
_MOST = 3  # subjects of one passage
# So that a long book costs no more for each: the uses of its words that are looked at, rarest
# first, and the subjects among them that are weighed in full.
_MOST_USES, _MOST_WEIGHED = 300, 20

Bag = dict[str, float]
Subject = tuple[str, ...]


def with_subjects(sources: list[Source], digest: Digest) -> list[Source]:
    """The sources to index: those that amend the rulebook first, each passage with its subject."""
    printed = [source for source in sources if source.role == "rulebook"]
    if len(printed) == len(sources):
        return sources
    subjects = _Subjects(printed, digest)
    tables = {each.entry.table for source in printed for each in source.passages if each.entry}

    def amending(passage: Passage, source: Source) -> Passage:
        about = subjects.known(passage.about) or subjects.of(passage, source)
        entry = passage.entry if passage.entry and passage.entry.table not in tables else None
        return replace(passage, role=source.role, about=about, rules=(), entry=entry)

    return [
        replace(source, passages=[amending(each, source) for each in source.passages])
        for source in sources
        if source.role != "rulebook"
    ] + printed


class _Subjects:
    """What an amendment can be about: each printed passage, and each rule that none states."""

    def __init__(self, printed: list[Source], digest: Digest) -> None:
        bags: dict[Subject, Bag] = {}
        self.heirs: dict[str, list[str]] = defaultdict(list)
        self.titles: dict[Subject, list[set[str]]] = {}

        def add(subject: Subject, passage: Passage, language: Language | None) -> None:
            rules = [digest.rules[id] for id in subject if id in digest.rules]
            bags[subject] = _bag(passage, language, rules, _IN_TITLE)
            titles = [terms(rule.title[each], each) for rule in rules for each in LANGUAGES]
            titles = titles or [terms(passage.heading or "", language)]
            self.titles[subject] = [set(title) for title in titles if title]

        for source in printed:
            for passage in (each for each in source.passages if each.answers):
                add((passage.id, *passage.rules), passage, source.language_of(passage))
                for id in passage.former_ids:
                    self.heirs[id].append(passage.id)
        stated = {id for subject in bags for id in subject}
        for id in (id for id in digest.rules if id not in stated):
            add((id,), Passage(kind="rule", text="", raw=""), None)
        self.ids = stated | set(digest.rules)
        counts = Counter(term for bag in bags.values() for term in bag)
        self.idf = {term: math.log(1 + len(bags) / count) for term, count in counts.items()}
        self.unseen_idf = math.log(1 + len(bags)) / 2
        self.postings: dict[str, list[tuple[Subject, float]]] = defaultdict(list)
        self.vectors = {subject: self._unit_vector(bag) for subject, bag in bags.items()}
        for subject, vector in self.vectors.items():
            for term, weight in vector.items():
                self.postings[term].append((subject, weight))
        for uses in self.postings.values():
            uses.sort(key=lambda use: -use[1])

    def known(self, ids: Iterable[str]) -> Subject:
        now = (each for id in ids for each in (id, *self.heirs.get(id, ())))
        return tuple(dict.fromkeys(id for id in now if id in self.ids))

    def of(self, passage: Passage, source: Source) -> Subject:
        if not self.postings:  # a game of nothing but notes or errata
            return ()
        vector = self._unit_vector(_bag(passage, source.language_of(passage), [], _IN_DIGEST))

        def similarity(subject: Subject) -> float:
            own = self.vectors[subject]
            shares = [weight * own[term] for term, weight in vector.items() if term in own]
            # A few words share little with a long rule, but may well say its whole title.
            titles = (title for title in self.titles[subject] if title <= vector.keys())
            named = max((math.hypot(*map(vector.__getitem__, each)) for each in titles), default=0)
            is_chance = len(shares) == 1 and not named
            return 0 if is_chance else sum(shares) + _TITLE_BONUS * named

        ranked = sorted(((similarity(each), each) for each in self._near(vector)), reverse=True)[
            :_MOST
        ]
        least = max(_LEAST_COSINE[source.role], _SHARE_OF_BEST * ranked[0][0]) if ranked else 0
        return tuple({id: None for near, subject in ranked if near >= least for id in subject})

    def _near(self, vector: Bag) -> list[Subject]:
        rarest = sorted(vector, key=lambda term: (len(self.postings.get(term, ())), term))
        uses = ((term, *use) for term in rarest for use in self.postings.get(term, ()))
        sums: dict[Subject, float] = defaultdict(float)
        for term, subject, weight in islice(uses, _MOST_USES):
            sums[subject] += vector[term] * weight
        return nlargest(_MOST_WEIGHED, sums, key=sums.__getitem__)

    def _unit_vector(self, bag: Bag) -> Bag:
        weights = {term: each * self.idf.get(term, self.unseen_idf) for term, each in bag.items()}
        length = math.hypot(*weights.values())
        return {term: weight / length for term, weight in weights.items()}


def _bag(passage: Passage, language: Language | None, rules: list[Rule], heading: float) -> Bag:
    from referee.text.icons import without_icons  # a question only reads the index

    texts = [
        (without_icons(passage.text), language, 1.0),
        (passage.heading or "", language, heading),
    ]
    for rule in rules:
        texts += [(rule.title[each], each, _IN_TITLE) for each in LANGUAGES]
        texts += [(rule.summary[each], each, _IN_DIGEST) for each in LANGUAGES]
        texts += [(rule.words, None, _IN_DIGEST / 2)]
    bag: Bag = defaultdict(float)
    for text, spoken, weight in texts:
        for term in set(terms(text, spoken)):
            bag[term] += weight * (_NUMBER if term.isdigit() else 1)
    return bag
