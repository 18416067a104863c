"""A cold answer with search by meaning: its time and memory, against an earlier revision's.

    python -m benchmarks.meaning [--earlier-python PATH] [--against REVISION] [--rounds 3]

That Python must have the earlier revision's extra `semantic`. Without one, the answer is only held
against the default install's. It downloads the model, and exits with 1 over either limit.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.ocr import measure
from benchmarks.text_pdf import ROOT, check_out
from referee.search.meaning.installing import download

MOST_TIME, MOST_MEMORY = 0.25, 0.5
BOOK = ROOT / "docs" / "formats.md"  # any prose of some length will do
QUESTION = ("ask", "how many pages of a file can be read in a game?", "--game", "book")


def cold_answer(python: str, tree: Path, model: Path | None, rounds: int) -> tuple[float, int]:
    """The least seconds and the least peak of memory, in a library that this tree has made."""
    with tempfile.TemporaryDirectory() as home:
        command = (python, "-P", "-m", "referee")
        variables = {"PYTHONPATH": str(tree), "REFEREE_HOME": home, "REFEREE_MODELS": ""}
        for step in [("ingest", BOOK, "--game", "book"), *[("semantic", model)] * bool(model)]:
            subprocess.run(
                [*command, *step], env=os.environ | variables, check=True, capture_output=True
            )
        costs = [measure(*command, *QUESTION, **variables) for _ in range(rounds)]
    return min(each.seconds for each in costs), min(each.memory for each in costs)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--earlier-python")
    parser.add_argument("--against", default="0a11322")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--model", type=Path, help="a copy of it, to save the download")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as downloads, tempfile.TemporaryDirectory() as earlier:
        model = options.model or download(Path(downloads))
        seconds, memory = cold_answer(sys.executable, ROOT, model, options.rounds)
        if options.earlier_python:
            check_out(options.against, Path(earlier))
            base = cold_answer(options.earlier_python, Path(earlier), model, options.rounds)
        else:
            base = cold_answer(sys.executable, ROOT, None, options.rounds)
    times, memories = seconds / base[0], memory / base[1]
    print(f"Against {options.against if options.earlier_python else 'the default install'}:")
    print(f"  time    {seconds:9.2f} s {base[0]:9.2f} s {times:5.2f}×")
    print(f"  memory  {memory:11} {base[1]:11} {memories:5.2f}×")
    return bool(options.earlier_python) and (times > MOST_TIME or memories > MOST_MEMORY)


if __name__ == "__main__":
    sys.exit(main())
