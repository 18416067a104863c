"""Display what `referee page` has drawn."""

from msgspec.structs import replace
from rich.console import Group, RenderableType

from referee.api.upkeep.reports import ExcerptLine, MarkedPage
from referee.cli.views.citation import quote
from referee.cli.views.parts import Hanging, plain, spaced
from referee.text.phrase import Phrase
from referee.text.words import Language

_PAGE = Phrase(
    "Page {pages}, with it marked, is in:", "La page {pages}, où il est marqué, est dans :"
)
_PAGES = Phrase(
    "Pages {pages}, with it marked, are in:", "Les pages {pages}, où il est marqué, sont dans :"
)
_NO_PAGES = Phrase("{file} has no pages. It reads:", "{file} n'a pas de pages. On y lit :")
_LINES = Phrase("These lines, as a picture, are in:", "Ces lignes, en image, sont dans :")


def marked_page(drawn: MarkedPage, language: Language) -> Group:
    """All but the picture's path, which must not be wrapped."""
    quoted = quote(replace(drawn.passage, check=None), language)
    if drawn.pages:
        phrase = _PAGES if drawn.pages[1:] else _PAGE
        said = phrase.say(language, pages=", ".join(map(str, drawn.pages)))
        return Group(*spaced([quoted, [plain(said)]]))
    lines = [plain(_NO_PAGES.say(language, file=drawn.passage.file)), *map(_line, drawn.excerpt)]
    return Group(*spaced([quoted, lines, [plain(_LINES[language])]]))


def _line(line: ExcerptLine) -> RenderableType:
    mark, number = ">" if line.marked else " ", f"{line.number:>5} " if line.number else ""
    text = plain(line.text.expandtabs(4), "bold" if line.marked else "dim")
    return Hanging(f"{mark} {number}│ ", text, f"{mark} {' ' * len(number)}│ ")
