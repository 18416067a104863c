"""Read what one thing is worth, costs or yields: "a squid scores 3 points", "Gold: 10 coins"."""

import re
from collections.abc import Iterator

from referee.ingest.derive.chunks import VERBS
from referee.ingest.derive.patterns import Match, Pattern
from referee.ingest.derive.rates.per_item import FILLER, VALUE, VERB, rate_of, terms
from referee.ingest.derive.sentences import NUMBERS, Sentence, source
from referee.ingest.derive.units import effect_at, is_money_or_points
from referee.rules.derived.relations import Rate, Term, Unit
from referee.text.nouns import PLAYERS
from referee.text.outcomes import outcomes
from referee.text.words import fold, word_set, words

_WORTH = Pattern(
    f"item:NP|ONE|NUM {FILLER}|OPEN|CLOSE{{0,5}} {VERB}|EQUAL APIECE|EACH|SMALL? {VALUE}",
    f"item:NP COLON|OPEN {VALUE}",
    "item:NP NP|OF|SMALL{0,2} IN value:NUM APIECE|EACH",
    "AND|COMMA SMALL|ONE? item:NP|ONE COMMA? value:NUM",
)
_PRICE = Pattern(
    "COSTS value:NUM IN|SMALL|NP|OF{0,4} purpose:IN|AND NP|GIVES item:ONE",
    "purpose:IN NP|GIVES item:ONE COMMA SMALL|NP|ONE|MUST{0,3} COSTS value:NUM",
)
_YIELD = Pattern("first:ONE|EACH SMALL? item:NP? NP|IN|OF|SMALL{0,4} value:NUM")
_THIRD_PERSON = {"en": r"[a-z]{2,}[^su]s$", "fr": r"[a-z]{2,}(e|it|nd|ent)$"}
_OF_A_THING = re.compile("worth|valued|cost|counts? as|vau|valent|cout|rapport")
_OF_A_PLAYER = re.compile(
    r"\b(spend|pay|receiv|get|tak|draw|collect|discard"
    r"|recoi|recev|pren|pai|depens|pioch|defauss|verse)"
)
_NO_THINGS = PLAYERS | word_set("opponent opponents adversaire adversaires fee price prix tarif")
_LONGEST_LABEL = 4  # words
_OPENING = 6  # chunks


def worth(sentence: Sentence) -> Iterator[Rate]:
    yield from _listed(sentence)
    found = terms(sentence, (each for each in _WORTH.find(sentence) if _is_worth(sentence, each)))
    yield from (rate_of(sentence, [each], is_alone=len(found) == 1) for each in found)
    yield from _price(sentence)
    yield from _yielded(sentence)
    yield from _bonus(sentence)


def _is_worth(sentence: Sentence, match: Match) -> bool:
    at, tags, value = match["item"], sentence.tags, sentence.chunks[match["value"]]
    between = sentence.chunks[at : match["value"]]
    verb, link = fold(" ".join(c.words for c in between if c.tag in VERBS)), between[-1].tag
    if not _is_subject(sentence, at) or value.is_more or _OF_A_PLAYER.search(verb):
        return False
    if "WHO" in (each.tag for each in between[-2:]) or _has_other_subject(sentence, match):
        return False
    if link in ("COLON", "OPEN") and len(words(between[0].words)) > _LONGEST_LABEL:
        return False
    if link in ("NP", "ONE", "COMMA") and "GIVES" not in tags[:at]:
        return False  # only a second item may leave out the verb
    is_second = value.tag == "BARE" and link == "GIVES" and tags.count("GIVES") > 1
    is_valued = bool(_OF_A_THING.search(verb)) and value.tag != "ONE"
    return is_valued or is_second or ("IF" not in tags[:at] and is_money_or_points(value.words))


def _has_other_subject(sentence: Sentence, match: Match) -> bool:
    """Whether the verb is not the item's: it follows a "to", or the item is in brackets."""
    tags = sentence.tags[match["item"] : match["value"]]
    is_infinitive = len(tags) > 2 and tags[-2] == "IN" and tags[-1] in VERBS
    return is_infinitive or tags.count("CLOSE") > tags.count("OPEN")


