"""Cite house rules, errata and FAQ entries beside the printed text that they are about."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from referee.answering.answer import Answer, Citation, distinct
from referee.answering.edition import Edition
from referee.library.indexing import Entry
from referee.rules.ruling import Caveat
from referee.search.lookup import Hit, Lookup, look_up
from referee.text.language import ALL_STOP_WORDS
from referee.text.numbers import CARDINALS
from referee.text.phrase import Phrase
from referee.text.terms import stems
from referee.text.tokens import Token
from referee.text.utterance import Utterance
from referee.text.words import Language, words

_MOST_FAQ = 2  # entries beside one answer: a FAQ has much to say on a main rule
_MOST_AMENDED = 3  # passages of a look-up: a player reads no further
_SAME_SUBJECT = 0.66  # of a note's words, that a question must have
_SAME_QUESTION = 0.75  # of a passage's score, for a FAQ entry about it to go above it

_CHANGED = Phrase(
    "{name} = {value} at your table, in place of {printed}.",
    "{name} = {value} à votre table, au lieu de {printed}.",
)
_FILLED = Phrase(
    "{name} = {value}, as you gave it: the text has lost this number.",
    "{name} = {value}, d'après vous : le texte a perdu ce nombre.",
)
_NOTE_MAY_ANSWER = Phrase(
    "I am not sure. Your note is the closest.", "Je ne suis pas sûr. Votre note est la plus proche."
)
_NOT_COMPUTED = {
    "note": Phrase(
        "This ruling leaves out your note, quoted below: see whether it changes the result.",
        "Ce calcul ne tient pas compte de votre note, citée plus bas : voyez si elle le change.",
    ),
    "errata": Phrase(
        "This ruling leaves out the erratum quoted below: see whether it changes the result.",
        "Ce calcul ne tient pas compte de l'erratum cité plus bas : voyez s'il le change.",
    ),
}


def beside(edition: Edition, citations: list[Citation], language: Language) -> list[Citation]:
    """The same citations, each followed by what amends it."""
    cited = {each.id: each for each in citations}
    found: dict[str, Citation] = {}
    for citation in citations:
        found.setdefault(citation.id, citation)
        for other in _amending(edition, citation, language):
            faq = sum(each.role == "faq" for each in found.values())
            if other.id in cited or other.role != "faq" or faq < _MOST_FAQ:
                found.setdefault(other.id, cited.get(other.id, other))
    return list(found.values())


def ranked(edition: Edition, lookup: Lookup, language: Language) -> list[Citation]:
    """Cite what a look-up found. What amends a text moves up to just above it."""
    hits = lookup.hits
    citations = [_cited(edition, hit, language) for hit in hits]
    if not lookup.answers or not (edition.amendments or edition.house):
        return citations

    def place(at: int) -> tuple[int, int]:
        overruled = (n for n in range(at) if _overrules(hits[at], hits[n]))
        return next(((n, 0) for n in overruled), (at, 1))

    order = sorted(range(len(hits)), key=place)
    first, *rest = (citations[at] for at in order)
    lead = [first, *_amended(edition, hits[order[0]].entry, hits, language)]
    lead[:0] = _overriding(edition, first, hits[order[0]].terms, language)
    found = {each.id: each for each in (*lead, *citations)}  # these have their highlights
    every = beside(edition, [*lead, *rest[: _MOST_AMENDED - 1]], language) + rest
    return distinct(found.get(each.id, each) for each in every)


def _cited(edition: Edition, hit: Hit, language: Language) -> Citation:
    citation = edition.cite(hit.entry, language, hit.terms)
    deciding = hit.deciding or citation.deciding or (0, len(citation.text))
    return replace(citation, deciding=deciding, number=hit.number, limit=hit.limit)


def _overriding(
    edition: Edition, printed: Citation, terms: frozenset[str], language: Language
) -> Iterator[Citation]:
    """The house rules and errata that bear on the very sentence that answers."""
    said = {str(CARDINALS.get(x, x)) for x in words(printed.text[slice(*printed.deciding or (0,))])}
    for each in _amending(edition, printed, language, terms):
        if each.role == "number":
            value = edition.game.digest.numbers[each.id][1].value
            if value is None or str(value) in said:
                yield replace(each, deciding=(0, len(each.text)))
        elif each.role != "faq" and 2 * len(_marked_words(each)) > len(_marked_words(printed)):
            yield each


def _marked_words(citation: Citation) -> set[str]:
    return {citation.text[start:end].lower() for start, end in citation.highlights}


def add_asked(edition: Edition, answer: Answer, question: Utterance) -> None:
    """Add to a checker's answer a note or erratum on another rule, if it answers the question."""
    if not edition.amendments:
        return
    if note := _note_on(edition, question):
        _lead_with(answer, edition.cite(note, answer.language))
    if not (answer.ruling or answer.understood):
        return
    lookup = look_up(edition.index, question)
    best = lookup.hits[0] if lookup.on_subject else None
    cited = {each.id for each in answer.citations}
    if best and best.entry.passage.role != "rulebook" and best.entry.passage.id not in cited:
        answer.citations.append(edition.cite(best.entry, answer.language, best.terms))
        if ruling := answer.ruling:
            warned = (*ruling.caveats, *caveats(answer.citations, answer.language))
            ruling.caveats = list(dict.fromkeys(warned))


