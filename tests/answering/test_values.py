"""An answer's value is the direct answer to the question as it was worded."""

import json

import pytest

from referee import Referee
from referee.games import built_in
from referee.rules.results import ideas
from referee.text.gazetteer import listed
from tests.conftest import ROOT

SHOT = "astronuts: She attacks me with a 5 and I roll 3."
FULL = "astronuts: A small planet has 2 colonies."
RADAR = "galaxy-trucker: Speed trap, my engine strength is 6 and the slowest has 4."
BATTLE = "risk-2210: I attack with 6 5 2 and she defends with 4 3."
TIE = "risk-2210: attacker rolled a 5, my lone defender rolled a 5."
SCORES = "spyrium: Game over, I scored 53 and Pat scored 57."

QUESTIONS = [
    (SHOT, "Is it destroyed?", True),
    (SHOT, "Does it survive?", False),
    (SHOT, "Do I win?", False),
    (SHOT, "Does she win?", True),
    (SHOT, "Am I ok?", False),
    (SHOT, "Who wins?", None),
    (SHOT, "", None),
    ("astronuts: I attack with 5, she rolls 3.", "Does my ship survive?", True),
    ("astronuts: Elle m'attaque avec 5, je fais 3.", "Mon vaisseau n'est pas détruit ?", False),
    (FULL, "Can I add one?", False),
    (FULL, "Is it full?", True),
    (FULL, "Sam says I can add one and I say I can't. Am I right?", True),
    (FULL, "I think there's room but Sam disagrees. Is Sam right?", True),
    (RADAR, "How much do I pay?", 4),
    (RADAR, "What's my fine?", 4),
    (RADAR, "Do I pay anything?", True),
    (RADAR, "So I don't pay anything?", False),
    (RADAR, "Don't I have to pay?", True),
    (RADAR, "Is it 2 credits?", False),
    (RADAR, "Do I pay more than 3 credits?", True),
    (RADAR, "I say I owe 2 credits, Pete says 4. Am I right?", False),
    (RADAR, "I say I owe 2 credits, Pete says 4. Is Pete right?", True),
    (RADAR, "I say I owe 2 credits, Pete says 4. Am I wrong?", True),
    (RADAR, "I have 10 credits. How many credits do I have left?", 6),
    (RADAR, "I have 3 credits. Can I pay the fine?", False),
    (BATTLE, "How many units do I lose?", 0),
    (BATTLE, "How many units does she lose?", 2),
    (BATTLE, "How many does the defender lose?", 2),
    (TIE, "Does my unit survive?", True),
    (SCORES, "Did I win?", False),
    (SCORES, "Did Pat win?", True),
    ("astronuts:", "How many actions does a technology cost?", 4),
    ("astronuts:", "How many nuts does a technology cost?", 1),
    ("spyrium: J'ai 4£ et je retire un ouvrier avec 3 autres autour.", "Je gagne combien ?", 3),
    ("spyrium: J'ai 4£ et je retire un ouvrier avec 3 autres autour.", "J'ai combien en tout ?", 7),
]


@pytest.mark.parametrize(("situation", "question", "value"), QUESTIONS)
def test_the_value_follows_the_wording_in_ask_and_at_the_table(situation, question, value):
    game, _, told = situation.partition(":")
    referee, line = Referee(), f"{told} {question}".strip()
    for answer in (referee.ask(line, game), referee.table(game, new=True).say(line).answer):
        assert answer.ruling and repr(answer.value) == repr(value)


@pytest.mark.parametrize(
    "question",
    [
        "I attack with 6 5 2 and she defends with 4 3. Is she cross?",
        "I attack with 6 5 2 and she defends with 4 3. Ann says it is a rout. Is she right?",
    ],
)
def test_a_ruling_that_leaves_the_question_open_is_withdrawn(question):
    answer = Referee().ask(question, "risk-2210")
    assert (answer.status, answer.ruling, answer.value) == ("passages", None, None)
    assert "The defender loses 2" in answer.message


