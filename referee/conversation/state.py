"""All that a sitting remembers. It is saved as it stands here."""

from typing import Any, Literal

from msgspec import Struct

from referee.conversation.plan import Role

ME = "me"  # the player at the keyboard, until they give a name
TABLE = ""  # the owner of what is in force for all
STRANGER = "?"  # a player whom nobody has named

Value = int | str | list[str]
Facts = dict[str, dict[str, Value]]  # by owner


class Case(Struct, omit_defaults=True):
    """A situation: what was said of it, apart from what the state adds."""

    checker: str
    inputs: dict[str, Any] = {}
    unsure: list[str] = []
    cast: dict[Role, list[str]] = {}  # who each role may be
    without: list[str] = []  # options in force that the question sets aside
    own: dict[str, dict[str, Any]] | None = None  # if it is for everybody: each one's inputs
    supposed: bool = False  # a "what if" changes nothing
    before: Facts = {}  # what its ruling changed, as it was
    card: str | None = None
    move: str | None = None  # of the turn, that it is to be played as

    def listed(self, name: str) -> list[str]:
        """An input that is a list of words, which a command gives with commas."""
        said = self.inputs.get(name) or []
        return said.split(",") if isinstance(said, str) else list(said)


class Asked(Struct, omit_defaults=True):
    """A question back, which the next line answers."""

    kind: Literal["input", "role", "which", "speaker", "game", "players", "fact", "drawing"]
    prompt: str
    name: str
    player: str | None = None
    options: list[str] = []
    lines: list[str] = []  # the one to read again, or those of a drawing so far
    numbers: list[int] = []


class Turn(Struct):
    player: str
    start: dict[str, Value]
    moves: list[str] = []
    result: dict[str, Any] = {}


class Sheet(Struct):
    """A final score that is being filled in."""

    lines: dict[str, dict[str, Any]] = {}  # by player; None for a line that was skipped
    totals: dict[str, int] = {}
    ties: dict[str, list[int]] = {}  # what the winner's checker asked for, player by player


class State(Struct, omit_defaults=True):
    game: str | None = None
    players: list[str] = []
    listed: bool = False  # the players were all named, so there is no other
    me: str = ME
    facts: Facts = {}
    active: str | None = None  # whose turn it is
    turn: Turn | None = None
    sheet: Sheet | None = None
    case: Case | None = None  # the last situation, or else
    topic: str | None = None  # the last look-up
    asked: Asked | None = None

    @property
    def lasting(self) -> tuple[object, ...]:
        """What `undo` takes back. A mere question is no step."""
        return self.game, self.players, self.me, self.facts, self.active, self.turn, self.sheet

    def afresh(self, game: str | None) -> "State":
        """The same players, at the start of a game."""
        return State(game, list(self.players), self.listed, self.me)

    def fact(self, owner: str, name: str) -> Value | None:
        return self.facts.get(owner, {}).get(name)
