"""Solenia's checkers against one another, and against brute force."""

from collections import Counter
from itertools import permutations, product

from hypothesis import given
from hypothesis import strategies as st

from referee.games import built_in

SOLENIA = built_in()["solenia"]
COUNTS = st.integers(0, 15)
HALVES = st.lists(COUNTS, max_size=2)
RESOURCES = st.sampled_from(["wood", "wheat", "stone", "water"])


def result(checker, **inputs):
    return SOLENIA.rule(checker, inputs).ruling.result


@given(
    st.fixed_dictionaries(
        dict.fromkeys(("held", "day", "night", "cards"), COUNTS)
        | dict.fromkeys(("deliveries", "water_wheat", "stone_wood", "visible", "winter_2d"), HALVES)
    )
)
def test_the_score_sheet_is_the_sum_of_its_half_tiles(sheet):
    stock = sheet["water_wheat"] + sheet["stone_wood"]
    alone = [
        result("pair_tile", day=sheet["day"], night=sheet["night"]),
        *(result("delivery_tile", deliveries=each) for each in sheet["deliveries"]),
        *(result("stock_tile", resources=each) for each in stock),
        *(result("visible_resources", resources=each) for each in sheet["visible"]),
        result("airship_tile", cards=sheet["cards"]),
        *(result("visible_resources", resources=each) for each in sheet["winter_2d"]),
    ]
    lines = [sheet["held"], *(each["stars"] for each in alone)]
    ruling = SOLENIA.rule("final_score", sheet).ruling

    assert max(lines[1:]) <= 12
    assert ruling.result == {"stars": sum(lines), "points": sum(lines)}
    assert ruling.steps[-1].text == f"Total: {' + '.join(map(str, lines))} = {sum(lines)}"


def test_a_rating_cites_its_own_row_first_and_no_other():
    rules = SOLENIA.digest.rules
    for score in range(90):
        outcome = SOLENIA.rule("solo_rating", {"score": score})

        assert [id for id in outcome.rules if rules[id].kind == "table_row"] == outcome.rules[:1]


def test_a_house_rule_on_one_stock_tile_makes_the_resource_matter():
    house = {"stars_per_stone_or_wood": 2}
    unnamed = SOLENIA.rule("stock_tile", {"resources": 3}, house=house)
    wood = SOLENIA.rule("stock_tile", {"resources": 3, "resource": "wood"}, house=house)

    assert list(unnamed.missing) == ["resource"]
    assert wood.ruling.result == {"stars": 6}


def test_every_ring_of_cards_and_every_roll():
    for owners, die, adjacent_free in product(product(".PV", repeat=6), range(1, 7), (True, False)):
        ring = "".join(owners)
        distance = (ring * 2)[die - 1 :].find(".")
        if ring[die - 1] == "V" and adjacent_free:
            expected = {"outcome": "adjacent_choice", "space": None}
        elif distance < 0:
            expected = {"outcome": "discard", "space": None}
        else:
            expected = {"outcome": "place", "space": (die - 1 + distance) % 6 + 1}

        assert expected == result(
            "solo_placement",
            die=die,
            player_spaces=[space for space, owner in enumerate(ring, 1) if owner == "P"],
            virtual_spaces=[space for space, owner in enumerate(ring, 1) if owner == "V"],
            adjacent_free=adjacent_free,
        )


@given(
    st.lists(RESOURCES, max_size=3),
    st.lists(RESOURCES, max_size=5),
    st.lists(st.sampled_from(["wood_wheat", "stone_water"]), unique=True),
    st.lists(RESOURCES, max_size=2, unique=True),
)
def test_a_delivery_is_allowed_when_some_way_of_paying_works(needs, stock, equivalent, permanent):
    pairs = [set(pair.split("_")) for pair in equivalent]
    payable = any(
        all(one == other or {one, other} in pairs for one, other in zip(way, needs, strict=True))
        for way in permutations(stock + permanent, len(needs))
    )
    ruled = result("delivery", needs=needs, stock=stock, equivalent=equivalent, permanent=permanent)

    assert ruled["allowed"] == payable
    assert Counter(ruled["spent"]) <= Counter(stock)
