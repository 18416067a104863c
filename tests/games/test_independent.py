"""The fifty public checkers against a second implementation, and the lines that they cite."""

from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from referee.games import built_in

D6, FLAG, COUNT = st.integers(1, 6), st.booleans(), st.integers(0, 25)
ONE_OF = st.sampled_from
ENTRIES = [f"{a}-{b}" for a, b in product(range(1, 7), repeat=2)]
TERRAIN = ONE_OF(["land", "water", "moon"])
COMMANDERS = st.lists(ONE_OF(["land", "naval", "space", "nuclear", "diplomat"]), unique=True)
REGIONS = {
    "asia": 7,
    "north_america": 5,
    "europe": 5,
    "africa": 3,
    "south_america": 2,
    "australia": 2,
    "us_pacific": 2,
    "north_atlantic": 2,
    "indian": 2,
    "asia_pacific": 1,
    "south_atlantic": 1,
    "cresinion": 2,
    "delphot": 2,
    "sajon": 4,
}
CHECKERS = {}


def implements(checker, lines, /, **inputs):
    def note(function):
        CHECKERS[checker] = (lines, inputs, function)

    return note


def simple(checker, lines, key, function, /, **inputs):
    implements(checker, lines, **inputs)(lambda **given: {key: function(*given.values())})


def best(values):
    return [place for place, value in enumerate(values, 1) if value == max(values)]


# Astronuts

simple(
    "astronuts.actions",
    (50, 58),
    "actions",
    lambda d, r, e: (2 * d if r >= d else r) + e,
    declared=D6,
    roll=D6,
    extra_energy=FLAG,
)
simple(
    "astronuts.attack",
    (81, 81),
    "destroyed",
    lambda a, d, p, m: a + p > d + m,
    attacker_roll=D6,
    defender_roll=D6,
    power_laser=FLAG,
    mega_shield=FLAG,
)
simple(
    "astronuts.attack_odds",
    (81, 81),
    "probability",
    lambda p, m: {1: "7/12", 0: "5/12", -1: "5/18"}[p - m],
    power_laser=FLAG,
    mega_shield=FLAG,
)
simple(
    "astronuts.colony_room",
    (77, 77),
    "allowed",
    lambda p, c: c < 2 + (p == "large"),
    planet=ONE_OF(["small", "large"]),
    colonies=st.integers(0, 3),
)
simple(
    "astronuts.asteroid",
    (117, 123),
    "survives",
    lambda m, r: r > 1 + (m == "land"),
    manoeuvre=ONE_OF(["cross", "land"]),
    roll=D6,
)


@implements("astronuts.fate", (201, 256), first=D6, second=D6, roll=st.none() | D6)
def _(first, second, roll):
    needed = {(2, 1): 4, (2, 2): 3, (3, 1): 3, (3, 2): 2}.get((first, second))
    return {"entry": f"{first}-{second}", "passed": roll >= needed if roll and needed else None}


ACTIONS = ["move", "take_off", "attack", "extract", "colonise", "build_ship", "technology", "trade"]


@implements(
    "astronuts.cost",
    (68, 256),
    action=ONE_OF(ACTIONS),
    spaces=st.integers(1, 9),
    fate=st.none() | ONE_OF(ENTRIES),
)
def _(action, spaces, fate):
    banned = {"1-1": ACTIONS[:5], "1-2": ACTIONS, "1-3": ["extract"], "1-4": ["colonise"]}
    if action in (banned | {"1-5": ACTIONS[:2], "1-6": ["attack"]}).get(fate, ()):
        return {"allowed": False, "actions": None, "nuts": None}
    usual = {"colonise": (1, 1), "build_ship": (1, 4), "technology": (4, 1)}
    actions, nuts = (spaces, 0) if action in ACTIONS[:2] else usual.get(action, (1, 0))
    changes = {
        "extract": {"2-3": (2, 0), "2-4": (1, 0), "3-4": (0, 1)},
        "take_off": {"2-5": (2, 0), "2-6": (1, 0), "3-6": (1, 0)},
        "colonise": {"3-5": (0, 1), "4-4": (-1, 0), "4-5": (-1, -1), "4-6": (-1, -1)},
    }
    more = changes.get(action, {}).get(fate, (0, 0))
    return {"allowed": True, "actions": actions + more[0], "nuts": nuts + more[1]}


