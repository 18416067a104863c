"""Rulings from the dice tables that were found in a game's files."""

import re
from collections import defaultdict
from random import Random
from typing import TYPE_CHECKING

from referee.answering import amendments
from referee.answering.answer import Answer, Citation, Understood
from referee.answering.rulebook import Rulebook
from referee.errors import UsageError
from referee.library.source import Passage
from referee.rules.ruling import Ruling, Step
from referee.search.glossary import alike
from referee.text.phrase import Phrase
from referee.text.terms import stems, terms
from referee.text.words import Language

if TYPE_CHECKING:  # `rolls` is slow to import, and most games have no dice table
    from referee.understanding.rolls import Table

CHECKER = "roll"
_LISTED = 12
_LONGEST_VERDICT = 160

_WHICH_TABLE = Phrase("Which table: {tables:or}?", "Quelle table : {tables:or} ?")
_WHICH_ROLL = Phrase("What did you roll on {table} ({dice})?", "Votre jet sur {table} ({dice}) ?")
_STEP = Phrase("{table} ({dice}): {roll}", "{table} ({dice}) : {roll}")
_THROWN = Phrase(
    "No roll was given, so the dice were thrown.", "Aucun jet donné : les dés ont été lancés."
)
_MISSES = {
    "impossible": Phrase(
        "{roll} cannot be rolled on {table} ({dice}).",
        "{roll} ne peut pas sortir sur {table} ({dice}).",
    ),
    "gap": Phrase("{table} has no entry for {roll}.", "{table} n'a pas d'entrée pour {roll}."),
    "overlap": Phrase(
        "{table} has several entries for {roll}, and does not say which holds.",
        "{table} a plusieurs entrées pour {roll}, sans dire laquelle vaut.",
    ),
}


def tables(rulebook: Rulebook) -> list["Table"]:
    from referee.understanding import rolls

    by_file = defaultdict(list)
    for entry in rulebook.index.rolled():
        by_file[entry.file].append(entry.passage)
    return [table for passages in by_file.values() for table in rolls.tables(passages)]


def ask(rulebook: Rulebook, question: str, language: Language) -> Answer | None:
    if not rulebook.index.rolled():
        return None
    from referee.understanding import rolls

    asked = rolls.asked(question, tables(rulebook), alike)
    return _resolve(rulebook, list(asked.tables), asked.roll, language) if asked else None


def roll(
    rulebook: Rulebook, name: str, value: str | None, language: Language, random: Random | None
) -> Answer:
    """With no value, `random` rolls the dice."""
    from referee.understanding import rolls

    every = tables(rulebook)
    if not (named := rolls.named(name, every, alike)):
        if checker := _built_in_table(rulebook, name):
            dice = re.split(r"(?<=\d)[ ,–-]+", value.strip()) if value else []
            return rulebook.rule(checker, rulebook.game.in_order(checker, dice), language)
        known = ", ".join(table.name for table in every[: 3 * _LISTED])
        remedy = f"Its tables: {known}." if known else "None was found in its ingested files."
        raise UsageError(f"{rulebook.id} has no dice table “{name[:100]}”. {remedy}")
    table = named[0]
    if value is None:
        answer = _resolve(rulebook, named, table.roll(random) if random else None, language)
        if answer.ruling:
            thrown = Step(_THROWN[language], answer.ruling.steps[0].rule)
            answer.ruling.steps.insert(0, thrown)
        return answer
    rolled = rolls.value(value, table)
    is_half = table.dice in ("d66", "pair") and value.strip() in tuple("123456")
    if rolled is None and len(named) == 1 and not is_half:
        message = _MISSES["impossible"].say(
            language, roll=value[:40], table=table.name, dice=table.dice
        )
        return Answer(status="invalid", game=rulebook.id, message=message, language=language)
    return _resolve(rulebook, named, rolled, language)


def _built_in_table(rulebook: Rulebook, name: str) -> str | None:
    """The checker of a table of our digest, which needs no ingested copy."""
    digest, typed = rulebook.game.digest, set(terms(name, None)) - stems("table") - stems("tableau")
    checkers = {rule.checker for rule in digest.rules.values() if rule.kind == "table_row"}
    for checker in sorted(filter(None, checkers)):
        title = digest.labels[checker].title
        if typed & set(terms(f"{checker} {title.en} {title.fr}", None)):
            return checker
    return None


def _resolve(
    rulebook: Rulebook, named: list["Table"], rolled: int | None, language: Language
) -> Answer:
    from referee.understanding.rolls import Found

    table = named[0]
    answer = Answer(status="needs_input", game=rulebook.id, language=language)
    inputs: dict[str, object] = {} if rolled is None else {"roll": rolled}
    if len({each.name for each in named}) > 1:
        names = [each.name for each in named[:_LISTED]]
        answer.prompts["table"] = _WHICH_TABLE.say(language, tables=names)
    else:
        inputs = {"table": table.name} | inputs
        if rolled is None:
            answer.prompts["roll"] = _WHICH_ROLL.say(language, table=table.name, dice=table.dice)
    if answer.prompts or rolled is None:
        answer.missing, answer.message = list(answer.prompts), " ".join(answer.prompts.values())
        answer.citations = [_cite(rulebook, each.rows[0][1], language) for each in named[:3]]
        answer.understood = Understood(f"{rulebook.id}.{CHECKER}", inputs)
        return answer
    said = {"table": table.name, "dice": table.dice, "roll": table.written(rolled)}
    found = table.look_up(rolled)
    if not isinstance(found, Found):
        answer.status = "invalid" if found.reason == "impossible" else "not_found"
        answer.message = _MISSES[found.reason].fill(language, said, str)
        answer.citations = [_cite(rulebook, passage, language) for passage in found.passages]
        return answer
    passage = found.passage
    for rule in (rulebook.game.digest.rules.get(id) for id in passage.rules):
        if rule and rule.kind == "table_row" and rule.checker:
            dice = [int(die) for die in table.written(rolled).split("-")]
            return rulebook.rule(rule.checker, rulebook.game.in_order(rule.checker, dice), language)
    text = " ".join(passage.text.split())
    answer.status = "ruling"
    answer.citations = amendments.beside(rulebook, [_cite(rulebook, passage, language)], language)
    answer.ruling = Ruling(
        checker=f"{rulebook.id}.{CHECKER}",
        inputs=inputs | ({"roll": said["roll"]} if table.dice == "pair" else {}),
        assumed={},
        result={"table": table.name, "roll": rolled, "text": passage.text},
        verdict=text if len(text) <= _LONGEST_VERDICT else f"{text[:_LONGEST_VERDICT]}…",
        steps=[Step(_STEP.fill(language, said, str), passage.id)],
        caveats=amendments.caveats(answer.citations, language),
    )
    return answer


def _cite(rulebook: Rulebook, passage: Passage, language: Language) -> Citation:
    entry = rulebook.index.with_id(passage.id)
    assert entry
    return rulebook.cite(entry, language)
