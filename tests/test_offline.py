"""Nothing but the explicit download of a model touches the network."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.conftest import ROOT

# As `sitecustomize`, it is also in each Python that the command starts. It lets nothing through.
WATCH = """
import os, sys

def watch(event, arguments):
    if event.startswith("socket.") and event != "socket.gethostname":
        # spaCy imports urllib3, which then makes a socket only to see if the system has IPv6.
        if sys._getframe(1).f_back.f_code.co_name != "_has_ipv6":
            with open(os.environ["SOCKET_LOG"], "a") as log:
                print(event, file=log)
        raise OSError(event)

sys.addaudithook(watch)
"""
COMMANDS = [
    ["ingest", "harbour.md", "gulls.html", "--game", "harbour"],
    ["ingest", "sample-scan.png", "--game", "astronuts"],
    ["astronuts, I attack with a 5 and the laser, she rolls 6"],
    ["how many herrings fit in a hold?", "--game", "harbour"],
    ["search", "herrings"],
    ["review", "astronuts"],
    ["review", "astronuts", "--html", "review.html"],
    ["backup", "saved.zip"],
    ["restore", "saved.zip"],
    ["table", "astronuts"],
    ["doctor"],
]


@pytest.fixture
def watched(tmp_path, monkeypatch):
    """The file that the socket events are written to."""
    (tmp_path / "sitecustomize.py").write_text(WATCH, "utf-8")
    (log := tmp_path / "sockets.log").touch()
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("SOCKET_LOG", str(log))
    monkeypatch.chdir(tmp_path)
    return log


def test_the_watch_sees_a_socket(watched):
    subprocess.run([sys.executable, "-c", "import socket; socket.socket()"], capture_output=True)
    assert watched.read_text("utf-8").split() == ["socket.__new__"]


def test_no_command_opens_a_connection(watched, run, harbour, tmp_path):
    shutil.copy(ROOT / "docs" / "sample-scan.png", tmp_path)
    (tmp_path / "gulls.html").write_text("<h1>Gulls</h1><p>A gull steals a coin.</p>", "utf-8")
    for command in COMMANDS:
        done = run(*command, stdin="I attack with a 5, she rolls 6\n" * (command[0] == "table"))
        assert done.returncode == 0, (command, done.stderr)
        assert not watched.read_text("utf-8"), command
