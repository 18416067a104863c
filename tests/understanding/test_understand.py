"""Players' words, from the question to the checker's inputs."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee import Referee
from referee.games import built_in
from referee.text.utterance import Utterance, grammar
from referee.understanding import understand
from referee.understanding.reader import reader_of

ASTRONUTS = built_in()["astronuts"]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("j'ai fait un 5 puis un 2", [5, 2]),
        ("soixante-quatorze, then twenty-one", [74, 21]),
        ("6-4-1 vs 5,5", [6, 4, 1, 5, 5]),
        ("double six", [6, 6]),
        ("two 5s and a 3", [5, 5, 3]),
        ("12pts au 4e tour", [12, 4]),
        ("roll a d8: -2 or 2.5", [-2, 2.5]),
    ],
)
def test_numbers_are_found_however_they_are_typed(text, numbers):
    assert [each.value for each in reader_of(ASTRONUTS).tag(Utterance(text)).typed] == numbers


@pytest.mark.parametrize(
    ("text", "meant", "not_meant"),
    [
        ("Ann has 5 and I have 2 more", 7, 10),
        ("j'en ai 8, lui 3 de moins", 5, 24),
        ("she has 8 and I have half that", 4, 2),
        ("j'en ai 4 et lui le double", 8, 6),
        ("3 pairs", 6, 5),
        ("5 here and 3 stacks of 4", 12, 15),
        ("half a dozen crew", 6, 12),
        ("the second to last round", 1, 2),
        ("je suis à sec", 0, 1),
    ],
)
def test_a_number_that_is_only_meant_is_a_candidate(text, meant, not_meant):
    found = [each.value for each in reader_of(ASTRONUTS).tag(Utterance(text)).mentions]
    assert meant in found
    assert not_meant not in found


@pytest.mark.parametrize("id", built_in())
def test_each_name_of_a_games_thing_is_found_when_typed(id):
    reader = reader_of(built_in()[id])
    for thing, names in reader.vocabulary.labels.items():
        for name in names:
            assert any(thing in token.things for token in reader.tag(Utterance(name)).tokens), name


def test_each_phrase_of_the_grammar_is_found_in_either_language():
    """Though "a" alone is a number in English and none in French, "il y a" holds it."""
    for mark, names in grammar().labels.items():
        for name, start in product(names, ("which was ", "alors que ")):
            if " " in name:
                tokens = reader_of(ASTRONUTS).tag(Utterance(start + name)).tokens[2:]
                assert any(mark in token.marks for token in tokens), start + name


def test_an_article_typed_with_no_apostrophe_comes_off():
    tokens = reader_of(built_in()["risk-2210"]).tag(Utterance("je tiens lafrique")).tokens
    assert "africa" in tokens[-1].things


@pytest.mark.parametrize(
    ("game", "question", "checker", "inputs"),
    [
        (
            "astronuts",
            "she defends with a 2, my attack die is a 4",
            "attack",
            {"attacker_roll": 4, "defender_roll": 2},
        ),
        (
            "astronuts",
            "Nina m'attaque avec un 5, je fais 4",
            "attack",
            {"attacker_roll": 5, "defender_roll": 4},
        ),
        (
            "astronuts",
            "round 3, I declared 4, rolled a 2 and rerolled it into a 6. How many actions?",
            "actions",
            {"declared": 4, "roll": 6},
        ),
        ("galaxy-trucker", "union wages for 5 humans and 2 aliens", "union_ship", {"crew": 7}),
        (
            "galaxy-trucker",
            "aliens illégaux : je n'en ai aucun, quelle amende ?",
            "illegal_aliens",
            {"aliens": 0},
        ),
        ("risk-2210", "starting units for me and three friends?", "setup", {"players": 4}),
        (
            "risk-2210",
            "j'attaque avec 5, 5 et 1, elle défend avec 6 et 2",
            "battle",
            {"attacker": (5, 5, 1), "defender": (6, 2)},
        ),
        (
            "spyrium",
            "I take money, 5 workers around the card including mine",
            "earn",
            {"other_workers": 4},
        ),
        (
            "solenia",
            "tuile des paires, 2 de nuit et 4 de jour",
            "pair_tile",
            {"day": 4, "night": 2},
        ),
    ],
)
def test_a_situation_gives_its_inputs(game, question, checker, inputs):
    situation = understand(Utterance(question), built_in()[game])
    assert (situation.checker, situation.inputs, situation.unsure) == (checker, inputs, [])


@pytest.mark.parametrize(
    ("question", "status", "missing"),
    [
        ("How does an attack work?", "passages", []),
        ("I attack and rolled a 5, is it destroyed?", "needs_input", ["defender_roll"]),
        ("I attack with a 7 and she defends with a 2", "invalid", []),
    ],
)
def test_it_rules_only_when_it_can(question, status, missing):
    answer = Referee().ask(question, "astronuts")
    assert (answer.status, answer.missing) == (status, missing)


def test_a_question_back_cites_no_table_that_only_shares_its_numbers():
    answer = Referee().ask("J'attaque avec 7 5 3, et il défend", "risk-2210")
    assert answer.missing
    assert not [each for each in answer.citations if "region-values" in each.id]


ODD = [
    "NaN",
    "9" * 50,
    "-",
    "1.",
    "²",
    "٣",
    "🎲",
    '"',
    "*",
    "NEAR(",
    "[/b]",
    "\x1b[2J",
    "\ud800",
    "d",
    "et",
]
WORDS = [
    "attack",
    "fate",
    "contre",
    "5",
    "un",
    "each",
    "no",
    "dont",
    "Léa",
    ",",
    "1000000",
    "-3",
    "x",
]


@given(
    st.lists(st.sampled_from(ODD + WORDS) | st.text(max_size=6), max_size=30),
    st.sampled_from([None, *built_in()]),
)
def test_any_text_gets_an_answer(words, game):
    answer = Referee().ask(" ".join(words), game)
    assert answer.ruling or answer.citations or answer.message
    assert answer.to_dict()["status"] == answer.status
