"""Take a fact in a game's own notation, such as a ship: on one line, on several, or from a file."""

import os
import re

from referee.conversation import facts, players
from referee.conversation.context import Context
from referee.conversation.reply import Refused, Reply
from referee.conversation.rulings import cases
from referee.conversation.state import OpenQuestion
from referee.library import files, named_file
from referee.text.phrase import Phrase
from referee.text.utterance import Utterance
from referee.text.words import fold
from referee.understanding.lexicon import PEOPLE, Item, lexicon

_MOST_LINES = 60
_ENDS = ("", ".", "end", "done", "fin", "fini", "ok")
_WAYS_OUT = ("cancel", "annuler", "annule", "quit", "quitter")
# What no sentence starts with: capitals or numbers, and then a separator or nothing.
_NOTATION = re.compile(r"([A-Z]+|[0-9 ]+) ?([;/]|$| \d+,\d+=)")
_SHOW = lexicon("filler", "show, draw, see, montre, dessine, voir, from, depuis, file, fichier")
_TYPE_IT = Phrase(
    "type the {label} row by row, then an empty line.",
    "tapez le {label} ligne par ligne, puis une ligne vide.",
)


def handle_drawing(ctx: Context, line: Utterance) -> Reply | None:
    """Keep, show or ask for one: "Ann's ship: II; 8,5=H2", "my ship @ship.txt", "ship Ann"."""
    state = ctx.state
    name, person, rest = split_head(ctx, line)
    text = rest.lstrip(":= ")
    is_file = text[:1] == "@" or os.path.isfile(files.expanded(text))  # noqa: PTH113
    is_given = is_file or rest[:1] in (":", "=") or bool(_NOTATION.match(text))
    if not name or (not is_given and (text or not (person or state.players))):
        return None
    among = players.candidates(ctx, person) if person else state.players or [state.me]
    if not (owner := players.only_one(among) or ctx.speaker):
        return players.ask_speaker(ctx, line, among)
    if text:
        drawing = read_file(ctx, text.removeprefix("@")) if is_file else text
        return cases.retry(ctx, _keep(ctx, owner, name, drawing))
    if not is_given and isinstance(known := state.fact(owner, name), str):
        return cases.retry(ctx, _show(ctx, owner, name, known))
    prompt = ctx.with_name(owner, ctx.say(_TYPE_IT, label=ctx.config.facts[name].label))
    return ctx.ask(OpenQuestion("drawing", prompt, name, owner))


def handle_drawing_row(ctx: Context, line: Utterance) -> Reply | None:
    """Add a row to the drawing that is being typed, or end it."""
    asked, row = ctx.asked("drawing"), line.text
    if not asked or row[:1] in ("/", ":") or fold(row) in _WAYS_OUT:
        return None
    if row[:1] == "@":
        asked.lines = [read_file(ctx, row[1:])]
    elif fold(row) not in _ENDS and len(asked.lines) < _MOST_LINES:
        asked.lines.append(row)
        return Reply(missing=[asked.name])
    ctx.state.asked = None
    try:
        return _keep(ctx, asked.player or ctx.state.me, asked.name, "\n".join(asked.lines))
    except Refused as refusal:  # the rows are dropped, or the mistake could never be mended
        return refusal.reply


def split_head(ctx: Context, line: Utterance) -> tuple[str, Item | None, str]:
    """The drawn fact and the person that a line starts with, and the rest of its text."""
    drawn = {name: fact.words for name, fact in ctx.config.facts.items() if fact.drawn_by}
    name, person, end, text = "", None, 0, line.text
    items = ctx.label(line, _SHOW | lexicon("fact", drawn)) if drawn else []
    for item in players.with_new_names(ctx, items):
        if text[end : item.start].strip(" '’") or (name and _NOTATION.match(text[item.start :])):
            break
        if item.kind == "fact" and not name:
            name = item.value
        elif not person and item.kind in PEOPLE:
            person = item
        elif item.kind != "filler" or text[item.end : item.end + 1] in (".", "/"):
            break
        end = item.end
    return name, person, text[end:].strip() if text[end:].strip(" ?.") else ""


def read_file(ctx: Context, typed: str) -> str:
    return named_file.read(typed.strip(" \"'"), language=ctx.language, pipes=False)


def _keep(ctx: Context, owner: str, name: str, text: str) -> Reply:
    reply = _show(ctx, owner, name, text)
    if ctx.state.case:  # the last ruling was on another drawing
        ctx.state.case.before.pop(owner, None)
    if ctx.state.fact(owner, name) not in (None, text):
        reply.notes += facts.forget(ctx, owner, ctx.config.facts[name].outdates)
    facts.put(ctx, owner, name, text)
    return reply


def _show(ctx: Context, owner: str, name: str, text: str) -> Reply:
    """Draw it with its checker. A drawing with a mistake is refused."""
    fact = ctx.config.facts[name]
    answer = ctx.rule(fact.drawn_by or "", {facts.input_of(ctx, name).name: text})
    if not answer.ruling:
        raise Refused(Reply(message=answer.message))
    return Reply(answer=answer, message=ctx.with_name(owner, answer.ruling.verdict), detail="brief")
