"""Generate the words that OCR may have misread as a given one."""

from collections.abc import Iterator
from string import ascii_lowercase

from referee.text.words import Language

# What was read > what may have been printed, without accents.
_MISREAD = """g>q g>c q>g cg>c gc>c ee>e e>c c>e e>o o>e a>o o>a s>e h>b b>h rn>m m>rn nn>m in>m
    ni>m ii>u ti>u ii>i ii>n li>h cl>d vv>w w>u v>y y>v u>n n>u i>l l>i l>t t>l f>t t>f
    i>u j>i fi>n ce>oe"""
_MISREAD_ENGLISH = "d>cl d>tl h>la kl>ld n>r f>l c>o"
_CONFUSIONS = {
    "fr": [pair.split(">") for pair in _MISREAD.split()],
    "en": [pair.split(">") for pair in f"{_MISREAD} {_MISREAD_ENGLISH}".split()],
}


def ocr_variants(word: str, language: Language) -> Iterator[str]:
    """The word with one known OCR confusion undone, in each possible way."""
    for read, printed in _CONFUSIONS[language]:
        at = word.find(read)
        while at >= 0:
            yield word[:at] + printed + word[at + len(read) :]
            at = word.find(read, at + 1)


def typo_variants(word: str) -> Iterator[str]:
    """The word with one letter changed, dropped or added.

    The last letter is left alone, since the lexicon lacks many right endings.
    """
    for at in range(len(word) - 1):
        yield word[:at] + word[at + 1 :]
        for letter in ascii_lowercase:
            yield word[:at] + letter + word[at + 1 :]
            if at:
                yield word[:at] + letter + word[at:]
