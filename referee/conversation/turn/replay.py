"""Play a move: add it to those before it, and have the turn's checker replay them all."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from referee.answering.answer import Answer, distinct
from referee.conversation import facts
from referee.conversation.context import Context
from referee.conversation.reply import Refused, Reply
from referee.conversation.rulings.effects import keep_result
from referee.conversation.state import TABLE, Case
from referee.rules.inputs import Choice, Kind, Whole
from referee.rules.ruling import Ruling
from referee.text.phrase import Phrase
from referee.text.utterance import Utterance
from referee.understanding.lexicon import PEOPLE, kinds, lexicon, numbers_in

_TO_SET = Phrase(
    " Give it once with `referee set {game} {name}=…`, then play the move again.",
    " Donnez-le une fois avec `referee set {game} {name}=…`, puis rejouez ce coup.",
)
_NO_DIE = Phrase("Your last move had no die to roll again.", "Votre dernier coup n'a pas de dé.")
_WHICH_DIE = Phrase(
    "Say which die: “reroll the first” or “reroll the second”, with what it gives.",
    "Dites quel dé : « relance le premier » ou « relance le second », avec son résultat.",
)
_SAID_SINCE = Phrase(
    "That roll changed what you have told me since. “undo” that, then roll again.",
    "Ce jet a changé ce que vous m'avez dit depuis. Tapez « défaire », puis relancez.",
)
_ASSUMED = Phrase(
    "{facts}, as at the start of a game. Correct it in plain words.",
    "{facts}, comme en début de partie. Corrigez-le en toutes lettres.",
)
_ORDINALS = lexicon("ordinal", {"0": "first, premier", "1": "second, deuxieme"})


def awaited_move(ctx: Context) -> str | None:
    """The move that the turn waits for, such as the Fate roll after a landing."""
    turn = ctx.state.turn
    return turn.result.get("waiting") if turn else None


def is_under_way(ctx: Context) -> bool:
    """Whether a turn has begun, and has actions left or waits for a move."""
    turn = ctx.state.turn
    return bool(turn and turn.moves and (turn.result["actions"] or awaited_move(ctx)))


def handle_reroll(ctx: Context, line: Utterance) -> Reply | None:
    """Roll the last move's die again, if that is what the line says: "reroll 5"."""
    rules = ctx.config.turn
    if not (rules and ctx.state.turn) or "?" in line.text:
        return None
    items = ctx.keywords(line, _ORDINALS | lexicon("again", rules.again))
    numbers = numbers_in(items)
    allowed = {"again", "ordinal", "number", *PEOPLE, "roll", "and", "with"}
    if "again" not in kinds(items) or not kinds(items) <= allowed or numbers[1:]:
        return None
    verb, *arguments = (ctx.state.turn.moves or [rules.closes])[-1].split()
    dice = rules.moves[verb].dice or ctx.refuse(_NO_DIE)
    picked = [dice[item.number] for item in items if item.kind == "ordinal" and dice[1:]]
    place = picked[0] if picked else ctx.refuse(_WHICH_DIE) if dice[1:] else dice[0]
    if Replay(ctx).is_corrected_since():
        ctx.refuse(_SAID_SINCE)
    arguments[place] += f">{(numbers or ctx.throw(1))[0]}"
    ctx.state.case = ctx.state.asked = None
    return Replay(ctx).play(" ".join([verb, *arguments]), kept=-1)


