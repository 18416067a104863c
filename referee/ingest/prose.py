"""Tests on a line of text: whether it starts an item, ends a sentence, runs on, and so on."""

import re

from referee.text.language import ALL_STOP_WORDS
from referee.text.row_keys import Key, cell_key, leading_key
from referee.text.words import words

LONGEST_CAPTION = 12  # words that may come between the halves of a sentence
SURE_BULLETS = "•●○◦▪■□◆◇♦►▶▸‣➢➤✓✔★☆❖"
_BULLETS = SURE_BULLETS + "→·*–—-"
_MISREAD_BULLETS = frozenset("+¢©®°e§¥")
# On a page a marker is a word of its own; in typed text it may touch its item.
_MARKER = re.compile(
    rf"[{_BULLETS}]|\(?(?:\d\d?|[a-zA-Z])\)|(?:\d\d?|[a-h])[./]|\d\d?-|[①-⑳❶-❿➀-➓]"
)
BULLET = re.compile(
    r"(?:[-–—©] |-(?=[A-ZÀ-Ý][a-z])|[+®] (?=[A-ZÀ-Ý])|[*•●▪■◦‣·➢►◆❖▶▸➤\uf0a7\uf0b7] ?)(?=\S)"
)
NUMBERED = re.compile(r"(?:\d{1,2} ?[)/\\](?= )|\d{1,2}\.(?= ?[^\W\d])|[a-h]\)(?= ))\s?")
LABELLED = re.compile(r"[A-ZÀ-Ý][^.:!?]{1,40}:(?!\S)")
EXAMPLE = re.compile(
    r"\W{0,3}(?:(?:une?|an|another|autre|par|for|suite de l['’]"
    r"|(?:voici|here['’]s|here is) (?:un|an))"
    r" ?)?(?:ex[ae]mples?\b|ex ?[.:])|for instance\b",
    re.I,
)
FIGURE = re.compile(r"(?i:illustration|figure|fig\.|diagram|schéma) ?[A-Z\d]{1,2}\b")
# These announce one paragraph, and are no title of what comes after it.
CALLOUT = re.compile(
    r"(?:(?:tr[eè]s|very|please|special) )?"
    r"(?:important(?: note)?|attention|remarque(?: importante)?|note(?: importante)?|n\.? ?b|rappel"
    r"|conseil|astuce|exception|pr[eé]cision|clarification|tip|hint|reminder|remember|warning"
    r"|caution|(?:par |for )?ex[ae]mple)(?:s(?= ?[:.]))?"
    r"(?: (?:n[o°]\.? ?|#)?(?:\d{1,2}|[A-H]))?\W{0,3}",
    re.I,
)
# What a printer's proof has outside the page: the file's name, the time, the names of the inks.
_SLUG = re.compile(
    r".{0,80}\.(?:indd|indb|qxd|qxp|ai|eps)\b.{0,50}"
    r"|(?:.{0,60}(?:\.pdf|_\w+|layout \d|mise en page \d).{0,12})?"
    r"\d\d?[/.-]\d\d?[/.-]\d{2,4},? +\d\d?[:h]\d\d(?::\d\d)?(?: ?[ap]m| uhr)?"
    r"(?: (?:page|seite) ?\d+)?"
    r"|(?:(?:process |quadri )?(?:cyan|magenta|yellow|black|jaune|noir) ?){4}"
    r"|C M Y (?:CM MY CY CMY )?K",
    re.I,
)
_FIGURES = re.compile(r"[-+<>≤≥(]? ?\d[\d\s,./+%)–—-]*")
_CONNECTIVES = """a an and are as at by for from if in is of on or than that the their to with your
    à au aux avec ce d'un d'une dans de des du en est et la le les leur ou par pour que qui sa ses
    son sur un une vos votre &"""
_CONNECTIVE_SET = frozenset(_CONNECTIVES.split())
_OPENER = re.compile("after|before|each|every|once|place|then|apres|avant|chaque|lorsque|puis|tous")


def is_marker(word: str) -> bool:
    """Whether a word is a bullet, or the number or letter of a list item."""
    return bool(_MARKER.fullmatch(word))


