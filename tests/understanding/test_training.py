"""The reader's training: its weights are fresh, and its figures honest."""

from dataclasses import replace

import pytest

from referee.games import built_in
from referee.shipped import INDEXES
from referee.understanding import context, slot_features
from referee.understanding.weights import Evidence, load
from training import fingerprint, measure, overlap, reader
from training.examples import Example, learnt_from
from training.fit import Dataset, Settings


def is_fresh():
    return fingerprint.fingerprint() == load(INDEXES).fingerprint


def test_the_weights_are_fresh():
    assert is_fresh(), "Fit them again: make train"


@pytest.mark.parametrize(
    ("module", "name", "value"),
    [
        (context, "_NEAR", 3),
        (slot_features, "_REACH", 4),
        (reader, "COVERAGE", replace(reader.COVERAGE, epochs=3)),
        (fingerprint, "learnt_from", lambda: learnt_from()[:-1]),
    ],
)
def test_a_new_feature_setting_or_example_makes_them_stale(monkeypatch, module, name, value):
    monkeypatch.setattr(module, name, value)
    assert not is_fresh()


def test_no_example_is_a_near_twin_of_a_held_out_question(shared):
    found = overlap.twins(learnt_from(), overlap.held_out(shared))
    assert not len(found), "Delete them: python -m training.overlap"


def test_a_near_twin_is_found_whatever_its_numbers():
    twin, other = (
        Example("harbour", "a", question, None, {})
        for question in ("So I sell 12 barrels, what do I earn?", "Who plays first?")
    )
    assert overlap.twins([twin, other], ["I sell 3 barrels: what would I earn"]) == [twin]


def test_on_examples_that_training_never_saw():
    """Floors a little under docs/figures.md."""
    figures = measure.percentages(map(measure.with_examples, built_in()))
    assert figures["blind"]["right"] >= 84
    assert figures["blind"]["wrong"] <= 2
    assert figures["look-ups"]["right"] >= 95


def test_a_fit_favours_the_right_candidates_and_is_repeatable():
    dataset = Dataset(lambda table: True)
    for game in ("a", "b", "c") * 20:
        problem = dataset.problem(game)
        dataset.add(problem, [Evidence(("t",), ("good", game), 0)], is_right=True)
        dataset.add(problem, [Evidence(("t",), ("bad",), 0)], is_right=False)
    settings = Settings(lambda *_: 1, epochs=6, rate=0.3, dropout=0.2, fewest_games=2)
    tables = dataset.fit(settings)
    assert tables == dataset.fit(settings)
    assert tables["t"].keys() == {"good", "bad"}
    assert tables["t"]["good"] > 0 > tables["t"]["bad"]
