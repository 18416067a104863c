"""`export --format md`, as a Markdown reader renders it."""

import pytest
from lxml import html
from markdown_it import MarkdownIt

from referee import Referee
from referee.cli.views.markdown import markdown
from referee.text.words import words


def rendered(referee, game):
    text = markdown(referee.export(game))
    return html.fromstring(f"<main>{MarkdownIt().enable('table').render(text)}</main>")


def said(page, path):
    return [each.text_content().strip() for each in page.xpath(path)]


def test_headings_tables_and_house_rules(harbour):
    referee = Referee()
    referee.ingest(harbour)
    referee.rename("harbour", "Harbour Lights")
    referee.note("harbour-lights", "The market pays 4 coins a barrel on Sundays.")
    page = rendered(referee, "harbour-lights")
    assert said(page, "h1") == ["Harbour Lights"]
    assert said(page, "h2")[:2] == ["Set-up", "Fishing"] and said(page, "h2")[-1] == "House rules"
    assert said(page, ".//th") == ["D6", "Storm"]
    assert said(page, ".//td[1]") == ["1", "2-4", "5-6"]
    (beside,) = page.xpath("blockquote")
    assert beside.text_content().strip().startswith("House rule.")
    assert "pays 3 coins" in beside.getprevious().text


@pytest.mark.parametrize(
    "text", ["<b>x</b> *y* [a](b) `c` &amp;", "# one", "- one", "1986. A year", "a | b \\", "> q"]
)
def test_text_stays_text(text):
    Referee().note("astronuts", text)
    page = rendered(Referee(), "astronuts")
    assert said(page, "ul/li") == [text] and not page.xpath("ul/li/*")


@pytest.mark.parametrize("game", ["astronuts", "galaxy-trucker", "risk-2210", "solenia", "spyrium"])
def test_no_word_of_the_rules_is_lost(five, game):
    shown = " ".join(words(" ".join(rendered(five, game).itertext())))
    for passage in five.export(game).passages:
        if passage.kind in ("rule", "card", "table_row", "example"):
            assert " ".join(words(passage.text)[1:]) in shown


def test_cards_have_their_titles_and_doubtful_digits_their_mark(five):
    page = rendered(five, "galaxy-trucker")
    assert len(page.xpath("h2")) > 10 and "B[?]" in page.text_content()


def test_a_lone_line_that_starts_with_a_number_is_no_table(five):
    assert not rendered(five, "risk-2210").xpath("table[count(tbody/tr) = 1]")


def test_each_card_of_a_deck_has_a_legible_name(five):
    page = rendered(five, "galaxy-trucker")
    cards = [each for each in five.export("galaxy-trucker").passages if each.kind == "card"]
    names = dict(zip((each.rules[0] for each in cards), said(page, "h2"), strict=True))
    assert names["galaxy-trucker.panic"] == "PANIQUE"
    assert names["galaxy-trucker.speed-trap"].endswith("(our title)")
    assert names["galaxy-trucker.stiff-competition"].endswith("(our title)")
    assert not page.xpath(".//strong")
