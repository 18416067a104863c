"""Find the rule that limits an answer: an exception to it, or a variant of it, elsewhere."""

from collections.abc import Iterable
from typing import Literal

from referee.search.candidate import Candidate, coverage
from referee.search.player_counts import players_in_rule
from referee.search.wording import Cues, is_aside, is_example, is_variant

Limit = Literal["exception", "variant"]

_EXCEPTS = Cues(
    "except exception exceptions however unless instead-of no-longer does-not-apply"
    " sauf excepte toutefois cependant neanmoins en-revanche par-contre au-lieu a-moins"
)
_SAME_SUBJECT = 0.75  # of what the answer has of the question
_LEAST_SHARED = 2  # topics


def limiting(answer: Candidate, others: Iterable[Candidate]) -> tuple[Candidate, Limit] | None:
    """The first of the others that speaks of the same things, and sets a case apart."""
    needed = _SAME_SUBJECT * coverage(answer.found)
    topics = min(_LEAST_SHARED, len(answer.found))
    for other in others:
        if other.passage.kind not in ("rule", "card") or is_example(other) or is_aside(other):
            continue
        on_subject = [
            said
            for said, covered in zip(other.sentences, other.by_sentence, strict=True)
            if len(covered) >= max(1, topics) and sum(covered.values()) >= needed
        ]
        if on_subject and _is_other_game(other) and not _is_other_game(answer):
            return other, "variant"
        if any(map(_EXCEPTS.found_in, on_subject)):
            return other, "exception"
    return None


def _is_other_game(candidate: Candidate) -> bool:
    """Whether it is of a variant, or of a number of players that these may be."""
    counts, players = players_in_rule(candidate.above), candidate.matches.players
    return players in (None, *counts) if counts else is_variant(candidate)
