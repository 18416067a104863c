"""Try a relation on the example that the book works out after it."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from referee.ingest.derive.chunks import Chunk
from referee.ingest.derive.recipes import written
from referee.ingest.derive.sentences import Sentence
from referee.ingest.derive.units import same_unit
from referee.rules.derived.relations import AnyRelation, Example, Place, Rate, Scale, Share, Unit

Amount = Scale | Rate | Share
_REACH = 8  # sentences, from a rule to its example


class Worked(NamedTuple):
    at: Place
    counts: tuple[int, ...]
    results: set[int]  # its numbers in the unit that the rule gives
    has_others: bool  # numbers that are neither


def try_example(
    relation: Amount, others: Sequence[AnyRelation], section: Sequence[Sentence], first: int
) -> None:
    """An example that gives the result is kept as a case. One that gives another rejects it.

    `first` is the relation's own sentence in the section.
    """
    if not (worked := _worked(relation, section[first : first + _REACH])):
        return
    if isinstance(relation, Share) and not relation.rounding:
        down, up = (
            _amount(replace(relation, rounding=way), worked.counts) in worked.results
            for way in ("down", "up")
        )
        relation.rounding = None if down == up else "down" if down else "up"
    if (result := _amount(relation, worked.counts)) is None:
        return
    if abs(result) in worked.results:
        relation.examples += (Example(worked.counts, result, worked.at),)
    elif len(worked.results) == 1 and not worked.has_others and not _has_rival(relation, others):
        relation.rejected = "example"


def _amount(relation: Amount, counts: tuple[int, ...]) -> int | None:
    return written(replace(relation, name="trial")).result(counts, {}).get("amount")


def _has_rival(relation: Amount, others: Sequence[AnyRelation]) -> bool:
    """Whether the example may be of another rule of the section, or include its fixed amount."""
    return any(
        not other.takes or same_unit(other.takes[0].words, relation.takes[0].words)
        for other in others
        if other is not relation and isinstance(other, Amount)
        if same_unit(other.units[-1].words, relation.units[-1].words)
    )


def _worked(relation: Amount, near: Sequence[Sentence]) -> Worked | None:
    """The next example, if it has one number for each input, and a result."""
    opening = next((each for each in near if each.is_example or "EXAMPLE" in each.tags), None)
    if not opening:
        return None
    said = [opening, *(each for each in near if each.before is opening and each.is_example)]
    chunks = [chunk for each in said for chunk in each.chunks[len(each.rule) :]]
    numbers = [each for each in chunks if each.figure and each.tag != "ONE"]
    is_share = isinstance(relation, Share)
    inputs = [
        [c for c in numbers if _counts(c, unit)][: 1 if is_share else 2] for unit in relation.takes
    ]
    if any(len(each) != 1 for each in inputs):
        return None
    rest, gives = [each for each in numbers if [each] not in inputs], relation.units[-1].words
    results = [c for c in rest if same_unit(c.words, gives) or (is_share and not c.words)]
    at = Place(opening.passage.id, opening.at.start, said[-1].at.end)
    counts = tuple(each[0].figures[0].value for each in inputs)
    values = {abs(each.figures[0].value) for each in results}
    return Worked(at, counts, values, len(rest) > len(results)) if values else None


def _counts(chunk: Chunk, unit: Unit) -> bool:
    is_alike = unit.role != "count" or same_unit(chunk.words, unit.words)
    return chunk.unit.role == unit.role and is_alike
