"""What a ruling takes from the state, questions back and follow-ups."""

import shutil

import pytest

from referee import Referee
from tests.conftest import ROOT

ARMED = ("players Ann, Bob and me", "I have the power laser", "Bob has the shield")
ATTACK = "I attack Bob with a 5, he rolls 5"


def inputs(reply):
    return reply.answer.ruling.inputs


@pytest.mark.parametrize(
    ("line", "taken"),
    [
        (ATTACK, {"power_laser": "me", "mega_shield": "Bob"}),
        ("j'attaque Ann avec un 5, elle fait 5", {"power_laser": "me"}),
        ("Ann attacks Bob with a 5, he rolls 5", {"mega_shield": "Bob"}),
        ("Bob attacks me with a 5, I roll 5", {}),
        ("Bob m'attaque avec un 5, je fais 5", {}),
        ("I am attacked by Bob, he rolls 5 and I roll 5, is my ship destroyed?", {}),
    ],
)
def test_only_the_attackers_laser_and_the_defenders_shield_count(sit, line, taken):
    reply = sit("astronuts", *ARMED).say(line)
    assert {each.input: each.owner for each in reply.taken} == taken
    assert {name for name, value in inputs(reply).items() if value is True} == {*taken}


@pytest.mark.parametrize(("who", "destroyed"), [("Ann", True), ("Bob", False)])
def test_an_unclear_defender_is_asked_for(sit, who, destroyed):
    sitting = sit("astronuts", *ARMED)
    asked = sitting.say("I attack with a 5, she rolls 5")
    assert (asked.status, asked.prompt) == ("needs_input", "Who defends: Ann or Bob?")
    assert sitting.say(who).answer.ruling.result == {"destroyed": destroyed}


def test_nobody_is_asked_for_where_it_changes_nothing(sit):
    reply = sit("astronuts", *ARMED[:2]).say("I attack with a 5, she rolls 5")
    assert reply.answer.ruling.result == {"destroyed": True}


def test_the_questions_own_words_override_the_state(sit):
    reply = sit("astronuts", *ARMED).say("I attack Ann with a 5 without the laser, she rolls 5")
    assert (reply.taken, reply.answer.ruling.result) == ([], {"destroyed": False})


@pytest.mark.parametrize(
    ("line", "changed"),
    [
        ("and without the shield?", {"mega_shield": False}),
        ("et sans le laser ?", {"power_laser": False}),
        ("and with the laser instead of the shield?", {"mega_shield": False}),
        ("and if I roll 2 instead of 5?", {"attacker_roll": 2}),
        ("et si je fais 2 ?", {"attacker_roll": 2}),
        ("what if he rolls 2", {"defender_roll": 2}),
        ("and if Bob rolls 1 and I roll 3?", {"attacker_roll": 3, "defender_roll": 1}),
    ],
)
def test_a_follow_up_changes_only_what_it_names(sit, line, changed):
    sitting = sit("astronuts", *ARMED)
    first = inputs(sitting.say(ATTACK))
    assert inputs(sitting.say(line)) == first | changed


def test_a_follow_up_that_could_be_either_die_is_asked_about(sit):
    sitting = sit("astronuts", *ARMED, ATTACK)
    assert sitting.say("and with 3?").status == "needs_input"
    assert inputs(sitting.say("defender"))["defender_roll"] == 3


def test_a_missing_value_is_asked_for_until_it_is_possible(sit):
    sitting = sit("astronuts", *ARMED)
    assert sitting.say("I attack Bob with a 5").missing == ["defender_roll"]
    wrong = sitting.say("7")
    assert (wrong.status, wrong.prompt) == ("invalid", "The defender's die?")
    assert inputs(sitting.say("a four"))["defender_roll"] == 4


def test_a_new_question_is_not_taken_for_the_reply(sit):
    sitting = sit("astronuts", "attack 5")
    assert sitting.say("state").prompt == "The defender's die?"
    reply = sitting.say("what does the time warp do?")
    assert (reply.status, reply.prompt) == ("passages", None)


def test_fate_holds_until_the_turn_ends(sit):
    sitting = sit("astronuts", "fate 3 5")
    taxed = sitting.say("rule cost action=colonise")
    assert (taxed.taken[0].value, taxed.answer.ruling.result["nuts"]) == ("3-5", 2)
    sitting.say("fin du tour")
    assert sitting.say("rule cost action=colonise").answer.ruling.result["nuts"] == 1


def test_why_gives_the_last_ruling_again_and_more_goes_on_to_the_end(sit):
    sitting = sit("astronuts", *ARMED)
    ruled = sitting.say(ATTACK)
    assert sitting.say("more").answer.citations == ruled.answer.citations[:2]
    assert sitting.say("pourquoi ?").answer.ruling == ruled.answer.ruling
    assert sitting.say("more").answer is None


