"""An utterance as one game reads it: its typos mended, and the game's things found in it."""

from collections.abc import Collection

from msgspec.structs import replace

from referee.text.utterance import Utterance
from referee.text.words import fold_word, stem
from referee.understanding.mentions import Mention, mentions
from referee.understanding.vocabulary import Vocabulary

NAME, NUMBER = "NAME", "#"


class Tagged(Utterance):
    """It has the utterance's tokens, in the same places, with their `things` filled in."""

    def __init__(self, utterance: Utterance, vocabulary: Vocabulary) -> None:
        self.text, self.language = utterance.text, utterance.language
        self.tokens = []
        for token in utterance.tokens:
            word = vocabulary.spelling(token, fold_word(self.text[token.start : token.end]))
            self.tokens.append(replace(token, word=word, marks=frozenset(), opens=frozenset()))
        # A player's name may share its stem with a thing: Océane is not the ocean.
        guarded = [
            NAME if token.is_capital and not vocabulary.knows(token.word) else token.word
            for token in self.tokens
        ]
        for places, things in vocabulary.find(guarded):
            self.tokens[places.start].opens |= things
            for place in places:
                self.tokens[place].things |= things
        self._annotate(vocabulary.common)  # a thing with a capital is no player
        for token in self.tokens:
            if token.things and token.word in vocabulary.words:
                token.marks -= {"correction"}  # the "non" of "non utilisé" corrects nothing
            stemmed = stem(token.word, self.language or "fr")
            token.key = NUMBER if token.form else NAME if token.is_name else stemmed
        self.things = frozenset[str]().union(*(token.things for token in self.tokens))
        self.mentions = mentions(self, vocabulary.counts)
        self.typed: list[Mention] = [each for each in self.mentions if each.is_typed]

    def places(self, things: Collection[str]) -> list[int]:
        return [at for at, token in enumerate(self.tokens) if not token.things.isdisjoint(things)]
