"""Tables whose cells are told by lines or shades, and tables that float beside the text."""

from itertools import pairwise

import pytest
from msgspec.structs import replace

from referee.ingest import layout
from referee.ingest.document import Table
from referee.ingest.layout.ruled import ruled_tables
from referee.ingest.options import ReadOptions
from referee.ingest.passages import passages_of
from referee.ingest.tables import complete_tables
from tests.ingest.layout.pages import MARKET, STORM, TIDE, Typeset, read

XS, YS = (40, 140, 200, 260), (100, 120, 140, 160, 180)
FLEET = [
    ("Boat", "Hold", "Price"),
    ("Raft", "2", "4"),
    ("Barge", "5", "9"),
    ("Clipper", "8", "15"),
]


def filled(table=FLEET, number=1):
    page = Typeset(number)
    for y, cells in zip(YS, table, strict=False):
        page.row(y + 5, [x + 4 for x in XS[:-1]], cells)
    return page


def ruled(page, ys=YS):
    page.page.lines = [(XS[0], y, XS[-1], y) for y in ys] + [(x, ys[0], x, ys[-1]) for x in XS]
    return page


def shaded(page):
    page.page.fills = [(a, top, b, end) for a, b in pairwise(XS) for top, end in pairwise(YS)]
    return page


def cited(page):
    """The heading and the text of each row."""
    page.page.words = [
        replace(p, word=replace(p.word, box=tuple(round(10 * side) for side in sides)))
        for p in page.page.words
        for sides in [(p.left, p.top, p.right, p.bottom)]
    ]
    document = layout.lay_out([page.page], 1, ReadOptions())
    document.language = "en"
    found = passages_of(complete_tables(document))
    return [(each.heading, each.text) for each in found if each.kind == "table_row"]


@pytest.mark.parametrize("drawn", [ruled, shaded])
def test_an_empty_cell_keeps_its_place(drawn):
    table = [FLEET[0], ("Raft", "", "4"), ("Barge", "5", ""), ("Clipper", "", "15")]
    assert [cells for _, cells in read(drawn(filled(table)))] == table


def test_a_cell_that_no_line_divides_is_in_each_of_its_rows():
    page = ruled(filled([*FLEET[:2], ("Barge", "5", ""), FLEET[3]]))
    page.page.lines[2] = (XS[0], YS[2], XS[2], YS[2])
    assert read(page)[1:3] == [("row", ("Raft", "2", "4")), ("row", ("Barge", "5", "4"))]


def as_scanned(page, confidence):
    page.page.words = [
        replace(placed, word=replace(placed.word, confidence=confidence))
        for placed in page.page.words
    ]
    return page


def test_a_ruling_that_ocr_read_with_a_word_is_dropped():
    page = ruled(filled([FLEET[0], ("Raft|", "2", "4"), *FLEET[2:]]))
    assert read(as_scanned(page, 90))[1] == ("row", FLEET[1])


def test_the_scraps_that_ocr_finds_on_a_board_make_no_table():
    page = ruled(filled([("3", "", "LD"), ("}", "", ""), ("ae", "", "A")]))
    del page.page.lines[1]
    assert ruled_tables(as_scanned(page, 90).page)[0]
    assert not ruled_tables(as_scanned(page, 45).page)[0]


def test_a_legend_in_the_open_corner_is_no_header():
    ys = (60, *YS[1:])
    page = ruled(filled([("", "Hold", "Price"), *FLEET[1:]]), ys)
    page.page.lines[0] = (XS[1], 60, XS[-1], 60)
    page.write(44, 64, "S = one sail\nO = one oar\nM = one mast")
    heading, text = cited(page)[0]
    assert text == "Raft: Hold 2; Price 4" and "sail" not in (heading or "")


def test_the_boxes_of_overlapping_pictures_make_no_table():
    page = Typeset().write(230, 100, TIDE, 40).write(230, 170, MARKET, 40)
    page.write(230, 240, STORM, 40).write(60, 150, "SAIL 2").write(70, 200, "OAR 3")
    page.write(60, 260, "MAST 1").write(50, 305, "A NEW ROUND", size=14)
    cards = [(30, 90, 120, 180), (45, 140, 140, 230), (25, 205, 130, 299)]
    page.page.fills = [*cards, (25, 299, 500, 325)]
    blocks = read(page)
    assert all(("text", rule) in blocks for rule in (TIDE, MARKET, STORM))


def test_a_table_beside_the_text_goes_under_the_sentence_that_announces_it():
    page = Typeset().write(40, 100, "Scoring", size=16, bold=True)
    page.write(40, 122, "Each channel that you dig scores by the number of its tiles:", 34)
    page.write(40, 160, "Selling", size=16, bold=True).write(40, 182, f"{MARKET} {STORM}", 34)
    page.row(100, (330, 450), ("Channel Length", "Points Scored"), bold=True)
    for index, cells in enumerate([("2", "3"), ("3", "5"), ("4", "9"), ("5", "14")]):
        page.row(121 + 21 * index, (330, 450), cells)
    assert cited(page)[-1] == (
        "Each channel that you dig scores by the number of its tiles",
        "Channel Length 5: 14 points scored",
    )


