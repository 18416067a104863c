"""What holds of any ship, checked against slow and simple versions of the rules."""

from itertools import product
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from referee.games import built_in
from referee.games.galaxy_trucker.ship.damage import blasts
from referee.games.galaxy_trucker.ship.notation import parse
from referee.games.galaxy_trucker.ship.shots import Projectile
from referee.games.galaxy_trucker.terms import RoughRoad

GAME = built_in()["galaxy-trucker"]
LINES = range(5, 10)
SQUARES = list(product(LINES, LINES))
EXPLOSIVES = ["explosive_goods", "explosive_batteries"]
TOKENS = [".", ".", "#", "X", "H0", "H2", "B0", "B1", "C2", "Cp", "Lp", "D^>", "G", "G2", "E"]

grids = st.fixed_dictionaries({square: st.sampled_from(TOKENS) for square in SQUARES}).map(
    lambda grid: grid | {(7, 7): "H1"}
)


def typed(grid, lines=LINES):
    rows = [[row, *(grid[row, column] for column in lines)] for row in lines]
    return "\n".join(" ".join(map(str, row)) for row in [lines, *rows])


def built(grid):
    return [square for square, token in grid.items() if token != "."]


def written(squares):
    return " ".join(f"{row},{column}" for row, column in squares)


@given(grids, st.randoms(), st.sets(st.sampled_from(EXPLOSIVES)))
def test_an_explosion_does_not_depend_on_order(grid, random, in_force):
    ship = parse(typed(grid))
    first = random.sample(list(ship.parts), min(3, len(ship.parts)))
    letters = {"H" if card == "explosive_goods" else "B" for card in in_force}
    gone, waiting = set(first), list(first)
    while waiting:
        row, column = waiting.pop(random.randrange(len(waiting)))
        if grid[row, column][0] in letters and grid[row, column][1] != "0":
            near = {(r, c) for r, c in built(grid) if max(abs(r - row), abs(c - column)) == 1}
            waiting += sorted(near - gone)
            gone |= near

    for order in (first, first[::-1]):
        assert set(order).union(*blasts(ship, order, in_force).values()) == gone


@given(grids)
def test_a_loss_is_the_same_on_a_ship_typed_from_the_other_end(grid):
    inputs = {"row": 7, "column": 7, "in_force": EXPLOSIVES, "keep": written(built(grid))}
    one, other = (
        GAME.rule("lose_component", inputs | {"ship": typed(grid, lines)}).ruling.result
        for lines in (LINES, LINES[::-1])
    )
    assert (one["destroyed"], one["fallen"]) == (other["destroyed"], other["fallen"])


@settings(max_examples=150)
@given(
    grids,
    st.sampled_from(get_args(Projectile)),
    st.sampled_from(["front", "right", "rear", "left"]),
    st.integers(4, 10),
    st.lists(st.sampled_from(get_args(RoughRoad)), unique=True),
)
def test_a_hit_accounts_for_every_component_and_card(grid, projectile, side, roll, in_force):
    inputs = {"ship": typed(grid), "projectile": projectile, "side": side, "roll": roll}
    inputs |= {"open_connector": True, "next_open_connector": True, "keep": written(built(grid))}
    inputs |= {"in_force": in_force} | ({"dead_column": 6} if "dead_zone" in in_force else {})
    ruling = GAME.rule("hit", inputs).ruling

    before, after = parse(typed(grid)), parse(ruling.result["ship"])
    lost = [tuple(square) for square in ruling.result["destroyed"] + ruling.result["fallen"]]
    assert sorted([*lost, *after.parts]) == sorted(before.parts)
    assert len(after.pieces()) <= len(before.pieces())
    drawn = [square.text for row in ruling.figures[-1].rows for square in row]
    assert drawn.count("*") == len(ruling.result["destroyed"])
    assert drawn.count("~") == len(ruling.result["fallen"])
    for card in in_force:
        assert any(GAME.word_for(card, "en") in step.text for step in ruling.steps)


@given(grids)
def test_two_somersaults_undo_each_other(grid):
    def turn(ship):
        return GAME.rule("somersault", {"ship": ship}).ruling.result["ship"]

    clear = {at: token if token != "E" or at[0] == 9 else "X" for at, token in grid.items()}
    once = turn(typed(clear))
    assert parse(once).rows == tuple(LINES[::-1])
    twice, start = parse(turn(once)), parse(typed(clear))
    assert twice.spots() == start.spots()
    assert all(
        twice.aim(spot) == start.aim(spot)
        for spot in start.spots("engine", "cannon")
        if start.aim(spot)
    )
