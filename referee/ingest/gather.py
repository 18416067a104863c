"""List the files under the paths that a user gives, and guess their game from their names."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import mkdtemp
from typing import TYPE_CHECKING

from referee.errors import UnreadableFileError
from referee.ingest.clutter import ASSETS_FOLDER, PICTURES, WEB_PAGES, is_wanted
from referee.library.files import natural_key
from referee.library.home import id_for
from referee.text.language import ALL_STOP_WORDS
from referee.text.words import words

if TYPE_CHECKING:
    from referee.ingest.readers.saved_page import SavedPage

_NOT_A_TITLE = re.compile(
    "rules?|rulebooks?|regles?|regledujeu|reglesdujeu|manual|manuel|notice|livret|instructions?|"
    "faq|errata|aids?|aides?|fr|en|vf|french|english|francais|final|copy|copie|v[0-9]+|"
    "(page|pg|p|img|image|dsc|dscn|pxl|photo|scan|screenshot|document|doc)s?[0-9]*"
)
# A part of a game other than its rules. Only as a last word: "House of Cards" is a title.
_GAME_PART = re.compile("cards?|cartes?|charts?|sheets?|fiches?|summary|resume|reference|memo")


@dataclass(frozen=True)
class InputFile:
    path: Path
    file: str  # its name in the library
    game: str  # a guess from names alone
    given: Path | None = None  # the user's file, if `path` is a copy of it


def gather(paths: Iterable[Path]) -> Iterator[InputFile]:
    paths = list(paths)
    for given in paths:
        if (page := _page_of(given)) in paths:
            continue
        path = page or given
        inside = sorted(_walk(path), key=lambda file: natural_key(str(file)))
        if not inside:  # a file, or a bad path that reading will report
            folders = path.absolute().parents[:2]
            yield InputFile(path, _as_text(path.name), _guess_game([Path(path.stem), *folders]))
        for file in inside:
            # In a tree of games, a folder names its files better than they name themselves.
            folders = file.relative_to(path).parents[:-1]
            stem = () if _is_picture(file) else (Path(file.stem),)
            name = _as_text(file.relative_to(path).as_posix())
            yield InputFile(file, name, _guess_game([*folders, *stem, path.resolve()]))


def self_contained(found: InputFile, scratch: Path) -> InputFile:
    """Swap a web page for a copy that needs no other file: the library keeps only that one."""
    with suppress(UnreadableFileError, OSError):  # reading the file will report it
        if _is_web_page(found.path) and (text := _saved_page(found.path).self_contained()):
            copy = Path(mkdtemp(dir=scratch), found.path.name)
            copy.write_bytes(text.encode("utf-8-sig"))
            return replace(found, path=copy, given=found.path)
    return found


def _walk(folder: Path) -> Iterator[Path]:
    """Yield its files, and the folders that cannot be opened, so that reading reports them."""
    errors: list[OSError] = []
    found: list[Path] = []
    for parent, folders, files in os.walk(folder, onerror=errors.append):
        folders[:] = (x for x in folders if is_wanted(x) and not _page_of(Path(parent, x)))
        found += (Path(parent, name) for name in files if is_wanted(name))
    icons: set[Path] = set()
    for page in filter(_is_web_page, found) if any(map(_is_picture, found)) else ():
        with suppress(UnreadableFileError, OSError):
            icons |= _saved_page(page).icons()
    yield from (file for file in found if not icons or file.resolve() not in icons)
    yield from {Path(error.filename) for error in errors} - {folder}


def _page_of(folder: Path) -> Path | None:
    """The web page whose pictures, styles and scripts a browser saved in this folder."""
    if not (named := ASSETS_FOLDER.fullmatch(folder.name)) or not os.path.isdir(folder):  # noqa: PTH112
        return None
    return next(filter(_is_web_page, (folder.with_name(named[1] + x) for x in WEB_PAGES)), None)


def _is_web_page(file: Path) -> bool:
    return file.suffix.lower() in WEB_PAGES and os.path.isfile(file)  # noqa: PTH113


def _saved_page(file: Path) -> "SavedPage":
    from referee.ingest.readers.saved_page import SavedPage  # with its parsers

    return SavedPage(file)


def _is_picture(file: Path) -> bool:
    return file.suffix.lower() in PICTURES


def _guess_game(names: Iterable[Path]) -> str:
    title = next(filter(None, map(_title, names)), None)
    return id_for(title) if title else "game"


def _title(name: Path) -> str:
    """Strip a name of the words that any rulebook's may have, such as "rules" and "scan"."""
    all_words = re.sub(r"\b(du|de) jeu\b", "", " ".join(words(_as_text(name.name)))).split()
    kept = [word for word in all_words if not _NOT_A_TITLE.fullmatch(word)]
    while len(kept) > 1 and _GAME_PART.fullmatch(kept[-1]) and kept[-2] not in ALL_STOP_WORDS:
        kept.pop()
    title = " ".join(kept)
    # "1830" is a game, unlike "12" and "scan 1830".
    is_numbered = len(kept) < len(all_words) and all(word.isdigit() for word in kept)
    return "" if is_numbered or re.fullmatch(r"\d{1,3}", title) else title


def _as_text(name: str) -> str:
    """A file's name as text, even if the disk holds it in another encoding or decomposed."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode("utf-8", "replace"))
