"""Each shape of rule, in sentences of our own."""

import logging

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.ingest.derive import derive
from referee.library.source import Doubt, Passage, Source
from referee.rules.recipes.recipe import Recipe


def derived(*texts, language="en", **fields):
    passages = [
        Passage(id=f"p{at}", kind="rule", text=text, raw=text, **fields)
        for at, text in enumerate(texts)
    ]
    return derive([Source(file="a", sha256="", language=language, pages=None, passages=passages)])


def in_force(text, language="en"):
    rules = derived(text, language=language).rules
    return [each.says.en for each in rules if not each.relation.rejected]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("With 2/3/4 players, deal 9/8/7 cards.", "Cards by players: 2 → 9, 3 → 8, 4 → 7."),
        ("Deal 8 cards (6 cards in a 5-player game).", "Cards by players: 5 → 6, … → 8."),
        ("Give 12 pebbles to each player.", "12 pebbles for each player."),
        ("Put 3 fish per player in the pond.", "3 fish per player."),
        ("The first gets 7 points, the second 4 points.", "Points by place: 1 → 7, 2 → 4."),
        (
            "If you own 2 mills, take 5 coins. If you own 3 or more mills, take 9 coins.",
            "Coins by mills: 2 → 5, 3+ → 9.",
        ),
        ("One point is scored for each goat.", "1 point per goat."),
        ("A player who breaks a jar loses 4 points.", "4 points lost per jar."),
        ("After the storm, deal 3 cards, one by one, to each player.", "3 cards for each player."),
        (
            "With 2 players, deal 9 cards. With 3 players, deal 8.",
            "Cards by players: 2 → 9, 3 → 8.",
        ),
        ("Every goat is worth 6 points.", "6 points per goat."),
        ("Score 4 points for each set of 3 gems.", "4 points for every 3 gems."),
        ("Pay 2 coins for each tent over 4.", "2 coins to pay per tent beyond 4."),
        ("Score 2 points per bell, up to 10 points.", "2 points per bell, max. 10."),
        ("A mill grinds 2 sacks, or 5 if it is windy.", "2 sacks per mill, or 5 if it is windy."),
        (
            "Lay out as many tiles as there are players plus 2.",
            "1 tiles per player, plus 2 tiles.",
        ),
        ("Whoever is last scores 8 points.", "8 points (“Whoever is last scores 8 points”)."),
        ("Nobody may carry more than 4 tools.", "At most 4 tools."),
        ("A caravan needs at least 3 camels to set off.", "At least 3 camels."),
        ("Lose half of your coins, rounded up.", "Coins ÷ 2, rounded up."),
        ("If there is a tie, the most wool wins.", "In a tie, the player with the most wool wins."),
    ],
)
def test_an_english_sentence(text, says):
    assert in_force(text) == [says]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("À 2 joueurs, distribuez 9 cartes. À 3, 7 cartes.", "Cartes by players: 2 → 9, 3 → 7."),
        ("Chaque chèvre vaut 6 points.", "6 points per chèvre."),
        ("Perdez 3 points par tente vide.", "3 points lost per tente vide."),
        ("Vous ne pouvez garder que 4 outils.", "At most 4 outils."),
        ("Il faut au moins 3 chameaux pour partir.", "At least 3 chameaux."),
    ],
)
def test_a_french_sentence(text, says):
    assert in_force(text, "fr") == [says]


@pytest.mark.parametrize(
    ("text", "sign", "decides"),
    [
        ("The first player to reach 12 stars wins the game.", ">=", ("win",)),
        ("The game ends when a player has more than 12 stars.", ">", ("end",)),
        ("If only 12 stars are left, the game is over.", "<=", ("end",)),
        ("The game lasts 12 rounds.", ">=", ("end",)),
        ("If you have fewer than 12 stars, you may rest.", "<", ()),
    ],
)
def test_a_threshold_keeps_its_exact_bound(text, sign, decides):
    (limit,) = (each.relation for each in derived(text).rules)
    assert (limit.bound.value, limit.sign, limit.decides) == (12, sign, decides)


@pytest.mark.parametrize(
    "text",
    [
        "A game for children of 8 years and up.",
        "Take as many cards as you like.",
        "For example, a goat is worth 6 points here.",
        "Then, Maud pays 7 coins to raise a tent.",
        "The tiles must fit in a square of 5×5 tiles at most.",
        "Even if you have 3 keys, the door stays shut.",
    ],
)
def test_a_sentence_that_is_no_rule_yields_nothing(text):
    assert in_force(text) == []


@pytest.mark.parametrize(
    ("texts", "reason"),
    [
        (["Gain 3 [icon A] for each boat."], "icon"),
        (["Each goat is worth 6 points. However, it is worth 2 points in winter."], "exception"),
        (["You may keep at most 4 tools, unless you own the shed."], "exception"),
        (["Pay 1 coin for each card in excess."], None),
        (["Each goat is worth 6 points.", "Example: 3 goats are worth 20 points."], "example"),
        (["Each goat is worth 6 points.", "Each goat is worth 8 points."], "contradicted"),
    ],
)
def test_a_rule_that_the_book_does_not_bear_out_is_rejected(texts, reason):
    rules = derived(*texts).rules
    assert rules and {each.relation.rejected for each in rules} == {reason or "partly_read"}


def test_a_doubtful_digit_rejects_its_rule():
    text, doubt = "Each goat is worth 6 points.", Doubt("6", 19, 20, "digit")
    assert derived(text, doubts=(doubt,)).rules[0].relation.rejected == "doubt"


def test_an_example_becomes_a_case_and_may_settle_the_rounding():
    (rule,) = derived("Lose half of your coins.", "Example: with 7 coins, you lose 4.").rules
    assert rule.relation.rounding == "up"
    assert rule.recipe.cases[-1].expect == {"amount": 4}


def test_the_books_own_word_for_a_player_is_understood():
    acts = "Each baker takes a hat. Each baker draws a tile. Each baker chooses a shop."
    (rule,) = derived(acts, "With 3 bakers, use 9 ovens. With 4 bakers, use 11 ovens.").rules
    assert rule.says.en == "Ovens by players: 3 → 9, 4 → 11."


def test_the_books_text_is_never_a_blank_or_a_formula():
    (rule,) = derived("If {amount} or __import__('os') rains, each goat is worth 6 points.").rules
    assert Recipe(rule.recipe).mistakes == []
    assert rule.result((2,), {}) == {"amount": 12}


WORDS = """each player players 0 1 2 3 4 12 999999 -3 a the first third cards points coins per for
    every set pair of worth gets pay lose if or and more than at least most half rounded down tie
    wins game ends as many number equal to plus x divided by may not only up however example
    , . : ( ) / - + • chaque joueurs par au moins ne que moitié égalité à de [icon A]""".split()  # noqa: SIM905


@given(
    st.lists(st.lists(st.sampled_from(WORDS), max_size=14).map(" ".join), max_size=12),
    st.booleans(),
)
def test_nonsense_never_fails_and_yields_only_sound_recipes(texts, is_french):
    failures = []
    handler = logging.Handler()
    handler.emit = failures.append
    (log := logging.getLogger("referee.ingest.derive")).addHandler(handler)
    try:
        rules = derived(*texts, language="fr" if is_french else "en").rules
    finally:
        log.removeHandler(handler)
    assert not failures
    assert not [each for rule in rules for each in Recipe(rule.recipe).mistakes]
