"""Dice tables as books print them, from the file to the ruling."""

import pytest

from referee import Referee
from tests.ingest.tables.test_rows import grid

FISH = ["Eel", "Carp", "Pike", "Perch", "Tench", "Bream", "Trout", "Roach", "Dace", "Chub"]


def numbered(names):
    return "".join(f"{n}. {name}\n" for n, name in enumerate(names, 1))


SECTIONS = {
    "Tide": "Roll a d6 and subtract 2.\n\n"
    + grid("d6−2,Tide", "−1,Ebb", "0,Slack", "1-2,Rising", "3,Flood", "4,Surge"),
    "Mood": grid("2d6 + Charm,Mood", "-1 or less,Rage", "0 to 5,Sulk", "6-9,Calm", "10+,Joy"),
    "Cargo": "Roll d%.\n\n"
    + grid("Raft,Barge,Load", "01–60,01–05,Reeds", "61–00,06–90,Salt", "—,91–00,Amber"),
    "Wreck": grid("d4,d6,Find", "1-2,-,Mud", "3,1-3,Rope", ",4-6,Chain", "4,1-5,Bell", ",6,Crown"),
    "Beasts": grid("d6,Day,Night", "1-3,Hare,Owl", "4-6,Boar,Wolf"),
    "Toll": grid("d6,Level 1-3,Level 4+", "1-3,Nod,Glare", "4-6,Wave,Shout"),
    "Hoards": grid(
        "Depth,d6,Coins,d4,Gems",
        *("Shallow,1-4,Copper,1-3,Quartz", ",5-6,Tin,4,Jet"),
        *("Deep,1-2,Silver,1,Opal", ",3-6,Gold,2-4,Ruby"),
    ),
    "Ports": grid("d4,1-3,4-6", "1,Ayre,Brill", "2,Cove,Deal", "3,Eyam,Fowy", "4,Gyle,Hythe"),
    "Omens": "Roll a d6. 1-2: a red moon; 3-5: a white heron; 6: a black sail. Then sleep.",
    "Gifts (d4)": "- A comb\n- A flute\n- A mirror\n- A whistle",
    "Catch (d10)": "\n".join(f"{n} {FISH[n - 1]} {n + 5} {FISH[n + 4]}" for n in range(1, 6)),
    "Crew (d8)": "### Looks\n\n" + numbered(FISH[:8]) + "\n### Habits\n\n" + numbered(FISH[2:]),
    "Scars": "Look the damage up in this table.\n\n"
    + grid(",", "1,Nick", "2,Cut", "3,Gash", "4,Limp", "5,Stump"),
    "Locks 1": grid("d6,Lock", "1-3,Rusty", "4-6,Oiled"),
    "Locks 2": grid("d6,Lock", "1-3,Jammed", "4-6,Broken"),
    "Fever": "Roll 2d6.\n\n2-6: Chills. Roll a d6:\n1-3: shiver\n4-6: sweat\n\n7-12: Nothing.",
    "Rumours": grid("d6,Rumour", "1,Whales", "2,Pirates", "?,Ghosts", "4-6,Taxes"),
    "Bait": "Choose it at random.\n\n" + grid("Bait,d6", "Worm,1-2", "Fly,3-5", "Bread,6"),
    "Healing": "Roll a d6.\n\n" + grid("Out,of action", "1-3,Sit", "4-6,Sleep"),
    "Night events": numbered(FISH[:6]),
    "Trades": grid("Trade,Tool", *(f"{n}. {name}er,Net {n}" for n, name in enumerate(FISH[:8], 1))),
    "Corvées des mousses": "Jetez un D6.\n\nAvec un 1, vous ramez.\n\n"
    "Avec un 2, 3, 4, vous écopez.\n\nAvec un 5 ou 6, vous dormez.",
    "Banks": "Table 2: Wading birds\n\n"
    + grid("d%,Meadow,d%,Reeds", "01-30,Snipe,01-50,Rail", "31-00,Stork,51-00,Bittern"),
    "Accents": "Roll a d4.\n\n" + grid(",", "1. Blunt,2. Slow", "3. Soft,4. Shrill"),
    "Origins": "Roll or choose.\n\n" + grid(",Origin", "1,Fen", "2,Dyke", "3,Mill", "4,Weir"),
    "Hexes": "Roll 1d6 + your rank.\n\n" + grid("Result,Hex", "2-3,Itch", "4-9,Pox", "10+,Doom"),
    "Short fits": grid("d6,Fit", "1-3,Hiccups", "4-6,Sneezes"),
    "Stores": grid(
        "d6,,Store", "1-2,Food,", ",1-3,Bun", ",4-6,Ham", "3-6,Tools,", ",1-5,Adze", ",6,Awl"
    ),
    "Prizes": grid("d4,d6 Blades", "1-2,Dirk", "3-4,Foil")
    + "\n\n"
    + grid("d11,d8 Blades", "1-5,Sabre", "6-11,Cutlass"),
    "Visitors": "At the ford:\n\n"
    + grid("d6,Caller,Speed", "1-3,Drover,2", "4-6,Tinker,3")
    + "\n\nAt the weir:\n\n"
    + grid("d6,Caller,Speed", "1-3,Otter,5", "4-6,Miller,1"),
    "Game": grid("d4,Heath,Copse,Fell", "1-2,Adder,Stoat,Ram", "3-4,Lark,Jay,Kite")
    + "\n\n"
    + grid("d4,Shore,Dune,Reef", "1-2,Crab,Toad,Ray", "3-4,Seal,Tern,Cod"),
    "Plots": "Roll a d4 on each.\n\n<table><tr><th colspan=2>A rival"
    "<tr><td>1. Smuggler<td>3. Bailiff<tr><td>2. Poacher<td>4. Abbot"
    "<tr><td colspan=2>Covets<tr><td>1. The mill<td>3. The ferry"
    "<tr><td>2. The dyke<td>4. The bell</table>",
    "Where": grid("d4,Result", "1-2,Upstream", "3-4,Downstream"),
    "Curses of rank 1 to 3": grid("d6,Effect", "1-3,Warts", "4-6,Hiccough"),
    "Curses of rank 4 to 5": grid("d6,Effect", "1-3,Palsy", "4-6,Ruin"),
    "Notes": "Who knocks at midnight? [1d4]\n\n" + numbered(["Ann", "Bob", "Cy", "Di"]),
    "Sprains": grid("d6,Effect", "1-3,Ankle", "4-6,Wrist"),
    "Stubborn sprains": grid("d6,Effect", "1-3,Knee", "4-6,Hip"),
    "Squall": "<table><tr><th>d6<th>Sail<tr><td rowspan=2>1-3<td>Reef it<tr><td>Then bail"
    "<tr><td>4-6<td>Run on</table>",
}


