"""Give each number of a line to the input of a case that it changes."""

from referee.answering.reckoning import reckoned
from referee.conversation.rulings import numbers
from referee.conversation.rulings.changes.parser import UNCLEAR, Parser, holds
from referee.conversation.rulings.roles import is_duel
from referee.rules.inputs import Choice, FreeText, Many
from referee.text.language import ALL_STOP_WORDS
from referee.text.tokens import Token
from referee.text.utterance import Utterance
from referee.understanding import cues, frame_of, tag
from referee.understanding.lexicon import kinds, numbers_in
from referee.understanding.slots import Slot


def add_numbers(parser: Parser) -> bool:
    """Give each run of numbers to its input. False if one has no input to go to."""
    inputs, found, runs = parser.inputs, parser.found, numbers.runs(parser.items)
    runs = _after_steps(parser, runs) if runs and not parser.missing else runs
    if runs and (free := [name for name in inputs if isinstance(inputs[name].kind, FreeText)]):
        # The checker reads them itself.
        found.inputs[free[-1]] = " ".join(map(str, numbers_in(parser.items)))
        return True
    return all(_add_run(parser, run, is_alone=len(runs) == 1) for run in runs)


def _after_steps(parser: Parser, runs: list[list[int]]) -> list[list[int]]:
    """Take in "if I take 4 and lose 1", and give the runs of numbers that are left."""
    game, line = parser.ctx.game, parser.line
    found = reckoned(game, line, parser.case.checker, {}, parser.now)
    found = {name: each for name, each in found.items() if not each.has_happened}
    if any(each.total is None for each in found.values()):
        parser.ctx.refuse(UNCLEAR)
    parser.found.inputs |= {name: each.total for name, each in found.items()}
    used = {line.tokens[at].start for each in found.values() for at in each.places}
    left = ([at for at in run if parser.items[at].start not in used] for run in runs)
    return list(filter(None, left))


def _add_run(parser: Parser, run: list[int], is_alone: bool) -> bool:
    inputs, found = parser.inputs, parser.found
    said = [parser.items[at].number for at in run]
    if parser.items[run[0] - 1].kind in ("not", "without", "or") and run[0]:
        parser.ctx.refuse(UNCLEAR)
    if entry := _entry(parser, said):
        found.inputs[entry] = "-".join(map(str, said))
        return True
    places = [name for name in _inputs_for(parser, run) if name not in found.inputs]
    lists = [name for name in places if isinstance(inputs[name].kind, Many)]
    if len(lists) == 2 and (sides := numbers.sides(parser.items, run)):
        found.inputs |= dict(zip(lists, sides, strict=True))
        return True
    if (
        len(places) == 2
        and run[0]
        and parser.items[run[0] - 1].kind == "against"
        and is_duel(parser.ctx, parser.case.checker)
    ):
        places = places[1:]
    elif len(lists) == 1 < len(places) and cues.has(parser.line.tokens, "also"):
        places = lists
    if len(places) > 1 and (lists or len(said) == 1) and not parser.missing:
        places = _likeliest(parser, places, run)
    if len(places) == 1 and places[0] in lists:
        found.inputs[places[0]] = _new_list(parser, places[0], run)
    elif len(places) == len(said) == 1:
        found.inputs |= _given_up(parser, places[0])
        found.inputs[places[0]] = _new_count(parser, places[0], run[0])
    elif len(places) == len(said) and not lists:
        found.inputs |= dict(zip(_as_told(parser, places), said, strict=True))
    elif is_alone and parser.missing and (asked := parser.missing[0]) in places:
        as_typed = " ".join(map(str, said))  # for the checker to judge
        found.inputs[asked] = said if asked in lists else as_typed
    elif is_alone and len(places) > 1:
        found.numbers, found.candidates = said, places
    else:
        return False
    return True


