"""Tell the numbers of a line that change a count from those that give one.

In "I had 20, lost 3 and took 5", the 20 is a count, and the others are steps.
"""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise, takewhile
from typing import Literal, NamedTuple

from referee.text.language import ALL_STOP_WORDS
from referee.text.tokens import Token
from referee.text.utterance import ARTICLES, Utterance
from referee.text.words import fold_word, word_set
from referee.understanding import Tagged, cues
from referee.understanding.owners import Owners

_SUPPOSING = word_set("if si suppose supposing imagine imaginons supposons admettons mettons")
_MORE = ("more", "extra", "additional", "supplementaire", "supplementaires", "de plus", "en plus")
_FEWER = ("fewer", "less", "de moins", "en moins")
_NEW = ("new", "other", "further", "nouveau", "nouveaux", "nouvelle", "nouvelles", "autres")
_DEAD = ("died", "dead", "mort", "morts", "meurt", "meurent")
_JOINTS = (",", ".", "and", "then", "but", "et", "puis", "ensuite", "mais")
_GIVING = word_set(
    "with avec for pour to at on of de is est suis am my mes reste left now controle"
)
# The small words that may stand before a verb, before its number, and before that number's noun.
_BEFORE_A_VERB = ("have", "has", "had", "ve", "d", "just", "ai", "a", "to", "en", "m", "me")
_BEFORE_A_NUMBER = ("up", "back", "another", "encore", "only", "just", "que", "further")
_BEFORE_A_NOUN = (*_MORE, *_FEWER, "de", "d", "of", "my", "mes", "plus", "moins", "en")
_REACH = 4  # tokens, from a number to its "more" or its "than"

# An "unknown" one stands where no count is usually given, and so may be a step or a count.
Way = Literal["count", "gain", "loss", "spending", "more", "fewer", "unknown"]
_DONE: tuple[Way, ...] = ("gain", "loss", "spending")


class Number(NamedTuple):
    at: int  # its token
    value: int
    way: Way
    things: frozenset[str]  # what it counts: that of the number before, if it is bare
    is_bare: bool  # it has no noun
    owner: str
    is_supposed: bool
    is_compared: bool  # "3 more than Ann"

    @property
    def is_step(self) -> bool:
        return self.way not in ("count", "unknown")

    @property
    def signed(self) -> int:
        return self.value if self.way in ("gain", "more") else -self.value


def numbers_in(line: Tagged) -> Iterator[Number]:
    owners, last = Owners(line), None
    for each in line.mentions:
        way = _way(owners, each.at, last)
        is_one = each.kind in ("article", "@two") and way in ("gain", "loss", "more", "fewer")
        if (each.kind in ("digits", "word") or is_one) and not (last and last.at == each.at):
            yield (last := _number(owners, each.at, int(each.value), way, last))


def is_change(word: str) -> bool:
    """Whether it is a verb of gaining or of losing."""
    return word in cues.one_word("step_gain") or word in cues.one_word("step_loss")


def _number(owners: Owners, at: int, value: int, way: Way, last: Number | None) -> Number:
    line, after = owners.line, _after(owners.line, at)
    noun = next((e for e in after if e.word not in (*_BEFORE_A_NOUN, *_NEW)), Token(""))
    is_small = bool(noun.marks) or not noun.word or noun.word in ALL_STOP_WORDS
    is_bare = (is_small and not noun.things and noun.word != "others") or noun.word in _DEAD
    label = line.token(_back(line, at, _GIVING)).things if way == "count" else frozenset()
    things = (label or (last.things if last else frozenset())) if is_bare else noun.things
    owner = owners.of(at) if way == "count" else owners.subject(at)
    if last and way in _DONE and line.token(at - 1).word in _JOINTS:
        owner = last.owner  # "I lost 2 to Ann and 3 to Bob"
    sentence = (each for each in line.tokens[:at] if each.sentence == line.tokens[at].sentence)
    is_supposed = any(each.word in _SUPPOSING for each in sentence)
    is_compared = way in ("more", "fewer") and any(
        each.word in ("than", "que", "qu") for each in after[: _REACH + 1]
    )
    return Number(at, value, way, things, is_bare, owner, is_supposed, is_compared)


def _after(line: Utterance, at: int) -> list[Token]:
    """The words that follow a number, as far as the next number or joint."""
    return list(
        takewhile(
            lambda each: each.word.isalpha() and each.word not in _JOINTS and not each.form,
            line.tokens[at + 1 :],
        )
    )


def _back(line: Utterance, at: int, over: Collection[str]) -> int:
    """The place of the last token before this one that is none of these words."""
    return next((n for n in range(at - 1, -1, -1) if line.tokens[n].word not in over), -1)


def _way(owners: Owners, at: int, last: Number | None) -> Way:
    line, near = owners.line, [each.word for each in _after(owners.line, at)]
    verb = line.token(place := _back(line, at, _BEFORE_A_NUMBER))
    is_listed = verb.word not in (",", ".") or near[:1] == ["more"]
    is_listed &= line.tokens[at].word not in ARTICLES  # "I lost 2, and have Asia and a boat"
    if verb.word in _JOINTS and is_listed and last and last.way in _DONE:
        return last.way  # "I lost 2, then 3 more"
    # Only a player's own verb tells: what "the pirates took" is no gain.
    subject = _back(line, place, _BEFORE_A_VERB)
    if subject in owners.people or line.token(subject).word in ("", *_JOINTS):
        typed = fold_word(line.text[verb.start : verb.end])  # not taken for a typo
        for way in _DONE:
            if typed in cues.one_word(f"step_{way}"):
                return way
    said = {*near[: _REACH - 1], *map(" ".join, pairwise(near[:_REACH]))}
    is_besides = re.search(r"\ben plus d[eu]?s?\b", " ".join(near))
    if not said.isdisjoint(_FEWER):
        return "fewer"
    is_another = line.token(at - 1).word == "another"
    is_another |= (verb.word, line.token(at - 1).word) == ("avec", "encore")
    if is_another or not (said.isdisjoint(_MORE) or is_besides):
        return "more"
    if last and not {*near[:2]}.isdisjoint(_DEAD):
        return "loss"
    is_given = verb.word in (*_GIVING, *_JOINTS, "", ":", "=", "(") or cues.has(
        [verb], "has", "had"
    )
    is_done = subject in owners.people or line.token(place - 1).word in ("me", "lui", "avoir")
    is_label = bool(verb.things) and not (is_done or is_change(verb.word))
    is_given |= place in owners.people or is_label
    return "count" if is_given and not _is_qualified(line, at) else "unknown"


def _is_qualified(line: Utterance, at: int) -> bool:
    """As in "3 of my boats", "5 new boats" and "4 boats lost"."""
    first, second = line.token(at + 1), line.token(at + 2)
    if first.word in ("of", "de") and second.word in ("my", "mes"):
        return True
    return first.word in _NEW or (bool(first.things) and is_change(second.word))
