"""Dice notation: `d6`, `2D6`, `d%`, "two dice", "un dé à 12 faces"."""

import re

# Group 1 is the number of dice, if it is written, and group 2 their sides.
DICE = re.compile(
    r"(?<!\w)([1-9]?) ?[dD] ?(1000?|66|00|1[02468]|2[024]|3[06]|[45]0|[2-8]|%"
    r"|(?<=d)[1-9]\d)(?![\w%])"  # any other only as "d11": "D11" is as likely a square
)
_IN_WORDS = (  # compiled at first use: most answers never need it
    r"(?i)\b(?:(an?|one|un|le|the|1)|(two|deux|2)|(three|trois|3)) "
    r"(?:(\d+)-sided )?(?:dés?|die|dice)\b(?: à (\w+) faces)?"
)
_SIDES = {"quatre": "4", "huit": "8", "dix": "10", "douze": "12", "vingt": "20", "cent": "100"}


def notation(match: re.Match[str]) -> str:
    """The standard spelling of a match of `DICE`: "1D6" is "d6", and "d%" is "d100"."""
    return f"{match[1].strip('1')}d{'100' if match[2] in ('%', '00') else match[2]}"


def parts_of(dice: str) -> tuple[int, int, int]:
    """The number of dice, their sides and what is added: (2, 6, -1) for "2d6-1". Zeros if none."""
    found = re.fullmatch(r"(\d?)d(\d+)([-+]\d+)?", dice)
    return (int(found[1] or 1), int(found[2]), int(found[3] or 0)) if found else (0, 0, 0)


def dice_named(text: str) -> list[str]:
    """The dice that a text names, in notation or in words, in order and in standard spelling."""
    found = [(match.start(), notation(match)) for match in DICE.finditer(text)]
    for match in re.finditer(_IN_WORDS, text):
        count = "2" if match[2] else "3" if match[3] else ""
        sides = match[4] or match[5] or ""
        sides = sides[:3] if sides.isdecimal() else _SIDES.get(sides.lower(), "6")
        found.append((match.start(), f"{count}d{sides}"))
    return [name for _, name in sorted(found)]
