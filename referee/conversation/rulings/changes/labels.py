"""Label the words of a line by what they mean for a case: an input, a number, or nothing."""

from collections.abc import Iterator
from itertools import pairwise

from referee.conversation import facts
from referee.conversation.context import Context
from referee.conversation.rulings.inputs_from_state import feeds_of
from referee.conversation.rulings.wording import ASIDES, opening_length, own_question
from referee.conversation.state import Case
from referee.rules.inputs import Choice, Whole
from referee.text.language import ALL_STOP_WORDS
from referee.text.utterance import Utterance, common_words
from referee.text.words import words
from referee.understanding import cues, frame_of, tag, vocabulary_of
from referee.understanding.lexicon import (
    COMMON_PHRASES,
    Item,
    Lexicon,
    kinds,
    lexicon,
    numbers_in,
    without_filler,
)

_FILLER = """that, this, same, meme, chose, pareil, alors, so, was, were, etait, what,
    happens, se passe t il, que, use, using, utilise, rather, actually, en fait, from, par, y a,
    one of them, one of those, l un d eux, l une d elles, l un des deux, l une des deux"""
_MAY_NAME_AN_INPUT = ("roll", "gain", "lose")  # kinds of small words: "crew lost"
_BEFORE_ONE = ("the", "last", "first", "this", "that", "small", "large", "big", "heavy", "light")
_MOST_FOREIGN = 2  # words of other rules


def _is_one_more(line: Utterance, article: Item) -> bool:
    """As in "un de plus"."""
    after = [each for each in line.tokens if each.start >= article.end][:5]
    return (
        not any(each.form == "digits" for each in after)
        and cues.has(after, "more", "less")
        and line.language == "fr"
    )


def with_ones(ctx: Context, case: Case, line: Utterance, items: list[Item]) -> list[Item]:
    """Label "a" as the number 1 before a thing that is only counted, and "none" as 0."""
    inputs = ctx.inputs_of(case.checker)
    for at, (item, after) in enumerate(pairwise([*items, Item("", "")])):
        names = after.value.split() if after.kind == "input" else []
        is_count = all(name in inputs and isinstance(inputs[name].kind, Whole) for name in names)
        is_count &= bool(names) and any(
            inputs[name].default == 0 for name in names if name in inputs
        )
        is_another = item.text.lower() in ("another", "un autre", "une autre") and bool(names)
        is_another = is_another or (item.value == "one" and _is_one_more(line, item))
        following = next((each.word for each in line.tokens if each.start >= item.end), "")
        if item.kind == "number" and following in ("die", "dice") and len(numbers_in(items)) > 1:
            items[at] = item._replace(kind="filler")  # "only one die, a 5"
        elif item.text == "one" and at and items[at - 1].text.lower() in _BEFORE_ONE:
            items[at] = item._replace(kind="filler")
        elif (
            item.value == "one" and is_count and "number" not in kinds(items[at : at + 3])
        ) or is_another:
            items[at] = item._replace(kind="number", value="1")
        elif item.text.lower() in ("none", "aucun", "aucune") and not names:
            items[at] = item._replace(kind="number", value="0")
    return items


def without_asides(ctx: Context, case: Case, line: Utterance, items: list[Item]) -> list[Item]:
    """Label as filler the words that change nothing. Empty if one of them may."""
    tagged, frame = tag(line, ctx.game), frame_of(ctx.game, case.checker)
    tokens, own = tagged.tokens, frame.things if frame else frozenset()
    marks = [each for cue in ASIDES for each in cues.find(tokens, cue)]
    starts = {tokens[at].start for each in marks for at in each}
    opening = {each.start for each in tokens[: opening_length(line)]}
    question, found, foreign = own_question(line), list[Item](), 0
    asking = {each.start for each in question.clause} if question else set()
    has_digest = ctx.game.checker(case.checker).origin == "built_in"
    for at, item in enumerate(items):
        token = next(each for each in tokens if each.start >= item.start)
        is_named = item.kind in ("input", "option")
        is_aside = item.kind in ("unknown", "all") and (
            item.start in starts or token.word in ALL_STOP_WORDS
        )
        if (item.start in opening and item.kind != "number" and not is_named) or is_aside:
            item = item._replace(kind="filler")
        elif (
            item.start in asking
            and item.kind != "number"
            and "number" not in kinds(e for e in items if e.start in asking)
        ):
            item = (
                item._replace(kind="filler")
                if not is_named or "with" not in kinds(items[:at])
                else item
            )
        elif item.kind in ("unknown", "all"):
            before = without_filler(found)[-1:]
            is_attached = bool(kinds(before) & {"number", "with", "without"}) and not line.text[
                before[0].end : item.start
            ].strip(" ").startswith(",")
            is_foreign = bool(token.things - own) and not token.things & own
            is_strange = not (token.things or token.word in common_words() or token.is_name)
            is_counted = "number" in kinds(found[-1:]) and not token.things & own
            foreign += is_foreign
            if (
                is_foreign and is_attached and (is_counted or "number" not in kinds(before))
            ) or foreign > _MOST_FOREIGN:
                return []
            if (is_strange and (is_attached or not has_digest)) or (is_counted and not has_digest):
                return []
            item = item._replace(kind="filler")
        found.append(item)
    return found


