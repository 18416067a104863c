"""Read a game's shorthand for a situation, such as "small meteor from the left, 8"."""

from referee.conversation import facts
from referee.conversation.context import Context
from referee.conversation.players import with_new_names
from referee.text.language import ALL_STOP_WORDS
from referee.text.utterance import Utterance
from referee.text.words import fold
from referee.understanding.lexicon import lexicon, numbers_in


def read_shorthand(ctx: Context, line: Utterance) -> tuple[str, dict[str, object]] | None:
    """The checker and its inputs, if every word of the line belongs to one shorthand."""
    for checker, shorthand in ctx.config.shorthands.items():
        cards = {phrase: its for phrase, its in facts.fact_words(ctx).items() if its[0] == "option"}
        own = lexicon("filler", shorthand.filler) | cards | lexicon("input", shorthand.words)
        items = ctx.label(line, own)
        named = [item.value.split("=") for item in items if item.kind == "input"]
        inputs: dict[str, object] = {pair[0]: pair[1] for pair in named}
        numbers = numbers_in(items)
        strange = [
            e
            for e in with_new_names(ctx, items)
            if e.kind == "unknown" and fold(e.text) not in ALL_STOP_WORDS
        ]
        is_plain = not strange and len(inputs) == len(named) and not numbers[1:]
        if is_plain and next(iter(shorthand.options)) in inputs and (numbers or named[1:]):
            return checker, inputs | ({shorthand.number: numbers[0]} if numbers else {})
    return None


def is_complete(ctx: Context, line: Utterance) -> bool:
    """Whether the line gives all of a new situation, and so is no reply about the last one."""
    if not (read := read_shorthand(ctx, line)):
        return False
    shorthand = ctx.config.shorthands[read[0]]
    return read[1].keys() == {*shorthand.options, shorthand.number}
