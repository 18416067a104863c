"""Galaxy Trucker: each player's ship and numbers."""

import pytest

CREWS = ("players Ann, Bob and me", "Ann has 5 engines and 6 crew, Bob has 3 engines")
SHOT = "heavy fire from the left, 8"


def each(reply, key):
    return {player: own.answer.ruling.result[key] for player, own in reply.each.items()}


def test_one_card_resolves_for_everybody_and_keeps_what_it_asked(sit):
    sitting = sit("galaxy-trucker", *CREWS)
    assert sitting.say("speed trap for everybody").prompt.startswith("You:")
    assert each(sitting.say("7"), "credits") == {"Ann": 4, "Bob": 0, "me": 8}
    assert each(sitting.say("carte radar"), "credits") == {"Ann": 4, "Bob": 0, "me": 8}


def test_a_players_own_word_counts_in_finding_the_slowest(sit):
    sitting = sit("galaxy-trucker", *CREWS, "I have 1 engine")
    assert sitting.say("rule speed_trap me engines=9").answer.ruling.inputs["slowest"] == 3


def test_a_prize_names_its_winner(sit):
    lines = ["players Ann and Bob", "round 2", "Ann has 2 connectors, Bob has 1 connector"]
    assert "2 (Bob)" in sit("galaxy-trucker", *lines).say("card prettiest ship").headline


@pytest.mark.parametrize("way", ["line", "lines", "file"])
def test_a_ship_is_typed_or_read_from_a_file(sit, tmp_path, way):
    file = tmp_path / "mon vaisseau.txt"
    file.write_text("I\r\n5 ..G..\r\n", "utf-16")
    lines = {
        "line": ["Ann's ship: I; 5 ..G.."],
        "lines": ["vaisseau de Ann", "I", "5 ..G..", ""],
        "file": [f"ship Ann @{file}"],
    }
    reply = sit("galaxy-trucker", "players Ann and Bob", *lines[way]).say("rule ship_strength Ann")
    assert reply.answer.ruling.result["cannons"] == 1


def test_a_mistyped_ship_leaves_the_old_one(sit):
    sitting = sit("galaxy-trucker", "my ship: II", "my ship:", "IV")
    assert sitting.say("").refused
    assert sitting.say("my ship @no-such-file").refused
    assert (sitting.state.facts["me"]["ship"], sitting.state.asked) == ("II", None)


def test_damage_carries_on_but_not_from_a_what_if(sit):
    sitting = sit("galaxy-trucker", "players Ann and Bob", "Ann's ship: II", "Bob's ship: I")
    sitting.say(f"what if {SHOT}")
    assert each(sitting.say(SHOT), "destroyed")["Ann"] == [[8, 4]]
    assert each(sitting.say("and with 7?"), "destroyed")["Ann"] == [[7, 5]]
    assert each(sitting.say(SHOT), "destroyed")["Ann"] == [[8, 5]]


def test_numbers_that_damage_may_have_changed_are_asked_again(sit):
    sitting = sit("galaxy-trucker", "my ship: II", "I have 4 engines", SHOT)
    assert sitting.say("card double open space for me").missing == ["engines"]


def test_a_cards_own_effect_is_merged_with_the_tables(sit):
    lines = ["my ship: II", "piercing projectiles is in force", "dead zone in force, column 6"]
    reply = sit("galaxy-trucker", *lines).say("card explosive goods row=8 column=5")
    in_force = ["explosive_goods", "piercing_projectiles", "dead_zone"]
    assert reply.answer.ruling.inputs["in_force"] == in_force


def test_a_follow_up_sets_a_card_aside_with_its_column(sit):
    sitting = sit("galaxy-trucker", "my ship: II", "dead zone in force, column 6")
    assert sitting.say(SHOT).answer.ruling.inputs["dead_column"] == 6
    inputs = sitting.say("and without the dead zone?").answer.ruling.inputs
    assert (inputs["in_force"], inputs.get("dead_column")) == ([], None)


@pytest.mark.parametrize(
    "line", ["goods tax for Zed", "card goods tax for zed", "card goods tax for Zed"]
)
def test_a_card_for_someone_who_is_not_playing_is_refused(sit, line):
    sitting = sit("galaxy-trucker", "players Ann and Bob", "everybody has 3 goods")
    reply = sitting.say(line)
    assert reply.refused and reply.headline.startswith("Zed is not at the table")
    assert list(sitting.say("goods tax for all ships").each) == ["Ann", "Bob"]


