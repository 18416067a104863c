"""A games club's library beside one of five games."""

import hashlib
import shutil
import sys
import tempfile
from itertools import accumulate
from pathlib import Path
from random import Random

from benchmarks.timing import REFEREE, report, seconds, side_by_side
from referee.library.catalogue import Catalogue
from referee.library.home import Library
from referee.library.source import Passage, Source

PASSAGES = 200
HARBOUR = Path(__file__).parent.parent / "tests" / "samples" / "harbour.md"
_SYLLABLES = [first + vowel for first in "bdfgklmnprstvz" for vowel in "aeiou"]
_COMMON = "player card turn token board draw take move score round hand dice pay tile coins"


def build(home: Path, titles: int) -> list[str]:
    """Made-up books, written as an ingest leaves them. Word counts fall off as in real text."""
    dice = Random(1)
    words = _COMMON.split() + ["".join(dice.choices(_SYLLABLES, k=3)) for _ in range(30_000)]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    library, ids = Library(home), []
    original = home.with_suffix(".txt")
    for _ in range(titles):
        ids.append("-".join("".join(dice.choices(_SYLLABLES, k=3)) for _ in range(2)))
        texts = [" ".join(dice.choices(words, cum_weights=weights, k=25)) for _ in range(PASSAGES)]
        original.write_text("\n".join(texts), "utf-8")
        passages = [
            Passage(id=f"{line:010}", kind="rule", text=text, raw=text, lines=(line, line))
            for line, text in enumerate(texts, 1)
        ]
        sha256 = hashlib.sha256(original.read_bytes()).hexdigest()
        source = Source(
            file="rules.txt", sha256=sha256, language="en", pages=None, passages=passages
        )
        library.store(ids[-1]).save(source, original)
        Catalogue(library).update(ids[-1])
    seconds(home, [REFEREE, "ingest", HARBOUR, "--game", "harbour-lights"])
    return ids


def main(titles: str = "9000") -> None:
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small"), Path(folder, "large")
        build(small, 4)
        build(large, int(titles))
        for title, arguments in {
            "A question on one game": ["how many herrings fit in a hold?", "-g", "harbour-lights"],
            "The game named in the question, misspelt": [
                "harbor ligts: how many herrings in a hold?"
            ],
            "The game told by its words": ["how many herrings fit in a hold?", "--json"],
            "A search of all games": ["search", "each player takes a lantern and coins"],
        }.items():
            print(title)
            command = [REFEREE, *arguments]
            report(side_by_side({"5 games": (small, command), f"{titles} games": (large, command)}))

        print("Adding a book")
        times = {}
        for name, home in {"5 games": small, f"{titles} games": large}.items():
            runs = []
            for _ in range(5):
                runs.append(seconds(home, [REFEREE, "ingest", HARBOUR]))
                shutil.rmtree(home / "corpus" / "harbour")
            times[name] = sorted(runs)[2]
        report(times)


if __name__ == "__main__":
    main(*sys.argv[1:])
