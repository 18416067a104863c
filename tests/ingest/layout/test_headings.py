"""Headings by their font, colour and place, and the paragraphs that type alone tells apart."""

import pytest

from referee.ingest import layout
from referee.ingest.document import Paragraph
from referee.ingest.options import ReadOptions
from tests.ingest.layout.pages import ITALIC, MARKET, RED, STORM, TIDE, Typeset, read


def paths(*pages):
    """The headings above each paragraph."""
    document = layout.lay_out([page.page for page in pages], len(pages), ReadOptions())
    return [
        tuple(heading.text for heading in headings)
        for headings, block in document.walk()
        if isinstance(block, Paragraph)
    ]


def test_a_colour_or_an_underline_makes_a_heading():
    page = Typeset().write(40, 100, "Tides", face=RED).write(40, 112, TIDE, 60)
    page.write(40, 148, "Selling").write(40, 160, MARKET, 60)
    page.page.lines = [(40, 159, 75, 159)]
    assert paths(page) == [("Tides",), ("Selling",)]


def test_in_a_book_set_in_bold_a_lead_in_and_its_list_are_no_headings():
    page = Typeset().write(40, 100, TIDE, 60, bold=True)
    page.write(40, 150, "A day has three parts:\n1. Dawn\n2. Noon\n3. Dusk", bold=True)
    page.write(40, 210, MARKET, 60, bold=True)
    assert [kind for kind, _ in read(page)] == ["text", "text", "item", "item", "item", "text"]


def test_a_box_between_two_numbered_headings_does_not_head_the_second():
    page = Typeset()
    for at, title in enumerate(["1. Sailing", "ABOUT REEFS", "2. Selling"]):
        page.write(40, 100 + 80 * at, title, bold=True).write(40, 115 + 80 * at, TIDE, 60)
    assert paths(page) == [("1. Sailing",), ("1. Sailing", "ABOUT REEFS"), ("2. Selling",)]


def test_a_title_in_a_size_of_its_own_does_not_head_the_rest_of_the_book():
    pages = [Typeset(number) for number in (1, 2, 3)]
    titles = ("Odds", 16), ("Sailing", 14), ("Selling", 14)
    for page, (title, size) in zip(pages, titles, strict=True):
        page.write(40, 200, title, size=size).write(40, 230, TIDE, 60)
    assert paths(*pages) == [("Odds",), ("Sailing",), ("Selling",)]


def test_a_caption_beside_the_text_heads_nothing():
    page = Typeset().write(40, 100, TIDE, 24).write(200, 160, "The outer reef", bold=True)
    assert set(paths(page.write(40, 180, MARKET, 60))) == {()}


def test_a_centred_banner_ends_the_labels_above_it():
    page = Typeset().write(40, 100, "12 wooden boats").write(400, 100, "40 crates of fish")
    page.write(230, 200, "Setting sail", size=16)
    page.write(40, 250, TIDE, 36).write(400, 250, STORM, 28)
    assert [text for _, text in read(page)][:3] == [
        "12 wooden boats",
        "40 crates of fish",
        "Setting sail",
    ]


def test_a_column_of_titled_entries_is_no_card():
    page = Typeset()
    for at, title in enumerate(["Fog", "Gale", "Calm", "Hail"]):
        page.write(40, 100 + 45 * at, title, bold=True)
        page.write(40, 114 + 45 * at, "Every boat at sea drifts.")
    page.write(40, 300, "Reefs", bold=True).write(40, 314, TIDE, 30)
    page.write(240, 100, "Market", bold=True).write(240, 114, MARKET, 30)
    assert "card" not in [kind for kind, _ in read(page)]


def test_a_label_or_another_face_starts_a_paragraph():
    fog, gale = "Fog: no boat leaves the harbour today.", "Gale: every boat at sea loses a crate."
    aside = "Nora has no boat at sea, and is safe."
    page = Typeset().write(40, 100, f"{fog}\n{gale}").write(40, 124, aside, face=ITALIC)
    assert [text for _, text in read(page)] == [fog, gale, aside]


def test_a_sentence_runs_on_past_a_side_box_with_a_title():
    cut = TIDE.index("drifts")
    first, second = Typeset(1).write(40, 500, TIDE[:cut], 30), Typeset(2)
    first.write(40, 600, "Weather", bold=True).write(40, 615, STORM, 60, face=ITALIC)
    second.write(40, 130, TIDE[cut:], 40).write(40, 200, MARKET, 60)
    assert read(first, second)[0] == ("text", TIDE)


def test_a_sentence_runs_on_into_a_name_on_the_next_page():
    start = "Boats drift at dusk. Then each captain pays a coin to the owner of the harbour"
    rest = "North, unless a pilot from North is aboard."
    first, second = Typeset(1).write(40, 600, start, 40), Typeset(2).write(40, 130, rest)
    assert read(first, second) == [("text", f"{start} {rest}")]


def test_paragraphs_indented_under_a_colon_are_items():
    page = Typeset().write(40, 100, "A captain may do one of these things:")
    page.write(55, 118, TIDE, 60).write(55, 162, MARKET, 60).write(40, 210, STORM, 60)
    assert [kind for kind, _ in read(page)] == ["text", "item", "item", "text"]


def test_a_question_cut_by_a_page_keeps_its_own_answer():
    start, rest = "May a raft that has lost its mast and all of its", "crates stay at sea?"
    other = "Does a raft pay the harbour dues?"
    first = Typeset(1).write(40, 100, STORM, 60).write(40, 700, start, bold=True)
    second = Typeset(2).write(40, 100, rest, bold=True).write(40, 112, TIDE, 60)
    second.write(40, 170, other, bold=True).write(40, 182, "No.")
    assert [text for _, text in read(first, second)][1:] == [
        f"{start} {rest} {TIDE}",
        f"{other} No.",
    ]


@pytest.mark.parametrize("drop", [0, 15], ids=["in the margin", "over a picture"])
def test_titles_on_the_left_each_head_the_text_on_their_right(drop):
    page = Typeset().write(40, 100, "Tides", bold=True).write(160, 100 + drop, TIDE, 50)
    page.write(40, 180, "Market", bold=True).write(160, 180 + drop, MARKET, 50)
    assert paths(page) == [("Tides",), ("Market",)]
