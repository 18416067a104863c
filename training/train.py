"""Fit all the weights that ship, and write them: the reader's, then those of search."""

import os
import re
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from operator import or_
from pathlib import Path

import msgspec

from referee.games import built_in
from referee.shipped import CORPUS, INDEXES
from referee.text.utterance import COMMON_WORDS
from referee.understanding.weights import FILE, Weights, packed
from referee.understanding.which_game import PROFILE
from training import lexicon, reader, search
from training.examples import learnt_from
from training.fingerprint import fingerprint
from training.fit import Tables
from training.games import games


def workers() -> ProcessPoolExecutor:
    """Two processes at a time, each new, so that a fit's memory is freed when it ends."""
    # The order of a set's strings numbers the features, and so decides which are dropped out.
    os.environ |= {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    return ProcessPoolExecutor(2, get_context("spawn"), max_tasks_per_child=1)


def main() -> None:
    examples = learnt_from()
    common = lexicon.common_words(each.question for each in examples)
    COMMON_WORDS.write_text("".join(f"{word}\n" for word in sorted(common)), "utf-8", newline="\n")
    by_game = {id: [each for each in examples if each.game == id] for id in built_in()}
    with workers() as pool:
        inputs = pool.submit(reader.fit_general_inputs, examples, common)
        checkers = pool.submit(reader.fit_general_checkers, examples, common)
        ranking = pool.submit(search.main)
        general, tables = checkers.result()
        *by_fold, shared = map(or_, tables, inputs.result())
        print("The general weights are fitted.", file=sys.stderr)
        coverage = pool.submit(reader.fit_coverage, examples, common, general, by_fold)
        fits = {
            id: pool.submit(reader.fit_game, own, common, general, shared)
            for id, own in sorted(by_game.items(), key=lambda each: -len(each[1]))
        }
        ranking.result()
        general.fingerprint = fingerprint()
        fitted = {INDEXES: (general, shared | coverage.result())}
        fitted |= {CORPUS / id: each.result() for id, each in fits.items()}
    for folder, (weights, tables) in fitted.items():
        _save(weights, tables, folder)
    for id, own in by_game.items():
        profile = lexicon.profile([each.question for each in own], games()[id].rules)
        _write(profile, CORPUS / id / PROFILE)


def _save(weights: Weights, tables: Tables, folder: Path) -> None:
    stored = {name: packed(table) for name, table in tables.items()}
    _write(msgspec.structs.asdict(weights) | {"tables": stored}, folder / FILE)


def _write(content: object, path: Path) -> None:
    """Sorted, and a table a line, so that git can show and pack a change."""
    text = msgspec.json.encode(content, order="sorted")
    path.write_bytes(re.sub(rb',(?="[^"]*":["{])', b",\n", text) + b"\n")


if __name__ == "__main__":
    main()
