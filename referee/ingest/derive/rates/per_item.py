"""Read the rates that say "each" or "per": "2 points per tile, plus 1 for every 3 coins"."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from referee.ingest.derive.patterns import Match, Pattern
from referee.ingest.derive.sentences import Sentence, source
from referee.ingest.derive.units import effect_at, item_unit, same_unit
from referee.rules.derived.relations import Figure, Rate, Term, Unit
from referee.text.nouns import PLAYERS
from referee.text.words import fold, words

FILLER, VERB = "NP|IN|OF|SMALL|WHO|NOT|ONE|MORE", "GIVES|COSTS|LOSES"
VALUE, _ITEM, _SET = "value:NUM|ONE|BARE", "item:NP|NUM|ONE|PLAYERS", "set:SET|PAIR"
_PER_ITEM = Pattern(
    f"{VALUE} NP|IN|OF|SMALL|OPEN|MORE{{0,4}} PER|SLASH {_SET}? SMALL|MORE? {_ITEM}",
    f"{VALUE} NP|IN|OF|SMALL{{0,3}} PER {_SET}? OF? SMALL? {_ITEM}",
    f"value:NUM OPEN !CLOSE|PER{{0,10}} CLOSE PER SMALL? {_ITEM}",
    f"value:NUM IN|SMALL{{0,2}} GIVES|LOSES NP? PER {_SET}? SMALL? {_ITEM}",
    f"EACH|PER {_SET}? SMALL|MORE? {_ITEM}"
    f" {FILLER}|COMMA|OPEN|CLOSE|MUST|MAY|COSTS|EACH_PLAYER{{0,12}}"
    f" {VERB}|COLON|EQUAL NP|IN|SMALL|ONLY{{0,3}} {VALUE}",
    f"AND|COMMA EACH {_ITEM} {VALUE}",
    "MAY NP|GIVES value:NUM swap:IN item:NUM",
    "IF SMALL|NP|ONE|GIVES{0,4} item:ONE NP|IN|OF|SMALL|ONE{0,8}"
    f" COMMA SMALL|NP|MUST{{0,2}} {VERB} value:NUM",
    f"doer:NP|ONE WHO? NP|GIVES? item:ONE NP|IN|OF|SMALL{{0,4}} MUST? {VERB} value:NUM",
    f"SMALL? {_SET} {_ITEM} {FILLER}{{0,4}} {VERB}|COLON|EQUAL SMALL? {VALUE}",
)
_BEFORE = re.compile(
    r"\b(preced|avant (elle|lui|cel)|saute|a (sa )?gauche|to (the|its) left|before (it|the)"
    r"|skipp|(you|they) skip|skips)"
)


class Found(NamedTuple):
    term: Term
    gives: str
    at: int  # the chunk of its value
    item_at: int


def per_item(sentence: Sentence) -> Iterator[Rate]:
    sums: list[list[Found]] = []
    for each in terms(sentence, _PER_ITEM.find(sentence)):
        if sums and _is_added(sentence, sums[-1], each):
            sums[-1].append(each)
        else:
            sums.append([each])
    is_alone = len(sums) == 1
    if is_alone and not sums[0][1:]:
        sums += ([each] for each in _sharing(sentence, sums[0][0]))
    return (rate_of(sentence, each, is_alone) for each in sums)


def _sharing(sentence: Sentence, found: Found) -> Iterator[Found]:
    """The other items of "1 point for each cow, each hen and each goat"."""
    tags = sentence.tags
    if sum(tag in ("NUM", "BARE") for tag in tags) != 1 or "AND" not in tags:
        return
    for at in range(1, len(sentence.rule)):
        is_listed = at == 1 or tags[at - 2] in ("COMMA", "AND")
        is_near = (at < found.at) == (found.item_at < found.at)
        if (
            tags[at - 1 : at + 1] == ["EACH", "NP"]
            and is_listed
            and is_near
            and at != found.item_at
        ):
            yield found._replace(term=Term(_unit(sentence, at), found.term.each), item_at=at)


def terms(sentence: Sentence, matches: Iterable[Match]) -> list[Found]:
    """Each value and each item goes to its first match. A value with no unit takes the last one."""
    taken: set[int] = set()
    found = []
    for match in matches:
        at, item_at = match["value"], match["item"]
        is_base = sentence.tags[at + 1 : at + 2] in (["PLUS"], ["PER"]) and item_at < at
        figure = sentence.free_figure(at)
        if figure and not (taken & {at, item_at} or is_base) and _is_item(sentence, match):
            taken |= {at, item_at}
            term = Term(
                _unit(sentence, item_at), figure, _size(sentence, match), _beyond(sentence, item_at)
            )
            found.append(Found(term, sentence.chunks[at].words, at, item_at))
    kept, gives = [], ""
    for each in sorted(found, key=lambda each: each.at):
        if gives := each.gives or gives:
            sentence.used.add(each.term.each.at.start)
            kept.append(each._replace(gives=gives))
    return kept


def rate_of(sentence: Sentence, summed: list[Found], is_alone: bool) -> Rate:
    """Where a sentence has other rates too, this one's words are only those of its clauses."""
    first, last = summed[0], summed[-1]
    subject = sentence.words(0)
    if not is_alone:
        subject = sentence.words(sentence.clause_start(first.at), sentence.clause_end(last.at))
    fixed, most = _fixed_and_most(sentence, first)
    return Rate(
        source=replace(
            source([sentence], subject), restriction=sentence.restriction(first.item_at)
        ),
        terms=tuple(each.term for each in summed),
        gives=Unit(first.gives),
        effect=effect_at(sentence, first.at),
        fixed=fixed,
        most=most,
        counts_those_before=bool(_BEFORE.search(fold(subject))),
    )


