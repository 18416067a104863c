"""The features that relate a number or a word to one input's words. They hold for any game.

They never name a game's thing, only its role for this input, so they serve a checker that has no
examples.
"""

from collections.abc import Iterator
from functools import cached_property

from referee.rules.inputs import Whole
from referee.text.tokens import Token
from referee.understanding.context import Context, capped, key
from referee.understanding.mentions import Mention
from referee.understanding.slots import Frame, Slot

_BESIDE_THE_POINT = {"when", "players", "odds"}  # "round 2", "4 players", "100%"
_JOINING = {"among", "besides", "plus", "minus", "correction", "reroll", "now", "each", "versus"}
_JOINING |= {"total", "before", "not", "more", "fewer"}
_DENYING = {"not", "none", "off", "empty", "minus", "before", "correction"}
_OWN, _RIVAL = ("head", "own", "shared", "label"), ("rival", "rival label")
_REACH = 5  # tokens


class SlotFeatures:
    def __init__(self, line: Context, frame: Frame, slot: Slot) -> None:
        self.line, self.frame, self.slot = line, frame, slot
        # The other inputs that could take the same number or the same word.
        self.peers = [each for each in frame.slots if _are_peers(each, slot)]
        others = [each for each in self.peers if each is not slot]
        self.rivals = frozenset[str]().union(*(each.things for each in others))
        self.rival_stems = frozenset[str]().union(*(each.label_stems for each in others))
        self.rival_marks = frozenset[str]().union(*(each.label_marks for each in others))
        self.roles = [self._role(token) for token in line.tokens]
        self.rank = f"{capped(self.peers.index(slot), 2)} of {capped(len(self.peers), 3)}"
        self.need = "required" if slot.input.required else "optional"

    def of_number(self, mention: Mention) -> tuple[str, ...]:
        kind = "typed" if mention.is_typed else "meant"
        run = mention.run if len(mention.run) > 1 else range(mention.at, mention.at + 1)
        found = (*self._number(mention, run), *self._place(run[0], run[-1]))
        return tuple(f"{kind} {feature}" for feature in found)

    def of_word(self, first: int, last: int, option: str | None) -> tuple[str, ...]:
        """For the words that name a flag or an option."""
        line, token = self.line, self.line.tokens[first]
        others = (each for each in self.frame.slots if each is not self.slot)
        claims = {
            bool(token.things & each.heads) for each in others if token.things & each.named_by
        }
        is_shared = "head" if True in claims else bool(claims)
        rivals = (things for each, things in self.slot.options.items() if each != option)
        is_opposite = bool(token.things & self.slot.opposites)
        denied = [far for far in range(-4, 4) if self._denies(first, far)]
        same = {at for at in line.places(self.slot.named_by) if not first <= at <= last}
        is_against = bool(denied or line.things & self.slot.opposites)
        found = (
            f"against {is_against} asker's {token.owner in ('', line.asker)}",
            f"against {is_against} owner {line.whose(first)}",
            f"{self.need} {self.roles[first]} shared {is_shared}",
            f"about {bool(token.things & self.frame.about)} shared {is_shared}",
            f"other options {any(line.things & each for each in rivals)} {self.roles[first]}",
            f"opposite {is_opposite} said {bool(line.things & self.slot.opposites)}",
            f"opposite {is_opposite} denied {bool(denied)}",
            f"default {self.slot.input.default is True} denied {bool(denied)}",
            f"before {any(at < first for at in same)} after {any(at > last for at in same)}",
            f"numbers' owner {any(line.tokens[n.at].owner == token.owner for n in line.typed)}",
            *(f"denied at {far}" for far in denied),
            *self._place(first, last),
        )
        return tuple(f"word {feature}" for feature in found)

    def between(self, earlier: Mention, later: Mention) -> tuple[str, ...]:
        """What each of two numbers counts, with the words that join them."""
        tokens = self.line.tokens
        (one, its), (other, theirs) = self._counted(earlier), self._counted(later)
        counts = f"{one} then {other}"
        between = range(earlier.at + 1, min(later.at + 3, len(tokens)))
        marks = {m for at in between if not self.roles[at] for m in tokens[at].marks & _JOINING}
        is_same_owner = tokens[earlier.at].owner == tokens[later.at].owner
        found = [counts, f"{counts} same {bool(its & theirs)}", f"{counts} owner {is_same_owner}"]
        found.append(f"{counts} combine {self.slot.combine} die {self.slot.is_die}")
        if later.at - earlier.at < _REACH:
            found.append(" ".join(map(self._role_at, range(earlier.at + 1, later.at + 2))))
        crossed = {self.roles[at] for at in range(earlier.at + 1, later.at)}
        found += (f"across {role}" for role in crossed)
        found.append(f"owner {is_same_owner} across a rival {not crossed.isdisjoint(_RIVAL)}")
        found.append(f"owner {is_same_owner} peers {len(self.peers) > 1} die {self.slot.is_die}")
        for mark in marks or {""}:
            found.append(f"peers {len(self.peers) > 1} by {mark}")
            found += (f"{counts} by {mark}", f"second {other} by {mark}")
            found.append(f"die {self.slot.is_die} by {mark}")
            found += (f"label {each} by {mark}" for each in self.slot.label_marks)
        return tuple(f"joins {feature}" for feature in found)

    def are_rival_kinds(self, earlier: Mention, later: Mention) -> bool:
        """Whether two numbers count different things, where the input takes one kind only."""
        if self.slot.combine not in ("one kind", "largest"):
            return False
        one, other = (self._counted(each)[1] & self.slot.things for each in (earlier, later))
        return bool(one and other) and one.isdisjoint(other)

    @cached_property
    def may_deny(self) -> bool:
        """Whether anything in the line could make a flag that it names false."""
        line = self.line
        owners = {token.owner for token in line.tokens} - {""}
        return bool(line.marks & _DENYING or line.things & self.slot.opposites or len(owners) > 1)

    def of_one_off(self, mention: Mention) -> Iterator[str]:
        """For a value that is one off the number said, as "already owned" is off "my third"."""
        marks = self.line.marks & {"among", "besides", "total", "before"}
        yield f"joins counts {self._counted(mention)[0]}"
        for label in self.slot.label_marks or {""}:
            yield f"joins label {label} {mention.kind}"
            yield from (f"joins label {label} by {mark}" for mark in marks)

    def of_silence(self) -> tuple[str, ...]:
        """For leaving the input unsaid, or giving it a value that no word gives."""
        named = self.line.places(self.slot.named_by)
        denied = any(self._denies(at, far) for at in named for far in range(-3, 3))
        is_alone = any(self.roles[at] in ("head", "own") for at in named)
        return (
            f"{self.need} named {bool(named)}",
            f"{self.need} named {bool(named)} alone {is_alone} denied {denied}",
            f"{self.need} named {bool(named)} spare {self._spare}",
        )

    def _role(self, token: Token) -> str:
        slot, things = self.slot, token.things
        if things & slot.opposites:
            return "opposite"
        if things & slot.named_by:
            if not things & slot.named_by - self.rivals:
                return "shared"
            return "head" if slot.heads & things else "own"
        if things & self.rivals:
            return "rival"
        if (token.key in slot.label_stems) != (token.key in self.rival_stems):
            return "label" if token.key in slot.label_stems else "rival label"
        if things:
            is_about = things & self.frame.about
            return "about" if is_about else "other" if things & self.frame.things else "foreign"
        return ""

    def _denies(self, at: int, far: int) -> bool:
        token = self.line.token(at + far)
        is_near = far and token.clause == self.line.tokens[at].clause
        if far > 0 and self.line.token(at + far + 1).things - self.slot.named_by:
            return False  # it bears on the next thing: "a shield and no laser"
        return bool(is_near and token.marks & {"not", "none", "off"})

    @cached_property
    def _spare(self) -> int:
        """How many more numbers the line has than the checker needs."""
        needed = sum(each.input.required for each in self.frame.numeric)
        return capped(len(self.line.typed) - needed, 2)

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        groups = {"own": _OWN[:3], "telling": ("head", "own", "label"), "rival": _RIVAL}
        return {
            name: [at for at, role in enumerate(self.roles) if role in roles]
            for name, roles in groups.items()
        } | {"head": self.line.places(self.slot.heads)}

    @cached_property
    def _units(self) -> list[str]:
        return [self._counted(each)[0] for each in self.line.typed]

    def _counted(self, mention: Mention) -> tuple[str, frozenset[str]]:
        """The role and the things of the word that a number counts."""
        line, start = self.line, mention.at + mention.is_typed
        for at, token in enumerate(line.tokens[start : mention.at + 4], start):
            if token.clause != line.tokens[mention.at].clause or (token.form and at != mention.at):
                break
            if token.things:
                return self.roles[at], token.things
        return "nothing" if mention.is_typed else mention.kind, frozenset()

    def _number(self, mention: Mention, run: range) -> Iterator[str]:
        line, slot, need = self.line, self.slot, self.need
        assert isinstance(slot.item, Whole)
        fits = mention.kind == "last" or slot.item.low <= mention.value <= slot.item.high
        yield f"{need} fits {fits}"
        yield f"fits {fits} spare {self._spare}"
        yield f"{need} spare {self._spare}"
        yield f"value {capped(int(mention.value).bit_length(), 6)}"
        own, telling, rival, head = (
            self._ties(mention, run, each) for each in self._places.values()
        )
        yield from (f"own {each}" for each in own)
        yield from (f"rival {each}" for each in rival)
        yield from (f"telling {each}" for each in telling)
        yield f"{need} own {own[0]} rival {rival[0]}"
        yield f"{need} head {head[0]}"
        yield f"{need} telling {telling[0]}"
        yield f"telling {telling[0]} rival {rival[0]}"
        yield f"style {line.style} own {own[0]}"
        yield f"style {line.style} rival {rival[0]}"
        yield f"echo {line.is_echoed(mention)} any {any(map(line.is_echoed, line.typed))}"
        unit = self._counted(mention)[0]
        if mention.is_typed:
            rank = next(n for n, each in enumerate(line.typed) if each is mention)
            off = capped(rank - self.peers.index(slot), 2)
            yield f"{need} rank {off} spare {self._spare}"
            yield f"rank {off} named {bool(self._places['telling'])} {bool(self._places['rival'])}"
            others = self._units[:rank] + self._units[rank + 1 :]
            yield f"counts {unit} another own {any(each in _OWN for each in others)}"
            yield f"counts {unit} another rival {any(each in _RIVAL for each in others)}"
            yield f"counts {unit} die {slot.is_die} run {len(run) > 1}"
        else:
            yield f"{mention.kind} {need} another own {any(each in _OWN for each in self._units)}"
            yield f"{mention.kind} spare {self._spare}"
            yield f"{mention.kind} is {self.roles[mention.at]} {need}"
        before, following = line.token(mention.at - 1), line.token(mention.at + 1)
        for side, token in (("before", before), ("after", following)):
            if (marks := token.marks & _BESIDE_THE_POINT) and not following.form:
                is_own = bool(token.things & slot.things or marks & slot.label_marks)
                yield f"{side} {min(marks)} own {is_own}"
        yield f"{need} {mention.kind}"
        yield f"{mention.kind} counts {unit}"
        yield f"alone {len(line.typed) == 1} own {own[0]}"
        near = line.tokens[max(0, run[0] - 3) : run[-1] + 3]
        is_rolled = any("rolled" in token.marks for token in near)
        yield f"die {slot.is_die} rolled {is_rolled} rivals' {'rolled' in self.rival_marks}"
        yield f"die {slot.is_die} after {before.word in ('a', 'an', 'un')}"

    def _place(self, first: int, last: int) -> Iterator[str]:
        """The roles, the marks and the owner around some tokens."""
        line, slot, clause = self.line, self.slot, self.line.tokens[first].clause
        (left, to_left), (right, to_right) = self._nearest(first, -1), self._nearest(last, 1)
        yield f"left {left} {to_left}"
        yield f"right {right} {to_right}"
        yield f"left {left} right {right}"
        is_tight = f"{not to_left} {not to_right}"
        yield f"left {left} right {right} tight {is_tight}"
        yield f"left {left} right {right} tight {is_tight} style {line.style}"
        for side, edge, step in (("<", first, -1), (">", last, 1)):
            yield f"{side} {self._role_at(edge + step)}, {self._role_at(edge + 2 * step)}"
        inside = [at for at, token in enumerate(line.tokens) if token.clause == clause]
        roles = [self.roles[at] for at in inside if self.roles[at] and not first <= at <= last]
        yield from (f"clause {role}" for role in dict.fromkeys(roles))
        sides = [role for role in roles if role in _OWN + _RIVAL and role != "shared"]
        yield f"clause opens {sides[:1]} ends {sides[-1:]}"
        whose = line.whose(first)
        yield f"rank {self.rank} owner {whose}"
        yield f"owner {whose} clause {sides[:1]}"
        yield from (f"label {mark} owner {whose}" for mark in slot.label_marks & {"me", "them"})
        near = {
            mark for at in inside if first - 4 < at < last + 4 for mark in line.tokens[at].marks
        }
        for mark in near & (slot.label_marks ^ self.rival_marks):
            yield f"label mark near, mine {mark in slot.label_marks}"
            yield f"label {mark} near, mine {mark in slot.label_marks}"
        if len(self.peers) > 1:
            yield from (f"rank {self.rank} after {mark}" for mark in line.token(first - 1).marks)

    def _role_at(self, at: int) -> str:
        """For a word that has no role, the word itself."""
        return (self.roles[at] if 0 <= at < len(self.roles) else "") or key(self.line.token(at))

    def _nearest(self, edge: int, step: int) -> tuple[str, str]:
        """The first role on one side, before any number, and the words on the way to it."""
        line, passed = self.line, list[str]()
        for at in range(edge + step, edge + step * (_REACH + 1), step):
            token = line.token(at)
            if not token.word or token.clause != line.tokens[edge].clause:
                return "end", " ".join(passed[:1])
            if self.roles[at]:
                return self.roles[at], " ".join(passed) if len(passed) < 3 else "far"
            if token.form and token.word not in ("un", "une"):
                return "number", " ".join(passed[:1])
            passed.append(token.key)
        return "none", "far"

    def _ties(self, mention: Mention, run: range, places: list[int]) -> list[str]:
        """How a number is tied to some places, the closest tie first."""
        if not places:
            return ["nowhere"]
        line, token = self.line, self.line.tokens[mention.at]
        ties = [(0, "itself")] if mention.at in places else []
        before = [(run[0] - at, at) for at in places if at < run[0]][-1:]
        after = [(at - run[-1], at) for at in places if at > run[-1]][:1]
        for side, nearest in (("before", before), ("after", after)):
            for far, at in nearest:
                low, high = sorted((at, mention.at))
                if any(low < each.at < high and each.at not in run for each in line.typed):
                    ties.append((20, f"{side} beyond a number"))
                elif line.tokens[at].clause != token.clause:
                    ties.append((10, f"{side} beyond the clause"))
                else:
                    ties.append((far, f"{side} {far if far < 4 else 4 if far < 7 else 7}"))
        if token.owner and (owners := {line.tokens[at].owner for at in places} - {""}):
            ties.append((30, f"same owner {token.owner in owners}"))
        return [tie for _, tie in sorted(ties)] or ["in the run"]


def _are_peers(one: Slot, other: Slot) -> bool:
    if isinstance(one.item, Whole) and isinstance(other.item, Whole):
        return True
    return one is other or (bool(one.options) and one.options.keys() == other.options.keys())
