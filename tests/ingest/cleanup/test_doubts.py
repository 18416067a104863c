import pytest

from referee.ingest.document import Line
from referee.library.source import Word
from tests.ingest.reading import passages_of_line


def scanned(text, unsure=(), language="fr", is_row=False):
    words = [Word(word, 1, (0, 0, 1, 1), 40 if word in unsure else 85) for word in text.split()]
    (passage,) = passages_of_line(Line(text, page=1, words=tuple(words)), language, is_row)
    assert all(passage.text[doubt.start : doubt.end] == doubt.text for doubt in passage.doubts)
    return passage


def doubted(passage):
    return [(doubt.text, doubt.reason) for doubt in passage.doubts]


@pytest.mark.parametrize(
    ("text", "span"),
    [
        ("Le meunier perd B sacs.", "B"),
        ("La taxe est de 2, 4 ou S selon la saison.", "S"),
        ("Le moulin vaut 1O points.", "1O"),
    ],
)
def test_a_letter_where_a_number_stands_is_doubted_and_left(text, span):
    passage = scanned(text)
    assert passage.text == text
    assert doubted(passage) == [(span, "digit")]


def test_a_letter_that_names_a_player_is_no_doubt():
    assert not scanned("Le joueur B passe son tour.").doubts


def test_an_unsure_digit_is_found_after_repairs_have_moved_it():
    passage = scanned("| Le mou- lin rapporte 3 sacs, puis 7, puis 3 encore.", unsure=("7,",))
    assert passage.text.startswith("Le moulin")
    assert doubted(passage) == [("7", "digit")]


def test_an_unsure_word_is_doubted_only_if_it_is_no_word():
    passage = scanned("Le meunier range sa brzouette.", unsure=("meunier", "brzouette."))
    assert doubted(passage) == [("brzouette", "word")]
    assert "brouette" in passage.doubts[0].candidates


def test_without_a_lexicon_confidence_alone_tells():
    passage = scanned("Der Müller nimmt 5 Säcke.", unsure=("Müller", "5"), language="deu")
    assert doubted(passage) == [("Müller", "word"), ("5", "digit")]


def test_a_row_that_stops_in_mid_sentence_is_cut_short():
    passage = scanned("Le meunier porte ses sacs vers la", is_row=True)
    assert doubted(passage) == [("la", "cut_short")]