@implements(
    "astronuts.game_end",
    (135, 137),
    colonies=st.lists(st.integers(0, 15), min_size=2, max_size=4),
    nuts_left=st.integers(0, 2),
)
def _(colonies, nuts_left):
    over = max(colonies) >= 14 or not nuts_left
    return {"over": over, "winners": best(colonies) if over else []}


# Galaxy Trucker

for id, lines, key, function, *names in [
    ("speed_trap", (168, 176), "credits", lambda e, s: 2 * max(0, e - s), "engines", "slowest"),
    ("component_tax", (77, 87), "credits", lambda c: 2 * max(0, c - 3), "count"),
    ("energy_tax", (121, 125), "credits", lambda c, u: max(0, c - u), "cells", "consumers"),
    ("goods_tax", (246, 249), "credits", lambda g: g, "goods"),
    ("crew_limit", (59, 66), "crew_lost", lambda e, c: max(0, c - e), "engines", "crew"),
    ("human_delay", (184, 186), "days", lambda h: h, "humans"),
    ("double_open_space", (50, 57), "spaces", lambda e: 2 * e, "engines"),
    ("ambush", (198, 213), "strength", lambda f, s: f / 2 + s, "front", "side_or_rear"),
    ("infected_goods", (335, 342), "humans_lost", lambda g, a: max(0, g - a), "goods", "aliens"),
    ("indemnities", (280, 286), "credits", lambda c: 3 * c, "crew_lost"),
    ("union_ship", (296, 300), "payment", lambda c: c, "crew"),
    ("made_to_order", (373, 382), "credits", lambda u: u, "unused"),
    (
        "defective_connectors",
        (429, 434),
        "strength",
        lambda e, j: max(0, e - j),
        "engines",
        "joints",
    ),
    ("stiff_competition", (251, 257), "shots", lambda s: s, "stronger_behind"),
]:
    simple(f"galaxy-trucker.{id}", lines, key, function, **dict.fromkeys(names, COUNT))
simple(
    "galaxy-trucker.illegal_aliens",
    (226, 231),
    "credits",
    [0, 3, 5].__getitem__,
    aliens=st.integers(0, 2),
)
simple(
    "galaxy-trucker.sabotage_auction",
    (17, 49),
    "winner",
    lambda bids: best(bids)[-1],
    bids=st.lists(st.integers(0, 4), min_size=2, max_size=5),
)