def test_a_list_of_components_with_a_remark_is_no_table():
    page = Typeset()
    contents = [("17", "Tide tiles"), ("", "(6 low, 11 high)"), ("4", "Boats"), ("9", "Crates")]
    for index, cells in enumerate([*contents, ("4", "Flags"), ("1", "Board")]):
        page.row(130 + 14 * index, (40, 70), cells)
    assert cited(page) == []


def test_a_dice_table_that_is_printed_again_keeps_its_plain_name():
    table = [
        ("D6", "Sight", "Toll"),
        ("1-2", "Reef", "1"),
        ("3-4", "Mist", "2"),
        ("5-6", "Sun", "3"),
    ]
    pages = []
    for number, title in enumerate(["Rules of the Sea", "Summary"], 1):
        page = ruled(filled(table, number=number)).write(40, 20, title, size=22, bold=True)
        pages.append(page.write(40, 75, "Fog", size=15, bold=True).write(40, 200, TIDE, 60).page)
    document = complete_tables(layout.lay_out(pages, 2, ReadOptions()))
    names = [block.dice_name for block in document.blocks() if isinstance(block, Table)]
    assert names == ["Fog", "Fog (2)"]


def tables_on(*pages):
    document = layout.lay_out([page.page for page in pages], len(pages), ReadOptions())
    return [block for block in complete_tables(document).blocks() if isinstance(block, Table)]


def test_a_header_is_kept_apart_from_a_first_row_that_no_stripe_shades():
    page = Typeset().row(100, (50, 120), ("d6", "Catch"), bold=True)
    for n, fish in enumerate(["Eel", "Carp", "Pike", "Perch", "Tench", "Bream"], 1):
        page.row(100 + 15 * n, (50, 120), (str(n), fish))
    page.page.fills = [(40, 98 + 15 * n, 200, 113 + 15 * n) for n in (2, 4, 6)]
    assert read(page)[:2] == [("header_row", ("d6", "Catch")), ("row", ("1", "Eel"))]


def test_a_key_that_wraps_in_its_cell_is_one_key():
    page = Typeset().row(105, (44, 144, 204), ("d6", "Sky", "Toll"), bold=True)
    for y, key, sky in ((122, "1 to\n3", "Fog"), (152, "4 or\n5", "Rain"), (182, "6", "Sun")):
        page.row(y, (44, 144, 204), (key, sky, "none"))
    (table,) = tables_on(ruled(page, (100, 120, 150, 180, 200)))
    assert [(row.entry.low, row.entry.high) for row in table.body] == [(1, 3), (4, 5), (6, 6)]


def test_a_second_die_in_a_tight_column_makes_rows_of_its_own():
    page = Typeset().row(100, (50, 63, 110), ("d4", "d6", "Find"), bold=True)
    finds = [("1-3", "1-2", "Mud"), ("", "3-6", "Rope"), ("4", "1-5", "Bell"), ("", "6", "Crown")]
    for n, cells in enumerate(finds, 1):
        page.row(100 + 15 * n, (44, 63, 110), cells)
    assert [cells for _, cells in read(page)][1:] == finds


def test_tables_in_two_titled_columns_do_not_run_into_each_other():
    page = Typeset()
    for left, top, title in ((40, 100, "Tides"), (40, 220, "Winds"), (300, 100, "Birds")):
        page.write(left, top, title, size=14, bold=True)
        page.row(top + 25, (left, left + 150), ("d4", "Result"), bold=True)
        for n in range(1, 5):
            page.row(top + 25 + 15 * n, (left, left + 150), (str(n), f"{title} {'ABCD'[n - 1]}"))
    page.write(300, 220, "Trade", size=14, bold=True).write(300, 245, MARKET, 45)
    found = {table.dice_name: table.body[-1].values for table in tables_on(page)}
    assert found == {title: ("4", f"{title} D") for title in ("Tides", "Winds", "Birds")}


def test_a_shaded_cell_may_be_as_tall_as_a_panel():
    page, ys = Typeset(1), (100, 120, 140, 340, 360, 380)
    rows = [("d4", "Omen"), ("1", "Crow"), ("2", "Comet"), ("3", "Fog"), ("4", "Calm")]
    for (top, end), cells in zip(pairwise(ys), rows, strict=True):
        page.row((top + end) / 2 - 5, [44, 144], cells)
        page.page.fills += [(40, top, 140, end), (140, top, 260, end)]
    lines, others = ruled_tables(page.page)
    assert len(lines[0].grid.rows) == 5
    assert not others


def test_keys_halfway_down_long_entries_need_no_rulings():
    page, y = Typeset(1), 100
    for key, count in enumerate((5, 1, 4, 7), 1):
        page.row(y + 6 * (count - 1), [44], [str(key)])
        for _ in range(count):
            page.row(y, [80], [f"The wind of entry {'ABCD'[key - 1]} blows the boats to the reef"])
            y += 12
        y += 8
    document = layout.lay_out([page.page], 1, ReadOptions())
    (table,) = document.blocks()
    counts = [row.text.count(f"entry {name}") for row, name in zip(table.rows, "ABCD", strict=True)]
    assert counts == [5, 1, 4, 7]
    assert [row.values[0] for row in table.rows] == ["1", "2", "3", "4"]
