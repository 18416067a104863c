"""Speed beside plain Tesseract and OCRmyPDF, and memory against the length of a book.

    python -m benchmarks.ocr speed [SCAN.pdf --language fra] [--rounds 3]
    python -m benchmarks.ocr memory [--pages 40]

With no scan, `speed` makes one up. OCRmyPDF is timed if it is on PATH. Both need a Unix.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

import pypdfium2
from PIL import Image, ImageDraw, ImageFont

from benchmarks.timing import REFEREE, environment


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float  # with every child process
    memory: int  # the peak of the largest process, in the system's unit


def measure(*command: str | Path, **variables: str) -> Cost:
    """Run a command with an empty library, so that no page comes from the cache."""
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=home, env=environment(home) | variables, stdout=output, stderr=output
        )
        _, status, used = os.wait4(process.pid, 0)
        if status:
            output.seek(0)
            sys.exit(f"{command[0]} failed:\n{output.read().decode(errors='replace')}")
        return Cost(time.perf_counter() - started, used.ru_utime + used.ru_stime, used.ru_maxrss)


def ingest(file: Path) -> Cost:
    return measure(REFEREE, "ingest", file, "--game", "book")


def plain_tesseract(images: list[Path], language: str) -> Cost:
    """At its best: one thread a process, and one process a core."""
    started = time.perf_counter()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        run = partial(measure, OMP_THREAD_LIMIT="1")
        costs = list(pool.map(lambda image: run("tesseract", image, "-", "-l", language), images))
    seconds = time.perf_counter() - started
    return Cost(seconds, sum(c.cpu_seconds for c in costs), max(c.memory for c in costs))


def speed(scan: Path, language: str, rounds: int) -> None:
    """The whole of `referee ingest`, which is not told the language, against two that are."""
    with tempfile.TemporaryDirectory() as folder:
        images = []
        for number, each in enumerate(pypdfium2.PdfDocument(scan)):
            images.append(Path(folder, f"{number}.tif"))
            each.render(scale=300 / 72, grayscale=True).to_pil().save(images[-1], dpi=(300, 300))
        readers = {
            "referee": partial(ingest, scan),
            "Tesseract": partial(plain_tesseract, images, language),
        }
        if shutil.which("ocrmypdf"):
            options = ("--rotate-pages", "--deskew", "-l", language)
            readers["OCRmyPDF"] = partial(measure, "ocrmypdf", *options, scan, "out.pdf")
        else:
            print("To time OCRmyPDF too: apt install ocrmypdf, or brew install ocrmypdf.")
        # In turns, since the machine's load drifts.
        runs = [{name: read() for name, read in readers.items()} for _ in range(rounds)]
    for name in readers:
        rate = len(images) / median(run[name].seconds for run in runs)
        cpu = median(run[name].cpu_seconds for run in runs) / len(images)
        ratio = median(run[name].seconds / run["referee"].seconds for run in runs)
        print(f"{name:9} {rate:5.2f} pages a second {cpu:5.2f} CPU s a page {ratio:5.2f}× our time")


def made_up_scan(book: Path, pages: int, rules: int) -> Path:
    for number in range(pages):  # one at a time: a child starts with its parent's peak of memory
        page(number + 1, rules).save(book, resolution=150, append=number > 0)
    return book


def page(number: int, count: int) -> Image.Image:
    """A5 at 150 dpi. No two are alike, or the cache would answer."""
    image = Image.new("L", (874, 1240), 255)
    rules = (
        f"Rule {number}.{rule}: a ship that reaches harbour {number + rule} pays a toll\n"
        f"of {rule + 2} coins, and then draws a card from the deck."
        for rule in range(1, count + 1)
    )
    ImageDraw.Draw(image).text((80, 150), "\n\n".join(rules), 0, ImageFont.load_default(24))
    return image


def memory(pages: int) -> None:
    peaks = []
    for count in (pages, 10 * pages):
        with tempfile.TemporaryDirectory() as folder:
            peaks.append(ingest(made_up_scan(Path(folder, "book.pdf"), count, rules=4)).memory)
    print(f"{10 * pages} pages take {peaks[1] / peaks[0]:.2f} times the memory of {pages}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    measures = parser.add_subparsers(dest="measure", required=True)
    timing = measures.add_parser("speed")
    timing.add_argument("scan", type=Path, nargs="?")
    timing.add_argument("--language", default="fra")
    timing.add_argument("--rounds", type=int, default=3)
    measures.add_parser("memory").add_argument("--pages", type=int, default=40)
    options = parser.parse_args()
    if options.measure == "memory":
        memory(options.pages)
    elif options.scan:
        speed(options.scan.resolve(), options.language, options.rounds)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            speed(made_up_scan(Path(scratch, "scan.pdf"), 8, rules=12), "eng", options.rounds)
