"""Output that cannot be written, and input without end."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")

REFEREE = Path(sys.executable).with_name("referee")
REQUEST = b'{"checker": "astronuts.attack", "inputs": {"attacker_roll": 5, "defender_roll": 6}}\n'
# One for each way to print: Typer's own, `print`, rich, and JSON.
COMMANDS = ["--help", "--version", "fate 3-4", "ask --batch -", "table astronuts"]


def shell(line, stdin=REQUEST, **options):
    options = {"stdout": subprocess.PIPE} | options
    done = subprocess.run(
        ["sh", "-c", f'"$0" {line}', REFEREE], input=stdin, stderr=subprocess.PIPE, **options
    )
    return done.returncode, done.stdout, done.stderr.decode()


@pytest.mark.parametrize("line", [*(f"{each} >/dev/full" for each in COMMANDS), "games --json >&-"])
def test_output_that_cannot_be_written_exits_6(line):
    code, _, said = shell(line)
    assert (code, said.count("\n")) == (6, 1) and "output cannot be written" in said


@pytest.mark.parametrize("command", COMMANDS)
def test_a_closed_pipe_exits_141_in_silence(command):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        assert shell(command, stdout=pipe) == (141, None, "")


@pytest.mark.parametrize("errors", ["2>/dev/full", "2>&-"])
def test_an_error_that_cannot_be_shown_keeps_its_exit_code(errors):
    assert shell(f"ingest no-such-file.pdf {errors}") == (4, b"", "")


def test_a_batch_line_past_the_limit_is_invalid_and_the_next_is_answered():
    code, answers, _ = shell("ask --batch -", b'{"q": "' + b"a" * 3_000_000 + b'"}\n' + REQUEST)
    first, second = map(json.loads, answers.splitlines())
    assert (code, first["status"], second["status"]) == (0, "invalid", "ruling")
    assert "1,000,000 bytes" in first["message"]


def test_endless_input_that_is_no_text_is_refused():
    code, _, said = shell("ask --batch - </dev/zero", timeout=60)
    assert code == 4 and "50,000,000 bytes" in said


def test_a_lack_of_memory_is_reported():
    script = (
        "import sys, referee.cli; sys.argv[1:] = ['games'];"
        "referee.Referee.games = lambda *_, **__: bytearray(2**62); referee.cli.main()"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (6, 1) and "memory" in done.stderr
