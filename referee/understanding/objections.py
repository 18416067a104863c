"""Reasons not to rule on a proposal, however likely the model finds it.

Each is a way in which a line may say more than the checker knows. They are features of every
proposal that has no examples, and they stop the ruling where the game has no digest.
"""

from collections.abc import Iterator
from functools import cached_property

from referee.text.language import ALL_STOP_WORDS
from referee.text.tokens import Token
from referee.text.utterance import ME
from referee.understanding.context import Context
from referee.understanding.mentions import Mention
from referee.understanding.proposal import Proposal
from referee.understanding.slots import Frame
from referee.understanding.topics import IN_LABEL, IN_RULE, IN_TITLE, Topics

UNKNOWN = ("foreign", "elsewhere", "strange")  # the roles of words that may change the subject
_ASKING = {"how_many", "how", "may", "odds"}  # marks
_ASKING_HOW_MUCH = ("what", "many", "much", "quoi", "combien")
_SCENE = {"when", "players"}  # "round 2" and "4 players" are beside the point


def role_of(token: Token, frame: Frame, topics: Topics, familiar: frozenset[str]) -> str:
    """What a word is to a checker. Those that say nothing of the subject have no role."""
    if token.form or not token.word.isalpha() or token.is_name:
        return ""
    if token.things & frame.things:
        is_input = any(token.things & slot.named_by for slot in frame.slots)
        return ("both" if is_input else "about") if token.things & frame.about else "input"
    if "odds" in token.marks and frame.checker in topics.get(f"{IN_TITLE}@odds", ()):
        return "about"
    if token.word in ALL_STOP_WORDS and not token.things:
        return ""
    sources = (IN_TITLE, IN_LABEL, IN_RULE)
    having = {id for source in sources for id in topics.get(source + token.key, ())}
    if frame.checker in having:
        return "text"
    if token.things or token.marks:
        return "foreign" if token.things else ""
    return "common" if token.key in familiar else "elsewhere" if having else "strange"


