"""Set and list house rules: named numbers that change rulings, and notes in words."""

from collections.abc import Mapping

from referee.answering.rulebook import Rulebook
from referee.answering.rulebooks import Rulebooks
from referee.api.upkeep.reports import NoteReport, NumberReport
from referee.errors import UsageError
from referee.library.changes import Corrections, Note, Notes, Numbers, next_id, one_line
from referee.library.source import LONGEST_PASSAGE
from referee.rules.inputs import WrongValue
from referee.text.spelling import closest, did_you_mean
from referee.text.words import Language, words


def numbers(rulebook: Rulebook, language: Language) -> list[NumberReport]:
    digest, reports = rulebook.game.digest, []
    for name, (rule, number) in digest.numbers.items():
        caveat = digest.caveats[number.caveat][1] if number.caveat else None
        standing = caveat.standing if caveat else "unknown" if number.value is None else "printed"
        reports.append(
            NumberReport(
                name=name,
                value=rulebook.house.get(name, number.value),
                default=number.value,
                standing="house_rule" if name in rulebook.house else standing,
                rule=f"{rulebook.id}.{rule}",
                title=digest.rules[rule].title[language],
                caveat=caveat[language] if caveat else None,
            )
        )
    return reports


def set_numbers(rulebook: Rulebook, values: Mapping[str, object]) -> None:
    """Set all the numbers, or none if one is wrong. None or "" restores the default."""
    known, kept = rulebook.game.digest.numbers, rulebook.store.load(Numbers).numbers
    read: dict[str, int | None] = {}
    for name, value in values.items():
        is_taken_back = value is None or value == ""
        if name not in known and not (is_taken_back and name in kept):
            raise UsageError(_no_such_number(rulebook, name))
        try:
            read[name] = None if is_taken_back else rulebook.allowed(name).read(value)
        except WrongValue:
            raise UsageError(
                f"{name} cannot be “{str(value)[:40]}”: it must be "
                f"{rulebook.allowed(name).describe('en')}. Nothing was changed."
            ) from None
    with rulebook.library.writing():
        house = rulebook.store.load(Numbers)
        for name, number in read.items():
            if number is None or number == known[name][1].value:
                house.numbers.pop(name, None)
            else:
                house.numbers[name] = number
        rulebook.store.write(house)


def _no_such_number(rulebook: Rulebook, name: str) -> str:
    known, game = rulebook.game.digest.numbers, rulebook.id
    if not known:
        return f'{game} has no named numbers. Put it in words: referee note {game} "TEXT"'
    holding = [each for each in known if name in each] if len(name) > 2 else []
    meant = closest(name, holding, 0) or closest(name, known)
    hint = f" Did you mean {meant}?" if meant else ""
    return f"{game} has no number “{name[:100]}”.{hint} `referee set {game}` lists them."


def notes(rulebook: Rulebook) -> list[NoteReport]:
    def subjects(id: str) -> tuple[str, ...]:
        entry = rulebook.index.with_id(id)
        return entry.passage.about if entry else ()

    rules = rulebook.game.digest.rules
    return [
        NoteReport(
            id=note.id,
            text=note.text,
            about=[f"{rulebook.id}.{id}" if id in rules else id for id in subjects(note.id)],
        )
        for note in rulebook.store.load(Notes).notes
    ]


def add_note(rulebooks: Rulebooks, rulebook: Rulebook, text: str, about: str | None) -> NoteReport:
    if len(text) > 2 * LONGEST_PASSAGE or len(text := one_line(text)) > LONGEST_PASSAGE:
        raise UsageError(
            f"A note has at most {LONGEST_PASSAGE} characters. Make it several, "
            f"or put it in a file: referee ingest FILE --game {rulebook.id} --errata"
        )
    if not words(text):
        raise UsageError(f'A note needs words: referee note {rulebook.id} "The youngest starts."')
    subjects = _subjects(rulebook, about) if about else ()
    rulebook.store.sources()  # a damaged game is refused now, and not once the note is stored
    with rulebook.library.writing():
        kept = rulebook.store.load(Notes)
        same = next((note for note in kept.notes if note.text == text), None)
        id = same.id if same else next_id("note", kept.notes)
        if not same or subjects:
            kept.notes = [*(note for note in kept.notes if note != same), Note(id, text, subjects)]
            rulebook.store.write(kept)
            rulebooks.catalogue.update(rulebook.id)
    return next(note for note in notes(rulebooks.open(rulebook.id)) if note.id == id)


def _subjects(rulebook: Rulebook, about: str) -> tuple[str, ...]:
    rules, id = rulebook.game.digest.rules, about.removeprefix(f"{rulebook.id}.")
    if id in rulebook.base.digest.rules:
        return (id,)
    if id in rules:  # of a checker of their own, which the index knows only by its passages
        return tuple(entry.passage.id for entry in rulebook.stating(id))
    if (entry := rulebook.index.with_id(id)) and entry.passage.role == "rulebook":
        return (entry.passage.id, *entry.passage.rules)
    raise UsageError(
        f"{rulebook.id} has no rule or passage “{about[:100]}”.{did_you_mean(id, rules)} "
        "Each answer gives its passages' ids."
    )


def take_back(rulebooks: Rulebooks, rulebook: Rulebook, id: str) -> None:
    """Remove a note or a correction, by its id."""
    store = rulebook.store
    with rulebook.library.writing():
        written, made = store.load(Notes), store.load(Corrections)
        if any(note.id == id for note in written.notes):
            store.write(Notes(notes=[note for note in written.notes if note.id != id]))
        elif any(each.id == id for each in made.corrections):
            store.write(Corrections(corrections=[c for c in made.corrections if c.id != id]))
        else:
            raise UsageError(
                f"{rulebook.id} has no note or correction “{id[:100]}”. "
                f"`referee note {rulebook.id}` and `referee correct {rulebook.id}` list them."
            )
        rulebooks.refresh(rulebook.id)
