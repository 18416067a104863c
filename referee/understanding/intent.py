"""Weigh which checker a line is for, if it is for any."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from referee.rules.inputs import Whole
from referee.understanding.context import Context, at_least, capped
from referee.understanding.slots import Frame
from referee.understanding.topics import IN_LABEL, IN_RULE, IN_TITLE, NO_CHECKER, Topics
from referee.understanding.weights import Evidence, Model

_SCORES = (0.1, 0.2, 0.3, 0.5, 0.75, 1, 1.25, 1.5, 2, 3)
_SHARES = (0.25, 0.5, 0.75, 0.9, 1)
_TITLE_MARKS = ("odds", "may", "players", "when", "rolled")


def intents(
    line: Context, frames: Sequence[Frame], topics: Topics, model: Model
) -> dict[str | None, tuple[Evidence, ...]]:
    """The evidence for each checker, and under None that for a line with no situation."""
    scores = _scores(line, frames, topics)
    tables = ("*no checker", "no checker")
    doubts = (*_doubts(line, model), *_standing("rule", scores["rule"], NO_CHECKER))
    doubts += tuple(at_least("best", max(scores["all"].values(), default=0), _SCORES))
    doubts += (f"odds {'odds' in line.marks} in a title {f'{IN_TITLE}@odds' in topics}",)
    found: dict[str | None, tuple[Evidence, ...]] = {
        None: (model.weigh(tables, line.whole), model.weigh(tables, doubts))
    }
    for frame in frames:
        id = frame.checker
        if any(each[id] for each in scores.values()):
            fit = [*_fit(line, frame), *_marks(line, id, topics)]
            fit += (each for name in scores for each in _standing(name, scores[name], id))
        else:
            fit = ["unnamed", *_numbers(line, frame)]
        found[id] = (model.weigh((id,), line.whole), model.weigh(("*checker", id), tuple(fit)))
    return found


def _scores(line: Context, frames: Sequence[Frame], topics: Topics) -> dict[str, Counter[str]]:
    """Each word's vote, shared among the checkers that have it, for each source of words."""
    keys = {token.key for token in line.tokens}
    having = {
        "about": [[f.checker for f in frames if thing in f.about] for thing in line.things],
        "things": [[f.checker for f in frames if thing in f.things] for thing in line.things],
        "title": [topics.get(IN_TITLE + key, []) for key in keys],
        "label": [topics.get(IN_LABEL + key, []) for key in keys],
        "rule": [topics.get(IN_RULE + key, []) for key in keys],
    }
    scores: dict[str, Counter[str]] = {}
    for name, votes in having.items():
        scores[name] = Counter()
        for ids in sorted(votes):
            scores[name].update(dict.fromkeys(ids, 1 / len(ids)) if ids else {})
    total = sum(scores.values(), Counter[str]()) + scores["about"]
    scores["all"] = Counter({id: score / 4 for id, score in total.items() if id != NO_CHECKER})
    return scores


def _standing(name: str, scores: Mapping[str, float], checker: str) -> Iterator[str]:
    """A checker's score, and how it compares with the best of the others."""
    if not (score := scores.get(checker, 0)):
        yield f"{name} none, others {bool(scores)}"
        return
    rival = max((each for id, each in scores.items() if id != checker), default=0)
    yield from at_least(name, score, _SCORES)
    yield from at_least(f"{name} share", score / max(score, rival), _SHARES)
    yield from at_least(f"{name} lead", score - rival, _SCORES[:6])


def _doubts(line: Context, model: Model) -> Iterator[str]:
    """A word that no situation has, such as "insurance", is often what the line is about."""
    plain = [
        token.key
        for token in line.tokens
        if token.key.islower() and len(token.word) > 3 and not token.things | token.marks
    ]
    for name, familiar in (("odd", model.general.familiar), ("strange", model.own.familiar)):
        if familiar:
            strange = sum(key not in familiar for key in plain)
            yield f"{name} {capped(strange, 4)} numbers {capped(len(line.typed), 2)}"
            yield f"{name} share {8 * strange // max(1, len(line.tokens))}"


def _marks(line: Context, checker: str, topics: Topics) -> Iterator[str]:
    """A line that asks for odds is for a checker whose title has them."""
    for mark in _TITLE_MARKS:
        having = topics.get(f"{IN_TITLE}@{mark}", [])
        if checker in having or (having and mark in line.marks):
            yield f"{mark} said {mark in line.marks} in title {checker in having}"
            yield f"mark said {mark in line.marks} in title {checker in having}"


def _numbers(line: Context, frame: Frame) -> Iterator[str]:
    """Whether the line has as many numbers as the checker takes."""
    needed = sum(slot.input.required for slot in frame.numeric)
    has_list = any(slot.is_list for slot in frame.numeric)
    typed = len(line.typed)
    yield f"spare {capped(typed - needed, 2)} numbers {bool(typed)} list {has_list}"
    yield f"beyond {capped(max(0, typed - len(frame.numeric)), 2)} list {has_list}"
    yield f"takes {capped(len(frame.numeric), 2)} numbers {capped(typed, 3)}"


def _fit(line: Context, frame: Frame) -> Iterator[str]:
    """Whether the line has what the checker takes, and little else."""
    yield from _numbers(line, frame)
    yield f"about {capped(len(frame.about & line.things), 3)} of {capped(len(frame.about), 4)}"
    yield f"first word {frame.words.about.partition(',')[0] in line.things}"
    named = [slot for slot in frame.slots if line.things & slot.named_by]
    yield f"named {capped(len(named), 3)}"
    unnamed = [slot for slot in frame.slots if slot.input.required and slot not in named]
    yield f"unnamed {capped(len(unnamed), 3)}"
    yield f"unnamed choice {any(slot.options for slot in unnamed)}"
    yield from at_least("foreign", len(line.things - frame.things), (1, 2, 3, 4))
    is_rolled, takes_dice = "rolled" in line.marks, any(slot.is_die for slot in frame.numeric)
    yield f"rolled {is_rolled} takes dice {takes_dice} numbers {bool(line.typed)}"
    has_run = any(len(mention.run) > 2 for mention in line.typed)
    yield f"run {has_run} list {any(slot.is_list for slot in frame.numeric)}"
    ranges = [slot.item for slot in frame.numeric if isinstance(slot.item, Whole)]
    for mention in line.typed[:4]:
        fits = any(each.low <= mention.value <= each.high for each in ranges)
        after = line.token(mention.at + 1).things or line.token(mention.at + 2).things
        for side, things in (("after", after), ("before", line.token(mention.at - 1).things)):
            is_input = any(things & slot.things for slot in frame.numeric)
            role = "input" if is_input else "own" if things & frame.things else bool(things)
            yield f"number {side} {role} fits {fits}"
