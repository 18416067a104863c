"""Learn from the examples which checker a question is for, and how it gives the inputs."""

import re
import sys
from pathlib import Path
from typing import Any

import msgspec

from referee.games import built_in
from referee.rules.digest import read_toml
from referee.rules.words import Words
from referee.shipped import INDEXES
from referee.text.utterance import Utterance
from referee.understanding.candidates import Guide, Values
from referee.understanding.intent import subjects
from referee.understanding.reader import Reader, settled
from referee.understanding.readings import Reading, combined
from referee.understanding.slots import Frame, Slot
from referee.understanding.story import Story
from referee.understanding.weights import FILE, SHARED, Learnt, Weights, packed
from referee.understanding.which_game import PROFILE
from training import lexicon
from training.examples import BLIND, Example, examples
from training.fit import Problem, Tables, fit

ROUNDS = 4
RIGHT = 100.0  # what a guide gives to the right value
# Where the search starts: a typed number is likely used, and arithmetic is rare.
_WAYS = ("plus", "minus", "out of", "times", "instead")
_RARE = (*(f"*link {way}" for way in _WAYS), "*off by 1", "*off by -1")
_FIRST_GUESS = {table: {"link": -3.0} for table in _RARE} | {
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
    stories = [(each, readers[each.game].tag(Utterance(each.question))) for each in learn_from]
    for id in games:
        situations = (story for each, story in stories if each.game == id and each.checker)
        learnt[id].familiar = lexicon.familiar(situations)
        readers[id].familiar = set(learnt[id].familiar)
    for tables in (_checkers(stories, readers), _inputs(stories, readers)):
        for id, found in tables.items():
            learnt[id].tables = {**learnt[id].tables, **found}
    return learnt


def _checkers(stories: list[tuple[Example, Story]], readers: dict[str, Reader]) -> Tables:
    problems = []
    for example, story in stories:
        reader = readers[example.game]
        problems.append(problem := Problem(example.game))
        found = subjects(
            story, list(reader.frames.values()), reader.topics, reader.familiar, Weights({}, {})
        )
        for checker, evidence in found.items():
            problem.add(evidence, checker == example.checker)
    return fit(problems, lambda table, feature: 0.2, rarest=30, steps=120, hidden=0.3)


def _inputs(stories: list[tuple[Example, Story]], readers: dict[str, Reader]) -> Tables:
    """Each round adds the readings that the last round's weights favour, right or wrong."""
    stories = [
        (each, story) for each, story in stories if each.checker in readers[each.game].frames
    ]
    problems = [Problem(example.game) for example, _ in stories]
    tables: Tables = {SHARED: _FIRST_GUESS}
    for round in range(1, ROUNDS + 1):
        weights = {id: Weights(tables[SHARED], tables.get(id, {})) for id in readers}
        read = 0
        for (example, story), problem in zip(stories, problems, strict=True):
            frame = readers[example.game].frames[example.checker or ""]
            read += _search(problem, story, frame, weights[example.game], _guide(example))
        steps, hidden = (70, 0.6) if round == ROUNDS else (30, 0)
        tables = fit(problems, _stiffness, 4, steps, tables, hidden)
        print(f"Round {round}: {read} of {len(problems)} were read right", file=sys.stderr)
    return tables


def _search(problem: Problem, story: Story, frame: Frame, weights: Weights, guide: Guide) -> bool:
    """Each input is a contest of its own too, since the reader narrows each before it combines."""
    likely, right = [], []
    for slot in frame.slots:
        values = Values(story, frame, slot, weights).best()
        found = values
        if not any(guide(slot, each.value) == RIGHT for each in values):
            found = values + Values(story, frame, slot, weights, guide).best()[:4]
        for each in found:
            problem.add(each.evidence, guide(slot, each.value) == RIGHT, slot.name)
        likely.append(values)
        right.append([each for each in found if guide(slot, each.value) == RIGHT])
    readings = combined(frame, likely, weights)
    for reading in readings + (combined(frame, right, weights)[:4] if all(right) else []):
        problem.add(reading.evidence, _is_right(frame, reading, guide))
    return _is_right(frame, readings[0], guide)


def _stiffness(table: str, feature: str) -> float:
    """A single word proves little; how a number stands to an input's words proves much."""
    if table.endswith(("together", "value", "unsaid", "implied", "again")) or feature == "link":
        return 0.1
    if feature.startswith(("typed ", "meant ", "joins ")):
        return 0.5
    is_general = "=" in feature or "@" in feature
    return (0.6 if is_general else 1.5) if table.startswith(SHARED) else 1.0 if is_general else 2.0


def _is_right(frame: Frame, reading: Reading, guide: Guide) -> bool:
    filled = zip(frame.slots, reading.values, strict=True)
    return all(guide(slot, each.value) == RIGHT for slot, each in filled)


def _guide(example: Example) -> Guide:
    def guide(slot: Slot, value: Any) -> float:
        right = example.inputs.get(slot.name)
        if settled(slot, value) == settled(slot, right):
            return RIGHT
        if slot.is_list and value and right:  # on the way to it
            is_start = set(value) <= set(right) if slot.options else right[: len(value)] == value
            return RIGHT / 2 if is_start and len(value) < len(right) else 0
        return 0

    return guide


def save(learnt: Learnt, folder: Path) -> None:
    tables = {name: packed(table) for name, table in learnt.tables.items()}
    _write(msgspec.structs.asdict(learnt) | {"tables": tables}, folder / FILE)


def _write(content: object, path: Path) -> None:
    """Sorted, and a table a line, so that git can show and pack a change."""
    text = msgspec.json.encode(content, order="sorted")
    path.write_bytes(re.sub(rb',(?="[^"]*":["{])', b",\n", text) + b"\n")


def main() -> None:
    learn_from = [each for each in examples() if each.set != BLIND]
    for id, learnt in train(learn_from).items():
        if id == SHARED:
            save(learnt, INDEXES)
            continue
        digest = built_in()[id].digest
        questions = [each.question for each in learn_from if each.game == id]
        save(learnt, digest.folder)
        _write(lexicon.profile(questions, digest), digest.folder / PROFILE)


if __name__ == "__main__":
    main()
