"""That the rules don't say is a claim, which a word in the other language cannot bear."""

import pytest

from referee import Referee
from tests.conftest import ROOT


def ask(book, question):
    referee = Referee()
    referee.ingest(ROOT / "tests" / "samples" / f"{book}.md", book)
    return referee.ask(question, book)


@pytest.mark.parametrize(
    ("book", "question", "word"),
    [
        ("harbour", "hareng", "hareng"),
        ("harbour", "c'est quoi la houle ?", "houle"),
        ("orchard", "à quoi sert la ruche ?", "ruche"),  # the glossary has another word for it
        ("verger", "how do beehives work?", "beehives"),
    ],
)
def test_a_word_with_no_translation_leaves_it_unsure(book, question, word):
    answer = ask(book, question)
    assert (answer.status, answer.sure) == ("passages", False)
    assert word in answer.message and answer.citations


@pytest.mark.parametrize("question", ["what is a zebra?", "trade"])
def test_a_word_of_the_books_own_language_may_be_lacking(question):
    assert ask("harbour", question).status == "not_found"


def test_with_no_game_named_it_asks_among_the_books_in_the_other_language():
    referee = Referee()
    for book in ("harbour", "ferries", "verger"):
        referee.ingest(ROOT / "tests" / "samples" / f"{book}.md", book)
    answer = referee.ask("c'est quoi un hareng ?")
    assert (answer.status, answer.message) == ("needs_input", "Quel jeu : ferries ou harbour ?")
