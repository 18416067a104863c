"""Derive scales from prose: a number by player count, by seat, or by a count of something."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from referee.ingest.derive.chunks import VERBS, Chunk
from referee.ingest.derive.patterns import Pattern
from referee.ingest.derive.sentences import Sentence, source
from referee.ingest.derive.units import (
    effect_at,
    is_dealing_out,
    is_money_or_points,
    same_unit,
    unit_key,
)
from referee.rules.derived.relations import Band, Figure, Row, Scale, Unit

_TOTAL = re.compile(r"\([^()]{0,60}\b(?:total|in all|en tout)\b[^()]{0,60}\)")
_DEAL = re.compile("deals?|dealt|use|place|put|distribue[zr]?|utilisez|placez", re.IGNORECASE)
_VALUES = ("NUM", "BARE", "ONE")
_KEY_AFTER = Pattern(
    "value:NUM|BARE|ONE NP|IN|OF|SMALL|EACH|EACH_PLAYER|APIECE|PER|SLASH{0,5} OPEN? IN|IF|OPEN"
    " SMALL|NP|OF|ONE|IN|ONLY{0,4} key:PLAYERS"
)
_COUNT_THEN_VALUE = Pattern(
    "key:NUM|BARE|ONE|RANK NP|IN|OF|SMALL|CLOSE{0,5} COLON|EQUAL|GIVES|COSTS|LOSES|OPEN"
    " SMALL|IN|NP|ONLY{0,2} value:NUM|BARE|ONE",
    "IF|IN|WHO SMALL|NP|GIVES{0,3} key:NUM|BARE|RANK NP|IN|OF|SMALL{0,5} COMMA SMALL|NP|MUST{0,2}"
    " GIVES|COSTS|LOSES SMALL? value:NUM|BARE|ONE",
    "value:NUM|BARE IN|IF SMALL|NP|GIVES{0,3} key:NUM|BARE|RANK",
    "value:NUM IF NP|IN|OF|SMALL|OR{0,9} key:NUM",
    "IN key:NUM|RANK COMMA SMALL|NP|MAY|MUST{0,4} GIVES|COSTS|LOSES? value:NUM",
    "IF NP|IN|OF|SMALL{0,5} key:RANK COMMA SMALL|NP|MAY|MUST|OF{0,6} value:NUM",
    "key:RANK !STOP|RANK|NUM{0,14} GIVES|COSTS value:NUM",
    "IF|IN !COMMA|STOP|NUM|BARE|RANK|NOT{0,7} key:NUM|BARE !COMMA|STOP|NUM|BARE|OR{0,7} COMMA"
    " !COMMA|STOP|NUM|BARE|PER|NOT{0,8} value:NUM",
    "key:RANK COMMA NP|SMALL|MUST{0,3} GIVES|COSTS OF? value:ONE",
    "COMMA|AND SMALL key:RANK COMMA? value:NUM|BARE",
    "SMALL key:RANK value:BARE COMMA|AND",
)
_MOST_IN_A_PASSAGE = 100  # scales


@dataclass
class Entry:
    """A key and its value. Entries with the same units make a scale."""

    key: Unit
    gives: Unit
    row: Row
    sentence: Sentence
    at: int  # the value's chunk
    key_starts: tuple[int, ...] = ()  # of the key's numbers


def scales(section: Sequence[Sentence], players: Band | None) -> Iterator[Scale]:
    """`players` are those that the section's heading is for, as in "Rules for 2 players"."""
    entries: list[Entry] = []
    for sentence in section:
        found = [*_in_parallel(sentence), *_by_players(sentence, players), *_by_count(sentence)]
        entries += sorted(found, key=lambda each: each.at)
    for group in _grouped(_with_units(entries)):
        is_players = group[0].key.role == "players"
        if is_players or len({each.row.band for each in group}) > 1 or _is_ranked(group[0]):
            for each in group:
                each.sentence.used |= {each.row.figure.at.start, *each.key_starts}
            yield _scale(group, _otherwise(group, section) if is_players else None)


