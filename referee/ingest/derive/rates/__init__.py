"""Derive rates: so much for each item or set of items, summed where a rule has several."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from referee.ingest.derive.patterns import Pattern
from referee.ingest.derive.rates.as_many import as_many
from referee.ingest.derive.rates.per_item import per_item
from referee.ingest.derive.rates.worth import worth
from referee.ingest.derive.sentences import NUMBERS, Sentence
from referee.ingest.derive.units import same_unit
from referee.rules.derived.relations import Alternative, Rate

_ALTERNATIVE = Pattern(
    "COMMA|OPEN OR|EXCEPT|NP? value:NUM|BARE IN|NP|SMALL{0,2} condition:IF",
    "condition:IF SMALL !COMMA|STOP|NUM|BARE{0,8} COMMA? SMALL GIVES|COSTS value:NUM",
)


def rates(section: Sequence[Sentence]) -> Iterator[Rate]:
    """A sentence that adds to the one before it, "and 2 more for each…", joins its rate."""
    found: list[Rate] = []
    for sentence in section:
        follows = found and sentence.before and sentence.before.at in found[-1].source.quotes
        if follows:
            _read_alternative(found[-1], sentence)
        for rate in list(per_item(sentence)) or [*as_many(sentence), *worth(sentence)]:
            if follows and _adds(sentence, rate, found[-1]):
                found[-1].terms += rate.terms
                _quote(found[-1], sentence)
            else:
                found.append(rate)
                _read_alternative(rate, sentence)
    return iter(found)


def _adds(sentence: Sentence, rate: Rate, last: Rate) -> bool:
    is_new = not any(same_unit(a.words, b.words, True) for a in rate.takes for b in last.takes)
    is_alike = same_unit(rate.gives.words, last.gives.words) and rate.effect == last.effect
    return sentence.tags[0] in ("MORE", "PLUS") and is_new and is_alike


def _quote(rate: Rate, sentence: Sentence) -> None:
    source = rate.source
    if sentence.at not in source.quotes:
        subject = f"{source.subject} {sentence.text}"
        rate.source = replace(source, quotes=(*source.quotes, sentence.at), subject=subject)


def _read_alternative(rate: Rate, sentence: Sentence) -> None:
    """Take in "or 4 if it is lit", or a next sentence such as "If it is lit, it scores 4"."""
    is_next = sentence.at not in rate.source.quotes
    for match in _ALTERNATIVE.find(sentence) if len(rate.terms) == 1 else ():
        at, start = match["value"], match["condition"]
        figure, unit = sentence.free_figure(at), sentence.chunks[at].words or rate.gives.words
        is_it = start == 0 and sentence.chunks[1].words.lower() in ("it", "elle", "il")
        end = sentence.clause_end(start) if start > at else min(at - 2, sentence.clause_end(start))
        is_plain = set(sentence.tags[start:end]).isdisjoint(NUMBERS)
        if figure and same_unit(unit, rate.gives.words) and is_it == is_next and is_plain:
            rate.alternative = Alternative(figure, condition := sentence.words(start, end))
            sentence.used.add(figure.at.start)
            others = tuple(each for each in rate.source.conditions if each != condition)
            rate.source = replace(rate.source, conditions=others)
            _quote(rate, sentence)
            return
