"""Rule on a count only as all its steps leave it: never on a step, nor on the count before one.

The reader takes in one step at most, and knows nothing of what the table keeps.
"""

from collections.abc import Mapping
from itertools import accumulate
from typing import Any, NamedTuple

from msgspec.structs import replace

from referee.answering.steps import Number, is_change, numbers_in
from referee.rules.game import Game
from referee.rules.results import Results
from referee.text.utterance import THEM, Utterance
from referee.understanding import Situation, Tagged, cues, frame_of, tag
from referee.understanding.owners import Owners
from referee.understanding.slots import Slot

_REACH = 5  # tokens, from "half" to what is halved


class Reckoned(NamedTuple):
    total: int | None  # None: it cannot be followed
    places: tuple[int, ...] = ()  # the tokens of the numbers that it was made from
    has_happened: bool = False  # so that what was kept may be out of date


def up_to_date(game: Game, line: Utterance, situation: Situation) -> Situation:
    """The situation with each count as the line leaves it, or else in doubt."""
    inputs, unsure = dict(situation.inputs), list(situation.unsure)
    for name, found in reckoned(game, line, situation.checker, inputs, {}).items():
        put_count(inputs, unsure, name, found.total)
    return replace(situation, inputs=inputs, unsure=unsure)


def put_count(inputs: dict[str, Any], unsure: list[str], name: str, count: int | None) -> None:
    """Set an input or, with no count, put it among those to ask for."""
    unsure[:] = [each for each in unsure if each != name]
    if count is None:
        inputs.pop(name, None)
        unsure.append(name)
    else:
        inputs[name] = count


def reckoned(
    game: Game,
    line: Utterance,
    checker: str,
    read: Mapping[str, object],
    kept: Mapping[str, object],
) -> dict[str, Reckoned]:
    """The counts that a line changes, given the inputs as `read` from it and as `kept`."""
    frame, held = frame_of(game, checker), game.digest.results.get(checker, Results()).held
    slots = [each for each in frame.numeric if each.name in held] if frame else []
    # An input such as "crew lost" is itself a step.
    slots = [each for each in slots if not (each.is_list or any(map(is_change, each.things)))]
    if not (frame and slots):
        return {}
    tagged, found = tag(line, game), {}
    numbers, required = list(numbers_in(tagged)), [e for e in frame.numeric if e.input.required]
    main = [each for each in slots if each in required] or slots
    for slot in slots:
        own = [
            each
            for each in numbers
            if _is_of(each, slot, main == [slot], read)
            if required == [slot] or _is_placed(each, slot, read)
        ]
        start = kept.get(slot.name)
        count = _Count(
            tagged, slot, own, read.get(slot.name), start if type(start) is int else None
        )
        if (result := count.result()) is not None:
            found[slot.name] = result
    return found


def _is_of(number: Number, slot: Slot, is_main: bool, read: Mapping[str, object]) -> bool:
    """Whether a number counts this input: by its noun, for want of one, or as the reader has it."""
    is_read = number.way in ("more", "fewer") and [slot.name] == _read_as(number, read)
    is_default = number.is_bare and not number.things and is_main
    return bool(number.things & slot.things) or is_default or is_read


def _is_placed(number: Number, slot: Slot, read: Mapping[str, object]) -> bool:
    """With several numbers to give, a bare one may well be another of them."""
    if not number.is_bare:
        return True
    if number.is_step:
        return bool(number.is_supposed and number.owner)
    return _read_as(number, read) in ([], [slot.name])


def _read_as(number: Number, read: Mapping[str, object]) -> list[str]:
    return [name for name, value in read.items() if type(value) is int and value == number.value]


