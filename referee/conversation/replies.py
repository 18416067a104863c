"""Handle the reply to an open question about a situation, or about which game is meant.

Each handler gives None for a line that is no reply, which is then read as a new line.
"""

from contextlib import suppress

from msgspec.structs import replace

from referee.answering import game_choice
from referee.conversation import facts, players
from referee.conversation.context import Context
from referee.conversation.facts import drawings
from referee.conversation.facts.claims import claims_in
from referee.conversation.facts.consequences import apply_consequences
from referee.conversation.reply import Reply
from referee.conversation.rulings import cases, follow_ups, shorthand
from referee.conversation.rulings.changes import Changes, changes_in
from referee.conversation.rulings.inputs_from_state import personal_feeds
from referee.conversation.rulings.roles import is_duel, keep_apart
from referee.conversation.rulings.values import ask_again
from referee.conversation.state import Case, OpenQuestion
from referee.conversation.turn.moves import move_words
from referee.rules.inputs import Flag, FreeText, Input, Many, Whole, Written, WrongValue
from referee.text.phrase import Phrase
from referee.text.utterance import Utterance
from referee.text.words import words
from referee.understanding import frame_of, tag
from referee.understanding.lexicon import kinds
from referee.understanding.replies import is_listing, is_short, option_named, read_reply

_NO_REPLY = Phrase(
    "That does not answer the question; “cancel” drops it.",
    "Cela ne répond pas à la question ; « annuler » l'abandonne.",
)


def handle_input_reply(ctx: Context, line: Utterance) -> Reply | None:
    """Give the situation the input that was asked for, and any other that the reply changes."""
    asked, case = ctx.asked("input"), ctx.state.case
    if not (asked and case):
        return None
    input = ctx.game.input(ctx.game.checker(case.checker), asked.name)
    if not input or (not ctx.must_reply and _is_no_reply(ctx, case, asked, line)):
        return None
    if changes := _changes(ctx, case, asked, input, line):
        case.is_what_if |= "?" in line.text and follow_ups.is_follow_up(ctx, line)
        ask_again(case, line)
        return give(ctx, changes)
    may_be_long = (
        _is_notation(input)
        or (isinstance(input.kind, Many) and is_listing(line))
        or option_named(line, ctx.game, input)
    )
    is_fit = (may_be_long or is_short(line)) and _fits(ctx, case, input, line)
    if ctx.must_reply or is_fit or (is_short(line) and not _is_of_the_game(ctx, line)):
        return give(ctx, Changes({asked.name: value_of(ctx, case.checker, input, line)}))
    return None


def handle_role_reply(ctx: Context, line: Utterance) -> Reply | None:
    """Give the role that was asked about to the player who is named."""
    asked, case = ctx.asked("role"), ctx.state.case
    if not (asked and case and (name := players.player_named(ctx, line, asked.options))):
        return None
    case.roles = keep_apart(case.roles | {"rival" if asked.name == "rival" else "actor": [name]})
    return cases.resolve(ctx, case)


def handle_which_input_reply(ctx: Context, line: Utterance) -> Reply | None:
    """Give the numbers of an unclear follow-up to the input that is picked."""
    asked, case = ctx.asked("which"), ctx.state.case
    if not (asked and case and (name := _input_picked(ctx, case, asked, line))):
        return None
    is_list = isinstance(ctx.inputs_of(case.checker)[name].kind, Many)
    value = asked.numbers if is_list or asked.numbers[1:] else asked.numbers[0]
    return follow_ups.apply_changes(ctx, case, Changes({name: value}))


def handle_game_reply(ctx: Context, line: Utterance) -> Utterance | None:
    """Switch to the game that is named, and pass on the line that needed one."""
    asked = ctx.asked("game")
    if not (asked and line.text and (ctx.must_reply or is_short(line))):
        return None
    ctx.state.asked = None
    ctx.switch_to(ctx.rulebooks.named(game_choice.named_in_reply(ctx.rulebooks, line)).id)
    return Utterance(asked.lines[0])


def refuse_unreadable_reply(ctx: Context, line: Utterance) -> None:
    """A short line that nothing could read must not be looked up, and drop the open question."""
    is_new = shorthand.is_complete(ctx, line) or _is_of_the_game(ctx, line)
    if ctx.state.asked and is_short(line) and not is_new:
        ctx.refuse(_NO_REPLY)


def _is_of_the_game(ctx: Context, line: Utterance) -> bool:
    """Whether a line names a move, or something that the open question is not about."""
    case, rules = ctx.state.case, ctx.config.turn
    if not ctx.state.game:
        return False
    if rules and "verb" in kinds(ctx.label(line, move_words(rules))):
        return True
    frame = frame_of(ctx.game, case.checker) if case else None
    if frame and case and ctx.game.checker(case.checker).origin == "built_in":
        return any(
            each.things and not each.things & frame.things for each in tag(line, ctx.game).tokens
        )
    words = [item.text for item in ctx.keywords(line) if item.kind == "unknown"]
    return len(words) > 1


