"""Check relations against their book: its doubts, its exceptions and its worked examples."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations, product

from msgspec.structs import replace

from referee.ingest.derive.recipes import written
from referee.ingest.derive.sentences import Sentence
from referee.ingest.derive.units import same_unit
from referee.library.source import Passage
from referee.rules.derived.relations import (
    AnyRelation,
    Example,
    Place,
    Rate,
    Rejection,
    Scale,
    Share,
)
from referee.text.icons import PLACEHOLDER
from referee.text.numbers import number_at
from referee.text.terms import content_words
from referee.text.words import words

_COUNTING_IN = frozenset(["incluant", "compris", "including", "includes"])
_MOST_COMPARED = 20  # rules in the same words


def checked(
    relations: Iterable[AnyRelation], section: Sequence[Sentence], passages: Sequence[Passage]
) -> list[AnyRelation]:
    """The relations of a section, each with its examples, or the reason why it does not rule."""
    found = list(relations)
    for relation in found:
        if isinstance(relation, Scale | Rate | Share) and relation.takes:
            _try_examples(relation, found, section)
        relation.rejected = relation.rejected or next(_faults(relation, section, passages), None)
    return found


def reject_contradicted(relations: Sequence[AnyRelation], errata: Collection[str]) -> None:
    """Reject a rule if one in the same words, or one of `errata`'s passages, has other numbers."""
    later = [each for each in relations if each.source.quotes[0].passage in errata]
    for erratum, other in product(later, relations):
        pairs = zip(erratum.units, other.units, strict=False)
        is_alike = type(erratum) is type(other) and all(
            same_unit(a.words, b.words) for a, b in pairs
        )
        if is_alike and erratum.numbers != other.numbers and other not in later:
            other.rejected = "contradicted"
    alike = defaultdict(list)
    for each in relations:
        source = each.source
        said = content_words(f"{source.subject} {source.variant}", source.language)
        said = [word for word in said if word.isalpha() and not number_at([word], 0)]
        bands = [row.band for row in each.rows] if isinstance(each, Scale) else []
        alike[type(each), each.units, getattr(each, "sign", ""), *bands, *said].append(each)
    for group in alike.values():
        # Each card or building has its own numbers, in the same words under its own heading.
        for one, other in combinations(group[:_MOST_COMPARED], 2):
            is_apart = one.source.quotes[0].passage != other.source.quotes[0].passage
            is_general = len(group) == 2 or one.source.heading == other.source.heading
            if one.numbers != other.numbers and is_apart and is_general:
                one.rejected = other.rejected = "contradicted"


def _faults(
    relation: AnyRelation, section: Sequence[Sentence], passages: Sequence[Passage]
) -> Iterator[Rejection]:
    doubts = {passage.id: passage.doubts for passage in passages}
    for at in (figure.at for figure in relation.figures):
        if any(d.start < at.end and at.start < d.end for d in doubts.get(at.passage, ())):
            yield "doubt"
    if any("icon" in words(each.words) for each in relation.units):
        yield "icon"
    own = [each for each in section if each.at in relation.source.quotes]
    if any(_is_before_icon(sentence, relation) for sentence in own):
        yield "icon"
    if isinstance(relation, Rate) and any(_says_more(sentence, relation) for sentence in own):
        yield "partly_read"
    after = (each for each in section if each.before in own and each not in own)
    if isinstance(relation, Rate | Scale) and any(
        _excepts(each, relation) for each in [*own, *after]
    ):
        yield "exception"


def _is_before_icon(sentence: Sentence, relation: AnyRelation) -> bool:
    """Whether a number's unit is an icon, as in "gain 3 [icon A] for each boat"."""
    text = sentence.passage.text
    ends = (f.at.end for f in relation.figures if f.at.passage == sentence.passage.id)
    return any(PLACEHOLDER.match(text[end:].lstrip()) for end in ends)


