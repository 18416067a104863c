"""Every format gives the same tree, and its tables keep their headers and cells."""

from copy import deepcopy

import docx
import pytest

from referee.ingest import layout, pipeline
from referee.ingest.document import List, Section, Table
from referee.ingest.options import ReadOptions
from referee.ingest.passages import passages_of
from referee.ingest.readers import markdown, plain
from referee.ingest.tables import complete_tables
from tests.ingest.layout.pages import STORM, TIDE, Typeset

WEATHER = [("d6", "Sky"), ("1-2", "Bright sun"), ("3-5", "Light rain"), ("6", "Deep snow")]
ITEMS = ["Rafts sink.", "Barges stay."]
TREE = [("SAILING", [TIDE, ITEMS, ("Weather", [{"Weather": WEATHER}])]), ("HARBOUR", [STORM])]


def shape(node):
    if isinstance(node, Table):
        return {
            node.dice_name: [node.header and node.header.values, *(r.values for r in node.body)]
        }
    if isinstance(node, Section | List):
        children = [shape(child) for child in node.children]
        return (node.heading.text, children) if getattr(node, "heading", None) else children
    return " ".join(node.text.split()).removeprefix("- ")


def rows(pattern, table=WEATHER):
    return "".join(pattern.format(*row) for row in table)


LIST = rows("- {}\n", zip(ITEMS))
TEXTS = {
    "md": f"# SAILING\n\n{TIDE}\n\n{LIST}\n## Weather\n\n"
    + rows("|{}|{}|\n", [WEATHER[0], "--", *WEATHER[1:]])
    + f"\n# HARBOUR\n\n{STORM}",
    "html": f"<html><h1>SAILING</h1><p>{TIDE}<ul>{rows('<li>{}', zip(ITEMS))}</ul><h2>Weather</h2>"
    + f"<table>{rows('<tr><td>{}<td>{}')}</table><h1>HARBOUR</h1>{STORM}",
    "rst": f"SAILING\n=======\n\n{TIDE}\n\n{LIST}\nWeather\n-------\n\n.. csv-table::\n\n"
    + rows("   {}, {}\n")
    + f"\nHARBOUR\n=======\n\n{STORM}",
    **{
        f"{name}.txt": f"SAILING\n\n{TIDE}\n\n{LIST}\nWeather\n\n{rows(row)}\nHARBOUR\n\n{STORM}"
        for name, row in (("tabs", "{}\t{}\n"), ("spaces", "{}   {}\n"), ("colons", "{} : {}\n"))
    },
}


@pytest.mark.parametrize("suffix", TEXTS)
def test_a_text_in_any_markup(tmp_path, suffix):
    (path := tmp_path / f"rules.{suffix}").write_text(TEXTS[suffix], "utf-8")
    assert shape(pipeline.read(path, ReadOptions()).root) == TREE


def test_a_word_file(tmp_path):
    file = docx.Document()
    file.add_heading("SAILING", 1)
    file.add_paragraph(TIDE)
    for item in ITEMS:
        file.add_paragraph(item, "List Bullet")
    file.add_heading("Weather", 2)
    for row, values in zip(file.add_table(4, 2).rows, WEATHER, strict=True):
        row.cells[0].text, row.cells[1].text = values
    file.add_heading("HARBOUR", 1)
    file.add_paragraph(STORM)
    file.save(tmp_path / "rules.docx")
    assert shape(pipeline.read(tmp_path / "rules.docx", ReadOptions()).root) == TREE


def laid_out(*typeset):
    pages = [each.page for each in typeset]
    return complete_tables(layout.lay_out(pages, len(pages), ReadOptions()))


def test_a_page():
    page = Typeset().write(40, 100, "SAILING", size=18).write(40, 130, TIDE, 70)
    page.write(40, 165, LIST).write(40, 210, "Weather", size=14)
    for index, cells in enumerate(WEATHER):
        page.row(235 + 14 * index, (40, 90), cells)
    page.write(40, 330, "HARBOUR", size=18).write(40, 360, STORM, 70)
    document = laid_out(page)
    assert shape(document.root) == TREE
    (table,) = (block for block in document.blocks() if isinstance(block, Table))
    assert [word.text for word in table.body[0].cells[1].lines[0].words] == ["Bright", "sun"]


def test_a_table_that_a_page_cuts_is_whole_and_keeps_its_header():
    fleet = [("Boat", "Hold"), ("Raft", "2"), ("Barge", "5"), ("Ketch", "6"), ("Clipper", "8")]
    first, second = Typeset(1).write(290, 770, "1"), Typeset(2)
    for index, cells in enumerate(fleet):
        (first if index < 3 else second).row(300 + 14 * index, (40, 120), cells, bold=not index)
    document = laid_out(first, second)
    assert shape(document.root) == [{None: fleet}, "1"]
    rows = [passage.text for passage in passages_of(document) if passage.kind == "table_row"]
    assert rows[-1] == "Clipper (Boat): Hold 8"


def test_two_tables_of_a_markup_stay_two():
    source = "<table><tr><th>Boat<th>Hold<tr><td>Raft<td>2</table><table><tr><td>Age<td>8</table>"
    assert shape(complete_tables(markdown.read(source)).root) == [
        {None: [("Boat", "Hold"), ("Raft", "2")]},
        {None: [None, ("Age", "8")]},
    ]


def test_a_list_of_rolls_becomes_a_table():
    source = "# Weather\n\nRoll a die:\n\n" + rows("- **{}**: {}\n", WEATHER[1:])
    assert shape(complete_tables(markdown.read(source)).root) == [
        ("Weather", ["Roll a die:", {"Weather": [None, *WEATHER[1:]]}])
    ]


def test_a_typed_header_is_no_rule_and_names_the_columns():
    document = complete_tables(plain.read("WEATHER\n\n" + rows("{} {}\n"), "en"))
    found = [(passage.kind, passage.text, passage.columns) for passage in passages_of(document)]
    assert found[1:3] == [("heading", "d6 Sky", ()), ("table_row", "1-2 Bright sun", WEATHER[0])]


def test_a_sub_list_is_within_its_list():
    assert shape(markdown.read("- Row.\n  - Hard.\n- Bail.\n\nRest.").root) == [
        ["Row.", ["Hard."], "Bail."],
        "Rest.",
    ]


def test_later_stages_leave_a_document_as_it_was():
    document = markdown.read(TEXTS["md"] + "\n\nEach boat takes:\n\n- a sail\n- an oar")
    before = deepcopy(document)
    assert passages_of(complete_tables(document)) and document == before
