import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from referee import Referee

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """Real rulebooks and scans, which belong to their publishers and so lie outside."""
    if not SHARED.is_dir():
        if os.environ.get("CI"):
            pytest.fail("CI must have ../shared")
        pytest.skip("needs ../shared")
    return SHARED


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty library, so that no test touches the user's."""
    monkeypatch.setenv("REFEREE_HOME", str(tmp_path / "library"))
    monkeypatch.delenv("REFEREE_MODELS", raising=False)
    return tmp_path / "library"


@pytest.fixture
def run():
    """Run the installed command."""

    def run(*arguments, stdin="", env=None):
        command = [Path(sys.executable).with_name("referee"), *map(str, arguments)]
        environment = os.environ | {"COLUMNS": "80"} | (env or {})
        return subprocess.run(
            command, input=stdin, capture_output=True, encoding="utf-8", env=environment
        )

    return run


@pytest.fixture(scope="session")
def five(shared, tmp_path_factory):
    """A referee that has the five texts. Tests only read from it."""
    referee = Referee(tmp_path_factory.mktemp("five"))
    assert not referee.ingest(shared / "rulebooks").failures
    return referee


@pytest.fixture
def harbour(tmp_path):
    """A small rulebook of our own, of a game that the referee does not know."""
    path = tmp_path / "harbour.md"
    path.write_text((ROOT / "tests" / "samples" / "harbour.md").read_text("utf-8"), "utf-8")
    return path


def snapshot(folder):
    """What a library holds, caches apart."""
    corpus = sorted(path for path in (folder / "corpus").rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in corpus}
