"""Whether a question is for a checker that nobody has trained on.

Its own words must be present, and every other word must be one that cannot change the subject.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby, pairwise

from referee.rules.game import Game
from referee.rules.words import Words
from referee.text.gazetteer import listed
from referee.text.terms import stems, telling
from referee.text.tokens import Token
from referee.text.utterance import Utterance
from referee.text.words import words
from referee.understanding.mentions import MOST_MENTIONS
from referee.understanding.own_values import OwnValues, everyday, is_a
from referee.understanding.reader import Reader, Situation
from referee.understanding.story import Story
from referee.understanding.tagging import NAME
from referee.understanding.weights import Learnt, learnt

_OTHER_SUBJECTS = {"odds", "when", "players", "last", "reroll"}  # marks of the grammar


class OwnReader:
    def __init__(
        self,
        game: Game,
        said: Words,
        opposites: Mapping[str, str],
        texts: Sequence[str],
        is_in_rulebook: Callable[[str], bool],
    ) -> None:
        """`game` has the one checker, and `texts` are all its sentences and words."""
        self.opposites = {name: frozenset(listed(text)) for name, text in opposites.items()}
        said.things |= {word: word for each in self.opposites.values() for word in each}
        spelt = {word for text in texts for word in words(text)}
        known = [*spelt, *(word for each in everyday().values() for word in each)]
        self.reader = Reader(game, said, learnt(), Learnt(known=known))
        (self.frame,) = self.reader.frames.values()
        self.stems = {stem for word in spelt for stem in stems(word)}
        self.is_in_rulebook = is_in_rulebook
        # "You catch {caught}": a number after that word is the outcome, and no input.
        inputs = game.checkers[self.frame.checker].inputs
        blanks = (each for text in texts for each in re.findall(r"\b(\w+) \{(\w+)\}", text))
        leads = " ".join(word for word, name in blanks if name not in inputs)
        self.outcomes = {stem for word in telling(leads, None) for stem in stems(word)}

    def naming(self, question: str) -> list[str]:
        """The words of a question that ask for this checker."""
        tokens = self.reader.tag(Utterance(question)).tokens
        return [token.word for token in tokens if token.things & self.frame.about]

    def foreign(self, question: str) -> list[str]:
        return self._foreign(self.reader.tag(Utterance(question)))

    def understand(self, question: str) -> Situation | None:
        story = self.reader.tag(Utterance(question))
        if not story.things & self.frame.about or len(story.mentions) > MOST_MENTIONS:
            return None
        if not self._is_a_case(story) or self._foreign(story) or self._is_backwards(story):
            return None
        return OwnValues(self.reader, self.frame, story, self.opposites, self.outcomes).situation()

    def _foreign(self, story: Story) -> list[str]:
        """The words that the checker cannot weigh: with one, the question may be another."""
        counting = {story.tokens[each.at].clause for each in story.typed}
        asks_amount = any(is_a(token, "amount") for token in story.tokens)

        def is_foreign(at: int, token: Token) -> bool:
            if token.things or token.form or not token.word.isalpha():
                return False
            if not telling(token.word, None) and not is_a(token, "elsewhere"):
                return is_a(story.token(at + 1), "bound") and token.word in ("have", "has")
            if stems(token.word) & self.stems:
                return False
            if is_a(token, "supposing") and story.token(at + 1).marks & {"me", "them"}:
                return False
            if is_a(token, "elsewhere"):
                return not is_a(story.token(at + 1), "winning")
            if is_a(token, "duty"):
                return not asks_amount
            if token.marks & _OTHER_SUBJECTS:
                return True
            if "minus" in token.marks:
                return token.clause not in counting
            if token.marks or any(token.word in each for each in everyday().values()):
                return False
            return token.key != NAME or self.is_in_rulebook(token.word)

        return [token.word for at, token in enumerate(story.tokens) if is_foreign(at, token)]

    def _is_a_case(self, story: Story) -> bool:
        """Somebody's own, and not "does the market pay 3 coins?"."""
        tokens = story.tokens
        marks = {mark for token in tokens for mark in token.marks}
        asks_amount = any(is_a(token, "amount") for token in tokens)
        asks_fact = is_a(tokens[0], "opening") and not asks_amount
        if not asks_amount and any(is_a(token, "rule") for token in tokens):
            return False
        if not asks_amount and "may" in marks and not self._tells_what_is_allowed():
            return False
        if self._asks_aside(story):
            return False
        if any(token.owner for token in tokens):
            return bool(story.typed) or not (asks_fact or "how" in marks)
        return bool(story.typed) and not asks_fact

    def _asks_aside(self, story: Story) -> bool:
        """A question without the checker's words: "I fish, does my lantern go out?"."""
        spoken = (token for token in story.tokens if token.word.isalnum())
        for _, group in groupby(spoken, lambda token: token.clause):
            clause = list(group)
            things = {thing for token in clause for thing in token.things}
            is_on_input = things and not any(token.form for token in clause)
            is_asked = is_a(clause[0], "opening") or (is_a(clause[0], "asking") and is_on_input)
            if is_asked and not things & self.frame.about:
                return True
        return story.token(0).word == "ou"  # "où", less its accent

    def _tells_what_is_allowed(self) -> bool:
        about = self.reader.tag(Utterance(", ".join(self.frame.about)))
        return any("may" in token.marks for token in about.tokens)

    def _is_backwards(self, story: Story) -> bool:
        """It asks for what the checker must be told: "how many barrels must I sell?"."""
        needed = {each for slot in self.frame.slots if slot.input.required for each in slot.things}
        tokens = [token for token in story.tokens if token.word not in ("de", "d")]
        return any(
            is_a(one, "amount") and other.things & needed and not other.things & self.frame.about
            for one, other in pairwise(tokens)
        )
