"""Looking back: the state, the log, "why?", "more" and "undo"."""

from msgspec.structs import replace

from referee.conversation import players
from referee.conversation.kept import facts
from referee.conversation.reply import Reply
from referee.conversation.scene import Scene
from referee.conversation.state import TABLE
from referee.conversation.turn import turns
from referee.text.phrase import Phrase

_AT_A_TIME = 2  # citations, for each "more"
_LOGGED = 20

_NO_GAME = Phrase("No game is chosen yet.", "Aucun jeu n'est encore choisi.")
_NOTHING_KEPT = Phrase("Nothing is kept yet.", "Rien n'est encore noté.")
_TO_PLAY = Phrase("To play", "Au tour de")
_MOVES = Phrase("Moves", "Coups")
_LOG = Phrase("The last {count:line|lines}:", "Journal, {count:ligne|lignes} :")
_EMPTY_LOG = Phrase("Nothing has been said yet.", "Rien n'a encore été dit.")
_NO_ANSWER = Phrase("There is no answer to go back to.", "Il n'y a pas de réponse à reprendre.")
_NO_MORE = Phrase("That is all I have on it.", "C'est tout ce que j'ai là-dessus.")
_MORE = Phrase("More on this:", "La suite :")
_UNDONE = Phrase("Undone: {line}", "Annulé : {line}")
_NO_UNDO = Phrase("There is nothing to undo.", "Il n'y a rien à annuler.")


def state(scene: Scene) -> Reply:
    held = scene.state
    rows = [
        (scene.called(owner), facts.summary(scene, owner))
        for owner in (*held.players, TABLE)
        if facts.summary(scene, owner)
    ]
    if held.active:
        rows.append((_TO_PLAY[scene.language], scene.called(held.active)))
    if held.turn and turns.standing(scene):
        rows.append((_MOVES[scene.language], "; ".join(held.turn.moves)))
    said = [f"{scene.rulebook.name.rstrip('.')}." if held.game else _NO_GAME[scene.language]]
    if held.players:
        said.append(players.seated(scene))
    elif not rows and scene.plan.facts:
        said.append(_NOTHING_KEPT[scene.language])
    return Reply(message=" ".join(said), rows=rows)


def log(scene: Scene, count: int | None) -> Reply:
    entries = list(enumerate(scene.saved.log, 1))[-(count or _LOGGED) :]
    rows = [(str(at), f"{line}\n→ {said}" if said else line) for at, (line, said) in entries]
    return Reply(message=scene.say(_LOG if rows else _EMPTY_LOG, count=len(rows)), rows=rows)


def why(scene: Scene) -> Reply:
    last = scene.saved.last or scene.refuse(_NO_ANSWER)
    assert last.answer
    if last.answer.ruling:
        scene.saved.shown = max(scene.saved.shown, len(last.answer.citations))
    each = {player: replace(reply, detail="whole") for player, reply in last.each.items()}
    return Reply(
        answer=last.answer,
        message=last.message,
        taken=last.taken,
        each=each,
        detail="whole" if last.answer.ruling else "usual",
    )


def more(scene: Scene) -> Reply:
    """The other passages of the last answer, then those around the first."""
    last, shown = scene.saved.last or scene.refuse(_NO_ANSWER), scene.saved.shown
    assert last.answer
    cited = list(last.answer.citations)
    if cited and last.answer.game:
        near = scene.referee.show(last.answer.game, cited[0].id, around=2, lang=scene.language)
        cited = [*{each.id: each for each in (*cited, *near.after, *near.before)}.values()]
    if not (batch := cited[shown : shown + _AT_A_TIME]):
        return Reply(message=_NO_MORE[scene.language])
    scene.saved.shown += len(batch)
    answer = replace(last.answer, status="passages", ruling=None, understood=None, citations=batch)
    answer = replace(answer, message=_MORE[scene.language], missing=[], prompts={}, caveats=[])
    return Reply(answer=answer, detail="whole")


def undo(scene: Scene) -> Reply:
    line, before = scene.saved.undo.pop() if scene.saved.undo else scene.refuse(_NO_UNDO)
    before.asked = before.case = None
    if before.turn and not before.turn.moves:
        before.turn = None
    scene.restore(before)
    scene.saved.last = None
    return Reply(message=scene.say(_UNDONE, line=line), rows=state(scene).rows)
