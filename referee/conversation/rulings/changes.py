"""Read what a follow-up or a reply changes in a case: "and with the shield?", "she rolls 2"."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Any

from msgspec import Struct

from referee.conversation import facts
from referee.conversation.context import Context
from referee.conversation.players import may_be
from referee.conversation.rulings import numbers
from referee.conversation.rulings.inputs_from_state import feeds_of, fill_inputs, personal_feeds
from referee.conversation.rulings.roles import is_duel
from referee.conversation.rulings.wording import ASIDES, opening_length, own_question
from referee.conversation.state import Case
from referee.rules.inputs import Choice, Flag, FreeText, Many, Whole
from referee.text.language import ALL_STOP_WORDS
from referee.text.phrase import Phrase
from referee.text.tokens import Token
from referee.text.utterance import Utterance, common_words
from referee.text.words import words
from referee.understanding import cues, frame_of, likely_inputs, tag, vocabulary_of
from referee.understanding.lexicon import (
    COMMON_PHRASES,
    PEOPLE,
    Item,
    Lexicon,
    is_ambiguous,
    is_negated,
    kinds,
    lexicon,
    numbers_in,
    owner_of,
    without_filler,
)

_FILLER = """that, this, same, meme, chose, pareil, alors, so, was, were, etait, what,
    happens, se passe t il, que, use, using, utilise, rather, actually, en fait, from, par, y a,
    one of them, one of those, l un d eux, l une d elles, l un des deux, l une des deux"""
_MAY_NAME_AN_INPUT = ("roll", "gain", "lose")  # kinds of small words: "crew lost"
_BEFORE_ONE = ("the", "last", "first", "this", "that", "small", "large", "big", "heavy", "light")
_MOST_FOREIGN = 2  # words of other rules
_FROM, _TO = ("from", "depuis", "out"), ("into", "to", "against", "vers", "contre", "sur")
UNCLEAR = Phrase(
    "I cannot tell what that changes. Say what holds now, or describe the whole situation.",
    "Je ne vois pas ce que cela change. Dites ce qu'il en est, ou décrivez toute la situation.",
)


class Changes(Struct):
    """What a line changes in a case."""

    inputs: dict[str, Any] = {}
    unsure: list[str] = []
    cards: dict[str, bool] = {}  # whether each is now in force
    numbers: list[int] = []  # those whose input is unclear
    candidates: list[str] = []  # the inputs that they may be for
    is_idle: bool = False  # it tells of a thing that does nothing for the player who has it

    @property
    def is_empty(self) -> bool:
        return self == Changes()


def changes_in(
    ctx: Context, case: Case, line: Utterance, missing: list[str], is_marked: bool = False
) -> Changes | None:
    """None if the line speaks of something else. A lone number is for the first of `missing`.

    A line that `is_marked` as a follow-up or a correction may hold words that change nothing.
    """
    items = _with_ones(ctx, case, line, ctx.label(line, _case_words(ctx, case)))
    if is_marked and not (items := _without_asides(ctx, case, line, items)):
        return None
    if is_marked and cues.has(line.tokens, "scaled"):
        ctx.refuse(UNCLEAR)
    items = without_filler(items)
    items = [item for at, item in enumerate(items) if not _adds_nothing(ctx, case, items, at)]
    if kinds(items) & {"unknown", "fact", "all"}:
        return None
    parser = _Parser(ctx, case, line, items, missing)
    things = [at for at, item in enumerate(parser.items) if item.kind in ("input", "option")]
    if not (all(map(parser.add_thing, things)) and parser.add_numbers()):
        return None
    if is_marked and parser.found.is_empty:
        parser.add_implied()
    return parser.found


class _Parser:
    """Collects in `found` what each item of a line changes."""

    def __init__(
        self, ctx: Context, case: Case, line: Utterance, items: list[Item], missing: list[str]
    ) -> None:
        self.ctx, self.case, self.line, self.missing = ctx, case, line, missing
        self.inputs = ctx.inputs_of(case.checker)
        self.items, self.replaced = numbers.without_replaced(line, items)
        self.counts = [name for name, each in self.inputs.items() if isinstance(each.item, Whole)]
        self.roles = {name: feed.role for name, feed in personal_feeds(ctx, case.checker).items()}
        if ctx.config.duel and is_duel(ctx, case.checker):
            self.roles |= ctx.config.duel.inputs
        self.found = Changes()

    @cached_property
    def now(self) -> dict[str, Any]:
        """The inputs as they stand, with the table's facts and the defaults."""
        defaults = {name: each.default for name, each in self.inputs.items()}
        return defaults | fill_inputs(self.ctx, self.case).inputs

    @cached_property
    def likely(self) -> dict[str, Any]:
        """What the trained reader makes of the line, to choose among inputs that share a word."""
        game, checker = self.ctx.game, self.case.checker
        return likely_inputs(self.line, game, checker) if frame_of(game, checker) else {}

    def add_thing(self, at: int) -> bool:
        """Put in or take out a card, a flag or an option. False if the word may mean several."""
        items, found = self.items, self.found
        item, is_out, is_only = items[at], self._is_out(at), "only" in kinds(items)
        meanings = self._meanings(item)
        if len(meanings) != 1:
            counts = [each for each in item.value.split() if each in self.counts]
            is_counted = "number" in kinds(items[max(0, at - 2) : at + 2])
            if is_out and not is_counted and (name := self._one_of(counts, item)):
                found.inputs[name] = 0  # "without stations"
            return not meanings
        name, _, option = meanings[0].partition("=")
        is_flag = item.kind == "input" and isinstance(self.inputs[name].kind, Flag)
        if is_ambiguous(items, at) or (is_only and item.kind == "option"):
            self.ctx.refuse(UNCLEAR)
        if item.kind == "option":
            found.cards[item.value.partition(".")[2]] = not is_out
        elif self._is_misplaced(name, at):
            if not self._is_told_apart(at):
                found.unsure.append(name)  # it is not theirs that counts
            found.is_idle = True
        elif is_flag:
            if is_only:
                flags = (key for key in self.roles if self.now.get(key) is True and key != name)
                if any(flags):
                    self.ctx.refuse(UNCLEAR)
            found.inputs[name] = not is_out
        elif isinstance(self.inputs[name].kind, Many):
            held = found.inputs.get(name, self._kept(name, is_out))
            others = [each for each in held if each != option]
            found.inputs[name] = others if is_out else [*others, option]
        elif not is_out:
            found.inputs[name] = option
        elif name not in found.inputs:  # it is not this one, and no other was named
            found.unsure.append(name)
        return True

    def _meanings(self, item: Item) -> list[str]:
        """The flags or options that a word stands for here."""
        meanings = [each for each in item.value.split() if each not in self.counts]
        if len(meanings) < 2:
            return meanings
        pairs = [each.partition("=") for each in meanings]
        read = [
            m
            for m, (name, _, o) in zip(meanings, pairs, strict=True)
            if _holds(self.likely.get(name), o)
        ]
        is_named = self.line.text[: item.start].lower().split()[-3:]
        return read if len(read) == 1 else _by_direction(meanings, is_named)

    def _is_out(self, at: int) -> bool:
        item, items = self.items[at], self.items
        before = [each for each in self.line.tokens if item.start - 25 < each.start < item.start]
        end = (
            items[at + 1].start
            if items[at + 1 :] and items[at + 1].kind == "input"
            else len(self.line.text)
        )
        after = [each for each in self.line.tokens if item.end <= each.start < end]
        is_partial = cues.has(before[-3:], "almost") or cues.has(
            after[:5], "gone", "not_yet", "incomplete"
        )
        is_partial |= cues.opens(after, "except") > 0 and end == len(self.line.text)
        return is_negated(items, at) or is_partial or cues.has(before[-2:], "except")

    def _kept(self, name: str, is_out: bool) -> list[str]:
        """The options that stay beside a new one: none for "only Asia" or "it was Asia"."""
        held = self.now[name]
        held = self.case.list_input(name) if isinstance(held, str) else list(held or ())
        is_restated = cues.has(self.line.tokens, "restating") and not cues.has(
            self.line.tokens, "also"
        )
        is_alone = "only" in kinds(self.items) or (is_restated and len(held) == 1)
        return [] if is_alone and not is_out else held

    def add_implied(self) -> None:
        """What a line means that names no input: "and the next one?", "the other way round"."""
        tokens, found = self.line.tokens, self.found
        given = [name for name in self.counts if name in self.case.inputs]
        if cues.has(tokens, "swapped") and len(given) == 2:
            found.inputs = dict(zip(given, (self.now[name] for name in given[::-1]), strict=True))
        elif cues.has(tokens, "next", "previous") and len(given) == 1:
            if isinstance(value := self.now[given[0]], int):
                found.inputs[given[0]] = value + (1 if cues.has(tokens, "next") else -1)
        elif kinds(self.items) & {"with", "without", "has", "not"} and "input" not in kinds(
            self.items
        ):
            self._turn_last_thing(not kinds(self.items) & {"without", "not"})

    def _turn_last_thing(self, is_in: bool) -> None:
        """ "And with one?" speaks of the one thing that the case went without."""
        told = Utterance(self.case.told)
        items = self.ctx.keywords(told, _case_words(self.ctx, self.case))
        parser = _Parser(self.ctx, self.case, told, items, [])
        named = [
            meanings[0].partition("=")
            for at, item in enumerate(parser.items)
            if item.kind == "input" and is_negated(parser.items, at) == is_in
            if len(meanings := parser._meanings(item)) == 1
        ]
        named = [each for each in named if not isinstance(self.inputs[each[0]].kind, Choice)]
        if len(named) == 1:
            name, _, option = named[0]
            others = (
                [each for each in self.case.list_input(name) if each != option] if option else []
            )
            self.found.inputs[name] = [*others, *[option] * is_in] if option else is_in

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
        read = [name for name in places if has_words and _holds(self.likely.get(name), item.number)]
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

    def _one_of(self, counts: list[str], item: Item) -> str | None:
        own = self._chiefly(counts, item)
        return own[0] if len(own) == 1 else None

    def _chiefly(self, counts: list[str], item: Item) -> list[str]:
        """Of the inputs that share a word, those that it names first: an alien is also crew."""
        frame, found = frame_of(self.ctx.game, self.case.checker), vocabulary_of(self.ctx.game)
        things = {thing for _, named in found.find(words(item.text)) for thing in named}
        slots = [slot for slot in frame.slots if slot.name in counts] if frame else []
        own = [slot.name for slot in slots if slot.heads & things]
        return own or counts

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
        had = [name for name in named or given if _holds(self.now[name], self.replaced)]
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

    def _owner(self, at: int) -> Item | None:
        """Whose an item is, as in "she rolls 5" and "5 for her"."""
        items = self.items
        later = next(
            (each for each in items[at:] if each.kind not in ("number", "and", "input")), None
        )
        is_for = later and self.line.text[: later.start].lower().endswith(("for ", "pour "))
        return later if is_for and later and later.kind in PEOPLE else owner_of(items, at)

    def _is_told_apart(self, at: int) -> bool:
        """Whether a thing is plainly said to be that of a player for whom it does nothing."""
        return "has" in kinds(self.items[:at]) and not self.missing

    def _is_misplaced(self, name: str, at: int) -> bool:
        """Whether an input belongs to a role that this item's owner does not have."""
        person, role = self._owner(at), self.roles.get(name)
        return bool(person and role and not may_be(self.ctx, person, self.case.roles[role]))


