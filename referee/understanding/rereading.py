"""Read a line that says more than its situation: claims, old counts, things that do not count.

The trained reader is at its best on a plain line, so it gets the line again without them.
"""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from referee.rules.results import Results, ResultWords, phrases
from referee.text.gazetteer import Gazetteer
from referee.text.language import ALL_STOP_WORDS
from referee.text.tokens import Token
from referee.text.utterance import Utterance
from referee.understanding import claims, cues, doubts
from referee.understanding.arithmetic import up_to_date
from referee.understanding.asked import Clause, asked
from referee.understanding.holdings import Holdings
from referee.understanding.owners import Owners
from referee.understanding.reader import Reader, Situation
from referee.understanding.slots import Frame
from referee.understanding.tagging import Tagged
from referee.understanding.whose_numbers import whose_numbers

_FROM = ("from", "depuis", "out", "de", "my", "ma")


def situation_in(
    line: Utterance, reader: Reader, results: Mapping[str, Results]
) -> Situation | None:
    """The first reading that is whole, or else that of the line as it stands."""
    found, line = None, doubts.without_what_is_over(reader.tag(line)) or line
    if plain := list(claims.plain_forms(tagged := reader.tag(line))):
        line = cues.rewritten(tagged, claims.claimed_results(tagged))
    for each in (*plain, line):
        situation = _read(reader.tag(each), reader, results)
        if situation and reader.is_whole(situation):
            return situation
        found = situation or found
    return found


def _read(line: Tagged, reader: Reader, results: Mapping[str, Results]) -> Situation | None:
    line, first = _up_to_date(line, reader, reader.understand(line))
    if not first:
        return _by_its_results(line, reader, results) or _without_claim(line, reader)
    frame = reader.frames[first.checker]
    holdings = Holdings(line, frame, results.get(first.checker, Results()))
    settled = holdings.inputs(first.inputs, first.unsure)
    settled |= whose_numbers(holdings, is_read=reader.is_whole(first) and not asked(line))
    if dropped := holdings.beside_the_point():
        line = reader.tag(cues.rewritten(line, dropped))
        first = reader.read_as(line, first.checker) or first
    situation = _with(first, settled)
    if doubted := doubts.doubted(line, situation) or doubts.anothers(holdings, situation):
        kept = {name: each for name, each in situation.inputs.items() if name not in doubted}
        return replace(situation, inputs=kept, unsure=[*situation.unsure, *doubted])
    counts = {slot.name for slot in frame.numeric}
    for plain in () if reader.is_whole(situation) else _plainer(line, frame):
        second = _with(reader.read_as(plain, first.checker) or first, settled)
        is_told = {*situation.unsure} <= second.inputs.keys() | counts  # and not just dropped
        is_told &= not (second.unused and any(e.is_list for e in frame.numeric))
        is_told &= not any(
            doubts.is_told_of_another(line, second.inputs.get(name)) for name in situation.unsure
        )
        if (
            reader.is_whole(second)
            and is_told
            and situation.inputs.items() <= second.inputs.items()
        ):
            return second
    return _with(situation, _target(line, situation, frame) | _zero(line, situation, holdings))


def _with(situation: Situation, settled: Mapping[str, object]) -> Situation:
    unsure = [name for name in situation.unsure if name not in settled]
    return replace(situation, inputs=situation.inputs | dict(settled), unsure=unsure)


def _up_to_date(
    line: Tagged, reader: Reader, first: Situation | None
) -> tuple[Tagged, Situation | None]:
    """The line and its reading, with any old count replaced by the new one."""
    if not (reckoned := up_to_date(line)):
        return line, first
    counts = (
        [each for each in reader.frames[first.checker].numeric if each.input.required]
        if first
        else []
    )
    if first and reckoned.is_plain and len(counts) == 1 and "lost" not in counts[0].heads:
        return line, replace(_with(first, {counts[0].name: int(reckoned.value)}), unused=())
    values = [each for each in first.inputs.values() if type(each) is int] if first else []
    told = [each.value for each in line.typed]
    is_passed_over = reckoned.value in told and reckoned.value not in values
    is_old = first and told and told[0] in values and ({*first.unused} - {1} or is_passed_over)
    if first and reader.is_whole(first) and not is_old:
        return line, first
    second = (
        reader.read_as(reckoned.line, first.checker) if first else reader.understand(reckoned.line)
    )
    if second and reader.is_whole(second):
        return reader.tag(reckoned.line), second
    if first and is_old:  # the old count must not be ruled on
        stale = [name for name, each in first.inputs.items() if each == told[0]]
        kept = {name: each for name, each in first.inputs.items() if name not in stale}
        first = replace(first, inputs=kept, unsure=[*first.unsure, *stale])
    return line, first


