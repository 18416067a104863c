"""Load a game's derived rules, and tell which of them are in force."""

from collections.abc import Collection, Iterator
from typing import Literal

import msgspec

from referee.answering.answer import Answer
from referee.answering.derived import marks
from referee.library.changes import Choice, Choices
from referee.library.game_store import GameStore
from referee.rules.derived.checker import Derivation, DerivedRule
from referee.rules.game import AnyChecker, Rejected

# Only the first two rule. "replaced": by one of the players' own checkers.
State = Literal["unconfirmed", "confirmed", "rejected", "dropped", "replaced"]
_SAME_WORDS = 80  # out of 100, between two readings of a rule


class DerivedCheckers:
    def __init__(
        self, store: GameStore, data: bytes, taken: Collection[str], cited: Collection[str]
    ) -> None:
        """`taken` are the other checkers' names, and `cited` the passages of the players' own."""
        self.game = store.game
        self.derivation = msgspec.msgpack.decode(data, type=Derivation)
        self.rules = {each.relation.name: each for each in self.derivation.rules}
        choices = store.load(Choices).choices
        self.states: dict[str, State] = {
            name: "replaced"
            if name in taken or any(each in cited for each in rule.passages)
            else _state(rule, choices)
            for name, rule in self.rules.items()
        }

    def is_in_force(self, name: str) -> bool:
        return self.states.get(name) in ("unconfirmed", "confirmed")

    def mark(self, answer: Answer, name: str) -> None:
        if name in self.rules:
            marks.mark(answer, self.rules[name], self.states[name] == "confirmed")

    def checkers(self) -> Iterator[AnyChecker | Rejected]:
        for name, rule in self.rules.items():
            if self.is_in_force(name):
                yield rule.checker()
            else:
                told = f"{self.game}.{name} is {self.states[name]}, and gives no ruling."
                yield Rejected(name, f"{told} `referee checker list {self.game}` says why.")


def choice_on(rule: DerivedRule, state: Literal["confirmed", "dropped"]) -> Choice:
    relation = rule.relation
    return Choice(relation.name, state, relation.numbers, relation.source.subject)


def is_about(choice: Choice, rule: DerivedRule) -> bool:
    """Whether a choice was made on this rule, perhaps as another reading had it.

    A rule whose numbers have changed stays dropped, but must be confirmed anew.
    """
    from rapidfuzz import fuzz  # slow to import

    relation = rule.relation
    has_name, has_numbers = choice.name == relation.name, choice.numbers == relation.numbers
    if not (has_numbers or (has_name and choice.state == "dropped")):
        return False
    is_quoted = fuzz.token_set_ratio(choice.words, relation.source.subject) >= _SAME_WORDS
    return is_quoted if not has_name else is_quoted or has_numbers


def _state(rule: DerivedRule, choices: list[Choice]) -> State:
    made = sorted(
        (each for each in choices if is_about(each, rule)),
        key=lambda each: each.name == rule.relation.name,
    )
    return made[-1].state if made else "rejected" if rule.relation.rejected else "unconfirmed"
