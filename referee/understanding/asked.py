"""Read what a line asks: how many of what, or whether what, and about whom."""

from collections.abc import Sequence
from itertools import dropwhile, pairwise, takewhile
from typing import Literal

from msgspec import Struct

from referee.text.language import ALL_STOP_WORDS
from referee.text.tokens import Token
from referee.text.utterance import ME, THEM, Utterance

Kind = Literal[
    "how_many",
    "what",  # "what do I pay?": a number, if the words are those of an amount
    "yes_no",
    "fragment",  # "destroyed?", "total?": only its words tell which of the above it is
    "other",  # who, where, why, the odds, a choice of two
]
Clause = Sequence[Token]


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


AUXILIARIES = _set("is are am was were do does did can could may must should will would has have")
AND = _set("and et n &")
_PRONOUNS = {"en": _set("i he she it we they you there that this")}
_PRONOUNS["fr"] = _set("je j il elle on ils elles nous ca c cela")
_BEFORE_A_VERB = _PRONOUNS["en"] | _set("t not to never who")
_DETERMINERS = _set("my his her their our the a an any anyone anything")
_WHICH = _set("quoi quel quelle quels quelles")
_OTHER = _set("who whom whose which where why how comment pourquoi lequel laquelle reason")
_WHO_NOUNS = _set("winner victor champion vainqueur gagnant")
_REQUESTS = ("can you", "could you", "would you", "pouvez vous", "tu peux", "peux tu")
_ODDS = _set("odds chance chances proba probas probabilite probability likely likelihood cent %")
_MEASURES = _set("many much far long big large")
_CONDITIONS = _set("if when with without si quand avec sans pour for against contre")
_LINKS = _CONDITIONS | _set("que qu et and ou or dont car parce because after puis lorsque")
_THAT = _set("that que qu")  # but for "is that" and "est-ce que"
_RELATIVES = _THAT | _set("who which qui")
_OPENERS = _set("and so but then now et mais donc alors du coup please")
_NEGATIONS = _set("not t never nothing nobody none no pas jamais rien aucun aucune personne")
_BEFORE_UNIT = _set("de d of my his her the mes ses more extra")
_SECOND_QUESTION = _set("how what which who combien que qu quel quelle qui")
_FRENCH_VERBS = _set("peut peuvent doit doivent est sont suffit suffisent compte comptent marche")
_UNPUNCTUATED = ("je peux", "c est bon", "ca passe", "ou pas", "j ai le droit", "j ai raison")
# A French question that ends on one of these lacks only its "combien".
_COMPARING = ("more", "less", "fewer", "plus", "moins", "autant")
_UNFINISHED = _set("fait font coute coutent vaut valent donne rapporte marque empoche de a =")
# "My son" is not me.
OTHERS = _set(
    """son daughter wife husband brother sister dad mum mom father mother uncle cousin friend kid
    opponent rival neighbour target attacker fils fille femme mari frere soeur pere mere oncle
    cousine ami amie pote copain copine voisin voisine adversaire cible"""
)


class Asked(Struct, frozen=True):
    kind: Kind
    clause: Clause  # the tokens that ask, without the situation around them
    unit: tuple[str, ...] = ()  # the words that say how many of what
    is_negated: bool = False  # "so I don't pay?", but not "don't I pay?", which asks if I do
    about: str = ""  # the first person in the clause: ME, THEM, a name, or ""

    @property
    def words(self) -> list[str]:
        return [token.word for token in self.clause]

    def says(self, *phrases: str) -> bool:
        """Whether the clause holds one of these phrases, which are folded: "en tout"."""
        return says(self.clause, *phrases)


def asked(line: Utterance) -> Asked | None:
    """The line's last question. None if it only states, or only varies a case: "and with 5?"."""
    parts = clauses(line)
    marked = [clause for clause, is_marked in parts if is_marked]
    # The question mark is that of the last clause: those before it must ask by their own words.
    last = next(filter(None, (read(clause, line) for clause in reversed(marked))), None)
    after = takewhile(lambda part: not part[1], reversed(parts))
    last = next(filter(None, (read(clause, line, is_marked=False) for clause, _ in after)), last)
    if last and last.kind != "fragment":
        return last
    earlier = reversed(marked or [clause for clause, _ in parts])
    return next(filter(None, (read(clause, line, is_marked=False) for clause in earlier)), last)


