"""Decide whether a run of keys is a dice table, and of which dice. In doubt it is not."""

import re
from collections.abc import Iterator
from itertools import chain
from statistics import median
from typing import NamedTuple

from referee.ingest.document import Heading, Item, Row
from referee.ingest.tables.dice.context import (
    CALLED_TABLE,
    Context,
    announces_a_table,
    orders_a_roll,
    speaks_of_rolling,
)
from referee.ingest.tables.dice.runs import Run, are_consecutive, is_unbroken, rolls_between
from referee.library.source import DiceEntry
from referee.text.dice import DICE, dice_named
from referee.text.words import words

_USUAL = (
    *("d6", "2d6", "d66", "d20", "d100", "d10", "d8", "d12", "3d6", "d4"),
    *("2d4", "2d8", "2d10", "2d12", "2d20", "4d6", "d16"),
)
_ONLY_DICE = ("2d6", "3d6", "d66")  # nothing else is numbered from 2 to 12, or from 16 to 21
# Shares of the rolls that must have an entry: the more the text says of the dice, the fewer.
_SOME, _MOST, _NEARLY_ALL = 0.3, 0.6, 0.75
_NEUTRAL_HEADERS = """result results resultat resultats total valeur value face faces score n no de
    du le the number nombre numero chiffre entry entree"""
_NEUTRAL = frozenset(_NEUTRAL_HEADERS.split())
_COUNTED = re.compile(
    r"\b(?:players?|joueurs?|joueuses?|points?|pts|pv|vp|scores?|levels?|niveaux?|rounds?|manches?"
    r"|years|ans|price|prix|costs?|couts?|distance|range|portee|rank|rang|number|nombre|nb"
    r"|cards|cartes|coins|gold|pieces|turns?|tours?|steps?|etapes?|phases?|age|xp|days?|jours?)\b"
)
_HOW_MANY = re.compile(r"\b(?:number of|no of|nombre de|nb|required|needed|requis)\b")
_STEPS = re.compile(
    r"\b(?:steps?|etapes?|phases?|order|ordre|sequence|procedure|set ?up|mise en place|preparation"
    r"|deroulement|contents?|sommaire|matieres|materiel|components|how to|comment|choose|choisi\w+"
    r"|(?:your|each|a) turn|tour de jeu|(?:votre|chaque|son) tour)\b"
)
_RANDOM_THINGS = re.compile(
    r"\b(?:events?|evenements?|encounters?|rencontres?|rumou?rs?|rumeurs?|loot|butins?|treasures?"
    r"|tresors?|weather|meteo|mishaps?|incidents?|complications?|twists?|peripeties?|omens?"
    r"|presages?|mutations?|quirks?|traits?|hooks?|accroches?|trinkets?|reactions?|motivations?"
    r"|injuries|blessures|names|noms|hazards|dangers|traps|pieges)\b"
)
_PICTURE = re.compile(
    r"\b(?:diagram(?:me)?|schema|illustration|picture|fig(?:ure)? \d+|as shown|ci contre|legende?"
    r"|anatom(?:y|ie)|layout|board|plateau|tableau de bord)\b"
)
_MODIFIER = re.compile(r"\d ?([-−–+]) ?(\d{1,2})(?![\ddD])")
_ADDED_TO = re.compile(r"\d ?\+|\b(?:add|adding|plus|ajoute[rz]?|ajoutant)\b")
_FEWEST_LOOKED_UP = 5  # entries of a table that names no dice
_SHORT_RESULT = 6  # words


class Surroundings(NamedTuple):
    nearby: str  # the lines above that speak of rolling
    previous: str | None  # the dice of a table in the same style that is just above
    alike: int  # runs of its length and style that follow each other, itself included
    in_book: frozenset[str]  # the dice that the book names anywhere
    just_above: str  # the last few lines


def dice_of(run: Run, context: Context, around: Surroundings) -> str | None:
    """Return the dice, or None if the keys are no rolls."""
    column = context.header[0] if context.header else ""
    if column.islower() and column.endswith("."):
        return None  # the end of a sentence, beside a diagram's figures
    is_rolled = speaks_of_rolling(column) and not _says(_HOW_MANY, column)
    if not (is_rolled and dice_named(column)) and _is_no_table(run):
        return None
    if is_rolled:
        return _by_header(run, context) or _looked_up(run, context, is_told=True)
    if _labels_a_picture(run, context):
        return None
    if not _NEUTRAL.issuperset(words(column)):
        return None if _says(_COUNTED, column) else _under_a_name(run, context, around)
    return _by_text(run, context, around) or _looked_up(run, context)


