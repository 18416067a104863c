import pytest
from msgspec.structs import replace

from tests.ingest.layout.pages import MARKET, STORM, TIDE, Typeset, read

WEATHER = [("1-2", TIDE), ("3", "Nothing happens."), ("4-5", MARKET), ("6+", STORM)]
FLEET = [("Raft", "2", "4 coins"), ("Barge", "5", "9 coins"), ("Clipper", "8", "15 coins")]


def rows(table):
    return [("row", cells) for cells in table]


@pytest.mark.parametrize("drop", [0, 0.5, 1], ids=["top", "middle", "bottom"])
@pytest.mark.parametrize("padding", [0, 5])
def test_cells_wrap_wherever_their_key_is_set(drop, padding):
    page = Typeset().write(40, 100, "Weather", size=14).row(130, (40, 90), ("D6", "Result"))
    y = 145
    for key, text in WEATHER:
        more = 24 if len(text) > 50 else 0
        page.write(40, y + drop * more, key).write(90, y, text, 50)
        y += more + 12 + padding
    assert read(page) == [("heading", "Weather"), ("header_row", ("D6", "Result")), *rows(WEATHER)]


def test_a_table_in_one_column_leaves_the_other_alone():
    page = Typeset().write(40, 130, TIDE, 48).write(320, 130, f"{MARKET} {STORM} {TIDE}", 44)
    page.row(178, (40, 120, 180), ("Boat", "Hold", "Price"), bold=True)
    for index, cells in enumerate(FLEET):
        page.row(190 + 12 * index, (40, 120, 180), cells)
    assert read(page) == [
        ("text", TIDE),
        ("header_row", ("Boat", "Hold", "Price")),
        *rows(FLEET),
        ("text", f"{MARKET} {STORM} {TIDE}"),
    ]


def test_a_row_of_figures_does_not_wrap_into_the_one_above():
    table = [
        ("Raft", "2", "4"),
        ("Barge", "5", "9"),
        ("Clipper", "8", "15"),
        ("each sail", "+1", "+3"),
    ]
    page = Typeset().row(100, (40, 120, 180), ("Boat", "Hold", "Price"), bold=True)
    for index, cells in enumerate(table):
        page.row(112 + 12 * index, (40, 120, 180), cells)
    assert read(page)[1:] == rows(table)


def test_labels_and_values_have_no_header():
    table = [("Players", "Two to five"), ("Age", "Ten and up"), ("Length", "An hour")]
    page = Typeset()
    for index, cells in enumerate(table):
        page.row(130 + 14 * index, (40, 140), cells)
    assert read(page) == rows(table)


def test_a_wrapped_name_stays_in_its_row():
    page = Typeset().row(130, (40, 120, 180), ("Boat", "Hold", "Price"), bold=True)
    page.row(145, (40, 120, 180), ("Royal\nGalleon", "12", "30 coins"))
    page.row(172, (40, 120, 180), FLEET[0])
    assert read(page)[1:] == rows([("Royal Galleon", "12", "30 coins"), FLEET[0]])


def test_a_table_that_runs_across_keeps_its_cells():
    table = [("Players", "2", "3", "4"), ("Crates", "20", "15", "12")]
    lefts = (40, 120, 160, 200)
    assert read(Typeset().row(130, lefts, table[0]).row(144, lefts, table[1])) == rows(table)


def test_entries_set_as_titles_keep_their_keys_and_order():
    page, expected = Typeset(), []
    for index, (key, text) in enumerate([("11-15", TIDE), ("16", MARKET), ("21", STORM)]):
        y = 130 + 55 * index
        page.row(y, (40, 90), (key, "ROUGH SEA"), bold=True).write(40, y + 12, text, 50)
        expected += [("heading", f"{key} ROUGH SEA"), ("text", text)]
    assert read(page) == expected


def test_two_lists_side_by_side_are_no_table():
    left, right = ["• 4 boats", "• 30 crates", "• 1 board"], ["• 2 dice", "• 1 bag", "• 9 coins"]
    page = Typeset().write(40, 130, "\n".join(left)).write(200, 130, "\n".join(right))
    assert read(page) == [("item", item) for item in left + right]


def test_a_column_of_figures_that_ocr_read_as_one_line_goes_back_to_its_rows():
    page = Typeset(by_ocr=True).write(40, 130, "Raft\nBarge\nClipper").write(140, 130, "2\n5\n8")
    page.page.words[3:] = [replace(placed, line=9) for placed in page.page.words[:2:-1]]
    assert read(page) == rows(cells[:2] for cells in FLEET)


def test_a_row_whose_key_ocr_missed_is_not_given_to_its_neighbour():
    table = [("1", "Rope"), ("2", "Lantern"), ("", "Anchor"), ("4", "Chart"), ("5", "Oar")]
    page = Typeset(by_ocr=True)
    for index, cells in enumerate(table):
        page.row(130 + 14 * index, (40, 90), cells)
    assert read(page) == rows(table)
