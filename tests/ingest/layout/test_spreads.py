import pytest

from tests.ingest.readers.pdfs import book, text, texts

SHEET = "/MediaBox [0 0 1000 700]"
STORY = [
    "Each captain takes a boat and three barrels from the box. The youngest one starts and",
    "sails to the next harbour, where a merchant may buy one of the barrels. A boat that",
    "meets a storm on its way must turn back at once. When the last beacon is lit by any",
    "captain, the game ends and the one who has sold the most barrels wins the whole game.",
]


def sheet(left, right, numbered):
    content = ""
    for x, page in ((50, left), (550, right)):
        content += text(STORY[page - 1], f"1 0 0 1 {x} 600")
        content += text(str(page), f"1 0 0 1 {x + 200} 30") if page in numbered else ""
    return content


@pytest.mark.parametrize("numbered", [(1, 2, 3, 4), (2, 3), ()])
@pytest.mark.parametrize("sheets", [[(4, 1), (2, 3)], [(1, 2), (3, 4)]], ids=["booklet", "spreads"])
def test_pages_printed_two_to_a_sheet_are_read_in_their_order(tmp_path, sheets, numbered):
    path = book(tmp_path, *(sheet(*pages, numbered) for pages in sheets), keys=SHEET)
    assert " ".join(found for found in texts(path) if not found.isdigit()) == " ".join(STORY)


def test_page_numbers_put_any_imposition_in_order(tmp_path):
    path = book(tmp_path, sheet(2, 3, range(5)), sheet(4, 1, range(5)), keys=SHEET)
    assert texts(path)[0] == " ".join(STORY)


def test_a_wide_table_is_not_cut_down_its_middle(tmp_path):
    rows = [("1-2", "Nothing happens"), ("3-4", "Sail twice"), ("5-6", "Lose a barrel")]
    content = "".join(
        text(cell, f"1 0 0 1 {x} {600 - 20 * at}")
        for at, row in enumerate(rows)
        for x, cell in zip((400, 540), row, strict=True)
    )
    assert texts(book(tmp_path, content, keys=SHEET)) == [" ".join(row) for row in rows]
