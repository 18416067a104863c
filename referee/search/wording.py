"""Ranking features from a passage's wording: does it read like an answer of the kind asked for?"""

import re

from referee.library.source import Passage
from referee.text.utterance import Utterance
from referee.text.words import words

# These are matched against folded words with one space between them.
_ANSWERS = {  # by the kind of question
    "permission": r"\b(peu[xt]|peuvent|pouvez|pourr\w+|doi[st]|doivent|devez|droit|(im)?possible"
    r"|autorise\w*|interdit\w*|can|cannot|may|must|allowed|legal|have to|required)\b",
    "who": r"\b(le joueur|celui|la personne|leader|whoever|the (\w+ )?player)\b",
    "condition": r"\b(si|s il|cas|quand|lorsque?|if|when\w*)\b",
}
_NEGATION = re.compile(r"\b(pas|sans|aucune?|rien|no|not|none|without|cannot|dont|don t)\b")
_VARIANT = re.compile(
    r"\b(varian\w*|expert\w*|option\w*|facultati\w+|avancees?|advanced|solo|solit\w+|alone|seul"
    r"|virtuel|bot|dummy|automa\w*|(2|deux|two) (joueurs|players?)|a (2|deux))\b"
)
_CONTENTS = re.compile(r"\b(table of contents|table des matieres|sommaire|index)$")

# And these against the text as it is printed.
_PAGE_NUMBER = re.compile(r"(\. ?){4}\d")
# "Player A" and "the red player" mark an example, even where it is not called one.
_EXAMPLE_PLAYER = re.compile(
    r"\b([Jj]oueur (Rouge|Bleu|Blanc|Orange|Vert|Jaune|[A-DXY]\b)|[Pp]layer [A-DXY]\b"
    r"|(red|blue|green|white|yellow) player|(Red|Blue|Green|Yellow) (is|has))"
)
_LONGEST_FRAGMENT = 15  # words


def wording_features(question: Utterance, passage: Passage, text: list[str]) -> dict[str, float]:
    """`text` is the passage's folded words."""
    joined = " ".join(text)
    above = " ".join(words(" ".join((*passage.section, passage.heading or ""))))
    is_variant = passage.scope or _VARIANT.search(above)
    is_fragment = 0 < len(text) <= _LONGEST_FRAGMENT and passage.text.rstrip()[-1] not in ".!?)»”"
    return {
        **{
            f"answers_{kind}": kind in question.kinds and bool(re.search(pattern, joined))
            for kind, pattern in _ANSWERS.items()
        },
        "both_negated": "not" in question.marks and bool(_NEGATION.search(joined)),
        "unasked_variant": bool(is_variant) and not _VARIANT.search(" ".join(question.words)),
        "table_of_contents": bool(_CONTENTS.search(above) or _PAGE_NUMBER.search(passage.text)),
        "example": passage.kind == "example" or bool(_EXAMPLE_PLAYER.search(passage.text)),
        "fragment": is_fragment and passage.kind == "rule",
        # One feature for the three: few questions are answered by any, too few to fit each.
        "no_rule": passage.kind in ("story", "caption", "components"),
        "components_counted": passage.kind == "components" and "how_many" in question.kinds,
    }
