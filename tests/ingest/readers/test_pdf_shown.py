"""What a PDF page hides is left out, and what it shows is kept."""

import pytest

from tests.ingest.readers.pdfs import RULE, book, stream, text, texts

TOLL = "A barge pays 3 coins at each lock."
# In 12-point Helvetica from x = 50, the number of the toll stands from 124 to 130.7.
GAP = "BT /F 12 Tf 50 700 Td (A barge pays) Tj 84 0 Td (coins at each lock.) Tj ET "
FORM = "/Subtype /Form /BBox [0 0 600 800]"
LAYERS = "/OCProperties << /OCGs [101 0 R] /D << /OFF [101 0 R] >> >>"


def at(words, x=50, y=700, style=""):
    return text(words, f"1 0 0 1 {x} {y}", style)


def read(folder, content, **parts):
    return " ".join(texts(book(folder, content + text(), **parts)))


OLD = at("A barge pays 5 coins at each lock.")
FERRY = "The ferry is free."
NEW_NUMBER = at("3", 124)


@pytest.mark.parametrize(
    "content",
    [
        OLD + "q 1 g 123 697 9 14 re f Q " + NEW_NUMBER,
        OLD + "q 9 0 0 14 123 697 cm /I Do Q " + NEW_NUMBER,
        OLD + "q 1 g 45 695 300 18 re f Q " + at(TOLL),
        OLD + "q 1 G 14 w 123 704 m 132 704 l S Q " + NEW_NUMBER,
        at(TOLL) + at(FERRY, y=680) + "45 675 200 18 re f ",
        "q 0 695 600 20 re W n " + at(TOLL) + at(FERRY, y=680) + "Q ",
        "q 0 695 237 20 re W n " + at(f"{TOLL} {FERRY}") + "Q ",
        "q 0 687.5 600 40 re W n " + at(TOLL) + at(FERRY, y=680) + "Q ",
        at(TOLL) + at(FERRY, y=680, style="1 g"),
        at(TOLL) + "q 0 0 .5 rg 45 675 200 18 re f " + at(FERRY, y=680) + "Q ",
        at(TOLL) + at(FERRY, y=680, style="/Clear gs"),
        at(TOLL) + text(FERRY, ".05 0 0 .05 50 680"),
        at(TOLL) + at(RULE * 2, y=400, style="3 Tr"),
        at(TOLL) + "/OC /Off BDC " + at("Une barge paie 5 sous par passage.") + "EMC ",
        at(TOLL) + "/X Do ",
    ],
    ids=[
        *("white box", "image", "line redrawn", "thick stroke", "black bar"),
        *("clipped line", "clipped end", "clipped to a sliver"),
        *("white on white", "blue on blue", "transparent", "speck", "invisible"),
        *("layer", "form in a layer"),
    ],
)
def test_hidden_text_is_left_out(tmp_path, content):
    more = [stream(at(FERRY, y=680), f"{FORM} /OC 101 0 R"), "<< /Type /OCG /Name (French) >>"]
    resources = "/Properties << /Off 101 0 R >> /ExtGState << /Clear << /ca 0 >> >>"
    found = read(tmp_path, content, more=more, resources=resources, catalog=LAYERS)
    assert found == f"{TOLL} {RULE}"


@pytest.mark.parametrize(
    "content",
    [
        "45 695 300 18 re f " + at(TOLL, style="1 g"),
        at(TOLL) + "q /Half gs 1 1 0 rg 45 695 300 18 re f Q ",
        at(TOLL) + "q /Multiply gs 1 1 0 rg 45 695 300 18 re f Q ",
        at(TOLL) + "45 695 300 18 re S 50 698 m 235 698 l S ",
        "q .8 G 0 704 m 600 704 l S Q " + at(TOLL),
        "".join(f"q {x} 0 127 800 re W n {at(TOLL)} Q " for x in (0, 127)),
        "/X Do ",
    ],
    ids=["white on black", "tint", "marker", "frame", "rule behind", "flattened", "form"],
)
def test_text_that_shows_is_kept(tmp_path, content):
    resources = "/ExtGState << /Half << /ca 0.4 >> /Multiply << /BM /Multiply >> >>"
    found = read(tmp_path, content, resources=resources, more=[stream(at(TOLL), FORM)])
    assert found == f"{TOLL} {RULE}"


def note(keys):
    return {"keys": f"/Annots [<< /Type /Annot {keys} >>]"}


BOTH = at("A barge pays 5 3 coins at each lock.")


