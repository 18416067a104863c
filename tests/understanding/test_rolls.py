import subprocess
import sys
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.answering.dice_tables import tables_of
from referee.library.indexing import Entry
from referee.library.source import DiceEntry, Passage
from referee.text.utterance import Utterance
from referee.understanding import rolls


def rows(name, dice, ranges, section=()):
    return [
        Passage(
            kind="table_row",
            text=f"{low} Something.",
            raw="",
            section=(*section, name),
            entry=DiceEntry(name, dice, low, high),
        )
        for low, high in ranges
    ]


PASSAGES = (
    rows("Storm damage chart", "d66", [(11, 26), (31, 55), (56, 66)])
    + rows("Oracle", "pair", [(15, 15), (51, 51), (34, 34)])
    + rows("Météo", "2d6", [(2, 4), (5, 9), (10, 12)])
    + rows("Loot (Cave)", "d6", [(1, 3), (4, 6)], ["Cave"])
    + rows("Loot (Tower)", "2d6", [(2, 7), (8, 12)], ["Tower"])
    + rows("Captains", "d6", [(1, 2), (2, 3), (6, None)], ["Promotion rolls"])
    + rows("Relics", "d100", [(0, 49), (50, 99)])
    + rows("Catch", "total", [(1, 9), (10, None)])
    + [Passage(kind="rule", text="No table.", raw="")]
)
TABLES = tables_of(Entry(0, passage) for passage in PASSAGES)
BY_NAME = {table.name.split()[0]: table for table in TABLES}


@pytest.mark.parametrize(
    ("table", "typed", "roll"),
    [
        ("Storm", "63", 63),
        ("Storm", "6 and 3", 63),
        ("Storm", "6", None),
        ("Oracle", "1-5", 15),
        ("Oracle", "5 1", 51),
        ("Météo", "3 4", 7),
        ("Météo", "3+4=7", 7),
        ("Météo", "3+4=8", None),
        ("Météo", "double 6", 12),
        ("Météo", "2-4", None),
        ("Météo", "7 and 1", None),
        ("Captains", "3 4", None),
        ("Captains", "5 + 2", 7),
        ("Relics", "00", 100),
        ("Catch", "3, 4, 6", 13),
        ("Catch", "many", None),
        ("Storm", "six and three", 63),
        ("Storm", "soixante-trois", 63),
        ("Météo", "un 3 et un 4", 7),
        ("Météo", "3*4", None),
        ("Météo", "3 à 4", None),
        ("Météo", "3.4", None),
        ("Météo", "+3", None),
        ("Catch", "-2", -2),
        ("Catch", "double 3 4", None),
    ],
)
def test_typed_values(table, typed, roll):
    assert rolls.read_rolls(typed, [BY_NAME[table]]).roll == roll


@pytest.mark.parametrize(
    ("table", "roll", "outcome"),
    [
        ("Storm", 26, 11),
        ("Storm", 17, "impossible"),
        ("Oracle", 51, 51),
        ("Oracle", 43, "gap"),
        ("Météo", 1, "impossible"),
        ("Captains", 2, "overlap"),
        ("Captains", 4, "gap"),
        ("Captains", 8, 6),
        ("Relics", 100, 0),
    ],
)
def test_look_up(table, roll, outcome):
    found = BY_NAME[table].rows_for(roll)
    if not found:
        assert outcome == ("gap" if BY_NAME[table].is_possible(roll) else "impossible")
    else:
        assert outcome == (found[0].low if len(found) == 1 else "overlap")


