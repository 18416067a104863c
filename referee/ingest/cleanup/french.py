"""Fix French OCR errors that yield another real word, using the neighbouring words."""

import re
from collections.abc import Iterator

from referee.ingest.cleanup.edit_buffer import Change, EditBuffer
from referee.ingest.cleanup.lexicon import RARE
from referee.ingest.cleanup.spelling import Speller, with_case_of


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_TOKEN = re.compile(r"\w+(?:-\w+)*['’]?|\S")
_VOWEL = "[aeiouyhàâéèêîôœAEIOUÉ]"
_SUBJECTS = _set("il elle on qui y n' l' m' t' en ça cela ceci lui leur chacun personne")
_PLAYERS = _set("joueur joueuse adversaire attaquant défenseur équipe camp dernier celui-ci")
_AFTER_AVOIR = _set("possibilité obligation majorité priorité main occasion avantage initiative")
# These follow "à", and neither the verb "a" nor a number.
_AFTER_A = _set("""bord gauche droite travers côté coté partir nouveau condition chaque part moins
    distance proximité égale égalité tour volonté disposition plat cause celle celui ceux celles
    celui-ci celle-ci n' se s' mi-chemin mi-puissance moitié pleine savoir chacun chacune peine""")
_DETERMINERS = _set("la l' son sa ses ce cet cette ces votre vos leur leurs notre nos")
_BEFORE_A = _set("""égal égale égaux égales inférieur inférieure supérieur supérieure jusqu' grâce
    face rapport adjacent adjacente adjacents adjacentes voisin voisine identique quant est joint
    correspond correspondant droit équivaut""")
_BEFORE_NUMBER = _set("""un le du au de à a ou et sur par les ces des valeur chiffre numéro case
    page tour niveau phase manche étape règle score résultat total n° x vaut fait obtient
    obtenez jette entre""")
_BEFORE_DICE = _set("les des ses vos ces de aux deux trois leurs")
_BEFORE_PLAYER_COUNT = _set("partie parties jeu jouer jouez")  # "une partie à 2"
_PLACES = _set("cas endroit moment mesure lieu là d' instant emplacement")
_CLAUSE_OPENERS = _set("il ils elle elles on vous se s'")
_AUXILIARIES = _set("est sont été être sera seront a ont avez avoir")


def fix_strokes(buffer: EditBuffer, speller: Speller) -> None:
    """Restore l' and Il, whose upright strokes OCR reads as I, 1, | and the like."""

    def follows(match: re.Match[str], signs: str) -> bool:
        """Whether the match comes after one of these signs, or starts the text."""
        return match.string[max(0, match.start() - 4) : match.start()].rstrip()[-1:] in signs

    def article(match: re.Match[str]) -> str:
        return "L'" if follows(match, ".!?") else "l'"

    def fused(match: re.Match[str]) -> str | None:
        rest = match[1]
        if speller.accepts(match[0]) or speller.lexicon.spellings(match[0].lower()):
            return None
        rest = rest if speller.knows(rest) else speller.repair(rest, typos=False) or ""
        return article(match) + rest if speller.weight(rest) >= RARE else None

    def lost(match: re.Match[str]) -> str | None:
        is_quote = re.search(r"\w['’](?!\w)", match.string[match.end() : match.end() + 60])
        return None if is_quote else article(match)

    def pronoun(match: re.Match[str]) -> str | None:
        if follows(match, ".!?:(*+•"):
            return "Il"
        return "il" if match[0].islower() or "|" in match[0] else None

    reason = "confusion"
    strokes = r"(?:[I|!1\]\[/]l?|l[I|])"
    buffer.sub(rf"(?<![\w'’]){strokes}['’‘]{{1,2}}(?={_VOWEL})", article, reason)  # I'orge
    buffer.sub(rf"(?<!\w)[VTPYFI](un|on|{_VOWEL}[a-zà-ü]{{2,24}})(?!\w)", fused, reason)  # Vorge
    buffer.sub(rf"(?<!\S)['’](?={_VOWEL}\w)", lost, reason)  # 'orge
    buffer.sub(r"(?<![\w'’])((?:[cdjlmns]|qu)['’]) (?=[aeiouhé])", r"\1", "speck")  # l' orge
    verbs = r"(?:y|ne|n['’]|se|s['’]|peut|doit|faut|est|a|en|lui|le|les|reste)(?!\w(?<!['’]\w))"
    buffer.sub(rf"(?<![\w|])(?:[Il|1][I|]|[l|1]l|I1)(?=\s{verbs})", pronoun, reason)  # II peut
    buffer.sub(r"(?<!\w)1[1l](?= (?:peut|doit|faut|y a|existe|n['’]y)\b)", pronoun, reason)
    buffer.sub(r"(?<=\w )(d|l|qu) (?=[aeiouhé][a-zé]{1,24}\b)", r"\1'", reason)  # d orge
    buffer.sub(r"(?<![\w|])(?:ll|II|lI)s(?=\s)", "Ils", reason)
    buffer.sub(rf"(?<=[a-zà] )[TVFPY]['’](?={_VOWEL})", "l'", reason)  # V'orge
    buffer.sub(r"(?<=[a-zà-ÿ,]\s)[Ii](?=(?:a|e|es)\s[a-zà-ÿ])", "l", reason)  # Ie four
    buffer.sub(r"(?<!\S)[/|](?=(?:a|e|es)\s)", "l", reason)  # /e four
    buffer.sub(r"(?<!\w)([Ii]l)y(?= ?a\b)", r"\1 y", "glued words")  # ily a
    buffer.sub(r"(?<=\b[Ii]l )ya\b", "y a", "glued words")
    buffer.sub(r"(?<=\by )a(?=\d)", "a ", "glued words")  # y a3


