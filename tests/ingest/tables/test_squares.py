"""Grids with one die down and the other across."""

import pytest

from referee import Referee
from referee.ingest.readers import markdown
from referee.ingest.tables import complete_tables
from tests.ingest.reading import texts_in
from tests.ingest.tables.test_rows import grid

WINDS = ["north", "south", "east", "west", "calm", "gale"]
FISH = ["cod", "eel", "ray", "sole", "bass", "crab"]


def text_of(intro, corner):
    rows = [f"| {corner} | 1 | 2 | 3 | 4 | 5 | 6 |", "|-" * 7 + "|"]
    rows += [f"| {n} | {' | '.join(f'{w} {f}' for f in FISH)} |" for n, w in enumerate(WINDS, 1)]
    return f"# Catch\n\n{intro}\n\n" + "\n".join(rows)


def entries(intro, corner):
    document = complete_tables(markdown.read(text_of(intro, corner)))
    assert not document.warnings
    found = [block for block in texts_in(document) if getattr(block, "entry", None)]
    return {(b.entry.table, b.entry.dice, b.entry.low): b.text for b in found}


@pytest.mark.parametrize(
    ("intro", "corner", "result"),
    [
        ("Roll two dice: the first gives the row, the second the column.", "", "north bass"),
        ("Roll two dice: the first gives the column, the second the row.", "", "calm cod"),
        ("Lancez deux dés.", "1er dé / 2e dé", "north bass"),
        ("Roll two dice.", "", "north bass"),
        ("", "", "north bass"),
        ("", "Catch", "north bass"),
    ],
)
def test_each_cell_is_the_entry_of_a_pair(intro, corner, result):
    found = entries(intro, corner)
    assert len(found) == 36
    assert found["Catch", "pair", 15] == f"1-5 {result}"


def test_a_grid_of_two_named_things_needs_a_word_of_dice():
    assert not any(dice == "pair" for _, dice, _ in entries("", "Boats / Nets"))


@pytest.mark.parametrize("intro", ["", "Roll two dice: the first gives the column."])
@pytest.mark.parametrize("square", ["row 1, column 5", "colonne 5, ligne 1"])
def test_a_square_may_be_named_and_the_ruling_says_which_it_read(tmp_path, intro, square):
    (book := tmp_path / "catch.md").write_text(text_of(intro, ""), "utf-8")
    referee = Referee(tmp_path / "home")
    referee.ingest([book], game="pond")
    ruling = referee.ask(f"catch: {square}", "pond").ruling
    assert ruling.verdict.endswith("north bass")
    assert ruling.steps[-1].text in ("Read as row 1, column 5", "Lu comme ligne 1, colonne 5")


def test_a_grid_in_two_halves_with_tens_for_rows_is_one_table():
    halves = (
        grid(
            f"D66,{start + 1},{start + 2},{start + 3}",
            *(
                f"{n}x," + ",".join(f"{wind} {fish}" for fish in FISH[start : start + 3])
                for n, wind in enumerate(WINDS, 1)
            ),
        )
        for start in (0, 3)
    )
    (_, table) = complete_tables(markdown.read("# Catch\n\n" + "\n".join(halves))).blocks()
    assert [row.text for row in table.body][4:7:2] == ["1-5 north bass", "2-1 south cod"]


def pond(tmp_path, text):
    (book := tmp_path / "catch.md").write_text(text, "utf-8")
    referee = Referee(tmp_path / "home")
    referee.ingest([book], game="pond")
    return referee


def misread(header, intro="Roll on this table.", corner=""):
    return text_of(intro, corner).replace("1 | 2 | 3 | 4 | 5 | 6", header.replace(",", " | "))


@pytest.mark.parametrize("header", ["l,2,3,4,S,6", "1,2,,4,5,6"])
def test_a_label_that_was_misread_as_no_number_is_told_by_its_place(tmp_path, header):
    assert pond(tmp_path, misread(header)).roll("pond", "catch", 23).ruling.verdict == (
        "2-3 south ray"
    )


@pytest.mark.parametrize("corner", ["Roll", "d6"])
@pytest.mark.parametrize("header", ["1,2,8,4,5,6", "l,Z,B,A,S,G", "12,,3,4,56,"])
def test_a_grid_that_was_taken_for_one_die_calls_no_roll_impossible(tmp_path, header, corner):
    referee = pond(tmp_path, misread(header, corner=corner))
    assert referee.dice_tables("pond") == {"Catch": "d6"}
    for answer in (referee.roll("pond", "catch", 23), referee.ask("catch table, 23", "pond")):
        assert (answer.status, answer.missing) == ("needs_input", ["roll"])
        hint = "takes two rolls" if header == "1,2,8,4,5,6" else "may take other dice"
        assert hint in answer.message and answer.citations
    assert referee.roll("pond", "catch", "2 3").status != "invalid"


@pytest.mark.parametrize(("header", "status"), [("Roll", "needs_input"), ("d6", "invalid")])
def test_only_dice_that_the_book_names_make_a_roll_impossible(tmp_path, header, status):
    rows = (f"{n},{fish}" for n, fish in enumerate(FISH, 1))
    referee = pond(tmp_path, "# Catch\n\n" + grid(f"{header},Fish", *rows))
    assert referee.roll("pond", "catch", 7).status == status
