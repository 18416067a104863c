"""What a line asks, apart from any game."""

import pytest

from referee.text.utterance import Utterance
from referee.understanding.asked import Asked, asked


def read(text: str) -> Asked:
    found = asked(Utterance(text))
    assert found
    return found


@pytest.mark.parametrize(
    ("text", "kind", "clause"),
    [
        ("I have 3 boats, how many fish do I catch?", "how_many", "how many fish do i catch"),
        ("jai 3 barques je gagne cb", "how_many", "je gagne combien"),
        ("3 boats. What do I pay?", "what", "what do i pay"),
        ("3 barques, ça coûte ?", "what", "ca coute"),
        ("rolled 3 does it sink", "yes_no", "does it sink"),
        ("Can I sail, with 3 boats?", "yes_no", "can i sail"),
        ("Ma barque coule-t-elle ? J'ai fait 3.", "yes_no", "ma barque coule t elle"),
        ("et si je fais 5 elle coule ?", "yes_no", "elle coule"),
        ("3 au dé, elle coule ou pas ?", "yes_no", "elle coule"),
        ("3 boats, sunk?", "fragment", "sunk"),
        ("3 against 4, who wins?", "other", "who wins"),
        ("je garde ou je relance ?", "other", "je garde ou je relance"),
        ("j'ai combien de chances ?", "other", "j ai combien de chances"),
    ],
)
def test_the_kind_and_the_clause(text, kind, clause):
    assert (read(text).kind, " ".join(read(text).words)) == (kind, clause)


@pytest.mark.parametrize(
    "text", ["I have 3 boats", "and with 5?", "et si je fais 5 ?", "what if she rolls 6?", "", "?"]
)
def test_a_statement_or_a_variation_asks_nothing(text):
    assert asked(Utterance(text)) is None


def test_the_unit_follows_how_many():
    assert read("how many gold coins do I get?").unit == ("gold", "coins")
    assert read("je perds combien de jours avec 3 barques ?").unit == ("jours",)
    assert read("how much do I pay?").unit == ()


@pytest.mark.parametrize(
    ("text", "is_negated"),
    [
        ("so I don't pay?", True),
        ("je ne paie rien ?", True),
        ("do I pay nothing?", True),
        ("don't I pay?", False),
        ("ne coule-t-elle pas ?", False),
        ("can I sail with no boat?", False),
        ("I have no boat, do I pay?", False),
    ],
)
def test_negation(text, is_negated):
    assert read(text).is_negated is is_negated


def test_who_it_is_about():
    lines = ["do I beat her?", "does she beat me?", "does Quillon win?", "is it over?"]
    assert [read(line).about for line in lines] == ["me", "them", "quillon", ""]
