"""Rulings from a rulebook that has no checker written for it, and the owner's word on them."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee import Referee, UsageError
from tests.conftest import ROOT

SAMPLES = ROOT / "tests" / "samples"
TREES = "4 pear trees and 3 beehives, how many points?"
PEARS = "points_per_pear_tree"


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    referee = Referee(tmp_path_factory.mktemp("derived"))
    for game in ("orchard", "verger", "harbour"):
        assert not referee.ingest(SAMPLES / f"{game}.md", game).failures
    return referee


@pytest.fixture
def referee(made, home):
    shutil.copytree(made.home, home)
    return Referee()


def states(referee, game="orchard"):
    return {each.id.partition(".")[2]: each.state for each in referee.derived_checkers(game)}


@pytest.mark.parametrize(
    ("game", "question", "value"),
    [
        ("orchard", "there are 3 of us, how many crates?", 16),
        ("orchard", "5 players, how many cards each?", 5),
        ("orchard", "3 players, how many cards each?", 6),
        ("orchard", "on est 4, combien de cartes chacun ?", 5),
        ("orchard", "can 6 of us play?", False),
        ("orchard", "I have 10 cards, how many do I discard?", 1),
        ("orchard", "I have 8 cards, can I draw one more?", True),
        ("orchard", "I have 9 cards, can I draw one more?", False),
        ("orchard", "I have 7 coins, can I afford 2 ladders?", False),
        ("orchard", "I have 8 coins, can I afford 2 ladders?", True),
        ("orchard", "I have 9 coins and buy a ladder, how many are left?", 5),
        ("orchard", "frost, I have 9 apples, how many do I discard?", 4),
        ("orchard", "frost and I have 6 apples, how many do I discard?", 0),
        ("orchard", TREES, 18),
        ("orchard", "I was on 24 and just scored 7, have I won?", True),
        ("orchard", "4 pear trees and no beehives, how many points?", 12),
        ("orchard", "it's 30 to 26, is the game over?", True),
        ("orchard", "just 2 of us, how many do I deal each?", 6),
        ("orchard", "I have 11 coins, how many points?", 3),
        ("orchard", "3 rotten crates, how many points do I lose?", 6),
        ("orchard", "3 jam jars, points?", 5),
        ("orchard", "7 jam jars, points?", 11),
        ("orchard", "2 pear trees, 7 coins and 4 jam jars, total?", 19),
        ("orchard", "I have 29 points, have I won?", False),
        ("orchard", "I have 30 points, have I won?", True),
        ("orchard", "I have 24 points, how many more do I need?", 6),
        ("orchard", "31 each, I have 2 ladders and she has 3, do I win?", True),
        ("orchard", "31 each, I have 2 ladders and she has 3, does she win?", False),
        ("orchard", "winter variant, 2 lanterns, how many points?", 10),
        ("verger", "on est 4, combien de cartes chacun ?", 5),
        ("verger", "3 players, how many cards each?", 6),
        ("verger", "j'ai 11 cartes, j'en défausse combien ?", 2),
        ("verger", "j'ai 7 pièces, je peux acheter 2 échelles ?", False),
        ("verger", "le gel, j'ai 9 pommes, j'en défausse combien ?", 4),
        ("verger", "4 poiriers et 3 ruches, ça fait combien ?", 18),
        ("verger", "j'ai 30 points, j'ai gagné ?", True),
        ("verger", "31 partout, j'ai 2 échelles et elle 3, je gagne ?", True),
        ("harbour", "I have 3 boats at sea with lanterns, how many herrings?", 12),
        ("harbour", "3 boats without lanterns, how many herrings?", 6),
    ],
)
def test_a_situation_gets_the_value_that_it_asks_for(made, game, question, value):
    answer = made.ask(question, game)
    assert (answer.value, type(answer.value)) == (value, type(value))
    assert answer.ruling.origin == "derived" and answer.sure
    assert answer.citations[0].origin == "rulebook" and answer.citations[0].deciding


@pytest.mark.parametrize(
    "question",
    [
        "we are 6, how many crates?",  # the table stops at 5
        "we are 7, how many cards each?",
        "0 jam jars, points?",
        "2 lanterns, how many points?",  # only in the variant
        "I have almost 4 pear trees, how many points?",
        "4 pear trees except one, how many points?",
        "4 pear trees and 2 wasps, how many points?",
        "4 ladders, how many points?",
        "I have 2 ladders and she has 3, do I win?",  # nothing says that they are tied
        "how many points for a pear tree?",
        "we are 3, how many cards can I hold?",  # not the 6 that are dealt
        "I have 30 points, can I finish my turn?",
    ],
)
def test_no_number_is_given_where_no_rule_accounts_for_the_whole_question(made, question):
    answer = made.ask(question, "orchard")
    assert answer.status != "ruling" and answer.value is None


def test_a_number_outside_a_table_is_said_to_be(made):
    answer = made.ask("0 jam jars, points?", "orchard")
    assert (answer.status, answer.sure) == ("passages", False)
    assert answer.message.startswith("This rule gives nothing for 0") and answer.citations


def test_a_rule_for_other_numbers_of_players_is_no_sure_answer(home, tmp_path):
    book, referee = tmp_path / "duel.md", Referee()
    book.write_text("# Duel\n\nWith 2 or 3 players, deal 6 cards each.\n\nThe eldest starts.\n")
    referee.ingest(book, "duel")
    assert referee.ask("how many cards each?", "duel").sure
    assert not referee.ask("we are 6, how many cards each?", "duel").sure


def test_a_table_is_cited_by_the_row_that_applies(made):
    (row,) = made.ask("there are 3 of us, how many crates?", "orchard").citations
    assert [row.text[start:end] for start, end in row.highlights] == ["16"]


def test_a_condition_is_an_input_that_is_listed_as_assumed(made):
    ruling = made.ask("3 boats at sea, how many herrings?", "harbour").ruling
    assert ruling.assumed == {"if_lantern_lit": False} and ruling.result == {"amount": 6}
    share = "orchard.share_of_apples"
    assert made.rule(share, {"apples": 9}).ruling.assumed == {"if_frost_comes": True}
    assert made.rule(share, {"apples": 9, "if_frost_comes": "no"}).ruling is None


def test_each_number_points_to_its_place(made):
    reports = made.derived_checkers("orchard")
    texts = {each.id: each.text for report in reports for each in report.citations}
    numbers = [each for report in reports for each in report.numbers]
    assert len(numbers) > 20
    for each in numbers:
        assert texts[each.passage][each.start : each.end] in (str(each.value), "half")


def test_the_screen_has_the_verdict_the_warning_and_the_rule(referee, run):
    shown = " ".join(run("orchard", TREES).stdout.split())
    assert shown.startswith("18 points: 4 × 3 + 3 × 2.")
    assert shown.index("not yet confirmed") < shown.index("Each pear tree scores 3 points")


def test_an_ingest_ends_with_what_the_game_can_compute(run):
    done = run("ingest", SAMPLES / "orchard.md")
    assert "orchard can now compute" in done.stdout and "2 → 12, 3 → 16" in done.stdout


def test_rule_set_batch_and_the_table_reach_a_derived_checker(referee, run):
    assert f"orchard.{PEARS}" in run("rule", "orchard").stdout
    assert run("set", "orchard", f"{PEARS}.per_pear_tree=5").returncode == 0
    ruled = json.loads(run("rule", f"orchard.{PEARS}", "pear_tree=4", "--json").stdout)
    assert ruled["ruling"]["result"] == {"amount": 20}
    assert {each["standing"] for each in ruled["ruling"]["caveats"]} == {"house_rule", "derived"}
    request = json.dumps({"q": TREES, "game": "orchard"})
    assert json.loads(run("ask", "--batch", "-", stdin=request).stdout)["value"] == 26
    assert referee.table("orchard", new=True).say(TREES).to_dict()["value"] == 26


def test_answering_never_loads_spacy(referee):
    referee.reindex()
    passage = referee.ask(TREES, "orchard").citations[0].id
    referee.correct("orchard", passage, "scores 3", "scores 4")
    referee.set_numbers("orchard", {"limit_cards.bound": 8})
    probe = (
        "import sys; from referee import Referee;"
        f"print(Referee().ask({TREES!r}, 'orchard').value, 'spacy' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True)
    assert done.stdout.split() == ["None", "False"]  # the book's example now contradicts it


def test_a_damaged_cache_is_made_again(referee):
    assert referee.ask(TREES, "orchard").value == 18
    cache = referee.home / "indexes" / "orchard.derived"
    cache.write_bytes(cache.read_bytes().replace(b"\x03", b"\x04"))
    assert Referee().ask(TREES, "orchard").value == 18


def test_confirming_takes_the_warning_away_and_dropping_stops_the_rule(referee, run):
    assert run("checker", "confirm", "orchard", PEARS).returncode == 0
    assert referee.ask(TREES, "orchard").ruling.caveats == []
    assert run("checker", "drop", "orchard", f"orchard.{PEARS}").returncode == 0
    assert referee.ask(TREES, "orchard").status == "passages"
    with pytest.raises(UsageError, match="is dropped"):
        referee.rule(f"orchard.{PEARS}", {"pear_tree": 1})
    failed = run("checker", "confirm", "orchard", PEARS, "points_per_peer_tree")
    assert failed.returncode == 2 and PEARS in failed.stderr
    assert states(referee)[PEARS] == "dropped"


def test_choices_outlive_reading_again_a_reindex_and_a_restore(referee, tmp_path):
    referee.confirm_checkers("orchard", PEARS)
    referee.drop_checkers("orchard", "limit_cards")
    chosen = states(referee)
    assert (chosen[PEARS], chosen["limit_cards"]) == ("confirmed", "dropped")
    referee.ingest_again("orchard")
    referee.reindex()
    referee.backup(tmp_path / "saved.zip")
    fresh, used = Referee(tmp_path / "fresh"), Referee(tmp_path / "used")
    used.ingest(SAMPLES / "orchard.md", "orchard")
    for each in (fresh, used):
        each.restore(tmp_path / "saved.zip")
    assert states(referee) == states(fresh) == states(used) == chosen


def test_a_corrected_rule_is_derived_anew_and_must_be_confirmed_again(referee):
    referee.confirm_checkers("orchard", "limit_points")
    passage = referee.ask("I have 29 points, have I won?", "orchard").citations[0].id
    referee.correct("orchard", passage, "30", "25")
    assert referee.ask("I have 29 points, have I won?", "orchard").value is True
    assert states(referee)["limit_points"] == "unconfirmed"


def test_a_rejected_rule_changes_no_exit_code_and_rules_once_it_is_confirmed(referee, run):
    passage = referee.ask(TREES, "orchard").citations[0].id
    referee.correct("orchard", passage, "scores 3", "scores 4")
    listed = run("checker", "list", "orchard", "--json")
    keys = json.loads(listed.stdout)
    (rejected,) = (each for each in keys["derived"] if each["state"] == "rejected")
    assert listed.returncode == 0 and keys["checkers"] == referee.own_checkers("orchard") == []
    assert "example" in rejected["reason"]
    referee.confirm_checkers("orchard", rejected["id"])
    assert referee.ask(TREES, "orchard").value == 22


def test_review_goes_through_them(referee, run):
    first, second, third, *_ = states(referee)
    done = run("review", "orchard", stdin="confirm\ndrop\nskip\nquit\n")
    assert done.returncode == 0 and "Crates by players" in done.stdout
    now = states(referee)
    assert [now[first], now[second], now[third]] == ["confirmed", "dropped", "unconfirmed"]
    assert len(referee.review("orchard").derived) == len(now) - 2


@pytest.mark.parametrize("game", ["orchard", "verger", "harbour"])
def test_each_can_be_copied_as_an_own_checker_that_passes_its_cases(referee, game):
    names = list(states(referee, game))
    for name in names:
        assert referee.new_checker(game, name, f"my_{name}"[:40]).copy_of == f"{game}.{name}"
    assert [each.mistakes for each in referee.own_checkers(game)] == [[]] * len(names)
    assert set(states(referee, game).values()) == {"replaced"}


def test_an_edited_copy_rules_in_place_of_what_was_derived(referee):
    path = Path(referee.new_checker("orchard", "A ladder costs", "coins_per_ladder").path)
    path.write_text(path.read_text("utf-8").replace("= 4", "= 5"), "utf-8")
    ruling = referee.rule("orchard.coins_per_ladder", {"ladder": 2}).ruling
    assert (ruling.origin, ruling.result) == ("own", {"amount": 10})
    assert referee.ask("what do 2 ladders cost?", "orchard").value in (10, None)


def test_an_erratum_with_another_number_stops_the_rule(referee, tmp_path):
    (tmp_path / "errata.txt").write_text("A ladder costs 5 coins.\n", "utf-8")
    referee.ingest(tmp_path / "errata.txt", "orchard", role="errata")
    assert referee.ask("I have 9 coins, can I afford 2 ladders?", "orchard").value is not True


def test_a_book_stored_in_format_1_gets_checkers_from_its_stored_text(home):
    shutil.copytree(ROOT / "tests" / "library" / "format-1", home)
    for original in home.rglob("*.original*"):
        original.unlink()
    assert Referee().ask("3 boats at sea, how many herrings?", "harbour").value == 6


SAID = """I have she has we are on est j'ai 0 1 2 3 7 30 -2 1.5 9999999 third a une none
    each players cards points coins ladders pear trees jam jars apples frost how many much more
    do can win won lose afford left total tie and , . ? combien de je peux gagne
    partout not without of"""


@given(st.lists(st.sampled_from(SAID.split()), min_size=1, max_size=12).map(" ".join))
def test_any_question_gets_an_answer_and_a_value_only_with_a_ruling(made, words):
    for ending in ("?", ", how many points?", ", do I win?", ", can I?"):
        answer = made.ask(words + ending, "orchard")
        assert answer.value is None or answer.ruling


@pytest.mark.parametrize(
    ("game", "question", "prompt", "value"),
    [
        ("orchard", "how many cards do I get?", "How many players are you?", 5),
        ("orchard", "how many crates do we need?", "How many players are you?", 20),
        ("orchard", "how many points for my jam jars?", "How many do you have (Jam jars)?", 11),
        ("verger", "je reçois combien de cartes ?", "Combien de joueurs êtes-vous ?", 5),
    ],
)
def test_the_missing_number_is_asked_for(made, game, question, prompt, value):
    answer = made.ask(question, game)
    assert (answer.status, answer.message, len(answer.missing)) == ("needs_input", prompt, 1)
    assert answer.citations[0].origin == "rulebook"
    assert made.reply(answer, "4").ruling.result == {"amount": value}


@pytest.mark.parametrize(
    "question",
    [
        "how many cards are dealt?",  # the rule itself
        "how many points do I get for a pear tree?",
        "how do I score my jam jars?",
        "how many cards can I hold?",  # no number is missing
        "how many points for my pear trees?",  # two are
        "how many points for my wasps?",
        "how many points do I have?",
    ],
)
def test_any_other_question_is_left_to_search(made, question):
    assert made.ask(question, "orchard").status in ("passages", "not_found")


def test_english_cents_are_no_hundred(home, tmp_path):
    book, referee = tmp_path / "shed.md", Referee()
    book.write_text("# Shed\n\n| Tools | Cents |\n|-|-|\n| 1-2 | 3 |\n| 3 or more | 8 |\n")
    referee.ingest(book, "shed")
    assert referee.ask("how many cents do I get for my tools?", "shed").ruling is None


def test_a_total_in_brackets_is_not_counted_again_for_each_player(tmp_path):
    (book := tmp_path / "rules.md").write_text(
        "# Regatta\n\nWith six players, each player takes the helm twice (a total of 12 races).\n"
    )
    Referee().ingest(book, "regatta")
    assert Referee().ask("6 players, how many races altogether?", "regatta").value == 12
