"""Give each icon its alt text or a placeholder. An illustration gives no text."""

import hashlib
import re
from io import BytesIO

from referee.ingest.readers.elements.symbols import translated
from referee.ingest.readers.elements.tree import CELLS, Element, Picture, Run
from referee.text.icons import placeholder

# Heights, in pixels of 1/96 inch.
_SPACER = 3
ICON_HEIGHT = 72
_ICON_IN_A_SENTENCE = 150
_LONGEST_NAME = 80
_NEAR = 40  # characters on either side of a picture that tell its place
# What programs write when the author gave no description.
_NO_NAME = re.compile(
    r"(?:image|img|picture|pic|graphics?|graphique|grafik|photo|figure|icon|icône|objec?t"
    r"|alt(?: text)?|untitled|sans titre)[\s_-]*\d*|.*\.(?:png|jpe?g|gif|svg|webp|bmp|[ew]mf)"
    r"|(?:https?:|[a-z]:\\).*|.*(?:automatically generated|généré\w* (?:automatiquement|par l.IA)"
    r"|AI-generated).*",
    re.I,
)
_MID_SENTENCE = re.compile(r"[^\s.!?:]\s*\Z")
_GOES_ON = re.compile(r"[ \t]*\S|\s*[a-zà-ÿ\d:=,.]")


def key_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def natural_height(content: bytes) -> int | None:
    """The height of a picture's file in pixels, from its header alone."""
    from PIL import Image

    try:
        return Image.open(BytesIO(content), formats=("PNG", "JPEG", "GIF", "WEBP")).height
    except (OSError, ValueError, Image.DecompressionBombError):
        return None


def name_icons(element: Element, marks: dict[str, str], in_cell: bool = False) -> None:
    """Write out the icons and symbols under an element. `marks` holds the placeholders given."""
    in_cell = in_cell or element.tag in CELLS
    element.children = [
        each
        for child in element.children
        for each in (translated(child) if isinstance(child, Run) else [child])
    ]
    for part in element.parts():
        if part.tag:
            name_icons(part, marks, in_cell)
        else:
            _name_in_text(list(part.runs()), marks, in_cell)


def _name_in_text(runs: list[Run], marks: dict[str, str], in_cell: bool) -> None:
    text = "".join(run.text for run in runs)
    at, last = 0, " "  # the offset in the text as it was, and the last character written
    for run in runs:
        before, after = text[max(0, at - _NEAR) : at], text[at : at + _NEAR]
        at += len(run.text)
        if run.note:
            name_icons(run.note, marks)
        if run.picture and _is_drop_cap(run.picture, before, after):
            run.text = run.picture.alt
        elif run.picture and _is_icon(run.picture, before, after, in_cell):
            name = _name(run.picture) or marks.setdefault(run.picture.key, placeholder(len(marks)))
            if not _is_said(name, before, after):
                opens = "" if last.isspace() or last in "([+-−" else " "
                run.text = opens + name + (" " if after[:1].isalnum() else "")
        last = run.text[-1:] or last


def _name(picture: Picture) -> str:
    alt = " ".join(picture.alt.split())
    return "" if len(alt) > _LONGEST_NAME or _NO_NAME.fullmatch(alt) else alt


def _is_drop_cap(picture: Picture, before: str, after: str) -> bool:
    is_letter = len(picture.alt) == 1 and picture.alt.isupper()
    return is_letter and not before.strip() and after[:1].isalpha()


def _is_icon(picture: Picture, before: str, after: str, in_cell: bool) -> bool:
    height = picture.natural_height if picture.height is None else picture.height
    if height is not None and height <= _SPACER:
        return False
    if _MID_SENTENCE.search(before):
        return (picture.height or 0) <= _ICON_IN_A_SENTENCE and (
            bool(after.strip()) or (height or 0) <= _ICON_IN_A_SENTENCE
        )
    if height is None:
        line = before.rpartition("\n")[2].strip()
        is_announced = line.endswith(":") or (line and _name(picture))
        return in_cell or bool(is_announced or _GOES_ON.match(after))
    # Alone and unnamed, a small picture is an ornament.
    return height <= ICON_HEIGHT and bool(in_cell or (before + after).strip() or _name(picture))


def _is_said(name: str, before: str, after: str) -> bool:
    """Whether the icon only illustrates the word beside it, as in "3 (coin) coins"."""
    word = re.escape(name.removesuffix("s"))
    return name[0].isalpha() and bool(
        re.match(rf"\s*{word}s?\b", after, re.I) or re.search(rf"\b{word}s?\s*\Z", before, re.I)
    )
