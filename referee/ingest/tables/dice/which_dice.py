"""Decide whether a run of keys is a dice table, and of which dice. In doubt it is not."""

import re
from collections.abc import Iterator
from itertools import chain

from referee.ingest.document import Heading, Row
from referee.ingest.tables.dice.context import (
    CALLED_TABLE,
    Context,
    orders_a_roll,
    speaks_of_rolling,
)
from referee.ingest.tables.dice.runs import Run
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


def dice_of(run: Run, context: Context, nearby: str, follows_table: bool) -> str | None:
    """Return the dice, or None if the keys are no rolls.

    `nearby` holds the lines above that speak of rolling. `follows_table` says that a dice table
    in the same style is just above.
    """
    if _is_no_table(run):
        return None
    column = context.header[0] if context.header else ""
    if speaks_of_rolling(column) and not _says(_HOW_MANY, column):
        return _by_header(run, context)
    if not _NEUTRAL.issuperset(words(column)):
        return None  # the keys count something else: players, levels, coins
    last = context.last_sentence
    nearest = last or context.title
    if _says(_COUNTED, f"{column} {nearest}") and not speaks_of_rolling(nearest):
        return None
    covered = next(_covered_dice(run), None)
    titled = dice_named(f"{context.title} {' '.join(context.header)}")
    named = titled + dice_named(context.intro)[::-1]
    if run[0].key.first == 1 and all(keyed.key.low == keyed.key.high for keyed in run):
        return _unless_steps(run, context, covered, titled, follows_table)
    is_closed = run[0].key.low is not None and run[-1].key.high is not None
    is_padded = run[0].key.written.startswith("01")
    if covered and (covered in dice_named(nearby) or (is_closed and covered in _ONLY_DICE)):
        return covered
    if covered == "d6" and nearby:
        return covered
    if covered and is_closed and (is_padded or follows_table or orders_a_roll(last)):
        return covered
    if dice := next((dice for dice in named if _coverage(run, dice) >= _MOST), None):
        return dice
    if orders_a_roll(last) and run[0].key.low is run[-1].key.high is None and len(run) > 2:
        return "total"
    if orders_a_roll(last) and is_closed and len(run) > 3:
        dice = next((d for d in _USUAL if _fits_with_gaps(run, d, _NEARLY_ALL)), None)
    return dice or ("d66" if len(run) > 9 and _coverage(run, "d66") >= _MOST else None)


def _is_no_table(run: Run) -> bool:
    """Whether the numbers are doubles or quantities, and so no keys."""
    results = [words(keyed.key.rest[:40])[:1] for keyed in run]
    if all(result == [keyed.key.written] for result, keyed in zip(results, run, strict=True)):
        return True  # "1 1", "2 2": doubles, of which each digit is only half
    # "2 players", "3 coins": what is counted follows the number, always the same.
    units = [
        keyed.key.rest.split()[0] for keyed in run if keyed.key.rest and not keyed.key.separator
    ]
    counted = sum(bool(_COUNTED.match(unit.lower())) for unit in units)
    is_one_unit = len({unit.strip("s:.,") for unit in units}) == 1 and units[0][0].islower()
    is_in_cells = run[0].style.block is Row
    return counted > len(run) / 2 or (len(units) == len(run) and is_one_unit and not is_in_cells)


def _by_header(run: Run, context: Context) -> str | None:
    """Choose the dice under a header that says the keys are rolls, so gaps are allowed."""
    stated = dice_named(context.header[0])
    named = stated + dice_named(context.title) + dice_named(context.intro)[::-1]
    if stated and "+" in context.header[0] and not _coverage(run, stated[0]) and len(run) > 2:
        return "total"  # the dice are only a part of it
    choices = (
        (
            d
            for d in (*named, *_covered_dice(run))
            if _coverage(run, d) == 1 and d in (*(stated or [d]), "d66")
        ),
        (d for d in stated if _coverage(run, d, overflow=True) >= _SOME),
        (d for d in named if not stated and _coverage(run, d, overflow=True) >= _MOST),
        (d for d in _USUAL if not stated and _fits_with_gaps(run, d)),
    )
    is_total = not stated and sum(keyed.key.low != keyed.key.high for keyed in run) > 2
    return next(chain(*choices), "total" if is_total else None)


def _unless_steps(
    run: Run, context: Context, covered: str | None, titled: list[str], follows_table: bool
) -> str | None:
    """Return the dice of keys 1, 2, 3…, only if the text shows that they number no steps."""
    last = context.last_sentence
    is_list = run[0].key.separator in (".", ")", "/") or run[0].style.block is Heading
    if titled and not _says(_STEPS, last):
        has_gaps = not is_list and _fits_with_gaps(run, titled[0])
        return titled[0] if covered == titled[0] or has_gaps else None
    if _says(_STEPS, last.rpartition(",")[2]):
        return None
    named = dice_named(last)
    is_ordered = bool(named) and covered == named[-1] and orders_a_roll(last)
    if _says(_STEPS, f"{context.title} {last}"):
        return covered if is_ordered and last.endswith(":") else None
    if is_ordered:
        return covered
    if named and not is_list and _fits_with_gaps(run, named[-1]):
        return named[-1]
    is_called_table = _says(CALLED_TABLE, f"{context.title} {last}")
    if is_called_table and speaks_of_rolling(context.intro):
        return covered
    is_introduced = covered in dice_named(context.intro) or (
        last.endswith(":") and speaks_of_rolling(last)
    )
    is_in_series = follows_table and not context.header
    return covered if (is_introduced or is_in_series) and not is_list else None


def _covered_dice(run: Run) -> Iterator[str]:
    """Yield the usual dice whose every roll has an entry, unless only through a key like 10+."""
    last = run[-1].key
    for dice in _USUAL:
        is_oversized = last.high is None and DiceEntry.faces(dice)[-1] > max(6, 2 * last.first)
        if _coverage(run, dice) == 1 and not is_oversized:
            yield dice


def _coverage(run: Run, dice: str, overflow: bool = False) -> float:
    """The share of the rolls that have an entry; 0 if an entry is beyond the dice."""
    faces = DiceEntry.faces(dice, from_zero=run[0].key.low == 0)
    possible = set(faces)
    covered: set[int] = set()
    for keyed in run:
        key = keyed.key
        # "0 or less" and "13+" lie just beyond the dice, for modified rolls.
        ends = {key.first + (key.low is None), key.last - (key.high is None)}
        is_open = key.low is None or key.high is None
        if not overflow and not (ends <= possible or (is_open and key.first in possible)):
            return 0
        covered.update(filter(DiceEntry("", dice, key.low, key.high, key.also).covers, faces))
    return len(covered) / len(faces) if faces else 0


def _fits_with_gaps(run: Run, dice: str, share: float = _MOST) -> bool:
    """Whether the keys go from the lowest roll to the highest, and cover that share of them."""
    faces, ends = DiceEntry.faces(dice), (run[0].key.first, run[-1].key.last)
    return _coverage(run, dice) >= share and ends == (faces[0], faces[-1])


def _says(pattern: re.Pattern[str], text: str) -> bool:
    return bool(pattern.search(" ".join(words(text))))
