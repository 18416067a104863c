"""Answer a question: with a ruling if it describes a situation, and else with passages."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from referee.answering import amendments, game_choice, situations
from referee.answering.answer import Answer, distinct
from referee.answering.derived.missing import question_back
from referee.answering.rulebook import Rulebook
from referee.answering.rulebooks import Rulebooks
from referee.errors import LibraryError
from referee.rules.roll_checker import ROLL
from referee.search.lookup import Lookup, look_up
from referee.text.encoding import typed_text
from referee.text.phrase import Phrase
from referee.text.utterance import Utterance
from referee.text.words import Language

LONGEST_QUESTION = 2000
_MOST_SEARCHED = 10  # games
_OPENING = 200  # passages: covers, credits and contents come before the first rule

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
_UNSURE = Phrase(
    "I am not sure. These are the closest passages.",
    "Je ne suis pas sûr. Voici les passages les plus proches.",
)
_SILENT = Phrase("The rules at hand don't say.", "Les règles dont je dispose ne le disent pas.")
_UNREAD = Phrase(
    "I am not sure: the rule may be on a page that could not be read. See: referee games",
    "Je ne suis pas sûr : la règle est peut-être sur une page illisible. Voyez : referee games",
)
_UNTRANSLATED = Phrase(
    "I am not sure: I find neither “{word}” nor a translation of it. Try the book's own word.",
    "Je ne suis pas sûr : je ne trouve ni « {word} » ni sa traduction. Essayez le mot du livret.",
)
_DAMAGED = Phrase(
    "I am not sure: the rule may be in {games:or}, which cannot be read. See: referee doctor",
    "Je ne suis pas sûr : la règle est peut-être dans {games:or}, qui ne peut être lu. "
    "Voyez : referee doctor",
)
_LEFT_OUT = Phrase(
    "{game} cannot be read, and was not searched. See: referee doctor",
    "{game} ne peut être lu : la recherche s'est faite sans lui. Voyez : referee doctor",
)
_FIRST_PASSAGE = Phrase("This is only how the book starts.", "Voici seulement le début du livret.")


def ask(
    rulebooks: Rulebooks,
    question: Utterance | str,
    game: str | None,
    language: Language | None,
    usual_game: str | None,
) -> Answer:
    """With no `game`, the question's words choose one, and `usual_game` breaks a tie."""
    if isinstance(question, str):
        if len(question) > LONGEST_QUESTION:
            message = _TOO_LONG.say(language or "en", most=LONGEST_QUESTION)
            return Answer(status="invalid", game=None, message=message, language=language or "en")
        question = Utterance(typed_text(question))
    language = language or question.language or "en"
    rulebook = rulebooks.named(game) if game else None
    named, rest = game_choice.named(question, rulebooks.spoken_names(rulebook))
    rest = rest if rest.words else question
    if question.words:
        games = [rulebook] if rulebook else game_choice.choose(rulebooks, named, rest, usual_game)
        answer = _answer_among(games, rest, language)
        if answer.status == "not_found" and not (rulebook or named):
            answer = _unless_damaged(rulebooks, answer, rest, language)
    else:
        id = rulebook.id if rulebook else None
        answer = Answer(status="invalid", game=id, message=_NO_WORDS[language])
    answer.question, answer.language = question.text, language
    return answer


def search(
    rulebooks: Rulebooks, text: str, language: Language | None, remark: Callable[[str], None] | None
) -> list[Answer]:
    """Look a question up in every likely game. Each that answers gives its passages, best first."""
    question, found = Utterance(typed_text(text[:LONGEST_QUESTION])), []
    language = language or question.language or "en"
    for id in list(game_choice.ranked(rulebooks, question))[:_MOST_SEARCHED]:
        with suppress(LibraryError):  # a damaged game takes no other down
            rulebook = rulebooks.open(id)
            if (lookup := look_up(rulebook.index, question)).answers:
                found.append((rulebook, lookup))
    # With none on the subject, the closest are better than a claim that no game says.
    found = [each for each in found if each[1].on_subject or each[1].cover == 1] or found
    answers, left_out = [], []
    for rulebook, lookup in sorted(found, key=lambda each: -each[1].cover):
        try:
            answers.append(_passages(rulebook, lookup, language))
        except LibraryError:  # its house rules are only read now
            left_out.append(rulebook.id)
    if remark:
        for id in (*game_choice.damaged(rulebooks, question), *left_out):
            remark(_LEFT_OUT.say(language, game=id))
    return answers


