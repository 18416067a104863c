"""A hash of all that the reader's weights were fitted to, by which a test tells stale ones.

It covers what the code does and not how it is written, so a new comment changes nothing.
"""

import hashlib
from dataclasses import astuple

from referee.text.utterance import Utterance, common_words
from referee.understanding.readings import readings
from referee.understanding.weights import Evidence, Model, Weights
from training import reader
from training.examples import learnt_from
from training.fit import Settings
from training.games import games

_SAMPLED = 60  # the features of one example in so many


class _Recorder(Model):
    """It weighs nothing, and notes each feature that it is asked about."""

    def __init__(self, own: Weights) -> None:
        super().__init__(Weights(stems=["with"]), own)
        self.seen: set[tuple[tuple[str, ...], str]] = set()

    def weigh(self, tables: tuple[str, ...], features: tuple[str, ...]) -> Evidence:
        self.seen.update((tables, feature) for feature in features)
        return Evidence(tables, features, 0)


def fingerprint() -> str:
    examples = learnt_from()
    # A setting's first field is a function, which has no stable text.
    settings = [astuple(each)[1:] for each in vars(reader).values() if isinstance(each, Settings)]
    digest = hashlib.sha256(repr((examples, settings)).encode())
    for id, game in games().items():
        read = reader.reader_for(id, common_words(), Weights())
        read.model = read.general = recorder = _Recorder(read.model.own)
        for example in [each for each in examples if each.game == id][::_SAMPLED]:
            line = read.tag(Utterance(example.question))
            read.judged(line)
            if frame := read.frames.get(example.checker or ""):
                readings(line, frame, recorder)
        digest.update(
            repr((game.words, sorted(read.topics.items()), sorted(recorder.seen))).encode()
        )
    return digest.hexdigest()[:16]
