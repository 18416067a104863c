"""From a player's words to an answer: a ruling if they hold a situation, else passages."""

import os
import re
from contextlib import suppress

from referee.answering import amendments, game_choice
from referee.answering.answer import Answer
from referee.answering.rulebook import Rulebook
from referee.answering.rulebooks import Rulebooks
from referee.errors import LibraryError
from referee.rules.dice_tables import ROLL
from referee.search.lookup import Lookup, Reranker, look_up
from referee.text.encoding import typed_text
from referee.text.language import language_of
from referee.text.phrase import Phrase
from referee.text.utterance import Utterance
from referee.text.words import Language, words

LONGEST_QUESTION = 2000
_MOST_SEARCHED = 10  # games

_TOO_LONG = Phrase(
    "A question has at most {most} characters. Ask about one thing at a time.",
    "Une question compte au plus {most} caractères. Demandez une chose à la fois.",
)
_NO_WORDS = Phrase(
    "There is no question here. Describe the situation, or name the rule.",
    "Il n'y a pas de question. Décrivez la situation, ou nommez la règle.",
)
_WHICH_GAME = Phrase("Which game: {games:or}?", "Quel jeu : {games:or} ?")
_DISAGREE = Phrase(
    "Two of your files give different numbers for this.",
    "Deux de vos fichiers donnent ici des nombres différents.",
)
SILENT = Phrase("The rules at hand don't say.", "Les règles dont je dispose ne le disent pas.")


def ask(
    rulebooks: Rulebooks,
    question: str,
    game: str | None,
    language: Language | None,
    usual_game: str | None,
) -> Answer:
    if len(question) > LONGEST_QUESTION:
        message = _TOO_LONG.say(language or "en", most=LONGEST_QUESTION)
        return Answer(status="invalid", game=None, message=message, language=language or "en")
    question = typed_text(question)
    spoken = language_of(question)
    language = language or spoken or "en"
    rulebook = rulebooks.named(game) if game else None
    named, rest = game_choice.named(question, rulebooks.spoken_names(rulebook))
    rest = rest if words(rest) else question
    if not words(question):
        answer = Answer(
            status="invalid", game=rulebook.id if rulebook else None, message=_NO_WORDS[language]
        )
    elif len(games := [rulebook] if rulebook else _games(rulebooks, named, rest, usual_game)) == 1:
        answer = _ask_of(games[0], rest, spoken, language)
        amendments.add_asked(games[0], answer, rest, spoken)
    elif games:
        prompt = _WHICH_GAME.say(language, games=[each.id for each in games])
        answer = Answer(
            status="needs_input",
            game=None,
            missing=["game"],
            message=prompt,
            prompts={"game": prompt},
        )
    else:
        answer = Answer(status="not_found", game=None, message=SILENT[language])
    answer.question, answer.language = question, language
    return answer


def search(rulebooks: Rulebooks, question: str, language: Language | None) -> list[Answer]:
    """The best passages of each game that answers, among those that share its words."""
    question = typed_text(question[:LONGEST_QUESTION])
    spoken, found = language_of(question), []
    for id in list(game_choice.ranked(rulebooks, question))[:_MOST_SEARCHED]:
        with suppress(LibraryError):  # a damaged game takes no other down
            rulebook = rulebooks.open(id)
            if (lookup := look_up(rulebook.index, question, spoken)).answers:
                found.append((lookup.cover, passages(rulebook, lookup, language or spoken or "en")))
    return [answer for _, answer in sorted(found, key=lambda each: -each[0])]


def game_in(rulebooks: Rulebooks, reply: str) -> str:
    """The game that a reply to "Which game?" names."""
    named, _ = game_choice.named(reply, rulebooks.spoken_names())
    return named[0] if len(named) == 1 else reply


def _games(
    rulebooks: Rulebooks, named: list[str], question: str, usual: str | None
) -> list[Rulebook]:
    games = [each for each in map(rulebooks.open, named) if each.exists]
    return games or game_choice.games_for(rulebooks, question, usual)


def _ask_of(
    rulebook: Rulebook, question: str, spoken: Language | None, language: Language
) -> Answer:
    if situation := rulebook.understand(question):
        answer = rulebook.rule(situation.checker, situation.inputs, language, situation.unsure)
        if answer.missing:  # it may have been a question on the rule after all
            # Numbers that made a situation would only find some table of numbers.
            asked = re.sub(r"\b\d+\b", "", question) if situation.inputs else question
            lookup = look_up(rulebook.index, asked, spoken)
            found = passages(rulebook, lookup, language).citations[:2] if lookup.answers else []
            cited = [*answer.citations[:1], *found, *answer.citations[1:]]
            answer.citations = list({each.id: each for each in cited}.values())
        return answer
    if roll := rulebook.dice_tables.asked_in(Utterance(question)):
        return rulebook.rule(ROLL, {"table": roll}, language)
    lookup = look_up(rulebook.index, question, spoken, _reranker(rulebook))
    return passages(rulebook, lookup, language)


def _reranker(rulebook: Rulebook) -> Reranker | None:
    if not os.path.isdir(folder := rulebook.library.reranker):  # noqa: PTH112 (Path may raise)
        return None
    from referee.search import meaning

    return meaning.reranker(folder)


def passages(rulebook: Rulebook, lookup: Lookup, language: Language) -> Answer:
    message = None if lookup.answers else SILENT
    if lookup.disagree:
        message = _DISAGREE
    return Answer(
        status="passages" if lookup.answers else "not_found",
        game=rulebook.id,
        citations=amendments.ranked(rulebook, lookup, language),
        message=message[language] if message else None,
        language=language,
        caveats=rulebook.caveats(lookup.hits[0].entry, language) if lookup.answers else [],
    )
