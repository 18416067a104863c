"""Tell whether a sentence speaks of winning, of losing, or of the end of the game."""

from referee.text.words import words

_WORDS = {
    "win": """win wins winner winners won gagne gagnee gagner gagnant gagnants gagnent gagnez
        vainqueur remporte remportent remporter emporte emportent""",
    "lose": "lose loses lost perd perdent perdez perdu perdue defaite defeat",
    "end": """end ends ended over final fin finie finit termine terminee terminent arrete acheve
        dernier derniere""",
}
_OUTCOMES = {outcome: frozenset(said.split()) for outcome, said in _WORDS.items()}


def outcomes(text: str) -> set[str]:
    said = words(text)
    return {outcome for outcome, known in _OUTCOMES.items() if not known.isdisjoint(said)}
