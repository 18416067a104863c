"""The commands with which players change a game: from a pipe, and at a terminal."""

import json
import os
import sys
from pathlib import Path

import pytest

from referee import Referee
from tests.conftest import snapshot

GAME = "galaxy-trucker"
COMMANDS = ("set", "note", "correct", "review", "rename", "alias", "remove", "backup", "restore")


@pytest.fixture
def trucker(shared):
    referee = Referee()
    referee.ingest(shared / "rulebooks" / f"{GAME}.txt")
    return referee


@pytest.fixture
def terminal():
    pexpect = pytest.importorskip("pexpect")

    def terminal(*arguments):
        command = str(Path(sys.executable).with_name("referee"))
        return pexpect.spawn(command, list(arguments), encoding="utf-8", env=os.environ, timeout=60)

    return terminal


def fits(done):
    assert done.returncode == 0, done.stderr
    assert max(map(len, done.stdout.splitlines())) <= 80
    return " ".join(done.stdout.split())


def filled(referee):
    return {n.name: n.value for n in referee.numbers(GAME) if n.standing == "house_rule"}


def test_doubts_that_affect_a_ruling_come_first(trucker, run):
    doubts = json.loads(run("review", GAME, "--json").stdout)["doubts"]
    affecting = [each["affects_ruling"] for each in doubts]
    assert affecting == sorted(affecting, reverse=True) and len(set(affecting)) == 2
    lost = {each.name for each in trucker.numbers(GAME) if each.value is None}
    assert {each["number"]["name"] for each in doubts[: len(lost)]} == lost


def test_a_digit_given_in_review_sets_its_number_and_mends_the_text(trucker, run):
    first, second, third, *_ = trucker.review(GAME).doubts
    said = fits(run("review", GAME, stdin=f"6\nskip\n{third.doubt.candidates[0]}\nquit\n"))
    assert "Perhaps:" in said and "#1" not in said  # a label would pass for a value
    assert filled(trucker) == {
        first.number.name: 6,
        third.number.name: int(third.doubt.candidates[0]),
    }
    assert trucker.show(GAME, first.passage.id).passage.text[first.doubt.start] == "6"
    assert "2 changes saved" in said and trucker.review(GAME).doubts[0] == second


def test_a_lost_number_is_reviewed_with_no_file_at_all(run):
    assert "No doubt left" in fits(run("review", "astronuts", stdin="2\n"))
    assert Referee().fate(4, 6).citations[1].origin == "house_rule"


def test_accept_reshape_and_undo(trucker, run):
    doubts = trucker.review(GAME).doubts
    skips = "\n" * next(at for at, each in enumerate(doubts) if not each.number)
    fits(run("review", GAME, stdin=f"{skips}help\naccept\ntitle Mine\n=a\nundo\nboilerplate\n"))
    assert [each.action for each in trucker.corrections(GAME)] == ["accept", "title", "mark"]


def test_a_wrong_line_in_a_pipe_stops_before_the_next_is_misapplied(trucker, run):
    done = run("review", GAME, stdin="six\n8\n")
    assert done.returncode == 2 and "needs a number" in done.stderr and not filled(trucker)


def test_at_a_terminal_it_asks_again_and_ctrl_c_loses_nothing(trucker, terminal):
    sitting = terminal("review", GAME)
    for reply in ("six", "6"):
        sitting.expect("help > ")
        sitting.sendline(reply)
    sitting.expect("2 of .*help > ")
    assert list(filled(trucker).values()) == [6]
    sitting.sendintr()
    sitting.expect("1 change saved")
    assert sitting.wait() == 0


def test_set_lists_changes_and_takes_back(run):
    assert "house rule, not 14" in fits(run("set", "astronuts", "colonies_to_win=10", "ships=4"))
    assert "Your house rule" in fits(run("astronuts, how many colonies to win the game?"))
    fits(run("set", "astronuts", "ships="))
    listed = json.loads(run("set", "astronuts", "--json").stdout)["numbers"]
    assert [each["name"] for each in listed if each["value"] != each["default"]] == [
        "colonies_to_win"
    ]
    assert "= 14 (as printed)" in fits(run("set", "astronuts", "--unset", "colonies_to_win"))
    assert "unreadable" in fits(run("set", GAME))


