"""However blocks are grouped and cut, each of their words is in exactly one passage."""

from collections import Counter

from hypothesis import example, given, settings
from hypothesis import strategies as st

from referee.ingest.document import Line
from referee.ingest.passages import passages_of
from referee.ingest.readers import plain
from referee.ingest.tables import complete_tables
from referee.text.words import words
from tests.ingest.reading import block_of, document_of

TEXTS = [
    "IMPORTANT:",
    "Note",
    "Example: the red ship sails twice.",
    "A captain may do one of these:",
    "Then:",
    "or",
    "Sell a barrel",
    "No ship ever enters the square of the whale.",
    "Otherwise it stays in port.",
    "This costs two coins.",
    "and pays the toll",
    "1-2 Calm water",
    "3-4 Thick fog",
    "5-6 Pirates",
    "Roll a die on the weather table:",
    "HARBOUR DUES",
    "© 2026 Harbour Games",
    "The tide turns at the end of each round. " * 25,
]
ROLES = ["text", "text", "text", "item", "item", "heading", "row", "header_row", "card", "margin"]
BLOCKS = st.tuples(st.sampled_from(TEXTS), st.sampled_from(ROLES), st.integers(1, 2))


@settings(max_examples=400)
@given(st.lists(BLOCKS, max_size=10), st.sampled_from(["page", "markup", "plain"]))
@example([(TEXTS[0], "heading", 1), (TEXTS[3], "text", 1), (TEXTS[7], "text", 1)], "page")
def test_no_word_is_lost_or_doubled(written, form):
    blocks = []
    for at, (text, role, level) in enumerate(written):
        line = Line(text, page=1) if form == "page" else Line(text, 2 * at + 1)
        fields = {"level": level} if role in ("heading", "item") else {}
        blocks.append(block_of(role, [line], text.split(" ", 1), **fields))
    if form == "plain":
        document = plain.read("\n\n".join(block.text for block in blocks), "en")
    else:
        document = document_of(blocks, pages=1 if form == "page" else None)
    kept = " ".join(passage.raw for passage in passages_of(complete_tables(document)))
    found, given = Counter(words(kept)), Counter(words(" ".join(text for text, _, _ in written)))
    assert found >= given
    assert found == given or any("row" in role for _, role, _ in written)  # headers repeat
