"""Tell worked examples from rules: by their label, their type, and the players that they name."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence

from referee.ingest import prose
from referee.ingest.passages.paragraphs import Prose

_COLOURS = "red|blue|green|yellow|white|black|orange|purple|pink|brown"
_COULEURS = "rouge|bleue?|verte?|jaune|blanc(?:he)?|noire?|orange|violet(?:te)?|rose|marron"
_PLAYER = re.compile(
    rf"(?i:\b(?:{_COLOURS}) player\b|\bjoueu(?:r|se) (?:{_COULEURS})\b)"
    r"|\b(?:[Jj]oueu(?:r|se)|[Pp]layer) [A-DXY]\b"
)
_FIGURE = re.compile(
    r"\W{0,3}(?:in (?:the|this|our) (?:above |following |previous )?"
    r"(?:example|figure|picture|illustration|diagram)|(?:dans|sur) (?:l['’]|cet |cette |notre |le )"
    r"(?:exemple|illustration|schéma|image)|(?:suppose|let['’]s say|imagine|supposons|imaginons)\b"
    r"|ici,)",
    re.I,
)
_SUM = re.compile(r"\d+(?: ?[+×x] ?\d+){2,}[^.=]{0,20}= ?\d")
_NAME = re.compile(r"\b[A-ZÀ-Ý][a-zà-ÿ]{2,}\b")
_ACTS = re.compile(r"([A-ZÀ-Ý][a-zà-ÿ]{2,}),? (?:[a-zà-ÿ(]|et |and )")
_PRONOUN = re.compile(r"\b(?:[Hh]e|[Ss]he|his|her|[Ii]l|[Ee]lle|sa|son|ses)\b")
_RESULT = re.compile(r"(?:So|Thus|He|She|Il|Elle|Then|Puis|Ensuite|Later|Plus tard)\b")
_GENERAL = re.compile(
    r"\b(?:[Aa]|[Ee]ach|[Aa]ny|[Uu]n|[Cc]haque|[Ll]es) (?:player|joueur)|\b[Yy]ou"
)
_IN_PASSING = re.compile(r"(?:For example|For instance|Par exemple),")
_FIRST_SENTENCE, _LONGEST_IN_PASSING = 150, 250  # characters


class Examples:
    """Knows how one book sets its examples, and which names it keeps for them."""

    def __init__(self, blocks: Sequence[Prose]) -> None:
        labelled = [block for block in blocks if prose.EXAMPLE.match(block.plain)]
        styles = Counter(_own_style(block) for block in labelled)
        notes = Counter(_own_style(block) for block in blocks if block.is_callout or block.title)
        # Notes are often in the same italics: a style is the examples' if they have it alone.
        self._styles = {each for each in styles if each and 2 <= styles[each] >= notes[each]}
        text = " ".join(block.plain for block in blocks)
        self._common = set(re.findall(r"\b[a-zà-ÿ]{3,}", text))
        self._in_rules = Counter(
            name
            for block in blocks
            if not _own_style(block) and not prose.EXAMPLE.match(block.plain)
            for name in set(_NAME.findall(block.plain))
        )

    def starts(self, block: Prose) -> bool:
        """Whether it is an example by itself."""
        if _IN_PASSING.match(block.plain):  # a longer one goes back to the rule
            return len(block.plain) <= _LONGEST_IN_PASSING
        if (
            prose.EXAMPLE.match(block.plain)
            or _FIGURE.match(block.plain)
            or _SUM.match(block.plain)
        ):
            return True
        style = _own_style(block)
        if not style or block.is_callout or block.title or not prose.is_prose(block.plain):
            return False
        actor = _ACTS.match(block.plain)
        is_named = actor and self._is_name(actor[1], 0) and _PRONOUN.search(block.plain)
        is_set_off = block.look and (block.look.italic or block.look.size < 0.95)
        is_case = is_named or _PLAYER.search(block.plain[:_FIRST_SENTENCE])
        is_worked = re.search(r"\d", block.plain) and not _GENERAL.search(block.plain)
        return bool((is_set_off and is_case) or (style in self._styles and is_worked))

    def goes_on(self, example: Prose, block: Prose) -> bool:
        """Whether a block is more of the example just before it."""
        if block.is_callout:
            return False
        if example.plain.endswith(":") or prose.CALLOUT.fullmatch(example.plain):
            return True
        if example.level and block.level >= example.level and not self.starts(example):
            return True  # the next item of its list
        if example.look and block.look and (style := _own_style(example)):
            return _own_style(block) == style and not block.title
        if block.level or block.title or _GENERAL.search(block.plain):
            return False
        opening = block.plain[:_FIRST_SENTENCE]
        names = {*_NAME.findall(example.plain)} & {*_NAME.findall(opening)}
        return bool(
            (_PLAYER.search(opening) and _PLAYER.search(example.plain))
            or _RESULT.match(opening)
            or any(self._is_name(name, 1) for name in names)
        )

    def _is_name(self, word: str, allowed: int) -> bool:
        """Whether it is no common word, and no more than `allowed` plain paragraphs have it."""
        is_common = word.lower() in self._common or prose.opens_sentence(word)
        is_verb = word.endswith(("ez", "ing", "ly", "ment"))
        return not (is_common or is_verb) and self._in_rules[word] <= allowed


def _own_style(block: Prose) -> Hashable:
    """Its style, unless that is the running text's or is not known."""
    look = block.look
    return look.style if look and not look.is_body and not look.in_picture else None