def _holds(value: object, item: object) -> bool:
    if isinstance(value, list | tuple):
        return item in value
    return item is not None and (value == item or (value is True and item == ""))


def _by_direction(meanings: list[str], before: list[str]) -> list[str]:
    """Of two inputs with the same options, "from" names the first and "into" the second."""
    alike = [each for each in meanings if "=" in each][-2:]
    is_from, is_to = (not {*before}.isdisjoint(each) for each in (_FROM, _TO))
    return [alike[is_to]] if len(alike) == 2 and is_from != is_to else meanings


def _is_one_more(line: Utterance, article: Item) -> bool:
    """As in "un de plus"."""
    after = [each for each in line.tokens if each.start >= article.end][:5]
    return (
        not any(each.form == "digits" for each in after)
        and cues.has(after, "more", "less")
        and line.language == "fr"
    )


def _with_ones(ctx: Context, case: Case, line: Utterance, items: list[Item]) -> list[Item]:
    """Label "a" as the number 1 before a thing that is only counted, and "none" as 0."""
    inputs = ctx.inputs_of(case.checker)
    for at, (item, after) in enumerate(pairwise([*items, Item("", "")])):
        names = after.value.split() if after.kind == "input" else []
        is_count = all(name in inputs and isinstance(inputs[name].kind, Whole) for name in names)
        is_count &= bool(names) and any(
            inputs[name].default == 0 for name in names if name in inputs
        )
        is_another = item.text.lower() in ("another", "un autre", "une autre") and bool(names)
        is_another = is_another or (item.value == "one" and _is_one_more(line, item))
        following = next((each.word for each in line.tokens if each.start >= item.end), "")
        if item.kind == "number" and following in ("die", "dice") and len(numbers_in(items)) > 1:
            items[at] = item._replace(kind="filler")  # "only one die, a 5"
        elif item.text == "one" and at and items[at - 1].text.lower() in _BEFORE_ONE:
            items[at] = item._replace(kind="filler")
        elif (
            item.value == "one" and is_count and "number" not in kinds(items[at : at + 3])
        ) or is_another:
            items[at] = item._replace(kind="number", value="1")
        elif item.text.lower() in ("none", "aucun", "aucune") and not names:
            items[at] = item._replace(kind="number", value="0")
    return items


