"""Examples, story, captions, component lists, variants and printer's marks are told from rules."""

import pytest

from referee import Referee
from referee.ingest import layout
from referee.ingest.options import ReadOptions
from referee.ingest.passages import passages_of
from referee.ingest.readers import markdown
from referee.ingest.titles import scope_of
from tests.ingest.layout.pages import ITALIC, MARKET, STORM, TIDE, Typeset
from tests.ingest.reading import passages_of_text

STORY = (
    "Long ago, the herring came every autumn to the grey island, and the widows of the village "
    "mended their nets by candlelight while the wind howled."
)
RULES = "\n\n".join(
    f"## Day {day}\n\nEach player draws {day} cards, sails a boat along the coast of the board, "
    "and scores a point for each crate that is still aboard."
    for day in range(1, 10)
)
BOOK = f"{STORY}\n\n## Contents\n\n- 1 board\n- 40 crates\n- 12 boats (3 of each colour)\n\n{RULES}"


def outline(passages):
    return [(p.kind, p.text) for p in passages if p.kind != "heading"]


def of_text(text):
    return passages_of_text(markdown, text, "en")


def of_page(page):
    document = layout.lay_out([page.page], 1, ReadOptions())
    document.language = "en"
    return outline(passages_of(document))


def test_a_story_and_a_component_list_are_no_rules():
    story, components, *rules = outline(of_text(BOOK))
    assert story == ("story", STORY)
    assert components == ("components", "1 board • 40 crates • 12 boats (3 of each colour)")
    assert {kind for kind, _ in rules} == {"rule"}


def test_in_doubt_it_is_a_rule():
    limit = "Nobody may own more than 3 boats."
    assert outline(of_text(f"{TIDE}\n\n## Components\n\n{limit}\n\n{RULES}"))[:2] == [
        ("rule", TIDE),
        ("rule", limit),
    ]
    assert outline(of_text(STORY)) == [("rule", STORY)]


def test_search_finds_them_but_prefers_a_rule(tmp_path):
    (tmp_path / "book.md").write_text(BOOK + "\n\n## Nets\n\nA player mends a net for 1 coin.")
    referee = Referee()
    referee.ingest(tmp_path / "book.md", "harbour")

    def first(question):
        return referee.ask(question, game="harbour").citations[0].kind

    assert first("how many crates are there?") == "components"
    assert first("who are the widows of the village?") == "story"
    assert first("mending nets") == "rule"


def test_an_example_within_a_paragraph_is_cut_out_and_keeps_its_steps():
    example = "Example: Nora sells 2 crates for 5 coins.", "Nora then buys a net."
    assert outline(of_text(f"{MARKET} {example[0]}\n\n{example[1]}\n\n{STORM}")) == [
        ("rule", MARKET),
        ("example", " ".join(example)),
        ("rule", STORM),
    ]


def test_an_examples_title_does_not_head_the_rules_after_it():
    page = Typeset().write(40, 100, "Selling", size=14).write(40, 125, MARKET, 60)
    page.write(40, 180, "Example No. 1", bold=True).write(40, 195, TIDE, 60, face=ITALIC)
    assert of_page(page.write(40, 250, STORM, 60)) == [
        ("rule", MARKET),
        ("example", f"Example No. 1 {TIDE}"),
        ("rule", STORM),
    ]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Nora sells her 2 crates and takes 5 coins.", "example"),
        ("The red player sells 2 crates for 5 coins.", "example"),
        ("Nobody sells more than 2 crates a day.", "rule"),
    ],
)
def test_italics_are_an_example_if_they_name_a_player(text, kind):
    page = Typeset().write(40, 100, MARKET, 60).write(40, 150, text, face=ITALIC)
    assert of_page(page.write(40, 180, STORM, 60))[1] == (kind, text)


def test_a_caption_does_not_part_a_rule_from_its_exception():
    exception = "However, a pilot keeps every crate aboard."
    page = Typeset().write(40, 100, TIDE, 60).write(90, 220, "The reef", size=8, face=ITALIC)
    assert of_page(page.write(40, 280, exception)) == [
        ("rule", f"{TIDE} {exception}"),
        ("caption", "The reef"),
    ]


@pytest.mark.parametrize(
    "slug", ["Harbour_rules.indd 3", "12/05/2019 10:42", "Cyan Magenta Yellow Black"]
)
def test_a_printers_mark_is_noise(slug):
    page = Typeset().write(40, 100, TIDE, 60).write(40, 780, slug, size=7)
    assert of_page(page) == [("rule", TIDE), ("noise", slug)]


def test_a_variant_among_the_rules_has_its_own_scope():
    variant = "Variant: storms last two rounds.\n\nIn this case, deal one more card."
    found = of_text(f"{STORM} {variant}\n\n{MARKET}")
    assert [(p.scope, p.text[:7]) for p in found] == [
        (None, STORM[:7]),
        ("optional", "Variant"),
        (None, MARKET[:7]),
    ]


@pytest.mark.parametrize(
    ("title", "scope"),
    [
        ("Game variations", "optional"),
        ("Advanced scoring", "optional"),
        ("Mode expert", "optional"),
        ("Partie à 1 joueur", "solo"),
        ("Fin du tour d'un joueur", None),
        ("Storm cards (see the variant on page 9)", None),
        ("Variation des prix", None),
    ],
)
def test_a_title_tells_the_scope(title, scope):
    assert scope_of(title) == scope
