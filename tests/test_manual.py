"""The manual's examples run, and print what they show.

The lines under a `$` command, or under a `>` line at the table, are whole lines of its output, in
their order. Others may be left out, and so may a passage's id and a caveat's standing.
"""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from tests.conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RUN = {"console", "table", "python", "ship"}  # test_ship_notation.py reads the ships
QUOTED = {"toml", "py", "examples"}
UNTESTED = {"text", "sh", ""}  # diagrams, and commands that install
UNSHOWN = re.compile(r" · [0-9a-f]{10}$|(?<=\.) \([\w ]+\)$")


def all_blocks(page):
    """Each block's kind, the word after that, and its text."""
    return re.findall(r"^```(\w*) ?(\S*)\n(.*?)^```", page.read_text("utf-8"), re.M | re.DOTALL)


def blocks(page, kind):
    return [text for each, _, text in all_blocks(page) if each == kind]


def pages_with(*kinds):
    found = [page for page in PAGES if any(blocks(page, kind) for kind in kinds)]
    return pytest.mark.parametrize("page", found, ids=[page.name for page in found])


def unprinted(shown, output):
    """The first line that is shown and not printed in its turn, if any."""
    printed = (line.rstrip() for line in output.splitlines())
    for line in filter(None, map(str.rstrip, shown)):
        if not any(line in (each, UNSHOWN.sub("", each)) for each in printed):
            return line
    return None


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


@pytest.mark.parametrize(
    ("shown", "wrong"),
    [
        (["You pay 12.", "", "  a.md, line 3"], None),
        (["You pay 1"], "You pay 1"),
        (["12."], "12."),
        (["  a.md, line 3", "You pay 12."], "You pay 12."),
        (["You pay 12.", "You pay 12."], "You pay 12."),
    ],
)
def test_a_line_that_is_cut_moved_or_doubled_is_told(shown, wrong):
    assert unprinted(shown, "You pay 12.\n  6 × 2\n  a.md, line 3 · 0123456789\n") == wrong


@pytest.mark.parametrize("page", PAGES, ids=[page.name for page in PAGES])
def test_each_example_is_of_a_kind_that_is_tested(page):
    assert {kind for kind, _, _ in all_blocks(page)} <= RUN | QUOTED | UNTESTED
    assert 2 * len(all_blocks(page)) == page.read_text("utf-8").count("```")
    untested = "".join(text for kind in UNTESTED for text in blocks(page, kind))
    assert not re.findall(r"^(?:\$ |> |referee (?!semantic)).*", untested, re.M)


@pages_with("console")
def test_its_commands(page, run, tmp_path, monkeypatch):
    """A `toml` block among them is typed into the last file that a command has named."""
    shutil.copytree(ROOT / "tests" / "samples", tmp_path / "work")
    for scan in (ROOT / "docs").glob("*.png"):
        shutil.copy(scan, tmp_path / "work")
    monkeypatch.chdir(tmp_path / "work")
    named = []
    for kind, _, text in all_blocks(page):
        if kind == "toml":
            Path(named[-1]).write_text(text, "utf-8")
        if kind != "console":
            continue
        before, *examples = re.split(r"^\$ ", text.replace("\\\n", ""), flags=re.M)
        assert not before
        for command, *shown in map(str.splitlines, examples):
            program, *arguments = shlex.split(command, comments=True)
            done = run(*arguments)
            assert (program, done.returncode) == ("referee", 0), command
            assert not unprinted(shown, done.stdout), done.stdout
            named += re.findall(r"^  (.+\.toml)$", done.stdout, re.M)


@pages_with("table")
def test_its_sittings(page, run):
    for game, text in ((game, text) for kind, game, text in all_blocks(page) if kind == "table"):
        before, *examples = re.split(r"^> ", text, flags=re.M)
        typed = [each.splitlines()[0] for each in examples]
        done = run("table", game, "--new", stdin="\n".join(typed) + "\n")
        replies = re.split(rf"^{game}.*?[>?] ", done.stdout, flags=re.M)[1:]  # each after a prompt
        assert (before, done.returncode) == ("", 0)
        for example, reply in zip(examples, replies, strict=True):
            assert not unprinted(example.splitlines(), reply), reply


@pages_with(*sorted(QUOTED))
def test_its_excerpts_are_from_the_project(page):
    files = [*ROOT.glob("corpus/*/*.toml"), *ROOT.glob("referee/games/**/*.py")]
    files += ROOT.glob("training/situations/*.a.txt")
    texts = [each.read_text("utf-8") for each in files]
    for kind in QUOTED - ({"toml"} if blocks(page, "console") else set()):
        for excerpt in blocks(page, kind):
            assert any(not unprinted(excerpt.splitlines(), text) for text in texts), excerpt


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
