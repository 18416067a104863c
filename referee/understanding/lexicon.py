"""Label the tokens of a short line with known phrases: people, facts, moves and small words.

The table takes a line as a statement, a move or a follow-up only if every word gets a label.
Any other line goes to the trained reader.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

import tomli

from referee.shipped import INDEXES
from referee.text.gazetteer import listed
from referee.text.tokens import Token
from referee.text.utterance import Utterance, grammar
from referee.text.words import fold_word, words

Lexicon = dict[tuple[str, ...], tuple[str, str]]  # for each phrase, its kind and its value

PEOPLE = ("me", "them", "player")
_LONGEST_PHRASE = 7  # words


class Item(NamedTuple):
    """A phrase of a lexicon, a "number" or an "unknown" word, with its place in the line."""

    kind: str
    value: str  # what the phrase stands for; a number's digits; an unknown word as it was typed
    text: str = ""
    start: int = 0
    end: int = 0

    @property
    def number(self) -> int:
        return int(self.value)

    @property
    def meaning(self) -> tuple[str, str]:
        """The same for two items that stand for the same thing, such as "I" and "me"."""
        return self.kind, self.value


def _singular(word: str) -> str:
    return word.removesuffix("s") if len(word) > 3 else word


@lru_cache(maxsize=4096)
def _forms(phrases: str) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(map(_singular, words(phrase))) for phrase in listed(phrases))


def lexicon(kind: str, phrases: Mapping[str, str] | str) -> Lexicon:
    """A lexicon of one kind. Phrases have commas between them, and may be given by value."""
    return {
        form: (kind, value)
        for value, each in ({"": phrases} if isinstance(phrases, str) else phrases).items()
        for form in _forms(each)
    }


_PHRASES = {
    "filler": """the, le, la, les, l, de, d, du, des, s, of, to, on, in, at, for,
        pour, sur, en, au, is, are, est, sont, it, c, ca, now, maintenant, also, aussi, too, just,
        still, encore, already, deja, n, ne, ve, please, left,
        reste, il me reste, il reste, there, il y a,
        il y avait, il y en a, il y en avait, il en reste,
        il n y a, il n y en a, il n y avait, anymore, any""",
    "me": ",".join([*grammar().labels["me"], "you", "vous"]),
    "them": """he, she, him, her, his, they, them, their, il, elle, lui, ils, elles, son, sa, ses,
        opponent, my opponent, adversaire, mon adversaire, my friend, mon ami, mon amie, mon pote,
        my brother, my sister, my wife, my husband, my son, my daughter, mon frere, ma soeur,
        ma femme, mon mari, mon fils, ma fille, someone, someone else, somebody, somebody else,
        quelqu un, quelqu un d autre, un autre, l autre, another player, other""",
    "all": """everybody, everyone, all of us, each of us, we all, each player, every player,
        all players, tout le monde, tous, chacun, chaque joueur, tous les joueurs""",
    "has": "have, has, had, own, ai, avais, avait, ont, avons, possede, ve got, have got, has got",
    "not": """no, not, no more, no longer, don t, doesn t, do not, does not, did not, didn t,
        haven t, hasn t, isn t, dont, pas, plus de, plus d, ai plus, a plus, ont plus, est plus,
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
    "against": ",".join(grammar().labels["versus"]),
}
COMMON_PHRASES: Lexicon = {
    phrase: meaning
    for kind, phrases in _PHRASES.items()
    for phrase, meaning in lexicon(kind, phrases).items()
}
# These have a value too, since some handlers must tell them from the rest of their kind.
COMMON_PHRASES |= lexicon("filler", {"one": "a, an, un, une"})
COMMON_PHRASES |= lexicon("and", {"but": "but, except, mais, sauf"})
COMMON_PHRASES |= lexicon("has", {"got": "got"})


@cache
def table_words(section: str) -> Lexicon:
    """The lexicon of one section of indexes/table.toml."""
    found: Lexicon = {}
    for key, phrases in _table_file()[section].items():
        kind, _, value = key.partition(":")
        found |= lexicon(kind, {value: phrases})
    return found


@cache
def _table_file() -> dict[str, dict[str, str]]:
    return tomli.loads((INDEXES / "table.toml").read_text("utf-8"))


