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
    ],
)
def test_a_number_in_words(text, value, length):
    assert number_at(words(text), 0) == (value, length)


def test_another_word_is_none():
    assert number_at(["boat", "two"], 0) is None
