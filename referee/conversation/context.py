"""What the handlers of one line share: the conversation, its game, and ways to reply."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import NoReturn

from msgspec import Struct

from referee.answering import asking
from referee.answering.answer import Answer
from referee.answering.rulebook import Rulebook
from referee.answering.rulebooks import Rulebooks
from referee.conversation.config import TableConfig, config_of, with_counts
from referee.conversation.reply import Refused, Reply
from referee.conversation.state import ME, STRANGER, TABLE, Conversation, OpenQuestion, State
from referee.rules.game import Game
from referee.rules.inputs import Input
from referee.text.phrase import Phrase
from referee.text.utterance import Utterance
from referee.text.words import Language, fold
from referee.understanding import vocabulary_of
from referee.understanding.lexicon import Item, Lexicon, label, lexicon, without_filler

FACES = 6  # of a die, unless another is named

_PRONOUNS = {
    ME: Phrase("you", "vous"),
    STRANGER: Phrase("someone else", "quelqu'un d'autre"),
    TABLE: Phrase("the table", "la table"),
}
_WITH_NAME = Phrase("{name}: {text}", "{name} : {text}")
_NO_GAME = Phrase("First name the game: “game NAME”.", "Nommez d'abord le jeu : « jeu NOM ».")


class Context(Struct):
    """What every handler gets: the state, its game, and ways to label, ask and refuse."""

    rulebooks: Rulebooks
    conversation: Conversation
    must_reply: bool = False  # the line is known to be the reply to the open question
    # The handlers fill in the rest.
    command: str | None = None  # the id of the command that the line was
    speaker: str | None = None  # whom the line is about, if that had to be asked
    corrected: str | None = None  # the last line as it should have been, if this one corrects it
    notes: list[str] = []  # to go before those of the reply
    thrown: list[int] = []  # the dice that the referee rolled
    _rulebook: Rulebook | None = None

    @property
    def state(self) -> State:
        return self.conversation.state

    @property
    def language(self) -> Language:
        return self.conversation.language

    @property
    def config(self) -> TableConfig:
        config = config_of(self.state.game)
        return with_counts(config, self.state.counts, self.game) if self.state.counts else config

    @property
    def rulebook(self) -> Rulebook:
        if not self._rulebook or self._rulebook.id != self.state.game:
            self._rulebook = self.rulebooks.named(self.state.game or self.refuse(_NO_GAME))
        return self._rulebook

    @property
    def game(self) -> Game:
        return self.rulebook.game

    def switch_to(self, game: str) -> None:
        """Take up a game as it was left. One that is new to the evening keeps the players."""
        if game != self.state.game:
            left = self.conversation.other_games.get(game)
            self.restore(deepcopy(left) if left else self.state.new_game(game))

    def restore(self, state: State) -> None:
        """Put a state in place of this one, which is kept if it is another game's."""
        if self.state.game and self.state.game != state.game:
            self.conversation.other_games[self.state.game] = self.state
        self.conversation.other_games.pop(state.game or "", None)
        self.conversation.state = state

    def inputs_of(self, checker: str) -> Mapping[str, Input]:
        return self.game.checker(checker).inputs

    def rule(self, checker: str, inputs: Mapping[str, object]) -> Answer:
        """Run a checker on these inputs alone, without the facts."""
        return self.rulebook.rule(checker, inputs, self.language)

    def look_up(self, line: Utterance) -> Answer:
        """Answer a question as `Referee.ask` does, without the facts."""
        return asking.ask(self.rulebooks, line, self.state.game, self.language, None)

    @property
    def player_names(self) -> list[str]:
        return [name for name in self.state.players if name != ME]

    def label(self, line: Utterance, own: Lexicon | None = None) -> list[Item]:
        """The line's items, given the players, this game's "everybody" and a handler's words."""
        everybody = lexicon("all", self.config.everybody.words)
        return label(line, self.player_names, everybody | (own or {}))

    def keywords(self, line: Utterance, own: Lexicon | None = None) -> list[Item]:
        """The same, without the filler."""
        return without_filler(self.label(line, own))

    def is_game_word(self, word: str) -> bool:
        """Whether players use a word of this game, so that it is neither a name nor a typo."""
        if not self.state.game or not self.game.digest.labels:
            return False
        return vocabulary_of(self.game).knows(fold(word))

    def say(self, phrase: Phrase, /, **values: object) -> str:
        return phrase.say(self.language, **values)

    def name_of(self, player: str) -> str:
        return _PRONOUNS[player][self.language] if player in _PRONOUNS else player

    def names_of(self, players: Iterable[str]) -> list[str]:
        return [self.name_of(player) for player in players]

    def with_name(self, player: str, text: str) -> str:
        """Put a player's name before a text: "Ann: ..."."""
        name = self.name_of(player)
        return self.say(_WITH_NAME, name=name[0].upper() + name[1:], text=text)

    def throw(self, count: int, faces: int = FACES) -> list[int]:
        random = self.conversation.dice.next_throw()
        dice = [random.randint(1, faces) for _ in range(count)]
        self.thrown += dice
        return dice

    def asked(self, kind: str) -> OpenQuestion | None:
        """The open question, if it is of this kind."""
        return self.state.asked if self.state.asked and self.state.asked.kind == kind else None

    def ask(self, question: OpenQuestion) -> Reply:
        self.state.asked = question
        return Reply(missing=[question.name])

    def refuse(self, phrase: Phrase, /, **values: object) -> NoReturn:
        raise Refused(Reply(message=self.say(phrase, **values)))
