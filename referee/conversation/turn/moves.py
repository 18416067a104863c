"""Parse a line into moves of a turn: "I declare 4 and roll 6", "move 3 then land"."""

from msgspec import Struct

from referee.conversation.config import Move, Role, TurnRules
from referee.conversation.context import Context
from referee.conversation.players import with_new_names
from referee.conversation.rulings import cases
from referee.conversation.rulings.inputs_from_state import feeds_of
from referee.conversation.state import Case
from referee.rules.inputs import Choice
from referee.text.utterance import Utterance
from referee.understanding.lexicon import PEOPLE, Item, Lexicon, kinds, lexicon

_KINDS = {*PEOPLE, "verb", "argument", "number", "roll", "and", "with", "has", "against", "gain"}
_MOST_REPEATS = 12


class TypedMove(Struct):
    verb: str | None  # None: whichever the turn waits for
    arguments: list[str] = []
    rolls: bool = False  # it ends with "and roll": the referee throws what is missing
    owners: dict[str, Role] = {}  # whose an argument was said to be


class TypedMoves(Struct):
    moves: list[TypedMove]
    subject: Item | None = None
    target: Item | None = None
    is_recalled: bool = False  # it is in the past tense, so it may be only a question


def move_words(rules: TurnRules) -> Lexicon:
    own = lexicon("filler", {"": rules.filler}) | lexicon("argument", rules.arguments)
    for verb, move in rules.moves.items():
        presets = {f"{verb} {argument}": said for argument, said in move.presets.items()}
        own |= lexicon("verb", {verb: move.words} | presets)
    return own | lexicon("recalled", {rules.opens: rules.recalled})


def moves_in(ctx: Context, rules: TurnRules, line: Utterance) -> TypedMoves | None:
    """The moves of a line. None unless every word is part of one."""
    items = with_new_names(ctx, ctx.keywords(line, move_words(rules)))
    read = TypedMoves([], is_recalled="recalled" in kinds(items))
    items = [item._replace(kind="verb") if item.kind == "recalled" else item for item in items]
    if (
        "?" in line.text
        or not items
        or not kinds(items) <= _KINDS
        or items[0].kind in ("with", "and")
    ):
        return None
    for at, item in enumerate(items):
        if item.kind == "verb":
            fits = _add_verb(rules, read, item, _is_joined(line, items, at))
        elif item.kind in ("number", "argument"):
            fits = _add_argument(rules, read, items, at)
        else:
            fits = item.kind not in PEOPLE or _place_person(read, items, at)
        if not fits:
            return None
    if not read.moves or ("has" in kinds(items) and not kinds(items) & {"verb", "roll"}):
        return None
    read.moves[-1].rolls = items[-1].kind == "roll"
    return read


def case_for(ctx: Context, move: Move, said: TypedMove, line: Utterance | None) -> Case | None:
    """The case for a move's own checker. None if it has none, or the arguments do not fit it."""
    numbers = [int(each) for each in said.arguments if _is_number(each)]
    if not move.checker or len(numbers) > len(move.numbers):
        return None
    inputs: dict[str, object] = dict(zip(move.numbers, numbers, strict=False))
    roles = {name: feed.role for name, feed in feeds_of(ctx, move.checker)}
    choices = {
        option: name
        for name, each in ctx.inputs_of(move.checker).items()
        for option in (each.kind.options if isinstance(each.kind, Choice) else ())
    }
    for word in (each for each in said.arguments if not _is_number(each)):
        flag = move.flags.get(word)
        if flag and said.owners.get(word, roles.get(flag)) == roles.get(flag):
            inputs[flag] = True
        elif word in choices:
            inputs[choices[word]] = word
        else:
            return None
    for name in move.numbers if said.rolls else ():
        if name not in inputs and name not in ctx.config.never_rolled:
            inputs[name] = ctx.throw(1)[0]
            break  # the rival rolls their own
    return cases.new_case(ctx, line, move.checker, inputs)


def _is_joined(line: Utterance, items: list[Item], at: int) -> bool:
    """Whether "and", "then" or a comma comes before an item, which then starts a new move."""
    between = line.text[items[at - 1].end : items[at].start]
    return items[at - 1].kind == "and" or "," in between or ";" in between


def _is_number(argument: str) -> bool:
    return argument.lstrip("-").isdigit()


def _add_verb(rules: TurnRules, read: TypedMoves, item: Item, is_joined: bool) -> bool:
    """Start a move, or name the one whose arguments came first. False if that makes no sense."""
    verb, *preset = item.value.split()
    last = read.moves[-1] if read.moves else None
    if last and last.verb is None and not read.moves[1:]:
        last.verb, last.arguments = verb, [*preset, *last.arguments]  # "3 and 4 for Fate"
        return verb != rules.opens and not rules.moves[verb].flags  # where the order matters
    if last and last.verb == verb and not last.arguments and not is_joined:
        last.arguments = [*preset]  # "buy a technology"
    else:
        read.moves.append(TypedMove(verb, [*preset]))
    return True


def _add_argument(rules: TurnRules, read: TypedMoves, items: list[Item], at: int) -> bool:
    """Give a number or a word to the last move. False if it is repeated too often."""
    if not read.moves or ((verb := read.moves[-1].verb) and rules.moves[verb].bare):
        read.moves.append(TypedMove(None))
    item, last = items[at], read.moves[-1]
    is_checked = last.verb and rules.moves[last.verb].checker
    if item.kind == "argument" and at and items[at - 1].kind == "number" and not is_checked:
        count = items[at - 1].number  # "2 red"
        last.arguments[-1:] = [item.value] * min(count, _MOST_REPEATS)
        return 0 < count <= _MOST_REPEATS
    last.arguments.append(item.value)
    people = [each for each in items[:at] if each.kind in PEOPLE]
    if people or "with" in kinds(items[:at]):
        last.owners[item.value] = (
            "rival" if people and not _is_subject(read, people[-1]) else "actor"
        )
    return True


def _is_subject(read: TypedMoves, item: Item) -> bool:
    return item.meaning == read.subject[:2] if read.subject else item.kind == "me"


def _place_person(read: TypedMoves, items: list[Item], at: int) -> bool:
    """Note the subject or the target. False if the dice are not the player's, then the rival's."""
    item, last = items[at], read.moves[-1] if read.moves else None
    if not last and read.subject and item.kind == "me" != read.subject.kind:
        read.target = item  # "Léa m'attaque"
        return bool(items[at + 1 :]) and items[at + 1].start - item.end == 1
    if not last:
        is_same = not read.subject or read.subject.meaning == item[:2]
        read.subject = item
        return is_same
    numbers = sum(_is_number(each) for each in last.arguments)
    after = items[at + 1].kind if items[at + 1 :] else ""
    is_object = item.kind == "player" and items[at - 1].kind == "verb"
    if _is_subject(read, item) and not is_object:
        return not (read.target and numbers == 1 and after in ("number", "roll"))
    if item.kind == "player" or not read.target:
        read.target = item
    return numbers > 0 or (items[at - 1].kind == "verb" and after != "roll")
