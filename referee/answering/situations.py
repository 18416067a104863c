"""Rule on a line: in several parts, by one checker, or by a point of the rules.

Most imports are made late, since a line that asks nothing needs none of them.
"""

from referee.answering import parts
from referee.answering.answer import Answer
from referee.answering.rulebook import Rulebook
from referee.text.utterance import ME, Utterance
from referee.text.words import Language
from referee.understanding.asked import asked
from referee.understanding.claims import is_about_a_claim


def rule_on(rulebook: Rulebook, line: Utterance, language: Language) -> Answer | None:
    """None if the line is for no checker."""
    if not rulebook.has_words:
        return None
    if parts.may_be_in_parts(rulebook, line) and (
        answer := parts.in_parts(rulebook, line, language)
    ):
        return answer
    if not (situation := rulebook.understand(line)):
        from referee.answering.points import settled

        return settled(rulebook, line, language)
    answer = rulebook.rule(situation.checker, situation.inputs, language, situation.unsure)
    if not (answer.missing or asked(line)):
        return answer
    from referee.answering.values import with_value

    answer = with_value(rulebook, answer, line)
    return by_point(rulebook, line, answer) or answer


def _is_dispute(line: Utterance) -> bool:
    question = asked(line)
    return bool(question and is_about_a_claim(question))


def by_point(rulebook: Rulebook, line: Utterance, answer: Answer) -> Answer | None:
    """The point of the rules that settles a question which a checker's answer leaves open."""
    from referee.answering.points import settled

    if answer.value is not None:  # a claim on the rule itself may have been read as a case
        return (
            settled(rulebook, line, answer.language, is_strict=True) if _is_dispute(line) else None
        )
    is_own_case = bool(
        answer.ruling or (answer.missing and answer.understood and answer.understood.inputs)
    )
    is_own_case &= not _is_dispute(line)
    question = asked(line)
    told = [
        each for each in line.quantities if question and line.tokens[each.at] not in question.clause
    ]
    is_mine = ME in line.marks and question and question.kind != "yes_no"
    if answer.status == "invalid" and not ("may" in line.marks or _is_dispute(line)):
        return None
    if answer.missing and ((is_own_case and told) or is_mine):
        return None
    found = settled(rulebook, line, answer.language, is_strict=is_own_case)
    return found if found and (found.value is not None or not answer.ruling) else None
