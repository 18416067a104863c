"""Our summary of a rule, with the numbers that hold at the players' table."""

import re
from collections.abc import Mapping

from referee.rules.digest import Digest
from referee.text.phrase import Phrase
from referee.text.words import Language

_COMMONPLACE = 6  # such a number in another rule's summary is seldom the same one
_IN_PLACE = Phrase("{value} [house rule, not {printed}]", "{value} [règle maison, pas {printed}]")
_CHANGED = Phrase(
    "[House rule: {name} = {value}, not {printed}.]",
    "[Règle maison : {name} = {value}, pas {printed}.]",
)
_FILLED = Phrase("[At your table, {name} = {value}.]", "[À votre table, {name} = {value}.]")


def summary(digest: Digest, house: Mapping[str, int], id: str, language: Language) -> str:
    """A changed number is marked where it stands or, if that is unclear, named at the end."""
    rule, remarks = digest.rules[id], []
    text, marks = rule.summary[language], {}
    own = [number.value for owner, number in digest.numbers.values() if owner == id]
    for name, value in house.items():
        owner, number = digest.numbers[name]
        if (printed := number.value) == value:
            continue
        places = re.findall(r"\d+", text).count(str(printed))
        is_akin = rule.checker and rule.checker == digest.rules[owner].checker
        is_repeated = places and printed not in own and (is_akin or (printed or 0) > _COMMONPLACE)
        if owner == id and places == own.count(printed) == 1:
            marks[str(printed)] = _IN_PLACE.say(language, value=value, printed=printed)
        elif owner == id or is_repeated:
            phrase = _FILLED if printed is None else _CHANGED
            remarks.append(phrase.say(language, name=name, value=value, printed=printed))
    return " ".join([re.sub(r"\d+", lambda each: marks.get(each[0], each[0]), text), *remarks])
