"""What kind of line this is: a command, a reply, a move, a fact, a follow-up or a question."""

import re
from contextlib import suppress

from msgspec.structs import replace

from referee.answering import asking
from referee.conversation import players, questions, score
from referee.conversation.commands import names, recall, running
from referee.conversation.kept import drawings, statements
from referee.conversation.kept.claims import claims_in
from referee.conversation.reply import Reply
from referee.conversation.rulings import cases, follow_ups, replies
from referee.conversation.saving import Saved
from referee.conversation.scene import Scene
from referee.conversation.state import STRANGER, Asked, State
from referee.conversation.turn import turns
from referee.conversation.turn.moves import moves_in
from referee.errors import UsageError
from referee.games import built_in
from referee.text.language import language_of
from referee.text.phrase import Phrase
from referee.text.words import fold, words
from referee.understanding.which_game import named_in

_LEAVE_A_DRAWING = ("cancel", "annuler", "annule", "quit", "quitter")
_IN = re.compile(r"^(in|at|for|à|au|dans|pour|en) ", re.IGNORECASE)
_SENTENCE = 3  # words: fewer do not tell their language

_PLAYING = Phrase("The game is now {game}.", "Le jeu est maintenant {game}.")
_NAME_THEM = Phrase("Give that player's name.", "Donnez le nom de ce joueur.")


def hear(scene: Scene, line: str) -> tuple[str | None, Reply]:
    """The command that the line is, if any, and the reply."""
    asked = scene.state.asked
    scene.is_reply = bool(asked)
    if (
        asked
        and asked.kind == "drawing"
        and line[:1] not in ("/", ":")
        and fold(line) not in _LEAVE_A_DRAWING
    ):
        return None, drawings.go_on(scene, asked, line)
    if not line:
        return None, (None if asked else score.hear(scene, line)) or Reply()
    if len(words(line)) >= _SENTENCE and "=" not in line:
        scene.saved.language = language_of(line) or scene.language
    if found := running.hear(scene, line):
        return found
    if asked and (reply := _reply(scene, asked, line)):
        return None, reply
    if not asked and (reply := score.hear(scene, line)):
        return None, reply
    scene.is_reply = False
    return None, _new(scene, line)


def _reply(scene: Scene, asked: Asked, line: str) -> Reply | None:
    if asked.kind == "speaker" and (name := players.named(scene, line, asked.options)):
        scene.speaker, scene.state.asked = name, None
        return _new(scene, asked.lines[0]) if name != STRANGER else scene.refuse(_NAME_THEM)
    if asked.kind == "players" and (seating := players.names_in(scene, line)):
        seated = players.seat(scene, seating)
        return replace(score.begin(scene), message=seated.message)
    if asked.kind == "game" and replies.is_short(line):
        scene.state.asked = None
        scene.play(scene.rulebooks.named(asking.game_in(scene.rulebooks, line)).id)
        return _new(scene, asked.lines[0])
    if questions.is_whole_call(scene, line):
        return None
    reply = replies.hear(scene, asked, line)
    return turns.finish(scene, reply) if reply else None


def _new(scene: Scene, line: str) -> Reply:
    notes = []
    if found := _game_of(scene, line):
        game, line = found
        if game != scene.state.game:
            scene.play(game)
            notes.append(scene.say(_PLAYING, game=scene.rulebook.name.rstrip(".")))
        if not words(line):
            return recall.state(scene)
    reply = _about_the_game(scene, line)
    reply.notes = notes + reply.notes
    return reply


def _about_the_game(scene: Scene, line: str) -> Reply:
    asked = scene.state.asked
    scene.is_reply = bool(asked)
    if (
        reply := players.introduce(scene, line)
        or drawings.hear(scene, line)
        or statements.hear(scene, line)
    ):
        case = scene.state.case
        if not (asked and asked is scene.state.asked and asked.kind in ("input", "role") and case):
            return reply
        ruled = turns.finish(scene, cases.resolve(scene, case))  # it may be what was wanted
        ruled.notes = reply.notes + ruled.notes
        return ruled
    if reply := turns.hear(scene, line) or follow_ups.hear(scene, line):
        return reply
    statements.refuse_unclear(scene, line)
    if asked and not questions.is_whole_call(scene, line):
        replies.insist(scene, line)
    typed = words(line)
    is_slip = len(typed) == 1 and names.nearest(typed[0]) and not scene.is_game_word(typed[0])
    reply = questions.hear(scene, line)
    cited = reply.answer.citations[:1] if reply.answer else []
    if is_slip and not any(typed[0] in words(each.text) for each in cited):
        names.unknown(scene, line)
    notes = turns.aside(scene, line)
    if not notes and reply.status in ("passages", "not_found"):
        notes = statements.aside(scene, line)
    reply.notes += notes
    return reply


def _game_of(scene: Scene, line: str) -> tuple[str, str] | None:
    """A game that the line turns to, and the rest of the line."""
    head, *rest = re.split("[,:]", line, maxsplit=1)
    for name in dict.fromkeys((head.strip(), _IN.sub("", head).strip())):
        with suppress(UsageError):
            id = scene.rulebooks.named(name).id
            if id in built_in() or not scene.is_game_word(name):
                return id, "".join(rest).strip()
    if scene.state.game:
        return _other_game(scene, line)
    named, others = named_in(line, scene.rulebooks.spoken_names())
    if len(named) == 1:
        return named[0], others
    able = [game for game in built_in() if _is_declared(scene, game, line)]
    game = able[0] if len(able) == 1 else scene.referee.ask(line, lang=scene.language).game
    return (game, line) if game else None


def _other_game(scene: Scene, line: str) -> tuple[str, str] | None:
    """A built-in game, by its whole name. A library's titles are too often everyday words."""
    ids = {id: id for id in built_in() if id != scene.state.game}
    named, rest = named_in(line, ids, is_word=lambda *_: True)
    return (named[0], rest) if len(named) == 1 else None


def _is_declared(scene: Scene, game: str, line: str) -> bool:
    """Whether the line is, word for word, a fact or an opening move of this game."""
    trial = Scene(scene.referee, scene.rulebooks, Saved(state=State(game, scene.state.players)))
    turn = trial.plan.turn
    read = moves_in(trial, turn, line) if turn else None
    opens = bool(turn and read and read.moves[0].verb == turn.opens)
    return opens or bool(trial.plan.facts and claims_in(trial, line))
