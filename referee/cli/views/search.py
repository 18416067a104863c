"""Show the result of `referee search`: each game's name, over its best passage."""

from rich.console import Group

from referee.answering.answer import Answer
from referee.cli.views.citation import quote
from referee.cli.views.parts import plain, spaced
from referee.text.phrase import Phrase

_UNSURE = Phrase(" (not sure)", " (pas sûr)")
_NOTHING = "Nothing was found. Try the book's own word."  # it may only lack a translation


def games_found(answers: list[Answer]) -> Group:
    found = (
        [
            plain(each.game, "bold") + plain("" if each.sure else _UNSURE[each.language], "yellow"),
            *quote(each.citations[0], each.language),
        ]
        for each in answers
    )
    return Group(*spaced(found) or [plain(_NOTHING, "bold yellow")])
