"""Grids with one die down and the other across."""

import pytest

from referee.ingest.readers import markdown
from referee.ingest.tables import complete_tables
from tests.ingest.reading import texts_in

WINDS = ["north", "south", "east", "west", "calm", "gale"]
FISH = ["cod", "eel", "ray", "sole", "bass", "crab"]


def entries(intro, corner):
    rows = [f"| {corner} | 1 | 2 | 3 | 4 | 5 | 6 |", "|-" * 7 + "|"]
    rows += [f"| {n} | {' | '.join(f'{w} {f}' for f in FISH)} |" for n, w in enumerate(WINDS, 1)]
    document = complete_tables(markdown.read(f"# Catch\n\n{intro}\n\n" + "\n".join(rows)))
    assert not document.warnings
    found = [block for block in texts_in(document) if getattr(block, "entry", None)]
    return {(b.entry.table, b.entry.dice, b.entry.low): b.text for b in found}


@pytest.mark.parametrize(
    ("intro", "corner", "result"),
    [
        ("Roll two dice: the first gives the row, the second the column.", "", "north bass"),
        ("Roll two dice: the first gives the column, the second the row.", "", "calm cod"),
        ("Lancez deux dés.", "1er dé / 2e dé", "north bass"),
    ],
)
def test_each_cell_is_the_entry_of_a_pair(intro, corner, result):
    found = entries(intro, corner)
    assert len(found) == 36
    assert found["Catch", "pair", 15] == f"1-5 {result}"


@pytest.mark.parametrize("intro", ["Roll two dice.", "The first number gives the row."])
def test_no_pair_is_made_unless_dice_and_their_order_are_told(intro):
    assert not any(dice == "pair" for _, dice, _ in entries(intro, ""))
