"""The inputs of a checker that nobody has trained on. Every number must be accounted for.

A value that stands by its own word is taken as it is. Any other is left to the shared model, and
asked for unless that is sure.
"""

from collections.abc import Mapping
from functools import cache, cached_property
from itertools import pairwise
from typing import Any

from referee.rules.digest import read_toml
from referee.rules.inputs import Choice, Flag, Whole
from referee.shipped import INDEXES
from referee.text.terms import stems, telling
from referee.text.tokens import Token
from referee.text.utterance import ME
from referee.text.words import words
from referee.understanding.mentions import Mention
from referee.understanding.reader import Reader, Situation
from referee.understanding.slots import Frame, Slot
from referee.understanding.story import Story
from referee.understanding.tagging import NAME

_REACH = 4  # tokens, from a word to the number after it
# Beside these marks of the grammar, a number is not yet a value.
_RECKONING = {"minus", "among", "besides", "reroll", "before", "more", "fewer", "half", "double"}


@cache
def everyday() -> dict[str, frozenset[str]]:
    lists = read_toml(INDEXES / "everyday.toml", dict[str, str])
    return {name: frozenset(words(text)) for name, text in lists.items()}


def is_a(token: Token, kind: str) -> bool:
    return token.word in everyday()[kind]


class OwnValues:
    def __init__(
        self,
        reader: Reader,
        frame: Frame,
        story: Story,
        opposites: Mapping[str, frozenset[str]],
        outcomes: set[str],
    ) -> None:
        self.reader, self.frame, self.story = reader, frame, story
        self.opposites, self.outcomes = opposites, outcomes
        self.numeric = [slot for slot in frame.slots if isinstance(slot.item, Whole)]
        self.inputs: dict[str, Any] = {}
        self.unsure: list[str] = []
        self.denials = {
            at
            for at, token in enumerate(story.tokens)
            if (token.marks & {"not", "none"} or is_a(token, "denial"))
            and token.word != "any"
            and not (token.things or token.form)
        }
        self.explained: set[int] = set()  # the denials that a value accounts for

    def situation(self) -> Situation | None:
        if not self._numbers():
            return None
        for slot in self.frame.slots:
            if not isinstance(slot.item, Whole):
                self._named(slot)
        if (not self.inputs and not self.unsure) or self._is_anothers():
            return None
        if self.denials - self.explained:
            self.unsure += [name for name, each in self.inputs.items() if type(each) in (bool, str)]
            if not self.unsure:
                return None  # "I don't sell my 3 barrels"
        unsure = list(dict.fromkeys(self.unsure))
        said = {name: value for name, value in self.inputs.items() if name not in unsure}
        return Situation(self.frame.checker, said, unsure, confidence=1)

    def _is_anothers(self) -> bool:
        """As in "Tom sells 3 barrels, what do I earn?" and "I sell 3 barrels to Tom"."""
        story = self.story
        if any(
            one.word in ("to", "a") and (other.key == NAME or other.word in ("him", "lui", "them"))
            for one, other in pairwise(story.tokens)
        ):
            return True
        named = {
            each for slot in self.frame.slots for each in slot.things.union(*slot.options.values())
        }
        places = [each.at for each in story.typed] or story.places(named)
        owners = {story.tokens[at].owner for at in places}
        is_whole = all(slot.name in self.inputs for slot in self.frame.slots if slot.input.required)
        is_apart = any(each.word in ",.;" for each in story.tokens[max(places, default=0) : -1])
        asker = story.tokens[-1].owner
        return is_whole and is_apart and bool(owners) and owners.isdisjoint(("", asker))

    def _numbers(self) -> bool:
        """False if a number belongs to no input."""
        tied: dict[str, list[Mention]] = {slot.name: [] for slot in self.numeric}
        loose = []
        for mention in self.story.typed:
            slots = self._after(mention) or self._before(mention)
            if any(self._counts_items(mention, slot) for slot in slots):
                return False
            if len(slots) == 1:
                tied[slots[0].name].append(mention)
            elif not slots and (mention.kind == "ordinal" or self._counts_something(mention)):
                return False
            else:
                loose.append(mention)
        free = [slot for slot in self.numeric if not tied[slot.name]]
        if loose and len(self.numeric) == 1 and self.numeric[0].input.required:
            tied[self.numeric[0].name] = self.story.typed
        elif loose and not free:
            return False
        elif loose:
            self._guess(free, loose)
        for slot in self.numeric:
            if tied[slot.name]:
                self._take(slot, tied[slot.name])
            elif slot.name not in self.inputs:
                self._unnumbered(slot)
        return True

    def _span(self, mention: Mention) -> range:
        """A run of numbers goes to one input only if some input is a list."""
        has_list = any(slot.is_list for slot in self.numeric)
        return mention.run if has_list and mention.run else range(mention.at, mention.at + 1)

    def _slots_at(self, at: int) -> list[Slot]:
        return [slot for slot in self.numeric if slot.things & self.story.token(at).things]

    def _labelled(self, mention: Mention) -> list[Slot]:
        at = self._span(mention).start - 1
        return self._slots_at(at - (self.story.token(at).word in (":", "=")))

    @cached_property
    def _has_labels_first(self) -> bool:
        """As in "crew 4 engines 6"."""
        typed = self.story.typed
        return not self._slots_at(typed[-1].at + 1) and all(map(self._labelled, typed))

    def _after(self, mention: Mention) -> list[Slot]:
        if self._has_labels_first:
            return self._labelled(mention)
        at = self._span(mention).stop
        token = self.story.token(at)
        is_between = is_a(token, "link") or bool(token.things - self.frame.about)  # "2 dry trees"
        return self._slots_at(at) or (self._slots_at(at + 1) if is_between else [])

    def _before(self, mention: Mention) -> list[Slot]:
        story, start = self.story, self._span(mention).start
        numbers = {each.at for each in story.typed}
        if self._counts_something(mention):
            return []
        for at in range(start - 1, max(-1, start - 1 - _REACH), -1):
            if at in numbers or story.token(at).clause != story.token(start).clause:
                break
            if slots := self._slots_at(at):
                is_taken = at - 1 in numbers or is_a(story.token(at - 1), "single")
                return [] if is_taken else slots  # "3 barrels at 5"
        return []

    def _counts_items(self, mention: Mention, slot: Slot) -> bool:
        """Whether it tells how many there are, and not what they show: "4 dice"."""
        after = self.story.token(mention.at + 1)
        if slot.is_list:
            return len(mention.run) == 1 and bool(after.things & slot.things)
        return after.word == "dice" and not {"dice", "des"} & set(slot.name.split("_"))

    def _counts_something(self, mention: Mention) -> bool:
        token = self.story.token(self._span(mention).stop)
        is_plain = token.marks or token.key == NAME or is_a(token, "neutral")
        is_noun = token.word.isalpha() and telling(token.word, None) and not is_plain
        return bool(is_noun) or not token.marks.isdisjoint(("when", "players", "each"))

    def _take(self, slot: Slot, mentions: list[Mention]) -> None:
        story = self.story
        clauses = {story.tokens[each.at].clause for each in mentions}
        rest = [token for token in story.tokens if not token.things and not token.form]
        is_one = len(mentions) == 1 or (slot.is_list and len({each.run for each in mentions}) == 1)
        is_reckoned = any(
            is_a(token, "sharing")
            or (token.clause in clauses and (token.marks & _RECKONING or is_a(token, "reckoning")))
            for token in rest
        )
        is_outcome = stems(story.token(mentions[0].at - 1).word) & self.outcomes
        if not is_one or is_reckoned or is_outcome:
            self.unsure.append(slot.name)
        else:
            values = [each.value for each in mentions]
            self.inputs[slot.name] = values if slot.is_list else values[0]

    def _guess(self, free: list[Slot], loose: list[Mention]) -> None:
        """The model's reading stands if it is sure, and uses each of these numbers once."""
        read, things = self.reader.fill(self.story, self.frame), self.story.things
        values = {slot.name: read.inputs[slot.name] for slot in free if slot.name in read.inputs}
        used = [n for each in values.values() for n in (each if type(each) is tuple else [each])]
        is_cued = all(things & slot.things for slot in free if slot.name in values)
        if is_cued and not read.unsure and sorted(used) == sorted(n.value for n in loose):
            self.inputs |= values
        else:
            named = [slot for slot in free if slot.input.required or things & slot.things]
            self.unsure += [slot.name for slot in named or free]

    def _unnumbered(self, slot: Slot) -> None:
        """No barrels is 0 and a barrel 1. What is named in any other way is asked for."""
        story = self.story
        places = [at for at, token in enumerate(story.tokens) if token.opens & slot.things]
        asked = [at for at in places if any(is_a(story.token(at - n), "amount") for n in (1, 2))]
        places = [at for at in places if at not in asked]  # "how many herrings"
        before = story.token(places[0] - 1) if len(places) == 1 else Token("")
        is_told = bool(story.typed) or (bool(places) and story.tokens[places[0]].owner == ME)
        if "none" in before.marks and before.word != "any":
            self.inputs[slot.name] = [] if slot.is_list else 0
            self.explained |= set(range(places[0] - 3, places[0]))
        elif is_told and is_a(before, "single") and not slot.is_list and self._is_counted(slot):
            self.inputs[slot.name] = 1
        elif places and (is_told or self.inputs or any(token.owner for token in story.tokens)):
            self.unsure.append(slot.name)

    def _is_counted(self, slot: Slot) -> bool:
        """One may have "a ladder" or several; "a roll" is no roll of 1."""
        tokens = (token for token in self.story.tokens if token.things & slot.things)
        return all(each.word.rstrip("s") + "s" in slot.name.split("_") for each in tokens) or (
            slot.input.default == 0 and slot.name.endswith(("s", "x"))
        )

    def _named(self, slot: Slot) -> None:
        story, found = self.story, set[Any]()
        meanings: Mapping[Any, frozenset[str]] = slot.options
        if isinstance(slot.item, Flag):
            meanings = {True: slot.things, False: self.opposites.get(slot.name, frozenset())}
        named = {
            (at, value)
            for value, things in meanings.items()
            for at, token in enumerate(story.tokens)
            if token.opens & things
        }
        for at, value in named:
            phrase = self._phrase(at)
            if value is True and any(other in phrase and not each for other, each in named):
                continue  # "the lantern is dark"
            denials = self._denials(at, phrase, frozenset().union(*meanings.values()))
            self.explained |= denials
            is_unclear = denials and (isinstance(slot.item, Choice) or not value)
            if is_unclear or any(story.tokens[n].marks & {"before", "minus"} for n in phrase):
                found.add(None)
            else:
                found.add(False if denials else value)
        if len(found) == 1 and None not in found:
            self.inputs[slot.name] = found.pop()
        elif found:
            self.unsure.append(slot.name)

    def _phrase(self, at: int) -> range:
        """The tokens round one, as far as a conjunction or the end of the clause."""
        story = self.story

        def is_within(place: int) -> bool:
            token = story.token(place)
            is_same = token.word and token.clause == story.tokens[at].clause
            return bool(is_same) and not is_a(token, "conjunction")

        first = last = at
        while is_within(first - 1) and not is_a(story.token(first), "preposition"):
            first -= 1
        while is_within(last + 1) and not is_a(story.token(last + 1), "preposition"):
            last += 1
        return range(first, last + 1)

    def _denials(self, at: int, phrase: range, own: frozenset[str]) -> set[int]:
        """Those of its phrase, less any that another thing follows: "no herrings", "don't fish"."""
        others = {n for n in phrase if (each := self.story.tokens[n].things) and not each & own}
        return {
            denial
            for denial in self.denials
            if denial in phrase
            and (denial == at - 1 or others.isdisjoint((denial + 1, denial + 2)))
        }
