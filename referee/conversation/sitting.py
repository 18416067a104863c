"""A sitting, line by line. Each line is applied whole or not at all, and then saved."""

from copy import deepcopy

from referee.answering.asking import LONGEST_QUESTION
from referee.answering.rulebooks import Rulebooks
from referee.api.referee import Referee
from referee.conversation import hearing, score
from referee.conversation.commands import recall
from referee.conversation.commands.completion import completions
from referee.conversation.dice import Dice
from referee.conversation.reply import Refused, Reply
from referee.conversation.saving import Saved, Store
from referee.conversation.scene import Scene
from referee.conversation.state import State
from referee.conversation.turn import turns
from referee.errors import RefereeError, UsageError
from referee.library.home import Library
from referee.text.encoding import typed_text
from referee.text.phrase import Phrase

MOST_UNDONE = 50
MOST_LOGGED = 500
_LONGEST_ENTRY = 200  # characters of a line, in the log
_LONGEST_HEADLINE = 400
_UNLOGGED = ("help", "state", "log", "why", "more", "quit")

_TOO_LONG = Phrase(
    "A line has at most {most} characters. Say one thing at a time.",
    "Une ligne compte au plus {most} caractères. Dites une chose à la fois.",
)
_GAME_GONE = Phrase(
    "{game} is no longer in the library. Name another game.",
    "{game} n'est plus dans la bibliothèque. Nommez un autre jeu.",
)


class Sitting:
    """Resumes the sitting that is saved in the referee's library, unless `new`.

    An unknown game, or a sitting saved in a newer format, raises a `RefereeError`. After that,
    nothing that is said raises one: it gets a reply like any other.
    """

    def __init__(
        self, referee: Referee, game: str | None = None, new: bool = False, seed: int | None = None
    ) -> None:
        self.referee = referee
        self._rulebooks = Rulebooks(Library(referee.home))
        id = self._rulebooks.named(game).id if game else None
        self._store = Store(referee.home)
        saved = self._store.load(self._is_sound)
        self._saved = Saved() if new else saved
        if seed is not None and seed != self._saved.dice.seed:
            self._saved.dice = Dice(seed)
        scene = self._scene()
        if id:
            scene.play(id)
        try:
            _ = scene.state.game and scene.rulebook
        except UsageError:
            self._store.warnings.append(scene.say(_GAME_GONE, game=scene.state.game))
            scene.restore(scene.state.afresh(None))
        self._store.save(self._saved)

    @property
    def state(self) -> State:
        return self._saved.state

    @property
    def history(self) -> list[str]:
        """The lines that were said, oldest first."""
        return [line for line, _ in self._saved.log]

    def greet(self) -> Reply:
        """Where things stand, and any question that is still open."""
        scene = self._scene()
        return self._finish(scene, recall.state(scene))

    def complete(self, typed: str) -> list[tuple[str, int]]:
        """Ways to end a line, each with how many of its last characters it replaces."""
        return completions(self._scene(), typed)

    def say(self, line: str) -> Reply:
        scene, saved = self._scene(), self._saved
        before, shelved, command = deepcopy(saved.state), dict(saved.shelved), None
        is_too_long = len(line) > LONGEST_QUESTION
        line = " ".join(typed_text(line[:LONGEST_QUESTION]).replace("\n", " / ").split())
        undoable = len(saved.undo)
        try:
            if is_too_long:
                scene.refuse(_TOO_LONG, most=LONGEST_QUESTION)
            command, reply = hearing.hear(scene, line)
        except (Refused, RefereeError) as refusal:
            reply = refusal.reply if isinstance(refusal, Refused) else Reply(message=str(refusal))
            reply.refused = True
            tried, saved.state, saved.shelved = saved.state.case, before, shelved
            is_impossible = reply.answer and reply.status == "invalid"
            if is_impossible and tried and not (before.asked or tried.move):
                before.case = tried  # "and with a 5?" mends it
            scene = self._scene()
        entry, was_undo = line[:_LONGEST_ENTRY], len(saved.undo) < undoable
        if saved.state.lasting != before.lasting and not was_undo:
            label = f"{saved.begun} … {entry}" if before.asked and scene.is_reply else entry
            saved.undo = [*saved.undo, (label, before)][-MOST_UNDONE:]
        if not (scene.is_reply or reply.refused):
            saved.begun = entry
        reply.dice = scene.thrown
        self._finish(scene, reply)
        if command not in _UNLOGGED:
            self._record(entry, reply)
        self._store.save(saved)
        reply.warnings += self._warnings()
        return reply

    def _record(self, entry: str, reply: Reply) -> None:
        """For "log", "why" and "more"."""
        saved = self._saved
        if entry:
            parts = reply.each.values() if len(reply.each) > 1 else [reply]
            said = "; ".join(each.headline for each in parts)[:_LONGEST_HEADLINE]
            saved.log = [*saved.log, (entry, said)][-MOST_LOGGED:]
        if reply.answer and reply.answer.citations:
            saved.last, saved.shown = reply, 0 if reply.detail == "brief" else 1

    def _is_sound(self, saved: Saved) -> bool:
        """Whether a file of the right shape also makes sense for its game."""
        scene = Scene(self.referee, self._rulebooks, saved)
        try:
            recall.state(scene)
            turns.is_live(scene)
            score.prompt(scene)
        except (LookupError, TypeError, ValueError):
            return False
        except UsageError:  # its game has left the library, which is no fault of the file
            return True
        return True

    def _scene(self) -> Scene:
        return Scene(self.referee, self._rulebooks, self._saved)

    def _finish(self, scene: Scene, reply: Reply) -> Reply:
        reply.game, reply.language = scene.state.game, scene.language
        reply.turn, reply.warnings = turns.standing(scene), self._warnings()
        asked = scene.state.asked
        if wanted := (asked.name, asked.prompt) if asked else score.prompt(scene):
            name, reply.prompt = wanted
            has_more = reply.answer or reply.rows or reply.refused or (reply.message and not asked)
            if not (reply.missing or has_more):  # the question is all that it says
                reply.missing = [name]
        return reply

    def _warnings(self) -> list[str]:
        warnings, self._store.warnings = self._store.warnings, []
        return warnings
