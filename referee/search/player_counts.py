"""Read how many play, from a question ("there are 3 of us") or a rule ("with 2 or 3 players")."""

import re
from functools import cache

from referee.text.numbers import CARDINALS
from referee.text.utterance import Utterance

_MOST_PLAYERS = 20
_PLAYERS = ("player", "players", "joueur", "joueurs")
_RANGE, _LIST = ("a", "to"), ("or", "ou", "and", "et")


def players_in_question(question: Utterance) -> int | None:
    if not question.quantities:
        return None
    tokens = (
        token
        for token in question.tokens
        if token.form or token.word.isalnum() or token.word == ","
    )
    said = " ".join(str(t.value) if t.form in ("digits", "word") else t.word for t in tokens)
    found = _said_count().search(said)
    count = int(next(filter(None, found.groups()))) if found else 0
    return count if 1 < count <= _MOST_PLAYERS else None


def players_in_rule(words: list[str]) -> set[int]:
    """The counts that these folded words name. "2-4 players" has lost its dash, and is a range."""
    counts: set[int] = set()
    for at in (at for at, word in enumerate(words) if word in _PLAYERS):
        before, link, last = ["", "", "", *words[max(0, at - 3) : at]][-3:]
        if high := _count(last):
            if low := _count(link) or (link in _RANGE and _count(before)):
                counts.update(range(low, high))
            elif link in _LIST and _count(before):
                counts.add(_count(before))
            counts.add(high)
        elif link in _LIST and last == "more" and _count(before):
            counts.update(range(_count(before), _MOST_PLAYERS))
        elif words[at - 2 : at] == ["nombre", "de"]:  # a table's header, before its cell
            counts.update(map(_count, words[at + 1 : at + 2]))
    return counts - {0, 1}


def _count(word: str) -> int:
    count = int(word) if word.isdecimal() and len(word) < 3 else CARDINALS.get(word, 0)
    return count if count <= _MOST_PLAYERS else 0


@cache
def _said_count() -> re.Pattern[str]:
    return re.compile(
        r"\b(\d\d?) (?:players?|joueurs|people|personnes|of us|p\b)"
        r"|(?:\b(?:on (?:n )?(?:est|sera|etait)|sommes|we (?:a|we)?re)(?: que| only| just| encore)?"
        r"|(?:^|, |(?:joue|jouer|partie) )a|^with) (\d\d?)\b(?! (?:points?|cartes|cards|partout))"
    )
