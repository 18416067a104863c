"""A Word file gives what Word shows: no less, and nothing that it hides."""

import pytest

from referee.ingest.document import Margin
from tests.ingest.readers.files import document_in, png, shown, zipped

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006"
NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    f'xmlns:m="{OFFICE}/math" xmlns:r="{OFFICE}/relationships" xmlns:a="urn:drawing"'
)


def links(targets):
    listed = (
        f'<Relationship Id="{id}" Type="{OFFICE}/relationships/{id}" Target="{target}"/>'
        for id, target in targets.items()
    )
    return f"<Relationships>{''.join(listed)}</Relationships>"


def parts_of(body, files=None, **parts):
    parts = {"document": f"<w:body>{body}</w:body>", **parts}
    targets = {name: f"{name}.xml" for name in parts} | {name: name for name in files or {}}
    return {
        "_rels/.rels": links({"officeDocument": "word/document.xml"}),
        "word/_rels/document.xml.rels": links(targets),
        **{f"word/{name}.xml": f"<w:x {NAMESPACES}>{xml}</w:x>" for name, xml in parts.items()},
        **{f"word/{name}": content for name, content in (files or {}).items()},
    }


@pytest.fixture
def word(tmp_path):
    return lambda *body, **parts: shown(
        document_in(tmp_path, zipped(parts_of("".join(body), **parts)))
    )


def r(text, look=""):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>"


def p(*runs, look=""):
    content = (run if run.startswith("<") else r(run) for run in runs)
    return f"<w:p><w:pPr>{look}</w:pPr>{''.join(content)}</w:p>"


def v(name, value):
    return f'<w:{name} w:val="{value}"/>'


def field(code, result="", data=""):
    def mark(kind, inside=""):
        return f'<w:r><w:fldChar w:fldCharType="{kind}">{inside}</w:fldChar></w:r>'

    code = code if code.startswith("<") else f"<w:r><w:instrText>{code}</w:instrText></w:r>"
    return mark("begin", data) + code + (result and mark("separate") + r(result)) + mark("end")


