"""Ranking features from a passage's wording: does it read like an answer of the kind asked for?"""

import math
import re
from collections.abc import Iterable

from referee.search.candidate import Candidate
from referee.search.player_counts import players_in_rule


class Cues:
    """Folded words and phrases, which are quicker to make than a pattern. Hyphens join a phrase."""

    def __init__(self, listed: str) -> None:
        self._words = frozenset(listed.split())
        self._phrases = [f" {each.replace('-', ' ')} " for each in self._words if "-" in each]

    def found_in(self, words: Iterable[str]) -> bool:
        said = f" {' '.join(words)} "
        return not self._words.isdisjoint(words) or any(each in said for each in self._phrases)


PERMITS = Cues(
    "peux peut peuvent pouvez pourra pourrez pourront dois doit doivent devez droit possible"
    " impossible autorise autorisee autorises interdit interdite can cannot may must allowed legal"
    " have-to required"
)
FORBIDS = Cues(
    "cannot never may-not can-t not-allowed ne-peut ne-peuvent ne-pouvez jamais interdit impossible"
)
NEGATES = Cues("pas sans aucun aucune rien no not none without cannot dont don-t")
BOUNDS = Cues(
    "at-least more-than less-than fewer-than maximum minimum up-to only limit or-more au-moins"
    " plus-de moins-de jusqu ou-plus seul seule limite"
)
RATES = Cues("per each every par chaque chacun chacune")
_WHO = Cues("le-joueur celui la-personne leader whoever the-player")
_CONDITION = Cues("si s-il cas quand lorsque lorsqu if when whenever")
_VARIANT = Cues(
    "variant variants variante variantes variation variations expert experts option options"
    " optional optionnel optionnelle optionnelles facultatif facultative avance avancee avancees"
    " advanced solo solitaire alone seul virtuel bot dummy automa automate team teams equipe"
    " equipes expansion extension tournament tournoi"
)
_CONTENTS = Cues("table-of-contents table-des-matieres sommaire index")
_ASIDE = Cues(
    "summary resume recap recapitulatif reference aide-de-jeu tip tips strategy"
    " strategie strategies hints conseil conseils astuces tactics credits history histoire"
)

_PAGE_NUMBER = re.compile(r"(\. ?){4}\d")
# "Player A" and "the red player" mark an example, even where it is not called one.
_EXAMPLE_PLAYER = re.compile(
    r"\b([Jj]oueur (Rouge|Bleu|Blanc|Orange|Vert|Jaune|[A-DXY]\b)|[Pp]layer [A-DXY]\b"
    r"|(red|blue|green|white|yellow) player|(Red|Blue|Green|Yellow) (is|has))"
)
_LONGEST_FRAGMENT = 15  # words


def wording_features(candidate: Candidate) -> dict[str, float]:
    return _answer_features(candidate) | _kind_features(candidate) | _scope_features(candidate)


def is_variant(candidate: Candidate) -> bool:
    return bool(candidate.passage.scope) or _VARIANT.found_in(candidate.above)


def is_example(candidate: Candidate) -> bool:
    passage = candidate.passage
    return passage.kind == "example" or bool(_EXAMPLE_PLAYER.search(passage.text))


def is_aside(candidate: Candidate) -> bool:
    """Whether it stands in a summary, or among tips."""
    return _ASIDE.found_in(candidate.above)


def _answer_features(candidate: Candidate) -> dict[str, float]:
    question, text = candidate.matches.question, candidate.words
    kinds = question.kinds
    has_number = any(each.value != 1 for each in question.quantities)
    return {
        "answers_permission": "permission" in kinds and PERMITS.found_in(text),
        "forbids": "permission" in kinds and FORBIDS.found_in(text),
        "answers_who": "who" in kinds and _WHO.found_in(text),
        "answers_condition": "condition" in kinds and _CONDITION.found_in(text),
        "gives_rate": "how_many" in kinds and RATES.found_in(text),
        "gives_number": "how_many" in kinds and bool(candidate.numbers),
        "gives_bound": has_number and "how_many" not in kinds and BOUNDS.found_in(text),
        "both_negated": "not" in question.marks and NEGATES.found_in(text),
    }


def _kind_features(candidate: Candidate) -> dict[str, float]:
    passage, length, matches = candidate.passage, len(candidate.words), candidate.matches
    is_fragment = 0 < length <= _LONGEST_FRAGMENT and passage.text.rstrip()[-1] not in ".!?)»”"
    is_row, is_counting = passage.kind == "table_row", "how_many" in matches.question.kinds
    numbers = (each for each in matches.topics if each.topic.is_number)
    is_contents = _CONTENTS.found_in(candidate.above[-3:]) or _PAGE_NUMBER.search(passage.text)
    return {
        "length": math.log(length + 5) / 3,
        "example": is_example(candidate),
        "fragment": is_fragment and passage.kind == "rule",
        # One feature for the four: few questions are answered by any, too few to fit each.
        "no_rule": passage.kind in ("story", "caption", "components") or bool(is_contents),
        "components_counted": passage.kind == "components" and is_counting,
        "aside": is_aside(candidate),
        "row": is_row,
        "row_with_number": is_row and any(candidate.entry.number in x.by_entry for x in numbers),
    }


def _scope_features(candidate: Candidate) -> dict[str, float]:
    """Whether it is for the variant, and the number of players, that the question is about."""
    players, question = candidate.matches.players, candidate.matches.question
    headed, named = players_in_rule(candidate.above), players_in_rule(candidate.words)
    is_asked = _VARIANT.found_in(question.words) or players in headed
    return {
        "unasked_variant": is_variant(candidate) and not is_asked,
        "asked_variant": is_variant(candidate) and is_asked,
        "for_these_players": players in (headed or named),
        "for_other_players": bool(headed) and players not in headed,
        "unasked_players": not players and bool(named),
    }
