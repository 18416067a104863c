"""Write a cell's value as its number format shows it: 0.25 as 25%, 2 as +2, a date as 1-2."""

import calendar
import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

_SECTION = re.compile(r'(?:"[^"]*"|\\.|\[[^\]]*\]|[^;])*')
_LITERAL = r'"[^"]*"|\\.|[_*].|\[[^\]]*\]'
_NUMBER_TOKEN = re.compile(
    rf"{_LITERAL}|(?P<number>General|(?:[#0?]+ +)?[#0?]+/[#\d?]+"
    r"|[#0?.,]*[#0?][#0?.,]*(?:E[-+]0+)?)|.",
    re.I,
)
_DATE_TOKEN = re.compile(rf"{_LITERAL}|AM/PM|y+|m+|d+|h+|s+|.", re.I)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+(?:\.\d+)?)\]")
_SHORT_DATE = "mm-dd-yy"  # the file's code for whatever date format the computer uses
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)
_LONGEST_FORMAT = 255
_MOST_DECIMALS = 30


def formatted(value: object, code: str) -> str:
    code = code[:_LONGEST_FORMAT]
    sections = [found[0] for found in re.finditer(f"(?:^|(?<=;)){_SECTION.pattern}", code)]
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(Decimal(f"{Decimal(value):.15g}"), sections) if code else str(value)
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if "s" in code else "")
    if isinstance(value, date | time):
        return _date(value, "yyyy-mm-dd" if code == _SHORT_DATE else sections[0])
    if len(sections) > 3 or "@" in sections[-1]:
        tokens = (token[0] for token in _NUMBER_TOKEN.finditer(sections[-1]))
        return "".join(str(value) if token == "@" else _literal(token) for token in tokens)
    return str(value)


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    if token.startswith(("[", "*", "_")) and len(token) > 1:
        return " " if token[0] == "_" else ""
    return token[1:] if token.startswith("\\") else token.strip('"')


def _number(value: Decimal, sections: list[str]) -> str:
    if not value.is_finite():
        return str(value)
    sections = [each for each in sections[:3] if "@" not in each] or ["General"]
    if _CONDITION.search(sections[0]):
        section = next((each for each in sections if _holds(each, value)), "General")
        has_sign = value < 0 and "-" not in _CONDITION.sub("", section)
    else:
        at = 1 if value < 0 else 2 if value == 0 else 0
        section = sections[at if at < len(sections) else 0]
        # Some formats tell a negative number by its colour alone.
        has_sign = value < 0 and (len(sections) == 1 or not re.search(r"[-−–(]|^$", section))
    tokens = list(_NUMBER_TOKEN.finditer(section))
    size = abs(value) * (100 if any(token[0] == "%" for token in tokens) else 1)
    if sum(bool(token["number"]) for token in tokens) > 1:  # digits spread out, as in 0-0
        return "-" * has_sign + _spread(size, tokens)
    shown = (_digits(size, token[0]) if token["number"] else _literal(token[0]) for token in tokens)
    return "-" * has_sign + "".join(shown).strip()


def _holds(section: str, value: Decimal) -> bool:
    if (condition := _CONDITION.search(section)) is None:
        return True
    bound = Decimal(condition[2])
    return ("<" if value < bound else ">" if value > bound else "=") in condition[1]


def _spread(size: Decimal, tokens: list[re.Match[str]]) -> str:
    digits, shown = _digits(size, "0"), ""
    first = next(token for token in tokens if token["number"])
    for token in reversed(tokens):
        width = len(digits) if token is first else len(token[0]) if token["number"] else 0
        digits, last = digits[: max(0, len(digits) - width)], digits[-width:] if width else ""
        shown = (last.zfill(token[0].count("0")) if token["number"] else _literal(token[0])) + shown
    return shown


def _digits(size: Decimal, pattern: str) -> str:
    if "/" in pattern:
        return _fraction(size, pattern)
    if "e" in pattern.lower():  # General, or scientific
        return f"{Decimal(f'{size:.11g}' if size % 1 else size).normalize(_EXACT):f}"
    size /= 1000 ** (len(pattern) - len(pattern.rstrip(",")))
    whole, _, decimals = pattern.rstrip(",").partition(".")
    rounded = size.quantize(Decimal(10) ** -min(len(decimals), _MOST_DECIMALS), context=_EXACT)
    # No separator of thousands: it depends on the computer, and 1,500 is 1.5 in French.
    before, _, after = f"{rounded:f}".partition(".")
    after = after.rstrip("0").ljust(decimals.count("0"), "0")
    return before.lstrip("0").zfill(whole.count("0") or bool(after)) + (after and f".{after}")


def _fraction(size: Decimal, pattern: str) -> str:
    below = pattern.rpartition("/")[2]
    whole = int(size) if " " in pattern else 0
    if below.isdecimal() and int(below):
        top, bottom = round((size - whole) * int(below)), int(below)
    else:
        top, bottom = (
            Fraction(size - whole).limit_denominator(10 ** len(below) - 1).as_integer_ratio()
        )
    if " " in pattern and top % bottom == 0:
        return str(whole + top // bottom)
    return f"{whole or ''} {top}/{bottom}".strip()


def _date(value: date | time, code: str) -> str:
    if not isinstance(value, datetime):
        day, hour = (value, time()) if isinstance(value, date) else (date(1900, 1, 1), value)
        value = datetime.combine(day, hour)
    tokens = _DATE_TOKEN.findall(code)
    kinds = "".join(token[0].lower() if token[0].lower() in "ymdhs" else "" for token in tokens)
    hours = (value.hour - 1) % 12 + 1 if "am/pm" in code.lower() else value.hour
    shown, at = [], 0
    for token in tokens:
        kind, width = token[0].lower(), len(token)
        if kind not in "ymdhs":
            is_half = token.lower() == "am/pm"
            shown.append(("AM", "PM")[value.hour // 12] if is_half else _literal(token))
            continue
        is_minute = kind == "m" and (kinds[:at].endswith("h") or kinds[at + 1 :].startswith("s"))
        at += 1
        if kind in "md" and width > 2:
            name = calendar.month_name[value.month] if kind == "m" else f"{value:%A}"
            shown.append(name[:3] if width == 3 else name)
        elif kind == "y":
            shown.append(f"{value.year:04}"[-2 if width <= 2 else 0 :])
        else:
            parts = {"m": value.month, "d": value.day, "h": hours, "s": value.second}
            shown.append(str(value.minute if is_minute else parts[kind]).zfill(min(width, 2)))
    return "".join(shown)
