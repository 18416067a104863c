"""Check relations against their book: its doubts, its exceptions and its worked examples."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import combinations, product

from referee.ingest.derive.chunks import Chunk
from referee.ingest.derive.examples import try_example
from referee.ingest.derive.sentences import Sentence
from referee.ingest.derive.units import same_unit
from referee.library.source import Passage
from referee.rules.derived.relations import (
    AnyRelation,
    Band,
    Limit,
    Rate,
    Rejection,
    Scale,
    Share,
)
from referee.text.icons import PLACEHOLDER
from referee.text.numbers import number_at
from referee.text.terms import content_words
from referee.text.words import word_set, words

_COUNTING_IN = word_set("incluant compris including includes")
_SURPLUS = word_set(
    "excess surplus beyond exceeding excedent excedentaire payante payant depassant"
)
_MORE_THAN_SOME = re.compile("en trop|au-delà")
_UNLESS = word_set("unless except sauf excepte hormis")
_MOST_COMPARED = 20  # rules in the same words


def checked(
    relations: Iterable[AnyRelation], section: Sequence[Sentence], passages: Sequence[Passage]
) -> list[AnyRelation]:
    """The relations of a section, each with its examples, or the reason why it does not rule."""
    found = list(relations)
    ceilings = list(_ceilings(section)) if any(isinstance(x, Rate) for x in found) else []
    by_id, sentences_of = {each.id: each for each in passages}, defaultdict(list)
    for sentence in section:
        sentences_of[sentence.passage.id].append(sentence)
    places = {each.at: at for at, each in reversed(list(enumerate(section)))}
    for relation in found:
        if isinstance(relation, Scale | Rate | Share) and relation.takes:
            stated = (places[at] for at in relation.source.quotes if at in places)
            try_example(relation, found, section, next(stated, len(section)))
        if isinstance(relation, Rate) and not relation.most:
            own = (x for x in ceilings if same_unit(x.words, relation.gives.words, is_strict=True))
            relation.unsure_above = next((each.figures[-1] for each in own), None)
        quoted = dict.fromkeys(each.passage for each in relation.source.quotes)
        near = [sentence for id in quoted for sentence in sentences_of[id]]
        relation.rejected = relation.rejected or next(_faults(relation, near, by_id), None)
    return found


def reject_amended(relations: Sequence[AnyRelation], errata: Collection[str]) -> None:
    """Reject a rule if one of these passages gives other numbers for the same things."""
    later = [each for each in relations if each.source.quotes[0].passage in errata]
    for erratum, other in product(later, relations):
        pairs = zip(erratum.units, other.units, strict=False)
        has_units = all(same_unit(one.words, two.words) for one, two in pairs)
        is_alike = has_units and type(erratum) is type(other) and other not in later
        if is_alike and erratum.numbers != other.numbers:
            other.rejected = "contradicted"


def reject_contradicted(relations: Sequence[AnyRelation]) -> None:
    """Reject the rules that have the same words as another, and other numbers."""
    alike = defaultdict(list)
    for each in relations:
        source = each.source
        said = content_words(f"{source.subject} {source.variant}", source.language)
        said = [word for word in said if word.isalpha() and not number_at([word], 0)]
        bands = [row.band for row in each.rows] if isinstance(each, Scale) else []
        alike[type(each), each.units, getattr(each, "sign", ""), *bands, *said].append(each)
    for group in alike.values():
        for one, other in combinations(group[:_MOST_COMPARED], 2):
            is_apart = one.source.quotes[0].passage != other.source.quotes[0].passage
            # Two columns of a table, which no header tells apart.
            is_apart |= isinstance(one, Scale) and one.source.quotes == other.source.quotes
            # Each card or building has its own numbers, in the same words under its own heading.
            is_general = len(group) == 2 or one.source.heading == other.source.heading
            if one.numbers != other.numbers and is_apart and is_general:
                one.rejected = other.rejected = "contradicted"


def _ceilings(section: Sequence[Sentence]) -> Iterator[Chunk]:
    """Other sentences' ceilings on a score: "the maximum for any tile is 12 stars"."""
    for sentence in section:
        numbers = [each for each in sentence.rule if each.tag == "NUM"]
        if len(numbers) == 1 and sentence.says("maximum", "max"):
            yield numbers[0]


