"""Find the claim that "am I right?", "is Ann wrong?" or "does he?" asks about."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from referee.text.tokens import Token
from referee.text.utterance import ME, THEM, Utterance
from referee.understanding.asked import AUXILIARIES, OTHERS, Asked, Clause, clauses, says, statement
from referee.understanding.asked import asked as asked_in

_RIGHT = ("right", "correct", "true", "raison", "vrai", "exact", "confirm", "confirmer")
_WRONG = ("wrong", "mistaken", "tort", "faux", "trompe")
_TAGS = ("non", "no", "really", "vraiment", "c est ca", "c est bien ca", "n est ce pas", "hein")
_PRONOUNS = ("i", "he", "she", "it", "they", "we")
_SPEAKING = """say says think thinks claim claims insist insists reckon reckons believe believes
    counts dis dit pense crois croit soutiens soutient pretends pretend affirme estime
    maintains argues swears bets bet maintiens maintient jure parie assure"""
_SAYING = frozenset(_SPEAKING.split())
_ACCORDING = ("selon", "pour", "according to", "d apres")
_ARTICLES = ("the", "le", "la", "my", "his", "her")
_AROUND_A_NUMBER = ("only", "just", "it", "s", "is", "c", "est", "seul", "seule", "seulement")
_THAT = ("that", "que", "qu")


def is_about_a_claim(asked: Asked) -> bool:
    if asked.kind not in ("yes_no", "fragment"):
        return False
    words = ["", *asked.words, ""]
    is_judged = any(
        word in (*_RIGHT, *_WRONG) and before not in _ARTICLES and after in ("", "about", *_THAT)
        for before, word, after in zip(words, words[1:], words[2:], strict=False)
    )
    return is_judged or _is_echo(asked) or " ".join(asked.words) in _TAGS or words[-2] == "non"


def _is_echo(asked: Asked) -> bool:
    """As in "does he?" and "isn't it?". "Can he?" needs no claim: it asks what is allowed."""
    words = [word for word in asked.words if word not in ("t", "not")]
    is_verb = len(words) == 2 and words[0].removesuffix("n") in AUXILIARIES - {"may", "could"}
    return is_verb and words[1] in _PRONOUNS


class Claim(NamedTuple):
    """What is put forward, and what is said against it. Each is a yes-or-no question."""

    own: Asked | None
    rival: Asked | None = None
    is_denied: bool = False  # the question is whether it is wrong

    @property
    def is_denial(self) -> bool:
        """Whether its own side only says "no" to the rival's."""
        return bool(
            self.own and self.own.words in (["non"], ["no"], ["not"], ["si"], ["otherwise"])
        )


def claim_in(line: Utterance, asked: Asked) -> Claim:
    words = asked.words
    is_judged = asked.says(*_RIGHT, *_WRONG)
    is_denied = asked.says(*_WRONG) != (asked.is_negated and is_judged)
    at = next((at for at, word in enumerate(words) if word in (*_RIGHT, *_WRONG)), len(words) - 1)
    if at + 1 < len(words) and words[at + 1] in _THAT:  # "is it true that..."
        return Claim(statement(asked.clause[at + 2 :]), None, is_denied)
    if _ends_with_tag(asked):
        return Claim(statement(asked.clause[:-1]))
    own, rival = map(statement, _made_earlier(line, asked, asked.about if is_judged else ""))
    if own and _is_echo(asked) and says(own.clause, "t", "not"):
        own = replace(own, is_negated=False)  # "Ann says that it doesn't sink. Does it?"
    return Claim(own, rival, is_denied)


def is_who_is_right(asked: Asked) -> bool:
    return asked.kind == "other" and asked.says("who", "qui", "which of us") and asked.says(*_RIGHT)


def made_in(line: Utterance, asked: Asked) -> list[tuple[str, Asked]]:
    """Each speaker before the question, with their claim."""
    speakers = dict.fromkeys(speaker for speaker, _ in _all_claims(line, asked))
    found = ((each, statement(_made_earlier(line, asked, each)[0])) for each in speakers)
    return [(speaker, claim) for speaker, claim in found if claim]


def plain_forms(line: Utterance) -> Iterator[Utterance]:
    """A dispute without its claims, and then with each in turn as a question."""
    if not any(token.word in _SAYING or token.word in _RIGHT for token in line.tokens):
        return
    question = asked_in(line)
    if not question or not (is_about_a_claim(question) or is_who_is_right(question)):
        return
    if not (made := [claim for _, claim in _all_claims(line, question)]):
        return
    told = ""
    for clause, _ in clauses(line):
        if clause[-1].start < question.clause[0].start:
            told += _typed(line, _before_claims(clause))
    yield Utterance(told.removesuffix(", "))
    for claim in sorted((e for e in made if not _is_result(e)), key=len, reverse=True)[:2]:
        yield Utterance(f"{told} {_typed(line, claim)[:-2]} ?".strip())


