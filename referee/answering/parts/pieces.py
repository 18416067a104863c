"""Cut a line at its commas and its "and then", and tell which pieces hold no situation."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from referee.answering import values
from referee.answering.steps import numbers_in
from referee.rules.game import Game
from referee.rules.results import Results
from referee.text.gazetteer import listed
from referee.text.language import ALL_STOP_WORDS
from referee.text.tokens import Token
from referee.text.utterance import ARTICLES
from referee.understanding import Tagged, cues, frame_of
from referee.understanding.asked import Asked

_LISTING = (",", "and", "et")
_THEN = ("then", "puis", "plus", "+", "ensuite", "after", "apres")
_IN_A_QUESTION = ("to", "pour", "if", "si", "enough", "assez")
_TIMES = {"twice": 2, "thrice": 3}
_MOST_TIMES = 9


def cases_in(results: Results, tokens: Sequence[Token]) -> list[str]:
    """Those of a checker's separate cases that these tokens name: by verb, or else by noun."""
    verbs = [each for each in map(listed, results.one_of) if any(t.opens & {*each} for t in tokens)]
    nouns = [case for noun, case in results.nouns.items() if any(noun in t.opens for t in tokens)]
    return [each[0] for each in verbs] or nouns


class Pieces:
    def __init__(self, line: Tagged, question: Asked, game: Game) -> None:
        self.line, self.question, self.game = line, question, game
        self.results = game.digest.results
        starts = [0, *filter(self._opens_one, range(1, len(line.tokens)))]
        self.all = [range(*each) for each in pairwise([*starts, len(line.tokens)])]

    def tokens(self, places: range) -> list[Token]:
        return self.line.tokens[places.start : places.stop]

    def text(self, places: range) -> str:
        """Without the "and" or "then" that it starts with."""
        tokens = self.tokens(places)
        while tokens[1:] and tokens[0].word in (*_LISTING, *_THEN[:-2]):
            del tokens[0]
        return self.line.text[tokens[0].start : tokens[-1].end].strip(" ,.;:")

    def is_asking(self, token: Token) -> bool:
        return self.question.clause[0].start <= token.start <= self.question.clause[-1].start

    def _opens_one(self, at: int) -> bool:
        line = self.line
        token, before, after = line.tokens[at], line.token(at - 1), line.token(at + 1)
        if before.word in ".;:?!" or token.start == self.question.clause[0].start:
            return True
        if token.word in _LISTING:  # but not within "6, 5 and 2"
            is_number = after.form == "digits" or (
                after.word in ARTICLES and line.token(at + 2).form
            )
            in_list = before.form == "digits" and is_number and not line.token(at + 2).things
            return not in_list and before.word != ","
        is_asked = self.is_asking(token) and token.word in _IN_A_QUESTION
        return before.word not in _LISTING and (is_asked or token.word in _THEN)

    def subjects(self, checker: str, most: int = 2) -> set[str]:
        """The first things that ask for a checker."""
        return {*listed(self.game.digest.words.checkers[checker].about)[:most]}

    @cached_property
    def all_subjects(self) -> set[str]:
        return set().union(*(self.subjects(id, 1) for id in self.game.digest.words.checkers))

    @cached_property
    def _of_inputs(self) -> set[str]:
        frames = filter(None, (frame_of(self.game, id) for id in self.game.digest.words.checkers))
        return {thing for frame in frames for slot in frame.slots for thing in slot.named_by}

    @cached_property
    def _of_chains(self) -> set[str]:
        """The subjects of the checkers that others give all they need, such as a rating."""
        fed, found = (
            {each for results in self.results.values() for each in results.feeds},
            set[str](),
        )
        for id in {each.partition(".")[0] for each in fed}:
            inputs = self.game.checkers[id].inputs.values()
            needs = {f"{id}.{each.name}" for each in inputs if each.required}
            found |= self.subjects(id) if needs and needs <= fed else set()
        return found

    def is_unit(self, token: Token) -> bool:
        """Whether a word is what some result counts."""
        return any(values.names_unit(each, [token]) for each in self.results.values())

    def is_one_count(self) -> bool:
        """Whether the line's numbers are an input's count and its steps, which no cut may part."""
        numbers = list(numbers_in(self.line))
        if (
            not numbers[2:]
            or numbers[0].is_step
            or self.is_unit(self.line.token(numbers[0].at + 1))
        ):
            return False
        return all(each.is_step and each.things & numbers[0].things for each in numbers[1:])

    def has_action(self, tokens: Sequence[Token]) -> bool:
        return any(cases_in(each, tokens) for each in self.results.values())

    def is_idle(self, piece: range) -> bool:
        """Whether it only asks, or tells of nothing that a rule takes."""
        tokens = self.tokens(piece)
        numbers = [e for e in tokens if e.form in ("digits", "word") and e.word not in ARTICLES]
        named = [each for each in tokens if each.things and not self.is_unit(each)]
        if tokens[-1].word == ":" and not any(each.form == "digits" for each in tokens):
            return True  # "two rolls in a row:"
        if self.has_action(named):
            return False
        if not self.is_asking(tokens[0]):
            return not numbers and not any(each.things & self._of_inputs for each in named)
        if any(each.things & self._of_chains for each in named):
            return False
        if numbers:  # "do I reach 60?"
            after = self.line.token(self.line.tokens.index(numbers[0]) + 1)
            is_bare = not after.word.isalpha() or after.word in ALL_STOP_WORDS
            if (
                numbers[1:]
                or self.question.kind != "yes_no"
                or not (is_bare or self.is_unit(after))
            ):
                return False
        return tokens[0].start == self.question.clause[0].start or not named

    def count_in(self, piece: range) -> tuple[float, bool] | None:
        """The number of "I have 5 units" or "I spend 3", and whether it is a change."""
        line, tokens = self.line, self.tokens(piece)
        numbers = [e for e in line.mentions if e.at in piece and (e.is_typed or e.kind == "@none")]
        if len(numbers) != 1 or (self.is_asking(tokens[0]) and tokens[0].word not in ("if", "si")):
            return None
        at, value = numbers[0].at, numbers[0].value
        after = line.token(
            at + 1 + (line.token(at + 1).word in ("de", "d", "gold", "victory", "more"))
        )
        is_counted = self.is_unit(line.token(at - 1) if line.token(at - 1).word == "£" else after)
        verbs = line.tokens[max(piece.start, at - 3) : at]
        if sign := cues.has(verbs, "earned") - cues.has(verbs, "lost", "bid"):
            return (sign * value, True) if is_counted or not after.things else None
        step = next((each for each in numbers_in(line) if each.at == at), None)
        if step and step.way in ("more", "fewer"):  # "if I had 3 more" is not what I have
            return (step.signed, True) if is_counted and not step.is_compared else None
        named = [
            e for e in tokens if e.things and not self.is_unit(e) and not cues.has([e], "start")
        ]
        is_plain = not any(each.things & self.all_subjects for each in named)
        return (value, False) if is_counted and is_plain and not self.has_action(named) else None

    def times(self, places: range, unused: Sequence[float]) -> int:
        """How many times a thing is done: "two colonies", "attack twice". 0 if it is not said."""
        for at in places:
            token, after = self.line.tokens[at], self.line.token(at + 1)
            if token.word in _TIMES:
                return _TIMES[token.word]
            is_count = token.value in unused and 1 < (token.value or 0) <= _MOST_TIMES
            is_done = after.word in ("times", "fois") or self.has_action([after])
            is_done &= not after.word.endswith("ing")  # "4 trading" is "for trading"
            is_had = cues.has(self.line.tokens[max(0, at - 2) : at], "has", "already")
            if is_count and is_done and not (is_had or self.line.token(at - 1).form):
                return int(token.value or 0)
        return 0
