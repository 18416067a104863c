"""Reading a reply as the value of one input."""

from itertools import product

import pytest

from referee.games import built_in
from referee.rules.inputs import Choice
from referee.text.utterance import Utterance
from referee.understanding.replies import is_listing, is_short, read_reply


def read(input, reply, **options):
    id, checker, name = input.split(".")
    game = built_in()[id]
    input = game.checker(checker).inputs[name]
    return read_reply(Utterance(reply), game, checker, input, **options)


@pytest.mark.parametrize(
    ("input", "reply", "value"),
    [
        ("astronuts.attack.defender_roll", "a four", 4),
        ("astronuts.attack.defender_roll", "il a fait un 6", 6),
        ("astronuts.attack.defender_roll", "2 + 3", 5),
        ("astronuts.attack.power_laser", "oui, je l'ai", "oui"),
        ("astronuts.game_end.nuts_left", "aucun", 0),
        ("astronuts.colony_room.planet", "la grosse", "large"),
        ("risk-2210.battle.defender", "six and four", [6, 4]),
        ("risk-2210.income.regions", "l'Asie et l'Europe", ["asia", "europe"]),
    ],
)
def test_a_reply_gives_its_value(input, reply, value):
    assert read(input, reply) == value


@pytest.mark.parametrize("lenient", [False, True])
@pytest.mark.parametrize(
    ("input", "reply"),
    [
        ("astronuts.attack.defender_roll", "3 or 4"),
        ("astronuts.colony_room.planet", "not the big one"),
        ("risk-2210.income.regions", "asia, narnia"),
    ],
)
def test_an_unclear_reply_is_left_for_the_checker_to_refuse(input, reply, lenient):
    assert read(input, reply, lenient=lenient) == reply


def test_a_number_after_unknown_words_counts_only_in_a_line_known_to_be_the_reply():
    reply = "well apparently 4"
    assert read("astronuts.attack.defender_roll", reply) == reply
    assert read("astronuts.attack.defender_roll", reply, lenient=True) == 4


@pytest.mark.parametrize("id", built_in())
def test_a_reply_in_an_options_own_words_is_that_option(id):
    game = built_in()[id]
    choices = [
        (f"{id}.{checker.id}.{input.name}", input.kind.options)
        for checker in game.checkers.values()
        for input in checker.inputs.values()
        if isinstance(input.kind, Choice)
    ]
    assert choices
    for input, options in choices:
        for option, language in product(options, ("fr", "en")):
            assert read(input, game.word_for(option, language)) == option


@pytest.mark.parametrize(
    ("line", "short", "listing"),
    [
        ("a four", True, True),
        ("6 5 4 3 2", True, True),
        ("Asia, Europe and North America", False, True),
        ("who starts", False, False),
        ("4?", False, False),
    ],
)
def test_a_question_or_a_sentence_is_not_taken_for_a_reply(line, short, listing):
    assert (is_short(Utterance(line)), is_listing(Utterance(line))) == (short, listing)
