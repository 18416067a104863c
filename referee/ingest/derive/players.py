"""Read how many may play, what each player gets, and what holds only for some player counts."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from referee.ingest.derive.chunks import Chunk, chunks
from referee.ingest.derive.sentences import Sentence, source
from referee.ingest.derive.units import is_dealing_out
from referee.rules.derived.relations import (
    Band,
    Limit,
    Place,
    PlayerNote,
    Rate,
    Row,
    Scale,
    Term,
    Unit,
)
from referee.text.nouns import PLAYERS
from referee.text.words import Language, fold, words

_REACH = 8  # chunks, between "each player" and what they get
_PER_PLAYER = re.compile(r"\b(par|per|for each|pour chaque) (joueu|player|person)")
_HANDED = re.compile(r"\b(deal|giv|hand|distribu|donn|main)")
_ONE_RIVAL = re.compile(
    r"(your|his|her|their|the) opponent\b|(son|votre|l.) ?adversaire\b|both players|2.player"
)
_RIVALS = re.compile(
    r"opponents|other players|all players|clockwise|adversaires|autres joueurs|horaire|aiguilles"
)
_AFTERWARDS = ("after", "apres", "une fois")
_MEANWHILE = ("before", "while", "avant", "pendant")
_USUAL = [2, 4]  # players


def player_range(sentences: Sequence[Sentence]) -> tuple[Band, bool]:
    """The fewest and the most players that the book speaks of, and whether it gives that range.

    Where it does not, and speaks of several rivals, it is taken to cover the usual table.
    """
    named = [chunk for each in sentences for chunk in _player_counts(each)]
    values = [figure.value for chunk in named for figure in chunk.figures]
    is_given = any(c.is_range and c.figures[1].value - c.figures[0].value > 1 for c in named)
    text = fold(" ".join(each.text for each in sentences))
    is_duel = len(_ONE_RIVAL.findall(text)) >= 2 * len(_RIVALS.findall(text))
    is_duel &= bool(_ONE_RIVAL.search(text)) or {*values} == {2}
    if not is_given and len(set(values)) < 3:
        values += [2] if is_duel else _USUAL
    return Band(min(values), max(values)), is_given or is_duel


def range_limit(sentences: Sequence[Sentence], players: Band) -> Iterator[Limit]:
    """How many may play, if one sentence gives the range and no other goes outside it."""
    for sentence in sentences:
        for chunk in _player_counts(sentence):
            if chunk.is_range and chunk.bands == [players] and not sentence.passage.scope:
                least, most = chunk.figures
                said = replace(source([sentence], subject=""), conditions=())
                item = Unit("", "players")
                yield Limit(
                    source=said, item=item, bound=most, sign="<=", kind="allowed", least=least
                )
                return


def _player_counts(sentence: Sentence) -> Iterator[Chunk]:
    """With a range that follows its label, as in "Players: 2 to 6"."""
    chunks = sentence.chunks
    yield from (each for each in chunks if each.tag == "PLAYERS")
    for label, colon, number in zip(chunks, chunks[1:], chunks[2:], strict=False):
        is_label = label.tag == "NP" and label.words.lower() in PLAYERS
        if is_label and colon.tag == "COLON" and number.is_range:
            yield number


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


def allowances(sentence: Sentence) -> Iterator[Scale | Rate]:
    """What each player gets, however many they are: "deal 7 cards to each player"."""
    tags = ("EACH_PLAYER", "APIECE") if is_dealing_out(sentence.text) else ()
    marks = [at for at, each in enumerate(sentence.rule) if each.tag in tags]
    conditions = (fold(each.words) for each in sentence.rule if each.tag == "IF")
    if (
        not marks
        or sentence.has("PLAYERS")
        or "NOT" in takewhile(lambda tag: tag != "OPEN", sentence.tags)
        or not all(each.startswith(_AFTERWARDS) for each in conditions)
        or (sentence.has("PER") and not _is_per_player(sentence))
    ):
        return
    for at, chunk in enumerate(sentence.rule):
        is_near = any(_is_with(sentence, at, each) for each in marks)
        unit = chunk.words if chunk.tag == "NUM" else _implied_unit(sentence, at)
        is_dealt = unit and is_near and not chunk.is_more and not sentence.is_definite(at)
        if (
            is_dealt
            and not (chunk.tag == "NUM" and _is_layout(sentence, at))
            and (figure := sentence.free_figure(at))
            and (figure.value > 1 or _is_per_player(sentence))
        ):
            if _is_per_player(sentence):
                terms = (Term(Unit("", "players"), figure),)  # "use 15 cards per player"
                yield Rate(source=source([sentence]), terms=terms, gives=Unit(unit))
                continue
            key, rows = Unit("", "players"), (Row(Band(), figure),)
            yield Scale(
                source=source([sentence]), key=key, gives=Unit(unit), rows=rows, is_each=True
            )


def _is_with(sentence: Sentence, at: int, mark: int) -> bool:
    """Whether a number goes with "each player", and not with a verb of its own before it."""
    between = sentence.chunks[at + 1 : mark]
    has_verb = any(each.tag != "NUM" and is_dealing_out(each.words) for each in between)
    has_verb &= any(each.tag == "AND" for each in between)
    is_aside = sentence.tags[:at].count("OPEN") > sentence.tags[:at].count("CLOSE")
    has_comma = "COMMA" in sentence.tags[min(at, mark) : max(at, mark)]
    # "3 rounds, each using a deck", and "before everyone starts, make 3 piles".
    is_of_things = sentence.tags[mark : mark + 2] == ["APIECE", "NP"] and at < mark
    is_meanwhile = fold(sentence.words(sentence.clause_start(mark), mark)).startswith(_MEANWHILE)
    is_apart = has_comma and (is_of_things or is_meanwhile)
    return abs(at - mark) <= _REACH and not (has_verb or is_aside or is_apart)


def _is_layout(sentence: Sentence, at: int) -> bool:
    """As in "in 4 rows of 3 cards" and "one of 3 roles": how things are set out or chosen."""
    before = words(sentence.words(at - 2, at))
    is_of_number = sentence.tags[max(0, at - 2) : at] in (["NUM", "OF"], ["BARE", "OF"])
    return is_of_number or before[-1:] in (["in"], ["into"], ["en"]) or before[-2:] == ["one", "of"]


def _is_per_player(sentence: Sentence) -> bool:
    """Whether things are set out by the number of players, and not handed to them."""
    text = fold(sentence.text)
    return bool(_PER_PLAYER.search(text)) and not _HANDED.search(text)


def _implied_unit(sentence: Sentence, at: int) -> str:
    """The cards of "shuffle the cards, and deal 7 to each player"."""
    is_them = at > 0 and sentence.chunks[at - 1].words.lower() == "en"  # "distribuez-en 7"
    if sentence.tags[at] != "BARE" or not (
        is_them or sentence.tags[at + 1 : at + 3] == ["IN", "EACH_PLAYER"]
    ):
        return ""
    nouns = [each.words for each in sentence.rule[: max(0, at - 1 - is_them)] if each.tag == "NP"]
    return nouns[-1] if nouns else ""
