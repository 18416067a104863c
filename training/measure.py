"""How well plain language is read, on questions that training never sees.

With `--leave-out`, each game in turn is read by weights that were fitted without its examples.
"""

import json
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from operator import or_
from typing import Literal

from referee.games import built_in
from referee.text.utterance import Utterance
from referee.understanding import Situation
from referee.understanding.reader import reader_of
from training import lexicon, reader
from training.examples import BLIND, Example, examples, learnt_from
from training.overlap import SHARED
from training.train import workers

Grade = Literal["right", "wrong", "declined"]
Read = Callable[[Utterance], Situation | None]


def grade(example: Example, situation: Situation | None) -> Grade:
    """Wrong is any ruling but the expected one; declined is any other miss."""
    game = built_in()[example.game]
    wanted = game.rule(example.checker, example.inputs) if example.checker else None
    if situation is None:
        return "declined" if wanted else "right"
    found = game.rule(situation.checker, situation.inputs, unsure=situation.unsure)
    if found.ruling:
        is_same = wanted and wanted.ruling and wanted.checker == found.checker
        same_result = wanted and wanted.ruling and wanted.ruling.result == found.ruling.result
        return "right" if is_same and same_result else "wrong"
    if wanted is None or wanted.status != found.status:
        return "declined"
    asks_anew = found.status != "needs_input" or set(found.missing) - set(example.inputs)
    return "right" if asks_anew else "declined"


def held_out() -> list[Example]:
    """Our own blind set, and the shared situations where they are at hand."""
    found = [each for each in examples() if each.set == BLIND]
    path = SHARED / "questions" / "situations.jsonl"
    lines = path.read_text("utf-8").splitlines() if path.exists() else []
    for number, row in enumerate(map(json.loads, lines), 1):
        set = "shared, tuned" if number % 3 else "shared, blind"
        checker = row["checker"].partition(".")[2]
        found.append(Example(row["game"], set, row["q"], checker, row["inputs"]))
    return found


def grades(game: str, read: Read) -> Counter[tuple[str, Grade]]:
    return Counter(
        (each.set if each.checker else "look-ups", grade(each, read(Utterance(each.question))))
        for each in held_out()
        if each.game == game
    )


def with_examples(game: str) -> Counter[tuple[str, Grade]]:
    return grades(game, reader_of(built_in()[game]).understand)


def without_examples(game: str) -> Counter[tuple[str, Grade]]:
    others = [each for each in learnt_from() if each.game != game]
    common = lexicon.common_words(each.question for each in others)
    general, tables = reader.fit_general_checkers(others, common)
    *by_fold, shared = map(or_, tables, reader.fit_general_inputs(others, common))
    shared |= reader.fit_coverage(others, common, general, by_fold)
    read = reader.reader_for(game, common, general)
    reader.use([read], shared)
    return grades(game, read.understand)


def percentages(counts: Iterable[Counter[tuple[str, Grade]]]) -> dict[str, dict[str, float]]:
    total = sum(counts, Counter[tuple[str, Grade]]())
    sizes = {set: sum(n for key, n in total.items() if key[0] == set) for set, _ in sorted(total)}
    return {
        set: {"n": size} | {g: round(100 * total[set, g] / size, 1) for g in ("right", "wrong")}
        for set, size in sizes.items()
    }


def main(leave_out: bool) -> None:
    with workers() as pool:
        counts = list(pool.map(without_examples if leave_out else with_examples, built_in()))
    for game, own in zip(built_in(), counts, strict=True):
        print(game, percentages([own]))
    print("all", percentages(counts))


if __name__ == "__main__":
    main("--leave-out" in sys.argv)