@pytest.mark.parametrize(
    ("content", "parts"),
    [
        (BOTH + "124 704 m 131 704 l S ", {}),
        (BOTH + "124 703.5 7 .7 re f ", {}),
        (BOTH + "1 0 0 RG 123 699 m 132 709 l 123 709 m 132 699 l S 0 G ", {}),
        (at("A barge pays fifteen golden 3 coins at each lock.") + "124 704 m 196 704 l S ", {}),
        (at(TOLL) + at(FERRY, y=686) + "50 690 m 140 690 l S ", {}),
        (BOTH, note("/Subtype /StrikeOut /Rect [123 697 132 711]")),
        (BOTH, note("/Subtype /Line /L [123 704 132 704] /Rect [123 702 132 706]")),
    ],
    ids=["line", "thin box", "cross", "phrase", "sentence", "annotation", "drawn by hand"],
)
def test_struck_text_is_left_out(tmp_path, content, parts):
    assert read(tmp_path, content, **parts) == f"{TOLL} {RULE}"


FIELD = "/Subtype /Widget /Rect [123 696 132 711] /T (toll) /DA (/F 12 Tf 0 g)"
TYPED = "/Subtype /FreeText /Rect [123 696 132 711] /DA (/F 12 Tf 0 g) /Contents (3)"


@pytest.mark.parametrize(
    ("content", "annotation"),
    [
        (GAP, f"{FIELD} /FT /Tx /V (3)"),
        (GAP, f"{FIELD} /FT /Ch /Ff 131072 /Opt [[(a) (2)] [(b) (3)]] /V (b)"),
        (GAP, TYPED),
        (OLD, f"{TYPED} /C [1 1 1]"),
        ("", f"/Subtype /FreeText /Rect [50 690 200 730] /Contents ({TOLL})"),
        (at(TOLL), f"{FIELD} /FT /Tx /V (5) /F 2"),
        (at(TOLL), "/Subtype /Text /Rect [50 720 70 740] /Contents (Should it be 5?)"),
        (at(TOLL) + at(FERRY, y=680), "/Subtype /Square /Rect [45 675 200 692] /IC [1 1 1]"),
    ],
    ids=["field", "list", "typed", "typed over", "note", "hidden field", "comment", "white-out"],
)
def test_annotations_are_read_as_a_viewer_shows_them(tmp_path, content, annotation):
    fields = "/AcroForm << /Fields [101 0 R] >>" if "Widget" in annotation else ""
    more = ["null", f"<< /Type /Annot {annotation} >>"]
    found = read(tmp_path, content, keys="/Annots [101 0 R]", catalog=fields, more=more)
    assert found == f"{TOLL} {RULE}"


@pytest.mark.parametrize(
    "mark",
    [
        text("PLAYTEST COPY", "3 3 -3 3 90 480", ".85 g"),
        text("DRAFT", "6 0 0 6 80 610", ".85 g"),
        text("DRAFT", "5 3 -3 5 80 540", "1 0 0 rg /Half gs"),
        text("SAMPLE", "4 4 -4 4 200 100", ".8 g"),
        text("DRAFT", "5 3 -3 5 80 540", "1 Tr"),
        "".join(
            text("Sold to a reader", f".8 .6 -.6 .8 99 {y}", ".8 g") for y in range(99, 700, 99)
        ),
    ],
    ids=["slanted", "level", "translucent", "in a blank", "hollow", "tiled"],
)
def test_a_watermark_is_left_out(tmp_path, mark):
    assert read(tmp_path, mark, resources="/ExtGState << /Half << /ca 0.3 >> >>") == RULE


def test_a_pale_title_and_a_tilted_note_are_no_watermarks(tmp_path):
    content = text("Tides", "3 0 0 3 50 700", ".7 g") + text(TOLL, ".96 .26 -.26 .96 50 200")
    assert read(tmp_path, content) == f"Tides {RULE} {TOLL}"


@pytest.mark.parametrize(
    ("cap", "rest", "start"),
    [
        ("W", "hen", "When"),
        ("A", "fter", "After"),
        ("A", "storm", "A storm"),
        ("B", "Put", "B Put"),
    ],
)
def test_a_drop_cap_drawn_last_opens_its_paragraph(tmp_path, cap, rest, start):
    content = text(rest + RULE[4:]) + text(cap, f"3 0 0 3 {15 if cap == 'W' else 24} 635")
    found = " ".join(texts(book(tmp_path, content)))
    assert sorted(found.split()) == sorted((start + RULE[4:]).split())
    assert found.startswith(start) or cap == "B"


@pytest.mark.parametrize(
    ("content", "unicodes"),
    [
        ("BT /F 12 Tf 50 700 Td [(The ~) 300 ( ) -22 (nal fight)] TJ ET ", {"~": "\ufb01"}),
        (at("The ~nal ~ght"), {"~": "\x1c"}),
        (at("The final fight") + at("inal", 76.9, 700.4), None),
        (at("The fi") + at("Another line", y=100, style="3 Tr") + at("nal fight", 79.4), None),
    ],
    ids=["padded ligature", "unnamed ligature", "part shadowed", "drawn in pieces"],
)
def test_words_come_out_whole(tmp_path, content, unicodes):
    assert read(tmp_path, content, unicodes=unicodes) == f"The final fight {RULE}"