@pytest.fixture(scope="module")
def marsh(tmp_path_factory):
    folder = tmp_path_factory.mktemp("marsh")
    text = "".join(f"## {title}\n\n{body}\n\n" for title, body in SECTIONS.items())
    (book := folder / "marsh.md").write_text(f"# Marsh\n\n{text}", "utf-8")
    referee = Referee(folder / "library")
    referee.ingest(book, "marsh")
    return referee


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("tide, my total is 0", "0 Slack"),
        ("marée, j'ai fait -1", "1 Ebb"),
        ("tide 4", "4 Surge"),
        ("mood table, I got -3", "less Rage"),
        ("mood, I rolled 4 with a +2 bonus", "6-9 Calm"),
        ("mood, I got 7 with +1", "6-9 Calm"),
        ("mood, I rolled 7, -2 penalty", "5 Sulk"),
        ("mood, rolled 10 including my +3", "10+ Joy"),
        ("mood, I rolled 4 with +2, total 6", "6-9 Calm"),
        ("raft cargo, rolled 00", "Salt"),
        ("barge cargo, rolled 90 and 5", "Amber"),
        ("cargo for the barge: 05", "Reeds"),
        ("wreck: 5 on the d6 and 3 on the d4", "Chain"),
        ("wreck 4, 6", "Crown"),
        ("wreck, I rolled 2", "Mud"),
        ("beasts at night, I rolled 5", "Night: Wolf"),
        ("beasts 2", "Day: Hare; Night: Owl"),
        ("toll at level 5, I rolled 2", "Level 4+: Glare"),
        ("deep hoards, gems, I rolled 2", "Gems: Ruby; Depth: Deep"),
        ("coins in a shallow hoard, I rolled 5", "Coins: Tin; Depth: Shallow"),
        ("ports, 3 then 5", "4-6: Fowy"),
        ("omens, I rolled 6", "6: a black sail."),
        ("gifts 3", "A mirror"),
        ("catch table, 7", "7 Trout"),
        ("crew habits, I rolled 1", "Pike"),
        ("scars table, 4", "4 Limp"),
        ("locks 2, I rolled 1", "Jammed"),
        ("2 on table 1 of the locks", "Rusty"),
        ("fever, I rolled 3", "4-6: sweat"),
        ("rumours, I rolled 2", "2 Pirates"),
        ("bait, I rolled 4", "Fly"),
        ("my cook has 0 life, 5 on the out of action table", "Sleep"),
        ("table hors de combat, j'ai fait 2", "Sit"),
        ("failed my mood test and got a 7", "6-9 Calm"),
        ("night events, I rolled 3", "Pike"),
        ("trades, I rolled 2", "Net 2"),
        ("corvées des mousses, j'ai fait 3", "vous écopez."),
        ("wading birds in the reeds: 40", "Rail"),
        ("accents 3", "Soft"),
        ("origins, I rolled 2", "Dyke"),
        ("hexes, my total is 11", "Doom"),
        ("short fits 5", "Sneezes"),
        ("stores, I rolled 5", "Tools"),
        ("tools, I rolled 6", "Awl"),
        ("d6 blades, I rolled 3", "Foil"),
        ("7 on the d8 blades table", "Cutlass"),
        ("visitors at the weir: 5", "Miller; Speed 1"),
        ("game on the reef, I rolled 3", "Reef: Cod"),
        ("a rival, I rolled 3", "Bailiff"),
        ("covets: 2", "The dyke"),
        ("the Where table, I rolled 4", "Downstream"),
        ("curse of rank 2, I rolled 5", "Hiccough"),
        ("curses of rank 4 to 5: 1", "Palsy"),
        ("who knocks at midnight? I rolled 2", "Bob"),
        ("we meet a stranger. Accents 2", "Slow"),
        ("what's a 4 on sprains?", "Wrist"),
        ("sprains, I rolled 2 + 2 for my heavy pack", "Wrist"),
        ("squall, I rolled 2", "1-3: Reef it Then bail"),
    ],
)
def test_a_roll_gets_its_entry(marsh, question, verdict):
    answer = marsh.ask(question, "marsh")
    assert answer.status == "ruling"
    assert answer.ruling.verdict.endswith(verdict)


