"""Rule on a situation with what the table knows, for one player or for each."""

from collections.abc import Mapping

from msgspec.structs import replace

from referee.answering import rolling
from referee.answering.answer import Answer
from referee.conversation import players
from referee.conversation.lexicon import kinds
from referee.conversation.plan import Role
from referee.conversation.reply import Refused, Reply
from referee.conversation.rulings.carrying import carry
from referee.conversation.rulings.feeding import Fed, feed_case, personal_feeds
from referee.conversation.rulings.roles import cast_of, is_duel
from referee.conversation.scene import Scene
from referee.conversation.state import Asked, Case
from referee.rules.inputs import Choice, Whole
from referee.text.phrase import Phrase

_MOST_OFFERED = 20
_WHO: dict[Role, Phrase] = {
    "actor": Phrase("Who attacks: {players:or}?", "Qui attaque : {players:or} ?"),
    "rival": Phrase("Who defends: {players:or}?", "Qui se défend : {players:or} ?"),
}
_SUPPOSED = Phrase(
    "Only asked, not played: nothing changes at the table.",
    "Simple question : rien ne change à la table.",
)


def case_of(scene: Scene, line: str, checker: str, inputs: Mapping[str, object]) -> Case:
    case = Case(checker, dict(inputs), cast=cast_of(scene, line, checker))
    # A ship is not damaged by asking, but a Fate roll that one asks about has been rolled.
    has_happened = any(checker in each.checkers and each.sets for each in scene.plan.carries)
    case.supposed = "if" in kinds(scene.scan(line)) or ("?" in line and not has_happened)
    return case


def resolve(scene: Scene, case: Case) -> Reply:
    scene.state.case, scene.state.topic, scene.state.asked = case, None, None
    reply = _for_one(scene, case) if case.own is None else _for_each(scene, case)
    if case.card and reply.answer and not reply.missing:
        whole = scene.rulebook.cite_rules([case.card], scene.language) + reply.answer.citations
        reply.answer.citations = list({each.id: each for each in whole}.values())
    return reply


def drop_one_offs(scene: Scene, case: Case, changed: Mapping[str, object]) -> None:
    """What was told of the component that an 8 hits says nothing of the one that a 7 hits."""
    one_off = scene.plan.one_off
    if any(
        case.inputs.get(name, new) != new for name, new in changed.items() if name not in one_off
    ):
        for inputs in (case.inputs, *(case.own or {}).values()):
            for name in one_off:
                inputs.pop(name, None)


def is_for_everybody(scene: Scene, case: Case) -> bool:
    """Whether it is a card that all must face, on what the table keeps, or a shot."""
    personal = personal_feeds(scene, case.checker)
    is_kept = any(
        scene.state.fact(player, feed.fact) is not None
        for player in scene.state.players
        for feed in personal.values()
    )
    is_common = case.checker in scene.plan.everybody.checkers
    is_shot = scene.state.listed and case.checker in scene.plan.calls
    return is_common and (is_kept or is_shot) and not personal.keys() & case.inputs.keys()


def is_settled(scene: Scene, case: Case) -> bool:
    """Whether it compares the players, on numbers that the table has for them all."""
    return feed_case(scene, case).is_numbered


def _rule(scene: Scene, case: Case, fed: Fed) -> Answer:
    if case.checker == rolling.CHECKER:
        name = f"{scene.state.game}.{case.checker}"
        return scene.referee.rule(name, fed.inputs, lang=scene.language)
    answer = scene.rulebook.rule(case.checker, fed.inputs, scene.language, case.unsure)
    if answer.ruling and fed.is_numbered:
        answer.ruling.verdict = players.with_names(scene, answer.ruling.verdict)
    return answer


def _for_one(scene: Scene, case: Case) -> Reply:
    fed = feed_case(scene, case)
    answer = _rule(scene, case, fed)
    reply = Reply(answer=answer, taken=fed.taken)
    if answer.status == "invalid":
        raise Refused(reply)
    if role := fed.open_role:
        among = case.cast[role]
        phrase = _WHO[role] if is_duel(scene, case.checker) else players.FOR_WHOM
        prompt = scene.say(phrase, players=[scene.called(name) for name in among])
        return scene.ask(Asked("role", prompt, role, options=among))
    if answer.missing:
        return _ask(scene, case, reply, None)
    if answer.ruling and not case.move:
        reply.notes = _carry(scene, case, fed, None, answer)
    return reply


def _for_each(scene: Scene, case: Case) -> Reply:
    concerned = [player for player in scene.state.players if player in case.cast["actor"]]
    fed = {player: feed_case(scene, case, player) for player in concerned}
    each = {who: Reply(answer=_rule(scene, case, fed[who]), taken=fed[who].taken) for who in fed}
    answers = {who: reply.answer for who, reply in each.items() if reply.answer}
    for player, answer in answers.items():
        if answer.status == "invalid":
            raise Refused(Reply(answer=answer, message=scene.headed(player, answer.message or "")))
    shared = scene.plan.everybody.shared
    # A player's own number comes first: with it, one that is gathered need not be asked.
    if wanting := [who for who, answer in answers.items() if answer.missing]:
        player = min(wanting, key=lambda who: answers[who].missing[0] in shared)
        return replace(_ask(scene, case, each[player], player), detail="brief")
    notes = [
        note
        for player, answer in answers.items()
        for note in _carry(scene, case, fed[player], player, answer)
    ]
    for player, reply in each.items():
        reply.message = scene.headed(player, reply.headline)
    cited = {each.id: each for answer in answers.values() for each in answer.citations}
    first = next((each for each in answers.values() if each.ruling), next(iter(answers.values())))
    title = scene.game.digest.labels[case.checker].title[scene.language]
    answer = replace(first, citations=list(cited.values()))
    return Reply(answer=answer, message=title, each=each, notes=list(dict.fromkeys(notes)))


def _carry(scene: Scene, case: Case, fed: Fed, player: str | None, answer: Answer) -> list[str]:
    if not answer.ruling:
        return []
    if not case.supposed:
        return carry(scene, case, fed, player, answer.ruling)
    is_felt = any(answer.ruling.result.get(each.result) for each in scene.plan.carries)
    return [_SUPPOSED[scene.language]] if is_felt else []


def _ask(scene: Scene, case: Case, reply: Reply, player: str | None) -> Reply:
    assert reply.answer
    missing = reply.answer.missing
    prompt = reply.answer.prompts[missing[0]]
    if player and missing[0] in scene.plan.everybody.shared:
        player = None
    elif player:
        prompt = scene.headed(player, prompt)
    if case.checker != rolling.CHECKER:
        prompt += hint(scene, case.checker, missing[0])
    scene.ask(Asked("input", prompt, missing[0], player, options=missing))
    reply.missing = missing
    return reply


def hint(scene: Scene, checker: str, name: str) -> str:
    """What an input takes, unless it is plainly a number."""
    input = scene.game.input(scene.game.checker(checker), name)
    item = input.item if input else None
    if isinstance(item, Choice) and len(item.options) <= _MOST_OFFERED:
        said = [scene.game.word_for(option, scene.language) for option in item.options]
        return f" ({', '.join(said)})"
    return "" if not item or isinstance(item, Whole) else f" ({item.describe(scene.language)})"
