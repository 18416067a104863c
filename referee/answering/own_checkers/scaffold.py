"""Write the text that a new checker's file starts from, with blanks to fill in."""

import json
import re
import textwrap
from collections.abc import Iterator

from referee.library.source import LONGEST_PASSAGE, Doubt
from referee.rules.recipes.format import FORMAT, MOST_ENTRIES, is_name
from referee.text.encoding import printable
from referee.text.language import language_of
from referee.text.numbers import number_at
from referee.text.terms import content_words
from referee.text.words import fold_word, spans

_SCAFFOLD = """\
# Fill in each "", then run: referee checker test {game} {name}
format = {format}
title = {title}
# The words that ask for this rule and no other, such as "sell, earn, vendre".
about = ""

# What it rests on. The quotation finds the passage again in a better scan.
[[cites]]
passage = {passage}
quote = {quote}

# Rename the numbers that you use, and delete the others.
# `referee set {game} {name}.NUMBER=VALUE` makes a house rule of one.
[numbers]
{numbers}
# What the player tells: one such block for each input.
[inputs.amount]
kind = "number"  # or "yes/no", "numbers" (a list), "choice" (with options)
min = 0
max = 99
words = ""  # what players call it, such as "barrel, cask, tonneau"
# default = 0  # assumed when it is not said; with no default, it is asked for

# The working, if there is any to show.
# [[steps]]
# name = "half"
# formula = "floor(amount / 2)"
# say = "Half of {{amount}}, rounded down, is {{half}}."

# Formulas have + - * /, comparisons, and, or, not, A if CONDITION else B,
# min, max, sum, abs, floor, ceil, len and count.
[results]
total = ""

# The first verdict whose `when` holds is given. The last has no `when`.
# [[verdicts]]
# when = "total == 0"
# say = "You get nothing."

[[verdicts]]
say = ""  # such as "You get {{total}}."

# Cases that you have worked out yourself. While one fails, it gives no ruling.
# In place of `given`, a case may have a question: ask = "I sell 3 barrels"
[[cases]]
given = {{ amount = 1 }}
expect = {{}}  # such as {{ total = 3 }}
"""


def scaffold(
    game: str, name: str, passage: str, title: str, text: str, doubts: tuple[Doubt, ...] = ()
) -> str:
    quote = textwrap.shorten(text, LONGEST_PASSAGE, placeholder="", break_on_hyphens=False)
    lines = textwrap.wrap(_quoted(quote)[1:-1], 76, break_long_words=False, break_on_hyphens=False)
    return _SCAFFOLD.format(
        game=game,
        name=name,
        format=FORMAT,
        title=_quoted(title[:200]),
        passage=_quoted(passage),
        quote='"""\n' + "\n".join(lines) + '"""' if len(lines) > 1 else _quoted(quote),
        numbers="".join(list(_numbers(text[:LONGEST_PASSAGE], doubts))[:MOST_ENTRIES]),
    )


def _quoted(text: str) -> str:
    return json.dumps(printable(text), ensure_ascii=False)


def _numbers(text: str, doubts: tuple[Doubt, ...]) -> Iterator[str]:
    """A line of [numbers] for each number of the text, named after a word beside it."""
    places, language = spans(text), language_of(text)
    said = [fold_word(word[0]) for word in places]
    taken, after = {"amount", "total"}, 0
    for at, word in enumerate(said):
        found = (int(word), at + 1) if re.fullmatch("[0-9]{1,6}", word) else number_at(said, at)
        if at < after or not found or word in ("un", "une"):
            continue
        value, after = found
        start, end = places[at].start(), places[after - 1].end()
        near = content_words(" ".join([*said[after : after + 1], *said[:at][::-1][:4]]), language)
        stem = next((each for each in near if each.isalpha() and is_name(each)), "number")[:30]
        names = (stem, *(f"{stem}_{count}" for count in range(2, len(taken) + 3)))
        taken.add(name := next(each for each in names if each not in taken))
        around = text[places[max(0, at - 3)].start() : places[: after + 3][-1].end()]
        note = " ".join(printable(around).split())[:60]
        is_negative = re.search(r"(?:^|[\s(])[-−]$", text[max(0, start - 2) : start])
        if any(doubt.start < end and start < doubt.end for doubt in doubts):
            yield f"# {name} = ?  # hard to read, so look at your copy: {note}\n"
        elif re.match(r"[.,]\d", text[end:]) or re.search(r"\d[.,]$", text[:start]):
            continue  # a part of 1.5 or of 1,000
        else:
            yield f"{name} = {-value if is_negative else value}  # {note}\n"
