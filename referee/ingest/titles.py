"""Judge a title or a row's label by its words: whether it is one, a standard one, its scope."""

import re

from referee.ingest import prose
from referee.library.source import Scope
from referee.text.language import ALL_STOP_WORDS
from referee.text.words import words

# The sections of any rulebook.
_SECTIONS = (
    r"(?:l[ae]s? |l |the )?(?:contenu|materiel|mise en place|preparation|installation"
    r"|(?:apercu et |principe et )?but du jeu"
    r"|deroulement|tour de jeu|actions|fin d[eu] (?:la )?(?:jeu|partie)|victoire|decompte|credits"
    r"|remerciements|contents|components|set up|goal|object of the game|game play|how to play"
    r"|end of the game|game end|winning|winners?|scoring|faq)"
    r"(?: d[eu] (?:la )?(?:jeu|partie|boite))?"
)
_STANDARD = re.compile(_SECTIONS.replace(" ", " ?"))  # a letter-spaced title has lost its spaces
_SCOPES: dict[Scope, re.Pattern[str]] = {
    "solo": re.compile(
        r"\b(?:solo|solitaire|single player|(?:jouer|partie) seul"
        r"|(?:^|(?:a|pour|for|mode|jeu|partie) )"
        r"(?:1|un|one) (?:seul )?(?:joueur|player)(?: game)?$)\b"
    ),
    "optional": re.compile(
        r"\b(?:optionnel|optional|facultati|variant|variations?\b(?! d[eu]| of| in)|house rule"
        r"|(?:regles?|mode|jeu|version|partie) (?:avancee?s?|experts?|alternati\w+|maison)\b"
        r"|(?:advanced|expert|alternat\w+) (?:rule|game|play|scoring|mode|version|set ?up)"
        r"|(?:other|more) ways to play|autres? (?:facons?|manieres?) de jouer)"
    ),
}
_CROSS_REFERENCE = re.compile(r"\((?:voir|see|cf|sauf|except|not|pas|hors)\b[^)]*\)?", re.I)
_LABEL = re.compile(r"([A-ZÀ-Ý0-9][^.:;,?–—]{0,48}?)(?: ?:| [–—](?= [A-ZÀ-Ý]))(?!\S)")
_VERB_LIST = """est sont peut peuvent pouvez doit doivent devez ont il vous
    is are has have must may can you"""
_VERBS = frozenset(_VERB_LIST.split())
_LONGEST, _LONGEST_LABEL = 80, 70  # characters
_FEW_WORDS, _MOST_WORDS = 4, 9


def is_standard_title(title: str) -> bool:
    """Whether it names a section that any rulebook may have, such as "Setup"."""
    return bool(_STANDARD.fullmatch(prose.folded_title(title)))


def scope_of(title: str) -> Scope | None:
    """Whether a title puts its section among the solo or the optional rules."""
    folded = prose.folded_title(_CROSS_REFERENCE.sub("", title))
    return next((scope for scope, cue in _SCOPES.items() if cue.search(folded)), None)


def has_verb(text: str) -> bool:
    """Whether it has one of the verbs or pronouns that most rules have, and few titles."""
    return not _VERBS.isdisjoint(words(text))


def is_lead_in(text: str) -> bool:
    """Whether it is the start of a sentence, as "You may:" is, and so no title."""
    if not text.endswith(":") or is_standard_title(text) or prose.EXAMPLE.match(text):
        return False
    found = words(prose.NUMBERED.sub("", text, count=1))
    if prose.is_capitals(text):
        return len(found) > _FEW_WORDS and has_verb(text)
    return len(found) > 6 or "," in text or has_verb(text)


def label_in(text: str) -> str:
    """The name that a paragraph opens with, as in "Dynamite: put it in front of you"."""
    marker = prose.BULLET.match(text) or prose.NUMBERED.match(text)
    found = _LABEL.match(text, marker.end() if marker else 0)
    if not found or found.end() == len(text):
        return ""
    name = words(re.sub(r"\(.*", "", found[1]))
    is_clause = not _VERBS.isdisjoint(name) or len(name) > (8 if found[1].isupper() else 5)
    return "" if is_clause else found[1]


def looks_like_title(text: str) -> bool:
    """Whether its own words fit a title. Whether it is one also depends on its neighbours."""
    if not 2 < len(text) <= _LONGEST or prose.BULLET.match(text) or prose.typed_row_key(text):
        return False
    if prose.CALLOUT.fullmatch(text):
        return False
    numbered = prose.NUMBERED.match(text)
    name = text[numbered.end() :] if numbered else text
    count = sum(any(map(str.isalnum, word)) for word in name.split())
    if prose.EXAMPLE.match(name) and name.endswith(":"):
        return count > _FEW_WORDS  # it opens a worked example
    if prose.is_capitals(name):
        return not prose.breaks_off(name) and (count <= _FEW_WORDS or not name.endswith("."))
    if not prose.initial(name).isupper() or count > _MOST_WORDS or prose.breaks_off(name):
        return False
    if name.endswith(":"):
        return (count <= _FEW_WORDS or _is_noun(name)) and "," not in name
    if re.search(r"[,;=@]|[a-z][.!?] |[a-z]\.[a-z]|: \d", name):
        return False
    if _VERBS & set(name.split()):
        return False
    if name.count("(") != name.count(")") or (count > 6 and re.search(r"\d", name)):
        return False
    return not prose.ends_sentence(name) or bool(
        numbered and count <= _FEW_WORDS and _is_noun(name)
    )


def _is_noun(title: str) -> bool:
    """Whether it starts with a noun and not an imperative, judged by the first word's ending."""
    first, second, *_ = [*words(title), "", ""]
    return first.endswith(("ment", "tion", "ments", "tions", "ques")) and second in ALL_STOP_WORDS


def label_of(cells: tuple[str, ...]) -> tuple[int, str | None]:
    """Return a row's first column in use, and the label there if it is one."""
    column = next((at for at, cell in enumerate(cells) if cell), 0)
    cell = cells[column] if cells else ""
    name, colon, _ = cell.rpartition(":") if cell.endswith(":") else cell.partition(" :")
    numbered = prose.NUMBERED.match(cell)
    is_label = (numbered or cell.endswith(":")) and (colon or any(cells[column + 1 :]))
    return column, name.strip() if is_label and 0 < len(name) <= _LONGEST_LABEL else None
