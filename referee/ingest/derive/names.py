"""Name derived checkers and their inputs after the book's words, the same way at each reading."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import count

from referee.rules.derived.relations import AnyRelation, Limit, Rate, Scale, Share, Unit
from referee.rules.recipes.format import is_name
from referee.text.phrase import Phrase
from referee.text.terms import content_words
from referee.text.words import Language

_PATTERNS: dict[type, Phrase] = {
    Scale: Phrase("{gives}_by_{takes}", "{gives}_selon_{takes}"),
    Rate: Phrase("{gives}_per_{takes}", "{gives}_par_{takes}"),
    Limit: Phrase("limit_{takes}", "limite_{takes}"),
    Share: Phrase("share_of_{takes}", "part_de_{takes}"),
}
_TIE = Phrase("tie_break_{takes}", "departage_{takes}")
_BONUS = Phrase("fixed_{gives}", "forfait_{gives}")
ROLE_NAMES = {
    "players": Phrase("players", "joueurs"),
    "rank": Phrase("place", "rang"),
    "count": Phrase("number", "nombre"),
}
_LONGEST_STEM, _LONGEST_WORD, _LONGEST_MARK = 26, 12, 11  # characters, so that a name is at most 40


def word_for(unit: Unit, language: Language, most: int = 2) -> str:
    """A unit as part of a name: "grey_cards"."""
    said = [each[:_LONGEST_WORD] for each in _plain_words(unit.words)]
    return "_".join(said[:most]) or ROLE_NAMES[unit.role][language]


def unique(name: str, taken: Collection[str]) -> str:
    names = (name if number == 1 else f"{name}_{number}" for number in count(1))
    return next(each for each in names if each not in taken and is_name(each))


def give_names(relations: Sequence[AnyRelation]) -> None:
    """Namesakes are told apart by their words, since a new cut may change their order."""
    namesakes = defaultdict(list)
    for relation in relations:
        namesakes[_stem(relation)].append(relation)
    taken: set[str] = set()
    for stem, group in namesakes.items():
        said = [_plain_words(f"{each.source.heading} {each.source.subject}") for each in group]
        uses = Counter(word for each in said for word in set(each))
        for relation, own in zip(group, said, strict=True):
            short = (word for word in own if 2 < len(word) <= _LONGEST_MARK)
            telling = (word for word in short if uses[word] == 1 and word not in stem)
            mark = next(telling, f"{zlib.crc32(' '.join(own).encode()):08x}"[:4])
            name = f"{stem}_{mark}" if len(group) > 1 else stem
            relation.name = unique(name, taken)
            taken.add(relation.name)


def _stem(relation: AnyRelation) -> str:
    language = relation.source.language
    pattern = _PATTERNS.get(type(relation), _TIE) if relation.takes else _BONUS
    takes = word_for(relation.takes[0], language) if relation.takes else ""
    name = pattern.say(language, gives=word_for(relation.units[-1], language, 1), takes=takes)
    return name if len(name) <= _LONGEST_STEM else name[: _LONGEST_STEM + 1].rpartition("_")[0]


def _plain_words(text: str) -> list[str]:
    return [word for word in content_words(text, None) if word.isascii() and word.isalpha()]
