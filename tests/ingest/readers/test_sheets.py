"""CSV files and workbooks give their tables as a spreadsheet shows them."""

import re
from datetime import date, time
from io import BytesIO
from zipfile import ZipFile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.drawing.image import Image
from openpyxl.styles import Font

from referee import Referee
from referee.errors import UnreadableFileError
from referee.ingest.document import Table
from referee.ingest.readers.sheets.number_formats import formatted
from tests.ingest.readers.files import document_in, png, shown, zipped

CARDS = 'Name,Cost,Effect\nGull,3,Steal two coins.\nSquid,8,"Draw, then sink a boat."\n'
ROWS = [
    ("Name", "Cost", "Effect"),
    ("Gull", "3", "Steal two coins."),
    ("Squid", "8", "Draw, then sink a boat."),
]
FACES = "1,Fog\n2,10 coins lost\n3,Swell\n4,Hail\n5,Wind\n6,Calm\n"


def with_delimiter(mark):
    return "".join(mark.join(row) + "\r\n" for row in ROWS)


SAVED = {
    "commas": CARDS,
    "semicolons": with_delimiter(";").encode("cp1252"),
    "tabs": with_delimiter("\t").encode("utf-16"),
    "declared": "\ufeffsep=|\n" + with_delimiter("|"),
    "padded": ",,,,\n" + "".join(f",{line},\n,,,,\n" for line in CARDS.splitlines()),
    "spaces": CARDS.replace(",3,", ", 3, ").replace(',"', ', "'),
    "exported": CARDS.replace("3", "3.0").replace("8", "8E+00"),
    "guarded": CARDS.replace("3", '"=""3"""'),
}


@pytest.mark.parametrize("way", SAVED)
def test_csv_however_it_was_saved(tmp_path, way):
    document = document_in(tmp_path, SAVED[way], "cards.csv")
    assert shown(document) == ROWS
    assert document.blocks()[0].header.values == ROWS[0]


def test_csv_is_known_without_its_suffix_and_prose_is_not_csv(tmp_path):
    assert shown(document_in(tmp_path, CARDS, "cards.txt")) == ROWS
    assert document_in(tmp_path, "Row, then bail\nSail, then tack\nMoor, then rest\n").plain


def test_a_row_is_cited_by_its_lines(tmp_path):
    (table,) = document_in(tmp_path, CARDS.replace("Steal two coins.", '"Steal\ntwo."')).blocks()
    assert [[line.number for line in row.lines] for row in table.rows] == [[1], [2, 3], [4]]


def test_a_row_of_units_is_part_of_the_header(tmp_path):
    (table,) = document_in(tmp_path, CARDS.replace("\n", "\n,coins,\n", 1), "cards.csv").blocks()
    assert table.columns == ("Name", "Cost coins", "Effect")


def test_a_quote_that_is_never_closed(tmp_path):
    with pytest.raises(UnreadableFileError, match="line 3"):
        document_in(tmp_path, CARDS.replace('boat."', "boat.") + "Crab,1,Pinch.\n", "cards.csv")


def test_tables_below_and_beside_each_other(tmp_path):
    text = "Sky,,,Loot,\nd2,Sky,,d2,Find\n1,Fog,,1,Oar\n2,Sun,,2,Net\n\nCard,Cost\nGull,3\n\nRest."
    blocks = document_in(tmp_path, text, "tables.csv").blocks()
    assert [x.header.values if isinstance(x, Table) else x.text for x in blocks] == [
        *("Sky", ("d2", "Sky"), ("Card", "Cost"), "Rest.", "Loot", ("d2", "Find"))
    ]


@pytest.mark.parametrize(
    ("name", "top"),
    [("dice.csv", "D6,Storm"), ("storm.csv", "D6,Result"), ("a.csv", "Storm,\nD6,Result")],
)
def test_a_dice_table_is_named_by_its_header_its_file_or_its_title(tmp_path, home, name, top):
    (tmp_path / name).write_text(f"{top}\n{FACES}")
    referee = Referee(home)
    referee.ingest(tmp_path / name, game="marsh")
    referee.ingest_again("marsh")
    cited = referee.ask("storm, I rolled a 2", game="marsh").citations[0]
    assert (cited.heading, "10 coins lost" in cited.text) == ("Storm", True)


