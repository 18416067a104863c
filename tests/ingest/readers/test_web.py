"""HTML, EPUB, MHTML, Markdown and reST give what a browser shows."""

from email.message import EmailMessage

import pytest

from referee import Referee
from referee.errors import UnreadableFileError
from referee.ingest.document import Margin
from referee.ingest.readers import html, limits, markdown, rst
from tests.ingest.readers.files import document_in, png, shown, zipped

SHEET = """<style>
.old { text-decoration: line-through }  body.short .long, #draft { display: none }
.shown { display: inline !important }  .up { vertical-align: super }
.wide { display: none }  @media (min-width: 700px) { .wide { display: inline } }
@media print { .screen { display: none } }  @media (max-width: 500px) { .wide { display: none } }
.minus::before { content: "\\2212" }  .coin::before { content: "\\e901" }  a:unknown { color: red }
.sprite { background: url(gem.png); text-indent: -9999px }
</style><body class=short>"""


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<span class=old><b>5</b></span>3", "3"),
        ("<span class=long>5</span><span id=draft>9</span>3", "3"),
        ("<span id=draft class=shown>3</span>", "3"),
        ("<span class='wide screen'>3</span>", "3"),
        ("<span hidden>5</span><template>9</template>3", "3"),
        ("<span style='visibility:hidden'>5<b style='visibility:visible'>3</b></span>", "3"),
        ("<span style='opacity:0'>5</span><span style='font-size:0'>9</span>3", "3"),
        ("<span style='position:absolute;left:-9999px'>5</span>3", "3"),
        ("<font color=white>5</font><b style='color:#fff;background:navy'>3</b>", "3"),
        ("3<span role=doc-pagebreak>12</span>", "3"),
        ("5\u03363", "3"),
        ("<ruby>3<rt>5</rt></ruby>", "3"),
        ("<input value=3><input type=hidden value=5>", "3"),
        ("<select><option>5<option selected>3</select>", "3"),
        ("<span class=minus>2</span>", "−2"),
        ("2<font face=Symbol>´</font>3", "2×3"),
        ("2<span class=up>3</span>", "2^3"),
        ("1<sup>1</sup>/<sub>2</sub>", "1 1/2"),
        ("<sup>1</sup>3", "1 3"),
        ("<math><mn>1</mn><mfrac><mn>1</mn><mn>2</mn></mfrac></math>", "1 1/2"),
        ("<math><msup><mn>2</mn><mn>3</mn></msup><annotation>2^3</annotation></math>", "2^3"),
        ("<span class=katex><math><mn>3</mn></math><span>3</span></span>", "3"),
        ("3<img src=a alt=coins>", "3 coins"),
        ("3 <img src=a title=coin> coins", "3 coins"),
        ("3<img src=a alt=''><img src=b><img src=a alt=a.png>", "3 [icon A] [icon B] [icon A]"),
        ("3 <img src=a alt=Map height=400><img src=b width=1 height=1>", "3"),
        ("3 <i class='fa fa-gem'></i>", "3 [icon A]"),
        ("3 <span class=coin></span>", "3 [icon A]"),
        ("3 <span class=sprite>gems</span>", "3 gems"),
        ("3 <svg><title>gems</title></svg> <svg><use href=#a /></svg>", "3 gems [icon A]"),
    ],
)
def test_a_number_is_the_one_that_shows(markup, expected):
    assert shown(html.read(f"{SHEET}<p>Pay {markup} now.")) == [f"Pay {expected} now."]


def test_what_a_click_unfolds_is_read_and_a_closed_dialog_is_not():
    source = """<style>.collapse { display: none }</style><dialog>Cookies?</dialog>
        <details><summary>Tolls?</summary>Pay 3.</details><dialog open>Row.</dialog>
        <a data-bs-toggle=collapse href=#a>Ties?</a><p class=collapse id=a>Share."""
    assert shown(html.read(source)) == ["Tolls?", "Pay 3.", "Row.", "Ties?", "Share."]


def test_a_page_that_hides_much_says_so():
    (warning,) = html.read(f"<p>Row.<div hidden><p>{'Sail on. ' * 100}").warnings
    assert "hidden" in warning


def test_style_sheets_past_the_limit_are_left_with_a_warning():
    document = html.read(f"<style>{' ' * limits.STYLE_BYTES}</style><p>Row.")
    assert (shown(document), "style sheets" in document.warnings[0]) == (["Row."], True)


def test_hundreds_of_tags_left_open():
    assert shown(html.read("<span>Row. " * 500)) == [" ".join(["Row."] * 500)]


