"""Our own parsers on shuffled scraps of what they read. FUZZ=100 runs 100 times as many."""

import os
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee import Referee
from referee.errors import UnreadableFileError
from referee.games import built_in
from referee.ingest.readers import html, markdown, plain, rst
from referee.text.encoding import decode, printable
from tests.ingest.reading import passages_of_text

TIMES = int(os.environ.get("FUZZ", "1"))
fuzz = settings(max_examples=40 * TIMES, derandomize=TIMES == 1)

# Scraps, parted by ¦.
ODD = (
    "0¦1¦4¦12¦²¦٣¦½¦①¦İ¦ß¦ﬁ¦é¦e\u0301¦’¦'¦\"¦-¦–¦+¦(¦)¦[¦*¦:¦.¦,¦?¦|¦\\¦{¦%¦😀¦9999999999999¦ ¦"
    "\x1b[2J"
)
PROSE = (
    "\n¦\n¦\n\n¦\t¦\t\t¦ ¦Le joueur paie ¦chague ¦derniére ¦I'orge ¦mou-\nlin¦mou\tlin ¦"
    "Each player rolls¦ORAGE\n¦Setup¦Exemple : ¦Note:¦\n- ¦\n1) ¦a) Matin :\t¦suite :\t¦fin. ¦"
    "_|_¦**¦<u> </u>¦H A R V E S T\n"
)
DICE = (
    "\n¦\n\n¦\t¦ | ¦Roll 1d6:\n¦Lancez 2d6¦D66¦d100¦0d0¦Table¦\n1 Rain\n2 Fog\n3 Sun¦"
    "\n4 Hail\n5 Wind\n6 Snow¦1-2 ¦\n3-4: Gold¦\n5+ Gems¦\n6 or less ¦\n96-00 ¦"
    "\n1-1 A\n1-2 B\n1-3 C¦d6\t1\t2\t3\t4\t5\t6\n¦1\ta\tb\tc\td\te\tf\n¦⚀"
)
HTML = (
    "<p>¦</p>¦<table>¦</table>¦<tr>¦<td>¦<th colspan=3>¦<td rowspan=2>¦<td colspan=0>¦"
    "<ol start=7>¦</ol>¦<li>¦<dl>¦<dt>¦<dd>¦<h2>¦<b>¦<br>¦<!--¦-->¦<![¦<script>¦&#0;¦"
    "&#x110000;¦&amp¦<¦>¦toll¦d6¦\n"
)
MARKDOWN = (
    "\n¦\n\n¦# ¦\n- ¦\n  1. ¦> ¦```¦**¦_¦[a](b)¦![¦|d6|Loot|\n|-|-|\n¦|1-3|Gold|\n¦"
    "|4-6|Gems|\n¦---\n¦!!! note¦<td>¦<ol>¦</li>¦<div>¦toll"
)
RST = (
    "\n¦\n\n¦   ¦Title\n=====\n¦\n- ¦\n#. ¦.. note::¦.. list-table::\n\n   * - ¦"
    ".. csv-table::\n\n   ¦.. odd::¦.. |a| replace:: ¦|a|¦.. role:: ¦.. contents::¦.. date::¦"
    ":ref:`a <b>`¦`¦a_¦[1]_¦::¦:key: ¦== ==\n¦+--+--+\n¦|a |b |\n¦toll"
)
SHIP = "I¦II; ¦IIIA\n¦6 7 8¦ / ¦\n¦;¦ ¦6 ¦7 ¦8,5=¦7,7=¦.¦#¦S¦G^¦H2¦B3¦C2¦D^>¦E2¦=¦<¦v"
MOVES = (
    "; ¦; ¦ ¦declare 4 6; ¦move 3; ¦move ¦land 5-1; ¦fate 6 6; ¦fate ¦roll 4; ¦choose ¦red ¦"
    "planet small 1; ¦extract ¦colonise ¦attack 1>3 2; ¦build; ¦trade ¦asteroid cross 3; ¦"
    "jump; ¦ship ¦hand ¦fleet ¦end; ¦>"
)
QUESTION = (
    " ¦ ¦I rolled ¦j'ai fait ¦ attack ¦ with ¦ against ¦ dés ¦ not ¦ each ¦ and ¦ twice ¦"
    " half ¦ last ¦deux ¦vingt et un ¦ players ¦ points ¦ énergies ¦ crew ¦ workers ¦ fate ¦"
    "3-4¦2d6¦ x ¦ 3rd ¦ NEAR ¦ OR ¦../"
)


def scraps(kind, most):
    usual = st.sampled_from(kind.split("¦"))
    piece = st.one_of(usual, usual, usual, st.sampled_from(ODD.split("¦")))
    return st.lists(piece, min_size=1, max_size=most).map("".join)


def ingested(reader, text, language):
    try:
        return passages_of_text(reader, decode(text.encode()), language)
    except UnreadableFileError:
        return []


def assert_citable(passages, text):
    for passage in passages:
        assert 0 < len(passage.text) <= 900
        assert not re.search(r"[\x00-\x1f]", passage.text)
        assert (
            not passage.lines or 1 <= passage.lines[0] <= passage.lines[1] <= text.count("\n") + 1
        )
        assert all(passage.text[doubt.start : doubt.end] == doubt.text for doubt in passage.doubts)


@pytest.mark.parametrize(
    ("reader", "kind"),
    [(html, HTML), (markdown, MARKDOWN), (rst, RST), (plain, PROSE), (plain, DICE)],
    ids=["html", "markdown", "rst", "clean-up", "dice"],
)
@fuzz
@given(data=st.data(), language=st.sampled_from(["fr", "en"]))
def test_any_text_gives_passages_that_can_be_cited(reader, kind, data, language):
    text = data.draw(scraps(kind, most=60))
    assert_citable(ingested(reader, text, language), text)


def test_an_unknown_declaration_in_html_repeats_nothing():
    found = ingested(html, "<p>Sail on.\n<![x]><p>Pay the toll.<![", "en")
    assert [(p.text[:8], p.lines) for p in found] == [("Sail on.", (1, 1)), ("Pay the ", (2, 2))]


@fuzz
@given(scraps(DICE, most=60))
def test_no_word_is_lost_to_a_dice_table(text):
    def letters(text):
        return Counter(re.findall("[a-z]", text))

    found = " ".join(passage.raw for passage in ingested(plain, text, "deu"))
    assert letters(found) == letters(printable(text))


@pytest.fixture(scope="module")
def referee(tmp_path_factory):
    return Referee(tmp_path_factory.mktemp("fuzz"))


@fuzz
@given(ship=scraps(SHIP, most=15))
def test_a_ship_is_read_back_as_it_was_written(referee, ship):
    answer = referee.rule("galaxy-trucker.draw_ship", {"ship": ship})
    if answer.ruling:
        written = answer.ruling.result["ship"]
        again = referee.rule("galaxy-trucker.draw_ship", {"ship": written})
        assert again.ruling.result["ship"] == written
    else:
        assert answer.message or answer.missing


@fuzz
@given(moves=scraps(MOVES, most=10))
def test_a_turn_is_ruled_on_or_explained(referee, moves):
    answer = referee.rule("astronuts.turn", {"moves": moves})
    assert answer.ruling or answer.message or answer.missing


@fuzz
@given(question=scraps(QUESTION, most=20), game=st.sampled_from([None, *built_in()]))
def test_a_question_gets_an_answer(referee, question, game):
    answer = referee.ask(question, game)
    assert (answer.status == "ruling") == bool(answer.ruling)
    assert not answer.ruling or answer.citations
