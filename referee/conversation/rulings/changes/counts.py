"""Give each number of a line to the input of a case that it changes."""

from referee.conversation.rulings import numbers
from referee.conversation.rulings.changes.parser import UNCLEAR, Parser, holds
from referee.conversation.rulings.roles import is_duel
from referee.rules.inputs import Choice, FreeText, Many
from referee.text.language import ALL_STOP_WORDS
from referee.text.tokens import Token
from referee.text.utterance import Utterance
from referee.understanding import cues, frame_of, tag
from referee.understanding.lexicon import (
    kinds,
    numbers_in,
)


class Counts(Parser):
    def add_numbers(self) -> bool:
        """Give each run of numbers to its input. False if one has no input to go to."""
        inputs, found, runs = self.inputs, self.found, numbers.runs(self.items)
        if runs and (free := [name for name in inputs if isinstance(inputs[name].kind, FreeText)]):
            # The checker reads them itself.
            found.inputs[free[-1]] = " ".join(map(str, numbers_in(self.items)))
            return True
        return all(self._add_run(run, is_alone=len(runs) == 1) for run in runs)

    def _add_run(self, run: list[int], is_alone: bool) -> bool:
        inputs, found = self.inputs, self.found
        said = [self.items[at].number for at in run]
        if self.items[run[0] - 1].kind in ("not", "without", "or") and run[0]:
            self.ctx.refuse(UNCLEAR)
        if entry := self._entry(said):
            found.inputs[entry] = "-".join(map(str, said))
            return True
        places = [name for name in self._inputs_for(run) if name not in found.inputs]
        lists = [name for name in places if isinstance(inputs[name].kind, Many)]
        if len(lists) == 2 and (sides := numbers.sides(self.items, run)):
            found.inputs |= dict(zip(lists, sides, strict=True))
            return True
        if (
            len(places) == 2
            and run[0]
            and self.items[run[0] - 1].kind == "against"
            and is_duel(self.ctx, self.case.checker)
        ):
            places = places[1:]
        elif len(lists) == 1 < len(places) and cues.has(self.line.tokens, "also"):
            places = lists
        if len(places) > 1 and (lists or len(said) == 1) and not self.missing:
            places = self._likeliest(places, run)
        if len(places) == 1 and places[0] in lists:
            found.inputs[places[0]] = self._new_list(places[0], run)
        elif len(places) == len(said) == 1:
            found.inputs |= self._given_up(places[0])
            found.inputs[places[0]] = self._new_count(places[0], run[0])
        elif len(places) == len(said) and not lists:
            found.inputs |= dict(zip(self._as_told(places), said, strict=True))
        elif is_alone and self.missing and (asked := self.missing[0]) in places:
            as_typed = " ".join(map(str, said))  # for the checker to judge
            found.inputs[asked] = said if asked in lists else as_typed
        elif is_alone and len(places) > 1:
            found.numbers, found.candidates = said, places
        else:
            return False
        return True

    def _entry(self, said: list[int]) -> str | None:
        """The input that takes a pair of dice as one option, such as 2-3."""
        key = "-".join(map(str, said))
        choices = ((name, each.kind) for name, each in self.inputs.items())
        return next(
            (
                n
                for n, kind in choices
                if said[1:] and isinstance(kind, Choice) and key in kind.options
            ),
            None,
        )

    def _new_count(self, name: str, at: int) -> int:
        step, number = numbers.step(self.line, self.items, at), self.items[at].number
        if self._is_a_kind(name, at) or (
            not step and numbers.is_a_pronoun(self.line, self.items, at)
        ):
            self.ctx.refuse(UNCLEAR)
        if not step and (whole := self._with_part(name, at)) is not None:
            return whole
        if not step or name in self.missing:
            return number
        if not isinstance(old := self.now[name], int):
            self.ctx.refuse(UNCLEAR)
        return old + step * number

    def _given_up(self, name: str) -> dict[str, int]:
        """With "a station instead", the one other thing that was counted is no longer."""
        is_instead = "instead" in self.line.words or self.line.words[-3:] == ["a", "la", "place"]
        counts = [each for each in self.counts if self.inputs[each].default == 0]
        others = [each for each in counts if self.case.inputs.get(each)]
        is_new = is_instead and name in counts and name not in others
        return {others[0]: 0} if is_new and len(others) == 1 else {}

    def _is_a_kind(self, name: str, at: int) -> bool:
        """Whether a number tells what some of a count are: "if two were aliens"."""
        line = tag(self.line, self.ctx.game)
        after = [each for each in line.tokens if each.start >= self.items[at].end][:5]
        frame = frame_of(self.ctx.game, self.case.checker)
        heads = [slot.heads for slot in frame.slots if slot.name == name] if frame else []
        verbs = cues.find(after, "being")
        things = (
            {thing for each in after[verbs[0].stop :] for thing in each.things} if verbs else ()
        )
        return bool(things and heads and heads[0].isdisjoint(things))

    def _with_part(self, name: str, at: int) -> int | None:
        """The new total, if a number is only a part of it, as the aliens are of a crew."""
        game, item, old = self.ctx.game, self.items[at], self.case.inputs.get(name)
        line, told = tag(self.line, game), tag(Utterance(self.case.told), game)
        place = next(n for n, each in enumerate(line.tokens) if each.start >= item.start)
        if not (isinstance(old, int) and (things := line.token(place + 1).things)):
            return None
        parts = {each.value for each in told.typed if told.token(each.at + 1).things & things}
        if (
            len(parts) == 1
            and old not in parts
            and old
            == sum(
                each.value
                for each in told.typed
                if told.token(each.at + 1).things & self._things(name)
            )
        ):
            return int(old - parts.pop() + item.number)
        return old + item.number if not parts and cues.has(line.tokens, "also") else None

    def _things(self, name: str) -> frozenset[str]:
        frame = frame_of(self.ctx.game, self.case.checker)
        return (
            next((slot.things for slot in frame.slots if slot.name == name), frozenset())
            if frame
            else frozenset()
        )

    def _new_list(self, name: str, run: list[int]) -> list[int]:
        """A whole new list, or the old one with a number replaced or added."""
        said, old = [self.items[at].number for at in run], self.now[name]
        old = list(old) if isinstance(old, list | tuple) else []
        if self.replaced in old and len(said) == 1:
            old[old.index(self.replaced)] = said[0]
            return old
        ranks = [each.value for each in self.line.tokens if each.form == "ordinal" and each.value]
        if len(ranks) == len(said) == 1 and ranks[0] <= len(old) + 1:  # "a third one, worth 9"
            return [*old[: int(ranks[0]) - 1], *said, *old[int(ranks[0]) :]]
        results = self.ctx.game.digest.results.get(self.case.checker)
        if cues.has(self.line.tokens, "also", "more") and not (results and name in results.players):
            return old + said
        if len(said) == 1 and len(old) > 1 and not (self.missing or "only" in kinds(self.items)):
            at = numbers.place_in_list(
                self.line, self.items[run[0]], Utterance(self.case.told), old
            )
            old[self.ctx.refuse(UNCLEAR) if at is None else at] = said[0]
            return old
        return said

    def _as_told(self, names: list[str]) -> list[str]:
        """These inputs in the order that the case first gave them, if their values show it."""
        told = [each.value for each in Utterance(self.case.told).quantities]
        values = [self.case.inputs.get(name) for name in names]
        if (
            self.missing
            or not all(told.count(each) == 1 for each in values if each is not None)
            or None in values
        ):
            return names
        return sorted(names, key=lambda name: told.index(self.case.inputs[name]))

    def _likeliest(self, places: list[str], run: list[int]) -> list[str]:
        """Of several inputs: the one that was told in the same words, or that the reader picks."""
        item, told = self.items[run[0]], Utterance(self.case.told)
        if len(others := [name for name in places if self.now[name] != item.number]) == 1:
            return others  # the same number again would change nothing
        values = {name: self.case.inputs.get(name) for name in places}
        as_long = [
            n
            for n, each in values.items()
            if isinstance(each, list | tuple) and len(each) == len(run)
        ]
        if len(as_long) == 1 and run[1:]:
            return as_long
        if name := numbers.told_alike(self.line, item, told, values):
            return [name]
        has_words = any(each.word not in ALL_STOP_WORDS and not each.form for each in self._rest())
        read = [name for name in places if has_words and holds(self.likely.get(name), item.number)]
        return read if len(read) == 1 else places

    def _rest(self) -> list[Token]:
        """The line's words, less those that mark it as a correction or a follow-up."""
        tokens = self.line.tokens
        marks = {
            at
            for cue in ("correction", "suppose", "restating")
            for each in cues.find(tokens, cue)
            for at in each
        }
        return [each for at, each in enumerate(tokens) if at not in marks and each.word.isalnum()]

    def _inputs_for(self, run: list[int]) -> list[str]:
        """The inputs that numbers may be for: by the word beside them, then by whose they are."""
        items, counts, first, last = self.items, self.counts, run[0], run[-1]
        small = ("with", "has", "only", "gain", "lose", "not")
        before = [item for item in items[:first] if item.kind not in small][-1:]
        after, beyond = items[last + 1 : last + 2], items[last + 2 : last + 3]
        is_label = "input" in kinds(before) and "number" not in kinds(
            items[max(0, first - 2) : first]
        )
        if (is_label and "number" in kinds(beyond)) or "," in self.line.text[items[last].end :][:1]:
            after = []  # in "day 3 night 2", a word goes with the number after it
        beside = (item for item in (*after, *before) if item.kind == "input")
        named = next(
            filter(
                None,
                (
                    self._chiefly([n for n in counts if n in each.value.split()], each)
                    for each in beside
                ),
            ),
            [],
        )
        wanted = [name for name in self.missing if name in counts]
        given = [name for name in counts if name in self.case.inputs or self.inputs[name].required]
        had = [name for name in named or given if holds(self.now[name], self.replaced)]
        if len(had) == 1:
            return had
        places = [name for name in wanted if name in named] or named or wanted or given or counts
        if not self._owner(first):
            return [name for name in named if name in given] or places if not wanted else places
        is_a_duel = is_duel(self.ctx, self.case.checker)
        theirs = [name for name in self.roles if not self._is_misplaced(name, first)]
        if is_a_duel and all(self._is_misplaced(name, first) for name in places):
            places = given  # "I rolled 4" is not the other's die, even if that was asked for
        own = [name for name in places if name in theirs]
        is_die = "roll" in kinds(before)  # and so no number that a player keeps
        return own if len(own) == 1 and (is_a_duel or not is_die) else places
