"""The numbers in a question, whether typed or only meant: "none", "mine", "four of each"."""

from collections.abc import Iterator, Mapping
from itertools import pairwise, takewhile

from msgspec import Struct

from referee.text.tokens import Token
from referee.text.utterance import ARTICLES, ME, Utterance

MOST_MENTIONS = 28
# Marks of the grammar that stand for numbers. The model decides whether they do in a given line.
_COUNTS = {"@none": [0], "@empty": [0], "@one": [1], "@self": [1], "@next": [1], "@ace": [1]}
_COUNTS |= {"@two": [2], "@half_dozen": [6], "@dozen": [12]}
_COUNTS |= {"@snake_eyes": [1, 1], "@boxcars": [6, 6]}
_IN_A_RUN = {
    ",",
    "-",
    "/",
    "+",
    "&",
    "et",
    "and",
    "n",
    "puis",
    "then",
    "ensuite",
    "plus",
    *ARTICLES,
}
_OF = ("de", "a", "of", "at", "worth", "x", "fois", "times")
# Neither the "second" of "second to last" nor the "a" of "half a dozen" is a number.
_SET_PHRASES = {"last_but_one", "half_dozen", "snake_eyes", "double"}
_REACH = 3  # tokens, from a number to a word that bears on it
_TYPED = ("digits", "word", "ordinal", "plural", "repeat")


class Mention(Struct):
    at: int  # its token
    value: float  # for the kind "last", counted back from the last of whatever it counts
    kind: str  # a token's form, or the thing that stands for it
    run: range = range(0)  # the tokens of the list of numbers that it is in

    @property
    def is_typed(self) -> bool:
        return self.kind in _TYPED


def mentions(line: Utterance, counts: Mapping[str, list[int]]) -> list[Mention]:
    tokens = line.tokens
    found = sorted([*_typed(line), *_meant(tokens, counts)], key=lambda each: each.at)
    found = [each for each in found if not _is_said_twice(each, found, ME in tokens[each.at].marks)]
    found = sorted([*found, *_reckoned(tokens, found)], key=lambda each: each.at)
    if len(found) > MOST_MENTIONS:
        found = [each for each in found if each.is_typed]
    for mention in found:
        mention.run = _run(tokens, mention.at)
    return found


def _is_said_twice(mention: Mention, found: list[Mention], is_me: bool) -> bool:
    """ "Only one", "un seul" and "two shields" each hold one number, not two."""
    before = {each.kind: each.value for each in found if each.at == mention.at - 1}
    after = {each.kind: each.value for each in found if each.at == mention.at + 1}
    if mention.kind in ("article", "@one") and {"@dozen", "@two"} & set(after):
        return True
    if mention.kind == "@self" and any(each.kind == "people" for each in found) and is_me:
        return True
    if mention.kind in ("@one", "@self"):
        is_typed = 1 in (
            before.get("word"),
            before.get("digits"),
            after.get("word"),
            after.get("digits"),
        )
        return is_typed or bool({"article", "@one"} & set(before))
    return mention.kind == "thing" and mention.value == 1 and bool(set(before) - {"again", "last"})


def _typed(line: Utterance) -> Iterator[Mention]:
    for quantity in line.quantities:
        at, value = quantity.at, quantity.value
        before, token, after = (line.token(at + step) for step in (-1, 0, 1))
        if token.marks & _SET_PHRASES:
            continue
        if token.word in ARTICLES:
            yield Mention(at, 1, "article")
        elif not _counts_dice(token, after):
            yield Mention(at, value, token.form)
            if before.word in ("minus", "moins", "negative") and value:
                yield Mention(at, -value, "negative")
            times = 2 if "twice" in before.marks else 3 if "thrice" in before.marks else 1
            if _counts_dice(before, token):
                times = int(before.value or 1)
            yield from (Mention(at, value, "repeat") for _ in range(times - 1))


def _counts_dice(count: Token, face: Token) -> bool:
    """As in "two 5s" or "deux 6"."""
    is_face = face.form == "plural" or (count.form == "word" and face.form == "digits")
    return count.value in (2, 3) and count.form != "ordinal" and is_face


def _meant(tokens: list[Token], counts: Mapping[str, list[int]]) -> Iterator[Mention]:
    counts = {**counts, **_COUNTS}
    numbers = [at for at, each in enumerate(tokens) if each.form and each.word not in ARTICLES]
    for at, token in enumerate(tokens):
        is_article = token.word in ARTICLES and at + 1 in numbers
        for thing in sorted(token.opens):
            if thing in counts and not is_article:
                kind = thing if thing.startswith("@") else "thing"
                kind = "article" if token.word in ARTICLES else kind
                yield from (Mention(at, value, kind) for value in counts[thing])
        if token.opens & {"@last", "@last_but_one"}:
            yield Mention(at, int("@last" not in token.opens), "last")
        if "@again" in token.opens:
            before, after = [n for n in numbers if n < at], [n for n in numbers if at < n < at + 6]
            yield from (Mention(at, tokens[n].value or 0, "again") for n in before[-1:])
            yield from (Mention(n, tokens[n].value or 0, "ahead") for n in after[:1])
    names = {token.word: at for at, token in enumerate(tokens) if token.is_name}
    people = len(names) + any(token.owner == ME for token in tokens)
    if names and people > 1:
        yield Mention(max(names.values()), people, "people")


def _reckoned(tokens: list[Token], found: list[Mention]) -> Iterator[Mention]:
    """Numbers that are told by another: "2 more than Ann's 5", "half of it", "3 pairs"."""
    typed = [each for each in found if each.is_typed and each.kind != "ordinal"]

    def beside(at: int) -> Iterator[tuple[str, float]]:
        yield from [("earlier", each.value) for each in typed if each.at < at][-1:]
        yield from [("later", each.value) for each in typed if each.at > at][:1]

    for at, token in enumerate(tokens):
        if scale := sorted(token.opens & {"@half", "@double"}):
            for side, base in beside(at):
                yield Mention(at, 2 * base, f"{scale[0]} {side} doubled")
                if base % 2 == 0:
                    yield Mention(at, base // 2, f"{scale[0]} {side} halved")
    for number in (each for each in found if each in typed or each.kind == "article"):
        following = takewhile(_is_plain_word, tokens[number.at + 1 : number.at + 1 + _REACH])
        marks = {mark for token in following for mark in token.marks}
        # Who has more is left to the model: "I have 7, 2 more than Ann" gives Ann 5.
        for way in sorted(marks & {"more", "fewer"}):
            for side, base in beside(number.at):
                yield Mention(number.at, base + number.value, f"{way} {side} added")
                if base >= number.value:
                    yield Mention(number.at, base - number.value, f"{way} {side} taken")
        if marks & {"twice", "two"}:
            yield Mention(number.at, 2 * number.value, "pairs")
    # A product at the start needs no mention: a value is multiplied as it grows.
    for count, size in pairwise(typed[1:]):
        if 1 < size.at - count.at <= _REACH + 1 and tokens[size.at - 1].word in _OF:
            yield Mention(size.at, count.value * size.value, "product")


def _is_plain_word(token: Token) -> bool:
    return token.word.isalpha() and not token.form


def _run(tokens: list[Token], at: int) -> range:
    ends = []
    for step in (-1, 1):
        end = place = at
        while 0 <= (place := place + step) < len(tokens) and tokens[at].form:
            if tokens[place].form and tokens[place].word not in ARTICLES:
                end = place
            elif tokens[place].word not in _IN_A_RUN:
                break
        ends.append(end)
    return range(ends[0], ends[1] + 1)