def test_humans_and_aliens_add_up_to_the_crew(sit):
    sitting = sit("galaxy-trucker", "players Ann and Bob", "Ann has 2 humans and 1 alien")
    assert "crew" not in sitting.say("union ship for Ann").missing
    sitting.say("Ann loses 1 human")
    assert sitting.state.facts["Ann"]["crew"] == 2


@pytest.mark.parametrize(
    ("whom", "credits"),
    [("Ann and Bob", {"Ann": 4, "Bob": 3}), ("everybody but Ann", {"Bob": 3, "Cy": 3})],
)
def test_a_card_falls_on_those_who_are_named(sit, whom, credits):
    lines = ["players Ann, Bob, Cy", "everybody has 3 goods", "Ann has 4 goods"]
    assert each(sit("galaxy-trucker", *lines).say(f"goods tax for {whom}"), "credits") == credits


def test_a_new_round_has_new_ships_and_new_cards(sit):
    lines = ["round 1", "my ship: II", "I have 4 goods", "piercing projectiles is in force"]
    assert sit("galaxy-trucker", *lines, "round 2").state.facts == {"": {"round": 2}}


def test_a_card_that_bears_on_engines_has_them_asked_again(sit):
    sitting = sit("galaxy-trucker", "I have 4 engines", "somersault is in force")
    assert sitting.say("double open space for me").missing == ["engines"]


def test_a_lost_component_may_have_been_a_cabin(sit):
    sitting = sit("galaxy-trucker", "my ship: II", "I have 4 crew", SHOT)
    assert sitting.say("union ship for me").missing == ["crew"]


def test_a_loss_is_taken_from_the_number_that_the_ruling_used(sit):
    sitting = sit("galaxy-trucker", "I have 4 crew and 6 engines", "rule crew_limit me crew=9")
    assert sitting.state.facts["me"]["crew"] == 6


def test_a_question_about_everybodys_card_changes_nothing(sit):
    lines = ["players Ann and Bob", "everybody has 2 engines and 5 crew"]
    sitting = sit("galaxy-trucker", *lines, "crew limit for everybody?")
    assert sitting.state.facts["Ann"]["crew"] == 5


@pytest.mark.parametrize("line", ["and with 7?", "and Bob?"])
def test_a_connector_is_asked_about_for_each_component_that_is_hit(sit, line):
    lines = ["players Ann and Bob", "Ann's ship: II", "Bob's ship: II"]
    sitting = sit("galaxy-trucker", *lines, "small meteor from the left, 8 for Ann", "yes")
    assert sitting.say(line).missing == ["open_connector"]


def test_a_follow_up_uses_a_ship_that_was_typed_since(sit):
    sitting = sit("galaxy-trucker", "my ship: II", SHOT, "my ship: III")
    assert sitting.say("and with 7?").answer.ruling.inputs["ship"] == "III"


def test_a_whole_shot_is_played_though_a_what_if_is_still_open(sit):
    sitting = sit("galaxy-trucker", "my ship: II", "what if small meteor from the left, 8", SHOT)
    assert sitting.state.facts["me"]["ship"] != "II"


def test_a_shot_asks_each_player_for_a_ship(sit):
    sitting = sit("galaxy-trucker", "players Ann and Bob", SHOT, "II")
    assert list(sitting.say("I").each) == ["Ann", "Bob"]


def test_a_follow_up_with_another_players_number_turns_to_that_player(sit):
    sitting = sit("galaxy-trucker", *CREWS, "I have 4 engines", "speed trap for Ann")
    reply = sitting.say("and if Bob has 7 engines?")
    assert reply.answer.ruling.inputs == {"engines": 7, "slowest": 4}
    assert reply.notes == ["This is for Bob."]


def test_the_slowest_is_not_taken_from_the_table_when_the_question_changes_it(sit):
    sitting = sit("galaxy-trucker", *CREWS, "I have 4 engines")
    assert "slowest" in sitting.say("speed trap, what does Ann pay if Bob has 1 engine?").missing


def test_one_players_number_does_not_answer_for_another(sit):
    sitting = sit("galaxy-trucker", "players Ann and Bob", "goods tax for everybody")
    assert (sitting.say("Bob 3").refused, sitting.state.facts) == (True, {})
