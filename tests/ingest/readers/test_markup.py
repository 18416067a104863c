import docx
import pytest
from docx.oxml import parse_xml
from docx.shared import Pt
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from referee.errors import UnreadableFileError
from referee.ingest.options import ReadOptions
from referee.ingest.readers import html, markdown, read, rst
from tests.ingest.reading import kind_of, texts_in

MARKDOWN = """\
---
title: Hidden
---
# Tides

Sail **two** [spaces](sea.html)
at *dawn*.

1. Row
   - hard

| Die | Sea |
|-----|-----|
| 1   | Calm |
"""
RST = """\
.. Hidden

Tides
=====

Sail **two** :ref:`spaces <sea>`
at *dawn*.

#. Row

   - hard

===  ====
Die  Sea
===  ====
1    Calm
===  ====
"""
HTML = """\
<!doctype html><title>Hidden</title><style>p {}</style>
<script>document.write("<p>Hidden")</script>
<h1>Tides</h1>
<p>Sail <b>two</b> <a href="sea.html">spaces</a>
at&nbsp;<i>dawn</i>.
<ol><li>Row
<ul><li>hard</ul></ol>
<table><tr><th>Die<th>Sea
<tr><td>1<td>Calm</table>
"""
BLOCKS = [
    ("heading", 1, "Tides", ()),
    ("text", 0, "Sail two spaces\nat dawn.", ()),
    ("item", 1, "1. Row", ()),
    ("item", 2, "hard", ()),
    ("header_row", 0, "Die Sea", ("Die", "Sea")),
    ("row", 0, "1 Calm", ("1", "Calm")),
]


def summary(document):
    return [
        (kind_of(block), getattr(block, "level", 0), block.text, getattr(block, "values", ()))
        for block in texts_in(document)
    ]


def texts(document):
    return [block.text for block in texts_in(document)]


def assert_true_lines(document, source):
    lines = source.split("\n")
    for line in (line for block in texts_in(document) for line in block.lines):
        assert line.text.split()[-1].strip(".") in lines[line.number - 1], line


@pytest.mark.parametrize("source", [MARKDOWN, RST, HTML], ids=["markdown", "rst", "html"])
def test_each_markup_gives_the_same_blocks_whatever_its_name(tmp_path, source):
    (tmp_path / "rules.txt").write_text(source, encoding="utf-16", newline="\r\n")
    document = read(tmp_path / "rules.txt", ReadOptions())
    assert summary(document) == BLOCKS
    assert_true_lines(document, source)


def test_markdown_as_it_is_written_for_websites():
    source = '!!! note "Mind"\n\n    The **tide**.\n\n<img src="a.png"/>\nGo **now** or<br>never.'
    assert texts(markdown.read(source)) == ["Mind", "The tide.", "Go now or\nnever."]


def test_markdown_keeps_the_numbers_of_a_list():
    assert texts(markdown.read("1. a\n1. b\n5. c")) == ["1. a", "2. b", "5. c"]


def test_rst_tables():
    source = """\
+-----+-------+
| Die | Sea   |
+=====+=======+
| 1   | Calm  |
+-----+-------+
| 2   | Calm  |
+-----+-------+

.. list-table:: Winds
   :header-rows: 1

   * - Roll
     - Wind
   * - 3
     - Gale

.. csv-table::
   :header: "Key", "Sky"

   4, "Fog, thick"
   5, Hail

6
    Snow
"""
    document = rst.read(source)
    assert [getattr(block, "values", ()) or block.text for block in texts_in(document)] == [
        *[("Die", "Sea"), ("1", "Calm"), ("2", "Calm")],
        *["Winds", ("Roll", "Wind"), ("3", "Gale")],
        *[("Key", "Sky"), ("4", "Fog, thick"), ("5", "Hail"), ("6", "Snow")],
    ]
    assert [block.lines[0].number for block in texts_in(document)] == [
        2,
        4,
        6,
        9,
        12,
        14,
        18,
        20,
        21,
        23,
    ]


