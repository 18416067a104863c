import pytest

from referee.text.sentences import sentence_with_most, sentences


@pytest.mark.parametrize(
    "parts",
    [
        ["Roll a die.", "Then move!", "3 is a miss."],
        ["Mr. Crow pays 1.5 coins (see p. 4).", "He leaves."],
        ["1. Draw a card.", "2. Play it."],
        ["Criez « Stop ! »", "Écartez la carte."],
        ["Carts, mules, etc. are goods."],
        [],
    ],
)
def test_a_text_is_cut_between_its_sentences_only(parts):
    text = " ".join(parts)
    assert [text[start:end] for start, end in sentences(text)] == parts


def test_the_sentence_with_most_counts_each_word_once():
    text = "Ox, ox, ox. An ox and a cart."
    assert sentence_with_most(text, [(0, 2), (4, 6), (8, 10), (15, 17), (24, 28)]) == (12, 29)
    assert sentence_with_most(text, []) is None
