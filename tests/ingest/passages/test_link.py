"""Passages are tied to rules by what they say, in whatever copy."""

import textwrap
from random import Random

import pytest
from rapidfuzz import fuzz

from referee import Referee
from referee.games import built_in
from referee.text.words import words


def stated(referee, game):
    texts = {}
    for passage in referee.export(game).passages:
        for rule in passage.rules:
            texts.setdefault(rule, []).append(" ".join(words(passage.text)))
    return texts


def rewrapped(text):
    return "\n".join(textwrap.fill(line, 55, break_on_hyphens=False) for line in text.split("\n"))


def reordered(text):
    parts = text.split("\n\n\n")
    Random(1).shuffle(parts)
    return "\n\n\n".join(parts)


def rescanned(text):
    dice, slips = Random(2), {"é": "e", "q": "g", "l": "I", "m": "rn", "e": "c", "o": "a", "i": "l"}
    return "".join(slips[c] if c in slips and dice.random() < 0.04 else c for c in text)


def are_alike(first, second):
    """By their openings too, since a paragraph may be merged with other neighbours."""
    return max(fuzz.token_set_ratio(first[:end], second[:end]) for end in (200, None)) > 80


@pytest.mark.parametrize("game", built_in())
def test_every_printed_rule_is_linked(five, game):
    printed = {f"{game}.{id}" for id, rule in built_in()[game].digest.rules.items() if rule.cues}
    assert set(stated(five, game)) == printed


@pytest.mark.parametrize("change", [rewrapped, reordered, rescanned])
@pytest.mark.parametrize("game", built_in())
def test_links_hold_on_another_copy(five, shared, tmp_path, game, change):
    copy = tmp_path / "copy.txt"
    copy.write_text(change((shared / "rulebooks" / f"{game}.txt").read_text("utf-8")), "utf-8")
    referee = Referee()
    assert referee.ingest(copy).ingested[0].game == game

    expected, found = stated(five, game), stated(referee, game)
    astray = [
        rule
        for rule in found
        if not any(are_alike(a, b) for a in found[rule] for b in expected[rule])
    ]
    assert not astray
    assert len(found) >= 0.95 * len(expected)


def test_a_rule_that_is_absent_is_not_linked_to_its_sister(shared, tmp_path):
    lines = (shared / "rulebooks" / "astronuts.txt").read_text("utf-8").split("\n")
    (tmp_path / "part.txt").write_text(
        "\n\n".join(lines[n - 1] for n in (52, 121, 205, 214)), "utf-8"
    )
    Referee().ingest(tmp_path / "part.txt", "astronuts")
    rules = {rule.split(".")[1] for rule in stated(Referee(), "astronuts")}
    assert rules == {"declaration-met", "asteroid-land", "fate-1-4", "fate-2-4"}


@pytest.mark.parametrize("file", ["catan-fr.pdf", "femtitva-fr.html", "phoneimpact-fr.md"])
def test_another_game_is_not_taken_for_one_of_ours(shared, file):
    assert Referee().ingest(shared / "scans" / file).ingested[0].game == file.split("-")[0]


def test_a_passage_lists_its_rules_in_the_same_order_at_every_ingest(run, shared, tmp_path):
    def export(seed):
        env = {"PYTHONHASHSEED": seed, "REFEREE_HOME": str(tmp_path / seed)}
        assert run("ingest", shared / "rulebooks" / "spyrium.txt", env=env).returncode == 0
        return run("export", "spyrium", "--format", "json", env=env).stdout

    assert export("1") == export("2")
