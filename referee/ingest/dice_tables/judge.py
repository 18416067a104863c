"""Whether a run of keys is a dice table, and on which dice. In doubt it is not."""

import re
from collections.abc import Iterator
from itertools import chain

from referee.ingest.dice_tables.preamble import (
    CALLED_TABLE,
    Preamble,
    orders_a_roll,
    speaks_of_rolling,
)
from referee.ingest.dice_tables.runs import Run
from referee.library.source import DiceEntry
from referee.text.dice import dice_named
from referee.text.words import words

_USUAL = ("d6", "2d6", "d66", "d20", "d100", "d10", "d8", "d12", "3d6", "d4", "2d4", "2d8", "2d10")
_ONLY_DICE = ("2d6", "3d6", "d66")  # nothing else is numbered from 2 to 12, or from 16 to 21
# Shares of the rolls that must have an entry: the more the text says of the dice, the fewer.
_SOME, _MOST, _NEARLY_ALL = 0.3, 0.6, 0.75
_NEUTRAL_HEADERS = """result results resultat resultats total valeur value face faces score n no de
    du le the number nombre numero chiffre"""
_NEUTRAL = frozenset(_NEUTRAL_HEADERS.split())
_COUNTED = re.compile(
    r"\b(?:players?|joueurs?|joueuses?|points?|pts|pv|vp|scores?|levels?|niveaux?|rounds?|manches?"
    r"|years|ans|price|prix|costs?|couts?|distance|range|portee|rank|rang|number|nombre|nb)\b"
)
_HOW_MANY = re.compile(r"\b(?:number of|no of|nombre de|nb|required|needed|requis)\b")
_STEPS = re.compile(
    r"\b(?:steps?|etapes?|phases?|order|ordre|sequence|procedure|set ?up|mise en place|preparation"
    r"|deroulement|contents?|sommaire|matieres|materiel|components|how to|comment|choose|choisi\w+"
    r"|(?:your|each|a) turn|tour de jeu|(?:votre|chaque|son) tour)\b"
)


def dice_of(run: Run, preamble: Preamble, nearby: str, like_a_table: bool) -> str | None:
    """`nearby`: the lines above that speak of rolling. `like_a_table`: like the one just before."""
    if _is_no_table(run):
        return None
    column = preamble.header[0] if preamble.header else ""
    if speaks_of_rolling(column) and not _says(_HOW_MANY, column):
        return _by_header(run, preamble)
    if not _NEUTRAL.issuperset(words(column)):
        return None  # the keys count something else: players, levels, coins
    last = preamble.last_sentence
    nearest = last or preamble.title
    if _says(_COUNTED, f"{column} {nearest}") and not speaks_of_rolling(nearest):
        return None
    filled = next(_filled(run), None)
    titled = dice_named(f"{preamble.title} {' '.join(preamble.header)}")
    named = titled + dice_named(preamble.intro)[::-1]
    if run[0].key.first == 1 and all(mark.key.low == mark.key.high for mark in run):
        return _if_not_steps(run, preamble, filled, titled, like_a_table)
    is_closed = run[0].key.low is not None and run[-1].key.high is not None
    is_padded = run[0].key.written.startswith("01")
    if filled and (filled in dice_named(nearby) or (is_closed and filled in _ONLY_DICE)):
        return filled
    if filled == "d6" and nearby:
        return filled
    if filled and is_closed and (is_padded or like_a_table or orders_a_roll(last)):
        return filled
    if dice := next((dice for dice in named if _share(run, dice) >= _MOST), None):
        return dice
    if orders_a_roll(last) and run[0].key.low is run[-1].key.high is None and len(run) > 2:
        return "total"
    if orders_a_roll(last) and is_closed and len(run) > 3:
        dice = next((d for d in _USUAL if _share(run, d) >= _NEARLY_ALL and _spans(run, d)), None)
    return dice or ("d66" if len(run) > 9 and _share(run, "d66") >= _MOST else None)


