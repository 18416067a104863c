import pytest

from referee.search.player_counts import players_in_question, players_in_rule
from referee.text.utterance import Utterance
from referee.text.words import words


@pytest.mark.parametrize(
    ("question", "count"),
    [
        ("three of us, how many cards?", 3),
        ("we're only 2 tonight", 2),
        ("on n'est que quatre", 4),
        ("à 5, on distribue combien ?", 5),
        ("on est à 12 partout", None),
        ("il a 3 cartes", None),
        ("with 4 cards left, do I draw?", None),
    ],
)
def test_in_a_question(question, count):
    assert players_in_question(Utterance(question)) == count


@pytest.mark.parametrize(
    ("rule", "counts"),
    [
        ("Two-player game", {2}),
        ("À 2 ou 4 joueurs", {2, 4}),
        ("For 3-5 players", {3, 4, 5}),
        ("de 2 à 4 joueurs", {2, 3, 4}),
        ("One player takes 3 cards", set()),
    ],
)
def test_in_a_rule(rule, counts):
    assert players_in_rule(words(rule)) == counts
