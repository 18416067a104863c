"""Load a checker from its file: validate it, find the passages that it cites, and run its cases."""

from collections.abc import Callable, Iterator
from pathlib import Path

from referee.answering.own_checkers import citing
from referee.answering.own_checkers.reading import Reading, understand
from referee.errors import LibraryError
from referee.library.files import DEVICE
from referee.library.game_store import CHECKER
from referee.library.index import Index
from referee.rules.dice_tables import ROLL
from referee.rules.game import AnyChecker, Game, Rejected
from referee.rules.recipes import cases, format
from referee.rules.recipes.checker import recipe_checker
from referee.rules.recipes.format import NAMING, Mistake, RecipeFile, is_name
from referee.rules.recipes.recipe import Recipe
from referee.rules.ruling import Origin
from referee.text.utterance import Utterance


def name_mistake(name: str, base: Game) -> str | None:
    """Why a checker's file cannot have this name, or None if it can."""
    if not is_name(name):
        return f"“{name[:60]}” cannot name a checker. {NAMING}"
    if DEVICE.fullmatch(name):
        return f"No file can be called {name} on Windows. Give your checker another name."
    if name in (ROLL, *base.digest.labels):
        return f"{base.id}.{name} is built in. Give yours another name."
    return None


class CheckerFile:
    """A `NAME.checker.toml`, loaded. `checker` is what it adds to the game."""

    def __init__(self, path: Path, origin: Origin, base: Game, index: Callable[[], Index]) -> None:
        """`base` has the built-in checkers, which must not take the questions of its cases."""
        self.path, self.name = path, path.name.removesuffix(CHECKER)
        self._base, self._index = base, index
        self.passages: list[str] = []  # the ids of those that it cites
        self.mistakes: list[Mistake] = []  # with any, it gives no ruling
        # Questions that are not understood stop nothing, since a later release may read them.
        self.unread: list[Mistake] = []
        file = format.read(path)
        self.file = file if isinstance(file, RecipeFile) else RecipeFile()
        if isinstance(file, list):
            self.mistakes = file
        elif told := name_mistake(self.name, base):
            self.mistakes = [Mistake("", f"{told} Rename the file.")]
        else:
            recipe = Recipe(file)
            self.mistakes = [*self._find_passages(), *recipe.mistakes]
            if not self.mistakes:
                self._checker = recipe_checker(self.name, recipe, origin, tuple(self.passages))
                self.mistakes = self._run_cases(base.with_checkers(lambda: [self._checker]))

    @property
    def checker(self) -> AnyChecker | Rejected:
        return Rejected(self.name, self.complaint) if self.mistakes else self._checker

    @property
    def complaint(self) -> str:
        """The message that says why it gives no ruling."""
        game, first = self._base.id, self.mistakes[0]
        return (
            f"{game}.{self.name} gives no ruling until its file is mended. "
            f"{': '.join(filter(None, (str(self.path), first.key, first.message)))} "
            f"`referee checker test {game} {self.name}` tells every mistake."
        )

    def _find_passages(self) -> Iterator[Mistake]:
        """Fill in `passages`, and yield a mistake for each citation that leads to none."""
        if not self.file.cites:
            yield Mistake("cites", "It cites nothing. Add [[cites]], with a passage and a quote.")
        for place, cite in enumerate(self.file.cites, 1):
            try:
                self.passages += [each.passage.id for each in citing.resolve(cite, self._index())]
            except (citing.Unresolved, LibraryError) as error:
                yield Mistake(f"cites[{place}].quote", str(error))

    def _run_cases(self, game: Game) -> list[Mistake]:
        """The cases that fail. Unread questions count too, if no other case tests a ruling."""
        failures = []
        self.reading = Reading(game, self.name, self.file, self._index)
        for place, case in enumerate(self.file.cases, 1):
            key, given, unsure = f"cases[{place}]", case.given or {}, list[str]()
            if case.ask:
                question = Utterance(case.ask)
                read = understand(question, self._base, [self.reading])
                if read is None or read.checker != self.name:
                    if case.status != "passages":
                        self.unread.append(Mistake(key, self.reading.why_unread(question, read)))
                    continue
                given, unsure = read.inputs, read.unsure
            if failure := cases.failure(case, game, self.name, given, unsure):
                failures.append(Mistake(key, failure))
        is_untested = len(self.unread) == sum(case.status == "ruling" for case in self.file.cases)
        return failures + self.unread if failures or is_untested else []