@implements("galaxy-trucker.electrical_test", (188, 196), consumers=COUNT, cells=COUNT)
def _(consumers, cells):
    paid = min(cells, (consumers + 1) // 2)
    return {"cells_paid": paid, "components_lost": max(0, consumers - 2 * paid)}


@implements("galaxy-trucker.guess_die", (30, 46), die=D6, guess=D6)
def _(die, guess):
    return {"days": 0, "credits": 3} if die == guess else {"days": die, "credits": 0}


# Spyrium

simple("spyrium.earn", (46, 46), "pounds", lambda w: w, other_workers=COUNT)
simple("spyrium.character_tokens", (72, 72), "tokens", lambda p: p - 1, players=st.integers(2, 5))
simple(
    "spyrium.bonus",
    (77, 80),
    "thresholds",
    lambda b, a: [t for t in (8, 20) if b < t <= a],
    before=COUNT,
    after=COUNT,
)
simple("spyrium.deck", (31, 31), "deck", lambda r: "AAABBC"[r - 1], round=D6)
simple(
    "spyrium.final_score",
    (86, 89),
    "points",
    lambda t, b, ts: t + b + sum(min(7, each) for each in ts),
    track=COUNT,
    buildings=COUNT,
    techniques=st.lists(COUNT, max_size=6),
)


@implements(
    "spyrium.cost",
    (47, 54),
    kind=ONE_OF(["building", "technique", "character"]),
    price=COUNT,
    other_workers=COUNT,
    buildings=COUNT,
    replace=ONE_OF(["none", "other", "same_symbol"]),
)
def _(kind, price, other_workers, buildings, replace):
    if kind == "building":
        price = {"none": price + buildings, "other": price}.get(replace, max(0, price - 3))
    return {"pounds": price + other_workers}


# Risk 2210

simple("risk-2210.conquest_bonus", (43, 43), "earned", lambda t: t >= 3, territories=COUNT)
simple("risk-2210.setup", (88, 88), "units", lambda p: 50 - 5 * p, players=st.integers(3, 5))


def losses(attacker, defender):
    pairs = list(zip(sorted(attacker)[::-1], sorted(defender)[::-1], strict=False))
    return sum(a <= d for a, d in pairs), sum(a > d for a, d in pairs)


@implements(
    "risk-2210.battle",
    (35, 38),
    attacker=st.lists(st.integers(1, 8), min_size=1, max_size=3),
    defender=st.lists(st.integers(1, 8), min_size=1, max_size=2),
)
def _(attacker, defender):
    return dict(
        zip(("attacker_losses", "defender_losses"), losses(attacker, defender), strict=True)
    )


@implements(
    "risk-2210.attack_dice",
    (30, 31),
    units=st.integers(1, 3),
    commanders=COMMANDERS,
    origin=TERRAIN,
    target=TERRAIN,
)
def _(units, commanders, origin, target):
    home = {"land": "land", "naval": "water", "space": "moon", "nuclear": origin}
    eights = sum(home.get(each) in (origin, target) for each in commanders)
    return {"dice": [8] * eights + [6] * (units - eights)} if len(commanders) <= units else None


@implements(
    "risk-2210.defence_dice",
    (32, 34),
    units=st.integers(1, 2),
    commanders=st.integers(0, 2),
    station=FLAG,
)
def _(units, commanders, station):
    eights = units if station else commanders
    return {"dice": [8] * eights + [6] * (units - eights)} if commanders <= units else None


@cache
def spread(attackers, defenders, sides):
    rolls = product(product(range(6), repeat=attackers), product(range(sides), repeat=defenders))
    outcomes = [losses(*roll) for roll in rolls]
    return {each: Fraction(outcomes.count(each), len(outcomes)) for each in set(outcomes)}


@cache
def conquest(attackers, defenders, sides):
    if not attackers or not defenders:
        return Fraction(attackers > 0)
    return sum(
        chance * conquest(attackers - lost, defenders - taken, sides)
        for (lost, taken), chance in spread(min(3, attackers), min(2, defenders), sides).items()
    )


@implements(
    "risk-2210.conquest_odds",
    (30, 38),
    attackers=st.integers(1, 9),
    defenders=st.integers(1, 9),
    station=FLAG,
)
def _(attackers, defenders, station):
    return {"probability": str(conquest(attackers, defenders, 8 if station else 6))}


@implements(
    "risk-2210.can_attack",
    (27, 29),
    origin=TERRAIN,
    target=TERRAIN,
    commanders=COMMANDERS,
    from_station=FLAG,
)
def _(origin, target, commanders, from_station):
    water = "water" not in (origin, target) or "naval" in commanders
    moon = "moon" not in (origin, target) or "space" in commanders
    route = (origin == "moon") == (target == "moon") or (target == "moon" and from_station)
    return {"allowed": water and moon and route}


@implements(
    "risk-2210.purchase",
    (13, 18),
    commanders=st.integers(0, 3),
    stations=st.integers(0, 5),
    cards=st.integers(0, 5),
    energy=st.none() | COUNT,
    stations_owned=st.none() | st.integers(0, 4),
)
def _(commanders, stations, cards, energy, stations_owned):
    cost = 3 * commanders + 5 * stations + cards
    fits = cards <= 4 and stations + (stations_owned or 0) <= 4
    return {"cost": cost, "allowed": fits and (energy is None or cost <= energy)}


@implements(
    "risk-2210.income",
    (8, 11),
    territories=st.integers(1, 69),
    regions=st.lists(ONE_OF(list(REGIONS)), unique=True, max_size=3),
    stations=st.integers(0, 4),
)
def _(territories, regions, stations):
    energy = max(3, territories // 3) + sum(map(REGIONS.get, regions))
    return {"energy": energy, "units": energy + stations}


THREE = st.lists(st.integers(0, 2), min_size=3, max_size=3)
simple(
    "risk-2210.winner",
    (50, 52),
    "winners",
    lambda *lists: best(list(zip(*lists, strict=True))),
    scores=THREE,
    energy=THREE,
    units=THREE,
)

# Solenia

simple(
    "solenia.pair_tile",
    (66, 66),
    "stars",
    lambda d, n: min(12, 3 * d, 3 * n),
    day=COUNT,
    night=COUNT,
)
simple("solenia.delivery_tile", (70, 70), "stars", lambda d: min(12, 2 * d), deliveries=COUNT)
simple("solenia.stock_tile", (74, 76), "stars", lambda r: min(12, 3 * r), resources=COUNT)
simple("solenia.visible_resources", (28, 84), "stars", lambda r: min(12, r), resources=COUNT)
simple("solenia.airship_tile", (88, 88), "stars", lambda c: min(12, 3 * c), cards=COUNT)
simple(
    "solenia.voyage", (56, 56), "resources", lambda s, d: max(0, s - d), spaces=COUNT, discount=FLAG
)
BANDS = {75: ">=75", 70: "70-74", 60: "60-69", 50: "50-59", 40: "40-49", 0: "<40"}
simple(
    "solenia.solo_rating",
    (120, 130),
    "band",
    lambda s: next(BANDS[low] for low in BANDS if s >= low),
    score=st.integers(30, 80),
)
SPACES = st.lists(D6, unique=True)


@implements(
    "solenia.solo_placement",
    (106, 142),
    die=D6,
    player_spaces=SPACES,
    virtual_spaces=SPACES,
    adjacent_free=FLAG,
)
def _(die, player_spaces, virtual_spaces, adjacent_free):
    if set(player_spaces) & set(virtual_spaces):
        return None
    if die in virtual_spaces and adjacent_free:
        return {"outcome": "adjacent_choice", "space": None}
    ring = [(die + step - 1) % 6 + 1 for step in range(6)]
    free = [space for space in ring if space not in player_spaces + virtual_spaces]
    return {"outcome": "place" if free else "discard", "space": free[0] if free else None}


def draw(data, checker):
    """Inputs that can occur, and the result that they must give."""
    _, inputs, function = CHECKERS[checker]
    values = st.tuples(*inputs.values()).map(lambda drawn: dict(zip(inputs, drawn, strict=True)))
    drawn = data.draw(values.filter(lambda each: function(**each)))
    return drawn, function(**drawn)


def test_all_fifty_are_here():
    assert len(CHECKERS) == 50


@pytest.mark.parametrize("checker", CHECKERS)
@settings(max_examples=120)
@given(data=st.data())
def test_it_agrees(checker, data):
    inputs, expected = draw(data, checker)
    game, id = checker.split(".")
    outcome = built_in()[game].rule(id, inputs)
    assume(not (outcome.message or "").startswith("That cannot be"))  # past what the box holds
    assert outcome.ruling, outcome.message
    assert {key: outcome.ruling.result[key] for key in expected} == expected


@pytest.mark.parametrize("checker", CHECKERS)
@settings(max_examples=25)
@given(data=st.data())
def test_it_cites_the_users_own_lines_first(five, checker, data):
    answer = five.rule(checker, draw(data, checker)[0])
    assume(answer.ruling)
    cited = answer.citations[0]
    first, last = CHECKERS[checker][0]
    assert cited.origin == "rulebook"
    assert cited.lines[0] <= last and first <= cited.lines[1]
