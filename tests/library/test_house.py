"""House rules: numbers that change rulings, and notes that questions find."""

import tomllib

import pytest

from referee import LibraryError, Referee, UsageError
from referee.answering.edition import LARGEST_NUMBER
from referee.games import built_in
from tests.conftest import ROOT, snapshot

DUEL = {"attacker_roll": 3, "defender_roll": 4, "power_laser": True}


@pytest.fixture
def referee():
    return Referee()


def own(answer):
    return [each for each in answer.citations if each.origin == "house_rule"]


def test_a_number_changes_the_ruling_and_stands_beside_the_printed_rule(referee):
    assert not referee.rule("astronuts.attack", DUEL).ruling.result["destroyed"]
    referee.set_numbers("astronuts", {"laser_bonus": "2"})
    answer = Referee().rule("astronuts.attack", DUEL)
    assert answer.ruling.result["destroyed"]
    (house,) = own(answer)
    printed = answer.citations[answer.citations.index(house) - 1]
    assert (printed.origin, printed.rules, house.file) == ("digest", house.rules, None)
    assert "laser_bonus = 2" in house.text and "in place of 1" in house.text
    assert "house_rule" in [caveat.standing for caveat in answer.ruling.caveats]


def test_a_look_up_shows_the_house_number_after_the_users_own_text(referee, shared):
    referee.ingest(shared / "rulebooks" / "astronuts.txt")
    referee.set_numbers("astronuts", {"colonies_to_win": 10})
    citations = referee.ask("how many colonies to win the game?", "astronuts").citations
    at = [each.origin for each in citations].index("house_rule")
    assert 0 < at <= 3 and citations[at - 1].origin == "rulebook"
    assert "14" in citations[at - 1].text and "10" in citations[at].text
    assert not own(referee.ask("how do asteroids work?", "astronuts"))


def test_an_unreadable_number_is_asked_for_until_it_is_filled(referee):
    def fine():
        return referee.rule("galaxy-trucker.illegal_aliens", {"aliens": 3})

    assert fine().missing == ["illegal_aliens_fine_3"]
    referee.set_numbers("galaxy-trucker", {"illegal_aliens_fine_3": 6})
    assert 6 in fine().ruling.result.values()
    assert not referee.card("illegal aliens").caveats
    referee.set_numbers("galaxy-trucker", {"illegal_aliens_fine_3": None})
    assert fine().status == "needs_input" and referee.card("illegal aliens").caveats


@pytest.mark.parametrize("back", [None, "", 14])
def test_taking_a_number_back_leaves_nothing(referee, home, back):
    referee.set_numbers("astronuts", {"colonies_to_win": 10})
    referee.set_numbers("astronuts", {"colonies_to_win": back})
    assert snapshot(home) == {}


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ({"colonies_to_wn": 3}, "Did you mean colonies_to_win"),
        ({"colonies_to_win": "ten"}, "whole number from 1"),
        ({"colonies_to_win": 0}, "whole number from 1"),
        ({"colonies_to_win": 2.5}, "whole number"),
        ({"colonies_to_win": 10**9}, "to 999"),
    ],
)
def test_one_bad_value_refuses_them_all(referee, home, values, said):
    with pytest.raises(UsageError, match=said):
        referee.set_numbers("astronuts", {"laser_bonus": 2} | values)
    assert snapshot(home) == {}


def test_a_stored_number_that_fits_no_rule_is_reported_and_ignored(referee, home):
    referee.set_numbers("astronuts", {"laser_bonus": 2})
    path = home / "corpus" / "astronuts" / "numbers.json"
    path.write_text('{"format": 1, "numbers": {"laser_bonus": -5, "gone": 1}}')
    assert not own(referee.rule("astronuts.attack", DUEL))
    assert len(referee.games("astronuts")[0].warnings) == 2
    referee.set_numbers("astronuts", {"gone": None})
    assert len(referee.games("astronuts")[0].warnings) == 1


