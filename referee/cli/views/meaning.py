"""Mention search by meaning, once for a library, under an answer that it might have helped."""

from referee.answering.answer import Answer
from referee.api.referee import Referee
from referee.games import built_in
from referee.library.home import Library
from referee.text.phrase import Phrase

_OFFERED = "cache/semantic-offered"
_OFFER = Phrase(
    "Search by meaning is sure more often. `referee semantic --help` tells how to turn it on.",
    "La recherche par le sens est plus souvent sûre. `referee semantic --help` dit comment "
    "l'activer.",
)


def offer(referee: Referee, answer: Answer) -> str | None:
    is_look_up = answer.status == "passages" and not answer.understood and answer.question
    if not is_look_up or answer.sure or answer.game in built_in():
        return None
    if Library(referee.home).installed_reranker():
        return None
    try:
        (referee.home / _OFFERED).parent.mkdir(exist_ok=True)
        (referee.home / _OFFERED).touch(exist_ok=False)
    except OSError:  # it was offered, or could never be marked so
        return None
    return _OFFER[answer.language]