def _says_more(sentence: Sentence, rate: Rate) -> bool:
    """Whether its sentence adds an amount that no relation took."""
    is_added = {"AND", "PLUS"} & set(sentence.tags[1:])
    depth = 0
    for at, chunk in enumerate(sentence.rule):
        depth += (chunk.tag == "OPEN") - (chunk.tag == "CLOSE")
        is_amount = chunk.tag in ("NUM", "ONE") and same_unit(chunk.words, rate.gives.words)
        is_left = is_amount and not depth and chunk.figures[0].at.start not in sentence.used
        is_part = (
            sentence.tags[at + 1 : at + 2] in (["IN"], ["PLUS"], ["COMMA"])
            or sentence.tags[at - 1] == "PLUS"
        )
        if is_left and is_added and is_part and "COLON" not in sentence.tags:
            return True
    return not _COUNTING_IN.isdisjoint(words(sentence.text))


def _excepts(sentence: Sentence, relation: Rate | Scale) -> bool:
    """Whether a sentence makes an exception on what the rule gives, which no relation took."""
    chunks = sentence.rule
    if not sentence.has("EXCEPT") or sentence.has("PLAYERS"):
        return False
    start = sentence.tags.index("EXCEPT")
    left = [c for c in chunks[start:] if c.figures and c.figures[0].at.start not in sentence.used]
    is_former = sentence.chunks[start].words.lower().startswith(("instead of", "au lieu", "rather"))
    return not is_former and any(same_unit(each.words, relation.gives.words) for each in left)


def _try_examples(
    relation: Scale | Rate | Share, others: Sequence[AnyRelation], section: Sequence[Sentence]
) -> None:
    """An example that gives the result is kept as a case. One that gives another rejects it."""
    for at, counts, results in _examples(relation, section):
        if isinstance(relation, Share) and not relation.rounding:
            fitting = [
                way
                for way in ("down", "up")
                if amount(replace(relation, rounding=way), counts) in results
            ]
            relation.rounding = fitting[0] if len(fitting) == 1 else None  # type: ignore[assignment]
        result = amount(relation, counts)
        if result is not None and abs(result) in results:
            relation.examples += (Example(counts, result, at),)
        elif result is not None and len(results) == 1 and _is_alone(relation, others):
            relation.rejected = "example"


def amount(relation: AnyRelation, counts: tuple[int, ...]) -> int | None:
    found: int | None = written(replace(relation, name="trial")).result(counts, {}).get("amount")
    return found


def _is_alone(relation: Scale | Rate | Share, others: Sequence[AnyRelation]) -> bool:
    """Whether no other rule of the section gives the same thing, so that the example is its own."""
    gives = relation.units[-1].words
    return not any(e is not relation and same_unit(e.units[-1].words, gives) for e in others)


def _examples(
    relation: Scale | Rate | Share, section: Sequence[Sentence]
) -> Iterator[tuple[Place, tuple[int, ...], set[int]]]:
    """The inputs and results of the next example, if it has one number for each input."""
    places = [each.at for each in section]
    first = next((places.index(at) for at in relation.source.quotes if at in places), len(places))
    for sentence in section[first : first + 8]:
        start = sentence.tags.index("EXAMPLE") if "EXAMPLE" in sentence.tags else 0
        if not (sentence.is_example or start):
            continue
        said = [
            each
            for each in section
            if each is sentence or (each.before is sentence and each.is_example)
        ]
        numbers = [
            c
            for s in said
            for c in s.chunks[start if s is sentence else 0 :]
            if c.figure and c.tag != "ONE"
        ]
        inputs = [
            [
                c
                for c in numbers
                if c.unit.role == u.role and (u.role != "count" or same_unit(c.words, u.words))
            ]
            for u in relation.takes
        ]
        is_share = isinstance(relation, Share)
        inputs = [each[:1] for each in inputs] if is_share else inputs
        if all(len(each) == 1 for each in inputs):
            rest = [each for each in numbers if [each] not in inputs]
            given = (
                c
                for c in rest
                if same_unit(c.words, relation.units[-1].words) or (is_share and not c.words)
            )
            if results := {abs(each.figures[0].value) for each in given}:
                counts = tuple(each[0].figures[0].value for each in inputs)
                yield (
                    Place(sentence.passage.id, sentence.at.start, said[-1].at.end),
                    counts,
                    results,
                )
        return
