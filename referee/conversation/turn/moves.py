"""A short natural line as moves of a turn: "I declare 4 and roll 6", "move 3 then land"."""

from dataclasses import dataclass, field

from referee.conversation.lexicon import PEOPLE, Item, Lexicon, kinds, lexicon, telling
from referee.conversation.plan import Move, Role, Turn
from referee.conversation.players import with_newcomers
from referee.conversation.rulings import cases
from referee.conversation.rulings.feeding import feeds_of
from referee.conversation.scene import Scene
from referee.conversation.state import Case
from referee.rules.inputs import Choice

_KINDS = {*PEOPLE, "verb", "argument", "number", "roll", "and", "with", "has", "against", "gain"}
_MOST_REPEATS = 12


@dataclass
class Said:
    verb: str | None  # None: whichever is due
    arguments: list[str] = field(default_factory=list)
    rolls: bool = False  # it ends with "and roll": the referee throws what is missing
    owners: dict[str, Role] = field(default_factory=dict)  # whose an argument was said to be


@dataclass
class Line:
    moves: list[Said]
    subject: Item | None = None
    target: Item | None = None
    is_recalled: bool = False


def words_of(turn: Turn) -> Lexicon:
    own = lexicon("filler", {"": turn.filler}) | lexicon("argument", turn.arguments)
    for verb, move in turn.moves.items():
        presets = {f"{verb} {argument}": said for argument, said in move.presets.items()}
        own |= lexicon("verb", {verb: move.words} | presets)
    return own | lexicon("recalled", {turn.opens: turn.recalled})


def moves_in(scene: Scene, turn: Turn, line: str) -> Line | None:
    """None unless every word is part of a move."""
    items = with_newcomers(scene, telling(scene.scan(line, words_of(turn))))
    read = Line([], is_recalled="recalled" in kinds(items))
    items = [item._replace(kind="verb") if item.kind == "recalled" else item for item in items]
    if "?" in line or not items or not kinds(items) <= _KINDS or items[0].kind in ("with", "and"):
        return None
    for at, item in enumerate(items):
        if item.kind == "verb":
            fits = _add_verb(turn, read, item, _is_joined(line, items, at))
        elif item.kind in ("number", "argument"):
            fits = _add_argument(turn, read, items, at)
        else:
            fits = item.kind not in PEOPLE or _place_person(read, items, at)
        if not fits:
            return None
    if not read.moves or ("has" in kinds(items) and not kinds(items) & {"verb", "roll"}):
        return None
    read.moves[-1].rolls = items[-1].kind == "roll"
    return read


def case_for(scene: Scene, move: Move, said: Said, line: str) -> Case | None:
    """The situation that a move's own checker is to rule on."""
    numbers = [int(each) for each in said.arguments if _is_number(each)]
    if not move.checker or len(numbers) > len(move.numbers):
        return None
    inputs: dict[str, object] = dict(zip(move.numbers, numbers, strict=False))
    roles = {name: feed.role for name, feed in feeds_of(scene, move.checker)}
    choices = {
        option: name
        for name, each in scene.game.checker(move.checker).inputs.items()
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
        if name not in inputs and name not in scene.plan.chosen:
            inputs[name] = scene.throw(1)[0]
            break  # the rival rolls their own
    return cases.case_of(scene, line, move.checker, inputs)


def _is_joined(line: str, items: list[Item], at: int) -> bool:
    """Whether "and", "then" or a comma comes before it, so that it is a move of its own."""
    between = line[items[at - 1].end : items[at].start]
    return items[at - 1].kind == "and" or "," in between or ";" in between


def _is_number(argument: str) -> bool:
    return argument.lstrip("-").isdigit()


def _add_verb(turn: Turn, read: Line, item: Item, is_joined: bool) -> bool:
    verb, *preset = item.value.split()
    last = read.moves[-1] if read.moves else None
    if last and last.verb is None and not read.moves[1:]:
        last.verb, last.arguments = verb, [*preset, *last.arguments]  # "3 and 4 for Fate"
        return verb != turn.opens and not turn.moves[verb].flags  # where the order matters
    if last and last.verb == verb and not last.arguments and not is_joined:
        last.arguments = [*preset]  # "buy a technology"
    else:
        read.moves.append(Said(verb, [*preset]))
    return True


def _add_argument(turn: Turn, read: Line, items: list[Item], at: int) -> bool:
    if not read.moves or ((verb := read.moves[-1].verb) and turn.moves[verb].bare):
        read.moves.append(Said(None))
    item, last = items[at], read.moves[-1]
    is_checked = last.verb and turn.moves[last.verb].checker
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


def _is_subject(read: Line, item: Item) -> bool:
    return item[:2] == read.subject[:2] if read.subject else item.kind == "me"


def _place_person(read: Line, items: list[Item], at: int) -> bool:
    """False where a name upsets the usual order: the player's own die, then the rival's."""
    item, last = items[at], read.moves[-1] if read.moves else None
    if not last and read.subject and item.kind == "me" != read.subject.kind:
        read.target = item  # "Léa m'attaque"
        return bool(items[at + 1 :]) and items[at + 1].start - item.end == 1
    if not last:
        is_same = not read.subject or read.subject[:2] == item[:2]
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
