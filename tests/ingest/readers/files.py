"""Short ways to write a file of any format, and to see what is read from it."""

import zipfile
from io import BytesIO

from PIL import Image

from referee.ingest.options import ReadOptions
from referee.ingest.readers import read
from tests.ingest.reading import texts_in


def zipped(parts):
    with zipfile.ZipFile(packed := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return packed.getvalue()


def png(colour, side=16):
    Image.new("RGB", (side, side), colour).save(saved := BytesIO(), "PNG")
    return saved.getvalue()


def document_in(folder, content, name="rules"):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read(folder / name, ReadOptions("en", name=name))


def shown(document):
    """Each block's text on one line, or a row's cells."""
    return [
        getattr(block, "values", None) or " ".join(block.text.split())
        for block in texts_in(document)
    ]
