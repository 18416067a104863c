"""`referee table`, in a pipe and at a real pseudo-terminal."""

import json
import os
import sys
from pathlib import Path

import pytest


@pytest.fixture
def terminal():
    pexpect = pytest.importorskip("pexpect")
    if sys.platform == "win32":
        pytest.skip("needs a pseudo-terminal")
    children = []

    def start(*arguments, **env):
        command = str(Path(sys.executable).with_name("referee"))
        child = pexpect.spawn(
            command,
            ["table", *arguments],
            env=os.environ | {"TERM": "xterm", "NO_COLOR": "1"} | env,
            encoding="latin-1",
            dimensions=(40, 80),
            timeout=60,
        )
        children.append(child)
        child.expect_exact(">")
        return child

    yield start
    for child in children:
        child.close(force=True)


def test_a_pipe_gets_one_json_answer_a_line(run):
    lines = ["I have the laser", "", "I attack with a 5", "x" * 50_000, "5", "quit", "state"]
    done = run("table", "astronuts", "--json", stdin="\r\n".join(lines))
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [each["status"] for each in answers] == [
        "done",
        "needs_input",
        "invalid",
        "ruling",
        "done",
    ]
    assert all({"game", "ruling", "missing", "citations"} <= {*each} for each in answers)
    assert answers[3]["taken"][0]["input"] == "power_laser"
    assert (done.returncode, done.stderr) == (0, "")


def test_text_fits_80_columns_in_a_locale_without_accents(run):
    lines = ["aide", "my ship: II", "tir lourd par la gauche, 8", "why", "journal", "\x1b[2J[bold]"]
    env = {"LC_ALL": "C", "PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0"}
    done = run("table", "galaxy-trucker", stdin="\n".join(lines), env=env)
    assert (done.returncode, done.stderr, done.stdout.isascii()) == (0, "", True)
    assert max(map(len, done.stdout.splitlines())) <= 80
    assert "D'apres la table" in done.stdout
    assert "\x1b" not in done.stdout


def test_the_prompt_completes_recalls_and_keeps_the_actions_in_view(terminal):
    child = terminal()
    child.send("game astr\t")
    child.expect("onuts")
    child.send("\r")
    child.expect("astronuts>")
    for typed, left in (("I declare 4 and roll 6\r", 8), ("move 3\r", 5)):
        child.send(typed)
        child.expect(f"You: {left} actions left>")
    child.send("\x1b[A")
    child.expect("move 3")
    child.send("\r")
    child.expect("You: 2 actions left>")


@pytest.mark.parametrize("key", ["\x03", "\x04"])
def test_ctrl_c_and_ctrl_d_leave_cleanly(terminal, key):
    child = terminal("astronuts")
    child.send(key)
    rest = child.read()
    child.close()
    assert (child.exitstatus, "Traceback" in rest) == (0, False)


def test_a_killed_sitting_resumes(terminal):
    child = terminal("astronuts")
    child.send("declare 4 6\r")
    child.expect("8 actions left>")
    child.kill(9)
    assert "8 actions left" in terminal().before
