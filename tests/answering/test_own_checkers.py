import json
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from referee import Referee
from referee.errors import UsageError
from tests.conftest import ROOT

SAMPLES = ROOT / "tests" / "samples" / "own-checkers"
HARBOUR = ROOT / "tests" / "samples" / "harbour.md"
SALE = (SAMPLES / "sale.checker.toml").read_text("utf-8")


@pytest.fixture(scope="module")
def stocked(tmp_path_factory):
    referee = Referee(tmp_path_factory.mktemp("own"))
    referee.ingest(HARBOUR, "harbour")
    referee.ingest(SAMPLES / "ramparts.md", "ramparts")
    for game, names in {"harbour": "sale catch", "ramparts": "assault volley toll"}.items():
        for name in names.split():
            shutil.copy(SAMPLES / f"{name}.checker.toml", referee.home / "corpus" / game)
    return referee


@pytest.fixture
def referee(stocked, home):
    shutil.copytree(stocked.home, home)
    return Referee(home)


def write(referee, text, name="sale", game="harbour"):
    path = referee.home / "corpus" / game / f"{name}.checker.toml"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return referee.own_checkers(game, name)[0]


def test_it_goes_through_the_engine(referee):
    answer = referee.rule("harbour.catch", {"lantern": "oui"})
    assert (answer.ruling.result, answer.ruling.assumed) == ({"kept": 4}, {"aboard": 0})
    assert [each.text[:6] for each in answer.citations] == ["A boat", "A hold"]
    assert all(answer.ruling.steps[0].rule in each.rules for each in answer.citations)
    full = referee.rule("harbour.catch", {"lantern": True, "aboard": 5}).ruling
    assert [step.text for step in full.steps] == ["The boat catches 4.", "The hold carries only 6."]
    assert referee.rule("harbour.catch", {"lantern": True, "aboard": 7}).status == "invalid"
    assert referee.rule("harbour.sale", {"barrels": 51}).status == "invalid"
    asked = referee.ask("I pay the toll for 4 carts", "ramparts")
    assert asked.missing == ["way"] and asked.citations
    assert referee.reply(asked, "bridge").ruling.result == {"florins": 12}
    assert referee.ask("je vends 2 tonneaux", "harbour").ruling.verdict == "Vous gagnez 6 pièces."


def test_it_is_listed_and_rules_with_its_origin(referee):
    origins = {each.id: each.origin for each in referee.checkers("harbour")}
    assert origins["harbour.sale"] == origins["harbour.catch"] == "own"
    assert referee.rule("harbour.sale", {"barrels": 2}).ruling.origin == "own"
    assert {each.origin for each in referee.checkers("astronuts")} == {"built_in"}


def test_one_that_is_named_roll_leaves_the_dice_tables_alone(referee):
    assert "built in" in write(referee, SALE, "roll").mistakes[0].message
    assert referee.rule("harbour.roll", {"table": "storm", "roll": 3}).ruling.origin == "derived"


def test_a_house_rule_changes_rulings_and_not_cases(referee):
    referee.set_numbers("harbour", {"sale.price": 5})
    ruling = referee.rule("harbour.sale", {"barrels": 2}).ruling
    assert ruling.result == {"coins": 10} and ruling.caveats[0].standing == "house_rule"
    assert not referee.own_checkers("harbour", "sale")[0].mistakes


def test_batch(referee, run):
    lines = [{"checker": "ramparts.volley", "inputs": {"dice": [5, 1]}}]
    lines += [{"q": "my archers rolled 5 and 6", "game": "ramparts"}]
    done = run("ask", "--batch", "-", stdin="\n".join(map(json.dumps, lines)))
    results = [json.loads(line)["ruling"]["result"] for line in done.stdout.splitlines()]
    assert results == [{"hits": 1}, {"hits": 2}]


def grades(referee, questions):
    """How many questions get the right ruling, a wrong one, or none where one is due."""
    found = Counter()
    for line in questions.read_text("utf-8").splitlines()[1:]:
        game, question, meant = line.split(" | ")
        name, *values = meant.split()
        given = dict(each.split("=") for each in values)
        wanted = None if meant in "-?" else referee.rule(f"{game}.{name}", given).ruling
        ruling = referee.ask(question, game).ruling
        if ruling and ruling.origin == "own":
            is_right = wanted and (ruling.checker, ruling.result) == (wanted.checker, wanted.result)
            found["right" if is_right else "wrong"] += 1
        elif wanted:
            found["declined"] += 1
    return found


