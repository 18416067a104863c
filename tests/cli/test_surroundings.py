"""What the system and our libraries may refuse or raise gets a clear error, and its exit code."""

import errno
import io
import os
import shutil
import subprocess
import sys
import time
import zipfile

import pytest
import typer

from referee import LibraryError, OutputError, Referee, UnreadableFileError, UsageError, cli, errors
from referee.api.upkeep.reports import IngestReport
from referee.cli import streams, terminal
from referee.cli.views import ingest as ingest_views
from tests.conftest import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits")

OUTPUTS = {
    "out.html": "review harbour --html {out}",
    "out.png": "page harbour {passage} --out {out}",
    "out.zip": "backup {out}",
}


def shell(line, before=""):
    """Run the command as a user, to whom something can be forbidden."""
    as_a_user = ["setpriv", "--bounding-set", "-dac_override,-dac_read_search"]
    if os.geteuid() != 0:
        as_a_user = []
    elif not shutil.which("setpriv") or subprocess.run([*as_a_user, "true"]).returncode:
        pytest.skip("nothing is forbidden to root")
    command = [*as_a_user, "sh", "-c", f'{before}\n"$0" -B -m referee {line}', sys.executable]
    done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert "Traceback" not in done.stderr
    return done.returncode, " ".join((done.stdout + done.stderr).split())


def exit_code(*arguments):
    with pytest.raises(SystemExit) as ended:
        cli.application(arguments[:1])(list(arguments))
    return ended.value.code


@pytest.fixture
def passage(harbour):
    Referee().ingest(harbour)
    return Referee().export("harbour").passages[2].id


@pytest.mark.parametrize("name", OUTPUTS)
def test_a_named_output_that_is_refused_exits_6_and_stays_as_it_was(tmp_path, passage, name):
    line = OUTPUTS[name].format(out=(out := tmp_path / name), passage=passage)
    assert shell(line)[0] == 0
    before = out.read_bytes()
    code, said = shell(line, before="ulimit -f 1")
    assert code == 6 and f"{out} cannot be written: File too large" in said
    out.chmod(0o444)
    assert shell(line)[0] == 6
    assert out.read_bytes() == before and not list(tmp_path.glob(".unfinished-*"))


@pytest.mark.parametrize("name", OUTPUTS)
def test_an_output_is_written_through_its_link_and_stays_private(tmp_path, passage, name):
    (link := tmp_path / name).symlink_to(target := tmp_path / f"real-{name}")
    line = OUTPUTS[name].format(out=link, passage=passage).split()
    assert exit_code(*line) == 0
    target.chmod(0o600)
    assert exit_code(*line) == 0
    assert link.is_symlink() and target.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("name", OUTPUTS)
def test_a_name_that_no_file_can_have_is_wrong_usage(tmp_path, harbour, passage, name):
    (loop := tmp_path / name).symlink_to(name)
    for out in (loop, harbour / name, tmp_path / (name * 50)):
        with pytest.raises(UsageError, match="Name another file") as raised:
            exit_code(*OUTPUTS[name].format(out=out, passage=passage).split())
        assert raised.value.exit_code == 2


def test_a_page_can_go_to_a_device(passage):
    assert "<!doctype" in shell("review harbour --html /dev/stdout")[1].lower()
    with pytest.raises(OutputError, match="No space left"):
        exit_code("review", "harbour", "--html", "/dev/full")


def test_a_forbidden_corpus_passes_for_no_empty_one(home, tmp_path, passage):
    Referee().set_numbers("astronuts", {"colonies_to_win": 10})
    Referee().table("astronuts").say("I have the power laser")
    (home / "corpus").chmod(0)
    try:
        assert shell("doctor")[0] == shell(f"backup {tmp_path}/saved.zip")[0] == 6
        assert shell("rule astronuts.game_end colonies=10,1 nuts_left=1")[0] == 6
    finally:
        (home / "corpus").chmod(0o700)


def test_what_a_removal_could_not_delete_stops_no_other(home, harbour, passage):
    Referee().ingest(harbour, "boats")
    (kept := home / "corpus/harbour/mine").mkdir()
    (kept / "plan.txt").touch()
    kept.chmod(0o555)  # on Windows, a read-only file is enough
    assert shell("remove harbour --yes")[0] == shell("remove boats --yes")[0] == 0


