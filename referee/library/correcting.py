"""Apply the user's corrections to a game's sources, in memory. The stored sources never change."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace
from rapidfuzz import fuzz

from referee.library import actions, anchoring, throughout
from referee.library.actions import State
from referee.library.alignment import Alignment, Span
from referee.library.candidates import Candidates
from referee.library.changes import Correction
from referee.library.former_ids import derived_id
from referee.library.source import LONGEST_PASSAGE, Passage, Source
from referee.text.icons import without_icons
from referee.text.words import words

_Outcome = tuple[State, Passage | None]
_UNFIT: _Outcome = ("unfit", None)
_IN_ONE_PASSAGE = ("replace", "accept", "link", "unlink")  # others change those around it
_FEWEST_APART = 3  # words beside a marked text, for them to make a passage of their own


@dataclass(frozen=True)
class Placement:
    """Whether a correction could be applied, and to which passage."""

    correction: Correction
    state: State
    passage: str | None  # where it now stands
    count: int = 1  # of the places that it changed, if it holds throughout a book


def correct(sources: Sequence[Source], corrections: Sequence[Correction]) -> list[Placement]:
    """Change the sources in place. A correction is applied in each scan that has its passage."""
    if not corrections:
        return []
    candidates = Candidates(sources)
    return [_correct(sources, correction, candidates) for correction in corrections]


def _correct(
    sources: Sequence[Source], correction: Correction, candidates: Candidates
) -> Placement:
    if correction.action in ("replace_all", "name"):
        return _correct_throughout(sources, correction, candidates)
    placement, placed = Placement(correction, "unfit", None), set()
    heirs = candidates.with_id(correction.passage)
    alike = candidates.like(correction) if len(heirs) < len(sources) else {}
    for number in sorted({*heirs, *alike}):
        source = sources[number]
        state, passage = _correct_source(
            source, correction, heirs.get(number, []), alike.get(number, [])
        )
        is_label = passage is not None and (passage.kind == "heading" or passage.columns)
        if is_label or correction.action not in _IN_ONE_PASSAGE:
            candidates.recut(number)
        if passage is not None and state != "unfit":
            placed.add(number)
            candidates.reworded(passage)
            if placement.state != "applied":
                placement = Placement(correction, state, passage.id)
    if correction.action == "link" and correction.role == "rulebook" and placement.passage:
        # Or the rule might go on being cited from another file.
        elsewhere = (source for number, source in enumerate(sources) if number not in placed)
        for each in (passage for source in elsewhere for passage in source.passages):
            each.rules = tuple(rule for rule in each.rules if rule != correction.new)
    return placement


def _correct_throughout(
    sources: Sequence[Source], correction: Correction, candidates: Candidates
) -> Placement:
    places = candidates.holding("icon" if correction.action == "name" else correction.old)
    changed = throughout.apply(sources, correction, places)
    for passage in (sources[number].passages[at] for number in places for at in places[number]):
        candidates.reworded(passage)
    if changed:
        return Placement(correction, "applied", changed[0].id, len(changed))
    places = candidates.holding(correction.new)
    texts = (sources[number].passages[at].text for number in places for at in places[number])
    is_right = correction.action == "replace_all" and (
        not correction.new or any(map(throughout.whole_words(correction.new).search, texts))
    )
    return Placement(correction, "not_needed" if is_right else "unfit", None, 0)


def _correct_source(
    source: Source, correction: Correction, own: list[int], alike: list[int]
) -> _Outcome:
    """`own` are the passages that have or had its id, and `alike` those that read like it."""
    passages, id = source.passages, correction.passage
    heirs = {at: passages[at] for at in own}
    at = next((at for at, each in heirs.items() if each.id == id), None)
    if at is not None and passages[at].text == correction.text and len(heirs) == 1:
        outcome = _apply(source, at, correction)
        if outcome[0] != "unfit":  # a merge also depends on the passage that follows
            return outcome
    if heirs:
        outcome = _correct_heirs(source, correction, Alignment(correction.text, heirs))
        if outcome[0] != "unfit" or correction.action == "mark":
            return outcome
    # An erratum repeats the words of its rule, and is not another scan of it.
    elif at is None and source.role == correction.role:
        at = anchoring.passage_for(correction, passages, alike)
    return _UNFIT if at is None else _apply(source, at, correction)


def _apply(source: Source, at: int, correction: Correction) -> _Outcome:
    return actions.apply(source, at, correction), source.passages[at]


def _correct_heirs(source: Source, correction: Correction, aligned: Alignment) -> _Outcome:
    """Apply a correction to the passages that its own has become."""
    was, start = correction.text, correction.start
    mended = was[:start] + correction.new + was[start + len(correction.old) :]
    for heir in aligned.heirs.values():
        if correction.action == "replace" and heir.text == mended and not heir.doubts:
            return "not_needed", heir
    if not (parts := list(aligned.parts())):
        return _UNFIT
    if correction.action in ("replace", "accept", "split"):
        return _correct_words(source, correction, aligned.span(correction))
    if correction.action == "merge":
        return _merge_after(source, correction, max(parts))
    if correction.action == "mark":  # from the end, since a cut moves the passages after it
        outcomes = [_mark_part(source, correction, part) for part in sorted(parts, reverse=True)]
    else:
        chosen = parts[:1] if correction.action == "link" else parts
        outcomes = [_apply(source, part.at, correction) for part in chosen]
    return min(outcomes, key=lambda outcome: ("unfit", "applied", "not_needed").index(outcome[0]))


def _correct_words(source: Source, correction: Correction, span: Span | None) -> _Outcome:
    if span is None:
        return _UNFIT
    state, passage = _apply(source, span.at, _restated(correction, source, span))
    if correction.action == "split":  # later corrections may name the part that it made
        second = source.passages[span.at + (state == "applied")]
        second.former_ids += (derived_id(correction.passage, correction.text[correction.start :]),)
    return state, passage


def _restated(correction: Correction, source: Source, span: Span) -> Correction:
    """The correction as if it were made now, on this span."""
    text = source.passages[span.at].text
    old = text[span.start : span.end]
    return replace(correction, text=text, start=span.start, old=old)


def _merge_after(source: Source, correction: Correction, part: Span) -> _Outcome:
    def is_second(text: str) -> bool:
        common = min(len(text), len(correction.old))
        return bool(text) and fuzz.ratio(text[:common], correction.old[:common]) >= anchoring.ALIKE

    first, then = source.passages[part.at], actions.following(source.passages, part.at)
    if is_second(without_icons(first.text[part.end :]).strip(" •")):
        return "not_needed", first
    second = "" if then is None else source.passages[then].text
    if not is_second(second) or len(first.text) + len(second) >= LONGEST_PASSAGE:
        return _UNFIT
    return _apply(source, part.at, replace(correction, text=first.text, old=second))


def _mark_part(source: Source, correction: Correction, part: Span) -> _Outcome:
    """Mark the words that were meant, and not a rule that they have since been joined to."""
    at, passage = part.at, source.passages[part.at]
    if passage.kind == correction.new:
        return "not_needed", passage
    text = passage.text
    if passage.cells:  # a row is not cut
        rest = Counter(words(without_icons(" ".join(passage.cells)))) - Counter(
            words(correction.text)
        )
        return _UNFIT if _is_more(" ".join(rest)) else _apply(source, at, correction)
    if _is_more(text[part.end :]):
        start = len(text) - len(text[part.end :].lstrip(" •.,;:"))
        _cut(source, correction, Span(at, start, len(text)))
    if _is_more(text[: part.start]):
        _cut(source, correction, part)
        at += 1
    return _apply(source, at, correction)


def _cut(source: Source, correction: Correction, second: Span) -> None:
    split = replace(_restated(correction, source, second), action="split", entry=None)
    actions.apply(source, second.at, split)
    source.passages[second.at].text = source.passages[second.at].text.removesuffix(" •")


def _is_more(text: str) -> bool:
    found = words(without_icons(text))
    return len(found) >= _FEWEST_APART or any(map(str.isdigit, found))
