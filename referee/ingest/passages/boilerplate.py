"""Recognise adverts, credits and thanks. In doubt it is a rule: hiding one would be worse."""

import re

from referee.ingest import prose
from referee.ingest.titles import is_standard_title
from referee.text.words import fold

_CONTACT = re.compile(
    r"www\.|https?://|\w@\w|\w\.(?:com|fr|org|net|be|ch|ca)\b|\b\d\d(?:[ .]\d\d){4}\b"
    r"|©\s?(?:\d{4}|\w.{0,40}\d{4})|copyright|tous droits reserves|all rights reserved"
    r"|\btel\b\W{1,3}\d|trademarks?\b|marques? deposees?|choking hazard"
    r"|ne convient pas a(?:ux| un) enf"
)
_CREDIT = re.compile(
    r"(?:auteur|author|illustrat|graphi|traduct|translat|developpement|development|design|edit[eio]"
    r"|relecture|redaction|conception|typesetting|playtest|testeu|cover art|artwork)[^.:]{0,50}:"
    r"|^\W{0,3}(?:merci |je remercie|nous remercions|thanks|special thanks"
    r"|un jeu de|(?:a )?game by)"
)
_TITLE = re.compile(r"remerciements?|credits|acknowledge?ments|(?:special )?thanks|colophon")
_PLAY = re.compile(
    r"\b(?:joueurs?|cartes?|pions?|tours?|points?|plateau|tuiles?|jetons?|cases?|gagn\w+|score"
    r"|manches?|players?|cards?|turns?|board|tiles?|tokens?|dice|die|rounds?|wins?)\b"
)
_WORD_OR_SUM = re.compile(r"[^\W\d]{2}|\d.?[-+x×=/]")
# In characters.
_SHORT, _LONGEST_LABEL, _SAMPLE, _OPENING = 400, 12, 2000, 90
_MANY_CREDITS = 3


def is_label(text: str) -> bool:
    """Whether it is only a page's number, or a figure's name and letters."""
    keys = prose.FIGURE.sub("", text).strip()
    return len(keys) <= _LONGEST_LABEL and not _WORD_OR_SUM.search(keys)


def is_credits_title(title: str) -> bool:
    return bool(_TITLE.fullmatch(prose.folded_title(title)))


def is_about_play(text: str) -> bool:
    return words_about_play(text) > 0


def words_about_play(text: str) -> int:
    """How often it names players, cards, turns, dice and the like."""
    return len(_PLAY.findall(fold(text[:_SAMPLE])) + re.findall(r"\bdés?\b", text[:_SAMPLE]))


def find(texts: list[str]) -> set[int]:
    """Return the indexes of the paragraphs, given in order, that are no part of the rules."""
    play = [
        is_about_play(text) or (is_standard_title(text) and not is_credits_title(text))
        for text in texts
    ]
    found = set()
    for at, text in enumerate(texts):
        folded = fold(text[:_SAMPLE])
        credits = len(_CREDIT.findall(folded))
        has_contact = _CONTACT.search(folded) or _CREDIT.search(folded[:_OPENING])
        if credits >= _MANY_CREDITS or (has_contact and not play[at] and len(text) < _SHORT):
            found.add(at)
    # What comes before the first word about play, or after the last, goes with its addresses.
    for order in (range(len(texts)), range(len(texts) - 1, -1, -1)):
        outside = []
        for at in order:
            if play[at] and at not in found:
                break
            outside.append(at)
        contacts_at = [place for place, at in enumerate(outside) if at in found]
        if len(contacts_at) >= 2 and len(outside) < len(texts):
            found.update(outside[: contacts_at[-1]])
    return found
