"""Find the ways to read a line as several parts: situations, and counts that the player has."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from referee.answering import values
from referee.answering.parts.pieces import Pieces, cases_in
from referee.answering.rulebook import Rulebook
from referee.answering.values import Table
from referee.rules.inputs import Choice
from referee.rules.results import Results
from referee.text.gazetteer import listed
from referee.text.utterance import Utterance
from referee.text.words import Language
from referee.understanding import Situation, claims, cues, frame_of, likely_checkers, read_as, tag
from referee.understanding.asked import Asked, asked
from referee.understanding.owners import Owners

_LIKELY = 0.5  # the chance of a part's checker, if the part is for any
_MOST_PIECES, _MOST_PARTS, _MOST_WAYS = 10, 4, 6


class Part(NamedTuple):
    """A situation; or with no checker, a count that the player has, gains or spends."""

    tokens: range
    checker: str | None
    inputs: dict[str, Any]
    times: int = 1  # "two colonies"
    amount: float = 0
    is_change: bool = False


def cutter_for(
    rulebook: Rulebook, line: Utterance, language: Language, table: Table
) -> "Cutter | None":
    """None if the line asks for no value, or if one ruling plainly gives it."""
    tagged = tag(line, rulebook.game)
    question = asked(tagged)
    if (
        not question
        or not tagged.things
        or "odds" in tagged.marks
        or claims.is_who_is_right(question)
    ):
        return None
    cutter = Cutter(rulebook, line, question, language, table)
    if len(cutter.pieces.all) > _MOST_PIECES or cues.has(tagged.tokens[2:], "mistake"):
        return None
    if cutter.pieces.is_one_count():
        return None
    if not (main := cutter.main):
        return cutter if tagged.typed or question.kind == "how_many" else None
    if {*main.unused} - {1} or cutter.names_another(main.checker):
        return cutter
    answer = rulebook.rule(
        main.checker, table.fill(main.checker, main.inputs), language, main.unsure
    )
    if answer.missing or (
        answer.ruling and not values.with_value(rulebook, answer, line, table).ruling
    ):
        return cutter
    return cutter if answer.status == "invalid" and cues.has(tagged.tokens, "total") else None


class Cutter:
    def __init__(
        self, rulebook: Rulebook, line: Utterance, question: Asked, language: Language, table: Table
    ) -> None:
        self.rulebook, self.game, self.question = rulebook, rulebook.game, question
        self.line, self.language, self.table = tag(line, self.game), language, table
        self.main = rulebook.understand(line)  # the reading of the line as a whole
        self.pieces = Pieces(self.line, question, self.game)
        self._part = cache(self._read)

    def results(self, checker: str | None) -> Results:
        return self.game.digest.results.get(checker or "", Results())

    def names_another(self, checker: str) -> bool:
        """Whether the line names a further action, or a checker in a chain with this one."""
        results, tokens, pieces = self.game.digest.results, self.line.tokens, self.pieces
        links = [{id, each.partition(".")[0]} for id in results for each in results[id].feeds]
        others = {id for link in links if checker in link for id in link} - {checker}
        frame = frame_of(self.game, checker)
        foreign = self.line.things - (frame.things if frame else frozenset())
        if any(pieces.subjects(each) & foreign for each in others):
            return True
        is_summed = cues.has(self.question.clause, "total", "rest")
        if self.results(checker).repeats:
            return is_summed or bool(pieces.times(range(len(tokens)), (2,)))
        is_joined = cues.has(tokens, "sequence") and cues.has(self.question.clause, "total")
        has_subject = bool(foreign & pieces.all_subjects) or cues.has(tokens, "then")
        return (is_joined and has_subject) or pieces.has_action(
            tokens if is_summed else self.question.clause
        )

    def ways(self) -> list[list[Part]]:
        """The ways to account for every piece, with the fewest situations first."""
        found = sorted(self._ways(0, None, 0), key=lambda way: sum(bool(e.checker) for e in way))
        found = [each for each in found if self._hang_together(each) and self._has_main(each)]
        distinct = {repr([each[1:] for each in way]): way for way in reversed(found)}
        return [*distinct.values()][::-1][:_MOST_WAYS]

    def _has_main(self, way: list[Part]) -> bool:
        """A lone situation is for the checker that the whole line is for."""
        checkers = [each.checker for each in way if each.checker]
        return not self.main or bool(checkers[1:]) or self.main.checker in checkers

    def _hang_together(self, way: list[Part]) -> bool:
        """Whether the parts are one player's, and a rule that comes twice is said to."""
        owners, situations = Owners(self.line), [each for each in way if each.checker]
        if any(self._is_one_action(*each) for each in pairwise(situations)):
            return False
        checkers = [each.checker for each in situations if not self.results(each.checker).repeats]
        if len({*checkers}) < len(checkers) and not cues.has(self.line.tokens, "then"):
            return False
        if any(self.results(each).sides or not self.results(each).answers for each in checkers):
            return True  # a fight has two players
        numbers = (
            at for each in way for at in each.tokens if self.line.tokens[at].form == "digits"
        )
        mine = {owners.of(at) for at in numbers if self._is_own(at, way)} - {""}
        return len(mine) < 2 or not self.question.about

    def _is_one_action(self, first: Part, second: Part) -> bool:
        """As "I take off and fly 2 spaces" is."""
        said = {str(value) for each in (first, second) for value in each.inputs.values()}
        return any(len(said & {*listed(each)}) > 1 for each in self.results(first.checker).one_of)

    def _is_own(self, at: int, way: list[Part]) -> bool:
        """Whether a number is the first of its part: a later one may be "the slowest's"."""
        part = next(each for each in way if at in each.tokens)
        return not any(self.line.tokens[n].form == "digits" for n in range(part.tokens.start, at))

    def _ways(self, first: int, last: str | None, count: int) -> Iterator[list[Part]]:
        """From this piece on, after `count` situations of which `last` is the last's checker."""
        pieces = self.pieces.all
        if first == len(pieces):
            yield []
            return
        piece = pieces[first]
        alone = self._part(piece, last) if count < _MOST_PARTS else None
        counted = self.pieces.count_in(piece)
        if counted and not (counted[1] and alone):
            held = Part(piece, None, {}, amount=counted[0], is_change=counted[1])
            yield from ([held, *rest] for rest in self._ways(first + 1, last, count))
        elif self.pieces.is_idle(piece):
            yield from self._ways(first + 1, last, count)
        is_held = bool(counted and not counted[1])
        for end in range(first + is_held, len(pieces)) if count < _MOST_PARTS else ():
            if part := self._part(range(piece.start, pieces[end].stop), last):
                yield from ([part, *rest] for rest in self._ways(end + 1, part.checker, count + 1))

    def _read(self, span: range, last: str | None) -> Part | None:
        """The one situation that these tokens tell, with every number in it."""
        tokens, text = self.pieces.tokens(span), Utterance(self.pieces.text(span))
        if not text.words:
            return None
        things = {thing for each in tokens for thing in each.things}
        fed = {each.partition(".")[0] for each in self.results(last).feeds}
        start = self.question.clause[0].start
        opening = next(e for e in self.pieces.all if self.line.tokens[e.start].start >= start)
        with_question = Utterance(f"{text.text}, {self.pieces.text(opening).rstrip('?')}?")
        chances = (likely_checkers(each, self.game) for each in (text, with_question))
        tried = [id for each in chances for id, chance in each.items() if chance > _LIKELY]
        tried += [id for id in sorted(fed) if self.pieces.subjects(id) & things]
        tried += [id for id, each in self.game.digest.results.items() if cases_in(each, tokens)]
        found = (self._read_as(span, text, id, last) for id in dict.fromkeys([*tried, last]) if id)
        return next(filter(None, found), None)

    def _read_as(self, span: range, text: Utterance, checker: str, last: str | None) -> Part | None:
        results, tokens = self.results(checker), self.pieces.tokens(span)
        if not self._may_be_for(span, checker, last):
            return None
        situation = read_as(text, self.game, checker)
        if not situation and any(each.form == "digits" for each in tokens):
            return None
        situation = self._with_case(
            situation or Situation(checker, {}, []), cases_in(results, tokens)
        )
        times = self.pieces.times(span, situation.unused) if results.repeats else 0
        fed = {e.partition(".")[2] for e in self.results(last).feeds if e.startswith(f"{checker}.")}
        typed = {each.value for each in tokens if each.form}
        inputs = {k: v for k, v in situation.inputs.items() if k not in fed or v in typed}
        declared = self.game.checkers[checker].inputs
        lacking = {name for name in declared if declared[name].required} | {*situation.unsure}
        if not (inputs or self.line.things & self._telling(checker)):
            return None  # what a ruling gives is not enough to call for the next one
        lacking -= self.table.fill(checker, inputs).keys() | fed
        unused = {*situation.unused} - {times, 1 if results.repeats else times}
        return (
            Part(span, checker, inputs, times or 1)
            if (inputs or fed) and not (lacking or unused)
            else None
        )

    def _telling(self, checker: str) -> frozenset[str]:
        """The things that a checker is about, other than its inputs."""
        frame = frame_of(self.game, checker)
        named = (slot.named_by for slot in frame.slots) if frame else ()
        return frame.about.difference(*named) if frame else frozenset()

    def _with_case(self, situation: Situation, cases: list[str]) -> Situation:
        """The one action that a part names is its action, however few its words."""
        for name, input in self.game.checkers[situation.checker].inputs.items():
            if cases and isinstance(input.kind, Choice) and cases[0] in input.kind.options:
                group = next(
                    (e for e in self.results(situation.checker).one_of if cases[0] in e), ""
                )
                kept = situation.inputs.get(name, "?") in group
                situation.inputs[name] = situation.inputs[name] if kept else cases[0]
                situation.unsure = [each for each in situation.unsure if each != name]
        return situation

    def _may_be_for(self, span: range, checker: str, last: str | None) -> bool:
        """Whether these tokens name a checker, and no piece of them is plainly another's."""
        pieces, results, frame = self.pieces, self.results(checker), frame_of(self.game, checker)
        if not frame:
            return False
        tokens, inside = pieces.tokens(span), [each for each in pieces.all if each.start in span]
        cases = {case for each in inside for case in cases_in(results, pieces.tokens(each))}
        is_main = self.main and self.main.checker == checker and len(self.main.unused) > 1
        is_named = (
            cases or is_main or checker == last or any(e.things & frame.about for e in tokens)
        )
        telling = self._telling(checker)
        is_own = self.main and self.main.checker == checker
        is_called = cases or is_own or self.line.things & (telling | pieces.subjects(checker, 1))
        if not (is_named and is_called) or (results.one_of and len(cases) != 1):
            return False
        # A part is told or asked about, but not both, unless it is one action.
        if (
            len({pieces.is_asking(each) for each in tokens if each.form == "digits"}) > 1
            and not cases
        ):
            return False
        if any(self.line.token(each.start - 1).word == "." for each in inside[1:]) and cases:
            return False  # an action is told in one sentence
        bare = [e for e in map(pieces.tokens, inside[1:]) if not any(each.form for each in e)]
        told = [each for piece in bare for each in piece if not pieces.is_asking(each)]
        others = [each for each in told if not (each.things & frame.things or pieces.is_unit(each))]
        later = [
            token
            for each in map(pieces.tokens, inside[1:])
            if {"then", "puis"} & {token.word for token in each[:2]} or pieces.is_asking(each[-1])
            for token in each
            if pieces.is_asking(token) or not token.things & frame.things
        ]
        earlier = frame_of(self.game, last) if last else None
        opening = [each.things for each in pieces.tokens(inside[0]) if each.things]
        if earlier and opening and all(each <= earlier.things - frame.things for each in opening):
            return False  # it belongs to the part before
        others += [each for each in later if not pieces.is_asking(each)]
        has_action = not results.one_of and pieces.has_action(later)
        return not has_action and not any(each.things & pieces.all_subjects for each in others)
