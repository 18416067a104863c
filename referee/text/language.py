"""Detect whether a text is French or English, by counting its stop words."""

import re

from referee.text.chat import spelt_out
from referee.text.words import Language, word_set, words

_FRENCH = """a ai alors as au aussi autre aux avait avec avez avoir c ca car ce cela celle celui ces
    cet cette ceux chez ci combien comme comment d dans de des donc dont du elle elles en es est et
    etait etes etre eu faire fais fait faut il ils j je l la le les leur leurs lors lorsque lui m ma
    mais me mes moi mon n ne ni nos notre nous on ont ou par pas peut peuvent peux pour pourquoi
    puis qu quand que quel quelle quelles quels qui quoi s sa se ses si soit son sont suis sur t ta
    te tes toi ton tu un une vos votre vous y"""
_ENGLISH = """a about am an and any are as at be been but by can could d did do does doing for from
    get gets got had has have he her him his how i if in into is it its just ll m many me much my no
    not of on or our re s she should so some t than that the their them then there these they this
    those to us ve was we were what whats when where which who why will with would you your"""

STOP_WORDS: dict[Language, frozenset[str]] = {
    "fr": frozenset(_FRENCH.split()),
    "en": frozenset(_ENGLISH.split()),
}
ALL_STOP_WORDS = STOP_WORDS["fr"] | STOP_WORDS["en"]
QUESTION_WORDS = word_set("who what why where when how which qui quoi pourquoi ou quand comment")


def language_of(text: str) -> Language | None:
    """The text's language; None if nothing shows it, as in "6 4 2"."""
    folded = [each for word in words(text) for each in spelt_out(word)]
    french = sum(word in STOP_WORDS["fr"] for word in folded)
    french += len(re.findall("[éèêàçù]", text.lower())) // 2
    english = sum(word in STOP_WORDS["en"] for word in folded)
    if french == english:
        return None
    return "fr" if french > english else "en"