def test_a_card_of_a_list_is_found_by_its_name(tmp_path, home):
    (tmp_path / "cards.csv").write_text(CARDS)
    (referee := Referee(home)).ingest(tmp_path / "cards.csv", game="marsh")
    (cited,) = referee.card("squid", game="marsh").citations
    assert cited.text.startswith("Squid") and "Gull" not in cited.text


@pytest.mark.parametrize(
    ("value", "code", "expected"),
    [
        (3.0, "General", "3"),
        (0.1 + 0.2, "General", "0.3"),
        (2.5, "0", "3"),
        (1200, "#,##0.00", "1200.00"),
        (0.125, "0.0%", "12.5%"),
        (2, "+0;-0;0", "+2"),
        (-2, "+0;-0;0", "-2"),
        (-2, "0;[Red]0", "-2"),
        (-2, "0_);(0)", "(2)"),
        (0, '0;-0;"none"', "none"),
        (5, "00", "05"),
        (3, '0" coins"', "3 coins"),
        (1, '[=1]0" coin";0" coins"', "1 coin"),
        (3, "0\\ [$€-40C]", "3 €"),
        (1.5, "# ?/?", "1 1/2"),
        (34, "0-0", "3-4"),
        (5, ";;;", ""),
        ("Gull", ";;;", ""),
        ("1-2", "@", "1-2"),
        (date(2024, 1, 2), "m-d", "1-2"),
        (date(2024, 1, 2), "dd\\-mmm", "02-Jan"),
        (time(2, 1), "h:mm", "2:01"),
        (True, "General", "TRUE"),
    ],
)
def test_number_formats(value, code, expected):
    assert formatted(value, code) == expected


def saved(book):
    book.save(content := BytesIO())
    return content.getvalue()


def test_a_workbook_gives_only_what_it_shows(tmp_path):
    book = openpyxl.Workbook()
    sheet = book.active
    paid = CellRichText("Pay ", TextBlock(InlineFont(strike=True), "5"), "3")
    for row in (
        ["Name", "Draft", "Odds", "Effect"],
        ["Gull", 9, 0.25, paid],
        ["Hidden", 9, 1, None],
        ["Squid", 9, 0.5, None],
        ["Struck", 9, 1, "No"],
        ["Crab", 9, None, "Gain 2"],
    ):
        sheet.append(row)
    sheet.merge_cells("D2:D4")
    sheet["C2"].number_format = sheet["C4"].number_format = "0%"
    sheet["A2"].comment, sheet["A2"].hyperlink = Comment("Try 9.", "x"), "rules.html"
    sheet.column_dimensions["B"].hidden = sheet.row_dimensions[3].hidden = True
    for cell in sheet[5]:
        cell.font = Font(strike=True)
    sheet.add_image(Image(BytesIO(png("gold"))), "D6")
    sheet.add_image(Image(BytesIO(png("blue", 400))), "F1")
    book.create_sheet("Old").append(["Try", 9])
    book["Old"].sheet_state = "hidden"
    book.create_sheet("Tolls").append(["Pay at each lock."])
    assert shown(document_in(tmp_path, saved(book))) == [
        ("Name", "Odds", "Effect"),
        ("Gull", "25%", "Pay 3"),
        ("Squid", "50%", "Pay 3"),
        ("Crab", "", "Gain 2 [icon A]"),
        *("Tolls", "Pay at each lock."),
    ]


def test_a_formula_gives_its_saved_value_or_a_warning(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Gull", "=1+2", "=2*4"])
    with ZipFile(BytesIO(saved(book))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = re.sub(rb"(?<=1\+2</f>)<v ?(?:/>|></v>)", b"<v>3</v>", parts[sheet])
    document = document_in(tmp_path, zipped(parts))
    assert shown(document) == [("Gull", "3", "(no value)")]
    assert "Sheet!C1" in document.warnings[0]
