"""The Python API: what the commands call."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Literal

from referee.answering import asking, cards, checker_reports
from referee.answering.answer import Answer
from referee.answering.checker_reports import CheckerReport
from referee.answering.rulebook import Rulebook
from referee.answering.rulebooks import Rulebooks
from referee.api import upkeep
from referee.errors import UsageError
from referee.games import built_in
from referee.library.home import Library
from referee.text.utterance import Utterance
from referee.text.words import Language
from referee.understanding.asked import questions_in

if TYPE_CHECKING:
    from referee.answering.derived.choices import DerivedCheckerReport
    from referee.answering.own_checkers.writing import NewChecker, OwnCheckerReport
    from referee.api.upkeep.reports import (
        Check,
        Context,
        CorrectionReport,
        Export,
        GameReport,
        IngestReport,
        MarkedPage,
        NoteReport,
        NumberReport,
        Removal,
        RestoredGame,
        Review,
    )
    from referee.conversation.sitting import Sitting

EditAction = Literal["accept", "split", "merge", "title", "mark", "link", "unlink"]


class Referee:
    """Rules on the built-in games, and on whatever is in the library at `home`.

    A situation that cannot be ruled on is an `Answer` like any other. An unknown game or checker,
    or a library that cannot be used, raises a `RefereeError`.
    """

    def __init__(self, home: Path | str | None = None) -> None:
        self._rulebooks = Rulebooks(Library(home))

    @property
    def home(self) -> Path:
        return self._rulebooks.library.folder

    def ask(
        self,
        question: str,
        game: str | None = None,
        *,
        lang: Language | None = None,
        usual_game: str | None = None,
    ) -> Answer:
        """Rule on a situation, or find passages. With no `game`, `usual_game` breaks a tie."""
        answer = asking.ask(self._rulebooks, question, game, lang, usual_game)
        if answer.game and answer.question and questions_in(Utterance(answer.question))[1:]:
            from referee.conversation.from_answer import each_question  # most lines have one

            return each_question(self._rulebooks, answer)
        return answer

    def search(
        self,
        question: str,
        *,
        lang: Language | None = None,
        remark: Callable[[str], None] | None = None,
    ) -> list[Answer]:
        """Look a question up in all games: an answer for each of the few that fit it best.

        `remark` hears of each game that is left out because it is damaged.
        """
        return asking.search(self._rulebooks, question, lang, remark)

    def reply(self, answer: Answer, text: str) -> Answer:
        """Go on from a `needs_input` answer, with the player's reply to its first prompt.

        After a ruling, the text may be a correction, a follow-up or a further question.
        """
        from referee.conversation.from_answer import reply_to  # most answers need no reply

        return reply_to(self._rulebooks, answer, text)

    def rule(
        self, checker: str, inputs: Mapping[str, object] | None = None, *, lang: Language = "en"
    ) -> Answer:
        """Run a checker by its full id, such as `astronuts.attack`."""
        rulebook, id = self._checker(checker)
        return rulebook.rule(id, inputs or {}, lang)

    def fate(
        self,
        first: int | str | None = None,
        second: int | str | None = None,
        inputs: Mapping[str, object] | None = None,
        *,
        lang: Language = "en",
    ) -> Answer:
        """Resolve an entry of the Fate Table. `inputs` gives a follow-up die or a choice."""
        game = next(game for game in built_in().values() if "fate" in game.digest.labels)
        dice = game.in_order("fate", (first, second))
        return self.rule(f"{game.id}.fate", {**dice, **(inputs or {})}, lang=lang)

    def card(
        self,
        name: str,
        inputs: Mapping[str, object] | None = None,
        *,
        game: str | None = None,
        lang: Language | None = None,
    ) -> Answer:
        """A card's whole text and, given its numbers, its effect."""
        return cards.find(self._rulebooks, name, inputs or {}, game, lang)

    def roll(
        self,
        game: str,
        table: str,
        value: int | str | None = None,
        *,
        lang: Language = "en",
        seed: int | None = None,
    ) -> Answer:
        """Resolve a dice table found in a rulebook. With no value, roll its dice."""
        typed = None if value is None else str(value)
        return self._rulebooks.named(game).roll(table, typed, lang, Random(seed))

    def table(
        self, game: str | None = None, *, new: bool = False, seed: int | None = None
    ) -> Sitting:
        """Open a sitting, which remembers the game and its state: the saved one, unless `new`."""
        from referee.conversation.sitting import Sitting  # a lone answer never needs it

        return Sitting(self, game, new, seed)

    def dice_tables(self, game: str) -> dict[str, str]:
        """The names of a game's dice tables, each with its dice."""
        return {each.name: each.dice for each in self._rulebooks.named(game).dice_tables.all()}

    def checkers(self, name: str | None = None, *, lang: Language = "en") -> list[CheckerReport]:
        """What a checker takes; or all the checkers of a game, or of the built-in games."""
        if name and "." in name:
            return [checker_reports.report(*self._checker(name), lang)]
        rulebooks = map(self._rulebooks.named, [name] if name else built_in())
        return [
            checker_reports.report(rulebook, checker.id, lang)
            for rulebook in rulebooks
            for checker in rulebook.game.listed
        ]

    def new_checker(self, game: str, passage: str, name: str) -> NewChecker:
        """Start a checker's file from a passage, given by its id or a few of its words."""
        from referee.answering.own_checkers import writing  # asking never needs it

        return writing.new(self._rulebooks.named(game), passage, name)

    def own_checkers(self, game: str, name: str | None = None) -> list[OwnCheckerReport]:
        """The players' own checkers, each checked and tried on its cases."""
        from referee.answering.own_checkers import writing

        return writing.tested(self._rulebooks.named(game), name)

    def derived_checkers(self, game: str, *, lang: Language = "en") -> list[DerivedCheckerReport]:
        """The checkers that were read from the game's rulebooks, whether or not they rule."""
        from referee.answering.derived import choices

        return choices.reports(self._rulebooks.named(game), lang)

    def confirm_checkers(self, game: str, *names: str) -> list[str]:
        """Vouch for derived checkers, even rejected or dropped ones. Returns their ids."""
        from referee.answering.derived import choices

        return choices.choose(self._rulebooks.named(game), names, "confirmed")

    def drop_checkers(self, game: str, *names: str) -> list[str]:
        """Stop derived checkers from ruling. Returns their ids."""
        from referee.answering.derived import choices

        return choices.choose(self._rulebooks.named(game), names, "dropped")

    def game_ids(self) -> list[str]:
        return self._rulebooks.ids()

    def id_of(self, game: str) -> str:
        """The id of the game that goes by this name."""
        return self._rulebooks.named(game).id

    def name_of(self, game: str) -> str:
        return self._rulebooks.named(game).name

    def word_for(self, game: str, id: str, *, lang: Language = "en") -> str:
        """The players' word for one of an input's options."""
        return self._rulebooks.named(game).game.word_for(id, lang)

    def ingest(
        self,
        paths: Path | str | Iterable[Path | str],
        game: str | None = None,
        *,
        role: Literal["rulebook", "errata", "faq"] | None = None,
        lang: str | None = None,
        password: str | Callable[[str], str] | None = None,
        progress: Callable[[str, int, int], None] | None = None,
    ) -> IngestReport:
        """Add files or folders. One that cannot be read is listed among the report's failures."""
        paths = [paths] if isinstance(paths, Path | str) else paths
        ingest = upkeep.ingest.Ingest(self._rulebooks, lang, password, progress, role)
        return ingest.files(map(Path, paths), game)

    def ingest_again(
        self,
        game: str,
        *,
        lang: str | None = None,
        password: str | Callable[[str], str] | None = None,
        progress: Callable[[str, int, int], None] | None = None,
    ) -> IngestReport:
        """Redo a game from the originals that the library keeps."""
        return upkeep.ingest.Ingest(self._rulebooks, lang, password, progress).again(game)

    def export(self, game: str) -> Export:
        return upkeep.export.export(self._rulebooks.named(game))

    def show(self, game: str, passage: str, *, around: int = 1, lang: Language = "en") -> Context:
        return upkeep.export.context(self._rulebooks.named(game), passage, around, lang)

    def page(
        self,
        game: str,
        passage: str,
        out: Path | str | None = None,
        *,
        password: str | None = None,
        lang: Language = "en",
    ) -> MarkedPage:
        """Draw the printed page with a passage marked: to `out`, or else in the library's cache."""
        return upkeep.page.write(self._rulebooks.named(game), passage, out, password, lang)

    def games(self, game: str | None = None) -> list[GameReport]:
        if game:
            return [upkeep.health.game_report(self._rulebooks.named(game))]
        rulebooks = (Rulebook(self._rulebooks.library, id) for id in self._rulebooks.ids())
        return [upkeep.health.game_report(rulebook) for rulebook in rulebooks if rulebook.exists]

    def numbers(self, game: str, *, lang: Language = "en") -> list[NumberReport]:
        """A game's named numbers, as its rulings use them."""
        return upkeep.house_rules.numbers(self._rulebooks.named(game), lang)

    def set_numbers(self, game: str, values: Mapping[str, object]) -> None:
        """Fill numbers that are unreadable, or change them as house rules. None takes one back."""
        upkeep.house_rules.set_numbers(self._rulebooks.named(game), values)

    def notes(self, game: str) -> list[NoteReport]:
        return upkeep.house_rules.notes(self._rulebooks.named(game))

    def note(self, game: str, text: str, *, about: str | None = None) -> NoteReport:
        """Add a house rule in words. `about` is a rule or a passage; else its words tell."""
        return upkeep.house_rules.add_note(
            self._rulebooks, self._rulebooks.named(game), text, about
        )

    def corrections(self, game: str) -> list[CorrectionReport]:
        return upkeep.review.corrections(self._rulebooks.named(game))

    def correct(
        self, game: str, passage: str, old: str, new: str, *, start: int | None = None
    ) -> CorrectionReport:
        """Change some words of a passage. `start` says where, if they stand there twice."""
        rulebook = self._rulebooks.named(game)
        return upkeep.review.add(self._rulebooks, rulebook, passage, "replace", (old, new), start)

    def correct_all(
        self, game: str, old: str, new: str, *, source: str | None = None
    ) -> CorrectionReport:
        """Mend a word throughout a game's files, or one `source`. Or name an icon: `[icon A]`."""
        rulebook = self._rulebooks.named(game)
        return upkeep.review.add_throughout(self._rulebooks, rulebook, old, new, source)

    def edit(
        self,
        game: str,
        passage: str,
        action: EditAction,
        value: str = "",
        *,
        start: int | None = None,
    ) -> CorrectionReport:
        """Any other correction. `value` is words of the passage, a title, a kind or a rule."""
        words = (value, "") if action in ("accept", "split") else ("", value)
        rulebook = self._rulebooks.named(game)
        return upkeep.review.add(self._rulebooks, rulebook, passage, action, words, start)

    def take_back(self, game: str, id: str) -> None:
        """Remove a note or a correction."""
        upkeep.house_rules.take_back(self._rulebooks, self._rulebooks.named(game), id)

    def review(self, game: str, *, lang: Language = "en") -> Review:
        """What is still in doubt, and the corrections that no longer fit."""
        return upkeep.review.review(self._rulebooks.named(game), lang)

    def review_page(self, game: str, *, password: str | None = None) -> str:
        """Self-contained HTML: each passage beside its crop of the original."""
        return upkeep.review.page(self._rulebooks.named(game), password)

    def icon(
        self, game: str, passage: str, icon: str, *, password: str | None = None
    ) -> bytes | None:
        """A PNG of one of a passage's unnamed icons, or None if its file has no pages."""
        return upkeep.page.icon(self._rulebooks.named(game), passage, icon, password)

    def rename(self, game: str, name: str) -> str:
        """The game's id, which follows its new name unless the game is built in."""
        return upkeep.games.rename(self._rulebooks, self._rulebooks.named(game), name)

    def alias(self, game: str, *names: str, remove: Iterable[str] = ()) -> None:
        upkeep.games.alias(self._rulebooks, self._rulebooks.named(game), names, remove)

    def remove(self, game: str, source: str | None = None, *, dry_run: bool = False) -> Removal:
        """Delete all that the library holds of a game, or one of its files."""
        rulebook = self._rulebooks.named(game)
        if dry_run:
            return upkeep.games.removal(rulebook, source)
        return upkeep.games.remove(self._rulebooks, rulebook, source)

    def backup(self, path: Path | str, *, remark: Callable[[str], None] | None = None) -> list[str]:
        """Write the library to one zip, and give its games. `remark` hears of one kept beside."""
        return upkeep.backups.backup(self._rulebooks, Path(path), remark)

    def restore(
        self, path: Path | str, *, remark: Callable[[str], None] | None = None
    ) -> list[RestoredGame]:
        """Add a backup's games. Nothing that the library already holds is lost.

        `remark` hears what became of the saved sitting.
        """
        return upkeep.backups.restore(self._rulebooks, Path(path), remark)

    def install_semantic(self, folder: Path | str | None = None) -> Path:
        """Install the model that searches by meaning: from a folder, or else from its hub.

        One that an earlier release installed is converted, with no download.
        """
        from referee.search.meaning import installing, needs

        library = self._rulebooks.library
        old = library.installed_reranker()
        source = Path(folder) if folder else old if old and needs.is_published(old) else None
        installing.install(library.reranker, source)
        return library.reranker

    def reindex(self) -> list[GameReport]:
        return upkeep.health.reindex(self._rulebooks)

    def doctor(self) -> list[Check]:
        return upkeep.health.doctor(self._rulebooks)

    def _checker(self, name: str) -> tuple[Rulebook, str]:
        game, dot, id = name.partition(".")
        if not dot:
            raise UsageError(
                f"A checker is named GAME.CHECKER, not “{name[:100]}”: see `referee rule`."
            )
        return self._rulebooks.named(game), id.replace("-", "_")
