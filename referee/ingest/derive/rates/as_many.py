"""Read one for one, with perhaps a few more: "as many piles as there are players, plus 1"."""

import re
from collections.abc import Iterator
from dataclasses import replace

from referee.ingest.derive.chunks import Chunk
from referee.ingest.derive.patterns import Pattern
from referee.ingest.derive.sentences import Sentence, source
from referee.ingest.derive.units import effect_at, item_unit
from referee.rules.derived.relations import Figure, Rate, Term
from referee.text.words import word_set, words

_AS_MANY = Pattern(
    "many:AS_MANY gives:NP !STOP|AS_MANY{0,6} SMALL SMALL|OF|NP|IN{0,4} NUMBER_OF? item:NP",
    "NUMBER_OF gives:NP !STOP|COMMA{0,5} many:EQUAL SMALL? NUMBER_OF item:NP",
    "gives:NP|ONE !STOP|COMMA{0,5} many:EQUAL SMALL? NUMBER_OF item:NP",
    "gives:NUM|ONE !STOP|COMMA{0,5} SMALL many:NUMBER_OF item:NP",
)
_SUBJECTS = word_set("you he she it they il elle ils elles vous on l")
_NOUN_MARKS = word_set("have has of de d")
_PAST_VERB = re.compile(r"^\S+(?: d(?:e |['’])| (?=\w+s$)|.*)")
_MULTIPLES = ("twice", "times", "half", "fois", "possible")


def as_many(sentence: Sentence) -> Iterator[Rate]:
    for match in _AS_MANY.find(sentence):
        gives, item, many = (sentence.chunks[match[each]] for each in ("gives", "item", "many"))
        after = sentence.chunks[match["item"] + 1 : match["item"] + 6]
        times = after[1].figure if len(after) > 1 and after[0].tag == "TIMES" else None
        fixed = _offset(gives, after[2:] if times else after)
        between = sentence.chunks[match["gives"] : match["item"]]
        is_compared = any(each.words in ("que", "qu", "as", "than") for each in between)
        if (many.tag != "EQUAL" and not is_compared) or (many.tag == "NUMBER_OF" and not fixed):
            continue
        before = words(sentence.words(match["gives"] + 1, match["item"]))
        if not _SUBJECTS.isdisjoint(before) and not _NOUN_MARKS.intersection(before[-1:]):
            # A verb comes first: "as many as you hold", "autant qu'il possède de villes".
            item = replace(item, words=_PAST_VERB.sub("", item.words))
        if not item.words or sentence.says(*_MULTIPLES):
            return
        if not (fixed or times) and any(c.figures or c.tag in ("PLUS", "MINUS") for c in after[:3]):
            return  # something is added that was not understood
        sentence.used |= {each.at.start for each in (fixed, times) if each}
        terms = (Term(item_unit(item), times or Figure(1, sentence.place(match["many"]))),)
        said, effect = source([sentence]), effect_at(sentence, match["gives"])
        yield Rate(source=said, terms=terms, gives=gives.unit, effect=effect, fixed=fixed)
        return


def _offset(gives: Chunk, after: list[Chunk]) -> Figure | None:
    if gives.figure and gives.is_more:
        return gives.figure
    signs = [each for each in after if each.tag not in ("COMMA", "OPEN")]
    if len(signs) > 1 and signs[0].tag in ("PLUS", "MINUS") and (figure := signs[1].figure):
        return figure if signs[0].tag == "PLUS" else Figure(-figure.value, figure.at)
    return None
