"""Markdown, with tables, front matter, admonitions and inline HTML."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from referee.ingest.document import Document
from referee.ingest.readers import limits
from referee.ingest.readers.html import Builder

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+) *\n(?=[\w-]+ ?[:=]).{0,5000}?\n\1 *$", re.S | re.M)
_ADMONITION = re.compile(r"^ {0,8}(?:!!!|\?\?\?\+?|:::) ?[\w-]*(?: \"(.*)\")? *$", re.M)
_STRONG = re.compile(r"\*\*([^*<>]+)\*\*")  # authors use it next to HTML, where it is not parsed
_ATTRIBUTES = re.compile(r"\{:? ?[#.][\w .#=\"-]{1,80}\}$", re.M)
_PIECE = re.compile(r"[\n*_`\[<>&~\\]|(?<!\S)(?:[-+]|\d{1,9}[.)])(?=\s)")
_RULER = re.compile(r"^[-|: \t>]+$", re.M)


def read(text: str) -> Document:
    limits.check_pieces(text, _PIECE, "lines, cells and marks", _cells(text))
    limits.check_indents(text)
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    text = _ATTRIBUTES.sub("", _ADMONITION.sub(lambda found: found[1] or "", text))
    # Rulebooks indent for looks, not for code. The parser drops what lies deeper than its
    # limit, so that is set past ours.
    parser = MarkdownIt("commonmark", {"maxNesting": limits.NESTING + 5})
    parser.enable(["table", "strikethrough"]).disable("code")
    builder = Builder()
    line = 1
    for token in parser.parse(text):
        line = token.map[0] + 1 if token.map else line
        if token.type == "html_block":
            builder.markup(_STRONG.sub(r"<b>\1</b>", token.content), line)
        elif token.type == "fence":
            builder.handle_starttag("pre", [])
            builder.write(token.content, line + 1)
            builder.handle_endtag("pre")
        elif token.type == "inline":
            _inline(builder, token.children or [], line)
        else:
            _tag(builder, token)
    return builder.document()


def _cells(text: str) -> int:
    """The parser fills each row of a table to the width of its ruler."""
    tables = (part for part in re.split(r"\n[ \t]*\n", text, maxsplit=limits.PIECES) if "|" in part)
    return sum(
        max((ruler[0].count("|") for ruler in _RULER.finditer(part)), default=0) * part.count("\n")
        for part in tables
    )


def _inline(builder: Builder, tokens: list[Token], line: int) -> None:
    for token in tokens:
        if token.type in ("text", "code_inline"):
            builder.write(token.content, line)
        elif token.type in ("softbreak", "hardbreak"):
            builder.write("\n", line)
            line += 1
        elif token.type == "html_inline":
            builder.markup(token.content, line)
        else:
            _tag(builder, token)
        line += token.content.count("\n")


def _tag(builder: Builder, token: Token) -> None:
    if token.nesting < 0:
        builder.handle_endtag(token.tag)
    # "1." on every item asks to be counted.
    elif token.tag == "li" and token.info not in ("", "0", "1"):
        builder.handle_starttag("li", [("value", token.info)])
    else:
        builder.handle_starttag(token.tag, [(k, str(v)) for k, v in token.attrs.items()])