def _entry(parser: Parser, said: list[int]) -> str | None:
    """The input that takes a pair of dice as one option, such as 2-3."""
    key = "-".join(map(str, said))
    choices = ((name, each.kind) for name, each in parser.inputs.items())
    return next(
        (n for n, kind in choices if said[1:] and isinstance(kind, Choice) and key in kind.options),
        None,
    )


def _new_count(parser: Parser, name: str, at: int) -> int:
    step, number = numbers.step(parser.line, parser.items, at), parser.items[at].number
    if _is_a_kind(parser, name, at) or (
        not step and numbers.is_a_pronoun(parser.line, parser.items, at)
    ):
        parser.ctx.refuse(UNCLEAR)
    if not step and (whole := _with_part(parser, name, at)) is not None:
        return whole
    if not step or name in parser.missing:
        return number
    if not isinstance(old := parser.now[name], int):
        parser.ctx.refuse(UNCLEAR)
    return old + step * number


def _given_up(parser: Parser, name: str) -> dict[str, int]:
    """With "a station instead", the one other thing that was counted is no longer."""
    is_instead = "instead" in parser.line.words or parser.line.words[-3:] == ["a", "la", "place"]
    counts = [each for each in parser.counts if parser.inputs[each].default == 0]
    others = [each for each in counts if parser.case.inputs.get(each)]
    is_new = is_instead and name in counts and name not in others
    return {others[0]: 0} if is_new and len(others) == 1 else {}


def _is_a_kind(parser: Parser, name: str, at: int) -> bool:
    """Whether a number tells what some of a count are: "if two were aliens"."""
    line = tag(parser.line, parser.ctx.game)
    after = [each for each in line.tokens if each.start >= parser.items[at].end][:5]
    slot, verbs = _slot(parser, name), cues.find(after, "being")
    things = {thing for each in after[verbs[0].stop :] for thing in each.things} if verbs else ()
    return bool(things and slot and slot.heads.isdisjoint(things))


def _with_part(parser: Parser, name: str, at: int) -> int | None:
    """The new total, if a number is only a part of it, as the aliens are of a crew."""
    game, item, old = parser.ctx.game, parser.items[at], parser.case.inputs.get(name)
    line, told = tag(parser.line, game), tag(Utterance(parser.case.told), game)
    place = next(n for n, each in enumerate(line.tokens) if each.start >= item.start)
    if not (isinstance(old, int) and (things := line.token(place + 1).things)):
        return None
    parts = {each.value for each in told.typed if told.token(each.at + 1).things & things}
    counted = slot.things if (slot := _slot(parser, name)) else frozenset()
    total = sum(each.value for each in told.typed if told.token(each.at + 1).things & counted)
    if len(parts) == 1 and old not in parts and old == total:
        return int(old - parts.pop() + item.number)
    return old + item.number if not parts and cues.has(line.tokens, "also") else None


def _slot(parser: Parser, name: str) -> Slot | None:
    frame = frame_of(parser.ctx.game, parser.case.checker)
    return next((slot for slot in frame.slots if slot.name == name), None) if frame else None


def _new_list(parser: Parser, name: str, run: list[int]) -> list[int]:
    """A whole new list, or the old one with a number replaced or added."""
    said, old = [parser.items[at].number for at in run], parser.now[name]
    old = list(old) if isinstance(old, list | tuple) else []
    if parser.replaced in old and len(said) == 1:
        old[old.index(parser.replaced)] = said[0]
        return old
    ranks = [each.value for each in parser.line.tokens if each.form == "ordinal" and each.value]
    if len(ranks) == len(said) == 1 and ranks[0] <= len(old) + 1:  # "a third one, worth 9"
        return [*old[: int(ranks[0]) - 1], *said, *old[int(ranks[0]) :]]
    results = parser.ctx.game.digest.results.get(parser.case.checker)
    if cues.has(parser.line.tokens, "also", "more") and not (results and name in results.players):
        return old + said
    if len(said) == 1 and len(old) > 1 and not (parser.missing or "only" in kinds(parser.items)):
        at = numbers.place_in_list(
            parser.line, parser.items[run[0]], Utterance(parser.case.told), old
        )
        old[parser.ctx.refuse(UNCLEAR) if at is None else at] = said[0]
        return old
    return said


