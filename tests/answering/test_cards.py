import pytest

from referee import Referee
from referee.games import built_in

CARDS = [
    (game.id, id, rule)
    for game in built_in().values()
    for id, rule in game.digest.rules.items()
    if rule.kind == "card"
]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_each_card_is_reached_by_its_title_even_misspelt(language):
    referee = Referee()
    for game, id, rule in CARDS:
        title = rule.title[language]
        for name in (title, title[:4] + title[5:]):
            assert referee.card(name, game=game).citations[0].id == f"{game}.{id}", name


@pytest.mark.parametrize(
    ("name", "asked", "language"),
    [
        ("vaisseau syndiqué", None, "fr"),
        ("vaisseau syndique", None, "fr"),
        ("épave", None, "fr"),
        ("vaisseau syndiqué", "en", "en"),
        ("union ship", None, "en"),
        ("indemnity", None, "en"),
        ("order-bonus", None, "en"),
    ],
)
def test_a_card_is_shown_in_the_language_of_its_name(name, asked, language):
    assert Referee().card(name, lang=asked).language == language


@pytest.mark.parametrize("language", ["en", "fr"])
def test_each_title_gets_its_language(language):
    referee = Referee()
    for game, _, rule in CARDS:
        if rule.title.fr != rule.title.en:
            assert referee.card(rule.title[language], game=game).language == language, rule.title


def test_a_description_finds_a_card_and_says_that_it_is_no_name():
    answer = Referee().card("pay one credit for every block of cargo that I carry")
    assert answer.understood.checker == "galaxy-trucker.goods_tax"
    assert answer.message.startswith("No card has that name")


def test_the_inputs_tell_cards_of_like_name_apart():
    assert Referee().card("tax", {"goods": 3}).ruling.checker == "galaxy-trucker.goods_tax"


def test_a_lost_digit_is_asked_for():
    answer = Referee().card("illegal aliens", {"aliens": 3})
    assert answer.missing == ["illegal_aliens_fine_3"]
    assert Referee().reply(answer, "eight").ruling.result["credits"] == 8
