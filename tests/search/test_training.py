"""The fit of the search's weights, and whether those that ship are fresh."""

import json
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from referee.search import confidence, features, query
from referee.search.weights import FILE, fitted, weighted_sum
from referee.text.utterance import Utterance
from tests.conftest import ROOT
from training import search, search_confidence, search_examples
from training.search_examples import Question
from training.softmax import Choice, softmax_fit


def stale(ranking=None):
    """The parts of the stored fingerprint that today's differs in."""
    weights = fitted()
    today = search.fingerprint(replace(weights, ranking=ranking or weights.ranking))
    return {part for part in today if today[part] != weights.fingerprint[part]}


def test_the_weights_are_fresh():
    assert not stale(), "Fit them again: python -m training.search"


@pytest.mark.parametrize(
    ("module", "name", "value", "part"),
    [
        (features, "_SENTENCE", 5, "features"),
        (query, "_GUESSED", 0.8, "features"),
        (confidence, "_MOST_UNKNOWN", 1, "features"),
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


def test_every_weight_has_a_feature_that_the_fingerprint_sees():
    for kind, tables in search.probed().items():
        seen = {name for table in tables for name, value in table.items() if value}
        assert seen == set(getattr(fitted(), kind))


def test_a_fit_learns_what_marks_the_right_option():
    choices = [
        Choice(
            [{"good": 0, "bad": 1, "noise": at % 2}, {"good": 1, "bad": 0, "noise": 1 - at % 2}],
            [False, True],
            1,
        )
        for at in range(40)
    ]
    weights = softmax_fit(choices, 12)
    assert weights["good"] == -weights["bad"] > 0 == weights["noise"]


def outcome(group, miss, is_answered=True, is_right=False):
    return SimpleNamespace(
        example=SimpleNamespace(is_repeat=False, question=Question("")),
        evidence={"with_digest": 0, "without_digest": 0, "miss": miss} | {group: 1},
        is_answered=is_answered,
        is_right=is_right,
        weight=1,
    )


@pytest.mark.parametrize(
    ("group", "sure", "silenced"), [("with_digest", 10, 5), ("without_digest", 12, 2)]
)
def test_each_kind_of_game_keeps_its_own_promise(group, sure, silenced):
    promises = search_confidence.Promise(1, 0.25), search_confidence.Promise(0.8, 0.1)
    answered = {
        each: [outcome(each, at / 4, is_right=at < 10) for at in range(20)]
        for each in ("with_digest", "without_digest")
    }
    silent = [outcome(each, 3 + at / 4, False) for at in range(20) for each in answered]
    outcomes = [*answered["with_digest"], *answered["without_digest"], *silent]
    fits = search_confidence.fit(outcomes, search_confidence.Settings(1, *promises))
    said = [[weighted_sum(x.evidence, weights) > 0 for x in answered[group]] for weights in fits]
    assert said[0] == [True] * sure + [False] * (20 - sure)
    assert said[1] == [False] * (20 - silenced) + [True] * silenced


def test_a_book_is_measured_by_a_fit_that_has_not_seen_it(monkeypatch):
    examples = [SimpleNamespace(book=book, is_repeat=False, candidates=[]) for book in "abcdeabcde"]
    fits = []
    monkeypatch.setattr(search, "fit_ranking", lambda seen: fits.append({x.book for x in seen}))
    assert [each.example.book in fits[-1] for each in search.left_out(examples)] == [False] * 10


def test_every_third_shared_look_up_is_not_even_parsed(tmp_path):
    (tmp_path / "questions").mkdir()
    for name in search_examples.SHARED_SETS:
        (tmp_path / "questions" / f"{name}.jsonl").touch()
    lines = ['{"q": "1"}', '{"q": "2"}', "held out", '{"q": "4"}', '{"q": "5"}', "held out"]
    (tmp_path / "questions" / "lookups.jsonl").write_text("\n".join(lines))
    assert {each.q for each in search_examples.shared_questions(tmp_path)} == {"1", "2", "4", "5"}


def test_only_the_listed_books_are_fitted_to(tmp_path):
    listed = next(each for each in search_examples.BOOKS if each.endswith(".md"))
    (tmp_path / "scans").mkdir()
    for file in (listed, "other.md"):
        (tmp_path / "scans" / file).write_text("# A\n\nTake six carts.\n\n# B\n\nCarts pay a toll.")
    asked = [Question("carts", file=file, keys=["Six"]) for file in (listed, "other.md")]
    (example,) = search_examples.examples(asked, tmp_path)
    assert (example.question.file, len(example.candidates), len(example.right)) == (listed, 2, 1)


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
