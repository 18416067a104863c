"""Doubt a count that the line changes in a way that the reader has not taken in."""

from collections.abc import Iterator

from referee.text.utterance import ME, THEM, Utterance
from referee.understanding import cues
from referee.understanding.holdings import Holdings
from referee.understanding.mentions import Mention
from referee.understanding.owners import Owners
from referee.understanding.reader import Situation
from referee.understanding.tagging import Tagged

_REACH = 3  # tokens, from a number to the verb that tells of it


def doubted(line: Tagged, situation: Situation) -> list[str]:
    """The inputs to ask for again: those told just beside a change that was left out."""
    return _in_lists(line, situation) + _of_counts(line, situation)


def _in_lists(line: Tagged, situation: Situation) -> list[str]:
    """A list that holds the 1 of "only one die, a six"."""
    ones = [each.at for each in line.mentions if each.value == 1]
    is_a_count = ones and all(
        line.token(at + 1 + ("one" in line.token(at + 1).marks)).word in ("die", "dice")
        for at in ones
    )
    lists = {name: each for name, each in situation.inputs.items() if isinstance(each, tuple)}
    return [name for name, each in lists.items() if is_a_count and 1 in each and each[1:]]


def _of_counts(line: Tagged, situation: Situation) -> list[str]:
    counts = {name: each for name, each in situation.inputs.items() if type(each) is int}
    told = [each for each in line.typed if each.value in counts.values()]
    if not told:
        return []
    if added := _with_a_loss_added(line, counts):
        return added
    places = [*_changes(line, situation), *_later_losses(line, situation, told)]
    excepted = (each for each in told if line.token(each.at - 1).word in ("but", "except", "sauf"))
    places += [each.at for each in excepted if each.value < max(situation.unused, default=0)]
    if all(any(each.value == count for each in told) for count in counts.values()):
        places += _halves(line)
    nearest = {min(told, key=lambda each: abs(each.at - at)).value for at in places}
    return [name for name, count in counts.items() if count in nearest]


def anothers(holdings: Holdings, situation: Situation) -> list[str]:
    """The player's own inputs whose numbers are told only of another player."""
    line, owners = holdings.line, holdings.owners
    if holdings.is_duel or owners.player in ("", THEM):
        return []
    whose = [(e.value, owners.of(e.at) if owners.is_told(e.at) else "") for e in line.typed]
    if not any(who == owners.player and number in situation.unused for number, who in whose):
        return []
    return [
        name
        for name, value in situation.inputs.items()
        if name in holdings.results.held
        and (told := {who for number, who in whose if number == value})
        and told.isdisjoint({"", owners.player})
    ]


def _is_lost(line: Tagged, number: Mention) -> bool:
    return line.token(number.at - 1).word in ("lost", "lose", "perds", "perdu")


def _with_a_loss_added(line: Tagged, counts: dict[str, int]) -> list[str]:
    """As 21 is, in "I was on 19 and lost 2"."""
    numbers = [each.value for each in line.typed]
    lost = [each for each in line.typed[1:] if _is_lost(line, each)]
    sums = {line.typed[0].value + each.value for each in lost if not _is_lost(line, line.typed[0])}
    return [name for name, count in counts.items() if count in sums and count not in numbers]


def _later_losses(line: Tagged, situation: Situation, told: list[Mention]) -> list[int]:
    """As in "I have 5 sailors, and lose 1 sailor"."""
    counted = {thing for each in told for thing in line.token(each.at + 1).things}
    return [
        each.at
        for each in line.typed
        if each.value in situation.unused and each.at > told[-1].at and _is_lost(line, each)
        if line.token(each.at + 1).things & counted
    ]


def _changes(line: Tagged, situation: Situation) -> Iterator[int]:
    """As in "but then lost 3" and "takes 3 off"."""
    for each in (each for each in line.typed if each.value in situation.unused and each.value > 1):
        before, after = line.tokens[max(0, each.at - _REACH) : each.at], line.token(each.at + 1)
        is_later = cues.has(line.tokens[max(0, each.at - 2 * _REACH) : each.at + 2], "but_then")
        is_less = cues.has(before, "lost") and is_later and not after.things
        if is_less or after.word == "off":
            yield each.at


def _halves(line: Tagged) -> Iterator[int]:
    """As in "8 crates, half of them lost"."""
    for at, token in enumerate(line.tokens):
        is_part = any(each.things for each in line.tokens[at + 1 : at + _REACH + 1])
        is_whole = line.token(at - 1).word in ("a", "the", "first", "second", "each")
        if "half" in token.marks and not (is_part or is_whole):
            yield at


def is_told_of_another(line: Tagged, value: object) -> bool:
    """Whether a number comes only after "the leader has", in a line that asks about "me"."""
    return Owners(line).player == ME and any(
        each.value == value and _follows_a_third_person(line, each) for each in line.typed
    )


def _follows_a_third_person(line: Tagged, mention: Mention) -> bool:
    verb = line.token(mention.at - 1).word
    return verb in ("has", "a") and ME not in line.token(mention.at - 2).marks


def without_what_is_over(line: Tagged) -> Utterance | None:
    """The line less a first sentence that no longer holds, or that tells the same of last turn."""
    end = next((at for at, token in enumerate(line.tokens) if token.word in (".", ";")), 0)
    first, rest = line.tokens[:end], line.tokens[end + 1 :]
    is_over = cues.has(first, "had") and any(e.stop == end for e in cues.find(first, "over"))
    is_over &= not any(token.word in ("and", "et") for token in first)
    told, again = ({thing for each in part for thing in each.things} for part in (first, rest))
    is_repeated = cues.has(first, "last_turn") and cues.opens(rest, "this_turn") and told <= again
    return cues.rewritten(line, range(end + 1)) if is_over or is_repeated else None
