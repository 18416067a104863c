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
    ["Can the fox cast a spell on a dragon?", "Un écureuil peut-il emprunter à la banque ?", "zzz"],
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


def test_a_reranker_reorders_but_never_breaks_a_silence(book):
    def likes_owls(question, passages):
        return [9 * ("owl" in passage) for passage in passages]

    index = book(["Nuts are hidden in trees.", "An owl may find hidden nuts.", "Roll a die."])
    assert "trees" in texts(ask(index, "nuts are hidden"))[0]
    assert "owl" in texts(ask(index, "nuts are hidden", reranker=likes_owls))[0]
    assert not ask(index, "do dragons and wizards sell nuts", reranker=likes_owls).answers


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(st.lists(st.text() | st.sampled_from(['"', "NEAR(", "²", "9" * 50, "renard", "3-4", "l"])))
def test_any_text_gets_a_lookup(book, parts):
    found = ask(book(ORCHARD), " ".join(parts))
    assert 0 <= found.cover <= 1
    assert all(hit.score > 0 for hit in found.hits)
    assert found.hits or not found.answers


def test_an_empty_book_says_nothing(book):
    assert not ask(book([]), "who starts").answers
