"""Whole readings of a question for one checker: a value, or none, for each of its inputs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from referee.situation.slots import Form, Slot
from referee.situation.story import Story
from referee.situation.values import Guide, Value, Values
from referee.situation.weights import Evidence, Weights

WIDTH = 24
RIGHT = 100.0  # what a guide gives to the right value


@dataclass(slots=True)
class Reading:
    values: tuple[Value, ...]  # in the order of the form's slots
    evidence: tuple[Evidence, ...]
    score: float

    def inputs(self, form: Form) -> dict[str, Any]:
        filled = zip(form.slots, self.values, strict=True)
        return {slot.name: each.value for slot, each in filled if each.value is not None}


def readings(
    story: Story, form: Form, weights: Weights, guide: Guide | None = None
) -> list[Reading]:
    """The likeliest, best first. With a guide, only those that it approves of."""
    found = [Reading((), (), 0)]
    for slot in form.slots:
        values = Values(story, form, slot, weights, guide).best()
        if guide:
            values = [each for each in values if guide(slot, each.value) >= RIGHT]
        weighed: dict[tuple[str, ...], Evidence] = {}
        grown = []
        for reading in found:
            for value in values:
                facts = tuple(_together(form, slot, reading, value))
                if facts not in weighed:
                    weighed[facts] = weights.weigh(("*together", *slot.tables("together")), facts)
                evidence = (*reading.evidence, *value.evidence, weighed[facts])
                score = reading.score + value.score + weighed[facts].score
                grown.append(Reading((*reading.values, value), evidence, score))
        found = sorted(grown, key=lambda each: -each.score)[:WIDTH]
    return found


def _together(form: Form, slot: Slot, reading: Reading, value: Value) -> Iterator[str]:
    """How a value sits with those already taken."""
    for earlier, taken in zip(form.slots, reading.values, strict=False):
        if value.used and taken.used:
            for mention in value.used:
                if any(mention is each for each in taken.used):
                    is_all = len(value.used) == len(taken.used) == 1
                    yield f"shares {mention.is_typed} all {is_all}"
                    yield "shares"
            if value.used[0] is not taken.used[0]:
                is_later = value.used[0].at >= taken.used[0].at
                in_run = value.used[0].at in taken.used[0].run
                yield f"later {is_later} in its run {in_run}"
                yield f"later than {earlier.name} {is_later}"
        elif slot.options and slot.options == earlier.options and value.value is not None:
            yield f"as {earlier.name} {value.value == taken.value}"
        elif earlier.input.required and slot.input.required:
            yield f"said {taken.value is not None} {value.value is not None}"
