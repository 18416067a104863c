"""Tell examples, story, captions, component lists and variants from rules.

In doubt it is a rule.
"""

import re
from collections import Counter

from referee.ingest import prose
from referee.ingest.cleanup.typography import unmarked
from referee.ingest.document import Document, Margin
from referee.ingest.passages import boilerplate, ties
from referee.ingest.passages.examples import Examples
from referee.ingest.passages.paragraphs import Prose
from referee.ingest.titles import scope_of
from referee.library.source import Kind, Scope
from referee.text.icons import without_icons
from referee.text.terms import content_words
from referee.text.words import fold

_COMPONENTS_TITLE = re.compile(
    r"(?:l[ae]s? |the |game |box |list of |liste d[eu]s? )*(?:contenu|materiel|composants|contents?"
    r"|components?|materials?|elements|equipment list|pieces|(?:what s )?in the box|dans la boite)"
    r"(?: (?:d[eu]|of) (?:la |the )?(?:jeu|boite|game|box))?(?: list)?"
)
_COUNTED = re.compile(
    r"\W{0,3}(?:\d{1,3} ?x? (?![:=-])|(?:une?|one|two|deux|an?) \w+ ?[^.]*$)", re.I
)
_OF_A_BOX = re.compile(
    r"\b(?:livret|regles? d[ue] jeu|rule ?book|booklet|plateau de jeu|game ?board)"
)
_STORY_TITLE = re.compile(
    r"(?:l[ae]? |the |un peu d )?(?:intro(?:duction)?|story|histoire|background|contexte|prologue"
    r"|legende?|setting|theme|scene|univers|preface|foreword|avant propos|lore)"
)
_OF_A_RULE = re.compile(
    r"\b(?:must|may|cannot|doit|doivent|peut|peuvent|if|si|rules?|regles?|game|jeu|partie|\d?d\d+"
    r"|\d\d?(?!, \d|,\d| (?:years|days|ans|jours|million)))\b"
)
_ORDER = re.compile(
    r"\b(?:Roll|Place|Put|Draw|Shuffle|Deal|Choose|Move|Pay|Discard|Write"
    r"|(?:Lanc|Plac|Pos|Pioch|Mélang|Distribu|Choisiss|Déplac|Pay|Défauss)e[zr])\b"
)
_STATES_RULE = re.compile(r"\b(?:must|may|can|cannot|doit|doivent|peut|peuvent|if|si)\b")
_POINTS_AT_PICTURE = re.compile(r"\b(?:ici|ainsi\.|ci-(?:contre|dessus)|here|shown|pictured)(?!\w)")
_FIGURE_TITLE = re.compile(rf"{prose.FIGURE.pattern} ?(?:[:.–—-]|[A-ZÀ-Ý])")
_SHORTEST_STORY, _SHORTEST_BOOK = 100, 1000  # characters
_MOST_REUSED = 0.55  # of a story's words, the share that the rest of the book has too
_FEWEST_COMPONENTS = 4  # in a list that has no title
_LONGEST_LABEL = 8  # words


def mark_kinds(document: Document) -> None:
    """Set the `kind` and the `scope` of each paragraph."""
    paragraphs = [block for block in document.blocks() if isinstance(block, Prose)]
    book = _Book(paragraphs)
    above: Prose | None = None  # in this section, past any captions
    for headings, block in document.walk():
        if isinstance(block, Prose):
            titles = [unmarked(heading.text) for heading in headings]
            block.kind = book.kind_of(block, above, titles)
            block.scope = _scope(block, above)
            above = above if block.kind == "caption" else block
        elif not isinstance(block, Margin):
            above = None
    _mark_untitled_components(paragraphs)


def _scope(block: Prose, above: Prose | None) -> Scope | None:
    """That of its own title, as in "Variant: …", or of the paragraph that it goes on from."""
    if block.title and (scope := scope_of(block.title)):
        return scope
    if not above or not above.scope:
        return None
    is_item = block.level > above.level or (block.level and not scope_of(above.title))
    goes_on = is_item or ties.ends_with_colon(above) or ties.continues(block)
    return above.scope if goes_on or ties.refers_back(block) else None


