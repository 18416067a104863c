"""Tell the language of a document and of each of its lines, by their stop words."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from referee.ingest.cleanup.lexicon import lexicon
from referee.ingest.document import Heading, Row, Text
from referee.ingest.ocr import tesseract
from referee.text.language import STOP_WORDS
from referee.text.words import LANGUAGES, fold

# Languages that share a box with ours, by Tesseract's names. They are told only to be left alone.
_OTHERS = {
    "deu": """aber alle als am an auch auf aus bei das dem den der des die du durch ein eine einem
        einen einer er es fur hat ihr im in ist jeder kann mit muss nach nicht noch nur oder sich
        sie sind so und vom von vor was wenn werden wird zu zum zur""",
    "spa": """al cada como con cuando de debe del el ella en entre es esta este hay la las le lo los
        mas no para pero por puede que se si sin sobre son su sus tiene todos tu un una uno""",
    "ita": """al alla anche che ci come con da dal degli dei del della delle deve di gli ha il in la
        le lo ma nel nella non ogni per piu puo quando questo se si sono su sua sul suo un una""",
    "nld": """aan als bij dan dat de deze die door een elke en er had heeft het hij in is je kan
        maar mag met moet naar niet of om ook op te tot uit van voor we worden wordt zijn""",
    "por": """ao as cada com como da das de deve do dos ele em entre esta este mais na nao no nos os
        ou para pela pelo pode por quando que se sem ser seu sua tem um uma""",
    "pol": """ale co czy dla do gdy ich jak jego jesli jest jezeli kazdy ktore ktory lub ma moze
        musi na nie od oraz po przez sa sie swoje ta tak te tego ten to tylko tym za ze""",
}
_STOP_WORDS: dict[str, frozenset[str]] = {
    **{language: STOP_WORDS[language] for language in LANGUAGES},
    **{language: frozenset(words.split()) for language, words in _OTHERS.items()},
}
_WORD = re.compile(r"[^\W\d_]{2,}|[cdjln](?=['’])")  # a lone letter is as often a speck
_LEAD = 2  # stop words, for a language to be clear
_FEWEST_OWN = 4  # different stop words that it shares with no other, for a third language
_BILINGUAL = 0.1  # share of the clear blocks, from which a dictionary is asked about the rest


def label_languages(texts: Iterable[Text], given: str | None, guess: str | None = None) -> str:
    """Set the language of each line that is not in the document's, and return the document's.

    That is the one that the user has `given`. A reader's `guess` only breaks a tie: OCR may
    have read a single page.
    """
    given, guess = (each and tesseract.CODES.get(each, each) for each in (given, guess))
    if given and given not in LANGUAGES:
        return given
    blocks = list(texts)
    said = [[_WORD.findall(fold(line.text)) for line in block.lines] for block in blocks]
    uses = Counter(word for block in said for line in block for word in line)
    french, english = (sum(uses[word] for word in _STOP_WORDS[each]) for each in ("fr", "en"))
    main = given or ((guess or "en") if french == english else "fr" if french > english else "en")
    spoken = [*LANGUAGES, *_other_languages(uses)]
    clear = [_clear([word for line in block for word in line], spoken) for block in said]
    for block, lines, language in zip(blocks, said, _filled(blocks, clear, main), strict=True):
        for line, words in zip(block.lines, lines, strict=True):
            own = _clear(words, spoken) or language
            line.language = None if own == main else own
        for cell in block.cells if isinstance(block, Row) else ():
            own = _clear(_WORD.findall(fold(cell.text)), spoken) or language
            for line in cell.lines:
                line.language = None if own == main else own
    return main


def _other_languages(uses: Counter[str]) -> Iterator[str]:
    for language in _OTHERS:
        shared = (words for other, words in _STOP_WORDS.items() if other != language)
        own = _STOP_WORDS[language].difference(*shared)
        if sum(len(word) > 2 and word in uses for word in own) >= _FEWEST_OWN:
            yield language


def _clear(words: list[str], spoken: Collection[str]) -> str | None:
    """The language that has far more of its stop words among these than any other has."""
    if sum(len(word) > 3 for word in words) < _LEAD:  # OCR makes short words out of pictures
        return None
    found = {each: [word for word in words if word in _STOP_WORDS[each]] for each in spoken}
    best, second = sorted(spoken, key=lambda each: -len(found[each]))[:2]
    against = sum(word not in _STOP_WORDS[best] for word in found[second])
    return best if len(found[best]) - len(found[second]) >= max(_LEAD, against) else None


def _filled(blocks: list[Text], clear: list[str | None], main: str) -> Iterator[str]:
    """Each block's language. One that is too short to show it follows its words or neighbours."""
    counts = Counter(filter(None, clear))
    is_bilingual = min(counts[each] for each in LANGUAGES) > _BILINGUAL * counts.total()
    before, after = _carried(clear), _carried(clear[::-1])[::-1]
    for block, own, above, below in zip(blocks, clear, before, after, strict=True):
        if not own and is_bilingual and {above, below} <= {None, *LANGUAGES}:
            own = _by_dictionary(block.text)
        if not own and (isinstance(block, Heading) or above == below or not (above and below)):
            own = below or above
        yield own or main


def _carried(languages: list[str | None]) -> list[str | None]:
    """The same list, with each gap filled by the language before it."""
    last = None
    return [last := own or last for own in languages]


def _by_dictionary(text: str) -> str | None:
    words = _WORD.findall(text.lower())
    french, english = (sum(bool(lexicon(each).counted(w)) for w in words) for each in LANGUAGES)
    return None if french == english else "fr" if french > english else "en"