class Replay:
    """The turn that is under way, and the checker that replays it."""

    def __init__(self, ctx: Context) -> None:
        assert ctx.config.turn and ctx.state.turn
        self.ctx, self.rules, self.turn = ctx, ctx.config.turn, ctx.state.turn

    def play(
        self,
        move: str,
        kept: int | None = None,
        with_outcome: bool = True,
        later: Sequence[str] = (),
    ) -> Reply:
        """Play a move after the first `kept`, or all, and then the `later` ones again.

        `with_outcome` leads with what came of it.
        """
        ctx, rules, turn = self.ctx, self.rules, self.turn
        moves = [*self._moves_so_far(kept), move, *later]
        answer, ruling = self._rule_on_last(moves, with_outcome)
        turn.moves, turn.result = moves, ruling.result
        notes = []
        for name in rules.sets:
            notes += keep_result(ctx, TABLE, name, turn.result[name] or None)
        new = {name: turn.result[name] for name in rules.facts}
        old = {name: ctx.state.fact(turn.player, name) for name in new}
        if changed := [name for name in new if (new[name] or None) != (old[name] or None)]:
            for name in changed:
                facts.put(ctx, turn.player, name, new[name])
            told = facts.summary(ctx, turn.player, changed)
            told = told if moves[1:] else ctx.say(_ASSUMED, facts=told)
            notes.append(ctx.with_name(turn.player, told))
        added = rules.moves[move.split()[0]].adds
        if added and isinstance(count := ctx.state.fact(turn.player, added), int):
            notes += keep_result(ctx, turn.player, added, count + 1)
        if not rules.moves[move.split()[0]].checker:
            ctx.state.case = ctx.state.topic = ctx.state.asked = None
        return Reply(answer=answer, notes=notes, detail="brief")

    def play_ruled(self, verb: str, ruling: Ruling, case: Case) -> list[str]:
        """Play a move whose own checker has just ruled. Extends its steps, and gives notes."""
        awaited = awaited_move(self.ctx)
        move, at = self._written(verb, ruling.assumed | ruling.inputs), case.played
        later = [] if at is None else self.turn.moves[at + 1 :]  # it corrects an earlier move
        played = self.play(move, at, with_outcome=False, later=later)
        case.played = len(self.turn.moves) - len(later) - 1
        assert played.answer and played.answer.ruling
        told = {step.text for step in ruling.steps} | {ruling.verdict}
        ruling.steps += [step for step in played.answer.ruling.steps if step.text not in told]
        is_waiting = awaited_move(self.ctx) not in (None, awaited)
        return [*played.notes, played.headline] if is_waiting or later else played.notes

    def refuse_if_never_legal(self, verb: str) -> None:
        """Refuse a move that no roll would make legal, before its dice are asked for."""
        inputs = self.ctx.inputs_of(self.rules.moves[verb].checker or "")
        best = {name: _best_value(each.kind) for name, each in inputs.items()}
        self._rule_on_last([*self._moves_so_far(), self._written(verb, best)])

    def is_corrected_since(self) -> bool:
        """Whether a fact that the last move changed was then corrected, so the move must stand."""
        turn, earlier = self.turn, self._replay(self.turn.moves[:-1]).ruling
        assert earlier
        return any(
            self.ctx.state.fact(turn.player, name) not in (None, turn.result[name])
            for name in self.rules.facts
            if earlier.result[name] != turn.result[name]
        )

    def _written(self, verb: str, inputs: Mapping[str, object]) -> str:
        """A move in the turn's notation, from the inputs of its own checker."""
        form = self.rules.moves[verb].written
        return " ".join(Phrase(form, form).say("en", **inputs).split())

    def _moves_so_far(self, kept: int | None = None) -> list[str]:
        """The moves that were played, then one for each fact that the player has stated since."""
        turn, moves = self.turn, self.turn.moves[:kept]
        for name, verb in self.rules.facts.items():
            value = self.ctx.state.fact(turn.player, name)
            if value is not None and value != turn.result.get(name, turn.start.get(name)):
                said = value if isinstance(value, list) else [str(value)]
                moves.append(" ".join([verb, *said]))
        return moves

    def _replay(self, moves: list[str]) -> Answer:
        return self.ctx.rule(self.rules.checker, {"moves": "; ".join(moves), **self.turn.start})

    def _rule_on_last(self, moves: list[str], with_outcome: bool = False) -> tuple[Answer, Ruling]:
        """The answer on the last move alone, and its ruling. An illegal move is refused."""
        earlier, answer = self._replay(moves[:-1]).ruling, self._replay(moves)
        if answer.missing and answer.message:  # a number that the text has lost
            answer.message += self.ctx.say(_TO_SET, game=answer.game, name=answer.missing[0])
        if not (answer.ruling and earlier):
            answer = replace(answer, status="invalid", understood=None, missing=[], prompts={})
            raise Refused(Reply(answer=answer))
        ruling, is_allowed = answer.ruling, answer.ruling.result["allowed"]
        first = len(earlier.steps) if moves[:-1] else 0
        if with_outcome and is_allowed and (at := ruling.result["outcome"]) is not None:
            ruling.verdict = f"{ruling.steps.pop(at).text} {ruling.verdict}"
        # A legal move's last step counts the actions left, as the verdict does.
        ruling.steps = ruling.steps[first : -1 if is_allowed else None]
        ruling.caveats = [each for each in ruling.caveats if each not in earlier.caveats]
        used = {step.rule for step in ruling.steps}
        cited = [each for each in answer.citations if used & {*each.rules}]
        answer.citations = cited if is_allowed and cited else distinct(answer.citations[:1] + cited)
        if not is_allowed:
            raise Refused(Reply(answer=answer, detail="brief"))
        return answer, ruling


def _best_value(kind: Kind) -> object:
    if isinstance(kind, Whole):
        return kind.high
    return kind.options[0] if isinstance(kind, Choice) else False
