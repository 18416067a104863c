"""Learn from the examples which checker a question is for, and how it gives the inputs."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec

from referee.games import built_in
from referee.rules.digest import read_toml
from referee.search.which_game import PROFILE
from referee.shipped import INDEXES
from referee.situation.reader import Reader, settled
from referee.situation.readings import RIGHT, readings
from referee.situation.slots import Slot
from referee.situation.story import Story
from referee.situation.subject import subjects
from referee.situation.vocabulary import Words
from referee.situation.weights import FILE, SHARED, Learnt, Weights
from training import lexicon
from training.examples import BLIND, Example, examples
from training.fit import Problem, Tables, fit

ROUNDS = 4
# Where the search starts: a typed number is likely used, and arithmetic is rare.
_WAYS = ("plus", "minus", "out of", "times", "instead")
_FIRST_GUESS = {f"*link {way}": {"link": -3.0} for way in _WAYS} | {
    "*number": {"typed required fits True": 1.0, "typed own after 1": 1.0, "kind digits": 0.5}
}


def train(learn_from: list[Example]) -> dict[str, Learnt]:
    games = {id: built_in()[id] for id in sorted({each.game for each in learn_from})}
    learnt = {id: Learnt(topics=lexicon.topics(game.digest)) for id, game in games.items()}
    learnt[SHARED] = Learnt(known=lexicon.known(each.question for each in learn_from))
    readers = {
        id: Reader(
            game, read_toml(game.digest.folder / "words.toml", Words), learnt[SHARED], learnt[id]
        )
        for id, game in games.items()
    }
    stories = [(each, readers[each.game].story(each.question)) for each in learn_from]
    for tables in (_checkers(stories, readers), _inputs(stories, readers)):
        for id, found in tables.items():
            learnt[id].tables |= found
    return learnt


def _checkers(stories: list[tuple[Example, Story]], readers: dict[str, Reader]) -> Tables:
    problems = []
    for example, story in stories:
        reader = readers[example.game]
        problems.append(problem := Problem(example.game))
        found = subjects(story, list(reader.forms.values()), reader.topics, Weights({}))
        for checker, evidence in found.items():
            problem.add(evidence, checker == example.checker)
    return fit(problems, stiffness=0.2, rarest=30, steps=120)


def _inputs(stories: list[tuple[Example, Story]], readers: dict[str, Reader]) -> Tables:
    """Each round adds the readings that the last round's weights favour, right or wrong."""
    stories = [(each, story) for each, story in stories if each.checker in readers[each.game].forms]
    problems = [Problem(example.game) for example, _ in stories]
    tables: Tables = {SHARED: _FIRST_GUESS}
    for round in range(1, ROUNDS + 1):
        weights = {id: Weights(tables[SHARED] | tables.get(id, {})) for id in readers}
        for (example, story), problem in zip(stories, problems, strict=True):
            form, guide = readers[example.game].forms[example.checker or ""], _guide(example)
            found = readings(story, form, weights[example.game])
            for reading in found + readings(story, form, weights[example.game], guide)[:6]:
                filled = zip(form.slots, reading.values, strict=True)
                is_right = all(guide(slot, each.value) == RIGHT for slot, each in filled)
                problem.add(reading.evidence, is_right)
        tables = fit(problems, stiffness=1.0, rarest=4, steps=100 if round == ROUNDS else 40)
        lost = sum(not any(problem.candidates.values()) for problem in problems)
        print(f"Round {round}: no reading gives {lost} of {len(problems)} labels", file=sys.stderr)
    return tables


def _guide(example: Example) -> Callable[[Slot, Any], float]:
    def guide(slot: Slot, value: Any) -> float:
        right = example.inputs.get(slot.name)
        if settled(slot, value) == settled(slot, right):
            return RIGHT
        if slot.is_list and value and right:  # on the way to it
            is_start = set(value) <= set(right) if slot.options else right[: len(value)] == value
            return RIGHT / 2 if is_start and len(value) < len(right) else 0
        return 0

    return guide


def save(learnt: object, path: Path) -> None:
    """Sorted, and a table a line, so that git can show and pack a change."""
    text = msgspec.json.encode(learnt, order="sorted").replace(b'},"', b'},\n"')
    path.write_bytes(text + b"\n")


def main() -> None:
    learn_from = [each for each in examples() if each.set != BLIND]
    for id, learnt in train(learn_from).items():
        if id == SHARED:
            save(learnt, INDEXES / FILE)
            continue
        digest = built_in()[id].digest
        questions = [each.question for each in learn_from if each.game == id]
        save(learnt, digest.folder / FILE)
        save(lexicon.profile(questions, digest), digest.folder / PROFILE)


if __name__ == "__main__":
    main()
