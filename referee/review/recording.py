"""Check a user's correction and turn it into one that can be stored."""

from dataclasses import dataclass
from typing import get_args

from msgspec.structs import replace
from rapidfuzz import fuzz

from referee.errors import UsageError
from referee.library import anchoring
from referee.library.actions import following, table_near
from referee.library.changes import Action, Correction
from referee.library.source import LONGEST_PASSAGE, MOST_LINES, DiceEntry, Kind, Passage, Source
from referee.rules.digest import Digest
from referee.text.row_keys import cell_key, leading_key
from referee.text.spelling import did_you_mean

_LONGEST_TITLE = 120
_KEY_REACH = 16  # characters from the start of a row


@dataclass(frozen=True)
class Place:
    """A passage, by its index in its source."""

    source: Source
    at: int

    @property
    def passage(self) -> Passage:
        return self.source.passages[self.at]


def record(
    id: str, place: Place, action: Action, old: str, new: str, start: int | None, digest: Digest
) -> Correction:
    """Return the correction, or raise a `UsageError` that says why it cannot be made."""
    passage, entry = place.passage, None
    if action in ("replace", "accept", "split"):
        start = _locate(passage, old, start)
    if action == "replace":
        start, old, new = _minimal_change(passage.text, start or 0, old, new)
        entry = _new_entry(place, start, old, new)
    elif action == "split":
        if not start:
            raise UsageError("Give the words that the second passage starts with, not the first.")
        entry = _entry_of(passage.text[start:], passage.entry) if passage.entry else None
    elif action == "merge":
        old = _next_passage(place).text
    elif action == "title" and not 0 < len(new) <= _LONGEST_TITLE:
        raise UsageError(f"A title has from 1 to {_LONGEST_TITLE} characters.")
    elif action == "mark" and new not in get_args(Kind):
        raise UsageError(f"A passage is one of: {', '.join(get_args(Kind))}. Not “{new[:40]}”.")
    elif action in ("link", "unlink"):
        _check_rule(passage, new, digest)
    correction = Correction(
        id=id,
        action=action,
        old=old,
        new=new,
        entry=entry,
        file=place.source.file,
        role=place.source.role,
        passage=passage.id,
        text=passage.text,
        start=start or 0,
        doubts=tuple(doubt.text for doubt in passage.doubts),
        rules=passage.rules,
    )
    return replace(correction, rival=anchoring.rival(correction, place.source.passages))


def _locate(passage: Passage, wanted: str, start: int | None) -> int:
    """Find the words in the passage. Of several matches, take only one that is in doubt."""
    text = passage.text
    if not wanted:
        raise UsageError("Give some words of the passage.")
    if start is not None and start >= 0 and text.startswith(wanted, start):
        return start
    plain, sought = text.replace("’", "'"), wanted.replace("’", "'")
    found = anchoring.occurrences(sought, plain)
    if not found and sought in plain and not sought.isdigit():
        found = sorted({plain.find(sought), plain.rfind(sought)})
    doubted = [at for at in found if any(doubt.start == at for doubt in passage.doubts)]
    if len(found) == 1 or len(doubted) == 1:
        return (doubted or found)[0]
    if found:
        around = _whole_words(text, found[0] - 2, found[0] + len(wanted) + 2)
        raise UsageError(
            f"“{wanted[:100]}” stands more than once in {passage.id}. Give the words around it "
            f"too, as in “{text[slice(*around)]}”."
        )
    near = fuzz.partial_ratio_alignment(wanted[:200].lower(), text.lower(), score_cutoff=70)
    like = text[slice(*_whole_words(text, near.dest_start, near.dest_end))] if near else ""
    hint = f"Did you mean “{like}”?" if like else f"It reads: {text}"
    raise UsageError(f"“{wanted[:100]}” is not in {passage.id}. {hint}")


def _whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    """Widen a span to whole words."""
    start, end = max(0, start), min(len(text), end)
    while 0 < start < len(text) and text[start - 1 : start + 1].isalnum():
        start -= 1
    while 0 < end < len(text) and text[end - 1 : end + 1].isalnum():
        end += 1
    return start, end


def _minimal_change(text: str, start: int, old: str, new: str) -> tuple[int, str, str]:
    """Reduce a change to the words that differ, without those that only locate it."""
    if old == new:
        raise UsageError("The old words and the new are the same. Nothing was changed.")
    first, last = _whole_words(text, start, start + len(old))
    was = text[first:last].split(" ")
    now = (text[first:start] + new + text[start + len(old) : last]).split(" ")
    while min(len(was), len(now)) > 1 and was[0] == now[0]:
        first += len(was.pop(0)) + 1
        del now[0]
    while min(len(was), len(now)) > 1 and was[-1] == now[-1]:
        del was[-1], now[-1]
    old, new = " ".join(was), " ".join(now)
    length = len(text) - len(old) + len(new)
    if not length:
        raise UsageError("That would leave the passage empty. Mark it as noise instead.")
    if length > max(LONGEST_PASSAGE, len(text)):
        raise UsageError(f"A passage has at most {LONGEST_PASSAGE} characters. Split it first.")
    return first, old, new


def _new_entry(place: Place, start: int, old: str, new: str) -> DiceEntry | None:
    """The dice table's entry that a passage becomes, if the change alters its key."""
    passage, table = place.passage, table_near(place.source.passages, place.at)
    if not table or start > _KEY_REACH or passage.kind == "heading":
        return None
    was = _entry_of(passage.text, table)
    now = _entry_of(passage.text[:start] + new + passage.text[start + len(old) :], table)
    if was and not now and passage.entry:
        raise UsageError(
            f"That would leave a row of “{table.table}” with no roll that {table.dice} can give. "
            "Start it with its key, such as 4, 2-5 or 10+. Nothing was changed."
        )
    if now and passage.kind != "table_row":  # prose may start with a number too
        rows = (p.entry for p in place.source.passages if p.entry and p.entry.table == table.table)
        roll = now.low or now.high or 0
        if roll not in DiceEntry.faces(table.dice) or any(row.covers(roll) for row in rows):
            return None
    return now if now != was else None


def _entry_of(text: str, table: DiceEntry) -> DiceEntry | None:
    """The entry that a row with this text would have in the table, if it starts with a key."""
    key = cell_key(text.partition(" | ")[0]) or leading_key(text)
    if key and table.dice == "pair":
        key = key.as_pair()
    if key is None or key.first > key.last:
        return None
    return DiceEntry(table.table, table.dice, key.low, key.high, key.also)


def _next_passage(place: Place) -> Passage:
    passages, first = place.source.passages, place.passage
    if (then := following(passages, place.at)) is None:
        raise UsageError(f"{first.id} is the last passage of {place.source.file}.")
    second = passages[then]
    lines = second.lines[1] - first.lines[0] + 1 if first.lines and second.lines else 0
    if len(first.text) + len(second.text) >= LONGEST_PASSAGE or lines > MOST_LINES:
        raise UsageError(
            f"The two would be too long to cite: a passage has at most {LONGEST_PASSAGE} "
            f"characters and {MOST_LINES} lines. Split one first."
        )
    return second


def _check_rule(passage: Passage, rule: str, digest: Digest) -> None:
    if not digest.rules:
        raise UsageError("This game has no digest of rules to link a passage to.")
    if rule not in digest.rules:
        raise UsageError(f"There is no rule “{rule[:100]}”.{did_you_mean(rule, digest.rules)}")
    if not passage.answers:
        raise UsageError(f"{passage.id} is marked as {passage.kind}. Mark it as a rule first.")
