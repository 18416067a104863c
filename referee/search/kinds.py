"""Kinds of question, told by their small words, and how an answer to each is worded."""

import re

from referee.library.source import Passage
from referee.text.words import words

# All of these are matched against folded words with one space between them.
_QUANTITY = re.compile(
    r"\b(combien|how (many|much|long|often)|nombre|number|prix|price|cout\w*|costs?|montant"
    r"|max\w*|min|minimum|worth|vaut|valent)\b"
)
_NEGATION = r"\b(pas|sans|aucune?|rien|no|not|none|without|cannot|dont|don t)\b"
_ASKED_AND_ANSWERED = {
    "permission": (
        r"^(can|may|must)\b|\b(peu[xt]?|peuvent|puis je|droit|oblige\w*|doi[st]|possible|allowed"
        r"|can (i|we|you)|have to|forced)\b",
        r"\b(peu[xt]|peuvent|pouvez|pourr\w+|doi[st]|doivent|devez|droit|(im)?possible|autorise\w*"
        r"|interdit\w*|can|cannot|may|must|allowed|legal|have to|required)\b",
    ),
    "who": (
        r"^qui\b|\bwho\b|\bqui \w+( \w+)?$",
        r"\b(le joueur|celui|la personne|leader|whoever|the (\w+ )?player)\b",
    ),
    "condition": (r"\b(si|if|happens?|passe)\b", r"\b(si|s il|cas|quand|lorsque?|if|when\w*)\b"),
    "negation": (_NEGATION, _NEGATION),
}
_VARIANT = re.compile(
    r"\b(varian\w*|expert\w*|option\w*|facultati\w+|avancees?|advanced|solo|solit\w+|alone|seul"
    r"|virtuel|bot|dummy|automa\w*|(2|deux|two) (joueurs|players?)|a (2|deux))\b"
)
# "Player A" and "the red player" are people of an example, even where it is not called one.
_SOMEBODY = re.compile(
    r"\b([Jj]oueur (Rouge|Bleu|Blanc|Orange|Vert|Jaune|[A-DXY]\b)|[Pp]layer [A-DXY]\b"
    r"|(red|blue|green|white|yellow) player|(Red|Blue|Green|Yellow) (is|has))"
)
_LISTING = re.compile(r"\b(table of contents|table des matieres|sommaire|index)$")
_PAGE_NUMBER = re.compile(r"(\. ?){4}\d")


class Kind:
    def __init__(self, said: list[str]) -> None:
        text = " ".join(said)
        self.wants_number = bool(_QUANTITY.search(text))
        self._wants_variant = bool(_VARIANT.search(text))
        self._answers = {
            name: answered
            for name, (asked, answered) in _ASKED_AND_ANSWERED.items()
            if re.search(asked, text)
        }

    def signs(self, passage: Passage, text: list[str]) -> dict[str, float]:
        """`text` is the passage's folded words."""
        joined = " ".join(text)
        above = " ".join(words(" ".join((*passage.section, passage.heading or ""))))
        is_variant = passage.scope or _VARIANT.search(above)
        return {
            **{name: bool(re.search(answer, joined)) for name, answer in self._answers.items()},
            "variant": bool(is_variant) and not self._wants_variant,
            "listing": bool(_LISTING.search(above) or _PAGE_NUMBER.search(passage.text)),
            "example": passage.kind == "example" or bool(_SOMEBODY.search(passage.text)),
        }
