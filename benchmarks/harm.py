"""The share of words that the clean-up changes in text that was sound.

    python -m benchmarks.harm FILE… [--words]

Give it PDFs with a text layer, and Word, HTML or Markdown files. What OCR read is left out, and so
is a word broken at a line's end or after a ligature. It exits with 1 if a file is over the limit.
"""

import argparse
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from referee.ingest import pipeline
from referee.ingest.cleanup.typography import unmarked
from referee.ingest.options import ReadOptions
from referee.ingest.passages import passages_of
from referee.library.home import Library
from referee.library.source import Passage

LIMIT = 0.002


def words_of(text: str) -> Counter[str]:
    return Counter(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", unmarked(text))))


def harm(passages: Iterable[Passage]) -> tuple[Counter[str], int]:
    """The sound words that are no longer in their passage, and how many there were in all."""
    lost, total = Counter[str](), 0
    for passage in passages:
        read = [word.text for word in passage.words if word.confidence < 100]
        raw = re.sub(r"\w+[-¬\u00ad] *\n\s*\w+|\w*[ﬀ-ﬄ] \w+|\u00ad", "", passage.raw)
        printed = words_of(raw) - words_of(" ".join(read))
        lost += printed - words_of(passage.text)
        total += printed.total()
    return lost, total


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--words", action="store_true", help="list the words that were changed")
    options = parser.parse_args()
    worst = 0.0
    for file in options.files:
        document = pipeline.read(file, ReadOptions(cache=Library().cache / "ocr"))
        lost, total = harm(passages_of(document))
        if total:
            worst = max(worst, share := lost.total() / total)
            listed = " ".join(lost) if options.words else ""
            print(f"{file.name:32} {lost.total():4} of {total:6} {share:6.2%} {listed}")
    print(f"At worst {worst:.2%}; the limit is {LIMIT:.1%}.")
    return worst > LIMIT


if __name__ == "__main__":
    sys.exit(main())
