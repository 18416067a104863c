"""Record corrections, and list the doubts that are left."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import get_args

from referee.answering.derived import choices
from referee.answering.rulebook import Rulebook
from referee.answering.rulebooks import Rulebooks
from referee.api.upkeep import health, house_rules
from referee.api.upkeep.reports import CorrectionReport, DoubtReport, Review
from referee.api.upkeep.shared import (
    correction_report,
    known_source,
    no_passage,
    nothing_ingested,
    unfit_reports,
)
from referee.errors import UsageError
from referee.library.changes import Correction, Corrections, PassageAction, next_id, one_line
from referee.library.correcting import correct
from referee.library.indexing import Entry
from referee.library.source import Passage, Source
from referee.review import recording_all
from referee.review.doubts import open_doubts
from referee.review.recording import Place, record
from referee.text.icons import PLACEHOLDER
from referee.text.words import Language

# From an id and the sources: a correction, and lazy remarks that see them once it is applied.
_Maker = Callable[[str, list[Source]], tuple[Correction, Iterator[str]]]


def corrections(rulebook: Rulebook) -> list[CorrectionReport]:
    return [correction_report(placement) for placement in rulebook.store.corrected()[1]]


def add(
    rulebooks: Rulebooks,
    rulebook: Rulebook,
    passage: str,
    action: PassageAction,
    words: tuple[str, str],
    start: int | None,
) -> CorrectionReport:
    """Record a correction, if it changes something. `words` are the old ones and the new."""
    if action not in get_args(PassageAction):
        raise UsageError(f"An edit is one of: {', '.join(get_args(PassageAction))}.")
    old, new = map(one_line, words)
    if action in ("link", "unlink"):
        new = new.removeprefix(f"{rulebook.id}.")

    def make(id: str, sources: list[Source]) -> tuple[Correction, Iterator[str]]:
        place = _find_passage(rulebook, sources, passage, old)
        correction = record(id, place, action, old, new, start, rulebook.base.digest)
        return correction, _remarks(rulebook, correction, place.passage)

    return _store(rulebooks, rulebook, make)


def add_throughout(
    rulebooks: Rulebooks, rulebook: Rulebook, old: str, new: str, source: str | None
) -> CorrectionReport:
    """Record that a word is mended, or an icon named, in one file or in all."""

    def make(id: str, sources: list[Source]) -> tuple[Correction, Iterator[str]]:
        file = known_source(rulebook.id, source, [each.file for each in sources]) if source else ""
        correction = recording_all.record_all(id, sources, one_line(old), one_line(new), file)
        return correction, recording_all.remarks(correction, sources)

    return _store(rulebooks, rulebook, make)


def _store(rulebooks: Rulebooks, rulebook: Rulebook, make: _Maker) -> CorrectionReport:
    store = rulebook.store
    if not store.source_files():
        raise nothing_ingested(rulebook.id)
    before = health.checker_problems(rulebook)
    with rulebook.library.writing():
        sources, kept = store.corrected()[0], store.load(Corrections)
        correction, remarks = make(next_id("fix", kept.corrections), sources)
        (placement,) = correct(sources, [correction])
        if placement.state != "applied":
            raise UsageError(f"That would change nothing in {correction.passage}.")
        kept.corrections.append(correction)
        store.write(kept)
        rulebooks.refresh(rulebook.id)
    report = correction_report(replace(placement, passage=correction.passage))
    report.remarks = list(remarks)
    # A checker of their own stops ruling once its passage no longer reads as it quotes.
    now = health.checker_problems(rulebooks.open(rulebook.id))
    report.remarks += [each for each in now if each not in before]
    return report


def _find_passage(rulebook: Rulebook, sources: list[Source], name: str, containing: str) -> Place:
    """The passage with this id, or the one that states the rule with this id."""
    places = [Place(source, at) for source in sources for at in range(len(source.passages))]
    if found := [each for each in places if each.passage.id == name]:
        return found[0]
    if found := [each for each in places if name in each.passage.former_ids]:
        return max(found, key=lambda each: containing in each.passage.text)
    rule, rules = name.removeprefix(f"{rulebook.id}."), rulebook.base.digest.rules
    if rule not in rules:
        raise no_passage(rulebook.id, name, [*rules, *(each.passage.id for each in places)])
    cited = {entry.passage.id for entry in rulebook.index.stating(rule)}
    stating = [each for each in places if each.passage.id in cited]
    found = [each for each in stating if containing in each.passage.text] or stating
    if len(found) != 1:
        ids = " or ".join(each.passage.id for each in found)
        raise UsageError(
            f"Several passages state {rule}. Name one: {ids}."
            if found
            else f"No ingested passage states {rule}, and our summary cannot be corrected."
        )
    return found[0]


def _remarks(rulebook: Rulebook, correction: Correction, passage: Passage) -> Iterator[str]:
    """Remarks on how a correction affects rulings. Most use the digest, and not the text."""
    digest, entry = rulebook.game.digest, correction.entry
    rules = [digest.rules[id] for id in passage.rules if id in digest.rules]
    old, new = (re.findall(r"\b\d+\b", each) for each in (correction.old, correction.new))
    changes_number = correction.action == "replace" and old != new
    if correction.action == "replace" and (icon := PLACEHOLDER.search(correction.old)):
        yield f'That is in one place. For all: referee correct {rulebook.id} --all "{icon[0]}" NAME'
    if entry and any(rule.checker for rule in rules):
        yield f"Rolls on “{entry.table}” are ruled by a built-in checker, which this cannot change."
    elif entry:
        yield f"Rolls on “{entry.table}” now follow this key."
    elif changes_number and passage.entry and not passage.text[:1].isdigit():
        yield "This row's key cannot be read from its text, so the same rolls lead to it."
    elif changes_number and not (passage.entry or rules or " " in passage.text[: correction.start]):
        yield "No dice table was found here: if this is a row's key, `roll` cannot use it."
    elif changes_number and (names := [name for rule in rules for name in rule.numbers]):
        values = {name: rulebook.house.get(name, digest.numbers[name][1].value) for name in names}
        listed = ", ".join(f"{name}={'?' if n is None else n}" for name, n in values.items())
        lost = [name for name, value in values.items() if value is None]
        name = (lost or names)[0] if len(lost or names) == 1 else "NAME"
        yield (
            f"Rulings do not read this text: they use {listed}. "
            f"To change that: referee set {rulebook.id} {name}=VALUE"
        )
    elif changes_number and rules:
        yield "Rulings do not read this text: only the quotation changes."


def review(rulebook: Rulebook, language: Language) -> Review:
    sources, placements = rulebook.store.corrected()
    numbers = {each.name: each for each in house_rules.numbers(rulebook, language)}
    entries = {p.id: Entry(0, p, source.file) for source in sources for p in source.passages}
    doubts = []
    for each in open_doubts(sources, rulebook.game.digest, rulebook.house):
        number = numbers[each.number] if each.number else None
        rule = rulebook.game.digest.numbers[each.number][0] if each.number else ""
        entry = entries[each.passage] if each.passage else rulebook.index.stating(rule)[0]
        doubts.append(
            DoubtReport(
                passage=rulebook.cite(entry, language),
                doubt=each.doubt,
                number=number,
                affects_ruling=each.affects_ruling,
                count=each.count,
            )
        )
    derived = choices.reports(rulebook, language)
    waiting = [each for each in derived if each.state in ("unconfirmed", "rejected")]
    return Review(game=rulebook.id, doubts=doubts, unfit=unfit_reports(placements), derived=waiting)


def page(rulebook: Rulebook, password: str | None) -> str:
    from referee.review.page import page  # heavy: it draws the scans

    sources, placements = rulebook.store.corrected()
    if not sources:
        raise nothing_ingested(rulebook.id)
    originals = [(source, rulebook.store.original(source)) for source in sources]
    unfit = [report.summary for report in unfit_reports(placements)]
    return page(rulebook.id, rulebook.name, originals, unfit, password)
