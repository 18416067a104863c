"""Read a player's reply to a question as the value of one input."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby

from referee.rules.game import Game
from referee.rules.inputs import Choice, Flag, Input, Many, Whole, Written, WrongValue
from referee.text.utterance import Utterance
from referee.text.words import LANGUAGES, words
from referee.understanding import frame_of, tag
from referee.understanding.lexicon import label

_SHORT = 3  # words, not counting digits
_ASKING = ("can", "does", "peut", "puis")  # these open a question, as "who" and "how" do
_SEPARATORS = (",", "and", "et")
_SUM = re.compile(r"\d{1,6}( ?\+ ?\d{1,6})+")


def is_short(line: Utterance) -> bool:
    """Whether a line is so short that it can only be meant as the reply, however wrong."""
    return not _is_question(line) and _are_few(line.words)


def is_listing(line: Utterance) -> bool:
    """Whether a line is a list of short items: "Asia, Europe and North America"."""
    return not _is_question(line) and all(map(_are_few, _list_items(line)))


def option_named(reply: Utterance, game: Game, input: Input) -> str | None:
    """The option whose words, as the question offered them, are the whole reply."""
    typed = words(reply.text)
    for option in input.item.options if isinstance(input.item, Choice) else ():
        if any(words(game.word_for(option, each)) == typed for each in LANGUAGES):
            return option
    return None


def read_reply(
    reply: Utterance,
    game: Game,
    checker: str,
    input: Input,
    players: Iterable[str] = (),
    lenient: bool = False,
) -> object:
    """The value that a reply gives: "a four" is 4. Else its text, for the checker to refuse.

    A number that follows an unknown word ("first player", "2 techniques: 4, 5") is taken only if
    `lenient`, which is for a line that is known to be the reply, and never from a question.
    """
    text, is_list = reply.text, isinstance(input.kind, Many)
    if isinstance(input.kind, Written):
        return text
    if isinstance(input.kind, Whole) and _SUM.fullmatch(text):
        return sum(map(int, text.split("+")))
    if isinstance(input.kind, Flag) and reply.token(0).word in ("yes", "oui", "no", "non"):
        return reply.token(0).word
    with suppress(WrongValue):
        return input.kind.read(text)
    if option := option_named(reply, game, input):
        return option
    if isinstance(input.item, Whole):
        labels = [item.kind for item in label(reply, players) if item.kind in ("number", "unknown")]
        is_plain = "unknown" not in labels[:-1] or (lenient and "open" not in reply.kinds)
        values = _numbers(reply, game) if is_plain else []
        if is_list and values == [0]:  # "nothing"
            return []
    else:
        values = _options(reply, game, checker, input)
    if is_list:
        return values or text
    return values[0] if len(values) == 1 else text


def _numbers(reply: Utterance, game: Game) -> list[object]:
    """Those that were typed; or else those that "a" and "none" stand for."""
    tagged = tag(reply, game)
    implied = [each for each in tagged.mentions if each.kind in ("article", "@none", "@empty")]
    return [mention.value for mention in tagged.typed or implied]


def _options(reply: Utterance, game: Game, checker: str, input: Input) -> list[object]:
    """The options that are named. Empty if one is negated, or if a listed item is no option."""
    tagged, frame = tag(reply, game), frame_of(game, checker)
    if not frame or any(map(tagged.is_negated, range(len(tagged.tokens)))):
        return []
    options = next((slot.options for slot in frame.slots if slot.name == input.name), {})
    named: list[object] = [
        each for token in tagged.tokens for each in options if token.opens & options[each]
    ]
    return named if len(named) >= len(_list_items(reply)) else []


def _list_items(line: Utterance) -> list[list[str]]:
    runs = groupby((token.word for token in line.tokens), lambda word: word in _SEPARATORS)
    return [list(run) for is_separator, run in runs if not is_separator]


def _are_few(said: list[str]) -> bool:
    return sum(any(map(str.isalpha, word)) for word in said) <= _SHORT


def _is_question(line: Utterance) -> bool:
    return "?" in line.text or line.token(0).word in _ASKING or "open" in line.kinds