def value_of(ctx: Context, checker: str, input: Input, line: Utterance) -> object:
    """A reply as an input's value. A program's reply never names a file to read."""
    if _is_notation(input) and line.text[:1] == "@" and not ctx.must_reply:
        return drawings.read_file(ctx, line.text[1:])
    return read_reply(line, ctx.game, checker, input, ctx.player_names, lenient=ctx.must_reply)


def give(ctx: Context, changes: Changes) -> Reply:
    """Answer the open question, and rule again. A player's own number is kept as a fact."""
    asked, case = ctx.state.asked, ctx.state.case
    assert asked and case
    follow_ups.drop_outdated(ctx, case, changes.inputs)
    player = asked.player or players.only_one(case.roles.get("actor", []))
    for name, value in changes.inputs.items():
        if player and not case.is_what_if and _keep_as_fact(ctx, case, player, name, value):
            continue
        if case.by_player is not None and asked.player and name not in ctx.config.everybody.shared:
            case.by_player.setdefault(asked.player, {})[name] = value
        else:
            case.inputs[name] = value
    return follow_ups.apply_changes(ctx, case, replace(changes, inputs={}))


def _is_notation(input: Input) -> bool:
    """Whether an input is written in a game's own notation, and so may be long or in a file."""
    return isinstance(input.kind, Written) and not isinstance(input.kind, FreeText)


def _is_no_reply(ctx: Context, case: Case, asked: OpenQuestion, line: Utterance) -> bool:
    """Whether the line is a new shot, a drawing or a fact, or speaks of the wrong player."""
    if shorthand.is_complete(ctx, line) or drawings.split_head(ctx, line)[0]:
        return True
    if "?" not in line.text and claims_in(ctx, line):
        return True
    concerned = _concerned(ctx, case, asked)
    return bool(concerned) and players.names_another(ctx, line, concerned)


def _concerned(ctx: Context, case: Case, asked: OpenQuestion) -> list[str]:
    """The players whom the reply may speak of, where it matters."""
    if asked.player:
        return [asked.player]
    if is_duel(ctx, case.checker):
        return [*case.roles["actor"], *case.roles["rival"]]
    return case.roles["actor"] if asked.name in personal_feeds(ctx, case.checker) else []


def _changes(
    ctx: Context, case: Case, asked: OpenQuestion, input: Input, line: Utterance
) -> Changes | None:
    """What a reply changes, unless it is better read as the bare value that was asked for."""
    if isinstance(input.kind, Written) or "+" in line.text or option_named(line, ctx.game, input):
        return None
    changes = changes_in(ctx, case, line, asked.options)
    if not changes or changes.is_empty:
        return None
    if ctx.must_reply and (changes.candidates or input.name not in changes.inputs):
        return None
    is_lost_number = input.name not in ctx.inputs_of(case.checker)
    is_bare = isinstance(input.kind, Flag) or is_lost_number
    return None if is_bare and (changes.candidates or _fits(ctx, case, input, line)) else changes


def _fits(ctx: Context, case: Case, input: Input, line: Utterance) -> bool:
    try:
        input.kind.read(value_of(ctx, case.checker, input, line))
    except WrongValue:
        return False
    return True


def _keep_as_fact(ctx: Context, case: Case, player: str, name: str, value: object) -> bool:
    """Keep an input as the player's fact, so that nobody says it twice. False if it is none."""
    feed = personal_feeds(ctx, case.checker).get(name)
    if feed and not feed.has and ctx.state.fact(player, feed.fact) is None:
        with suppress(WrongValue):
            if isinstance(kind := facts.kind_of(ctx, feed.fact), Whole | Written):
                facts.put(ctx, player, feed.fact, kind.read(value))
                apply_consequences(ctx, {player: {feed.fact: None}})
                return True
    return False


def _input_picked(ctx: Context, case: Case, asked: OpenQuestion, line: Utterance) -> str | None:
    """The input that a reply picks: by its number, by whose it is, or by a word of its label."""
    items = ctx.keywords(line)
    if kinds(items) == {"number"}:
        return dict(enumerate(asked.options, 1)).get(items[0].number)
    if not is_short(line):
        return None
    changes = changes_in(ctx, case, Utterance(f"{line.text} {asked.numbers[0]}"), [])
    if changes and len(changes.inputs) == 1 and changes.inputs.keys() <= {*asked.options}:
        return next(iter(changes.inputs))
    typed = {word for item in items for word in words(item.text)}
    labels = {name: ctx.game.label(case.checker, name, ctx.language) for name in asked.options}
    picked = [name for name, label in labels.items() if typed and typed <= {*words(label)}]
    return picked[0] if len(picked) == 1 else None
