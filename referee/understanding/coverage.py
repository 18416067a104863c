"""Weigh how fully a proposal accounts for a line.

With no examples to show which words are harmless, each word and number that is left over may mean
that the player asks something else.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from referee.text.utterance import ME
from referee.understanding.context import Context, at_least, capped
from referee.understanding.objections import UNKNOWN, Objections
from referee.understanding.proposal import Proposal
from referee.understanding.slot_features import SlotFeatures
from referee.understanding.topics import IN_TITLE, Topics
from referee.understanding.weights import Evidence, Model

_CHANCES = (0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.95, 0.98, 0.99, 0.997)
_LEFT_OVER = (*UNKNOWN, "common")


class Judged(NamedTuple):
    proposal: Proposal
    doubted: list[str]  # inputs to ask for, however sure the model is
    is_plain: bool  # so plainly for its checker that the model need not agree
    meant: Evidence  # that the line is for its checker
    right: Evidence  # that its inputs are right too


def judge(
    line: Context,
    proposal: Proposal,
    likely: Mapping[str | None, float],
    topics: Topics,
    model: Model,
) -> Judged | None:
    """None if an objection stops it. `likely` has the chance of each checker, and of none."""
    objections = Objections(line, proposal, topics, model.general.familiar)
    # A digest knows the game's other rules, so a word that it lacks is seldom one of them.
    has_digest = proposal.frame.checker in model.own.checkers
    if objections.to_subject and not has_digest:
        return None
    of_checker, of_result = likely[proposal.frame.checker], proposal.chance_of_result()
    features = (
        "sure",
        *at_least("sure of checker", of_checker, _CHANCES),
        *at_least("sure among checkers", of_checker / max(1e-9, 1 - likely[None]), _CHANCES),
        *at_least("sure of result", of_result, _CHANCES),
        *at_least("sure of both", of_checker * of_result, _CHANCES),
        *_Coverage(objections, topics).features(),
    )
    known = "in a digest" if has_digest else "alone"
    meant, right = (
        model.weigh((name, f"{name} {known}"), features) for name in ("*meant", "*right")
    )
    doubted = [] if has_digest else list(objections.to_inputs)
    return Judged(proposal, doubted, objections.is_plain and not has_digest, meant, right)


class _Coverage:
    def __init__(self, objections: Objections, topics: Topics) -> None:
        self.objections, self.topics = objections, topics
        self.line, self.proposal = objections.line, objections.proposal
        self.frame, self.roles, self.places = objections.frame, objections.roles, objections.places
        self.values = self.proposal.reading.values

    def features(self) -> tuple[str, ...]:
        parts = (
            self._summary(),
            self._words(),
            self._question(),
            self._numbers(),
            self._inputs(),
            self._people(),
        )
        objected = (*self.objections.to_subject, *self.objections.to_inputs.values())
        found = (feature for part in parts for feature in part)
        return tuple(dict.fromkeys((*(f"sure despite {each}" for each in objected), *found)))

    def _name(self, at: int) -> str:
        role = self.objections.role(at)
        return role if role not in ("", "common") else self.line.token(at).key

    def _summary(self) -> Iterator[str]:
        """A line that is accounted for as a whole says more than its parts do."""
        line, asked = self.line, {self.roles[at] for at in self.objections.question}
        unknown = capped(sum(role in UNKNOWN for role in self.roles), 2)
        left = capped(sum(role in _LEFT_OVER for role in self.roles), 2)
        on_subject = bool(asked & {"about", "both", "text"})
        wants = "nothing" if not asked else "how many" if "how_many" in line.marks else "other"
        about = capped(self.roles.count("about"), 2)
        is_whole = not (self.proposal.lacking or self.objections.unused)
        yield f"sure unknown {unknown} asks {wants} on the subject {on_subject}"
        yield f"sure left {left} asks {wants} on the subject {on_subject}"
        yield f"sure unknown {unknown} about {about} whole {is_whole}"
        yield f"sure left {left} about {about} whole {is_whole} asks {wants}"

    def _words(self) -> Iterator[str]:
        line, counts = self.line, Counter(self.roles)
        for role in (*_LEFT_OVER, "about", "both", "input", "text"):
            yield from at_least(role, counts[role], (1, 2, 3, 5))
        left = sum(counts[role] for role in _LEFT_OVER)
        yield f"left over {capped(left, 4)}"
        yield f"left over {capped(left, 2)} about {bool(counts['about'])}"
        clauses = {line.tokens[at].clause for at in self.places}
        for at, token in enumerate(line.tokens):
            role, before = self.roles[at], self._name(at - 1)
            if role in ("", "common"):
                yield f"word {token.key}"
                yield f"pair {before} {token.key}"
                yield from (f"mark {mark}" for mark in token.marks)
            else:
                yield f"pair {before} {role}"
            if role in _LEFT_OVER:
                yield f"{role} by a value {token.clause in clauses}"
                yield f"left over after {before}"
                yield f"left over before {self._name(at + 1)}"
                yield from (f"left over after @{mark}" for mark in line.token(at - 1).marks)
            if "not" in token.marks and self.places.isdisjoint(range(at - 3, at + 4)):
                yield "negation left over"

    def _question(self) -> Iterator[str]:
        """What the clause that asks is about."""
        line = self.line
        needs_numbers = any(slot.input.required for slot in self.frame.numeric)
        yield from (f"kind {kind} numbers needed {needs_numbers}" for kind in line.kinds - {"odds"})
        tells_odds = self.frame.checker in self.topics.get(f"{IN_TITLE}@odds", ())
        yield f"sure odds {'odds' in line.marks} in title {tells_odds}"
        tells_allowed = self.frame.checker in self.topics.get(f"{IN_TITLE}@may", ())
        yield f"permission {'permission' in line.kinds} in title {tells_allowed}"
        if not (clause := self.objections.question):
            yield f"no question, about {'about' in self.roles} both {'both' in self.roles}"
            return
        roles = {self.roles[at] for at in clause}
        has_value = not self.places.isdisjoint(clause)
        how_many = "how_many" in line.kinds
        yield f"asks {sorted(roles - {''})}"
        yield f"asks about {'about' in roles} value {has_value} how many {how_many}"
        yield f"asks left over {not roles.isdisjoint(_LEFT_OVER)} about {'about' in roles}"
        yield f"asks left over {not roles.isdisjoint(_LEFT_OVER)} how many {how_many}"
        yield from (f"asks {self._name(at)}" for at in clause)
        yield from (f"asks {self._name(at)} value {has_value}" for at in clause[:2])
        yield f"asks from {self._name(clause[0])} {self._name(clause[0] + 1)}"
        for at in clause:  # "how many barrels must I sell?" asks for an input
            if "how_many" in line.tokens[at].marks and "how_many" not in line.token(at + 1).marks:
                yield f"how many {self._name(at + 1 + (line.token(at + 1).word in ('de', 'd')))}"

    def _numbers(self) -> Iterator[str]:
        line = self.line
        uses = Counter(id(mention) for each in self.values for mention in each.used)
        unused = [mention for mention in line.typed if not uses[id(mention)]]
        takes = capped(len(self.frame.numeric), 2)
        yield f"unused {capped(len(unused), 3)}"
        yield f"numbers {capped(len(line.typed), 4)} unused {bool(unused)} of {takes}"
        for mention in line.mentions:
            before, after = self._name(mention.at - 1), self._name(mention.at + 1)
            if uses[id(mention)]:
                state = f"used {capped(uses[id(mention)], 2)}"
                yield f"{state} {mention.kind}"
                yield f"used before {after} {self._name(mention.at + 2)}"
            elif mention.is_typed:
                state = "unused"
                yield f"unused in a run {len(mention.run) > 1}"
                near = set(self.roles[max(0, mention.at - 2) : mention.at + 3])
                yield f"unused by an input {bool(near & {'input', 'both'})}"
                for far in range(-3, 4):
                    yield from (f"unused by @{mark}" for mark in line.token(mention.at + far).marks)
            else:
                yield f"unused {mention.kind} before {after if after in _LEFT_OVER else ''}"
                state = "meant"
            yield from (f"{state} after {before}", f"{state} before {after}")

    def _inputs(self) -> Iterator[str]:
        yield f"lacking {capped(len(self.proposal.lacking), 2)} said {bool(self.proposal.inputs)}"
        yield f"slots {capped(len(self.values), 4)}"
        for slot, each in zip(self.frame.slots, self.values, strict=True):
            is_named = bool(self.line.things & slot.named_by)
            how = (
                "unsaid" if each.value is None else "said" if each.used + each.places else "implied"
            )
            shape = slot.tables("")[0]
            yield f"{shape}{how} named {is_named} required {slot.input.required}"
            steps = zip(each.ways, each.used, each.used[1:], strict=False)
            yield from (f"{shape}{way}" for way in each.ways)
            for way, earlier, later in steps:
                joint = SlotFeatures(self.line, self.frame, slot).between(earlier, later)
                yield from (f"{way} {feature}" for feature in joint)
            if each.evidence and each.value is not None:
                weakest = min(evidence.score for evidence in each.evidence)
                yield from (f"a step under {low}" for low in (-6, -4, -2, -1) if weakest < low)
            if each.used and not slot.is_list:
                after = self.line.tokens[each.used[0].at + 1 : each.used[0].at + 4]
                is_tied = any(token.things & slot.things for token in after)
                yield f"tied {is_tied} die {slot.is_die} of {capped(len(self.frame.numeric), 2)}"

    def _people(self) -> Iterator[str]:
        """Values that are one player's, in a question about another."""
        line = self.line
        owners = {line.tokens[at].owner for at in self.places}
        yield f"owners {capped(len(owners), 3)} slots {capped(len(self.values), 2)}"
        yield f"asker's {line.asker in owners} me {line.asker == ME} nobody's {'' in owners}"
        needs_numbers = any(slot.input.required for slot in self.frame.numeric)
        anybody = any(token.owner for token in line.tokens)
        yield f"anybody {anybody} numbers {bool(line.typed)} needed {needs_numbers}"
