"""Rule on each part of a line in turn, and add up what they gain and spend."""

from typing import Any, NamedTuple

from referee.answering import values
from referee.answering.answer import Answer, distinct
from referee.answering.parts.cutting import Cutter, Part
from referee.answering.values import Value, amounts, truths
from referee.answering.values.question import Question
from referee.rules.inputs import Choice
from referee.rules.results import ResultWords, phrases
from referee.text.gazetteer import listed
from referee.text.phrase import Phrase
from referee.text.utterance import Utterance
from referee.understanding import claims, cues
from referee.understanding.asked import Asked

_IN_ALL = Phrase("{total} in all ({terms}).", "{total} en tout ({terms}).")
_LEFT = Phrase("{total} left ({terms}).", "{total} au final ({terms}).")
_SHORT = Phrase("{total} short ({terms}).", "{total} de trop peu ({terms}).")
_MAY = ("can", "may", "could", "peux", "peut", "possible", "able", "ca passe", "ok")
_HAVING = (
    "have",
    "end up",
    "end with",
    "now",
    "ai",
    "aurai",
    "aura",
    "suis a",
    "finis",
    "maintenant",
    "score",
    "total",
)


class Entry(NamedTuple):
    """What one ruling gains, or as a negative amount spends."""

    words: ResultWords
    amount: float
    is_asked: bool  # it counts what the question does


def settle(cutter: Cutter, parts: list[Part]) -> Answer | None:
    """The answer that these parts give together. None if they leave the question open."""
    counts = [each for each in parts if not each.checker]
    ledger = _Ledger(
        cutter, [e for e in counts if not e.is_change], [e for e in counts if e.is_change]
    )
    situations = [each for each in parts if each.checker]
    if not situations or (len(parts) == 1 and parts[0].times == 1):
        return None
    if not all(ledger.add(each) for each in situations):
        return None
    return ledger.chained() or ledger.summed() or ledger.side_by_side()


def _same_unit(one: ResultWords, other: ResultWords) -> bool:
    return next(phrases(one.unit)) in phrases(other.unit)


