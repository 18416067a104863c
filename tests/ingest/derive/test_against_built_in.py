"""What is derived from the five texts, under other ids, agrees with the built-in checkers."""

from random import Random

import pytest

from referee import Referee

# Words of the derived rule's sentence, its result, and the built-in checker's for the same count.
SAME = {
    "astronuts": [
        ("4 NUTS", "amount", lambda n: ("setup", {"players": 2 + n % 3}, "starting_nuts")),
        ("action / attaque", "each", lambda n: ("cost", {"action": "attack"}, "actions")),
        (
            "3 colonies",
            "holds",
            lambda n: ("colony_room", {"planet": "large", "colonies": n - 1}, "allowed"),
        ),
        (
            "14 colonies",
            "holds",
            lambda n: ("game_end", {"colonies": [n, 0], "nuts_left": 9}, "over"),
        ),
        ("croise", "holds", lambda n: ("asteroid", {"manoeuvre": "cross", "roll": n}, "survives")),
        ("atterre", "holds", lambda n: ("asteroid", {"manoeuvre": "land", "roll": n}, "survives")),
    ],
    "galaxy-trucker": [
        ("au-delà de 3", "amount", lambda n: ("component_tax", {"count": n}, "credits")),
        ("humain à bord", "amount", lambda n: ("human_delay", {"humans": n}, "days")),
        ("chaque bloc", "amount", lambda n: ("goods_tax", {"goods": n}, "credits")),
    ],
    "spyrium": [
        (
            "position du disque",
            "amount",
            lambda n: ("residence", {"position": n, "choice": "score"}, "points"),
        ),
    ],
    "risk-2210": [
        ("par Commandant", "amount", lambda n: ("purchase", {"commanders": n}, "cost")),
        ("par Station", "amount", lambda n: ("purchase", {"stations": n}, "cost")),
        ("par carte", "amount", lambda n: ("purchase", {"cards": n}, "cost")),
        ("4 cartes Max", "holds", lambda n: ("purchase", {"cards": n}, "allowed")),
        ("30 figs", "amount", lambda n: ("setup", {"players": n}, "units")),
        ("3 Territoires", "holds", lambda n: ("conquest_bonus", {"territories": n}, "earned")),
    ],
    "solenia": [
        ("blé / eau visible", "amount", lambda n: ("visible_resources", {"resources": n}, "stars")),
        ("par livraison jour", "amount", lambda n: ("delivery_tile", {"deliveries": n}, "stars")),
        (
            "bois / pierre visible",
            "amount",
            lambda n: ("visible_resources", {"resources": n}, "stars"),
        ),
        ("eau / blé", "amount", lambda n: ("stock_tile", {"resources": n}, "stars")),
        ("pierre / bois", "amount", lambda n: ("stock_tile", {"resources": n}, "stars")),
        ("non expulsées", "amount", lambda n: ("airship_tile", {"cards": n}, "stars")),
        ("16 cartes", "holds", lambda n: ("solo_end", {"cards_played": n}, "over")),
    ],
}


@pytest.mark.parametrize("game", SAME)
def test_they_agree_on_random_counts(game, shared):
    referee, random = Referee(), Random(7)
    referee.ingest(shared / "rulebooks" / f"{game}.txt", "copy")
    in_force = [each for each in referee.derived_checkers("copy") if each.state == "unconfirmed"]
    for words, result, built_in in SAME[game]:
        derived = next(each.id for each in in_force if words in each.quote)
        key, compared = referee.checkers(derived)[0].inputs[0].name, 0
        for count in random.choices(range(1, 17), k=60):
            checker, inputs, name = built_in(count)
            theirs = referee.rule(f"{game}.{checker}", inputs).ruling
            ours = referee.rule(derived, {key: 1 if result == "each" else count}).ruling
            if ours and theirs and theirs.result[name] is not None:
                assert ours.result.get(result, ours.result.get("amount")) == theirs.result[name], (
                    derived,
                    count,
                )
                compared += 1
        assert compared, derived