def m(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


STYLES = f"""
<w:style w:styleId="Old"><w:rPr><w:strike/></w:rPr></w:style>
<w:style w:styleId="Older">{v("basedOn", "Old")}</w:style>
<w:style w:styleId="Aside"><w:rPr><w:vanish/></w:rPr></w:style>
<w:style w:styleId="Up"><w:rPr>{v("vertAlign", "superscript")}</w:rPr></w:style>"""
MENU = f"<w:ffData><w:ddList>{v('result', 1)}{v('listEntry', 5)}{v('listEntry', 3)}</w:ddList>"
HALF = f"<m:f><m:num>{m('L+1')}</m:num><m:den>{m('2')}</m:den></m:f>"
SQUARE = f"<m:sSup><m:e><m:d><m:e>{m('L-1')}</m:e></m:d></m:e><m:sup>{m('2')}</m:sup></m:sSup>"
INLINE = {
    "struck by an inherited style": (r("5", v("rStyle", "Older")) + r("3"), "3"),
    "unstruck by itself": (r("3", v("rStyle", "Old") + v("strike", 0)), "3"),
    "hidden by a style": (r("5", v("rStyle", "Aside")) + r("3"), "3"),
    "white": (r("5", v("color", "FFFFFF")) + r("3"), "3"),
    "white on black": (r("3", v("color", "FFFFFF") + '<w:shd w:fill="000000"/>'), "3"),
    "changed": (f"<w:del>{r('5')}</w:del><w:ins>{r('3')}</w:ins>", "3"),
    "moved": (f"<w:moveFrom>{r('5')}</w:moveFrom><w:moveTo>{r('3')}</w:moveTo>", "3"),
    "once struck": (r("3", "<w:rPrChange><w:rPr><w:strike/></w:rPr></w:rPrChange>"), "3"),
    "symbol": ('<w:r><w:sym w:font="Symbol" w:char="F02D"/></w:r>' + r("2"), "−2"),
    "symbol font": (r("2") + r("´", '<w:rFonts w:ascii="Symbol"/>') + r("3"), "2×3"),
    "arrow": (r("2") + r("\uf0e0", '<w:rFonts w:ascii="Wingdings"/>') + r("3"), "2→3"),
    "dingbat": (r("3") + r("Y", '<w:rFonts w:ascii="Webdings"/>'), "3 [icon A]"),
    "symbol field": (r("2") + field('SYMBOL 180 \\f "Symbol"') + r("3"), "2×3"),
    "field": (field("FORMTEXT", "3"), "3"),
    "field in a field's code": (field(field("REF a", "5"), "3"), "3"),
    "drop-down": (field("FORMDROPDOWN", data=f"{MENU}</w:ffData>"), "3"),
    "content control": (f"<w:sdt><w:sdtContent>{r('3')}</w:sdtContent></w:sdt>", "3"),
    "empty control": (f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>{r('Click')}</w:sdt>", "…"),
    "fraction": (f"<m:oMath>{m('1')}{HALF}</m:oMath>", "1(L+1)/2"),
    "power": (f"<m:oMath>{SQUARE}{m('3')}</m:oMath>", "(L-1)^2 3"),
    "raised by a style": (r("2") + r("1", v("rStyle", "Up")) + r("0", v("rStyle", "Up")), "2^10"),
    "raised by hand": (r("2") + r("1", v("position", 6)), "2^1"),
    "lowered": (r("10") + r("2", v("vertAlign", "subscript")), "10_2"),
}


@pytest.mark.parametrize("case", INLINE)
def test_a_number_is_the_one_that_shows(word, case):
    markup, expected = INLINE[case]
    assert word(p("Pay ", markup, " now."), styles=STYLES) == [f"Pay {expected} now."]


def test_a_paragraph_hidden_by_its_style(word):
    assert word(p("Try 9.", look=v("pStyle", "Aside")), p("Pay 3."), styles=STYLES) == ["Pay 3."]


def test_a_drop_cap_and_a_deleted_paragraph_end_join_what_follows(word):
    capital = p(r("B", v("sz", 110)), look='<w:framePr w:dropCap="drop"/>')
    cut = p("arges pay ", look="<w:rPr><w:del/></w:rPr>")
    assert word(capital, cut, p("3 coins.")) == ["Barges pay 3 coins."]


def level(depth, style, text, more=""):
    settings = v("start", 1) + v("numFmt", style) + v("lvlText", text) + more
    return f'<w:lvl w:ilvl="{depth}">{settings}</w:lvl>'


NUMBERING = f"""
<w:abstractNum w:abstractNumId="0">{level(0, "decimal", "%1.")}{level(1, "decimal", "%1.%2")}
  {level(2, "lowerLetter", "(%3)")}{level(3, "upperRoman", "%4)", v("lvlRestart", 0))}
</w:abstractNum>
<w:num w:numId="1">{v("abstractNumId", 0)}</w:num>
<w:num w:numId="2">{v("abstractNumId", 0)}</w:num>
<w:num w:numId="3">{v("abstractNumId", 0)}
  <w:lvlOverride w:ilvl="0">{v("startOverride", 7)}</w:lvlOverride></w:num>"""


def item(text, depth=0, list_id=1, look=""):
    return p(text, look=f"<w:numPr>{v('ilvl', depth)}{v('numId', list_id)}</w:numPr>{look}")


@pytest.mark.parametrize(
    ("items", "labels"),
    [
        ([(0, 1), (1, 1), (0, 1), (1, 1), (2, 1), (2, 1)], "1. 1.1 2. 2.1 (a) (b)"),
        ([(3, 1), (0, 1), (3, 1)], "I) 2. II)"),
        ([(0, 1), (0, 2), (0, 3), (0, 3)], "1. 2. 7. 8."),
    ],
    ids=["levels", "a level that never restarts", "lists that go on or start anew"],
)
def test_list_labels(word, items, labels):
    read = word(*(item("Row.", *each) for each in items), numbering=NUMBERING)
    assert read == [f"{label} Row." for label in labels.split()]


def test_a_deleted_item_has_no_number_and_a_struck_one_keeps_it(word):
    deleted = item(f"<w:del>{r('Swim.')}</w:del>", look="<w:rPr><w:del/></w:rPr>")
    items = item("Row."), deleted, item("Bail."), item(r("Dive.", "<w:strike/>")), item("Land.")
    assert word(*items, numbering=NUMBERING) == ["1. Row.", "2. Bail.", "4. Land."]


def test_headings_are_numbered_through_their_style(word):
    style = f'<w:style w:styleId="H">{v("name", "heading 1")}<w:pPr><w:numPr>{v("numId", 3)}'
    headings = (p(text, look=v("pStyle", "H")) for text in ("Fog", "Rain"))
    read = word(*headings, numbering=NUMBERING, styles=f"{style}</w:numPr></w:pPr></w:style>")
    assert read == ["7. Fog", "8. Rain"]


def row(*cells, look=""):
    written = (f"<w:tc><w:tcPr>{merge}</w:tcPr>{text}</w:tc>" for text, merge in cells)
    return f"<w:tr><w:trPr>{look}</w:trPr>{''.join(written)}</w:tr>"


def test_merged_deleted_and_numbered_cells(word):
    number = item("<w:r/>"), ""
    rows = (
        row(number, (p("Rain"), ""), (p("Lose 1"), v("vMerge", "restart"))),
        row(number, (p("Hail"), ""), (p(), "<w:vMerge/>")),
        row(number, (p("Snow"), ""), (p("Lose 9"), ""), look="<w:del/>"),
        row(number, (p("Calm"), v("gridSpan", 2))),
        row((p("Sun"), ""), (p("Go"), ""), look=v("gridBefore", 1)),
    )
    assert word("<w:tbl>", *rows, "</w:tbl>", numbering=NUMBERING) == [
        ("1.", "Rain", "Lose 1"),
        ("2.", "Hail", "Lose 1"),
        ("3.", "Calm", "Calm"),
        ("", "Sun", "Go"),
    ]


@pytest.mark.parametrize("kind", ["footnote", "endnote"])
def test_a_note_follows_the_sentence_that_it_annotates(word, kind):
    notes = {f"{kind}s": f'<w:{kind} w:id="2">{p("Twice for two.")}</w:{kind}>'}
    mark = f'<w:r><w:{kind}Reference w:id="2"/></w:r>'
    assert word(p("Pay 3", mark, " coins. Then sail."), p("It ends."), **notes) == [
        "Pay 3 coins. (Note: Twice for two.) Then sail.",
        "It ends.",
    ]


def picture(file, pixels=16, alt=""):
    inside = f'<a:extent cy="{pixels * 9525}"/><a:docPr descr="{alt}"/><a:blip r:embed="{file}"/>'
    return f"<w:r><w:drawing><a:inline>{inside}</a:inline></w:drawing></w:r>"


def test_icons_leave_a_mark_and_illustrations_none(word):
    files = {"coin.png": png("gold"), "copy.png": png("gold"), "gem.png": png("red")}
    paid = p("Pay 3", picture("coin.png"), " or 1", picture("gem.png", alt="image2.png"), ".")
    gained = p("Gain 2", picture("copy.png"), " and a ", picture("gem.png", alt="ruby"), ".")
    assert word(paid, p(picture("gem.png", 400, "A map")), gained, files=files) == [
        "Pay 3 [icon A] or 1 [icon B].",
        "Gain 2 [icon A] and a ruby.",
    ]


def test_a_page_header_is_a_margin_without_its_watermark(tmp_path):
    header = p("Marsh, 2nd edition", '<w:r><w:pict><a:textpath string="DRAFT"/></w:pict></w:r>')
    body = p("Pay 3.") + '<w:sectPr><w:headerReference r:id="header"/></w:sectPr>'
    *_, margin = document_in(tmp_path, zipped(parts_of(body, header=header))).blocks()
    assert (type(margin), margin.text) == (Margin, "Marsh, 2nd edition")


def test_an_embedded_web_page(word):
    files = {"part.html": "<p>Pay <s>5</s>3."}
    assert word('<w:altChunk r:id="part.html"/>', p("Sail."), files=files) == ["Pay 3.", "Sail."]


def test_strict_open_xml(tmp_path):
    strict = {
        name: xml.replace("schemas.openxmlformats.org/", "purl.oclc.org/ooxml/").replace(
            "/2006", ""
        )
        for name, xml in parts_of(p("Pay 3.")).items()
    }
    assert shown(document_in(tmp_path, zipped(strict))) == ["Pay 3."]
