"""Find the numbers of a question that count a rule's unit."""

from collections.abc import Collection, Iterator, Sequence

from referee.rules.derived.relations import Unit
from referee.text.nouns import PIECES, POINTS
from referee.text.words import Language, words
from referee.understanding.derived.question import Told
from referee.understanding.derived.reading import Tie
from referee.understanding.derived.wording import SYNONYM, Wording

_SEATS = frozenset(("joueur", "joueuse", "player"))


class Units:
    """Compares a question with units in one language."""

    def __init__(self, wording: Wording, language: Language) -> None:
        self.wording, self.question, self.language = wording, wording.question, language
        told = self.question.told
        self.numbers = [each for each in told if each.role == "count" and not each.is_article]

    def fits(self, places: Collection[int], unit: str) -> bool:
        return self.wording.fit(places, unit, self.language) >= SYNONYM

    def is_named(self, unit: str) -> bool:
        return self.fits(range(len(self.question.cues)), unit)

    def counting(self, unit: Unit) -> list[Told]:
        """The numbers that have this unit beside them. An article counts only if no other does."""
        told = [each for each in self.question.told if each.role == unit.role and each.value >= 0]
        if unit.role == "players":
            return told
        if unit.role == "rank":
            is_seat = not unit.words or not _SEATS.isdisjoint(words(unit.words))
            return [t for t in told if self.fits(t.nouns, unit.words) or is_seat or not t.nouns]
        found = [each for each in told if self.fits(each.nouns, unit.words)]
        return [each for each in found if not each.is_article] or found

    def placed(self, unit: Unit) -> Iterator[tuple[Told, Tie]]:
        """Each number that may count a unit, with how it is tied to it."""
        found = self.counting(unit)
        yield from ((each, "beside") for each in found)
        if not all(each.is_article for each in found) or unit.role != "count":
            return
        bare = [each for each in self.numbers if each.value >= 0]
        for told in bare:
            has_unit = any(each.is_in_book for each in self.wording.at(told.nouns))
            is_score = not POINTS.isdisjoint(words(unit.words)) and not told.nouns
            is_general = not PIECES.isdisjoint(words(unit.words))
            if self.fits(told.holder, unit.words):
                yield told, "kind" if has_unit and is_general else "elsewhere"
            elif len(bare) > 1:
                continue
            elif not has_unit and (self.is_named(unit.words) or is_score):
                yield told, "elsewhere"
            elif (
                told.nouns
                and self.question.said(told.nouns) not in ("times", "fois")
                and words(unit.words)[-1:]
                and set(words(unit.words)) <= PIECES
            ):
                yield told, "kind"

    def assigned(self, units: Sequence[Unit]) -> list[Told | None]:
        """A number for each unit of a sum. Each goes to the one unit that has most of its words."""
        found: list[Told | None] = [None] * len(units)
        for told in sorted(self.question.told, key=lambda each: each.is_article):
            said = self.wording.at(told.nouns)
            fits = [
                sum(word.strength(each.words, self.language) for word in said)
                if told in self.counting(each)
                else 0
                for each in units
            ]
            at = fits.index(max(fits))
            if max(fits) and fits.count(max(fits)) == 1 and not found[at]:
                found[at] = told
        return found