class _Count(NamedTuple):
    line: Tagged
    slot: Slot
    numbers: list[Number]  # those that count it, whoever's they are
    read: object
    kept: int | None

    def result(self) -> Reckoned | None:
        """None if the line does not change it, or if the reader has worked something out."""
        player = Owners(self.line).player
        own = [each for each in self.numbers if not player or each.owner in ("", player)]
        counts = [each for each in own if each.way == "count"]
        steps = [each for each in own if self._is_step(each, counts)]
        others = [each for each in self.numbers if each not in own]
        if self._is_scaled() or any(self._is_moved(each, player, counts) for each in others):
            return Reckoned(None)
        if self._is_lost_track_of(steps) or (not counts and self._may_be_a_step()):
            return Reckoned(None)
        if not steps:
            return Reckoned(None) if self._is_anothers(player) else None
        if is_compared := any(each.is_compared for each in steps):
            counts = [each for each in self.numbers if each not in steps]
        if not self._is_suspect(counts[:1] * (not is_compared), steps):
            return None
        if counts or is_compared:
            return self._from(counts[0].value if len(counts) == 1 else None, steps, *counts)
        if self.kept is None:  # "I loaded 5 goods" gives a count
            return None if all(each.way == "gain" for each in steps) else Reckoned(None)
        if all(each.is_supposed or each.way in ("more", "fewer") for each in steps):
            return self._from(self.kept, steps)
        return Reckoned(None, has_happened=True)  # the table may have been told already, or not

    def _is_step(self, number: Number, counts: list[Number]) -> bool:
        """What is spent from a purse is a price. A step before the count is already in it."""
        if not number.is_step or (number.way == "spending" and not self.slot.input.required):
            return False
        is_past = counts and number.at < counts[-1].at and not number.is_supposed
        return not is_past and not self.line.is_negated(number.at)

    def _may_be_a_step(self) -> bool:
        """Whether an unknown verb's number would replace a count that is known: "if I grab 4"."""
        unknown = {each.value for each in self.numbers if each.way == "unknown"} - {self.kept}
        return bool(unknown) and self.kept is not None and self.read in (None, *unknown)

    def _is_lost_track_of(self, steps: list[Number]) -> bool:
        """Whether an old count has several numbers after it, some of which are no known step."""
        if not self.numbers[2:] or self.read == self.numbers[-1].value:
            return False
        old, *later = self.numbers
        is_old = cues.has(self.line.tokens[max(0, old.at - 2) : old.at], "had")
        is_changed = later[0].way != "count" and any(each not in steps for each in later)
        return is_old and is_changed and all(each.is_bare for each in later)

    def _is_suspect(self, start: list[Number], steps: list[Number]) -> bool:
        """Whether nothing was read, or a step alone, or a count without all its steps."""
        values = [each.value for each in steps]
        if not start:
            alone = (abs(each) for each in accumulate(step.signed for step in steps))
            return self.kept is not None or self.read in (None, *alone, *values)
        is_reached = self.read == start[0].value + sum(each.signed for each in steps)
        return not is_reached and bool(steps[1:] or self.read in (None, start[0].value, *values))

    def _is_moved(self, number: Number, player: str, counts: list[Number]) -> bool:
        """Whether another's step moves the player's count, or has been read into that count."""
        if not number.is_step or (counts and number.at < counts[-1].at):
            return False
        owners, start = Owners(self.line), counts[-1].value if counts else 0
        is_involved = any(owners.people.get(at) == player for at in owners.stretch_of(number.at))
        is_taken = is_involved and number.way in ("gain", "loss")
        return (
            is_taken and (not counts or self.read == start)
        ) or self.read == start + number.value

    def _is_anothers(self, player: str) -> bool:
        """Whether another player's count was read, though the line gives this one's."""
        told = {each.owner: each.value for each in self.numbers if each.way == "count"}
        is_plain = len(told) == len(self.numbers) and told.keys().isdisjoint(("", THEM))
        return is_plain and self.read in told.values() and told.get(player, self.read) != self.read

    def _is_scaled(self) -> bool:
        """As by "half my boats" and "twice as many boats", where no number says of what."""
        tokens = self.line.tokens
        return not self.line.quantities and any(
            token.marks & {"half", "double"}
            and not token.things
            and any(each.things & self.slot.heads for each in tokens[at : at + _REACH])
            for at, token in enumerate(tokens)
        )

    def _from(self, start: int | None, steps: list[Number], *others: Number) -> Reckoned:
        after = self.line.tokens[steps[0].at :]
        is_repeated = any(each.marks & {"each", "half", "double", "two"} for each in after)
        # Beside the buildings "already" owned, "one more building" may be the one that is bought.
        is_the_next = "already" in self.slot.label_marks and any(e.signed > 0 for e in steps)
        if start is None or is_repeated or is_the_next:
            return Reckoned(None)
        count = start + sum(each.signed for each in steps)
        return Reckoned(count if count >= 0 else None, tuple(e.at for e in (*steps, *others)))
