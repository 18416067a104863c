"""Find the sentences of a passage. An item of a list counts as one."""

import re
from collections import Counter
from collections.abc import Collection

# A line break, or the space between a full stop and what can open a sentence.
_BREAK = re.compile(
    r"\s*\n\s*|(?:(?<=[.!?…])|(?<=[.!?][)»”\"])|(?<=[.!?] »)) +(?=[^\sa-zà-ÿ»),;:])"
)
_NO_END = re.compile(r"(?:\b(?:Mrs?|Dr|St|pp?|cf|vs|ex|[Ff]ig|e\.g|i\.e)|^\W*\w{1,2})\.$")


def sentences(text: str) -> list[tuple[int, int]]:
    """The span of each sentence."""
    spans, start = [], 0
    for gap in _BREAK.finditer(text):
        if "\n" in gap[0] or not _NO_END.search(text[start : gap.start()]):
            spans.append((start, gap.start()))
            start = gap.end()
    return [(first, last) for first, last in (*spans, (start, len(text))) if first < last]


def sentence_with_most(text: str, marked: Collection[tuple[int, int]]) -> tuple[int, int] | None:
    """The span of the sentence that has most of the words at these spans. Rare ones tell more."""
    spans = sentences(text) if marked else []
    found = [{text[a:b].lower()[:6] for a, b in marked if start <= a < end} for start, end in spans]
    spread = Counter(word for each in found for word in each)
    weights = [sum(1 / spread[word] ** 2 for word in each) for each in found]
    return spans[weights.index(max(weights))] if spans else None
