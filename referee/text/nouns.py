"""Find the words that a number counts, in a rulebook's sentence or a player's line."""

from collections.abc import Callable, Sequence

from referee.text.language import STOP_WORDS
from referee.text.tokens import Token
from referee.text.words import Language, word_set

PLAYERS = word_set(
    "joueur joueurs joueuse joueuses jrs personnes participants player players people p"
)
# Things that are numbered, as in "round 3".
SERIES = word_set(
    """manche tour niveau age ere phase etape colonne ligne rangee rang saison jour annee round
    turn level era stage step column row rank tier season day year"""
)
# Books count these, where players name the kind: "3 cards", "3 foxes".
PIECES = word_set(
    """carte cartes ressource ressources jeton jetons pion pions marchandise marchandises tuile
    tuiles cube cubes case cases card cards resource resources token tokens good goods item
    items piece pieces figure figures tile tiles space spaces"""
)
POINTS = word_set("point points pt pv vp vps score prestige")
MONEY = word_set(
    """$ € £ ¥ argent monnaie sous piece pieces or po ecu ecus ducat ducats credit credits
    dollar dollars euro euros franc francs florin florins money cash coin coins gold gp cent
    cents k ¢"""
)
_COLOURS = word_set(
    """red blue green yellow orange purple violet pink brown grey gray black white rouge bleu
    vert jaune violette rose marron gri grise noir blanc blanche"""
)
_LONGEST = 4  # words
_PREPOSITIONS = word_set(
    """apres avant contre entre sans sous vers pendant depuis devant mais puis deja encore tout
    tous after before against between without under over than per already now still also up
    out back go goes down left"""
)
_LINKS = ("de", "d", "of")


def is_colour(word: str) -> bool:
    return not _COLOURS.isdisjoint(
        (word, word.removesuffix("s"), word.removesuffix("s").removesuffix("e"))
    )


def noun_phrase(
    tokens: Sequence[Token], start: int, language: Language, ends: Callable[[int], bool]
) -> range:
    """The noun phrase that starts at a token: "points de victoire", "grey cards".

    It is told by stop words and plurals, with no parser. `ends` tells other words that end it.
    """

    def is_content(at: int) -> bool:
        if at >= len(tokens) or tokens[at].form or ends(at):
            return False
        word, before = tokens[at].word, tokens[at - 1].word
        is_small = word in STOP_WORDS[language] or (word in _PREPOSITIONS and before != "face")
        is_small &= not (word in ("sous", "vers") and tokens[at - 1].form)  # coins, and worms
        return word.isalpha() and not is_small

    end = start
    while end - start < _LONGEST:
        if is_content(end):
            end += 1
            if language == "en" and _is_plural(tokens[end - 1].word) and not _links(tokens, end):
                break  # a verb or an adverb follows
        elif end > start and _links(tokens, end) and not ends(end) and is_content(end + 1):
            end += 2
        else:
            break
    return range(start, end)


def _links(tokens: Sequence[Token], at: int) -> bool:
    return at < len(tokens) and tokens[at].word in _LINKS


def _is_plural(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "us", "ous", "goods"))
