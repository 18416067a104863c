"""A player's reply to a question back, as the value that it gives."""

import re

from referee.rules.game import Game
from referee.rules.inputs import Choice, Many, Whole
from referee.situation.reader import reader_of


def value_in(reply: str, game: Game, checker: str, name: str) -> object:
    """ "a four" is 4. A reply that is not plain is handed on as it is, for the checker to judge."""
    input = game.input(game.checker(checker), name)
    if input is None:
        return reply
    is_list = isinstance(input.kind, Many)
    item = input.kind.of if isinstance(input.kind, Many) else input.kind
    reader = reader_of(game)
    story = reader.story(reply[:500])
    values: list[object] = []
    if isinstance(item, Whole):
        plain = story.typed or [
            each for each in story.mentions if each.kind in ("article", "@none")
        ]
        values = [mention.value for mention in plain]
        if is_list and not story.typed:
            return [] if values == [0] else values or reply
    elif isinstance(item, Choice) and not any(
        story.is_negated(at + 1) for at in range(len(story.tokens) - 1)
    ):
        slots = reader.forms[checker].slots if checker in reader.forms else []
        options = next((slot.options for slot in slots if slot.name == name), {})
        values = [each for token in story.tokens for each in options if token.opens & options[each]]
        values = values or [
            each
            for each in item.options
            if re.fullmatch(re.escape(game.word_for(each, "fr")), reply.strip(), re.IGNORECASE)
        ]
    if is_list:
        return values or reply
    return values[0] if len(values) == 1 else reply
