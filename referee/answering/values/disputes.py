"""Answer "who is right?", by holding each player's claim against the ruling."""

from collections.abc import Mapping

from referee.text.phrase import Phrase
from referee.text.utterance import ME, THEM, Utterance
from referee.text.words import Language

_RIGHT = {
    ME: Phrase("You are right. ", "Vous avez raison. "),
    THEM: Phrase("The other player is right. ", "L'autre joueur a raison. "),
}
_NAMED = Phrase("{name} is right. ", "{name} a raison. ")
_BOTH = Phrase("You are both right. ", "Vous avez tous les deux raison. ")
_NEITHER = Phrase("Neither is right. ", "Personne n'a raison. ")


def who_is_right(line: Utterance, truths: Mapping[str, bool | None], language: Language) -> str:
    """A sentence to open a verdict with, given each speaker's claim. Empty if it is not clear."""
    right = [who for who, truth in truths.items() if truth]
    unknown = [who for who, truth in truths.items() if truth is None]
    if len(truths) == 2 and not right and len(unknown) == 1:  # as in "and I say no"
        right = unknown
    if len(right) != 1:
        is_known = len(truths) > 1 and not unknown
        return (_BOTH if right else _NEITHER)[language] if is_known else ""
    typed = (line.text[each.start : each.end] for each in line.tokens if each.word == right[0])
    return _RIGHT.get(right[0], _NAMED).say(language, name=next(typed, ""))
