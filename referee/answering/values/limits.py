"""Tell when a question asks for more than its ruling has worked out, as by joining two rules."""

from itertools import pairwise

from referee.answering.values import amounts
from referee.answering.values.question import Question, Value
from referee.rules.inputs import Choice
from referee.rules.words import CheckerWords
from referee.text.gazetteer import listed
from referee.understanding import cues
from referee.understanding.asked import Asked, Clause, clauses, says
from referee.understanding.claims import is_about_a_claim

_SEQUENCE = ("then", "puis", "ensuite", "and", "after", "plus", "et", "apres")
_MAY = ("can", "may", "peux", "peut")


def is_due(question: Question, asked: Asked) -> bool:
    """Whether a question has a yes, a no or one number for its answer.

    "How many losses?" has two, and "how many dice, and which?" asks for the whole ruling.
    """
    if asked.kind == "yes_no" or is_about_a_claim(asked) or asked.words in (["enough"], ["assez"]):
        return True
    if question.ruling.result.get("allowed") is False:  # "can I, and for how much?"
        return False
    is_for_both = len(question.results.players) == 2 and not asked.about
    return asked.kind == "how_many" and not is_for_both and bool(amounts.by_unit(question))


def is_beyond(question: Question, value: Value | None) -> bool:
    kind = question.asked.kind
    if value is None and kind not in ("how_many", "yes_no"):
        return _asks_of_another_rule(question)
    if _adds_two_cases(question) or _adds_another_rule(question):
        return True
    if _supposes_another_rule(question) or _leaves_out_a_term(question, value):
        return True
    if value is not None:
        clause = question.asked.clause
        return (
            bool(question.named("afford", "words")) and len(_other_subjects(question, clause)) > 1
        )
    if amounts.asks_for(question, "left") or amounts.asks_for(question, "lacking"):
        return bool(question.surplus)
    clause = question.asked.clause
    if kind == "how_many":
        unit = [token for token in clause if token.word in question.asked.unit]
        return any(each.things and each.word[-1] == "s" for each in unit) and not amounts.by_unit(
            question
        )
    goes_on = question.named("afford", "words") or says(clause, *_MAY)
    return bool(goes_on and _other_subjects(question, clause))


def _asks_of_another_rule(question: Question) -> bool:
    """As in "I have 48, and this tile. What is my rating?", where the ruling is on the tile."""
    checkers = question.rulebook.game.digest.words.checkers
    fed = {each.partition(".")[0] for each in question.results.feeds} - {question.checker.id}
    subjects = {thing for id in fed for thing in listed(checkers[id].about)[:2]}
    is_named = any(token.things & subjects for token in question.asked.clause)
    is_own = any(question.named(each, "unit") for each in question.results.answers)
    return bool(question.spare and is_named and not is_own)


def _adds_two_cases(question: Question) -> bool:
    """As in "to move and then attack", where a ruling is on one action."""
    tokens = question.line.tokens
    if question.results.one_of and question.asked.says("twice", "deux fois", "2 fois"):
        return True
    named = [
        (at, case)
        for at, token in enumerate(tokens)
        for case in question.results.one_of
        if not token.opens.isdisjoint(listed(case))
    ]
    return any(
        one != other and tokens[start].clause == tokens[end].clause
        for (start, one), (end, other) in pairwise(named)
        if says(tokens[start:end], *_SEQUENCE)
    )


def _adds_another_rule(question: Question) -> bool:
    """Whether several things are to be added up, and an unused number is another rule's."""
    tokens, asked = question.line.tokens, question.asked
    is_summed = asked.says(*amounts.TOTAL) or amounts.asks_for(question, "left")
    if not (is_summed and says(tokens, *_SEQUENCE)):
        return False
    held = [question.held(each, each.effect or "") for each in question.results.answers]
    unused = (each.at for each in question.spare if each.value not in held)
    around = (tokens[max(0, at - 4) : at + 4] for at in unused)
    return any(_other_subjects(question, each) for each in around)


def _leaves_out_a_term(question: Question, value: Value | None) -> bool:
    """Whether a total or a difference is asked for, and a number of the line had no part in it."""
    asked, tokens = question.asked, question.line.tokens
    results = question.results.answers
    known = {value, *(question.held(each, each.effect or "") for each in results)}
    spare = [
        each for each in question.spare if each.value not in known and not tokens[each.at].things
    ]
    if isinstance(value, bool) or asked.kind != "how_many":
        return False
    repeated = [each for each in question.surplus if each.value not in known]
    if not spare:
        return bool(repeated) and says(tokens, ", plus")
    if cues.has(asked.clause, "difference"):
        return True
    if sum(each.value for each in spare) in question.ruling.inputs.values():
        return False  # the reader has added them up
    is_inside = any(
        tokens[each.at] in asked.clause and tokens[each.at - 1].word in ("for", "pour")
        for each in spare
    )
    is_added = any(each.word == "plus" and "not" not in each.marks for each in tokens)
    return is_inside or is_added or asked.says(*amounts.TOTAL) or says(tokens, "by how")


def _supposes_another_rule(question: Question) -> bool:
    """As in "if I use my residence, do I reach the bonus?"."""
    before = [clause for clause, _ in clauses(question.line) if clause[0].word in ("if", "si")]
    return bool(before and _other_subjects(question, before[-1]))


def _other_subjects(question: Question, tokens: Clause) -> set[str]:
    """The things that another checker is about, and that have no part in this one."""
    own = question.checker.words or CheckerWords()
    said = [own.about, own.also, *own.opposites.values()]
    for name, words in own.inputs.items():
        said += [*words, *words.values()] if isinstance(words, dict) else [words]
        item = question.checker.inputs[name].item
        said += item.options if isinstance(item, Choice) else ()
    known = {thing for each in said for thing in listed(each)}
    digest = question.rulebook.game.digest
    subjects = {
        thing for each in digest.words.checkers.values() for thing in listed(each.about)[:1]
    }
    subjects |= {
        *listed(",".join(case for each in digest.results.values() for case in each.one_of))
    }
    unknown = (token.things for token in tokens if known.isdisjoint(token.things))
    return subjects & set().union(*unknown)