def _is_subject(sentence: Sentence, at: int) -> bool:
    """Whether a noun phrase opens its clause, and is a thing: no player, and no "placing"."""
    before, item = sentence.tags[sentence.clause_start(at) : at], sentence.chunks[at].words
    before = before[len(before) - before[::-1].index("AND") :] if "AND" in before else before
    is_thing = _NO_THINGS.isdisjoint(words(item)) and not re.fullmatch(r"\w+ing", item)
    return is_thing and set(before) <= {"SMALL", "EACH", "THIS"}


def _price(sentence: Sentence) -> Iterator[Rate]:
    """As in "pay 7 coins to raise a tent", if that is the sentence's only amount."""
    is_alone = sum(each.tag in ("NUM", "BARE") for each in sentence.rule) == 1
    for match in _PRICE.find(sentence) if is_alone and not sentence.has("IF", "OR", "NOT") else ():
        if sentence.chunks[match["purpose"]].words.lower() in ("to", "pour", "and", "et"):
            yield from (rate_of(sentence, [each], True) for each in terms(sentence, [match]))


def _yielded(sentence: Sentence) -> Iterator[Rate]:
    """With any verb, as in "a boat at sea catches 2 herrings": the word before the number."""
    for match in (each for each in _YIELD.find(sentence) if each["first"] == 0):
        first, at = sentence.chunks[0], match["value"]
        item = first if first.tag == "ONE" else sentence.chunks[match.get("item", at)]
        before, figure = sentence.chunks[at - 1], sentence.free_figure(at)
        is_verb = re.search(_THIRD_PERSON[sentence.language], fold(before.words))
        unit = item.words.rpartition(" ")[0] if item is before else item.words
        is_thing = unit and item.tag != "NUM" and PLAYERS.isdisjoint(words(unit))
        if figure and is_verb and before.tag in ("NP", "ONE") and is_thing:
            sentence.used.add(figure.at.start)
            gives = sentence.chunks[at].unit
            yield Rate(source=source([sentence]), terms=(Term(Unit(unit), figure),), gives=gives)


def _listed(sentence: Sentence) -> Iterator[Rate]:
    """An item of a list under "1 point for each:", or one such as "Gold – 10 coins"."""
    lead, chunks = sentence.lead_in, [each for each in sentence.rule if each.tag != "STOP"]
    if not lead or not chunks or chunks[0].tag != "NP":
        return
    if lead.tags[-3:] == ["NUM", "PER", "COLON"] and (each := lead.chunks[-3].figure):
        listed, gives = Term(chunks[0].unit, each), lead.chunks[-3].unit
        yield Rate(source=source([sentence, lead]), terms=(listed,), gives=gives)
    elif len(chunks) == 2 and chunks[1].figure and is_money_or_points(chunks[1].words):
        listed = Term(chunks[0].unit, chunks[1].figure)
        sentence.used.add(listed.each.at.start)
        yield Rate(source=source([sentence]), terms=(listed,), gives=chunks[1].unit)


def _bonus(sentence: Sentence) -> Iterator[Rate]:
    """A fixed gain or loss, on a condition with no number: "whoever has the most scores 6"."""
    numbers = [at for at, each in enumerate(sentence.rule) if each.tag in NUMBERS]
    if len(numbers) != 1 or sentence.has("TIE", "PER", "EACH", "APIECE"):
        return
    chunk, tags = sentence.chunks[at := numbers[0]], sentence.tags
    has_condition = tags[0] == "IF" or {"WHO", "MOST", "FEWEST"} & set(tags[: min(at, _OPENING)])
    is_main = {"IF", "WHO"}.isdisjoint(tags[max(0, at - 3) : at]) and tags[at - 1] != "IN"
    verbs = [c for c in sentence.chunks[max(0, at - 2) : at] if c.tag in ("GIVES", "LOSES")]
    is_given = verbs and (is_money_or_points(chunk.words) or _OF_A_THING.search(verbs[-1].words))
    figure = None if sentence.is_definite(at) else sentence.free_figure(at)
    if figure and has_condition and is_main and is_given and "win" not in outcomes(sentence.text):
        sentence.used.add(figure.at.start)
        said, effect = source([sentence]), effect_at(sentence, at)
        yield Rate(source=said, terms=(), gives=chunk.unit, effect=effect, fixed=figure)
