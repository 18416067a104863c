"""Each block is cleaned in its own language, and only if it came out of OCR."""

import pytest

from benchmarks.harm import LIMIT, harm
from referee import Referee
from referee.ingest import pipeline
from referee.ingest.document import Cell, Line, Paragraph, row_of
from referee.ingest.options import ReadOptions
from referee.ingest.passages import passages_of
from referee.ingest.readers.language import label_languages
from referee.library.source import Word
from tests.ingest.reading import document_of

ENGLISH = "The owner of the Great Salt Mine takes the piece that is on the tile."
FRENCH = "Le meunier pose la dernière pièce sur la tuile, et il reçoit un sac."
MISREAD = "Le meunier pose la derniére piéce sur la tuile, et il recoit un sac."
GERMAN = "Der Müller legt die letzte Karte auf den Tisch und nimmt sich eine Prämie für das Mehl."


def line(text, confidence):
    words = tuple(Word(word, 1, (0, 0, 1, 1), confidence) for word in text.split())
    return Line(text, page=1, words=words)


def cleaned(*paragraphs, guess="fr"):
    blocks = [Paragraph(lines) for lines in paragraphs]
    language = label_languages(blocks, None, guess)
    return language, passages_of(document_of(blocks, language))


def test_one_scanned_page_makes_a_layer_neither_french_nor_damaged():
    typed = "A miner who has one faceup cart may unexhaust it, and draws anotber tile."
    language, passages = cleaned([line(ENGLISH, 100)], [line(typed, 100)], [line("Sel gemme", 80)])
    assert language == "en"
    assert ENGLISH in passages[0].text and typed in " ".join(each.text for each in passages)
    assert not any(each.edits or each.doubts for each in passages[:-1])


def test_only_the_lines_that_ocr_read_are_repaired():
    sound = "Il garde la farinne pour le tour suivant,"
    _, (passage,) = cleaned([line(sound, 100), line(MISREAD, 80)])
    assert passage.text == f"{sound} {FRENCH}"


def test_each_block_of_a_scan_is_repaired_in_its_language():
    english = "The miller draws anotber card from the deck, and then he passes."
    texts = (ENGLISH, MISREAD, english, GERMAN)
    language, passages = cleaned(*([line(text, 80)] for text in texts))
    assert language == "en"
    assert [(each.language, each.text, each.doubts) for each in passages] == [
        (None, ENGLISH, ()),
        ("fr", FRENCH, ()),
        (None, english.replace("anotber", "another"), ()),
        ("deu", GERMAN, ()),
    ]


def test_a_translation_inside_a_paragraph_is_left_alone():
    _, passages = cleaned([line(MISREAD, 80), line(MISREAD, 80), line(ENGLISH, 80)])
    assert " ".join(each.text for each in passages) == f"{FRENCH} {FRENCH} {ENGLISH}"


def test_an_icon_outlives_the_repairs_and_is_a_doubt():
    text = "[icon B] Le meunier paie 3 [icon A] pour la derniére tuile [icon AB]"
    _, (passage,) = cleaned([line(text, 80)])
    assert passage.text == text.replace("derniére", "dernière")
    doubted = [(passage.text[each.start : each.end], each.reason) for each in passage.doubts]
    assert doubted == [("[icon B]", "icon"), ("[icon A]", "icon"), ("[icon AB]", "icon")]


def passages_in(tmp_path, name, text):
    (tmp_path / name).write_text(text, "utf-8")
    return passages_of(pipeline.read(tmp_path / name, ReadOptions()))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "# Jeu\n\nLe meunier recoit sa recolte, meme tres tot, derriere la riviere."),
        ("a.html", "<p>A faceup cart may unexhaust the miller, who is then unexhausted.</p>"),
        ("a.txt", "A faceup cart may unexhaust the miller, who is then unexhausted."),
    ],
)
def test_an_authors_spelling_is_not_taken_for_ocr(tmp_path, name, text):
    passages = passages_in(tmp_path, name, text)
    assert passages and not any(each.edits or each.doubts for each in passages)


def test_ocr_output_is_repaired_even_when_saved_as_markdown(tmp_path):
    text = "# Mill\n\nThe miller retums the flour and draws anotber card frorn the rnarket."
    repaired = "The miller returns the flour and draws another card from the market."
    assert passages_in(tmp_path, "mill.md", text)[-1].text == repaired


def test_a_bilingual_book_is_searched_in_both_languages(tmp_path):
    (tmp_path / "mill.md").write_text(
        "# Selling\n\nThe miller sells his sacks at the market for two coins.\n\n"
        "# Carts\n\nA cart that is broken stays in the yard until it is mended.\n\n"
        "# Chevaux\n\nLes chevaux fatigués dorment dans les écuries pendant la nuit.\n",
        "utf-8",
    )
    Referee().ingest(tmp_path / "mill.md", "mill")
    for question, said in [("où dort un cheval fatigué ?", "écuries"), ("mending carts?", "yard")]:
        assert said in Referee().ask(question, "mill").citations[0].text


def test_the_shared_typeset_files_come_to_no_harm(shared):
    """PDFs take longer: `benchmarks.harm` measures them."""
    suffixes = (".md", ".html", ".docx", ".rst")
    files = [file for file in sorted((shared / "scans").iterdir()) if file.suffix in suffixes]
    assert files
    for file in files:
        lost, total = harm(passages_of(pipeline.read(file, ReadOptions())))
        assert lost.total() <= LIMIT * total, file.name


def test_each_cell_of_a_scanned_table_is_repaired_in_its_language():
    rows = [row_of([Cell([line(MISREAD, 80)]), Cell([line(ENGLISH, 80)])]) for _ in range(2)]
    language = label_languages(rows, "fr")
    for passage in passages_of(document_of(rows, language)):
        assert passage.cells == (FRENCH, ENGLISH) and ENGLISH in passage.text
