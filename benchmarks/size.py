"""Time and memory of an ingest against the size of its file. Ratios within one run.

    python -m benchmarks.size [--rules 1000] [--limits]

`--limits` also reads the densest markup that is not refused. It needs a Unix.
"""

import argparse
import sys
import tempfile
from pathlib import Path
from random import Random

from benchmarks.ocr import Cost, ingest
from referee.ingest.readers.limits import MB, PIECES

_WHO = ("Each player", "The captain", "A ship in harbour", "The last player", "Any passenger")
_DOES = ("pays", "draws", "loses", "gains", "may trade", "must return")
_WHAT = ("coins", "cards", "barrels", "sailors", "points", "dice")
_WHEN = ("at dawn", "after a storm", "before the market opens", "when the tide turns")
_SHAPES = {"txt": "{}\n\n", "md": "- **Rule.** {}\n", "html": "<p><b>Rule.</b> {}</p>\n"}
_DENSE = {
    "lines.txt": "GO ON\nGo.\n",
    "marks.md": "*a* ",
    "tags.html": "<p>Go.</p><h2>Go</h2>",
    "list.rst": "- a\n",
    "titles.rst": "Title\n=====\n",
}


def rules(count: int) -> list[str]:
    pick = Random(count).choice

    def sentence() -> str:
        return f"{pick(_WHO)} {pick(_DOES)} {pick(range(2, 10))} {pick(_WHAT)} {pick(_WHEN)}."

    return [f"{sentence()} {sentence()}" for _ in range(count)]


def cost(name: str, text: str) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, name)).write_text(text, "utf-8")
        return ingest(file)


def compare(name: str, small: Cost, large: Cost) -> None:
    time, memory = large.cpu_seconds / small.cpu_seconds, large.memory / small.memory
    megabytes = large.memory / (MB if sys.platform == "darwin" else 1000)
    print(f"{name:40} {time:5.1f}× the CPU time  {memory:4.1f}× the memory ({megabytes:.0f} MB)")


def main(count: int, at_limits: bool) -> None:
    for suffix, shape in _SHAPES.items():
        books = ("".join(map(shape.format, rules(n))) for n in (count, 10 * count))
        usual, large = (cost(f"book.{suffix}", book) for book in books)
        compare(f".{suffix}: {10 * count:,} rules against {count:,}", usual, large)
    line = " ".join(rules(60_000))
    tenth, whole = (cost("line.txt", line[:size]) for size in (MB // 2, 5 * MB))
    compare("one line: 5 MB against 0.5 MB", tenth, whole)
    for name, unit in _DENSE.items() if at_limits else ():
        compare(f"{name} against a usual book", usual, cost(name, unit * (PIECES // 2 - 1)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--rules", type=int, default=1000)
    parser.add_argument("--limits", action="store_true")
    options = parser.parse_args()
    main(options.rules, options.limits)
