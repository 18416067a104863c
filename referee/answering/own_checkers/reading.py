"""Read a question for the checkers that the trained reader has no examples of."""

from collections.abc import Callable, Sequence
from functools import cached_property

from referee import understanding
from referee.library.index import Index
from referee.rules.game import Game
from referee.rules.recipes.checker import texts
from referee.rules.recipes.format import RecipeFile
from referee.rules.words import Words
from referee.text.terms import stems
from referee.text.utterance import Utterance, common_words
from referee.understanding import Situation, tag
from referee.understanding.own_words import OwnReader


class Reading:
    def __init__(self, game: Game, name: str, file: RecipeFile, index: Callable[[], Index]) -> None:
        self._game, self._name, self._file, self._index = game, name, file, index

    @cached_property
    def reader(self) -> OwnReader:
        words = self._game.digest.words.checkers[self._name]
        return OwnReader(
            self._game,
            Words(checkers={self._name: words}),
            {name: input.opposite for name, input in self._file.inputs.items()},
            texts(self._file),
            lambda word: any(map(self._index().occurrences, stems(word))),
        )

    def why_unread(self, question: Utterance, read: Situation | None) -> str:
        if read:
            return f"The built-in {read.checker} takes this question. Use a word of your own in it."
        if not self.reader.naming(question.text):
            return "The question has none of the words of `about`. Add one of its words there."
        if foreign := self.reader.foreign(question.text):
            return f"It does not know: {', '.join(foreign[:8])}. Add to `about`, `words` or `also`."
        return "It is not read as somebody's case. Say who does what, each number by its word."


def understand(question: Utterance, base: Game, own: Sequence[Reading]) -> Situation | None:
    """A built-in checker keeps its questions, unless one is asked in words that it never knew."""
    read = [(each, found) for each in own if (found := each.reader.understand(question.text))]
    built_in = understanding.understand(question, base)
    if built_in and read:
        read = [
            (each, found)
            for each, found in read
            if any(
                word not in common_words() and not tag(Utterance(word), base).things
                for word in each.reader.naming(question.text)
            )
        ]
    return read[0][1] if len(read) == 1 else None if read else built_in
