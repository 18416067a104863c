"""Put each footnote after the sentence that it annotates, so that the two are cited together."""

import re
from collections.abc import Iterator
from dataclasses import replace

from referee.ingest.readers import limits
from referee.ingest.readers.elements.lines import lines_of
from referee.ingest.readers.elements.tree import HEADINGS, Element, Run

_SENTENCE_END = re.compile(r"[.!?…](?: ?[\"”»)])*(?=\s+[^\sa-zà-ÿ\d]|\s*\Z)|(?=\s*:?\s*\Z)")
_CLOSED = re.compile(r"[.!?…](?: ?[\"”»)])*\s*\Z")
_LONGEST_SENTENCE = 2000


def check_notes(body: Element) -> None:
    size = 0
    for run in body.runs():
        size += sum(len(each.text) + 1 for each in run.note.runs()) if run.note else 0
        limits.check_size(size, limits.TEXT_BYTES, "the footnotes, counted at each of their marks,")


def place_notes(element: Element) -> None:
    children: list[Element | Run] = []
    for part in element.parts():
        if not part.tag:
            children += _with_notes(list(part.runs()))
        elif part.tag in HEADINGS or part.tag == "caption":
            children += [part, Element("p", list(_taken(part)))]
        elif part.tag == "table":
            # Within a header, a note would be repeated with every row.
            headers = [row for row in part.elements() if _is_header(row)]
            below = [note for row in headers for note in _taken(row)]
            place_notes(part)
            children += [part, Element("p", list(below))]
        else:
            if part.tag == "tr" and len(cells := part.elements()) > 1:  # a row's key stays bare
                cells[-1].children += [note for cell in cells[:-1] for note in _taken(cell)]
            place_notes(part)
            children.append(part)
    element.children = [each for each in children if isinstance(each, Run) or _is_kept(each)]


def _is_kept(element: Element) -> bool:
    return element.tag != "p" or bool(element.children)


def _is_header(row: Element) -> bool:
    return {cell.tag for cell in row.elements()} == {"th"}


def _taken(element: Element) -> Iterator[Run]:
    """Take the notes out of an element."""
    for run in element.runs():
        if run.note:
            yield _written(run.note, run.line)
            run.note = None


def _written(note: Element, line: int | None) -> Run:
    text = " ".join(each.text for each in lines_of(note.runs()))
    return Run(f" (Note: {text})" if text else "", line)


def _with_notes(runs: list[Run]) -> Iterator[Run]:
    text = "".join(run.text for run in runs)
    waiting: list[Element] = []
    at = due = 0  # offsets in the text: of the run, and of the end of the notes' sentence
    for run in runs:
        if run.note:
            waiting.append(run.note)
            due = _sentence_end(text, at)
        start, at = at, at + len(run.text)
        if not waiting or due > at:
            yield run
            continue
        head = run.text[: due - start]
        line = run.line and run.line + head.count("\n")
        yield replace(run, text=head, note=None)
        yield from (_written(note, line) for note in waiting)
        yield replace(run, text=run.text[due - start :], line=line, note=None)
        waiting = []


def _sentence_end(text: str, mark: int) -> int:
    if _CLOSED.search(text, max(0, mark - 8), mark):
        return mark
    end = _SENTENCE_END.search(text, mark, mark + _LONGEST_SENTENCE)
    return end.end() if end else mark
