"""Find the columns of keys on a page: 1, 2, 3-5… one under the other, each with text beside it."""

from referee.ingest import prose
from referee.ingest.layout.spans import Span, SpanIndex
from referee.text.row_keys import Key, cell_key

_FARTHEST = 8  # ems from a key to its text
_FEWEST = 3
_MOST = 600  # numbers on a page


def keys_with_text(spans: list[Span]) -> dict[Span, Span]:
    """Map each key to the text on its right. No gutter runs between the two."""
    numbers = [span for span in spans if prose.is_number(span.text)]
    if not _FEWEST <= len(numbers) <= _MOST:
        return {}
    index = SpanIndex(spans)
    columns: list[list[tuple[Span, Key, Span]]] = []
    for span in sorted(numbers, key=lambda span: span.middle):
        if not (key := cell_key(span.text)) or not (text := _text_beside(span, index)):
            continue
        for column in reversed(columns):
            above, before, beside = column[-1]
            is_under = abs(above.left + above.right - span.left - span.right) < 4 * span.size
            if is_under and beside.overlaps(text) and 0 < key.first - before.last <= 5:
                column.append((span, key, text))
                break
        else:
            columns.append([(span, key, text)])
    return {span: text for column in columns if len(column) >= _FEWEST for span, _, text in column}


def _text_beside(key: Span, index: SpanIndex) -> Span | None:
    """The words on its right, unless the number is nearer to what stands on its left."""
    level = index.between(key.middle - 0.8 * key.size, key.middle + 0.8 * key.size)
    right = (span for span in level if span.left >= key.right)
    text = min(right, key=lambda span: span.left + abs(span.middle - key.middle), default=None)
    if not text or prose.is_number(text.text) or text.left - key.right > _FARTHEST * key.size:
        return None
    is_value = any(0 < key.left - s.right < (text.left - key.right) / 2 for s in level)
    return None if is_value else text
