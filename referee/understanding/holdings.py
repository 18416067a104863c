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
from referee.understanding.asked import asked
from referee.understanding.owners import Owners, place_of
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
        self.slots = [slot for slot in frame.slots if slot.name in results.held]
        is_duel = len(results.players) == 2 or 2 in results.held.values()
        self.sides = (
            self.owners.sides([{*listed(each)} for each in results.sides]) if is_duel else {}
        )
        self.is_duel = is_duel
        self.named = list(self._find())

    def inputs(self, read: dict[str, Any], unsure: list[str]) -> dict[str, Any]:
        """The inputs that the line settles, given what the reader found and what it doubts."""
        found: dict[str, Any] = {}
        for slot in self.slots:
            named = [each for each in self.named if each.slot is slot]
            standings = {each.standing for each in named}
            if not named or isinstance(slot.item, Whole):
                continue
            if isinstance(slot.item, Flag):
                is_asked = slot.name in unsure or self.is_duel or any(map(self._is_all, named))
                if standings <= {"void", "denied"} or (is_asked and standings <= {"held", "void"}):
                    found[slot.name] = "held" in standings
            elif slot.name in unsure and "unclear" in standings:
                continue
            elif "void" in standings or slot.name in unsure:
                found[slot.name] = self._options(named, read.get(slot.name, ()))
        return found

    def _options(self, named: list[Named], read: tuple[str, ...]) -> tuple[str | None, ...]:
        """Those that are held. What is said of one option alone comes before "all of them"."""
        places = [each.places for each in named]
        alone = [each for each in named if places.count(each.places) == 1]
        out = {each.option for each in alone if each.standing in ("void", "denied")}
        out -= {each.option for each in alone if each.standing == "held"}
        kept = (
            e.option
            for e in named
            if e.standing == "held" or (e.standing == "unclear" and e.option in read)
        )
        return tuple(each for each in dict.fromkeys(kept) if each not in out)

    def beside_the_point(self) -> set[int]:
        """The tokens that tell only of what is not held, or of another player's counts."""
        line, dropped = self.line, set[int]()
        needed = self.frame.things - {t for slot in self.slots for t in slot.named_by}
        for each in self.named:
            if each.standing != "void":
                continue
            stretch = self.owners.stretch_of(each.places.start)
            rest = (at for at in stretch if at not in each.places)
            counts = any(
                line.tokens[at].form == "digits" or line.tokens[at].things & needed for at in rest
            )
            is_shared = any(o.standing != "void" and o.places.start in stretch for o in self.named)
            is_theirs = isinstance(each.slot.item, Whole) and self._is_anothers(
                each.slot, each.places.start
            )
            if isinstance(each.slot.item, Whole) and not any(
                o.slot is each.slot and o.standing != "void" for o in self.named
            ):
                continue
            dropped |= {*(stretch if not is_shared and (is_theirs or not counts) else each.places)}
        return dropped

    def _find(self) -> Iterator[Named]:
        line = self.line
        for slot in self.slots:
            named: list[tuple[str | None, frozenset[str]]] = [*slot.options.items()]
            for option, things in named or [(None, slot.heads)]:
                for at, token in enumerate(line.tokens):
                    if found := token.opens & things & self._nouns(slot):
                        end = at + 1
                        while line.token(end).things - line.token(end).opens >= found:
                            end += 1
                        places = range(at, end)
                        yield Named(slot, option, places, self._standing(slot, places))
                yield from self._among_all(slot, option, things)

    def _nouns(self, slot: Slot) -> frozenset[str]:
        """Its own things: "land" may be a commander, but is first a terrain."""
        if not slot.options:
            return slot.heads
        others = (each.named_by for each in self.frame.slots if each is not slot)
        return slot.heads | (slot.named_by - frozenset[str]().union(*(o for o in others)))

    def _among_all(self, slot: Slot, option: str | None, things: frozenset[str]) -> Iterator[Named]:
        """ "Every technology" names each, but for those that it excepts."""
        line = self.line
        for every in cues.find(line.tokens, "every") if self.results.kind else ():
            at = every.stop
            if self.results.kind not in line.token(at).things or isinstance(slot.item, Whole):
                continue
            is_excepted = any(token.things & things for token in line.tokens[at + 1 : at + 10])
            if not is_excepted and not line.is_negated(at):
                standing: Standing = "void" if self._is_anothers(slot, at) else "held"
                yield Named(
                    slot, option, range(at, at + 1), standing if self._is_placed(at) else "unclear"
                )

    def _is_all(self, named: Named) -> bool:
        return self.results.kind in self.line.tokens[named.places.start].things

    def _standing(self, slot: Slot, places: range) -> Standing:
        at = places.start
        before, after = self._before(at), self._after(places)
        if self._is_anothers(slot, at):
            return "void"
        if isinstance(slot.item, Whole):
            return "unclear"
        if cues.has(before, "past", "future") or cues.has(after[:12], "not_yet"):
            return "void"
        if cues.has(after, "gone") and (cues.has(before, "had") or self.results.mortal):
            return "void"
        if slot.is_list and self._is_incomplete(slot, places):
            return "void"
        if cues.has(before[-3:], "except") and (
            cues.has(self.line.tokens[:at], "every") or "all" in self.line.words
        ):
            return "void"
        if cues.has(before, "not"):
            return "denied" if cues.has(before[-4:], "not") and self._is_placed(at) else "unclear"
        is_plain = not cues.has(after[:4], "not") and not self.line.marks & {"correction", "before"}
        is_plain &= not any(
            each.marks & {"none", "not"} or each.value == 0
            for each in self.line.tokens[self.owners.stretch_of(at).start : at]
        )
        is_plain &= self._is_owned(at) and (
            self.is_duel or self._player != THEM or self.owners.of(at) != ME
        )
        return "held" if is_plain and self._is_placed(at) else "unclear"

    def _before(self, at: int) -> list[Token]:
        """The tokens before a thing that may speak of it: in its stretch, and after any number."""
        line, start = self.line, max(self.owners.stretch_of(at).start, at - _REACH)
        breaks = [n for n in range(start, at) if line.tokens[n].word in _JOINTS]
        return line.tokens[breaks[-1] + 1 if breaks else start : at]

    def _after(self, places: range) -> list[Token]:
        """The tokens after a thing, as far as the next thing, number or question."""
        found: list[Token] = []
        for token in self.line.tokens[places.stop :]:
            is_own = token.opens & self.frame.things and not token.opens & {"dead", "in_play"}
            if is_own or token.form == "digits":  # its own stretch speaks of it
                start = self.line.tokens[self.owners.stretch_of(places.stop + len(found)).start]
                return [each for each in found if each.start < start.start]
            if token.word in "?!":
                break
            found.append(token)
        return found

    def _is_incomplete(self, slot: Slot, places: range) -> bool:
        line = self.line
        if not self.results.whole:
            return False
        after = line.tokens[places.stop : places.stop + 9]
        after = after[: next((n for n, t in enumerate(after) if t.things & slot.named_by), None)]
        for each in cues.find(after[:5], "except"):
            is_other = len(after) - each.stop < 3 and line.token(places.stop + len(after)).things
            if not is_other:  # "Europe but not Asia"
                return True
        is_last = len(after) == len(line.tokens[places.stop : places.stop + 9])
        before = line.tokens[self.owners.stretch_of(places.start).start : places.start][-8:]
        is_near = cues.has(self._before(places.start), "almost", "all_but")
        return (
            is_near
            or cues.has(before, "incomplete")
            or (
                is_last
                and cues.has(after, "incomplete")
                and not any(t.things & slot.named_by for t in line.tokens[places.stop :][:13])
            )
        )

    def _is_placed(self, at: int) -> bool:
        """Whether it is known that the player for whom it would count is its owner."""
        if not self.is_duel:
            return True
        owner = self.owners.of(at)
        return bool(
            self.owners.is_told(at) and self._is_owned(at) and place_of(owner, self.sides, True)
        )

    def _is_owned(self, at: int) -> bool:
        """Whether it is had, and not faced: "against a shield"."""
        start = self.owners.stretch_of(at).start
        before = self.line.tokens[start:at]
        if before and before[0].word == "but" and self.line.token(start + 1).word == "me":
            return False  # "everyone but me has it"
        if any("versus" in each.marks or each.word in ("despite", "malgre") for each in before):
            return False
        verbs = [each for each in before if each.word != "a" or self.line.language == "fr"]
        return cues.has(verbs, "has") or any(each.marks & {ME, THEM} for each in before[-1:])

    def _is_anothers(self, slot: Slot, at: int) -> bool:
        owners, owner = self.owners, self.owners.of(at)
        if not (owner and owners.is_told(at) and self._is_owned(at)):
            return False
        if self.is_duel:
            return place_of(owner, self.sides, True) not in (None, self.results.held[slot.name])
        return self._player not in ("", THEM, owner) and ME in (owner, self._player)

    @property
    def _player(self) -> str:
        """Whom the line asks about."""
        question, people = asked(self.line), [*self.owners.people.values()]
        about = question.about if question else ""
        if (
            about == ME
            and question
            and any(t.word in self.owners.people.values() for t in question.clause)
        ):
            about = self.owners.subject(self.line.tokens.index(question.clause[-1]))
        return about or (ME if ME in people else "")

    def dice(self) -> dict[str, Any]:
        """Each side's numbers in a duel, if the line says who attacks and who rolled what."""
        line, names = self.line, self.results.players
        if (
            len(names) != 2
            or not self.sides
            or line.marks & {"correction", "reroll", "before", "again", "twice"}
        ):
            return {}
        rolled: dict[int | None, list[float]] = {}
        for each in line.typed:
            owner = self.owners.of(each.at)
            is_versus = any("versus" in t.marks for t in line.tokens[max(0, each.at - 3) : each.at])
            is_die = (
                each.kind == "digits"
                and not line.token(each.at + 1).things - {"die"} - self.frame.about
            )
            side = place_of(owner, self.sides, True) if is_die and not is_versus else None
            rolled.setdefault(side if self.owners.is_told(each.at) else None, []).append(each.value)
        slots = [next(slot for slot in self.frame.slots if slot.name == name) for name in names]
        if rolled.keys() != {1, 2} or any(
            rolled[n][1:] and not s.is_list for n, s in enumerate(slots, 1)
        ):
            return {}
        found = {
            s.name: tuple(rolled[n]) if s.is_list else rolled[n][0] for n, s in enumerate(slots, 1)
        }
        return found if all(slot.takes(found[slot.name]) for slot in slots) else {}