def test_plain_language_never_rules_wrongly(stocked):
    found = grades(stocked, SAMPLES / "questions.txt")
    assert not found["wrong"]
    assert found["right"] / found.total() > 0.8


def test_plain_language_on_checkers_that_the_reader_was_not_trained_on():
    referee, folder = Referee(), SAMPLES.with_name("blind-checkers")
    for book in folder.glob("*/*.md"):
        referee.ingest(book, book.stem)
        for checker in book.parent.glob("*.toml"):
            shutil.copy(checker, referee.home / "corpus" / book.stem)
    found = grades(referee, folder / "questions.txt")
    assert found["wrong"] <= 3 and found["right"] >= 120


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("I sell two barrels", "I sell two barrels or three"),
        ('verdict = "6 coins"', 'status = "passages"'),
    ],
)
def test_a_case_that_this_release_reads_otherwise_stops_no_ruling(referee, old, new):
    report = write(referee, SALE.replace(old, new))
    assert report.warnings and not report.mistakes
    assert referee.rule(report.id, {"barrels": 2}).ruling


def test_a_doubtful_question_still_tests_the_formula(referee):
    start, end = SALE.index("[[cases]]"), SALE.rindex("[[cases]]")
    asked_only = (SALE[:start] + SALE[end:]).replace("two barrels", "two barrels in a gale")
    assert not write(referee, asked_only).mistakes
    assert write(referee, asked_only.replace("price = 3", "price = 4")).mistakes


def test_a_question_on_the_rule_gets_its_passage(stocked):
    answer = stocked.ask("what does the market pay?", "harbour")
    assert answer.status == "passages" and "3 coins" in answer.citations[0].text


@pytest.mark.parametrize(
    ("old", "new", "key", "told"),
    [
        ("format = 1", "format = 2", "format", "Upgrade"),
        ("format = 1", "", "format", "format = 1"),
        ("price = 3", "price = ", "", "line 10"),
        ("price = 3", 'price = "3"', "numbers.price", "whole number"),
        ("price = 3", "price = 3\nspare = 1", "numbers.spare", "Nothing uses it"),
        ("price = 3", "price = 4", "cases[1]", "coins is 16, not 12"),
        ("price = 3", "price = 3\nbarrels = 1", "inputs.barrels", "already taken"),
        ("max = 50", "maks = 50", "inputs.barrels.maks", "The keys here"),
        ("max = 50", 'kind = "count"', "inputs.barrels.kind", '"number" or'),
        ("max = 50", "max = 50\ndefault = 60", "inputs.barrels.default", "0 to 50"),
        ("max = 50", 'kind = "choice"', "inputs.barrels.options", "two or more"),
        ("[[cites]]", "[cites]", "cites", "double brackets"),
        ("* price", "* prise", "results.coins", "Did you mean price"),
        ("* price", "* price / 0", "cases[1]", "divides by zero"),
        ("earn {coins}", "earn {coins.__class__}", "verdicts[2].say", "plain name"),
        ("earn {coins}", "earn {coins:>999999999}", "verdicts[2].say", "plain name"),
        ("earn {coins}", "earn {coin}", "verdicts[2].say", "Did you mean coins"),
        ('when = "coins == 0"', "", "verdicts[1].when", "hides"),
        ('"coins == 0"', '"coins"', "verdicts[1].when", "true or false"),
        ("{ coins = 12 }", "{}", "cases[1].expect", "expects nothing"),
        ("{ coins = 12 }", "{ coin = 12 }", "cases[1].expect.coin", "Did you mean coins"),
        ("{ barrels = 4 }", '"barrels=4"', "cases[1].given", "a table"),
        ("{ barrels = 4 }", "{ barrel = 4 }", "cases[1]", "no input barrel"),
        ('"6 coins"', '"16 coins"', "cases[2]", "You earn 6 coins"),
        ("pays 3 coins", "pays 8 coins", "cites[1].quote", "No passage says this"),
        ("barrel of herrings.", "crate of apples.", "cites[1].quote", "No passage says this"),
        (SALE[SALE.index("[[cases]]") :], "", "cases", "None ends in a ruling"),
        ("format = 1", "a = " + "[" * 5000, "", "not TOML"),
        ("format = 1", "#" * 70_000, "", "64,000"),
    ],
    ids=lambda each: each[:20],
)
def test_a_mistake_is_told_and_takes_nothing_else_down(referee, old, new, key, told):
    assert old in SALE
    first = write(referee, SALE.replace(old, new)).mistakes[0]
    assert (first.key, told in first.message) == (key, True), first
    with pytest.raises(UsageError, match=r"sale\.checker\.toml"):
        referee.rule("harbour.sale", {"barrels": 1})
    assert referee.ask("I sell 4 barrels", "harbour").ruling is None
    assert referee.rule("harbour.catch", {"lantern": False}).ruling.result == {"kept": 2}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_an_editor_saves_it(referee, encoding):
    assert not write(referee, SALE.replace("\n", "\r\n").encode(encoding)).mistakes


