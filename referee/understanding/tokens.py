"""A question as tokens: each with the things that it names, its clause, and whose it is."""

import re
from collections.abc import Collection, Iterator

from msgspec import Struct
from rapidfuzz import process
from rapidfuzz.distance import OSA

from referee.text.chat import spelt_out
from referee.text.language import language_of
from referee.text.numbers import CARDINALS, ORDINALS, number_at
from referee.text.words import fold_word, stem
from referee.understanding.vocabulary import Vocabulary, grammar

ME, THEM, NAME, NUMBER = "me", "them", "NAME", "#"

_TOKEN = re.compile(
    r"(?:(?<![\w)])(?<!\d )-)?\d+\.\d+|(?<![\w)])(?<!\d )-\d+|[^\W_]+|[.!?;:,()/+=&%£>-]"
)
_PIECES = re.compile(r"d\d+$|\d+|\D+")
_ORDINAL = re.compile(r"(\d+)(e|eme|ieme|er|ere|re|st|nd|rd|th)")
_ELISION = re.compile(r"[dl][aeiouh][a-z]{4}")
_PLURALS = {"ones": 1, "twos": 2, "threes": 3, "fours": 4, "fives": 5, "sixes": 6, "eights": 8}
_SENTENCE_END, _CLAUSE_END = ".!?", ".!?;,()"
_JOINING = ("mais", "but", "alors", "while", "whereas", "tandis")
# Words that the grammar knows from the other language: "il a" has no number in it.
_FALSE_FRIENDS = {"fr": ("a", "an", "t"), "en": ("son", "m", "on")}
_NO_SUBJECTS = dict.fromkeys(("me", "m", "him", "them"), 0) | dict.fromkeys(
    ("mon", "ma", "mes", "my", "son", "sa", "ses", "his", "their"), 2
)
_LONGEST_NUMBER = 12  # digits; any longer one is as impossible as this


class Token(Struct):
    word: str  # folded, with its spelling mended
    value: float | None = None
    form: str = ""  # of a number: "digits", "word", "ordinal" or "plural"
    is_capital: bool = False
    key: str = ""  # what features call it: a stem, NUMBER or NAME
    things: set[str] = set()  # the game's
    marks: set[str] = set()  # the grammar's
    opens: set[str] = set()  # those of both whose names start here
    clause: int = 0
    sentence: int = 0
    owner: str = ""


def tokenise(question: str, vocabulary: Vocabulary, known: Collection[str]) -> list[Token]:
    """`known` are words that are right as they are, and that a typo may stand for."""
    tokens = list(_numbered(list(_spelt(question, vocabulary, known))))
    language = language_of(question) or "fr"
    said = [token.word for token in tokens]
    marked = (
        (places, marks)
        for places, marks in grammar().find(said)
        if len(places) > 1 or said[places.start] not in _FALSE_FRIENDS[language]
    )
    # A player's name may share its stem with a thing: Océane is not the ocean.
    guarded = [
        NAME
        if token.is_capital and token.word not in known and token.word not in vocabulary.words
        else token.word
        for token in tokens
    ]
    for found, is_game in ((vocabulary.find(guarded), True), (marked, False)):
        for places, things in found:
            tokens[places.start].opens |= things if is_game else {f"@{each}" for each in things}
            for place in places:
                (tokens[place].things if is_game else tokens[place].marks).update(things)
    for token in tokens:
        if token.things and token.word in vocabulary.words:
            token.marks.discard("correction")  # the "non" of "non utilisé" corrects nothing
        is_known = token.things or token.marks or token.word in known
        is_name = token.is_capital and not is_known and token.word.isalpha()
        token.key = NUMBER if token.form else NAME if is_name else stem(token.word, language)
    _place(tokens)
    return tokens


