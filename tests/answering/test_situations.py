"""Lines that say more than one plain situation."""

import pytest

from referee import Referee
from referee.games import built_in
from referee.rules.points import points_in


@pytest.mark.parametrize(
    ("game", "question", "value"),
    [
        # What is not held does not count.
        ("risk-2210", "I have 15 territories and most of Africa, what's my income?", 5),
        ("risk-2210", "I have 15 territories and Ann has Europe, what do I collect?", 5),
        ("risk-2210", "I have 15 territories, and I had Europe until last turn. My income?", 5),
        ("risk-2210", "j'avais 20 territoires, j'en ai perdu 2, je reçois combien ?", 6),
        ("astronuts", "he attacks with a 2, I have the laser and roll 2, am I destroyed?", False),
        ("galaxy-trucker", "goods tax: Ann carries 6 blocks and I have 2, what do I pay?", 2),
        # An input that cannot change the answer is not asked for.
        ("risk-2210", "can I attack the sea without a naval commander?", False),
        ("risk-2210", "can I buy 6 cards?", False),
        # Several rulings.
        ("astronuts", "how many nuts for two ships and a colony?", 9),
        ("astronuts", "I declare 1 and roll 4. Enough for a technology and an attack?", False),
        ("risk-2210", "I collect for 24 territories and buy a station. How much is left?", 3),
        ("galaxy-trucker", "crew limit, 2 engines and 4 crew, then indemnities. How much?", 6),
        # Claims, and points of the rules.
        ("risk-2210", "Bob says 17 territories gives 6 energy, I say 5. Is he right?", False),
        ("astronuts", "can I save my unused actions for later?", False),
    ],
)
def test_the_value(game, question, value):
    assert repr(Referee().ask(question, game).value) == repr(value)


@pytest.mark.parametrize(
    ("game", "question"),
    [
        ("galaxy-trucker", "goods tax: 6 blocks, half of which I threw away. How much?"),
        ("galaxy-trucker", "a card takes 2 off my engine strength of 9. Speed trap, slowest has 4"),
        ("astronuts", "he attacks with 3, I defend with 3. Do I need the shield to survive?"),
        ("solenia", "Ann made 4 day deliveries and 1 night, I made 2 and 2. My pair tile?"),
    ],
)
def test_a_word_that_is_not_taken_in_stops_the_ruling(game, question):
    assert not Referee().ask(question, game).ruling


def test_two_questions_get_two_answers():
    line = "I have 15 territories, what's my income? And how much does a station cost?"
    answer = Referee().ask(line, "risk-2210")
    assert [each.value for each in (*answer.earlier, answer)] == [5, 5]


def test_who_is_right_comes_first():
    line = "I declared 2 and rolled 5. Ann says 10 actions, I say 4. Who's right?"
    assert Referee().ask(line, "astronuts").ruling.verdict.startswith("You are right.")


@pytest.mark.parametrize("game", built_in())
def test_each_point_names_a_rule_and_its_number(game):
    digest = built_in()[game].digest
    for point in points_in(digest.folder)[1]:
        assert point.rule in digest.rules
        assert point.number in ("", "any", *digest.numbers) or point.number.isdigit()
