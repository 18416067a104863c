"""What each kind of correction does to the passage that it is made on."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Literal, get_args

from msgspec.structs import replace
from rapidfuzz import fuzz

from referee.library import anchoring
from referee.library.cells import cells_after
from referee.library.changes import Action, Correction
from referee.library.former_ids import derived_id
from referee.library.source import (
    BY_HAND,
    NON_RULE_KINDS,
    DiceEntry,
    Doubt,
    Edit,
    Kind,
    Passage,
    Source,
)
from referee.library.throughout import word_changes

# Applied; not needed, as the text now reads so by itself; or with no place in the sources.
State = Literal["applied", "not_needed", "unfit"]


def apply(source: Source, at: int, correction: Correction) -> State:
    return _ACTIONS[correction.action](source, at, correction)


def _replace(source: Source, at: int, correction: Correction) -> State:
    passage = source.passages[at]
    if not (span := anchoring.span_for(correction, passage)):
        return "unfit"
    (start, end), was, doubts = span, passage.text, passage.doubts
    new = correction.new if correction.action == "replace" else was[start:end]
    passage.cells = cells_after(passage, start, end, new)
    passage.put(start, end, new)
    if correction.entry:
        _set_row_key(source, at, correction.entry)
    if passage.text == was:
        return "not_needed" if passage.doubts == doubts else "applied"
    passage.edits += (Edit(was[start:end], new, BY_HAND),)
    if passage.kind == "heading":
        _rename_heading(source.passages, at, was, passage.text)
        for row in takewhile(lambda each: each.columns, source.passages[at + 1 :]):  # its header
            _rename_column(row, was[start:end], new)
    elif passage.heading and was.startswith(passage.heading) and end <= len(passage.heading):
        passage.heading = passage.text[: len(passage.heading) + len(passage.text) - len(was)]
    return "applied"


def _split(source: Source, at: int, correction: Correction) -> State:
    first = source.passages[at]
    span = anchoring.span_for(correction, first)
    if not span or not span[0]:
        after = source.passages[at + 1 : at + 2]
        is_cut = span or any(each.text.startswith(correction.old) for each in after)
        return "not_needed" if is_cut else "unfit"
    cut, text, raw = span[0], first.text, first.raw
    raw_cut = anchoring.moved(cut, text, raw)
    word_cut = len(raw[:raw_cut].split())
    first.cells = ()
    second = replace(
        first,
        id=derived_id(first.id, text[cut:]),
        text=text[cut:],
        raw=raw[raw_cut:],
        heading=None if first.kind == "card" else first.heading,
        entry=None,
        edits=tuple(edit for edit in first.edits if edit.old not in raw[:raw_cut]),
        doubts=_moved_doubts(first.doubts, cut, len(text), 0),
        words=first.words[word_cut:],
    )
    second.page = second.words[0].page if second.words else first.page
    first.text, first.raw, first.words = text[:cut].rstrip(), raw[:raw_cut], first.words[:word_cut]
    first.edits = tuple(edit for edit in first.edits if edit not in second.edits)
    first.doubts = _moved_doubts(first.doubts, 0, cut, 0)
    source.passages.insert(at + 1, second)
    if first.kind == "heading":
        second.kind, second.heading, second.section = "rule", text, (*first.section, text)
        _rename_heading(source.passages, at, text, first.text)
    if correction.entry:
        _set_row_key(source, at + 1, correction.entry)
    return "applied"


def following(passages: Sequence[Passage], at: int) -> int | None:
    """The index of the passage that this one would be merged with, skipping footers and noise."""
    later = range(at + 1, len(passages))
    return next((n for n in later if passages[n].kind not in NON_RULE_KINDS), None)


def _merge(source: Source, at: int, correction: Correction) -> State:
    passages, first = source.passages, source.passages[at]
    then = following(passages, at)
    if then is None or fuzz.ratio(passages[then].text, correction.old) < anchoring.ALIKE:
        is_whole = fuzz.ratio(first.text, f"{correction.text} {correction.old}") >= anchoring.ALIKE
        return "not_needed" if is_whole and len(first.text) > len(correction.text) else "unfit"
    second, was = passages[then], first.text
    first.doubts += _moved_doubts(second.doubts, 0, len(second.text), len(was) + 1)
    first.text, first.raw = f"{was} {second.text}", f"{first.raw}\n{second.raw}"
    first.cells, first.former_ids = (), (*first.former_ids, second.id, *second.former_ids)
    first.edits, first.words = first.edits + second.edits, first.words + second.words
    first.rules = tuple(dict.fromkeys(first.rules + second.rules))
    first.lines = first.lines and second.lines and (first.lines[0], second.lines[1])
    if second.kind == "heading":
        title = first.text if first.kind == "heading" else None
        _rename_heading(passages, then, second.text, title)
    elif first.kind == "heading":  # it was no title, but the rule's first words
        _rename_heading(passages, at, was, None)
        first.kind, first.heading, first.entry = second.kind, second.heading, second.entry
    del passages[then]
    if first.kind == "heading":
        _rename_heading(passages, at, was, first.text)
    return "applied"


def _title(source: Source, at: int, correction: Correction) -> State:
    passage = source.passages[at]
    if passage.heading == correction.new:
        return "not_needed"
    if passage.kind == "heading":
        _rename_heading(source.passages, at, passage.text, correction.new)
        passage.edits += (Edit(passage.text, correction.new, BY_HAND),)
        passage.text, passage.doubts = correction.new, ()
    passage.heading = correction.new
    return "applied"


def _mark(source: Source, at: int, correction: Correction) -> State:
    passage = source.passages[at]
    kind: Kind | None = next((each for each in get_args(Kind) if each == correction.new), None)
    if kind is None or kind == passage.kind:
        return "not_needed" if kind else "unfit"
    if passage.kind == "heading":
        _rename_heading(source.passages, at, passage.text, None)
        passage.heading = passage.section[-1] if passage.section else None
    elif kind == "heading":
        section, passage.section = passage.section, passage.section[:-1]
        passage.heading = passage.text
        for under in source.passages[at + 1 :]:
            if under.kind == "heading" or under.section != section:
                break
            under.section = (*passage.section, passage.text)
            under.heading = under.heading if under.kind == "card" or under.entry else passage.text
    passage.kind = kind
    if not passage.answers:
        passage.rules, passage.entry = (), None
    return "applied"


def _link(source: Source, at: int, correction: Correction) -> State:
    """Link or unlink a rule. A rulebook's passage states its rules; an erratum is about them."""
    passage = source.passages[at]
    field = "rules" if source.role == "rulebook" else "about"
    was: tuple[str, ...] = getattr(passage, field)
    now = tuple(each for each in was if each != correction.new)
    if correction.action == "link":
        now += (correction.new,)
    setattr(passage, field, now)
    return "not_needed" if set(now) == set(was) else "applied"


