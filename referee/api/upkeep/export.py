"""Read a game's corrected rulebook: all of it, or one passage with its neighbours."""

from msgspec import convert
from msgspec.structs import asdict

from referee.answering.rulebook import Rulebook
from referee.api.upkeep import house_rules
from referee.api.upkeep.reports import Context, Export, ExportedPassage
from referee.api.upkeep.shared import find_entry
from referee.library.source import Passage, Source
from referee.text.words import Language


def export(rulebook: Rulebook) -> Export:
    sources, _ = rulebook.store.corrected()
    passages = [_exported(rulebook, source, each) for source in sources for each in source.passages]
    numbers = [each for each in house_rules.numbers(rulebook, "en") if each.name in rulebook.house]
    return Export(rulebook.id, rulebook.name, passages, numbers, house_rules.notes(rulebook))


def _exported(rulebook: Rulebook, source: Source, passage: Passage) -> ExportedPassage:
    rules, language = rulebook.game.digest.rules, source.language_of(passage) or "en"
    cards = [rules[id] for id in passage.rules if id in rules and rules[id].kind == "card"]
    is_one_card = passage.kind == "card" and len(cards) == 1
    added = {
        "our_title": cards[0].title[language] if is_one_card else None,
        "file": source.file,
        "role": source.role,
        "language": passage.language or source.language,
        "dice": passage.entry.dice if passage.entry else None,
        "rules": [f"{rulebook.id}.{rule}" for rule in passage.rules],
    }
    return convert(asdict(passage) | added, ExportedPassage)


def context(rulebook: Rulebook, id: str, reach: int, language: Language) -> Context:
    """A passage, by its id or its rule's, with `reach` neighbours on each side."""
    index, entry = rulebook.index, find_entry(rulebook, id)
    near = index.around(entry.number, reach) if entry.file else []
    near = [each for each in near if each.file == entry.file]
    stored = next((each for each in export(rulebook).passages if each.id == entry.passage.id), None)
    return Context(
        game=rulebook.id,
        before=[rulebook.cite(each, language) for each in near if each.number < entry.number],
        passage=rulebook.cite(entry, language),
        after=[rulebook.cite(each, language) for each in near if each.number > entry.number],
        raw=stored.raw if stored else None,
        edits=stored.edits if stored else (),
    )
