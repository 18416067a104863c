"""Tell whether a rule's sentence speaks of winning, of losing, or of the end of the game."""

import re

from referee.text.words import words

_PLAY = "(game|round|hand|phase|play|partie|jeu|manche|age)"
_NO_AMOUNT = r"(?! (\d|(an?|one|two|three|all|une?|deux|trois|des|autant)\b))"  # "wins 3 coins"
_PATTERNS = {
    "win": rf"""wins?\b{_NO_AMOUNT}|winn(er|ing)s?|victorious|vainqueur|gagnante?s?|l emporte(nt)?
        |(remport|gagn)\w+ (\w+ )?(la|le) (victoire|{_PLAY})|(pour|a) gagner?\b{_NO_AMOUNT}|gagne$
        |(object|objective|goal|aim) (of|is)|but du jeu|le but est|objectif est|une victoire""",
    "lose": rf"""los(e|es|t)( the game|$)|perd\w* (\w+ )?la {_PLAY}|est perdue|defaite
        |est (elimine|ejecte)e?|is (eliminated|out of the game)""",
    "end": rf"""{_PLAY} (\w+ ){{0,4}}(ends|will end|is over|prend (\w+ )?fin|se termine|s arrete
        |s acheve|est (terminee|finie))|(ends|triggers) the (game|end)
        |declenche la fin|met fin a la partie
        |(last|final|dernier|derniere) (turn|round|tour|manche)|joue encore (\w+) tours?
        |(rounds?|manches?) (until|jusqu a ce)""",
}


def outcomes(text: str) -> set[str]:
    """Some of "win", "lose" and "end"."""
    said = " ".join(words(text))
    patterns = ((name, re.sub(r"\n +", "", each)) for name, each in _PATTERNS.items())
    return {name for name, pattern in patterns if re.search(rf"\b({pattern})\b", said)}
