"""The commands that look back: "state", "log", "why", "more" and "undo"."""

import re

from msgspec.structs import replace

from referee.answering.answer import Citation, distinct
from referee.answering.rulebook import Rulebook
from referee.conversation import facts, players
from referee.conversation.context import Context
from referee.conversation.reply import Reply
from referee.conversation.state import TABLE
from referee.conversation.turn import turns
from referee.text.phrase import Phrase
from referee.text.words import Language

_AT_A_TIME = 2  # citations, for each "more"
_AROUND = 2  # passages on each side of the first, that "more" goes on to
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


def show_state(ctx: Context) -> Reply:
    state = ctx.state
    summaries = {owner: facts.summary(ctx, owner) for owner in (*state.players, TABLE)}
    rows = [(ctx.name_of(owner), text) for owner, text in summaries.items() if text]
    if state.active:
        rows.append((ctx.say(_TO_PLAY), ctx.name_of(state.active)))
    if state.turn and turns.status(ctx):
        rows.append((ctx.say(_MOVES), "; ".join(state.turn.moves)))
    said = [f"{ctx.rulebook.name.rstrip('.')}." if state.game else ctx.say(_NO_GAME)]
    if state.players:
        said.append(players.describe_players(ctx))
    elif not rows and ctx.config.facts:
        said.append(ctx.say(_NOTHING_KEPT))
    return Reply(message=" ".join(said), rows=rows)


def show_log(ctx: Context, count: str) -> Reply | None:
    if not re.fullmatch("[0-9]{0,6}", count):
        return None
    entries = list(enumerate(ctx.conversation.log, 1))[-(int(count or 0) or _LOGGED) :]
    rows = [(str(at), f"{line}\n→ {said}" if said else line) for at, (line, said) in entries]
    return Reply(message=ctx.say(_LOG if rows else _EMPTY_LOG, count=len(rows)), rows=rows)


def why(ctx: Context) -> Reply:
    """Give the last answer again, with all its steps and passages."""
    last = ctx.conversation.last or ctx.refuse(_NO_ANSWER)
    assert last.answer
    if last.answer.ruling:
        ctx.conversation.shown = max(ctx.conversation.shown, len(last.answer.citations))
    each = {player: replace(reply, detail="whole") for player, reply in last.each.items()}
    reply = Reply(answer=last.answer, message=last.message, taken=last.taken, each=each)
    return replace(reply, detail="whole") if last.answer.ruling else reply


def more(ctx: Context) -> Reply:
    """Give the other passages of the last answer, then those around the first."""
    last, shown = ctx.conversation.last or ctx.refuse(_NO_ANSWER), ctx.conversation.shown
    assert last.answer
    cited = list(last.answer.citations)
    if cited and last.answer.game:
        near = _neighbours(ctx.rulebooks.named(last.answer.game), cited[0].id, ctx.language)
        cited = distinct(cited + near)
    if not (batch := cited[shown : shown + _AT_A_TIME]):
        return Reply(message=ctx.say(_NO_MORE))
    ctx.conversation.shown += len(batch)
    answer = replace(last.answer, status="passages", ruling=None, understood=None, citations=batch)
    answer = replace(answer, message=ctx.say(_MORE), missing=[], prompts={}, caveats=[])
    return Reply(answer=answer, detail="whole")


def undo(ctx: Context) -> Reply:
    *earlier, (line, before) = ctx.conversation.undo or ctx.refuse(_NO_UNDO)
    before.asked = before.case = None
    if before.turn and not before.turn.moves:
        before.turn = None
    ctx.restore(before)
    ctx.conversation.undo, ctx.conversation.last = earlier, None
    return Reply(message=ctx.say(_UNDONE, line=line), rows=show_state(ctx).rows)


def _neighbours(rulebook: Rulebook, passage: str, language: Language) -> list[Citation]:
    """The passages after this one in its file, then those before it."""
    if not (entry := rulebook.index.with_id(passage)) or not entry.file:
        return []
    around = rulebook.index.around(entry.number, _AROUND)
    near = sorted(around, key=lambda each: each.number < entry.number)
    return [rulebook.cite(each, language) for each in near if each.file == entry.file]
