"""What holds of Spyrium's sums, whatever the numbers."""

from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from referee.games import built_in

COUNTS = st.integers(0, 30)


def ruling(checker, house=None, **inputs):
    return built_in()["spyrium"].rule(checker, inputs, house=house).ruling


@given(st.lists(COUNTS, max_size=8))
def test_each_bonus_is_won_once_however_the_score_climbs(stops):
    scores = [0, *sorted(stops), 30]
    moves = [ruling("bonus", before=before, after=after) for before, after in pairwise(scores)]

    assert [each for move in moves for each in move.result["thresholds"]] == [8, 20]


@given(COUNTS, COUNTS, COUNTS)
def test_replacing_saves_the_placement_and_at_most_the_printed_price(price, workers, buildings):
    card = {"kind": "building", "price": price, "other_workers": workers, "buildings": buildings}
    new, other, same = (
        ruling("cost", **card, replace=replace).result["pounds"]
        for replace in ("none", "other", "same_symbol")
    )

    assert (new - other, other - same) == (buildings, min(3, price))
    assert same >= workers


@given(COUNTS, COUNTS, st.lists(COUNTS, max_size=6))
def test_the_score_sheet_has_a_line_for_each_part_and_they_add_up(track, buildings, techniques):
    sheet = ruling("final_score", track=track, buildings=buildings, techniques=techniques)
    *lines, total = (int(step.text.split()[-1]) for step in sheet.steps)

    assert lines == [track, buildings, *(min(7, each) for each in techniques)]
    assert sum(lines) == total == sheet.result["points"]


def test_a_house_rule_moves_the_cap_on_techniques():
    sheet = ruling("final_score", {"technique_cap": 10}, track=0, buildings=0, techniques=[12, 9])

    assert sheet.result["points"] == 19
    assert [caveat.standing for caveat in sheet.caveats] == ["house_rule"]