def questions_in(line: Utterance) -> list[str]:
    """The line cut before each further question. The first part keeps the situation."""
    cuts, words = [0], [token.word for token in line.tokens]
    for at in range(1, len(words) - 2):
        is_open = (
            words[at + 1] in _SECOND_QUESTION and words[at + 2] != "about" and words[at + 2] != "if"
        )
        is_open |= says(
            line.tokens[at + 1 : at + 3], "do i", "can i", "does he", "does she", "est ce"
        )
        is_joined = words[at] in ("and", "et") and is_open and words[at - 1] != "?"
        if words[at - 1] == "?" or is_joined:
            first, rest = (
                Utterance(each) for each in _around(line, cuts[-1], line.tokens[at].start)
            )
            is_own = (later := asked(rest)) and later.kind != "fragment" and len(later.clause) > 2
            is_own = is_own and not says(later.clause, "right", "raison") if later else False
            if is_own and asked(first):
                cuts.append(line.tokens[at].start)
    parts = (line.text[start:end].strip(" ,") for start, end in pairwise([*cuts, len(line.text)]))
    return [each if "?" in each or not cuts[1:] else f"{each}?" for each in parts]


def _around(line: Utterance, start: int, cut: int) -> tuple[str, str]:
    return line.text[start:cut], line.text[cut:]


def clauses(line: Utterance) -> list[tuple[Clause, bool]]:
    """The stretches between punctuation, each with whether its sentence ends with a "?"."""
    found: list[tuple[Clause, bool]] = []
    sentence: list[list[Token]] = [[]]
    for at, token in enumerate([*line.tokens, Token(".")]):
        in_list = token.word == "," and line.token(at - 1).form and line.token(at + 1).form
        if token.word in ".!?":
            found += [(clause, token.word == "?") for clause in sentence if clause]
            sentence = [[]]
        elif token.word in ",;:()" and not in_list:
            sentence.append([])
        else:
            sentence[-1].append(token)
    return found


def read(clause: Clause, line: Utterance, is_marked: bool = True) -> Asked | None:
    """What one clause asks. Without a question mark, only its own words can make it a question."""
    while clause and clause[0].word in _OPENERS:
        clause = clause[1:]
    if says(clause[:2], "what if", "what about", "how about"):
        clause = [Token("if"), *clause[2:]]
    words = [token.word for token in clause]
    if not words:
        return None
    if not _ODDS.isdisjoint(words):
        return Asked("other", clause)
    for at, (word, after) in reversed(list(enumerate(pairwise([*words, ""])))):
        if word == "combien" or (word == "how" and after in _MEASURES):
            start = at if word == "how" else _french_subject(words[:at]) or 0
            unit = _unit(words[at + 1 + (word == "how") :], after)
            return _with_person("how_many", clause[start:], unit)
    if kind := _open_kind(words, is_marked):
        return _with_person(
            kind, clause[_french_subject(words) or 0 :] if words[-1] == "quoi" else clause
        )
    return _closed(clause, line, is_marked)


def main_part(clause: Clause) -> Clause:
    """A clause without the "if...", "with..." or "that..." that follows its verb."""
    ends = (
        at
        for at, token in enumerate(clause)
        if token.word in _LINKS | _RELATIVES and at > (2 if token.word in _THAT else 0)
    )
    return clause[: next(ends, None)]


def statement(clause: Clause) -> Asked | None:
    """A statement, as the question whether it is so."""
    return _with_person("yes_no", clause) if clause else None


def says(clause: Clause, *phrases: str) -> bool:
    text = f" {' '.join(token.word for token in clause)} "
    return any(f" {phrase} " in text for phrase in phrases)


def _open_kind(words: list[str], is_marked: bool) -> Kind | None:
    """The kind of a question that no yes or no answers."""
    if " ".join(words[:2]) in _REQUESTS:
        return None if "confirm" in words else "what"
    if words[0] in AUXILIARIES or " ".join(words[:2]) in ("who has", "which is"):
        return None  # "does it matter who rolls?", "Ann, who has 3 boats, ..."
    pairs = list(pairwise(["", *words, ""]))
    if ("qui", "ai") in pairs or (("qui", "a") in pairs and words[:2] == ["c", "est"]):
        return None  # "c'est moi qui ai raison ?"
    is_french = {("", "qui"), ("qui", ""), ("est", "qui"), ("", "ou"), ("ou", "")} & {*pairs}
    is_noun = words[-1] in _WHO_NOUNS and len(words) <= 2  # "the winner?"
    if not _OTHER.isdisjoint(words) or (is_marked and (is_french or is_noun)) or words[0] == "qui":
        return "other"
    is_que = ("qu", "est") in pairs or (is_marked and words[0] in ("que", "qu"))
    is_what = any(
        word == "what" and (after in ("", "s", *AUXILIARIES) or words[0] in (word, "in", "on"))
        for word, after in pairs
    )
    is_which = not _WHICH.isdisjoint(words) and ("de", "quoi") not in pairs[2:]
    return "what" if is_que or is_what or is_which else None