def _is_ranked(entry: Entry) -> bool:
    """Whether it makes a rule alone: "the third floor is worth 7 points"."""
    is_next = entry.sentence.tags[max(0, entry.at - 2) : entry.at - 1] == ["RANK"]
    return is_next and entry.sentence.tags[entry.at - 1] in VERBS and bool(entry.key.words)


def _scale(group: list[Entry], otherwise: Entry | None) -> Scale:
    first = group[0]
    entries = [*group, *filter(None, [otherwise])]
    sentences = [each.sentence for each in entries]
    around = [*sentences, *filter(None, [first.sentence.lead])]
    return Scale(
        source=structs.replace(source(sentences), restriction=_restriction(first)),
        key=max((each.key for each in group), key=lambda each: len(each.words)),
        gives=max((each.gives for each in entries), key=lambda each: len(each.words)),
        rows=tuple(dict.fromkeys(each.row for each in entries)),
        effect=effect_at(first.sentence, first.at),
        is_each=any(each.has("EACH_PLAYER", "APIECE") for each in around)
        and not _is_a_total(first),
    )


def _is_a_total(entry: Entry) -> bool:
    """Whether it sums up, in brackets, what each player has: "4 each (a total of 28)"."""
    return any(
        found.start() < entry.row.figure.at.start < found.end()
        for found in _TOTAL.finditer(entry.sentence.passage.text)
    )


def _restriction(entry: Entry) -> str:
    """What a condition says before its count: "if [its city is on] 2 tickets"."""
    sentence = entry.sentence
    keys = (
        at
        for at, c in enumerate(sentence.rule)
        if c.figures and c.figures[0].at.start in entry.key_starts
    )
    at = next(keys, 0) if entry.key.role == "count" else 0
    return (
        sentence.restriction(at, -1)
        if "IF" in sentence.tags[sentence.clause_start(at) : at]
        else ""
    )


def _is_free(sentence: Sentence, chunk: Chunk) -> bool:
    return (
        bool(chunk.figure) and not chunk.is_more and chunk.figures[0].at.start not in sentence.used
    )


def _entries(sentence: Sentence, key: Chunk | Band, at: int) -> Iterator[Entry]:
    value = sentence.chunks[at]
    assert value.figure
    unit, bands = (Unit("", "players"), [key]) if isinstance(key, Band) else (key.unit, key.bands)
    starts = () if isinstance(key, Band) else tuple(each.at.start for each in key.figures)
    for band in bands:
        yield Entry(unit, value.unit, Row(band, value.figure), sentence, at, starts)


def _in_parallel(sentence: Sentence) -> Iterator[Entry]:
    """Two lists of one length: "with 2/3/4 players, deal 7/6/5 cards"."""
    lists = [
        at for at, each in enumerate(sentence.rule) if len(each.figures) > 1 and not each.is_range
    ]
    chunks = [_labelled(sentence, at) for at in lists]
    keys = [each for each in chunks if each.tag in ("PLAYERS", "RANK")]
    keys = keys or sorted(chunks, key=lambda each: is_money_or_points(each.words))
    for at, values in zip(lists, chunks, strict=True):
        key = keys[0]
        numbers = [each.value for each in key.figures]
        if values is key or len(numbers) != len(values.figures) or values.tag == "PLAYERS":
            continue
        if same_unit(key.words, values.words):
            continue
        if numbers != sorted(set(numbers)) or values.bound or not key.words + key.tag.strip("BARE"):
            continue
        if len(numbers) > 2 or key.tag == "PLAYERS" or sentence.has(*VERBS):
            for band, figure in zip(key.bands, values.figures, strict=True):
                yield Entry(key.unit, values.unit, Row(band, figure), sentence, at)


def _labelled(sentence: Sentence, at: int) -> Chunk:
    """A list that follows its unit, as in "Points: 1 3 6", is given that unit."""
    chunk = sentence.chunks[at]
    label = sentence.chunks[at - 2] if at > 1 and sentence.tags[at - 1] == "COLON" else None
    if label and sentence.tags[at + 1 : at + 2] == ["COLON"]:
        chunk = replace(chunk, words="")  # the next list's label
    return replace(chunk, words=label.words) if label and not chunk.words else chunk


