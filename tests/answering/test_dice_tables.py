import pytest

from referee import Referee, UsageError

WRECKS = """# Wrecks

## Salvage table

Roll a D66.

| D66 | Salvage |
|---|---|
| 11-26 | Driftwood: nothing to sell. |
| 31-55 | A net: take one herring. |
| 56-66 | A chest: take five coins. |
"""


def test_one_die_of_a_d66_is_asked_about(run, tmp_path):
    (book := tmp_path / "wrecks.md").write_text(WRECKS, "utf-8")
    referee = Referee()
    referee.ingest(book)
    assert run("roll", "wrecks", "salvage", "6").returncode == 3

    answer = referee.roll("wrecks", "salvage", 6)
    assert (answer.status, answer.missing) == ("needs_input", ["roll"])
    assert "chest" in referee.reply(answer, "6 3").ruling.verdict
    assert {referee.roll("wrecks", "salvage", each).status for each in (0, 7, 17)} == {"invalid"}


def test_a_table_of_our_digest_answers_as_its_checker_with_nothing_ingested():
    assert Referee().roll("astronuts", "destin", "3-4").ruling.result["entry"] == "3-4"
    assert Referee().roll("solenia", "rating", 72).ruling.result["band"] == "70-74"


def test_dice_that_the_referee_threw_are_said_to_be(harbour):
    Referee().ingest(harbour)
    assert "thrown" in Referee().roll("harbour", "storm", seed=1).ruling.steps[0].text


@pytest.fixture
def wrecks(tmp_path):
    (book := tmp_path / "wrecks.md").write_text(WRECKS, "utf-8")
    referee = Referee()
    referee.ingest(book)
    return referee


def test_a_dice_table_is_a_derived_checker(wrecks):
    (report,) = wrecks.checkers("wrecks")
    assert report.id == "wrecks.roll"
    assert (report.origin, [each.name for each in report.inputs]) == ("derived", ["table", "roll"])
    answer = wrecks.rule("wrecks.roll", {"table": "salvage", "roll": "3 4"})
    assert (answer.ruling.origin, answer.ruling.assumed) == ("derived", {})
    assert answer.ruling.inputs == {"table": "Salvage table", "roll": 34}
    assert [each.id for each in answer.citations] == [answer.ruling.steps[0].rule]
    assert wrecks.rule("wrecks.roll", {"table": "salvage", "dice": 34}).status == "invalid"
    with pytest.raises(UsageError, match="Its tables: Salvage table"):
        wrecks.rule("wrecks.roll", {"table": "dragons", "roll": 34})


def test_a_table_that_is_not_named_is_asked_for(wrecks, tmp_path):
    (more := tmp_path / "reefs.md").write_text(WRECKS.replace("Salvage", "Reef"), "utf-8")
    wrecks.ingest(more, "wrecks")
    asked = wrecks.rule("wrecks.roll", {"roll": 63})
    assert asked.prompts == {"table": "Which table: Reef table or Salvage table?"}
    assert wrecks.reply(asked, "reef").ruling.inputs == {"table": "Reef table", "roll": 63}


def test_the_dice_tell_apart_two_files_tables_of_one_name(wrecks, tmp_path):
    other = WRECKS.replace("D66", "D100").replace("11-26", "1-30").replace("56-66", "56-100")
    (more := tmp_path / "wrecks2.md").write_text(other.replace("A net", "An oar"), "utf-8")
    wrecks.ingest(more, "wrecks")
    assert "An oar" in wrecks.ask("salvage d100: 34", "wrecks").ruling.verdict
    assert "A net" in wrecks.ask("salvage d66: 34", "wrecks").ruling.verdict


def test_a_row_of_a_built_in_table_keeps_the_origin_of_its_checker(five):
    ruling = five.rule("astronuts.roll", {"table": "destin", "roll": "3-4"}).ruling
    assert (ruling.checker, ruling.origin) == ("astronuts.fate", "built_in")


def test_a_game_with_no_dice_table_lists_no_checker_for_them(tmp_path):
    (book := tmp_path / "calm.md").write_text("# Calm\n\nThe youngest player starts.\n", "utf-8")
    referee = Referee()
    referee.ingest(book)
    assert referee.checkers("calm") == []
    with pytest.raises(UsageError, match="None was found"):
        referee.rule("calm.roll", {"roll": 3})
