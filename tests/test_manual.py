"""The manual's examples run. A line under a `$` command is one that it prints."""

import re
import shlex
import shutil

import pytest

from tests.conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RUN_BY_THEIR_OWN_TESTS = ("your-own-checker.md", "table.md", "ships.md")


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def pages_with(kind):
    found = [page for page in PAGES if blocks(page, kind)]
    found = [page for page in found if page.name not in RUN_BY_THEIR_OWN_TESTS]
    return pytest.mark.parametrize("page", found, ids=[page.name for page in found])


@pages_with("console")
def test_its_commands(page, run, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "tests" / "samples", tmp_path / "work")
    for scan in (ROOT / "docs").glob("*.png"):
        shutil.copy(scan, tmp_path / "work")
    monkeypatch.chdir(tmp_path / "work")
    for example in "".join(blocks(page, "console")).split("$ referee ")[1:]:
        command, *lines = example.splitlines()
        done = run(*shlex.split(command, comments=True))
        assert done.returncode == 0, command
        for line in lines:
            assert line.strip() in done.stdout, command


@pages_with("python")
def test_its_programs(page):
    for program in blocks(page, "python"):
        assert "assert" in program
        exec(program, {})


@pytest.mark.parametrize("page", PAGES, ids=[page.name for page in PAGES])
def test_its_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert not [target for target in targets if not (page.parent / target).exists()]
    assert page.name == "README.md" or f"docs/{page.name}" in PAGES[0].read_text("utf-8")
