"""A cleaned rulebook as Markdown, to read or to print."""

import re
from itertools import groupby

from referee.api.reports import Export, ExportedPassage
from referee.text.encoding import printable

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~]|^[#+=-]|(?<=^\d)[.)]|(?<=^\d\d)[.)]", re.MULTILINE)


def markdown(rulebook: Export) -> str:
    blocks = [f"# {_text(rulebook.name)}"]
    files = [(file, list(group)) for file, group in groupby(rulebook.passages, lambda p: p.file)]
    for file, passages in files:
        if len(files) > 1:
            blocks += ["---", f"*{_text(file)}*"]
        kept = (passage for passage in passages if passage.kind not in ("noise", "boilerplate"))
        for kind, group in groupby(kept, lambda passage: passage.kind):
            blocks.append(("\n" if kind == "table_row" else "\n\n").join(map(_block, group)))
    return "\n\n".join(blocks)


def _block(passage: ExportedPassage) -> str:
    text = _text(" ".join(passage.text.split()))
    if passage.kind == "heading":
        return f"{'#' * min(6, 2 + len(passage.section))} {text}"
    return {"table_row": "- ", "example": "> "}.get(passage.kind, "") + text


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text))
