"""Corrections: what each does, and that they last without ever straying."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from referee import LibraryError, Referee, UsageError
from referee.library.changes import Corrections
from referee.library.correcting import correct
from referee.library.home import Library
from referee.review.recording import Place, record
from tests.conftest import snapshot

SMUDGED = "The market pays B coins for each barrel of herrlngs that a boat has landed."
BETTER = "The market pays B coins for each barrel of herrings that a boat has landed."
SISTER = "The market pays B coins for each barrel of oysters that a boat has landed."
OTHERS = "The youngest player starts, and play goes clockwise around the table."


@pytest.fixture
def referee(harbour):
    referee = Referee()
    referee.ingest(harbour)
    return referee


@pytest.fixture
def scan(tmp_path):
    def scan(name, *paragraphs, role=None):
        (path := tmp_path / name).write_text("\n\n".join(("# Market", *paragraphs)), "utf-8")
        return Referee().ingest(path, "market", role=role)

    return scan


def passage(words, game="harbour"):
    return next(each for each in Referee().export(game).passages if words in each.text)


def texts(game="market"):
    return [each.text for each in Referee().export(game).passages]


def fix_price():
    return Referee().correct("market", passage("pays B", "market").id, "B", "8")


def test_a_correction_is_quoted_and_searched_and_can_be_taken_back(referee, home):
    before = snapshot(home)
    made = referee.correct("harbour", passage("market").id, "barrel", "firkin")
    assert "firkin" in referee.ask("what is a firkin worth?", "harbour").citations[0].text
    assert before.items() < snapshot(home).items()
    assert "barrel" in passage("firkin").raw
    referee.take_back("harbour", made.id)
    assert snapshot(home) == before and passage("barrel")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("barel", "cask", "Did you mean “barrel”"),
        ("r", "x", "more than once"),
        ("barrel", "barrel", "the same"),
        ("", "x", "some words"),
        ("barrel", "cask " * 200, "at most 900"),
        ("The market pays 3 coins for each barrel of herrings.", "", "empty"),
    ],
)
def test_a_correction_that_makes_no_sense_is_refused(referee, home, old, new, said):
    before = snapshot(home)
    with pytest.raises(UsageError, match=said):
        referee.correct("harbour", passage("market").id, old, new)
    assert snapshot(home) == before


def test_a_failed_write_leaves_the_corrections_as_they_were(referee, home, monkeypatch):
    referee.correct("harbour", passage("market").id, "barrel", "cask")
    before, id = snapshot(home), passage("market").id

    def full(handle):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(LibraryError, match="No space"):
        referee.correct("harbour", id, "coins", "ducats")
    assert snapshot(home) == before


def test_split_and_merge(referee):
    whole = passage("A hold")
    referee.edit("harbour", whole.id, "split", "Any more")
    first, second = passage("A hold"), passage("Any more")
    assert (first.id, first.text) == (whole.id, "A hold carries at most 6 herrings.")
    assert second.raw == second.text == "Any more are thrown back."
    referee.correct("harbour", second.id, "back", "overboard")
    referee.edit("harbour", whole.id, "merge")
    assert passage("A hold").text == whole.text.replace("back", "overboard")


def test_a_correction_outlives_the_taking_back_of_an_earlier_one(referee):
    first = referee.correct("harbour", passage("A hold").id, "A hold", "The largest hold")
    referee.correct("harbour", passage("largest").id, "thrown", "put")
    referee.take_back("harbour", first.id)
    assert passage("A hold").text.endswith("are put back.")


def test_a_new_title_heads_all_that_stands_under_it(referee):
    referee.edit("harbour", passage("Fishing").id, "title", "Trawling")
    assert passage("A hold").heading == passage("A boat").section[-1] == "Trawling"
    assert passage("market").heading == "Selling"
    referee.edit("harbour", passage("Trawling").id, "mark", "noise")
    assert "Trawling" not in (passage("A hold").heading, *passage("A hold").section)


def test_boilerplate_is_kept_and_never_answers(referee):
    referee.edit("harbour", passage("youngest").id, "mark", "boilerplate")
    assert passage("youngest").kind == "boilerplate"
    found = referee.ask("does the youngest player start?", "harbour").citations
    assert not any("youngest" in each.text for each in found)


def test_a_linked_passage_is_what_rulings_cite(harbour):
    def cited():
        duel = {"attacker_roll": 4, "defender_roll": 4}
        return referee.rule("astronuts.attack", duel).citations[0]

    referee = Referee()
    referee.ingest(harbour, "astronuts")
    id = passage("market", "astronuts").id
    with pytest.raises(UsageError, match="Did you mean attack"):
        referee.edit("astronuts", id, "link", "atack")
    referee.edit("astronuts", id, "link", "astronuts.attack")
    assert cited().id == id
    referee.edit("astronuts", "attack", "unlink", "attack")
    assert cited().origin == "digest"


def test_a_corrected_key_changes_what_a_roll_gives(referee):
    made = referee.correct("harbour", passage("swell").id, "2-4", "2-3")
    assert "follow this key" in made.remarks[0]
    assert referee.roll("harbour", "storm", 4).status == "not_found"
    referee.correct("harbour", passage("Fair wind").id, "5", "4")
    referee.ingest_again("harbour")
    assert "Fair wind" in referee.roll("harbour", "storm", 4).ruling.verdict
    with pytest.raises(UsageError, match="no roll"):
        referee.correct("harbour", passage("swell").id, "2-3", "some")


def test_a_row_whose_key_was_misread_comes_back_into_its_table(scan):
    rows = ("1 | Calm", "2 | Mist", "3 | Rain", "Z | Hail", "5 | Snow", "6 | Gale")
    scan("weather.md", "## Weather", "\n".join(("D6 | Weather", "---|---", *rows)))
    referee = Referee()
    assert referee.roll("market", "weather", 4).status == "not_found"
    referee.correct("market", passage("Hail", "market").id, "Z", "4")
    assert "Hail" in referee.roll("market", "weather", 4).ruling.verdict
    assert not referee.games("market")[0].sources[0].warnings


def test_a_key_outside_any_table_says_that_rolls_cannot_use_it(scan):
    scan("weather.md", "Z Hail falls on every boat at sea.")
    made = Referee().correct("market", passage("Hail", "market").id, "Z", "4")
    assert "cannot use it" in made.remarks[0]


def test_a_corrected_number_says_that_rulings_do_not_follow(shared):
    referee = Referee()
    referee.ingest(shared / "rulebooks" / "astronuts.txt")
    made = referee.correct("astronuts", passage("14 colonies", "astronuts").id, "14", "12")
    assert "referee set astronuts colonies_to_win=" in made.remarks[0]
    made = referee.correct("astronuts", "fate-3-4", "3-4", "3-5")
    assert "cannot change" in made.remarks[0]


@pytest.mark.parametrize("name", ["first.md", "better.md"])
def test_a_correction_follows_its_passage_into_a_better_scan(scan, name):
    scan("first.md", OTHERS, SMUDGED.replace("landed", "lancled"))
    fix_price()
    assert scan(name, BETTER, SISTER, OTHERS).unfit == {}
    if name != "first.md":
        Referee().remove("market", "first.md")
    Referee().ingest_again("market")
    Referee().reindex()
    assert texts()[1:3] == [BETTER.replace("B", "8"), SISTER]


def test_it_follows_into_a_passage_that_is_cut_longer(scan):
    scan("first.md", SMUDGED, OTHERS)
    fix_price()
    scan("first.md", f"{OTHERS} {BETTER}")
    assert "pays 8 coins" in texts()[1]


def test_it_is_not_needed_where_the_better_scan_is_right(scan):
    scan("first.md", SMUDGED)
    fix_price()
    assert scan("first.md", BETTER.replace("B", "8")).unfit == {}
    assert [each.state for each in Referee().corrections("market")] == ["not_needed"]


@pytest.mark.parametrize(
    "other",
    [
        SISTER,
        BETTER.replace("B", "5"),
        BETTER.replace("each barrel", "each 2 barrels"),
        BETTER.replace("has landed", "has never landed"),
        BETTER.replace("that a boat", "that no boat"),
        OTHERS,
    ],
)
def test_one_that_no_longer_fits_is_reported_and_kept(scan, other):
    scan("first.md", BETTER)
    made = fix_price()
    assert [each.id for each in scan("first.md", other).unfit["market"]] == [made.id]
    assert texts()[1] == other
    assert made.id in Referee().games("market")[0].warnings[0]
    assert [each.id for each in Referee().review("market").unfit] == [made.id]
    assert scan("first.md", BETTER).unfit == {} and "pays 8" in texts()[1]


def test_it_does_not_spread_to_an_erratum_that_quotes_its_rule(scan):
    scan("first.md", BETTER)
    fix_price()
    scan("errata.md", BETTER, OTHERS, role="errata")
    assert BETTER in texts()


@pytest.mark.parametrize("game", ["astronuts", "galaxy-trucker", "solenia", "spyrium"])
def test_in_a_real_book_none_lands_on_another_passage(five, game):
    (source,) = Library(five.home).store(game).sources()
    every = source.passages
    for at, each in enumerate(every):
        source.passages = every
        made = record(
            "fix-1",
            Place(source, at),
            "accept",
            each.text.split()[-1],
            "",
            each.text.rindex(each.text.split()[-1]),
            None,
        )
        source.passages = every[:at] + every[at + 1 :]
        assert correct([source], [made])[0].state == "unfit", each.text


EDITS = st.tuples(
    st.integers(0, 30),
    st.sampled_from(["replace", "split", "merge", "title", "mark"]),
    st.integers(0, 30),
    st.sampled_from(["heading", "noise", "rule", "card", "3", "2-5 x", "é ’"]),
)


@settings(max_examples=25, suppress_health_check=list(HealthCheck))
@given(st.lists(EDITS, max_size=8))
def test_any_run_of_edits_leaves_a_sound_book(referee, edits):
    Library().store("harbour").write(Corrections())
    for at, action, word, value in edits:
        every = referee.export("harbour").passages
        chosen = every[at % len(every)]
        words = chosen.text.split()[word % len(chosen.text.split())]
        try:
            if action == "replace":
                referee.correct("harbour", chosen.id, words, value)
            else:
                referee.edit("harbour", chosen.id, action, words if action == "split" else value)
        except UsageError:
            continue
    every = referee.export("harbour").passages
    assert len({each.id for each in every}) == len(every)
    assert all(each.text and each.text == each.text.strip() for each in every)
    assert {each.state for each in referee.corrections("harbour")} <= {"applied"}
