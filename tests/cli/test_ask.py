"""The commands that answer, as a player and a script meet them."""

import json
import subprocess
import sys

import pexpect
import pytest

from tests.conftest import ROOT

FATE = "j'ai fait 3 puis 4 au tableau du destin"
KEYS = {"status", "game", "ruling", "missing", "citations"}


def answer(done):
    assert "Traceback" not in done.stderr
    found = json.loads(done.stdout)
    assert found.keys() >= KEYS
    return found


def test_with_nothing_ingested_it_rules_from_the_digest(run, home):
    found = answer(run(FATE, "--json"))
    assert found["ruling"]["result"]["entry"] == "3-4"
    assert found["citations"][0]["origin"] == "digest"
    assert not home.exists()

    shown = run(FATE).stdout
    assert shown.startswith("Ce tour-ci, extraire coûte 1 NUT")
    assert "Notre résumé" in shown
    assert max(map(len, shown.splitlines())) <= 80


def test_with_the_text_it_quotes_the_line(run, five):
    cited = answer(run(FATE, "--json", env={"REFEREE_HOME": str(five.home)}))["citations"][0]
    assert (cited["origin"], cited["file"], cited["lines"]) == (
        "rulebook",
        "astronuts.txt",
        [223, 223],
    )


def test_with_a_skewed_scan_it_quotes_the_page(run):
    assert run("ingest", ROOT / "docs" / "sample-scan.png").returncode == 0
    cited = answer(run(FATE, "--json", env={"PATH": ""}))["citations"][0]  # needs no Tesseract
    assert (cited["origin"], cited["page"], cited["lines"]) == ("rulebook", 1, None)
    assert cited["text"].startswith("3-4") and "payer un NUT" in cited["text"]


def test_a_scanned_pdf_answers_with_its_page(run, shared):
    assert run("ingest", shared / "scans" / "risk-fr.pdf", "--game", "risk").returncode == 0
    found = answer(run("comment calcule-t-on les renforts ?", "--game", "risk", "--json"))
    assert found["status"] == "passages"
    assert any(each["page"] == 4 and "divise" in each["text"] for each in found["citations"][:3])


def test_asking_imports_nothing_heavy(five):
    probe = (
        "import sys, atexit; from referee.cli import main;"
        "atexit.register(lambda: print(*{name.split('.')[0] for name in sys.modules}));"
        f"sys.argv[1:] = [{FATE!r}]; main()"
    )
    environment = {"REFEREE_HOME": str(five.home), "PYTHONUTF8": "1"}
    done = subprocess.run([sys.executable, "-c", probe], capture_output=True, env=environment)
    imported = set(done.stdout.decode().splitlines()[-1].split())
    assert {"referee", "rich"} <= imported
    assert imported.isdisjoint({"spacy", "cv2", "pypdfium2", "numpy", "PIL"})


