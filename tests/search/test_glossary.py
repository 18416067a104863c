import re

import pytest

from referee.search.glossary import senses, synonyms, vocabulary
from referee.shipped import INDEXES
from referee.text.chat import spelt_out
from referee.text.language import language_of
from referee.text.words import openings, stem, words


@pytest.mark.parametrize("path", sorted((INDEXES / "glossary").glob("*.txt")), ids=lambda p: p.name)
def test_every_line_is_well_formed(path):
    side = r"[\w -]*\|[\w -]*"
    lines = [line for line in path.read_text("utf-8").split("\n") if line and line[0] != "#"]
    assert lines
    assert [line for line in lines if not re.fullmatch(f"{side}(~{side})?", line)] == []


@pytest.mark.parametrize(
    ("word", "other"),
    [("blessures", "injury"), ("youth", "jeunesse"), ("bought", "acheter"), ("meurt", "death")],
)
def test_synonyms_go_both_ways_from_any_form(word, other):
    assert other in synonyms(word)


def test_synonyms_leave_out_near_words_and_unknown_ones():
    assert "payer" not in synonyms("buy")
    assert not synonyms("xyzzy")


def test_a_phrase_needs_all_its_words():
    assert max(sense.length for sense in senses(words("mise en place du jeu"), "fr")) == 3
    assert max(sense.length for sense in senses(words("mise en jeu"), "fr")) == 1


@pytest.mark.parametrize(
    ("language", "forms"),
    [
        ("fr", "perd perdre perdu perdues perdent"),
        ("fr", "détruit détruire détruisent détruites"),
        ("fr", "dernier dernière derniers"),
        ("fr", "petit petits petite"),
        ("fr", "donner donnent donnez"),
        ("fr", "prendre prend prennent pris"),
        ("en", "steal stole stolen steals"),
    ],
)
def test_forms_of_a_word_share_a_stem(language, forms):
    assert len({stem(word, language) for word in words(forms)}) == 1


@pytest.mark.parametrize("pair", ["partie partir", "égalité également", "pays payer"])
def test_other_words_do_not(pair):
    assert len({stem(word, "fr") for word in words(pair)}) == 2


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("jai", "j ai"), ("cb", "combien"), ("daction", "d action"), ("b4", "before"), ("mdr", "")],
)
def test_text_messages_are_spelt_out(typed, meant):
    assert spelt_out(typed) == meant.split()


@pytest.mark.parametrize("word", ["lune", "dame", "lance", "dans", "mine", "dice", "7"])
def test_ordinary_words_stay(word):
    assert spelt_out(word) == [word]


def test_text_messages_tell_their_language():
    assert language_of("cb pr koi") == "fr"
    assert language_of("wat abt ur dmg") == "en"


@pytest.mark.parametrize("language", ["fr", "en"])
def test_each_word_opens_as_its_stem_foretells(language):
    for word in {*vocabulary(language)} - {"dying", "lying", "tying"}:  # the stemmer's exceptions
        assert word.startswith(openings(stem(word, language), language)), word
