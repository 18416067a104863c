"""Read a line for one game: pick a checker, fill its inputs, and decide how sure that is."""

import math
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from referee.rules.game import Game
from referee.shipped import INDEXES
from referee.text.utterance import Utterance, common_words
from referee.text.words import words
from referee.understanding.context import Context
from referee.understanding.intent import intents
from referee.understanding.mentions import MOST_MENTIONS
from referee.understanding.proposal import Proposal, Run
from referee.understanding.slots import Frame, frame
from referee.understanding.topics import topics
from referee.understanding.vocabulary import Vocabulary
from referee.understanding.weights import Model, Weights, chances, load

if TYPE_CHECKING:
    from referee.understanding.coverage import Judged

# A wrong ruling costs far more than a question back. docs/figures.md gives what these yield.
SURE_OF_CHECKER = 0.6
SURE_WITHOUT_NUMBERS = 0.8
SURE_TO_ASK = 0.85
SURE_OF_SITUATION, SURE_OF_SUBJECT = 0.92, 0.75  # to ask back: that it is a case, and of which rule
SURE_TO_ASK_ALL = 0.95  # where nothing at all was given
SURE_OF_PLAIN_RULING = 0.88
SURE_OF_RULING = 0.94  # where a number that may matter found no place
SURE_WITHOUT_EXAMPLES = 0.87
SURE_OF_INPUT = 0.85
_WORTH_TRYING, _MOST_TRIED = 0.03, 3


class Situation(Struct):
    checker: str
    inputs: dict[str, Any]
    unsure: list[str]  # inputs to ask for, though the checker might do without
    unused: tuple[float, ...] = ()  # the numbers that were typed, and found no place


class Reader:
    def __init__(
        self, vocabulary: Vocabulary, frames: Iterable[Frame], model: Model, run: Run
    ) -> None:
        self.vocabulary, self.model, self.run = vocabulary, model, run
        self.frames = {each.checker: each for each in frames}
        self.general = Model(model.general, Weights())
        self._last: Context | None = None
        self.topics = dict(model.own.topics)
        added = (each for id, each in self.frames.items() if id not in model.own.checkers)
        for term, ids in topics(added).items():
            self.topics[term] = self.topics.get(term, []) + ids

    @property
    def with_examples(self) -> list[Frame]:
        return [each for id, each in self.frames.items() if self.model.own.checkers.get(id)]

    @property
    def without_examples(self) -> list[Frame]:
        return [each for id, each in self.frames.items() if not self.model.own.checkers.get(id)]

    def tag(self, utterance: Utterance) -> Context:
        """The last line is kept, since several steps read it."""
        if not self._last or self._last.text != utterance.text:
            self._last = Context(utterance, self.vocabulary)
        return self._last

    def understand(self, utterance: Utterance) -> Situation | None:
        """Checkers with examples keep their questions, but for those on a subject new to them."""
        line = self.tag(utterance)
        if len(line.mentions) > MOST_MENTIONS:
            return None
        situation = self._by_chances(line) if self.with_examples else None
        if self.without_examples and (not situation or self._has_new_subject(line)):
            return self._by_coverage(line) or situation
        return situation

    def read_as(self, utterance: Utterance, checker: str) -> Situation | None:
        """The inputs of a line that is known to be for this checker."""
        line, frame = self.tag(utterance), self.frames[checker]
        if frame not in self.with_examples:
            situation = self.understand(utterance)
            return situation if situation and situation.checker == checker else None
        proposal = Proposal(line, frame, self.model, self.run)
        needed = SURE_OF_PLAIN_RULING if _is_plain(line, proposal) else SURE_OF_RULING
        return _situation(proposal, proposal.chance_of_result() >= needed, True)

    def likeliest(self, utterance: Utterance) -> dict[str, float]:
        frames, model = (
            (self.with_examples, self.model)
            if self.with_examples
            else (self.without_examples, self.general)
        )
        likely = self._likely(self.tag(utterance), frames, model)
        rest = max(1e-9, 1 - likely[None])
        return {
            id: likely[id] / rest for id in sorted(filter(None, likely), key=lambda id: -likely[id])
        }

    def is_whole(self, situation: Situation) -> bool:
        """Whether it has all that its checker requires, and nothing in doubt."""
        slots = self.frames[situation.checker].slots
        lacks = any(slot.input.required and slot.name not in situation.inputs for slot in slots)
        return not (lacks or situation.unsure)

    def judged(self, line: Context) -> "list[Judged]":
        """Proposals for the likely checkers, of those that have no examples."""
        from referee.understanding.coverage import judge  # the five games start sooner without it

        likely = self._likely(line, self.without_examples, self.general)
        named = (each for each in self.without_examples if likely[each.checker] > _WORTH_TRYING)
        tried = sorted(named, key=lambda each: -likely[each.checker])[:_MOST_TRIED]
        proposals = (Proposal(line, each, self.general, self.run) for each in tried)
        found = (judge(line, each, likely, self.topics, self.model) for each in proposals)
        return [each for each in found if each]

    def _likely(self, line: Context, frames: list[Frame], model: Model) -> dict[str | None, float]:
        """Each checker's chance; under None, that of there being no situation."""
        found = intents(line, frames, self.topics, model)
        scores = (sum(each.score for each in evidence) for evidence in found.values())
        return dict(zip(found, chances(scores), strict=True))

    def _has_new_subject(self, line: Context) -> bool:
        old = frozenset[str]().union(*(each.things for each in self.with_examples))
        new = frozenset[str]().union(*(each.about for each in self.without_examples))
        return any(
            token.things & new
            and not token.things & old
            and token.key not in self.model.own.familiar
            for token in line.tokens
        )

    def _by_chances(self, line: Context) -> Situation | None:
        """Decide by the model's own chances, which examples make trustworthy."""
        likely = self._likely(line, self.with_examples, self.model)
        checker = max(likely, key=likely.__getitem__)
        needed = SURE_OF_CHECKER if line.typed else SURE_WITHOUT_NUMBERS
        if checker is None or likely[checker] < needed:
            return None
        proposal = Proposal(line, self.frames[checker], self.model, self.run)
        # Whether it is a situation at all matters less than which: a ruling cites its rule too.
        needed = SURE_OF_PLAIN_RULING if _is_plain(line, proposal) else SURE_OF_RULING
        needed /= likely[checker] / (1 - likely[None] / 2)
        is_sure = proposal.chance >= needed or proposal.chance_of_result() >= needed
        to_ask = SURE_OF_SITUATION if proposal.inputs or line.typed else SURE_TO_ASK_ALL
        is_worth_asking = 1 - likely[None] >= to_ask and likely[checker] >= SURE_OF_SUBJECT
        return _situation(proposal, is_sure, is_worth_asking)

    def _by_coverage(self, line: Context) -> Situation | None:
        """Decide by how fully a proposal accounts for the line."""
        if not (judged := self.judged(line)):
            return None
        scores = [each.meant.score + more for each in judged for more in (each.right.score, 0)]
        of_none = -math.inf if judged[0].is_plain else 0
        *found, _ = chances([*scores, of_none])
        right, misread, best = max(
            zip(found[::2], found[1::2], judged, strict=True), key=lambda each: each[0] + each[1]
        )
        proposal, has_digest = best.proposal, best.proposal.frame.checker in self.model.own.checkers
        if right + misread < (SURE_OF_CHECKER if has_digest else SURE_TO_ASK):
            return None
        # Less will do where no ruling can follow: an input is lacking, or is out of its range.
        is_open = proposal.lacking or proposal.is_impossible
        is_sure = right > misread if is_open else right >= SURE_WITHOUT_EXAMPLES
        return _situation(proposal, is_sure, True, best.doubted)


