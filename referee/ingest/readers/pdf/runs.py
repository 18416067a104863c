"""Group the glyphs of a PDF page into runs along one baseline, whatever order they are drawn in."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from referee.ingest.drop_caps import is_word_alone, may_follow_cap
from referee.ingest.readers.pdf.glyphs import Glyph
from referee.text.language import language_of

Run = list[Glyph]

_SPACE = 0.14  # in ems: a wider gap between pieces that were drawn apart is a space
_CROWD = 100  # runs looked at on one baseline, so that a heap of text takes no long time


def runs_of(glyphs: list[Glyph]) -> list[Run]:
    """The runs in the order of the file, with drop caps and late insertions in their places."""
    runs = list(_as_drawn(glyphs))
    for piece, host in _neighbours(runs):
        _remove_shadow(piece, host)
    return join_neighbours(_with_drop_caps([run for run in runs if run]))


def join_neighbours(runs: list[Run]) -> list[Run]:
    """Put each run that fills a gap in another, or goes on from it, in its place."""
    for piece, host in _neighbours(runs):
        if _belongs(piece, host):
            _insert(piece, host)
            piece.clear()
    return [run for run in runs if run]


def _neighbours(runs: list[Run]) -> Iterator[tuple[Run, Run]]:
    """Yield each run with each that is no shorter, level with it, and touches it."""
    by_height = sorted(runs, key=lambda run: run[0].baseline)
    baselines = [run[0].baseline for run in by_height]
    for piece in sorted(runs, key=len, reverse=True)[::-1]:  # of two alike, the later is the piece
        baseline, style = piece[0].baseline, piece[0].style
        start = bisect_left(baselines, baseline - 0.35 * style.size)
        end = bisect_right(baselines, baseline + 0.35 * style.size)
        for host in by_height[start : min(end, start + _CROWD)]:
            if piece and host is not piece and len(host) >= len(piece):
                first, second = (piece, host) if piece[0].left < host[0].left else (host, piece)
                reach = 1.0 if first[-1].icon or second[0].icon else _SPACE
                is_near = second[0].left - first[-1].right < reach * style.size
                if is_near and host[0].style.turn == style.turn:
                    yield piece, host


def _remove_shadow(piece: Run, host: Run) -> None:
    """Take out of the piece the letters that repeat the host's, as a shadow or an outline does."""
    places: defaultdict[str, list[Glyph]] = defaultdict(list)
    for glyph in host:
        places[glyph.text].append(glyph)
    size, width = piece[0].style.size, piece[-1].right - piece[0].left
    reach = min(0.3 * size, 0.5 * width)
    twins = {}
    for glyph in piece:
        twin = min(places[glyph.text], key=lambda g: abs(g.left - glyph.left), default=None)
        if twin and abs(twin.left - glyph.left) <= reach:
            twins[glyph] = twin
    within = sum(host[0].left < (g.left + g.right) / 2 < host[-1].right for g in piece)
    if twins and len(twins) >= 0.7 * within:
        for glyph, twin in twins.items():
            twin.gone &= glyph.gone
        piece[:] = [glyph for glyph in piece if glyph not in twins]


def _insert(piece: Run, host: Run) -> None:
    """Put glyphs in their place in a run, with a space wherever that leaves a gap."""
    middle = (piece[0].left + piece[0].right) / 2
    at = next((i for i, g in enumerate(host) if not g.gone and g.left >= middle), len(host))
    # What the piece replaces would only part it from its neighbours.
    before = [g for g in host[:at] if not (g.gone and g.right > piece[0].left + 0.5)]
    replaced, after = host[len(before) : at], host[at:]
    if before:
        piece[0].after_space = (piece[0].after_space and piece[0].style.run is None) or _is_space(
            before[-1], piece[0]
        )
    if replaced:
        piece[0].after_space = replaced[0].after_space
        piece[-1].right = max(piece[-1].right, replaced[-1].right)
    elif after:
        after[0].after_space = _is_space(piece[-1], after[0])
    host[:] = before + piece + after


