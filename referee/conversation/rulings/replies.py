"""The line after a question back. None: it is no reply, but something new."""

import re
from contextlib import suppress
from dataclasses import replace

from referee.answering import rolling
from referee.conversation import players
from referee.conversation.dice import FACES, dice_for
from referee.conversation.kept import drawings, facts, statements
from referee.conversation.kept.claims import claims_in
from referee.conversation.kept.settling import settle
from referee.conversation.lexicon import kinds, numbers_in, telling
from referee.conversation.reply import Reply
from referee.conversation.rulings import cases, follow_ups
from referee.conversation.rulings.changes import Changes, changes_in
from referee.conversation.rulings.feeding import personal_feeds
from referee.conversation.rulings.roles import is_duel, narrowed
from referee.conversation.scene import Scene
from referee.conversation.state import STRANGER, Asked, Case
from referee.rules.inputs import Flag, Input, Many, Whole, Written, WrongValue
from referee.text.gazetteer import listed
from referee.text.phrase import Phrase
from referee.text.words import words
from referee.understanding.replies import offered, value_in

_APART = re.compile(",| and | et ")
_LARGEST_DIE = 20  # a list of larger numbers is no list of dice
_SHORT = 3  # words
_ASKING = frozenset(
    listed(
        "who, what, how, when, where, which, can, does, "
        "qui, que, qu, quel, quelle, quand, combien, comment, peut, puis"
    )
)
_NO_REPLY = Phrase(
    "That does not answer the question; “cancel” drops it.",
    "Cela ne répond pas à la question ; « annuler » l'abandonne.",
)


def is_short(line: str) -> bool:
    """So short that it can only be meant as the reply, however wrong."""
    said = [word for word in words(line) if not word.isdigit()]
    return "?" not in line and len(said) <= _SHORT and _ASKING.isdisjoint(said[:1])


def hear(scene: Scene, asked: Asked, line: str) -> Reply | None:
    case = scene.state.case
    numbers = numbers_in(scene.scan(line))
    if asked.kind == "input" and case:
        return _input(scene, case, asked, line)
    if asked.kind == "role" and case and (name := players.named(scene, line, asked.options)):
        case.cast = narrowed(case.cast | {"rival" if asked.name == "rival" else "actor": [name]})
        return cases.resolve(scene, case)
    if asked.kind == "which" and case and (place := _place(scene, case, asked, line, numbers)):
        is_list = isinstance(scene.game.checker(case.checker).inputs[place].kind, Many)
        value = asked.numbers if is_list or asked.numbers[1:] else asked.numbers[0]
        return follow_ups.apply(scene, case, Changes({place: value}))
    if asked.kind == "fact" and len(numbers) == 1 and is_short(line):
        return statements.give(scene, asked, numbers[0])
    return None


def insist(scene: Scene, line: str) -> None:
    if is_short(line):
        scene.refuse(_NO_REPLY)


def roll(scene: Scene, asked: Asked) -> Reply | None:
    """Roll for what was asked, if dice can give it."""
    case = scene.state.case
    if asked.kind == "fact":
        return statements.give(scene, asked, sum(scene.throw(2)))  # as for a ship's column
    if asked.kind != "input" or not case:
        return None
    if case.checker == rolling.CHECKER:
        table = case.inputs.get("table")
        return roll_on(scene, str(table)) if table else None
    inputs = scene.game.checker(case.checker).inputs
    die = inputs.get(asked.name)
    if not die or not (count := dice_for(die.kind)) or asked.name in scene.plan.chosen:
        return None
    _give(scene, case, asked, {asked.name: sum(scene.throw(count))})
    return cases.resolve(scene, case)


def give_dice(scene: Scene, asked: Asked, dice: list[int], faces: int) -> Reply | None:
    """Dice that were rolled by name, as the reply, if they are those that were asked for."""
    case = scene.state.case
    if asked.kind != "input" or not case or case.checker == rolling.CHECKER:
        return None
    input = scene.game.checker(case.checker).inputs.get(asked.name)
    if not input or asked.name in scene.plan.chosen:
        return None
    kind = input.kind
    if isinstance(kind, Many) and isinstance(kind.of, Whole) and kind.of.low == 1:
        fits = faces <= kind.of.high <= _LARGEST_DIE
    else:
        fits = faces == FACES and dice_for(kind) == len(dice)
    if not fits:
        return None
    _give(scene, case, asked, {asked.name: dice if isinstance(kind, Many) else sum(dice)})
    return cases.resolve(scene, case)


def roll_on(scene: Scene, table: str) -> Reply:
    seed = scene.saved.dice.next_seed()
    answer = scene.referee.roll(scene.rulebook.id, table, lang=scene.language, seed=seed)
    read = answer.ruling or answer.understood
    if not read:
        return Reply(answer=answer)
    return cases.resolve(
        scene, cases.case_of(scene, "", read.checker.partition(".")[2], read.inputs)
    )


def value_of(scene: Scene, checker: str, input: Input, line: str) -> object:
    """A reply as an input's value. One that is not plain goes on as it is, to be judged."""
    if isinstance(input.kind, Written):
        return drawings.read(scene, line[1:]) if line[:1] == "@" else line
    if isinstance(input.kind, Whole) and re.fullmatch(r"\d{1,6}( ?\+ ?\d{1,6})+", line):
        return sum(map(int, line.split("+")))
    if isinstance(input.kind, Flag) and words(line)[:1] in (["yes"], ["oui"], ["non"], ["no"]):
        return words(line)[0]
    with suppress(WrongValue):
        return input.kind.read(line)
    if option := offered(line, scene.game, input):
        return option
    value = value_in(line, scene.game, checker, input.name)
    return value if _is_all_read(scene, line, value) else line