class Objections:
    def __init__(
        self, line: Context, proposal: Proposal, topics: Topics, familiar: frozenset[str]
    ) -> None:
        self.line, self.proposal, self.frame = line, proposal, proposal.frame
        self.roles = [role_of(token, self.frame, topics, familiar) for token in line.tokens]
        self.filled = list(zip(self.frame.slots, proposal.reading.values, strict=True))
        self.used = [mention for _, each in self.filled for mention in each.used]
        self.places = {each.at for each in self.used}.union(*(v.places for _, v in self.filled))
        self.unused = [each for each in line.typed if each.at not in self.places]

    @cached_property
    def question(self) -> list[int]:
        """The words of the last clause that asks something."""
        line = self.line
        words = [at for at, token in enumerate(line.tokens) if token.word.isalnum()]
        starts = {line.tokens[at].clause: at for at in reversed(words)}.values()
        asking = [
            line.tokens[at].clause
            for at in words
            if line.tokens[at].marks & _ASKING
            or ("asks" in line.tokens[at].marks and at in starts)
            or line.token(at + 1).word == "?"
        ]
        return [at for at in words if [line.tokens[at].clause] == asking[-1:]]

    def role(self, at: int) -> str:
        return self.roles[at] if 0 <= at < len(self.roles) else ""

    @cached_property
    def to_subject(self) -> list[str]:
        """Signs that the line asks something else, or adds what the checker has no input for."""
        line, gives = self.line, self.frame.gives
        counted = [each.at + 1 for each in self.used if each.is_typed]
        found = {
            "an unused number": not all(map(self._is_beside_the_point, self.unused)),
            "a qualified number": any(map(self._qualifies, counted)),
            "the outcome is given": any(line.token(at - 2).key in gives for at in counted),
            "a circumstance": any(map(self._is_circumstance, range(len(line.tokens)))),
            "the action is denied": any(map(self._denies_the_action, range(len(line.tokens)))),
            "another question": self._asks_something_else(),
            "another player": self._is_about_another(),
            "nobody's case": "yes_no" in line.kinds and line.token(0).clause == self._asked_in,
        }
        found["nobody's case"] &= not any(token.owner for token in line.tokens)
        return [name for name, holds in found.items() if holds]

    @cached_property
    def is_plain(self) -> bool:
        """Whether the line tells a case in the checker's own words, and asks nothing else."""
        line, roles = self.line, set(self.roles)
        if self.to_subject or self.unused or "about" not in roles:
            return False
        if roles & set(UNKNOWN) or line.kinds & {"how", "odds"}:
            return False
        if line.marks & {"before", "minus"} or any(token.is_name for token in line.tokens):
            return False
        if any(self.role(each.at + 1) == "about" for each in self.used):
            return False  # "I pay 3 coins" may count what the checker gives
        asks = [at for at in self.question if line.tokens[at].word in _ASKING_HOW_MUCH]
        if "input" in map(self._role_after, asks):
            return False
        if "common" not in roles and asks and "who" not in line.kinds:
            return bool(self.used or self.places - {*self.question})
        # With other words, the rule's own must stand in the question, or there must be none.
        asked = {self.roles[at] for at in self.question} - {""}
        is_own = asked <= {"about", "both", "input", "text"} and "about" in asked
        is_told = any(each.is_typed for each in self.used) and self.roles.count("common") <= 1
        is_duel = "who" in line.kinds and len(self.used) > 1
        return is_told and ((is_own and is_duel) or not (self.question or "asks" in line.marks))

    def _role_after(self, at: int) -> str:
        """Of the word that a "how many" asks about."""
        return self.role(at + 1 + (self.line.token(at + 1).word in ("de", "d")))

    @cached_property
    def to_inputs(self) -> dict[str, str]:
        """The inputs to ask for, each with the reason."""
        return dict(self._doubts())

    @property
    def _asked_in(self) -> int | None:
        return self.line.tokens[self.question[0]].clause if self.question else None

    def _is_beside_the_point(self, mention: Mention) -> bool:
        line, owners = self.line, {self.line.tokens[at].owner for at in self.places}
        around = line.token(mention.at - 1).marks | line.token(mention.at + 1).marks
        is_anothers = line.tokens[mention.at].owner not in {"", line.asker, *owners}
        later = (each for each in self.used if 0 < each.at - mention.at < 6)
        is_replaced = any(line.is_corrected(mention, each) for each in later)
        is_length = any(
            slot.is_list and mention.value == len(v.value or ()) for slot, v in self.filled
        )
        return bool(around & _SCENE) or is_anothers or is_replaced or is_length

    def _qualifies(self, at: int) -> bool:
        """Whether the word after a number makes it count something else: "2 rotten eggs"."""
        line, token = self.line, self.line.token(at)
        counted = frozenset[str]().union(*(slot.things for slot in self.frame.numeric))
        if token.things & counted or not (self.role(at) or "empty" in token.marks):
            return False
        if line.token(at + 1).things & counted and not line.token(at + 2).form:
            return not token.things & self.frame.things
        is_labelled = line.token(at - 2).things & counted
        return not is_labelled and self.role(at) in (*UNKNOWN, "input")

    def _is_circumstance(self, at: int) -> bool:
        """An unknown word after a preposition: "in a storm", "to Ann"."""
        line = self.line
        if line.tokens[at].is_capital and line.token(at - 1).word in ("to", "a"):
            return not line.tokens[at].things
        before = (line.token(at - far) for far in (1, 2))
        return self.roles[at] in UNKNOWN and any("where" in each.marks for each in before)

    def _denies_the_action(self, at: int) -> bool:
        """As in "I don't sell", and not in "I fish without a lantern" or "I didn't light it"."""
        line = self.line
        if line.tokens[at].word not in ("t", "not", "never", "ne", "n") or at in self.question:
            return False
        return self.role(at + 1) == "about" and self.places.isdisjoint((at + 1, at + 2))

    def _asks_something_else(self) -> bool:
        line, asked = self.line, self.question
        own = ("about", "both", "input", "text")
        marks = {m for at in asked if self.roles[at] not in own for m in line.tokens[at].marks}
        roles = {self.roles[at] for at in asked}
        if "how_many" in marks:
            last = max(at for at in asked if "how_many" in line.tokens[at].marks)
            return self._role_after(last) in UNKNOWN
        if marks & {"other_question", "reroll"} or ("when" in marks and not self.places & {*asked}):
            return True
        is_yes_or_no = "yes_no" in line.kinds and "open" not in line.kinds
        names_input = "input" in roles and not self.places & {*asked}
        return (is_yes_or_no and (names_input or not self.used)) or bool(
            roles & set(UNKNOWN) and not roles & {"about", "both"}
        )

    def _is_about_another(self) -> bool:
        """The values are one player's, and the question is another's."""
        owners = {self.line.tokens[at].owner for at in self.places}
        asker = self.line.asker if self.question else ""
        is_duel = len(self.frame.numeric) > 1 and asker != ME
        return bool(asker and owners) and owners.isdisjoint(("", asker)) and not is_duel

    def _doubts(self) -> Iterator[tuple[str, str]]:
        line = self.line
        for slot, each in self.filled:
            places = [mention.at for mention in each.used] or each.places
            near = [line.token(at + far) for at in places for far in range(-3, 4)]
            marks = {mark for token in near for mark in token.marks}
            named = [at for at in line.places(slot.named_by) if at not in self.question]
            if each.value is None:
                if any(self.roles[at] == "input" for at in named) and not self._is_taken(named):
                    yield slot.name, "named with no value"
            elif each.used and any(self._is_vague(mention) for mention in each.used):
                yield slot.name, "vague"
            elif slot.is_die and "reroll" in line.marks and "instead" not in each.ways:
                yield slot.name, "rolled again"
            elif "plus" in each.ways and len({line.tokens[at].owner for at in places}) > 1:
                yield slot.name, "several players'"
            elif isinstance(each.value, bool):
                is_denied = marks & {"not", "none", "off"} or line.things & slot.opposites
                if bool(is_denied) == each.value or "before" in marks:
                    yield slot.name, "denied or not"

    def _is_taken(self, places: list[int]) -> bool:
        """Whether these words belong to another input that has a value."""
        said = frozenset[str]().union(*(s.named_by for s, v in self.filled if v.value is not None))
        return all(self.line.tokens[at].things & said for at in places)

    def _is_vague(self, mention: Mention) -> bool:
        line, at = self.line, mention.at
        is_either = any(
            line.token(at + step).word in ("or", "ou") and line.token(at + 2 * step).form
            for step in (-1, 1)
        )
        return mention.is_typed and (is_either or "roughly" in line.token(at - 1).marks)
