"""How a ship is typed, and how a mistake in it is pointed to."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.games import built_in
from referee.games.galaxy_trucker.ship.notation import parse, write

GAME = built_in()["galaxy-trucker"]
SMALL = "6 7 8 / 6 . G2^ . / 7 H2 S Cp:0001"


@pytest.mark.parametrize(
    "typed",
    [
        "6 7 8;6 . g2^ .;7 h2 s cP:0001",
        "\ufeff\t6\t7\t8\r\n\r\n6\t.\tG2^\t.\r\n7\tH2\tS\tCP:0001\r\n",
        "6 7 8 / 6.G2^. / 7: H2SCp:0001",
        "6 7 8 / 6 - # - / 7 #S# / 6,7=G2^, 7, 6 = H2; 7,8=Cp:0001",
    ],
)
def test_spellings_of_one_ship(typed):
    assert write(parse(typed)) == SMALL


def test_a_class_lends_its_numbers_and_the_rows_left_out():
    in_full = parse("Class I / ..G.. / .###. / ##S## / ##### / ##.##")
    assert in_full == parse("i; 5 ..G..") == parse("I 5,7=G")


@pytest.mark.parametrize(
    ("typed", "row", "column"),
    [
        ("6 7 8 / 7 # Z #", 7, 7),
        ("6 7 8 / 7 #S{", 7, 8),
        ("6 7 8 / 7 # S", 7, 8),
        ("6 7 8 / 7 # S # #", 7, 8),
        ("I; 8,6=C5", 8, 6),
        ("I; 8,6=D", 8, 6),
        ("I; 8,6=E<", 8, 6),
        ("I; 8,6=H:12", 8, 6),
        ("I; 5,5=H", 5, 5),
        ("I; 2,7=H", 2, 7),
        ("I; 8,6=H 8,6=B", 8, 6),
        ("I; 8,6=G^", 8, 6),
        ("I; 8,6=S", 8, 6),
        ("I; 8,5=X:?1?? 8,6=X:???2", 8, 5),
        ("I; 6,7=X:??0?", 6, 7),
    ],
)
def test_a_mistake_is_pointed_to(typed, row, column):
    english, french = (GAME.rule("draw_ship", {"ship": typed}, each) for each in ("en", "fr"))
    assert english.status == french.status == "invalid"
    assert english.message.startswith(f"Row {row}, column {column}: ")
    assert french.message.startswith(f"Ligne {row}, colonne {column} : ")


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("", "Start the ship with its class"),
        ("IIA", "Start the ship with its class"),
        ("6 7 8", "need rows"),
        ("6 7 / # S", "needs its number"),
        ("6 8 / 7 # S", "Column 8 is out of step"),
        ("7 / 15 # / 16 #", "Row 16 is out of step"),
        ("I / ..#..", "rows 5 to 9"),
        ("I; 85=H", "row,column=component"),
        pytest.param("#" * 5_000_000, "at most 10000 characters", id="too long"),
    ],
)
def test_a_grid_without_a_frame_is_explained(typed, told):
    assert told in GAME.rule("draw_ship", {"ship": typed}).message


@settings(max_examples=400)
@given(
    st.sampled_from(["", "I;", "I; 8,6=", "6 7 8 / 7 ", "I; 8 "]),
    st.text("#.SCEGBHDlpo0123789^>v<:u+?,=/; \n{}é²İ", max_size=14),
)
def test_any_text_is_a_ship_or_a_clear_mistake(start, rest):
    outcome = GAME.rule("draw_ship", {"ship": start + rest})
    if outcome.ruling:
        assert parse(outcome.ruling.result["ship"]).parts == parse(start + rest).parts
    else:
        assert outcome.status == "invalid"
        assert outcome.message


def test_the_manual_has_only_ships_that_can_be_read():
    manual = (Path(__file__).parents[3] / "docs" / "ships.md").read_text("utf-8")
    ships = re.findall(r'ship="([^"$]+)"', manual) + re.findall(r"```ship\n([^`]+)```", manual)
    assert len(ships) > 4
    assert all(parse(ship).parts for ship in ships)
