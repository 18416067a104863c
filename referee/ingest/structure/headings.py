"""Which lines of a plain text are titles, and what a title says of its section."""

import re
from dataclasses import replace

from referee.ingest import prose
from referee.ingest.cleanup.typography import unmarked
from referee.ingest.document import Block
from referee.library.source import Scope
from referee.text.words import words

# The sections of any rulebook.
_SECTIONS = (
    r"(?:l[ae]s? |l |the )?(?:contenu|materiel|mise en place|preparation|installation|but du jeu"
    r"|deroulement|tour de jeu|actions|fin d[eu] (?:la )?(?:jeu|partie)|victoire|decompte|credits"
    r"|remerciements|contents|components|set up|goal|object of the game|game play|how to play"
    r"|end of the game|game end|winning|winners?|scoring|faq)"
    r"(?: d[eu] (?:la )?(?:jeu|partie|boite))?"
)
_STOCK = re.compile(_SECTIONS.replace(" ", " ?"))  # a letter-spaced title has lost its spaces
_SCOPES: dict[Scope, re.Pattern[str]] = {
    "solo": re.compile(r"\b(?:solo|solitaire|single player|(?:1|un|one) (?:joueur|player)$)\b"),
    "optional": re.compile(
        r"\b(?:optionnel|optional|facultati|variant|regles avancees|advanced rule)"
    ),
}
_RUN_IN = re.compile(
    r"\s?([A-ZÀ-Ý][a-zà-ÿ-]{3,20}(?: [a-zà-ÿ'’]{1,20}){0,3}(?: \([^()\n]{1,30}\))?) "
    r"(\d{1,3} |[A-ZÀ-Ý][a-zà-ÿ]{1,9}(?= [a-zà-ÿ])|[LDS](?=['’][a-zà-ÿ]))"
)
_OPENERS = prose.SMALL | {"apres", "avant", "chaque", "tous", "each", "after", "before", "every"}
_VERBS = frozenset(
    ["est", "sont", "peut", "peuvent", "doit", "doivent", "is", "are", "has", "must"]
)
RUN_IN = -1  # the level of a title that ran into its paragraph, until `levels` gives it one
_LONGEST = 80  # characters
_FEW_WORDS, _MOST_WORDS = 4, 9


def is_stock(title: str) -> bool:
    return bool(_STOCK.fullmatch(prose.bare(title)))


def scope_of(title: str) -> Scope | None:
    folded = prose.bare(title)
    return next((scope for scope, cue in _SCOPES.items() if cue.search(folded)), None)


def looks_like_title(text: str) -> bool:
    """By its own words. Whether it is one also depends on what is around it."""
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
        return not prose.hangs(name) and (count <= _FEW_WORDS or not name.endswith("."))
    if not prose.opening(name).isupper() or count > _MOST_WORDS or prose.hangs(name):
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
    """Whether it opens with a noun and not with an order, as far as an ending tells."""
    first, second, *_ = [*words(title), "", ""]
    return first.endswith(("ment", "tion", "ments", "tions", "ques")) and second in prose.SMALL


def _split_run_in(block: Block) -> list[Block]:
    """A title that lost its line break: "Setup Each player takes…"."""
    first, *others = block.lines
    ahead = " ".join(line.text.strip() for line in block.lines[:3])[:120]
    found = _RUN_IN.match(ahead)
    if not found or not first.text.lstrip().startswith(found[1]):
        return [block]
    title, opener = found[1], words(found[2])[0]
    if not is_stock(title):
        named = words(re.sub(r"\(.*", "", title))
        verb = named[0].endswith("ez") or (
            len(named) > 1 and named[1] in ("le", "la", "les", "the")
        )
        if opener not in _OPENERS or verb or {named[0], named[-1]} & _OPENERS:
            return [block]
    end = first.text.index(title) + len(title)
    rest = [replace(first, text=first.text[end:].lstrip())] if first.text[end:].strip() else []
    heading = Block([replace(first, text=first.text[:end])], "heading", RUN_IN)
    return [heading, Block([*rest, *others])]


def find_titles(blocks: list[Block]) -> list[Block]:
    """Turn into headings the paragraphs of a plain text that are titles."""
    texts = [unmarked(block.text) for block in blocks]
    kept = [at for at, block in enumerate(blocks) if block.role != "margin"]
    titles: set[int] = set()
    listed = False  # the paragraph below is a line of a list that has no bullets
    for place in reversed(range(len(kept))):
        at = kept[place]
        text, role = texts[at], blocks[at].role
        below = texts[kept[place + 1]] if place + 1 < len(kept) else ""
        above = texts[kept[place - 1]] if place else ""
        if role not in ("text", "item") or not below or not looks_like_title(text):
            listed = False
            continue
        certain = prose.is_capitals(text) or is_stock(text) or text.endswith(":")
        if _only_announces(text):
            continue
        if prose.NUMBERED.match(text) and not certain:
            # A step of a numbered list is followed by the next step, a title by its text.
            if (prose.NUMBERED.match(above) and looks_like_title(above)) or _same_list(text, below):
                continue
        elif not certain and not scope_of(text):
            stacked = {*kept[place + 1 : place + 3]} <= titles and not is_stock(below)
            listed = listed or stacked or _same_list(text, below) or above.endswith(":")
            if listed:
                continue
        listed = False
        titles.add(at)
    found: list[Block] = []
    for at, block in enumerate(blocks):
        if at in titles:
            found.append(Block(block.lines, "heading"))
        else:
            found += _split_run_in(block) if block.role == "text" else [block]
    return found


def _only_announces(text: str) -> bool:
    """Whether it is the start of a sentence, as "You may:" is."""
    if (
        not text.endswith(":")
        or prose.is_capitals(text)
        or is_stock(text)
        or prose.EXAMPLE.match(text)
    ):
        return False
    return bool(set(words(text)[:1]) & prose.SMALL)


def _same_list(text: str, below: str) -> bool:
    if prose.NUMBERED.match(text):
        return bool(prose.NUMBERED.match(below)) and text[0].isdigit() == below[0].isdigit()
    alike = text.split()[0] == below.split()[0] and not below.startswith(text)
    return (
        alike
        and len(text.split()) > 3
        and len(below) < 100
        and text.split()[0].lower() not in prose.SMALL
    )
