"""One whole card, found by its name or by what it does."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from msgspec.structs import replace
from rapidfuzz import fuzz

from referee.answering.answer import Answer, Citation, Understood
from referee.answering.rulebook import Rulebook
from referee.library.indexing import Entry
from referee.rules.digest import Rule
from referee.search.lookup import look_up
from referee.text.language import language_of
from referee.text.phrase import Phrase
from referee.text.terms import telling
from referee.text.words import Language, slug

_MISSPELT = 78  # out of 100: the least likeness of a typed name to a card's
_AS_GOOD = 0.7  # in a look-up's log-odds
_MOST_OFFERED = 3
_NO_CARD = Phrase(
    "No card is known as “{name}”. For a rule, use `referee ask`.",
    "Aucune carte ne répond à « {name} ». Pour une règle : `referee ask`.",
)
_DESCRIBED = Phrase(
    "No card has that name. This one fits the words best: {card}",
    "Aucune carte ne porte ce nom. Celle-ci s'en approche le plus : {card}",
)
_SEVERAL = Phrase(
    "Several cards fit: {titles:or}. Name the one that you mean.",
    "Plusieurs cartes conviennent : {titles:or}. Nommez celle que vous voulez.",
)
_OWN_TITLE = Phrase(
    "“{title}” is our description: the printed name is not known.",
    "« {title} » est notre description : le nom imprimé n'est pas connu.",
)
_NOTHING_TO_COMPUTE = Phrase(
    "This card takes no numbers: its text says it all.",
    "Cette carte ne prend aucun nombre : son texte dit tout.",
)


class _Card(NamedTuple):
    rulebook: Rulebook
    entry: Entry
    id: str | None  # of its digest rule

    @property
    def rule(self) -> Rule | None:
        return self.rulebook.game.digest.rules[self.id] if self.id else None

    def title(self, language: Language) -> str:
        return self.rule.title[language] if self.rule else self.entry.passage.heading or "?"

    def whole(self, language: Language) -> list[Citation]:
        if self.id:
            return self.rulebook.cite_rules([self.id], language)
        return [self.rulebook.cite(self.entry, language)]

    def takes(self, inputs: Collection[str]) -> bool:
        game, checker = self.rulebook.game, self.rule and self.rule.checker
        return bool(checker) and all(game.input(game.checker(checker or ""), n) for n in inputs)


def card(
    rulebooks: list[Rulebook], name: str, inputs: Mapping[str, object], language: Language | None
) -> Answer:
    named = _by_name(rulebooks, name)
    found = named or _by_description(rulebooks, name)
    language = language or language_of(name) or "en"
    if not found:
        message = _NO_CARD.say(language, name=name[:100])
        return Answer(status="not_found", game=None, message=message, language=language)
    if inputs:
        found = [each for each in found if each.takes(inputs)] or found[:1]
    best, *rivals = found
    answer = _resolved(best, inputs, language) if inputs else _shown(best, language)
    if rivals:
        titles = [each.title(language) for each in found]
        answer.message = _SEVERAL.say(language, titles=titles)
        if inputs:  # no ruling, since it might be on the wrong card
            answer = replace(_shown(best, language), understood=None, message=answer.message)
            answer.status = "invalid"
        answer.citations += (
            each.whole(language)[0] for each in rivals if each.rulebook is best.rulebook
        )
    elif not named and not inputs:
        answer.message = _DESCRIBED.say(language, card=answer.message or best.title(language))
    return answer


def _shown(card: _Card, language: Language) -> Answer:
    rulebook, rule = card.rulebook, card.rule
    answer = Answer(status="passages", game=rulebook.id, language=language)
    answer.citations, answer.caveats = card.whole(language), rulebook.caveats(card.entry, language)
    if rule:
        title = rule.title[language]
        is_ours = language in rule.own_title
        answer.message = _OWN_TITLE.say(language, title=title) if is_ours else title
        if rule.checker:
            answer.understood = Understood(f"{rulebook.id}.{rule.checker}", dict(rule.given))
    return answer


def _resolved(card: _Card, inputs: Mapping[str, object], language: Language) -> Answer:
    if not card.rule or not card.rule.checker:
        message = _NOTHING_TO_COMPUTE[language]
        return replace(_shown(card, language), status="invalid", message=message)
    answer = card.rulebook.rule(card.rule.checker, _merged(card.rule.given, inputs), language)
    cited = card.whole(language) + answer.citations
    answer.citations = list({each.id: each for each in cited}.values())
    return answer


def _merged(given: Mapping[str, object], inputs: Mapping[str, object]) -> dict[str, object]:
    """A list that the card itself starts, such as the cards in force, is added to."""
    merged = {**given, **inputs}
    for name, own in given.items():
        if isinstance(own, list) and isinstance(more := inputs.get(name), list | str):
            more = more.split(",") if isinstance(more, str) else more
            merged[name] = own + [each for each in more if each and each not in own]
    return merged


def _likeness(typed: str, name: str) -> float:
    """Letter by letter, or by their telling words in any order."""
    one, other = (set(telling(text, None)) - {"card", "carte"} for text in (typed, name))
    by_words = fuzz.ratio(" ".join(sorted(one)), " ".join(sorted(other))) if one else 0
    by_letters = fuzz.ratio(slug(typed), slug(name))
    return max(by_words, by_letters if by_letters > 90 else 0)


def _by_name(rulebooks: list[Rulebook], name: str) -> list[_Card]:
    likeness, rulebook, id = max(
        (
            (_likeness(name, each), rulebook, id)
            for rulebook in rulebooks
            for id, rule in rulebook.game.digest.rules.items()
            if rule.kind == "card"
            for each in (rule.title.en, rule.title.fr, *rule.names, id)
        ),
        key=lambda match: match[0],
        default=(0, None, ""),
    )
    if not rulebook or likeness < _MISSPELT:
        return []
    return [_Card(rulebook, rulebook.index.stating(id)[0], id)]


def _by_description(rulebooks: list[Rulebook], description: str) -> list[_Card]:
    """The card that fits best, then any that fit nearly as well."""
    found = []
    for rulebook in rulebooks:
        rules = rulebook.game.digest.rules
        lookup = look_up(rulebook.index, description, language_of(description))
        for hit in lookup.hits if lookup.answers else ():
            passage = hit.entry.passage
            cards = [id for id in passage.rules if id in rules and rules[id].kind == "card"]
            if cards or passage.kind == "card":
                found.append((hit.score, _Card(rulebook, hit.entry, next(iter(cards), None))))
    found.sort(key=lambda each: -each[0])
    close = (card for score, card in found if found[0][0] - score < _AS_GOOD)
    return list({card.id or card.entry.passage.id: card for card in close}.values())[:_MOST_OFFERED]