def _spelt(question: str, vocabulary: Vocabulary, known: Collection[str]) -> Iterator[Token]:
    shouts = question.isupper()
    for typed in _TOKEN.findall(question.replace("−", "-").replace("–", "-")):
        word = fold_word(typed)
        is_capital = typed[0].isupper() and not shouts
        if word in vocabulary.words or (word in known and word.isalpha() and len(word) > 4):
            yield Token(word, is_capital=is_capital)
        elif (plain := spelt_out(word)) != [word] and not (is_capital and len(word) > 3):
            yield from map(Token, plain)
        elif ordinal := _ORDINAL.fullmatch(word):
            yield Token(word, int(ordinal[1][:_LONGEST_NUMBER]), "ordinal")
        elif re.fullmatch(r"\ds", word):
            yield Token(word, int(word[0]), "plural")
        elif _ELISION.match(word) and word not in known and word[1:] in vocabulary.words:
            yield from map(Token, (word[0], word[1:]))  # lafrique
        elif word.isalnum() and not word.isalpha():
            yield from map(Token, _PIECES.findall(word))  # 5pts, 6v3, 2d6
        else:
            yield Token(_mended(word, vocabulary, known, is_capital), is_capital=is_capital)


def _mended(word: str, vocabulary: Vocabulary, known: Collection[str], is_capital: bool) -> str:
    if len(word) < 5 or word in known or word in grammar().words or word in CARDINALS:
        return word
    if word in ORDINALS or word in _PLURALS or not word.isalpha():
        return word
    slips = 1 if len(word) < 8 else 2
    # A capital is more likely a player's name than a slip, unless it is nearly a game's word.
    for words in [vocabulary.words] if is_capital else [vocabulary.words, known]:
        near = process.extract(word, words, scorer=OSA.distance, score_cutoff=slips, limit=None)
        alike = [(far, each) for each, far, _ in near if each[0] == word[0] and len(each) > 3]
        if alike and min(alike)[1] not in CARDINALS and not (is_capital and len(word) < 7):
            return min(alike)[1]
    return word


def _numbered(tokens: list[Token]) -> Iterator[Token]:
    """Give numbers their values. One that is written as several words becomes one token."""
    tokens = [
        token
        for place, token in enumerate(tokens)
        if token.word != "-" or _is_between_digits(tokens, place)
    ]
    said = [token.word for token in tokens]
    place = 0
    while place < len(tokens):
        token, after = tokens[place], place + 1
        if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", token.word):
            number = float(token.word[:_LONGEST_NUMBER])
            token.value, token.form = int(number) if number.is_integer() else number, "digits"
        elif found := number_at(said, place):
            (token.value, after), token.form = found, "word"
        elif token.word in ORDINALS:
            token.value, token.form = ORDINALS[token.word], "ordinal"
        elif token.word in _PLURALS:
            token.value, token.form = _PLURALS[token.word], "plural"
        yield token
        place = after


def _is_between_digits(tokens: list[Token], place: int) -> bool:
    around = tokens[max(0, place - 1) : place + 2 : 2]
    return len(around) == 2 and all(token.word.isdigit() for token in around)


def _place(tokens: list[Token]) -> None:
    """Number the clauses, and give each token to whoever was last spoken of."""
    clause = sentence = 0
    owner, third, subject = "", THEM, ""
    held = 0  # tokens for which an object or a possessive still holds
    for place, token in enumerate(tokens):
        around = tokens[max(0, place - 1) : place + 2 : 2]
        in_list = token.word == "," and len(around) == 2 and all(each.form for each in around)
        if token.key == NAME:
            third = token.word
        named = (
            ME if ME in token.marks else third if token.key == NAME or THEM in token.marks else ""
        )
        follows_and = bool(place) and "plus" in tokens[place - 1].marks
        is_new_subject = named not in ("", owner) and follows_and
        if (token.word in _CLAUSE_END and not in_list) or token.word in _JOINING or is_new_subject:
            clause, subject = clause + 1, ""
        if named and subject and token.word in _NO_SUBJECTS:
            # "She attacks me with a 5": the 5 is still hers.
            owner, held = named, _NO_SUBJECTS[token.word]
        elif named:
            owner, held = named, 0
            subject = "" if token.word in _NO_SUBJECTS else named
        elif subject and held:
            held -= 1
        elif subject:
            owner = subject
        sentence += token.word in _SENTENCE_END
        token.clause, token.sentence, token.owner = clause, sentence, owner
