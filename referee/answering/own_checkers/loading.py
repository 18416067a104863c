"""Load a checker from its file: validate it, find the passages that it cites, and run its cases."""

from collections.abc import Callable, Iterator
from pathlib import Path

from referee.answering.own_checkers import citing
from referee.errors import LibraryError
from referee.library.files import DEVICE
from referee.library.game_store import CHECKER
from referee.library.index import Index
from referee.rules.game import AnyChecker, Game, Rejected
from referee.rules.recipes import cases, format
from referee.rules.recipes.checker import recipe_checker
from referee.rules.recipes.format import NAMING, Mistake, RecipeFile, is_name
from referee.rules.recipes.recipe import Recipe
from referee.rules.roll_checker import ROLL
from referee.rules.ruling import Origin
from referee.text.utterance import Utterance
from referee.understanding import Situation, best_guess, frame_of, tag, understand, unknown_words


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
        # A question that is misread stops nothing, since each release reads a little differently.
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
        """The cases that fail. Misread questions count too, if no other case tests a ruling."""
        failures, is_tested = list[Mistake](), False
        for place, case in enumerate(self.file.cases, 1):
            key, question = f"cases[{place}]", Utterance(case.ask)
            given, unsure = case.given or {}, list[str]()
            if case.ask:
                read = understand(question, game)
                if read and read.checker == self.name:
                    given, unsure = read.inputs, read.unsure
                elif case.status == "passages":
                    continue
                if not read or read.checker != self.name or (unsure and case.status == "ruling"):
                    self.unread.append(Mistake(key, self._why_unread(question, read, game)))
                    if case.status == "ruling":  # it tests the formulas all the same, if it passes
                        guess = best_guess(question, game, self.name)
                        is_tested |= not cases.failure(case, game, self.name, guess)
                    continue
            is_tested |= case.status == "ruling"
            if failure := cases.failure(case, game, self.name, given, unsure):
                is_on_reading = case.ask and case.status in ("passages", "needs_input")
                (self.unread if is_on_reading else failures).append(Mistake(key, failure))
        return failures + self.unread if failures or not is_tested else []

    def _why_unread(self, question: Utterance, read: Situation | None, game: Game) -> str:
        if read and read.checker != self.name:
            return f"The built-in {read.checker} takes this question. Use a word of your own in it."
        frame = frame_of(game, self.name)
        if frame and not frame.about & tag(question, game).things:
            return "The question has none of the words of `about`. Add one of its words there."
        if unknown := unknown_words(question, game, self.name):
            return f"It does not know: {', '.join(unknown[:8])}. Add to `about`, `words` or `also`."
        return "It is not read as somebody's case. Say who does what, each number by its word."
