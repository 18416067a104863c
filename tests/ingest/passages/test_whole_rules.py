"""A passage is a whole rule, and never two."""

import pytest

from referee.ingest.document import Line, Paragraph
from referee.ingest.passages import passages_of
from referee.ingest.readers import markdown
from tests.ingest.reading import document_of, passages_of_text

TOLL = "A cart that crosses the bridge pays 2 coins."
PEAGE = "Une charrette qui passe le pont paie 2 écus."


def passages(*paragraphs, language="en"):
    found = passages_of_text(markdown, "\n\n".join(("# Roads", *paragraphs)), language)
    return found[1:]


def texts(*paragraphs, language="en"):
    return [passage.text for passage in passages(*paragraphs, language=language)]


@pytest.mark.parametrize(
    ("rule", "sequel", "language"),
    [
        (TOLL, "However, nothing is due on market days.", "en"),
        (TOLL, "In addition, its mule must rest.", "en"),
        (TOLL, "Note: monks go free.", "en"),
        (TOLL, "**Important!** Nobody may lend money.", "en"),
        (TOLL, "If you cannot, turn back.", "en"),
        (TOLL, "These go to the bank.", "en"),
        (TOLL, "(See the map on page 4.)", "en"),
        (PEAGE, "De plus, sa mule doit se reposer.", "fr"),
        (PEAGE, "En revanche, rien n’est dû les jours de foire.", "fr"),
        (PEAGE, "Attention : personne ne prête d’argent.", "fr"),
        (PEAGE, "Elle avance ensuite d’une case.", "fr"),
    ],
)
def test_a_rule_keeps_its_exception_or_continuation(rule, sequel, language):
    assert texts(rule, sequel, language=language) == [f"{rule} {sequel.replace('**', '')}"]


@pytest.mark.parametrize(
    "rules",
    [
        (TOLL, "The youngest miller rings the bell at dusk."),
        ("Mule: a cart with a mule moves 2 spaces.", "Ox: a cart with an ox moves 1 space."),
        ("**Fog** stops every cart on a road.", "**Snow** slows every cart on a road."),
        ("1A Move your cart one space.", "1B Move any cart one space back."),
        ("[icon A] Move your cart one space.", "[icon B] Take a cart one space back."),
        ("Can a cart pass a cart? Yes.", "Can a cart pass a mule? No, it waits."),
        ("Gain 1 coin for each sack in your cart.", "Gain 2 coins for each loaf in your cart."),
        ("Il y a un pont par rivière.", "Il est interdit de vendre la nuit."),
    ],
)
def test_two_rules_stay_apart(rules):
    assert texts(*rules) == [rule.replace("**", "") for rule in rules]


def test_neighbours_on_one_subject_are_one_rule():
    rule = "The ferry takes one cart across the river.", "Two carts never share the ferry."
    assert texts(*rule, TOLL) == [" ".join(rule), TOLL]


def test_a_question_keeps_its_answer():
    faq = "Q: May I sell at night?", "A: Only to the baker.", "Q: And at dawn?", "A: To anyone."
    assert texts(*faq) == [" ".join(faq[:2]), " ".join(faq[2:])]


def test_a_list_of_sentences_stays_with_its_lead_in_and_its_exception():
    steps = [
        f"Carry sack number {n} up the ladder, and put it down by the hopper." for n in "1234567"
    ]
    (found,) = texts("At dawn:", "\n".join(f"- {step}" for step in steps), "However, not in rain.")
    assert found == " • ".join(["At dawn:", *steps]) + " However, not in rain."


def test_a_list_without_bullets_stays_with_its_lead_in():
    lines = "Deal as follows:", "With 2 players, 7 cards.", "With 2 teams, 5 cards."
    assert texts(*lines, TOLL) == [" • ".join(lines), TOLL]


def test_titled_rules_in_a_list_are_named_after_its_lead_in():
    rules = [f"{name}: {TOLL} Its driver then draws a card." for name in ("Cross", "Return")]
    found = passages("You may do one of these:", "\n".join(f"- {rule}" for rule in rules))
    assert [(p.heading, p.section, p.text) for p in found if p.answers] == [
        ("You may do one of these", ("Roads",), rule) for rule in rules
    ]


def test_merging_stops_short_of_900_characters():
    rule, sequel = " ".join([TOLL] * 15), "However, " + "no monk pays a toll, " * 15 + "ever."
    assert texts(rule, sequel) == [rule, sequel]


@pytest.mark.parametrize("middle", ["However, monks go free.", "Mr. Brown goes free."])
def test_a_long_rule_is_not_split_before_an_exception_or_within_a_name(middle):
    half = " ".join([TOLL] * 11)
    found = texts(f"{half} {middle} {half}")
    assert len(found) == 2
    assert all(text.startswith(("A cart", "Mr. Brown")) for text in found)


def test_two_languages_are_not_merged():
    lines = Line(TOLL), Line("Attention : les moines passent.", language="fr")
    assert len(passages_of(document_of([Paragraph([line]) for line in lines]))) == 2


def test_the_later_parts_of_a_titled_rule_are_named_after_it():
    sequel = "The youngest miller rings the bell at dusk."
    found = passages("BRIDGES: " + " ".join([TOLL] * 22), sequel, "FERRIES: they are free.")
    assert [p.heading for p in found] == ["Roads", "BRIDGES", "BRIDGES", "Roads"]
