"""Take back the last line and play it again as it should have been: "no wait, she rolled 6"."""

from copy import deepcopy

from referee.conversation import facts
from referee.conversation.context import Context
from referee.conversation.facts import statements
from referee.conversation.facts.claims import claims_in
from referee.conversation.players import everyone
from referee.conversation.reply import Reply
from referee.conversation.rulings import follow_ups
from referee.conversation.rulings.changes import changes_in
from referee.conversation.rulings.roles import keep_apart
from referee.conversation.rulings.wording import opening_length
from referee.conversation.state import Case
from referee.conversation.turn.moves import TypedMove, case_for, move_words, moves_in
from referee.rules.inputs import Flag
from referee.text.phrase import Phrase
from referee.text.utterance import Utterance
from referee.understanding import cues, is_whole
from referee.understanding.lexicon import PEOPLE, Item, kinds

_CORRECTED = Phrase("Corrected.", "C'est corrigé.")
_READ_AS = Phrase("Corrected to: {line}", "Corrigé en : {line}")
_WEAK = ("ok", "okay", "oh", "ah", "bon", "hmm", "um", "er")  # these also open a new line
_SWAPPED = {"number": "number", "option": "option", "argument": "argument"}
_SWAPPED |= dict.fromkeys(PEOPLE, "person")


def handle_correction(ctx: Context, line: Utterance) -> Reply | Utterance | None:
    """Correct the last fact, move or situation. A line that corrects none goes on as a new one."""
    state, length = ctx.state, opening_length(line)
    if not state.game or state.sheet or not _is_correction(line, length):
        return None
    rest = Utterance(line.text[line.tokens[length].start :]) if length else line
    opening = [each.word for each in line.tokens[:length] if each.word.isalpha()]
    is_weak = opening and {*opening} <= {*_WEAK} and not cues.has(rest.tokens, "mistake")
    if is_weak and (state.asked or _stands_alone(ctx, rest)):
        return rest
    if state.asked and not _mends_open_case(ctx, line):
        # With no number to correct, "sorry, 5" can only be the reply.
        is_reply = length and not (state.case and state.case.inputs)
        return rest if is_reply and all(map(str.isdigit, rest.words)) else None
    if not length and _mends_itself(ctx, line):
        return None
    if _was_a_change(ctx) and (
        found := _correct_earlier_move(ctx, line) or _correct_line(ctx, rest)
    ):
        return found
    reply = _correct_case(ctx, state.case, line, rest) if state.case else None
    return reply or (rest if length else None)


def _was_a_change(ctx: Context) -> bool:
    """Whether a fact or a move came after the last situation."""
    undo, case = ctx.conversation.undo, ctx.state.case
    if not undo or ctx.state.asked:
        return False
    line, before = undo[-1]
    return not case or (line == ctx.conversation.opening_line and case == before.case)


def _mends_open_case(ctx: Context, line: Utterance) -> bool:
    """Whether a line corrects what was told, and is no reply to the question that is open."""
    asked, case = ctx.asked("input"), ctx.state.case
    if not (asked and case and case.inputs):
        return False
    input = ctx.inputs_of(case.checker).get(asked.name)
    is_no = line.words[0] in ("no", "non") and input and not isinstance(input.kind, Flag)
    return cues.has(line.tokens, "mistake") or bool(is_no and not ctx.must_reply)


def _mends_itself(ctx: Context, line: Utterance) -> bool:
    """Whether it is a whole situation with a slip of its own: "5, sorry 4, against 3"."""
    situation = ctx.rulebook.understand(line) if line.quantities[2:] else None
    return bool(situation and is_whole(situation, ctx.game))


def _is_correction(line: Utterance, opening: int) -> bool:
    if opening:
        return any(each.word.isalnum() for each in line.tokens[opening:])
    is_replaced = any(
        one.word == "," and other.word in ("not", "pas")
        for one, other in zip(line.tokens, line.tokens[1:], strict=False)
    )
    is_restated = cues.opens(line.tokens, "restating") and "?" not in line.text
    return bool(
        is_restated or (len(line.words) < 16 and (cues.has(line.tokens, "mistake") or is_replaced))
    )


def _stands_alone(ctx: Context, line: Utterance) -> bool:
    """Whether a line is a move, a fact or a follow-up."""
    rules = ctx.config.turn
    read = moves_in(ctx, rules, line) if rules else None
    is_move = read and read.moves[0].verb
    return bool(
        is_move
        or follow_ups.is_follow_up(ctx, line)
        or "?" in line.text
        or (claims_in(ctx, line) and not ctx.state.case)
    )