def _labels_a_picture(run: Run, context: Context) -> bool:
    """Whether 1, 2, 3… name the parts of a diagram, and nothing above says to roll for one."""
    if run[0].key.first != 1 or any(keyed.key.low != keyed.key.high for keyed in run):
        return False
    is_rolled = dice_named(context.title) or orders_a_roll(context.last_paragraph)
    is_random = _says(_RANDOM_THINGS, context.title)
    said = f"{context.title} {context.last_sentence}"
    return _says(_PICTURE, said) and not (is_rolled or is_random)


def _by_text(run: Run, context: Context, around: Surroundings) -> str | None:
    """Choose the dice from the keys and the text above, where no header tells."""
    nearby, follows_table = around.nearby, around.previous is not None
    last = context.last_sentence
    nearest = last or context.title
    if run[0].key.written.startswith("01") and "d100" in around.in_book & {*_covered_dice(run)}:
        return "d100"  # nothing else is numbered from 01 to 100
    if _says(_COUNTED, " ".join((*context.header[:1], nearest))) and not speaks_of_rolling(nearest):
        return None
    covered = next(_covered_dice(run), None)
    titled = dice_named(f"{context.title} {' '.join(context.header)}")
    if announces_a_table(context.title):
        titled = titled[-1:]
    named = titled + dice_named(context.intro)[::-1]
    if run[0].key.first == 1 and all(keyed.key.low == keyed.key.high for keyed in run):
        return _unless_steps(run, context, covered, titled, around)
    is_closed = run[0].key.low is not None and run[-1].key.high is not None
    is_padded = run[0].key.written.startswith("01")
    if covered and (covered in dice_named(nearby) or (is_closed and covered in _ONLY_DICE)):
        return covered
    if lost := _without_first_rows(run, around):
        return lost
    if covered in ("d20", "d100") and is_closed and _is_grid_of_a_die(run, covered, around):
        return covered
    if covered == "d6" and nearby:
        return covered
    if covered and is_closed and (is_padded or follows_table or orders_a_roll(last)):
        return covered
    if dice := next((dice for dice in named if _coverage(run, dice) >= _MOST), None):
        return dice
    is_added_to = bool(_ADDED_TO.search(last)) and is_unbroken(run) and _has_words(run)
    is_open = run[0].key.low is run[-1].key.high is None
    if orders_a_roll(last) and (is_open or is_added_to) and len(run) > 2:
        return "total"
    if orders_a_roll(last) and is_closed and len(run) > 3:
        dice = next((d for d in _USUAL if _fits_with_gaps(run, d, _NEARLY_ALL)), None)
    return dice or ("d66" if len(run) > 9 and _coverage(run, "d66") >= _MOST else None)


def _is_grid_of_a_die(run: Run, dice: str, around: Surroundings) -> bool:
    """Whether rows of words cover one of the book's dice, though nothing near them says so."""
    is_grid = run[0].style.block is Row and _has_words(run)
    return is_grid and _is_as_long_as_a_die(run, dice, around)


def _without_first_rows(run: Run, around: Surroundings) -> str | None:
    """The dice of a grid whose header and first row were read as text, just above it."""
    is_grid = run[0].style.block is Row and len(run) > 4 and is_unbroken(run) and _has_words(run)
    for dice in dice_named(around.just_above) if is_grid else ():
        if _coverage(run, dice) >= _NEARLY_ALL and run[-1].key.last == DiceEntry.faces(dice)[-1]:
            return dice
    return None


def _under_a_name(run: Run, context: Context, around: Surroundings) -> str | None:
    """Choose the dice under a header that may name the table, or what the keys count."""
    covered = next(_covered_dice(run), None)
    if not covered or run[-1].key.high is None:
        return _looked_up(run, context)
    has_ranges = any(keyed.key.low != keyed.key.high for keyed in run)
    named = dice_named(f"{' '.join(context.titles[:2])} {context.last_paragraph}")
    is_told = covered in (*named, around.previous) or _says(CALLED_TABLE, around.nearby)
    is_plain = covered == "d100" and has_ranges
    is_told = is_told or _is_as_long_as_a_die(run, covered, around)
    is_told = is_told or covered in _ONLY_DICE or (has_ranges and covered == "d20")
    return covered if is_plain or (is_told and _has_words(run)) else _looked_up(run, context)


