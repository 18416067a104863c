import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from referee.search.lookup import look_up
from referee.text.utterance import Utterance

ORCHARD = [
    {"heading": "Mise en place", "text": "Donnez six noisettes à chaque écureuil."},
    "L'écureuil le plus jeune commence la partie.",
    "Une noisette enterrée rapporte 3 points au printemps.",
    "Le renard vole une noisette à un écureuil resté au sol.",
    "Vous pouvez échanger des glands avec un adversaire voisin.",
    "En cas d'égalité, celui qui a la plus longue queue l'emporte.",
    "Les noisettes moisies sont également défaussées.",
    "La catapulte projette un écureuil sur un autre arbre.",
    "Le périscope montre la cachette d'un hibou.",
    {"kind": "table_row", "text": "10-19 : un hiver maigre."},
    {"kind": "table_row", "text": "20-29 : un hiver douillet."},
    {"kind": "table_row", "text": "≥30 : un festin."},
]


def ask(index, question, **options):
    return look_up(index, Utterance(question), **options)


def texts(lookup):
    return [hit.entry.passage.text for hit in lookup.hits]


@pytest.mark.parametrize(
    ("question", "word"),
    [
        ("who goes first?", "jeune"),
        ("how do we set up", "Donnez"),
        ("can I trade with an opponent?", "échanger"),
        ("what did the fox steal", "renard"),
        ("on peut faire du troc ?", "échanger"),
        ("ex aequo, qui gagne ?", "queue"),
        ("égalité", "queue"),
        ("le renar il fai koi", "renard"),
        ("katapulte", "catapulte"),
        ("jéchange avec ki", "échanger"),
        ("what do periscopes do", "périscope"),
        ("qu'est-ce qui vaut trois ?", "enterrée"),
        ("on a fait 24", "douillet"),
        ("we got 41", "festin"),
    ],
)
def test_a_passage_is_found_in_other_words(book, question, word):
    found = ask(book(ORCHARD), question)
    assert found.answers
    assert word in texts(found)[0]


@pytest.mark.parametrize(
    "question",
    [
        "Can a wizard cast a spell on a dragon?",
        "Un écureuil peut-il emprunter à la banque ?",
        "zzz",
    ],
)
def test_the_rules_dont_say(book, question):
    found = ask(book(ORCHARD), question)
    assert not found.answers
    assert len(found.hits) <= 3


@pytest.mark.parametrize(
    ("question", "word"),
    [
        ("what does 2d6 do", "Throw"),
        ("what are d8s for", "Archers"),
        ("007", "Agent"),
        ("who pays twenty one", "21"),
        ("what is 1.5", "1.5"),
        ("I got 3-4", "calm"),
    ],
)
def test_a_number_is_found_as_the_book_writes_it(book, question, word):
    others = ["Pay 20 for a cart.", "Pay 21 for a mule.", "Sail 5 or 1.", "Sail 1.5 leagues."]
    others += ["Take 8 cubes.", "Archers use d8s.", "Agent 007 is wild."]
    index = book(["Take 2 cubes and a d6.", "Throw 2d6.", "4-3: gale.", "3-4: calm.", *others])
    assert word in texts(ask(index, question))[0]


def test_words_that_the_book_lacks_make_it_unsure_and_not_silent(book):
    found = ask(book(ORCHARD), "Can the fox cast a spell on a dragon?")
    assert found.answers and not found.sure and "renard" in texts(found)[0]


def test_a_real_word_is_not_taken_for_a_typo(book):
    assert not ask(book(["The chest holds the gold.", "Open it with a key."]), "chess").hits


def test_the_deciding_words_are_the_books(book):
    assert ask(book(ORCHARD), "does the fox really steal").hits[0].terms == {"renard", "vol"}


@pytest.mark.parametrize(
    "lesser", [{"kind": "example"}, {"scope": "optional"}, {"section": ("Expert variant",)}]
)
def test_the_main_rule_comes_first(book, lesser):
    index = book([{"text": "A ferry carries two carts."} | lesser, "A ferry carries six carts."])
    assert "six" in texts(ask(index, "what does a ferry carry"))[0]


