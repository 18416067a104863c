"""Apply the user's corrections to a game's sources, in memory. The stored sources never change."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal, get_args

from msgspec.structs import replace
from rapidfuzz import fuzz

from referee.library import anchoring
from referee.library.changes import Action, Correction
from referee.library.source import NON_RULE_KINDS, DiceEntry, Doubt, Edit, Kind, Passage, Source

BY_HAND = "by hand"  # the reason of an edit that is the user's
# Applied; not needed, as the text now reads so by itself; or with no place in the sources.
State = Literal["applied", "not_needed", "unfit"]


@dataclass(frozen=True)
class Placement:
    """Whether a correction could be applied, and to which passage."""

    correction: Correction
    state: State
    passage: str | None  # where it now stands


def derived_id(*parts: str) -> str:
    """An id for a passage made from another. Corrections store it, so it must never change."""
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:10]


def correct(sources: Sequence[Source], corrections: Sequence[Correction]) -> list[Placement]:
    """Change the sources in place. A correction is applied in each scan that has its passage."""
    return [_correct(sources, correction) for correction in corrections]


def _correct(sources: Sequence[Source], correction: Correction) -> Placement:
    placement, elsewhere = Placement(correction, "unfit", None), []
    for source in sources:
        passages = source.passages
        at = next((at for at, each in enumerate(passages) if each.id == correction.passage), None)
        # An erratum repeats the words of its rule, and is not another scan of it.
        if at is None and source.role == correction.role:
            at = anchoring.passage_for(correction, passages)
        state = "unfit" if at is None else _ACTIONS[correction.action](source, at, correction)
        if at is None or state == "unfit":
            elsewhere += passages
        elif placement.state != "applied":
            placement = Placement(correction, state, passages[at].id)
    if correction.action == "link" and correction.role == "rulebook" and placement.passage:
        for passage in elsewhere:  # or the rule might go on being cited from another file
            passage.rules = _without(passage.rules, correction.new)
    return placement


def _replace(source: Source, at: int, correction: Correction) -> State:
    passage = source.passages[at]
    if not (span := anchoring.span_for(correction, passage)):
        return "unfit"
    (start, end), was, doubts = span, passage.text, passage.doubts
    new = correction.new if correction.action == "replace" else was[start:end]
    passage.text = was[:start] + new + was[end:]
    passage.doubts = _moved_doubts(doubts, 0, start, 0)
    passage.doubts += _moved_doubts(doubts, end, len(was), start + len(new))
    if correction.entry:
        _set_row_key(source, at, correction.entry)
    if passage.text == was:
        return "not_needed" if passage.doubts == doubts else "applied"
    passage.edits += (Edit(was[start:end], new, BY_HAND),)
    if passage.kind == "heading":
        _rename_heading(source.passages, at, was, passage.text)
        for row in takewhile(lambda each: each.columns, source.passages[at + 1 :]):  # its header
            row.columns = tuple(each.replace(was[start:end], new) for each in row.columns)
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
    now = _without(was, correction.new)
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


def _without(rules: tuple[str, ...], rule: str) -> tuple[str, ...]:
    return tuple(each for each in rules if each != rule)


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
