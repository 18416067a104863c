"""Find the word that a book uses for its players, such as "architect"."""

import re
from collections import Counter
from collections.abc import Iterable

from referee.text.nouns import PLAYERS
from referee.text.words import fold

# Only a player does these, and a book says it of its players again and again.
_ACTING = re.compile(
    r"\b(?:chaque|each) (\w{4,}) (?:prend|recoit|choisit|pioche|place|compte|joue|procede|doit"
    r"|takes|receives|chooses|draws|places|counts|plays|must)\b"
)
_LEAST = 3  # times


def player_name(texts: Iterable[str]) -> str:
    """In the singular, or "" if it says "player"."""
    acting = Counter(word for text in texts for word in _ACTING.findall(fold(text)))
    word, times = acting.most_common(1)[0] if acting else ("", 0)
    return word if times >= _LEAST and word not in PLAYERS else ""
