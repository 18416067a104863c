"""Cut a citation down to the sentence that decides."""

import re
from collections import Counter

from msgspec.structs import replace

from referee.answering.answer import Citation

SHORT = 150  # characters, or about two lines: a passage this short is quoted whole
_SENTENCE = re.compile(r"\S.*?(?:[.!?](?=\s+[^\sa-zà-ÿ]|\s*$)|$)", re.DOTALL)


def excerpt(citation: Citation, marked: tuple[tuple[int, int], ...] = ()) -> Citation:
    """The sentence with most of the deciding words, which are its highlights and those `marked`."""
    text, spans = citation.text, {*citation.highlights, *marked}
    if len(text) <= SHORT or not spans:
        return citation

    sentences = [each.span() for each in _SENTENCE.finditer(text)]
    words = [{text[a:b].lower()[:6] for a, b in spans if s <= a < e} for s, e in sentences]
    spread = Counter(word for each in words for word in each)
    weights = [sum(1 / spread[word] ** 2 for word in each) for each in words]  # rare words tell
    start, end = sentences[weights.index(max(weights))]
    before, after = "… " * (start > 0), " …" * bool(text[end:].strip())
    shift = len(before) - start
    return replace(
        citation,
        text=before + text[start:end] + after,
        highlights=tuple(
            (a + shift, b + shift) for a, b in citation.highlights if start <= a < end
        ),
        doubts=tuple(
            replace(each, start=each.start + shift, end=each.end + shift)
            for each in citation.doubts
            if start <= each.start < end
        ),
    )
