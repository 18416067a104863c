"""Cut passages into sentences, each with its chunks, its lead-in and its conditions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile

from referee.ingest.derive.chunks import VERBS, Chunk, chunks
from referee.library.source import Passage
from referee.rules.derived.relations import Figure, Place, Source
from referee.text.language import ALL_STOP_WORDS
from referee.text.nouns import PLAYERS, is_colour
from referee.text.words import Language, fold, word_set, words

NUMBERS = ("NUM", "BARE", "PLAYERS", "RANK")
_END = re.compile(r"(?<=[.!?…])[»”\")]?\s+(?=[^\sa-zà-ÿ])|\s*[•✦◆▪\n]\s*|\s[;|]\s|;\s")
_ABBREVIATION = re.compile(
    r"(?:\b(?:mr|mrs|dr|st|no|p|ex|e\.g|i\.e|cf|max|min)|^\W*\w\w?)\.$", re.I
)
_LABEL = re.compile(r"[^:.]{2,40}:")
_DEFINITE = word_set("the these those les des aux ces ses vos")
# As in "Pauline plays 3 cards": a rule says "the player".
_NAMED_PLAYER = re.compile(
    r"(?:^|, )([A-ZÉ][a-zéèëï]{2,}) (?:now |then |also |ne )?"
    r"(?:plays|takes|pays|spends|claims|draws|receives|gets|decides|chooses|wants|has"
    r"|joue|prend|paie|dépense|pioche|reçoit|décide|choisit|veut|marque|possède|gagne)\b"
)
# As in "if Blue loses 3 coins".
_NAMED_SIDE = re.compile(
    r"(?:^|[,:] |\b(?:[Ii]f|[Ss]i) )([A-Z][a-z]+) (?:scores|loses|gains|earns|marque|perd|gagne)\b"
)
_NO_NAMES = {*ALL_STOP_WORDS, *PLAYERS, "chacun", "chacune", "everyone", "everybody", "whoever"}
_LONGEST = 600  # characters; a longer sentence is no prose
_PHRASE_ENDS = ("COMMA", "COLON", "STOP", "OPEN", "AND", "PLUS", "IF", "NUM", "BARE", *VERBS)
_UNRESTRICTIVE = word_set(
    """player players game end front possession own owns owned type kind turn hand still joueur
    joueurs joueuse partie fin possede possedez tour main jeu encore"""
)
_CLAUSE_ENDS = ("COMMA", "COLON", "STOP", "CLOSE")


@dataclass(eq=False)
class Sentence:
    passage: Passage
    at: Place
    language: Language
    player: str  # the book's own word for one, if it has any
    before: "Sentence | None" = None  # in its passage
    lead: "Sentence | None" = None  # it ends with a colon, and this is one of the things it lists
    used: set[int] = field(default_factory=set)  # the starts of the numbers that a relation took

    @property
    def text(self) -> str:
        return self.passage.text[self.at.start : self.at.end]

    @cached_property
    def chunks(self) -> list[Chunk]:
        return chunks(self.passage.text, self.at, self.language, self.player)

    @cached_property
    def tags(self) -> list[str]:
        return [each.tag for each in self.chunks]

    @cached_property
    def is_example(self) -> bool:
        """An example runs to the end of its passage, unless it opens with "here"."""
        if self.passage.kind == "example" or "EXAMPLE" in self.tags[:2]:
            return True
        if fold(self.passage.heading or "").startswith(("exemple", "example")):
            return True
        if any(fold(name) not in _NO_NAMES for name in _NAMED_PLAYER.findall(self.text)):
            return True
        if any(is_colour(fold(name)) for name in _NAMED_SIDE.findall(self.text)):
            return True
        before = self.before
        return bool(before and before.is_example and before.text.lower().startswith("ex"))

    @cached_property
    def rule(self) -> list[Chunk]:
        """Its chunks, as far as an example that it may end with."""
        if self.is_example:
            return []
        return self.chunks[: self.tags.index("EXAMPLE") if "EXAMPLE" in self.tags else None]

    @property
    def lead_in(self) -> "Sentence | None":
        """Its lead, if that is only complete with it: "The game ends if:"."""
        return self.lead if self.lead and self.lead.text.endswith(":") else None

    def says(self, *folded: str) -> bool:
        return not {*folded}.isdisjoint(words(self.text))

    def has(self, *tags: str) -> bool:
        return any(each.tag in tags for each in self.rule)

    def free_figure(self, at: int) -> Figure | None:
        """A chunk's one exact number, unless a relation has taken it."""
        figure = self.chunks[at].figure
        return figure if figure and figure.at.start not in self.used else None

    def place(self, at: int) -> Place:
        return Place(self.passage.id, self.chunks[at].start, self.chunks[at].end)

    def is_definite(self, at: int) -> bool:
        """Whether a number names things that are known, as in "the two dice", and sets nothing."""
        return at > 0 and self.chunks[at - 1].words.lower() in _DEFINITE

    def words(self, first: int, after: int | None = None) -> str:
        """The text of some of its chunks."""
        found = self.rule[max(0, first) : after]
        return self.passage.text[found[0].start : found[-1].end] if found else ""

    def restriction(self, at: int, step: int = 1) -> str:
        """The nouns after a chunk, or before it, in its phrase: "each card [of your colour]"."""
        chunks = self.rule[at + 1 :] if step > 0 else self.rule[:at][::-1]
        phrase = takewhile(lambda each: each.tag not in _PHRASE_ENDS, chunks)
        said = words(" ".join(each.words for each in phrase if each.tag in ("NP", "ONE")))
        return " ".join(each for each in said if each not in _UNRESTRICTIVE)

    def clause_end(self, at: int) -> int:
        ends = (n for n in range(at, len(self.rule)) if self.tags[n] in _CLAUSE_ENDS)
        return next(ends, len(self.rule))

    def clause_start(self, at: int) -> int:
        starts = (n + 1 for n in range(at - 1, -1, -1) if self.tags[n] in (*_CLAUSE_ENDS, "OPEN"))
        return next(starts, 0)

    @property
    def conditions(self) -> tuple[str, ...]:
        """Its "if" and "when" clauses, and an opening such as "At the end of the game,"."""
        starts = [at for at, each in enumerate(self.rule) if each.tag == "IF"]
        if self.tags[:1] == ["IN"] and "COMMA" in self.tags[:12]:
            starts.insert(0, 0)
        spans = ((at, self.clause_end(at)) for at in starts)
        kept = (span for span in spans if {*NUMBERS, "TIE"}.isdisjoint(self.tags[slice(*span)]))
        found = (self.words(*span) for span in kept if span[1] - span[0] > 1)
        return tuple(each.partition("(")[0].rstrip() for each in found)


