"""Time commands against each other."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

REFEREE = Path(sys.executable).with_name("referee")
Command = tuple[Path, list[str | Path]]  # a library, and what to run on it


def environment(home: Path | str) -> dict[str, str]:
    """As a player has it: answers are drawn for a terminal, and the package is compiled."""
    variables = os.environ | {"REFEREE_HOME": str(home), "FORCE_COLOR": "1"}
    variables.pop("PYTHONDONTWRITEBYTECODE", None)
    return variables


def seconds(home: Path, command: list[str | Path]) -> float:
    started = time.perf_counter()
    done = subprocess.run(command, env=environment(home), capture_output=True)
    if done.returncode:
        sys.exit(f"{command} failed:\n{(done.stdout + done.stderr).decode(errors='replace')}")
    return time.perf_counter() - started


def side_by_side(commands: dict[str, Command], rounds: int = 15) -> dict[str, float]:
    """Each one's median. They take turns, so that a busy moment slows all alike."""
    runs = [{name: seconds(*each) for name, each in commands.items()} for _ in range(rounds + 1)]
    return {name: median(run[name] for run in runs[1:]) for name in commands}


def report(times: dict[str, float]) -> None:
    """The first is the one that the others are held against."""
    base = next(iter(times.values()))
    for name, each in times.items():
        print(f"  {name:52} {1000 * each:7.0f} ms  {each / base:5.2f}×")
