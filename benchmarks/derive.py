"""What deriving checkers adds to an ingest, and how it grows with the book.

python -m benchmarks.derive [FILE.pdf…]
"""

import sys
import tempfile
import time
from pathlib import Path

from benchmarks.answers import ORCHARD
from benchmarks.ocr import measure
from referee import Referee
from referee.ingest.derive import derive
from referee.library.home import Library


def derive_seconds(file: Path) -> float:
    """The CPU time of deriving, once spaCy is loaded."""
    with tempfile.TemporaryDirectory() as folder:
        Referee(folder).ingest(file, "book")
        sources = Library(folder).store("book").sources()
    started = time.process_time()
    derive(sources)
    return time.process_time() - started


def loading_seconds() -> float:
    """What spaCy's import adds, in an ingest that has no other use for it."""
    reading = "import referee.api.upkeep.ingest, referee.ingest.readers.pdf, referee.cli.ingest"
    runs = (
        measure(sys.executable, "-c", reading + more) for more in ("", ", referee.ingest.derive")
    )
    without, whole = (each.cpu_seconds for each in runs)
    return whole - without


def main(*files: str) -> None:
    loading = loading_seconds()
    for file in map(Path, files):
        whole = measure(sys.executable, "-m", "referee", "ingest", file.resolve()).cpu_seconds
        own = derive_seconds(file)
        alone, loaded = (each / (whole - each) for each in (own, own + loading))
        print(f"{file.name:32} deriving adds {alone:4.0%}, or {loaded:4.0%} with spaCy's import")
    with tempfile.TemporaryDirectory() as folder:
        book, times = Path(folder, "book.md"), []
        for copies in (20, 200):
            book.write_text(ORCHARD.read_text("utf-8") * copies, "utf-8")
            times.append(derive_seconds(book))
    print(f"Ten times the book takes {times[1] / times[0]:.1f} times as long to derive.")


if __name__ == "__main__":
    main(*sys.argv[1:])
