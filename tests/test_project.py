"""What holds of the project as a whole."""

import ast
import re
import subprocess
from graphlib import TopologicalSorter

import pytest

from referee.games import built_in
from referee.text.words import words
from scripts import checker_table
from tests.conftest import ROOT

# A package may import those on later lines, and none on its own.
LAYERS = [
    {"__init__", "__main__"},
    {"cli"},
    {"api"},
    {"conversation"},
    {"answering"},
    {"review"},
    {"ingest"},
    {"understanding"},
    {"search"},
    {"library", "games"},
    {"rules"},
    {"text"},
    {"errors", "shipped"},
]
DEPTH = {package: depth for depth, layer in enumerate(LAYERS) for package in layer}
SOURCES = sorted((ROOT / "referee").rglob("*.py"))


def package_of(path):
    return path.relative_to(ROOT / "referee").parts[0].removesuffix(".py")


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{name.name}" for name in node.names)
        elif isinstance(node, ast.Import):
            yield from (name.name for name in node.names)


def test_imports_point_one_way():
    astray = [
        f"{path.relative_to(ROOT).as_posix()} imports {module}"
        for path in SOURCES
        for module in imported_by(path)
        if module.startswith("referee.") and (other := module.split(".")[1]) != package_of(path)
        if DEPTH[other] <= DEPTH[package_of(path)]
    ]
    assert not astray


def module_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def test_no_import_makes_a_circle():
    """Imports inside a function, or only for types, count too."""
    modules = {module_of(path): path for path in SOURCES}
    graph = {
        module: {each if each in modules else each.rpartition(".")[0] for each in imported_by(path)}
        for module, path in modules.items()
    }
    assert "referee.text.utterance" in graph["referee.understanding.reader"]
    TopologicalSorter(graph).prepare()  # raises CycleError, with the circle


def test_each_module_says_what_it_does():
    assert not [path for path in SOURCES if not ast.get_docstring(ast.parse(path.read_bytes()))]


def test_only_a_games_own_package_imports_it():
    for path in SOURCES:
        for module in imported_by(path):
            if (found := re.match(r"referee\.games\.(\w+)\.", module)) is not None:
                assert found[1] in path.parts, f"{path} imports {module}"


@pytest.mark.parametrize("game", built_in())
def test_no_sentence_of_a_rulebook_is_in_the_project(shared, game):
    def runs(text):
        said = [word for word in words(text) if not word.isdigit()]
        return set(zip(*(said[start:] for start in range(9)), strict=False))

    printed = runs((shared / "rulebooks" / f"{game}.txt").read_text("utf-8"))
    tracked = subprocess.run(["git", "ls-files", "-z"], cwd=ROOT, capture_output=True, check=True)
    paths = [ROOT / name for name in tracked.stdout.decode().split("\0")]
    written = [path for path in paths if path.suffix in (".py", ".toml", ".md", ".txt", ".jsonl")]
    copied = {
        f"{path.name}: {' '.join(run)}"
        for path in written
        if path.exists()
        for run in runs(path.read_text("utf-8")) & printed
    }
    assert written and not copied


def test_the_table_of_checkers_is_up_to_date():
    assert checker_table.PAGE.read_text("utf-8") == checker_table.page(), "scripts/checker_table.py"
