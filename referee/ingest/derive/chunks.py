"""Cut a sentence into chunks: numbers with their units, noun phrases, and the cues between them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import takewhile

import tomli
from spacy.matcher import PhraseMatcher
from spacy.tokens import Doc
from spacy.util import filter_spans
from spacy.vocab import Vocab

from referee.ingest.prose import CALLOUT
from referee.rules.derived.relations import Band, Figure, Place, Role, Sign, Unit
from referee.shipped import INDEXES
from referee.text.dice import DICE
from referee.text.gazetteer import listed
from referee.text.language import STOP_WORDS
from referee.text.nouns import PLAYERS, SERIES, noun_phrase
from referee.text.tokens import Token, tokenise
from referee.text.utterance import ARTICLES
from referee.text.words import Language, word_set

VOCAB = Vocab()
SIGNS: dict[str, Sign] = {
    "AT_LEAST": ">=",
    "OVER": ">",
    "AT_MOST": "<=",
    "UNDER": "<",
    "EXACTLY": "==",
}
BOUNDS = (*SIGNS, "ONLY")
VERBS = ("GIVES", "COSTS", "LOSES")
_ROLES: dict[str, Role] = {"PLAYERS": "players", "RANK": "rank"}
_PUNCTUATION = {",": "COMMA", ":": "COLON", ";": "STOP", ".": "STOP", "!": "STOP", "?": "STOP"}
_PUNCTUATION |= {"(": "OPEN", ")": "CLOSE", "/": "SLASH"}
_RANGES, _LISTS = ("-", "a", "to"), (",", "/", "ou", "or", "et", "and")
_CURRENCY = re.compile(r"[$€£¥¢]")
_MEASURES = ('"', "”", "″", "%")  # not "°", which also ends a French ordinal
_BEFORE_UNIT = word_set(
    "of each these the your his her their its de d des du vos ses leurs ces les la l"
)
_AMOUNTS = word_set(
    "total somme score bonus main valeur prime sum hand value reward additional extra"
)
_GROUPS = word_set("equipe equipes groupe groupes team teams group groups")
_MOST_PLAYERS = 20
_LARGEST = 999_999


@dataclass(slots=True)
class Chunk:
    """`tag` is a cue of rule-cues.toml, punctuation, or one of these.

    NUM: numbers that count something. BARE: with no unit. ONE: an article and its noun.
    PLAYERS: a number of players. RANK: an ordinal. NP: a noun phrase. SMALL: a stop word.
    """

    tag: str
    start: int  # in its passage's text
    end: int
    words: str  # of a number, its unit
    figures: list[Figure] = field(default_factory=list)
    is_range: bool = False  # its two figures are the ends of one
    bound: str = ""  # one of BOUNDS; in a list, it bears on the last figure
    is_more: bool = False  # "2 extra points"

    @property
    def figure(self) -> Figure | None:
        """Its number, if it is one exact number."""
        is_exact = len(self.figures) == 1 and self.bound in ("", "EXACTLY", "ONLY")
        return self.figures[0] if is_exact else None

    @property
    def unit(self) -> Unit:
        return Unit(self.words, _ROLES.get(self.tag, "count"))

    @property
    def bands(self) -> list[Band]:
        """One for each of its figures, or one for a range."""
        values = [each.value for each in self.figures]
        if self.is_range:
            return [Band(values[0], None if self.bound == "AT_LEAST" else values[-1])]
        last = values[-1]
        ends = {"AT_LEAST": Band(last), "OVER": Band(last + 1)}
        ends |= {"AT_MOST": Band(None, last), "UNDER": Band(None, last - 1)}
        return [*(Band(n, n) for n in values[:-1]), ends.get(self.bound, Band(last, last))]


def chunks(text: str, at: Place, language: Language, player: str = "") -> list[Chunk]:
    """The chunks of a sentence, which is `text[at.start:at.end]`.

    `player` is the book's own word for one.
    """
    return list(_Chunker(text, at, language, player).chunks())


@cache
def _cues(language: Language) -> PhraseMatcher:
    matcher = PhraseMatcher(VOCAB)
    for tag, phrases in tomli.loads((INDEXES / "rule-cues.toml").read_text("utf-8"))[
        language
    ].items():
        matcher.add(tag, [Doc(VOCAB, each.split()) for each in listed(phrases)])
    return matcher


class _Chunker:
    def __init__(self, text: str, at: Place, language: Language, player: str) -> None:
        self.text, self.place, self.language = text[at.start : at.end], at, language
        self.tokens = _with_thousands(tokenise(self.text), self.text)
        for token in self.tokens:
            if language == "en" and token.word in ("cent", "cents"):  # no hundred, but a coin
                token.form, token.value = "", None
            if player and token.word in (player, f"{player}s"):
                token.word = token.word.replace(player, "joueur" if language == "fr" else "player")
        doc = Doc(VOCAB, [token.word for token in self.tokens])
        found = filter_spans(_cues(language)(doc, as_spans=True))
        self.cues = {span.start: (span.label_, span.end) for span in found}

    def chunks(self) -> Iterator[Chunk]:
        at, bound = 0, None
        while at < len(self.tokens):
            token, (cue, after) = self.tokens[at], self.cues.get(at, ("", at + 1))
            if token.word in ("que", "qu") and self._follows_ne(at):
                cue = "ONLY"
            if past := self._past_amount(after if cue in BOUNDS else at):
                bound = self._chunk(cue, at, after) if cue in BOUNDS else bound
                at = past
                continue
            if (
                token.word == "over"
                and self.tokens[after : after + 1]
                and self._word(after).isdigit()
                and not self._nouns(after + 1)
            ):
                cue = "OVER"  # "each card over 7", but not "over 3 rounds"
            if cue in BOUNDS and self._is_number(after):
                at, bound = after, self._chunk(cue, at, after)
                continue
            if self._is_number(at) and after == at + 1:
                chunk, after = self._number(at, bound)
            elif cue or not token.word.isalnum():
                chunk = self._chunk(cue or _PUNCTUATION.get(token.word, "SMALL"), at, after)
            elif nouns := self._nouns(at):
                chunk = self._chunk("NP", at, after := nouns.stop)
                chunk.words = (
                    token.word if len(nouns) == 1 and token.word in PLAYERS else chunk.words
                )
            else:
                chunk = self._chunk("SMALL", at, after)
            yield chunk
            at, bound = after, None

    def _past_amount(self, at: int) -> int | None:
        """The number's token, if words such as "a total of" stand here before one."""
        if self._word(at) not in ARTICLES or self._word(at + 1) not in _AMOUNTS:
            return None
        after = at + 2 + (self._cue(at + 2) == "OF")
        is_next = self._is_number(after) or self._cue(after) in BOUNDS
        return after if is_next else None

    def _follows_ne(self, at: int) -> bool:
        """Whether this is the "que" of "ne… que", which means "only"."""
        clause = takewhile(lambda each: each.word.isalnum(), reversed(self.tokens[:at]))
        said = {each.word for each in clause}
        return bool(said & {"ne", "n"}) and not said & {"pas", "jamais"} and self._is_number(at + 1)

    def _word(self, at: int) -> str:
        return self.tokens[at].word if 0 <= at < len(self.tokens) else ""

    def _cue(self, at: int) -> str:
        return self.cues.get(at, ("", 0))[0]

    def _typed(self, first: int, after: int) -> str:
        return self.text[self.tokens[first].start : self.tokens[after - 1].end]

    def _chunk(self, tag: str, first: int, after: int) -> Chunk:
        start, end = self.tokens[first].start, self.tokens[after - 1].end
        shift = self.place.start
        return Chunk(tag, shift + start, shift + end, self.text[start:end])

    def _is_number(self, at: int) -> bool:
        if at >= len(self.tokens):
            return False
        token = self.tokens[at]
        if self.language == "en" and token.word in ("a", "an"):
            return bool(self._nouns(at + 1)) or self._cue(at + 1) == "MORE"
        is_whole = isinstance(token.value, int) and abs(token.value) <= _LARGEST
        is_before = self.tokens[at + 1].form in ("digits", "ordinal") if self._word(at + 1) else 0
        if token.word in ARTICLES and self._cue(at + 1) in (
            "AT_MOST",
            "AT_LEAST",
        ):  # "un maximum de pions"
            return False
        is_side = self._word(at - 1) in ("x", "×") and self._word(at - 2).isdigit()  # "6×6 cards"
        is_side |= "×" in self._gap(at) and self._word(at - 1).isdigit()
        is_article = token.word in ARTICLES and is_before
        return is_whole and not (is_side or is_article or self._is_measure(at))

    def _is_measure(self, at: int) -> bool:
        """Whether a number counts nothing: inches, a percentage, "2d6" or "six-sided"."""
        is_dice = DICE.match(self.text, self.tokens[at].start) or self._word(at + 1) == "sided"
        return bool(is_dice) or self._gap(at + 1).startswith(_MEASURES)

    def _nouns(self, at: int, is_unit: bool = False) -> range:
        """Right after a number a verb's spelling is a noun, as in "3 score markers"."""

        def ends(place: int) -> bool:
            cue = self._cue(place)
            if cue in VERBS and is_unit and place == at:
                return self._is_number(self.cues[place][1]) or self.cues[place][1] > place + 1
            is_label = place > at and self._word(place + 1) == ":"
            if is_label and CALLOUT.fullmatch(self._word(place).removesuffix("s")):
                return True  # "9 tiles Notes:", where a line's end was lost
            return cue not in ("", "OF") or "•" in self._gap(place) or "\n" in self._gap(place)

        return noun_phrase(self.tokens, at, self.language, ends)

    def _gap(self, at: int) -> str:
        """What stands between a token and the one before."""
        if not 0 <= at < len(self.tokens):
            return self.text[self.tokens[-1].end :]
        return self.text[self.tokens[at - 1].end if at else 0 : self.tokens[at].start]

    def _number(self, first: int, bound: Chunk | None) -> tuple[Chunk, int]:
        """The chunk of a number or a list of them, and the token after it."""
        places, is_range = self._listed(first)
        chunk = self._chunk("BARE", first, after := places[-1] + 1)
        chunk.words, chunk.is_range = "", is_range
        chunk.figures = list(map(self._figure, places))
        chunk.bound, chunk.start = (bound.tag, bound.start) if bound else ("", chunk.start)
        if sign := _CURRENCY.search(self._gap(first)[-1:] + self._gap(after)[:2]):
            chunk.words = sign[0]
        after = self._qualifiers(chunk, after)
        nouns = self._unit(after, is_article=self._word(first) in ARTICLES)
        if nouns and not chunk.words:
            chunk.words = self._typed(nouns.start, nouns.stop)
            after = self._qualifiers(chunk, nouns.stop)
        if not chunk.words and self._is_label(first):
            chunk.tag, chunk.words = "RANK", self._typed(first - 1, first)
        elif self.tokens[first].form == "ordinal":
            chunk.tag = "RANK"
        elif self._word(first) in ARTICLES and not chunk.bound and len(places) == 1:
            chunk.tag = "ONE" if chunk.words else "SMALL"
        elif chunk.words:
            chunk.tag = "PLAYERS" if self._counts_players(first, chunk, nouns) else "NUM"
        if chunk.tag == "PLAYERS":
            chunk.words = self._word(nouns.start)
        chunk.end = self.place.start + self.tokens[after - 1].end
        return chunk, after

    def _is_label(self, first: int) -> bool:
        """As in "round 3", where the number says which and not how many."""
        return self._word(first - 1).rstrip("sx") in SERIES and self.tokens[first].form == "digits"

    def _counts_players(self, first: int, chunk: Chunk, nouns: range) -> bool:
        """Not "one player", "the two players", "teams of 2 players" or "59 player cards"."""
        values = [each.value for each in chunk.figures]
        if not nouns or self._word(nouns.start) not in PLAYERS or values[-1] > _MOST_PLAYERS:
            return False
        is_one = values == [1] and self.tokens[first].form != "digits"
        is_group = self._cue(first - 1) == "OF" and self._word(first - 2) in _GROUPS
        is_those = self._word(first - 1) in ("les", "the", "des") and len(nouns) == 1
        return not (is_one or is_group or (is_those and self._word(nouns.start).endswith("s")))

    def _figure(self, at: int) -> Figure:
        token, shift = self.tokens[at], self.place.start
        place = Place(self.place.passage, shift + token.start, shift + token.end)
        return Figure(1 if token.value is None else int(token.value), place)

    def _listed(self, first: int) -> tuple[list[int], bool]:
        """The numbers of "2, 3 or 4", "2/3", "1 3 6" or "2 to 5", and whether they make a range."""
        places, links = [first], list[str]()
        while self.tokens[first].value is not None:
            at = places[-1] + 1
            link = [self._word(at)] if self._word(at) in (*_RANGES, *_LISTS) else []
            if link and self._word(at + 1) in ("or", "ou", "and", "a") and link[0] in _LISTS:
                link.append(self._word(at + 1))  # "2, 3, or 4"; "à 2 ou à 3"
            after = at + len(link)
            if not self._is_number(after) or self._word(after) in ARTICLES:
                break
            if not link and links[-1:] in (["ou"], ["or"]):
                break  # "2 or 3" ends a list, and the next cell's number ran into it
            is_ordinal = {self.tokens[each].form == "ordinal" for each in (first, after)}
            if len(is_ordinal) > 1 or "•" in self._gap(after):
                break
            places.append(after)
            links.append(link[0] if link else "")
        # The end of one thing and the start of another, as in "5 à 2 joueurs".
        is_falling = (self.tokens[first].value or 0) > (self.tokens[places[-1]].value or 0)
        if len(places) == 2 and (links[0] in ("", ",") or (links[0] in _RANGES and is_falling)):
            return [first], False
        is_between = self._word(first - 1) in ("entre", "between")
        return places, len(places) == 2 and (links[0] in _RANGES or is_between)

    def _qualifiers(self, chunk: Chunk, at: int) -> int:
        """Take in an "or more" or an "extra" that stands here, and return the token after it."""
        while True:
            ahead = self._past_aside(at)
            if self._cue(ahead) in ("AT_LEAST", "AT_MOST") and self._word(ahead) in ("ou", "or"):
                chunk.bound = self._cue(ahead)  # "3 cards (or more)"
                if self._word(at) == "(" and self._word(self.cues[ahead][1]) == ")":
                    at = self.cues[ahead][1] + 1
                elif self._word(ahead - 1) == ")":  # "3 pawns (of any team) or more"
                    at = self.cues[ahead][1]
            cue, after = self.cues.get(at, ("", at))
            is_glued = self._word(at) == "+" and not self._gap(at)
            if (cue in ("AT_LEAST", "AT_MOST") or is_glued) and not self._is_number(after):
                chunk.bound = "AT_LEAST" if is_glued else cue
            elif cue == "MORE" or (cue == "FEWER" and self._word(after) not in ("than", "que")):
                chunk.is_more = True
            elif (
                cue == "LIMIT" and chunk.words and chunk.figures[0].value > 1
            ):  # "the 7 card hand limit"
                chunk.bound = "AT_MOST"
            elif cue == "MINUS" and not chunk.words and self._nouns(after):  # "5 minus points"
                chunk.figures = [Figure(-each.value, each.at) for each in chunk.figures]
            elif cue == "ONLY" and not chunk.words:
                chunk.bound = chunk.bound or cue
            else:
                return at
            at = after

    def _past_aside(self, at: int) -> int:
        if self._word(at) not in ("(", ",") or self._word(at + 1) in ("ou", "or"):
            return at + (self._word(at) in ("(", ","))
        ends = (n + 1 for n in range(at, len(self.tokens)) if self._word(n) == ")")
        return next(ends, at) if self._word(at) == "(" else at

    def _unit(self, at: int, is_article: bool) -> range:
        """The noun phrase after a number, past an "of each of your" or an "x"."""
        if self._word(at) == "x" and self._nouns(at + 1):
            at += 1
        elif (self._cue(at) == "OF" or self._word(at + 1) == "of") and not is_article:
            at += self._word(at) == "each"
            while self._word(at) in _BEFORE_UNIT:
                at += 1
        is_small = self._word(at) in STOP_WORDS[self.language]
        return range(0) if is_small else self._nouns(at, is_unit=not is_article)


def _with_thousands(tokens: list[Token], text: str) -> list[Token]:
    """Make one token of "1 500" and of "1,500"."""
    joined: list[Token] = []
    for token in tokens:
        back = 2 if joined and joined[-1].word == "," else 1
        before = joined[-back] if len(joined) >= back else None
        is_group = token.form == "digits" and re.fullmatch(r"\d\d0|000", token.word)
        if before and is_group and before.form == "digits" and isinstance(before.value, int):
            gap = text[before.end : token.start]
            if gap == "," or (gap.isspace() and token.word.endswith("00") and before.value < 100):
                del joined[len(joined) - back + 1 :]
                before.value, before.end = 1000 * before.value + int(token.word), token.end
                continue
        joined.append(token)
    return joined