def _by_players(sentence: Sentence, of_section: Band | None) -> Iterator[Entry]:
    """Each value goes with the players named just after it, or else with the last before it."""
    chunks = _with_players(sentence)
    keys = [at for at, each in enumerate(chunks) if each.tag == "PLAYERS"]
    values = [at for at, each in enumerate(chunks) if each.tag in _VALUES]
    values = [at for at in values if _is_free(sentence, chunks[at]) and _is_dealt(sentence, at)]
    after = {each["value"]: each["key"] for each in reversed(list(_KEY_AFTER.find(sentence)))}
    follows = bool(keys and values and values[0] < keys[0])
    for at in values:
        key: Chunk | Band | None = None
        earlier = [each for each in keys if each < at]
        is_dealing = chunks[at].tag == "NUM" and is_dealing_out(sentence.text)
        is_aside = at in after and sentence.tags[at - 1] == "OPEN"  # "(7 cards for 2 players)"
        if is_aside or (follows and at in after and not _opens(sentence, after[at])):
            key = chunks[after[at]]
        elif earlier and (not follows or _opens(sentence, earlier[-1])):
            key = (
                chunks[earlier[-1]] if "CLOSE" not in sentence.tags[earlier[-1] + 2 : at] else None
            )
        elif not keys:
            is_one_count = of_section and of_section.low == of_section.high
            is_set = is_dealing and is_one_count and sentence.free_figure(at)
            key = _players_of(sentence.lead) or (of_section if is_set else None)
        if key:
            yield from _entries(sentence, key, at)


def _opens(sentence: Sentence, key: int) -> bool:
    """Whether players open a clause of their own: "(with 2 players, take 5)"."""
    start, end = sentence.clause_start(key), sentence.clause_end(key)
    has_value = any(tag in ("NUM", "BARE") for tag in sentence.tags[start:key])
    is_aside = sentence.tags[key - 1 : key + 2] == ["OPEN", "PLAYERS", "NUM"]
    return is_aside or (not has_value and sentence.tags[end : end + 1] in (["COMMA"], ["COLON"]))


def _with_players(sentence: Sentence) -> list[Chunk]:
    """Once players are named, "with 3" counts players too."""
    chunks, earlier = sentence.rule, sentence.before
    is_named = "PLAYERS" in sentence.tags or bool(earlier and "PLAYERS" in earlier.tags)
    for at, chunk in enumerate(chunks):
        word = chunks[at - 1].words.lower() if at else ""
        opens = at == 1 and word in ("à", "a") and sentence.tags[2:3] in (["COMMA"], ["COLON"])
        is_after = is_named and word in ("à", "for", "with", "pour", "avec")
        if chunk.tag == "BARE" and (opens or is_after) and chunk.figures[-1].value <= 12:
            chunk.tag = sentence.tags[at] = "PLAYERS"
    return chunks


def _players_of(lead: Sentence | None) -> Chunk | None:
    found = [each for each in lead.rule if each.tag == "PLAYERS"] if lead else []
    return found[0] if len(found) == 1 else None


def _is_dealt(sentence: Sentence, at: int) -> bool:
    """Whether a number is an amount, and no rate, article, or number of a page or a step."""
    chunk, after = sentence.chunks[at], sentence.tags[at + 1 : at + 2]
    if after == ["PER"] and not sentence.has("PLAYERS"):
        return False
    before = sentence.chunks[at - 1] if at else None
    if chunk.tag == "ONE":
        is_of = sentence.tags[at + 1 : at + 3] == ["OF", "NUM"]  # "a hand of 7 cards"
        return (
            bool(before and before.tag in ("GIVES", "ONLY"))
            and not is_of
            and "PLAYERS" in sentence.tags
        )
    if chunk.tag == "BARE" and (not before or before.tag in ("NP", "SMALL", "OF", "OPEN")):
        is_aside = bool(before and before.tag == "OPEN" and after)
        is_object = bool(before and _DEAL.fullmatch(before.words)) and "PLAYERS" in sentence.tags
        return after in (["IN"], ["IF"]) or is_aside or is_object
    is_known = before and before.words.lower() in (
        "the",
        "les",
        "ses",
        "des",
        "aux",
        "these",
        "ces",
    )
    return not (before and before.tag in ("PER", "EACH", "SET")) and not is_known