class _Book:
    """What the kind of a paragraph depends on in the rest of its book."""

    def __init__(self, paragraphs: list[Prose]) -> None:
        self._examples = Examples(paragraphs)
        self._uses = Counter(stem for each in paragraphs for stem in _stems(each.plain))
        about_play = (each.plain for each in paragraphs if boilerplate.is_about_play(each.plain))
        self._is_rulebook = sum(map(len, about_play)) >= _SHORTEST_BOOK
        self._rules_so_far = 0  # long paragraphs; one that is plainly a rule counts twice

    def kind_of(self, block: Prose, above: Prose | None, titles: list[str]) -> Kind:
        title = titles[-1] if titles else ""
        if _is_component(block, above, titles):
            return "components"
        if _is_caption(block, above):
            return "caption"
        follows = above and above.kind == "example" and self._examples.goes_on(above, block)
        is_titled = prose.EXAMPLE.match(title) and not block.is_callout
        if follows or is_titled or self._examples.starts(block):
            return "example"
        if self._is_story(block, above, title):
            return "story"
        if len(block.plain) > _SHORTEST_STORY and not block.level:
            self._rules_so_far += 1 + (_signs_of_rules(block.plain) > len(block.plain) / 100)
        return "rule"

    def _is_story(self, block: Prose, above: Prose | None, title: str) -> bool:
        """Whether it stands where a story would, and has few of the words of the rules."""
        text = block.plain
        is_italic = block.look.italic if block.look else block.text.lstrip()[:1] in "*_"
        is_expected = above.kind == "story" if above else is_italic and bool(title)
        shortest = _SHORTEST_STORY * (0.45 if is_expected else 1)
        if not self._is_rulebook or len(text) < shortest or block.level or block.is_callout:
            return False
        is_quote = text[0] in '«“"'
        is_titled = bool(_STORY_TITLE.fullmatch(prose.folded_title(title)))
        is_front = self._rules_so_far < 2 and not prose.NUMBERED.match(title)
        if not (is_front or is_titled or is_italic or is_quote):
            return False
        if _signs_of_rules(text) > len(text) / (130 if is_front or is_titled else 300):
            return False
        stems = _stems(text)
        reused = sum(self._uses[stem] > 2 for stem in stems)
        return any(map(prose.ends_sentence, text.split())) and reused <= _MOST_REUSED * len(stems)


def _signs_of_rules(text: str) -> int:
    orders = len(_ORDER.findall(text))
    return 2 * (boilerplate.words_about_play(text) + orders) + len(_OF_A_RULE.findall(fold(text)))


def _stems(text: str) -> set[str]:
    return {word[:5] for word in content_words(text, None) if len(word) > 3}


def _is_components_title(title: str) -> bool:
    return bool(_COMPONENTS_TITLE.fullmatch(prose.folded_title(title)))


def _is_component(block: Prose, above: Prose | None, titles: list[str]) -> bool:
    """Whether it is a line of the list of what the box holds."""
    text = block.plain
    if block.title and _is_components_title(block.title):
        return bool(re.search(r"\d", text))
    if ties.ends_with_colon(block) and _is_components_title(text):
        return True
    own = [title for title in titles if not _COUNTED.match(title)][-1:]  # "108 cards" is no title
    is_listed = (
        above is not None
        and above.kind == "components"
        and (block.level or ties.ends_with_colon(above))
    )
    if not (is_listed or any(map(_is_components_title, own))) or block.is_callout:
        return False
    if _STATES_RULE.search(fold(re.sub(r"\([^)]*\)", "", text))):
        return False
    if re.search(r"\d ?: ", text):  # what a roll or a number of players gives
        return False
    is_one_phrase = not re.search(r"\w[.!?] [A-ZÀ-Ý]", text)
    is_line = ties.is_fragment(block) or (block.level and not prose.ends_sentence(text))
    return bool(is_line or (_COUNTED.match(text) and is_one_phrase))


def _mark_untitled_components(paragraphs: list[Prose]) -> None:
    """Find a list of counted things that has the board or the booklet among them."""
    run: list[Prose] = []
    for above, block in zip([None, *paragraphs], [*paragraphs, None], strict=True):
        is_announced = not run and above and ties.ends_with_colon(above)
        if block and _COUNTED.match(block.plain) and ties.is_fragment(block) and not is_announced:
            run.append(block)
            continue
        if len(run) >= _FEWEST_COMPONENTS and any(_OF_A_BOX.search(fold(x.plain)) for x in run):
            for each in run:
                each.kind = "components"
        run = []


def _is_caption(block: Prose, above: Prose | None) -> bool:
    """Whether it is a figure's title, a label, or the text inside a picture."""
    text, look = without_icons(block.plain).strip(), block.look
    if _FIGURE_TITLE.match(text) and len(text) < 200:
        return True
    if not look or block.is_callout or (block.level and not look.in_picture):
        return False
    if look.in_picture:
        return not text.startswith(("*", "†")) and len(text) < 300  # else a footnote
    if look.italic and look.size < 0.97 and _POINTS_AT_PICTURE.search(fold(text)):
        return len(text) < 200 and not _STATES_RULE.search(fold(text))
    if not ties.is_fragment(block) or len(text.split()) > _LONGEST_LABEL:
        return False
    if not re.search(r"[^\W\d]{2}|[:=]", text) and look.gap > 1.5:  # the figures of a diagram
        return True
    states_value = re.search(r"\d", text) and (re.search(r"[:=]", text) or len(text.split()) > 3)
    if states_value or _STATES_RULE.search(fold(text)):
        return False
    is_announced = above is not None and not prose.ends_sentence(above.plain)
    if look.gap < (3 if is_announced else 1.5) and (is_announced or look.is_body):
        return False
    return not look.is_body or len(text.split()) <= 4
