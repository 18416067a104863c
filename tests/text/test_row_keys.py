import pytest

from referee.text.row_keys import cell_key, leading_key


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("4 Rain", (4, 4, ())),
        ("**11–15**: Rain", (11, 15, ())),
        ("- 2 à 5 : pluie", (2, 5, ())),
        ("10+ Rain", (10, None, ())),
        ("6 or less: rain", (None, 6, ())),
        ("7 ou plus : pluie", (7, None, ())),
        ("6- Rain", (None, 6, ())),
        ("<4 Rain", (None, 3, ())),
        ("1,2 Rain", (1, 2, ())),
        ("2 or 12: rain", (2, 2, (12,))),
        ("96-00 Rain", (96, 100, ())),
        ("On a 1-2, it rains", (1, 2, ())),
        ("1 - 2 coins", (1, 1, ())),
        ("⚂ Rain", (3, 3, ())),
    ],
)
def test_keys(text, rolls):
    key = leading_key(text)
    assert (key.low, key.high, key.also) == rolls


@pytest.mark.parametrize("text", ["2d6 coins", "1.5 metres", '6" away', "1er joueur", "2024 rules"])
def test_other_numbers_are_no_keys(text):
    assert leading_key(text) is None


@pytest.mark.parametrize(("text", "roll"), [("3-4", 34), ("4, 3", 43), ("3-7", None), ("3", None)])
def test_a_key_as_two_dice_in_order(text, roll):
    pair = cell_key(text).as_pair()
    assert (pair and (pair.low, pair.high, pair.also)) == (roll and (roll, roll, ()))


def test_a_cell_is_a_key_only_if_it_holds_nothing_else():
    assert (cell_key("4 5 6").low, cell_key("4 5 6").high) == (4, 6)
    assert cell_key("4 coins") is None
