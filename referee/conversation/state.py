"""What a conversation remembers. It is saved as it stands here: `rename` keeps the file's keys."""

from copy import deepcopy
from random import Random
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from referee.conversation.config import Role
from referee.conversation.reply import Reply
from referee.library.source import FORMAT
from referee.text.words import Language

ME = "me"  # the player at the keyboard, until they give a name
TABLE = ""  # the owner of what is in force for all
STRANGER = "?"  # a player whom nobody has named

Value = int | str | list[str]
Facts = dict[str, dict[str, Value]]  # by owner
Roles = dict[Role, list[str]]  # the players who may have each role


class Case(
    Struct,
    omit_defaults=True,
    rename={"roles": "cast", "by_player": "own", "is_what_if": "supposed"},
):
    """A situation for one checker: what the players said of it, without what the state adds."""

    checker: str
    inputs: dict[str, Any] = {}
    unsure: list[str] = []  # inputs to ask for, even if they have a default
    roles: Roles = {}
    without: list[str] = []  # cards in force that the question sets aside
    by_player: dict[str, dict[str, Any]] | None = None  # if it is for everybody: each one's inputs
    is_what_if: bool = False  # its ruling changes no fact
    before: Facts = {}  # the facts that its ruling changed, as they were
    card: str | None = None
    move: str | None = None  # the move of the turn to play, once it is ruled on
    question: str = ""  # the line that asked about it, which a ruling's value answers
    told: str = ""  # the line that first told it
    played: int | None = None  # its place among the turn's moves, once it is played

    def list_input(self, name: str) -> list[str]:
        """The value of an input that is a list of words. A command gives it with commas."""
        said = self.inputs.get(name) or []
        return said.split(",") if isinstance(said, str) else list(said)


class OpenQuestion(Struct, omit_defaults=True):
    """A question of the referee's, which the next line is expected to answer."""

    kind: Literal["input", "role", "which", "speaker", "game", "players", "fact", "drawing"]
    prompt: str
    name: str  # of the input, role or fact that is asked for
    player: str | None = None
    options: list[str] = []
    lines: list[str] = []  # the one to read again, or those of a drawing so far
    numbers: list[int] = []  # those that a "which" question is about


class Turn(Struct):
    player: str
    start: dict[str, Value]  # the player's facts when it began
    moves: list[str] = []
    result: dict[str, Any] = {}  # of the checker that replays the moves


class Sheet(Struct):
    """A final score that is being filled in."""

    lines: dict[str, dict[str, Any]] = {}  # by player; None for a line that was skipped
    totals: dict[str, int] = {}
    ties: dict[str, list[int]] = {}  # what the winner's checker asked for, player by player


class State(Struct, omit_defaults=True, rename={"all_named": "listed"}):
    """Where one game stands."""

    game: str | None = None
    players: list[str] = []
    all_named: bool = False  # `players` is complete, and in turn order
    me: str = ME
    facts: Facts = {}
    active: str | None = None  # whose turn it is
    turn: Turn | None = None
    sheet: Sheet | None = None
    case: Case | None = None  # the last situation, or else
    topic: str | None = None  # the last look-up
    asked: OpenQuestion | None = None
    counts: dict[str, str] = {}  # facts that the game does not declare, each in the players' words
    guessed: list[tuple[str, str]] = []  # each owner and hand whose colours were not told
    seats: int | None = None  # how many play, if they were counted and not named
    subject: str | None = None  # the fact that was last stated or asked about

    @property
    def undoable(self) -> tuple[object, ...]:
        """The parts that `undo` takes back. Asking a question changes none of them."""
        return (
            self.game,
            self.players,
            self.me,
            self.facts,
            self.active,
            self.turn,
            self.sheet,
            self.seats,
        )

    def new_game(self, game: str | None) -> "State":
        """The same players, at the start of a game."""
        return State(game, list(self.players), self.all_named, self.me, seats=self.seats)

    @property
    def player_count(self) -> int | None:
        return self.seats or (len(self.players) if self.all_named else None)

    def fact(self, owner: str, name: str) -> Value | None:
        return self.facts.get(owner, {}).get(name)


class Dice(Struct):
    """Each throw depends only on the seed and on how many came before, so a resume repeats too."""

    seed: int = msgspec.field(default_factory=lambda: Random().getrandbits(48))
    throws: int = 0

    def next_throw(self) -> Random:
        """The random numbers for one more throw."""
        self.throws += 1
        return Random(Random(f"{self.seed}/{self.throws}").getrandbits(48))


class Conversation(Struct, rename={"other_games": "shelved", "opening_line": "begun"}):
    """All that a step reads and changes. A sitting's file holds one."""

    format: int = FORMAT
    language: Language = "en"
    dice: Dice = msgspec.field(default_factory=Dice)
    state: State = msgspec.field(default_factory=State)
    other_games: dict[str, State] = {}  # each as it was left; they are never changed in place
    # Only a sitting records the rest, for "undo", "log", "why" and "more".
    undo: list[tuple[str, State]] = []  # each line that changed something, and the state before
    log: list[tuple[str, str]] = []  # each line, and the headline of its reply
    opening_line: str = ""  # the one that led to the question now open
    last: Reply | None = None  # the last reply that cited something
    shown: int = 0  # how many of its citations have been shown

    def copy(self) -> "Conversation":
        dice, state = deepcopy(self.dice), deepcopy(self.state)
        return replace(self, dice=dice, state=state, other_games=dict(self.other_games))
