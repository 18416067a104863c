"""Read a question for one game, and say how sure the reading is."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from msgspec import Struct

from referee.rules.game import Game
from referee.rules.inputs import Many
from referee.rules.words import Words
from referee.text.utterance import Utterance, common_words
from referee.understanding.intent import subjects
from referee.understanding.mentions import MOST_MENTIONS
from referee.understanding.readings import Reading, readings
from referee.understanding.slots import Frame, Slot, frame
from referee.understanding.story import Story
from referee.understanding.vocabulary import Vocabulary
from referee.understanding.weights import Learnt, Weights, learnt

# A wrong ruling costs far more than a question back. docs/figures.md gives what these yield.
SURE_OF_CHECKER = 0.6
SURE_WITHOUT_NUMBERS = 0.8
SURE_TO_ASK = 0.85
SURE_TO_ASK_ALL = 0.95  # where nothing at all was given
SURE_OF_PLAIN_RULING = 0.88
SURE_OF_RULING = 0.94  # where a number that may matter found no place
SURE_OF_INPUT = 0.85
_COMPARED = 4


class Situation(Struct):
    checker: str
    inputs: dict[str, Any]
    unsure: list[str]  # inputs to ask for, though the checker might do without
    confidence: float


def chances(scores: Iterable[float]) -> list[float]:
    scores = list(scores)
    best = max(scores)
    odds = [math.exp(score - best) for score in scores]
    total = sum(odds)
    return [each / total for each in odds]


def settled(slot: Slot, value: Any) -> Any:
    """A value, with those that come to the same thing made equal."""
    if value is None:
        value = slot.input.default
    if isinstance(value, list | tuple):
        return tuple(sorted(value) if slot.options else value)
    return value


class Reader:
    def __init__(self, game: Game, words: Words, shared: Learnt, own: Learnt) -> None:
        self.game = game
        self.vocabulary = Vocabulary(words, common_words().union(own.known))
        self.frames = {id: frame(game.checkers[id], self.vocabulary) for id in words.checkers}
        self.weights = Weights(shared.tables, own.tables)
        self.topics = own.topics
        self.familiar = set(own.familiar)

    def tag(self, utterance: Utterance) -> Story:
        return Story(utterance, self.vocabulary)

    def checkers(self, story: Story) -> dict[str | None, float]:
        """The chance of each checker, and under None that of there being no situation."""
        found = subjects(
            story, list(self.frames.values()), self.topics, self.familiar, self.weights
        )
        scores = (sum(each.score for each in evidence) for evidence in found.values())
        return dict(zip(found, chances(scores), strict=True))

    def understand(self, utterance: Utterance) -> Situation | None:
        story = self.tag(utterance)
        if len(story.mentions) > MOST_MENTIONS:
            return None
        likely = self.checkers(story)
        checker = max(likely, key=likely.__getitem__)
        needed = SURE_OF_CHECKER if story.typed else SURE_WITHOUT_NUMBERS
        if checker is None or likely[checker] < needed:
            return None
        # Whether it is a situation at all matters less than which: a ruling cites its rule too.
        frame = self.frames[checker]
        situation = self.fill(story, frame, likely[checker] / (1 - likely[None] / 2))
        required = {slot.name for slot in frame.slots if slot.input.required}
        if required - set(situation.inputs):
            # The passages are a better answer than a needless question back.
            needed = SURE_TO_ASK if situation.inputs or story.typed else SURE_TO_ASK_ALL
            return situation if likely[checker] >= needed else None
        # A ruling made of defaults alone would answer nothing that was asked.
        is_said = situation.inputs or situation.unsure or self.vocabulary.checkers[checker].bare
        return situation if is_said else None

    def fill(self, story: Story, frame: Frame, sure_of_checker: float = 1) -> Situation:
        found = readings(story, frame, self.weights)
        wholes: dict[tuple[Any, ...], float] = defaultdict(float)
        first: dict[tuple[Any, ...], Reading] = {}
        for reading, chance in zip(found, chances(each.score for each in found), strict=True):
            filled = zip(frame.slots, reading.values, strict=True)
            whole = tuple(settled(slot, each.value) for slot, each in filled)
            wholes[whole] += chance
            first.setdefault(whole, reading)
        inputs = {whole: reading.inputs(frame) for whole, reading in first.items()}
        best = max(wholes, key=wholes.__getitem__)
        confidence = wholes[best] * sure_of_checker
        is_plain = _is_plain(story, first[best])
        needed = SURE_OF_PLAIN_RULING if is_plain else SURE_OF_RULING
        if confidence < needed:  # a doubt that cannot change the result is no reason to ask
            likeliest = sorted(wholes, key=lambda whole: -wholes[whole])[:_COMPARED]
            results = [self._result(frame, inputs[whole]) for whole in likeliest]
            if results[0] is not None:
                same = (
                    whole
                    for whole, each in zip(likeliest, results, strict=True)
                    if each == results[0]
                )
                confidence = sum(wholes[whole] for whole in same) * sure_of_checker
        sureness = {
            slot.name: sum(chance for whole, chance in wholes.items() if whole[at] == best[at])
            for at, slot in enumerate(frame.slots)
        }
        unsure = [slot.name for slot in frame.slots if _is_short(slot, inputs[best].get(slot.name))]
        if confidence < needed and sureness:
            doubtful = [name for name, sure in sureness.items() if sure < SURE_OF_INPUT]
            unsure += doubtful or [min(sureness, key=sureness.__getitem__)]
        said = {name: value for name, value in inputs[best].items() if name not in unsure}
        return Situation(frame.checker, said, unsure, confidence)

    def _result(self, frame: Frame, inputs: dict[str, Any]) -> dict[str, Any] | None:
        ruling = self.game.rule(frame.checker, inputs).ruling
        return ruling.result if ruling else None


def _is_plain(story: Story, reading: Reading) -> bool:
    """Whether each number typed found one place, or is clearly beside the point."""
    used = Counter(id(mention) for value in reading.values for mention in value.used)
    return all(
        used[id(mention)] == 1
        or (
            not used[id(mention)]
            and len(mention.run) == 1
            and "when" in story.token(mention.at - 1).marks
        )
        for mention in story.typed
    )


def _is_short(slot: Slot, value: Any) -> bool:
    """One player's score, where the checker compares several: the others are still to come."""
    kind = slot.input.kind
    return isinstance(kind, Many) and value is not None and len(value) < kind.length.shortest


@lru_cache(maxsize=32)
def reader_of(game: Game) -> Reader:
    return Reader(game, game.digest.words, learnt(), learnt(game.digest.folder))
