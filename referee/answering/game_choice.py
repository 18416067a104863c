"""Choose the game that a question is for. If several fit, the player is asked which."""

from contextlib import suppress

from referee.answering.rulebook import Rulebook
from referee.answering.rulebooks import Rulebooks
from referee.errors import LibraryError
from referee.games import built_in
from referee.search.lookup import look_up
from referee.text.terms import stems
from referee.text.utterance import Utterance
from referee.understanding import which_game

# Scores are those of `which_game`: a word that one game alone has, and often, is worth about 3.
_CLEAR_LEAD = 4.0
_IN_THE_RUNNING = 6.0  # how far behind the best a game may be, and still be tried
_USUAL_BONUS = 3.5  # for the game last used, or the only one that the user has ingested
_TELLING = 0.5  # the lead in words alone that may take a question from that game
# What a game adds by answering. These were set on questions asked of eleven games at once.
_RULING_BONUS = 6.0
_GOOD_ANSWER = 12.0
_PER_SILENCE, _PER_SCORE = -2.3, 0.5
_BOOK_BONUS, _BOOK_PER_WORD = 5.5, -1.0  # a book has more of any words than a profile has
_MOST_TRIED = 6
_MOST_CHECKED = 20  # for damage, so that a large library makes no question slow


def named(question: Utterance, names: dict[str, str]) -> tuple[list[str], Utterance]:
    """The games that a question names, and the question without their names."""

    def is_word(typed: str, game: str) -> bool:
        others = (each for id, each in _profiles().items() if id != game)
        return any(stem in profile for profile in others for stem in stems(typed))

    return which_game.games_named(question, names, is_word)


def named_in_reply(rulebooks: Rulebooks, reply: Utterance) -> str:
    """The id of the game that a reply to "Which game?" names, or else the reply's text."""
    games, _ = named(reply, rulebooks.spoken_names())
    return games[0] if len(games) == 1 else reply.text


def ranked(rulebooks: Rulebooks, question: Utterance) -> dict[str, float]:
    """Each game's score for the words of a question, the highest first."""
    profiles = _profiles()
    has_others = not set(rulebooks.library.ids()) <= set(profiles)
    using = rulebooks.catalogue.using if has_others else None
    return which_game.game_scores(question, profiles, using)


def choose(
    rulebooks: Rulebooks, named: list[str], question: Utterance, usual: str | None
) -> list[Rulebook]:
    """The games that may be meant: those that were `named`, or else those that fit best."""
    if games := [each for each in map(rulebooks.open, named) if each.exists]:
        return games
    scores = ranked(rulebooks, question)
    ingested = rulebooks.library.ids()
    if usual not in (*ingested, *built_in()):
        usual = ingested[0] if len(ingested) == 1 else None
    by_words = scores | {usual: scores.setdefault(usual, 0) + _USUAL_BONUS} if usual else scores
    running = _leaders(by_words, _IN_THE_RUNNING)[:_MOST_TRIED]
    tried = {id: each for id in running if (each := rulebooks.open(id)).exists}
    if len(tried) < 2:
        return list(tried.values()) or _in_doubt(rulebooks, question)
    # Words alone leave it open, so each game tries to answer.
    bonuses = {id: _answer_bonus(each, question) for id, each in tried.items()}
    totals = {id: by_words[id] + bonus for id, bonus in bonuses.items() if bonus is not None}
    if not totals:  # no game says
        is_told = usual in tried or by_words[running[0]] >= _CLEAR_LEAD
        return [next(iter(tried.values()))] if is_told else _in_doubt(rulebooks, question)
    leaders = _leaders(totals, _CLEAR_LEAD)
    if usual and usual in totals and scores[leaders[0]] - scores[usual] < _TELLING:
        # Only its answer speaks for another game: that is a reason to ask, and not to change.
        is_kept = usual in leaders or totals[usual] - by_words[usual] > _GOOD_ANSWER
        leaders = [usual] if is_kept else [*leaders, usual]
    return [tried[id] for id in leaders]


def damaged(rulebooks: Rulebooks, question: Utterance) -> list[str]:
    """The games that cannot be searched. One may lack the question's words for that very reason."""
    scores, found = ranked(rulebooks, question), []
    for id in sorted(rulebooks.library.ids(), key=lambda id: -scores.get(id, 0))[:_MOST_CHECKED]:
        try:
            rulebooks.open(id).index  # noqa: B018 (reading it makes it)
        except LibraryError:
            found.append(id)
    return found


def _in_doubt(rulebooks: Rulebooks, question: Utterance) -> list[Rulebook]:
    """Where no game has the question's words: the books that may have them in another language."""
    found = []
    for id in [each for each in rulebooks.library.ids() if each not in built_in()][:_MOST_TRIED]:
        with suppress(LibraryError):
            if look_up((rulebook := rulebooks.open(id)).index, question).untranslated:
                found.append(rulebook)
    return found


def _profiles() -> dict[str, dict[str, float]]:
    return {id: which_game.profile(game.digest.folder) for id, game in built_in().items()}


def _leaders(scores: dict[str, float], within: float) -> list[str]:
    """The games that score within this much of the best, the best first."""
    best = max(scores.values())
    return sorted((id for id in scores if best - scores[id] < within), key=lambda id: -scores[id])


def _answer_bonus(rulebook: Rulebook, question: Utterance) -> float | None:
    """What a game adds to its score by how well it answers. None if it does not say."""
    try:
        rules = rulebook.understand(question) or rulebook.dice_tables.asked_in(question)
        lookup = look_up(rulebook.index, question)
    except LibraryError:  # it takes no other down; `damaged` tells of it
        return None
    bonus = None
    if lookup.answers:
        bonus = _PER_SILENCE * lookup.silence + _PER_SCORE * lookup.hits[0].score
        if rulebook.id not in built_in():
            bonus += _BOOK_BONUS + _BOOK_PER_WORD * len(which_game.profile_words(question))
    return _RULING_BONUS + max(bonus or 0, _RULING_BONUS) if rules else bonus