@pytest.mark.parametrize(
    ("arguments", "status", "code"),
    [
        (["rule", "astronuts.attack", "attacker_roll=5", "defender_roll=6"], "ruling", 0),
        (["rule", "astronuts.attack", "attacker_roll=5"], "needs_input", 3),
        (["rule", "astronuts.attack", "attacker_roll=7", "defender_roll=1"], "invalid", 2),
        (["rule", "astronuts.attack", "atacker_roll=5"], "invalid", 2),
        (["rule", "risk-2210.setup", "players=2"], "not_found", 1),
        (["fate", "3-4"], "ruling", 0),
        (["fate", "2", "1", "roll=5"], "ruling", 0),
        (["fate", "--roll"], "ruling", 0),
        (["fate", "3"], "needs_input", 3),
        (["fate", "7-1"], "invalid", 2),
        (["fate", "-1", "2"], "invalid", 2),
        (["card", "union ship"], "passages", 0),
        (["card", "vaiseau sindiqué", "crew=6"], "ruling", 0),
        (["card", "zzzz"], "not_found", 1),
        (["ask", "astronuts how does an attack work?"], "passages", 0),
        (["ask", "astronuts, what is the capital of Peru?"], "not_found", 1),
        (["ask", ""], "invalid", 2),
        (["ask", "x" * 2001], "invalid", 2),
    ],
)
def test_each_status_has_its_exit_code(run, arguments, status, code):
    done = run(*arguments, "--json")
    assert (answer(done)["status"], done.returncode) == (status, code)
    shown = run(*arguments)
    assert (shown.returncode, shown.stderr) == (code, "")
    assert shown.stdout.strip()


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (["ask", "who starts?", "--game", "astronots"], "Did you mean astronuts?"),
        (["ask", "who starts?", "--game", "../up"], "referee games"),
        (["rule", "astronuts.atack", "roll=1"], "Did you mean attack?"),
        (["rule", "astronuts.attack", "5"], "name=value"),
        (["ingets", "rules.pdf"], "Did you mean ingest?"),
        (["show", "astronuts", "nothing"], "no passage"),
        (["ask"], "--batch"),
    ],
)
def test_wrong_usage_gets_one_message_with_its_remedy(run, home, arguments, remedy):
    done = run(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert remedy in done.stderr
    assert not home.exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_batch_answers_each_line_in_order(run, tmp_path, encoding):
    lines = [
        json.dumps({"q": "j'ai déclaré 4 et fait 5", "game": "astronuts"}, ensure_ascii=False),
        "not json",
        "",
        '{"q": 5}',
        '{"checker": "no.such"}',
        '{"checker": "astronuts.actions", "inputs": {"declared": 2, "roll": true}}',
        '{"checker": "astronuts.actions", "inputs": {"declared": 2, "roll": 1}}',
    ]
    (tmp_path / "batch").write_bytes("\r\n".join(lines).encode(encoding))
    done = run("ask", "--batch", tmp_path / "batch")
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [each["status"] for each in answers] == ["ruling", *["invalid"] * 4, "ruling"]
    assert (answers[0]["ruling"]["result"], done.returncode) == ({"actions": 8}, 0)
    assert run("ask", "--batch", "-", stdin="\n".join(lines)).stdout == done.stdout


def test_a_piped_batch_with_capitals_and_a_blank_first_line_in_utf_16():
    lines = '\n{"Q": "when does the game end?", "Game": "spyrium", "id": 7}\n'
    command = [sys.executable, "-m", "referee", "ask", "--batch", "-"]
    done = subprocess.run(command, input=lines.encode("utf-16"), capture_output=True)
    assert [json.loads(line)["game"] for line in done.stdout.splitlines()] == ["spyrium"]


def test_only_the_terminal_remembers_the_last_game(run):
    run("spyrium, who wins the game?")
    assert "Spyrium" in run("when does the game end?").stdout
    assert answer(run("when does the game end?", "--json"))["missing"] == ["game"]


def test_an_ascii_terminal_gets_the_nearest_letters(run):
    done = run("fate", "3-4", "--lang", "fr", env={"PYTHONIOENCODING": "ascii"})
    assert done.stdout.isascii()
    assert "extraire coute 1 NUT" in done.stdout


def test_at_a_terminal_it_asks_for_a_missing_value_and_goes_on():
    arguments = ["-m", "referee", "rule", "astronuts.attack", "attacker_roll=5"]
    terminal = pexpect.spawn(sys.executable, arguments, encoding="utf-8", timeout=60)
    terminal.expect_exact("The defender's die?")
    terminal.sendline("9")
    terminal.expect_exact("cannot be 9")
    terminal.sendline("a four")
    terminal.expect_exact("The target is destroyed: 5 against 4.")
    assert terminal.wait() == 0


def test_a_card_lists_only_the_inputs_that_it_requires(run):
    said = run("card", "crossfire").stdout
    assert "add: through=…\n" in said and "referee rule galaxy-trucker.detour" in said


def test_a_reminder_of_an_amendment_has_no_standing(run):
    run("note", "astronuts", "An attack on a Sunday always fails.", "--about", "attack")
    done = run("rule", "astronuts.attack", "attacker_roll=5", "defender_roll=2")
    said = " ".join(done.stdout.split())
    assert "changes the result." in said and "(as printed)" not in said


def test_json_holds_no_raw_control_character(run, harbour):
    named = harbour.rename(harbour.with_name("har\x9bbour\u2028.md"))
    printed = run("ingest", named, "--game", "harbour", "--json").stdout
    assert json.loads(printed)["ingested"][0]["path"] == str(named)
    assert printed.rstrip("\n").isprintable()


def test_a_stray_file_in_a_games_folder_is_not_read_as_a_digest(run, harbour, home):
    run("ingest", harbour)
    (home / "corpus" / "harbour" / "rules.toml").write_text("not = [toml", "utf-8")
    assert "6 herrings" in run("how many herrings fit in a hold?", "-g", "harbour").stdout
