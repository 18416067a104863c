"""Cut a line into parts that each tell one situation, or say what the player has."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

from referee.answering import values
from referee.answering.rulebook import Rulebook
from referee.answering.values import Table
from referee.answering.values.amounts import TOTAL
from referee.rules.results import Results
from referee.text.gazetteer import listed
from referee.text.language import ALL_STOP_WORDS
from referee.text.tokens import Token
from referee.text.utterance import ARTICLES, Utterance
from referee.text.words import Language
from referee.understanding import (
    Situation,
    claims,
    cues,
    frame_of,
    likely_checkers,
    read_as,
    tag,
)
from referee.understanding.asked import Asked, asked, says

_LIKELY = 0.5  # the chance of a part's checker, if the part is for any
_MOST_PIECES, _MOST_PARTS, _MOST_WAYS, _MOST_TIMES = 10, 4, 6, 9
_BEFORE_A_PIECE = ("to", "pour", "if", "si", "after", "apres", "enough", "assez")
_JOINTS = (",", "and", "et", "plus", "then", "puis", "ensuite", "+")
_TIMES = {"twice": 2, "thrice": 3}


class Part(NamedTuple):
    """A situation; or with no checker, a count that the player has."""

    tokens: range
    checker: str | None
    inputs: dict[str, Any]
    times: int = 1  # "two colonies"
    held: float = 0


def cutter_for(
    rulebook: Rulebook, line: Utterance, language: Language, table: Table
) -> "Cutter | None":
    """None if the line asks for no value, or if one ruling plainly gives it."""
    tagged = tag(line, rulebook.game)
    question = asked(tagged)
    if not question or not tagged.things or says(question.clause, "odds", "chances", "chance"):
        return None
    cutter = Cutter(rulebook, line, question, language, table)
    if len(cutter.pieces) > _MOST_PIECES or claims.is_who_is_right(question):
        return None
    cutter.main = situation = rulebook.understand(line)
    if not situation:
        return cutter if tagged.typed or question.kind == "how_many" else None
    inputs = table.fill(situation.checker, situation.inputs)
    answer = rulebook.rule(situation.checker, inputs, language, situation.unsure)
    if answer.status == "invalid" and not cues.has(tagged.tokens, "total"):
        return None
    ruled = answer if answer.missing else values.with_value(rulebook, answer, line, table)
    is_answered = ruled.ruling and (
        ruled.value is not None or question.kind not in ("how_many", "yes_no")
    )
    is_all = not (situation.unused or cutter.names_another(situation.checker))
    return None if is_answered and is_all else cutter


class Cutter:
    def __init__(
        self, rulebook: Rulebook, line: Utterance, question: Asked, language: Language, table: Table
    ) -> None:
        self.rulebook, self.game, self.question = rulebook, rulebook.game, question
        self.line, self.language, self.table = tag(line, self.game), language, table
        self.main: Situation | None = None  # the reading of the line as a whole
        starts = [0, *(at for at in range(1, len(self.line.tokens)) if self._opens_a_piece(at))]
        self.pieces = [range(*each) for each in pairwise([*starts, len(self.line.tokens)])]
        self._part = cache(self._read)

    def results(self, checker: str) -> Results:
        return self.game.digest.results.get(checker, Results())

    def text(self, tokens: range) -> str:
        first, last = self.line.tokens[tokens[0]], self.line.tokens[tokens[-1]]
        return self.line.text[first.start : last.end].strip(" ,.;:")

    def tokens(self, places: range) -> list[Token]:
        return self.line.tokens[places.start : places.stop]

    def names_another(self, checker: str) -> bool:
        """Whether the line names a further action, or a checker in a chain with this one."""
        results, tokens = self.game.digest.results, self.line.tokens
        pairs = ((id, each.partition(".")[0]) for id in results for each in results[id].feeds)
        others = {
            one if other == checker else other for one, other in pairs if checker in (one, other)
        }
        frame = frame_of(self.game, checker)
        own = frame.things if frame else frozenset()
        if any(self._subjects(each) & self.line.things - own for each in others):
            return True
        if self.results(checker).repeats and self.times(range(len(tokens)), (2,)):
            return True
        is_asked = any(
            _cases(each, self.question.clause) for id, each in results.items() if id != checker
        )
        return is_asked or (self.question.says(*TOTAL, "total") and cues.has(tokens, "sequence"))

    def _subjects(self, checker: str, most: int = 2) -> set[str]:
        return {*listed(self.game.digest.words.checkers[checker].about)[:most]}

    @cached_property
    def _all_subjects(self) -> set[str]:
        actions = (each for results in self.game.digest.results.values() for each in results.one_of)
        subjects = (self._subjects(id, 1) for id in self.game.digest.words.checkers)
        return {*listed(",".join(actions))}.union(*subjects)

    @cached_property
    def _inputs_things(self) -> set[str]:
        frames = filter(None, (frame_of(self.game, id) for id in self.game.digest.words.checkers))
        return {thing for frame in frames for slot in frame.slots for thing in slot.named_by}

    @cached_property
    def _last_links(self) -> set[str]:
        """The subjects of the checkers that others feed all they need, such as a rating."""
        targets = {each for results in self.game.digest.results.values() for each in results.feeds}
        ids = {each.partition(".")[0] for each in targets}
        needs = {
            id: {f"{id}.{n}" for n, each in self.game.checkers[id].inputs.items() if each.required}
            for id in ids
        }
        return set().union(
            *(self._subjects(id) for id in ids if needs[id] and needs[id] <= targets)
        )

    def _opens_a_piece(self, at: int) -> bool:
        line = self.line
        token, before, after = line.tokens[at], line.token(at - 1), line.token(at + 1)
        if before.word in ".;:?!" or token.start == self.question.clause[0].start:
            return True
        is_number = after.form == "digits" or (after.word in ARTICLES and line.token(at + 2).form)
        if token.word in (",", "and", "et"):
            in_list = before.form == "digits" and is_number and not line.token(at + 2).things
            return not in_list and before.word != ","
        is_asked = token.start > self.question.clause[0].start and token.word in _BEFORE_A_PIECE
        return before.word not in (",", "and", "et") and (
            is_asked or token.word in ("then", "puis", "plus", "+", "ensuite", "after", "apres")
        )

    def ways(self) -> list[list[Part]]:
        """The ways to account for every piece, with the fewest situations first."""
        whole, main = range(len(self.line.tokens)), self.main
        if main and not main.unsure and self.results(main.checker).repeats:
            times = self.times(whole, main.unused)
            if (
                times
                and main.unused in ((), (times,))
                and _cases(self.results(main.checker), self.line.tokens) < 2
            ):
                return [[Part(whole, main.checker, main.inputs, times)]]
        found = sorted(
            self._ways(0, None, 0), key=lambda way: sum(bool(each.checker) for each in way)
        )
        distinct = {repr([each[1:] for each in way]): way for way in reversed(found)}
        return [*distinct.values()][::-1][:_MOST_WAYS]

    def _ways(self, first: int, last: str | None, count: int) -> Iterator[list[Part]]:
        if first == len(self.pieces):
            yield []
            return
        piece = self.pieces[first]
        if held := self._holding(piece):
            yield from ([held, *rest] for rest in self._ways(first + 1, last, count))
        elif self._is_idle(piece):
            yield from self._ways(first + 1, last, count)
        for end in range(first + bool(held), len(self.pieces)) if count < _MOST_PARTS else ():
            if part := self._part(range(piece.start, self.pieces[end].stop), last):
                yield from ([part, *rest] for rest in self._ways(end + 1, part.checker, count + 1))

    def _is_idle(self, piece: range) -> bool:
        """Whether it only asks, or tells of nothing that a rule has."""
        tokens, start = self.tokens(piece), self.question.clause[0].start
        numbers = [
            each for each in tokens if each.form in ("digits", "word") and each.word not in ARTICLES
        ]
        if self.line.token(piece.stop - 1).word == ":" and not any(
            e.form == "digits" for e in tokens
        ):
            return True  # "two rolls in a row:"
        if tokens[0].start < start or tokens[0].start > self.question.clause[-1].start:
            return not numbers and not any(
                each.things & self._inputs_things or _cases(r, [each])
                for each in tokens
                for r in self.game.digest.results.values()
            )
        actions = {
            *listed(
                ",".join(
                    each for results in self.game.digest.results.values() for each in results.one_of
                )
            )
        }
        is_first = tokens[0].start == start
        named = [each for each in tokens if each.things]
        if any(each.things & self._last_links and not self._is_unit(each, 0) for each in named):
            return False
        is_compared = is_first or tokens[0].word in ("to", "pour")
        return (
            not any(each.things & actions for each in named)
            and (
                not numbers
                or (
                    is_compared
                    and self.question.kind == "yes_no"
                    and len(numbers) == 1
                    and self._is_unit(numbers[0])
                )
            )
            and (is_first or all(self._is_unit(e, 0) for e in named))
        )

    def _is_unit(self, token: Token, far: int = 1) -> bool:
        """Whether a word, or that after a number, is what some result counts."""
        after = self.line.token(self.line.tokens.index(token) + far)
        if not after.word.isalpha() or after.word in ALL_STOP_WORDS:
            return True
        return any(values.names_unit(each, [after]) for each in self.game.digest.results.values())

    def _holding(self, piece: range) -> Part | None:
        """As in "I have 5 units" and "no energy saved"."""
        line, tokens = self.line, self.tokens(piece)
        numbers = [e for e in line.mentions if e.at in piece and (e.is_typed or e.kind == "@none")]
        if (
            len(numbers) != 1
            or cues.has(tokens, "lost", "gained")
            or not self._is_before_question(piece)
        ):
            return None
        at = numbers[0].at
        after = at + 1 + (line.token(at + 1).word in ("de", "d", "gold", "victory"))
        unit = (
            [line.token(at - 1)]
            if line.token(at - 1).word == "£"
            else line.tokens[after : after + 2]
        )
        if not any(values.names_unit(each, unit[:1]) for each in self.game.digest.results.values()):
            return None
        others = (each for each in tokens if each.things and not self._is_unit(each, 0))
        is_plain = not any(each.things & self._all_subjects for each in others)
        return Part(piece, None, {}, held=numbers[0].value) if is_plain else None

    def _is_before_question(self, piece: range) -> bool:
        """Or after it: any piece but those of the question itself."""
        start, clause = self.line.tokens[piece.start].start, self.question.clause
        return not clause[0].start <= start <= clause[-1].start or self.line.token(
            piece.start
        ).word in ("if", "si")

    def times(self, span: range, unused: tuple[float, ...]) -> int:
        """How many times a thing is done: "two colonies", "attack twice". 0 if it is not said."""
        for at in span:
            token, after = self.line.tokens[at], self.line.token(at + 1)
            is_count = token.value in unused and 1 < (token.value or 0) <= _MOST_TIMES
            is_done = (
                after.word in ("times", "fois")
                or (after.things and not self._is_unit(after, 0))
                or after.word.startswith(("colonie", "ship", "vaisseau"))
            )
            is_had = (
                cues.has(self.line.tokens[max(0, at - 2) : at], "has")
                or self.line.token(at - 1).form
            )
            if token.word in _TIMES or (
                is_count and is_done and not is_had and "spaces" not in after.things
            ):
                return _TIMES.get(token.word) or int(token.value or 0)
        return 0

    def _read(self, span: range, last: str | None) -> Part | None:
        """The one situation that these tokens tell, with every number in it."""
        tokens = self.tokens(span)
        joints = takewhile(lambda each: each.word in _JOINTS, tokens[:-1])
        text = Utterance(self.text(span[len([*joints]) :]))
        things, start = {t for each in tokens for t in each.things}, self.question.clause[0].start
        counted = {each.start < start for each in tokens if each.form == "digits"}
        if not text.words or len(counted) > 1:  # a part is told, or asked about, but not both
            return None
        fed = {each.partition(".")[0] for each in self.results(last).feeds} if last else set()
        likely = likely_checkers(Utterance(f"{text.text}, {self._asking()}"), self.game)
        alone = likely_checkers(text, self.game)
        tried = [id for each in (alone, likely) for id, chance in each.items() if chance > _LIKELY]
        tried += [id for id in fed if self._subjects(id) & things]
        tried += [id for id, each in self.game.digest.results.items() if _cases(each, tokens) == 1]
        for checker in dict.fromkeys([*tried, *([last] if last else [])]):
            if part := self._read_as(span, text, checker, last):
                return part
        return None

    def _asking(self) -> str:
        """The question, as far as its first piece."""
        start = self.question.clause[0].start
        return (
            self.text(
                next(e for e in self.pieces if self.line.tokens[e.start].start >= start)
            ).rstrip("?")
            + "?"
        )

    def _read_as(self, span: range, text: Utterance, checker: str, last: str | None) -> Part | None:
        results, frame, tokens = (
            self.results(checker),
            frame_of(self.game, checker),
            self.tokens(span),
        )
        is_named = frame and any(each.things & frame.about for each in tokens)
        cases = _cases(results, tokens)
        is_main = self.main and self.main.checker == checker and len(self.main.unused) > 1
        if not (is_named or cases or is_main or checker == last) or (results.one_of and cases != 1):
            return None
        fed = (
            {
                each.partition(".")[2]
                for each in self.results(last).feeds
                if each.startswith(f"{checker}.")
            }
            if last
            else set()
        )
        situation = read_as(text, self.game, checker)
        inputs, unsure, unused = (
            (situation.inputs, situation.unsure, situation.unused) if situation else ({}, [], ())
        )
        if not situation and any(each.form == "digits" for each in tokens):
            return None
        times = self.times(span, unused) if results.repeats else 0
        if times and times in unused:
            unused = unused[1:]
        typed = {each.value for each in tokens if each.form}
        inputs = {
            name: value for name, value in inputs.items() if name not in fed or value in typed
        }
        known = self.table.fill(checker, inputs)
        required = {
            name for name, each in self.game.checkers[checker].inputs.items() if each.required
        }
        if not (inputs or fed):
            return None
        if unused or {*unsure} - fed or required - known.keys() - fed:
            return None
        own = frame.things | {*listed(",".join(results.one_of))} if frame else frozenset()
        others = {
            each
            for id in self.game.digest.words.checkers
            if id != checker
            for each in listed(self.game.digest.words.checkers[id].about)[:1]
        }
        start = self.question.clause[0].start
        if any(
            each.things & others
            and not each.things & own
            and not self._is_unit(each, 0)
            and each.start < start
            and checker != last
            and self._stands_alone(each)
            for each in tokens
        ):
            return None
        return Part(span, checker, inputs, times or 1)

    def _stands_alone(self, token: Token) -> bool:
        """Whether a word is in a piece with no number, and so may name a rule that takes none."""
        at = self.line.tokens.index(token)
        piece = next(each for each in self.pieces if at in each)
        return "tax" not in token.things and not any(each.form for each in self.tokens(piece))


def _cases(results: Results, tokens: Sequence[Token]) -> int:
    """How many of a checker's separate cases these tokens name."""
    return sum(any(each.opens & {*listed(case)} for each in tokens) for case in results.one_of)
