"""What a line changes in a case, and what the readers of its things and numbers share."""

from functools import cached_property
from typing import Any

from msgspec import Struct

from referee.conversation.context import Context
from referee.conversation.players import may_be
from referee.conversation.rulings import numbers
from referee.conversation.rulings.inputs_from_state import fill_inputs, personal_feeds
from referee.conversation.rulings.roles import is_duel
from referee.conversation.state import Case
from referee.rules.inputs import Whole
from referee.text.phrase import Phrase
from referee.text.utterance import Utterance
from referee.text.words import words
from referee.understanding import frame_of, likely_inputs, vocabulary_of
from referee.understanding.lexicon import (
    PEOPLE,
    Item,
    owner_of,
)

UNCLEAR = Phrase(
    "I cannot tell what that changes. Say what holds now, or describe the whole situation.",
    "Je ne vois pas ce que cela change. Dites ce qu'il en est, ou décrivez toute la situation.",
)


class Changes(Struct):
    """What a line changes in a case."""

    inputs: dict[str, Any] = {}
    unsure: list[str] = []
    cards: dict[str, bool] = {}  # whether each is now in force
    numbers: list[int] = []  # those whose input is unclear
    candidates: list[str] = []  # the inputs that they may be for
    is_idle: bool = False  # it tells of a thing that does nothing for the player who has it

    @property
    def is_empty(self) -> bool:
        return self == Changes()


class Parser:
    """One line against one case. `things.py` and `counts.py` put what it changes in `found`."""

    def __init__(
        self, ctx: Context, case: Case, line: Utterance, items: list[Item], missing: list[str]
    ) -> None:
        self.ctx, self.case, self.line, self.missing = ctx, case, line, missing
        self.inputs = ctx.inputs_of(case.checker)
        self.items, self.replaced = numbers.without_replaced(line, items)
        self.counts = [name for name, each in self.inputs.items() if isinstance(each.item, Whole)]
        self.roles = {name: feed.role for name, feed in personal_feeds(ctx, case.checker).items()}
        if ctx.config.duel and is_duel(ctx, case.checker):
            self.roles |= ctx.config.duel.inputs
        self.found = Changes()

    @cached_property
    def now(self) -> dict[str, Any]:
        """The inputs as they stand, with the table's facts and the defaults."""
        defaults = {name: each.default for name, each in self.inputs.items()}
        return defaults | fill_inputs(self.ctx, self.case).inputs

    @cached_property
    def likely(self) -> dict[str, Any]:
        """What the trained reader makes of the line, to choose among inputs that share a word."""
        game, checker = self.ctx.game, self.case.checker
        return likely_inputs(self.line, game, checker) if frame_of(game, checker) else {}

    def chiefly(self, counts: list[str], item: Item) -> list[str]:
        """Of the inputs that share a word, those that it names first: an alien is also crew."""
        frame, found = frame_of(self.ctx.game, self.case.checker), vocabulary_of(self.ctx.game)
        things = {thing for _, named in found.find(words(item.text)) for thing in named}
        slots = [slot for slot in frame.slots if slot.name in counts] if frame else []
        own = [slot.name for slot in slots if slot.heads & things]
        return own or counts

    def owner(self, at: int) -> Item | None:
        """Whose an item is, as in "she rolls 5" and "5 for her"."""
        items = self.items
        later = next(
            (each for each in items[at:] if each.kind not in ("number", "and", "input")), None
        )
        is_for = later and self.line.text[: later.start].lower().endswith(("for ", "pour "))
        return later if is_for and later and later.kind in PEOPLE else owner_of(items, at)

    def is_misplaced(self, name: str, at: int) -> bool:
        """Whether an input belongs to a role that this item's owner does not have."""
        person, role = self.owner(at), self.roles.get(name)
        return bool(person and role and not may_be(self.ctx, person, self.case.roles[role]))


def holds(value: object, item: object) -> bool:
    if isinstance(value, list | tuple):
        return item in value
    return item is not None and (value == item or (value is True and item == ""))
