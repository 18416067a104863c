"""Choose the sentence of a passage that settles a question, and the number that it asks for."""

import math
from collections import Counter

from referee.search import vectors
from referee.search.candidate import Candidate
from referee.search.player_counts import players_in_rule
from referee.search.weights import fitted, weighted_sum
from referee.search.wording import BOUNDS, FORBIDS, NEGATES, PERMITS
from referee.text.icons import without_icons
from referee.text.numbers import CARDINALS
from referee.text.words import spans

Span = tuple[int, int]


def deciding_sentence(candidate: Candidate) -> int | None:
    """Its place among the passage's sentences. None for a rule that only our digest has."""
    if len(candidate.sentences) < 2:
        return 0 if candidate.sentences else None
    scores = [weighted_sum(each, fitted().deciding) for each in sentence_features(candidate)]
    return scores.index(max(scores))


def sentence_features(candidate: Candidate) -> list[dict[str, float]]:
    matches, covered = candidate.matches, candidate.by_sentence
    kinds, spread = matches.question.kinds, Counter(topic for each in covered for topic in each)
    with_number, with_count, with_stock = (
        set(map(candidate.sentence_at, offsets))
        for offsets in (candidate.numbers, candidate.counted, candidate.stock_offsets)
    )
    is_situation = any(each.value != 1 for each in matches.question.quantities)

    def features(at: int, said: list[str]) -> dict[str, float]:
        its = candidate.vectors_of(said)
        return {
            "coverage": sum(covered[at].values()),
            "coverage_alone": sum(share / spread[topic] for topic, share in covered[at].items()),
            "after_coverage": sum(covered[at - 1].values()) if at else 0,
            "same_subject": vectors.cosine(matches.vector, vectors.total(its)),
            "related_words": sum(x * vectors.nearest(word, its) for x, word in matches.unknown),
            "stock_answer": at in with_stock,
            "gives_number": "how_many" in kinds and at in with_number,
            "counts_what_is_asked": at in with_count,
            "gives_bound": is_situation and BOUNDS.found_in(said),
            "for_these_players": matches.players in players_in_rule(said),
            "answers_permission": "permission" in kinds and PERMITS.found_in(said),
            "forbids": "permission" in kinds and FORBIDS.found_in(said),
            "denies": "yes_no" in kinds and NEGATES.found_in(said),
            "first": at == 0,
            "length": math.log(1 + len(said)) / 3,
        }

    return [features(*each) for each in enumerate(candidate.sentences)]


def number_asked_for(candidate: Candidate, sentence: int) -> Span | None:
    """For "how many?", the sentence's one number that may answer. None if it has several.

    A number that the question gives is a condition: the 3 of "with 3 players, deal 9".
    """
    question, said = candidate.matches.question, candidate.sentences[sentence]
    if "how_many" not in question.kinds:
        return None
    first, given = candidate.starts[sentence], {each.value for each in question.quantities}
    numbers = [at for at in range(len(said)) if first + at in candidate.numbers]
    new = [at for at in numbers if _value(said[at]) not in given]
    counted = [at for at in new if first + at in candidate.counted]
    # With a count of its own, the question wants a sum, and the printed number is only its rate.
    is_sum = given - {1, candidate.matches.players} - {_value(said[at]) for at in numbers}
    if is_sum or len(found := counted or new) != 1:
        return None
    start, end = candidate.spans[sentence]
    printed = spans(without_icons(candidate.passage.text)[start:end])
    if len(printed) != len(said):  # an accent apart from its letter
        return None
    word = printed[found[0]]
    return start + word.start(), start + word.end()


def _value(word: str) -> float:
    return float(word) if word.isdecimal() else CARDINALS.get(word, 0)
