"""A new question: a situation, a card, or a rule to look up."""

from collections.abc import Mapping

from referee.api import amending, asking
from referee.api.answer import Answer
from referee.search.which_game import named_in
from referee.table import cases, facts, follow_ups
from referee.table.feeding import heed
from referee.table.lexicon import PEOPLE, kinds, lexicon, telling
from referee.table.reply import Reply
from referee.table.scene import Scene
from referee.table.state import Asked, Case
from referee.text.language import language_of
from referee.text.phrase import Phrase
from referee.text.words import words

_READ_AS = Phrase("Read as: {question}", "Lu comme : {question}")
_TO_PUT_IN_FORCE = Phrase(
    "To put it in force: “{card} is in force”.", "Pour la mettre en jeu : « {card} en vigueur »."
)
_RESOLVE = lexicon("filler", {"": "resolve, play, resous, resoudre, joue, card, carte"})


def hear(scene: Scene, line: str) -> Reply:
    state = scene.state
    if state.game:
        rest = named_in(line, scene.rulebooks.spoken_names(scene.rulebook))[1]
        line = rest if words(rest) else line
        if reply := _card_for_all(scene, line) or _call(scene, line) or _situation(scene, line):
            return reply
    answer = scene.referee.ask(line, state.game, lang=scene.language)
    if answer.missing == ["game"]:
        scene.ask(Asked("game", answer.prompts["game"], "game", lines=[line]))
        return Reply(answer=answer, missing=answer.missing)
    if state.topic and answer.status == "not_found" and follow_ups.leans(scene, line):
        joined = f"{state.topic.rstrip(' ?')} {line}"[-asking.LONGEST_QUESTION :]
        reply = _situation(scene, joined) or _answered(
            scene, joined, scene.referee.ask(joined, state.game, lang=scene.language)
        )
        reply.notes.append(scene.say(_READ_AS, question=joined))
        return reply
    return _answered(scene, line, answer)


def card(scene: Scene, name: str, inputs: Mapping[str, object]) -> Reply:
    """Show a card. Resolve it if numbers are given, or if the table keeps all the players'."""
    answer = scene.referee.card(_card_name(scene, name), game=scene.state.game, lang=scene.language)
    if answer.game:
        scene.play(answer.game)
    scene.state.case = scene.state.topic = None
    if not answer.understood:
        return Reply(
            answer=scene.referee.card(name, inputs, game=scene.state.game, lang=scene.language)
            if inputs
            else answer
        )
    given = answer.understood.inputs
    case = cases.case_of(
        scene, name, answer.understood.checker.partition(".")[2], given | dict(inputs)
    )
    case.card = next((rule.partition(".")[2] for rule in answer.citations[0].rules), None)
    for key, own in given.items():
        if isinstance(own, list) and isinstance(more := inputs.get(key), str):
            case.inputs[key] = [*dict.fromkeys([*own, *filter(None, more.split(","))])]
    said = kinds(scene.scan(name))
    is_lasting = any(isinstance(value, list) for value in given.values())
    if (
        inputs
        or said & {*PEOPLE, "all"}
        or (cases.is_for_everybody(scene, case) and not is_lasting)
    ):
        return resolve(scene, case, name)
    reply = Reply(answer=answer)
    for fact, declared in scene.plan.facts.items():
        option, held = (case.card or "").replace("-", "_"), scene.state.fact("", fact)
        if (
            declared.cards
            and option in facts.options(scene, fact)
            and option not in (held if isinstance(held, list) else ())
        ):
            reply.notes.append(
                scene.say(_TO_PUT_IN_FORCE, card=facts.option_name(scene, fact, option))
            )
    return reply


def resolve(scene: Scene, case: Case, line: str) -> Reply:
    said = kinds(scene.scan(line))
    is_asked = (
        "all" in said and not said & {*PEOPLE} and case.checker in scene.plan.everybody.checkers
    )
    is_meant = len(case.cast["actor"]) > 1 and not said & {*PEOPLE}
    if scene.state.players and (is_asked or (is_meant and cases.is_for_everybody(scene, case))):
        case.own = {}
    return cases.resolve(scene, case)


def _card_name(scene: Scene, typed: str) -> str:
    """Without "for everybody" or "for Ann"."""
    items = scene.scan(typed)
    if len(items) > 2 and items[-1].kind in (*PEOPLE, "all") and items[-2].kind == "filler":
        return typed[: items[-2].start]
    return typed


def _card_for_all(scene: Scene, line: str) -> Reply | None:
    """ "speed trap for everybody"."""
    items = scene.scan(line, _RESOLVE)
    if (
        not scene.plan.everybody.checkers
        or kinds(items) & {"number", "if"}
        or len(telling(items)) > 5
    ):
        return None
    if _card_name(scene, line.rstrip(" ?.!")) == line.rstrip(" ?.!") or not telling(items)[1:]:
        return None
    name = line[telling(items)[0].start :].rstrip(" ?.!")
    answer = scene.referee.card(_card_name(scene, name), game=scene.state.game, lang=scene.language)
    checker = answer.understood.checker.partition(".")[2] if answer.understood else None
    is_told = "?" not in line or items[-1].kind == "all"
    return card(scene, name, {}) if is_told and checker in scene.plan.everybody.checkers else None


def _call(scene: Scene, line: str) -> Reply | None:
    """ "small meteor from the left, 8"."""
    for checker, call in scene.plan.calls.items():
        own = lexicon("filler", {"": call.filler})
        own |= {
            phrase: meaning
            for phrase, meaning in facts.words(scene).items()
            if meaning[0] == "option"
        }
        for name, options in call.options.items():
            own |= lexicon("input", {f"{name}={option}": said for option, said in options.items()})
        items = scene.scan(line, own)
        named = [item.value.split("=") for item in items if item.kind == "input"]
        inputs: dict[str, object] = {name: option for name, option in named}
        numbers = [item.number for item in items if item.kind == "number"]
        is_plain = "unknown" not in kinds(items) and len(inputs) == len(named) and not numbers[1:]
        if is_plain and next(iter(call.options)) in inputs and (numbers or named[1:]):
            inputs |= dict.fromkeys([call.number] if numbers else [], numbers[0] if numbers else 0)
            case = cases.case_of(scene, line, checker, inputs)
            case.supposed |= "?" in line
            heed(scene, case, line)
            return resolve(scene, case, line)
    return None


def _situation(scene: Scene, line: str) -> Reply | None:
    if not (situation := scene.rulebook.understand(line)):
        return None
    case = cases.case_of(scene, line, situation.checker, situation.inputs)
    case.unsure = list(situation.unsure)
    heed(scene, case, line)
    reply = resolve(scene, case, line)
    if reply.answer:
        amending.add_asked(scene.rulebook, reply.answer, line, language_of(line))
    return reply


def _answered(scene: Scene, line: str, answer: Answer) -> Reply:
    if read := answer.ruling or answer.understood:  # a dice table, or a checker of the user's
        case = cases.case_of(scene, line, read.checker.partition(".")[2], read.inputs)
        case.unsure = answer.missing
        return cases.resolve(scene, case)
    scene.state.case, scene.state.asked, scene.state.topic = None, None, line
    return Reply(answer=answer)
