"""What one line is read against: the game, the state, the language and the dice."""

from functools import cached_property
from typing import NoReturn

from referee.answering.rulebook import Rulebook
from referee.answering.rulebooks import Rulebooks
from referee.api.referee import Referee
from referee.conversation.dice import FACES
from referee.conversation.lexicon import Item, Lexicon, lexicon, scan
from referee.conversation.plan import Plan, plan_of
from referee.conversation.reply import Refused, Reply
from referee.conversation.saving import Saved
from referee.conversation.state import ME, STRANGER, TABLE, Asked, State
from referee.rules.game import Game
from referee.rules.inputs import Input
from referee.text.phrase import Phrase
from referee.text.words import Language, fold
from referee.understanding import vocabulary_of

_CALLED = {
    ME: Phrase("you", "vous"),
    STRANGER: Phrase("someone else", "quelqu'un d'autre"),
    TABLE: Phrase("the table", "la table"),
}
_HEADED = Phrase("{name}: {text}", "{name} : {text}")
_NO_GAME = Phrase("First name the game: “game NAME”.", "Nommez d'abord le jeu : « jeu NOM ».")


class Scene:
    def __init__(self, referee: Referee, rulebooks: Rulebooks, saved: Saved) -> None:
        self.referee, self.rulebooks, self.saved = referee, rulebooks, saved
        self.speaker: str | None = None  # whom the line is about, if that had to be asked
        self.is_reply = False  # to a question back
        self.thrown: list[int] = []

    @property
    def state(self) -> State:
        return self.saved.state

    @property
    def language(self) -> Language:
        return self.saved.language

    @property
    def plan(self) -> Plan:
        return plan_of(self.state.game)

    @cached_property
    def rulebook(self) -> Rulebook:
        return self.rulebooks.named(self.state.game or self.refuse(_NO_GAME))

    @property
    def game(self) -> Game:
        return self.rulebook.game

    def play(self, game: str) -> None:
        """Turn to a game, as it was left. One that is new to the evening keeps the players."""
        if game != self.state.game:
            self.restore(self.saved.shelved.get(game) or self.state.afresh(game))

    def restore(self, state: State) -> None:
        if self.state.game and self.state.game != state.game:
            self.saved.shelved[self.state.game] = self.state
        self.saved.shelved.pop(state.game or "", None)
        self.saved.state = state
        vars(self).pop("rulebook", None)

    def input(self, like: str) -> Input:
        checker, name = like.split(".")
        return self.game.checker(checker).inputs[name]

    def scan(self, line: str, own: Lexicon | None = None) -> list[Item]:
        everybody = lexicon("all", {"": self.plan.everybody.words})
        return scan(line, self.state.players, everybody | (own or {}))

    def is_game_word(self, word: str) -> bool:
        """Whether players use it of the game, so that it is neither a name nor a slip."""
        if not self.state.game or not self.rulebook.base.digest.labels:
            return False
        return vocabulary_of(self.rulebook.base).knows(fold(word))

    def say(self, phrase: Phrase, /, **values: object) -> str:
        return phrase.say(self.language, **values)

    def called(self, player: str) -> str:
        return _CALLED[player][self.language] if player in _CALLED else player

    def headed(self, player: str, text: str) -> str:
        name = self.called(player)
        return self.say(_HEADED, name=name[0].upper() + name[1:], text=text)

    def throw(self, count: int, faces: int = FACES) -> list[int]:
        dice = self.saved.dice.throw(count, faces)
        self.thrown += dice
        return dice

    def ask(self, asked: Asked) -> Reply:
        self.state.asked = asked
        return Reply(missing=[asked.name])

    def refuse(self, phrase: Phrase, /, **values: object) -> NoReturn:
        raise Refused(Reply(message=self.say(phrase, **values)))