def _is_all_read(scene: Scene, line: str, value: object) -> bool:
    """Not the 1 of "first player", the 2 of "2 techniques: 4, 5", nor half of a list of names."""
    values = value if isinstance(value, list) else [value]
    if not all(isinstance(each, int) for each in values):
        return len(values) >= len([part for part in re.split(_APART, line) if part.strip()])
    items = [item.kind for item in scene.scan(line) if item.kind in ("number", "unknown")]
    return len(items) < 2 or "unknown" not in items[:-1]


def _input(scene: Scene, case: Case, asked: Asked, line: str) -> Reply | None:
    if case.checker == rolling.CHECKER:
        if not is_short(line):
            return None
        case.inputs[asked.name] = line
        return cases.resolve(scene, case)
    checker = scene.game.checker(case.checker)
    input = scene.game.input(checker, asked.name)
    if not input or drawings.head(scene, line)[0] or ("?" not in line and claims_in(scene, line)):
        return None
    whose = _whose(scene, case, asked)
    if whose and players.names_another(scene, line, whose):
        return None
    if found := _changes(scene, case, asked, input, line):
        case.supposed |= "?" in line and follow_ups.leans(scene, line)
        cases.drop_one_offs(scene, case, found.inputs)
        _give(scene, case, asked, found.inputs)
        return follow_ups.apply(scene, case, replace(found, inputs={}))
    may_be_long = (
        isinstance(input.kind, Written)
        or (isinstance(input.kind, Many) and is_listing(line))
        or offered(line, scene.game, input)
    )
    if not (is_short(line) or (may_be_long and _fits(scene, case, input, line))):
        return None
    _give(scene, case, asked, {asked.name: value_of(scene, case.checker, input, line)})
    return cases.resolve(scene, case)


def _changes(scene: Scene, case: Case, asked: Asked, input: Input, line: str) -> Changes | None:
    """What a reply changes, unless it is better read as the bare value that was asked for."""
    if isinstance(input.kind, Written) or "+" in line or offered(line, scene.game, input):
        return None
    found = changes_in(scene, case, line, asked.options)
    if not found or found.is_empty:
        return None
    is_lost_number = input.name not in scene.game.checker(case.checker).inputs
    is_bare = isinstance(input.kind, Flag) or is_lost_number
    return None if is_bare and (found.places or _fits(scene, case, input, line)) else found


def _whose(scene: Scene, case: Case, asked: Asked) -> list[str]:
    """The players whom the reply may speak of, where it matters."""
    if asked.player:
        return [asked.player]
    if is_duel(scene, case.checker):
        return [*case.cast["actor"], *case.cast["rival"]]
    return case.cast["actor"] if asked.name in personal_feeds(scene, case.checker) else []


def _fits(scene: Scene, case: Case, input: Input, line: str) -> bool:
    try:
        input.kind.read(value_of(scene, case.checker, input, line))
    except WrongValue:
        return False
    return True


def is_listing(line: str) -> bool:
    return all(map(is_short, re.split(_APART, line)))


def _give(scene: Scene, case: Case, asked: Asked, values: dict[str, object]) -> None:
    """A player's own number is kept, so that nobody says it twice."""
    case.unsure = [name for name in case.unsure if name not in values]
    actor = case.cast.get("actor", [])
    player = asked.player or (actor[0] if len(actor) == 1 and actor != [STRANGER] else None)
    kept = {
        name: feed.fact
        for name, feed in personal_feeds(scene, case.checker).items()
        if not feed.has and not case.supposed
    }
    for name, value in values.items():
        is_new = name in kept and player and scene.state.fact(player, kept[name]) is None
        if player and is_new and (read := _read(scene, kept[name], value)) is not None:
            facts.put(scene, player, kept[name], read)
            settle(scene, {player: {kept[name]: None}})
        elif case.own is not None and asked.player and name not in scene.plan.everybody.shared:
            case.own.setdefault(asked.player, {})[name] = value
        else:
            case.inputs[name] = value


def _read(scene: Scene, fact: str, value: object) -> int | str | None:
    kind = facts.kind_of(scene, fact)
    with suppress(WrongValue):
        return kind.read(value) if isinstance(kind, Whole | Written) else None
    return None


def _place(scene: Scene, case: Case, asked: Asked, line: str, numbers: list[int]) -> str | None:
    """The input that is picked: by its number, by whose it is, or by a word of its label."""
    if kinds(telling(scene.scan(line))) == {"number"}:
        return dict(enumerate(asked.options, 1)).get(numbers[0])
    if not is_short(line):
        return None
    found = changes_in(scene, case, f"{line} {asked.numbers[0]}", [])
    if found and len(found.inputs) == 1 and (place := next(iter(found.inputs))) in asked.options:
        return place
    typed = [
        word for item in telling(scene.scan(line)) for word in words(line[item.start : item.end])
    ]
    labels = {
        name: words(scene.game.label(case.checker, name, scene.language)) for name in asked.options
    }
    picked = [name for name, label in labels.items() if typed and {*typed} <= {*label}]
    return picked[0] if len(picked) == 1 else None
