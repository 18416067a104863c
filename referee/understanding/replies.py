"""A player's reply to a question back, as the value that it gives."""

from referee.rules.game import Game
from referee.rules.inputs import Choice, Input, Many, Whole
from referee.text.utterance import Utterance
from referee.text.words import LANGUAGES, words
from referee.understanding import frame_of, tag

_LONGEST = 500  # characters


def offered(reply: str, game: Game, input: Input) -> str | None:
    """The option whose words, as the question gave them, are the whole reply."""
    for option in input.item.options if isinstance(input.item, Choice) else ():
        if any(words(game.word_for(option, each)) == words(reply) for each in LANGUAGES):
            return option
    return None


def value_in(reply: str, game: Game, checker: str, name: str) -> object:
    """ "a four" is 4. A reply that is not plain is handed on as it is, for the checker to judge."""
    input = game.input(game.checker(checker), name)
    if input is None:
        return reply
    is_list = isinstance(input.kind, Many)
    story = tag(Utterance(reply[:_LONGEST]), game)
    values: list[object] = []
    if option := offered(reply, game, input):
        values = [option]
    elif isinstance(input.item, Whole):
        plain = story.typed or [
            each for each in story.mentions if each.kind in ("article", "@none")
        ]
        values = [mention.value for mention in plain]
        if is_list and not story.typed:
            return [] if values == [0] else values or reply
    elif not any(map(story.is_negated, range(len(story.tokens)))):
        slots = frame.slots if (frame := frame_of(game, checker)) else []
        options = next((slot.options for slot in slots if slot.name == name), {})
        values = [each for token in story.tokens for each in options if token.opens & options[each]]
    if is_list:
        return values or reply
    return values[0] if len(values) == 1 else reply
