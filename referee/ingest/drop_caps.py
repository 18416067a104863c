"""Decide how a drop cap joins the text beside it."""

from referee.ingest.cleanup.lexicon import lexicon
from referee.text.words import Language

_ONE_LETTER_WORDS = "AÀIOÔY"


def may_follow_cap(word: str) -> bool:
    """Whether a line that starts so goes on from an initial. If not, that is only a label."""
    is_capitalised = word[:1].isupper() and word[1:2].islower()
    return (word[:1].isalpha() or word.startswith(("'", "’"))) and not is_capitalised


def is_word_alone(cap: str, following: str, language: Language) -> bool:
    """Whether the initial is a word, as in "A barge", and not a word's first letter."""
    if cap not in _ONE_LETTER_WORDS:
        return False
    rest, words = following.rstrip(".,;:!?").lower(), lexicon(language)
    joined, apart = words.commonness(cap.lower() + rest), words.commonness(rest)
    # "A|long" is likelier one word, though "long" is the commoner.
    return apart > 0 and (not joined or apart > joined + 1.5)
