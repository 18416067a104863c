"""Derive who wins of two players: "in a tie, the player with the most coins wins"."""

from collections.abc import Iterator, Sequence

from referee.ingest.derive.sentences import Pattern, Sentence, source
from referee.rules.derived.relations import TieBreak
from referee.text.nouns import POINTS
from referee.text.outcomes import outcomes
from referee.text.words import words

_CRITERION = Pattern("wins:MOST|FEWEST SMALL|OF? item:NP|GIVES")
_BREAKING = frozenset(
    ["victory", "victoire", "broken", "break", "breaks", "departage", "departager"]
)


def tie_breaks(section: Sequence[Sentence]) -> Iterator[TieBreak]:
    """Only a section's first tie-break: the later ones need that one to be tied too."""
    is_broken = False
    for sentence in section:
        is_tie = "TIE" in sentence.tags
        if "win" not in outcomes(sentence.text) and _BREAKING.isdisjoint(words(sentence.text)):
            is_broken |= is_tie and not sentence.has("MOST", "FEWEST") and len(sentence.tags) > 12
            continue
        tie = sentence.tags.index("TIE") if is_tie else -1
        for match in sorted(_CRITERION.find(sentence), key=lambda each: each["wins"]):
            item, at = sentence.chunks[match["item"]], match["wins"]
            # "Tied for the most points" is the tie itself.
            is_tied_for = is_tie and (at < tie or (at < sentence.clause_end(tie) and at - tie < 4))
            is_score = words(item.words)[-1] in POINTS
            if is_tied_for or (is_tie and (is_broken or is_score)):
                continue
            yield TieBreak(
                source=source([sentence]),
                item=item.unit,
                wins="most" if sentence.tags[at] == "MOST" else "fewest",
                is_first=not is_tie,
            )
            break
        is_broken |= is_tie
