"""Switch to the game that a line names, or choose one from its words if none is being played."""

import re
from contextlib import suppress

from referee.conversation.commands import look_back
from referee.conversation.context import Context
from referee.conversation.facts.claims import claims_in
from referee.conversation.reply import Reply
from referee.conversation.state import Conversation, State
from referee.conversation.turn.moves import moves_in
from referee.errors import UsageError
from referee.games import built_in
from referee.text.phrase import Phrase
from referee.text.utterance import Utterance
from referee.understanding.which_game import games_named

_IN = re.compile(r"^(in|at|for|à|au|dans|pour|en) ", re.IGNORECASE)
_PLAYING = Phrase("The game is now {game}.", "Le jeu est maintenant {game}.")


def handle_game_name(ctx: Context, line: Utterance) -> Reply | Utterance | None:
    """Switch game if need be, and pass on the rest of the line. A name alone shows the state."""
    if not (found := _leading_name(ctx, line) or _game_within(ctx, line)):
        return None
    game, rest = found
    is_new = game != ctx.state.game
    ctx.switch_to(game)
    if not rest.words:
        return look_back.show_state(ctx)
    if is_new:
        ctx.notes.append(ctx.say(_PLAYING, game=ctx.rulebook.name.rstrip(".")))
    return rest


def _leading_name(ctx: Context, line: Utterance) -> tuple[str, Utterance] | None:
    """The game and the rest of the line, in "risk, ..." or "in Spyrium: ..."."""
    head, *rest = re.split("[,:]", line.text, maxsplit=1)
    for name in dict.fromkeys((head.strip(), _IN.sub("", head).strip())):
        with suppress(UsageError):
            id = ctx.rulebooks.named(name).id
            if id in built_in() or not ctx.is_game_word(name):
                return id, Utterance("".join(rest).strip())
    return None


def _game_within(ctx: Context, line: Utterance) -> tuple[str, Utterance] | None:
    """The game that is named anywhere in the line, or that its words point to."""
    if ctx.state.game:  # only a built-in game's exact name: other titles are often everyday words
        others = {id: id for id in built_in() if id != ctx.state.game}
        named, rest = games_named(line, others, is_word=lambda *_: True)
    else:
        named, rest = games_named(line, ctx.rulebooks.spoken_names())
    if len(named) == 1:
        return named[0], rest
    if ctx.state.game:
        return None
    fitting = [game for game in built_in() if _is_fact_or_opening(ctx, game, line)]
    game = fitting[0] if len(fitting) == 1 else ctx.look_up(line).game
    return (game, line) if game else None


def _is_fact_or_opening(ctx: Context, game: str, line: Utterance) -> bool:
    """Whether the line is, word for word, a fact or an opening move of this game."""
    trial = Context(ctx.rulebooks, Conversation(state=State(game, ctx.state.players)))
    rules = trial.config.turn
    if rules and (typed := moves_in(trial, rules, line)) and typed.moves[0].verb == rules.opens:
        return True
    return bool(trial.config.facts and claims_in(trial, line))
