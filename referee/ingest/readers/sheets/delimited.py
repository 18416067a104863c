"""Read CSV as spreadsheets save it: with commas, semicolons, tabs or bars between its cells."""

import csv
import re
from collections import Counter, defaultdict
from decimal import Decimal
from io import StringIO
from itertools import islice

from referee.errors import UnreadableFileError
from referee.ingest.document import Document
from referee.ingest.readers import limits
from referee.ingest.readers.elements import to_document
from referee.ingest.readers.elements.tree import Element, Run
from referee.ingest.readers.sheets.grid import GridRow, name_for, sheet_elements

_DELIMITERS = "\t;,|"  # the likelier first: a cell often holds a comma, and seldom a tab
_DECLARED = re.compile(r'\A"?sep=([\t;,|])"?[\t;,|]*$', re.I | re.M)  # Excel's first line
_AS_TEXT = re.compile(r'="(.*)"')  # how a program keeps Excel from reading 1-2 as a date
_FENCE = re.compile(r"^```\w* *$", re.M)  # around a table that was pasted from a chat
_EXPORTED = re.compile(r"-?\d{1,9}[.,]0|-?\d(?:[.,]\d{1,15})?[eE][-+]?\d\d?")
_SAMPLE = 200  # rows


def read(text: str, file: str = "") -> Document:
    text = _FENCE.sub("", text)
    declared = _DECLARED.match(text)
    text = _DECLARED.sub("", text)
    delimiter = declared[1] if declared else max(_DELIMITERS, key=lambda each: _fit(text, each))
    limits.check_pieces(text, re.compile(rf"\n|[^\n{delimiter}][{delimiter}]"), "lines and cells")
    limits.check_count(text.count(delimiter), limits.EMPTY_CELLS, "cells, with the empty ones")
    rows = _rows(text, delimiter)
    _write_whole_numbers(rows)
    return to_document(Element("body", sheet_elements(name_for(rows, file), rows)))


def _fit(text: str, delimiter: str) -> int:
    """How many of the first rows this delimiter cuts into the same number of cells."""
    try:
        rows = islice(
            csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True), _SAMPLE
        )
        return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
    except csv.Error:
        return 0


def _rows(text: str, delimiter: str) -> list[GridRow]:
    last = text.count("\n") + 1
    # A line more at the end shows a quote that is never closed: a cell takes that line in.
    reader = csv.reader(StringIO(f"{text}\n\n"), delimiter=delimiter, skipinitialspace=True)
    rows: list[GridRow] = []
    line = 1
    try:
        for values in reader:
            if values and reader.line_num > last:
                raise _unclosed(line)
            rows.append({})
            for column, value in enumerate(values):
                if value.strip():
                    shown = guarded[1] if (guarded := _AS_TEXT.fullmatch(value)) else value
                    rows[-1][column] = Element("td", [Run(shown, line)])
                line += value.count("\n")
            line = reader.line_num + 1
    except csv.Error:  # a cell past the module's limit of 128 kB
        raise _unclosed(line) from None
    return rows


def _write_whole_numbers(rows: list[GridRow]) -> None:
    """Write 2.0 and 1.2E+01 as 2 and 12, where a program exported a whole column so."""
    columns: dict[int, list[Run]] = defaultdict(list)
    for row in rows:
        for at, cell in row.items():
            columns[at] += [run for run in cell.runs() if re.fullmatch(r"[-+\d.,eE ]+", run.text)]
    for runs in columns.values():
        if len(runs) > 1 and all(_EXPORTED.fullmatch(run.text.strip()) for run in runs):
            for run in runs:
                run.text = f"{Decimal(run.text.strip().replace(',', '.')).normalize():f}"


def _unclosed(line: int) -> UnreadableFileError:
    return UnreadableFileError(
        f"A cell that starts at line {line} has no end. Close its quote, or save the sheet again."
    )