def _is_space(last: Glyph, glyph: Glyph) -> bool:
    if last.style.run is None and glyph.text.isalnum():  # a field's text is only roughly placed
        return True
    gap = (glyph.left - last.right) / glyph.style.size
    return gap > _SPACE and glyph.text not in ".,)"


def _belongs(piece: Run, host: Run) -> bool:
    """Whether the piece fills a gap in the host, or goes on from it in the middle of a word."""
    first, size = piece[0], host[0].style.size
    left, right = first.left, piece[-1].right
    if not 0.6 < first.style.size / size < 1.7:
        return False
    shown = [glyph for glyph in host if not glyph.gone]
    if any(left < (glyph.left + glyph.right) / 2 < right for glyph in shown):
        return False
    if any(g.left < (left + right) / 2 < g.right for g in shown) or all(g.gone for g in piece):
        return False
    for before, after in pairwise(host):
        if before.right <= left and right <= after.left:  # in a wide gap, it is a table's cell
            return max(left - before.right, after.left - right) < 1.5 * size
    return True


def _with_drop_caps(runs: list[Run]) -> list[Run]:
    """Put each large initial before the first of the lines that it stands beside."""
    for cap in runs:
        if not 0 < len(cap) <= 3 or sum(glyph.text.isupper() for glyph in cap) != 1:
            continue
        if any(glyph.text.islower() or glyph.text.isdigit() for glyph in cap):
            continue
        beside = [run for run in runs if run and _is_beside(cap[-1], run[0])]
        line = min(beside, key=lambda run: run[0].baseline, default=None)
        if line and may_follow_cap(start := _text(line).split()[0]):
            first, language = line[0], language_of(" ".join(map(_text, beside)))
            first.after_space = is_word_alone(cap[-1].text, start, language or "en")
            style = first.style
            line[:0] = [replace(g, baseline=first.baseline, style=style) for g in cap]
            line[len(cap) - 1].right = first.left
            cap.clear()
    return [run for run in runs if run]


def _is_beside(cap: Glyph, glyph: Glyph) -> bool:
    size = glyph.style.size
    return (
        cap.style.size > 1.8 * size
        and cap.style.turn == glyph.style.turn
        and (cap.left + cap.right) / 2 < glyph.left < cap.right + 1.5 * size
        and -0.3 * size <= cap.baseline - glyph.baseline < 0.8 * cap.style.size
    )


def _text(run: Run) -> str:
    return "".join(" " * glyph.after_space + glyph.text for glyph in run)


def _as_drawn(glyphs: list[Glyph]) -> Iterator[Run]:
    """Yield the runs of glyphs that are drawn one after the other along a baseline."""
    run: Run = []
    for glyph in glyphs:
        if run and (not _follows(run[-1], glyph) or _is_initial(run, glyph)):
            yield run
            run = []
        elif run and _is_overstrike(run[-1], glyph):
            continue
        run.append(glyph)
    if run:
        yield run


def _follows(last: Glyph, glyph: Glyph) -> bool:
    if glyph.style.turn != last.style.turn:
        return False
    if glyph.baseline == last.baseline and glyph.left >= last.left:  # as nearly all do
        return True
    small, large = sorted((last.style.size, glyph.style.size))
    is_level = abs(glyph.baseline - last.baseline) <= min(0.5 * large, 0.8 * small)
    return is_level and glyph.left >= last.left - 0.5 * large


def _is_initial(run: Run, glyph: Glyph) -> bool:
    """Whether the run is one letter, far larger than the glyph."""
    return len(run) == 1 and run[0].text.isupper() and run[0].style.size > 1.8 * glyph.style.size


def _is_overstrike(last: Glyph, glyph: Glyph) -> bool:
    """Whether a letter is drawn again to look bold. Those of a ligature share one place."""
    return (
        glyph.text == last.text
        and not last.gone
        and glyph.style is not last.style
        and abs(glyph.left - last.left) < 0.4 * (last.right - last.left)
    )
