"""Errata and FAQs: above the text that they correct, and never in its place."""

import pytest

from referee import Referee, UsageError

ERRATA = """# Errata

The hold of a boat carries at most 8 herrings, not 6.

On the storm table, a heavy swell costs two herrings.
"""
HOLD = "how many herrings does a hold carry?"


@pytest.fixture
def errata(tmp_path):
    path = tmp_path / "errata.md"
    path.write_text(ERRATA, "utf-8")
    return path


@pytest.fixture
def referee(harbour, errata):
    referee = Referee()
    referee.ingest(harbour)
    referee.ingest(errata, "harbour", role="errata")
    return referee


def test_an_erratum_ranks_above_the_text_that_it_corrects(referee):
    first, second, *_ = referee.ask(HOLD, "harbour").citations
    assert (first.role, first.file, second.role) == ("errata", "errata.md", "rulebook")
    assert "at most 8" in first.text and "at most 6" in second.text


@pytest.mark.parametrize("question", ["who starts?", "what does the market pay for herrings?"])
def test_it_does_not_rank_first_on_another_subject(referee, question):
    assert referee.ask(question, "harbour").citations[0].role == "rulebook"


def test_it_stands_beside_the_roll_that_it_is_about(referee):
    swell, mast = referee.roll("harbour", "storm", 3), referee.roll("harbour", "storm", 1)
    assert [each.role for each in swell.citations] == ["rulebook", "errata"]
    assert "erratum" in swell.ruling.caveats[0].text
    assert [each.role for each in mast.citations] == ["rulebook"]


def test_it_never_takes_the_printed_rules_links(tmp_path, shared):
    referee = Referee()
    referee.ingest(shared / "rulebooks" / "astronuts.txt")
    duel = ("astronuts.attack", {"attacker_roll": 4, "defender_roll": 4})
    printed = referee.rule(*duel).citations[0]
    path = tmp_path / "errata.txt"
    path.write_text(f"{printed.text} Désormais, une égalité profite à qui attaque.", "utf-8")
    (done,) = referee.ingest(path, "astronuts", role="errata").ingested
    assert done.source.linked == 0
    assert [each.file for each in referee.rule(*duel).citations] == ["astronuts.txt", "errata.txt"]
    referee.remove("astronuts", "astronuts.txt")
    assert [each.origin for each in referee.rule(*duel).citations] == ["digest", "rulebook"]


def test_a_real_faq_answers_its_own_questions_and_leaves_the_rules_theirs(shared):
    referee = Referee()
    referee.ingest(shared / "rulebooks" / "risk-2210.txt")
    referee.ingest(shared / "scans" / "risk2210-faq-en.pdf", "risk-2210", role="faq")
    assert referee.ask("what is Iceland GRC?", "risk-2210").citations[0].role == "faq"
    battle = referee.rule("risk-2210.battle", {"attacker": "6,4", "defender": "5"})
    assert battle.citations[0].file == "risk-2210.txt"
    assert sum(each.role == "faq" for each in battle.citations) <= 2


def test_a_file_keeps_its_role_until_it_is_given_another(referee, errata, home):
    def role():
        return {each.file: each.role for each in referee.games("harbour")[0].sources}["errata.md"]

    errata.write_text(ERRATA + "\nLanterns are free.\n", "utf-8")
    referee.ingest(errata, "harbour")
    assert role() == "errata"
    (stored,) = (home / "corpus" / "harbour").glob("errata*.source.json")
    stored.write_bytes(stored.read_bytes()[:-50])
    referee.ingest_again("harbour")
    assert role() == "errata"
    referee.ingest(errata, "harbour", role="faq")
    assert role() == "faq"


def test_errata_must_name_their_game(errata):
    with pytest.raises(UsageError, match="--game"):
        Referee().ingest(errata, role="errata")


def test_errata_answer_before_their_rulebook_is_ingested(errata):
    Referee().ingest(errata, "harbour", role="errata")
    assert "at most 8" in Referee().ask(HOLD, "harbour").citations[0].text
