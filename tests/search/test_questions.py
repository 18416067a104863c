"""Floors on our own questions about the five games. Their labels are model-labelled."""

import json
from statistics import mean

import pytest

from referee import Referee
from referee.answering.rulebooks import Rulebooks
from referee.library.home import Library
from referee.search.lookup import look_up
from referee.text.utterance import Utterance
from tests.conftest import ROOT

QUESTIONS = ROOT / "training" / "questions" / "lookups.jsonl"


@pytest.fixture(scope="module")
def asked(shared, tmp_path_factory):
    home = tmp_path_factory.mktemp("lookups")
    assert not Referee(home).ingest(shared / "rulebooks").failures
    rulebooks = Rulebooks(Library(home))
    rows = map(json.loads, QUESTIONS.read_text("utf-8").splitlines())
    return [(row, look_up(rulebooks.open(row["game"]).index, Utterance(row["q"]))) for row in rows]


def is_among(row, lookup, first):
    spans = [hit.entry.passage.lines for hit in lookup.hits[:first] if lookup.answers]
    return any(at[0] <= b and a <= at[1] for at in filter(None, spans) for a, b in row["lines"])


@pytest.mark.parametrize(
    ("languages", "first", "floor"), [("fr en", 1, 0.83), ("fr en", 3, 0.9), ("en", 1, 0.8)]
)
def test_the_passage_is_found(asked, languages, first, floor):
    rows = [(row, lookup) for row, lookup in asked if row["lines"] and row["lang"] in languages]
    assert mean(is_among(row, lookup, first) for row, lookup in rows) >= floor


def test_the_rules_dont_say_is_seldom_false(asked):
    assert mean(not lookup.answers for row, lookup in asked if row["lines"]) <= 0.02
    assert mean(not lookup.answers for row, lookup in asked if not row["lines"]) >= 0.4


def test_most_answers_are_sure_and_those_are_right(asked):
    sure = [bool(row["lines"]) and is_among(row, lookup, 1) for row, lookup in asked if lookup.sure]
    assert mean(sure) >= 0.92
    assert sum(sure) >= 0.65 * sum(bool(row["lines"]) for row, _ in asked)
