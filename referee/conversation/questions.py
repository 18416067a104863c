"""A new question: a situation, a card, or a rule to look up."""

from collections.abc import Mapping
from itertools import pairwise

from referee.answering import amendments, asking
from referee.answering.answer import Answer
from referee.conversation import players
from referee.conversation.kept import facts
from referee.conversation.lexicon import (
    PEOPLE,
    Item,
    kinds,
    lexicon,
    numbers_in,
    people_in,
    telling,
)
from referee.conversation.reply import Reply
from referee.conversation.rulings import cases, follow_ups
from referee.conversation.rulings.feeding import heed
from referee.conversation.scene import Scene
from referee.conversation.state import TABLE, Asked, Case
from referee.conversation.turn import turns
from referee.text.language import language_of
from referee.text.phrase import Phrase
from referee.text.words import words
from referee.understanding.which_game import named_in

_READ_AS = Phrase("Read as: {question}", "Lu comme : {question}")
_TO_PUT_IN_FORCE = Phrase(
    "To put it in force: “{card} is in force”.", "Pour la mettre en jeu : « {card} en vigueur »."
)
_LONGEST_TITLE = 4  # words of a card's name, without the small ones
_FOR = lexicon("for", {"": "for, pour"})
_RESOLVE = lexicon("filler", {"": "resolve, play, resous, resoudre, joue, card, carte"})


def hear(scene: Scene, line: str) -> Reply:
    state = scene.state
    if state.game:
        rest = named_in(line, scene.rulebooks.spoken_names(scene.rulebook))[1]
        line = rest if words(rest) else line
    topic = state.topic if follow_ups.leans(scene, line) and not line.isdigit() else None
    has_subject = "unknown" in kinds(scene.scan(line))
    # "et si je fais 5 ?" means nothing alone, and "and the shield?" is best looked up alone.
    if not topic or has_subject:
        reply = _card_for_all(scene, line) or _call(scene, line) or _ask(scene, line)
        if not topic or reply.status != "not_found":
            return reply
    joined = f"{topic.rstrip(' ?')} {line}"[-asking.LONGEST_QUESTION :]
    together = _ask(scene, joined) if has_subject else _situation(scene, joined)
    if not together:
        return _ask(scene, topic)  # the passage that gave the rule holds for this case too
    together.notes.append(scene.say(_READ_AS, question=joined))
    state.topic = state.topic and topic
    return together


def _ask(scene: Scene, line: str) -> Reply:
    if scene.state.game and (reply := _situation(scene, line)):
        return reply
    answer = scene.referee.ask(line, scene.state.game, lang=scene.language)
    if answer.missing != ["game"]:
        return _answered(scene, line, answer)
    scene.ask(Asked("game", answer.prompts["game"], "game", lines=[line]))
    return Reply(answer=answer, missing=answer.missing)


def card(scene: Scene, name: str, inputs: Mapping[str, object]) -> Reply:
    """Show a card. Resolve it if numbers are given, or if the table keeps the players'."""
    game, title = scene.state.game, _card_name(scene, name)
    answer = scene.referee.card(title, game=game, lang=scene.language)
    if answer.game:
        scene.play(answer.game)
    scene.state.case = scene.state.topic = scene.state.asked = None
    if not answer.understood:
        return Reply(answer=scene.referee.card(title, inputs, game=game, lang=scene.language))
    given, checker = answer.understood.inputs, answer.understood.checker.partition(".")[2]
    _check_for_whom(scene, checker, name)
    case = cases.case_of(scene, name[len(title) :], checker, given | dict(inputs))
    rules = (rule.partition(".")[2] for each in answer.citations for rule in each.rules)
    case.card = next((id for id in rules if scene.game.digest.rules[id].kind == "card"), None)
    lasting = [key for key, own in given.items() if isinstance(own, list)]
    for key in lasting:
        more = filter(None, str(inputs.get(key, "")).split(","))
        case.inputs[key] = list(dict.fromkeys([*given[key], *more]))
    is_due = cases.is_for_everybody(scene, case) or cases.is_settled(scene, case)
    if inputs or title != name or (is_due and not lasting):
        return resolve(scene, case, name[len(title) :])
    return Reply(answer=answer, notes=_how_to_keep(scene, (case.card or "").replace("-", "_")))


def _how_to_keep(scene: Scene, card: str) -> list[str]:
    return [
        scene.say(_TO_PUT_IN_FORCE, card=facts.option_name(scene, name, card))
        for name, fact in scene.plan.facts.items()
        if fact.cards and card in {*facts.options(scene, name)} - {*facts.held(scene, TABLE, name)}
    ]


def resolve(scene: Scene, case: Case, line: str) -> Reply:
    """For one player, or for each of those whom the card falls on."""
    _check_for_whom(scene, case.checker, line)
    if case.checker in scene.plan.everybody.checkers and (each := _concerned(scene, case, line)):
        case.own, case.cast["actor"] = {}, each
    return cases.resolve(scene, case)


