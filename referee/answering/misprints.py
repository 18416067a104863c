"""Warn when the quoted text has another number than the one that a ruling uses."""

import re
from collections.abc import Iterable, Iterator

from referee.answering.edition import Edition
from referee.rules.ruling import Caveat
from referee.text.numbers import CARDINALS
from referee.text.phrase import Phrase
from referee.text.words import Language, words

_DIFFERS = Phrase(
    "This ruling uses {value}, and your copy seems to have {found:or} instead. "
    "If your copy is right: referee set {game} {name}={example}",
    "Cette décision utilise {value}, et votre exemplaire semble dire {found:or}. "
    "S'il a raison : referee set {game} {name}={example}",
)


def caveats(edition: Edition, rules: Iterable[str], language: Language) -> Iterator[Caveat]:
    """A warning for each number of ours that the user's text lacks, if it has one that we lack."""
    for id in rules:
        rule = edition.game.digest.rules[id]
        text = " ".join(entry.passage.text for entry in edition.stating(id) if entry.file)
        ours = _digits(f"{rule.title.fr} {rule.summary.fr} {rule.summary.en}")
        theirs = _digits(text) | {CARDINALS[word] for word in words(text) if word in CARDINALS}
        known = {edition.game.digest.numbers[name][1].value for name in rule.numbers}
        found = sorted(_digits(text) - ours - known)
        for name in rule.numbers if found else ():
            _, number = edition.game.digest.numbers[name]
            is_printed = number.value in ours and not number.caveat
            if is_printed and number.value not in theirs and name not in edition.house:
                said = {"game": edition.id, "name": name, "example": found[0]}
                told = _DIFFERS.say(language, value=number.value, found=found, **said)
                yield Caveat(told, "unknown", f"{edition.id}.{id}")


def _digits(text: str) -> set[int]:
    """The numbers written in digits, less those of a table's key such as 3-4."""
    return {int(each) for each in re.findall(r"(?<![\d-])[0-9]{1,6}(?!\d|-\d)", text)}
