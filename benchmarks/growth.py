"""How the cost of each kind of work grows, at ten times the size. Ratios within one run.

    python -m benchmarks.growth [--share 0.3] [NAME…]

Each is timed inside this process once its imports are done, so that start-up hides nothing.
"""

import argparse
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from statistics import median

from referee import Referee
from referee.library.changes import Correction, Corrections
from referee.library.home import Library

GAME = "book"
Work = Callable[[], object]
_SYLLABLES = [first + vowel for first in "bdfgklmnprstvz" for vowel in "aeiou"]
_COMMON = ("card", "turn", "token", "board", "coin", "ship", "tile", "round", "hand", "market")


def names(count: int) -> list[str]:
    dice = Random(1)
    return ["".join(dice.choices(_SYLLABLES, k=4)) for _ in range(count)]


def rules(count: int) -> list[str]:
    """Each has a name of its own, among words that all the others use too."""
    pick = Random(count).choice
    return [
        f"A player who owns the {name} moves one {pick(_COMMON)} beside the {pick(_COMMON)}, "
        f"then discards a {pick(_COMMON)}."
        for name in names(count)
    ]


def ingest(home: Path, parts: list[str], file: str = "rules.md", faq: bool = False) -> None:
    (path := home.with_name(file)).write_text("\n\n".join(parts), "utf-8")
    report = Referee(home).ingest(path, GAME, role="faq" if faq else None)
    assert not report.failures, report.failures


def first_question(home: Path, question: str) -> Work:
    shutil.rmtree(home / "indexes")
    return lambda: Referee(home).ask(question, GAME)


def _files(home: Path, count: int, game: str | None) -> Work:
    (folder := home.with_name("files")).mkdir()
    for name, rule in zip(names(count), rules(count), strict=True):
        (folder / f"{name}.txt").write_text(rule, "utf-8")
    return lambda: Referee(home).ingest(folder, game)


def files(home: Path, count: int) -> Work:
    return _files(home, count, GAME)


def games(home: Path, count: int) -> Work:
    return _files(home, count, None)


def _corrected(home: Path, count: int) -> None:
    """A book in two files, with a correction in one passage out of five."""
    book = rules(5 * count)
    ingest(home, book[::2], "first.md")
    ingest(home, book[1::2], "second.md")
    store = Library(home).store(GAME)
    places = [(source, each) for source in store.sources() for each in source.passages][::5]
    made = [
        Correction(
            id=f"fix-{number}",
            action="replace",
            old="owns",
            new="holds",
            file=source.file,
            passage=passage.id,
            text=passage.text,
            start=passage.text.index("owns"),
        )
        for number, (source, passage) in enumerate(places, 1)
    ]
    store.write(Corrections(corrections=made))


def corrections(home: Path, count: int) -> Work:
    _corrected(home, count)
    Referee(home).derived_checkers(GAME)  # as each `correct` does
    return lambda: Referee(home).games(GAME)


def throughout(home: Path, count: int) -> Work:
    ingest(home, rules(5 * count))
    made = [
        Correction(
            id=f"fix-{number}",
            action="replace_all",
            old=name,
            new=f"{name}s",
            file="",
            passage="",
            text="",
        )
        for number, name in enumerate(names(count), 1)
    ]
    Library(home).store(GAME).write(Corrections(corrections=made))
    Referee(home).derived_checkers(GAME)
    return lambda: Referee(home).games(GAME)


def faq(home: Path, count: int) -> Work:
    ingest(home, rules(4 * count))
    pick = Random(count).choice
    entries = [
        f"Q: May a player with the {name} keep a {pick(_COMMON)}?\nA: No, it moves all the same."
        for name in names(count)
    ]
    ingest(home, entries, "faq.md", faq=True)
    return first_question(home, f"what does the {names(1)[0]} move?")


def derived(home: Path, count: int) -> Work:
    ingest(home, [f"Each {name} costs {2 + at % 7} coins." for at, name in enumerate(names(count))])
    question = f"how much do 3 {names(1)[0]}s cost?"
    assert Referee(home).ask(question, GAME).ruling
    return first_question(home, question)


def tables(home: Path, count: int) -> Work:
    def parts() -> Iterator[str]:
        events = iter(rules(6 * count))
        for name in names(count):
            rows = "".join(f"| {roll} | {next(events)} |\n" for roll in range(1, 7))
            yield f"## The {name} table\n\n| d6 | Event |\n|---|---|\n{rows}"

    def work() -> None:
        ingest(home, list(parts()))
        assert Referee(home).roll(GAME, names(1)[0], 4).ruling

    return work


def sitting(home: Path, count: int) -> Work:
    table = Referee(home).table("astronuts")
    lines = ("I have the power laser", "I attack with a 5 and she rolls 6", "I have 3 colonies")
    lines += ("I have 4 colonies", "state")
    return lambda: [table.say(lines[at % len(lines)]) for at in range(count)]


CASES: list[tuple[Callable[[Path, int], Work], int, str]] = [
    (files, 1000, "Ingesting {:,} files into one game"),
    (games, 1000, "Ingesting {:,} files, each a game"),
    (corrections, 300, "`games`, with {:,} corrections"),
    (throughout, 300, "`games`, with {:,} words mended throughout"),
    (faq, 500, "The first question, on {:,} FAQ entries and four rules for each"),
    (derived, 500, "The first question, on {:,} derived checkers"),
    (tables, 300, "Ingesting {:,} dice tables, and a roll"),
    (sitting, 1000, "A sitting of {:,} lines"),
]


def cpu_seconds(case: Callable[[Path, int], Work], count: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        work = case(Path(folder, "library"), count)
        started = time.process_time()
        work()
        return time.process_time() - started


def main(wanted: list[str], share: float) -> None:
    for case, full, title in CASES:
        if case.__name__ in wanted or not wanted:
            tenth = round(share * full / 10)
            cpu_seconds(case, 5)  # imports and word lists
            small = median(cpu_seconds(case, tenth) for _ in range(3))
            large = cpu_seconds(case, 10 * tenth)
            print(f"{title.format(10 * tenth):68} {large:6.2f} s {large / small:5.1f}× a tenth")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", help=", ".join(case.__name__ for case, _, _ in CASES))
    parser.add_argument("--share", type=float, default=1, help="of the usual sizes")
    options = parser.parse_args()
    main(options.names, options.share)
