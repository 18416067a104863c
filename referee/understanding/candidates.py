"""The values that one input may have, each with the evidence for it."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

from msgspec import Struct

from referee.rules.inputs import Choice, Flag, Whole, WrongValue
from referee.understanding.mentions import Mention
from referee.understanding.slot_features import Cues
from referee.understanding.slots import Frame, Slot
from referee.understanding.story import Story, capped, labels
from referee.understanding.weights import Evidence, Weights

WIDTH = 14
HOPELESS = 9.0  # this far below the best, a candidate has no chance worth counting

# How a further number changes the value so far.
_SUMS: dict[str, Callable[[Any, Any], Any]] = {
    "plus": lambda value, number: value + number,
    "minus": lambda value, number: value - number,
    "out of": lambda value, number: number - value,
    "times": lambda value, number: value * number,
    "instead": lambda value, number: number,
}
_LISTS: dict[str, Callable[[Any, Any], Any]] = {
    "and": lambda value, item: (*value, item),
    "instead": lambda value, item: (*value[:-1], item),
    "plus": lambda value, item: (*value[:-1], value[-1] + item),
    "times": lambda value, item: (*value[:-1], *[item] * max(1, min(int(value[-1]), 8))),
}
_DECLARED: dict[str, Callable[[Any, Any], Any]] = {"largest": max, "smallest": min}

Guide = Callable[[Slot, Any], float]  # in training: a bonus for the values that are right


class Value(Struct):
    value: Any  # None: not said. A list is a tuple
    score: float
    evidence: tuple[Evidence, ...]
    used: tuple[Mention, ...] = ()

    def then(self, value: Any, evidence: tuple[Evidence, ...], *used: Mention) -> "Value":
        score = self.score + sum(each.score for each in evidence)
        return Value(value, score, self.evidence + evidence, self.used + used)


_NOTHING = Value(None, 0, ())


class Values:
    def __init__(
        self, story: Story, frame: Frame, slot: Slot, weights: Weights, guide: Guide | None = None
    ) -> None:
        self.story, self.frame, self.slot = story, frame, slot
        self.weigh, self.guide = weights.weigh, guide
        self._joints: dict[tuple[int, int], tuple[str, ...]] = {}
        self._links: dict[tuple[int, int, str], Evidence] = {}

    def best(self) -> list[Value]:
        said = self._numbers() if isinstance(self.slot.item, Whole) else self._names()
        found = [self._checked(each) for each in said if each.value is not None]
        unsaid, *implied = self._unsaid()
        # Leaving it unsaid is always open, in case another input takes its number.
        return [*self._prune([*found, *implied]), unsaid]

    def _numbers(self) -> list[Value]:
        slot, story = self.slot, self.story
        assert isinstance(slot.item, Whole)
        cues, found = Cues(story, self.frame, slot), [_NOTHING]
        ways = dict(_LISTS if slot.is_list else _SUMS)
        if slot.combine in _DECLARED:
            ways[slot.combine] = _DECLARED[slot.combine]
        for mention in story.mentions:
            number = slot.item.high - mention.value if mention.kind == "last" else mention.value
            if mention.kind == "last" and number > 100:  # of what has no end
                continue
            features = (story.about(mention), cues.of(mention))
            use = tuple(self.weigh(("*number", *slot.tables("")), each) for each in features)
            # What is taken away is named otherwise than what is added: "7 crew, 2 of them aliens".
            less = tuple(self.weigh(slot.tables("less"), each) for each in features)
            grown = [_NOTHING.then((number,) if slot.is_list else number, use, mention)]
            if slot.is_one_off and mention.is_typed:
                grown += self._one_off(grown[0], features[0])
            for each in (each for each in found if each.used):
                for way, change in ways.items():
                    if number != 0 or slot.is_list or way in ("instead", "smallest"):
                        link = self._link(cues, each.used[-1], mention, way)
                        evidence = (*(less if way == "minus" else use), link)
                        grown.append(each.then(change(each.value, number), evidence, mention))
                if slot.combine == "above":  # how many of the later numbers beat the first
                    count = each.value if len(each.used) > 1 else 0
                    count += number > each.used[0].value
                    link = self._link(cues, each.used[-1], mention, "above")
                    grown.append(each.then(count, (*use, link), mention))
            found = self._prune(found + grown, spare=HOPELESS)
        return found

    def _one_off(self, said: Value, around: tuple[str, ...]) -> Iterator[Value]:
        """With "three friends" there are 4 players, and before "my third building" 2."""
        for step in (1, -1):
            tables = (f"*off by {step}", *self.slot.tables(f"off by {step}")[1:])
            yield said.then(said.value + step, (self.weigh(tables, ("link", *around)),))

    def _link(self, cues: Cues, earlier: Mention, mention: Mention, way: str) -> Evidence:
        key = (id(earlier), id(mention), way)
        if key not in self._links:
            tables = (f"*link {way}", *self.slot.tables(way))
            if key[:2] not in self._joints:
                joint = self.story.link(earlier, mention) + cues.between(earlier, mention)
                self._joints[key[:2]] = joint
            self._links[key] = self.weigh(tables, self._joints[key[:2]])
        return self._links[key]

    def _names(self) -> list[Value]:
        """A flag or a choice, from the places that name it."""
        slot, found = self.slot, [_NOTHING]
        for first, last, option in self._named():
            around = self.story.around(first, last)
            own = (f"is {label}" for label in labels(self.story.tokens[first]))
            features = ("named", f"option {option}", *own, *around)
            grown = []
            for value in (True, False) if option is None else (option,):
                use = f"named {value}" if option is None else "named"
                evidence = (self.weigh(slot.tables(use), features),)
                for each in found:
                    if not slot.is_list:
                        if each.value in (None, value):
                            grown.append(each.then(value, evidence))
                    else:
                        again = (
                            self.weigh(slot.tables("again"), (f"{value in (each.value or ())}",)),
                        )
                        grown.append(each.then((*(each.value or ()), value), evidence + again))
            found = self._prune(found + grown, spare=HOPELESS)
        return found

    def _named(self) -> Iterator[tuple[int, int, str | None]]:
        story, slot = self.story, self.slot
        options = slot.options if isinstance(slot.item, Choice) else {None: slot.things}
        for first, token in enumerate(story.tokens):
            for option, things in options.items():
                if named := token.opens & things:
                    last = first
                    while story.token(last + 1).things - story.token(last + 1).opens >= named:
                        last += 1
                    yield first, last, option
        if any(re.fullmatch(r"\d-\d", option) for option in slot.options):  # a pair of dice
            for one, other in pairwise(story.typed):
                if other.at in one.run:
                    yield one.at, other.at, f"{one.value}-{other.value}"

    def _unsaid(self) -> Iterator[Value]:
        """No value, or one that the question as a whole implies."""
        slot, story = self.slot, self.story
        cued = story.things & slot.things.union(*slot.options.values())
        facts = (f"required {slot.input.required} cued {bool(cued)}",)
        yield _NOTHING.then(None, (self.weigh(slot.tables("unsaid"), facts),))
        implied: tuple[object, ...]
        if slot.is_list:
            implied = ((),) if slot.input.required or slot.input.default is None else ()
        elif isinstance(slot.item, Choice):
            implied = slot.item.options if len(slot.item.options) < 10 else ()
        else:
            implied = (True, False) if isinstance(slot.item, Flag) else (0, 1)
        for value in implied:
            if value != slot.input.default:
                prior = self.weigh(slot.tables("implied")[:1], facts)
                words = self.weigh(slot.tables(f"implied {value}")[2:], story.whole)
                yield _NOTHING.then(value, (prior, words))

    def _checked(self, found: Value) -> Value:
        try:
            self.slot.input.kind.read(found.value)
            facts = ["valid"]
        except WrongValue:
            facts = [f"invalid from {capped(len(found.used), 2)}"]
        facts.append(f"from {capped(len(found.used), 4)}")
        runs = {mention.run for mention in found.used if mention.is_typed}
        facts.append(f"runs {capped(len(runs), 3)}")
        for run in runs:
            members = [each for each in self.story.typed if each.run == run]
            left = sum(not any(each is used for used in found.used) for each in members)
            if len(members) > 1:
                facts.append(f"leaves {capped(left, 2)} of its run, with {capped(len(runs), 2)}")
        return found.then(found.value, (self.weigh(self.slot.tables("value"), tuple(facts)),))

    def _prune(self, found: list[Value], spare: float = 0) -> list[Value]:
        def merit(each: Value) -> float:
            return each.score + (self.guide(self.slot, each.value) if self.guide else 0)

        kept = sorted(found, key=merit, reverse=True)
        if self.guide:
            return kept[: 3 * WIDTH]
        floor = max((each.score for each in kept), default=0) - HOPELESS - spare / 3
        return [each for each in kept[:WIDTH] if each.score > floor]
