"""Read what a follow-up or a reply changes in a case: "and with the shield?", "she rolls 2"."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from referee.conversation import facts
from referee.conversation.config import Role
from referee.conversation.context import Context
from referee.conversation.players import candidates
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
    PEOPLE,
    Item,
    Lexicon,
    is_ambiguous,
    is_negated,
    kinds,
    lexicon,
    numbers_in,
    people_in,
)

_FILLER_WORDS = """that, this, same, meme, chose, pareil, alors, so, was, were, etait, what,
    happens, se passe t il, que, use, using, utilise, rather, actually, en fait, from, par"""
_FILLER = lexicon("filler", {"": _FILLER_WORDS})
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
    found = Changes()
    is_read = all(
        _add_thing(ctx, case, found, items, at)
        for at, item in enumerate(items)
        if item.kind in ("input", "option")
    )
    return found if is_read and _add_numbers(ctx, case, found, items, missing) else None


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


def _number_inputs(ctx: Context, case: Case) -> list[str]:
    inputs = ctx.inputs_of(case.checker)
    return [name for name, each in inputs.items() if isinstance(each.item, Whole)]


def _add_thing(ctx: Context, case: Case, found: Changes, items: list[Item], at: int) -> bool:
    """Put in or take out a card, a flag or an option. False if the word may mean several."""
    item, is_out, is_only = items[at], is_negated(items, at), "only" in kinds(items)
    if item.kind == "option":
        if is_only or is_ambiguous(items, at):
            ctx.refuse(UNCLEAR)
        found.cards[item.value.partition(".")[2]] = not is_out
        return True
    inputs, counts = ctx.inputs_of(case.checker), _number_inputs(ctx, case)
    meanings = [each for each in item.value.split() if each not in counts]
    if not meanings:
        if is_out and item.value in counts and "number" not in kinds(items):
            found.inputs[item.value] = 0  # "without stations"
        return True
    if len(meanings) > 1:
        return False
    name, _, option = meanings[0].partition("=")
    kind = inputs[name].kind
    if is_ambiguous(items, at) or (is_only and isinstance(kind, Flag)):
        ctx.refuse(UNCLEAR)
    if _belongs_to_other_role(ctx, case, name, _owner(ctx, items, at)):
        found.unsure.append(name)  # it is not theirs that counts
    elif isinstance(kind, Flag):
        found.inputs[name] = not is_out
    elif isinstance(kind, Many):
        held = found.inputs.get(name, [] if is_only else case.list_input(name))
        others = [each for each in held if each != option]
        found.inputs[name] = others if is_out else [*others, option]
    elif not is_out:
        found.inputs[name] = option
    elif name not in found.inputs:  # it is not this one, and no other was named
        found.unsure.append(name)
    return True


def _add_numbers(
    ctx: Context, case: Case, found: Changes, items: list[Item], missing: list[str]
) -> bool:
    """Give each run of numbers to its input. False if one has no input to go to."""
    inputs, runs = ctx.inputs_of(case.checker), _number_runs(items)
    if runs and (free := [name for name in inputs if isinstance(inputs[name].kind, FreeText)]):
        found.inputs[free[-1]] = " ".join(map(str, numbers_in(items)))  # the checker reads them
        return True
    for run in runs:
        numbers = [items[at].number for at in run]
        places = _candidate_inputs(ctx, case, items, run, missing)
        places = [name for name in places if name not in found.inputs]
        lists = [name for name in places if isinstance(inputs[name].kind, Many)]
        if len(places) == 1 and lists:
            found.inputs[places[0]] = numbers
        elif len(places) == len(numbers) and not lists:
            found.inputs |= dict(zip(places, numbers, strict=True))
        elif missing and len(runs) == 1 and missing[0] in places:
            as_typed = " ".join(map(str, numbers))  # for the checker to judge
            found.inputs[missing[0]] = numbers if missing[0] in lists else as_typed
        elif len(runs) == 1 and len(places) > 1:
            found.numbers, found.candidates = numbers, places
        else:
            return False
    return True


def _case_words(ctx: Context, case: Case) -> Lexicon:
    """The words of this case. An "input" stands for the inputs or `input=option`s it may mean."""
    meanings: dict[tuple[str, ...], dict[str, None]] = {}
    for meaning, phrases in _words_of_inputs(ctx, case):
        for phrase in lexicon("", {"": phrases}):
            meanings.setdefault(phrase, {})[meaning] = None
    inputs = {
        phrase: ("input", " ".join(names))
        for phrase, names in meanings.items()
        if phrase not in COMMON_PHRASES or COMMON_PHRASES[phrase][0] in _MAY_NAME_AN_INPUT
    }
    fed = {feed.fact for _, feed in feeds_of(ctx, case.checker)}
    decks = tuple(f"{name}." for name in fed if ctx.config.facts[name].cards)
    known = facts.fact_words(ctx).items()
    return _FILLER | inputs | {phrase: its for phrase, its in known if its[1].startswith(decks)}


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


def _input_roles(ctx: Context, case: Case) -> dict[str, Role]:
    """The role that each input belongs to, where that is declared."""
    roles = {name: feed.role for name, feed in personal_feeds(ctx, case.checker).items()}
    duel = ctx.config.duel
    return roles | (duel.inputs if duel and is_duel(ctx, case.checker) else {})


def _belongs_to_other_role(ctx: Context, case: Case, name: str, person: list[str] | None) -> bool:
    """Whether an input belongs to a role that this person does not have."""
    role = _input_roles(ctx, case).get(name)
    return bool(person and role and {*person}.isdisjoint(case.roles[role]))


def _owner(ctx: Context, items: list[Item], at: int) -> list[str] | None:
    """Whose an item is. In "Bob attacks me with a 3", the 3 is not the last-named player's."""
    clause: list[Item] = []
    for item in items[:at]:
        is_over = item.kind in PEOPLE and kinds(clause) & {"and", "number"}
        clause = [item] if is_over else [*clause, item]
    people = people_in(clause)
    has_object = len({item.meaning for item in people}) > 1 or "against" in kinds(clause)
    if not people or (has_object and "with" in kinds(clause[clause.index(people[-1]) :])):
        return None
    return candidates(ctx, people[-1])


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


