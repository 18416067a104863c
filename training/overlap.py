"""Find the examples that are near twins of held-out questions, and so would flatter a figure.

Run as a module, it deletes them from their files without showing a held-out question.
"""

import json
import re
from pathlib import Path

import numpy as np
from rapidfuzz import fuzz, process

from referee.text.words import words
from training.examples import BLIND, Example, examples, files, learnt_from

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
LIKENESS = 75  # out of 100, letter by letter, whatever the numbers


def held_out(shared: Path | None) -> list[str]:
    """The questions that figures are measured on: our own, and those of `shared` if it is given."""
    found = [each.question for each in examples() if each.set == BLIND]
    lines = (ROOT / "tests/samples/blind-checkers/questions.txt").read_text("utf-8").splitlines()
    found += [line.split(" | ")[1] for line in lines[1:]]
    for name in ("situations", "lookups", "talks") if shared else ():
        text = (shared / "questions" / f"{name}.jsonl").read_text("utf-8")
        for row in map(json.loads, text.splitlines()):
            found.append(row["lines"][-1] if name == "talks" else row["q"])
    return found


def twins(learnt: list[Example], questions: list[str]) -> list[Example]:
    likeness = process.cdist(
        [_plain(each.question) for each in learnt],
        [_plain(each) for each in questions],
        scorer=fuzz.ratio,
        score_cutoff=LIKENESS,
        dtype=np.uint8,
    )
    return [learnt[at] for at in np.flatnonzero(likeness.any(axis=1))]


def _plain(question: str) -> str:
    return re.sub(r"\d+", "0", " ".join(words(question)))


def main() -> None:
    learnt = learnt_from()
    found = {each.question for each in twins(learnt, held_out(SHARED))}
    for file in (each for each in files() if BLIND not in each.name):
        lines = file.read_text("utf-8").splitlines()
        kept = [line for line in lines if line.partition(" | ")[2] not in found]
        file.write_text("".join(f"{line}\n" for line in kept), "utf-8", newline="\n")
    print(f"{len(found)} examples were deleted.")


if __name__ == "__main__":
    main()
