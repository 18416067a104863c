from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from referee.ingest import layout
from referee.ingest.options import ReadOptions
from referee.ingest.page import Page
from tests.ingest.layout.pages import MARKET, STORM, TIDE, Typeset, blocks, read
from tests.ingest.reading import kind_of

TEXTS = [("text", TIDE), ("text", MARKET), ("text", STORM)]


def test_three_columns_are_read_from_the_left_whatever_the_files_order():
    page = Typeset().write(400, 130, STORM, 32).write(40, 130, TIDE, 32).write(220, 130, MARKET, 32)
    page.write(150, 100, "A day in the harbour", size=20)
    assert read(page) == [("heading", "A day in the harbour"), *TEXTS]


def test_lines_that_ocr_ran_across_a_gutter_are_parted():
    page = Typeset(by_ocr=True).write(40, 130, TIDE, 32).write(205, 130, MARKET, 32)
    words = sorted(page.page.words, key=lambda placed: (placed.top, placed.left))
    page.page.words = [replace(placed, line=int(placed.top)) for placed in words]
    assert read(page) == TEXTS[:2]


def test_a_side_box_does_not_break_the_paragraph_that_runs_round_it():
    page = Typeset().write(40, 130, TIDE[:-1], 30).write(260, 130, STORM, 36)
    page.write(40, 190, "unless a pilot is aboard, in which case nothing at all happens to it.")
    joined = TIDE[:-1] + " unless a pilot is aboard, in which case nothing at all happens to it."
    assert read(page) == [("text", joined), ("text", STORM)]


def test_small_print_in_a_picture_comes_after_the_text():
    page = Typeset().write(40, 130, TIDE, 60).write(40, 170, "PILOT\nDraw two cards.", size=3)
    page.write(40, 200, MARKET, 60).write(40, 240, STORM, 60)
    assert read(page)[:3] == TEXTS


@pytest.mark.parametrize("leading", [1.2, 2.0])
def test_paragraphs_are_told_by_an_indent_alone(leading):
    page = Typeset()
    for y, text in ((130, TIDE), (130 + 20 * leading, MARKET)):
        cut = text.index(" ", 58)
        page.write(55, y, text[:cut]).write(40, y + 10 * leading, text[cut:])
    assert read(page) == TEXTS[:2]


def test_items_keep_their_wrapped_lines_and_their_depth():
    page = Typeset().write(40, 130, "•").write(58, 130, TIDE, 50)
    page.write(70, 166, "- Rafts sink.\n- Barges stay.").write(40, 190, "• Draw a card.")
    assert [(kind_of(block), block.level, len(block.lines)) for block in blocks(page)] == [
        ("item", 1, 3),
        ("item", 2, 1),
        ("item", 2, 1),
        ("item", 1, 1),
    ]


def test_headings_rank_by_size_then_capitals_then_weight():
    page = Typeset().write(40, 100, "Sailing", size=18).write(40, 130, "THE TIDE")
    page.write(40, 144, TIDE, 60).write(40, 195, "Selling", bold=True).write(40, 207, MARKET, 60)
    page.write(40, 260, "Bad weather").write(40, 275, STORM, 60)
    assert [(b.text, b.level) for b in blocks(page) if kind_of(b) == "heading"] == [
        ("Sailing", 1),
        ("THE TIDE", 2),
        ("Selling", 3),
        ("Bad weather", 4),
    ]


@pytest.mark.parametrize("label", ["(Not for rafts)", "B A"])
def test_a_remark_or_a_diagrams_letters_head_nothing(label):
    page = Typeset().write(40, 130, label, size=14).write(40, 150, TIDE, 60)
    assert read(page) == [("text", label), ("text", TIDE)]


def test_a_question_stays_with_its_answer():
    page = (
        Typeset().write(40, 130, "Can a raft leave the harbour?", bold=True).write(40, 142, "No.")
    )
    assert read(page) == [("text", "Can a raft leave the harbour? No.")]


def test_a_sentence_runs_over_the_page_past_its_number_and_running_head():
    pages = [
        Typeset(n).write(40, 30, "Harbour rules", size=8).write(290, 770, str(n)) for n in (1, 2, 3)
    ]
    pages[0].write(40, 700, TIDE[:59])
    pages[1].write(40, 130, TIDE[59:]).write(40, 160, MARKET, 70)
    pages[2].write(40, 130, STORM, 70)
    found = read(*pages)
    assert [block for block in found if block[0] != "margin"] == TEXTS
    assert len(found) == 9
    assert [line.page for line in blocks(*pages)[1].lines] == [1, 2]


def test_a_grid_of_cards_is_cut_into_cards():
    page = Typeset()
    for index in range(6):
        x, y = 40 + 180 * (index % 3), 100 + 250 * (index // 3)
        page.write(x, y, f"Voyage {index}", bold=True).write(x, y + 110, STORM, 28)
    assert read(page) == [("card", f"Voyage {index} {STORM}") for index in range(6)]


def test_cards_cut_by_ocr_stay_whole():
    page = Typeset()
    page.page.cards = [Typeset().write(0, 0, "Gale", size=16).write(0, 90, STORM, 28).page.words]
    assert read(page) == [("card", f"Gale {STORM}")]


def test_empty_pages_are_named_and_progress_is_told_as_pages_come():
    steps = []

    def pages_read():
        yield replace(Typeset().write(40, 130, TIDE, 60).page, language="en")
        assert steps == [(0, 3), (1, 3)]
        yield Page(2, 600, 800, [], language="fr")
        yield Page(3, 0, 0, [], problem="It is torn. Tape it.")

    document = layout.lay_out(
        pages_read(), 3, ReadOptions(progress=lambda *step: steps.append(step))
    )
    assert steps[-1] == (3, 3)
    assert document.language == "en"
    assert document.warnings[0].startswith("Page 2: No text was found")
    assert document.warnings[1:] == ["Page 3: It is torn. Tape it."]


def test_a_page_with_too_many_words_keeps_its_lines():
    assert [len(b.lines[0].words) for b in blocks(Typeset().write(0, 0, "ab " * 9000, 9000))] == [
        3000
    ] * 3


@given(
    st.lists(
        st.tuples(
            st.sampled_from([40, 42, 70, 110, 200, 320]),
            st.integers(0, 14).map(lambda line: 60 + 6 * line),
            st.sampled_from([TIDE, "1", "2-4", "•", "1.", "D6", "Cost", "A B", "and the", "|"]),
            st.sampled_from([12, 200]),
            st.sampled_from([0, 4, 10, 10, 10, 18]),
            st.booleans(),
        ),
        max_size=30,
    ),
    st.booleans(),
)
def test_every_word_is_in_exactly_one_line(texts, by_ocr):
    page = Typeset(by_ocr=by_ocr)
    for text in texts:
        page.write(*text)
    lines = [line for block in blocks(page) for line in block.lines]
    assert Counter(word for line in lines for word in line.words) == Counter(
        placed.word for placed in page.page.words
    )
    assert all(line.text == " ".join(word.text for word in line.words) for line in lines)


def test_a_panel_that_ocr_cut_out_like_a_card_keeps_its_paragraphs():
    panel = Typeset().write(0, 0, "Sailing", size=16)
    for index in range(6):
        panel.write(0, 30 + 50 * index, TIDE, 60)
    page = Typeset()
    page.page.cards = [panel.page.words]
    assert read(page) == [("heading", "Sailing"), *[("text", TIDE)] * 6]
