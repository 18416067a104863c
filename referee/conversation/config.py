"""The shape of `corpus/<game>/table.toml`, in which a game declares what the table keeps."""

from functools import cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from referee.games import built_in
from referee.rules.digest import read_toml
from referee.rules.game import Game
from referee.rules.inputs import Whole
from referee.shipped import CORPUS
from referee.text.phrase import Phrase
from referee.text.terms import terms

Role = Literal["actor", "rival"]  # who plays a situation, and whom it is played against
_SCORES = {"point", "pv", "vp", "scor", "score"}


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """A section of the file. Its words are French and English phrases with commas between."""


class Fact(Section, frozen=True):
    """Something that is kept for each player or for the table, such as a crew or a round."""

    label: Phrase
    like: str = ""  # `checker.input`: the fact takes the values that this input does; else a count
    of: Literal["player", "table"] = "player"
    words: str = ""
    options: dict[str, str] = {}  # the words of each
    cards: bool = False  # its options are cards, and go by their names
    counted: bool = False  # an option may be held several times
    saying: str = "{}"  # the id of an option's saying or rule
    until_turn_ends: bool = False
    comes_with: dict[str, str] = {}  # for an option: the fact that is kept along with it
    # Facts to forget when this one changes: its owner's, or everybody's if it is the table's.
    outdates: tuple[str, ...] = ()
    options_outdate: dict[str, tuple[str, ...]] = {}  # the same, when an option comes or goes
    sums: tuple[str, ...] = ()  # facts that add up to this one
    goal: str | None = None  # the named number that ends the game
    most: str | None = None  # the named number that it cannot exceed
    is_score: bool = False  # it is what "Ann scores 5" and "who leads?" speak of
    drawn_by: str | None = None  # the checker that shows it


class Feed(Section, frozen=True):
    """A fact that fills checkers' inputs."""

    fact: str
    inputs: tuple[str, ...]  # each `checker.input`, or `input` for every checker that has it
    but: tuple[str, ...] = ()  # checkers that are left out
    role: Role = "actor"
    has: str | None = None  # the input is whether the fact holds this option
    gather: Literal["least", "all"] | None = None  # over all the players
    when: dict[str, list[str]] = {}  # only if these inputs have one of these values


class Effect(Section, frozen=True):
    """What a key of a ruling's result does to the facts."""

    result: str
    checkers: tuple[str, ...] = ()  # none: any
    sets: str | None = None
    lowers: tuple[str, ...] = ()
    raises: tuple[str, ...] = ()
    unless_false: str | None = None  # a result that says whether the thing was done
    forgets: tuple[str, ...] = ()


class Duel(Section, frozen=True):
    """The checkers that set one player against another, and the verbs that tell them apart."""

    checkers: tuple[str, ...]
    attacks: str
    attacked: str
    defends: str
    inputs: dict[str, Role]


class Shorthand(Section, frozen=True):
    """Words for a checker that the reader cannot reach, since it takes a drawing such as a ship."""

    options: dict[str, dict[str, str]]  # for each input, the words of each option
    number: str  # the input that a number fills
    number_words: str = ""  # they name it in a correction
    filler: str = ""

    @property
    def words(self) -> dict[str, str]:
        """The words of each `input=option`."""
        return {
            f"{name}={option}": said
            for name, options in self.options.items()
            for option, said in options.items()
        }


class Everybody(Section, frozen=True):
    """The checkers that are run once for each player."""

    words: str = ""  # the game's own for "everybody"
    checkers: tuple[str, ...] = ()
    shared: tuple[str, ...] = ()  # inputs that are asked once for all


class Move(Section, frozen=True):
    """One kind of move in a turn, and the words for it."""

    words: str = ""
    presets: dict[str, str] = {}  # words that give the move and its first argument at once
    bare: bool = False  # it takes no argument: what follows is the next move's
    checker: str | None = None  # that rules on it, and asks for its dice
    numbers: tuple[str, ...] = ()  # that checker's inputs, in the order that they are said
    flags: dict[str, str] = {}  # an argument, and the input that it turns on
    written: str = ""  # the move in the turn's notation, from those inputs
    adds: str | None = None  # a count of the player's that it raises by one
    dice: tuple[int, ...] = ()  # the places of the player's own dice among its arguments


class TurnRules(Section, frozen=True):
    """A checker that replays `moves`. Its result has `allowed`, `waiting`, `outcome`, facts."""

    checker: str
    opens: str  # the move that starts a turn
    closes: str  # and the one that ends it
    asks: str  # the move that bare dice ask about, when the turn waits for none
    recalled: str  # the opening move in the past tense, which may be only a question
    example: Phrase
    spends: str  # the words for what a turn has left
    left: Phrase  # what the player has left, filled in from the result
    moves: dict[str, Move]
    arguments: dict[str, str]
    filler: str
    again: str  # words for rolling one's last die again
    facts: dict[str, str]  # those that it starts from, each with the move that corrects it
    sets: tuple[str, ...] = ()  # other facts of its result


class Score(Section, frozen=True):
    """The final score sheet."""

    checker: str  # each of its inputs is a line of the sheet
    result: str  # the key of its result that is the total
    only_with: dict[str, str] = {}  # a line, and the one without which it is not asked
    winner: str | None = None  # a checker that takes `scores`
    ties: dict[str, Phrase] = {}  # its other inputs, as they are asked of one player
    solo: str | None = None  # a checker that rates a lone player's `score`


class TableConfig(Section, frozen=True):
    facts: dict[str, Fact] = {}
    feeds: tuple[Feed, ...] = ()
    effects: tuple[Effect, ...] = ()
    never_rolled: tuple[str, ...] = ()  # inputs that look like a die, but that a player chooses
    one_off: tuple[str, ...] = ()  # inputs that no longer hold once another input has changed
    duel: Duel | None = None
    shorthands: dict[str, Shorthand] = {}
    everybody: Everybody = Everybody()
    turn: TurnRules | None = None
    score: Score | None = None
    examples: tuple[Phrase, ...] = ()  # where there are facts, the first states one


@cache
def config_of(game: str | None) -> TableConfig:
    if game and game in built_in():
        return read_toml(CORPUS / game / "table.toml", TableConfig)
    return TableConfig()


def with_counts(config: TableConfig, counts: dict[str, str], game: Game) -> TableConfig:
    """With the counts that the players keep, which fill the inputs that go by the same word."""
    facts, feeds = dict(config.facts), list(config.feeds)
    for name, said in counts.items():
        label, own = said.partition(",")[0], {*terms(said, None)}
        facts[name] = Fact(Phrase(label, label), words=said, is_score=bool(own & _SCORES))
        inputs = [
            f"{checker.id}.{key}"
            for checker in game.checkers.values()
            if checker.origin != "built_in" and checker.words
            for key, words in checker.words.inputs.items()
            if checker.inputs[key].required and isinstance(checker.inputs[key].kind, Whole)
            if not own.isdisjoint(terms(str(words), None))
        ]
        checkers = [each.partition(".")[0] for each in inputs]
        feeds.append(
            Feed(
                name,
                tuple(e for e, id in zip(inputs, checkers, strict=True) if checkers.count(id) == 1),
            )
        )
    return replace(config, facts=facts, feeds=tuple(feeds))
