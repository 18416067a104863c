"""Which game a question is for. Two games' rules are never mixed: if unsure, it is asked."""

from referee.api import rolling
from referee.api.rulebook import Rulebook
from referee.api.rulebooks import Rulebooks
from referee.errors import LibraryError
from referee.games import built_in
from referee.search import which_game
from referee.search.lookup import look_up
from referee.text.language import language_of

# In units of evidence: a word that one game alone has, and has often, is worth about 3.
_CLEAR_LEAD = 2.5
_TO_LEAVE_A_GAME = 9.0
_MOST_OFFERED = 6


def ranked(rulebooks: Rulebooks, question: str) -> dict[str, float]:
    """The games that share words with a question, the likeliest first."""
    profiles = {id: which_game.profile(game.digest.folder) for id, game in built_in().items()}
    has_others = not set(rulebooks.library.ids()) <= set(profiles)
    return which_game.evidence(
        question, profiles, rulebooks.catalogue.using if has_others else None
    )


def games_for(rulebooks: Rulebooks, question: str, usual: str | None) -> list[Rulebook]:
    """The one game that is meant, or those that may be."""
    evidence = ranked(rulebooks, question)
    best = max(evidence.values())
    ingested = rulebooks.library.ids()
    # The game at hand is the last one used, or else the only one that the user has brought.
    at_hand = (
        usual if usual in (*ingested, *built_in()) else ingested[0] if len(ingested) == 1 else None
    )
    if at_hand and (rulebook := rulebooks.open(at_hand)).exists:
        behind = best - evidence.get(at_hand, 0)
        if behind < _CLEAR_LEAD or (behind < _TO_LEAVE_A_GAME and _can_answer(rulebook, question)):
            return [rulebook]
    # A book that the user has brought is kept in the running longer than a game they never named.
    close = [
        id
        for id, each in evidence.items()
        if best - each < _CLEAR_LEAD * (2 if id in ingested and id not in built_in() else 1)
    ]
    games = [each for each in map(rulebooks.open, close[:_MOST_OFFERED]) if each.exists]
    if len(games) == 1:
        return games
    able = [each for each in games if _can_answer(each, question)]
    return able if len(able) != 1 or evidence[able[0].id] >= _CLEAR_LEAD else games


def _can_answer(rulebook: Rulebook, question: str) -> bool:
    try:
        return bool(
            look_up(rulebook.index, question, language_of(question)).answers
            or rulebook.understand(question)
            or rolling.ask(rulebook, question, "en")
        )
    except LibraryError:  # a damaged game takes no other down
        return False