def _concerned(scene: Scene, case: Case, line: str) -> list[str]:
    """The players, if a card is for everybody, for "Ann and Bob" or for "everybody but Ann"."""
    seated, items, whom = scene.state.players, scene.scan(line), _for_whom(scene, line)
    if not people_in(items):
        is_meant = len(case.cast["actor"]) > 1 and cases.is_for_everybody(scene, case)
        return list(seated) if "all" in kinds(items) or is_meant else []
    named = [players.meant(scene, item) for item in people_in(whom)]
    if not named or any(len(each) > 1 or each[0] not in seated for each in named):
        return []
    if "all" in kinds(whom) and any(item.value == "but" for item in whom):
        return [player for player in seated if [player] not in named]
    return [player for player in seated if [player] in named] if len(named) > 1 else []


def _check_for_whom(scene: Scene, checker: str, line: str) -> None:
    """A card "for Zed", who is not playing, must not fall on everybody."""
    if checker not in scene.plan.everybody.checkers:
        return
    items = scene.scan(line, _FOR)
    if items and items[-1].kind == "unknown" and "?" not in line:
        items[-1] = items[-1]._replace(value=players.capitalised(items[-1].value))
    listed = {item.start for item in _for_whom(scene, line)}
    for before, item in pairwise(players.with_newcomers(scene, items)):
        if before.kind == "for" or (before.kind == "and" and item.start in listed):
            players.refuse_unseated(scene, item)


def _for_whom(scene: Scene, typed: str) -> list[Item]:
    """The "for everybody" or "for Ann and Bob" that a line ends with, if any."""
    items = scene.scan(typed, _FOR)
    at = len(items)
    while at and (items[at - 1].kind in (*PEOPLE, "all", "and") or items[at - 1].value.istitle()):
        at -= 1
    # A stranger, who is then refused by name, must not be the end of a title: "Made to Order".
    leads = ("for",) if "unknown" in kinds(items[at:]) else ("for", "filler")
    return items[at - 1 :] if 0 < at < len(items) and items[at - 1].kind in leads else []


def _card_name(scene: Scene, typed: str) -> str:
    whom = _for_whom(scene, typed)
    return typed[: whom[0].start] if whom and whom[0].start else typed


def _card_for_all(scene: Scene, line: str) -> Reply | None:
    """As in "speed trap for everybody"."""
    title = _card_name(scene, line)
    if not scene.plan.everybody.checkers or title == line:
        return None
    items = telling(scene.scan(title, _RESOLVE))
    if not 0 < len(items) <= _LONGEST_TITLE or kinds(items) & {"number", "if"}:
        return None
    start = items[0].start
    answer = scene.referee.card(title[start:], game=scene.state.game, lang=scene.language)
    checker = answer.understood.checker.partition(".")[2] if answer.understood else None
    return card(scene, line[start:], {}) if checker in scene.plan.everybody.checkers else None


def is_whole_call(scene: Scene, line: str) -> bool:
    """Whether the line tells all of a new shot, and so answers no question about the last."""
    if not (called := _called(scene, line)):
        return False
    call = scene.plan.calls[called[0]]
    return called[1].keys() == {*call.options, call.number}


def _call(scene: Scene, line: str) -> Reply | None:
    if not (called := _called(scene, line)):
        return None
    case = cases.case_of(scene, line, *called)
    heed(scene, case, line)
    return resolve(scene, case, line)


def _called(scene: Scene, line: str) -> tuple[str, dict[str, object]] | None:
    """The checker and its inputs, in a line such as "small meteor from the left, 8"."""
    for checker, call in scene.plan.calls.items():
        cards = {phrase: its for phrase, its in facts.words(scene).items() if its[0] == "option"}
        own = lexicon("filler", {"": call.filler}) | cards | lexicon("input", call.words)
        items = scene.scan(line, own)
        named = [item.value.split("=") for item in items if item.kind == "input"]
        inputs: dict[str, object] = {pair[0]: pair[1] for pair in named}
        numbers = numbers_in(items)
        is_plain = "unknown" not in kinds(items) and len(inputs) == len(named) and not numbers[1:]
        if is_plain and next(iter(call.options)) in inputs and (numbers or named[1:]):
            return checker, inputs | ({call.number: numbers[0]} if numbers else {})
    return None


def _situation(scene: Scene, line: str) -> Reply | None:
    if not (situation := scene.rulebook.understand(line)):
        return None
    case = cases.case_of(scene, line, situation.checker, situation.inputs)
    case.unsure = list(situation.unsure)
    heed(scene, case, line)
    notes = turns.takes_up(scene, case, line)
    reply = turns.finish(scene, resolve(scene, case, line))
    reply.notes += notes
    if reply.answer:
        amendments.add_asked(scene.rulebook, reply.answer, line, language_of(line))
    return reply


def _answered(scene: Scene, line: str, answer: Answer) -> Reply:
    if read := answer.ruling or answer.understood:  # a dice table
        scene.play(answer.game or "")
        case = cases.case_of(scene, line, read.checker.partition(".")[2], read.inputs)
        case.unsure = answer.missing
        return cases.resolve(scene, case)
    scene.state.case, scene.state.asked, scene.state.topic = None, None, line
    return Reply(answer=answer)