class _Ledger:
    def __init__(self, cutter: Cutter, holdings: list[Part], changes: list[Part]) -> None:
        self.changes = changes  # gains and payments that no rule works out
        self.cutter, self.holdings, self.rulebook = cutter, holdings, cutter.rulebook
        self.answers: list[Answer] = []
        self.entries: list[list[Entry]] = []  # of each answer
        self.situations: list[Part] = []
        self.used: set[int] = set()  # the holdings that have counted
        self.is_fed = False
        self.asked, self.is_turned = self._question()

    def _question(self) -> tuple[Asked, bool]:
        """What is asked; in a dispute, the claim, and whether it is asked to be wrong."""
        question = self.cutter.question
        if claims.is_about_a_claim(question):
            claim = claims.claim_in(self.cutter.line, question)
            return claim.own or question, claim.is_denied
        return question, False

    def add(self, part: Part) -> bool:
        """Rule on a part, with what the earlier ones give it. False if it gets no ruling."""
        assert part.checker
        self.situations.append(part)
        cutter, fed = self.cutter, self._fed(part.checker)
        self.is_fed = bool(fed.keys() - part.inputs.keys())
        inputs = cutter.table.fill(part.checker, self._lasting(part.checker) | fed | part.inputs)
        counter = cutter.results(part.checker).repeats
        for time in range(part.times):
            before = {counter: inputs.get(counter, 0) + time} if counter and time else {}
            answer = self.rulebook.rule(part.checker, inputs | before, cutter.language)
            if not answer.ruling:
                return False
            self.answers.append(answer)
            self.entries.append(self._entries(answer))
        return True

    def _lasting(self, checker: str) -> dict[str, Any]:
        """The optional choices of the last ruling by this checker, such as a card in force."""
        last, inputs = (
            self.answers[-1].ruling if self.answers else None,
            self.rulebook.game.checkers[checker].inputs,
        )
        if not last or not last.checker.endswith(f".{checker}"):
            return {}
        return {
            name: value
            for name, value in last.inputs.items()
            if isinstance(inputs[name].kind, Choice) and not inputs[name].required
        }

    def _fed(self, checker: str) -> dict[str, Any]:
        last, found = self.answers[-1].ruling if self.answers else None, {}
        results = self.cutter.results(last.checker.partition(".")[2]) if last else None
        for target, result in results.feeds.items() if results else ():
            id, _, name = target.partition(".")
            if id != checker or not (last and results):
                continue
            if result[0] not in "+-":
                found[name] = last.result[result]
                continue
            words = next(
                each for each in results.answers if each.unit and result[1:] in each.result
            )
            held, changes = self._held(words), self._changes(words)
            needs_start = result[0] == "-" or self.rulebook.game.checkers[id].inputs[name].required
            is_only_spent = min(changes, default=0) < 0 <= -max(changes, default=0)
            if held is None and (needs_start or is_only_spent):
                continue
            found[name] = (held or 0) + (sum(changes) if result[0] == "+" else 0)
        return found

    def _pose(self, answer: Answer) -> Question:
        assert answer.ruling
        cutter = self.cutter
        return Question(self.rulebook, answer.ruling, cutter.line, cutter.table, self.asked)

    def _entries(self, answer: Answer) -> list[Entry]:
        question = self._pose(answer)
        counted = [each for each in question.results.answers if each.unit and each.effect]
        named = [each for each in counted if question.named(each, "unit")]
        is_bare = not self.asked.unit and not named
        wanted = (
            amounts.by_unit(question)
            if self.asked.unit
            else named or (self._had(counted) or counted[:1] if is_bare else [])
        )
        found = ((each, question.value_of(each)) for each in counted)
        return [
            Entry(words, -value if words.effect == "spent" else value, words in wanted)
            for words, value in found
            if value is not None
        ]

    def _had(self, counted: list[ResultWords]) -> list[ResultWords]:
        """The amounts of which the line says what the player has."""
        told = [self.cutter.pieces.tokens(each.tokens) for each in self.holdings]
        return [e for e in counted if any(values.names_unit(values.only(e), each) for each in told)]

    def _changes(self, words: ResultWords) -> list[float]:
        own = (
            [e.amount for e in entries if _same_unit(words, e.words)] for entries in self.entries
        )
        return [*(each.amount for each in self.changes), *(each[0] for each in own if each)]

    def _held(self, words: ResultWords) -> float | None:
        """What the player has of it, by the line, by a ruling's input or by the table."""
        results = values.only(words)
        for at, each in enumerate(self.holdings):
            if values.names_unit(results, self.cutter.pieces.tokens(each.tokens)):
                self.used.add(at)
                return each.amount
        for answer in self.answers[:1]:
            told = answer.ruling.inputs if answer.ruling else {}
            for name, value in told.items():
                is_purse = words.effect == "spent" and type(value) is int and name != words.result
                if is_purse and values.names_unit(results, Utterance(name).tokens):
                    return float(value)
        counts = self.cutter.table.counts.items()
        return next(
            (n for said, n in counts if values.names_unit(results, Utterance(said).tokens)), None
        )

    def chained(self) -> Answer | None:
        """The last ruling answers, since the others only gave it an input."""
        if (
            not self.is_fed
            or (self.changes and not self.used)
            or len(self.used) < len(self.holdings)
        ):
            return None
        clause = self.cutter.question.clause
        text = self.cutter.line.text[clause[0].start :]
        is_whole = claims.is_about_a_claim(self.cutter.question)
        line = self.cutter.line if is_whole else Utterance(text)
        answer = values.with_value(self.rulebook, self.answers[-1], line, is_whole=True)
        is_due = self.asked.kind in ("how_many", "yes_no")
        if not answer.ruling or (answer.value is None and is_due):
            return None
        return self._merged(answer.value, answer.ruling.verdict, self.answers[:-1])

    def summed(self) -> Answer | None:
        wanted = [e.words for entries in self.entries[::-1] for e in entries if e.is_asked]
        is_gap = self.asked.kind != "yes_no" and cues.has(self.asked.clause, "difference")
        if not wanted or is_gap or self.asked.kind == "other":
            return None
        words, last = wanted[0], self.answers[-1].ruling
        assert last
        changes, held = self._changes(words), self._held(words)
        is_refused = any(
            each.ruling and each.ruling.result.get("allowed") is False for each in self.answers
        )
        is_idle = not all(self.entries) or not self._are_changes_of(words)
        told = (token for each in self.holdings for token in self.cutter.pieces.tokens(each.tokens))
        is_idle |= claims.is_about_a_claim(self.cutter.question) and any(
            token.form and token in self.asked.clause for token in told
        )  # the number that is claimed is not one that is held
        if len(self.used) < len(self.holdings) or is_refused or is_idle:
            return None
        question = Question(self.rulebook, last, self.cutter.line, self.cutter.table, self.asked)
        found = self._value(question, held, changes)
        if not found:
            return None
        value, phrase, total, terms = found
        if len(terms) < 2:
            return None
        said = " ".join(f"{'−' if each < 0 else '+'} {abs(each):g}" for each in terms).removeprefix(
            "+ "
        )
        verdict = phrase.say(self.cutter.language, total=f"{total:g}", terms=said)
        return self._merged(value, verdict, self.answers)

    def _are_changes_of(self, words: ResultWords) -> bool:
        """Whether each gain or payment that is told counts this, or names no unit."""
        pieces = self.cutter.pieces
        units = ([*filter(pieces.is_unit, pieces.tokens(each.tokens))] for each in self.changes)
        return all(not each or values.names_unit(values.only(words), each) for each in units)

    def _value(
        self, question: Question, held: float | None, changes: list[float]
    ) -> tuple[Value, Phrase, float, list[float]] | None:
        """The value, with the sum that gives it."""
        asked, terms = self.asked, [*([] if held is None else [held]), *changes]
        balance, spends = sum(terms), min(changes) < 0
        has_start = held is not None or max(changes) > 0
        if asked.kind == "yes_no":
            if (claimed := truths.compared(asked, balance if has_start else -balance)) is not None:
                return claimed != self.is_turned, _IN_ALL, abs(balance), terms
            is_may = question.named("afford", "words") or asked.says(*_MAY)
            if not (is_may and spends and has_start) or asked.is_negated:
                return None
            return (
                (balance >= 0) != self.is_turned,
                _LEFT if balance >= 0 else _SHORT,
                abs(balance),
                terms,
            )
        if amounts.asks_for(question, "lacking"):
            return (
                (_whole(max(0, -balance)), _SHORT, max(0, -balance), terms)
                if has_start and spends
                else None
            )
        is_total = asked.says(*amounts.TOTAL, "total")
        if amounts.asks_for(question, "left") or (
            has_start and spends and not is_total and asked.says(*_HAVING)
        ):
            return (_whole(balance), _LEFT, balance, terms) if has_start and balance >= 0 else None
        checkers = (each.ruling.checker.partition(".")[2] for each in self.answers if each.ruling)
        is_joined = is_total or all(self.cutter.results(each).repeats for each in checkers)
        if (spends and max(changes) > 0) or not (
            is_joined or asked.kind == "how_many" or self.holdings
        ):
            return None
        if not (is_total or self._is_plain_sum()):
            return None
        if not spends and self.holdings and not (is_total or asked.says(*_HAVING)):
            return None
        if spends or not (is_total or asked.says(*_HAVING)):
            terms = [abs(each) for each in changes]
        return _whole(sum(terms)), _IN_ALL, sum(terms), terms

    def _is_plain_sum(self) -> bool:
        """With no "in all": "how many for this and that?", or "this and that, how many?"."""
        asked, pieces = self.asked, self.cutter.pieces
        inside = {
            any(map(pieces.is_asking, pieces.tokens(each.tokens))) for each in self.situations
        }
        is_amount = asked.kind == "how_many" or asked.says("cost", "coute", "pay", "paie", *_HAVING)
        return is_amount and len(inside) == 1

    def side_by_side(self) -> Answer | None:
        """Two rulings that each answer: "which dice?", of an attacker and a defender."""
        things = {thing for token in self.asked.clause for thing in token.things}
        checkers = [each.ruling.checker.partition(".")[2] for each in self.answers if each.ruling]
        words = self.rulebook.game.digest.words.checkers
        about = [{*listed(words[id].about)} for id in checkers]
        is_each = all(words[id].about.partition(",")[0] in things for id in checkers)
        is_each &= all(
            (each - set.intersection(*about)) & self.cutter.line.things for each in about
        )
        if (
            self.holdings
            or len({*checkers}) != 2
            or not is_each
            or self.asked.about
            or self.asked.kind not in ("what", "other", "fragment")
        ):
            return None
        *earlier, last = self.answers
        last.earlier = earlier
        return last

    def _merged(self, value: Value | None, verdict: str, told: list[Answer]) -> Answer:
        """The last answer, with the steps and the passages of them all."""
        answer, rulings = self.answers[-1], [each.ruling for each in self.answers if each.ruling]
        ruling = rulings[-1]
        verdicts = dict.fromkeys(each.ruling.verdict for each in told if each.ruling)
        ruling.steps = [step for each in rulings for step in each.steps]
        ruling.caveats = list(dict.fromkeys(caveat for each in rulings for caveat in each.caveats))
        ruling.result["parts"] = [{"checker": e.checker, "inputs": e.inputs} for e in rulings]
        ruling.verdict = " ".join([verdict, *verdicts])
        answer.citations = distinct(
            cited for each in self.answers[::-1] for cited in each.citations
        )
        answer.value = value
        return answer


def _whole(number: float) -> Value:
    return int(number) if number == int(number) else number
