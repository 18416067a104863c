"""Fit the reader: first the general weights, then what each game's own examples add to them."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from functools import partial
from typing import Any

from referee.text.utterance import Utterance
from referee.understanding.candidates import Candidates, Guide
from referee.understanding.context import SPECIFIC, Context
from referee.understanding.intent import intents
from referee.understanding.proposal import Proposal
from referee.understanding.reader import Reader
from referee.understanding.readings import Reading, combined, normalise_value
from referee.understanding.slots import Frame, Slot
from referee.understanding.topics import topics
from referee.understanding.vocabulary import Vocabulary
from referee.understanding.weights import GENERAL, Evidence, Model, Weights
from training.examples import Example
from training.fit import FIRM, Dataset, Problem, Settings, Tables
from training.games import games

Lines = list[tuple[Example, Context]]

RIGHT = 100.0  # what a guide gives to the right value
MOST_OF_A_CHECKER = 100  # examples, in the general fit: it needs many checkers, not many of each
MOST_LOOK_UPS = 300  # of a game, there
FOLDS = 5
NEUTRAL_FROM = 6  # games
# Where the search starts: a typed number is likely used, and arithmetic is rare.
_WAYS = ("plus", "minus", "out of", "times", "instead")
_RARE = (*(f"*link {way}" for way in _WAYS), "*off by 1", "*off by -1")
_FIRST_GUESS = {table: {"link": -3.0} for table in _RARE} | {
    "*number": {"typed required fits True": 1.0, "typed own after 1": 1.0, "kind digits": 0.5}
}


def _checker_stiffness(table: str, feature: str) -> float:
    return math.inf if SPECIFIC in feature else 2.0


def _coverage_stiffness(table: str, feature: str) -> float:
    """It starts from how sure the earlier steps were, and a word must earn its weight."""
    if SPECIFIC in feature:
        return math.inf
    return 1.0 if feature.startswith("sure") else 80.0 if table.startswith("*right") else 10.0


def _input_stiffness(table: str, feature: str) -> float:
    """A single word proves little; how a number stands to an input's words proves much."""
    if is_general(table) and SPECIFIC in feature:
        return math.inf
    if table.endswith(("together", "value", "unsaid", "implied", "again")) or feature == "link":
        return FIRM
    if feature.startswith(("typed ", "meant ", "joins ", "word ")):
        return 0.5 if table.startswith(GENERAL) else 1.0
    return 1.0 if "=" in feature or "@" in feature else 2.0


GENERAL_CHECKERS = Settings(_checker_stiffness, epochs=8, rate=0.1, dropout=0.2, fewest_games=3)
GENERAL_INPUTS = Settings(_input_stiffness, epochs=8, rate=0.1, dropout=0.3, fewest_games=3)
COVERAGE = Settings(_coverage_stiffness, epochs=14, rate=0.1, dropout=0.1, fewest_games=3)
OWN_CHECKERS = Settings(lambda *_: 0.2, epochs=12, rate=0.2, dropout=0.3, rarest=30)
OWN_INPUTS = Settings(_input_stiffness, epochs=16, rate=0.18, dropout=0.5, rarest=4)
GENERAL_ROUNDS, OWN_ROUNDS = 3, 2


def is_general(table: str) -> bool:
    return table.startswith(GENERAL)


def reader_for(
    game: str, common: Collection[str], general: Weights, own: Weights | None = None
) -> Reader:
    """With no weights of its own, it knows what the game's digest tells and nothing more."""
    declared = games()[game]
    if own is None:
        checkers = [each.checker for each in declared.frames] if declared.rules else []
        found = topics(declared.frames, declared.rules) if checkers else {}
        own = Weights(checkers=dict.fromkeys(checkers, 0), topics=found)
    vocabulary = Vocabulary(declared.words, common)
    return Reader(vocabulary, declared.frames, Model(general, own), declared.run)


def use(readers: Iterable[Reader], tables: Tables) -> None:
    """Weigh with these tables, which are not packed yet."""
    for reader in readers:
        reader.model.table = reader.general.table = tables.get