def _candidate_inputs(
    ctx: Context, case: Case, items: list[Item], run: list[int], missing: list[str]
) -> list[str]:
    """The inputs that some numbers may be for: by the word beside them, then by whose they are."""
    inputs, counts = ctx.inputs_of(case.checker), _number_inputs(ctx, case)
    before = [item for item in items[: run[0]] if item.kind not in ("with", "has", "only")][-1:]
    after, beyond = items[run[-1] + 1 : run[-1] + 2], items[run[-1] + 2 : run[-1] + 3]
    if "input" in kinds(before) and "number" in kinds(beyond):
        after = []  # in "day 3 night 2", a word goes with the number after it
    beside = ({*item.value.split()} for item in (*after, *before) if item.kind == "input")
    named = next(filter(None, ([name for name in counts if name in each] for each in beside)), [])
    wanted = [name for name in missing if name in counts]
    in_play = [name for name in counts if name in case.inputs or inputs[name].required]
    places = [name for name in wanted if name in named] or named or wanted or in_play or counts
    if not (person := _owner(ctx, items, run[0])):
        return places
    roles, is_a_duel = _input_roles(ctx, case), is_duel(ctx, case.checker)
    theirs = [name for name in roles if not _belongs_to_other_role(ctx, case, name, person)]
    if is_a_duel and all(_belongs_to_other_role(ctx, case, name, person) for name in places):
        places = in_play  # "I rolled 4" is not the other's die, even if that was asked for
    own = [name for name in places if name in theirs]
    is_die = "roll" in kinds(before)  # and so no number that a player keeps
    return own if len(own) == 1 and (is_a_duel or not is_die) else places
