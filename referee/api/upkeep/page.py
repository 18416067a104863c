"""Show a passage, or one of its icons, as the original prints it."""

import filecmp
from io import BytesIO
from pathlib import Path

from PIL import Image

from referee.answering.rulebook import Rulebook
from referee.api.upkeep.reports import ExcerptLine, MarkedPage
from referee.api.upkeep.shared import find_entry, nothing_ingested
from referee.errors import PasswordError, UnreadableFileError, UsageError
from referee.library import files, originals, output
from referee.library.indexing import Entry
from referee.library.source import Passage, Source
from referee.review import excerpt, marked_page
from referee.review.crops import Original
from referee.text.words import Language, slug

_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".pdf": "PDF"}
_ANOTHER = "Name another file with --out"


def write(
    rulebook: Rulebook, id: str, out: Path | str | None, password: str | None, language: Language
) -> MarkedPage:
    entry, source, passage = _printed(rulebook, id)
    original = rulebook.store.original(source)
    if fault := originals.fault(original, source.file):
        raise UnreadableFileError(fault)
    cached = rulebook.library.cache / "pages" / f"{rulebook.id}-{slug(passage.id)}.png"
    path = cached if out is None else _checked(files.expanded(out), rulebook, original)
    rows: list[excerpt.Row] = []
    if pages := marked_page.pages_of(passage):
        picture = _draw(Original(original, password), source, passage, pages)
    else:
        with files.reporting_os_errors(rulebook.store.folder):
            rows = excerpt.excerpt(source, passage, original)
        picture = excerpt.picture(f"{source.file} has no pages. It reads:", rows)
    picture.save(saved := BytesIO(), _FORMATS[path.suffix.lower()], quality=90, resolution=200)
    with output.reporting(path, _ANOTHER), output.replacing(path) as file:
        file.write(saved.getvalue())
    return MarkedPage(
        game=rulebook.id,
        passage=rulebook.cite(entry, language),
        pages=pages,
        excerpt=[ExcerptLine(*row) for row in rows],
        path=str(path),
        original=str(original),
    )


def icon(rulebook: Rulebook, id: str, placeholder: str, password: str | None) -> bytes | None:
    _, source, passage = _printed(rulebook, id)
    return Original(rulebook.store.original(source), password).icon(passage, placeholder)


def _printed(rulebook: Rulebook, id: str) -> tuple[Entry, Source, Passage]:
    """A passage of the user's files, with the words that the index leaves out."""
    if not rulebook.store.source_files():
        raise nothing_ingested(rulebook.id)
    entry = find_entry(rulebook, id)
    for source in rulebook.store.corrected()[0]:
        for passage in source.passages:
            if (source.file, passage.id) == (entry.file, entry.passage.id):
                return entry, source, passage
    what = "your own note" if entry.passage.role == "note" else "our summary of a rule"
    raise UsageError(
        f"{id[:100]} is {what}, and on no page of your files. "
        f"To read it: referee show {rulebook.id} {id[:100]}"
    )


def _checked(path: Path, rulebook: Rulebook, original: Path) -> Path:
    if path.suffix.lower() not in _FORMATS:
        raise UsageError(f"The page is a picture: end {path.name[:100]} with .png, .jpg or .pdf.")
    with output.reporting(path, _ANOTHER):
        is_original = path.is_file() and filecmp.cmp(path, original, shallow=False)
    if is_original or output.is_inside(path, rulebook.library.corpus):
        what = "the rulebook itself" if is_original else "inside the library"
        raise UsageError(f"{path} is {what}. {_ANOTHER}.")
    return path


def _draw(original: Original, source: Source, passage: Passage, pages: list[int]) -> Image.Image:
    drawn = []
    for number in pages:
        if page := original.page(number):
            drawn.append(marked_page.marked(page, number, passage))
        elif "password" in str(original.failure).lower():
            raise PasswordError(f"{source.file} is locked. Give its password with --password.")
        else:
            raise UnreadableFileError(
                f"Page {number} of the library's copy of {source.file} cannot be drawn. "
                "Ingest that file again."
            )
    return marked_page.side_by_side(drawn)