def _is_no_table(run: Run) -> bool:
    results = [words(mark.key.rest[:40])[:1] for mark in run]
    if all(result == [mark.key.written] for result, mark in zip(results, run, strict=True)):
        return True  # "1 1", "2 2": doubles, of which each digit is only half
    # "2 players", "3 coins": what is counted follows the number, always the same.
    units = [mark.key.rest.split()[0] for mark in run if mark.key.rest and not mark.key.separator]
    counted = sum(bool(_COUNTED.match(unit.lower())) for unit in units)
    is_one_unit = len({unit.strip("s:.,") for unit in units}) == 1 and units[0][0].islower()
    is_in_cells = run[0].look.role == "row"
    return counted > len(run) / 2 or (len(units) == len(run) and is_one_unit and not is_in_cells)


def _by_header(run: Run, preamble: Preamble) -> str | None:
    """The header says that the keys are rolls, so gaps and modifiers are allowed."""
    stated = dice_named(preamble.header[0])
    named = stated + dice_named(preamble.title) + dice_named(preamble.intro)[::-1]
    if stated and "+" in preamble.header[0] and not _share(run, stated[0]) and len(run) > 2:
        return "total"  # the dice are only a part of it
    choices = (
        (
            d
            for d in (*named, *_filled(run))
            if _share(run, d) == 1 and d in (*(stated or [d]), "d66")
        ),
        (d for d in stated if _share(run, d, overflow=True) >= _SOME),
        (d for d in named if not stated and _share(run, d, overflow=True) >= _MOST),
        (d for d in _USUAL if not stated and _share(run, d) >= _MOST and _spans(run, d)),
    )
    is_total = not stated and sum(mark.key.low != mark.key.high for mark in run) > 2
    return next(chain(*choices), "total" if is_total else None)


def _if_not_steps(
    run: Run, preamble: Preamble, filled: str | None, titled: list[str], like_a_table: bool
) -> str | None:
    """1, 2, 3… is how any list is numbered: it takes a plain word to make it a table."""
    last = preamble.last_sentence
    is_list = run[0].key.separator in (".", ")", "/") or run[0].look.role == "heading"
    if titled and not _says(_STEPS, last):
        is_broken = not is_list and _share(run, titled[0]) >= _MOST and _spans(run, titled[0])
        return titled[0] if filled == titled[0] or is_broken else None
    if _says(_STEPS, last.rpartition(",")[2]):
        return None
    named = dice_named(last)
    is_ordered = bool(named) and filled == named[-1] and orders_a_roll(last)
    if _says(_STEPS, f"{preamble.title} {last}"):
        return filled if is_ordered and last.endswith(":") else None
    if is_ordered:
        return filled
    if named and not is_list and _spans(run, named[-1]) and _share(run, named[-1]) >= _MOST:
        return named[-1]
    is_called_table = _says(CALLED_TABLE, f"{preamble.title} {last}")
    if is_called_table and speaks_of_rolling(preamble.intro):
        return filled
    is_led_to = filled in dice_named(preamble.intro) or (
        last.endswith(":") and speaks_of_rolling(last)
    )
    return filled if (is_led_to or (like_a_table and not preamble.header)) and not is_list else None


def _filled(run: Run) -> Iterator[str]:
    """The usual dice whose every roll has an entry. An open end would fill any that are larger."""
    last = run[-1].key
    for dice in _USUAL:
        is_oversized = last.high is None and DiceEntry.faces(dice)[-1] > max(6, 2 * last.first)
        if _share(run, dice) == 1 and not is_oversized:
            yield dice


def _share(run: Run, dice: str, overflow: bool = False) -> float:
    """How much of what the dice can roll has an entry; 0 if an entry is beyond the dice."""
    faces = DiceEntry.faces(dice, from_zero=run[0].key.low == 0)
    possible = set(faces)
    covered: set[int] = set()
    for mark in run:
        key = mark.key
        # "0 or less" and "13+" lie just beyond the dice, for modified rolls.
        ends = {key.first + (key.low is None), key.last - (key.high is None)}
        is_open = key.low is None or key.high is None
        if not overflow and not (ends <= possible or (is_open and key.first in possible)):
            return 0
        covered.update(filter(DiceEntry("", dice, key.low, key.high, key.also).covers, faces))
    return len(covered) / len(faces) if faces else 0


def _spans(run: Run, dice: str) -> bool:
    """Whether the keys go from the lowest roll to the highest."""
    faces = DiceEntry.faces(dice)
    return bool(faces) and (run[0].key.first, run[-1].key.last) == (faces[0], faces[-1])


def _says(pattern: re.Pattern[str], text: str) -> bool:
    return bool(pattern.search(" ".join(words(text))))
