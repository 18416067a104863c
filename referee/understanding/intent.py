"""Which checker a question is for, if it is for any."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from referee.rules.inputs import Whole
from referee.understanding.slots import Frame
from referee.understanding.story import Story, capped
from referee.understanding.weights import Evidence, Table, Weights


def subjects(
    story: Story,
    frames: list[Frame],
    topics: Mapping[str, Table],
    familiar: Collection[str],
    weights: Weights,
) -> dict[str | None, tuple[Evidence, ...]]:
    """The evidence for each checker, and under None that for a question with no situation."""
    spoken_of: Counter[str] = Counter()
    for key in {token.key for token in story.tokens}:
        spoken_of.update(topics.get(key, {}))
    shared_by = Counter(thing for frame in frames for thing in frame.about)
    named = {
        frame.checker: sum(1 / shared_by[thing] for thing in frame.about & story.things)
        for frame in frames
    }
    # A word that no situation has, such as "insurance", is often what the question is about.
    strange = sum(
        len(token.word) > 3 and not token.things | token.marks and token.key not in familiar
        for token in story.tokens
        if token.key.islower()
    )
    doubts = (
        f"strange {capped(strange, 4)} numbers {capped(len(story.typed), 2)}",
        f"strange share {8 * strange // max(1, len(story.tokens))}",
        *_rank("topic", spoken_of, ""),
    )
    tables = ("*no checker", "no checker")
    found: dict[str | None, tuple[Evidence, ...]] = {
        None: (
            weights.weigh(tables, story.whole),
            weights.weigh(tables, doubts if familiar else ()),
        )
    }
    for frame in frames:
        fit = (
            *_fit(story, frame),
            *_rank("named", named, frame.checker),
            *_rank("topic", spoken_of, frame.checker),
        )
        found[frame.checker] = (
            weights.weigh((frame.checker,), story.whole),
            weights.weigh(("*checker", frame.checker), fit),
        )
    return found


def _rank(name: str, scores: Mapping[str, float], checker: str) -> Iterator[str]:
    if score := scores.get(checker, 0):
        yield f"{name} {capped(int(3 * score), 8)}"
        yield f"{name} share {int(4 * score / max(scores.values()))}"
    elif scores:
        yield f"{name} none"


def _fit(story: Story, frame: Frame) -> Iterator[str]:
    """Whether the question has what the checker takes."""
    required = [slot for slot in frame.slots if slot.input.required]
    numeric = [slot for slot in required if isinstance(slot.item, Whole)]
    has_list = any(slot.is_list and isinstance(slot.item, Whole) for slot in frame.slots)
    spare = capped(len(story.typed) - len(numeric), 2)
    yield f"spare {spare} numbers {bool(story.typed)} list {has_list}"
    yield f"about {capped(len(frame.about & story.things), 3)} of {capped(len(frame.about), 4)}"
    cued = [
        slot for slot in frame.slots if story.things & slot.things.union(*slot.options.values())
    ]
    yield f"cued {capped(len(cued), 3)}"
    yield f"uncued {capped(sum(slot not in cued for slot in required), 3)}"
    counted = sum(
        any(
            0 < abs(at - mention.at) < 3
            for at in story.places(slot.things)
            for mention in story.typed
        )
        for slot in cued
    )
    yield f"counted {capped(counted, 3)} of {capped(len(numeric), 3)}"
    own = frame.about.union(*(slot.things.union(*slot.options.values()) for slot in frame.slots))
    yield f"foreign {capped(len(story.things - own), 4)}"