def _unless_damaged(
    rulebooks: Rulebooks, silent: Answer, question: Utterance, language: Language
) -> Answer:
    """With no game named, "not found" speaks for all of them: even for one that was not read."""
    if not (damaged := game_choice.damaged(rulebooks, question)):
        return silent
    why = _DAMAGED.say(language, games=damaged)
    if not silent.game:  # there is no passage to be unsure of
        raise LibraryError(why)
    return _not_sure(rulebooks.open(silent.game), silent, why)


def _answer_among(games: list[Rulebook], question: Utterance, language: Language) -> Answer:
    """Answer from the one game that may be meant, or ask which if there are several."""
    if not games:
        return Answer(status="not_found", game=None, message=_SILENT[language])
    if len(games) > 1:
        prompt = _WHICH_GAME.say(language, games=[each.id for each in games])
        return Answer(
            status="needs_input",
            game=None,
            missing=["game"],
            message=prompt,
            prompts={"game": prompt},
        )
    answer = _answer(games[0], question, language)
    amendments.add_asked(games[0], answer, question)
    return answer


def _answer(rulebook: Rulebook, question: Utterance, language: Language) -> Answer:
    if answer := situations.rule_on(rulebook, question, language):
        if answer.missing and answer.understood:
            _add_passages(rulebook, answer, question, has_inputs=bool(answer.understood.inputs))
        return answer
    if roll := rulebook.dice_tables.asked_in(question):
        return rulebook.rule(ROLL, {"table": roll}, language)
    if question.quantities and rulebook.derived:
        from referee.answering.derived.rulings import ruling_on  # a look-up never needs it
        from referee.answering.values.claimed import checked

        ask = partial(ruling_on, rulebook, language=language)
        if ruled := ask(question) or checked(question, ask):
            return ruled if ruled.ruling else _without_row(rulebook, ruled, question)
    return question_back(rulebook, question, language) or _looked_up(rulebook, question, language)


def _without_row(rulebook: Rulebook, gap: Answer, question: Utterance) -> Answer:
    """Say that a table lacks the number. Another rule may cover it, so passages are looked up."""
    answer = _looked_up(rulebook, question, gap.language)
    answer.citations = answer.citations or gap.citations
    return _not_sure(rulebook, answer, f"{gap.message} {_UNSURE[gap.language]}")


def _not_sure(rulebook: Rulebook, answer: Answer, why: str) -> Answer:
    """Take back a look-up's claim, that a passage settles the question or that none does."""
    if not answer.citations:  # programs count on "passages" to have one
        first = [each for each in rulebook.index.around(1, _OPENING) if each.passage.answers][:1]
        answer = replace(answer, citations=[rulebook.cite(e, answer.language) for e in first])
        why += f" {_FIRST_PASSAGE[answer.language]}" * len(first)
    status = "passages" if answer.citations else answer.status
    return replace(answer, status=status, sure=False, message=why)


def _looked_up(rulebook: Rulebook, question: Utterance, language: Language) -> Answer:
    """With the model that searches by meaning, if it is installed."""
    if not (folder := rulebook.library.installed_reranker()):
        return _passages(rulebook, look_up(rulebook.index, question), language)
    from referee.search.meaning.reranker import Reranker

    reranker = Reranker(folder)
    answer = _passages(rulebook, look_up(rulebook.index, question, reranker), language)
    answer.warning = reranker.warning(language)
    return answer


def _add_passages(
    rulebook: Rulebook, answer: Answer, question: Utterance, has_inputs: bool
) -> None:
    """Add the best passages to a question back, in case the player only asked about the rule."""
    if has_inputs:  # their numbers would only find some table of numbers
        question = Utterance(re.sub(r"\b\d+\b", "", question.text))
    if (lookup := look_up(rulebook.index, question)).on_subject:
        found = amendments.ranked(rulebook, lookup, answer.language)[:2]
        answer.citations = distinct([*answer.citations[:1], *found, *answer.citations[1:]])


def _passages(rulebook: Rulebook, lookup: Lookup, language: Language) -> Answer:
    doubt = _DISAGREE if lookup.disagree else None if lookup.sure else _UNSURE
    message = doubt if lookup.answers else _SILENT
    answer = Answer(
        status="passages" if lookup.answers else "not_found",
        game=rulebook.id,
        sure=lookup.sure,
        citations=amendments.ranked(rulebook, lookup, language),
        message=message[language] if message else None,
        language=language,
        caveats=rulebook.caveats(lookup.hits[0].entry, language) if lookup.answers else [],
    )
    if not lookup.answers and rulebook.has_failed_pages:
        return _not_sure(rulebook, answer, _UNREAD[language])
    if lookup.untranslated:
        return _not_sure(rulebook, answer, _UNTRANSLATED.say(language, word=lookup.untranslated[0]))
    return answer
