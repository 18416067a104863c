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
