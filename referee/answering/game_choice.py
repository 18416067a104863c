"""Which game a question is for. Two games' rules are never mixed: if unsure, it is asked."""

from referee.answering.rulebook import Rulebook
from referee.answering.rulebooks import Rulebooks
from referee.errors import LibraryError
from referee.games import built_in
from referee.search.lookup import look_up
from referee.text.language import language_of
from referee.text.terms import stems
from referee.text.utterance import Utterance
from referee.understanding import which_game

# In units of evidence: a word that one game alone has, and has often, is worth about 3.
_CLEAR_LEAD = 3.0
_IN_THE_RUNNING = 5.0
_AT_HAND = 4.5  # for the game last used, or the only one that the user has brought
_RULES_ON_IT = 5.0
_ANSWERS_IT = 4.0  # times the share of the question that its best passage covers
_MOST_TRIED = 6


def named(question: str, names: dict[str, str]) -> tuple[list[str], str]:
    """The games that a question names, and the question without their names."""

    def is_word(typed: str, game: str) -> bool:
        others = (each for id, each in _profiles().items() if id != game)
        return any(stem in profile for profile in others for stem in stems(typed))

    return which_game.named_in(question, names, is_word)


def _profiles() -> dict[str, dict[str, float]]:
    return {id: which_game.profile(game.digest.folder) for id, game in built_in().items()}


def ranked(rulebooks: Rulebooks, question: str) -> dict[str, float]:
    """The games that share words with a question, the likeliest first."""
    profiles = _profiles()
    has_others = not set(rulebooks.library.ids()) <= set(profiles)
    return which_game.evidence(
        question, profiles, rulebooks.catalogue.using if has_others else None
    )


def games_for(rulebooks: Rulebooks, question: str, usual: str | None) -> list[Rulebook]:
    """The one game that is meant, or those that may be."""
    evidence = ranked(rulebooks, question)
    ingested = rulebooks.library.ids()
    if usual not in (*ingested, *built_in()):
        usual = ingested[0] if len(ingested) == 1 else None
    if usual:
        evidence[usual] = evidence.get(usual, 0) + _AT_HAND
    running = _leaders(evidence, _IN_THE_RUNNING)[:_MOST_TRIED]
    games = {id: each for id in running if (each := rulebooks.open(id)).exists}
    if len(games) < 2:
        return list(games.values())
    # Words alone leave it open, so each game is tried.
    fits = {id: _fit(each, question) for id, each in games.items()}
    if not any(fits.values()) and usual not in games and max(evidence.values()) < _CLEAR_LEAD:
        return []
    leaders = _leaders({id: evidence[id] + fits[id] for id in games}, _CLEAR_LEAD)
    if usual and usual == leaders[0]:
        return [games[usual]]
    # The game at hand only breaks ties: it is no rival if it has no answer.
    return [games[id] for id in leaders if id != usual or fits[id]]


def _leaders(merits: dict[str, float], within: float) -> list[str]:
    best = max(merits.values())
    return sorted((id for id in merits if best - merits[id] < within), key=lambda id: -merits[id])


def _fit(rulebook: Rulebook, question: str) -> float:
    try:
        if rulebook.understand(question) or rulebook.dice_tables.asked_in(Utterance(question)):
            return _RULES_ON_IT
        lookup = look_up(rulebook.index, question, language_of(question))
    except LibraryError:  # a damaged game takes no other down
        return 0
    return _ANSWERS_IT * lookup.cover * lookup.answers
