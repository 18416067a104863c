"""Whatever stops a write, the library is whole afterwards: in its old state or its new one."""

import errno
import json
import os
import shutil
import subprocess
import sys
from itertools import count

import pytest

from referee import LibraryError, Referee
from tests.conftest import snapshot

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")

QUESTION = "how many herrings fit in a hold?"
KILLED = 77


def is_write(event, arguments):
    if event == "open":
        return bool(arguments[2] & (os.O_WRONLY | os.O_RDWR))
    if event == "sqlite3.connect":
        return arguments[0] != ":memory:"
    return event in ("os.rename", "os.remove", "os.mkdir", "os.rmdir")


def in_a_child(work, at_each_write):
    """Its exit code: 0 if the work was done, 6 if it was refused as it should be."""
    if not (child := os.fork()):
        code, writes = 1, count(1)
        try:
            sys.addaudithook(lambda *call: is_write(*call) and at_each_write(next(writes)))
            work()
            code = 0
        except LibraryError as error:
            code = error.exit_code
        finally:
            os._exit(code)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def seen(home):
    """All that a player can get out of the library."""
    referee = Referee(home)
    assert not [problem for game in referee.games() for problem in game.problems]
    return (
        {game.id: referee.export(game.id).to_dict() for game in referee.games() if game.sources},
        referee.ask(QUESTION, "harbour").citations[0].text,
        [note.text for note in referee.notes("harbour")],
        referee.rule("astronuts.game_end", {"colonies": [10, 1], "nuts_left": 1}).ruling.result,
        referee.table().say("state").to_dict(),
    )


@pytest.fixture
def changes(home, harbour):
    referee = Referee()
    referee.ingest(harbour)
    referee.table("astronuts").say("I have the power laser")
    hold = referee.ask(QUESTION, "harbour").citations[0].id
    harbour.write_text(harbour.read_text("utf-8").replace("most 6", "most 8"), "utf-8")
    return {
        "replace a file": lambda: Referee().ingest(harbour),
        "add a game": lambda: Referee().ingest(harbour, "boats"),
        "correct": lambda: Referee().correct("harbour", hold, "6", "9"),
        "note": lambda: Referee().note("harbour", "A hold may carry one lobster too."),
        "set": lambda: Referee().set_numbers("astronuts", {"colonies_to_win": 10}),
        "sitting": lambda: Referee().table().say("I have the mega shield"),
    }


@pytest.mark.parametrize("fault", ["killed", "disk full"])
@pytest.mark.parametrize(
    "name", ["replace a file", "add a game", "correct", "note", "set", "sitting"]
)
def test_a_fault_at_each_write(home, tmp_path, changes, name, fault):
    old = seen(home)
    shutil.copytree(home, tmp_path / "old")
    changes[name]()
    new = seen(home)
    assert new != old

    for place in count(1):
        shutil.rmtree(home)
        shutil.copytree(tmp_path / "old", home)
        reached = os.pipe()

        def at_each_write(write, place=place, reached=reached):
            if write == place:
                os.write(reached[1], b"!")
                if fault == "killed":
                    os._exit(KILLED)
                raise OSError(errno.ENOSPC, "No space left on device")

        code = in_a_child(changes[name], at_each_write)
        os.close(reached[1])
        with os.fdopen(reached[0], "rb") as pipe:
            if not pipe.read():
                break
        assert code in (0, 6, KILLED), place
        assert seen(home) in ([old] if code == 6 else [old, new]), place
        if seen(home) == old:
            changes[name]()
            assert seen(home) == new, place
    assert place > 2 and seen(home) == new


def test_a_disk_that_fills_in_the_middle_of_a_file(home, harbour, changes):
    import resource

    before = snapshot(home)
    done = subprocess.run(
        [sys.executable, "-B", "-m", "referee", "ingest", harbour],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        capture_output=True,
        encoding="utf-8",
    )
    assert (done.returncode, done.stderr.count("\n")) == (6, 1)
    assert snapshot(home) == before


def test_a_read_only_library_still_answers(home, changes):
    def refuse(write):
        raise OSError(errno.EROFS, "Read-only file system")

    def ask():
        assert "most 6" in Referee().ask(QUESTION).citations[0].text
        assert Referee().fate(3, 4).ruling

    shutil.rmtree(home / "indexes")
    before = snapshot(home)
    assert in_a_child(ask, refuse) == 0
    assert [in_a_child(changes[name], refuse) for name in ("add a game", "correct", "set")] == [
        6
    ] * 3
    assert snapshot(home) == before


