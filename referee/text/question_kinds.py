"""Tell the kind of a question from its small words. One question may be of several kinds."""

import re
from collections.abc import Sequence
from typing import Literal

QuestionKind = Literal[
    "how_many", "yes_no", "permission", "who", "how", "odds", "condition", "open"
]

# These are matched against folded words and punctuation, with one space between them.
_CLAUSE = r"(?:^|[.,;:!?] )(?:(?:and|so|but|et|mais|donc|alors) )?"
_PATTERNS: dict[QuestionKind, str] = {
    "how_many": r"\b(?:combien|how (?:many|much|long|often|far)|nombre|number|prix|price|cout\w*"
    r"|costs?|montant|max\w*|min|minimum|worth|vaut|valent)\b",
    "yes_no": _CLAUSE + r"(?:is|are|am|was|do|does|did|can|may|must|should|will|would|est ce"
    r"|\w+ (?:t )?(?:je|il|elle|on)(?= .*\?)|y a t il)\b",
    "permission": r"\b(?:can|may|must|should|allowed|have to|forced|peu[xt]?|peuvent|puis je|droit"
    r"|oblige\w*|doi[st]|faut|possible)\b",
    "who": r"^qui\b|\bwho\b|\bqui \w+(?: \w+)?\W*$",
    # How a rule works, and not how a case comes out.
    "how": r"\b(?:why|when do|how (?:do|does|is|are|often|to)|explain|pourquoi|comment|explique\w*"
    r"|combien de fois|a quoi (?:sert|servent))\b",
    "odds": r"\b(?:odds|chances?|proba\w*|likely|likelihood)\b",
    "condition": r"\b(?:si|if|happens?|passe)\b",
    # It starts with a question word.
    "open": r"^(?:who|what|how|when|where|which|why|qui|que|qu|quel|quelle|quand|combien|comment"
    r"|pourquoi)\b",
}


def question_kinds(words: Sequence[str]) -> frozenset[QuestionKind]:
    text = " ".join(words)
    return frozenset(kind for kind, pattern in _PATTERNS.items() if re.search(pattern, text))
