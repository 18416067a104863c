"""Read what a follow-up or a reply changes in a case: "and with the shield?", "she rolls 2"."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from referee.conversation import facts
from referee.conversation.context import Context
from referee.conversation.players import may_be
from referee.conversation.rulings.inputs_from_state import feeds_of, personal_feeds
from referee.conversation.rulings.roles import is_duel
from referee.conversation.state import Case
from referee.rules.inputs import Choice, Flag, FreeText, Many, Whole
from referee.text.phrase import Phrase
from referee.text.utterance import Utterance
from referee.text.words import words
from referee.understanding import frame_of, vocabulary_of
from referee.understanding.lexicon import (
    COMMON_PHRASES,
    Item,
    Lexicon,
    is_ambiguous,
    is_negated,
    kinds,
    lexicon,
    numbers_in,
    owner_of,
)

_FILLER = """that, this, same, meme, chose, pareil, alors, so, was, were, etait, what,
    happens, se passe t il, que, use, using, utilise, rather, actually, en fait, from, par"""
_MAY_NAME_AN_INPUT = ("roll", "gain", "lose")  # kinds of small words: "crew lost"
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

    @property
    def is_empty(self) -> bool:
        return self == Changes()


def changes_in(ctx: Context, case: Case, line: Utterance, missing: list[str]) -> Changes | None:
    """None if the line speaks of something else. A lone number is for the first of `missing`."""
    items = _without_old_numbers(ctx.keywords(line, _case_words(ctx, case)))
    items = [item for at, item in enumerate(items) if not _adds_nothing(ctx, case, items, at)]
    if kinds(items) & {"unknown", "fact", "all"}:
        return None
    numbers = [at for at, item in enumerate(items) if item.kind == "number"]
    is_relative = numbers and kinds(items) & {"gain", "lose"} and not missing
    if is_relative or any(items[at - 1].kind in ("not", "without", "or") for at in numbers if at):
        ctx.refuse(UNCLEAR)
    parser = _Parser(ctx, case, items, missing)
    things = [at for at, item in enumerate(items) if item.kind in ("input", "option")]
    return parser.found if all(map(parser.add_thing, things)) and parser.add_numbers() else None


class _Parser:
    """Collects in `found` what each item of a line changes."""

    def __init__(self, ctx: Context, case: Case, items: list[Item], missing: list[str]) -> None:
        self.ctx, self.case, self.items, self.missing = ctx, case, items, missing
        self.inputs = ctx.inputs_of(case.checker)
        self.counts = [name for name, each in self.inputs.items() if isinstance(each.item, Whole)]
        self.roles = {name: feed.role for name, feed in personal_feeds(ctx, case.checker).items()}
        if ctx.config.duel and is_duel(ctx, case.checker):
            self.roles |= ctx.config.duel.inputs
        self.found = Changes()

    def add_thing(self, at: int) -> bool:
        """Put in or take out a card, a flag or an option. False if the word may mean several."""
        items, found = self.items, self.found
        item, is_out, is_only = items[at], is_negated(items, at), "only" in kinds(items)
        meanings = [each for each in item.value.split() if each not in self.counts]
        if len(meanings) != 1:
            if is_out and item.value in self.counts and "number" not in kinds(items):
                found.inputs[item.value] = 0  # "without stations"
            return not meanings
        name, _, option = meanings[0].partition("=")
        is_flag = item.kind == "input" and isinstance(self.inputs[name].kind, Flag)
        if is_ambiguous(items, at) or (is_only and (is_flag or item.kind == "option")):
            self.ctx.refuse(UNCLEAR)
        if item.kind == "option":
            found.cards[item.value.partition(".")[2]] = not is_out
        elif self._is_misplaced(name, at):
            found.unsure.append(name)  # it is not theirs that counts
        elif is_flag:
            found.inputs[name] = not is_out
        elif isinstance(self.inputs[name].kind, Many):
            held = found.inputs.get(name, [] if is_only else self.case.list_input(name))
            others = [each for each in held if each != option]
            found.inputs[name] = others if is_out else [*others, option]
        elif not is_out:
            found.inputs[name] = option
        elif name not in found.inputs:  # it is not this one, and no other was named
            found.unsure.append(name)
        return True

    def add_numbers(self) -> bool:
        """Give each run of numbers to its input. False if one has no input to go to."""
        inputs, found, runs = self.inputs, self.found, _number_runs(self.items)
        if runs and (free := [name for name in inputs if isinstance(inputs[name].kind, FreeText)]):
            # The checker reads them itself.
            found.inputs[free[-1]] = " ".join(map(str, numbers_in(self.items)))
            return True
        for run in runs:
            numbers = [self.items[at].number for at in run]
            places = [name for name in self._inputs_for(run) if name not in found.inputs]
            lists = [name for name in places if isinstance(inputs[name].kind, Many)]
            if len(places) == 1 and lists:
                found.inputs[places[0]] = numbers
            elif len(places) == len(numbers) and not lists:
                found.inputs |= dict(zip(places, numbers, strict=True))
            elif len(runs) == 1 and self.missing and (asked := self.missing[0]) in places:
                as_typed = " ".join(map(str, numbers))  # for the checker to judge
                found.inputs[asked] = numbers if asked in lists else as_typed
            elif len(runs) == 1 and len(places) > 1:
                found.numbers, found.candidates = numbers, places
            else:
                return False
        return True

    def _inputs_for(self, run: list[int]) -> list[str]:
        """The inputs that numbers may be for: by the word beside them, then by whose they are."""
        items, counts, first, last = self.items, self.counts, run[0], run[-1]
        before = [item for item in items[:first] if item.kind not in ("with", "has", "only")][-1:]
        after, beyond = items[last + 1 : last + 2], items[last + 2 : last + 3]
        if "input" in kinds(before) and "number" in kinds(beyond):
            after = []  # in "day 3 night 2", a word goes with the number after it
        beside = (item.value.split() for item in (*after, *before) if item.kind == "input")
        named = next(filter(None, ([n for n in counts if n in each] for each in beside)), [])
        wanted = [name for name in self.missing if name in counts]
        given = [name for name in counts if name in self.case.inputs or self.inputs[name].required]
        places = [name for name in wanted if name in named] or named or wanted or given or counts
        if not owner_of(items, first):
            return places
        is_a_duel = is_duel(self.ctx, self.case.checker)
        theirs = [name for name in self.roles if not self._is_misplaced(name, first)]
        if is_a_duel and all(self._is_misplaced(name, first) for name in places):
            places = given  # "I rolled 4" is not the other's die, even if that was asked for
        own = [name for name in places if name in theirs]
        is_die = "roll" in kinds(before)  # and so no number that a player keeps
        return own if len(own) == 1 and (is_a_duel or not is_die) else places

    def _is_misplaced(self, name: str, at: int) -> bool:
        """Whether an input belongs to a role that this item's owner does not have."""
        person, role = owner_of(self.items, at), self.roles.get(name)
        return bool(person and role and not may_be(self.ctx, person, self.case.roles[role]))


def _adds_nothing(ctx: Context, case: Case, items: list[Item], at: int) -> bool:
    """True of the "one" of "the large one", and of a word for the checker's own subject."""
    if items[at].text == "one" and at and "=" in items[at - 1].value:
        return True
    return items[at].kind == "unknown" and _is_subject_word(ctx, case, items[at])


def _without_old_numbers(items: list[Item]) -> list[Item]:
    """Drop the value that is replaced: "with 4 instead of 5" is "with 4"."""
    for at, item in enumerate(items):
        is_old = item.kind == "without" and kinds(items[at + 1 :]) == {"number"}
        if is_old and "number" in kinds(items[:at]):
            return items[:at]
    return items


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


def _number_runs(items: list[Item]) -> list[list[int]]:
    """The places of numbers that go together: "6 and 4", "5 against 3"."""
    runs: list[list[int]] = []
    for at, item in enumerate(items):
        if item.kind != "number":
            continue
        if runs and kinds(items[runs[-1][-1] + 1 : at]) <= {"and", "against"}:
            runs[-1].append(at)
        else:
            runs.append([at])
    return runs
