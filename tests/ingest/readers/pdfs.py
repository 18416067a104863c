"""Small PDFs written by hand."""

import textwrap

from referee.ingest.options import ReadOptions
from referee.ingest.readers import pdf
from tests.ingest.reading import texts_in

RULE = (
    "When the tide turns, every boat that is still at sea drifts one space towards the reef "
    "and its captain throws one crate overboard. A storm closes the harbour for a whole round, "
    "so that nobody can load a boat or hire a sailor until it has passed."
)


def stream(data, keys=""):
    return f"<< {keys} /Length {len(data)} >>\nstream\n{data}\nendstream"


def book(folder, *pages, keys="", unicodes=None, resources="", catalog="", more=()):
    """A PDF with these content streams. A page that is None is missing from the file.

    `more` objects are numbered from 100, for `keys`, `resources` and `catalog` to refer to.
    """
    pairs = [f"<{ord(a):02x}> <{ord(b):04x}>" for a, b in (unicodes or {}).items()]
    cmap = f"begincmap {len(pairs)} beginbfchar {' '.join(pairs)} endbfchar endcmap"
    fonts = (
        "/F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica /ToUnicode 3 0 R >> "
        "/Z << /Type /Font /Subtype /Type1 /BaseFont /ZapfDingbats >>"
    )
    kids = " ".join(f"{5 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R {catalog} >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        stream(cmap),
        stream(
            "~", "/Subtype /Image /Width 1 /Height 1 /BitsPerComponent 8 /ColorSpace /DeviceGray"
        ),
    ]
    for content in pages:
        page = (
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] {keys} /Resources << /Font "
            f"<< {fonts} >> /XObject << /I 4 0 R /X 100 0 R >> {resources} >> "
            f"/Contents {len(objects) + 2} 0 R >>"
        )
        objects += ["null" if content is None else page, stream(content or "")]
    numbered = [*enumerate(objects, 1), *enumerate(more, 100)]
    body = "".join(f"{n} 0 obj\n{text}\nendobj\n" for n, text in numbered)
    path = folder / "rules.pdf"
    path.write_text(f"%PDF-1.4\n{body}trailer << /Root 1 0 R >>\n%%EOF", "latin-1")
    return path


def text(words=RULE, at="1 0 0 1 50 650", style=""):
    lines = " T* ".join(f"({line}) Tj" for line in textwrap.wrap(words, 60))
    return f"q BT /F 12 Tf 14 TL {style} {at} Tm {lines} ET Q "


def texts(path, **options):
    return [
        block.text.replace("\n", " ") for block in texts_in(pdf.read(path, ReadOptions(**options)))
    ]