def _note_on(edition: Edition, question: Utterance) -> Entry | None:
    """The note of which a question has most words, in either language."""
    from referee.search.glossary import synonyms

    def meanings(token: Token) -> set[str]:
        if token.value is not None:  # "year 1" is "la première année"
            return {f"{token.value:g}"}
        return {each for word in {token.word, *synonyms(token.word)} for each in stems(word)}

    def words_of(line: Utterance) -> list[set[str]]:
        said = (
            each for each in line.tokens if each.word.isalnum() and each.word not in ALL_STOP_WORDS
        )
        return [meanings(each) for each in said if "not" not in each.marks]

    asked, shares = set[str]().union(*words_of(question)), {}
    for at, entry in enumerate(edition.amendments):
        if entry.passage.role == "note" and (own := words_of(Utterance(entry.passage.text))):
            found = sum(not each.isdisjoint(asked) for each in own)
            shares[at] = found / len(own) if found > 1 else 0
    best = max(shares, key=shares.__getitem__, default=None)
    return edition.amendments[best] if best is not None and shares[best] >= _SAME_SUBJECT else None


def _lead_with(answer: Answer, note: Citation) -> None:
    """A note heads the passages. It follows a checker's, since the checker cannot read it."""
    others = [each for each in answer.citations if each.id != note.id]
    if ruling := answer.ruling:
        answer.citations = (
            [*others, note] if len(others) == len(answer.citations) else answer.citations
        )
        ruling.caveats = list(
            dict.fromkeys((*ruling.caveats, *caveats(answer.citations, answer.language)))
        )
    elif answer.status in ("passages", "not_found") and not answer.understood:
        is_silent = answer.status == "not_found"
        answer.message = _NOTE_MAY_ANSWER[answer.language] if is_silent else answer.message
        found = (each for each in answer.citations if each.id == note.id and each.deciding)
        note = next(found, replace(note, deciding=(0, len(note.text))))
        answer.status, answer.citations = "passages", [note, *others]


def caveats(citations: list[Citation], language: Language) -> list[Caveat]:
    """Warn that a ruling ignores the cited notes and errata, since a checker cannot read them."""
    roles = {each.role for each in citations}
    rule = (*citations[0].rules, citations[0].id)[0] if citations else ""
    return [
        Caveat(phrase[language], "printed", rule)
        for role, phrase in _NOT_COMPUTED.items()
        if role in roles
    ]


def is_reminder(caveat: Caveat, language: Language) -> bool:
    """Whether it is one of those warnings, which have no standing worth showing."""
    return any(caveat.text == phrase[language] for phrase in _NOT_COMPUTED.values())


def _is_about(amendment: Entry, *ids: str) -> bool:
    return not set(amendment.passage.about).isdisjoint(ids)


def _overrules(hit: Hit, other: Hit) -> bool:
    """Whether a hit is an erratum or a FAQ entry that should go above this other one."""
    role, printed = hit.entry.passage.role, other.entry.passage
    is_asked = role == "errata" or (role == "faq" and hit.score >= _SAME_QUESTION * other.score)
    return (
        is_asked and printed.role == "rulebook" and _is_about(hit.entry, printed.id, *printed.rules)
    )


def _amended(
    edition: Edition, amendment: Entry, hits: list[Hit], language: Language
) -> list[Citation]:
    """The printed passage that an amendment is about: one of the hits if possible."""
    index = edition.index
    found = [
        h.entry for h in hits if _is_about(amendment, h.entry.passage.id, *h.entry.passage.rules)
    ]
    for id in () if found else amendment.passage.about[:1]:
        found = [entry] if (entry := index.with_id(id)) else index.stating(id)
    return [edition.cite(entry, language) for entry in found[:1]]


def _amending(
    edition: Edition, citation: Citation, language: Language, terms: Collection[str] = ()
) -> Iterator[Citation]:
    """The house numbers, notes, errata and FAQ entries that are about a printed passage."""
    if citation.role != "rulebook":
        return
    rules = [rule.removeprefix(f"{edition.id}.") for rule in citation.rules]
    digest = edition.game.digest
    for name, value in edition.house.items():
        rule, number = digest.numbers[name]
        if rule in rules:
            phrase = _FILLED if number.value is None else _CHANGED
            yield Citation(
                id=name,
                origin="house_rule",
                role="number",
                heading=digest.rules[rule].title[language],
                text=phrase.say(language, name=name, value=value, printed=number.value),
                rules=(f"{edition.id}.{rule}",),
            )
    for entry in edition.amendments:
        if _is_about(entry, citation.id, *rules):
            yield edition.cite(entry, language, terms)