def fold_of(game: str) -> int:
    """Each built-in game is in a fold of its own, with a share of the invented ones."""
    return list(games()).index(game) % FOLDS


def fit_general_checkers(
    examples: list[Example], common: Collection[str]
) -> tuple[Weights, list[Tables]]:
    """The tables fitted without each fold in turn, and last those fitted to all the games."""
    general = Weights()
    lines, readers = tagged(sample(examples), common, general)
    general.stems = neutral_stems(lines)
    dataset = checker_contests(lines, readers, Dataset(is_general))
    return general, [*_by_fold(dataset, GENERAL_CHECKERS), dataset.fit(GENERAL_CHECKERS)]


def fit_general_inputs(examples: list[Example], common: Collection[str]) -> list[Tables]:
    """In the same order."""
    lines, readers = tagged(sample(examples), common, Weights())
    dataset = Dataset(is_general)
    whole = fit_inputs(lines, readers, dataset, _FIRST_GUESS, GENERAL_INPUTS, GENERAL_ROUNDS)
    return [*_by_fold(dataset, GENERAL_INPUTS), whole]


def _by_fold(dataset: Dataset, settings: Settings) -> list[Tables]:
    return [
        dataset.fit(settings, {game for game in games() if fold_of(game) == fold})
        for fold in range(FOLDS)
    ]


def fit_coverage(
    examples: list[Example], common: Collection[str], general: Weights, by_fold: list[Tables]
) -> Tables:
    """Each example is read by weights that never saw its game, as a new checker's lines will be."""
    lines, readers = tagged(sample(examples), common, general)
    for game, reader in readers.items():
        use([reader], by_fold[fold_of(game)])
    return coverage_contests(lines, readers, Dataset(is_general)).fit(COVERAGE)


def fit_game(
    examples: list[Example], common: Collection[str], general: Weights, shared: Tables
) -> tuple[Weights, Tables]:
    """What one game's examples add to the general weights, which stay as they are."""
    lines, readers = tagged(examples, common, general)
    own = readers[examples[0].game].model.own
    own.checkers |= Counter(each.checker for each in examples if each.checker in own.checkers)
    # Rarer stems are left out, so that training meets strange words as often as play does.
    own.stems = sorted(key for key, count in _stem_counts(lines).items() if count > 2)
    fixed = Model(general, Weights())
    fixed.table = shared.get

    def dataset() -> Dataset:
        return Dataset(
            lambda table: not is_general(table),
            lambda evidence: fixed.weigh(evidence.tables, evidence.features).score,
        )

    tables = checker_contests(lines, readers, dataset()).fit(OWN_CHECKERS)
    return own, tables | fit_inputs(lines, readers, dataset(), shared, OWN_INPUTS, OWN_ROUNDS)


def tagged(
    examples: list[Example], common: Collection[str], general: Weights
) -> tuple[Lines, dict[str, Reader]]:
    readers = {id: reader_for(id, common, general) for id in {each.game for each in examples}}
    return [(each, readers[each.game].tag(Utterance(each.question))) for each in examples], readers


def sample(examples: list[Example]) -> list[Example]:
    """A few examples of each checker, at random."""
    groups = defaultdict(list)
    for each in examples:
        groups[each.game, each.checker].append(each)
    found = []
    for (_, checker), group in groups.items():
        random.Random(0).shuffle(group)
        found += group[: MOST_OF_A_CHECKER if checker else MOST_LOOK_UPS]
    return found


def neutral_stems(lines: Lines) -> list[str]:
    """The stems that the situations of several games have, and that so belong to none."""
    by_game = defaultdict(list)
    for each in lines:
        by_game[each[0].game].append(each)
    counts = Counter(key for own in by_game.values() for key in _stem_counts(own, things=False))
    return sorted(key for key, count in counts.items() if count >= NEUTRAL_FROM)