def test_a_backup_that_cannot_be_read_exits_4(tmp_path, passage, monkeypatch):
    def unplugged(*_):
        raise OSError(errno.EIO, "Input/output error")

    Referee().backup(saved := tmp_path / "saved.zip")
    with monkeypatch.context() as patch, pytest.raises(UnreadableFileError, match="Input/output"):
        patch.setattr(zipfile.ZipExtFile, "read", unplugged)
        Referee().restore(saved)
    saved.chmod(0)
    assert shell(f"restore {saved}")[0] == 4


def test_a_clock_that_was_never_set_stops_no_backup(tmp_path, passage, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 1000.0)
    assert Referee().backup(tmp_path / "saved.zip") == ["harbour"]


@pytest.mark.parametrize("line", ["ask --batch -", "table astronuts", "review pier"])
def test_input_that_cannot_be_read_exits_4(line):
    Referee().ingest(ROOT / "tests/samples/pier.txt")
    code, said = shell(f"{line} 0>/dev/null")  # as `nohup` leaves it
    assert code == 4 and "input cannot be read" in said


def test_doctor_names_a_temporary_folder_that_cannot_be_written():
    code, said = shell("doctor", before="ulimit -f 0")
    assert code == 6 and "TMPDIR" in said


def test_a_terminal_of_no_width_still_gets_the_answer():
    assert shell("fate 3-4", before="export COLUMNS=0") == shell("fate 3-4")


def test_an_argument_that_is_no_text_is_wrong_usage(harbour, passage):
    odd = os.fsdecode(b"caf\xe9")
    for call in (
        lambda: Referee().show("harbour", odd),
        lambda: Referee().note("harbour", "No whistling.", about=odd),
        lambda: Referee().ingest(harbour, "boats", lang=odd),
    ):
        with pytest.raises(UsageError):
            call()


def test_with_no_home_folder_the_remedy_is_named(monkeypatch):
    def unknown(*_, **__):
        raise RuntimeError("could not determine the home directory")

    monkeypatch.delenv("REFEREE_HOME")
    monkeypatch.setattr("platformdirs.user_data_path", unknown)
    with pytest.raises(LibraryError, match="REFEREE_HOME"):
        Referee()


def test_a_password_that_is_not_given_is_no_not_found(monkeypatch):
    def interrupted(*_, **__):
        raise typer.Abort

    monkeypatch.setattr(terminal, "is_interactive", lambda: True)
    monkeypatch.setattr(typer, "prompt", interrupted)
    monkeypatch.setattr(Referee, "ingest", lambda *_, password, **__: password("locked.pdf"))
    assert exit_code("ingest", "locked.pdf") == 130


def test_the_bar_forgets_the_pages_of_the_file_before(monkeypatch):
    def ingest(*_, progress, **__):
        progress("book.pdf", 8, 8)
        progress("photo.png", 0, 1)
        return IngestReport([], [], {})

    bar = ingest_views.progress_bar()
    monkeypatch.setattr(ingest_views, "progress_bar", lambda: bar)
    monkeypatch.setattr(Referee, "ingest", ingest)
    assert exit_code("ingest", "folder") == 0 and bar.tasks[0].total is None


def test_windows_opens_a_page_and_tells_a_closed_pipe(monkeypatch):
    opened = []
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(os, "startfile", opened.append, raising=False)
    terminal.open_file("page.png")
    assert opened == ["page.png"]
    with pytest.raises(SystemExit, match="141"):
        streams._Output(io.BytesIO())._failed(OSError(errno.EINVAL, "Invalid argument"))


def test_compiled_code_that_fails_in_too_little_memory_is_understood(monkeypatch):
    error = SystemError("error return without exception set")
    assert not errors.is_lack_of_memory(error)
    monkeypatch.setattr(errors, "_SOME_ROOM", 2**62)
    assert errors.is_lack_of_memory(error) and errors.is_lack_of_memory(ValueError("No blis."))
    assert not errors.is_lack_of_memory(UnreadableFileError("It is cut short."))


def test_ctrl_c_while_a_command_loads_gives_no_traceback():
    script = (
        "import referee.cli, signal;"
        "referee.cli.application = lambda _: signal.default_int_handler(2, None);"
        "referee.cli.main()"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "")


@pytest.mark.parametrize("megabytes", [30, 100, 110, 120, 130])
def test_too_little_memory_to_load_a_library_is_named(megabytes):
    code, said = shell("doctor", before=f"ulimit -v {megabytes}000")
    assert code == 0 or (code == 6 and "not enough memory" in said)
