"""A game takes checkers from any source, and treats them as it does its built-in ones."""

import pytest
from msgspec.structs import replace

from referee.errors import UsageError
from referee.games import built_in
from referee.rules.game import Rejected
from referee.rules.recipes import format
from referee.rules.recipes.checker import recipe_checker
from referee.rules.recipes.recipe import Recipe
from referee.text.gazetteer import listed
from tests.conftest import ROOT

BASE = built_in()["astronuts"]


def derived(name):
    file = format.read(ROOT / "tests" / "samples" / "own-checkers" / f"{name}.checker.toml")
    return recipe_checker(name, Recipe(file), "derived", ("a-passage",))


def test_an_added_checker_is_listed_and_rules_with_its_numbers():
    game = BASE.with_checkers(lambda: [derived("sale")])
    assert [each.id for each in game.listed] == [*BASE.digest.labels, "sale"]
    assert game.digest.rules["derived.sale"].passages == ("a-passage",)
    outcome = game.rule("sale", {"barrels": 2}, house={"sale.price": 5})
    assert (outcome.ruling.result, outcome.ruling.origin) == ({"coins": 10}, "derived")
    assert outcome.rules == ["derived.sale"]
    assert list(game.rule("sale", {}).missing) == ["barrels"]
    assert "sale" not in {*BASE.checkers, *BASE.digest.labels, *BASE.digest.words.checkers}


def test_its_words_join_those_of_the_built_in_checkers():
    game = BASE.with_checkers(lambda: [derived("catch"), derived("toll")])
    words = game.digest.words.checkers
    assert words["attack"] == game.checker("attack").words
    assert "lantern" in listed(words["catch"].inputs["lantern"])
    assert words["catch"].opposites["lantern"] and "hold" in listed(words["catch"].also)
    assert "bridge" in listed(words["toll"].inputs["way"]["bridge"])


def test_a_rejected_checker_says_why_and_shadows_nothing():
    game = BASE.with_checkers(lambda: [Rejected("sale", "No verdict."), Rejected("attack", "No.")])
    assert game.checker("attack").origin == "built_in" and "sale" not in game.checkers
    with pytest.raises(UsageError, match="No verdict"):
        game.checker("sale")


def test_of_two_checkers_with_one_id_the_earlier_is_kept():
    later = [replace(derived("toll"), id=id) for id in ("sale", "attack")]
    game = BASE.with_checkers(lambda: [derived("sale"), *later])
    assert list(game.checker("sale").inputs) == ["barrels"]
    assert game.checker("attack") == BASE.checker("attack")
    assert "derived.toll" not in game.digest.rules


def test_a_source_is_called_once_and_only_when_needed():
    calls = []
    game = BASE.with_checkers(lambda: calls.append(1) or [derived("sale")])
    assert game.digest.names.name and not calls
    assert "sale.price" in game.digest.numbers and game.checker("sale") and calls == [1]