def source(sentences: Sequence[Sentence], subject: str | None = None) -> Source:
    """The source of a relation that these sentences state. `subject` replaces their words."""
    first = sentences[0]
    passage, lead = first.passage, first.lead or first.before
    said = list({each.at: each for each in sentences}.values())
    return Source(
        quotes=tuple(each.at for each in said),
        subject=" ".join(each.text for each in said) if subject is None else subject,
        lead=lead.text if lead else "",
        heading=passage.heading or "",
        conditions=(*(first.lead.conditions if first.lead else ()), *first.conditions),
        variant=variant_of(passage),
        language=first.language,
    )


def variant_of(passage: Passage) -> str:
    """The headings of the optional rules that it is among, less the book's title."""
    titles = passage.section[1:] or passage.section
    return (" › ".join(titles[-2:]) or passage.scope) if passage.scope else ""


def sentences(
    passage: Passage, language: Language, player: str, lead: Sentence | None = None
) -> list[Sentence]:
    """`lead` is the sentence that ends the passage before with a colon, if one does."""
    text, start, found = passage.text, 0, list[Sentence]()
    for end, after in [*(each.span() for each in _END.finditer(text)), (len(text), len(text))]:
        is_listed = any(mark in text[end:after] for mark in "•\n")
        if _ABBREVIATION.search(text[start:end]) and not is_listed and end < len(text):
            continue
        if 0 < end - start <= _LONGEST:
            place = Place(passage.id, start, end)
            found.append(
                Sentence(passage, place, language, player, found[-1] if found else None, lead)
            )
            if found[-1].text.endswith(":") or _LABEL.match(found[-1].text):
                lead = found[-1]
        start = after
    return found