@pytest.mark.parametrize(
    ("question", "missing"),
    [
        ("tide, I rolled 3", "roll"),  # the die, or the total?
        ("mood, I got 5 with +1", "roll"),
        ("beasts, I rolled 4 on the d20", "roll"),
        ("wreck, I rolled 3", "roll"),
        ("ports, 3 then 8", "roll"),
        ("cargo, I rolled 50", "table"),
        ("locks, I rolled 5", "table"),
    ],
)
def test_a_doubt_is_asked_about(marsh, question, missing):
    assert marsh.ask(question, "marsh").missing == [missing]


def test_a_table_of_another_number_is_not_ruled_on(marsh):
    assert marsh.ask("locks 3, I rolled 5", "marsh").status != "ruling"


def test_an_unreadable_key_leaves_a_gap_that_is_named(marsh):
    answer = marsh.roll("marsh", "rumours", 3)
    assert (answer.status, answer.message) == ("not_found", "Rumours has no entry for 3.")


def test_a_modifier_is_shown_in_the_step(marsh):
    steps = marsh.ask("mood, I rolled 4 with a +2 bonus", "marsh").ruling.steps
    assert steps[0].text.endswith("4 + 2 = 6")


def test_the_referee_throws_a_second_die_and_applies_a_modifier(marsh):
    finds = {marsh.roll("marsh", "wreck", seed=seed).ruling.result["text"] for seed in range(12)}
    assert len(finds) > 2
    tides = {marsh.roll("marsh", "tide", seed=seed).ruling.result["roll"] for seed in range(20)}
    assert min(tides) < 1 and max(tides) <= 4


def test_an_unknown_word_beside_a_name_may_mean_a_longer_one(marsh):
    answer = marsh.ask("obstinate sprains, I rolled 2", "marsh")
    assert answer.status == "needs_input"
    assert "Stubborn sprains" in answer.message


def test_a_table_that_the_book_lacks_is_not_taken_for_another(marsh):
    assert marsh.ask("harvest events, I rolled 3", "marsh").status != "ruling"


def test_rows_that_cover_a_die_of_the_book_are_a_table_with_no_word_of_rolling(tmp_path):
    keys = ["1-4", "5-7", "8-9", "10-14", "15-19", "20"]
    rows = "".join(f"<tr><td>{k}<td>{fish}" for k, fish in zip(keys, FISH, strict=False))
    filler = "<h1>Boats</h1>" + "".join(f"<p>Boat {n} leaves at dawn.</p>" for n in range(120))
    book = tmp_path / "pond.html"
    book.write_text(f"<h1>Gear</h1><p>You need a d20.</p>{filler}<h1>Nibbles</h1><table>{rows}")
    Referee().ingest(book, "pond")
    assert "Pike" in Referee().ask("nibbles, I rolled 9", "pond").ruling.verdict
