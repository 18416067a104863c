import re
import textwrap
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

MILL = """\
Notre boutique vous attend tous les samedis, au bord du canal.

boutique@moulin.example

01 23 45 67 89

Mise en place Chaque joueur pose son meunier devant le moulin de son choix.

Le plus jeune joueur reçoit :

- une charrette
- deux sacs

Déroulement

- **Moudre** coûte 1 action et change un sac de blé en un sac de farine blanche.
- **Vendre** coûte 2 actions et rapporte autant de points que le cours du marché.

Exemple : Le cours est de 3. Le joueur marque 3 points.

LE VENT

- 1-1 Calme plat:** Le moulin ne tourne pas.
Le meunier peut dormir.
- 1-2 Brise:** Le moulin tourne une fois.
- 1-3 Tempête:** Le moulin perd une aile.

RÈGLES OPTIONNELLES

Souris Sur chaque case de grenier, une souris mange un sac à la fin du tour.

FIN DE PARTIE

Le joueur qui a le plus de points gagne.

Un exemple pour suivre un tour entier :

Le premier joueur moud deux sacs, puis il les porte au marché où il les vend.

Remerciements

Merci à tous les boulangers du quartier.
"""


def wrapped(text, width):
    return "\n".join(
        textwrap.fill(line, width, break_on_hyphens=False) for line in text.split("\n")
    )


def outline(passages):
    return [(p.kind, p.heading, p.scope, " ".join(p.text.split()[:2])) for p in passages]


@pytest.mark.parametrize("width", [28, 40, 61, 200])
def test_a_rulebook_has_the_same_passages_at_any_width(passages_of, width):
    example = "Un exemple pour suivre un tour entier"
    found = [row for row in outline(passages_of(wrapped(MILL, width))) if row[0] != "heading"]
    assert found == [
        ("boilerplate", None, None, "Notre boutique"),
        ("boilerplate", None, None, "boutique@moulin.example"),
        ("boilerplate", None, None, "01 23"),
        ("rule", "Mise en place", None, "Chaque joueur"),
        ("rule", "Mise en place", None, "Le plus"),
        ("rule", "Déroulement", None, "Moudre coûte"),
        ("rule", "Déroulement", None, "Vendre coûte"),
        ("example", "Déroulement", None, "Exemple :"),
        ("table_row", "LE VENT", None, "1-1 Calme"),
        ("table_row", "LE VENT", None, "1-2 Brise:"),
        ("table_row", "LE VENT", None, "1-3 Tempête:"),
        ("rule", "Souris", "optional", "Sur chaque"),
        ("rule", "FIN DE PARTIE", None, "Le joueur"),
        ("example", example, None, "Le premier"),
        ("boilerplate", None, None, "Merci à"),
    ]


def test_a_long_list_carries_its_lead_in_as_heading(passages_of):
    items = [
        f"- Acheter {n} sacs" + ", et les porter jusqu'au grenier" * 10 + "." for n in (2, 3, 4)
    ]
    lead, *rules = passages_of("\n".join(["Au marché, vous pouvez :", *items]))
    assert lead.kind == "heading"
    assert [(p.kind, p.heading) for p in rules] == [("rule", "Au marché, vous pouvez")] * 3


def test_solo_rules_keep_their_scope_through_their_own_sections(passages_of):
    text = "Mode solo\n\nMise en place\n\nPrenez un moulin.\n\nFin de partie\n\nComptez vos sacs."
    rules = [p for p in passages_of(text) if p.answers]
    assert [(p.section, p.scope) for p in rules] == [
        (("Mode solo", "Mise en place"), "solo"),
        (("Mode solo", "Fin de partie"), "solo"),
    ]


def test_titles_and_questions_are_found_without_blank_lines(passages_of):
    text = """\
THE MARKET
Selling Flour
Each sack of flour that you bring to the market
sells for the price that the marker shows.
Can I sell a sack on the day that I grind it?
Yes. It only has to be in your cart when you
reach the market square, before the bell."""
    assert outline(passages_of(text, "en")) == [
        ("heading", "THE MARKET", None, "THE MARKET"),
        ("heading", "Selling Flour", None, "Selling Flour"),
        ("rule", "Selling Flour", None, "Each sack"),
        ("rule", "Selling Flour", None, "Can I"),
    ]


def test_tabbed_rows_are_mended_and_named_by_their_label(passages_of):
    text = """\
Une jou\trnée au moulin\t
1) Matin :\tOuvrir les van\tnes du canal.
\tCompter les sacs qui res\ttent dans le
\tgrenier du haut.\t
2) Soir :\tFermer le moulin.\t"""
    assert [(p.kind, p.heading, p.lines, p.text) for p in passages_of(text)] == [
        ("heading", "Une journée au moulin", (1, 1), "Une journée au moulin"),
        ("table_row", "1) Matin", (2, 2), "1) Matin : Ouvrir les vannes du canal."),
        ("table_row", "1) Matin", (3, 4), "Compter les sacs qui restent dans le grenier du haut."),
        ("table_row", "2) Soir", (5, 5), "2) Soir : Fermer le moulin."),
    ]


