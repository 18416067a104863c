from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.ingest.document import Line, Paragraph, Row
from referee.ingest.options import ReadOptions
from referee.ingest.readers import markdown, read
from referee.ingest.tables import complete_tables
from referee.library.source import Word
from referee.text.words import words
from tests.ingest.reading import block_of, document_of, texts_in


def all_words(document):
    return Counter(word for line in document.lines() for word in words(line.text))


def entries_in(document):
    return [row for row in texts_in(document) if isinstance(row, Row) and row.entry]


def found_in(path):
    """The text of each entry by table and range, and the warnings."""
    before = read(path, ReadOptions())
    after = complete_tables(before)
    assert all_words(after) == all_words(before)
    tables = {}
    for row in entries_in(after):
        table = tables.setdefault((row.entry.table, row.entry.dice), {})
        table[row.entry.low, row.entry.high, *row.entry.also] = " ".join(words(row.text))
    return tables, after.warnings


@pytest.fixture
def tables_of(tmp_path):
    def tables_of(text, name="rules.md"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return found_in(tmp_path / name)

    return tables_of


WEATHER = {(1, 2): "1 2 sun", (3, 3): "3 wind", (4, 5): "4 5 rain", (6, 6): "6 snow"}
SHAPES = {
    "rows": "|d6|Result|\n|-|-|\n|1-2|Sun|\n|3|Wind|\n|4-5|Rain|\n|6|Snow|",
    "across": "|d6|1-2|3|4-5|6|\n|-|-|-|-|-|\n|Result|Sun|Wind|Rain|Snow|",
    "across, no label": "Roll a die.\n\n|1-2|3|4-5|6|\n|-|-|-|-|\n|Sun|Wind|Rain|Snow|",
    "across, folded": "|d6|1-2|3|\n|-|-|-|\n|Sky|Sun|Wind|\n|d6|4-5|6|\n|Sky|Rain|Snow|",
    "side by side": "|Roll|Sky|Roll|Sky|\n|-|-|-|-|\n|1-2|Sun|4-5|Rain|\n|3|Wind|6|Snow|",
    "left to right": "|Roll|Sky|Roll|Sky|\n|-|-|-|-|\n|1-2|Sun|3|Wind|\n|4-5|Rain|6|Snow|",
    "keys on the right": "|Sky|d6|\n|-|-|\n|Sun|1-2|\n|Wind|3|\n|Rain|4-5|\n|Snow|6|",
    "items": "Roll a die:\n\n- **1-2**: Sun\n- **3**: Wind\n- **4-5**: Rain\n- **6**: Snow",
    "paragraphs": "Lancez un dé.\n\n1-2 : Sun\n\n3 : Wind\n\n4-5 : Rain\n\n6 : Snow",
    "lines": "Roll 1d6.\n1-2 Sun\n3 Wind\n4-5 Rain\n6 Snow\nThen the day starts.",
    "lines side by side": "Roll 1d6.\n\n1-2 Sun 4-5 Rain\n3 Wind 6 Snow",
    "lines across": "D6 1-2 3 4-5 6\nSky Sun Wind Rain Snow",
    "headings": "Roll 1d6.\n\n## 1-2\n\nSun\n\n## 3\n\nWind\n\n## 4-5\n\nRain\n\n## 6\n\nSnow",
}


@pytest.mark.parametrize("name", SHAPES)
def test_every_shape_gives_the_same_table(tables_of, name):
    tables, warnings = tables_of(f"# Weather\n\n{SHAPES[name]}\n\n# Night\n\nAll sleep.")
    assert list(tables) == [("Weather", "d6")]
    entries = {rolls: sorted(text.split()) for rolls, text in tables["Weather", "d6"].items()}
    assert entries == {rolls: sorted(text.split()) for rolls, text in WEATHER.items()}
    assert not warnings


@pytest.mark.parametrize("gap", ["\t", "    ", " ", " | ", " - ", ": ", " ..... "])
def test_plain_text(tables_of, gap):
    rows = ["D6_Result", "1-2_Sun", "3_Wind", "4-5_Rain", "6_Snow"]
    text = "WEATHER\n\n" + "\n".join(rows).replace("_", gap) + "\n\nThen the day starts.\n"
    assert tables_of(text, "rules.txt") == ({("WEATHER", "d6"): WEATHER}, [])


def listed(*keys):
    return "\n".join(f"- {key}: Thing {chr(97 + i % 26)}" for i, key in enumerate(keys))


@pytest.mark.parametrize(
    ("dice", "intro", "rolls"),
    [
        ("2d6", "", ["2", "3-5", "6-8", "9-11", "12"]),
        ("2d6", "Roll 2d6 and add your Wits.", ["6 or less", "7-9", "10+"]),
        ("2d6", "Roll two dice.", ["2 or 12", "3-6", "7", "8-11"]),
        ("total", "Roll and add your Wits.", ["10+", "7-9", "6-"]),
        ("d20", "Roll a d20.", ["20", "11-19", "1-10"]),
        ("3d6", "Roll.", ["3-8", "9-12", "13-18"]),
        ("d6", "Roll a die.", ["1, 3, 5", "2, 4, 6"]),
        ("d8", "Roll a d8:", range(1, 9)),
        ("d10", "Roll a d10:", range(10)),
        ("d10", "Roll a d10:", [*range(1, 10), 0]),
        ("d12", "Lancez un dé à 12 faces :", range(1, 13)),
        ("d20", "Roll.", ["1", "2-10", "11-16", "17-19", "20"]),
        ("d100", "Roll d%.", ["01-16", "17-60", "61-99", "00"]),
        ("d66", "", [f"{a}{b}" for a in range(1, 7) for b in range(1, 7)]),
        ("d66", "Roll D66.", ["11-16", "21-36", "41-65", "66"]),
        ("pair", "", [f"{a}-{b}" for a in range(1, 7) for b in range(1, 7)]),
    ],
)
def test_dice(tables_of, dice, intro, rolls):
    tables, warnings = tables_of(f"# Loot\n\n{intro}\n\n{listed(*rolls)}")
    assert {key: len(table) for key, table in tables.items()} == {("Loot", dice): len(rolls)}
    assert not warnings


SIX = "\n".join(f"{n}. Do thing {chr(96 + n)}." for n in range(1, 7))


@pytest.mark.parametrize(
    "text",
    [
        f"# Setup\n\nEach player takes a d6.\n\n{SIX}",
        f"# Mise en place\n\nLancez un d6.\n\n{SIX}",
        f"# Combat\n\nCombat uses a d6. Follow these steps:\n\n{SIX}",
        f"# Combat\n\nTo attack, you roll a d6. It goes like this:\n\n{SIX}",
        f"# Your turn\n\nRoll the die, then, in order:\n\n{SIX}",
        f"# Combat (2d6)\n\n{SIX}",
        f"# Table of contents\n\nA game of one d6.\n\n{SIX}",
        f"# Fights\n\nAll dice rolls are made in the open:\n\n{SIX}",
        "# Deal\n\nRoll a d6.\n\n|Players|Cards|\n|-|-|\n|1-2|7|\n|3-4|6|\n|5-6|5|",
        "# Deal\n\nRoll a d6.\n\n|Players|1-2|3-4|5-6|\n|-|-|-|-|\n|Cards|7|6|5|",
        "# Deal\n\nRoll a d6.\n\n- 1-2 players: 7 cards\n- 3-4 players: 6\n- 5-6 players: 5",
        f"# Donne\n\nLancez le dé. Selon le nombre de joueurs :\n\n{listed('1-2', '3-4', '5-6')}",
        f"# Rating\n\nNo more dice. Compare your score:\n\n{listed('1-40', '41-70', '71-100')}",
        f"# Rating\n\nRoll no more. How did you do?\n\n{listed('0-9', '10-19', '20-29', '30+')}",
        f"# Rating\n\nRoll no more. How did you do?\n\n{listed('1-5', '6-10', '11-15', '16+')}",
        "# Shop\n\nRoll a d6.\n\n|Cost|Item|\n|-|-|\n"
        + "".join(f"|{n}|Hat|\n" for n in range(1, 7)),
        "# Shop\n\nRoll a d6.\n\n" + "".join(f"- {n} gold: a hat\n" for n in range(1, 7)),
        "# Odds\n\n|Dice|Armies|\n|-|-|\n|1|2|\n|2|3|\n|3|4|",
        "# Box\n\n- 1 d6\n- 2 boards\n- 3 bags\n- 4 screens\n- 5 pawns\n- 6 cards",
        "# Doubles\n\nRoll a d6:\n\n" + "".join(f"{n} {n} Hut\n\n" for n in range(1, 7)),
    ],
)
def test_what_is_no_dice_table(tables_of, text):
    assert tables_of(text) == ({}, [])


def test_a_numbered_list_that_a_roll_leads_to(tables_of):
    tables, _ = tables_of(f"# Omens\n\nAt dusk, roll a d6:\n\n{SIX}\n\nThen go to bed.")
    assert tables["Omens", "d6"][6, 6] == "6 do thing f"


def test_a_table_within_an_entry(tables_of):
    tables, warnings = tables_of(
        "# Wounds (d6)\n\n## 1-2 Bruise\n\nNothing.\n\n## 3 Scar\n\nRoll again:\n\n"
        "|d6|Result|\n|-|-|\n|1-3|Cheek|\n|4|Chin|\n|5-6|Brow|\n\n"
        "## 4 Limp\n\nYou are slow.\n\n## 5-6 Coma\n\nYou sleep.\n\nFor long.\n\n# Night\n\nRest."
    )
    assert tables["Scar", "d6"] == {(1, 3): "1 3 cheek", (4, 4): "4 chin", (5, 6): "5 6 brow"}
    assert list(tables["Wounds", "d6"].values())[1:] == [
        "3 scar roll again",
        "4 limp you are slow",
        "5 6 coma you sleep for long",
    ]
    assert not warnings


def test_two_tables_side_by_side_are_named_by_their_headers(tables_of):
    tables, _ = tables_of(
        "# Travel\n\n|d6|Sky|d4|Road|\n|-|-|-|-|\n|1-3|Sun|1|Mud|\n|4-6|Rain|2-4|Dust|"
    )
    assert tables == {
        ("Sky", "d6"): {(1, 3): "1 3 sun", (4, 6): "4 6 rain"},
        ("Road", "d4"): {(1, 1): "1 mud", (2, 4): "2 4 dust"},
    }


def test_several_result_columns_stay_in_one_entry(tables_of):
    tables, _ = tables_of("# Beasts\n\n|d6|Day|Night|\n|-|-|-|\n|1-3|Hare|Owl|\n|4-6|Boar|Wolf|")
    assert tables["Beasts", "d6"][4, 6] == "4 6 boar wolf"


def test_names_are_unique(tables_of):
    part = f"## Loot (1d6)\n\n{listed('1-3', '4-6')}\n\n"
    tables, _ = tables_of(f"# Cave\n\n{part}# Tower\n\n{part}")
    assert [name for name, _ in tables] == ["Loot (Cave)", "Loot (Tower)"]


def test_tables_under_one_title_are_named_by_their_text(tables_of):
    leads = ["Roll on the Wreck table:", "Lancez un dé sur la table des marées :"]
    leads += ["In a cave, roll a d6:", "On a beach, roll a d6:"]
    text = "".join(f"{lead}\n\n{listed('1-3', '4-6')}\n\n" for lead in leads)
    assert [name for name, _ in tables_of(f"# Search\n\n{text}")[0]] == [
        "Wreck table",
        "table des marées",
        "Search (In a cave)",
        "Search (On a beach)",
    ]


def test_gaps_and_overlaps_are_reported(tables_of):
    _, warnings = tables_of(f"# Loot (2d6)\n\n{listed('2-4', '4-6', '9-10', '11-12')}")
    assert "no entry for 7 to 8." in warnings[0]
    assert "several entries for 4." in warnings[1]


def scanned(*rows):
    lines = [
        Line(text, page=1, words=tuple(Word(w, 1, (0, 0, 1, 1), sure) for w in text.split()))
        for text, sure in (("D6 Result", 95), *rows)
    ]
    document = complete_tables(document_of([Paragraph(lines)]))
    return [row.text for row in entries_in(document)], document.warnings


@pytest.mark.parametrize("misread", [("B Wind.", 90), ("8 Wind.", 90), ("5 Wind.", 90)])
def test_a_misread_key_leaves_a_gap(misread):
    entries, warnings = scanned(("1 Sun.", 95), ("2 Fog.", 95), misread, ("4-6 Rain.", 95))
    assert entries == ["1 Sun.", "2 Fog.", "4-6 Rain."]
    assert "no entry for 3." in warnings[0]


def test_a_dash_that_ocr_dropped_is_restored():
    entries, warnings = scanned(("12 Sun.", 90), ("34 Wind.", 90), ("56 Rain.", 90))
    assert (len(entries), warnings) == (3, [])


def test_a_doubtful_key_stands_only_if_its_neighbours_confirm_it():
    assert "3 Wind." in scanned(("1-2 Sun.", 95), ("3 Wind.", 30), ("4-6 Rain.", 95))[0]
    assert "3 Wind." not in scanned(("1-2 Sun.", 95), ("3 Wind.", 30), ("5-6 Rain.", 95))[0]


TOKENS = ["1", "2", "3", "4-5", "6", "1-2", "6+", "00", "d6", "Roll", "2d6", "Rain", ":", "", "|"]
CELLS = st.lists(st.sampled_from(TOKENS), min_size=1, max_size=5)


@given(st.lists(st.tuples(st.sampled_from(["text", "row", "heading", "margin"]), CELLS)))
def test_no_word_is_lost_or_doubled(drawn):
    document = document_of(block_of(kind, [Line(" ".join(cells))], cells) for kind, cells in drawn)
    assert all_words(complete_tables(document)) == all_words(document)


def test_pairs_run_through_sub_headings(shared):
    tables, warnings = found_in(shared / "rulebooks" / "astronuts.txt")
    [((name, dice), entries)] = tables.items()
    assert ("destin" in words(name), dice, len(entries), warnings) == (True, "pair", 36, [])
    assert entries[15, 15].startswith("1 5 ")
    assert entries[51, 51].startswith("5 1 ")


@pytest.mark.parametrize(
    ("file", "count"),
    [
        ("scans/simulacres-aids-fr.rst", 20),
        ("scans/mordheim-campaign-en.pdf", 22),
        ("scans/femtitva-fr.html", 0),
        ("scans/galaxy-trucker-en.txt", 0),
        ("rulebooks/solenia.txt", 0),
        ("rulebooks/spyrium.txt", 0),
    ],
)
def test_real_rulebooks(shared, file, count):
    tables, warnings = found_in(shared / file)
    assert (len(tables), warnings) == (count, [])


def test_the_last_entry_leaves_the_row_below_it_alone(tables_of):
    rows = "|1-2|0|\n|3-4|1|\n|5-6|2|\n|each mill|+1|"
    tables, _ = tables_of(f"# Harvest\n\n|d6|Sacks|\n|-|-|\n{rows}")
    assert tables["Harvest", "d6"][5, 6] == "5 6 2"


@pytest.mark.parametrize(
    ("header", "rolls", "dice"),
    [
        ("Dice result", ("1-6", "7-14", "15-22", "23-29", "30+"), "total"),
        ("D100", ("1-6", "7-14", "15-22", "23-29", "30+"), "d100"),
        ("Roll", ("1-5", "6-10", "11-15", "16+"), "d20"),
        ("Roll", ("1", "2+"), "d6"),
    ],
)
def test_an_open_end_is_no_sign_of_larger_dice(tables_of, header, rolls, dice):
    rows = "".join(f"| {roll} | Fish |\n" for roll in rolls)
    tables, _ = tables_of(f"# Catch\n\n| {header} | Catch |\n|-|-|\n{rows}")
    assert list(tables) == [("Catch", dice)]


@pytest.mark.parametrize(
    ("above", "is_rolled"),
    [
        ("## Anatomy of a card", False),
        ("## Table layout", False),
        ("## Overview\n\nPut the d6 beside the bank, as in the diagram.", False),
        ("## Vue d'ensemble\n\nPosez le plateau sur la table.", False),
        ("## The board\n\nRoll a d6 to see where the thief goes.", True),
        ("## Board events", True),
    ],
)
def test_a_diagrams_labels_are_no_table(above, is_rolled):
    labels = ("Draw pile", "Score track", "Quay", "Market", "Bank", "Lighthouse")
    rows = "".join(f"| {n} | {label} |\n" for n, label in enumerate(labels, 1))
    text = f"# Port\n\nRoll a d6 to move.\n\n{above}\n\n| | |\n|-|-|\n{rows}"
    found = texts_in(complete_tables(markdown.read(text)))
    assert any(getattr(each, "entry", None) for each in found) == is_rolled
