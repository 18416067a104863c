import pytest

from referee.text.numbers import number_at
from referee.text.words import words


@pytest.mark.parametrize(
    ("text", "value", "length"),
    [
        ("zéro", 0, 1),
        ("dix-sept points", 17, 2),
        ("vingt et un", 21, 3),
        ("vingt et trente", 20, 1),
        ("soixante-quatorze", 74, 2),
        ("soixante et onze", 71, 3),
        ("quatre-vingt-dix-neuf", 99, 4),
        ("quatre cinq", 4, 1),
        ("twenty-one", 21, 2),
        ("forty twelve", 40, 1),
        ("one hundred and five", 105, 4),
        ("cent deux", 102, 2),
        ("septante-cinq", 75, 2),
        ("deux mille cinq cents", 2500, 4),
        ("twelve hundred", 1200, 2),
        ("six four one", 6, 1),
        ("zero six", 0, 1),
        ("vingt et trois", 20, 1),
        ("twenty and one", 20, 1),
        ("one hundred and", 100, 2),
        ("two point five", 2, 1),
        ("twenty sixes", 20, 1),
    ],
)
def test_a_number_in_words(text, value, length):
    assert number_at(words(text), 0) == (value, length)


@pytest.mark.parametrize("word", ["boat", "o", "ones", "neufs", "second"])
def test_another_word_is_none(word):
    assert number_at([word, "two"], 0) is None


def test_a_french_oven_is_no_number():
    assert number_at(["au", "four"], 1) is None and number_at(["with", "four"], 1) == (4, 2)
