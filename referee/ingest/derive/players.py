"""Read how many may play, what each player gets, and what holds only for some player counts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from referee.ingest.derive.chunks import Chunk, chunks
from referee.ingest.derive.sentences import Sentence, source
from referee.ingest.derive.units import is_dealing_out
from referee.rules.derived.relations import Band, Place, PlayerNote, Row, Scale, Unit
from referee.text.nouns import PLAYERS
from referee.text.words import Language

_REACH = 6  # chunks, between "each player" and what they get
_USUAL = [2, 4]  # players


def player_range(sentences: Sequence[Sentence]) -> Band:
    """The fewest and the most players that the book speaks of.

    Unless it gives a range, such as "2 to 5 players", it is taken to cover the usual table.
    """
    named = [chunk for each in sentences for chunk in each.chunks if chunk.tag == "PLAYERS"]
    named += [each for sentence in sentences if (each := _labelled_range(sentence))]
    values = [figure.value for chunk in named for figure in chunk.figures]
    is_given = any(c.is_range and c.figures[1].value - c.figures[0].value > 1 for c in named)
    if not is_given and len(set(values)) < 3:
        values += _USUAL
    return Band(min(values), max(values))


def _labelled_range(sentence: Sentence) -> Chunk | None:
    """As in "Players: 2 to 6"."""
    chunks = sentence.chunks
    for label, colon, number in zip(chunks, chunks[1:], chunks[2:], strict=False):
        if label.words.lower() in PLAYERS and colon.tag == "COLON" and number.is_range:
            return number
    return None


def heading_players(headings: Sequence[str], language: Language) -> Band | None:
    """The players that a section is for, by the innermost heading that names some."""
    for heading in reversed(headings[-2:]):
        found = chunks(heading, Place("", 0, len(heading)), language)
        for chunk in (each for each in found if each.tag == "PLAYERS"):
            return Band(chunk.bands[0].low, chunk.bands[-1].high)
    return None


def notes(sentence: Sentence, of_section: Band | None) -> Iterator[PlayerNote]:
    around = [*sentence.rule, *(sentence.lead.rule if sentence.lead else ())]
    bands = [band for chunk in around if chunk.tag == "PLAYERS" for band in chunk.bands]
    bands = [] if "TIE" in sentence.tags else bands  # "if two or more players tie"
    for band in dict.fromkeys(bands or filter(None, [of_section])):
        yield PlayerNote(band, sentence.at, sentence.text, sentence.has("PLAYERS"))


def allowances(sentence: Sentence) -> Iterator[Scale]:
    """What each player gets, however many they are: "deal 7 cards to each player"."""
    tags = ("EACH_PLAYER", "APIECE") if is_dealing_out(sentence.text) else ()
    marks = [at for at, each in enumerate(sentence.rule) if each.tag in tags]
    if not marks or sentence.has("PLAYERS", "IF", "PER", "NOT"):
        return
    for at, chunk in enumerate(sentence.rule):
        is_near = min(abs(at - each) for each in marks) <= _REACH
        is_total = sentence.chunks[at - 1].words.lower() in ("the", "les", "des") and at > 0
        if chunk.tag == "BARE" and at and sentence.tags[at + 1 : at + 3] == ["IN", "EACH_PLAYER"]:
            nouns = [
                each for each in sentence.rule[: sentence.clause_start(at)] if each.tag == "NP"
            ]
            chunk = replace(chunk, tag="NUM", words=nouns[-1].words) if nouns else chunk
        is_dealt = chunk.tag == "NUM" and is_near and not is_total and not chunk.is_more
        if is_dealt and chunk.figure and chunk.figure.at.start not in sentence.used:
            rows = (Row(Band(), chunk.figure),)
            key, said = Unit("", "players"), source([sentence])
            yield Scale(source=said, key=key, gives=chunk.unit, rows=rows, is_each=True)
