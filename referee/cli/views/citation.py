"""Render a citation: where the passage is, then its text."""

from collections.abc import Iterable

from rich.console import RenderableType
from rich.text import Text

from referee.answering.answer import Citation
from referee.cli.views.parts import Hanging, brief, plain
from referee.text.phrase import Phrase
from referee.text.words import Language

_MOST_ABOVE, _LONGEST_ABOVE = 2, 40  # headings above its own, and their characters

STANDINGS = {
    "printed": Phrase("as printed", "tel qu'imprimé"),
    "text": Phrase("shown elsewhere in the text", "d'après un autre passage"),
    "full_rules": Phrase("from the full rules", "d'après la règle complète"),
    "derived": Phrase("our reading", "notre lecture"),
    "unknown": Phrase("not known", "inconnu"),
    "house_rule": Phrase("house rule", "règle maison"),
}
_SUMMARY = Phrase("Our summary, not the rulebook's words", "Notre résumé, pas le texte de la règle")
_HOUSE_RULE = Phrase("Your house rule", "Votre règle maison")
_LINE = Phrase("line {first}", "ligne {first}")
_LINES = Phrase("lines {first}-{last}", "lignes {first}-{last}")
_LABELS = {
    "errata": Phrase("erratum", "erratum"),
    "faq": Phrase("FAQ", "FAQ"),
    "optional": Phrase("optional rule", "règle optionnelle"),
    "solo": Phrase("solo rule", "règle du solo"),
    "example": Phrase("example", "exemple"),
    "story": Phrase("story", "récit"),
    "caption": Phrase("caption", "légende"),
}
_LIMITS = {
    "exception": Phrase("This may be an exception to it:", "Ceci peut y faire exception :"),
    "variant": Phrase("A variant may change it:", "Une variante peut le changer :"),
}
_DOUBTFUL_DIGIT = Phrase(
    "[?] marks a digit that the scan leaves in doubt.",
    "[?] signale un chiffre douteux dans le scan.",
)


def place(citation: Citation, language: Language) -> str:
    """Its file, page and lines, or what it is if it has no file."""
    if citation.file is None:
        return (_SUMMARY if citation.origin == "digest" else _HOUSE_RULE)[language]
    parts = [citation.file]
    if citation.page:
        parts.append(f"page {citation.page}")
    if citation.lines:
        first, last = citation.lines
        parts.append((_LINE if first == last else _LINES).say(language, first=first, last=last))
    return ", ".join(parts)


def places(citations: Iterable[Citation], language: Language) -> str:
    """Point to several citations on one line. One with no file goes by its heading."""
    found = (place(each, language) if each.file else each.heading or each.id for each in citations)
    return "; ".join(dict.fromkeys(found))


def header(citation: Citation, language: Language) -> Text:
    """The line above a quotation: its place, heading, labels and id."""
    said = plain(place(citation, language), "magenta" if citation.role != "rulebook" else "cyan")
    if headings := _headings(citation):
        said += plain(f" · {' › '.join(headings)}")
    for label in (citation.role, citation.scope, citation.kind):
        if label in _LABELS:
            said += plain(f" ({_LABELS[label][language]})", "yellow")
    if citation.origin != "digest" and citation.role != "number":
        said += plain(f" · {citation.id}", "dim")
    return said


def _headings(citation: Citation) -> list[str]:
    """The end of its path of headings."""
    above = [brief(each, _LONGEST_ABOVE) for each in citation.section if each != citation.heading]
    return [*above[-_MOST_ABOVE:], *filter(None, [citation.heading])]


def deciding(citation: Citation, style: str) -> Text:
    """Its deciding sentence alone."""
    return _marked(citation, style, citation.deciding or (0, len(citation.text)))


def quote(citation: Citation, language: Language, style: str = "") -> list[RenderableType]:
    parts: list[RenderableType] = [
        Hanging("  ", header(citation, language)),
        Hanging("  │ ", _marked(citation, style, (0, len(citation.text))), "  │ "),
    ]
    if citation.limit:
        parts.insert(0, Hanging("  ", plain(_LIMITS[citation.limit][language], "yellow")))
    if any(doubt.reason == "digit" for doubt in citation.doubts):
        parts.append(Hanging("  ", plain(_DOUBTFUL_DIGIT[language], "yellow")))
    return parts + checks([citation])


def checks(citations: Iterable[Citation]) -> list[RenderableType]:
    """For each that has doubts, how to check it. The command has its own line, to be copied."""
    return [
        Hanging("  ", plain(each.check.replace(" referee page ", "\nreferee page "), "yellow"))
        for each in citations
        if each.check
    ]


def _marked(citation: Citation, style: str, span: tuple[int, int]) -> Text:
    """A span of its text, in which the deciding sentence, its number and any doubts stand out."""
    text = plain(citation.text, style)
    for start, end in citation.highlights:
        text.stylize("bold", start, end)
    if citation.deciding:
        text.stylize("dim", 0, citation.deciding[0])
        text.stylize("dim", citation.deciding[1])
    if citation.number:
        text.stylize("bold reverse", *citation.number)
    first, last = span
    text = text[first:last]
    for doubt in sorted(citation.doubts, key=lambda each: -each.end):
        start, end = doubt.start - first, doubt.end - first
        if start >= 0 and end <= last - first:
            text.stylize("underline", start, end)
            if doubt.reason == "digit":
                text = text[:end] + Text("[?]", "yellow") + text[end:]
    return text
