"""Write a derived checker as the file of an own one, for the owner to edit."""

from typing import Any

import msgspec
import tomlkit

from referee.answering.derived.choices import quoted
from referee.answering.own_checkers.citing import SHORTEST_QUOTE
from referee.answering.rulebook import Rulebook
from referee.library.source import LONGEST_PASSAGE
from referee.rules.derived.checker import DerivedRule
from referee.rules.derived.relations import Place
from referee.rules.recipes.format import Cite
from referee.text.encoding import printable
from referee.text.words import words

_OPENING = """\
# This was read from the rulebook, and now rules in place of what was. Edit it, then run:
#   referee checker test {game} {name}
# Put the words that ask for it in `about`, and what players call each input in its `words`.
"""


def as_own_file(rulebook: Rulebook, rule: DerivedRule, name: str) -> str:
    quotes = rule.relation.source.quotes
    cites = [Cite(each.passage, printable(_quotation(rulebook, each))) for each in quotes]
    content = _without_defaults(msgspec.structs.replace(rule.recipe, cites=cites))
    return _OPENING.format(game=rulebook.id, name=name) + tomlkit.dumps(content)


def _quotation(rulebook: Rulebook, place: Place) -> str:
    """A sentence too short to be found again is quoted with the rest of its passage."""
    sentence = quoted(rulebook, place)
    is_short = len(words(sentence)) < SHORTEST_QUOTE
    return quoted(rulebook, Place(place.passage, 0, LONGEST_PASSAGE)) if is_short else sentence


def _without_defaults(value: Any) -> Any:
    if isinstance(value, msgspec.Struct):
        blank, fields = type(value)(), msgspec.structs.asdict(value).items()
        return {key: _without_defaults(each) for key, each in fields if each != getattr(blank, key)}
    if isinstance(value, dict):
        return {key: _without_defaults(each) for key, each in value.items()}
    return list(map(_without_defaults, value)) if isinstance(value, list) else value