def adds_nothing(ctx: Context, case: Case, items: list[Item], at: int) -> bool:
    """True of the "one" of "the large one", and of a word for the checker's own subject."""
    beside = [each for each in items[max(0, at - 1) : at + 2] if "=" in each.value]
    if items[at].text.lower() == "one" and (
        beside
        or (
            at
            and "with" in kinds(items[at - 1 :])
            and not items[at + 1 :]
            and not _takes_a_number(ctx, case)
        )
    ):
        return True
    return items[at].kind == "unknown" and _is_subject_word(ctx, case, items[at])


def _takes_a_number(ctx: Context, case: Case) -> bool:
    return any(
        isinstance(each.item, Whole) and each.required
        for each in ctx.inputs_of(case.checker).values()
    )


def case_words(ctx: Context, case: Case) -> Lexicon:
    """The words of this case. An "input" stands for the inputs or `input=option`s it may mean."""
    meanings: dict[tuple[str, ...], dict[str, None]] = {}
    for meaning, phrases in _words_of_inputs(ctx, case):
        for phrase in lexicon("", phrases):
            meanings.setdefault(phrase, {})[meaning] = None
    inputs = {
        phrase: ("input", " ".join(names))
        for phrase, names in meanings.items()
        if phrase not in COMMON_PHRASES or COMMON_PHRASES[phrase][0] in _MAY_NAME_AN_INPUT
    }
    fed = {feed.fact for _, feed in feeds_of(ctx, case.checker)}
    decks = tuple(f"{name}." for name in fed if ctx.config.facts[name].cards)
    known = facts.fact_words(ctx).items()
    cards = {phrase: its for phrase, its in known if its[1].startswith(decks)}
    return lexicon("filler", _FILLER) | inputs | cards


def _words_of_inputs(ctx: Context, case: Case) -> Iterator[tuple[str, str]]:
    """Each input or `input=option`, with words for it: the reader's, then the table's."""
    game, inputs = ctx.game, ctx.inputs_of(case.checker)

    def said(things: frozenset[str]) -> str:
        return ",".join(
            each for thing in things for each in vocabulary_of(game).labels.get(thing, ())
        )

    frame = frame_of(game, case.checker)
    for slot in frame.slots if frame else ():
        if not isinstance(slot.item, Choice):
            yield slot.name, said(slot.things)
        for option, things in slot.options.items():
            yield f"{slot.name}={option}", said(things)
    if shorthand := ctx.config.shorthands.get(case.checker):
        yield from shorthand.words.items()
        yield shorthand.number, shorthand.number_words
    for name, feed in feeds_of(ctx, case.checker):
        fact = ctx.config.facts[feed.fact]
        if feed.has:
            yield name, fact.options[feed.has]
        elif isinstance(inputs[name].kind, Whole) and not feed.gather:
            yield name, fact.words


def _is_subject_word(ctx: Context, case: Case, item: Item) -> bool:
    """Whether a word names the checker's subject, such as "attack", and none of its inputs."""
    frame, found = frame_of(ctx.game, case.checker), vocabulary_of(ctx.game).find(words(item.text))
    things = {thing for _, named in found for thing in named}
    if not frame or any(things & slot.things.union(*slot.options.values()) for slot in frame.slots):
        return False
    return bool(things & frame.about)