def starts_item(line: str) -> bool:
    """Whether a line of a page starts a list item. OCR may have misread its bullet."""
    first, _, rest = line.partition(" ")
    if first in _MISREAD_BULLETS:
        return rest[:1].isupper() and rest[1:2] not in "0123456789"
    return bool(rest) and (is_marker(first) or first[0] in SURE_BULLETS)


def starts_typed_item(line: str) -> bool:
    return bool(BULLET.match(line) or NUMBERED.match(line))


def is_bulleted(line: str) -> bool:
    return starts_item(line) and (line[0] in _BULLETS or line.split()[0] in _MISREAD_BULLETS)


def is_slug(text: str) -> bool:
    """Whether it is a printer's mark, such as "rules.indd 3 12/05/2019 10:42"."""
    return len(text) < 140 and bool(_SLUG.fullmatch(text))


def is_number(text: str) -> bool:
    """Whether the text is only figures or a row's key: `7`, `-1.5`, `11-15`, `5 or less`."""
    if len(text) >= 24 or not any(map(str.isdigit, text[:3])):
        return False
    return bool(_FIGURES.fullmatch(text) or ((key := cell_key(text)) and key.written == text))


def typed_row_key(line: str) -> Key | None:
    """The key of a line that is plainly a table's row, such as "3-4 Storm" or "40-49: silver"."""
    if not (key := leading_key(line)) or not key.rest:
        return None
    if key.separator:
        return key if key.separator == ":" and not key.rest[0].isdigit() else None
    is_two_digits = len(key.written) == 3 and key.written[1] in "-–"
    return key if is_two_digits and initial(key.rest).isupper() else None


def is_tabbed(text: str) -> bool:
    """Whether tabs cut its lines into cells. One that indents or follows a bullet does not."""
    lines = text.split("\n")
    rows = sum(bool(re.search(r"\S\t", line.lstrip()[3:])) for line in lines)
    return rows >= max(2, len(lines) / 8)


def is_prose(line: str) -> bool:
    """Whether it has enough words to be a line of prose rather than a label."""
    return (
        len(line) >= 20
        and sum(word[:2].isalpha() or word[-2:].isalpha() for word in line.split()) >= 3
    )


def is_capitals(text: str) -> bool:
    upper = sum(map(str.isupper, text))
    return upper >= 3 and upper >= 4 * sum(map(str.islower, text))


def ends_sentence(line: str) -> bool:
    return _last_mark(line) in (".", "!", "?", "…")


def is_closed(line: str) -> bool:
    """Whether it ends a sentence, or ends with a colon."""
    return ends_sentence(line) or _last_mark(line) == ":"


def _last_mark(line: str) -> str:
    return line[-12:].rstrip(" )]\"'’”“»;|*")[-1:]


def breaks_off(line: str) -> bool:
    """Whether it ends where no sentence or title could: on a comma, a hyphen or a connective."""
    last = line[-20:].rpartition(" ")[2].replace("’", "'")
    return last in _CONNECTIVE_SET or bool(re.search(r"(?:,|[^\W\d_][-¬])\Z", last))


def initial(line: str) -> str:
    """The first letter or digit, past any quote or stray mark."""
    start = re.sub(r"I(?=['’][aeiouhéè])", "l", line[:12])  # as OCR misreads it
    return next(filter(str.isalnum, start), "")


def starts_lower(line: str) -> bool:
    return line.lstrip("(«“\"'‘ ")[:1].islower() and not starts_item(line)


def opens_sentence(line: str) -> bool:
    """Whether it starts with a word that has a capital only at the start of a sentence."""
    first = next(iter(words(line[:30])), "")
    return line[:1].isupper() and (first in ALL_STOP_WORDS or bool(_OPENER.fullmatch(first)))


def runs_on(line: str, following: str) -> bool:
    """Whether one sentence plainly goes from the line into the following one."""
    if starts_item(following):
        return False
    return breaks_off(line) or (starts_lower(following) and not is_closed(line))


def folded_title(title: str) -> str:
    """A title's folded words, without its number."""
    found = words(NUMBERED.sub("", title[:120], count=1))
    letter_spaced = all(len(word) == 1 for word in found)
    return ("" if letter_spaced else " ").join(found)
