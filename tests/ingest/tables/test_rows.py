import pytest

from referee.ingest.readers import html, markdown
from tests.ingest.reading import passages_of_text


def grid(*rows):
    """A Markdown table. Cells are separated by commas."""
    first, *body = (f"|{row.replace(',', '|')}|\n" for row in rows)
    return "".join([first, "|-" * first.count("|", 1) + "|\n", *body])


def rows_in(text, reader=markdown):
    return [p for p in passages_of_text(reader, text, "en") if p.kind == "table_row"]


@pytest.mark.parametrize(
    ("rows", "text"),
    [
        (("Channel length,Points", "4,7", "5,10"), "Channel length 5: 10 points"),
        (("PLAYERS,SACKS,TOLL", "2,9,1", "3 or 4,7,2"), "3 or 4 players: 7 sacks; TOLL 2"),
        (("Players,Sacks", "2 players,9", "3 players,7"), "3 players: 7 sacks"),
        (
            ("Name,Cost,Effect", "Mule,2,Pulls", "Cart,3,Holds a sack"),
            "Cart: Cost 3; Effect: Holds a sack",
        ),
        (("Sign,Effect", "Fist,Keep it", "Hand,Give it"), "Hand (Sign). Effect: Give it"),
        (("Joueurs,Prix,Poids", "2,1,4", "3,2,5"), "3 joueurs: Prix 2; Poids 5"),
        (("d6,Result", "1-3,A mouse", "4-6,A cat"), "4-6 A cat"),
        (("d6,Result", "1-3,A mouse", "4-6,2 cats"), "4-6: 2 cats"),
        (("d6,Sacks", "1-3,0", "4-6,2"), "4-6: 2 sacks"),
        (("d6,Day,Night", "1-3,Hare,Owl", "4-6,Boar,Wolf"), "4-6. Day: Boar; Night: Wolf"),
    ],
)
def test_a_row_is_cited_with_its_headers(rows, text):
    last = rows_in(grid(*rows))[-1]
    assert (last.text, last.cells) == (text, tuple(rows[-1].split(",")))
    assert last.columns == tuple(rows[0].split(","))


@pytest.mark.parametrize(
    "rows",
    [
        ("Players,2,3,4,5", "Sacks,9,7,6,5"),
        ("Players,Sacks,Players,Sacks", "2,9,4,6", "3,7,5,5"),
    ],
    ids=["across", "side by side"],
)
def test_each_row_is_one_fact(rows):
    found = rows_in(grid(*rows))
    assert [p.cells for p in found] == [("2", "9"), ("3", "7"), ("4", "6"), ("5", "5")]
    assert (found[1].columns, found[1].text) == (("Players", "Sacks"), "3 players: 7 sacks")


def test_a_table_across_with_no_labels_is_turned_too():
    assert [p.text for p in rows_in(grid("1,2,3", "1,3,6"))] == ["1: 1", "2: 3", "3: 6"]


def test_a_header_that_is_not_marked_is_told_by_its_words():
    cells = [("BOAT", "USE"), ("Raft", "Drifts"), ("Barge", "Hauls")]
    table = "".join(f"<tr><td>{a}</td><td>{b}</td></tr>" for a, b in cells)
    assert [p.columns for p in rows_in(f"<table>{table}</table>", html)] == [("BOAT", "USE")] * 2


def test_a_first_row_of_figures_is_no_header():
    found = rows_in(grid("2,nine sacks", "3,seven sacks"))
    assert [(p.columns, p.cells[0]) for p in found] == [((), "2"), ((), "3")]


@pytest.mark.parametrize(
    ("above", "name"),
    [
        ("The mill turns. Each miller starts with:", "Each miller starts with"),
        ("Starting stock", "Starting stock"),
        ("The mill turns.", "Setup"),
    ],
)
def test_a_table_is_named_by_what_announces_it(above, name):
    text = f"# Setup\n\n{above}\n\n{grid('Players,Sacks', '2,9', '3,7')}"
    assert {p.heading for p in rows_in(text)} == {name}