def test_a_torn_table_gives_one_rule_a_passage_and_sets_its_scraps_aside(passages_of):
    text = """\
1) Moudre le\tOuvrir les van\tnes du canal.\tMay 3
grain :\t,\tPayer le meu\tnier du village.\tLe four reste éteint la nuit.
\tau grenier du haut.\tporter chaque sac de farine
\tSi la ri\tvière déborde, chacun perd
\tdeux sacs. Si le pont tombe, la charrette reste au
\tmoulin ce soir.\tarette reste au"""
    found = passages_of(text)
    assert [p.text for p in found if p.answers] == [
        "1) Moudre le grain : Ouvrir les vannes du canal.",
        "Payer le meunier du village.",
        "Le four reste éteint la nuit.",
        "porter chaque sac de farine au grenier du haut.",
        "Si la rivière déborde, chacun perd deux sacs.",
        "Si le pont tombe, la charrette reste au moulin ce soir.",
    ]
    assert [p.lines for p in found if not p.answers] == [(1, 1), (6, 6)]


def test_the_lines_of_a_list_without_bullets_are_told_apart(passages_of):
    (found,) = passages_of("Nombre de sacs rentrés\n\nNombre de pains cuits avant la nuit.")
    assert found.text == "Nombre de sacs rentrés • Nombre de pains cuits avant la nuit."


def test_cards_side_by_side_are_parted_at_the_specks_of_their_border(passages_of):
    text = """\
Chague meunier qui a perdu un sac doit le
derniére récolte est vendue au _|_: racheter au marché avant la fin de la
double de son prix à chague joueur journée, ou passer son tour.
qui posséde un four."""
    first, second = (p.text for p in passages_of(text))
    assert first.endswith(
        "doit le racheter au marché avant la fin de la journée, ou passer son tour."
    )
    assert second.endswith("à chaque joueur qui possède un four.")


DECK = """\
ORAGE

Chague meunier perd

un sac de farine.
 Le four est eteint et

personne ne cuit.

% &

DISETTE

Le prix du pain aug-

mente de 2 écus.

Les souris visitent I'ate-

Le vent tourne et les

ailes du moulin vont

lier de chague joueur. plus vite que jamais.

MOISSON

Chague joueur recoit

trois gerbes.

FOIRE

Vendez deux sacs.

GIVRE

Passez votre tour.

AVERSE

Rentrez le linge.
"""


def test_a_scanned_deck_is_cut_into_whole_cards(passages_of):
    assert [(p.kind, p.heading, p.text) for p in passages_of(DECK)] == [
        ("card", "ORAGE", "ORAGE Chaque meunier perd un sac de farine."),
        ("card", None, "Le four est éteint et personne ne cuit."),
        ("noise", None, "% &"),
        ("card", "DISETTE", "DISETTE Le prix du pain augmente de 2 écus."),
        ("card", None, "Les souris visitent l'atelier de chaque joueur."),
        ("card", None, "Le vent tourne et les ailes du moulin vont plus vite que jamais."),
        ("card", "MOISSON", "MOISSON Chaque joueur reçoit trois gerbes."),
        ("card", "FOIRE", "FOIRE Vendez deux sacs."),
        ("card", "GIVRE", "GIVRE Passez votre tour."),
        ("card", "AVERSE", "AVERSE Rentrez le linge."),
    ]


PIECES = [
    *[
        "Le",
        "moulin",
        "tourne",
        "sac",
        "MARCHÉ",
        "Exemple",
        "Actions",
        "Il",
        "3",
        "12",
        "1-2",
        "a)",
        ".",
        ".",
        ":",
        "?",
        "(",
        "•",
        "|",
    ],
    *["\n", "\n", "\n\n", "\n- ", "\t", "Mise en place", "le vent souffle fort " * 20],
]


@given(st.lists(st.sampled_from(PIECES), max_size=80), st.sampled_from(["fr", "deu"]))
def test_every_word_is_in_exactly_one_passage_of_citable_size(passages_of, pieces, language):
    text = " ".join(pieces)
    passages = passages_of(text, language)
    found = Counter(word for p in passages for word in re.findall(r"\w+", p.text))
    assert found == Counter(re.findall(r"\w+", text))
    assert all(0 < len(p.text) <= 900 and p.lines[1] - p.lines[0] < 35 for p in passages)


@given(st.text("aeIl4B'’-.:*<>$\\\t\n éﬁ\u0301", max_size=120))
def test_any_text_gives_passages_whose_doubts_point_at_their_text(passages_of, text):
    for passage in passages_of(f"{DECK}\n{text}"):
        assert passage.text == passage.text.strip()
        assert all(passage.text[d.start : d.end] == d.text for d in passage.doubts)


def test_a_number_that_ends_a_wrapped_sentence_opens_no_item(passages_of):
    text = (
        "The miller with the fewest sacks in his cart must pay the toll of the day.\n"
        "Red has a load of only\n"
        "3. She pays, and so the other millers keep all the coins that they have.\n"
    )
    (passage,) = passages_of(text, "en")
    assert "only 3. She pays" in passage.text
