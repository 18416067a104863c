"""Read what a follow-up or a reply changes in a case: "and with the shield?", "she rolls 2"."""

from referee.conversation.context import Context
from referee.conversation.rulings.changes.counts import add_numbers
from referee.conversation.rulings.changes.labels import (
    adds_nothing,
    case_words,
    with_ones,
    without_asides,
)
from referee.conversation.rulings.changes.parser import UNCLEAR, Changes, Parser
from referee.conversation.rulings.changes.things import add_implied, add_thing
from referee.conversation.state import Case
from referee.text.utterance import Utterance
from referee.understanding import cues
from referee.understanding.lexicon import kinds, without_filler

__all__ = ["UNCLEAR", "Changes", "changes_in"]


def changes_in(
    ctx: Context, case: Case, line: Utterance, missing: list[str], is_marked: bool = False
) -> Changes | None:
    """None if the line speaks of something else. A lone number is for the first of `missing`.

    A line that `is_marked` as a follow-up or a correction may hold words that change nothing.
    """
    items = with_ones(ctx, case, line, ctx.label(line, case_words(ctx, case)))
    if is_marked and not (items := without_asides(ctx, case, line, items)):
        return None
    if is_marked and cues.has(line.tokens, "scaled"):
        ctx.refuse(UNCLEAR)
    items = without_filler(items)
    items = [item for at, item in enumerate(items) if not adds_nothing(ctx, case, items, at)]
    if kinds(items) & {"unknown", "fact", "all"}:
        return None
    parser = Parser(ctx, case, line, items, missing)
    named = [at for at, item in enumerate(parser.items) if item.kind in ("input", "option")]
    if not (all(add_thing(parser, at) for at in named) and add_numbers(parser)):
        return None
    if is_marked and parser.found.is_empty:
        add_implied(parser)
    return parser.found