def test_two_dice_are_rolled_as_two():
    random = Random(1)
    counts = Counter(BY_NAME["Météo"].throw(random) for _ in range(2000))
    assert sorted(counts) == list(range(2, 13))
    assert counts[7] > 3 * counts[2]
    assert {BY_NAME["Storm"].throw(random) for _ in range(2000)} == set(DiceEntry.faces("d66"))
    assert BY_NAME["Catch"].throw(random) is None


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("meteo", ["Météo"]),
        ("weather", ["Météo"]),
        ("strom-damage", ["Storm damage chart"]),
        ("rel", ["Relics"]),
        ("loot", ["Loot (Cave)", "Loot (Tower)"]),
        ("tower loot", ["Loot (Tower)"]),
        ("loot 1d6", ["Loot (Cave)"]),
        ("dragons", []),
        ("", []),
    ],
)
def test_named(typed, names):
    assert [table.name for table in rolls.tables_named(typed, TABLES)] == names


@pytest.mark.parametrize(
    ("question", "names", "roll"),
    [
        ("storm damage 63", ["Storm damage chart"], 63),
        ("dégâts de tempête, j'ai fait soixante-trois", ["Storm damage chart"], 63),
        ("my 2 ships got a 6 and a 3 on the storm chart", ["Storm damage chart"], 63),
        ("D66: 41", ["Storm damage chart"], 41),
        ("oracle, j'ai fait un 5 puis un 1", ["Oracle"], 51),
        ("weather, I rolled a 9", ["Météo"], 9),
        ("météo avec 2 dés : 3 et 4", ["Météo"], 7),
        ("météo 13", ["Météo"], 13),
        ("loot 9", ["Loot (Tower)"], 9),
        ("loot d6: 4", ["Loot (Cave)"], 4),
        ("I rolled 4 for loot in the cave", ["Loot (Cave)"], 4),
        ("loot, rolled 4", ["Loot (Cave)", "Loot (Tower)"], 4),
        ("my captain rolled 3 for promotion", ["Captains"], 3),
        ("weather table", ["Météo"], None),
        ("weather: I rolled 4, then rerolled and got 9", ["Météo"], None),
        ("weather, I rolled 4 with +1", ["Météo"], None),
        ("weather, I rolled less than 5", ["Météo"], None),
        ("weather, I didn't roll a 5", ["Météo"], None),
        ("table de la météo, I didn't roll a 5", ["Météo"], None),
        ("météo, j'ai pas fait 5", ["Météo"], None),
        ("météo, j'ai fait plus de 5", ["Météo"], None),
        ("weather, I rolled 4 with plus 1", ["Météo"], None),
        ("weather table, I got 4 minus 1", ["Météo"], 3),
        ("weather table, more than (4)", ["Météo"], None),
        ("weather table, I got 3x2", ["Météo"], None),
        ("weather 2d6 -3", ["Météo"], None),
        ("no, weather, I rolled 4", ["Météo"], 4),
        ("jai fait 5 pr la météo", ["Météo"], 5),
    ],
)
def test_plain_language(question, names, roll):
    asked = rolls.roll_asked(Utterance(question), TABLES)
    assert ([table.name for table in asked.tables], asked.roll) == (names, roll)


@pytest.mark.parametrize(
    "question",
    [
        "I rolled a 6",
        "3 captains",
        "can I carry 4 relics?",
        "my captain rolled 5",
        "I rolled a 5 to hit with my captain",
        "does the storm stop 2 ships from sailing?",
        "comment marche la table météo ?",
        "what are the odds of 7 on the weather table?",
        "we are 4 at the table, who starts?",
        "la météo change-t-elle au tour 3 ?",
    ],
)
def test_most_questions_are_not_about_a_roll(question):
    assert rolls.roll_asked(Utterance(question), TABLES) is None


WORDS = [
    "loot",
    "table",
    "rolled",
    "un",
    "cent",
    "6",
    "00",
    "-",
    "+",
    "=",
    "d66",
    "double",
    "²",
    "٣",
]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3)).map(" ".join))
def test_any_question_names_known_tables_or_none(question):
    asked = rolls.roll_asked(Utterance(question), TABLES)
    assert asked is None or (asked.tables and all(table in TABLES for table in asked.tables))


def test_it_imports_nothing_of_ingest():
    code = "import sys, referee.understanding.rolls; sys.exit('referee.ingest' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
