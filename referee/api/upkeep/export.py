"""Read a game's corrected rulebook: all of it, or one passage with its neighbours."""

from referee.answering.rulebook import Rulebook
from referee.api.upkeep import house_rules
from referee.api.upkeep.reports import Context, Export, ExportedPassage
from referee.api.upkeep.shared import no_passage
from referee.library.source import Passage
from referee.text.words import Language


def export(rulebook: Rulebook) -> Export:
    passages = [
        ExportedPassage(
            id=passage.id,
            kind=passage.kind,
            heading=passage.heading,
            our_title=_our_title(rulebook, passage, "fr" if source.language == "fr" else "en"),
            text=passage.text,
            file=source.file,
            page=passage.page,
            lines=passage.lines,
            doubts=passage.doubts,
            role=source.role,
            section=passage.section,
            columns=passage.columns,
            dice=passage.entry.dice if passage.entry else None,
            scope=passage.scope,
            rules=[f"{rulebook.id}.{rule}" for rule in passage.rules],
            raw=passage.raw,
            edits=passage.edits,
        )
        for source in rulebook.store.corrected()[0]
        for passage in source.passages
    ]
    numbers = [each for each in house_rules.numbers(rulebook, "en") if each.name in rulebook.house]
    return Export(rulebook.id, rulebook.name, passages, numbers, house_rules.notes(rulebook))


def _our_title(rulebook: Rulebook, passage: Passage, language: Language) -> str | None:
    rules = rulebook.game.digest.rules
    cards = [rules[id] for id in passage.rules if id in rules and rules[id].kind == "card"]
    return cards[0].title[language] if passage.kind == "card" and len(cards) == 1 else None


def context(rulebook: Rulebook, id: str, reach: int, language: Language) -> Context:
    """A passage, by its id or its rule's, with `reach` neighbours on each side."""
    index = rulebook.index
    rule = id.removeprefix(f"{rulebook.id}.")
    entry = index.with_id(id) or next(iter(rulebook.stating(rule)), None)
    if entry is None:
        raise no_passage(rulebook.id, id, rulebook.game.digest.rules)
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