def _situation(
    proposal: Proposal, is_sure: bool, is_worth_asking: bool, doubted: Iterable[str] = ()
) -> Situation | None:
    """The inputs to rule on and those to ask for, unless the passages are a better answer."""
    unsure = [*proposal.too_short, *doubted]
    if not is_sure:
        sureness = proposal.chance_of_inputs()
        doubtful = [name for name, sure in sureness.items() if sure < SURE_OF_INPUT]
        unsure += doubtful or sorted(sureness, key=sureness.__getitem__)[:1]
    said = {name: value for name, value in proposal.inputs.items() if name not in unsure}
    frame = proposal.frame
    if any(slot.input.required and slot.name not in said for slot in frame.slots):
        is_worth_it = is_worth_asking
    else:  # a ruling made of defaults alone would answer nothing that was asked
        is_worth_it = bool(said or unsure or frame.words.bare)
    return (
        Situation(frame.checker, said, list(dict.fromkeys(unsure)), proposal.unused)
        if is_worth_it
        else None
    )


def _is_plain(line: Context, proposal: Proposal) -> bool:
    """Whether each number typed found one place, or is clearly beside the point."""
    used = Counter(id(mention) for value in proposal.reading.values for mention in value.used)
    return all(
        used[id(mention)] == 1
        or (
            not used[id(mention)]
            and len(mention.run) == 1
            and "when" in line.token(mention.at - 1).marks
        )
        for mention in line.typed
    )


def frames_of(game: Game) -> list[Frame]:
    return [
        frame(id, game.checkers[id].inputs, said, game.digest.labels[id])
        for id, said in game.digest.words.checkers.items()
    ]


def result_of(game: Game, checker: str, inputs: dict[str, Any]) -> dict[str, Any] | None:
    ruling = game.rule(checker, inputs).ruling
    return ruling.result if ruling else None


@lru_cache(maxsize=32)
def reader_of(game: Game) -> Reader:
    answers = (each for results in game.digest.results.values() for each in results.answers)
    asking = words(" ".join(f"{each.unit} {each.words} {each.opposite}" for each in answers))
    vocabulary = Vocabulary(game.digest.words, {*common_words(), *asking})
    model = Model(load(INDEXES), load(game.digest.folder))
    return Reader(vocabulary, frames_of(game), model, partial(result_of, game))