def test_fractions_and_failures(referee):
    text = SALE.replace("barrels * price", "barrels * price if barrels < 5 else 1 / (barrels - 5)")
    assert not write(referee, text).mistakes
    ruling = referee.rule("harbour.sale", {"barrels": 8}).ruling
    assert (ruling.result, ruling.verdict) == ({"coins": "1/3"}, "You earn 1/3 coins.")
    failed = referee.rule("harbour.sale", {"barrels": 5})
    assert failed.status == "invalid" and "divides by zero" in failed.message
    write(referee, text.replace('"coins == 0"', '"barrels == 5"\nstatus = "not_found"'))
    assert referee.rule("harbour.sale", {"barrels": 5}).status == "not_found"


def test_a_scaffold_offers_the_numbers_and_never_rules(referee, run):
    made = referee.new_checker("harbour", "three boats", "Set-Up")
    text = Path(made.path).read_text("utf-8")
    assert made.id == "harbour.set_up"
    assert all(f"\n{each}  #" in text for each in ("boats = 3", "lantern = 1", "coins = 7"))
    keys = [each.key for each in referee.own_checkers("harbour", "set_up")[0].mistakes]
    assert keys == ["about", "results.total", "verdicts[1].say", "cases[1].expect"]
    assert "set_up.checker.toml" in run("rule", "harbour.set_up", "amount=1").stderr
    assert "harbour.set_up (Set-up): no rulings" in run("checker", "list", "harbour").stdout
    assert run("checker", "test", "harbour").returncode == 2
    assert referee.new_checker("harbour", made.passage, "again").quote == made.quote


def test_a_scaffold_quotes_any_text(referee):
    note = referee.note("harbour", 'Pay 2 """ coins \\ {x} [[cases]] # to ‘dock’. ' * 8)
    referee.new_checker("harbour", note.id, "dock")
    report = referee.own_checkers("harbour", "dock")[0]
    assert report.passages == [note.id] and len(report.mistakes) == 4


@pytest.mark.parametrize(
    ("game", "passage", "name", "told"),
    [
        ("harbour", "herrings", "x", "Several passages"),
        ("harbour", "zebra", "x", "no passage"),
        ("harbour", "market pays", "../x", "cannot name"),
        ("harbour", "market pays", "roll", "built in"),
        ("harbour", "market pays", "sale", "already there"),
        ("astronuts", "power-laser", "attack", "built in"),
    ],
)
def test_new_refuses(referee, game, passage, name, told):
    with pytest.raises(UsageError, match=told):
        referee.new_checker(game, passage, name)


def test_the_citation_outlives_a_better_scan_but_not_another_rule(referee, harbour):
    assert not write(referee, SALE.replace("market pays 3", "rnarket pays 3")).mistakes
    text = harbour.read_text("utf-8")
    harbour.write_text(text.replace("pays 3", "pays 5"), "utf-8")
    referee.ingest(harbour, "harbour")
    assert referee.own_checkers("harbour", "sale")[0].mistakes[0].key == "cites[1].quote"
    harbour.write_text(text.replace("of herrings.", "of herrings, at once."), "utf-8")
    referee.ingest(harbour, "harbour")
    write(referee, SALE)
    assert referee.rule("harbour.sale", {"barrels": 1}).citations[0].text.endswith("at once.")


