"""Rename games, give them aliases, and remove them."""

from collections.abc import Iterable

from msgspec.structs import replace

from referee.answering.rulebook import Rulebook
from referee.answering.rulebooks import Rulebooks
from referee.api.upkeep import health
from referee.api.upkeep.reports import Removal
from referee.api.upkeep.shared import known_source
from referee.errors import UsageError
from referee.games import built_in
from referee.library.changes import one_line
from referee.library.home import LONGEST_ID, id_for
from referee.text.spelling import did_you_mean
from referee.text.terms import content_words
from referee.text.words import slug


def rename(rulebooks: Rulebooks, rulebook: Rulebook, name: str) -> str:
    """Rename a game and return its id, which follows the name unless the game is built in."""
    library = rulebooks.library
    with library.writing():
        name = _checked_name(rulebooks, rulebook, name)
        id = rulebook.id if rulebook.id in built_in() or not slug(name) else id_for(name)
        if id != rulebook.id and rulebooks.open(id).exists:
            raise UsageError(f"There is already a game {id}. Choose another name.")
        about = rulebook.store.about()
        rulebook.store.write(replace(about, name=name))
        if id != rulebook.id:
            try:
                library.move(rulebook.id, id)
            except OSError:  # as on Windows, while a file of the game is open
                rulebook.store.write(about)
                raise
            rulebooks.catalogue.update(rulebook.id)
        rulebooks.refresh(id)
    return id


def alias(
    rulebooks: Rulebooks, rulebook: Rulebook, add: Iterable[str], remove: Iterable[str]
) -> None:
    with rulebooks.library.writing():
        about = rulebook.store.about()
        own = {slug(each): each for each in about.aliases}
        for name in remove:
            if not own.pop(slug(name), None):
                raise UsageError(
                    f"You gave {rulebook.id} no alias “{name[:100]}”."
                    f"{did_you_mean(name, about.aliases)}"
                )
        for name in add:
            if not slug(name) or not content_words(name, None):
                raise UsageError(f"“{name[:100]}” could not tell a game in a question.")
            own[slug(name)] = _checked_name(rulebooks, rulebook, name)
        about.aliases = list(own.values())
        rulebook.store.write(about)
        rulebooks.catalogue.update(rulebook.id)


def _checked_name(rulebooks: Rulebooks, rulebook: Rulebook, typed: str) -> str:
    name = one_line(typed)
    if not any(map(str.isalnum, name)) or len(name) > LONGEST_ID:
        raise UsageError(f"A name has letters or digits, and at most {LONGEST_ID} characters.")
    other = rulebooks.names().get(slug(name), rulebook.id) if slug(name) else rulebook.id
    if other != rulebook.id and rulebooks.open(other).exists:
        raise UsageError(
            f"“{name}” already names {other}. Choose another name, "
            f"or ingest the files there: referee ingest FILE --game {other}"
        )
    return name


def removal(rulebook: Rulebook, source: str | None) -> Removal:
    """What `remove` would delete."""
    if not rulebook.files:
        raise UsageError(f"{rulebook.id} is built in, and the library holds nothing of it.")
    files = [file for file, _, _ in rulebook.store.originals()]
    if source is None:
        held = health.game_report(rulebook)
        return Removal(
            game=rulebook.id,
            sources=files,
            numbers=held.numbers,
            notes=held.notes,
            corrections=held.corrections,
            others=[path.as_posix() for path in rulebook.store.other_files()],
        )
    return Removal(game=rulebook.id, sources=[known_source(rulebook.id, source, files)])


def remove(rulebooks: Rulebooks, rulebook: Rulebook, source: str | None) -> Removal:
    """Delete a game, or one of its files. A file's corrections stay, for a better scan of it."""
    lost = removal(rulebook, source)
    with rulebooks.library.writing():
        if source is None:
            rulebooks.library.discard(rulebook.id)
        else:
            rulebook.store.discard(lost.sources[0])
        rulebooks.refresh(rulebook.id)
    return lost
