"""The features of a line that hold whichever input is being filled: the words around a place."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import combinations, pairwise

from referee.text.tokens import Token
from referee.text.utterance import ME, Utterance
from referee.understanding.mentions import Mention
from referee.understanding.tagging import NUMBER, Tagged
from referee.understanding.vocabulary import Vocabulary

# A feature that holds this is about one game's thing. The general weights have none of those:
# "round 4" is beside the point in most lines, and the whole point where "round" is an input.
SPECIFIC = "="
_EDGE = Token("", key="|")
_REPLACING = {"correction", "reroll", "now", "before", "not"}
_NEAR = 4  # tokens


def capped(count: int, most: int) -> int:
    return max(-most, min(count, most))


def at_least(name: str, value: float, steps: Iterable[float]) -> Iterator[str]:
    """A feature for each step that a value reaches, so that near values share most of theirs."""
    return (f"{name} from {step}" for step in steps if value >= step)


def key(token: Token) -> str:
    return f"=:{token.key}" if token.things and not token.form else token.key


def labels(token: Token) -> Iterator[str]:
    """A token's stem, things and marks. All of a thing's start with SPECIFIC."""
    yield key(token)
    yield from (f"={thing}" for thing in token.things)
    yield from (f"{'=' * bool(token.things)}@{mark}" for mark in token.marks)


def _is_class(label: str) -> bool:
    """Whether it is a thing or a mark, and not one word."""
    return label[:1] in ("=", "@") and label[1:2] != ":"


class Context(Tagged):
    def __init__(self, utterance: Utterance, vocabulary: Vocabulary) -> None:
        super().__init__(utterance, vocabulary)
        self._around: dict[tuple[int, int, range], tuple[str, ...]] = {}
        self._links: dict[tuple[int, int], tuple[str, ...]] = {}

    def token(self, at: int) -> Token:
        return self.tokens[at] if 0 <= at < len(self.tokens) else _EDGE

    @cached_property
    def asker(self) -> str:
        """Whom the line ends on, and so mostly whom it asks about."""
        return self.token(len(self.tokens) - 1).owner

    def whose(self, at: int) -> str:
        """A token's owner, beside the others of the line."""
        owner = self.tokens[at].owner
        who = owner if owner in (ME, "") else "other"
        return f"{who} asker {owner == self.asker} of {capped(len(self._owners), 2)}"

    @cached_property
    def _owners(self) -> set[str]:
        return {token.owner for token in self.tokens} - {""}

    def is_corrected(self, earlier: Mention, later: Mention) -> bool:
        """Whether a word near two numbers may say that the later one replaces the earlier."""
        near = self.tokens[max(0, earlier.at - 3) : later.at + 4]
        return any(token.marks & _REPLACING for token in near)

    def is_echoed(self, mention: Mention) -> bool:
        """Whether what it counts is also named with no number: "4 wood, 2 stone, I need wood"."""
        counted = self.token(mention.at + 1).things or self.token(mention.at + 2).things
        return not counted.isdisjoint(self._uncounted)

    @cached_property
    def _uncounted(self) -> set[str]:
        counted = {mention.at + far for mention in self.typed for far in (1, 2)}
        tokens = (token for at, token in enumerate(self.tokens) if at not in counted)
        return {thing for token in tokens for thing in token.opens & token.things}

    @cached_property
    def style(self) -> str:
        """Whether things are named before their numbers ("crew 4 engines 6") or after."""
        if not self.typed:
            return ""
        first, last = self.typed[0].at, self.typed[-1].at
        return f"{bool(self.token(first - 1).things)} {bool(self.token(last + 1).things)}"

    @cached_property
    def whole(self) -> tuple[str, ...]:
        """The features of the question as a whole."""
        tokens = [_EDGE, *self.tokens, _EDGE]
        found = {"bias", f"numbers {capped(len(self.typed), 5)}", f"opens {key(self.token(0))}"}
        found |= {label for token in self.tokens for label in labels(token)}
        found |= {f"{key(one)} {key(other)}" for one, other in pairwise(tokens)}
        found |= {f"={one} ={other}" for one, other in combinations(sorted(self.things)[:12], 2)}
        for at, token in enumerate(self.tokens):
            for thing in token.opens & token.things:
                found.add(f"{'not' if self.is_negated(at) else 'has'} ={thing}")
                if NUMBER in (self.token(at - 1).key, self.token(at - 2).key):
                    found.add(f"# ={thing}")
        is_mine = any(token.owner == ME for token in self.tokens)
        found.add(f"mine {is_mine} numbers {capped(len(self.typed), 2)}")
        found.add(f"length {capped(len(self.tokens) // 4, 5)} numbers {capped(len(self.typed), 1)}")
        return tuple(found)

    def around(self, first: int, last: int, run: range = range(0)) -> tuple[str, ...]:
        """The features of some tokens' surroundings."""
        if (first, last, run) not in self._around:
            self._around[first, last, run] = tuple({*self._surroundings(first, last, run)})
        return self._around[first, last, run]

    def about(self, mention: Mention) -> tuple[str, ...]:
        own = [f"kind {mention.kind}"]
        if not mention.is_typed:
            token = self.tokens[mention.at]
            own += (f"is {label}" for label in labels(token))
            own.append(f"{mention.kind} plural {token.word.endswith('s')}")
        if len(mention.run) > 1:
            members = [each for each in self.typed if each.at in mention.run]
            place = next((n for n, each in enumerate(members) if each is mention), -1)
            own.append(f"in run {capped(place, 3)} of {capped(len(members), 4)}")
        around = self.around(mention.at, mention.at, mention.run)
        # What surrounds a typed number says little of a word that only may stand for one.
        return (*own, *(around if mention.is_typed else (f"~{each}" for each in around)))

    def _surroundings(self, first: int, last: int, run: range) -> Iterator[str]:
        own = self.tokens[first]
        for side, edge, step in (("<", first, -1), (">", last, 1)):
            for far in (1, 2):
                yield from (f"{side}{far} {each}" for each in labels(self.token(edge + step * far)))
            yield f"{side}12 {key(self.token(edge + step))} {key(self.token(edge + 2 * step))}"
            if len(run) > 1:
                edge = run[0] if step < 0 else run[-1]
                yield from (f"{side}run {each}" for each in labels(self.token(edge + step)))
            yield from self._beside(side, edge, step)
        yield "owner " + (own.owner if own.owner in (ME, "") else "other")
        yield f"negated {self.is_negated(first)}"
        for token in self.tokens:
            if token.clause == own.clause and token is not own:
                yield from (f"clause {each}" for each in labels(token) if _is_class(each))
            if own.owner and token.owner:
                whose = "own" if token.owner == own.owner else "others"
                yield from (f"{whose} ={thing}" for thing in token.things)

    def _beside(self, side: str, edge: int, step: int) -> Iterator[str]:
        """The words on one side, as far as the next number."""
        clause, has_thing = self.tokens[edge].clause, False
        for far in range(1, 10):
            token = self.token(edge + step * far)
            if token is _EDGE or (token.form and token.word not in ("un", "une")):
                return
            if token.clause == clause and far <= _NEAR + 2:
                yield from (f"{side} {each}" for each in labels(token))
            elif far <= _NEAR:
                yield from (f"{side}past {each}" for each in labels(token) if _is_class(each))
            if token.things and not has_thing:
                has_thing = True
                yield from (f"{side}nearest ={thing}" for thing in token.things)

    def link(self, earlier: Mention, later: Mention) -> tuple[str, ...]:
        """The features of what stands between two numbers, and of what each one counts."""
        pair = (id(earlier), id(later))
        if pair not in self._links:
            self._links[pair] = tuple({*self._between(earlier, later)})
        return self._links[pair]

    def _between(self, earlier: Mention, later: Mention) -> Iterator[str]:
        one, other = self.tokens[earlier.at], self.tokens[later.at]
        between = self.tokens[earlier.at + 1 : later.at]
        skipped = sum(earlier.at < each.at < later.at for each in self.typed)
        yield "link"
        yield f"kinds {earlier.is_typed} {later.kind}"
        yield f"after {earlier.kind}"
        yield f"same run {later.at in earlier.run} skipping {capped(skipped, 2)}"
        yield f"clauses {capped(other.clause - one.clause, 2)} far {capped(len(between) // 3, 4)}"
        yield f"same owner {one.owner == other.owner}"
        rise = later.value - earlier.value
        yield f"larger {rise > 0} same {rise == 0}"
        yield from (f"between {each}" for token in between for each in labels(token) if "@" in each)
        if len(between) <= _NEAR:
            yield from (f"between {key(token)}" for token in between)
        for far in (-3, -2, -1, 0, 1, 2, 3):
            side = "<" if far < 0 else ">" if far else "is"
            if far or not later.is_typed:
                yield from (f"{side} {each}" for each in labels(self.token(later.at + far)))
            if far > 0 and earlier.at + far < later.at:
                yield from (f"first > {each}" for each in labels(self.token(earlier.at + far)))
        yield from (f"first < {each}" for each in labels(self.token(earlier.at - 1)))
