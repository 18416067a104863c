"""A short natural line as moves of a turn: "I declare 4 and roll 6", "move 3 then land"."""

from dataclasses import dataclass, field

from referee.table.lexicon import PEOPLE, Item, Lexicon, kinds, lexicon, telling
from referee.table.plan import Turn
from referee.table.scene import Scene

_KINDS = {*PEOPLE, "verb", "argument", "number", "roll", "and", "with", "has", "against", "gain"}
_MOST_REPEATS = 12


@dataclass
class Said:
    verb: str | None  # None: whichever is due
    arguments: list[str] = field(default_factory=list)
    rolls: bool = False  # it ends with "and roll": the referee throws what is missing


@dataclass
class Line:
    moves: list[Said]
    subject: Item | None
    target: Item | None
    is_recalled: bool


def words_of(turn: Turn) -> Lexicon:
    own = lexicon("filler", {"": turn.filler}) | lexicon("argument", turn.arguments)
    for verb, move in turn.moves.items():
        presets = {f"{verb} {argument}": said for argument, said in move.presets.items()}
        own |= lexicon("verb", {verb: move.words} | presets)
    return own | lexicon("recalled", {turn.opens: turn.recalled})


def moves_in(scene: Scene, turn: Turn, line: str) -> Line | None:
    """None unless every word is part of a move."""
    items = telling(scene.scan(line, words_of(turn)))
    is_recalled = "recalled" in kinds(items)
    items = [item._replace(kind="verb") if item.kind == "recalled" else item for item in items]
    if "?" in line or not items or not kinds(items) <= _KINDS or items[0].kind in ("with", "and"):
        return None
    read = Line([], None, None, is_recalled)
    for at, item in enumerate(items):
        last = read.moves[-1] if read.moves else None
        if item.kind == "verb":
            verb, *preset = item.value.split()
            if last and last.verb is None and turn.moves[verb].words and not read.moves[1:]:
                if verb == turn.opens or turn.moves[verb].flags:
                    return None  # "I roll 6 and declare 4": the order is not plain
                last.verb, last.arguments = verb, preset + last.arguments  # "3 and 4 for Fate"
            elif last and last.verb == verb and not last.arguments:
                last.arguments = preset  # "buy a technology"
            else:
                read.moves.append(Said(verb, preset))
        elif item.kind in ("number", "argument"):
            if not last or (last.verb and turn.moves[last.verb].bare):
                read.moves.append(last := Said(None))
            count = items[at - 1] if at and item.kind == "argument" else item
            is_checked = last.verb and (
                turn.moves[last.verb].checker or turn.moves[last.verb].presets
            )
            if count.kind == "number" and item.kind == "argument" and not is_checked:
                if not 0 < count.number <= _MOST_REPEATS:
                    return None
                last.arguments[-1:] = [item.value] * count.number  # "2 red"
            else:
                last.arguments.append(item.value)
        elif item.kind in PEOPLE and not _place_person(read, items, at):
            return None
    if read.moves and items[-1].kind == "roll":
        read.moves[-1].rolls = True
    is_state = "has" in kinds(items) and not any(move.verb for move in read.moves)
    return read if read.moves and not (is_state and "roll" not in kinds(items)) else None


def _place_person(read: Line, items: list[Item], at: int) -> bool:
    """False where a name upsets the usual order: the player's own die, then the rival's."""
    item, last = items[at], read.moves[-1] if read.moves else None
    if not last:
        is_same = not read.subject or read.subject[:2] == item[:2]
        read.subject = item
        return is_same
    numbers = sum(each.lstrip("-").isdigit() for each in last.arguments)
    after = items[at + 1].kind if items[at + 1 :] else ""
    is_subject = item[:2] == read.subject[:2] if read.subject else item.kind == "me"
    if is_subject:
        return not (read.target and numbers == 1 and after in ("number", "roll"))
    if item.kind == "player" or not read.target:
        read.target = item
    return numbers > 0 or (items[at - 1].kind == "verb" and after != "roll")
