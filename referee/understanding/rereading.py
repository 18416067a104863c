"""Read a line that says more than its situation: claims, old counts, things that do not count.

The trained reader is at its best on a plain line, so it gets the line again without them.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from referee.rules.results import Results, ResultWords, phrases
from referee.text.gazetteer import Gazetteer
from referee.text.language import ALL_STOP_WORDS
from referee.text.utterance import Utterance
from referee.understanding import claims, cues
from referee.understanding.arithmetic import up_to_date
from referee.understanding.asked import Clause, asked
from referee.understanding.holdings import Holdings
from referee.understanding.owners import Owners
from referee.understanding.reader import Reader, Situation
from referee.understanding.slots import Frame
from referee.understanding.tagging import Tagged


def situation_in(
    utterance: Utterance, reader: Reader, results: dict[str, Results]
) -> Situation | None:
    """The first reading that is whole, or else that of the line as it stands."""
    found = None
    for line in (*claims.plain_forms(reader.tag(utterance)), utterance):
        situation = _read(line, reader, results)
        if situation and reader.is_whole(situation):
            return situation
        found = situation or found
    return found


def _read(utterance: Utterance, reader: Reader, results: dict[str, Results]) -> Situation | None:
    line, first = reader.tag(utterance), reader.understand(utterance)
    if (not first or _keeps_old_count(line, first, reader)) and (newer := up_to_date(line)):
        second = reader.read_as(newer, first.checker) if first else reader.understand(newer)
        if second and reader.is_whole(second):
            line, first = reader.tag(newer), second
    if not first:
        return _without_question(line, reader, results)
    holdings = Holdings(line, reader.frames[first.checker], results.get(first.checker, Results()))
    settled = holdings.inputs(first.inputs, first.unsure) | holdings.dice()
    if dropped := holdings.beside_the_point():
        plain = cues.rewritten(line, dropped)
        line, first = reader.tag(plain), reader.read_as(plain, first.checker) or first
    situation = _with(first, settled)
    for plain in _plainer(line, reader, first.checker) if not reader.is_whole(situation) else ():
        if second := reader.read_as(plain, first.checker):
            second = _with(second, settled)
            is_told = all(
                name in second.inputs or _is_count(reader, first.checker, name)
                for name in situation.unsure
            )
            if (
                reader.is_whole(second)
                and is_told
                and situation.inputs.items() <= second.inputs.items()
            ):
                return second
    return _with_zeros(
        line, _with_target(line, situation, holdings.frame), reader, holdings.results
    )


def _with(situation: Situation, settled: dict[str, object]) -> Situation:
    unsure = [name for name in situation.unsure if name not in settled]
    return replace(situation, inputs=situation.inputs | settled, unsure=unsure)


def _is_count(reader: Reader, checker: str, name: str) -> bool:
    return any(slot.name == name for slot in reader.frames[checker].numeric)


def _keeps_old_count(line: Tagged, situation: Situation, reader: Reader) -> bool:
    """Whether the reader is in doubt, or took as it stands a number that is told in the past."""
    if not reader.is_whole(situation):
        return True
    values = [each for each in situation.inputs.values() if type(each) is int]
    old, *later = [each.value for each in line.typed] or [-1]
    return (
        old in values and any(each not in values for each in later) and cues.has(line.tokens, "had")
    )


def _plainer(line: Tagged, reader: Reader, checker: str) -> Iterator[Utterance]:
    """The line without its question, and then without the stretches that name no input."""
    frame, dropped = reader.frames[checker], set[int]()
    question = asked(line)
    if question and not any(token.form for token in question.clause):
        spans = {token.start for token in question.clause}
        dropped = {at for at, token in enumerate(line.tokens) if token.start in spans}
        things = frozenset[str]().union(*(token.things for token in question.clause))
        if any(things & slot.named_by for slot in frame.slots if slot not in frame.numeric):
            dropped = set()
    if dropped:
        yield cues.rewritten(
            line, dropped | {len(line.tokens) - 1} if line.text[-1] == "?" else dropped
        )
    idle = [
        each
        for each in Owners(line).stretches
        if not any(
            line.tokens[at].form
            or line.tokens[at].things
            or line.tokens[at].marks & {"not", "none", "again", "rolled"}
            for at in each
        )
    ]
    if more := {at for each in idle for at in each if line.tokens[at].word.isalpha()} - dropped:
        yield cues.rewritten(line, more)


def _without_question(
    line: Tagged, reader: Reader, results: dict[str, Results]
) -> Situation | None:
    """A checker with no examples does not know a question by the words of its own results."""
    question = asked(line)
    if not (question and reader.without_examples and line.typed):
        return None
    spans = {token.start for token in question.clause}
    dropped = {
        at for at, token in enumerate(line.tokens) if token.start in spans or token.word == "?"
    }
    if any(each.at in dropped for each in line.typed):
        return None
    situation = reader.understand(cues.rewritten(line, dropped))
    truths = (
        results[situation.checker].answers if situation and situation.checker in results else ()
    )
    is_named = any(_names_only(question.clause, each) for each in truths if not each.unit)
    return situation if is_named else None


def _names_only(clause: Clause, result: ResultWords) -> bool:
    """Whether a question has a result's words, and hardly any other."""
    said = Gazetteer({"": [*phrases(result.words), *phrases(result.opposite)]})
    own = {at for places, _ in said.find([token.word for token in clause]) for at in places}
    rest = (token for at, token in enumerate(clause) if at not in own)
    others = [each for each in rest if each.word not in ALL_STOP_WORDS]
    return bool(own) and all(each.word in said.words for each in others)


def _with_target(line: Tagged, situation: Situation, frame: Frame) -> Situation:
    """Of an origin and a target, a lone place with no "from" before it is the target."""
    ends = [
        slot for slot in frame.slots if slot.options and not slot.is_list and slot.input.required
    ]
    if len(ends) != 2 or ends[0].options != ends[1].options or ends[1].name in situation.inputs:
        return situation
    named = [
        (at, option)
        for at, token in enumerate(line.tokens)
        for option, things in ends[1].options.items()
        if token.opens & things
    ]
    is_from = any(
        each.word in ("from", "depuis", "out", "de", "my", "ma")
        for at, _ in named
        for each in line.tokens[max(0, at - 3) : at]
    )
    return (
        _with(situation, {ends[1].name: named[0][1]})
        if len(named) == 1 and not is_from
        else situation
    )


def _with_zeros(line: Tagged, situation: Situation, reader: Reader, results: Results) -> Situation:
    """ "All facing front" leaves none to face a side."""
    lacking = [name for name in results.parts if name not in situation.inputs]
    if len(lacking) != 1 or len(results.parts) < 2 or not cues.has(line.tokens, "only"):
        return situation
    slot = next(each for each in reader.frames[situation.checker].slots if each.name == lacking[0])
    return situation if line.things & slot.things else _with(situation, {slot.name: 0})
