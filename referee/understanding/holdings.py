"""Decide which of the things that a line names count: not "almost all of Asia", nor "her laser".

The reader weighs words, and may take any thing that is named for one that is held. These rules
have the last word on yes-or-no inputs and lists of options, where the line is explicit.
"""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from referee.rules.inputs import Flag, Whole
from referee.rules.results import Results
from referee.text.gazetteer import listed
from referee.text.tokens import Token
from referee.text.utterance import ME, THEM
from referee.understanding import cues
from referee.understanding.owners import Owners
from referee.understanding.sides import place_of, sides_of
from referee.understanding.slots import Frame, Slot
from referee.understanding.tagging import Tagged

# A thing that is "void" is only spoken of: it is lost, wished for, incomplete or another's.
Standing = Literal["held", "denied", "void", "unclear"]
_REACH = 6  # tokens, from a thing to a cue about it
_JOINTS = ("and", "et", "plus", "with", "avec", "+")


class Named(NamedTuple):
    slot: Slot
    option: str | None
    places: range
    standing: Standing


class Holdings:
    """What one line says that the players of one checker hold."""

    def __init__(self, line: Tagged, frame: Frame, results: Results) -> None:
        self.line, self.frame, self.results, self.owners = line, frame, results, Owners(line)
        held = (slot for slot in frame.slots if slot.name in results.held)
        self.slots = [slot for slot in held if not isinstance(slot.item, Whole)]
        self.is_duel = bool(results.sides)
        self.sides = sides_of(self.owners, [{*listed(each)} for each in results.sides])
        self.named = [each for slot in self.slots for each in self._find(slot)]

    def inputs(self, read: dict[str, Any], unsure: list[str]) -> dict[str, Any]:
        """The inputs that the line settles, given what the reader found and what it doubts."""
        found: dict[str, Any] = {}
        for slot in self.slots:
            named = [each for each in self.named if each.slot is slot]
            standings = {each.standing for each in named}
            if isinstance(slot.item, Flag):
                is_open = slot.name in unsure or self.is_duel or any(map(self._is_all, named))
                if named and standings <= {"void", "denied"}:
                    found[slot.name] = False
                elif named and is_open and standings <= {"held", "void"}:
                    found[slot.name] = True
                elif not named and read.get(slot.name) and self._is_only_its_kind(slot):
                    found[slot.name] = False
            elif named and (
                "unclear" not in standings if slot.name in unsure else "void" in standings
            ):
                found[slot.name] = self._options(named, read.get(slot.name, ()))
        return found

    def _is_only_its_kind(self, slot: Slot) -> bool:
        """Whether "a technology" is all that speaks of it, which names none in particular."""
        is_any = any(
            self.line.token(at - 1).word in ("a", "une")
            for at in self.line.places({self.results.kind})
        )
        return is_any and self.line.things & slot.named_by == {self.results.kind}

    def _options(self, named: list[Named], read: tuple[str, ...]) -> tuple[str | None, ...]:
        """Those that are held. What is said of one option alone comes before "all of them"."""
        places = [each.places for each in named]
        alone = [each for each in named if places.count(each.places) == 1]
        out = {each.option for each in alone if each.standing in ("void", "denied")}
        out -= {each.option for each in alone if each.standing == "held"}
        kept = [each.option for each in named if each.standing == "held"]
        kept += [
            each.option for each in named if each.standing == "unclear" and each.option in read
        ]
        return tuple(each for each in dict.fromkeys(kept) if each not in out)

    def beside_the_point(self) -> set[int]:
        """The tokens that tell only of what is not held."""
        tokens, dropped = self.line.tokens, set[int]()
        needed = self.frame.things.difference(*(slot.named_by for slot in self.slots))
        for each in (each for each in self.named if each.standing == "void"):
            stretch = self.owners.stretch_of(each.places.start)
            rest = (tokens[at] for at in stretch if at not in each.places)
            matters = any(token.form == "digits" or token.things & needed for token in rest)
            matters |= any(o.standing != "void" and o.places.start in stretch for o in self.named)
            dropped.update(each.places if matters else stretch)
        return dropped

    def _find(self, slot: Slot) -> Iterator[Named]:
        line = self.line
        others = (each.named_by for each in self.frame.slots if each is not slot)
        # "Land" may be a commander, but is first a terrain.
        nouns = slot.heads | slot.named_by.difference(*others) if slot.options else slot.heads
        named: list[tuple[str | None, frozenset[str]]] = [*slot.options.items()]
        for option, things in named or [(None, slot.heads)]:
            for at, token in enumerate(line.tokens):
                if found := token.opens & things & nouns:
                    end = at + 1
                    while line.token(end).things - line.token(end).opens >= found:
                        end += 1
                    yield Named(slot, option, range(at, end), self._standing(slot, range(at, end)))
            yield from self._among_all(slot, option, things)

    def _among_all(self, slot: Slot, option: str | None, things: frozenset[str]) -> Iterator[Named]:
        """With "every technology" or "the other technologies", each that is not named itself."""
        line = self.line
        for at in (each.stop for each in cues.find(line.tokens, "every")):
            near = line.tokens[max(0, at - 2 * _REACH) : at + 10]
            is_all = self.results.kind in line.token(at).things and not cues.has(
                self._before(at), "not"
            )
            if is_all and not any(token.things & things for token in near):
                standing: Standing = "held" if self._is_placed(at) else "unclear"
                standing = "void" if self._is_anothers(slot, at) else standing
                yield Named(slot, option, range(at, at + 1), standing)

    def _is_all(self, named: Named) -> bool:
        return self.results.kind in self.line.tokens[named.places.start].things

    def _standing(self, slot: Slot, places: range) -> Standing:
        at, before, after = places.start, self._before(places.start), self._after(places)
        if self._is_anothers(slot, at) or self._is_not_there(slot, places):
            return "void"
        if cues.has(before, "not"):
            return "denied" if cues.has(before[-4:], "not") and self._is_placed(at) else "unclear"
        is_doubtful = cues.has(after[:4], "not") or self.line.marks & {"correction", "before"}
        is_none = any(e.marks & {"none", "not"} or e.value == 0 for e in self.owners.before(at))
        is_mine_for_another = self.owners.player == THEM and self.owners.of(at) == ME
        if is_doubtful or is_none or (is_mine_for_another and not self.is_duel):
            return "unclear"
        return "held" if self.owners.is_had(at) and self._is_placed(at) else "unclear"

    def _is_not_there(self, slot: Slot, places: range) -> bool:
        """Whether it is lost, still to come, left out or incomplete."""
        before, after = self._before(places.start), self._after(places)
        if cues.has(before, "past", "future", "lacking") or cues.has(after[:12], "not_yet"):
            return True
        owned = [after[each.stop :][:1] for each in cues.find(after, "belongs")]
        if not (self.is_duel or self.owners.player) and any(e and e[0].is_name for e in owned):
            return True
        if cues.has(after, "gone") and (cues.has(before, "had") or self.results.mortal):
            return True
        is_all = cues.has(self.line.tokens[: places.start], "every") or "all" in self.line.words
        is_excepted = is_all and cues.has(before[-3:], "except")
        return is_excepted or (self.results.whole and self._is_incomplete(slot, places))

    def _is_incomplete(self, slot: Slot, places: range) -> bool:
        following = self.line.tokens[places.stop :]
        others = (n for n, token in enumerate(following) if token.things & slot.named_by)
        next_one = next(others, len(following) + 2 * _REACH + 1)
        for each in cues.find(following[: min(next_one, 5)], "except"):
            if next_one - each.stop > 2:  # and not "Europe but not Asia"
                return True
        if next_one > 2 * _REACH and cues.has(following[:9], "incomplete"):
            return True
        is_near = cues.has(self._before(places.start), "almost", "all_but")
        return is_near or cues.has(self.owners.before(places.start)[-8:], "incomplete")

    def _before(self, at: int) -> list[Token]:
        """The tokens before a thing that may speak of it."""
        near = self.owners.before(at)[-_REACH:]
        joints = [n for n, token in enumerate(near) if token.word in _JOINTS]
        joints = [n for n in joints if not cues.has(near[max(0, n - 1) : n + 1], "past")]
        return near[joints[-1] + 1 :] if joints else near

    def _after(self, places: range) -> list[Token]:
        """The tokens after a thing, short of any stretch with another thing or a number."""
        tokens = self.line.tokens
        for at in range(places.stop, len(tokens)):
            if tokens[at].word in "?!":
                return tokens[places.stop : at]
            is_other = tokens[at].opens & self.frame.things and not cues.has([tokens[at]], "gone")
            if is_other or tokens[at].form == "digits":
                return tokens[places.stop : self.owners.stretch_of(at).start]
        return tokens[places.stop :]

    def _side(self, at: int) -> int | None:
        is_owned = self.owners.is_told(at) and self.owners.is_had(at)
        return place_of(self.owners.of(at), self.sides, True) if is_owned else None

    def _is_placed(self, at: int) -> bool:
        """Whether its owner's part in the case is known."""
        return not self.is_duel or bool(self._side(at))

    def _is_anothers(self, slot: Slot, at: int) -> bool:
        if self.is_duel:
            return self._side(at) not in (None, self.results.held[slot.name])
        owner, player = self.owners.of(at), self.owners.player
        is_owned = owner and self.owners.is_told(at) and self.owners.is_had(at)
        is_known = ME in (owner, player) or THEM not in (owner, player)
        return bool(is_owned and is_known and player not in ("", THEM, owner))
