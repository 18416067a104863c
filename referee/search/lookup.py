"""Look a question up in a game's passages, and choose those to show."""

from typing import TYPE_CHECKING

from msgspec import Struct

from referee.library.index import Index
from referee.library.indexing import Entry
from referee.search.duplicates import contradict, is_duplicate
from referee.text.utterance import Utterance
from referee.text.words import words

if TYPE_CHECKING:
    from referee.search.limits import Limit
    from referee.search.ranking import Ranked, Reranker

_MOST_SHOWN, _SHOWN_IF_SILENT = 5, 3
_WIDEST_GAP = (0, 6, 6, 2.5, 2.5)  # to the best score, at each rank: a weaker hit is padding
_LIMIT_GAP = 8
_LEAST_SCORE = 0.1
ON_SUBJECT = -1.5  # the `silence` under which the first passage is about what was asked


class Hit(Struct, frozen=True):
    entry: Entry
    score: float  # above 0
    terms: frozenset[str]  # the stems that it was found by
    deciding: tuple[int, int] | None = None  # the span of the sentence that answers best
    number: tuple[int, int] | None = None  # that of the number in it that "how many?" asks for
    limit: "Limit | None" = None  # what it is to the first hit, if it limits that


class Lookup(Struct, frozen=True):
    hits: list[Hit]  # best first
    cover: float  # how much of the question the best one covers, from 0 to 1
    answers: bool  # False: the rules don't say, and the hits are only the nearest
    silence: float  # the log-odds that the rules don't say, less their fitted threshold
    sure: bool = False  # the first settles the question
    disagree: bool = False  # the first two give different numbers for the same thing
    untranslated: list[str] = []  # if none answers: the words that may be all that is in the way

    @property
    def on_subject(self) -> bool:
        """Whether the first hit is likely to be about what was asked."""
        return self.silence < ON_SUBJECT


def look_up(index: Index, question: Utterance, reranker: "Reranker | None" = None) -> Lookup:
    # Imported here to save start-up time: a ruling needs none of these.
    from referee.search.limits import limiting
    from referee.search.matches import Matches
    from referee.search.player_counts import players_in_rule
    from referee.search.ranking import rank

    matches = Matches(index, question)
    ranking = rank(matches, reranker)
    if not (ranked := ranking.ranked):
        return Lookup([], 0, False, ranking.silence, untranslated=matches.untranslated)
    first, *others = _worth_showing(ranked)
    best = first.candidate
    cover = matches.coverage(best.entry.number)
    if ranking.is_silent:
        nearest = [_hit(each) for each in (first, *others)[:_SHOWN_IF_SILENT]]
        return Lookup(nearest, cover, False, ranking.silence, untranslated=matches.untranslated)
    rivals = [each for each in ranked if contradict(best.entry, each.candidate.entry)][:1]
    shown = [first, *rivals, *(each for each in others if each not in rivals)][:_MOST_SHOWN]
    close = (each.candidate for each in ranked[1:] if first.score - each.score < _LIMIT_GAP)
    other, limit = limiting(best, close) or (None, None)
    shown += [each for each in ranked if each.candidate is other and each not in shown]
    is_overruled = other is not None and matches.players in players_in_rule(other.above)
    if is_overruled:  # it is the rule for as many as play
        shown.sort(key=lambda each: each.candidate is not other)
        limit = None
    hits = [_hit(each, limit if each.candidate is other else None) for each in shown]
    is_doubted = bool(rivals) or is_overruled or _is_for_others(hits[0], matches.players)
    is_sure = ranking.sure > 0 and ranking.silence < ON_SUBJECT and not is_doubted
    return Lookup(hits, cover, True, ranking.silence, sure=is_sure, disagree=bool(rivals))


def _is_for_others(hit: Hit, players: int | None) -> bool:
    """Whether its deciding sentence is for other numbers of players than the question's."""
    from referee.search.player_counts import players_in_rule

    counts = players_in_rule(words(hit.entry.passage.text[slice(*hit.deciding or (0, 0))]))
    return bool(players and counts) and players not in counts


def _hit(ranked: "Ranked", limit: "Limit | None" = None) -> Hit:
    from referee.search.deciding import deciding_sentence, number_asked_for

    candidate, score = ranked.candidate, max(_LEAST_SCORE, ranked.score)
    terms = candidate.matches.terms(candidate.entry.number)
    if (at := deciding_sentence(candidate)) is None:
        return Hit(candidate.entry, score, terms, limit=limit)
    number = number_asked_for(candidate, at)
    return Hit(candidate.entry, score, terms, candidate.spans[at], number, limit)


def _worth_showing(ranked: "list[Ranked]") -> "list[Ranked]":
    """The best and those close behind it, without duplicates."""
    shown: list[Ranked] = []
    for each in ranked:
        if len(shown) == _MOST_SHOWN or ranked[0].score - each.score > _WIDEST_GAP[len(shown)]:
            break
        if not any(is_duplicate(each.candidate.entry, other.candidate.entry) for other in shown):
            shown.append(each)
    return shown
