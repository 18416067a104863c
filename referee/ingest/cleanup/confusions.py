"""What a word may have been before OCR misread it."""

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


def confused(word: str, language: Language) -> Iterator[str]:
    for read, printed in _CONFUSIONS[language]:
        at = word.find(read)
        while at >= 0:
            yield word[:at] + printed + word[at + len(read) :]
            at = word.find(read, at + 1)


def slipped(word: str) -> Iterator[str]:
    """One letter wrong, lost or added; not the last, where a lexicon lacks many right endings."""
    for at in range(len(word) - 1):
        yield word[:at] + word[at + 1 :]
        for letter in ascii_lowercase:
            yield word[:at] + letter + word[at + 1 :]
            if at:
                yield word[:at] + letter + word[at:]
