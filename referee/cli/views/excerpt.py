"""Cut a citation down to the sentence that decides."""

from msgspec.structs import replace

from referee.answering.answer import Citation
from referee.text.sentences import sentence_with_most

SHORT = 150  # characters, or about two lines: a passage this short is quoted whole


def excerpt(citation: Citation, marked: tuple[tuple[int, int], ...] = ()) -> Citation:
    """The sentence with most of the deciding words, which are its highlights and those `marked`."""
    text, spans = citation.text, {*citation.highlights, *marked}
    if len(text) <= SHORT or not (sentence := sentence_with_most(text, spans)):
        return citation
    start, end = sentence
    before, after = "… " * (start > 0), " …" * bool(text[end:].strip())
    shift = len(before) - start
    return replace(
        citation,
        text=before + text[start:end] + after,
        deciding=None,
        number=None,
        highlights=tuple(
            (a + shift, b + shift) for a, b in citation.highlights if start <= a < end
        ),
        doubts=tuple(
            replace(each, start=each.start + shift, end=each.end + shift)
            for each in citation.doubts
            if start <= each.start < end
        ),
    )
