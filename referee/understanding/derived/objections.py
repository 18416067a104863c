"""Reasons not to rule on a reading, however well its words fit."""

from collections.abc import Callable, Iterator, Sequence

from referee.rules.derived.checker import Derivation
from referee.rules.derived.relations import Band, Limit, Scale, Share
from referee.text.terms import content_words
from referee.text.tokens import tokenise
from referee.understanding.derived.evidence import Evidence, Scales
from referee.understanding.derived.question import Told
from referee.understanding.derived.reading import Reading
from referee.understanding.derived.wording import SYNONYM

MOST_FOREIGN = 0.4  # of the question's weight, in words that the book uses for other things
LEAST_FOR_BONUS = 2.5
LEAST_CONTEXT = 0.5
LEAST_FOR_KIND = 1.2  # the score that a reading needs if no unit ties its number


class Objections:
    def __init__(
        self, scales: Scales, derived: Derivation, is_in_force: Callable[[str], bool]
    ) -> None:
        self.scales, self.derived, self.is_in_force = scales, derived, is_in_force
        self.wording, self.question = scales.wording, scales.wording.question

    def applies(self, reading: Reading) -> bool:
        """Whether the rule is in force for this question. If not, it is no rival either."""
        relation, players = reading.relation, self.question.players
        rows = relation.rows if isinstance(relation, Scale) else ()
        if len(rows) == 1 and not rows[0].band.holds(reading.counts[0] or 0):
            return False
        if not (variant := relation.source.variant):
            return True
        words = filter(self.scales.tells, self.scales.words)
        if any(each.strength(variant, relation.source.language) >= SYNONYM for each in words):
            return True
        return bool(players and players.value in {each.value for each in tokenise(variant)})

    def to_words(self, evidence: Evidence, value: object) -> Iterator[str]:
        """For a reading that is to account for the whole question."""
        reading, question = evidence.reading, self.question
        foreign = self.scales.foreign(evidence.found)
        counted = {at for each in reading.used for at in each.nouns}
        if (
            foreign
            and value is True
            and reading.step == "holds"
            and getattr(reading.relation, "kind", "") == "allowed"
        ):
            yield "another rule may forbid it"
        if not reading.relation.takes and (
            foreign or self.scales.context(evidence) < LEAST_FOR_BONUS
        ):
            yield "too little for a bonus"
        if reading.tie == "kind":
            foreign = [each for each in foreign if each.places.isdisjoint(counted)]
            if self.scales.context(evidence) < LEAST_FOR_KIND or foreign:
                yield "too little for a kind"
            return
        if self.scales.foreign_share(evidence.found) > MOST_FOREIGN and reading.step != "wins":
            yield "other words"
        if any(not each.places.isdisjoint(counted) for each in foreign):
            yield "a qualified number"
        own = [w for w, each in zip(self.scales.words, evidence.found, strict=True) if each]
        beside = {at + step for word in own for at in word.places for step in (-1, 1)}
        if any(each.is_title and not each.places.isdisjoint(beside) for each in foreign):
            yield "a qualified word"
        is_asked = any(not each.places.isdisjoint(question.clause) for each in foreign)
        is_trigger = isinstance(reading.relation, Limit) and reading.relation.kind == "trigger"
        is_general = isinstance(reading.relation, Scale) and reading.relation.rows[0].band == Band()
        if is_asked and (is_trigger or is_general or (question.wants_amount and not question.unit)):
            yield "another question"
        is_narrow = self.scales.unsaid(reading) or isinstance(reading.relation, Share)
        if is_narrow and reading.step != "wins" and self.scales.context(evidence) < LEAST_CONTEXT:
            yield "a narrower rule"

    def to_rule(self, evidence: Evidence) -> Iterator[str]:
        reading, question = evidence.reading, self.question
        source = reading.relation.source
        if not self.is_in_force(reading.relation.name):
            yield "rejected"
        if question.says("unclear"):
            yield "unclear"
        for word, found in zip(self.scales.words, evidence.found, strict=True):
            is_variant = any("variant" in question.cues[at] for at in word.places)
            if is_variant and not (found or word.is_negated or source.variant):
                yield "another variant"
            if found < 0:
                yield "negated"
        yield from self._to_players(reading)

    def _to_players(self, reading: Reading) -> Iterator[str]:
        relation, players = reading.relation, self.question.players
        is_by_players = any(each.role == "players" for each in relation.takes)
        in_quotes = [each for each in self.derived.notes if each.at in relation.source.quotes]
        if not players:
            if any(each.is_exception for each in in_quotes) and not is_by_players:
                yield "it depends on the players"
            return
        rows = relation.rows if isinstance(relation, Scale) and is_by_players else ()
        is_own_row = any(row.band.low and row.band.holds(players.value) for row in rows)
        is_own_row |= is_by_players and isinstance(relation, Limit)
        if not is_own_row and not self.derived.players.holds(players.value):
            yield "players out of range"
        is_its_section = any(n.band.holds(players.value) and not n.is_exception for n in in_quotes)
        if is_own_row or is_its_section or (isinstance(relation, Limit) and is_by_players):
            return
        counted = _singulars(relation.units[-1].words)
        for note in self.derived.notes:
            is_own = note in in_quotes and (is_by_players or not note.is_exception)
            if note.band.holds(players.value) and not is_own and note.band != self.derived.players:
                if counted & _singulars(note.text) and self._shares_words(note.text, reading):
                    yield "a rule for these players"
            elif is_own and not is_by_players and not note.band.holds(players.value):
                yield "for other players"

    def _shares_words(self, text: str, reading: Reading) -> bool:
        """Whether a sentence has more in common with the rule than the thing that it counts."""
        relation = reading.relation
        common = _singulars(text) & _singulars(relation.source.subject)
        return len(common - {"player", "joueur", "each", "chaque"}) > 1

    def unplaced(self, readings: Sequence[Reading]) -> list[Told]:
        """The numbers that no reading uses, and that are not plainly beside the point."""
        used = [told for each in readings for told in each.used]
        return [
            told
            for told in self.question.told
            if told not in used and not any(_is_beside(told, each) for each in readings)
        ]


def _is_beside(told: Told, reading: Reading) -> bool:
    """An article, the players, or a number that only names the rule: "a 7 was rolled"."""
    if told.is_article or told.role == "players":
        return True
    source = reading.relation.source
    is_rank = told.role == "rank"
    said = tokenise(f"{source.heading} , {source.lead} , {source.subject}")
    printed = {each.value for each in said if (each.form == "ordinal") == is_rank}
    own = {each.value for each in reading.relation.figures}
    is_named = told.value in printed and told.value > 1 - is_rank
    is_free = not told.nouns or is_rank or told.value not in own
    is_other = all(
        each.role != told.role or not each.nouns or each.nouns != told.nouns
        for each in reading.used
    )
    return is_named and is_free and is_other and not isinstance(reading.relation, Scale)


def _singulars(text: str) -> set[str]:
    return {each.rstrip("s") for each in content_words(text, None)}
