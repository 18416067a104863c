"""The "roll" command: for the die that is asked for, on a rulebook's table, or any dice."""

import re

from referee.conversation import replies
from referee.conversation.context import FACES, Context
from referee.conversation.facts import statements
from referee.conversation.reply import Reply
from referee.conversation.rulings import cases
from referee.conversation.rulings.changes import Changes
from referee.conversation.state import OpenQuestion
from referee.conversation.turn import turns
from referee.errors import UsageError
from referee.rules.inputs import FreeText, Input, Kind, Many, Whole
from referee.text.numbers import CARDINALS
from referee.text.phrase import Phrase
from referee.text.utterance import Utterance
from referee.text.words import fold, fold_word

MOST_DICE = 100
MOST_FACES = 1000
_LARGEST_DIE = 20  # a list of larger numbers is no list of dice
_THROW = re.compile(r"(\d{1,9}|[a-z]+ )? ?(?:d(\d{1,9})|dice|des?)(?: ?([+-]) ?(\d{1,6}))?")
_WHAT_IS_DUE = ("", "it", "for me", "pour moi", "le")
_ROLLED = Phrase("{dice}: {sum}", "{dice} : {sum}")
_TOO_MANY_DICE = Phrase(
    "Roll 1 to {most} dice, of 2 to {faces} faces.",
    "Lancez de 1 à {most} dés, de 2 à {faces} faces.",
)
_NOT_A_DIE = Phrase(
    "No die gives that. Type it, or name the dice: “roll 2d6”.",
    "Aucun dé ne donne cela. Tapez-le, ou nommez les dés : « lance 2d6 ».",
)


def roll(ctx: Context, text: str) -> Reply | None:
    asked = ctx.state.asked
    throw = _dice_named(" ".join(fold_word(word) for word in text.split()))
    if fold(text) in _WHAT_IS_DUE or (throw and not re.search(r"\d", text)):
        if reply := _roll_for(ctx, asked) if asked else turns.roll_awaited(ctx):
            return reply
        if asked and asked.kind == "input":
            ctx.refuse(_NOT_A_DIE)
        throw = throw or (1, FACES, 0)
    if not throw:
        may_be_table = ctx.state.game and not re.search(r"[\d?]", text)
        return _on_table(ctx, re.sub(r"^(on|for|sur|pour) ", "", text)) if may_be_table else None
    count, faces, added = throw
    if not (0 < count <= MOST_DICE and 2 <= faces <= MOST_FACES):
        ctx.refuse(_TOO_MANY_DICE, most=MOST_DICE, faces=MOST_FACES)
    dice = ctx.throw(count, faces)
    if not added and (reply := _reply_with(ctx, dice, faces)):
        return reply
    name, terms = f"{count}d{faces}", " + ".join(map(str, dice))
    if added:
        name += f"{added:+}"
        terms += f" {'+' if added > 0 else '-'} {abs(added)}"
    total = f"{terms} = {sum(dice) + added}" if count > 1 or added else terms
    return Reply(message=ctx.say(_ROLLED, dice=name, sum=total))


def _dice_named(text: str) -> tuple[int, int, int] | None:
    """The number of dice, their faces and what is added, in folded words: "2d6+1", "two dice"."""
    found = _THROW.fullmatch(re.sub(r"^(a|the|le|un) (?=d)|^(the|les) ", "", text))
    if not found:
        return None
    typed = (found[1] or "1").strip()
    count = int(typed) if typed.isdigit() else CARDINALS.get(typed)
    added = int(found[3] + found[4]) if found[3] else 0
    return None if count is None else (count, int(found[2] or FACES), added)


def _roll_for(ctx: Context, asked: OpenQuestion) -> Reply | None:
    """Roll for what was asked, if dice can give it."""
    if asked.kind == "fact":
        return statements.note_number(ctx, asked, sum(ctx.throw(2)))  # as for a ship's column
    if not ((case := ctx.state.case) and (input := _input_to_roll(ctx))):
        return None
    if isinstance(input.kind, FreeText):
        read = ctx.rule(case.checker, case.inputs).understood  # it may have picked the table
        rolled = input.throw(read.inputs, ctx.conversation.dice.next_throw()) if read else None
        return None if rolled is None else replies.give(ctx, Changes({input.name: rolled}))
    count = _dice_for(input.kind)
    return _reply_with(ctx, ctx.throw(count), FACES) if count else None


def _reply_with(ctx: Context, dice: list[int], faces: int) -> Reply | None:
    """Answer the open question with these dice, if they are those that it asks for."""
    if not (input := _input_to_roll(ctx)):
        return None
    kind = input.kind
    if isinstance(kind, Many) and isinstance(kind.of, Whole) and kind.of.low == 1:
        fits = faces <= kind.of.high <= _LARGEST_DIE
    else:
        fits = faces == FACES and _dice_for(kind) == len(dice)
    value = dice if isinstance(kind, Many) else sum(dice)
    return replies.give(ctx, Changes({input.name: value})) if fits else None


def _input_to_roll(ctx: Context) -> Input | None:
    """The input that is asked for, unless players choose it."""
    asked, case = ctx.asked("input"), ctx.state.case
    if not (asked and case) or asked.name in ctx.config.never_rolled:
        return None
    return ctx.inputs_of(case.checker).get(asked.name)


def _dice_for(kind: Kind) -> int | None:
    """How many six-sided dice make a value of this kind."""
    if isinstance(kind, Whole) and kind.low in (1, 2) and kind.high == kind.low * FACES:
        return kind.low
    return None


def _on_table(ctx: Context, table: str) -> Reply | None:
    """Roll on a dice table of the game's files. None if it has none of that name."""
    try:
        answer = ctx.rulebook.roll(table, None, ctx.language, ctx.conversation.dice.next_throw())
    except UsageError:
        return None
    case = cases.case_from_answer(ctx, Utterance(""), answer)
    return cases.resolve(ctx, case) if case else Reply(answer=answer)