def test_rst_includes_nothing_and_keeps_unknown_directives(tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("Elsewhere")
    source = f"""\
.. include:: {other}

.. csv-table::
   :file: {other}

.. raw:: html

   <b>Raw</b>

.. only:: html

   .. variant:: For two
      :icon: duo

      Take *four* cards.
"""
    document = rst.read(source)
    assert texts(document) == ["For two", "Take four cards."]
    assert_true_lines(document, source)


def test_a_broken_rst_table_keeps_its_words():
    assert "Calm" in texts(rst.read("==  ==\n1 Calm seas\n==  =="))[0]


def test_a_merged_cell_repeats_in_each_row_and_column():
    source = "<table><tr><td rowspan=2>A<td colspan=2>B<tr><td>C<td>D</table>"
    assert [getattr(block, "values", ()) for block in texts_in(html.read(source))] == [
        ("A", "B", "B"),
        ("A", "C", "D"),
    ]


def test_a_table_that_lays_out_a_page_is_no_table():
    source = "<table><tr><td>Menu<td><h2>Tides</h2><p>Sail.<table><tr><td>1<td>Calm</table></table>"
    roles = [kind_of(block) for block in texts_in(html.read(source))]
    assert roles == ["text", "heading", "text", "row"]


def test_word(tmp_path):
    file = docx.Document()
    file.add_heading("Tides", 2)
    file.add_paragraph("Sail two spaces at dawn, and one more with the wind.")
    file.add_paragraph().add_run("Storms").font.size = Pt(18)
    file.add_paragraph("Row", "List Number")
    file.add_paragraph("Bail", "List Number")
    file.add_paragraph("Pray", "List Bullet")
    table = file.add_table(2, 2)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "Seas"
    table.cell(1, 0).text, table.cell(1, 1).text = "1", "Calm"
    box = "<w:txbxContent><w:p><w:r><w:t>Boxed.</w:t></w:r></w:p></w:txbxContent>"
    drawing = f"""<w:r xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"
        xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"><mc:AlternateContent>
        <mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>"""
    file.add_paragraph("The end.")._p.append(parse_xml(drawing))
    file.save(tmp_path / "rules.bin")
    assert summary(read(tmp_path / "rules.bin", ReadOptions())) == [
        ("heading", 2, "Tides", ()),
        ("text", 0, "Sail two spaces at dawn, and one more with the wind.", ()),
        ("heading", 0, "Storms", ()),
        ("item", 1, "1. Row", ()),
        ("item", 1, "2. Bail", ()),
        ("item", 1, "Pray", ()),
        ("text", 0, "Seas", ()),
        ("row", 0, "1 Calm", ("1", "Calm")),
        ("text", 0, "The end.", ()),
        ("text", 0, "Boxed.", ()),
    ]


PIECES = [
    "<table>",
    "<tr>",
    "<td>",
    "</td>",
    "<li>",
    "<ol>",
    "<dl>",
    "<dt>",
    "<dd>",
    "</p>",
    "<![x",
]
PIECES += [
    "<",
    ">",
    "&#27;",
    "\n",
    "\n\n",
    "   ",
    "# ",
    "- ",
    "1. ",
    "|",
    "**",
    "`",
    "=====",
    "word",
]
PIECES += [".. note:: ", ".. list-table::", ".. |a| replace:: |a|", ":b:", "+---+", "[1]_", "::"]
PIECES += ["[^1]", "[^1]: ", "$$", "<sup>", "<img>", "<math>", "[#]_", ".. [#] ", "<td rowspan=0>"]


@pytest.mark.parametrize("reader", [html, markdown, rst])
@settings(suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_markup_is_read_or_refused(reader, source):
    try:
        document = reader.read(source)
    except UnreadableFileError:
        return
    for block in texts_in(document):
        assert block.lines
        assert "\x1b" not in block.text
        assert all(0 < line.number <= source.count("\n") + 1 for line in block.lines)


@pytest.mark.parametrize(
    ("reader", "source", "expected"),
    [
        (markdown, "Pay ~~3~~ 2 coins.", ["Pay 2 coins."]),
        (html, "<del><p>Pay 3.</p></del><p>Pay 2.<s>Or 4.<p>Sail.", ["Pay 2.", "Sail."]),
        (html, "<ol><li>Row.<li><s>Swim.</s></ol><p>Land.", ["1. Row.", "Land."]),
        (markdown, "Pay a toll<sup>1</sup>.", ["Pay a toll^1."]),
        (html, "<p>Pay 2<sup>1</sup> on the 1<sup>st</sup> day.", ["Pay 2^1 on the 1st day."]),
    ],
)
def test_struck_text_and_raised_digits_change_no_number(reader, source, expected):
    assert texts(reader.read(source)) == expected


def test_the_same_in_word(tmp_path):
    file = docx.Document()
    paragraph = file.add_paragraph("Pay ")
    paragraph.add_run("3").font.strike = True
    paragraph.add_run("2")
    paragraph.add_run("1").font.superscript = True
    file.save(tmp_path / "rules.docx")
    assert texts(read(tmp_path / "rules.docx", ReadOptions())) == ["Pay 2^1"]


def test_a_word_file_without_a_body_is_damaged(tmp_path):
    file = docx.Document()
    file.element.remove(file.element.body)
    file.save(tmp_path / "rules.docx")
    with pytest.raises(UnreadableFileError, match="damaged"):
        read(tmp_path / "rules.docx", ReadOptions())


@pytest.mark.parametrize("reader", [markdown, rst])
def test_a_long_ruler_or_list_is_not_taken_for_nesting(reader):
    assert len(texts(reader.read("- Row.\n\n  - Hard.\n\n" * 150 + "*" * 150))) >= 300


def test_html_is_nested_as_a_browser_would():
    source = "<ul>" + "<li><font size=2>Row." * 300 + "</ul><table><td><div>1<td>Calm</table>"
    *items, row = texts_in(html.read(source))
    assert ({item.level for item in items}, len(items), row.values) == ({1}, 300, ("1", "Calm"))


def test_html_lines_are_counted_through_what_is_not_shown():
    source = (
        "\n\nAhoy<!--\n\n-->\nRow<a\nhref=x>\nBail</a\n>\nSail<style>\n\n</style>\nTack<pre>\nMoor"
    )
    document = html.read(source)
    assert len(document.lines()) == 6
    assert_true_lines(document, source)


def test_markdown_lines_are_counted_through_html_and_code():
    source = "<div>\nAhoy\n</div>\n\n```\nRow\n```\n\n> Bail  \n> `a\n> b`\n\n[x]: y\n\n1.\n   Sail"
    assert [line.number for line in markdown.read(source).lines()] == [2, 6, 9, 10, 16]
