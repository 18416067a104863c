"""Read Markdown, with tables, front matter, admonitions and inline HTML."""

import re

from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from referee.ingest.document import Document
from referee.ingest.readers import html, limits
from referee.ingest.readers.elements.equations import of_tex

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+) *\n(?=[\w-]+ ?[:=]).{0,5000}?\n\1 *$", re.S | re.M)
_ADMONITION = re.compile(r"^ {0,8}(?:!!!|\?\?\?\+?|:::) ?[\w-]*(?: \"(.*)\")? *$", re.M)
_STRONG = re.compile(r"\*\*([^*<>]+)\*\*")  # authors use it next to HTML, where it is not parsed
_ATTRIBUTES = re.compile(r"\{:? ?[#.][\w .#=\"-]{1,80}\}$", re.M)
_PIECE = re.compile(r"[\n*_`\[<>&~$\\]|(?<!\S)(?:[-+]|\d{1,9}[.)])(?=\s)")
# GitHub strikes with one tilde too. Not within a word, where it writes a range: 1~3 or 4~6.
_ONE_TILDE = re.compile(
    r"(?<![\w~\\/])~(?:[^\s~]{1,40}~(?!~)|[^\s~][^~\n|]{0,200}[^\s~(]~(?![\w~]))"
)
_RULER = re.compile(r"^[-|: \t>]+$", re.M)


def read(text: str) -> Document:
    limits.check_pieces(text, _PIECE, "lines, cells and marks", _cells(text))
    limits.check_indents(text)
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    text = _ATTRIBUTES.sub("", _ADMONITION.sub(lambda found: found[1] or "", text))
    text = _ONE_TILDE.sub(r"~\g<0>~", text)
    # Rulebooks indent for looks, not for code. The parser drops what lies deeper than its
    # limit, so that is set past ours.
    parser = MarkdownIt("commonmark", {"maxNesting": limits.NESTING + 5}).use(footnote_plugin)
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False)
    parser.enable(["table", "strikethrough"]).disable("code")
    return html.parse(_render(parser, text))


def _formula(source: str) -> str:
    """Without a sign of TeX, what is between two dollar signs may well be prices."""
    text = of_tex(source) if re.search(r"[\\^{]", source) else f"${source}$"
    return escapeHtml(text)


def _cells(text: str) -> int:
    """Count the cells that the parser will make: it pads each row to the width of its table."""
    tables = (part for part in re.split(r"\n[ \t]*\n", text, maxsplit=limits.PIECES) if "|" in part)
    return sum(
        max((ruler[0].count("|") for ruler in _RULER.finditer(part)), default=0) * part.count("\n")
        for part in tables
    )


def _render(parser: MarkdownIt, text: str) -> str:
    """Render HTML in which each text is on the same line as in the source."""
    pieces: list[str] = []
    line, typed, in_notes = 0, "", False
    for token in parser.parse(text):
        token.hidden = False  # or the paragraphs of a tight list would run together
        if token.type == "list_item_open" and token.info:
            if token.info not in ("0", "1", typed):  # the same number on each: count them
                token.attrSet("value", token.info)
            typed = token.info
        for part in token.children or ():
            if part.type == "math_inline":
                part.type, part.content = "html_inline", _formula(part.content)
        if token.type == "html_block":
            piece = _STRONG.sub(r"<b>\1</b>", token.content)
        elif token.type.startswith("math_block"):
            piece = f"<p>{escapeHtml(of_tex(token.content))}</p>"
        elif token.type == "fence":
            piece = f"<pre>\n{escapeHtml(token.content)}</pre>"
        else:
            piece = parser.renderer.render([token], parser.options, {}).removesuffix("\n")
        in_notes |= token.type == "footnote_block_open"  # moved to the end, past the last line
        piece = piece.replace("\n", " ") if in_notes else piece
        pieces.append("\n" * (token.map[0] - line if token.map else 0) + piece)
        line += pieces[-1].count("\n")
    return "".join(pieces)
