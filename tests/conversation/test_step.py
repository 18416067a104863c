"""The one step behind `Referee.reply` and a sitting."""

import subprocess
import sys
from copy import deepcopy

import pytest

from referee import Referee, Sitting, UsageError
from referee.answering.rulebooks import Rulebooks
from referee.conversation.context import Context
from referee.conversation.handlers import HANDLERS
from referee.conversation.state import Conversation, State
from referee.conversation.step import step
from referee.library.home import Library

ATTACK = "I attack with a 5"


def test_a_step_gives_a_new_state_and_leaves_the_old_one(home):
    before = Conversation(state=State("astronuts"))
    copy = deepcopy(before)
    after, reply = step(Context(Rulebooks(Library(home)), before), "I have the laser", HANDLERS)
    assert (reply.status, after.state.facts) == ("done", {"me": {"technologies": ["red"]}})
    assert before == copy and not home.exists()


@pytest.mark.parametrize("text", ["4", "a four", "2+2", "he rolled 4", "4 with the shield", "9"])
def test_a_reply_gets_the_same_answer_alone_and_at_the_table(sit, text):
    referee = Referee()
    alone = referee.reply(referee.ask(ATTACK, "astronuts"), text)
    assert alone.status in ("ruling", "invalid")
    at_table = sit("astronuts", ATTACK).say(text).answer
    assert alone.to_dict() | {"question": None} == at_table.to_dict()


@pytest.mark.parametrize("text", ["cancel", "who goes first?", "3 or 4", "", "9" * 3000])
def test_a_programs_reply_is_never_a_command_or_a_new_question(text):
    referee = Referee()
    asked = referee.ask(ATTACK, "astronuts")
    copy = deepcopy(asked)
    answer = referee.reply(asked, text)
    assert (answer.status, answer.game) == ("invalid", "astronuts") and answer.message
    assert asked == copy


def test_a_programs_reply_keeps_the_language_and_fills_the_first_prompt():
    referee = Referee()
    asked = referee.rule("astronuts.colony_room", lang="fr")
    assert referee.reply(asked, "2").status == "invalid"  # the planet's size, not its colonies
    answer = referee.reply(asked, "it is the large one")
    assert (answer.understood.inputs, answer.language) == ({"planet": "large"}, "fr")


def test_a_programs_reply_reads_no_file(tmp_path):
    (ship := tmp_path / "ship.txt").write_text("II", "utf-8")
    referee = Referee()
    asked = referee.rule("galaxy-trucker.draw_ship")
    assert referee.reply(asked, "II").status == "ruling"
    assert referee.reply(asked, f"@{ship}").status == "invalid"


def test_a_programs_mistakes_are_raised():
    referee = Referee()
    with pytest.raises(UsageError, match="no game"):
        referee.reply(referee.ask("when does the game end?"), "narnia")
    with pytest.raises(UsageError, match="asked for nothing"):
        referee.reply(referee.fate(3, 4), "who starts?")


def test_a_reply_loads_only_the_handlers_of_replies():
    probe = (
        "import sys; from referee import Referee; referee = Referee();"
        "assert referee.reply(referee.rule('astronuts.attack', {'attacker_roll': 5}), '4').ruling;"
        "print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True)
    loaded = {name.removeprefix("referee.conversation.") for name in done.stdout.split()}
    assert "replies" in loaded
    assert not loaded & {"handlers", "commands", "questions", "score_sheet", "turn.turns", "saving"}


def test_a_program_may_open_a_sitting_itself():
    referee = Referee()
    sitting = Sitting(referee, "astronuts", True, 7)
    assert sitting.referee is referee and isinstance(referee.table(), Sitting)
    assert sitting.say("roll 2d6").dice == referee.table(new=True, seed=7).say("roll 2d6").dice


@pytest.mark.parametrize("line", ["jai le laser", "ive got the laser", "I hav teh laser"])
def test_a_fact_may_be_in_text_message_spelling(sit, line):
    assert sit("astronuts", line).state.facts == {"me": {"technologies": ["red"]}}


@pytest.mark.parametrize("name", ["JR", "Ms", "P1"])
def test_a_players_name_is_neither_spelt_out_nor_split(sit, name):
    sitting = sit("galaxy-trucker", f"players {name} and Ann", f"{name} has 3 engines")
    assert sitting.state.facts == {name: {"engines": 3}}


def test_undo_names_the_line_that_a_reply_completed(sit):
    sitting = sit("astronuts", "players Ann and Bob", "she has the laser", "Ann")
    assert sitting.say("undo").message == "Undone: she has the laser … Ann"


def test_a_refused_line_leaves_another_game_as_it_was(sit):
    sitting = sit("galaxy-trucker", "Ann has 3 engines", "game spyrium")
    assert sitting.say("galaxy trucker, Ann has 5 engines and 9 aliens").refused
    sitting.say("game galaxy-trucker")
    assert sitting.state.facts == {"Ann": {"engines": 3}}