LONG = (
    "At the end of each day, the market pays 3 coins for each barrel of herrings, with a bonus "
    "of +1 on Sundays, for a maximum of six barrels, and the seller may then return every empty "
    "barrel to the pile that stands beside the board."
)


@pytest.mark.parametrize(
    ("old", "new", "rules"),
    [
        ("market", "rnarket", True),
        ("pile that", "plle tbat", True),
        ("herrings", "oysters", False),
        ("maximum", "minimum", False),
        ("six", "dix", False),
        ("+1", "-1", False),
        ("may then", "may not then", False),
    ],
)
def test_one_changed_word_of_a_long_passage_stops_it(referee, tmp_path, old, new, rules):
    (book := tmp_path / "market.txt").write_text(LONG.replace(old, new), "utf-8")
    referee.ingest(book, "market")
    text = SALE.replace("The market pays 3 coins for each barrel of herrings.", LONG)
    keys = [each.key for each in write(referee, text, game="market").mistakes]
    assert keys == ([] if rules else ["cites[1].quote"])


def test_a_correction_that_stops_it_says_so(referee):
    (passage,) = referee.own_checkers("harbour", "sale")[0].passages
    (remark,) = referee.correct("harbour", passage, "3", "4").remarks
    assert remark.startswith("harbour.sale gives no ruling")


def test_its_rule_can_be_shown_and_have_a_note(referee):
    rule = next(each.rule for each in referee.numbers("harbour") if each.name.startswith("sale."))
    assert "market pays" in referee.show("harbour", rule).passage.text
    referee.note("harbour", "Say thanks.", about=rule)
    assert referee.rule("harbour.sale", {"barrels": 1}).citations[-1].text == "Say thanks."


def test_in_a_built_in_game_it_shadows_nothing(referee):
    fight = "I attack with a 5 and he defends with a 3"
    before = referee.ask(fight, "astronuts").ruling
    assert before.checker == "astronuts.attack"
    referee.note("astronuts", "The market pays 3 coins for each barrel of herrings.")
    assert not write(referee, SALE, game="astronuts").mistakes
    assert referee.ask("I sell 4 barrels", "astronuts").ruling.result == {"coins": 12}
    rival = SALE.replace('about = "', 'about = "attack, defend, ').replace('"barrel,', '"attack,')
    assert not write(referee, rival[: rival.rindex("[[cases]]")], "rival", "astronuts").mistakes
    assert referee.ask(fight, "astronuts").ruling == before
    assert referee.ask("I attack with a 5", "astronuts").understood.checker == "astronuts.attack"
    assert "built in" in write(referee, SALE, "attack", "astronuts").mistakes[0].message
    assert referee.ask(fight, "astronuts").ruling == before


def test_two_that_read_one_question_both_keep_silent(referee):
    report = write(referee, SALE, "twin")
    assert not report.mistakes and report.warnings[0].key == "cases[2].ask"
    assert referee.ask("I sell 4 barrels", "harbour").ruling is None


def test_a_backup_holds_it(referee, tmp_path):
    referee.backup(tmp_path / "all.zip")
    other = Referee(tmp_path / "other")
    other.restore(tmp_path / "all.zip")
    assert other.rule("harbour.sale", {"barrels": 2}).ruling.result == {"coins": 6}


@pytest.mark.parametrize(("game", "is_loaded"), [("astronuts", False), ("harbour", True)])
def test_a_game_without_one_loads_none_of_this(referee, game, is_loaded):
    script = (
        "import sys, referee.cli; from referee import Referee;"
        f"Referee().ask('I sell 2 barrels', {game!r});"
        "print(any(name == 'simpleeval' or '.own_' in name for name in sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.strip() == str(is_loaded), done.stderr


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [("I sell two", "I flog two", "`about`"), ("two barrels", "two smelly barrels", "smelly")],
)
def test_a_question_that_is_not_understood_is_told_and_stops_no_ruling(referee, old, new, told):
    report = write(referee, SALE.replace(old, new))
    assert not report.mistakes
    assert told in report.warnings[0].message
    assert referee.rule(report.id, {"barrels": 2}).ruling
