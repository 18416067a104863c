"""A short line as a row of known phrases. What holds any other word is left to the reader."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from referee.conversation.state import ME
from referee.text.gazetteer import listed
from referee.text.numbers import number_at
from referee.text.words import fold_word, spans, words

Lexicon = dict[tuple[str, ...], tuple[str, str]]  # a phrase: its kind, and what it stands for

PEOPLE = ("me", "them", "player")
_LONGEST_PHRASE = 7


class Item(NamedTuple):
    kind: str
    value: str
    start: int
    end: int

    @property
    def number(self) -> int:
        return int(self.value)


def _singular(word: str) -> str:
    return word.removesuffix("s") if len(word) > 3 else word


def lexicon(kind: str, phrases: Mapping[str, str]) -> Lexicon:
    return {
        tuple(map(_singular, words(phrase))): (kind, value)
        for value, each in phrases.items()
        for phrase in listed(each)
    }


_SMALL_WORDS = {
    "filler": """the, le, la, les, l, de, d, du, des, s, of, to, on, in, at, for,
        pour, sur, en, au, is, are, est, sont, it, c, ca, now, maintenant, also, aussi, too, just,
        still, encore, already, deja, n, ne, ve, please, left,
        reste, il me reste, il reste, there, il y a, anymore, any""",
    "me": "i, me, my, mine, myself, je, j, m, moi, mon, ma, mes, you, vous",
    "them": """he, she, him, her, his, they, them, their, il, elle, lui, ils, elles, son, sa, ses,
        opponent, my opponent, adversaire, mon adversaire, my friend, mon ami, mon amie, mon pote,
        my brother, my sister, my wife, my husband, my son, my daughter, mon frere, ma soeur,
        ma femme, mon mari, mon fils, ma fille, someone, someone else, somebody, somebody else,
        quelqu un, quelqu un d autre, un autre, l autre, another player, other""",
    "all": """everybody, everyone, all of us, each of us, we all, each player, every player,
        all players, tout le monde, tous, chacun, chaque joueur, tous les joueurs""",
    "has": "have, has, had, own, ai, avais, avait, ont, avons, possede, ve got, have got, has got",
    "not": """no, not, no more, no longer, don t, doesn t, do not, does not, didn t, haven t,
        hasn t, isn t, dont, doesnt, pas, plus de, plus d, ai plus, a plus, ont plus, est plus,
        sont plus, aucun, aucune, remove, retire, enleve, fin de, fin du, fin des""",
    "without": "without, sans, instead of, rather than, au lieu, a la place, plutot que",
    "only": "only, seulement, instead, plutot, ai que, a que, ai plus que, a plus que",
    "with": "with, avec",
    "and": "and, et, then, puis, ensuite",
    "or": "or, nor, neither, ou, ni",
    "if": """if, si, s il, what if, what about, how about, suppose, supposing, imagine, would,
        supposons, admettons""",
    "gain": "gain, gained, gagne",
    "lose": "lose, lost, perd, perdu, spend, spent, depense",
    "force": "in force, in play, in effect, active, actif, en vigueur, en jeu",
    "roll": """roll, rolled, throw, threw, get, fais, fait, faisais, faisait, lance, jette, jet,
        obtiens, obtient, obtenu, sors, sort, die, dés""",
    "against": "against, vs, versus, contre",
}
GRAMMAR: Lexicon = {
    phrase: meaning
    for kind, phrases in _SMALL_WORDS.items()
    for phrase, meaning in lexicon(kind, {"": phrases}).items()
}
# Words of those kinds that some readers must tell from the rest.
GRAMMAR |= lexicon("filler", {"one": "a, an, un, une"})
GRAMMAR |= lexicon("and", {"but": "but, except, mais, sauf"})
GRAMMAR |= lexicon("has", {"got": "got"})


def scan(line: str, players: Iterable[str] = (), own: Lexicon | None = None) -> list[Item]:
    """The longest phrase wins; then a player's name, then `own`, then the small words."""
    names = lexicon("player", {name: name for name in players if name != ME})
    known = GRAMMAR | (own or {}) | names
    found = spans(line)
    said = [fold_word(word[0]) for word in found]
    forms = [_singular(word) for word in said]
    items, at = [], 0
    while at < len(found):
        start = found[at].start()
        ends = range(min(at + _LONGEST_PHRASE, len(found)), at, -1)
        if end := next((end for end in ends if tuple(forms[at:end]) in known), 0):
            kind, value = known[tuple(forms[at:end])]
        elif number := number_at(said, at):
            kind, value, end = "number", str(number[0]), number[1]
        elif digits := _whole_number(line, found[at]):
            kind, value, end = "number", digits, at + 1
        else:
            kind, value, end = "unknown", found[at][0], at + 1
        items.append(Item(kind, value, start, found[end - 1].end()))
        at = end
    return items


def _whole_number(line: str, word: re.Match[str]) -> str | None:
    """With its sign. The dash of "3-5" is no minus, and the 2 of "2.5" is no whole number."""
    digits, before = fold_word(word[0]), line[max(0, word.start() - 3) : word.start()]
    if not re.fullmatch("[0-9]{1,9}", digits) or re.match(r"\.\d", line[word.end() :]):
        return None
    return f"-{digits}" if re.search(r"(?<![\d-])(?<!\d )[-−]$", before) else digits


def kinds(items: Iterable[Item]) -> set[str]:
    return {item.kind for item in items}


def numbers_in(items: Iterable[Item]) -> list[int]:
    return [item.number for item in items if item.kind == "number"]


def people_in(items: Iterable[Item]) -> list[Item]:
    return [item for item in items if item.kind in PEOPLE]


def telling(items: Iterable[Item]) -> list[Item]:
    return [item for item in items if item.kind != "filler"]


def is_negated(items: list[Item], at: int) -> bool:
    """As in "without the shield", "n'a pas le laser" and "no laser or shield"."""
    before = [item for item in items[:at] if item.kind not in ("filler", "has")]
    while len(before) > 1 and before[-1].kind == "or" and before[-2].kind == items[at].kind:
        del before[-2:]
    return bool(before) and before[-1].kind in ("not", "without", "or", "lose")


def is_doubtful(items: list[Item], at: int) -> bool:
    """As the shield is in "the laser or the shield" and in "no laser and the shield".

    The items hold no filler.
    """
    joint = items[at - 1] if at and items[at - 1].kind in ("and", "or") else None
    previous = at - 2 if joint else at - 1
    if previous < 0 or items[previous].kind != items[at].kind:
        return False
    if joint and joint.kind == "or":
        return not is_negated(items, at)
    return is_negated(items, previous) and not (joint and joint.value == "but")