@pytest.mark.parametrize("letter", ["<div style='float:left'>B</div>", "<img alt=B height=90>"])
def test_a_drop_cap_joins_its_word(letter):
    assert shown(html.read(f"<div>{letter}arges pay.</div>")) == ["Barges pay."]


def test_a_menu_is_a_margin():
    menu, _ = html.read("<nav><a href=/>Home</a> <a href=/shop>Shop</a></nav>Row.").blocks()
    assert isinstance(menu, Margin)


@pytest.mark.parametrize(
    ("source", "labels"),
    [
        ("<ol start=-1><li>x<li>x<li value=7>x<li>x", "-1. 0. 7. 8."),
        ("<ol reversed><li>x<li hidden>x<li>x", "2. 1."),
        ("<ol type=I start=4><li>x<ol type=a><li>x<li>x</ol><li>x", "IV. a. b. V."),
        ("<ol style='list-style: lower-alpha' start=26><li>x<li>x", "z. aa."),
        ("<ol><li>x<ul><li></ul><li><s>x</s><li>x", "1. 3."),
        (
            "<style>ol { counter-reset: n; list-style: none }"
            "li::before { counter-increment: n; content: counters(n, '.') ')' }</style>"
            "<ol><li>x<ol><li>x<li>x</ol><li>x",
            "1) 1.1) 1.2) 2)",
        ),
    ],
)
def test_list_labels(source, labels):
    assert shown(html.read(source)) == [f"{label} x" for label in labels.split()]


def test_a_row_that_is_mostly_covered_from_above_is_cited_by_its_own_line():
    source = "<table><tr><td>1<td rowspan=0>Lose 1\n<tr><td>2\n<tr><td>3</table>"
    (table,) = html.read(source).blocks()
    assert [(row.text, row.lines[-1].number) for row in table.rows] == [
        (f"{number} Lose 1", number) for number in (1, 2, 3)
    ]


NOTED = ["Pay 3 coins. (Note: Twice for two.) Then sail.", "It ends."]


@pytest.mark.parametrize(
    ("reader", "source"),
    [
        (
            html,
            "<p>Pay 3<sup><a id=back href=#n>1</a></sup> coins. Then sail.<p>It ends."
            "<ol><li id=n>Twice for two. <a href=#back>↩</a></ol>",
        ),
        (markdown, "Pay 3[^a] coins. Then sail.\n\n[^a]: Twice for two.\n\nIt ends."),
        (rst, "Pay 3 [#]_ coins. Then sail.\n\nIt ends.\n\n.. [#] Twice for two."),
    ],
)
def test_a_note_follows_the_sentence_that_it_annotates(reader, source):
    assert shown(reader.read(source)) == NOTED


def test_a_note_leaves_a_title_and_a_rows_key_bare():
    source = "# Sky[^a]\n\n|d6|Sky|\n|-|-|\n|1[^b]|Fog|\n\n[^a]: At dawn.\n[^b]: Or less."
    assert shown(markdown.read(source)) == [
        *("Sky", "(Note: At dawn.)", ("d6", "Sky"), ("1", "Fog (Note: Or less.)"))
    ]


@pytest.mark.parametrize(
    ("reader", "source", "expected"),
    [
        (markdown, "Pay ~5~ 3 on 1~3 or 4~6.", ["Pay 3 on 1~3 or 4~6."]),
        (markdown, "Pay $2 \\times \\frac{L}{3}$, or $5 or 6$.", ["Pay 2 × L/3, or $5 or 6$."]),
        (markdown, "![Map](m.png)\nPay 3 ![](a.png). ![](b.png)", ["Pay 3 [icon A]."]),
        (markdown, "3. Row\n3. Bail", ["3. Row", "4. Bail"]),
        (rst, ".. role:: strike\n\nPay :strike:`5` 2\\ :sup:`3`.", ["Pay 2^3."]),
        (rst, "Pay 3 |c|.\n\n.. |c| image:: c.png\n   :alt: coins", ["Pay 3 coins."]),
        (rst, ".. class:: hidden\n\nTry 9.\n\n(b) Row\n(c) Bail", ["(b) Row", "(c) Bail"]),
        (rst, ".. sectnum::\n\nFog\n===\n\nRain\n====\n", ["1 Fog", "2 Rain"]),
    ],
)
def test_markdown_and_rst(reader, source, expected):
    assert shown(reader.read(source)) == expected


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [("windows-1250", "cp1250"), ("iso-8859-2", "iso8859-2"), ("windows-1250", "utf-8")],
)
def test_a_declared_charset_counts_unless_the_page_is_unicode(tmp_path, declared, encoding):
    page = f'<html><meta http-equiv=content-type content="text/html; charset={declared}"><p>7 łódź'
    assert shown(document_in(tmp_path, page.encode(encoding))) == ["7 łódź"]


