"""A derived rule as it is cached, and as an ordinary checker."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from referee.rules.checker import Checker
from referee.rules.derived.relations import AnyRelation, Band, Figure, PlayerNote
from referee.rules.digest import Digest
from referee.rules.game import Game
from referee.rules.recipes.checker import declared
from referee.rules.recipes.format import RecipeFile
from referee.rules.recipes.recipe import Recipe
from referee.rules.results import Results
from referee.shipped import CORPUS
from referee.text.phrase import Phrase


class DerivedRule(Struct):
    relation: AnyRelation
    recipe: RecipeFile  # its first inputs are those that the relation takes
    figures: dict[str, Figure]  # by the recipe's named number
    says: Phrase  # the rule in one sentence
    results: Results  # the words that ask for them

    @property
    def passages(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.passage for each in self.relation.source.quotes))

    def checker(self) -> Checker[..., dict[str, Any]]:
        """Its formulas are parsed when it first rules, since a book may have hundreds of rules."""
        parse = cache(lambda: Recipe(self.recipe))
        checker = declared(self.relation.name, self.recipe, parse, "derived", self.passages)
        return replace(checker, results=self.results)

    def result(self, counts: Sequence[int | None], house: Mapping[str, int]) -> dict[str, Any]:
        """What it gives for the counts that its relation takes. Empty if it gives no ruling."""
        checker = self.checker()
        game = Game("", Digest(CORPUS), list).with_checkers(lambda: [checker])
        ruling = game.rule(checker.id, self.inputs(counts), house=house).ruling
        return ruling.result if ruling else {}

    def inputs(self, counts: Sequence[int | None]) -> dict[str, int | None]:
        return dict(zip(self.recipe.inputs, counts, strict=False))


class Derivation(Struct):
    """All that was derived from a game's rulebooks."""

    rules: list[DerivedRule] = []
    players: Band = Band()  # how many may play
    is_range_printed: bool = False  # else `players` is only what the book seems to cover
    notes: list[PlayerNote] = []
