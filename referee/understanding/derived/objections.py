"""Reasons not to rule on a reading, however well its words fit.

A table by players, a goal or a tie-break is seldom mistaken for another rule. A rate or a limit
often is, since a book has many on the same things, so more is asked of those.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from referee.rules.derived.checker import Derivation
from referee.rules.derived.relations import AnyRelation, Band, Limit, Scale, Share, TieBreak
from referee.text.nouns import PIECES, POINTS, is_colour
from referee.text.tokens import tokenise
from referee.text.utterance import ME
from referee.text.words import word_set, words
from referee.understanding.derived import players
from referee.understanding.derived.amounts import is_removal
from referee.understanding.derived.evidence import NEARBY, OPPOSED, Evidence, Weigher
from referee.understanding.derived.limits import asked_outcomes
from referee.understanding.derived.question import Told
from referee.understanding.derived.reading import Reading
from referee.understanding.derived.wording import SYNONYM, Word

MOST_FOREIGN = 0.4  # of the question's weight, in words that the book uses for other things
# A word that is rare in the book weighs about 1.5.
_MOST_SHORTFALL = 2.0
_LEAST_FOR_BONUS, _LEAST_FOR_KIND, _LEAST_FOR_NARROW = 2.5, 1.2, 0.5  # of context
# The cues that change what is to be worked out, and those that an effect or a step takes in.
_ACTIONS = {"shed", "loss", "cost", "remove", "left", "win", "lose", "end", "too_many", "another"}
_TAKEN_IN = {
    "gain": {"gain", "must", "idle"},
    "cost": {"cost", "shed", "loss", "another", "idle"},
    "loss": {"loss", "shed", "cost", "gain", "idle"},
    "limit": _ACTIONS - {"cost", "loss"} | {"must", "idle"},
    "lost": {"loss", "cost"},
    "left": {"left"},
    "rest": {"left"},
    "reaches": {"win", "end"},
    "lacks": {"win", "end", "left"},
}
_ADDING = word_set("plus and with et avec +")
_HOLDING = word_set("hand hands hold have keep main mains avoir garder posseder conserver")


class Objections:
    def __init__(
        self, weigher: Weigher, derived: Derivation, is_in_force: Callable[[str], bool]
    ) -> None:
        self.weigher, self.derived, self.is_in_force = weigher, derived, is_in_force
        self.wording, self.question = weigher.wording, weigher.question

    def applies(self, reading: Reading) -> bool:
        """Whether the rule is one for this question. If not, it is no rival either."""
        relation, told = reading.relation, self.question.players
        if isinstance(relation, Scale) and _is_for_others(relation, reading.counts[0] or 0):
            return False
        if not (variant := relation.source.variant):
            return True
        telling = filter(self.weigher.tells, self.weigher.words)
        if any(each.strength(variant, relation.source.language) >= SYNONYM for each in telling):
            return True
        return bool(told and told.value in {each.value for each in tokenise(variant)})

    def to_rule(self, evidence: Evidence) -> Iterator[str]:
        """Those that hold for a part of a sum too."""
        reading, question = evidence.reading, self.question
        if not self.is_in_force(reading.relation.name):
            yield "it is not in force"
        if question.says("unclear"):
            yield "a number is not what it seems"
        for word, found in zip(self.weigher.words, evidence.found, strict=True):
            is_variant = any("variant" in question.cues[at] for at in word.places)
            if is_variant and not (
                found > NEARBY or word.is_negated or reading.relation.source.variant
            ):
                yield "another variant"
            if found == OPPOSED:
                yield "it says the opposite"
        counted = {at for each in reading.used for at in each.nouns}
        absent = self.weigher.absent(evidence.found, NEARBY)
        if isinstance(reading.relation, Scale):
            absent = [each for each in absent if not is_colour(self.weigher.text(each))]
        is_qualified = any(each.places & counted and each.is_in_book for each in absent)
        if is_qualified and reading.tie == "beside" and not isinstance(reading.relation, TieBreak):
            yield "a number is of some kind only"
        owners = {each.owner for each in reading.used[:1] if each.role == "count"}
        is_amount = reading.step in ("amount", "lost", "scored")
        if is_amount and question.asked.about == ME and owners - {ME, ""}:
            yield "the number is another player's"
        if self._has_unused_cue(evidence):
            yield "something else is to be worked out"
        yield from players.objections(reading, question, self.derived)

    def to_words(self, evidence: Evidence, value: object) -> Iterator[str]:
        """For a reading that is to account for the whole question."""
        reading, relation, weigher = evidence.reading, evidence.reading.relation, self.weigher
        if isinstance(relation, TieBreak):
            return  # two players' numbers, and who wins, can only mean this
        if isinstance(relation, Limit) and relation.least and relation.item.role == "players":
            if weigher.absent(evidence.found, 1):
                yield "more is asked than who may play"
            return
        if weigher.shortfall(reading) > _MOST_SHORTFALL:
            yield "another passage has more of the question"
        is_narrow = weigher.unsaid(reading) or self._is_unit_unasked(reading)
        least = _LEAST_FOR_KIND if self._is_unit_unasked(reading) else _LEAST_FOR_NARROW
        if is_narrow and weigher.context(evidence) < least:
            yield "the rule is narrower than the question"
        if isinstance(relation, Limit) and _is_far(
            reading, relation, bool(weigher.foreign(evidence.found))
        ):
            yield "the number is far from the limit"
        if isinstance(relation, Limit) and relation.decides and asked_outcomes(self.question):
            return
        yield from self._to_other_words(evidence)
        if not (
            isinstance(relation, Scale) and relation.key.role == "players" and relation.rows[1:]
        ):
            yield from self._to_common_shape(evidence)
        is_allowed = getattr(relation, "kind", "") == "allowed" and reading.step == "holds"
        if is_allowed and value is True and weigher.foreign(evidence.found):
            yield "another rule may forbid it"

    def unplaced(self, readings: Sequence[Reading]) -> list[Told]:
        """The numbers that no reading uses, and that are not plainly beside the point."""
        used = [told for each in readings for told in each.used]
        return [
            told
            for told in self.question.told
            if told not in used and not any(_is_beside(told, each) for each in readings)
        ]

    def _has_stray_noun(self, found: Sequence[float], readings: Sequence[Reading]) -> bool:
        """Whether the question names a thing that these rules say nothing of."""
        loose = {at for r in readings if r.tie != "beside" for t in r.used for at in t.nouns}
        tokens, nouns = self.question.line.tokens, self.question.nouns - loose
        if all(isinstance(each.relation, Scale) for each in readings):  # one table for each colour
            nouns = {at for at in nouns if not is_colour(tokens[at].word)}
        return any(
            word.places & nouns and (word.is_in_book or not tokens[min(word.places)].is_name)
            for word in [
                *self.weigher.absent(found),
                *filter(self._is_added, self.weigher.absent(found, NEARBY)),
            ]
        )

    def _is_added(self, word: Word) -> bool:
        """As in "and the queen"."""
        at = min(word.places)
        return any(each.word in _ADDING for each in self.question.line.tokens[max(0, at - 2) : at])

    def _has_unused_cue(self, evidence: Evidence) -> bool:
        """Whether the question speaks of discarding, a tie or the like, and the rule does not."""
        reading, question = evidence.reading, self.question
        if isinstance(reading.relation, TieBreak):
            return False
        effect = getattr(reading.relation, "effect", "limit")
        taken = _TAKEN_IN[effect] | _TAKEN_IN.get(reading.step, set())
        if isinstance(reading.relation, Scale) and reading.relation.rows[0].band != Band():
            taken |= {"left", "end", "win"} | (
                {"shed", "remove"} if is_removal(reading.relation, None) else set()
            )
        found = zip(self.weigher.words, evidence.found, strict=True)
        in_rule = {at for word, each in found if each > NEARBY for at in word.places}
        asking = (question.cues[at] for at in question.clause - in_rule)
        is_tied = any("tied" in cues and at not in in_rule for at, cues in enumerate(question.cues))
        return is_tied or any(cues & _ACTIONS and not cues & taken for cues in asking)

    def _is_unit_unasked(self, reading: Reading) -> bool:
        """Whether only the players are given, and "how many?" does not say of what."""
        question, relation = self.question, reading.relation
        fit = self.wording.fit(
            range(len(question.cues)), relation.units[-1].words, relation.source.language
        )
        is_named = fit >= SYNONYM or question.asks("hand") or not question.wants_amount
        is_named |= question.asks("deal") and question.asks("each")
        return question.players in reading.used and not is_named

    def _to_other_words(self, evidence: Evidence) -> Iterator[str]:
        """The words that the book uses for other things may make it a question on another rule."""
        reading, weigher, question = evidence.reading, self.weigher, self.question
        counted = {at for each in reading.used for at in each.nouns}
        foreign = [each for each in weigher.foreign(evidence.found) if not each.places & counted]
        if reading.tie == "kind":
            if foreign or weigher.context(evidence) < _LEAST_FOR_KIND:
                yield "too little says that the number is of this kind"
            return
        if weigher.foreign_share(evidence.found) > MOST_FOREIGN:
            yield "too many words are of other rules"
        own = [word for word, each in zip(weigher.words, evidence.found, strict=True) if each]
        beside = {at + step for word in own for at in word.places for step in (-1, 1)}
        if any(each.is_title and each.places & beside for each in foreign):
            yield "a word is of some kind only"
        is_trigger = getattr(reading.relation, "kind", "") == "trigger"
        is_vague = is_trigger or (question.wants_amount and not question.unit)
        if is_vague and any(each.places & question.clause for each in foreign):
            yield "something else is asked"

    def _to_common_shape(self, evidence: Evidence) -> Iterator[str]:
        reading, relation = evidence.reading, evidence.reading.relation
        if self._has_stray_noun(evidence.found, [reading]):
            yield "a thing is named that the rule lacks"
        if (
            isinstance(relation, Share)
            and reading.tie != "beside"
            and not self.weigher.scope(evidence)
        ):
            yield "nothing says what the number counts"
        if not relation.takes:
            source = relation.source
            unsaid = self.wording.unsaid(source.subject, source.language)
            if self.weigher.context(evidence) < max(_LEAST_FOR_BONUS, len(unsaid) / 2):
                yield "too little points to this fixed amount"
        elif _needs_scope(relation) and not self._is_in_scope(evidence):
            yield "nothing points to this rule among those on such things"

    def _is_in_scope(self, evidence: Evidence) -> bool:
        relation, scope = evidence.reading.relation, self.weigher.scope(evidence)
        source = relation.source
        effect = getattr(relation, "effect", "gain")
        if effect == "loss" and self.question.asks("loss") and scope:
            return True  # a book has few penalties
        if source.restriction and not getattr(relation, "counts_those_before", False):
            return any(each.strength(source.restriction, source.language) for each in scope)
        return bool(scope) or (effect != "gain" and self.question.asks(effect))


def _is_far(reading: Reading, limit: Limit, has_foreign_words: bool) -> bool:
    """Players ask about a limit when they are near it, so that is a sign where others are weak."""
    bound = limit.bound.value
    distance = abs((reading.counts[0] or 0) - bound)
    if reading.tie != "beside":
        return distance > max(1, bound // 3) and not (
            limit.decides and POINTS.intersection(words(limit.item.words))
        )
    if limit.decides:
        return False
    return distance > 1 if bound == 1 else has_foreign_words and distance > max(2, bound // 2)


def _needs_scope(relation: AnyRelation) -> bool:
    """Whether it counts cards or the like. A limit on those that one holds is the obvious one."""
    is_common = any(PIECES.intersection(words(each.words)) for each in relation.takes)
    is_held = not _HOLDING.isdisjoint(words(relation.source.subject))
    is_ceiling = isinstance(relation, Limit) and relation.band.low is None
    return is_common and not (is_held and is_ceiling) and not isinstance(relation, Share)


def _is_for_others(scale: Scale, count: int) -> bool:
    """Whether it only has exceptions for other counts. A whole table with no such row applies."""
    bands = sorted((row.band for row in scale.rows), key=lambda each: each.low or 0)
    is_whole = len(bands) > 1 and all((a.high or 0) + 1 == b.low for a, b in pairwise(bands))
    is_exception = not is_whole and (scale.key.role == "players" or len(bands) == 1)
    return is_exception and not any(each.holds(count) for each in bands)


def _is_beside(told: Told, reading: Reading) -> bool:
    """An article, the players, or a number that only names the rule: "a 7 was rolled"."""
    if told.is_article or told.role == "players":
        return True
    relation, source, is_rank = reading.relation, reading.relation.source, told.role == "rank"
    if isinstance(relation, Scale):  # only the label of its row or column, such as "round 3"
        return is_rank and {t.value for t in tokenise(source.subject) if t.value} == {told.value}
    said = tokenise(f"{source.heading} , {source.lead} , {source.subject}")
    printed = {each.value for each in said if (each.form == "ordinal") == is_rank}
    is_named = told.value in printed and (is_rank or told.value > 1)
    in_subject = told.value in {each.value for each in tokenise(source.subject)}
    is_free = not told.nouns or is_rank or (in_subject and told.value not in relation.numbers)
    is_other = all(not each.nouns or each.nouns != told.nouns for each in reading.used)
    return is_named and is_free and is_other
