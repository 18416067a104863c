"""Read the weights of the search, which `python -m training.search` fits."""

from collections.abc import Mapping
from functools import cache

import msgspec
from msgspec import Struct

from referee.shipped import INDEXES

FILE = INDEXES / "search.json"
MEANING_FILE = INDEXES / "meaning" / "weights.json"


class Weights(Struct, frozen=True, omit_defaults=True):
    """What each feature adds to a log-odds, by its name."""

    ranking: dict[str, float]  # that a passage is the answer
    sure: dict[str, float]  # that the first one is, less the threshold for saying so
    silence: dict[str, float]  # that the rules don't say, less the threshold for saying so
    deciding: dict[str, float] = {}  # that a sentence of the answer settles the question
    fingerprint: dict[str, str] = {}  # of what they were fitted to, to test that they are fresh


@cache
def fitted() -> Weights:
    return msgspec.json.decode(FILE.read_bytes(), type=Weights)


@cache
def fitted_with_meaning() -> Weights:
    """Those for a search whose best passages the optional model has read. See `make meaning`."""
    return msgspec.json.decode(MEANING_FILE.read_bytes(), type=Weights)


def weighted_sum(features: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return sum(weights[name] * value for name, value in features.items())
