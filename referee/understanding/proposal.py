"""The likeliest inputs that a line gives one checker, and how far its other readings agree."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from referee.rules.inputs import Many
from referee.understanding.context import Context
from referee.understanding.readings import Reading, normalise_value, readings
from referee.understanding.slots import Frame
from referee.understanding.weights import Model, chances

# Runs a checker on some inputs: its result, or None if it gives no ruling.
Run = Callable[[str, dict[str, Any]], dict[str, Any] | None]

_COMPARED = 4


class Proposal:
    def __init__(self, line: Context, frame: Frame, model: Model, run: Run) -> None:
        self.frame, self._run = frame, run
        found = readings(line, frame, model)
        # Several readings may give the same values: 5 may be a 5, or 2 and 3.
        self._chances: dict[tuple[Any, ...], float] = defaultdict(float)
        self._readings: dict[tuple[Any, ...], Reading] = {}
        for reading, chance in zip(found, chances(each.score for each in found), strict=True):
            filled = zip(frame.slots, reading.values, strict=True)
            values = tuple(normalise_value(slot, each.value) for slot, each in filled)
            self._chances[values] += chance
            self._readings.setdefault(values, reading)
        self._ranked = sorted(self._chances, key=lambda values: -self._chances[values])
        self.reading = self._readings[self._ranked[0]]
        self.inputs = self.reading.inputs(frame)
        self.chance = self._chances[self._ranked[0]]
        used = {each.at for value in self.reading.values for each in value.used}
        used.update(*(value.places for value in self.reading.values))
        used |= {
            each.at
            for each in line.typed
            if used & {*each.run}
            and not any(v.used and v.used[0].run == each.run for v in self.reading.values)
        }
        self.unused = tuple(
            each.value for each in line.typed if each.at not in used and each.kind != "ordinal"
        )

    @property
    def lacking(self) -> list[str]:
        """The required inputs that the line does not give."""
        slots = self.frame.slots
        return [slot.name for slot in slots if slot.input.required and slot.name not in self.inputs]

    @property
    def is_impossible(self) -> bool:
        """Whether a value is one that its input cannot take, such as a 7 on a die."""
        said = (slot for slot in self.frame.slots if slot.name in self.inputs)
        return not all(slot.takes(self.inputs[slot.name]) for slot in said)

    @property
    def too_short(self) -> list[str]:
        """Lists with items still to come: one player's score, where several are compared."""
        return [
            slot.name
            for slot in self.frame.slots
            if isinstance(kind := slot.input.kind, Many) and slot.name in self.inputs
            if len(self.inputs[slot.name]) < kind.length.shortest
        ]

    def chance_of_result(self) -> float:
        """With the readings that rule the same: a doubt that changes nothing is no doubt."""
        if (result := self._run(self.frame.checker, self.inputs)) is None:
            return self.chance
        return self.chance + sum(
            self._chances[values]
            for values in self._ranked[1:_COMPARED]
            if self._run(self.frame.checker, self._readings[values].inputs(self.frame)) == result
        )

    def chance_of_inputs(self) -> dict[str, float]:
        best = self._ranked[0]
        return {
            slot.name: sum(each for values, each in self._chances.items() if values[at] == best[at])
            for at, slot in enumerate(self.frame.slots)
        }
