"""Find the numbers of a question that count a rule's unit."""

from collections.abc import Collection, Iterator, Sequence

from referee.rules.derived.relations import Unit
from referee.text.nouns import MONEY, PIECES, POINTS
from referee.text.words import Language, word_set, words
from referee.understanding.derived.question import Told
from referee.understanding.derived.reading import Tie
from referee.understanding.derived.wording import SYNONYM, Wording

_OF_MANY_KINDS = PIECES - {"case", "cases", "space", "spaces"}
_STANDING = word_set("on at worth vaut valent")
_SEATS = word_set("joueur joueuse player")


class Units:
    """Compares a question with units in one language."""

    def __init__(self, wording: Wording, language: Language) -> None:
        self.wording, self.question, self.language = wording, wording.question, language
        told = self.question.told
        self.numbers = [each for each in told if each.role == "count" and not each.is_article]

    def fits(self, places: Collection[int], unit: str) -> bool:
        return self.wording.fit(places, unit, self.language) >= SYNONYM

    def is_named(self, unit: str) -> bool:
        """Whether the question has a word for it, apart from the unit that it asks for."""
        return self.fits({*range(len(self.question.cues))} - {*self.question.unit}, unit)

    def is_denied(self, unit: str) -> bool:
        """Whether the question says that there are none: "no shields"."""
        denied = (each for each in self.wording.words if each.is_denied)
        return any(each.strength(unit, self.language, False) for each in denied)

    def is_unknown(self, told: Told) -> bool:
        """Whether the book has no word for what a number counts, and it is no usual thing."""
        is_usual = not (POINTS | MONEY | PIECES).isdisjoint(self.question.said(told.nouns).split())
        return not is_usual and not any(each.is_in_book for each in self.wording.at(told.nouns))

    def counting(self, unit: Unit) -> list[Told]:
        """The numbers that have this unit beside them. An article counts only if no other does."""
        told = [each for each in self.question.told if each.role == unit.role and each.value >= 0]
        if unit.role == "players":
            return told
        if unit.role == "rank":
            is_seat = not unit.words or not _SEATS.isdisjoint(words(unit.words))
            is_implied = is_seat or self.is_named(unit.words)
            return [
                t
                for t in told
                if self.fits(t.nouns, unit.words) or is_seat or (is_implied and not t.nouns)
            ]
        found = [each for each in told if self.fits(each.nouns, unit.words)]
        return [each for each in found if not each.is_article] or found

    def holdings(self, unit: Unit) -> list[Told]:
        """The numbers that may say how much of a unit one has: "12 points", "I'm on 12"."""
        if (found := self.counting(unit)) or POINTS.isdisjoint(words(unit.words)):
            return found
        bare = (each for each in self.numbers if not each.nouns)
        return [each for each in bare if self.question.line.token(each.at - 1).word in _STANDING]

    def placed(self, unit: Unit) -> Iterator[tuple[Told, Tie]]:
        """Each number that may count a unit, with how it is tied to it."""
        found, printed = self.counting(unit), set(words(unit.words))
        yield from ((each, "beside") for each in found)
        if not all(each.is_article for each in found) or unit.role != "count":
            return
        numbers = [each for each in self.numbers if each.value >= 0]
        for told in numbers:
            said, is_general = self.question.said(told.nouns), bool(printed & _OF_MANY_KINDS)
            if self.fits(told.holder, unit.words) and POINTS.isdisjoint(said.split()):
                yield told, "kind" if is_general and not self.is_unknown(told) else "elsewhere"
            elif len(numbers) > 1 or said in ("times", "fois") or told.is_face:
                continue
            elif not said and (printed & POINTS or self.is_named(unit.words)):
                yield told, "elsewhere"
            elif (
                said
                and (POINTS | MONEY).isdisjoint(said.split())
                and is_general
                and printed <= _OF_MANY_KINDS
            ):
                yield told, "kind"

    def assigned(self, units: Sequence[Unit]) -> list[Told | None]:
        """A number for each unit of a sum. Each goes to the one unit that has most of its words."""
        found: list[Told | None] = [None] * len(units)
        for told in sorted(self.question.told, key=lambda each: each.is_article):
            said = self.wording.at(told.nouns)
            fits = [
                sum(word.strength(each.words, self.language) for word in said)
                # Once the first unit is filled, a loose translation will do for another.
                if told in self.counting(each) or (found[0] and not told.is_article)
                else 0
                for each in units
            ]
            at = fits.index(max(fits))
            if max(fits) and fits.count(max(fits)) == 1 and not found[at]:
                found[at] = told
        return found