def test_a_claimed_result_is_no_input():
    told = "ambush, I have 6 single cannons all facing front. Ann says my strength is 6, I say 3."
    answer = Referee().ask(f"{told} Am I right?", "galaxy-trucker")
    assert answer.ruling.inputs == {"front": 6, "side_or_rear": 0} and answer.value is True


def test_the_question_outlives_two_questions_back():
    referee = Referee()
    answer = referee.ask("I attack her ship with my laser, does it survive?", "astronuts")
    assert answer.value is None and len(answer.missing) == 2
    assert referee.reply(referee.reply(answer, "2"), "6").value is True


def test_a_follow_up_keeps_the_question_unless_it_asks_its_own():
    table = Referee().table("astronuts", new=True)
    lines = ["I attack with a 5, does her ship survive?", "4", "and with the shield?"]
    assert [table.say(line).to_dict()["value"] for line in lines] == [None, False, True]
    assert table.say("I attack with 6, she rolls 2").answer.value is None


def test_the_table_knows_who_is_on_which_side():
    table = Referee().table("astronuts", new=True)
    table.say("players Ann, Bob and me")
    assert table.say("Ann attacks Bob with a 5, he rolls 3. Does Bob win?").answer.value is False


def test_a_command_words_no_question():
    answer = Referee().rule("astronuts.attack", {"attacker_roll": 5, "defender_roll": 6})
    assert answer.ruling and answer.to_dict()["value"] is None


def test_the_terminal_says_it_first_and_a_batch_has_it(run):
    full = "a small planet has 2 colonies, is it full?"
    said = run("ask", full, "--game", "astronuts").stdout
    assert said.startswith("Yes: ") and "No:" not in said
    radar = "radar, j'ai 6 de puissance et le plus lent 4, je paie combien ?"
    assert "\n4 : vous payez 4" in run("table", "galaxy-trucker", stdin=radar).stdout
    request = json.dumps({"q": full, "game": "astronuts"})
    assert json.loads(run("ask", "--batch", "-", stdin=request).stdout)["value"] is True


LOAD = """
format = 1
about = "load, charger"
cites = [{ quote = "The market pays 3 coins for each barrel of herrings." }]
inputs.barrels = { words = "barrel, tonneau, tonneaux" }
results = { fee = "barrels * 2", boat_sinks = "barrels > 5" }
verdicts = [{ say = { en = "You pay {fee} coins.", fr = "Vous payez {fee} pièces." } }]
cases = [{ given = { barrels = 1 }, expect = { fee = 2 } }]

[answers.boat_sinks]
opposite = "float, flotte"
"""


def test_an_own_checker_goes_by_its_names_its_blanks_and_its_words(home):
    referee = Referee()
    referee.ingest(ROOT / "tests/samples/harbour.md", "harbour")
    file = referee.new_checker("harbour", "The market pays", "load").path
    (home / file).write_text(LOAD, "utf-8")
    for question, value in [
        ("I load 6 barrels, how many coins do I pay?", 12),
        ("je charge 3 tonneaux, je paie combien ?", 6),
        ("I load 6 barrels, does the boat sink?", True),
        ("I load 6 barrels, does the boat float?", False),
        ("I load 6 barrels", None),
    ]:
        answer = referee.ask(question, "harbour")
        assert answer.ruling and repr(answer.value) == repr(value), question
    (home / file).write_text(LOAD.replace("answers.boat_sinks", "answers.sinks"), "utf-8")
    assert [each.key for each in referee.own_checkers("harbour")[0].mistakes] == ["answers.sinks"]


@pytest.mark.parametrize("game", built_in().values(), ids=built_in())
def test_the_declarations_name_what_exists(game):
    for id, results in game.digest.results.items():
        assert {*results.players} <= game.checkers[id].inputs.keys()
        assert {*listed(",".join(results.one_of))} <= game.digest.words.things.keys()
        for each in results.answers:
            said = listed(f"{each.unit}, {each.words}, {each.opposite}")
            assert said or each.good is not None
            assert {word[1:] for word in said if word[0] == "@"} <= ideas().keys()
