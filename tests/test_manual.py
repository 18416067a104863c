"""The manual's examples run. A line under a `$` command is one that it prints."""

import re
import shlex
import shutil

import pytest

from tests.conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EDITED_MIDWAY = "your-own-checker.md"  # tests/answering/test_own_checkers.py follows it


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def pages_with(kind):
    found = [page for page in PAGES if blocks(page, kind) and page.name != EDITED_MIDWAY]
    return pytest.mark.parametrize("page", found, ids=[page.name for page in found])


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    """As GitHub makes them from the headings."""
    titles = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def leads_somewhere(page, link):
    file, _, anchor = link.partition("#")
    target = page.parent / file if file else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pages_with("console")
def test_its_commands(page, run, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "tests" / "samples", tmp_path / "work")
    for scan in (ROOT / "docs").glob("*.png"):
        shutil.copy(scan, tmp_path / "work")
    monkeypatch.chdir(tmp_path / "work")
    session = "".join(blocks(page, "console")).replace("\\\n", "")
    for example in session.split("$ referee ")[1:]:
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
    links = re.findall(r"\]\((?!https?:)([^)]+)", prose(page))
    assert not [link for link in links if not leads_somewhere(page, link)]
    assert page.name == "README.md" or f"docs/{page.name}" in PAGES[0].read_text("utf-8")


def test_the_modules_that_it_names_exist():
    folders = ("referee", "training", "benchmarks", "scripts", "tests")
    modules = [path.as_posix() for each in folders for path in (ROOT / each).rglob("*.py")]
    named = {name for page in PAGES for name in re.findall(r"`([\w/]+\.py)`", prose(page))}
    assert named
    assert not [name for name in named if not any(each.endswith(f"/{name}") for each in modules)]