def _without_asides(ctx: Context, case: Case, line: Utterance, items: list[Item]) -> list[Item]:
    """Label as filler the words that change nothing. Empty if one of them may."""
    tagged, frame = tag(line, ctx.game), frame_of(ctx.game, case.checker)
    tokens, own = tagged.tokens, frame.things if frame else frozenset()
    marks = [each for cue in ASIDES for each in cues.find(tokens, cue)]
    starts = {tokens[at].start for each in marks for at in each}
    opening = {each.start for each in tokens[: opening_length(line)]}
    question, found, foreign = own_question(line), list[Item](), 0
    asking = {each.start for each in question.clause} if question else set()
    has_digest = ctx.game.checker(case.checker).origin == "built_in"
    for at, item in enumerate(items):
        token = next(each for each in tokens if each.start >= item.start)
        is_named = item.kind in ("input", "option")
        is_aside = item.kind in ("unknown", "all") and (
            item.start in starts or token.word in ALL_STOP_WORDS
        )
        if (item.start in opening and item.kind != "number" and not is_named) or is_aside:
            item = item._replace(kind="filler")
        elif (
            item.start in asking
            and item.kind != "number"
            and "number" not in kinds(e for e in items if e.start in asking)
        ):
            item = (
                item._replace(kind="filler")
                if not is_named or "with" not in kinds(items[:at])
                else item
            )
        elif item.kind in ("unknown", "all"):
            before = without_filler(found)[-1:]
            is_attached = bool(kinds(before) & {"number", "with", "without"}) and not line.text[
                before[0].end : item.start
            ].strip(" ").startswith(",")
            is_foreign = bool(token.things - own) and not token.things & own
            is_strange = not (token.things or token.word in common_words() or token.is_name)
            is_counted = "number" in kinds(found[-1:]) and not token.things & own
            foreign += is_foreign
            if (
                is_foreign and is_attached and (is_counted or "number" not in kinds(before))
            ) or foreign > _MOST_FOREIGN:
                return []
            if (is_strange and (is_attached or not has_digest)) or (is_counted and not has_digest):
                return []
            item = item._replace(kind="filler")
        found.append(item)
    return found