def _correct_case(ctx: Context, old: Case, line: Utterance, rest: Utterance) -> Reply | None:
    """Put back the facts that its ruling changed, and rule again."""
    if follow_ups.is_new_situation(ctx, old, rest):
        return None
    before, case = ctx.conversation.copy(), deepcopy(old)
    for owner, known in old.before.items():
        ctx.state.facts.setdefault(owner, {}).update(deepcopy(known))
    case.before = {}
    if case.played is not None and (turn := ctx.state.turn) and case.played < len(turn.moves):
        case.move = turn.moves[case.played].split()[0]
    if not (reply := follow_ups.vary(ctx, case, line)):
        ctx.conversation = before
        return None
    kept = statements.note_again(ctx, rest) if not reply.missing else []
    reply.notes = [ctx.say(_CORRECTED), *kept, *reply.notes]
    return reply


def _correct_earlier_move(ctx: Context, line: Utterance) -> Reply | None:
    """Correct a roll of this turn that other moves have followed, if the line names it."""
    rules, turn = ctx.config.turn, ctx.state.turn
    if not (rules and turn) or not kinds(ctx.label(line, move_words(rules))) & {"roll", "recalled"}:
        return None
    for at, move in reversed([*enumerate(turn.moves)]):
        verb, *arguments = move.split()
        said = TypedMove(verb, [each for each in arguments if each not in ("laser", "shield")])
        if case := case_for(ctx, rules.moves[verb], said, Utterance("")):
            case.played, case.roles = (
                at,
                keep_apart({"actor": [turn.player], "rival": everyone(ctx)}),
            )
            found = changes_in(ctx, case, line, [], is_marked=True)
            if found and found.inputs:
                return _correct_case(ctx, case, line, line)
    return None


def _correct_line(ctx: Context, line: Utterance) -> Utterance | None:
    """The last fact or move, with the number, thing or player that this line gives instead."""
    said, before = ctx.conversation.undo[-1]
    rules = ctx.config.turn
    own = facts.fact_words(ctx) | (move_words(rules) if rules and before.turn else {})
    old, new = (ctx.keywords(each, own) for each in (Utterance(said), line))
    is_fact = bool(claims_in(ctx, Utterance(said)))
    if not (is_fact or (rules and moves_in(ctx, rules, Utterance(said)))):
        return None
    named = {each.meaning for each in new if each.kind in ("fact", "verb")}
    if named - {each.meaning for each in old} or cues.has(line.tokens, "also"):
        return None
    pairs = [
        pair for kind in dict.fromkeys(_SWAPPED.values()) if (pair := _swap(old, new, kind, line))
    ]
    if not pairs:
        return None
    for wrong, right in sorted(pairs, key=lambda pair: -pair[0].start):
        said = said[: wrong.start] + right.text + said[wrong.end :]
    ctx.restore(deepcopy(before))
    ctx.corrected = said
    ctx.notes.append(ctx.say(_READ_AS, line=said))
    return Utterance(said)


def _swap(old: list[Item], new: list[Item], kind: str, line: Utterance) -> tuple[Item, Item] | None:
    """The old item of a kind and the new one, if it is clear which they are."""
    had = [each for each in old if _SWAPPED.get(each.kind) == kind]
    places = [at for at, each in enumerate(new) if _SWAPPED.get(each.kind) == kind]
    denied = [new[at].meaning for at in places if at and new[at - 1].kind in ("not", "without")]
    given = [at for at in places if new[at].meaning not in denied]
    if kind == "person":  # only where nothing else is corrected: "I meant 5" is not about me
        is_alone = denied or not kinds(new) & {"number", "option", "argument"}
        given = [at for at in given if is_alone and new[at].kind != "them"][-1:]
    if len(given) != 1:
        return None
    right = new[given[0]]
    had = [each for each in had if each.meaning in denied] or _alike(old, had, new)
    return (had[0], right) if len(had) == 1 and had[0].meaning != right.meaning else None


def _alike(old: list[Item], had: list[Item], new: list[Item]) -> list[Item]:
    """Of several, those beside a player or a fact that the correction names."""
    named = {each.meaning for each in new if each.kind in ("player", "me", "fact")}

    def score(item: Item) -> int:
        at = old.index(item)
        owner = next((each for each in old[:at][::-1] if each.kind in PEOPLE), None)
        return len(named & {each.meaning for each in (owner, *old[at + 1 : at + 2]) if each})

    best = max(map(score, had), default=0)
    return [each for each in had if score(each) == best]
