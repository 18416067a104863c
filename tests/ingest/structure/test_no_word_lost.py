"""However blocks are grouped and cut, each of their words is in exactly one passage."""

from collections import Counter

from hypothesis import example, given, settings
from hypothesis import strategies as st

from referee.ingest import dice_tables, structure
from referee.ingest.document import Block, Document, Line
from referee.text.words import words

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
BLOCKS = st.tuples(st.sampled_from(TEXTS), st.sampled_from(ROLES), st.integers(0, 2))


@settings(max_examples=400)
@given(st.lists(BLOCKS, max_size=10), st.sampled_from(["page", "markup", "plain"]))
@example([(TEXTS[0], "heading", 0), (TEXTS[3], "text", 0), (TEXTS[7], "text", 0)], "page")
def test_no_word_is_lost_or_doubled(written, form):
    blocks = []
    for at, (text, role, level) in enumerate(written):
        line = Line(text, page=1) if form == "page" else Line(text, 2 * at + 1)
        role = "text" if form == "plain" else role
        blocks.append(Block([line], role, level, tuple(text.split(" ", 1)) * ("row" in role)))
    shaped, _ = dice_tables.find(structure.shape(Document(blocks, 1, "en", form == "plain")))
    kept = " ".join(passage.raw for passage in structure.cut(shaped, "en"))
    assert Counter(words(kept)) == Counter(words(" ".join(text for text, _, _ in written)))
