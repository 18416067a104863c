"""Derive rates: so much for each item or set of items, summed where a rule has several."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from referee.ingest.derive.chunks import Chunk
from referee.ingest.derive.sentences import NUMBERS, Match, Pattern, Sentence, source
from referee.ingest.derive.units import effect_at, is_money_or_points, same_unit
from referee.rules.derived.relations import Figure, Place, Rate, Term, Unit
from referee.text.nouns import PLAYERS
from referee.text.outcomes import outcomes
from referee.text.words import fold, words

_FILLER = "NP|IN|OF|SMALL|WHO|NOT|ONE|MORE"
_VERB = "GIVES|COSTS|LOSES"
_VALUE = "value:NUM|ONE|BARE"
_ITEM = "item:NP|NUM|ONE|PLAYERS"
_RATES = Pattern(
    f"{_VALUE} NP|IN|OF|SMALL|OPEN|MORE{{0,4}} PER|SLASH set:SET|PAIR? SMALL|MORE? {_ITEM}",
    f"{_VALUE} NP|IN|OF|SMALL{{0,3}} PER set:SET|PAIR? OF? SMALL? {_ITEM}",
    f"EACH|PER set:SET|PAIR? SMALL|MORE? {_ITEM}"
    f" {_FILLER}|COMMA|OPEN|CLOSE|MUST|MAY|COSTS|EACH_PLAYER{{0,12}}"
    f" {_VERB}|COLON|EQUAL NP|IN|SMALL|ONLY{{0,3}} {_VALUE}",
    f"AND|COMMA EACH {_ITEM} {_VALUE}",
    "MAY NP|GIVES value:NUM swap:IN item:NUM",
    f"IF SMALL|NP|ONE|GIVES{{0,4}} item:ONE NP|IN|OF|SMALL|ONE{{0,8}}"
    f" COMMA SMALL|NP|MUST{{0,2}} {_VERB} value:NUM",
    f"SMALL? set:SET|PAIR {_ITEM} {_FILLER}{{0,4}} {_VERB}|COLON|EQUAL SMALL? {_VALUE}",
)
_WORTH = Pattern(
    f"item:NP|ONE|NUM {_FILLER}|OPEN|CLOSE{{0,5}} {_VERB}|EQUAL APIECE|EACH|SMALL? {_VALUE}",
    f"item:NP COLON|OPEN {_VALUE}",
    "item:NP NP|OF|SMALL{0,2} IN value:NUM APIECE|EACH",
    "AND|COMMA SMALL|ONE? item:NP|ONE COMMA? value:NUM",
    "item:RANK GIVES|COSTS value:NUM",
)
_AS_MANY = Pattern(
    "many:AS_MANY gives:NP !STOP|AS_MANY{0,6} SMALL SMALL|OF|NP|IN{0,4} NUMBER_OF? item:NP",
    "NUMBER_OF gives:NP !STOP|COMMA{0,5} many:EQUAL SMALL? NUMBER_OF item:NP",
    "gives:NP|ONE !STOP|COMMA{0,5} many:EQUAL SMALL? NUMBER_OF item:NP",
    "gives:NUM|ONE !STOP|COMMA{0,5} SMALL many:NUMBER_OF item:NP",
)
_BEFORE = re.compile(
    r"\b(preced|avant (elle|lui|cel)|saute|a (sa )?gauche|to (the|its) left|before (it|the)|skip)"
)
_LONGEST_LABEL = 4  # words


class Found(NamedTuple):
    term: Term
    gives: str
    at: int  # the chunk of its value


def rates(section: Sequence[Sentence]) -> Iterator[Rate]:
    """A sentence that adds to the one before it, "and 2 more for each…", joins its rate."""
    last: tuple[Rate, list[Sentence]] | None = None
    for sentence in section:
        for rate in _of_sentence(sentence):
            if last and _adds(sentence, rate, *last):
                said = [*last[1], sentence]
                last = replace(last[0], terms=last[0].terms + rate.terms, source=source(said)), said
                continue
            yield from last[:1] if last else ()
            last = rate, [sentence]
    yield from last[:1] if last else ()


def _listed(sentence: Sentence) -> Iterator[Rate]:
    """An item of a list under "1 point for each:", or one such as "Gold – 10" under "values:"."""
    lead, chunks = sentence.lead, [each for each in sentence.rule if each.tag != "STOP"]
    if not lead or not chunks or chunks[0].tag != "NP" or not lead.text.endswith(":"):
        return
    if lead.tags[-3:] == ["NUM", "PER", "COLON"] and (each := lead.chunks[-3].figure):
        terms, gives = (Term(chunks[0].unit, each),), lead.chunks[-3].unit
        yield Rate(source=source([sentence, lead]), terms=terms, gives=gives)
    elif len(chunks) == 2 and chunks[1].figure and is_money_or_points(chunks[1].words):
        terms = (Term(chunks[0].unit, chunks[1].figure),)
        sentence.used.add(chunks[1].figure.at.start)
        yield Rate(source=source([sentence]), terms=terms, gives=chunks[1].unit)


def _adds(sentence: Sentence, rate: Rate, last: Rate, said: list[Sentence]) -> bool:
    is_next = sentence.before is said[-1] and sentence.tags[0] in ("MORE", "PLUS")
    is_new = all(not same_unit(a.words, b.words, True) for a in rate.takes for b in last.takes)
    is_alike = same_unit(rate.gives.words, last.gives.words) and rate.effect == last.effect
    return is_next and is_new and is_alike


def _of_sentence(sentence: Sentence) -> Iterator[Rate]:
    found = list(_terms(sentence, _RATES.find(sentence)))
    groups: list[list[Found]] = []
    for each in found:
        first = groups[-1][0] if groups else None
        is_same = first and same_unit(first.gives, each.gives)
        if first and is_same and _is_added(sentence, groups[-1], each):
            groups[-1].append(each)
        else:
            groups.append([each])
    for group in groups:
        yield _rate(sentence, group, is_alone=len(groups) == 1)
    if not found:
        yield from _as_many(sentence)
        yield from _listed(sentence)
        worth = list(
            _terms(sentence, filter(lambda m: _is_worth(sentence, m), _WORTH.find(sentence)))
        )
        yield from (_rate(sentence, [each], is_alone=len(worth) == 1) for each in worth)
        yield from _bonus(sentence)


def _bonus(sentence: Sentence) -> Iterator[Rate]:
    """A fixed gain or loss, on a condition with no number: "whoever has the most scores 6"."""
    numbers = [at for at, each in enumerate(sentence.rule) if each.tag in NUMBERS]
    if len(numbers) != 1 or not sentence.has("IF", "WHO", "MOST", "FEWEST") or sentence.has("TIE"):
        return
    chunk, before = sentence.chunks[at := numbers[0]], sentence.tags[max(0, at - 2) : at]
    is_free = chunk.figure and chunk.figure.at.start not in sentence.used
    is_main = (
        not {"IF", "WHO"} & set(sentence.tags[max(0, at - 3) : at])
        and sentence.tags[at - 1] != "IN"
    )
    is_once = not sentence.has("PER", "EACH", "APIECE") and "win" not in outcomes(sentence.text)
    is_given = is_money_or_points(chunk.words) and {"GIVES", "LOSES"} & set(before)
    if is_free and is_main and is_given and is_once:
        sentence.used.add(chunk.figures[0].at.start)
        effect = effect_at(sentence, at)
        yield Rate(
            source=source([sentence]),
            terms=(),
            gives=chunk.unit,
            effect=effect,
            fixed=chunk.figure,
        )


def _is_added(sentence: Sentence, group: list[Found], next: Found) -> bool:
    """Joined by "and" or "plus", and not by "or", nor set against each other."""
    between = sentence.tags[group[-1].at : next.at]
    is_new = all(not same_unit(each.term.item.words, next.term.item.words, True) for each in group)
    is_alike = effect_at(sentence, next.at) == effect_at(sentence, group[0].at)
    return is_new and is_alike and not {"OR", "IF", "EXCEPT"} & set(between)


def _terms(sentence: Sentence, matches: Iterator[Match]) -> Iterator[Found]:
    taken: set[int] = set()
    found = []
    for match in matches:
        at, item = match["value"], sentence.chunks[match["item"]]
        value = sentence.chunks[at]
        is_used = value.figures[0].at.start in sentence.used
        if taken & {at, match["item"]} or is_used or not value.figure:
            continue
        is_base = sentence.tags[at + 1 : at + 2] == ["PLUS"] and match["item"] < at
        if is_base or not _is_item(sentence, match):
            continue
        taken |= {at, match["item"]}
        size = item.figure if item.tag != "RANK" and item.figure and item.figure.value > 1 else None
        if "set" in match and (pair := sentence.chunks[match["set"]]).tag == "PAIR":
            size = Figure(2, _place(sentence, pair))
        unit = _unit(item)
        if sentence.tags[match["item"] - 1] == "THIS" and sentence.passage.heading:
            unit = Unit(sentence.passage.heading)  # "this token gives 2 points"
        found.append(Found(Term(unit, value.figure, size), value.words, at))
    gives = ""
    for each in sorted(found, key=lambda each: each.at):
        if gives := each.gives or gives:
            sentence.used.add(each.term.each.at.start)
            yield each._replace(gives=gives)


def _is_item(sentence: Sentence, match: Match) -> bool:
    """French "par" also names an agent, and then an article follows it."""
    item, before = sentence.chunks[match["item"]], sentence.chunks[match["item"] - 1]
    if (item.tag != "NP" and not item.figure) or before.tag == "MORE" or item.is_more:
        return False  # "each further one" counts only some
    if "swap" in match and before.words.lower() not in ("pour", "contre", "for"):
        return False
    earlier = sentence.chunks[match["item"] - 2]
    is_agent = before.words.lower() == "par" and item.tag == "ONE"
    is_agent |= before.tag == "SMALL" and earlier.words.lower() == "par"
    value = sentence.chunks[match["value"]]
    is_article = value.tag == "ONE" and not sentence.has("GIVES", "COSTS", "LOSES")
    return not is_agent and not is_article and not (before.tag == "SLASH" and item.tag != "NP")


def _is_worth(sentence: Sentence, match: Match) -> bool:
    """Whether a thing is said to be worth points or money: "a squid scores 3 points"."""
    item, value = sentence.chunks[match["item"]], sentence.chunks[match["value"]]
    between = sentence.tags[match["item"] : match["value"]]
    before = sentence.tags[sentence.clause_start(match["item"]) : match["item"]]
    before = before[len(before) - before[::-1].index("AND") :] if "AND" in before else before
    is_subject = set(before) <= {"SMALL", "EACH", "THIS"}
    is_person = not PLAYERS.isdisjoint(words(item.words)) or "IF" in sentence.tags[: match["item"]]
    is_label = {"COLON", "OPEN"} & set(between[-1:])
    if is_label and len(words(item.words)) > _LONGEST_LABEL:
        return False
    if between[-1] in ("NP", "ONE", "COMMA") and "GIVES" not in sentence.tags[: match["item"]]:
        return False  # only a second item may leave out the verb
    is_second = (
        value.tag == "BARE" and between[-1] == "GIVES" and bool(sentence.tags.count("GIVES") > 1)
    )
    is_priced = is_money_or_points(value.words) or between[-1] == "COSTS" or is_second
    return is_subject and is_priced and not is_person and not value.is_more


def _rate(sentence: Sentence, group: list[Found], is_alone: bool) -> Rate:
    first, last = group[0], group[-1]
    start = 0 if is_alone else sentence.clause_start(first.at)
    subject = sentence.words(start, None if is_alone else sentence.clause_end(last.at))  # type: ignore[arg-type]
    fixed = most = None
    for at, chunk in enumerate(sentence.rule):
        is_free = chunk.figures and chunk.figures[0].at.start not in sentence.used
        if (
            not is_free
            or len(chunk.figures) > 1
            or not same_unit(chunk.words or first.gives, first.gives)
        ):
            continue
        is_joined = sentence.tags[at + 1 : first.at] in (["PLUS"], ["COMMA", "PLUS"], ["AND"])
        is_explained = "COLON" in sentence.tags[first.at : at]
        if (
            chunk.figure
            and chunk.words
            and not is_explained
            and (is_joined or sentence.tags[at - 1] == "PLUS")
        ):
            fixed = chunk.figure
        elif chunk.bound == "AT_MOST" and at > first.at:
            most = chunk.figures[0]
    sentence.used |= {each.at.start for each in (fixed, most) if each}
    return Rate(
        source=source([sentence], subject),
        terms=tuple(each.term for each in group),
        gives=Unit(first.gives),
        effect=effect_at(sentence, first.at),
        fixed=fixed,
        most=most,
        counts_those_before=bool(_BEFORE.search(fold(subject))),
    )


def _as_many(sentence: Sentence) -> Iterator[Rate]:
    """One for one, with perhaps a few more: "as many piles as players, plus 1"."""
    for match in _AS_MANY.find(sentence):
        gives, item = sentence.chunks[match["gives"]], sentence.chunks[match["item"]]
        after = sentence.chunks[match["item"] + 1 : match["item"] + 4]
        fixed = _offset(gives, sentence.chunks[match["gives"] + 1], after)
        is_compared = any(
            each.words in ("que", "qu", "as", "than")
            for each in sentence.chunks[match["gives"] : match["item"]]
        )
        if sentence.tags[match["many"]] == "NUMBER_OF" and not (fixed and is_compared):
            continue
        if sentence.tags[match["many"]] == "AS_MANY" and not is_compared:
            continue
        times = after[1].figure if len(after) > 1 and after[0].tag == "TIMES" else None
        if (
            not fixed
            and not times
            and any(each.figures or each.tag in ("PLUS", "MINUS") for each in after)
        ):
            return
        sentence.used |= {fixed.at.start} if fixed else set()
        term = Term(
            _unit(item), times or Figure(1, _place(sentence, sentence.chunks[match["many"]]))
        )
        effect = effect_at(sentence, match["gives"])
        yield Rate(
            source=source([sentence]), terms=(term,), gives=gives.unit, effect=effect, fixed=fixed
        )
        return


def _offset(gives: Chunk, next: Chunk, after: list[Chunk]) -> Figure | None:
    if gives.figure and gives.is_more:
        return gives.figure
    signs = [each for each in after if each.tag not in ("COMMA", "OPEN")]
    if len(signs) > 1 and signs[0].tag in ("PLUS", "MINUS") and (figure := signs[1].figure):
        return figure if signs[0].tag == "PLUS" else Figure(-figure.value, figure.at)
    return None


def _unit(item: Chunk) -> Unit:
    is_players = words(item.words)[0] in PLAYERS if words(item.words) else False
    return Unit(item.words, "players" if is_players and len(words(item.words)) == 1 else "count")


def _place(sentence: Sentence, chunk: Chunk) -> Place:
    return Place(sentence.passage.id, chunk.start, chunk.end)
