"""Weigh how well a rule's words account for a question's."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from referee.library.index import Index
from referee.rules.derived.relations import Band, Limit, Rate, Scale
from referee.text.nouns import PIECES
from referee.understanding.derived.reading import Reading
from referee.understanding.derived.wording import SYNONYM, Word, Wording

# What a word of the question counts for, by where it is found.
_IN_UNIT, _IN_SENTENCE, _IN_HEADING, NEARBY, OPPOSED = 1, 0.9, 0.8, 0.5, -1
# What a reading loses for how its number was tied, and for each word of its unit that is unsaid.
_LOOSE = {"beside": 0, "elsewhere": 0.1, "kind": 0.6}
_UNSAID = 0.25
_GENERAL = 0.6  # a number for any players yields to one for these
_MOST_QUOTES = 3  # of a table's rows


class Evidence(Struct):
    reading: Reading
    found: list[float]  # for each of the weigher's words
    score: float


class Weigher:
    def __init__(self, wording: Wording, index: Index) -> None:
        self.wording, self.question, self.index = wording, wording.question, index
        self.words = [each for each in wording.words if not each.is_light]

    def weigh(self, reading: Reading) -> Evidence:
        found = [self._found(word, reading) for word in self.words]
        score = sum(w.matches.importance * each for w, each in zip(self.words, found, strict=True))
        cost = _UNSAID * len(self.unsaid(reading)) + _LOOSE[reading.tie]
        if isinstance(scale := reading.relation, Scale):
            rows = [row.band for row in scale.rows if row.band.holds(reading.counts[0] or 0)]
            cost += _GENERAL * (rows == [Band()])
        return Evidence(reading, found, score - cost)

    def unsaid(self, reading: Reading) -> list[str]:
        """The words of the units that were filled, which the question has nothing for."""
        takes = zip(reading.relation.takes, reading.counts, strict=False)
        units = " ".join(u.words for u, n in takes if n is not None and u.role == "count")
        unsaid = self.wording.unsaid(units, reading.relation.source.language)
        return [each for each in unsaid if each not in PIECES]

    def scope(self, evidence: Evidence, among: range | None = None) -> list[Word]:
        """The words that point to this rule, beyond a unit that many rules share."""
        return [
            word
            for word, found in zip(self.words, evidence.found, strict=True)
            if found > NEARBY and not self.is_cue(word) and not word.is_number
            if word.places.isdisjoint(self.question.unit) and self.text(word) not in PIECES
            if among is None or word.places.intersection(among)
        ]

    def context(self, evidence: Evidence) -> float:
        """What the words count for that are neither a number's unit nor the one asked for."""
        heads = (each.nouns[0] for each in evidence.reading.used if each.nouns)
        counted = {*self.question.unit, *heads}
        found = zip(self.words, evidence.found, strict=True)
        return sum(w.matches.importance * each for w, each in found if not w.places & counted)

    def shortfall(self, reading: Reading) -> float:
        """How much more of the question the best passage has than the rule's own."""
        covered: dict[int, float] = defaultdict(float)
        for word in filter(self.tells, self.words):
            for number, strength in word.matches.strongest.items():
                covered[number] += strength * word.matches.importance
        quotes = reading.relation.source.quotes[:_MOST_QUOTES]
        entries = filter(None, (self.index.with_id(each.passage) for each in quotes))
        own = max((covered[each.number] for each in entries), default=0)
        return max(covered.values(), default=0) - own

    def absent(self, found: Sequence[float], beyond: float = 0) -> list[Word]:
        """The words that say something, and that the rule has no nearer than `beyond`."""
        return [
            word
            for word, each in zip(self.words, found, strict=True)
            if 0 <= each <= beyond and not (self.is_cue(word) or word.is_negated or word.is_number)
        ]

    def foreign(self, found: Sequence[float]) -> list[Word]:
        """The words that the rule lacks, and that may point to another."""
        return [each for each in self.absent(found) if each.is_in_book]

    def foreign_share(self, found: Sequence[float]) -> float:
        foreign = sum(word.matches.importance for word in self.foreign(found))
        pairs = zip(self.words, found, strict=True)
        own = sum(word.matches.importance for word, each in pairs if each > 0)
        return foreign / (foreign + own or 1)

    def tells(self, word: Word) -> bool:
        """Whether it may tell one rule of the book from another."""
        return word.is_in_book and not (self.is_cue(word) or word.is_negated or word.is_number)

    def is_cue(self, word: Word) -> bool:
        """Beside a number, as in "2 Stop cards", only an idle word is."""
        question = self.question
        cues = [question.cues[at] - {"variant"} for at in word.places]
        is_counted = any(word.places & {*each.nouns[:-1]} for each in question.told)
        return all("idle" in each for each in cues) if is_counted else all(cues)

    def text(self, word: Word) -> str:
        return self.question.said(range(min(word.places), max(word.places) + 1))

    def _found(self, word: Word, reading: Reading) -> float:
        relation = reading.relation
        source, language = relation.source, relation.source.language
        other = relation.alternative if isinstance(relation, Rate) else None
        if other and max(word.strength(other.condition, language, way) for way in (False, True)):
            return _IN_SENTENCE
        none = (u.words for u, n in zip(relation.takes, reading.counts, strict=False) if n == 0)
        if word.is_denied and word.strength(" , ".join(none), language, False):
            return _IN_UNIT
        units = " , ".join(each.words for each in relation.units)
        if self._is_opposed(word, reading, units):
            # A limit is often worded as a ban: "may not hold more than 7".
            is_ban = isinstance(relation, Limit) and relation.kind == "allowed"
            return _IN_SENTENCE if is_ban and not word.is_negated else OPPOSED
        subject = source.subject
        counted = (each for each in reading.used[:1] if each.value in reading.counts)
        if any(word.places & {*each.nouns} for each in counted):
            # "Victory cards" are not those of "1 victory point for 10 cards".
            units = " , ".join(each.words for each in relation.takes)
            subject = subject.replace(getattr(relation, "gives", relation.takes[0]).words, " ")
        entry = self.index.with_id(source.quotes[0].passage)
        nearby = word.matches.strongest.get(entry.number, 0) if entry else 0
        is_unit = not word.is_negated and self.wording.fit(word.places, units, language)
        above = f"{source.heading} , {source.lead} , {source.variant}"
        return max(
            _IN_UNIT * (is_unit or word.strength(units, language)),
            _IN_SENTENCE * word.strength(subject, language),
            _IN_HEADING * word.strength(above, language),
            0 if word.is_negated else NEARBY * nearby,
        )

    def _is_opposed(self, word: Word, reading: Reading, units: str) -> bool:
        """Whether the rule has the word only with the other sense: "built" for "not built"."""
        source = reading.relation.source
        return any(
            word.strength(text, source.language, not word.is_negated)
            >= SYNONYM
            > word.strength(text, source.language)
            for text in ([source.subject] if word.is_negated else [source.subject, units])
        )
