"""Rule without an input that is missing, if all its values give the same answer."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from referee.answering.answer import Answer
from referee.answering.rulebook import Rulebook
from referee.rules.inputs import Choice, Flag, Kind, Many, Whole
from referee.text.phrase import Phrase, uncapitalised

_MOST_OPEN, _MOST_TRIED = 3, 150  # inputs; sets of values
_SMALL = 12  # a wider range is sampled: at its ends, and around the numbers that were given
_LARGE = (20, 50, 200)
_NO_MATTER = Phrase(
    "{verdict} That holds whatever the rest ({labels}).",
    "{verdict} Le reste n'y change rien ({labels}).",
)
_EVEN_SO = Phrase(
    "{verdict} That is one case, and the rest cannot change the answer ({labels}).",
    "{verdict} C'est un exemple, et le reste ne change pas la réponse ({labels}).",
)


class _Differs(Exception):
    """Some value gives another answer, or there are too many to try."""


def agreed(
    rulebook: Rulebook, answer: Answer, with_value: Callable[[Answer], Answer]
) -> Answer | None:
    """The ruling that a `needs_input` answer comes to in every case, if there is one."""
    read = answer.understood
    if not (read and read.inputs and answer.missing):
        return None
    checker, found = read.checker.partition(".")[2], list[Answer]()
    try:
        for each in _rulings(rulebook, checker, read.inputs, answer.missing, answer, [0]):
            found.append(each := with_value(each))
            if not each.ruling or _gist(each) != _gist(found[0]):
                return None
    except _Differs:
        return None
    return _merged(rulebook, checker, read.inputs, found) if len(found) > 1 else None


def _gist(answer: Answer) -> object:
    assert answer.ruling
    if answer.value is None and answer.ruling.result.get("allowed") is False:
        return "not allowed"
    return answer.ruling.verdict if answer.value is None else repr(answer.value)


def _rulings(
    rulebook: Rulebook,
    checker: str,
    inputs: Mapping[str, Any],
    missing: list[str],
    asked: Answer,
    tried: list[int],
) -> Iterator[Answer]:
    """A ruling for each possible set of values. The first of `missing` is filled in here."""
    declared = rulebook.game.checkers[checker].inputs
    assert asked.understood
    is_too_open = len(inputs) + len(missing) - len(asked.understood.inputs) > _MOST_OPEN
    if is_too_open or missing[0] not in declared:
        raise _Differs
    for value in _values(declared[missing[0]].kind, inputs):
        tried[0] += 1
        given = {**inputs, missing[0]: value}
        outcome = rulebook.game.rule(checker, given, asked.language, rulebook.house, missing[1:])
        if tried[0] > _MOST_TRIED or outcome.status == "not_found":
            raise _Differs
        if outcome.missing:
            yield from _rulings(rulebook, checker, given, [*outcome.missing], asked, tried)
        elif outcome.ruling:
            yield Answer(
                status="ruling", game=rulebook.id, ruling=outcome.ruling, language=asked.language
            )


def _values(kind: Kind, inputs: Mapping[str, Any]) -> list[Any]:
    """The extremes come first, since they are the likeliest to disagree."""
    if isinstance(kind, Flag):
        return [False, True]
    if isinstance(kind, Choice):
        return [*kind.options]
    if isinstance(kind, Many) and isinstance(kind.of, Choice):
        return [[], [*kind.of.options], *([each] for each in kind.of.options)]
    if not isinstance(kind, Whole):
        raise _Differs
    near = (each + step for each in inputs.values() if type(each) is int for step in (-1, 0, 1))
    tried = {*range(kind.low, kind.low + _SMALL + 1), *near, *_LARGE}
    lowest, *rest = sorted(each for each in tried if kind.low <= each <= kind.high)
    return [lowest, *reversed(rest)]


def _merged(rulebook: Rulebook, checker: str, given: dict[str, Any], found: list[Answer]) -> Answer:
    """The first ruling, less the results on which the others differ."""
    rulings = [each.ruling for each in found if each.ruling]
    language, first = found[0].language, rulings[0]
    answer = rulebook.rule(checker, first.inputs, language)
    ruling, answer.value = answer.ruling, found[0].value
    assert ruling
    open = [name for name in first.inputs if name not in given]
    ruling.assumed |= {name: first.inputs[name] for name in open}
    ruling.inputs = {name: value for name, value in ruling.inputs.items() if name in given}
    ruling.result = {
        key: value if all(each.result.get(key) == value for each in rulings) else None
        for key, value in first.result.items()
    }
    labels = [rulebook.game.label(checker, name, language) for name in open]
    phrase = _NO_MATTER if all(each.verdict == first.verdict for each in rulings) else _EVEN_SO
    ruling.verdict = phrase.say(
        language, verdict=first.verdict, labels=[*map(uncapitalised, labels)]
    )
    return answer
