"""What looks like a rule with numbers and is none, and rules that were misnamed."""

import pytest

from referee.ingest.derive import derive
from referee.library.source import Passage, Source
from tests.ingest.derive.test_shapes import derived, in_force


def of_table(columns, *rows):
    texts = ["; ".join(row) for row in rows]
    passages = [
        Passage(id=f"p{at}", kind="table_row", text=text, raw=text, columns=columns, cells=row)
        for at, (text, row) in enumerate(zip(texts, rows, strict=True))
    ]
    source = Source(file="a", sha256="", language="en", pages=None, passages=passages)
    return derive([source]).rules


@pytest.mark.parametrize(
    "text",
    [
        # Numbers that count nothing.
        'A goat may leap up to 4" over a fence.',
        "To sail you will need some six-sided dice.",
        "The shield holds on a throw of 5+.",
        "WINDMILL 2+ 4+ BAKERY",
        "Silver lamp 20+D6 coins",
        "To use a boat you must turn it 90 degrees to starboard.",
        "Remember this when you save coins for round 4.",
        # Words that are no things.
        "The cabin is no larger than a small shed.",
        "In a 2 player game, no one loses anything.",
        "Since you also lose the 3 points, think twice.",
        "Hire as many guides as you please.",
        "Your inn must be the most luxurious to win.",
        "Entry fee: 12 coins.",
        # Examples and descriptions.
        "If Green loses 4 days, she falls behind.",
        "Halves count (e.g., if you have 5 eggs, you keep them).",
        "Players may own more than one farm.",
        "Two or more porters may share a load.",
        "The captain rolls 2 dice to steer the ship.",
        "You pay the toll shown in the lower half of the card.",
        # Sentences that say something else.
        "Barns hold twice as many sacks as huts.",
        "You may only get a barn by enlarging one of your huts.",
        "The raft sails if you lash all 4 corners.",
        "Before everyone takes a seat, make 3 piles.",
        "Each player is given one of 3 trades.",
        "Each player places their tiles in 4 rows.",
    ],
)
def test_an_english_sentence_yields_nothing(text):
    assert [each.says.en for each in derived(text).rules] == []


@pytest.mark.parametrize(
    "text",
    [
        "Décompte : Jaune marque 6 points avec ce pont.",
        "La barque peut être gardée, vendue pour gagner 4 pièces.",
        "Il reçoit autant de sacs que l'indique le dé.",
        "Le voyage comprend 4 escales, chacune utilisant un paquet.",
        "2 Prenez chacun un chapeau.",
        "3 ou 4 5ous (Nombre de joueurs): Nombre de phares 1 1 ou 2",  # rows that ran together
    ],
)
def test_a_french_sentence_yields_nothing(text):
    assert [each.says.en for each in derived(text, language="fr").rules] == []


@pytest.mark.parametrize(
    ("text", "language", "says"),
    [
        ("The third floor is worth 7 points.", "en", "Points by floor: 3 → 7."),
        ("The highest score wins.", "en", "The player with the highest score wins."),
        ("Gather 4 logs to build a raft.", "en", "At least 4 logs."),
        ("You must carry 3 or more oars.", "en", "At least 3 oars."),
        ("Take as many coins as you own boats.", "en", "1 coins per boats."),
        ("Il prend autant de sacs qu'il possède de mules.", "fr", "1 sacs per mules."),
        ("Il peut lancer 1 ou 2 dés suivant le vent.", "fr", "At most 2 dés."),
        (
            "2 joueurs : 6 phares 3 joueurs : 8 phares Remarques :",
            "fr",
            "Phares by players: 2 → 6, 3 → 8.",
        ),
    ],
)
def test_a_rule_is_named_for_what_it_counts(text, language, says):
    assert in_force(text, language) == [says]


def test_an_ordinal_with_a_degree_sign_is_no_measure():
    (rule,) = derived("Dès que le 4° orage éclate, la partie prend fin.", language="fr").rules
    assert (rule.relation.numbers, rule.relation.decides) == ((4,), ("end",))


def test_what_holds_after_so_many_still_holds_after_more():
    (rule,) = derived("The bridge opens after 4 barges have passed.").rules
    assert rule.result((5,), {})["holds"] is True


@pytest.mark.parametrize(
    "text",
    [
        "Gain 1 coin for each boat, up to the maximum that your purse holds.",
        "Take 2 sheep or 1 cow for each field.",
    ],
)
def test_a_ceiling_or_a_choice_that_was_not_read_rejects_a_rate(text):
    rates = [each.relation for each in derived(text).rules]
    assert rates and {each.rejected for each in rates} == {"partly_read"}


@pytest.mark.parametrize(
    "table",
    [
        [(), ("2 red cards", "2 blue cards"), ("5 sheep", "7 sheep")],  # keys of two kinds
        [(), ("2 sheep", "3 sheep"), ("5 sheep", "7 sheep")],  # a thing by itself
        [("Speed", "Armour"), ("2 4 5", "3")],  # one row's cells, run together
        [("", "1-2", "3-4"), ("8+", "15", "14")],  # a number for a name
    ],
)
def test_a_misread_table_yields_nothing(table):
    assert [each.says.en for each in of_table(*table)] == []


def test_a_figure_that_was_read_with_the_header_is_no_part_of_its_name():
    (rule,) = of_table(("Voyage", "Crates 2"), ("2", "5"), ("3", "9"))
    assert rule.says.en == "Crates by Voyage: 2 → 5, 3 → 9."


def test_columns_that_nothing_tells_apart_contradict_each_other():
    rules = of_table((), ("2 boats", "3 coins", "4 coins"), ("5 boats", "7 coins", "9 coins"))
    assert [each.relation.rejected for each in rules] == ["contradicted"] * 2


def test_a_column_of_costs_is_no_unit():
    (rule,) = of_table(("Card", "Cost"), ("Fog bank", "3"))
    assert rule.says.en == "3 to pay per Fog bank."
