"""Whether a run of keys is a dice table, and on which dice. In doubt it is not."""

import re

from referee.ingest.dice_tables.preamble import (
    CALLED_TABLE,
    Preamble,
    dice_named,
    speaks_of_rolling,
)
from referee.ingest.dice_tables.runs import Run
from referee.library.source import Entry
from referee.text.words import words

_USUAL = ("d6", "2d6", "d66", "d20", "d100", "d10", "d8", "d12", "3d6", "d4", "2d4", "2d8", "2d10")
_ONLY_DICE = ("2d6", "3d6", "d66")  # nothing else is numbered from 2 to 12, or from 16 to 21
_NEUTRAL_HEADERS = """result results resultat resultats total valeur value face faces score n no de
    du le the"""
_NEUTRAL = frozenset(_NEUTRAL_HEADERS.split())
_COUNTED = re.compile(
    r"\b(?:players?|joueurs?|joueuses?|points?|pts|pv|vp|scores?|levels?|niveaux?|rounds?|manches?"
    r"|years|ans|price|prix|costs?|couts?|distance|range|portee|rank|rang|number|nombre|nb)\b"
)
_STEPS = re.compile(
    r"\b(?:steps?|etapes?|phases?|order|ordre|sequence|procedure|set ?up|mise en place|preparation"
    r"|deroulement|contents?|sommaire|matieres|materiel|components|how to|comment|choose|choisi\w+"
    r"|(?:your|each|a) turn|tour de jeu|(?:votre|chaque|son) tour)\b"
)


def dice_of(run: Run, preamble: Preamble, among_dice: bool, like_a_table: bool) -> str | None:
    """`among_dice`: the text around speaks of rolling. `like_a_table`: as the one before it."""
    if _is_no_table(run):
        return None
    column = preamble.header[0] if preamble.header else ""
    if speaks_of_rolling(column) and not _says(_COUNTED, column.lower().replace("score", "")):
        return _by_header(run, preamble)
    if not _NEUTRAL.issuperset(words(column)):
        return None  # the keys count something else: players, levels, coins
    last = preamble.last_sentence
    if _says(_COUNTED, f"{column} {last or preamble.title}") and not speaks_of_rolling(
        last or preamble.title
    ):
        return None
    filled = next((dice for dice in _USUAL if _share(run, dice) == 1), None)
    titled = dice_named(f"{preamble.title} {' '.join(preamble.header)}")
    named = titled + dice_named(preamble.intro)[::-1]
    if run[0].key.first == 1 and all(mark.key.low == mark.key.high for mark in run):
        return _if_not_steps(run, preamble, filled, titled, like_a_table)
    if filled and (among_dice or filled in _ONLY_DICE):
        return filled
    if dice := next((dice for dice in named if _share(run, dice) >= 0.6), None):
        return dice
    if speaks_of_rolling(f"{preamble.title} {preamble.intro}") and len(run) > 3:
        dice = next(
            (dice for dice in _USUAL if _share(run, dice) >= 0.75 and _spans(run, dice)), None
        )
    return dice or ("d66" if len(run) > 9 and _share(run, "d66") >= 0.6 else None)


def _is_no_table(run: Run) -> bool:
    results = [words(mark.key.rest[:40])[:1] for mark in run]
    if all(result == [mark.key.written] for result, mark in zip(results, run, strict=True)):
        return True  # "1 1", "2 2": doubles, of which each digit is only half
    units = [
        mark for mark in run if not mark.key.separator and _COUNTED.match(mark.key.rest.lower())
    ]
    return len(units) > len(run) / 2  # "2 players", "3-4 players"


def _by_header(run: Run, preamble: Preamble) -> str | None:
    """The header says that the keys are rolls, so gaps and modifiers are allowed."""
    stated = dice_named(preamble.header[0])
    named = stated + dice_named(preamble.title) + dice_named(preamble.intro)[::-1]
    for dice in (*named, *_USUAL):
        if _share(run, dice) == 1 and (not stated or dice in (*stated, "d66")):
            return dice
    if stated:
        return stated[0] if _share(run, stated[0], overflow=True) >= 0.3 else None
    if dice := next((dice for dice in named if _share(run, dice, overflow=True) >= 0.6), None):
        return dice
    if dice := next((d for d in _USUAL if _share(run, d) >= 0.6 and _spans(run, d)), None):
        return dice
    return "total" if sum(mark.key.low != mark.key.high for mark in run) > 2 else None


def _if_not_steps(
    run: Run, preamble: Preamble, filled: str | None, titled: list[str], like_a_table: bool
) -> str | None:
    """1, 2, 3… is how any list is numbered: it takes a plain word to make it a table."""
    last = preamble.last_sentence
    is_list = run[0].key.separator in (".", ")", "/") or run[0].look[1] == "heading"
    if titled and not _says(_STEPS, last):
        is_broken = not is_list and _share(run, titled[0]) >= 0.6 and _spans(run, titled[0])
        return titled[0] if filled == titled[0] or is_broken else None
    if _says(_STEPS, last.rpartition(",")[2]):
        return None
    named = dice_named(last)
    if named and filled == named[-1]:
        return filled
    if _says(_STEPS, f"{preamble.title} {last}"):
        return None
    if named and not is_list and _spans(run, named[-1]) and _share(run, named[-1]) >= 0.6:
        return named[-1]
    is_called_table = _says(CALLED_TABLE, f"{preamble.title} {last}")
    if is_called_table and speaks_of_rolling(preamble.intro):
        return filled
    is_led_to = filled in dice_named(preamble.intro) or (
        last.endswith(":") and speaks_of_rolling(last)
    )
    return filled if (is_led_to or like_a_table) and not is_list else None


def _share(run: Run, dice: str, overflow: bool = False) -> float:
    """How much of what the dice can roll has an entry; 0 if an entry is beyond the dice."""
    faces = Entry.faces(dice)
    if dice in ("d10", "d100") and run[0].key.low == 0:  # numbered from zero
        faces = [face - 1 for face in faces]
    possible = set(faces)
    covered: set[int] = set()
    for mark in run:
        key = mark.key
        # "0 or less" and "13+" lie just beyond the dice, for modified rolls.
        ends = {key.first + (key.low is None), key.last - (key.high is None)}
        is_open = key.low is None or key.high is None
        if not overflow and not (ends <= possible or (is_open and key.first in possible)):
            return 0
        covered.update(filter(Entry("", dice, key.low, key.high, key.also).covers, faces))
    return len(covered) / len(faces) if faces else 0


def _spans(run: Run, dice: str) -> bool:
    faces = Entry.faces(dice)
    return bool(faces) and (run[0].key.first, run[-1].key.last) == (faces[0], faces[-1])


def _says(pattern: re.Pattern[str], text: str) -> bool:
    return bool(pattern.search(" ".join(words(text))))
