"""What a game keeps at the table, as `corpus/<game>/table.toml` declares it."""

from functools import cache
from typing import Literal

from msgspec import Struct

from referee.games import built_in
from referee.rules.digest import read_toml
from referee.shipped import CORPUS
from referee.text.phrase import Phrase

Role = Literal["actor", "rival"]


class Declared(Struct, frozen=True, forbid_unknown_fields=True):
    """Wherever words are declared, they are French and English phrases with commas between."""


class Fact(Declared, frozen=True):
    label: Phrase
    like: str  # `checker.input`: the fact takes the values that this input does
    of: Literal["player", "table"] = "player"
    words: str = ""
    options: dict[str, str] = {}  # the words of each
    cards: bool = False  # its options are cards, and go by their names
    counted: bool = False  # an option may be held several times
    saying: str = "{}"  # the id of an option's saying or rule
    until_turn_ends: bool = False
    comes_with: dict[str, str] = {}  # for an option: the fact that is kept along with it
    # Facts that are forgotten when this one changes: its owner's, or anyone's if it is the table's.
    outdates: tuple[str, ...] = ()
    options_outdate: dict[str, tuple[str, ...]] = {}  # the same, when an option comes or goes
    sums: tuple[str, ...] = ()  # facts that add up to this one
    drawn_by: str | None = None  # the checker that shows it


class Feed(Declared, frozen=True):
    """A fact that fills checkers' inputs."""

    fact: str
    inputs: tuple[str, ...]  # each `checker.input`, or `input` for every checker that has it
    but: tuple[str, ...] = ()  # checkers that are left out
    role: Role = "actor"
    has: str | None = None  # the input is whether the fact holds this option
    gather: Literal["least", "all"] | None = None  # over all the players
    when: dict[str, list[str]] = {}

    def input_of(self, checker: str, inputs: list[str]) -> str | None:
        named = (name for name in inputs if {name, f"{checker}.{name}"} & set(self.inputs))
        return None if checker in self.but else next(named, None)


class Carry(Declared, frozen=True):
    """What a key of a ruling's result does to the facts."""

    result: str
    checkers: tuple[str, ...] = ()  # none: any
    sets: str | None = None
    lowers: tuple[str, ...] = ()
    forgets: tuple[str, ...] = ()


class Duel(Declared, frozen=True):
    """The checkers that set one player against another, and the verbs that tell them apart."""

    checkers: tuple[str, ...]
    attacks: str
    attacked: str
    defends: str
    inputs: dict[str, Role]


class Call(Declared, frozen=True):
    """Plain words for a checker that needs a fact which no sentence holds, such as a ship."""

    options: dict[str, dict[str, str]]  # for each input, the words of each option
    number: str
    filler: str = ""

    @property
    def words(self) -> dict[str, str]:
        """Those of each `input=option`."""
        return {
            f"{name}={option}": said
            for name, options in self.options.items()
            for option, said in options.items()
        }


class Everybody(Declared, frozen=True):
    words: str = ""  # the game's own for "everybody"
    checkers: tuple[str, ...] = ()
    shared: tuple[str, ...] = ()  # inputs that are asked once for all


class Move(Declared, frozen=True):
    words: str = ""
    presets: dict[str, str] = {}  # words that give the move and its first argument at once
    bare: bool = False  # it takes no argument: what follows is the next move's
    checker: str | None = None  # that rules on it, and asks for its dice
    numbers: tuple[str, ...] = ()  # that checker's inputs, in the order that they are said
    flags: dict[str, str] = {}  # an argument, and the input that it turns on
    written: str = ""  # the move in the turn's notation, from those inputs
    dice: tuple[int, ...] = ()  # the places of the player's own dice among its arguments


class Turn(Declared, frozen=True):
    """A checker that replays `moves`. Its result has `allowed`, `waiting`, `outcome`, facts."""

    checker: str
    opens: str
    closes: str
    asks: str  # the move that bare dice ask about, when none is due
    recalled: str  # words that tell of an opening, and so never get a refusal
    example: Phrase
    left: Phrase  # filled from the result
    moves: dict[str, Move]
    arguments: dict[str, str]
    filler: str
    again: str  # words for rolling one's last die again
    facts: dict[str, str]  # those that it starts from, each with the move that corrects it
    sets: tuple[str, ...] = ()  # other facts of its result


class Score(Declared, frozen=True):
    checker: str
    result: str
    only_with: dict[str, str] = {}  # a line, and the one without which it is not asked
    winner: str | None = None  # a checker that takes `scores`
    ties: dict[str, Phrase] = {}  # its other inputs, as they are asked of one player
    solo: str | None = None  # a checker that rates a lone player's `score`


class Plan(Declared, frozen=True):
    facts: dict[str, Fact] = {}
    feeds: tuple[Feed, ...] = ()
    carries: tuple[Carry, ...] = ()
    chosen: tuple[str, ...] = ()  # inputs that look like a die, and are never rolled
    one_off: tuple[str, ...] = ()  # inputs that no longer hold once another input has changed
    duel: Duel | None = None
    calls: dict[str, Call] = {}
    everybody: Everybody = Everybody()
    turn: Turn | None = None
    score: Score | None = None
    examples: tuple[Phrase, ...] = ()  # where there are facts, the first states one


@cache
def plan_of(game: str | None) -> Plan:
    return read_toml(CORPUS / game / "table.toml", Plan) if game and game in built_in() else Plan()
