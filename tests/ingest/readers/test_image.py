import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from referee.errors import UnreadableFileError
from referee.ingest.options import ReadOptions
from referee.ingest.readers import image as reader
from tests.ingest.ocr.pages import page
from tests.ingest.reading import texts_in

RULE = "Draw two cards and keep the better one"


def small(text=RULE):
    return page(text, (640, 220))


def read(file):
    return reader.read(file, ReadOptions("en"))


def text_of(document):
    return " ".join(block.text for block in texts_in(document))


def on_nothing(shade):
    image = Image.new("RGBA", small().size, (shade, shade, shade, 0))
    image.putalpha(small().convert("L").point(lambda value: 255 - value))
    return image


KINDS = {
    "JPEG": small,
    "JPEG in CMYK": lambda: small().convert("CMYK"),
    "PNG of black on nothing": lambda: on_nothing(0),
    "PNG of white on nothing": lambda: on_nothing(255),
    "PNG of 16 bits": lambda: Image.fromarray(np.uint16(small().convert("L")) * 200 + 9000),
    "WEBP": small,
    "BMP": small,
    "GIF": small,
    "TIFF of 1 bit": lambda: small().convert("1", dither=Image.Dither.NONE),
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_read_whatever_its_name(tmp_path, kind):
    KINDS[kind]().save(tmp_path / "rules.txt", kind.split()[0])
    document = read(tmp_path / "rules.txt")
    assert (text_of(document), document.pages) == (RULE, 1)


def test_heic_under_the_name_of_a_jpeg(tmp_path, request):
    file = tmp_path / "IMG_0001.jpg"
    file.write_bytes(request.path.with_name("rule.heic").read_bytes())  # `small()`: no encoder here
    assert text_of(read(file)) == RULE


def test_exif_turns_and_mirrors_are_undone_and_boxes_follow_the_viewer(tmp_path):
    exif = Image.Exif()
    exif[274] = 5
    small().transpose(Image.Transpose.TRANSPOSE).save(tmp_path / "photo.jpg", exif=exif)
    document = read(tmp_path / "photo.jpg")
    assert text_of(document) == RULE
    left, top, _, _ = texts_in(document)[0].lines[0].words[0].box
    assert (left, top) == pytest.approx((52 / 640 * 10_000, 96 / 220 * 10_000), abs=200)


def test_a_fax_is_given_square_pixels(tmp_path):
    small().resize((1920, 220)).save(tmp_path / "fax.tif", dpi=(300, 100))
    assert text_of(read(tmp_path / "fax.tif")) == RULE


def test_only_a_tiff_has_pages(tmp_path):
    rest = [Image.new("RGB", small().size, "white"), small("The oldest captain sails first")]
    for name in ("book.tif", "photo.mpo"):
        small().save(tmp_path / name, save_all=True, append_images=rest)
    book = read(tmp_path / "book.tif")
    assert book.pages == 3
    assert [line.page for block in texts_in(book) for line in block.lines] == [1, 3]
    assert len(book.warnings) == 1 and "2" in book.warnings[0]
    assert read(tmp_path / "photo.mpo").pages == 1


@pytest.mark.parametrize("compression", [None, "tiff_lzw"])
def test_a_tiff_cut_short_gives_the_pages_that_it_still_has(tmp_path, compression):
    file = tmp_path / "book.tif"
    small().save(file, save_all=True, append_images=[small()], compression=compression)
    file.write_bytes(file.read_bytes()[: file.stat().st_size * 3 // 4])
    document = read(file)
    assert text_of(document) == RULE
    assert "damaged" in document.warnings[0]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "BMP", "GIF", "TIFF"])
@pytest.mark.parametrize("share", [0.001, 0.5])
def test_a_file_cut_short_is_refused(tmp_path, kind, share):
    file = tmp_path / "scan"
    small().save(file, kind)
    file.write_bytes(file.read_bytes()[: int(file.stat().st_size * share)])
    with pytest.raises(UnreadableFileError, match="damaged or cut short"):
        read(file)


@pytest.mark.parametrize(("side", "cause"), [(14_000, "damaged"), (15_000, "210 megapixels")])
def test_the_size_is_judged_from_the_header(tmp_path, side, cause):
    file = tmp_path / "huge.png"
    Image.new("1", (8, 8)).save(file)
    data = file.read_bytes()
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    file.write_bytes(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])
    with pytest.raises(UnreadableFileError, match=cause):
        read(file)