def _as_told(parser: Parser, names: list[str]) -> list[str]:
    """These inputs in the order that the case first gave them, if their values show it."""
    told = [each.value for each in Utterance(parser.case.told).quantities]
    values = [parser.case.inputs.get(name) for name in names]
    if (
        parser.missing
        or not all(told.count(each) == 1 for each in values if each is not None)
        or None in values
    ):
        return names
    return sorted(names, key=lambda name: told.index(parser.case.inputs[name]))


def _likeliest(parser: Parser, places: list[str], run: list[int]) -> list[str]:
    """Of several inputs: the one that was told in the same words, or that the reader picks."""
    item, told = parser.items[run[0]], Utterance(parser.case.told)
    if len(others := [name for name in places if parser.now[name] != item.number]) == 1:
        return others  # the same number again would change nothing
    values = {name: parser.case.inputs.get(name) for name in places}
    as_long = [
        n for n, each in values.items() if isinstance(each, list | tuple) and len(each) == len(run)
    ]
    if len(as_long) == 1 and run[1:]:
        return as_long
    if name := numbers.told_alike(parser.line, item, told, values):
        return [name]
    has_words = any(each.word not in ALL_STOP_WORDS and not each.form for each in _rest(parser))
    read = [name for name in places if has_words and holds(parser.likely.get(name), item.number)]
    return read if len(read) == 1 else places


def _rest(parser: Parser) -> list[Token]:
    """The line's words, less those that mark it as a correction or a follow-up."""
    tokens = parser.line.tokens
    marks = {
        at
        for cue in ("correction", "suppose", "restating")
        for each in cues.find(tokens, cue)
        for at in each
    }
    return [each for at, each in enumerate(tokens) if at not in marks and each.word.isalnum()]


def _inputs_for(parser: Parser, run: list[int]) -> list[str]:
    """The inputs that numbers may be for: by the word beside them, then by whose they are."""
    items, counts, first, last = parser.items, parser.counts, run[0], run[-1]
    small = ("with", "has", "only", "gain", "lose", "not")
    before = [item for item in items[:first] if item.kind not in small][-1:]
    after, beyond = items[last + 1 : last + 2], items[last + 2 : last + 3]
    is_label = "input" in kinds(before) and "number" not in kinds(items[max(0, first - 2) : first])
    if (is_label and "number" in kinds(beyond)) or "," in parser.line.text[items[last].end :][:1]:
        after = []  # in "day 3 night 2", a word goes with the number after it
    beside = (item for item in (*after, *before) if item.kind == "input")
    meant = (parser.chiefly([n for n in counts if n in e.value.split()], e) for e in beside)
    named = next(filter(None, meant), [])
    wanted = [name for name in parser.missing if name in counts]
    given = [name for name in counts if name in parser.case.inputs or parser.inputs[name].required]
    had = [name for name in named or given if holds(parser.now[name], parser.replaced)]
    if len(had) == 1:
        return had
    places = [name for name in wanted if name in named] or named or wanted or given or counts
    if not parser.owner(first):
        return [name for name in named if name in given] or places if not wanted else places
    is_a_duel = is_duel(parser.ctx, parser.case.checker)
    theirs = [name for name in parser.roles if not parser.is_misplaced(name, first)]
    if is_a_duel and all(parser.is_misplaced(name, first) for name in places):
        places = given  # "I rolled 4" is not the other's die, even if that was asked for
    own = [name for name in places if name in theirs]
    is_die = "roll" in kinds(before)  # and so no number that a player keeps
    return own if len(own) == 1 and (is_a_duel or not is_die) else places
