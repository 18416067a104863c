"""Object to a reading where the number of players may change the rule."""

from collections.abc import Iterator

from referee.rules.derived.checker import Derivation
from referee.rules.derived.relations import AnyRelation, Limit, Scale
from referee.text.terms import content_words
from referee.understanding.derived.question import Question
from referee.understanding.derived.reading import Reading


def objections(reading: Reading, question: Question, derived: Derivation) -> Iterator[str]:
    relation = reading.relation
    is_by_players = any(each.role == "players" for each in relation.takes)
    own_notes = [each for each in derived.notes if each.at in relation.source.quotes]
    if not question.players:
        if any(each.is_exception for each in own_notes) and not is_by_players:
            yield "it depends on the players"
        return
    players = question.players.value
    rows = relation.rows if isinstance(relation, Scale) else ()
    has_row = any(row.band.low and row.band.holds(players) for row in rows)
    if is_by_players and (has_row or isinstance(relation, Limit)):
        return
    if not derived.players.holds(players) and (is_by_players or derived.is_range_printed):
        yield "the game is not for so many players"
    if any(each.band.holds(players) and not each.is_exception for each in own_notes):
        return  # it stands in the section for these players
    for note in derived.notes:
        is_own = note in own_notes and not rows and (is_by_players or not note.is_exception)
        if is_own and not is_by_players and not note.band.holds(players):
            yield "it is for other numbers of players"
        is_special = note.band.holds(players) and note.band != derived.players
        if is_special and not is_own and _is_about(note.text, relation):
            yield "these players have a rule of their own"


def _is_about(text: str, relation: AnyRelation) -> bool:
    """Whether a sentence has the thing that the rule counts, and another of its words."""
    said = _singulars(text) - {"player", "joueur", "each", "chaque"}
    has_unit = bool(said & _singulars(relation.units[-1].words))
    return has_unit and len(said & _singulars(relation.source.subject)) > 1


def _singulars(text: str) -> set[str]:
    return {each.rstrip("s") for each in content_words(text, None)}
