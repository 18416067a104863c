"""One reading of a line, whatever the game."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.text.encoding import typed_text
from referee.text.utterance import ME, THEM, Utterance


@pytest.mark.parametrize(
    ("text", "quantities"),
    [
        ("I have 3 boats and she has two nets", [(3, "boats", ME), (2, "nets", THEM)]),
        ("jai vingt et un jetons, Zoé en a 4", [(21, "jetons", ME), (4, "", "zoe")]),
        ("elle m'attaque avec un 5", [(5, "", THEM)]),
        ("12pts", [(12, "points", "")]),
        ("3-4 or -2", [(3, "", ""), (4, "", ""), (-2, "", "")]),
    ],
)
def test_numbers_have_their_units_and_owners(text, quantities):
    assert [(n.value, n.unit, n.owner) for n in Utterance(text).quantities] == quantities


@pytest.mark.parametrize(
    ("text", "is_negated"),
    [
        ("I fish without a lantern", True),
        ("je n'ai pas de lanterne", True),
        ("I have no net, but a lantern", False),
        ("my lantern", False),
    ],
)
def test_a_negation_reaches_to_the_end_of_its_clause(text, is_negated):
    utterance = Utterance(text)
    assert utterance.is_negated(len(utterance.tokens) - 1) == is_negated


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("cb de cartes chacun", {"how_many", "open"}),
        ("I rolled a 5, is it destroyed?", {"yes_no"}),
        ("peut-on vendre deux fois ?", {"yes_no", "permission"}),
        ("how does selling work?", {"how", "open"}),
        ("who starts?", {"who", "open"}),
        ("I sell 3 barrels", set()),
    ],
)
def test_the_kind_of_question(text, kinds):
    assert Utterance(text).kinds == kinds


@given(st.text(max_size=40) | st.text("12 -.,dé'sœ½ﬁjai", max_size=20))
def test_tokens_lie_within_the_text_and_in_its_order(text):
    utterance = Utterance(typed_text(text))
    starts = [token.start for token in utterance.tokens]
    assert starts == sorted(starts)
    assert all(0 <= each.start <= each.end <= len(utterance.text) for each in utterance.tokens)
