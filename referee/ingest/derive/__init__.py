"""Derive a game's rules with numbers from its passages. Nothing here knows a particular book."""

import logging
import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from referee.ingest.derive import players
from referee.ingest.derive.checks import checked, reject_contradicted
from referee.ingest.derive.limits import limits
from referee.ingest.derive.names import give_names
from referee.ingest.derive.rates import rates
from referee.ingest.derive.recipes import written
from referee.ingest.derive.scales import scales
from referee.ingest.derive.sentences import Sentence, sentences
from referee.ingest.derive.shares import shares
from referee.ingest.derive.tables import from_table
from referee.ingest.derive.ties import tie_breaks
from referee.library.source import Passage, Source
from referee.rules.derived.checker import Derivation
from referee.rules.derived.relations import AnyRelation, Band
from referee.rules.recipes.format import MOST_ENTRIES, MOST_INPUTS
from referee.text.words import Language, words

_PLAYERS = re.compile("joueu|player", re.IGNORECASE)
_READ = ("rule", "card", "table_row", "example")  # the kinds of passage
_log = logging.getLogger(__name__)


def derive(sources: Sequence[Source]) -> Derivation:
    """A FAQ is left out: it speaks of single cases, and its questions are no rules."""
    sources = [each for each in sources if each.role != "faq"]
    derived, relations, everything = Derivation(), list[AnyRelation](), list[Sentence]()
    for passages, language in _sections(sources):
        try:
            section, found = _read(passages, language)
            band = players.heading_players(passages[0].section, language)
            found = checked([*found, *_relations(section, band)], section, passages)
            derived.notes += [note for each in section for note in players.notes(each, band)]
        except Exception:  # the book is stored by now, and its other sections may still yield
            _log.debug("Nothing was derived from %s.", passages[0].id, exc_info=True)
            continue
        relations += filter(_fits_a_recipe, found)
        everything += section
    vocabulary: set[str] = set()
    for source in sources:
        for passage in source.passages:
            vocabulary.update(words(passage.text))
            if (passage.kind not in _READ or passage.cells) and _PLAYERS.search(passage.text):
                everything += sentences(passage, source.language_of(passage) or "en", None)
    derived.players = players.player_range(everything)
    errata = {p.id for each in sources if each.role == "errata" for p in each.passages}
    reject_contradicted(relations, errata)
    give_names(relations)
    derived.rules = [written(each, vocabulary) for each in relations]
    return derived


def _sections(sources: Sequence[Source]) -> Iterator[tuple[list[Passage], Language]]:
    for source in sources:
        passages = (each for each in source.passages if each.kind in _READ and not each.entry)
        placed = [(each.section, source.language_of(each), each) for each in passages]
        for (_, language), group in groupby(placed, lambda each: each[:2]):
            if language:
                yield [passage for *_, passage in group], language


def _read(passages: list[Passage], language: Language) -> tuple[list[Sentence], list[AnyRelation]]:
    """A section's sentences, and the relations of its tables."""
    found, tables = list[Sentence](), list[AnyRelation]()
    for (is_table, _), group in groupby(passages, lambda each: (bool(each.cells), each.columns)):
        rows, last = list(group), found[-1] if found else None
        of_table = list(from_table(rows, language, last)) if is_table else []
        tables += of_table
        for passage in [] if of_table else rows:
            last = found[-1] if found else None
            lead = last if last and last.text.endswith(":") else None
            is_item = last and last.lead and len(passage.text) < 2 * len(last.passage.text) < 300
            found += sentences(passage, language, lead or (last.lead if last and is_item else None))
    return found, tables


def _relations(section: list[Sentence], band: Band | None) -> Iterator[AnyRelation]:
    """Each number goes to the first shape that takes it."""
    yield from scales(section, band)
    yield from rates(section)
    yield from tie_breaks(section)
    yield from shares(section)
    for sentence in section:
        yield from players.allowances(sentence)
        yield from limits(sentence)


def _fits_a_recipe(relation: AnyRelation) -> bool:
    return len(relation.figures) <= MOST_ENTRIES and 2 * len(relation.takes) <= MOST_INPUTS
