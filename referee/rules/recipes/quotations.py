"""Tell whether a text contains a quotation."""

import re

from referee.text.words import words


def is_quoted(quotation: str, text: str) -> bool:
    """Whether the text has these words in a row, whatever their case, accents and punctuation."""
    has_words = f" {' '.join(words(quotation))} " in f" {' '.join(words(text))} "
    return has_words and signed_numbers(quotation) <= signed_numbers(text)


def signed_numbers(text: str) -> set[str]:
    """Bonuses and penalties, which words alone cannot tell apart: +1 and -1 are both "1"."""
    return set(re.findall(r"(?<!\w)[+-]\d+", re.sub("[−–]", "-", text)))
