"""List the files under the paths that a user gives, and guess their game from their names."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from referee.library.files import natural_key
from referee.library.home import id_for
from referee.text.language import ALL_STOP_WORDS
from referee.text.words import words

_NOT_A_TITLE = re.compile(
    "rules?|rulebooks?|regles?|regledujeu|reglesdujeu|manual|manuel|notice|livret|instructions?|"
    "faq|errata|aids?|aides?|fr|en|vf|french|english|francais|final|copy|copie|v[0-9]+|"
    "(page|pg|p|img|image|dsc|dscn|pxl|photo|scan|screenshot|document|doc)s?[0-9]*"
)
# A part of a game other than its rules. Only as a last word: "House of Cards" is a title.
_GAME_PART = re.compile("cards?|cartes?|charts?|sheets?|fiches?|summary|resume|reference|memo")
_PICTURES = (".jpg", ".jpeg", ".png", ".heic", ".heif", ".webp", ".tif", ".tiff", ".bmp", ".gif")
_CLUTTER = ("thumbs.db", "desktop.ini", "__macosx")


@dataclass(frozen=True)
class InputFile:
    path: Path
    file: str  # its name in the library
    game: str  # a guess from names alone


def gather(paths: Iterable[Path]) -> Iterator[InputFile]:
    for path in paths:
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


def _walk(folder: Path) -> Iterator[Path]:
    """Yield its files, and the folders that cannot be opened, so that reading reports them."""
    errors: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=errors.append):
        folders[:] = filter(_is_wanted, folders)
        yield from (Path(parent, name) for name in files if _is_wanted(name))
    yield from {Path(error.filename) for error in errors} - {folder}


def _is_wanted(name: str) -> bool:
    return not name.startswith((".", "~$")) and name.lower() not in _CLUTTER


def _is_picture(file: Path) -> bool:
    return file.suffix.lower() in _PICTURES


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