def test_with_no_library_at_all_the_five_games_still_rule(run, home, harbour):
    home.write_text("a file, where the folder should be")
    assert run("astronuts, I declared 4 and rolled a 5").stdout.startswith("8 actions")
    assert run("ingest", harbour).returncode == 6


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:5000] + data[:4999:-1],
    ],
    ids=["emptied", "cut", "scrambled"],
)
def test_a_damaged_index_rebuilds_itself(home, harbour, damage):
    Referee().ingest(harbour)
    before = Referee().ask(QUESTION)
    indexes = list((home / "indexes").iterdir())
    for index in indexes:
        index.write_bytes(damage(index.read_bytes()))
    assert len(indexes) == 3 and before.citations
    assert Referee().ask(QUESTION) == before


def test_a_damaged_corpus_file_is_named_and_takes_no_other_game_down(run, home, harbour):
    Referee().ingest(harbour, "boats")
    harbour.write_text(harbour.read_text("utf-8") + "\nThe gulls steal a herring.\n", "utf-8")
    Referee().ingest(harbour)
    damaged = next((home / "corpus" / "boats").glob("*.source.json"))
    damaged.write_bytes(damaged.read_bytes()[:200])

    done = run(QUESTION, "--game", "boats")
    assert done.returncode == 6
    assert damaged.name in done.stderr and "ingest --again boats" in done.stderr
    assert "most 6" in run(QUESTION, "--game", "harbour").stdout
    assert "gulls steal" in run("what do the gulls steal from a boat?").stdout
    assert "damaged" in run("games").stdout


@pytest.mark.parametrize("pattern", ["library.json", "corpus/harbour/*.source.json"])
def test_a_newer_format_is_refused_and_left_untouched(run, home, harbour, pattern):
    Referee().ingest(harbour)
    (file,) = home.glob(pattern)
    file.write_text(json.dumps(json.loads(file.read_bytes()) | {"format": 99}))
    before = snapshot(home), file.read_bytes()
    harbour.write_text("Changed: a boat sails twice.")
    for arguments in (["ingest", harbour], ["ask", QUESTION, "-g", "harbour"], ["reindex"]):
        done = run(*arguments)
        assert done.returncode == 6 and "upgrade" in done.stderr
    assert (snapshot(home), file.read_bytes()) == before


def test_two_ingests_and_a_question_at_once(home, harbour, tmp_path):
    Referee().ingest(harbour)
    for name in ("gulls", "seals"):
        (tmp_path / f"{name}.txt").write_text(f"The {name} steal one herring from an open boat.")
    ingests = [
        subprocess.Popen(
            [sys.executable, "-m", "referee", "ingest", tmp_path / name, "-g", "harbour"]
        )
        for name in ("gulls.txt", "seals.txt")
    ]
    while any(ingest.poll() is None for ingest in ingests):
        assert "most 6" in Referee().ask(QUESTION, "harbour").citations[0].text
    assert [ingest.returncode for ingest in ingests] == [0, 0]
    for name in ("gulls", "seals"):
        assert name in Referee().ask(f"what do the {name} steal?", "harbour").citations[0].text


def test_a_forbidden_game_is_named_and_gives_no_ruling_without_its_house_rules(home, harbour):
    as_a_user = ["setpriv", "--bounding-set", "-dac_override,-dac_read_search"]
    if os.geteuid() != 0:
        as_a_user = []
    elif not shutil.which("setpriv") or subprocess.run([*as_a_user, "true"]).returncode:
        pytest.skip("nothing is forbidden to root")

    def code(*arguments):
        command = [*as_a_user, sys.executable, "-m", "referee", *arguments]
        return subprocess.run(command, capture_output=True).returncode

    Referee().ingest(harbour)
    Referee().set_numbers("astronuts", {"colonies_to_win": 10})
    folders = list((home / "corpus").iterdir())
    for folder in folders:
        folder.chmod(0)
    try:
        assert code("rule", "astronuts.game_end", "colonies=10,1", "nuts_left=1") == 6
        assert code("doctor") == code("ingest", harbour) == 6
        assert code("games") == code("rule", "risk-2210.battle", "attacker=6", "defender=5") == 0
    finally:
        for folder in folders:
            folder.chmod(0o700)
