"""Derive shares: "whoever has more than 7 cards discards half, rounded down"."""

import re
from collections.abc import Iterator, Sequence

from referee.ingest.derive.patterns import Pattern
from referee.ingest.derive.sentences import Sentence, source
from referee.ingest.derive.units import same_unit
from referee.rules.derived.relations import Figure, Share, Unit
from referee.text.words import fold

_SHARE = Pattern(
    "parts:HALF|THIRD OF SMALL{0,2} NUMBER_OF? item:NP",
    "gives:NP SMALL|EQUAL{0,4} item:NP SMALL? DIVIDED parts:BARE|NUM",
    "DIVIDE SMALL{0,2} NUMBER_OF? item:NP IN|PER parts:BARE|NUM",
    "DIVIDED parts:BARE|NUM SMALL{0,2} item:NP",
    "item:NP SMALL? DIVIDED parts:BARE|NUM",
    "parts:HALF|THIRD",
)
_LOSING = re.compile(r"\b(discard|return|los[et]|defauss|perd|rend)")
_PARTS = {"HALF": 2, "THIRD": 3}


def shares(section: Sequence[Sentence]) -> Iterator[Share]:
    """The rounding may stand in another sentence of the section, if all that do agree."""
    rounded = [each for each in section if {"DOWN", "UP"} & set(each.tags)]
    for sentence in section:
        if not (match := next(_SHARE.find(sentence), None)):
            continue
        fraction = sentence.chunks[match["parts"]]
        bounded = [c for c in sentence.rule if c.bound in ("OVER", "AT_LEAST") and c.words]
        item = sentence.chunks[match["item"]] if "item" in match else next(iter(bounded), None)
        place = sentence.place(match["parts"])
        parts = fraction.figure or Figure(_PARTS.get(fraction.tag, 0), place)
        if not item or parts.value < 2 or sentence.has("PER"):
            continue
        limit = next((each for each in bounded if same_unit(each.words, item.words)), None)
        said = [each for each in rounded if each is sentence] or rounded
        ways = {"down" if "DOWN" in each.tags else "up" for each in said}
        sentence.used |= {parts.at.start, *(each.figures[-1].at.start for each in bounded)}
        yield Share(
            source=source([sentence, *said[:1]], sentence.text),
            item=(limit or item).unit,
            parts=parts,
            effect="loss" if _LOSING.search(fold(sentence.text)) else "gain",
            rounding=("down" if "down" in ways else "up") if len(ways) == 1 else None,
            over=Figure((limit.bands[-1].low or 1) - 1, limit.figures[-1].at) if limit else None,
            gives=sentence.chunks[match["gives"]].unit if "gives" in match else Unit(""),
        )
