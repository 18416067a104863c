"""A game's words, ready to be found in a line, and the typos that stand for them."""

from collections.abc import Collection

from referee.rules.words import Words
from referee.text.gazetteer import Gazetteer, listed
from referee.text.tokens import Token, unglued
from referee.text.utterance import grammar


class Vocabulary(Gazetteer):
    """Its labels are the game's things. A plain word in a checker's words is a thing of its own."""

    def __init__(self, said: Words, common: Collection[str]) -> None:
        self.counts, self.checkers, self.common = said.counts, said.checkers, common
        things = {thing: listed(phrases) for thing, phrases in said.things.items()}
        for checker in said.checkers.values():
            for input in (checker.about, *checker.inputs.values(), *checker.opposites.values()):
                for names in input.values() if isinstance(input, dict) else [input]:
                    for name in listed(names):
                        things.setdefault(name, [name])
        super().__init__(things)

    def knows(self, word: str) -> bool:
        """Whether players use this folded word, so that it is neither a name nor a typo."""
        return word in self.words or word in self.common

    def spelling(self, token: Token, typed: str) -> str:
        """The token's word, or the known word that it is a slip for."""
        word = token.word
        if not token.form and typed in self.words:
            return typed  # "pa" is text-message French for "pas", unless the game has "PA"
        if len(word) < 5 or token.form or not word.isalpha():
            return word
        if self.knows(word) or word in grammar().words:
            return word
        if (rest := unglued(word)) and rest in self.words:
            return rest
        from rapidfuzz import process  # slow to import
        from rapidfuzz.distance import OSA

        slips = 1 if len(word) < 8 else 2
        # A capital is more likely a player's name than a slip, unless it is nearly a game's word.
        for words in [self.words] if token.is_capital else [self.words, self.common]:
            near = process.extract(word, words, scorer=OSA.distance, score_cutoff=slips, limit=None)
            alike = [(far, each) for each, far, _ in near if each[0] == word[0] and len(each) > 3]
            if alike and not (token.is_capital and len(word) < 7):
                return min(alike)[1]
        return word
