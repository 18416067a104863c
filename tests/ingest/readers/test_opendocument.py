"""An OpenDocument text or spreadsheet gives what LibreOffice shows."""

import pytest

from referee.errors import UnreadableFileError
from tests.ingest.readers.files import document_in, png, shown, zipped

NAMESPACES = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in {"o": "office", "t": "text", "s": "style", "d": "drawing"}.items()
)
STYLES = """
<s:style s:name="Old" s:family="text"><s:p s:text-line-through-style="solid"/></s:style>
<s:style s:name="Older" s:family="text" s:parent-style-name="Old"/>
<s:style s:name="Up" s:family="text"><s:p s:text-position="super 58%"/></s:style>
<s:style s:name="Sign" s:family="text"><s:p s:font-name="Symbol"/></s:style>
<s:style s:name="Aside" s:family="paragraph"><s:p t:display="none"/></s:style>
<s:style s:name="Off" s:family="table"><s:p t:display="false"/></s:style>
<t:outline-style><t:l t:level="1" s:num-format="I" s:num-suffix="."/></t:outline-style>
<t:list-style s:name="L"><t:l t:level="1" s:num-format="1" s:num-suffix="." t:start-value="2"/>
  <t:l t:level="2" s:num-format="a" t:display-levels="2"/></t:list-style>"""
FILES = {
    "coin.png": png("gold"),
    "Object 1/content.xml": "<math><mfrac><mi>L</mi><mn>2</mn></mfrac></math>",
}


def file_of(body, kind="text"):
    content = f"<o:x {NAMESPACES}>{STYLES}<o:body><o:{kind}>{body}</o:{kind}></o:body></o:x>"
    return {
        "mimetype": f"application/vnd.oasis.opendocument.{kind}",
        "content.xml": content,
    } | FILES


@pytest.fixture
def read(tmp_path):
    return lambda *given: shown(document_in(tmp_path, zipped(file_of(*given))))


def span(style, text):
    return f'<t:span t:style-name="{style}">{text}</t:span>'


COIN = '<d:frame s:height="0.5cm"><d:image s:href="coin.png"/>{}</d:frame>'
DELETED = '<t:change-start t:change-id="c"/>5<t:change-end t:change-id="c"/>'
CHANGES = '<t:tracked-changes><t:changed-region t:id="c"><t:deletion><t:p>9</t:p></t:deletion>'


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (span("Older", 5) + "3", "3"),
        (DELETED + "3", "3"),
        ("3<o:annotation><t:p>Try 9.</t:p></o:annotation>", "3"),
        ('<t:hidden-text t:is-hidden="true">5</t:hidden-text><t:text-input>3</t:text-input>', "3"),
        ("2" + span("Up", 3), "2^3"),
        ("2" + span("Sign", "´") + "3", "2×3"),
        ("2<t:s/>or<t:tab/>3", "2 or 3"),
        ('<d:frame><d:object s:href="./Object 1"/><d:image/></d:frame>', "L/2"),
        ("3" + COIN.format(""), "3 [icon A]"),
        ("3" + COIN.format("<s:title>coins</s:title>"), "3 coins"),
    ],
)
def test_a_number_is_the_one_that_shows(read, markup, expected):
    body = f"{CHANGES}</t:changed-region></t:tracked-changes><t:p>Pay {markup} now.</t:p>"
    assert read(body) == [f"Pay {expected} now."]


def test_hidden_blocks_notes_and_boxes(read):
    note = "<t:note><t:note-citation>1</t:note-citation><t:note-body><t:p>Or 4.</t:p></t:note-body>"
    assert read(
        '<t:p t:style-name="Aside">Try 9.</t:p>'
        '<t:section t:display="none"><t:p>No.</t:p></t:section>'
        f"<t:p>Pay 3{note}</t:note> <d:frame><d:text-box><t:p>Boxed.</t:p></d:text-box></d:frame>"
        "coins.</t:p>"
    ) == ["Pay 3 coins. (Note: Or 4.)", "Boxed."]


def test_lists_and_headings_are_numbered(read):
    def items(*contents, attributes=""):
        listed = "".join(f"<t:list-item><t:p>Row.</t:p>{each}</t:list-item>" for each in contents)
        return f'<t:list t:style-name="L" {attributes}>{listed}</t:list>'

    body = (
        items("", items("", "")) + items("", attributes='t:continue-numbering="true"') + items("")
    )
    assert read(f'<t:h t:outline-level="1">Oars</t:h>{body}') == [
        "I. Oars",
        *(f"{label} Row." for label in ("2.", "3.", "3.a", "3.b", "4.", "2.")),
    ]


def cell(text, attributes=""):
    return f"<t:table-cell {attributes}><t:p>{text}</t:p></t:table-cell>"


TABLE = f"""<t:table t:name="Sheet1">
<t:table-row>{cell(1)}{cell("Lose 1", 't:number-rows-spanned="2"')}</t:table-row>
<t:table-row>{cell(2)}<t:covered-table-cell/></t:table-row>
<t:table-row t:visibility="collapse">{cell(9)}{cell("No")}</t:table-row>
<t:table-row>{cell(3, 't:number-columns-repeated="2"')}</t:table-row>{{}}</t:table>"""


def test_a_table_and_a_sheet_give_the_same_rows(read):
    rows = [("1", "Lose 1"), ("2", "Lose 1"), ("3", "3")]
    padding = '<t:table-row t:number-rows-repeated="1048570"><t:table-cell/></t:table-row>'
    hidden = f'<t:table t:style-name="Off"><t:table-row>{cell("No")}</t:table-row></t:table>'
    assert read(TABLE.format("")) == rows
    assert read(TABLE.format(padding) + hidden, "spreadsheet") == rows


def test_a_locked_file(tmp_path):
    locked = file_of("") | {"META-INF/manifest.xml": "<encryption-data/>"}
    with pytest.raises(UnreadableFileError, match="password"):
        document_in(tmp_path, zipped(locked))
