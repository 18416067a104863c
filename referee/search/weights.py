"""Read the weights of the search, which `python -m training.search` fits."""

from collections.abc import Mapping
from functools import cache

import msgspec
from msgspec import Struct

from referee.shipped import INDEXES

FILE = INDEXES / "search.json"


class Weights(Struct, frozen=True):
    """What each feature adds to a log-odds, by its name."""

    ranking: dict[str, float]  # that a passage is the answer
    silence: dict[str, float]  # that the rules don't say, less the threshold for saying so
    fingerprint: dict[str, str]  # of what they were fitted to, for the test that they are fresh


@cache
def fitted() -> Weights:
    return msgspec.json.decode(FILE.read_bytes(), type=Weights)


def weighted_sum(features: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return sum(weights[name] * value for name, value in features.items())
