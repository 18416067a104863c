from fractions import Fraction

import pytest

from referee.text.phrase import Phrase


@pytest.mark.parametrize(
    ("blank", "value", "english", "french"),
    [
        ("{x:day|days}", 0, "0 days", "0 day"),
        ("{x:day|days}", 1, "1 day", "1 day"),
        ("{x:day|days}", Fraction(5, 2), "2.5 days", "2,5 days"),
        ("{x:lit|dark}", False, "dark", "dark"),
        ("{x}", 100.0, "100", "100"),
        ("{x:odds}", Fraction(5, 12), "5/12 (41.7%)", "5/12 (41,7 %)"),
        ("{x:%}", Fraction(99_999, 100_000), ">99.9%", ">99,9 %"),
        ("{x:%}", Fraction(1, 100_000), "<0.1%", "<0,1 %"),
        ("{x:or}", [1, 2, 3], "1, 2 or 3", "1, 2 ou 3"),
        ("{x}", [], "none", "aucun"),
        ("{x}", "{y}", "{y}", "{y}"),
    ],
)
def test_a_blank_is_filled_as_each_language_writes_it(blank, value, english, french):
    phrase = Phrase(blank, blank)
    assert (phrase.say("en", x=value), phrase.say("fr", x=value)) == (english, french)
