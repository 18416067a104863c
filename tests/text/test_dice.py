import pytest

from referee.text.dice import dice_named


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("Roll 1D6, then 2d6.", ["d6", "2d6"]),
        ("Roll two dice and a d%.", ["2d6", "d100"]),
        ("Lancez un dé à 12 faces.", ["d12"]),
        ("Roll a 20-sided die.", ["d20"]),
        ("Add 6 and move to d9.", []),
    ],
)
def test_dice_are_named_in_order_and_in_one_spelling(text, dice):
    assert dice_named(text) == dice
