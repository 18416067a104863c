"""Propose the values that a line may give one input, each with the evidence for it."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

from msgspec import Struct

from referee.rules.inputs import Choice, Flag, Whole
from referee.understanding.context import Context, capped, labels
from referee.understanding.mentions import Mention
from referee.understanding.slot_features import SlotFeatures
from referee.understanding.slots import Frame, Slot
from referee.understanding.weights import Evidence, Model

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


class Candidate(Struct):
    value: Any  # None: not said. A list is a tuple
    score: float
    evidence: tuple[Evidence, ...]
    used: tuple[Mention, ...] = ()
    ways: tuple[str, ...] = ()  # how each further number changed it: "plus", "instead"
    places: tuple[int, ...] = ()  # the tokens that named a flag or an option

    def then(
        self,
        value: Any,
        evidence: tuple[Evidence, ...],
        used: tuple[Mention, ...] = (),
        ways: tuple[str, ...] = (),
        places: tuple[int, ...] = (),
    ) -> "Candidate":
        """This candidate, taken one step further."""
        score = self.score + sum([each.score for each in evidence])
        more = self.evidence + evidence, self.used + used, self.ways + ways, self.places + places
        return Candidate(value, score, *more)


_NOTHING = Candidate(None, 0, ())


class Candidates:
    def __init__(
        self, line: Context, frame: Frame, slot: Slot, model: Model, guide: Guide | None = None
    ) -> None:
        self.line, self.slot, self.features = line, slot, SlotFeatures(line, frame, slot)
        self.weigh, self.guide = model.weigh, guide
        self._joints: dict[tuple[int, int], tuple[str, ...]] = {}
        self._links: dict[tuple[int, int, str], Evidence] = {}

    def best(self) -> list[Candidate]:
        said = self._numbers() if isinstance(self.slot.item, Whole) else self._names()
        found = [self._checked(each) for each in said if each.value is not None]
        unsaid, *implied = self._unsaid()
        # Leaving it unsaid is always open, in case another input takes its number.
        return [*self._prune([*found, *implied]), unsaid]

    def _numbers(self) -> list[Candidate]:
        slot, line = self.slot, self.line
        assert isinstance(slot.item, Whole)
        found = [_NOTHING]
        ways = dict(_LISTS if slot.is_list else _SUMS)
        if slot.combine in _DECLARED:
            ways[slot.combine] = _DECLARED[slot.combine]
        for mention in line.mentions:
            number = slot.item.high - mention.value if mention.kind == "last" else mention.value
            if mention.kind == "last" and number > 100:  # of what has no end
                continue
            features = (line.about(mention), self.features.of_number(mention))
            use = tuple(self.weigh(("*number", *slot.tables("")), each) for each in features)
            # What is taken away is named otherwise than what is added: "7 crew, 2 of them aliens".
            less = tuple(self.weigh(slot.tables("less"), each) for each in features)
            grown = [_NOTHING.then((number,) if slot.is_list else number, use, (mention,))]
            if slot.is_one_off and mention.is_typed and not slot.is_list:
                grown += self._one_off(grown[0], features[0])
            for each in (each for each in found if each.used):
                for way, change in ways.items():
                    if way == "instead" and not line.is_corrected(each.used[-1], mention):
                        continue
                    if way == "plus" and self.features.are_rival_kinds(each.used[-1], mention):
                        continue
                    if number != 0 or slot.is_list or way in ("instead", "smallest"):
                        link = self._link(each.used[-1], mention, way)
                        evidence = (*(less if way == "minus" else use), link)
                        value = change(each.value, number)
                        grown.append(each.then(value, evidence, (mention,), (way,)))
                if slot.combine == "above":  # how many of the later numbers beat the first
                    count = each.value if len(each.used) > 1 else 0
                    count += number > each.used[0].value
                    link = self._link(each.used[-1], mention, "above")
                    grown.append(each.then(count, (*use, link), (mention,), ("above",)))
            found = self._prune(found + grown, spare=HOPELESS)
        return found

    def _one_off(self, said: Candidate, around: tuple[str, ...]) -> Iterator[Candidate]:
        """With "three friends" there are 4 players, and before "my third building" 2."""
        for step in (1, -1):
            tables = (f"*off by {step}", *self.slot.tables(f"off by {step}")[1:])
            evidence = self.weigh(
                tables, ("link", *around, *self.features.of_one_off(said.used[0]))
            )
            yield said.then(said.value + step, (evidence,), ways=("one off",))

    def _link(self, earlier: Mention, mention: Mention, way: str) -> Evidence:
        key = (id(earlier), id(mention), way)
        if key not in self._links:
            like = "plus" if way == self.slot.combine else way  # it is joined as a sum would be
            tables = ("*link", f"*link {like}", *self.slot.tables(way))
            if key[:2] not in self._joints:
                joint = self.line.link(earlier, mention) + self.features.between(earlier, mention)
                self._joints[key[:2]] = joint
            self._links[key] = self.weigh(tables, self._joints[key[:2]])
        return self._links[key]

    def _names(self) -> list[Candidate]:
        """A flag or a choice, from the places that name it."""
        slot, found = self.slot, [_NOTHING]
        for first, last, option in self._named():
            around = self.line.around(first, last)
            own = (f"is {label}" for label in labels(self.line.tokens[first]))
            features = ("named", f"option {option}", *own, *around)
            features += self.features.of_word(first, last, option)
            grown = []
            for value in (option,) if option else (True, False)[: 1 + self.features.may_deny]:
                use = f"named {value}" if option is None else "named"
                shared = "*denied" if value is False else "*named"
                evidence = (self.weigh((shared, *slot.tables(use)), features),)
                for each in found:
                    if slot.is_list:
                        so_far = each.value or ()
                        again = self.weigh(slot.tables("again"), (f"{value in so_far}",))
                        named = (*so_far, value)[: len(so_far) + (value not in so_far)]
                        grown.append(each.then(named, (*evidence, again), places=(first,)))
                    elif each.value in (None, value):
                        grown.append(each.then(value, evidence, places=(first,)))
            found = self._prune(found + grown, spare=HOPELESS)
        return found

    def _named(self) -> Iterator[tuple[int, int, str | None]]:
        line, slot = self.line, self.slot
        options = slot.options if isinstance(slot.item, Choice) else {None: slot.named_by}
        for first, token in enumerate(line.tokens):
            for option, things in options.items():
                if named := token.opens & things:
                    last = first
                    while line.token(last + 1).things - line.token(last + 1).opens >= named:
                        last += 1
                    yield first, last, option
        if any(re.fullmatch(r"\d-\d", option) for option in slot.options):  # a pair of dice
            for one, other in pairwise(line.typed):
                if other.at in one.run:
                    yield one.at, other.at, f"{one.value}-{other.value}"

    def _unsaid(self) -> Iterator[Candidate]:
        """No value, or one that the question as a whole implies."""
        slot, line = self.slot, self.line
        facts = self.features.of_silence()
        yield _NOTHING.then(None, (self.weigh(("*unsaid", *slot.tables("unsaid")), facts),))
        implied: tuple[object, ...]
        if slot.is_list:
            is_named = slot.input.default is None and line.things & slot.named_by
            implied = ((),) if slot.input.required or is_named else ()
        elif isinstance(slot.item, Choice):
            implied = slot.item.options if len(slot.item.options) < 10 else ()
        else:
            implied = (True, False) if isinstance(slot.item, Flag) else (0, 1)
        for value in implied:
            if value != slot.input.default:
                use = "implied" if slot.options else f"implied {value}"
                prior = self.weigh(slot.tables(use)[:1], facts)
                words = self.weigh(slot.tables(f"implied {value}")[2:], line.whole)
                yield _NOTHING.then(value, (prior, words))

    def _checked(self, found: Candidate) -> Candidate:
        is_valid = self.slot.takes(found.value)
        facts = ["valid" if is_valid else f"invalid from {capped(len(found.used), 2)}"]
        facts.append(f"from {capped(len(found.used), 4)}")
        runs = {mention.run for mention in found.used if mention.is_typed}
        facts.append(f"runs {capped(len(runs), 3)}")
        for run in runs:
            members = [each for each in self.line.typed if each.run == run]
            left = sum(not any(each is used for used in found.used) for each in members)
            if len(members) > 1:
                facts.append(f"leaves {capped(left, 2)} of its run, with {capped(len(runs), 2)}")
        return found.then(found.value, (self.weigh(self.slot.tables("value"), tuple(facts)),))

    def _prune(self, found: list[Candidate], spare: float = 0) -> list[Candidate]:
        def merit(each: Candidate) -> float:
            return each.score + (self.guide(self.slot, each.value) if self.guide else 0)

        kept = sorted(found, key=merit, reverse=True)
        if self.guide:
            return kept[: 3 * WIDTH]
        floor = max((each.score for each in kept), default=0) - HOPELESS - spare / 3
        return [each for each in kept[:WIDTH] if each.score > floor]
