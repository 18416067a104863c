"""One whole card, found by its name or by what it does."""

from collections.abc import Mapping

from rapidfuzz import fuzz

from referee.api.answer import Answer, Understood
from referee.api.rulebook import Rulebook
from referee.library.indexing import Entry
from referee.search.lookup import look_up
from referee.text.language import language_of
from referee.text.phrase import Phrase
from referee.text.terms import telling
from referee.text.words import Language

_MISSPELT = 78  # out of 100: the least likeness of a typed name to a card's
_NO_CARD = Phrase("No card is known as “{name}”.", "Aucune carte ne répond à « {name} ».")
_OWN_TITLE = Phrase(
    "“{title}” is our description: the printed name is not known.",
    "« {title} » est notre description : le nom imprimé n'est pas connu.",
)
_NOTHING_TO_COMPUTE = Phrase(
    "This card takes no numbers: its text says it all.",
    "Cette carte ne prend aucun nombre : son texte dit tout.",
)


def card(
    rulebooks: list[Rulebook], name: str, inputs: Mapping[str, object], language: Language | None
) -> Answer:
    found = _by_name(rulebooks, name) or _by_description(rulebooks, name)
    language = language or language_of(name) or "en"
    if not found:
        message = _NO_CARD.say(language, name=name[:100])
        return Answer(status="not_found", game=None, message=message, language=language)
    rulebook, entry, id = found
    rule = rulebook.game.digest.rules[id] if id else None
    whole = rulebook.cite_rules([id], language) if id else [rulebook.cite(entry, language)]
    if rule and rule.checker and inputs:
        answer = rulebook.rule(rule.checker, _merged(rule.given, inputs), language)
        answer.citations = list({each.id: each for each in whole + answer.citations}.values())
        return answer
    answer = Answer(status="passages", game=rulebook.id, citations=whole, language=language)
    answer.caveats = rulebook.caveats(entry, language)
    if inputs:
        answer.status, answer.message = "invalid", _NOTHING_TO_COMPUTE[language]
    elif rule:
        title = rule.title[language]
        answer.message = (
            _OWN_TITLE.say(language, title=title) if language in rule.own_title else title
        )
        if rule.checker:
            answer.understood = Understood(f"{rulebook.id}.{rule.checker}", dict(rule.given))
    return answer


def _merged(given: Mapping[str, object], inputs: Mapping[str, object]) -> dict[str, object]:
    """A list that the card itself starts, such as the cards in force, is added to."""
    merged = {**given, **inputs}
    for name, own in given.items():
        if isinstance(own, list) and isinstance(more := inputs.get(name), list | str):
            more = more.split(",") if isinstance(more, str) else more
            merged[name] = own + [each for each in more if each and each not in own]
    return merged


def _by_name(rulebooks: list[Rulebook], name: str) -> tuple[Rulebook, Entry, str] | None:
    def bare(text: str) -> str:
        return " ".join(word for word in telling(text, None) if word not in ("card", "carte"))

    typed = bare(name)
    likeness, rulebook, id = max(
        (
            (fuzz.token_sort_ratio(typed, bare(each)), rulebook, id)
            for rulebook in rulebooks
            for id, rule in rulebook.game.digest.rules.items()
            if rule.kind == "card"
            for each in (rule.title.en, rule.title.fr, *rule.names, id)
        ),
        key=lambda match: match[0],
        default=(0, None, ""),
    )
    if not rulebook or not typed or likeness < _MISSPELT:
        return None
    return rulebook, rulebook.index.stating(id)[0], id


def _by_description(
    rulebooks: list[Rulebook], description: str
) -> tuple[Rulebook, Entry, str | None] | None:
    found = []
    for rulebook in rulebooks:
        rules = rulebook.game.digest.rules
        lookup = look_up(rulebook.index, description, language_of(description))
        for hit in lookup.hits if lookup.answers else ():
            passage = hit.entry.passage
            id = next(
                (id for id in passage.rules if id in rules and rules[id].kind == "card"), None
            )
            if id or passage.kind == "card":
                merit = lookup.cover * hit.score / lookup.hits[0].score
                found.append((merit, (rulebook, hit.entry, id)))
    return max(found, key=lambda each: each[0])[1] if found else None
