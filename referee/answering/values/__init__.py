"""Give a ruling its `value`: the direct answer to the question as it was worded."""

from functools import partial

from msgspec.structs import replace

from referee.answering.answer import Answer
from referee.answering.rulebook import Rulebook
from referee.answering.values import amounts, limits, truths
from referee.answering.values.agreement import agreed
from referee.answering.values.disputes import who_is_right
from referee.answering.values.question import Question, Table, Value, names_unit, words_of_results
from referee.rules.results import Results, ResultWords
from referee.text.gazetteer import listed
from referee.text.language import ALL_STOP_WORDS
from referee.text.phrase import Phrase
from referee.text.utterance import Utterance
from referee.understanding import claims, frame_of, tag
from referee.understanding.asked import asked

__all__ = ["Table", "Value", "is_about", "names_unit", "only", "tells_holdings", "with_value"]

_BEYOND = Phrase(
    "I am not sure of the answer as it is asked. This much I can work out: {verdict}",
    "Je ne sais pas répondre à la question ainsi posée. Voici ce que je calcule : {verdict}",
)


def with_value(
    rulebook: Rulebook,
    answer: Answer,
    line: Utterance,
    table: Table | None = None,
    is_whole: bool = False,
) -> Answer:
    """The answer with its value.

    A ruling on only a part of what is asked is withdrawn, and its passages are given, unless it
    `is_whole`.
    A question back becomes a ruling if no reply to it could change the value.
    """
    if answer.missing:
        return (
            agreed(rulebook, answer, partial(with_value, rulebook, line=line, table=table))
            or answer
        )
    if not answer.ruling or answer.value is not None:
        return answer
    if not rulebook.game.digest.results.get(answer.ruling.checker.partition(".")[2]):
        return answer
    tagged = tag(line, rulebook.game)
    found, pose = (
        asked(tagged),
        partial(Question, rulebook, answer.ruling, tagged, table or Table()),
    )
    if found and claims.is_who_is_right(found):
        truth = {who: truths.truth(pose(each)) for who, each in claims.made_in(tagged, found)}
        answer.ruling.verdict = who_is_right(tagged, truth, answer.language) + answer.ruling.verdict
    if not found or found.kind == "other":
        return answer
    question = pose(found)
    if claims.is_about_a_claim(found):
        claim = claims.claim_in(tagged, found)
        own, rival = (pose(each) if each else None for each in (claim.own, claim.rival))
        is_right = truths.settle(own, rival)
        question, answer.value = own or question, _turned(is_right, claim.is_denied)
    elif found.kind == "yes_no" or truths.is_yes_no_fragment(question):
        answer.value = truths.truth(question)
    else:
        answer.value = amounts.amount(question)
    is_lacking = answer.value is None and limits.is_due(question, found)
    if not is_lacking and (is_whole or not limits.is_beyond(question, answer.value)):
        return answer
    message = _BEYOND.say(answer.language, verdict=answer.ruling.verdict)
    return replace(answer, status="passages", ruling=None, value=None, message=message)


def is_about(rulebook: Rulebook, checker: str, line: Utterance) -> bool:
    """Whether a line's question speaks only of this checker and its results."""
    tagged, frame = tag(line, rulebook.game), frame_of(rulebook.game, checker)
    if not (found := asked(tagged)):
        return False
    if claims.is_about_a_claim(found) or claims.is_who_is_right(found):
        return True
    named = words_of_results(rulebook.game.digest.results.get(checker, Results()), found.clause)
    own = frame.things if frame else frozenset()
    rest = (
        each for at, each in enumerate(found.clause) if at not in named and not each.things & own
    )
    strange = [e for e in rest if not (e.word in ALL_STOP_WORDS or e.form or e.is_name)]
    strange = [each for each in strange if not each.marks or each.marks & {"when", "next"}]
    checkers = rulebook.game.digest.words.checkers.values()
    subjects = {thing for each in checkers for thing in listed(each.about)[:1]}
    is_named = named or (frame and any(each.things & frame.about for each in found.clause))
    is_foreign = any(each.things & subjects or (each.things and not is_named) for each in strange)
    return not is_foreign and len(strange) < 2


def only(words: ResultWords) -> Results:
    return Results((words,))


def tells_holdings(rulebook: Rulebook, checker: str, line: Utterance) -> bool:
    """Whether each number of a line counts what a result does, as in "I have 5 credits"."""
    tagged, results = tag(line, rulebook.game), rulebook.game.digest.results.get(checker, Results())
    named = words_of_results(results, tagged.tokens)
    return all(named & {each.at - 1, each.at + 1} for each in tagged.typed)


def _turned(truth: bool | None, is_turned: bool) -> bool | None:
    return None if truth is None else truth != is_turned