def test_a_notes_markup_and_escapes_do_not_act(run):
    done = run("note", "astronuts", "[bold]Attack[/bold] \x1b[31mNEAR(a b) ../x")
    assert "[bold]Attack[/bold] NEAR(a b) ../x" in fits(done) and "\x1b" not in done.stdout
    assert "taken back" in fits(run("note", "astronuts", "--remove", "1"))


def test_correct_and_the_report_of_one_that_no_longer_fits(run, harbour):
    Referee().ingest(harbour)
    id = next(each.id for each in Referee().export("harbour").passages if "market" in each.text)
    assert "“3” → “-4”" in fits(run("correct", "harbour", id, "3", "-4"))
    assert json.loads(run("correct", "harbour", id, "--split", "for", "--json").stdout)["id"]
    harbour.write_text("# Harbour\n\nA wholly different book, with other rules in it.", "utf-8")
    again = ("ingest", harbour, "--game", "harbour")
    for command in (again, ("games",), ("review", "harbour"), ("correct", "harbour")):
        assert "no longer fit" in fits(run(*command))


def test_a_mistyped_option_is_not_saved_as_the_text(run, harbour):
    Referee().ingest(harbour)
    id = next(each.id for each in Referee().export("harbour").passages if "market" in each.text)
    done = run("correct", "harbour", id, "barrel", "--acept")
    assert done.returncode == 2 and not Referee().corrections("harbour")


def test_replies_from_a_file_with_a_byte_order_mark(run):
    assert "No doubt left" in fits(run("review", "astronuts", stdin="\ufeff2\r\n"))


def test_remove_asks_first(run, terminal, harbour, home):
    Referee().ingest(harbour)
    piped = run("remove", "harbour", stdin="yes\n")
    assert piped.returncode == 2 and "--yes" in piped.stderr and "harbour.md" in piped.stdout
    for reply, said in (("", "Nothing was removed"), ("y", "Removed")):
        assert snapshot(home)
        sitting = terminal("remove", "harbour")
        sitting.expect_exact("[y/N]")
        sitting.sendline(reply)
        sitting.expect(said)
    assert snapshot(home) == {}


def test_back_up_remove_and_restore(run, harbour, home, tmp_path):
    Referee().ingest(harbour)
    assert "port-lights" in fits(run("rename", "harbour", "Port Lights"))
    assert "phare" in fits(run("alias", "port-lights", "phare"))
    before = snapshot(home)
    assert run("backup", tmp_path / "b.zip").returncode == 0
    assert "harbour.md" in fits(run("remove", "phare", "--yes"))
    assert "port-lights (added)" in fits(run("restore", tmp_path / "b.zip"))
    assert snapshot(home) == before


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ("set astronuts colonies_to_win", 2),
        ("note astronuts --remove 7", 2),
        ("correct astronuts attack one two", 2),
        ("correct astronuts attack one", 2),
        ("review astronuts --html page.html", 2),
        ("ingest nowhere.txt --errata --faq", 2),
        ("restore nowhere.zip", 4),
    ],
)
def test_bad_input_gets_one_message(run, command, code):
    done = run(*command.split())
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (code, "", 1)


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(run, command):
    assert f"referee {command} " in fits(run(command, "--help")).partition("[OPTIONS]")[2]


def test_a_bare_label_is_not_saved_as_the_text(trucker, run):
    doubts = trucker.review(GAME).doubts
    at = next(
        at
        for at, each in enumerate(doubts)
        if each.doubt and each.doubt.reason == "word" and each.doubt.candidates
    )
    done = run("review", GAME, stdin="\n" * at + "1\n")
    assert done.returncode == 2 and "Type #1" in done.stderr and not trucker.corrections(GAME)
    assert "1 change saved" in fits(run("review", GAME, stdin="\n" * at + "#1\n"))