def test_a_variant_comes_first_when_it_is_asked_for(book):
    solo = {"text": "A ferry carries two carts.", "scope": "solo", "section": ("Solo",)}
    index = book(["A ferry carries six carts.", solo])
    assert "two" in texts(ask(index, "what does a ferry carry in solo"))[0]


def test_how_many_prefers_a_number(book):
    index = book(["The ferry is loaded with carts.", "The ferry is loaded with 4 carts."])
    assert "4" in texts(ask(index, "how many carts on the ferry"))[0]
    assert "4" not in texts(ask(index, "carts on the ferry"))[0]


def test_a_table_of_contents_is_no_answer(book):
    contents = {"heading": "Table of contents", "text": "Ferries 2 Bridges 5 Tolls 7"}
    index = book([contents, "Ferries leave at dawn and bridges stay open all night."])
    assert "dawn" in texts(ask(index, "ferries and bridges"))[0]


def test_weak_hits_and_repeats_are_not_shown(book):
    rule = "A lantern lights the cave for a turn."
    index = book([rule, "Pass the dice after a turn.", rule, "Shuffle the deck."])
    assert texts(ask(index, "does the lantern light the cave this turn")) == [rule]


def test_files_that_disagree_are_shown_together(book):
    rules = ["A bridge costs 3 stones to build.", "A bridge costs nothing to cross."]
    found = ask(book(rules, ["Bridges now cost four stones to build."]), "what does a bridge cost")
    assert found.disagree
    assert all("stones" in text for text in texts(found)[:2])


def test_two_cases_of_a_rule_do_not_disagree(book):
    cases = ["With 2 players, deal 7 cards.", "With 3 players, deal 5 cards."]
    assert not ask(book(cases), "how many cards do we deal").disagree
    assert not ask(book(cases[:1], ["With two players, deal seven cards."]), "deal cards").disagree


@pytest.mark.parametrize(
    ("question", "word"),
    [
        ("when's it over?", "ends"),
        ("ça s'arrête quand ?", "ends"),
        ("who kicks off", "oldest"),
        ("we're both on 12, who wins", "tie"),
        ("no more cards, now what", "reshuffle"),
    ],
)
def test_a_stock_question_finds_its_answer_in_any_words(book, question, word):
    rules = ["A player may start a new raft.", "Take over a raft by paying its owner."]
    rules += ["The oldest player begins.", "If the deck runs out, reshuffle the discards."]
    rules += ["The game ends at the third flood.", "In a tie, the longer raft prevails."]
    assert word in texts(ask(book(rules), question))[0]


@pytest.mark.parametrize(
    ("question", "word"),
    [
        ("what can a flibber do", "dam"),
        ("what do the teal cards give", "plank"),
        ("how do I gain RP", "rapids"),
        ("what about the heliog", "heliograph"),
        ("may I repaint", "Paint"),
    ],
)
def test_the_books_own_words_widen_a_question(book, question, word):
    names = ["Take 3 beavers (flibbers).", "Lumber buildings (teal cards) go on the left."]
    names += ["River points (RP) go on the track."]
    rules = ["A beaver can do one thing: build a dam.", "Lumber buildings give a plank."]
    rules += ["You gain river points in the rapids.", "Raise the heliograph.", "Paint a raft."]
    rules += ["An otter can do nothing.", "You gain fish in the lake."]
    assert word in " ".join(texts(ask(book(names + rules), question))[:2])


def test_a_related_word_is_found_by_its_vector(book):
    rules = [f"The {each} moves one space." for each in ("tailor", "surgeon", "violinist")]
    assert "surgeon" in texts(ask(book(rules), "how does the physician move"))[0]


