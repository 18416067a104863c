"""Find the point of the rules that a question is about, and how the question turns it.

A point must account for the question's words. One that says no may leave a few over, since a
further detail seldom makes a forbidden thing allowed; one that says yes hardly any.
"""

from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from referee.rules.digest import Digest
from referee.rules.points import Point, common, points_in
from referee.text.gazetteer import listed
from referee.text.language import ALL_STOP_WORDS
from referee.text.utterance import ARTICLES
from referee.text.words import LANGUAGES, stem, words
from referee.understanding.asked import AUXILIARIES, Asked
from referee.understanding.owners import Owners
from referee.understanding.tagging import Tagged
from referee.understanding.topics import rule_text

_NEGATIONS = ("not", "t", "pas", "no", "never", "jamais")
_COUNTING = ("several", "limit", "more")  # what a point with a number may be asked with
_OPEN = ("when", "quand", "where", "why")


class Match(NamedTuple):
    point: Point
    is_turned: bool  # by a negation or an opposite
    names: frozenset[str]  # all that the question has
    number: float | None  # the one that it puts forward
    weight: int  # how many words it accounts for
    left_over: int


def _forms(word: str) -> set[str]:
    if len(word) <= 4:
        return {word, word.removesuffix("s")} if len(word) == 4 else {word}
    return {
        word,
        word.removesuffix("s"),
        *(each for each in (stem(word, spoken) for spoken in LANGUAGES) if len(each) > 3),
    }


@cache
def _phrases(folder: Path) -> dict[str, list[tuple[str, str]]]:
    """Each name's phrases, by their first letters. A name with no words stands for itself."""
    said, points = points_in(folder)
    bare = {
        name
        for point in points
        for group in point.groups
        for name in (*group.names, *group.opposites)
    }
    bare |= {name for point in points for name in point.also}
    named = {name: name.replace("_", " ") for name in bare} | said | {"": common().plain}
    found: dict[str, list[tuple[str, str]]] = {}
    for name, phrases in named.items():
        for phrase in listed(phrases):
            found.setdefault(_opening(phrase), []).append((name, phrase))
    return found


def _opening(text: str) -> str:
    first = text.partition(" ")[0][:3]
    return first if first.isascii() else "".join(words(first))


