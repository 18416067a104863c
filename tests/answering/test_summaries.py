"""No summary of ours gives a number that a house rule has changed, and leaves it at that."""

import pytest

from referee import Referee
from referee.answering.summaries import summary
from referee.games import built_in
from referee.text.words import LANGUAGES


def test_the_verdict_and_every_quotation_have_the_tables_number():
    referee = Referee()
    referee.set_numbers("astronuts", {"colonies_to_win": 10})
    said = "The game also ends as soon as a player has 10 [house rule, not 14] colonies."
    answer = referee.ask("how many colonies to win?", "astronuts")
    assert (answer.value, answer.ruling.verdict, answer.citations[0].text) == (10, said, said)
    assert referee.show("astronuts", "end-colonies").passage.text == said
    found = referee.ask("when do I win with colonies", "astronuts").citations
    assert [each.text[slice(*each.deciding)] for each in found if each.text == said] == [said]


@pytest.mark.parametrize("game", built_in())
@pytest.mark.parametrize("language", LANGUAGES)
def test_each_named_number_shows_in_its_rules_summary(game, language):
    digest = built_in()[game].digest
    for name, (rule, number) in digest.numbers.items():
        assert "987" in summary(digest, {name: 987}, rule, language)
        if number.value is not None:
            unchanged = summary(digest, {name: number.value}, rule, language)
            assert unchanged == digest.rules[rule].summary[language]


def test_another_rules_summary_that_repeats_the_number_has_a_remark():
    digest, house = built_in()["solenia"].digest, {"harsh_from": 35}
    assert summary(digest, house, "rating-harsh", "en").endswith("harsh_from = 35, not 40.]")
    assert "35" not in summary(digest, house, "rating-godlike", "en")


def test_two_changed_numbers_are_not_taken_for_each_other():
    house = {"small_planet_colonies": 3, "large_planet_colonies": 2}
    said = summary(built_in()["astronuts"].digest, house, "colony-room", "en")
    assert said.endswith("holds 3 [house rule, not 2] and a large one 2 [house rule, not 3].")