def _closed(clause: Clause, line: Utterance, is_marked: bool) -> Asked | None:
    """A yes-or-no question, or a fragment."""
    words = [token.word for token in clause]
    inverted = _inversion(clause, line)
    if says(clause[-2:], "c est bien", "any good", "c grave") or says(
        clause, "c est grave", "any good"
    ):
        return Asked("other", clause)  # a matter of opinion
    if inverted is None and not (is_marked or says(clause, *_UNPUNCTUATED)):
        return None
    subject = _french_subject(words) if line.language != "en" else None
    start = inverted if inverted is not None else subject or 0
    if words[start] in _CONDITIONS:
        return None
    clause, words = clause[start:], words[start:]
    for at, word in enumerate(words):
        if word == "or" or line.text[clause[at].start : clause[at].end].lower() == "ou":
            if words[at + 1 : at + 2] not in (["not"], ["pas"], ["non"], ["no"]):
                return Asked("other", clause)
            return _with_person("yes_no", clause[:at])
    if words[-1] in _UNFINISHED and inverted is None and line.language != "en":
        return _with_person("what", clause)
    is_whole = inverted is not None or subject is not None or words[0] in _PRONOUNS["en"]
    is_whole |= is_marked and not _FRENCH_VERBS.isdisjoint(words[1:]) and line.language == "fr"
    is_whole |= is_marked and says(clause, "s en sort", "s en tire")
    is_whole |= words[0] in ("enough", "assez") and bool(words[2:])
    is_whole |= any(each in ("than", "que", "qu") for each in words[2:]) and says(
        clause, *_COMPARING
    )
    is_rhetorical = inverted is not None and not says(clause, "est ce que", "est ce qu")
    kind: Kind = "yes_no" if is_whole else "fragment"
    return _with_person(kind, clause, is_rhetorical=is_rhetorical)


def _inversion(clause: Clause, line: Utterance) -> int | None:
    """Where a question opens with its verb: "does it", "can't I", "peut-il", "est-ce"."""
    words = [token.word for token in clause]
    for at, word in enumerate(words[:-1]):
        after = words[at + 1 + (words[at + 1] in ("t", "not") and at + 2 < len(words))]
        verb = word.removesuffix("n") if words[at + 1] == "t" else word
        if verb in AUXILIARIES or (word, words[at + 1]) in (("can", "t"), ("won", "t")):
            # Players drop the "I" of "have 3 boats" and "didn't roll".
            may_open = at == 0 and verb not in ("have", "has", "was", "were", "did", "am")
            may_open &= words[1] not in ("t", "not")
            is_do = verb in ("do", "does", "can") or (at == 0 and verb != "have")
            has_subject = after in _PRONOUNS["en"] or (is_do and after in _DETERMINERS)
            is_second = at > 0 and (words[at - 1] in _BEFORE_A_VERB or clause[at - 1].is_name)
            if may_open or (has_subject and not is_second) or (at == 0 and clause[1].is_name):
                return at
        if (word, words[at + 1]) == ("est", "ce"):
            return at
        is_hyphened = line.text[clause[at].end : clause[at + 1].start] == "-"
        if is_hyphened and words[at + 1] in _PRONOUNS["fr"]:
            return 0
    return None


def _french_subject(words: list[str]) -> int | None:
    """Where the last main clause starts: players run them together, as in "j'ai 3 ça passe"."""
    before = ["", *words]
    starts = [
        at
        for at, word in enumerate(words)
        if word in _PRONOUNS["fr"] and before[at] not in _LINKS | {"s", "t", "combien"}
    ]
    return starts[-1] if starts else None


def _unit(after: list[str], measure: str) -> tuple[str, ...]:
    """The words that follow "how many" or "combien de", as far as the verb or the subject."""
    if measure not in ("many", "much", "de", "d"):
        return ()
    if measure == "de" and after[1:2] and after[1].endswith(("er", "ir")):  # "de bouger"
        return ()
    words = dropwhile(lambda word: word in _BEFORE_UNIT, after)
    return tuple(takewhile(lambda word: word in AND or word not in ALL_STOP_WORDS, words))


def _with_person(
    kind: Kind, clause: Clause, unit: tuple[str, ...] = (), is_rhetorical: bool = False
) -> Asked:
    """Add who the clause is about, and whether its main part is negated."""
    main = [token.word for token in main_part(clause)]
    negations = _NEGATIONS | {"plus"} if {"ne", "n"} & {*main} else _NEGATIONS
    if is_rhetorical:
        negations -= {"not", "t", "pas"}
    if {"can", "may", "allowed"} & {*main}:  # "can I sail no boat"
        negations -= {"no", "none"}
    # The "t" of "don't", and not that of "a-t-il".
    is_negated = any(
        word in negations and before != "par" and (word != "t" or before.endswith("n"))
        for before, word in pairwise(["", *main])
    )
    people = (_person(token, after) for token, after in pairwise([*clause, Token("")]))
    return Asked(kind, clause, unit, is_negated, next(filter(None, people), ""))


def _person(token: Token, after: Token) -> str:
    if ME in token.marks:
        return THEM if after.word in OTHERS else ME
    is_name = token.is_name or (token.is_capital and after.word in ("right", "wrong", "a"))
    is_name |= token.word in OTHERS and after.word in ("right", "wrong", "a")
    return THEM if THEM in token.marks else token.word if is_name and not token.marks else ""
