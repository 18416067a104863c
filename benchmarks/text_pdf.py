"""The time to ingest PDFs that have a sound text layer, against an earlier revision's.

    python -m benchmarks.text_pdf FILE.pdf… [--against REVISION] [--rounds 3]

It counts CPU time, with Tesseract's, so that a busy machine matters little. It needs git and a
Unix, and exits with 1 if the files together are over the limit.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.ocr import measure

LIMIT = 1.5
ROOT = Path(__file__).parents[1]


def check_out(revision: str, folder: Path) -> None:
    archive = subprocess.run(["git", "archive", revision], cwd=ROOT, stdout=subprocess.PIPE)
    if archive.returncode:
        sys.exit(f"This clone has no revision {revision}. Name another with --against.")
    subprocess.run(["tar", "x"], cwd=folder, input=archive.stdout, check=True)


def cpu_seconds(tree: Path, file: Path) -> float:
    command = (sys.executable, "-m", "referee", "ingest", file.resolve(), "--game", "book")
    return measure(*command, PYTHONPATH=str(tree)).cpu_seconds


def compare(trees: tuple[Path, Path], files: list[Path], rounds: int) -> float:
    """Print each file's best times before and now, and return the ratio of their sums."""
    for tree in trees:
        cpu_seconds(tree, files[0])  # compiles the modules
    total_before = total_now = 0.0
    for file in files:
        runs = [[cpu_seconds(tree, file) for tree in trees] for _ in range(rounds)]
        before, now = map(min, zip(*runs, strict=True))
        print(f"{file.name:32} {before:6.2f} s {now:6.2f} s {now / before:5.2f}×", flush=True)
        total_before, total_now = total_before + before, total_now + now
    return total_now / total_before


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--against", default="0a11322")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as earlier:
        check_out(options.against, Path(earlier))
        ratio = compare((Path(earlier), ROOT), options.files, options.rounds)
    print(f"Together {ratio:.2f}×; the limit is {LIMIT}×.")
    return ratio > LIMIT


if __name__ == "__main__":
    sys.exit(main())