def label(line: Utterance, players: Iterable[str] = (), own: Lexicon | None = None) -> list[Item]:
    """The line's items. The longest phrase wins; then a player's name, `own`, a common phrase."""
    known = COMMON_PHRASES | (own or {}) | lexicon("player", {name: name for name in players})
    tokens = list(_word_tokens(line, known))
    forms = [_singular(token.word) for token in tokens]
    items, at = [], 0
    while at < len(tokens):
        ends = range(min(at + _LONGEST_PHRASE, len(tokens)), at, -1)
        end = next((end for end in ends if tuple(forms[at:end]) in known), at + 1)
        first, last = tokens[at], tokens[end - 1]
        text = line.text[first.start : last.end]
        other = ("number", str(first.value)) if _is_whole_number(first) else ("unknown", text)
        items.append(Item(*known.get(tuple(forms[at:end]), other), text, first.start, last.end))
        at = end
    return items


def _word_tokens(line: Utterance, known: Lexicon) -> Iterator[Token]:
    """The tokens less the punctuation. A name is neither spelt out ("JR") nor split ("P1")."""
    typed: list[list[Token]] = []  # the tokens of each word as it was typed
    for token in line.tokens:
        if token.form or token.word.isalnum():
            is_glued = typed and token.start <= typed[-1][-1].end
            typed.append([*typed.pop(), token] if is_glued else [token])
    for tokens in typed:
        start, end = tokens[0].start, tokens[-1].end
        word = fold_word(line.text[start:end])
        if tokens[0].form or [word] == [token.word for token in tokens]:
            yield from tokens
            is_money = "£" in line.text[max(0, start - 1) : end + 2] and tokens[0].form
            yield from [Token("pounds", start, end)] if is_money and ("pound",) in known else []
            continue
        vocabulary = {each for phrase in known for each in phrase}
        is_whole = _singular(word) in vocabulary or _singular(tokens[0].word) not in vocabulary
        yield from [Token(word, start, end)] if is_whole else tokens


def _is_whole_number(token: Token) -> bool:
    return token.form in ("digits", "word") and isinstance(token.value, int)


def has_common_phrase(said: Sequence[str]) -> bool:
    """Whether some of these folded words make a common phrase, and so cannot be a name."""
    forms = tuple(map(_singular, said))
    return any(forms[a:b] in COMMON_PHRASES for a, b in combinations(range(len(forms) + 1), 2))


def kinds(items: Iterable[Item]) -> set[str]:
    return {item.kind for item in items}


def numbers_in(items: Iterable[Item]) -> list[int]:
    return [item.number for item in items if item.kind == "number"]


def people_in(items: Iterable[Item]) -> list[Item]:
    return [item for item in items if item.kind in PEOPLE]


def without_filler(items: Iterable[Item]) -> list[Item]:
    return [item for item in items if item.kind != "filler"]


def owner_of(items: list[Item], at: int) -> Item | None:
    """Whose an item is. In "Bob attacks me with a 3", the 3 is not the last-named player's."""
    clause: list[Item] = []
    for item in items[:at]:
        is_over = item.kind in PEOPLE and kinds(clause) & {"and", "number"}
        clause = [item] if is_over else [*clause, item]
    people = people_in(clause)
    has_object = len({item.meaning for item in people}) > 1 or "against" in kinds(clause)
    if not people or (has_object and "with" in kinds(clause[clause.index(people[-1]) :])):
        return None
    return people[-1]


def is_negated(items: list[Item], at: int) -> bool:
    """Whether an item is denied: "without the shield", "n'a pas le laser", "no laser or shield"."""
    before = [item for item in items[:at] if item.kind not in ("filler", "has")]
    while len(before) > 1 and before[-1].kind == "or" and before[-2].kind == items[at].kind:
        del before[-2:]
    return bool(before) and before[-1].kind in ("not", "without", "or", "lose")


def is_ambiguous(items: list[Item], at: int) -> bool:
    """Whether an item may or may not hold, as in "laser or shield" and "no laser and the shield".

    `items` must hold no filler.
    """
    joint = items[at - 1] if at and items[at - 1].kind in ("and", "or") else None
    previous = at - 2 if joint else at - 1
    if previous < 0 or items[previous].kind != items[at].kind:
        return False
    if joint and joint.kind == "or":
        return not is_negated(items, at)
    return is_negated(items, previous) and not (joint and joint.value == "but")
