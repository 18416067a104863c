"""Parse a line into moves of a turn: "I declare 4 and roll 6", "move 3 then land"."""

from itertools import filterfalse

from msgspec import Struct

from referee.conversation.config import Move, Role, TurnRules
from referee.conversation.context import Context
from referee.conversation.players import with_new_names
from referee.conversation.rulings import cases
from referee.conversation.rulings.inputs_from_state import feeds_of
from referee.conversation.state import Case
from referee.rules.inputs import Choice
from referee.text.utterance import Utterance
from referee.understanding.lexicon import PEOPLE, Item, Lexicon, kinds, lexicon, people_in

_KINDS = {*PEOPLE, "verb", "argument", "number", "roll", "and", "with", "has", "against", "gain"}
_MOST_REPEATS = 12


class TypedMove(Struct):
    verb: str | None  # None: whichever the turn waits for
    arguments: list[str] = []
    rolls: bool = False  # it ends with "and roll": the referee throws what is missing
    owners: dict[str, Role] = {}  # whose an argument was said to be

    @property
    def numbers(self) -> list[int]:
        return [int(each) for each in self.arguments if _is_number(each)]


class TypedMoves(Struct):
    """The moves of a line, built up item by item. Each `add_` is False if its item does not fit."""

    moves: list[TypedMove]
    subject: Item | None = None
    target: Item | None = None
    is_recalled: bool = False  # it is in the past tense, so it may be only a question

    def add_verb(self, rules: TurnRules, item: Item, is_joined: bool) -> bool:
        """Start a move, or name the one whose arguments came first."""
        verb, *preset = item.value.split()
        last = self.moves[-1] if self.moves else None
        if last and last.verb is None and not self.moves[1:]:
            last.verb, last.arguments = verb, [*preset, *last.arguments]  # "3 and 4 for Fate"
            return verb != rules.opens and not rules.moves[verb].flags  # where the order matters
        if last and last.verb == verb and not last.arguments and not is_joined:
            last.arguments = preset  # "buy a technology"
        else:
            self.moves.append(TypedMove(verb, preset))
        return True

    def add_argument(self, rules: TurnRules, item: Item, before: list[Item]) -> bool:
        """Give a number or a word to the last move."""
        if not self.moves or ((verb := self.moves[-1].verb) and rules.moves[verb].bare):
            self.moves.append(TypedMove(None))
        last, people = self.moves[-1], people_in(before)
        is_checked = last.verb and rules.moves[last.verb].checker
        if item.kind == "argument" and "number" in kinds(before[-1:]) and not is_checked:
            count = before[-1].number  # "2 red"
            last.arguments[-1:] = [item.value] * min(count, _MOST_REPEATS)
            return 0 < count <= _MOST_REPEATS
        last.arguments.append(item.value)
        if people and not self._is_subject(people[-1]):
            last.owners[item.value] = "rival"
        elif people or "with" in kinds(before):
            last.owners[item.value] = "actor"
        return True

    def add_person(self, items: list[Item], at: int) -> bool:
        """Note the subject or the target. The dice must be the player's, then the rival's."""
        item = items[at]
        if not self.moves and self.subject and item.kind == "me" != self.subject.kind:
            self.target = item  # "Léa m'attaque"
            return bool(items[at + 1 :]) and items[at + 1].start - item.end == 1
        if not self.moves:
            self.subject = self.subject or item
            return self._is_subject(item)
        numbers = len(self.moves[-1].numbers)
        after = items[at + 1].kind if items[at + 1 :] else ""
        is_object = item.kind == "player" and items[at - 1].kind == "verb"
        if self._is_subject(item) and not is_object:
            return not (self.target and numbers == 1 and after in ("number", "roll"))
        if item.kind == "player" or not self.target:
            self.target = item
        return numbers > 0 or (items[at - 1].kind == "verb" and after != "roll")

    def _is_subject(self, item: Item) -> bool:
        return item.meaning == self.subject.meaning if self.subject else item.kind == "me"


def move_words(rules: TurnRules) -> Lexicon:
    own = lexicon("filler", rules.filler) | lexicon("argument", rules.arguments)
    for verb, move in rules.moves.items():
        presets = {f"{verb} {argument}": said for argument, said in move.presets.items()}
        own |= lexicon("verb", {verb: move.words} | presets)
    return own | lexicon("recalled", {rules.opens: rules.recalled})


def moves_in(ctx: Context, rules: TurnRules, line: Utterance) -> TypedMoves | None:
    """The moves of a line. None unless every word is part of one."""
    items = with_new_names(ctx, ctx.keywords(line, move_words(rules)))
    read = TypedMoves([], is_recalled="recalled" in kinds(items))
    items = [item._replace(kind="verb") if item.kind == "recalled" else item for item in items]
    if "?" in line.text or not kinds(items) <= _KINDS or kinds(items[:1]) & {"with", "and"}:
        return None
    for at, item in enumerate(items):
        if item.kind == "verb":
            between = line.text[items[at - 1].end : item.start]
            is_joined = items[at - 1].kind == "and" or "," in between or ";" in between
            fits = read.add_verb(rules, item, is_joined)
        elif item.kind in ("number", "argument"):
            fits = read.add_argument(rules, item, items[:at])
        else:
            fits = item.kind not in PEOPLE or read.add_person(items, at)
        if not fits:
            return None
    if not read.moves or ("has" in kinds(items) and not kinds(items) & {"verb", "roll"}):
        return None
    read.moves[-1].rolls = items[-1].kind == "roll"
    return read


def case_for(ctx: Context, move: Move, said: TypedMove, line: Utterance) -> Case | None:
    """The case for a move's own checker. None if it has none, or the arguments do not fit it."""
    if not move.checker or len(said.numbers) > len(move.numbers):
        return None
    inputs: dict[str, object] = dict(zip(move.numbers, said.numbers, strict=False))
    roles = {name: feed.role for name, feed in feeds_of(ctx, move.checker)}
    choices = {
        option: name
        for name, each in ctx.inputs_of(move.checker).items()
        for option in (each.kind.options if isinstance(each.kind, Choice) else ())
    }
    for word in filterfalse(_is_number, said.arguments):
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


def _is_number(argument: str) -> bool:
    return argument.lstrip("-").isdigit()
