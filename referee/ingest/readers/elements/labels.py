"""Write a list item's number in digits, letters or Roman numerals."""

from string import ascii_lowercase

_HIGHEST = 3999
_ROMAN = {1000: "m", 900: "cm", 500: "d", 400: "cd", 100: "c", 90: "xc", 50: "l", 40: "xl"}
_ROMAN |= {10: "x", 9: "ix", 5: "v", 4: "iv", 1: "i"}


def numeral(number: int, style: str, repeats: bool = False) -> str:
    """Write a number in the style of "1", "01", "a", "A", "i" or "I".

    After z come aa, ab and ac, or with `repeats` aa, bb and cc.
    """
    if style == "01":
        return f"{number:02}"
    if style not in ("a", "A", "i", "I") or not 0 < number <= _HIGHEST:
        return str(number)
    written = _roman(number) if style in "iI" else _letters(number, repeats)
    return written if style.islower() else written.upper()


def _roman(number: int) -> str:
    written = ""
    for value, letters in _ROMAN.items():
        count, number = divmod(number, value)
        written += letters * count
    return written


def _letters(number: int, repeats: bool) -> str:
    rounds, last = divmod(number - 1, len(ascii_lowercase))
    if repeats or not rounds:
        return ascii_lowercase[last] * (rounds + 1)
    return _letters(rounds, repeats) + ascii_lowercase[last]