def _looked_up(run: Run, context: Context, is_told: bool = False) -> str | None:
    """A table that names no dice, but is called a table and gives a result for each number."""
    said = f"{context.title} {context.last_paragraph}"
    is_called = is_told or (_says(CALLED_TABLE, said) and run[0].style.block is not Item)
    if not is_called or not _has_words(run) or not are_consecutive([keyed.key for keyed in run]):
        return None
    has_ranges = any(keyed.key.low != keyed.key.high for keyed in run)
    if len(run) < (3 if has_ranges or is_told else _FEWEST_LOOKED_UP):
        return None
    if not is_told and (
        _says(_STEPS, said) or _says(_COUNTED, f"{context.title} {context.last_sentence}")
    ):
        return None
    with_gaps = (dice for dice in _USUAL if _fits_with_gaps(run, dice, _NEARLY_ALL))
    covered = next(chain(_covered_dice(run), with_gaps), None)
    is_other = bool(dice_named(" ".join(context.header[:1])))  # than its header says
    is_told = is_told or (not context.header and _says(CALLED_TABLE, context.title))
    return covered if covered and (has_ranges or is_told) and not is_other else "total"


def _has_words(run: Run) -> bool:
    """Whether its results are words, unlike the figures of a scale."""
    worded = sum(bool(re.match(r"\W*[^\W\d]{2}", keyed.key.rest or "aa")) for keyed in run)
    return worded > len(run) / 2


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
    if stated and (added := _MODIFIER.search(context.header[0])):
        shifted = f"{stated[0]}{'+' if added[1] == '+' else '-'}{int(added[2])}"
        if _coverage(run, shifted) >= max(_MOST, _coverage(run, stated[0]) + 0.01):
            return shifted
    if stated and "+" in context.header[0] and not _coverage(run, stated[0]) and len(run) > 2:
        return "total"  # the dice are only a part of it
    # Entries beyond the dice are for modified rolls, unless they are stray numbers.
    is_one_piece = all(rolls_between(a.key, b.key) <= 0 for a, b in (run[:2], run[-2:]))
    choices = (
        (
            d
            for d in (*named, *_covered_dice(run))
            if _coverage(run, d) == 1 and d in (*(stated or [d]), "d66")
        ),
        (d for d in stated if _coverage(run, d, overflow=is_one_piece) >= _SOME),
        (d for d in named if not stated and _coverage(run, d, overflow=True) >= _MOST),
        (d for d in _USUAL if not stated and _fits_with_gaps(run, d)),
    )
    is_total = not stated and sum(keyed.key.low != keyed.key.high for keyed in run) > 2
    return next(chain(*choices), "total" if is_total else None)


def _unless_steps(
    run: Run, context: Context, covered: str | None, titled: list[str], around: Surroundings
) -> str | None:
    """Return the dice of keys 1, 2, 3…, only if the text shows that they number no steps."""
    last = context.last_sentence
    is_list = run[0].key.separator in (".", ")", "/") or run[0].style.block is Heading
    if titled and covered in titled and not _says(_STEPS, last):
        return covered
    if titled and not _says(_STEPS, last):
        has_gaps = not is_list and _fits_with_gaps(run, titled[0])
        if has_gaps:
            return titled[0]
    is_offered = orders_a_roll(last) and len(last.split()) <= _SHORT_RESULT  # "Roll or choose."
    if is_offered and run[0].style.block is Row and covered and not dice_named(last):
        return covered if _has_words(run) else None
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
    is_headed = run[0].style.block is Row and bool(context.header) and _has_words(run)
    is_introduced = is_introduced or (is_headed and speaks_of_rolling(context.intro))
    is_in_series = around.previous is not None and not context.header
    if (is_introduced or is_in_series) and not is_list:
        return covered
    return covered if covered and _is_random_list(run, context, covered, around) else None


def _is_random_list(run: Run, context: Context, dice: str, around: Surroundings) -> bool:
    """Whether a list as long as a die has faces is rolled on, though nothing beside it says so."""
    if dice in dice_named(" ".join(context.titles)) or dice == around.previous:
        return True
    is_drawn = run[0].style.block is Row or _says(_RANDOM_THINGS, context.title)
    if is_drawn and _is_as_long_as_a_die(run, dice, around) and _has_words(run):
        return True
    is_short = median(len(keyed.key.rest.split()) for keyed in run) <= _SHORT_RESULT
    is_random = speaks_of_rolling(DICE.sub("", context.title))
    is_named = dice in dice_named(around.nearby) or is_random
    is_set_in_cells = run[0].style.block is Row and is_short and len(run) > 4
    is_series = len(run) > 4 and around.alike > (1 if is_short else 2)
    is_long = len(run) > 6 and _has_words(run) and (is_named or (is_short and len(run) >= 20))
    return (
        is_series
        or is_long
        or (is_set_in_cells and bool(around.nearby))
        or (is_random and is_short)
    )


def _is_as_long_as_a_die(run: Run, dice: str, around: Surroundings) -> bool:
    """Whether it covers one of the book's dice, with too many entries for that to be chance."""
    return len(run) > 5 and dice in around.in_book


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