def _places(line: Tagged, clause: Clause) -> set[int]:
    """Those of a question and of its mark."""
    starts = {token.start for token in clause}
    return {
        at for at, token in enumerate(line.tokens) if token.start in starts or token.word == "?"
    }


def _plainer(line: Tagged, frame: Frame) -> Iterator[Utterance]:
    """The line without its question, and then without the stretches that name no input."""
    if question := asked(line):
        named = {thing for token in question.clause for thing in token.things}
        has_input = any(named & slot.named_by for slot in frame.slots if slot not in frame.numeric)
        is_counted = any(token.form for token in question.clause)
        if not has_input and (not is_counted or cues.has(question.clause, "compared")):
            yield cues.rewritten(line, _places(line, question.clause))
    idle = [
        each
        for each in Owners(line).stretches
        if not any(map(_tells, line.tokens[each.start : each.stop]))
    ]
    if dropped := {at for each in idle for at in each if line.tokens[at].word.isalpha()}:
        yield cues.rewritten(line, dropped)


def _tells(token: Token) -> bool:
    return bool(token.form or token.things or token.marks & {"not", "none", "again", "rolled"})


def _by_its_results(
    line: Tagged, reader: Reader, results: Mapping[str, Results]
) -> Situation | None:
    """A checker with no examples does not know a question by the words of its own results."""
    question = asked(line)
    if not (question and reader.without_examples and line.typed):
        return None
    dropped = _places(line, question.clause)
    if any(each.at in dropped for each in line.typed):
        return None
    situation = reader.understand(cues.rewritten(line, dropped))
    answers = results.get(situation.checker, Results()).answers if situation else ()
    is_named = any(_names_only(question.clause, each) for each in answers if not each.unit)
    return situation if is_named else None


def _without_claim(line: Tagged, reader: Reader) -> Situation | None:
    """Read "do 4 boats give 8 fish?" as "do 4 boats give how many fish?"."""
    question, last = asked(line), line.typed[-1] if line.typed[1:] else None
    if not (question and last) or question.kind not in ("yes_no", "fragment"):
        return None
    if not line.token(last.at + 1).things or line.token(last.at + 2).word != "?":
        return None
    opened = {last.at: "combien de" if line.language == "fr" else "how many"}
    situation = reader.understand(cues.rewritten(line, (), opened))
    return situation if situation and reader.is_whole(situation) and not situation.unused else None


def _names_only(clause: Clause, result: ResultWords) -> bool:
    """Whether a question has a result's words, and no other."""
    said = Gazetteer({"": [*phrases(result.words), *phrases(result.opposite)]})
    own = {at for places, _ in said.find([token.word for token in clause]) for at in places}
    rest = (token.word for at, token in enumerate(clause) if at not in own)
    return bool(own) and all(word in ALL_STOP_WORDS or word in said.words for word in rest)


def _target(line: Tagged, situation: Situation, frame: Frame) -> dict[str, object]:
    """Of an origin and a target, a lone place with no "from" before it is the target."""
    ends = [slot for slot in frame.slots if slot.options and slot.input.required]
    if len(ends) != 2 or ends[0].options != ends[1].options or ends[1].name in situation.inputs:
        return {}
    named = [
        (at, option)
        for at, token in enumerate(line.tokens)
        for option, things in ends[1].options.items()
        if token.opens & things
    ]
    if len(named) != 1 or ends[0].name in situation.inputs:
        return {}
    ((at, option),) = named
    is_from = any(each.word in _FROM for each in line.tokens[max(0, at - 3) : at])
    return (
        {} if is_from or "from" in line.words or "depuis" in line.words else {ends[1].name: option}
    )


def _zero(line: Tagged, situation: Situation, holdings: Holdings) -> dict[str, object]:
    """With "all facing front", none faces a side."""
    parts = () if cues.has(line.tokens, "except") else holdings.results.parts
    lacking = [
        e for e in holdings.frame.slots if e.name in parts and e.name not in situation.inputs
    ]
    if len(lacking) != 1 or line.things & lacking[0].things or not cues.has(line.tokens, "only"):
        return {}
    return {lacking[0].name: 0}