def claimed_results(line: Utterance) -> set[int]:
    """The place of the 2 in "Ann says 4, I say 2". It is a result, and so no input."""
    question = asked_in(line)
    made = [claim for _, claim in _all_claims(line, question)] if question else []
    starts = {claim[0].start for claim in made if _is_result(claim)}
    return {at for at, token in enumerate(line.tokens) if token.start in starts}


def _is_result(claim: Clause) -> bool:
    return len(claim) == 1 and bool(claim[0].form)


def around(line: Utterance, claim: Asked) -> set[int]:
    """The tokens of a dispute that are neither this claim nor the situation."""
    question = asked_in(line)
    if not question or not (is_about_a_claim(question) or is_who_is_right(question)):
        return set()
    told = (
        _before_claims(each)
        for each, _ in clauses(line)
        if each[-1].start < question.clause[0].start
    )
    kept = {token.start for clause in (*told, claim.clause) for token in clause}
    return {at for at, token in enumerate(line.tokens) if token.start not in kept}


def _typed(line: Utterance, clause: Clause) -> str:
    return line.text[clause[0].start : clause[-1].end] + ", " if clause else ""


def _before_claims(clause: Clause) -> Clause:
    if not _claims(clause):
        return clause
    verb = next((at for at, token in enumerate(clause) if token.word in _SAYING), 0)
    return _trimmed(clause[: verb - 1]) if verb > 2 else []


def _all_claims(line: Utterance, asked: Asked) -> list[tuple[str, Clause]]:
    before = (each for each, _ in clauses(line) if each[-1].start < asked.clause[0].start)
    return [found for clause in before for found in _claims(clause)]


def _ends_with_tag(asked: Asked) -> bool:
    """Whether it is the claim itself, as in "nothing happens right"."""
    *claim, last = asked.words
    return last in ("right", "non") and bool(claim) and claim[0] not in AUXILIARIES


def _made_earlier(line: Utterance, asked: Asked, person: str) -> tuple[Clause, Clause]:
    """What this person said, and what the other one did. Either is empty if it is not clear."""
    before = [each for each, _ in clauses(line) if each[-1].start < asked.clause[0].start]
    if not (
        made := _all_claims(line, asked)
    ):  # before the situation is told, it would be a rule that is put forward
        is_last = not any(token.form for token in line.tokens if token.start > asked.clause[-1].end)
        return before[-1] if before and is_last else [], []
    own = [claim for speaker, claim in made if not person or _may_be(person, speaker)]
    others = [claim for _, claim in made if claim not in own]
    if len(own) > 1 or len(others) > 1:
        return [], []
    claim, rival = next(iter(own), []), next(iter(others), [])
    numbers = [token for token in rival if token.form == "digits"][-1:]
    claim = (
        [token for token in claim if token.word not in _AROUND_A_NUMBER]
        if len(claim) < 4 and any(each.form == "digits" for each in claim)
        else claim
    )
    if len(claim) == len(numbers) == 1 and claim[0].form:  # "Ray says I get 2, I say 3"
        claim = [claim[0] if token is numbers[0] else token for token in rival]
    return claim, rival


def _claims(clause: Clause) -> list[tuple[str, Clause]]:
    """Each speaker in a clause, with what they say."""
    found: list[tuple[str, list[Token]]] = []
    for at, token in enumerate(clause):
        before = clause[at - 1] if at else Token("")
        if token.word in _SAYING:
            if found and (_is_person(before) or before.is_capital):
                del found[-1][1][-1:]  # the next speaker
            found.append((_speaker(before, token), []))
        elif _is_person(token) and at <= 2 and says(clause[:at][-2:], *_ACCORDING) and not found:
            found.append((token.word if token.is_capital and not token.marks else token.owner, []))
        elif found and (found[-1][1] or token.word not in _THAT):
            found[-1][1].append(token)
    return [(speaker, _trimmed(claim)) for speaker, claim in found if claim]


def _speaker(subject: Token, verb: Token) -> str:
    """A name that is also a word, such as Pete or Rose, leaves the verb to the last owner."""
    if (subject.is_capital and not subject.marks) or subject.word in OTHERS:
        return subject.word
    return THEM if verb.owner == ME and ME not in subject.marks else verb.owner


def _trimmed(claim: Clause) -> Clause:
    return claim[:-1] if claim[-1].word in ("and", "but", "et", "mais") else claim


def _is_person(token: Token) -> bool:
    return token.is_name or token.word in OTHERS or bool(token.marks & {ME, THEM})


def _may_be(person: str, speaker: str) -> bool:
    return person == speaker or (THEM in (person, speaker) and ME not in (person, speaker))
