import pytest

from referee import Referee
from referee.text.utterance import Utterance
from referee.understanding.which_game import games_named

NAMES = {
    "risk-2210": "risk-2210",
    "risk": "risk",
    "galaxy-trucker": "galaxy-trucker",
    "attack": "attack",
    "ur": "ur",
    "twenty-one": "twenty-one",
}


@pytest.mark.parametrize(
    ("question", "games", "rest"),
    [
        ("risk 2210: 6 4 vs 5", ["risk-2210"], "6 4 vs 5"),
        ("risk, 6 4 vs 5", ["risk"], "6 4 vs 5"),
        ("galaxi trucker panic", ["galaxy-trucker"], "panic"),
        ("can I attack twice in Risk", ["risk"], "can I attack twice in"),
        ("who starts?", [], "who starts?"),
        ("risk2210, jai 3 dés", ["risk-2210"], "jai 3 dés"),
        ("risk3 who starts", [], "risk3 who starts"),
        ("ur: who starts?", ["ur"], "who starts?"),
        ("twenty one, who deals?", ["twenty-one"], "who deals?"),
    ],
)
def test_a_name_is_found_and_taken_out(question, games, rest):
    named, others = games_named(Utterance(question), NAMES)
    assert (named, others.text) == (games, rest)


def test_a_question_that_names_no_game_is_not_read_again():
    question = Utterance("who starts?")
    assert games_named(question, NAMES)[1] is question


@pytest.mark.parametrize(
    ("question", "usual", "game"),
    [
        ("how many NUTS does a colony cost?", None, "astronuts"),
        ("où va la carte du joueur virtuel ?", None, "solenia"),
        ("how many herrings fit in a hold?", None, "harbour"),
        ("risk, how many units to start with 4 players?", None, "risk-2210"),
        ("when does the game end?", "spyrium", "spyrium"),
        ("when does the game end?", "harbour", "harbour"),
        ("can my naval commander invade the moon from a space station?", "spyrium", "risk-2210"),
    ],
)
def test_the_game_is_told_by_its_words_or_is_the_usual_one(harbour, question, usual, game):
    Referee().ingest(harbour)
    assert Referee().ask(question, usual_game=usual).game == game


def test_if_unsure_it_asks_and_goes_on():
    asked = Referee().ask("when does the game end?")
    assert (asked.status, asked.missing, asked.citations) == ("needs_input", ["game"], [])
    answer = Referee().reply(asked, "spirium")
    assert (answer.game, answer.status) == ("spyrium", "passages")


def test_a_game_copied_in_by_hand_is_found(home, harbour, tmp_path):
    Referee(tmp_path / "other").ingest(harbour)
    (tmp_path / "gulls.txt").write_text("The gulls fly home at dusk.")
    Referee().ingest(tmp_path / "gulls.txt")
    (tmp_path / "other" / "corpus" / "harbour").rename(home / "corpus" / "harbour")
    assert Referee().search("barrel of herrings")[0].game == "harbour"
    assert Referee().search("herrings")[0].game == "harbour"


BOOKS = {
    "rafts": "Deal 5 cards.\n\nA beaver builds a dam.\n\nA dam stops a raft.\n\nBeavers eat bark.",
    "kites": "Deal 7 cards.\n\nA gust lifts a kite.\n\nA kite needs string.\n\nNo beaver flies.",
}


@pytest.mark.parametrize(
    ("question", "usual", "game"),
    [
        ("what does a beaver build?", None, "rafts"),
        ("que mangent les castors ?", None, "rafts"),
        ("does a gust lift my kite?", "rafts", "kites"),
        ("does a dam stop my raft?", "spyrium", "rafts"),
        ("how many cards do we deal?", "kites", "kites"),
        ("how many cards do we deal?", None, None),
    ],
)
def test_a_book_is_told_by_its_own_words(tmp_path, question, usual, game):
    for name, text in BOOKS.items():
        (tmp_path / f"{name}.md").write_text(text.replace("\n\n", "\n\n# Next\n\n"))
        Referee().ingest(tmp_path / f"{name}.md", name)
    assert Referee().ask(question, usual_game=usual).game == game