_ACTIONS: dict[Action, Callable[[Source, int, Correction], State]] = {
    "replace": _replace,
    "accept": _replace,
    "split": _split,
    "merge": _merge,
    "title": _title,
    "mark": _mark,
    "link": _link,
    "unlink": _link,
}


def _moved_doubts(doubts: Sequence[Doubt], start: int, end: int, to: int) -> tuple[Doubt, ...]:
    """The doubts between `start` and `end`, shifted so that `start` becomes `to`."""
    return tuple(
        replace(doubt, start=doubt.start - start + to, end=doubt.end - start + to)
        for doubt in doubts
        if start <= doubt.start and doubt.end <= end
    )


def _rename_heading(passages: list[Passage], at: int, old: str, new: str | None) -> None:
    """Rename a heading, or remove it, in all the passages under it."""
    passages[at].heading = new
    for under in passages[at + 1 :]:
        if old not in under.section and under.kind == "heading":
            break
        titles = (new if title == old else title for title in under.section)
        under.section = tuple(dict.fromkeys(filter(None, titles)))
        if under.heading == old:
            under.heading = new or (under.section[-1] if under.section else None)
        if new and under.entry and under.entry.table == old:
            under.entry = replace(under.entry, table=new)


def _rename_column(row: Passage, old: str, new: str) -> None:
    """Change a header's words, in the row's text too unless a cell has them."""
    row.columns = tuple(each.replace(old, new) for each in row.columns)
    if row.cells and old and not any(old.lower() in cell.lower() for cell in row.cells):
        for start, end, cased in reversed(list(word_changes(old.lower(), new, row.text))):
            row.put(start, end, cased)


def table_near(passages: Sequence[Passage], at: int) -> DiceEntry | None:
    """The dice entry of this row or, if its key was misread, of the nearest row of its table."""
    above = takewhile(lambda each: each.kind == "table_row", reversed(passages[:at]))
    below = takewhile(lambda each: each.kind == "table_row", passages[at + 1 :])
    return next((each.entry for each in (passages[at], *above, *below) if each.entry), None)


def _set_row_key(source: Source, at: int, keyed: DiceEntry) -> None:
    passage, table = source.passages[at], table_near(source.passages, at) or keyed
    passage.entry = replace(keyed, table=table.table, dice=table.dice)
    passage.kind, passage.heading = "table_row", table.table
    rows = [p.entry for p in source.passages if p.entry and p.entry.table == table.table]
    faces = DiceEntry.faces(table.dice, from_zero=any(row.low == 0 for row in rows))
    if all(sum(row.covers(face) for row in rows) == 1 for face in faces):
        source.warnings = tuple(each for each in source.warnings if f'"{table.table}"' not in each)
