"""From the blocks that a reader gives to passages."""

import pytest

from referee.ingest.document import Line, Paragraph
from referee.ingest.passages import passages_of
from referee.library.source import DiceEntry, Word
from tests.ingest.reading import block_of, document_of


def block(text, kind="text", **fields):
    return block_of(kind, [Line(line, page=2) for line in text.split("\n")], **fields)


def row(*cells, role="row", entry=None):
    return block("\t".join(cells), role, cells=cells, entry=entry)


def passages(*blocks):
    return passages_of(document_of(blocks))


def test_roles_become_kinds_and_a_margin_does_not_end_a_section():
    found = passages(
        block("Variants", "heading", level=1),
        block("Mice", "heading", level=2),
        block("The Mill, page 2", "margin"),
        block("A mouse eats one sack."),
        block("Scoring", "heading", level=1),
        block("Big Storm\nEach mill loses a sail.", "card"),
    )
    assert [(p.kind, p.heading, p.scope) for p in found] == [
        ("heading", "Variants", "optional"),
        ("heading", "Mice", "optional"),
        ("boilerplate", None, None),
        ("rule", "Mice", "optional"),
        ("heading", "Scoring", None),
        ("card", "Big Storm", None),
    ]
    assert found[3].section == ("Variants", "Mice")
    assert found[-1].text == "Big Storm Each mill loses a sail."
    assert {(p.page, p.lines) for p in found} == {(2, None)}


def test_a_row_has_its_columns_and_an_entry_stands_alone():
    entry = DiceEntry("Wind", "d6", 1, 3)
    _, goods, _, wind, _ = passages(
        row("Goods", "Buy", "Sell", role="header_row"),
        row("Flour", "3", "5 in any town with a bakery"),
        block("Roll for the wind:"),
        row("1-3", "See www.mill.example", entry=entry),
        block("then rest."),
    )
    assert (goods.text, goods.columns) == (
        "Flour (Goods): Buy 3; Sell 5 in any town with a bakery",
        ("Goods", "Buy", "Sell"),
    )
    assert (wind.kind, wind.heading, wind.entry, wind.columns) == ("table_row", "Wind", entry, ())


def test_on_a_page_a_short_paragraph_keeps_the_one_that_builds_on_it():
    texts = "Play a card.", "This card stays on the table.", "A miller may also pass."
    assert [each.text for each in passages(*map(block, texts))] == [" ".join(texts[:2]), texts[2]]


def test_a_list_goes_on_past_the_word_that_links_its_items():
    (found,) = passages(
        block("Grind if:"),
        block("1. it is windy", "item"),
        block("AND"),
        block("2. you pay", "item"),
    )
    assert found.text == "Grind if: 1. it is windy AND 2. you pay"


def test_a_short_list_stays_with_its_lead_in():
    (found,) = passages(
        block("Each player takes:"), block("a cart", "item"), block("a mule", "item")
    )
    assert found.text == "Each player takes: • a cart • a mule"


def test_a_callout_heads_only_its_own_paragraph():
    found = passages(
        block("Market", "heading"),
        block("Important:", "heading"),
        block("Prices never fall."),
        block("The market closes at dusk."),
    )
    assert [(p.heading, p.text) for p in found[1:]] == [
        ("Market", "Important: Prices never fall."),
        ("Market", "The market closes at dusk."),
    ]


def test_a_long_paragraph_is_split_at_sentence_ends_with_its_words_and_doubts():
    lines = []
    for n in range(100, 160):
        text = f"The miller carries {n} sacks to the loft."
        page = 1 + (n >= 120)
        words = [Word(w, page, (0, 0, 1, 1), 30 if w == "150" else 95) for w in text.split()]
        lines.append(Line(text, page=page, words=tuple(words)))
    found = passages(Paragraph(lines))
    assert [p.page for p in found] == [1, 2, 2]
    assert all(p.text.startswith("The") and p.text.endswith("loft.") for p in found)
    assert all([word.text for word in p.words] == p.text.split() == p.raw.split() for p in found)
    assert [p.text[d.start : d.end] for p in found for d in p.doubts] == ["150"]


def test_a_narrow_column_is_split_before_35_lines():
    words = ("The mill turns slowly. " * 25).split()
    found = passages(Paragraph([Line(word, number) for number, word in enumerate(words, 1)]))
    assert all(p.lines[1] - p.lines[0] < 35 and p.text.endswith("slowly.") for p in found)
    assert " ".join(p.text for p in found).split() == words


@pytest.mark.parametrize(
    ("text", "answers"),
    [("Figure 2", False), ("A Illustration C B", False), ("Figure 2 shows a full cart.", True)],
)
def test_a_figures_name_and_keys_are_no_answer(text, answers):
    assert [p.answers for p in passages(block(text))] == [answers]


def test_a_list_that_examples_interrupt_is_not_passed_off_as_whole():
    found = passages(
        block("The miller takes two kinds of toll:"),
        block("- a sack of barley", "item", level=1),
        block("Example: Red gives her only sack."),
        block("- a day of work", "item", level=1),
    )
    assert [(p.heading, p.text) for p in found if p.kind == "rule"] == [
        ("The miller takes two kinds of toll", "a sack of barley"),
        ("The miller takes two kinds of toll", "a day of work"),
    ]


def test_a_mere_link_word_does_not_head_a_list():
    steps = ["- " + "Each miller counts the sacks in his cart. " * 12] * 2
    found = passages(
        block("Storms", "heading", level=1),
        block("Nobody grinds in a storm. Instead:"),
        *(block(step, "item", level=1) for step in steps),
    )
    assert [p.heading for p in found] == ["Storms"] * 4


def test_no_bullet_is_put_in_the_middle_of_a_phrase():
    found = passages(block("For Each Sack of"), block("Barley. Gain one coin."))
    assert [p.text for p in found] == ["For Each Sack of Barley. Gain one coin."]


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("Roll a 6-\nsided die—\nor pass.", "Roll a 6-sided die—or pass."),
        ("It takes 2-\n4 millers.", "It takes 2-4 millers."),
        ("6-\nThe mill stands still.", "6- The mill stands still."),
        ("Pay 2<sup>1</sup> coins on the 1<sup>st</sup> day.", "Pay 2^1 coins on the 1st day."),
    ],
)
def test_signs_join_and_part_what_they_did_in_print(text, clean):
    assert [p.text for p in passages(block(text))] == [clean]