def changes_in_context(text: str, speller: Speller, accents_lost: bool) -> Iterator[Change]:
    """Yield the corrections that only a word's neighbours show, such as "a" for "à"."""
    tokens = list(_TOKEN.finditer(text))
    words = ["", *(token[0].lower().replace("’", "'") for token in tokens), "", ""]
    for at, token in enumerate(tokens):
        before, word, after, later = words[at : at + 4]
        new = None
        if word == "gui" and before not in ("le", "du", "de", "un", "au"):
            new = "qui"
        elif word == "gu'":
            new = "qu" + token[0][-1]
        elif not accents_lost:
            continue
        elif token[0] == "a":
            new = "à" if _is_preposition(before, after, later, speller) else None
        elif word in ("4", "&", "@", "a4", "4a", "aà", "àa", "ä", "â", "á"):
            new = "à" if _is_misread_a(word, before, after, later, speller) else None
        else:
            new = _accented(before, word, after, speller)
        if new:
            yield *token.span(), with_case_of(new, token[0]), "context"


def _is_preposition(before: str, after: str, later: str, speller: Speller) -> bool:
    """Whether an "a" is the preposition "à" and not the verb."""
    if before in _SUBJECTS or after.startswith("-"):
        return False
    infinitive = speller.lexicon.is_infinitive
    if before in _BEFORE_A or infinitive(after) or (infinitive(before) and after.isalnum()):
        return True
    if before in _PLAYERS or (after in ("la", "l'") and later in _AFTER_AVOIR):
        return False
    if after in ("moins", "leur", "leurs", "chacun"):
        return False
    if after in ("le", "les"):
        return infinitive(later)
    if after.isdigit():
        return before.isdigit() or before in _BEFORE_PLAYER_COUNT
    if after == "tout":
        return later == "moment"
    return after in _AFTER_A or after in _DETERMINERS


def _is_misread_a(word: str, before: str, after: str, later: str, speller: Speller) -> bool:
    """Whether this sign is a misread "à". A 4 is one only where no number can stand."""
    if word.isalpha():
        return True
    if word in ("a4", "4a"):
        return after.isalpha() or after.endswith("'")
    if word == "4" and (before in _BEFORE_NUMBER or before[-1:].isdigit() or before in "+-/:=("):
        return before == after and before.isalpha()  # "tour à tour", "case à case"
    if after in ("le", "les"):
        return speller.lexicon.is_infinitive(later)
    follows = after in _AFTER_A or after in _DETERMINERS or after in ("un", "une")
    return follows or speller.lexicon.is_infinitive(after)


def _accented(before: str, word: str, after: str, speller: Speller) -> str | None:
    """The word with the accent that its neighbours call for, such as "dé" or "où", if any."""
    if word == "dés" and after in ("que", "qu'", "lors", "le", "la", "l'", "à"):
        counted = before.isdigit() or before in _BEFORE_DICE
        return None if counted else "dès"
    if word == "de" and after not in ("quoi", "plus"):
        alone = after in ("pour", "et", "à", ".", ",", "(")
        return "dé" if before in ("le", "du") or (alone and before in ("un", "de")) else None
    if word in ("ot", "oti", "oii", "ott", "oü", "ol", "oi"):
        return "où"
    if word == "ou" and before in _PLACES and after in _CLAUSE_OPENERS:
        return "où"
    if before in _AUXILIARIES and (match := re.fullmatch(r"(\w{3,})e(s?)", word)):
        common = speller.lexicon.commonness
        participle = f"{match[1]}é{match[2]}"
        if word not in speller.vocabulary and common(participle) > common(word) > 0:
            return participle
    return None
