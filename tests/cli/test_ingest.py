"""Ingesting, and reading the library back."""

import json
import os

import pytest

from referee import Referee
from tests.conftest import ROOT, snapshot


def test_it_reports_and_the_book_can_be_read_back(run, harbour):
    done = run("ingest", harbour)
    assert done.returncode == 0
    for figure in (
        "harbour.md → harbour",
        "passages",
        "corrections made",
        "doubts left",
    ):
        assert figure in done.stdout

    passages = json.loads(run("export", "harbour", "--format", "json").stdout)["passages"]
    (hold,) = (each for each in passages if "hold carries" in each["text"])
    assert (hold["kind"], hold["heading"], hold["lines"]) == ("rule", "Fishing", [13, 13])
    assert "2 herrings" in run("show", "harbour", hold["id"]).stdout
    assert "harbour.md" in run("games").stdout
    assert "at most 6" in run("how many herrings fit in a hold?").stdout
    assert "Heavy swell" in run("roll", "harbour", "storm", "3").stdout
    assert run("reindex").returncode == run("doctor").returncode == 0


def test_the_same_file_changes_nothing_and_a_changed_one_replaces_it(home, harbour):
    referee = Referee()
    referee.ingest(harbour)
    before, ids = snapshot(home), {each.id for each in referee.export("harbour").passages}
    twin = harbour.with_name("copy.md")
    twin.write_bytes(harbour.read_bytes())
    assert [each.change for each in referee.ingest([harbour, twin], "harbour").ingested] == [
        "unchanged"
    ] * 2
    assert snapshot(home) == before

    harbour.write_text(
        "A new first line.\n\n" + harbour.read_text("utf-8").replace("7 coins", "9 coins")
    )
    assert referee.ingest(harbour).ingested[0].change == "replaced"
    assert len(snapshot(home)) == len(before)
    assert len(ids - {each.id for each in referee.export("harbour").passages}) == 1
    assert (
        "9 coins"
        in referee.ask("how many coins does each player take?", "harbour").citations[0].text
    )


def test_again_needs_only_the_kept_original(home, harbour):
    referee = Referee()
    referee.ingest(harbour)
    before = snapshot(home)
    harbour.unlink()
    next(home.rglob("*.source.json")).write_text("{ damaged")
    assert not referee.ingest_again("harbour").failures
    assert snapshot(home) == before


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        (b"", "empty"),
        (bytes(range(256)) * 20, "binary"),
        (b"%PDF-1.4 cut", "PDF"),
    ],
    ids=["missing", "empty", "binary", "truncated"],
)
def test_a_bad_file_is_named_and_leaves_the_library_as_it_was(run, home, tmp_path, content, cause):
    bad = tmp_path / "bad.txt"
    if content is not None:
        bad.write_bytes(content)
    done = run("ingest", bad)
    assert (done.returncode, done.stderr.count("\n")) == (4, 1)
    assert "bad.txt" in done.stderr and cause in done.stderr
    assert not home.exists()


def test_the_other_files_of_a_call_are_still_ingested(run, harbour, tmp_path):
    done = run("ingest", tmp_path / "gone.pdf", harbour, "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, len(report["failures"]), len(report["ingested"])) == (4, 1, 1)


def test_a_missing_tesseract_is_told_with_its_install_command(run, home):
    for arguments in (["ingest", ROOT / "docs" / "sample-scan.png"], ["doctor"]):
        done = run(*arguments, env={"PATH": ""})
        assert done.returncode == 5
        assert "install" in done.stdout + done.stderr
    assert not snapshot(home)


def test_a_tree_of_games_is_filed_by_its_names(tmp_path, harbour):
    files = {
        "Azul/rules.md": "azul",
        "Azul/FAQ/faq.md": "azul",
        "Les Aventuriers du Rail/règles du jeu.md": "les-aventuriers-du-rail",
        "7 Wonders - regles FR.md": "7-wonders",
        "rules.md": "club",
    }
    for place, name in enumerate([*files, ".hidden/notes.md"]):
        (tmp_path / "club" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "club" / name).write_bytes(harbour.read_bytes() + b"\n" * place)
    report = Referee().ingest(tmp_path / "club")
    assert {each.source.file: each.game for each in report.ingested} == files


def test_files_are_read_in_natural_order(tmp_path):
    for page in (10, 2, 1):
        (tmp_path / f"page{page}.txt").write_text(f"On this page a boat sails {page} spaces.")
    Referee().ingest(tmp_path, "boats")
    assert [each.file for each in Referee().export("boats").passages] == [
        "page1.txt",
        "page2.txt",
        "page10.txt",
    ]


def test_markup_and_escapes_in_a_file_and_its_name_never_act(run, tmp_path):
    path = tmp_path / ("[red]x.txt" if os.name == "nt" else "[red]\x1b[2Jx.txt")
    path.write_text("The [bold]anchor[/oops] holds \x1b]0;title\x07the boat NEAR the pier.\n")
    shown = run("ingest", path, "--game", "boats").stdout
    shown += run('anchor* AND "pier" NEAR( [/oops]', "--game", "boats").stdout + run("games").stdout
    assert "[bold]anchor[/oops]" in shown and "[red]" in shown
    assert "\x1b" not in shown