def _adds_nothing(ctx: Context, case: Case, items: list[Item], at: int) -> bool:
    """True of the "one" of "the large one", and of a word for the checker's own subject."""
    beside = [each for each in items[max(0, at - 1) : at + 2] if "=" in each.value]
    if items[at].text.lower() == "one" and (
        beside
        or (
            at
            and "with" in kinds(items[at - 1 :])
            and not items[at + 1 :]
            and not _takes_a_number(ctx, case)
        )
    ):
        return True
    return items[at].kind == "unknown" and _is_subject_word(ctx, case, items[at])


def _takes_a_number(ctx: Context, case: Case) -> bool:
    return any(
        isinstance(each.item, Whole) and each.required
        for each in ctx.inputs_of(case.checker).values()
    )


def _case_words(ctx: Context, case: Case) -> Lexicon:
    """The words of this case. An "input" stands for the inputs or `input=option`s it may mean."""
    meanings: dict[tuple[str, ...], dict[str, None]] = {}
    for meaning, phrases in _words_of_inputs(ctx, case):
        for phrase in lexicon("", phrases):
            meanings.setdefault(phrase, {})[meaning] = None
    inputs = {
        phrase: ("input", " ".join(names))
        for phrase, names in meanings.items()
        if phrase not in COMMON_PHRASES or COMMON_PHRASES[phrase][0] in _MAY_NAME_AN_INPUT
    }
    fed = {feed.fact for _, feed in feeds_of(ctx, case.checker)}
    decks = tuple(f"{name}." for name in fed if ctx.config.facts[name].cards)
    known = facts.fact_words(ctx).items()
    cards = {phrase: its for phrase, its in known if its[1].startswith(decks)}
    return lexicon("filler", _FILLER) | inputs | cards


