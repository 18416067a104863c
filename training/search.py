"""Fit the search's weights, write them to indexes/search.json, and measure them.

Ranking is a softmax over each question's candidates, and the deciding sentence one over those of
its answer. How sure to be is learnt from rankings by fits that had not seen the book. All start
from zero and draw no random number, so the same passages give the same file.
"""

import hashlib
import math
import sys
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from referee.search.candidate import Candidate
from referee.search.confidence import passage_evidence, score_evidence
from referee.search.deciding import sentence_features
from referee.search.ranking import by_words
from referee.search.weights import FILE, Weights
from referee.search.wording import is_aside, is_example
from training import search_confidence, search_examples
from training.search_confidence import Outcome
from training.search_examples import SHARED, Example
from training.softmax import DECIMALS, Choice, Table, softmax_fit


class Settings(NamedTuple):
    # L2 penalties, on the weights of features scaled to a variance of 1.
    ranking_penalty: float = 20
    deciding_penalty: float = 5
    # A built-in game's questions are asked a second time without its digest, and then count less.
    repeat_weight: float = 0.3
    folds: int = 4  # of whole books


SETTINGS = Settings()


def weight_of(example: Example) -> float:
    return SETTINGS.repeat_weight if example.is_repeat else 1


def fit_ranking(examples: list[Example]) -> Table:
    """Fit to the questions that have a right passage among their candidates."""
    choices = [
        Choice(
            [features for _, features in each.candidates],
            [candidate in _rules_first(each.right) for candidate, _ in each.candidates],
            weight_of(each),
        )
        for each in examples
        if each.right
    ]
    return softmax_fit(choices, SETTINGS.ranking_penalty)


def _rules_first(right: list[Candidate]) -> list[Candidate]:
    """An example or a summary may have the keys too, but the rule is the answer."""
    return [each for each in right if not is_aside(each) and not is_example(each)] or right


def fit_deciding(examples: list[Example]) -> Table:
    """Fit to the right passages in which some sentences have the keys, and some do not."""
    choices = []
    for example in examples:
        for each in example.right[:1]:
            texts = (each.passage.text[start:end] for start, end in each.spans)
            right = list(map(example.question.is_decided_by, texts))
            if any(right) and not all(right):
                choices.append(Choice(sentence_features(each), right, 1))
    return softmax_fit(choices, SETTINGS.deciding_penalty)


def left_out(examples: list[Example]) -> Iterator[Outcome]:
    """Each question as it is ranked by a fit that has seen none on its book."""
    books = sorted({each.book for each in examples})
    for fold in (books[at :: SETTINGS.folds] for at in range(SETTINGS.folds)):
        weights = Weights(fit_ranking([x for x in examples if x.book not in fold]), {}, {})
        for each in examples:
            if each.book in fold:
                yield Outcome(each, by_words(each.candidates, weights), weight_of(each))


def fit(examples: list[Example]) -> tuple[Weights, list[Outcome]]:
    outcomes = list(left_out(examples))
    sure, silence = search_confidence.fit(outcomes)
    weights = Weights(fit_ranking(examples), sure, silence, fit_deciding(examples))
    return replace(weights, fingerprint=fingerprint(weights)), outcomes


def probed() -> dict[str, list[Table]]:
    """For each kind of weights, the features that some fixed questions get."""
    found = [each for candidates in search_examples.probes() for each in candidates]
    scores = score_evidence([3, 2, 0.5], 0.7)
    evidence = [passage_evidence(*each) | scores for each in found]
    return {
        "ranking": [features for _, features in found],
        "sure": evidence,
        "silence": evidence,
        "deciding": [row for each, _ in found for row in sentence_features(each)],
    }


def fingerprint(weights: Weights) -> dict[str, str]:
    """Hashes of the weights, and of what they follow from that is in this repository.

    The code counts by what it does: the features that it computes for some fixed questions.
    """
    parts = {
        "features": {kind: list(map(_quantised, rows)) for kind, rows in probed().items()},
        "questions": [search_examples.own_questions(), search_examples.BOOKS],
        "settings": [SETTINGS, search_confidence.SETTINGS, DECIMALS],
        "weights": replace(weights, fingerprint={}),
    }
    return {
        name: hashlib.sha256(msgspec.json.encode(part, order="sorted")).hexdigest()[:12]
        for name, part in parts.items()
    }


def _quantised(features: Mapping[str, float]) -> dict[str, int]:
    """In thousandths. The offset keeps values such as 1/16 off a step, where platforms differ."""
    return {name: math.floor(1000 * value + 1 / math.pi) for name, value in features.items()}


def all_examples() -> list[Example]:
    if missing := [path for path in search_examples.shared_files(SHARED) if not path.is_file()]:
        sys.exit(
            "The search is fitted to rulebooks and questions that are not ours to ship, and "
            f"{missing[0]} is missing. Put the folder `shared` beside this repository. "
            "The weights stay as they are."
        )
    questions = search_examples.own_questions() + search_examples.shared_questions(SHARED)
    return list(search_examples.examples(questions, SHARED))


def encoded(weights: Weights) -> bytes:
    return msgspec.json.format(msgspec.json.encode(weights)) + b"\n"


def main() -> None:
    weights, outcomes = fit(all_examples())
    FILE.write_bytes(encoded(weights))
    print(f"{FILE.name}: fitted to {len(outcomes)} look-ups. With whole books left out:")
    print(search_confidence.report(outcomes, weights))


if __name__ == "__main__":
    main()
