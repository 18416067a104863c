"""Repair a table whose borders OCR put in the wrong places, cutting words and rules in two."""

import re
from dataclasses import replace

from rapidfuzz import fuzz

from referee.ingest import prose
from referee.ingest.cleanup.typography import unmarked
from referee.ingest.document import Line

_SCRAP = 15  # characters


def repair(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """Return the lines with at most one rule on each, and the scraps that belong to none."""
    kept: list[Line] = []
    scraps: list[Line] = []
    for line in lines:
        cells = line.text.split("\t")
        indent = "\t" * next((at for at, cell in enumerate(cells) if cell), 0)
        end = next((at for at, c in enumerate(cells, 1) if prose.ends_sentence(unmarked(c))), 0)
        left, right = "\t".join(cells[:end]), "\t".join(cells[end:]).strip()
        beside = unmarked(right)
        if not end or not beside:
            kept += _split_at_sentence(line, indent)
        elif len(beside) < _SCRAP or (kept and _repeats(beside, kept[-1])):
            kept.append(replace(line, text=left))
            scraps.append(replace(line, text=right))
        elif (
            _starts_mid_sentence(left)
            and _starts_mid_sentence(right)
            and not prose.ends_sentence(beside)
        ):
            # Two printed lines in one row: the second starts further left, so it was read first.
            kept.append(replace(line, text=f"{indent}{right} {left.strip()}"))
        elif _starts_mid_sentence(right):
            kept.append(line)
        else:
            kept += replace(line, text=left), replace(line, text=indent + right)
    return kept, scraps


def _starts_mid_sentence(text: str) -> bool:
    return prose.initial(unmarked(text)).islower()


def _repeats(text: str, above: Line) -> bool:
    return fuzz.partial_ratio(text[:200], above.text[-400:]) >= 85


def _split_at_sentence(line: Line, indent: str) -> list[Line]:
    """Split a row that ends one rule and only begins the next."""
    stop = re.search(r"(?<=[a-zà-ÿ)]\.) (?=[A-ZÀ-Ý])", line.text)
    if not stop or not _starts_mid_sentence(line.text) or prose.ends_sentence(unmarked(line.text)):
        return [line]
    halves = line.text[: stop.start()], indent + line.text[stop.end() :]
    return [replace(line, text=half + "\t") for half in halves]
