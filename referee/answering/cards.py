"""Find a card by its name or by what it does, then show it whole or rule on it."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from referee.answering import amendments, game_choice
from referee.answering.answer import Answer, Citation, Understood, distinct
from referee.answering.rulebook import Rulebook
from referee.answering.rulebooks import Rulebooks
from referee.games import built_in
from referee.library.indexing import Entry
from referee.rules.digest import Rule
from referee.search.lookup import look_up
from referee.text.encoding import typed_text
from referee.text.phrase import Phrase
from referee.text.terms import content_words
from referee.text.utterance import Utterance
from referee.text.words import Language, slug

_LEAST_LIKENESS = 78  # of a typed name to a card's, out of 100
_AS_GOOD = 0.7  # how far behind the best a look-up's score may be
_MOST_GAMES = 3  # searched beside the built-in ones
_MOST_OFFERED = 3
_ACCENTS = frozenset("àâçéèêëîïôùû")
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

    def citations(self, language: Language) -> list[Citation]:
        if self.id:
            return self.rulebook.cite_rules([self.id], language)
        return [self.rulebook.cite(self.entry, language)]

    def takes(self, inputs: Collection[str]) -> bool:
        """Whether it has a checker, which takes all these inputs."""
        game, checker = self.rulebook.game, self.rule and self.rule.checker
        return bool(checker) and all(game.input(game.checker(checker or ""), n) for n in inputs)


def find(
    rulebooks: Rulebooks,
    name: str,
    inputs: Mapping[str, object],
    game: str | None,
    language: Language | None,
) -> Answer:
    """A card's whole text or, given `inputs`, its ruling. With no `game`, all may be searched."""
    said = Utterance(typed_text(name))
    ids = (
        [game] if game else [*built_in(), *list(game_choice.ranked(rulebooks, said))[:_MOST_GAMES]]
    )
    games = [rulebooks.named(id) for id in dict.fromkeys(ids)]
    named = _by_name(games, said.text) or _in_lists(games, said)
    language = language or said.language or _language_of(said.text, named)
    answer = _answer(games, said, named, inputs, language)
    if answer.game:
        rulebook = rulebooks.open(answer.game)
        answer.citations = amendments.beside(rulebook, answer.citations, answer.language)
    return answer


def _language_of(name: str, named: list[_Card]) -> Language:
    """A name is often too short for small words to show it: an accent or a title then does."""
    from rapidfuzz import fuzz  # slow to import

    if not (named and (rule := named[0].rule)):
        return "en"
    names = (rule.title.en, rule.title.fr, *rule.names, named[0].id or "")
    closest = max(names, key=lambda each: fuzz.ratio(slug(name), slug(each)))
    is_title = closest == rule.title.fr != rule.title.en
    return "fr" if is_title or not _ACCENTS.isdisjoint(name.lower()) else "en"


def _answer(
    rulebooks: list[Rulebook],
    name: Utterance,
    named: list[_Card],
    inputs: Mapping[str, object],
    language: Language,
) -> Answer:
    found = named or _by_description(rulebooks, name)
    if not found:
        message = _NO_CARD.say(language, name=name.text[:100])
        return Answer(status="not_found", game=None, message=message, language=language)
    if inputs:
        found = [each for each in found if each.takes(inputs)] or found[:1]
    best, *rivals = found
    answer = _ruled(best, inputs, language) if inputs else _shown(best, language)
    if rivals:
        titles = [each.title(language) for each in found]
        answer.message, answer.sure = _SEVERAL.say(language, titles=titles), False
        if inputs:  # no ruling, since it might be on the wrong card
            answer = replace(_shown(best, language), understood=None, message=answer.message)
            answer.status = "invalid"
        answer.citations += (
            each.citations(language)[0] for each in rivals if each.rulebook is best.rulebook
        )
    elif not named and not inputs:
        answer.message = _DESCRIBED.say(language, card=answer.message or best.title(language))
        answer.sure = False
    return answer


def _shown(card: _Card, language: Language) -> Answer:
    rulebook, rule = card.rulebook, card.rule
    answer = Answer(status="passages", game=rulebook.id, sure=True, language=language)
    answer.citations = card.citations(language)
    answer.caveats = rulebook.caveats(card.entry, language)
    if rule:
        title = rule.title[language]
        is_ours = language in rule.own_title
        answer.message = _OWN_TITLE.say(language, title=title) if is_ours else title
        if rule.checker:
            answer.understood = Understood(f"{rulebook.id}.{rule.checker}", dict(rule.given))
    return answer


def _ruled(card: _Card, inputs: Mapping[str, object], language: Language) -> Answer:
    if not card.rule or not card.rule.checker:
        message = _NOTHING_TO_COMPUTE[language]
        return replace(_shown(card, language), status="invalid", message=message)
    answer = card.rulebook.rule(card.rule.checker, _merged(card.rule.given, inputs), language)
    answer.citations = distinct(card.citations(language) + answer.citations)
    return answer


def _merged(given: Mapping[str, object], inputs: Mapping[str, object]) -> dict[str, object]:
    """The card's own inputs with the player's. Lists, such as the cards in force, are joined."""
    merged = {**given, **inputs}
    for name, own in given.items():
        if isinstance(own, list) and isinstance(more := inputs.get(name), list | str):
            more = more.split(",") if isinstance(more, str) else more
            merged[name] = own + [each for each in more if each and each not in own]
    return merged


def _likeness(typed: str, name: str) -> float:
    """How alike two names are, out of 100: letter by letter, or by their words in any order."""
    from rapidfuzz import fuzz  # slow to import

    one, other = (set(content_words(text, None)) - {"card", "carte"} for text in (typed, name))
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
    if not rulebook or likeness < _LEAST_LIKENESS:
        return []
    return [_Card(rulebook, rulebook.index.stating(id)[0], id)]


def _in_lists(rulebooks: list[Rulebook], name: Utterance) -> list[_Card]:
    """The row of a card list, such as a spreadsheet, that has this name in one of its cells."""
    rows = [
        (
            max(_likeness(name.text, cell) for cell in passage.cells),
            _Card(rulebook, hit.entry, None),
        )
        for rulebook in rulebooks
        for hit in look_up(rulebook.index, name).hits
        if (passage := hit.entry.passage).cells and not passage.entry and not passage.rules
    ]
    likeness, card = max(rows, key=lambda row: row[0], default=(0, None))
    return [card] if card and likeness >= _LEAST_LIKENESS else []


def _by_description(rulebooks: list[Rulebook], description: Utterance) -> list[_Card]:
    """The card that fits best, then any that fit nearly as well."""
    found = []
    for rulebook in rulebooks:
        rules = rulebook.game.digest.rules
        lookup = look_up(rulebook.index, description)
        for hit in lookup.hits if lookup.on_subject else ():
            passage = hit.entry.passage
            cards = [id for id in passage.rules if id in rules and rules[id].kind == "card"]
            if cards or passage.kind == "card":
                found.append((hit.score, _Card(rulebook, hit.entry, next(iter(cards), None))))
    found.sort(key=lambda each: -each[0])
    close = (card for score, card in found if found[0][0] - score < _AS_GOOD)
    return list({card.id or card.entry.passage.id: card for card in close}.values())[:_MOST_OFFERED]
