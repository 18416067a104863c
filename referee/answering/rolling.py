"""The old entry points for dice tables. Use `Rulebook.rule`, `.roll` and `.dice_tables`."""

from random import Random

from referee.answering.answer import Answer
from referee.answering.rulebook import Rulebook
from referee.rules.dice_tables import ROLL, DiceTable
from referee.text.words import Language

CHECKER = ROLL


def tables(rulebook: Rulebook) -> list[DiceTable]:
    return rulebook.dice_tables.all()


def roll(
    rulebook: Rulebook, name: str, value: str | None, language: Language, random: Random | None
) -> Answer:
    if random:
        return rulebook.roll(name, value, language, random)
    return rulebook.rule(ROLL, {"table": name or None, "roll": value}, language)
