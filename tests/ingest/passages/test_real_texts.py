import json
import re
import textwrap
from collections import Counter

import pytest


def words(text):
    return re.findall(r"[^\W_]+", text.lower().replace("œ", "oe"))


def error(found, truth):
    shared = (Counter(found) & Counter(truth)).total()
    return 1 - 2 * shared / (len(found) + len(truth))


@pytest.fixture
def rulebook(shared):
    return lambda game: (shared / "rulebooks" / f"{game}.txt").read_text("utf-8")


def test_scanned_cards_come_out_clean_and_whole(shared, rulebook, passages_of):
    rows = (shared / "truth" / "galaxy-trucker.jsonl").read_text("utf-8").splitlines()
    cards = [words(json.loads(row)["text"]) for row in rows]
    found = [words(p.text) for p in passages_of(rulebook("galaxy-trucker")) if p.kind != "noise"]
    assert error([w for text in found for w in text], [w for card in cards for w in card]) < 0.035
    whole = [any(error(text, card) <= 0.15 for text in found) for card in cards]
    assert sum(whole) / len(whole) >= 0.9


@pytest.mark.parametrize("game", ["astronuts", "solenia", "spyrium"])
def test_a_sound_text_loses_only_its_markup(rulebook, passages_of, game):
    passages = passages_of(rulebook(game))
    assert [edit for p in passages for edit in p.edits] == []
    assert error(words(" ".join(p.text for p in passages)), words(rulebook(game))) < 0.01


def test_noisy_pages_lose_most_of_their_errors(shared, passages_of):
    files = list((shared / "ocr").glob("*-noisy.txt"))
    assert files
    for file in files:
        raw, truth = file.read_text("utf-8"), words(file.with_suffix(".gt.txt").read_text("utf-8"))
        found = words(" ".join(p.text for p in passages_of(raw) if p.kind != "noise"))
        assert error(found, truth) <= 0.6 * error(words(raw), truth)


def test_each_fate_entry_is_one_row(rulebook, passages_of):
    rows = [p for p in passages_of(rulebook("astronuts")) if p.kind == "table_row"]
    assert [p.text[:3] for p in rows] == [f"{a}-{b}" for a in range(1, 7) for b in range(1, 7)]
    assert rows[0].lines == (201, 202)


def test_optional_rules_end_at_the_next_section(rulebook, passages_of):
    optional = [p.lines for p in passages_of(rulebook("astronuts")) if p.scope == "optional"]
    assert (optional[0][0], optional[-1][1]) == (113, 129)


@pytest.mark.parametrize("width", [45, 72])
@pytest.mark.parametrize("game", ["astronuts", "solenia", "spyrium"])
def test_wrapping_changes_no_passage(rulebook, passages_of, game, width):
    def summary(text):
        return [(p.kind, p.heading, p.scope, p.text) for p in passages_of(text)]

    lines = rulebook(game).split("\n")
    copy = "\r\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in lines)
    assert summary(copy) == summary(rulebook(game))