def _faults(
    relation: AnyRelation, section: Sequence[Sentence], passages: Mapping[str, Passage]
) -> Iterator[Rejection]:
    for at in (figure.at for figure in relation.figures):
        if not (passage := passages.get(at.passage)):
            continue
        if any(each.start < at.end and at.start < each.end for each in passage.doubts):
            yield "doubt"
        if PLACEHOLDER.match(passage.text[at.end :].lstrip()):  # "3 [icon A] for each boat"
            yield "icon"
    if any("icon" in words(each.words) for each in relation.units):
        yield "icon"
    own = [each for each in section if each.at in relation.source.quotes]
    after = [each for each in section if each.before in own and each not in own]
    is_for_all = isinstance(relation, Scale) and relation.rows[0].band == Band()
    if (isinstance(relation, Rate) or is_for_all) and any(
        _says_more(sentence, relation) for sentence in own
    ):
        yield "partly_read"
    if isinstance(relation, Rate) and any(
        _counts_only_some(each, relation) or _has_unread_part(each, relation) for each in own
    ):
        yield "partly_read"
    if any(_excepts(each, relation) for each in [*own, *after]):
        yield "exception"
    if isinstance(relation, Limit) and any(each.says(*_UNLESS) for each in own):
        yield "exception"


def _says_more(sentence: Sentence, relation: AnyRelation) -> bool:
    """Whether its sentence adds an amount that no relation took, outside any brackets."""
    tags, depth = [*sentence.tags, ""], 0
    is_sum = not {"AND", "PLUS"}.isdisjoint(tags[1:]) and "COLON" not in tags
    is_sum &= isinstance(relation, Rate)
    for at, chunk in enumerate(sentence.rule):
        depth += (chunk.tag == "OPEN") - (chunk.tag == "CLOSE")
        is_amount = chunk.tag in ("NUM", "ONE") and same_unit(chunk.words, relation.units[-1].words)
        if is_amount and not depth and chunk.figures[0].at.start not in sentence.used:
            is_part = tags[at + 1] in ("IN", "PLUS", "COMMA") or tags[at - 1] == "PLUS"
            if chunk.is_more or (is_sum and is_part):
                return True
    return sentence.says(*_COUNTING_IN)


def _has_unread_part(sentence: Sentence, rate: Rate) -> bool:
    """A ceiling with no figure or unit, or a choice: "2 sheep or 1 cow for each field"."""
    chunks, starts = sentence.rule, {term.each.at.start for term in rate.terms}
    has_ceiling = any(
        chunk.tag == "AT_MOST" or (chunk.tag == "BARE" and chunk.bound == "AT_MOST")
        for chunk in chunks
        if chunk.start > min(starts, default=chunk.start)
    )
    has_choice = any(
        (one.tag, link.tag, other.tag) == ("NUM", "OR", "NUM")
        and any(each.figures[0].at.start in starts for each in (one, other))
        for one, link, other in zip(chunks, chunks[1:], chunks[2:], strict=False)
    )
    return (has_ceiling and not rate.most) or (has_choice and not rate.alternative)


def _counts_only_some(sentence: Sentence, rate: Rate) -> bool:
    """As in "for each card in excess", and "each pair of a day / night card"."""
    said = {*words(" ".join((rate.source.restriction, *(each.words for each in rate.takes))))}
    is_surplus = not _SURPLUS.isdisjoint(said) or bool(_MORE_THAN_SOME.search(sentence.text))
    is_surplus |= "PER NP MORE" in " ".join(sentence.tags)
    has_figure = any(each.beyond for each in rate.terms)
    return (is_surplus and not has_figure) or (
        sentence.has("PAIR") and sentence.has("SLASH", "AND")
    )


def _excepts(sentence: Sentence, relation: AnyRelation) -> bool:
    """Whether a sentence makes an exception on what the rule gives, which no relation took."""
    chunks = sentence.rule
    if not sentence.has("EXCEPT") or sentence.has("PLAYERS"):
        return False
    start = sentence.tags.index("EXCEPT")
    left = [c for c in chunks[start:] if c.figures and c.figures[0].at.start not in sentence.used]
    is_former = sentence.chunks[start].words.lower().startswith(("instead of", "au lieu", "rather"))
    return not is_former and any(same_unit(each.words, relation.units[-1].words) for each in left)
