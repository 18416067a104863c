"""The three answers to a look-up, as a player and a program get them."""

import json

import pytest

from referee import Referee
from tests.conftest import ROOT

CARRY = "how many carts can a ferry carry?"


@pytest.fixture
def ask(run):
    run("ingest", ROOT / "tests" / "samples" / "ferries.md", "--game", "ferries")
    return lambda *words: run("ask", *words, "--game", "ferries")


def test_a_sure_answer_starts_with_its_sentence_and_shows_what_limits_it(ask):
    shown = ask(CARRY).stdout
    assert shown.startswith("A ferry can carry 6 carts.\n")
    assert "A round › Loading" in shown and "The quay opens at dawn." in shown
    assert shown.index("A variant may change it") < shown.index("river runs low")
    answer = json.loads(ask(CARRY, "--json").stdout)
    first = answer["citations"][0]
    assert answer["sure"] and first["section"][-2:] == ["A round", "Loading"]
    assert first["text"][slice(*first["deciding"])] == "A ferry can carry 6 carts."
    assert first["text"][slice(*first["number"])] == "6"
    assert [each["limit"] for each in answer["citations"]] == [None, "variant"]


def test_an_unsure_answer_says_so_first_and_mentions_search_by_meaning_once(ask):
    answer = json.loads(ask("when does the barge leave?", "--json").stdout)
    assert (answer["status"], answer["sure"]) == ("passages", False)
    first, second = (ask("when does the barge leave?").stdout for _ in range(2))
    assert first.startswith("I am not sure.") and second.startswith("I am not sure.")
    assert "referee semantic" in first and "referee semantic" not in second


def test_a_subject_that_the_book_lacks_is_not_found(ask):
    done = ask("can a wizard sell a dragon?", "--json")
    answer = json.loads(done.stdout)
    assert (done.returncode, answer["status"], answer["sure"]) == (1, "not_found", False)


def test_a_house_rule_on_the_same_thing_comes_first(ask, run):
    run("note", "ferries", "At our table a ferry can carry 9 carts.")
    cited = json.loads(ask(CARRY, "--json").stdout)["citations"]
    assert [each["origin"] for each in cited[:2]] == ["house_rule", "rulebook"]
    assert "6 carts" in cited[1]["text"]


def test_a_ruling_is_sure(run):
    answer = json.loads(run("fate", "3", "4", "--json").stdout)
    assert (answer["status"], answer["sure"]) == ("ruling", True)


def test_a_house_number_comes_before_the_sentence_that_it_changes(shared):
    Referee().ingest(shared / "rulebooks" / "astronuts.txt")
    Referee().set_numbers("astronuts", {"colonies_to_win": 10})
    house, printed = Referee().search("how many colonies to win the game?")[0].citations[:2]
    assert (house.origin, printed.origin) == ("house_rule", "rulebook")
    assert "10" in house.text and "14" in printed.text


def test_an_answer_names_the_game_that_was_chosen_for_it(ask, run):
    assert "Astronuts" in run("I attack with a 5 and the laser, she rolls 6").stdout
    assert "\n  ferries\n" in run("does the red barge leave at noon?").stdout


def test_a_search_that_finds_nothing_claims_no_silence(run, harbour):
    Referee().ingest(harbour)
    done = run("search", "futaille")  # a barrel, which the glossary lacks
    assert (done.returncode, done.stdout) == (1, "Nothing was found. Try the book's own word.\n")