def test_a_game_that_only_has_text(sit, tmp_path):
    book = tmp_path / "moths.md"
    book.write_text(
        "# Moth Market\n\n## Selling\n\nA lantern sells for three coins at dusk.\n\n"
        "## Weather table\n\n| d6 | Result |\n|---|---|\n| 1-2 | Fog: nobody may sell. |\n"
        "| 3-4 | Drizzle: a wick costs double. |\n| 5-6 | Clear sky: draw a moth. |\n\n"
        "## Winning\n\nWhoever has the most moths after six nights wins.\n",
        "utf-8",
    )
    Referee().ingest(book, "moths")
    sitting = sit("moths")
    assert "three coins" in sitting.say("what does a lantern sell for?").answer.citations[0].text
    assert "six nights" in sitting.say("and who wins?").answer.citations[0].text
    assert "Drizzle" in sitting.say("I rolled a 4 on the weather table").headline
    assert "Clear sky" in sitting.say("and if I roll 6?").headline
    assert sitting.say("roll weather").answer.ruling.result["table"] == "Weather table"


@pytest.mark.parametrize("line", ["who goes first", "first player", "2 ships 3"])
def test_a_number_is_not_picked_out_of_other_words(sit, line):
    assert sit("astronuts", "attack 5").say(line).status != "ruling"


def test_a_follow_up_with_no_subject_leans_on_the_look_up(sit):
    reply = sit("astronuts", "how does an attack work?").say("and if I roll 5?")
    assert "astronuts.attack" in reply.answer.citations[0].rules


def test_dice_that_are_rolled_by_name_answer_the_question(sit):
    sitting = sit("risk-2210", "rule battle attacker=6,4")
    assert sitting.say("roll").refused  # Risk has two sorts of dice
    reply = sitting.say("roll 2d8")
    assert inputs(reply)["defender"] == reply.dice


def test_a_follow_up_may_change_the_defender(sit):
    reply = sit("astronuts", *ARMED, ATTACK).say("and against Ann?")
    assert inputs(reply) == {"attacker_roll": 5, "defender_roll": 5, "power_laser": True}


def test_nothing_is_left_of_an_attack_once_the_sides_swap(sit):
    sitting = sit("astronuts", *ARMED, ATTACK, "and if Bob attacks me with a 3?")
    assert inputs(sitting.say("2")) == {"attacker_roll": 3, "defender_roll": 2}


def test_a_reply_goes_to_the_player_that_it_names(sit):
    sitting = sit("astronuts", *ARMED, "I attack Bob with a 5")
    assert sitting.say("Ann 3").refused
    assert sitting.say("I rolled 4").missing == ["defender_roll"]
    assert inputs(sitting.say("Bob 3"))["attacker_roll"] == 4


@pytest.mark.parametrize(
    "line",
    [
        "and if Ann rolls 2?",
        "and if I gain 2?",
        "and if I roll 3 or 4?",
        "and with only the laser?",
        "and without the laser and the shield?",
    ],
)
def test_an_unclear_follow_up_is_refused_and_the_situation_stays(sit, line):
    sitting = sit("astronuts", *ARMED, ATTACK)
    assert sitting.say(line).refused
    assert inputs(sitting.say("and if I roll 2?"))["defender_roll"] == 5


@pytest.mark.parametrize(
    ("line", "changed"),
    [
        ("and with Europe?", {"regions": ["asia", "europe"]}),
        ("and with Europe instead?", {"regions": ["europe"]}),
        ("and with Europe instead of Asia?", {"regions": ["europe"]}),
        ("and without stations?", {"stations": 0}),
    ],
)
def test_a_follow_up_adds_replaces_or_takes_away(sit, line, changed):
    sitting = sit("risk-2210")
    first = inputs(sitting.say("rule income territories=20 regions=asia stations=2"))
    assert inputs(sitting.say(line)) == first | changed


@pytest.mark.parametrize(
    ("reply", "spot"),
    [("entre deux places vides", "two_gaps"), ("between two empty slots", "two_gaps")],
)
def test_an_option_is_taken_in_the_words_that_offered_it(sit, reply, spot):
    answer = sit("spyrium", "rule place_worker").say(reply).answer
    assert (answer.ruling or answer.understood).inputs["spot"] == spot


def test_the_one_of_the_large_one_is_no_number(sit):
    reply = sit("astronuts", "rule colony_room").say("the large one")
    assert (reply.answer.understood.inputs, reply.missing) == ({"planet": "large"}, ["colonies"])


def test_own_checkers_and_dice_tables_are_listed_completed_and_followed_up(sit, harbour, home):
    Referee().ingest(harbour, "harbour")
    shutil.copy(ROOT / "tests/samples/own-checkers/sale.checker.toml", home / "corpus" / "harbour")
    sitting = sit("harbour")
    assert {"sale", "roll"} <= {id for id, _ in sitting.say("rule").rows}
    assert {("sale", 0), ("roll", 0)} <= {*sitting.complete("rule ")}
    sitting.say("rule sale")
    assert inputs(sitting.say("I sell 3 barrels")) == {"barrels": 3}
    assert inputs(sitting.say("and with 5 barrels?")) == {"barrels": 5}
    assert sitting.say("rule roll").missing == ["roll"]
    assert inputs(sitting.say("roll"))["roll"] in range(1, 7)
    assert inputs(sitting.say("and with 6?")) == {"table": "Storm table", "roll": 6}
