"""Derive who wins of two players: "in a tie, the player with the most coins wins"."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from referee.ingest.derive.patterns import Match, Pattern
from referee.ingest.derive.sentences import Sentence, source
from referee.rules.derived.relations import TieBreak, Unit
from referee.text.outcomes import outcomes
from referee.text.words import fold, word_set, words

_CRITERION = Pattern(
    "item:NP wins:MOST|FEWEST", "wins:MOST|FEWEST|MORE|FEWER SMALL|OF? item:NP|GIVES"
)
_OF_SIZE = re.compile(r"(elev|haut|grand|faibl|bas|petit)\w*$")  # it follows its noun in French
_STILL = word_set("still again further encore toujours nouveau nouvelle persiste repetee")
_NO_CRITERION = re.compile(r"wins?|gagne|remporte|devient|grace|long|riche|proche|jeune|age")


def tie_breaks(section: Sequence[Sentence]) -> Iterator[TieBreak]:
    """A tie that "still" stands comes after one more, whether or not that one was read."""
    ties = 0
    for sentence in section:
        is_tie = "TIE" in sentence.tags or (
            sentence.lead and sentence.lead.tags[-2:] == ["TIE", "COLON"]
        )
        if is_tie:
            ties = max(ties, 1) + 1 if _STILL & {*words(sentence.text)} else 1
        matches = sorted(_CRITERION.find(sentence), key=lambda each: each["wins"])
        match = next((each for each in matches if _is_criterion(sentence, each)), None)
        is_sharing = any(each.figures and each.tag != "ONE" for each in sentence.chunks[3:])
        is_deciding = "win" in outcomes(sentence.text) or (is_tie and not is_sharing)
        is_denied = not is_tie and (sentence.has("NOT") or "cannot" in words(sentence.text))
        if match and is_deciding and not is_denied and (said := _criterion(sentence, match)):
            yield TieBreak(
                source=source([sentence]),
                item=Unit(said),
                wins="most" if sentence.tags[match["wins"]] in ("MOST", "MORE") else "fewest",
                ties_before=ties if is_tie else 0,
            )


def _is_criterion(sentence: Sentence, match: Match) -> bool:
    """Not the tie itself, as in "tied for the most points"."""
    at, tags = match["wins"], sentence.tags
    is_after_noun = _OF_SIZE.search(fold(sentence.chunks[at].words)) and tags[at + 1 : at + 2] != [
        "NP"
    ]
    if (match["item"] < at) != bool(is_after_noun):
        return False
    if "TIE" not in tags:
        return tags[at] in ("MOST", "FEWEST")
    tie = tags.index("TIE")
    is_tied_for = at < tie or (at < sentence.clause_end(tie) and at - tie < 4)
    is_compared = tags[at] in ("MOST", "FEWEST") or sentence.chunks[at].words in ("more", "fewer")
    return is_compared and not is_tied_for


def _criterion(sentence: Sentence, match: Match) -> str:
    """Its noun phrase, less a verb that runs on from it."""
    said = sentence.chunks[match["item"]].words.split()
    return " ".join(takewhile(lambda word: not _NO_CRITERION.fullmatch(fold(word)), said))