@pytest.mark.parametrize(
    "lesser",
    [{"kind": kind} for kind in ("story", "components", "caption")] + [{"heading": "Summary"}],
)
def test_a_rule_comes_before_what_only_mentions_it(book, lesser):
    index = book(
        [{"text": "A ferry carries red carts."} | lesser, "A ferry carries blue carts.", *ORCHARD]
    )
    assert "blue" in texts(ask(index, "what does a ferry carry"))[0]


@pytest.mark.parametrize(
    ("question", "word"),
    [
        ("how many rafts do we deal", "six"),
        ("there are 2 of us, how many rafts do we deal", "nine"),
        ("on est cinq, on distribue combien de radeaux ?", "four"),
    ],
)
def test_the_number_of_players_picks_its_section(book, question, word):
    sections = {"With 2 players": "nine", "Setup": "six", "5-6 players": "four"}
    index = book([{"heading": k, "text": f"Deal {v} rafts."} for k, v in sections.items()])
    assert word in texts(ask(index, question))[0]


def test_a_phase_picks_its_section(book):
    rules = [
        {"section": (f"{each} phase",), "text": f"Pay {n} for a raft."}
        for n, each in enumerate(("Dawn", "Harvest", "Winter"), 2)
    ]
    assert "3" in texts(ask(book(rules), "what do I pay for a raft in the harvest phase"))[0]


TOLLS = {
    "heading": "Tolls",
    "text": "The bridge opens at dawn. With 3 players, a cart pays 7 coins at the bridge. "
    "A monk may never be searched. Mr. Crow keeps the key.",
}


@pytest.mark.parametrize(
    ("question", "sentence", "number"),
    [
        ("with 3 players how many coins does a cart pay", "With 3 players", "7"),
        ("I have 4 carts, how many coins do they pay", "With 3 players", None),
        ("peut-on fouiller un moine ?", "A monk", None),
        ("who has the key", "Mr. Crow", None),
    ],
)
def test_the_deciding_sentence_and_its_number(book, question, sentence, number):
    hit = ask(book([TOLLS, "Shuffle the deck."]), question).hits[0]
    deciding = TOLLS["text"][slice(*hit.deciding)]
    assert deciding.startswith(sentence) and deciding.endswith(".") and len(deciding) < 60
    assert (hit.number and TOLLS["text"][slice(*hit.number)]) == number


@pytest.mark.parametrize(
    ("other", "limit"),
    [
        ({"text": "In a storm, however, no ferry can carry carts at all."}, "exception"),
        ({"heading": "Expert variant", "text": "Each ferry can carry only two carts."}, "variant"),
        ({"text": "In a storm, however, the bridge is closed to carts."}, None),
        ({"kind": "example", "text": "Ann's ferry, however, will carry three carts."}, None),
    ],
)
def test_a_rule_that_limits_the_answer_is_shown_too(book, other, limit):
    rule = {"heading": "Ferries", "text": "A ferry can carry six carts."}
    first, *others = ask(book([rule, *ORCHARD, other]), "how many carts can a ferry carry").hits
    assert first.entry.passage.text == rule["text"]
    assert [each.limit for each in others if each.limit] == [limit] * bool(limit)


def test_it_is_sure_of_a_clear_answer_and_not_of_one_among_equals(book):
    rules = [f"A {each} ferry leaves at dawn." for each in ("red", "blue", "green")]
    index = book([*rules, "The toll is 4 coins for each cart.", "Shuffle the deck."])
    assert ask(index, "how many coins is the toll for a cart").sure
    among_equals = ask(index, "when does the ferry leave")
    assert among_equals.answers and not among_equals.sure


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(st.lists(st.text() | st.sampled_from(['"', "NEAR(", "²", "9" * 50, "renard", "3-4", "l"])))
def test_any_text_gets_a_lookup(book, parts):
    found = ask(book(ORCHARD), " ".join(parts))
    assert 0 <= found.cover <= 1
    assert all(hit.score > 0 for hit in found.hits)
    assert found.hits or not found.answers


def test_an_empty_book_says_nothing(book):
    assert not ask(book([]), "who starts").answers
