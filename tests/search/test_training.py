"""The fit of the search's weights, and whether those that ship are fresh."""

import json

import pytest

from referee.library.indexing import Entry
from referee.library.source import Passage
from referee.search import features, query, silence
from referee.search.weights import FILE, fitted, weighted_sum
from referee.text.utterance import Utterance
from tests.conftest import ROOT
from training import search, search_examples
from training.search_examples import Candidate, Example, Question


def stale(ranking=None):
    """The parts of the stored fingerprint that today's differs in."""
    weights = fitted()
    today = search.fingerprint(ranking or weights.ranking, weights.silence)
    return {part for part in today if today[part] != weights.fingerprint[part]}


def test_the_weights_are_fresh():
    assert not stale(), "Fit them again: python -m training.search"


@pytest.mark.parametrize(
    ("module", "name", "value", "part"),
    [
        (features, "_SENTENCE", 5, "features"),
        (query, "_GUESSED", 0.8, "features"),
        (silence, "_MOST_UNKNOWN", 1, "features"),
        (search, "SETTINGS", search.Settings(ranking_penalty=11), "settings"),
        (search_examples, "BOOKS", search_examples.BOOKS[1:], "questions"),
    ],
)
def test_a_change_of_behaviour_makes_them_stale(monkeypatch, module, name, value, part):
    monkeypatch.setattr(module, name, value)
    assert part in stale()


def test_a_weight_edited_by_hand_is_stale():
    assert "weights" in stale(fitted().ranking | {"example": -9.0})


def test_a_new_question_makes_them_stale_and_new_line_ends_do_not(tmp_path, monkeypatch):
    for path in search_examples.FOLDER.glob("*.jsonl"):
        (tmp_path / path.name).write_bytes(b"\r\n".join(path.read_bytes().splitlines()))
    monkeypatch.setattr(search_examples, "FOLDER", tmp_path)
    assert "questions" not in stale()
    (tmp_path / "more.jsonl").write_text('{"game": "spyrium", "q": "who deals?", "lines": []}')
    assert "questions" in stale()


@pytest.mark.parametrize("model", ["ranking", "silence"])
def test_every_weight_has_a_feature_that_the_fingerprint_sees(model):
    tables = [getattr(each, model) for each in search_examples.probes()]
    seen = {name for table in tables for name, value in table.items() if value}
    assert seen == set(getattr(fitted(), model))


def candidate(line, ranking, silence=None):
    passage = Passage(kind="rule", text="", raw="", lines=(line, line))
    return Candidate(Entry(line, passage), ranking, silence or {})


def test_ranking_learns_what_marks_the_right_passage():
    examples = [
        Example(
            Question("", lines=[(2, 2)]),
            False,
            [
                candidate(1, {"good": 0, "bad": 1, "noise": at % 2}),
                candidate(2, {"good": 1, "bad": 0, "noise": 1 - at % 2}),
            ],
        )
        for at in range(40)
    ]
    weights = search.fit_ranking(examples)
    assert weights["good"] == -weights["bad"] > 0 == weights["noise"]


@pytest.mark.parametrize(("intercept", "silenced"), [("with_digest", 5), ("without_digest", 2)])
def test_silence_allows_just_the_set_share_of_false_ones(intercept, silenced):
    def example(group, miss, lines):
        given = {"with_digest": 0, "without_digest": 0, "miss": miss} | {group: 1}
        return Example(Question("", lines=lines), False, [candidate(1, {}, given)])

    answered = {
        group: [example(group, miss / 4, [(1, 1)]) for miss in range(20)]
        for group in ("with_digest", "without_digest")
    }
    silent = [example("with_digest", 3 + miss / 4, []) for miss in range(20)]
    settings = search.Settings(false_silence_with_digest=0.25, false_silence_without_digest=0.1)
    examples = [*answered["with_digest"], *answered["without_digest"], *silent]
    weights = search.fit_silence(examples, {}, settings)
    odds = [weighted_sum(each.candidates[0].silence, weights) for each in answered[intercept]]
    assert [each > 0 for each in odds] == [False] * (20 - silenced) + [True] * silenced


def test_every_third_shared_line_is_not_even_parsed(tmp_path):
    (tmp_path / "questions").mkdir()
    for name in search_examples.SHARED_SETS:
        lines = ['{"q": "1"}', '{"q": "2"}', "held out", '{"q": "4"}', '{"q": "5"}', "held out"]
        (tmp_path / "questions" / f"{name}.jsonl").write_text("\n".join(lines))
    assert {each.q for each in search_examples.shared_questions(tmp_path)} == {"1", "2", "4", "5"}


def test_only_the_listed_books_are_fitted_to(tmp_path):
    listed = search_examples.BOOKS[5]
    (tmp_path / "scans").mkdir()
    for file in (listed, "other.md"):
        (tmp_path / "scans" / file).write_text("A ferry carries six carts.\n\nCarts pay a toll.")
    asked = [Question("carts", file=file, keys=["Six"]) for file in (listed, "other.md")]
    (example,) = search_examples.examples(asked, tmp_path)
    right = [each for each in example.candidates if example.question.is_answered_by(each.entry)]
    assert (example.question.file, len(example.candidates), len(right)) == (listed, 2, 1)


def test_no_blind_question_is_fitted_to():
    blind = (ROOT / "tests" / "questions" / "lookups.blind.jsonl").read_bytes().splitlines()
    held_out = {(row["game"], *Utterance(row["q"]).words) for row in map(json.loads, blind)}
    own = {(each.game, *Utterance(each.q).words) for each in search_examples.own_questions()}
    assert held_out and not held_out & own


def test_without_the_shared_files_it_says_so_and_writes_nothing(tmp_path, monkeypatch):
    before = FILE.read_bytes()
    monkeypatch.setattr(search, "SHARED", tmp_path / "shared")
    with pytest.raises(SystemExit, match=r"lookups\.jsonl is missing.*beside this repository"):
        search.main()
    assert FILE.read_bytes() == before