def _stem_counts(lines: Lines, things: bool = True) -> Counter[str]:
    """How many situations have each stem, with or without the words for the game's things."""
    situations = (line.tokens for example, line in lines if example.checker)
    return Counter(
        key
        for tokens in situations
        for key in {token.key for token in tokens if things or not token.things}
    )


def checker_contests(lines: Lines, readers: dict[str, Reader], dataset: Dataset) -> Dataset:
    use(readers.values(), {})
    for example, line in lines:
        reader, problem = readers[example.game], dataset.problem(example.game)
        found = intents(line, list(reader.frames.values()), reader.topics, reader.model)
        for checker, evidence in found.items():
            dataset.add(problem, evidence, checker == example.checker)
    return dataset


def fit_inputs(
    lines: Lines,
    readers: dict[str, Reader],
    dataset: Dataset,
    start: Tables,
    settings: Settings,
    rounds: int,
) -> Tables:
    """Each round adds the readings that the last round's weights favour, right or wrong."""
    lines = [(each, line) for each, line in lines if each.checker in readers[each.game].frames]
    problems = [dataset.problem(example.game) for example, _ in lines]
    tables: Tables = {}
    for _ in range(rounds):
        use(readers.values(), start | tables)
        for (example, line), problem in zip(lines, problems, strict=True):
            reader = readers[example.game]
            frame = reader.frames[example.checker or ""]
            _search(dataset, problem, line, frame, reader.model, partial(_guide, example))
        tables = dataset.fit(settings)
    return tables


def _search(
    dataset: Dataset, problem: Problem, line: Context, frame: Frame, model: Model, guide: Guide
) -> None:
    """Each input is a contest of its own too, since the reader narrows each before it combines."""
    likely, right = [], []
    for slot in frame.slots:
        found = values = Candidates(line, frame, slot, model).best()
        if not any(guide(slot, each.value) == RIGHT for each in values):
            found = values + Candidates(line, frame, slot, model, guide).best()[:4]
        for each in found:
            dataset.add(problem, each.evidence, guide(slot, each.value) == RIGHT, slot.name)
        likely.append(values)
        right.append([each for each in found if guide(slot, each.value) == RIGHT])
    readings = combined(line, frame, likely, model)
    for reading in readings + (combined(line, frame, right, model)[:4] if all(right) else []):
        dataset.add(problem, reading.evidence, _is_right(frame, reading, guide))


def coverage_contests(lines: Lines, readers: dict[str, Reader], dataset: Dataset) -> Dataset:
    """For each proposal: it is right; or only its checker is; or else none is meant."""
    for example, line in lines:
        reader, problem = readers[example.game], dataset.problem(example.game)
        judged = reader.judged(line)
        contest: list[tuple[tuple[Evidence, ...], bool]] = []
        for proposal, *_, meant, right in judged:
            is_meant = proposal.frame.checker == example.checker
            is_right = is_meant and _rules_rightly(example, proposal, reader)
            contest += [((meant, right), is_right), ((meant,), is_meant and not is_right)]
        for evidence, wins in [*contest, ((), not any(wins for _, wins in contest))]:
            dataset.add(problem, evidence, wins)
    return dataset


def _rules_rightly(example: Example, proposal: Proposal, reader: Reader) -> bool:
    if _is_right(proposal.frame, proposal.reading, partial(_guide, example)):
        return True
    wanted = reader.run(proposal.frame.checker, example.inputs)
    return wanted is not None and wanted == reader.run(proposal.frame.checker, proposal.inputs)


def _is_right(frame: Frame, reading: Reading, guide: Guide) -> bool:
    filled = zip(frame.slots, reading.values, strict=True)
    return all(guide(slot, each.value) == RIGHT for slot, each in filled)


def _guide(example: Example, slot: Slot, value: Any) -> float:
    right = example.inputs.get(slot.name)
    if normalise_value(slot, value) == normalise_value(slot, right):
        return RIGHT
    if slot.is_list and value and right:  # on the way to it
        is_start = set(value) <= set(right) if slot.options else right[: len(value)] == value
        return RIGHT / 2 if is_start and len(value) < len(right) else 0
    return 0