@pytest.mark.parametrize("content", ["{", '{"format": 3}'])
def test_a_file_that_cannot_be_read_is_named_and_left_as_it_is(referee, home, content):
    referee.set_numbers("astronuts", {"laser_bonus": 2})
    path = home / "corpus" / "astronuts" / "numbers.json"
    path.write_text(content)
    with pytest.raises(LibraryError, match=r"numbers\.json"):
        referee.rule("astronuts.attack", DUEL)
    with pytest.raises(LibraryError):
        referee.set_numbers("astronuts", {"laser_bonus": 3})
    assert path.read_text() == content
    assert [each.id for each in referee.games() if each.problems] == ["astronuts"]


@pytest.mark.parametrize("id", built_in())
def test_no_value_that_can_be_set_breaks_a_checker(id):
    game, ruled = built_in()[id], 0
    cases = tomllib.loads((ROOT / "tests/games/cases" / f"{id}.toml").read_text("utf-8"))["case"]
    for case in cases:
        cited = game.rule(case["checker"], case.get("inputs", {})).rules
        for name, (rule, number) in game.digest.numbers.items():
            for value in (number.least, LARGEST_NUMBER) if rule in cited else ():
                outcome = game.rule(case["checker"], case.get("inputs", {}), house={name: value})
                ruled += outcome.status == "ruling"
    assert ruled


def test_a_note_is_found_in_any_game_and_can_be_taken_back(referee, harbour):
    referee.ingest(harbour)
    note = referee.note("harbour", "Whoever loses must  wash\nthe dishes.")
    for game in ("harbour", None):
        found = referee.ask("who must wash the dishes?", game).citations[0]
        assert (found.origin, found.role, found.file) == ("house_rule", "note", None)
        assert found.text == "Whoever loses must wash the dishes."
    assert referee.note("harbour", note.text).id == note.id and note.about == []
    referee.take_back("harbour", note.id)
    assert referee.ask("who must wash the dishes?", "harbour").status == "not_found"


def test_a_note_stands_beside_the_ruling_on_its_subject_and_no_other(referee):
    referee.note("astronuts", "No attacks during the first round.")
    answer = referee.rule("astronuts.attack", DUEL)
    assert answer.citations[0].origin == "digest" and len(own(answer)) == 1
    assert any("leaves out your note" in caveat.text for caveat in answer.ruling.caveats)
    assert not own(referee.fate(5, 4))


def test_a_note_can_be_tied_to_a_rule_that_its_words_do_not_name(referee):
    referee.note("astronuts", "Say pew pew.", about="astronuts.attack")
    assert [each.text for each in own(referee.rule("astronuts.attack", DUEL))] == ["Say pew pew."]
    with pytest.raises(UsageError, match="Did you mean attack"):
        referee.note("astronuts", "Again.", about="atack")


@pytest.mark.parametrize("text", ["", " ?! ", "word " * 200, "x" * 5_000_000], ids=len)
def test_an_empty_or_endless_note_is_refused(referee, home, text):
    with pytest.raises(UsageError):
        referee.note("astronuts", text)
    assert snapshot(home) == {}


def test_numbers_and_notes_outlive_every_kind_of_ingest(referee, shared):
    referee.set_numbers("astronuts", {"laser_bonus": 2})
    referee.note("astronuts", "No attacks during the first round.")
    referee.ingest(shared / "rulebooks" / "astronuts.txt")
    referee.ingest_again("astronuts")
    referee.reindex()
    answer = referee.rule("astronuts.attack", DUEL)
    assert answer.ruling.result["destroyed"] and answer.citations[0].origin == "rulebook"
    assert {each.role for each in own(answer)} == {"note", "number"}


def test_a_note_on_a_damaged_game_is_refused_and_not_stored(referee, harbour, home):
    referee.ingest(harbour)
    next(home.rglob("*.source.json")).write_text("{")
    before = snapshot(home)
    with pytest.raises(LibraryError, match="damaged"):
        referee.note("harbour", "No whistling.")
    assert snapshot(home) == before