def epub(**more):
    def chapter(body):
        head = '<head><title/><link rel="stylesheet" href="../look.css"/></head>'
        return f'<html xmlns="http://www.w3.org/1999/xhtml">{head}<body>{body}</body></html>'

    mark = '<a epub:type="noteref" href="a%20z.xhtml#n">1</a>'
    return {
        "META-INF/container.xml": '<c><rootfile full-path="book/book.opf"/></c>',
        "book/book.opf": '<p><item id="a" href="text/a%20z.xhtml"/>'
        '<item id="b" href="text/b.xhtml"/><itemref idref="b"/><itemref idref="a"/></p>',
        "book/look.css": ".old { display: none }",
        "book/text/a z.xhtml": chapter('<p>It ends.</p><aside id="n">Twice for two.</aside>'),
        "book/text/b.xhtml": chapter(f'<p>Pay <b class="old">5</b>3{mark} coins. Then sail.</p>'),
        "book/text/unused.xhtml": chapter("<p>Try 9.</p>"),
    } | more


def test_an_epub_follows_its_spine_its_styles_and_its_notes(tmp_path):
    assert shown(document_in(tmp_path, zipped(epub()))) == NOTED


def test_an_epub_that_lacks_a_chapter_or_is_locked(tmp_path):
    parts = epub()
    del parts["book/text/a z.xhtml"]
    assert "a z.xhtml is missing" in document_in(tmp_path, zipped(parts)).warnings[0]
    parts["META-INF/encryption.xml"] = '<e><CipherReference URI="book/text/b.xhtml"/></e>'
    with pytest.raises(UnreadableFileError, match="DRM"):
        document_in(tmp_path, zipped(parts))


PAGE = """<html><link rel=stylesheet href="Rules_files/a.css">
<p>Payé <b class=old>5</b>3 <img src="Rules_files/a.png"> or 2 <img src="Rules_files/b.png">.
<p><img src="Rules_files/map.png" alt="Map">Sail on."""
ASSETS = {
    "Rules_files/a.css": b'@import "b.css";',
    "Rules_files/b.css": b".old { display: none }",
    "Rules_files/a.png": png("gold"),
    "Rules_files/b.png": png("gold"),
    "Rules_files/map.png": png("blue", 400),
    "Rules_files/advert.html": b"<p>Buy now.</p>",
}
SAVED = ["Payé 3 [icon A] or 2 [icon A].", "Sail on."]


def mhtml():
    def at(name):
        return [f"Content-Location: https://marsh.invalid/{name}"]

    archive = EmailMessage()
    archive.set_content(PAGE, "html", "cp1252", "quoted-printable", headers=at("Rules.html"))
    for name, content in ASSETS.items():
        archive.add_related(content, "application", "octet-stream", headers=at(name))
    return archive.as_bytes()


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
def test_a_page_saved_as_one_file(tmp_path, line_end):
    assert shown(document_in(tmp_path, mhtml().replace(b"\n", line_end))) == SAVED


def test_a_web_archive_whose_lines_were_padded(tmp_path):
    padded = mhtml().replace(b"=\n", b"=  \n").replace(b"printable\n", b"printable  \n")
    assert shown(document_in(tmp_path, padded)) == SAVED


def test_a_web_archive_cut_short(tmp_path):
    with pytest.raises(UnreadableFileError, match="cut short"):
        document_in(tmp_path, mhtml().partition(b"Sail")[0])


def test_a_zipped_page(tmp_path):
    assert shown(document_in(tmp_path, zipped({"Rules.html": PAGE} | ASSETS))) == SAVED


@pytest.mark.parametrize("given", [["."], ["Rules.html"], ["Rules.html", "Rules_files"]])
def test_a_saved_page_is_read_again_without_its_folder(tmp_path, home, given):
    (folder := tmp_path / "saved" / "Rules_files").mkdir(parents=True)
    for name, content in (ASSETS | {"Rules.html": PAGE.encode()}).items():
        (folder.parent / name).write_bytes(content)
    referee, paths = Referee(home), [folder.parent / name for name in given]
    (added,) = referee.ingest(paths, game="marsh").ingested
    assert added.path == str(folder.parent / "Rules.html")
    assert [each.change for each in referee.ingest(paths, game="marsh").ingested] == ["unchanged"]
    folder.parent.rename(tmp_path / "gone")
    assert not referee.ingest_again("marsh").failures
    passages = referee.export("marsh").passages
    assert " ".join(each.text for each in passages) == " ".join(SAVED)
    assert passages[0].lines[0] == 2
