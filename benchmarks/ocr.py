"""Speed beside OCRmyPDF, and memory against the length of a book. Ratios within one run.

    python benchmarks/ocr.py speed SCAN.pdf [--language fra] [--rounds 3]
    python benchmarks/ocr.py memory [--pages 40]

`speed` needs `ocrmypdf` on PATH; it is no dependency of the project. Both need a Unix.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

import pypdfium2
from PIL import Image, ImageDraw, ImageFont


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float  # with every child process
    memory: int  # the peak of the largest process, in the system's unit


def measure(*command: str | Path) -> Cost:
    """Run a command with an empty library, so that no page comes from the cache."""
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=home, env=os.environ | {"REFEREE_HOME": home}, stdout=output, stderr=output
        )
        _, status, used = os.wait4(process.pid, 0)
        if status:
            output.seek(0)
            sys.exit(f"{command[0]} failed:\n{output.read().decode(errors='replace')}")
        return Cost(time.perf_counter() - started, used.ru_utime + used.ru_stime, used.ru_maxrss)


def ingest(file: Path) -> Cost:
    return measure(Path(sys.executable).with_name("referee"), "ingest", file, "--game", "book")


def speed(scan: Path, language: str, rounds: int) -> None:
    """The whole of `referee ingest`, which is not told the language, against OCRmyPDF, which is."""
    if not shutil.which("ocrmypdf"):
        sys.exit("Install OCRmyPDF first: apt install ocrmypdf, or brew install ocrmypdf.")
    pages = len(pypdfium2.PdfDocument(scan))
    rival = ("ocrmypdf", "--rotate-pages", "--deskew", "-l", language, scan, "out.pdf")
    pairs = [(ingest(scan), measure(*rival)) for _ in range(rounds)]  # in turns: the load drifts
    for name, costs in zip(("referee", "OCRmyPDF"), zip(*pairs, strict=True), strict=True):
        rate = pages / median(cost.seconds for cost in costs)
        cpu = median(cost.cpu_seconds for cost in costs) / pages
        print(f"{name:9} {rate:5.2f} pages a second  {cpu:5.2f} CPU seconds a page")
    faster = median(theirs.seconds / ours.seconds for ours, theirs in pairs)
    cheaper = median(theirs.cpu_seconds / ours.cpu_seconds for ours, theirs in pairs)
    print(f"referee is {faster:.2f} times as fast, and {cheaper:.2f} times by CPU seconds")


def page(number: int) -> Image.Image:
    """A5 at 150 dpi. No two are alike, or the cache would answer."""
    image = Image.new("L", (874, 1240), 255)
    rules = (
        f"Rule {number}.{rule}: a ship that reaches harbour {number + rule} pays a toll\n"
        f"of {rule + 2} coins, and then draws a card from the deck."
        for rule in range(1, 5)
    )
    ImageDraw.Draw(image).text((80, 150), "\n\n".join(rules), 0, ImageFont.load_default(24))
    return image


def memory(pages: int) -> None:
    peaks = []
    for count in (pages, 10 * pages):
        with tempfile.TemporaryDirectory() as folder:
            book = Path(folder, "book.pdf")
            for number in range(count):  # one at a time: a child starts with its parent's peak
                page(number + 1).save(book, resolution=150, append=number > 0)
            peaks.append(ingest(book).memory)
    print(f"{10 * pages} pages take {peaks[1] / peaks[0]:.2f} times the memory of {pages}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    measures = parser.add_subparsers(dest="measure", required=True)
    timing = measures.add_parser("speed")
    timing.add_argument("scan", type=Path)
    timing.add_argument("--language", default="fra")
    timing.add_argument("--rounds", type=int, default=3)
    measures.add_parser("memory").add_argument("--pages", type=int, default=40)
    options = parser.parse_args()
    if options.measure == "speed":
        speed(options.scan.resolve(), options.language, options.rounds)
    else:
        memory(options.pages)
