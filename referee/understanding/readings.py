"""Whole readings of a question for one checker: a value, or none, for each of its inputs."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from referee.understanding.candidates import HOPELESS, Candidate, Candidates
from referee.understanding.context import Context
from referee.understanding.slots import Frame, Slot
from referee.understanding.weights import Evidence, Model

WIDTH = 24


def normalise_value(slot: Slot, value: Any) -> Any:
    """Make equal the values that mean the same: an unsaid default, or options in another order."""
    if value is None:
        value = slot.input.default
    if isinstance(value, list | tuple):
        return tuple(sorted(value) if slot.options else value)
    return value


class Reading(Struct):
    values: tuple[Candidate, ...]  # in the order of the frame's slots
    evidence: tuple[Evidence, ...]
    score: float

    def inputs(self, frame: Frame) -> dict[str, Any]:
        filled = zip(frame.slots, self.values, strict=True)
        return {slot.name: each.value for slot, each in filled if each.value is not None}


def readings(line: Context, frame: Frame, model: Model) -> list[Reading]:
    """The likeliest, best first."""
    candidates = [Candidates(line, frame, slot, model).best() for slot in frame.slots]
    return combined(line, frame, candidates, model)


def combined(
    line: Context, frame: Frame, candidates: list[list[Candidate]], model: Model
) -> list[Reading]:
    found = [Reading((), (), 0)]
    for slot, values in zip(frame.slots, candidates, strict=True):
        pairs: dict[tuple[int, int], Evidence] = {}
        tables = ("*together", *slot.tables("together"))
        grown = []
        for reading in found:
            spent = {each for taken in reading.values for each in _takes(taken, frame)}
            for value in (each for each in values if spent.isdisjoint(_takes(each, frame))):
                together = []
                for earlier, taken in zip(frame.slots, reading.values, strict=False):
                    if (key := (id(taken), id(value))) not in pairs:
                        facts = tuple(_together(line, earlier, taken, slot, value))
                        pairs[key] = model.weigh(tables, facts)
                    if pairs[key].features:
                        together.append(pairs[key])
                evidence = (*reading.evidence, *value.evidence, *together)
                score = reading.score + value.score + sum(each.score for each in together)
                grown.append(Reading((*reading.values, value), evidence, score))
        grown.sort(key=lambda each: -each.score)
        found = [each for each in grown[:WIDTH] if each.score > grown[0].score - HOPELESS]
    return found


def _takes(value: Candidate, frame: Frame) -> tuple[int, ...]:
    """The words and the numbers that no other input may then have."""
    return value.places if frame.words.overlap else (*value.places, *map(id, value.used))


def _together(
    line: Context, earlier: Slot, taken: Candidate, slot: Slot, value: Candidate
) -> Iterator[str]:
    """How a value sits with one already taken."""
    if value.used and taken.used:
        for mention in value.used:
            if any(mention is each for each in taken.used):
                yield f"shares {mention.is_typed} all {len(value.used) == len(taken.used) == 1}"
                yield "shares"
        if value.used[0] is not taken.used[0]:
            is_later = value.used[0].at >= taken.used[0].at
            yield f"later {is_later} in its run {value.used[0].at in taken.used[0].run}"
            yield f"later than {earlier.name} {is_later}"
            one, other = (line.tokens[each.used[0].at] for each in (taken, value))
            yield f"same owner {one.owner == other.owner} clause {one.clause == other.clause}"
        if slot.is_list and earlier.is_list:
            yield f"as long {len(value.value) == len(taken.value)}"
        elif all(type(each.value) in (int, float) for each in (value, taken)):
            # The slowest ship is not the faster one, however the sentence runs.
            order = (value.value > taken.value) - (value.value < taken.value)
            yield f"{slot.name} above {earlier.name} {order}"
    elif slot.options and slot.options == earlier.options and value.value is not None:
        yield f"as {earlier.name} {value.value == taken.value}"
        if value.places and taken.places:
            yield f"named later {value.places[0] > taken.places[0]}"
    elif earlier.input.required and slot.input.required:
        yield f"said {taken.value is not None} {value.value is not None}"
