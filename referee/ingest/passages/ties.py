"""Judge by its wording how a paragraph is tied to the one before it."""

import re

from referee.ingest import prose
from referee.ingest.passages.paragraphs import Prose
from referee.text.icons import without_icons
from referee.text.language import ALL_STOP_WORDS
from referee.text.words import fold, words

# These are matched at the start of the folded text.
_CONTINUATION = re.compile(
    r"\W{0,3}(?:however|but|otherwise|instead|except|nevertheless|nonetheless|conversely"
    r"|additionally|in addition|also|moreover|furthermore|besides|likewise|similarly|therefore"
    r"|thus|hence|so(?! long)|as a result|on the other hand|for example|for instance|see|or|and"
    r"|in (?:th\w\w|either|both|any|such a) cases?|if (?:not|so|it|this|that)|to do (?:so|this)"
    r"|if (?:you|they|he|she) (?:do|does|don't|doesn't|do not|does not|can't|cannot)(?=,)"
    r"|in other words|that is|note that|remember|be careful|the only exception"
    r"|in (?:the )?(?:case|event) of (?:an?|another )? ?(?:further )?tie"
    r"|if .{0,40}\b(?:still tied|a tie|are tied)"
    r"|cependant|toutefois|neanmoins|pourtant|mais|sinon|autrement|sauf|par contre|en revanche"
    r"|de plus|en outre|par ailleurs|de meme|ainsi|donc|par consequent|a l'inverse|inversement"
    r"|au contraire|dans (?:ce|le|les deux|tous les) cas(?! ou| d)|par exemple|voir|ou|et"
    r"|si (?:ce n'est pas|oui|non|tel|c'est)|pour (?:cela|ce faire)|c'est-a-dire|notez|a noter"
    r"|n'oubliez pas|seule exception|en cas d(?:'|e nouvelle )egalite|si l'egalite"
    r"|s'il y a (?:encore |toujours )?egalite)\b"
    r"|\("
)
_REFERENCE = re.compile(
    r"\W{0,3}(?:(?:ce|ces|cette|cet|this|these|that|those|such)\b"
    r"(?! (?:jeu|game|regles?|rules|rulebook|livret)\b)"
    r"|(?:ceci|cela|celui|celle|ceux|celles|elles?|ils|they|he|she|puis|ensuite|then|afterwards?)\b"
    r"|il (?!y |n'y |faut|existe|(?:n')?est |suffit|s'agit|peut (?:arriver|y|etre))"
    r"|it (?!is |'s |may happen)"
    r"|[^,.:]{0,50} (?:alors|ensuite|donc|cependant|toutefois|then|however)\b)"
)
_QUESTION = re.compile(r"\W{0,3}(?:q|question) ?\d{0,3} ?[:.)–-]")
_ANSWER = re.compile(r"\W{0,3}(?:(?:a|r|answer|reponse) ?[:–]|(?:yes|no|oui|non)[,.!;])")
_ANNOUNCES = re.compile(
    r"\b(?:following|follows|below|these|suivante?s?|dessous|suit"
    r"|two|three|four|five|six|deux|trois|quatre|cinq|[2-6])\b[^.]{0,50}\.$"
)
_OPENING = 80  # characters


def _opening(text: str) -> str:
    return fold(text[:_OPENING]).replace("’", "'")


def finishes_sentence(above: Prose, block: Prose) -> bool:
    """Whether it is the rest of a sentence that the one above left open."""
    if block.level or prose.is_closed(above.plain) or prose.starts_typed_item(block.plain):
        return False
    if above.look and block.look:  # the layout has rejoined what it could
        return block.look.gap < 1.5 and prose.runs_on(above.plain, block.plain)
    return bool(re.match(r"[(a-zà-ÿ]", block.plain)) or prose.breaks_off(above.plain)


def asks(block: Prose) -> bool:
    """Whether it starts an entry of a FAQ, which may first describe a situation."""
    return "?" in block.plain[:400] or bool(_QUESTION.match(_opening(block.plain)))


def answers(above: Prose, block: Prose) -> bool:
    """Whether it is the answer to the question above."""
    if asks(above) and _ANSWER.match(_opening(block.plain)):
        return True
    is_open = above.plain.rstrip(' »”"').endswith("?")
    return is_open and not block.plain.endswith("?") and not _QUESTION.match(_opening(block.plain))


def continues(block: Prose) -> bool:
    """Whether it opens as an exception, an addition or a remark does: "However…", "Note:"."""
    if block.title:
        return False
    return block.is_callout or bool(_CONTINUATION.match(_opening(block.plain)))


def refers_back(block: Prose) -> bool:
    """Whether it cannot be read without what comes before, like "This card…" or "He then…"."""
    return not block.title and bool(_REFERENCE.match(_opening(block.plain)))


def leans_on_previous(sentence: str) -> bool:
    """Whether a sentence continues the one before it, or refers to it."""
    opening = _opening(sentence)
    return bool(_CONTINUATION.match(opening) or _REFERENCE.match(opening))


def ends_with_colon(block: Prose) -> bool:
    return block.plain.endswith(":")


def announces_list(block: Prose) -> bool:
    """Whether it ends with a colon, or with words such as "in three steps."."""
    return ends_with_colon(block) or bool(_ANNOUNCES.search(fold(block.plain[-80:])))


def is_fragment(block: Prose) -> bool:
    """Whether it is a few words and no sentence, like a line of a list that has no bullets."""
    text = without_icons(block.plain).strip()
    return len(text) <= 100 and not prose.is_closed(text) and ". " not in text[4:]


def open_alike(above: Prose, block: Prose) -> bool:
    """Whether they start with the same words, but for a name, as entries of a list do."""
    first, second = ([*words(each.plain[:50]), ""][:3] for each in (above, block))
    is_same_verb = first[0] == second[0] and first[0] not in ALL_STOP_WORDS
    return first[:2] == second[:2] or first[1:] == second[1:] or is_same_verb


def are_parallel(above: Prose, block: Prose) -> bool:
    """Whether two paragraphs read as neighbouring items of a list."""
    if above.title or block.title:
        return bool(above.title and block.title)
    return (
        above.plain.endswith((";", ","))
        or open_alike(above, block)
        or (is_fragment(above) and len(block.plain) <= 100)
        or all(each.plain[:1].islower() for each in (above, block))
        or all(each.plain[:1].isdigit() for each in (above, block))
    )
