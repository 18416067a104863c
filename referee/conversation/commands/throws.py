"""Dice on request: for the die that is asked for, on a rulebook's table, or free."""

import re

from referee.conversation.dice import FACES, MOST_DICE, MOST_FACES, Throw, throw_in
from referee.conversation.reply import Reply
from referee.conversation.rulings import replies
from referee.conversation.scene import Scene
from referee.conversation.turn import turns
from referee.errors import UsageError
from referee.text.phrase import Phrase
from referee.text.words import fold, fold_word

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


def roll(scene: Scene, text: str) -> Reply | None:
    asked = scene.state.asked
    throw = throw_in(" ".join(fold_word(word) for word in text.split()))
    if fold(text) in _WHAT_IS_DUE or (throw and not re.search(r"\d", text)):
        if reply := replies.roll(scene, asked) if asked else turns.roll_due(scene):
            return reply
        if asked and asked.kind == "input":
            scene.refuse(_NOT_A_DIE)
        throw = throw or Throw(1, FACES, 0)
    if not throw:
        return _on_table(scene, text)
    count, faces, added = throw
    if not (0 < count <= MOST_DICE and 2 <= faces <= MOST_FACES):
        scene.refuse(_TOO_MANY_DICE, most=MOST_DICE, faces=MOST_FACES)
    dice = scene.throw(count, faces)
    if asked and not added and (reply := replies.give_dice(scene, asked, dice, faces)):
        return reply
    name, terms = f"{count}d{faces}", " + ".join(map(str, dice))
    if added:
        name += f"{added:+}"
        terms += f" {'+' if added > 0 else '-'} {abs(added)}"
    total = f"{terms} = {sum(dice) + added}" if count > 1 or added else terms
    return Reply(message=scene.say(_ROLLED, dice=name, sum=total))


def _on_table(scene: Scene, text: str) -> Reply | None:
    """ "roll serious injuries", in a game whose files hold that table."""
    if not scene.state.game or re.search(r"[\d?]", text):
        return None
    try:
        return replies.roll_on(scene, re.sub(r"^(on|for|sur|pour) ", "", text))
    except UsageError:
        return None
