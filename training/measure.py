"""How well plain language is read, on the examples that training never sees."""

from collections import Counter
from typing import Literal

from referee.games import built_in
from referee.text.utterance import Utterance
from referee.understanding import Situation, understand
from training.examples import BLIND, Example, examples

Grade = Literal["right", "wrong", "declined"]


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


def measure() -> dict[str, dict[str, float]]:
    grades: dict[str, Counter[Grade]] = {"situations": Counter(), "look-ups": Counter()}
    for example in examples():
        if example.set == BLIND:
            situation = understand(Utterance(example.question), built_in()[example.game])
            grades["situations" if example.checker else "look-ups"][grade(example, situation)] += 1
    return {
        kind: {"n": counts.total()}
        | {name: round(100 * count / counts.total(), 1) for name, count in sorted(counts.items())}
        for kind, counts in grades.items()
    }


if __name__ == "__main__":
    print(measure())
