"""What the words of a line tell of its place in a sentence or a list."""

import re

SURE_BULLETS = "•●○◦▪■□◆◇♦►▶▸‣➢➤✓✔★☆❖"
BULLETS = SURE_BULLETS + "→·*–—-"
_MISREAD_BULLETS = frozenset("+¢©®°e")
_MARKER = re.compile(rf"[{BULLETS}]|\(?(?:\d\d?|[a-zA-Z])\)|(?:\d\d?|[a-h])[./]|\d\d?-|[①-⑳❶-❿➀-➓]")
_NUMBER = re.compile(r"[-+<>≤≥(]? ?\d[\d\s,./+%)–—-]*(?:(?:à|to|ou|or|et|and) ?[\w+-]{1,5})?")
_SENTENCE_END = re.compile(r"[.!?:…][\s)\]»”’\"'*]{0,4}$")
_LINKS = """a an and are as at by for from if in is of on or than that the their to with your
    à au aux avec ce d'un d'une dans de des du en est et la le les leur ou par pour que qui sa ses
    son sur un une votre &"""
_LINK_WORDS = frozenset(_LINKS.split())


def is_marker(word: str) -> bool:
    """A bullet, or the number or letter of a list item."""
    return bool(_MARKER.fullmatch(word))


def opens_item(line: str) -> bool:
    first, _, rest = line.partition(" ")
    if first in _MISREAD_BULLETS:
        return rest[:1].isupper() and rest[1:2] not in "0123456789"
    return bool(rest) and (is_marker(first) or first[0] in SURE_BULLETS)


def is_bulleted(line: str) -> bool:
    return opens_item(line) and (line[0] in BULLETS or line.split()[0] in _MISREAD_BULLETS)


def is_number(text: str) -> bool:
    """A figure or a range of them: `7`, `11-15`, `10+`, `5 or less`."""
    return len(text) < 24 and bool(_NUMBER.fullmatch(text))


def is_wordy(line: str) -> bool:
    """Long enough to be a line of prose rather than a label."""
    return (
        len(line) >= 20
        and sum(word[:2].isalpha() or word[-2:].isalpha() for word in line.split()) >= 3
    )


def ends_sentence(line: str) -> bool:
    return bool(_SENTENCE_END.search(line[-6:]))


def starts_lower(line: str) -> bool:
    return line.lstrip("(«“\"'‘ ")[:1].islower() and not opens_item(line)


def hangs(line: str) -> bool:
    """Whether it stops where no sentence or title could."""
    last = line.rpartition(" ")[2].replace("’", "'")
    return last in _LINK_WORDS or last.endswith(",") or (last[-1] in "-¬" and last[-2:-1].isalpha())


def runs_on(line: str, following: str) -> bool:
    """Whether one sentence plainly goes from the line into the following one."""
    if opens_item(following):
        return False
    return hangs(line) or (starts_lower(following) and not ends_sentence(line))


def in_capitals(text: str) -> bool:
    letters = [letter for letter in text if letter.isalpha()]
    return len(letters) >= 3 and sum(map(str.isupper, letters)) >= 0.85 * len(letters)
