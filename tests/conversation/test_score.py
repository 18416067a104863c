"""Final score sheets."""


def test_spyrium_adds_up_each_line_and_names_the_winner(sit):
    sitting = sit("spyrium", "score", "Ann and Bob", "30", "4+5", "9, 3", "41")
    assert sitting.say("abc").refused
    assert sitting.say("how many rounds are there in a game?").prompt.startswith("Bob:")
    sitting.say("5")
    reply = sitting.say("none")
    assert (reply.message, reply.rows) == ("Winner: Ann.", [("Ann", "49"), ("Bob", "46")])
    assert reply.prompt is None


def test_risk_asks_for_its_tie_breaks(sit):
    lines = ["players Ann and Bob", "score", "15", "asia, europe", "2", "yes", "29", "-", "-"]
    reply = sit("risk-2210", *lines, "5", "5", "3").say("8")
    assert (reply.message, reply.rows) == ("Winner: Bob.", [("Ann", "29"), ("Bob", "29")])


def test_solenia_leaves_a_tie_unbroken(sit):
    sheet = ["20", *["-"] * 8]
    reply = sit("solenia", "joueurs Léa et Tom", "décompte", *sheet, *sheet[:-1]).say("non")
    assert reply.message.startswith("Égalité : Léa et Tom")


def test_a_line_can_be_taken_back(sit):
    sitting = sit("spyrium", "players Ann and Bob", "score", "300")
    assert "score track" in sitting.say("undo").prompt
    assert sitting.state.sheet.lines == {}


def test_a_list_that_is_only_half_understood_is_asked_again(sit):
    sitting = sit("risk-2210", "players Ann and Bob", "score", "10")
    assert sitting.say("asia, narnia").refused


def test_a_dash_skips_a_line_that_is_a_number(sit):
    assert sit("spyrium", "players Ann", "score", "30", "-").say("-").rows == [("Ann", "30")]


def test_a_tie_break_is_asked_of_one_player(sit):
    sitting = sit("risk-2210", "players Ann and Bob", "score", "9", "-", "-", "9", "-")
    assert sitting.say("-").prompt.startswith("Ann: Your Energy, to break the tie?")


def test_a_solo_sheet_ends_with_its_rating(sit):
    reply = sit("solenia", "players Ann", "score", "20", *["-"] * 7).say("-")
    assert (reply.answer.ruling.checker, reply.rows) == ("solenia.solo_rating", [("Ann", "20")])
    assert reply.headline == reply.answer.ruling.verdict


def test_a_line_for_another_player_is_refused(sit):
    sitting = sit("spyrium", "players Ann and Bob", "score")
    assert sitting.say("Bob 30").refused
    assert sitting.say("cancel").message == "The score sheet is dropped."


def test_regions_are_offered_in_the_players_words(sit):
    assert "Amérique du Nord" in sit("risk-2210", "joueurs Léa, Tom", "décompte").say("9").prompt
