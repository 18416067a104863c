"""What a rulebook says of its numbers. Each shape of rule is a `Relation`."""

from typing import Literal

from msgspec import Struct

from referee.text.words import Language

Role = Literal["count", "players", "rank"]
Sign = Literal["<", "<=", "==", ">=", ">"]
Rejection = Literal["doubt", "icon", "partly_read", "exception", "example", "contradicted"]
Effect = Literal["gain", "cost", "loss"]


class Place(Struct, frozen=True, array_like=True):
    """`text[start:end]` of a passage."""

    passage: str
    start: int
    end: int


class Figure(Struct, frozen=True, array_like=True):
    """A number, and where the book prints it."""

    value: int
    at: Place


class Unit(Struct, frozen=True, array_like=True):
    """What a number counts, in the book's words: "grey cards"."""

    words: str
    role: Role = "count"


class Band(Struct, frozen=True, array_like=True):
    """The whole numbers from `low` to `high`. None leaves that end open."""

    low: int | None = None
    high: int | None = None

    def holds(self, number: int) -> bool:
        return (self.low is None or self.low <= number) and (
            self.high is None or number <= self.high
        )


class Example(Struct, frozen=True):
    """A case that the book works out."""

    counts: tuple[int, ...]  # one for each of the relation's `takes`
    result: int
    at: Place


class Source(Struct, frozen=True, omit_defaults=True):
    """Where a relation stands, and the words that say when it applies."""

    quotes: tuple[Place, ...]  # its sentences
    subject: str  # their words, less those of the other relations in them
    lead: str = ""  # the sentence that introduces it
    heading: str = ""
    conditions: tuple[str, ...] = ()  # "at the end of the game"
    restriction: str = ""  # the words that say which of the things are counted
    variant: str = ""  # the heading of the optional rules that it is among
    language: Language = "en"


class Relation(Struct, tag=True, kw_only=True, omit_defaults=True):
    name: str = ""  # of its checker
    source: Source
    examples: tuple[Example, ...] = ()
    rejected: Rejection | None = None  # why it does not rule

    @property
    def takes(self) -> tuple[Unit, ...]:
        """What its inputs count."""
        raise NotImplementedError

    @property
    def units(self) -> tuple[Unit, ...]:
        """Those that it takes, then the one that it gives, if any."""
        gives: Unit = getattr(self, "gives", Unit(""))
        return (*self.takes, gives) if gives.words else self.takes

    @property
    def figures(self) -> tuple[Figure, ...]:
        raise NotImplementedError

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(each.value for each in self.figures)


class Row(Struct, frozen=True, array_like=True):
    band: Band
    figure: Figure


class Scale(Relation, kw_only=True):
    """A number by player count, by seat or by count. The first row that holds is taken."""

    key: Unit
    gives: Unit
    rows: tuple[Row, ...]
    effect: Effect = "gain"
    is_each: bool = False  # each player gets it

    @property
    def takes(self) -> tuple[Unit, ...]:
        return (self.key,)

    @property
    def figures(self) -> tuple[Figure, ...]:
        return tuple(row.figure for row in self.rows)


class Term(Struct, frozen=True):
    """So much for each item, or for each full set of them."""

    item: Unit
    each: Figure
    size: Figure | None = None
    beyond: Figure | None = None  # so many are free


class Alternative(Struct, frozen=True):
    """Another amount for each item, on a condition: "or 4 if its lantern is lit"."""

    each: Figure
    condition: str


class Rate(Relation, kw_only=True):
    """A sum of terms, with perhaps a fixed amount and a ceiling."""

    terms: tuple[Term, ...]
    gives: Unit
    effect: Effect = "gain"
    fixed: Figure | None = None
    most: Figure | None = None
    unsure_above: Figure | None = None  # a ceiling that stands nearby, and may be this rule's
    alternative: Alternative | None = None  # to its one term
    counts_those_before: bool = False  # "1 coin for each card before it in the row"

    @property
    def takes(self) -> tuple[Unit, ...]:
        return tuple(term.item for term in self.terms)

    @property
    def figures(self) -> tuple[Figure, ...]:
        found = [each for term in self.terms for each in (term.each, term.size, term.beyond)]
        other = self.alternative.each if self.alternative else None
        return tuple(filter(None, (*found, self.fixed, self.most, other)))


class Limit(Relation, kw_only=True):
    """A bound on a count: one that is allowed, or one that makes something happen."""

    item: Unit
    bound: Figure
    sign: Sign  # between the count and the bound, where it holds
    kind: Literal["allowed", "trigger"]
    outcome: str = ""  # what a trigger sets off
    decides: tuple[str, ...] = ()  # "win", "lose" or "end", if the game turns on it
    least: Figure | None = None  # the other end, if it allows a range

    @property
    def takes(self) -> tuple[Unit, ...]:
        return (self.item,)

    @property
    def figures(self) -> tuple[Figure, ...]:
        return (self.bound, self.least) if self.least else (self.bound,)

    @property
    def band(self) -> Band:
        """The counts for which it holds."""
        value = self.bound.value
        low = {"==": value, ">=": value, ">": value + 1}.get(self.sign)
        low = self.least.value if self.least else low
        return Band(low, {"==": value, "<=": value, "<": value - 1}.get(self.sign))


class Share(Relation, kw_only=True):
    """A fraction of a count, such as half of one's cards."""

    item: Unit
    parts: Figure
    rounding: Literal["down", "up"] | None  # None: the book does not say
    over: Figure | None = None  # it applies only to more than this many
    gives: Unit = Unit("")
    effect: Effect = "gain"

    @property
    def takes(self) -> tuple[Unit, ...]:
        return (self.item,)

    @property
    def figures(self) -> tuple[Figure, ...]:
        return tuple(filter(None, (self.parts, self.over)))


class TieBreak(Relation, kw_only=True):
    """Of two tied players, the one with the most, or the fewest, of something wins."""

    item: Unit
    wins: Literal["most", "fewest"]
    ties_before: int = 0  # with none, it is what the game is played for

    @property
    def takes(self) -> tuple[Unit, ...]:
        return (self.item, self.item)

    @property
    def figures(self) -> tuple[Figure, ...]:
        return ()


AnyRelation = Scale | Rate | Limit | Share | TieBreak


class PlayerNote(Struct, frozen=True):
    """A sentence that holds only for some numbers of players."""

    band: Band
    at: Place
    text: str
    is_exception: bool  # the sentence itself names the players, and not just its heading