def _fixed_and_most(sentence: Sentence, first: Found) -> tuple[Figure | None, Figure | None]:
    """The 1 and the 9 of "1 point plus 2 for each tile, up to 9"."""
    fixed = most = None
    for at, chunk in enumerate(sentence.rule):
        is_free = len(chunk.figures) == 1 and chunk.figures[0].at.start not in sentence.used
        if not is_free or not same_unit(chunk.words or first.gives, first.gives):
            continue
        is_before = sentence.tags[at + 1 : first.at] in (["PLUS"], ["COMMA", "PLUS"], ["AND"])
        is_after = sentence.tags[at - 1] == "PLUS" and "COLON" not in sentence.tags[first.at : at]
        if chunk.figure and chunk.words and (is_before or is_after):
            fixed = chunk.figure
        elif chunk.bound == "AT_MOST" and at > first.at:
            most = chunk.figures[0]
    sentence.used |= {each.at.start for each in (fixed, most) if each}
    return fixed, most


def _is_added(sentence: Sentence, summed: list[Found], later: Found) -> bool:
    """Joined by "and" or "plus", and not by "or", nor set against each other."""
    first, item = summed[0], later.term.item.words
    is_new = not any(same_unit(each.term.item.words, item, True) for each in summed)
    is_alike = effect_at(sentence, later.at) == effect_at(sentence, first.at)
    is_joined = {"OR", "IF", "EXCEPT"}.isdisjoint(sentence.tags[summed[-1].at : later.at])
    return same_unit(first.gives, later.gives) and is_new and is_alike and is_joined


def _unit(sentence: Sentence, at: int) -> Unit:
    """In "this token gives 2 points", the heading says which."""
    if sentence.tags[at - 1] == "THIS" and sentence.passage.heading:
        return Unit(sentence.passage.heading.partition("(")[0].strip())
    return item_unit(sentence.chunks[at])


def _size(sentence: Sentence, match: Match) -> Figure | None:
    """How many items make a set, if they count in sets."""
    item = sentence.chunks[match["item"]]
    if "set" in match and sentence.tags[match["set"]] == "PAIR":
        return Figure(2, sentence.place(match["set"]))
    return item.figure if item.tag != "RANK" and item.figure and item.figure.value > 1 else None


def _beyond(sentence: Sentence, item_at: int) -> Figure | None:
    """The 3 of "for each card over 3"."""
    for chunk in sentence.rule[item_at + 1 : item_at + 2]:
        if chunk.bound == "OVER" and len(chunk.figures) == 1:
            sentence.used.add(chunk.figures[0].at.start)
            return chunk.figures[0]
    return None


def _is_item(sentence: Sentence, match: Match) -> bool:
    """French "par" also names an agent, and then an article follows it."""
    earlier, before, item = (sentence.chunks[max(0, match["item"] - back)] for back in (2, 1, 0))
    if (item.tag != "NP" and not item.figure) or before.tag == "MORE" or item.is_more:
        return False  # "each further one" counts only some
    if "swap" in match and before.words.lower() not in ("pour", "contre", "for"):
        return False
    if "doer" in match and PLAYERS.isdisjoint(words(sentence.chunks[match["doer"]].words)):
        return False
    is_agent = before.words.lower() == "par" and item.tag == "ONE"
    is_agent |= before.tag == "SMALL" and earlier.words.lower() == "par"
    is_article = sentence.tags[match["value"]] == "ONE" and not sentence.has(*VERB.split("|"))
    is_rate = (
        earlier is sentence.chunks[match["value"]] and earlier.tag == "NUM" and item.tag == "NP"
    )
    is_list = before.tag == "SLASH" and not (is_rate and earlier.figures[0].value)
    return not (is_agent or is_article or is_list)
