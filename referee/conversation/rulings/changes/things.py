"""Read the cards, flags and options that a line puts into a case, or takes out of it."""

from referee.conversation.rulings.changes.labels import case_words
from referee.conversation.rulings.changes.parser import UNCLEAR, Parser, holds
from referee.rules.inputs import Choice, Flag, Many
from referee.text.utterance import Utterance
from referee.understanding import cues
from referee.understanding.lexicon import Item, is_ambiguous, is_negated, kinds

_FROM, _TO = ("from", "depuis", "out"), ("into", "to", "against", "vers", "contre", "sur")


def add_thing(parser: Parser, at: int) -> bool:
    """Put in or take out a card, a flag or an option. False if the word may mean several."""
    items, found = parser.items, parser.found
    item, is_out, is_only = items[at], _is_out(parser, at), "only" in kinds(items)
    meanings = _meanings(parser, item)
    if len(meanings) != 1:
        counts = [each for each in item.value.split() if each in parser.counts]
        is_counted = "number" in kinds(items[max(0, at - 2) : at + 2])
        if is_out and not is_counted and (name := _one_of(parser, counts, item)):
            found.inputs[name] = 0  # "without stations"
        return not meanings
    name, _, option = meanings[0].partition("=")
    is_flag = item.kind == "input" and isinstance(parser.inputs[name].kind, Flag)
    if is_ambiguous(items, at) or (is_only and item.kind == "option"):
        parser.ctx.refuse(UNCLEAR)
    if item.kind == "option":
        found.cards[item.value.partition(".")[2]] = not is_out
    elif parser.is_misplaced(name, at):
        if not _is_told_apart(parser, at):
            found.unsure.append(name)  # it is not theirs that counts
        found.is_idle = True
    elif is_flag:
        if is_only:
            flags = (key for key in parser.roles if parser.now.get(key) is True and key != name)
            if any(flags):
                parser.ctx.refuse(UNCLEAR)
        found.inputs[name] = not is_out
    elif isinstance(parser.inputs[name].kind, Many):
        held = found.inputs.get(name, _kept(parser, name, is_out))
        others = [each for each in held if each != option]
        found.inputs[name] = others if is_out else [*others, option]
    elif not is_out:
        found.inputs[name] = option
    elif name not in found.inputs:  # it is not this one, and no other was named
        found.unsure.append(name)
    return True


def _meanings(parser: Parser, item: Item) -> list[str]:
    """The flags or options that a word stands for here."""
    meanings = [each for each in item.value.split() if each not in parser.counts]
    if len(meanings) < 2:
        return meanings
    pairs = [each.partition("=") for each in meanings]
    read = [
        m
        for m, (name, _, o) in zip(meanings, pairs, strict=True)
        if holds(parser.likely.get(name), o)
    ]
    is_named = parser.line.text[: item.start].lower().split()[-3:]
    return read if len(read) == 1 else _by_direction(meanings, is_named)


def _is_out(parser: Parser, at: int) -> bool:
    item, items = parser.items[at], parser.items
    before = [each for each in parser.line.tokens if item.start - 25 < each.start < item.start]
    end = (
        items[at + 1].start
        if items[at + 1 :] and items[at + 1].kind == "input"
        else len(parser.line.text)
    )
    after = [each for each in parser.line.tokens if item.end <= each.start < end]
    is_partial = cues.has(before[-3:], "almost") or cues.has(
        after[:5], "gone", "not_yet", "incomplete"
    )
    is_partial |= cues.opens(after, "except") > 0 and end == len(parser.line.text)
    return is_negated(items, at) or is_partial or cues.has(before[-2:], "except")


def _kept(parser: Parser, name: str, is_out: bool) -> list[str]:
    """The options that stay beside a new one: none for "only Asia" or "it was Asia"."""
    held = parser.now[name]
    held = parser.case.list_input(name) if isinstance(held, str) else list(held or ())
    is_restated = cues.has(parser.line.tokens, "restating") and not cues.has(
        parser.line.tokens, "also"
    )
    is_alone = "only" in kinds(parser.items) or (is_restated and len(held) == 1)
    return [] if is_alone and not is_out else held


def add_implied(parser: Parser) -> None:
    """What a line means that names no input: "and the next one?", "the other way round"."""
    tokens, found = parser.line.tokens, parser.found
    given = [name for name in parser.counts if name in parser.case.inputs]
    if cues.has(tokens, "swapped") and len(given) == 2:
        found.inputs = dict(zip(given, (parser.now[name] for name in given[::-1]), strict=True))
    elif cues.has(tokens, "next", "previous") and len(given) == 1:
        if isinstance(value := parser.now[given[0]], int):
            found.inputs[given[0]] = value + (1 if cues.has(tokens, "next") else -1)
    elif kinds(parser.items) & {"with", "without", "has", "not"} and "input" not in kinds(
        parser.items
    ):
        _turn_last_thing(parser, not kinds(parser.items) & {"without", "not"})


def _turn_last_thing(parser: Parser, is_in: bool) -> None:
    """ "And with one?" speaks of the one thing that the case went without."""
    told = Utterance(parser.case.told)
    items = parser.ctx.keywords(told, case_words(parser.ctx, parser.case))
    earlier = Parser(parser.ctx, parser.case, told, items, [])
    named = [
        meanings[0].partition("=")
        for at, item in enumerate(earlier.items)
        if item.kind == "input" and is_negated(earlier.items, at) == is_in
        if len(meanings := _meanings(earlier, item)) == 1
    ]
    named = [each for each in named if not isinstance(parser.inputs[each[0]].kind, Choice)]
    if len(named) == 1:
        name, _, option = named[0]
        others = [each for each in parser.case.list_input(name) if each != option] if option else []
        parser.found.inputs[name] = [*others, *[option] * is_in] if option else is_in


def _one_of(parser: Parser, counts: list[str], item: Item) -> str | None:
    own = parser.chiefly(counts, item)
    return own[0] if len(own) == 1 else None


def _is_told_apart(parser: Parser, at: int) -> bool:
    """Whether a thing is plainly said to be that of a player for whom it does nothing."""
    return "has" in kinds(parser.items[:at]) and not parser.missing


def _by_direction(meanings: list[str], before: list[str]) -> list[str]:
    """Of two inputs with the same options, "from" names the first and "into" the second."""
    alike = [each for each in meanings if "=" in each][-2:]
    is_from, is_to = (not {*before}.isdisjoint(each) for each in (_FROM, _TO))
    return [alike[is_to]] if len(alike) == 2 and is_from != is_to else meanings
