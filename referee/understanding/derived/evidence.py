"""Weigh how well a rule's words account for a question's."""

from collections.abc import Sequence

from msgspec import Struct

from referee.library.index import Index
from referee.rules.derived.relations import Limit
from referee.text.nouns import PIECES
from referee.understanding.derived.reading import Reading
from referee.understanding.derived.wording import SYNONYM, Word, Wording

# What a word of the question counts for, by where it is found.
_IN_UNIT, _IN_SENTENCE, _IN_HEADING, _NEARBY = 1, 0.9, 0.8, 0.5
_UNSAID = 0.25  # the cost of a word of the rule's unit that the question lacks


class Evidence(Struct):
    reading: Reading
    found: list[
        float
    ]  # for each of the question's words, up to 1; -1 if the rule says the opposite
    score: float


class Scales:
    def __init__(self, wording: Wording, index: Index) -> None:
        self.wording, self.index = wording, index
        self.words = [each for each in wording.words if not each.is_light]

    def weigh(self, reading: Reading) -> Evidence:
        found = [self._found(word, reading) for word in self.words]
        score = sum(w.matches.importance * each for w, each in zip(self.words, found, strict=True))
        return Evidence(reading, found, score - _UNSAID * len(self.unsaid(reading)))

    def unsaid(self, reading: Reading) -> list[str]:
        """The words of the units that were filled, which the question has nothing for."""
        takes = zip(reading.relation.takes, reading.counts, strict=True)
        units = " ".join(u.words for u, n in takes if n is not None and u.role == "count")
        unsaid = self.wording.unsaid(units, reading.relation.source.language)
        return [each for each in unsaid if each not in PIECES and each not in ("each", "chaque")]

    def context(self, evidence: Evidence) -> float:
        """What the words count for that are neither a number's unit nor the one asked for."""
        question = self.wording.question
        counted = {*question.unit, *(each.nouns[0] for each in evidence.reading.used if each.nouns)}
        found = zip(self.words, evidence.found, strict=True)
        return sum(w.matches.importance * each for w, each in found if w.places.isdisjoint(counted))

    def foreign(self, found: Sequence[float]) -> list[Word]:
        """The words that the rule lacks, and that may point to another."""
        return [w for w, each in zip(self.words, found, strict=True) if not each and self.tells(w)]

    def foreign_share(self, found: Sequence[float]) -> float:
        foreign = sum(word.matches.importance for word in self.foreign(found))
        own = sum(
            w.matches.importance for w, each in zip(self.words, found, strict=True) if each > 0
        )
        return foreign / (foreign + own or 1)

    def tells(self, word: Word) -> bool:
        is_cue = all(self.wording.question.cues[at] - {"variant"} for at in word.places)
        return word.is_in_book and not is_cue and not word.is_negated and not word.is_number

    def _found(self, word: Word, reading: Reading) -> float:
        relation = reading.relation
        source, language = relation.source, relation.source.language
        units = " , ".join(each.words for each in relation.units)
        above = f"{source.heading} , {source.lead} , {source.variant}"
        entry = self.index.with_id(source.quotes[0].passage)
        in_sentence = word.strength(source.subject, language)
        is_opposed = (
            word.strength(units, language, not word.is_negated)
            >= SYNONYM
            > word.strength(units, language)
        )
        if (is_opposed and not word.is_negated) or word.strength(
            source.subject, language, not word.is_negated
        ) >= SYNONYM > in_sentence:
            # A limit is often worded as a ban: "may not hold more than 7".
            is_ban = isinstance(relation, Limit) and relation.kind == "allowed"
            return _IN_SENTENCE if is_ban and not word.is_negated else -1
        nearby = word.matches.strongest.get(entry.number, 0) if entry else 0
        is_unit = not word.is_negated and self.wording.fit(word.places, units, language)
        return max(
            _IN_UNIT * (is_unit or word.strength(units, language)),
            _IN_SENTENCE * in_sentence,
            _IN_HEADING * word.strength(above, language),
            0 if word.is_negated else _NEARBY * nearby,
        )
