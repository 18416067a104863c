"""Answer a question that takes several rulings: a total, a remainder, or a chain.

`pieces.py` and `cutting.py` find the parts of the line, and `ledger.py`
adds up what they gain and spend.
"""

from typing import TYPE_CHECKING

from referee.answering.answer import Answer
from referee.answering.rulebook import Rulebook
from referee.text.utterance import Utterance
from referee.text.words import Language
from referee.understanding.asked import asked

if TYPE_CHECKING:
    from referee.answering.values import Table

_SHORTEST, _LONGEST = 5, 70  # tokens


def may_be_in_parts(rulebook: Rulebook, line: Utterance) -> bool:
    """A quick test, which most lines fail."""
    return _SHORTEST <= len(line.tokens) <= _LONGEST and rulebook.has_words and bool(asked(line))


def in_parts(
    rulebook: Rulebook, line: Utterance, language: Language, table: "Table | None" = None
) -> Answer | None:
    """None if one ruling accounts for the whole line, or if several do not."""
    from referee.answering.parts import cutting, ledger
    from referee.answering.values import Table

    table = table or Table()
    if not (cutter := cutting.cutter_for(rulebook, line, language, table)):
        return None
    found = [answer for parts in cutter.ways() if (answer := ledger.settle(cutter, parts))]
    if any(each.ruling and each.ruling.origin != "built_in" for each in found):
        return None  # only a built-in checker says how its results add up
    return found[0] if len({repr(each.value) for each in found}) == 1 else None