def _words_of_inputs(ctx: Context, case: Case) -> Iterator[tuple[str, str]]:
    """Each input or `input=option`, with words for it: the reader's, then the table's."""
    game, inputs = ctx.game, ctx.inputs_of(case.checker)

    def said(things: frozenset[str]) -> str:
        return ",".join(
            each for thing in things for each in vocabulary_of(game).labels.get(thing, ())
        )

    frame = frame_of(game, case.checker)
    for slot in frame.slots if frame else ():
        if not isinstance(slot.item, Choice):
            yield slot.name, said(slot.things)
        for option, things in slot.options.items():
            yield f"{slot.name}={option}", said(things)
    if shorthand := ctx.config.shorthands.get(case.checker):
        yield from shorthand.words.items()
        yield shorthand.number, shorthand.number_words
    for name, feed in feeds_of(ctx, case.checker):
        fact = ctx.config.facts[feed.fact]
        if feed.has:
            yield name, fact.options[feed.has]
        elif isinstance(inputs[name].kind, Whole) and not feed.gather:
            yield name, fact.words


def _is_subject_word(ctx: Context, case: Case, item: Item) -> bool:
    """Whether a word names the checker's subject, such as "attack", and none of its inputs."""
    frame, found = frame_of(ctx.game, case.checker), vocabulary_of(ctx.game).find(words(item.text))
    things = {thing for _, named in found for thing in named}
    if not frame or any(things & slot.things.union(*slot.options.values()) for slot in frame.slots):
        return False
    return bool(things & frame.about)
