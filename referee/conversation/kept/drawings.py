"""A fact in a game's own notation, such as a ship: on one line, on several, or from a file."""

import os
import re

from referee.conversation import players
from referee.conversation.kept import facts
from referee.conversation.lexicon import PEOPLE, Item, lexicon
from referee.conversation.reply import Refused, Reply
from referee.conversation.scene import Scene
from referee.conversation.state import STRANGER, Asked
from referee.errors import UnreadableFileError
from referee.library import named_file
from referee.text.phrase import Phrase
from referee.text.words import fold

_MOST_LINES = 60
_ENDS = ("", ".", "end", "done", "fin", "fini", "ok")
# What no sentence starts with: capitals or numbers, and then a separator or nothing.
_NOTATION = re.compile(r"([A-Z]+|[0-9 ]+) ?([;/]|$| \d+,\d+=)")
_SHOW = lexicon(
    "filler", {"": "show, draw, see, montre, dessine, voir, from, depuis, file, fichier"}
)

_TYPE_IT = Phrase(
    "type the {label} row by row, then an empty line.",
    "tapez le {label} ligne par ligne, puis une ligne vide.",
)


def hear(scene: Scene, line: str) -> Reply | None:
    """As in "Ann's ship: II; 8,5=H2", "my ship @ship.txt", or just "ship Ann"."""
    state = scene.state
    name, person, rest = head(scene, line)
    text = rest.lstrip(":= ")
    is_file = text[:1] == "@" or os.path.isfile(os.path.expanduser(text))  # noqa: PTH111, PTH113
    is_given = is_file or rest[:1] in (":", "=") or bool(_NOTATION.match(text))
    if not name or (not is_given and (text or not (person or state.players))):
        return None
    among = players.meant(scene, person) if person else state.players or [state.me]
    owner = among[0] if len(among) == 1 and among != [STRANGER] else scene.speaker
    if not owner:
        return players.ask_speaker(scene, line, among)
    if text:
        return keep(scene, owner, name, read(scene, text.removeprefix("@")) if is_file else text)
    if not is_given and isinstance(known := state.fact(owner, name), str):
        return _drawn(scene, owner, name, known)
    prompt = scene.headed(owner, scene.say(_TYPE_IT, label=scene.plan.facts[name].label))
    return scene.ask(Asked("drawing", prompt, name, owner))


def head(scene: Scene, line: str) -> tuple[str, Item | None, str]:
    """The fact and the person that a line starts with, and the rest of it."""
    drawn = {name: fact.words for name, fact in scene.plan.facts.items() if fact.drawn_by}
    name, person, end = "", None, 0
    items = scene.scan(line, _SHOW | lexicon("fact", drawn)) if drawn else []
    for item in players.with_newcomers(scene, items):
        if line[end : item.start].strip(" '’") or (name and _NOTATION.match(line[item.start :])):
            break
        if item.kind == "fact" and not name:
            name = item.value
        elif not person and item.kind in PEOPLE:
            person = item
        elif item.kind != "filler" or line[item.end : item.end + 1] in (".", "/"):
            break
        end = item.end
    return name, person, line[end:].strip() if line[end:].strip(" ?.") else ""


def go_on(scene: Scene, asked: Asked, line: str) -> Reply:
    """One more line of a drawing, or its end."""
    owner = asked.player or scene.state.me
    if line[:1] == "@":
        asked.lines = [read(scene, line[1:])]
    elif fold(line) not in _ENDS and len(asked.lines) < _MOST_LINES:
        asked.lines.append(line)
        return Reply(missing=[asked.name])
    scene.state.asked = None
    try:
        return keep(scene, owner, asked.name, "\n".join(asked.lines))
    except Refused as refusal:  # the lines are dropped, or the mistake could never be mended
        refusal.reply.refused = True
        return refusal.reply


def keep(scene: Scene, owner: str, name: str, text: str) -> Reply:
    reply = _drawn(scene, owner, name, text)
    if scene.state.case:  # the last ruling was on another drawing
        scene.state.case.before.pop(owner, None)
    if scene.state.fact(owner, name) not in (None, text):
        reply.notes += facts.forget(scene, owner, scene.plan.facts[name].outdates)
    facts.put(scene, owner, name, text)
    return reply


def read(scene: Scene, typed: str) -> str:
    try:
        return named_file.read(typed.strip(" \"'"), language=scene.language, pipes=False)
    except UnreadableFileError as error:
        raise Refused(Reply(message=str(error))) from error


def _drawn(scene: Scene, owner: str, name: str, text: str) -> Reply:
    fact = scene.plan.facts[name]
    inputs = {fact.like.partition(".")[2]: text}
    answer = scene.rulebook.rule(fact.drawn_by or "", inputs, scene.language)
    if not answer.ruling:
        raise Refused(Reply(message=answer.message))
    return Reply(answer=answer, message=scene.headed(owner, answer.ruling.verdict), detail="brief")