def _by_count(sentence: Sentence) -> Iterator[Entry]:
    """As in "3 alike: 9 points", and "the first gets 6 points, the second 3"."""
    taken: set[int] = set()
    for match in _COUNT_THEN_VALUE.find(sentence):
        key, at = sentence.chunks[match["key"]], match["value"]
        value = sentence.chunks[at]
        if taken & {*match.values()} or not _is_free(sentence, value) or sentence.has("PLAYERS"):
            continue
        is_rate = "PER" in sentence.tags[at + 1 : at + 3]
        is_worth = is_money_or_points(value.words) or key.tag == "RANK" or at > match["key"]
        if is_worth and not is_rate and not (key.words and same_unit(key.words, value.words)):
            taken |= {*match.values()}
            yield from _entries(sentence, key, at)


def _with_units(entries: list[Entry]) -> Iterator[Entry]:
    """A number with no unit takes that of the one before it, or the one that its sentence names."""
    last: Entry | None = None
    for each in entries:
        if last and last.sentence.passage is each.sentence.passage:
            if not each.key.words and each.key.role == last.key.role:
                each.key = last.key
            if not each.gives.words and each.key.role == last.key.role:
                each.gives = last.gives
        if not each.gives.words:
            each.gives = Unit(_named_unit(each))
        if each.gives.words and (each.key.words or each.key.role != "count"):
            yield (last := each)


def _named_unit(entry: Entry) -> str:
    """That of an earlier number of the sentence, or the X of "the number of X"."""
    earlier = entry.sentence.chunks[: entry.at]
    lead = entry.sentence.lead.chunks if entry.sentence.lead else []
    for chunks in (earlier, lead):
        for at, each in reversed(list(enumerate(chunks))):
            is_named = each.tag == "NP" and at and chunks[at - 1].tag == "NUMBER_OF"
            if is_named and unit_key(each.words) not in ("joueur", "player"):
                return each.words
            if each.tag == "NUM" and chunks is earlier and entry.key.role == "players":
                return each.words
    return ""


def _grouped(entries: Iterator[Entry]) -> list[list[Entry]]:
    """Neighbours with the same units. A key that comes again starts another scale."""
    groups: dict[tuple[str, str], list[list[Entry]]] = defaultdict(list)
    for each in entries:
        counted = unit_key(each.key.words) if each.key.role == "count" else each.key.role
        rivals = groups[counted, unit_key(each.gives.words)]
        fits = (
            group
            for group in rivals[-_MOST_IN_A_PASSAGE:]
            if (group is rivals[-1] or group[-1].sentence.passage is each.sentence.passage)
            and same_unit(group[0].gives.words, each.gives.words, each.key.role == "players")
            and all(other.row.band != each.row.band for other in group)
        )
        if not (group := next(fits, None)):
            rivals.append(group := [])
        group.append(each)
    return [group for rivals in groups.values() for group in rivals]


def _otherwise(group: list[Entry], section: Sequence[Sentence]) -> Entry | None:
    """The usual number, which the group's are exceptions to: "deal 5 cards (4 with 5 players)"."""
    first = group[0]
    if len({each.row.band for each in group}) > 2 or "PLAYERS" not in first.sentence.tags:
        return None
    for sentence in filter(None, (first.sentence, first.sentence.before)):
        if sentence is not first.sentence and "PLAYERS" in sentence.tags:
            break
        for at, chunk in reversed(list(enumerate(sentence.rule))):
            is_before = sentence is not first.sentence or at < first.at
            is_number = chunk.tag == "NUM" and is_before and _is_free(sentence, chunk)
            is_number = is_number and _is_dealt(sentence, at)
            if is_number and same_unit(chunk.words, first.gives.words, is_strict=True):
                figure: Figure = chunk.figures[0]
                sentence.used.add(figure.at.start)
                return Entry(first.key, chunk.unit, Row(Band(), figure), sentence, at)
    return None
