"""Derive a game's rules with numbers from its passages. Nothing here knows a particular book."""

import logging
import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from referee.ingest.derive import players
from referee.ingest.derive.checks import checked, reject_amended, reject_contradicted
from referee.ingest.derive.limits import limits
from referee.ingest.derive.names import give_names
from referee.ingest.derive.player_names import player_name
from referee.ingest.derive.rates import rates
from referee.ingest.derive.recipes import written
from referee.ingest.derive.scales import scales
from referee.ingest.derive.sentences import Sentence, sentences
from referee.ingest.derive.shares import shares
from referee.ingest.derive.tables import from_table
from referee.ingest.derive.ties import tie_breaks
from referee.ingest.derive.units import is_game_unit, singulars, unit_key
from referee.library.source import Passage, Source
from referee.rules.derived.checker import Derivation
from referee.rules.derived.relations import AnyRelation, Band, Rate, Scale
from referee.rules.recipes.format import MOST_ENTRIES, MOST_INPUTS
from referee.text.nouns import PLAYERS
from referee.text.words import Language, words

_PLAYERS = re.compile("joueu|player", re.IGNORECASE)
_READ = ("rule", "card", "table_row", "example")  # the kinds of passage
_LONGEST_ITEM = 300  # characters
_log = logging.getLogger(__name__)


def derive(sources: Sequence[Source]) -> Derivation:
    """A FAQ is left out: it speaks of single cases, and its questions are no rules."""
    sources = [each for each in sources if each.role != "faq"]
    texts = [each.text for source in sources for each in source.passages]
    derived, relations, read = Derivation(), list[AnyRelation](), list[Sentence]()
    player = player_name(texts)
    for passages, language in _sections(sources):
        try:
            section, found = _read(passages, language, player)
            band = players.heading_players(passages[0].section, language)
            usable = filter(_is_usable, [*found, *_relations(section, band)])
            found = checked(usable, section, passages)
            derived.notes += [note for each in section for note in players.notes(each, band)]
        except MemoryError:
            raise  # or the gap would be cached
        except Exception as error:  # the book is stored by now, and other sections may yield
            _log.warning("No checker could be read from passage %s: %r", passages[0].id, error)
        else:
            relations += found
            read += section
    read += _others_on_players(sources, player)
    derived.players, derived.is_range_printed = players.player_range(read)
    relations += players.range_limit(read, derived.players)
    errata = {p.id for each in sources if each.role == "errata" for p in each.passages}
    reject_amended(relations, errata)
    reject_contradicted(relations)
    give_names(relations)
    vocabulary = {word for text in texts for word in words(text)}
    derived.rules = [written(each, vocabulary) for each in relations]
    return derived


def _others_on_players(sources: Sequence[Source], player: str) -> Iterator[Sentence]:
    """How many may play is often said in a title or a table, where no rule is looked for."""
    for source in sources:
        for passage in source.passages:
            if (passage.kind not in _READ or passage.cells) and _PLAYERS.search(passage.text):
                yield from sentences(passage, source.language_of(passage) or "en", player)


def _sections(sources: Sequence[Source]) -> Iterator[tuple[list[Passage], Language]]:
    for source in sources:
        passages = (each for each in source.passages if each.kind in _READ and not each.entry)
        placed = [(each.section, source.language_of(each), each) for each in passages]
        for (_, language), group in groupby(placed, lambda each: each[:2]):
            if language:
                yield [passage for *_, passage in group], language


def _read(
    passages: list[Passage], language: Language, player: str
) -> tuple[list[Sentence], list[AnyRelation]]:
    """A section's sentences, and the relations of its tables."""
    found, tables = list[Sentence](), list[AnyRelation]()
    for (is_table, _), group in groupby(passages, lambda each: (bool(each.cells), each.columns)):
        rows, last = list(group), found[-1] if found else None
        of_table = list(from_table(rows, language, last)) if is_table else []
        tables += of_table
        for passage in [] if of_table else rows:
            lead = _lead_of(passage, found[-1]) if found else None
            found += sentences(passage, language, player, lead)
    return found, tables


def _lead_of(passage: Passage, last: Sentence) -> Sentence | None:
    """The sentence before it, or that one's lead if both passages are items of one list."""
    if last.text.endswith(":"):
        return last
    return last.lead if len(passage.text) < 2 * len(last.passage.text) < _LONGEST_ITEM else None


def _relations(section: list[Sentence], band: Band | None) -> Iterator[AnyRelation]:
    """Each number goes to the first shape that takes it."""
    yield from scales(section, band)
    yield from rates(section)
    yield from tie_breaks(section)
    yield from shares(section)
    for sentence in section:
        yield from players.allowances(sentence)
        yield from limits(sentence)


def _is_usable(relation: AnyRelation) -> bool:
    """Whether it fits a recipe, and gives something: not players, nor "a card for each card"."""
    is_too_large = len(relation.figures) > MOST_ENTRIES or 2 * len(relation.takes) > MOST_INPUTS
    if is_too_large or not relation.units:
        return False
    *takes, gives = (unit_key(each.words) for each in relation.units)
    is_same = relation.numbers == (1,) and gives in takes
    if isinstance(relation, Scale) and relation.key.words:
        is_same |= singulars(relation.key.words) == singulars(relation.gives.words)
    if isinstance(relation, Scale | Rate) and (is_same or f"{gives}s" in PLAYERS):
        return False
    return all(is_game_unit(each.words) for each in relation.units)
