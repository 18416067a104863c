from referee import Referee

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
