"""A reading: one way in which a question may be a case of a derived rule."""

from typing import Literal

from msgspec import Struct

from referee.rules.derived.relations import AnyRelation
from referee.understanding.derived.question import Told

# What the question does with the rule's result.
Step = Literal[
    "amount",
    "lost",  # as a positive number
    "scored",  # a loss, as a negative one
    "for_all",  # times the players
    "added",  # to what the player has
    "left",  # of what the player has, once it is paid
    "rest",  # of what the rule gives, once some are used
    "affords",
    "reaches",  # what the rule asks for
    "lacks",  # of that
    "holds",  # the limit
    "breaks",
    "gap",  # to the limit
    "wins",
    "loses",
    "winner",  # who does
]
# How a number was tied to its unit: by the words beside it, by words elsewhere in the question,
# or as a kind of something more general, as "3 foxes" are cards.
Tie = Literal["beside", "elsewhere", "kind"]


class Reading(Struct, frozen=True):
    relation: AnyRelation
    counts: tuple[int | None, ...]  # for the relation's `takes`; None if it was not said
    used: tuple[Told, ...]
    step: Step
    other: int = 0  # the step's own number
    tie: Tie = "beside"
