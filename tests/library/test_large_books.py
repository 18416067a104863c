"""A correction and a FAQ entry find their passage among many, which are not all compared."""

import pytest

from benchmarks.growth import GAME, ingest, names, rules
from referee import Referee

COUNT = 400


@pytest.fixture
def book(home):
    ingest(home, ["# Moves", *rules(COUNT)])
    return Referee().export(GAME).passages


def test_a_correction_holds_in_another_copy_of_the_book(book, home):
    Referee().correct(GAME, book[300].id, "moves", "slides")
    ingest(home, rules(COUNT)[::-1], "other.md")
    texts = [each.text for each in Referee().export(GAME).passages if "slides" in each.text]
    assert texts == [book[300].text.replace("moves", "slides")] * 2


def test_a_word_is_mended_where_earlier_corrections_have_put_it(book):
    referee = Referee()
    referee.correct_all(GAME, names(1)[0], "gull")
    referee.correct(GAME, book[0].id, "Moves", "Gull moves")
    referee.correct(GAME, book[9].id, "owns", "owns a gull and")
    assert referee.correct_all(GAME, "gull", "tern").count == 3
    assert referee.export(GAME).passages[-1].section == ("Tern moves",)


def test_a_faq_entry_stands_beside_its_rule(book, home):
    name = names(COUNT)[300]
    ingest(home, [f"Q: May a player with the {name} keep a card?\nA: No."], "faq.md", faq=True)
    cited = Referee().ask(f"what does the owner of the {name} discard?", GAME).citations
    assert {each.role for each in cited[:2] if name in each.text} == {"rulebook", "faq"}