class Matcher:
    def __init__(self, line: Tagged, question: Asked, digest: Digest, skipped: set[int]) -> None:
        """The tokens that are `skipped` tell nothing: "Ann says", "am I right?"."""
        self.line, self.question, self.digest = line, question, digest
        starts = {each.start for each in question.clause}
        self.asking = {at for at, each in enumerate(line.tokens) if each.start in starts}
        self.told = [
            at
            for at, each in enumerate(line.tokens)
            if at not in skipped and (each.word.isalnum() or each.word == "£")
        ]
        self.places = self._named()

    def _named(self) -> dict[str, set[int]]:
        """The tokens of each name that the line has."""
        tokens, phrases = self.line.tokens, _phrases(self.digest.folder)
        found: dict[str, set[int]] = {}
        for at in self.told:
            token = tokens[at]
            number = (
                [f"{token.value:g}"]
                if token.form in ("digits", "word") and token.word not in ARTICLES
                else []
            )
            for name in (*token.things, *number):
                found.setdefault(name, set()).add(at)
            for name, phrase in phrases.get(token.word[:3], ()):
                said = words(phrase) or [phrase]
                here = [each.word for each in tokens[at : at + len(said)]]
                if len(here) == len(said) and all(
                    a == b or _forms(a) & _forms(b) for a, b in zip(said, here, strict=True)
                ):
                    found.setdefault(name, set()).update(range(at, at + len(said)))
        for at in found.get("roll", set()).copy():  # the French "de" is no die
            if self.line.text[tokens[at].start : tokens[at].end].lower() in ("de", "des"):
                found["roll"].remove(at)
        return {name: places for name, places in found.items() if places}

    def matches(self) -> Iterator[Match]:
        said = self.question.words
        if (
            said[0] in _OPEN
            or said[-1] in _OPEN
            or (self.line.words[0] in _OPEN and self.line.words[1] in AUXILIARIES)
        ):
            return
        for point in points_in(self.digest.folder)[1]:
            if match := self._match(point):
                yield match

    def _at(self, *names: str) -> set[int]:
        return set().union(*(self.places.get(name, ()) for name in names))

    def _match(self, point: Point) -> Match | None:
        used, is_turned, groups = set[int](), False, []
        for group in point.groups:
            own, opposed = self._at(*group.names), self._at(*group.opposites)
            if point.kind.startswith("need") and group is point.groups[-1] and "pay" in group.names:
                own |= self._at("free")
            if own and opposed and not (own <= opposed or opposed <= own):
                return None
            is_opposed = len(opposed) > len(own)
            groups.append(opposed if is_opposed else own)
            if not groups[-1] - used and (not groups[-1] or len(used) < len(groups)):
                return None
            used, is_turned = used | groups[-1], is_turned != is_opposed
        if not groups[-1] & self.asking and not (len(groups) > 2 and groups[-2] & self.asking):
            return None
        free = {
            "yes": (),
            "no": ("must",),
            "needs": ("must", "without", "free"),
            "needless": ("must", "without", "free"),
        }
        allowed = self._at(*point.also, *free.get(point.kind, (*_COUNTING, "must", "only")))
        number, counted = self._number(point, used | allowed)
        rest = [at for at in self.told if at not in used | allowed | counted]
        if (left_over := self._left_over(point, rest)) is None:
            return None
        denials = {at for at in self.asking if self.line.tokens[at].word in _NEGATIONS}
        is_turned ^= self.question.is_negated and bool(denials - used - allowed or not denials)
        names = frozenset(
            name
            for name, places in self.places.items()
            if places & self.asking or name == "without"
        )
        return Match(point, is_turned, names, number, len(used) + len(groups), left_over)

    def _number(self, point: Point, taken: set[int]) -> tuple[float | None, set[int]]:
        """The number that the question puts forward for a point that has one, and its place."""
        tokens = self.line.tokens
        places = [
            at
            for at in sorted(self.asking)
            if tokens[at].value is not None and tokens[at].word not in (*ARTICLES, "one")
        ]
        places = [
            at
            for at in places
            if at not in taken - self._at("several")
            or (
                tokens[at].form == "digits"
                and str(tokens[at].value) not in point.also
                and not self._at("this_turn", "phase_one", "phase_two") & {at}
            )
        ]
        if not point.number or len(places) != 1:
            return None, set()
        at = places[0]
        is_above = [each.word for each in tokens[max(0, at - 2) : at]] in (
            ["more", "than"],
            ["plus", "de"],
        )
        return (tokens[at].value or 0) + is_above, {at, *(range(at - 2, at) if is_above else ())}

    @cached_property
    def _people(self) -> set[int]:
        return {*Owners(self.line).people}

    def _left_over(self, point: Point, rest: list[int]) -> int | None:
        """How many of these words the point's rule does not explain. None if that is too many."""
        tokens, weighty, plain = self.line.tokens, self._at(*listed(common().weighty)), self._at("")
        rule = self.digest.rules[point.rule]
        known = {form for word in words(rule_text(rule)) for form in _forms(word)}
        own = {thing for group in point.groups for thing in group.names} | point.also
        is_no, count = point.kind == "no", 0.0
        for at in rest:
            token, is_asking = tokens[at], at in self.asking
            is_known = bool(_forms(token.word) & known) or bool(token.things & own)
            if (
                at in weighty
                and is_asking
                and not (at in plain and token.word in ("meme", "pas", "toujours"))
            ):
                return None
            if token.word in _NEGATIONS and not self.question.is_negated and at not in plain:
                if is_asking and token.word not in ("t", "pas"):
                    return None
                count += 1 if not is_asking else 0
            elif token.form and token.word not in (*ARTICLES, "one"):
                if is_asking and not (is_no and is_known):
                    return None
                count += 0 if is_known else 1
            elif (
                token.word in ALL_STOP_WORDS
                or at in plain
                or at in self._people
                or token.word in (*ARTICLES, "one")
            ):
                continue
            elif token.things and is_asking and not (is_known and (is_no or len(point.groups) > 2)):
                if not is_known:
                    return None
                count += 1
            elif not is_known:
                count += 1 if is_asking or token.things else 0.34
        most = (
            2
            if is_no and len(point.groups) > 2
            else 1
            if is_no or len(point.groups) > 2 or point.kind != "yes"
            else 0
        )
        return int(count) if int(count) <= most else None
