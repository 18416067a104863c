"""The commands, in French and English. Without its `/`, one that makes no sense is a question."""

import re
from collections.abc import Callable, Iterator

from referee.conversation import players, questions, score
from referee.conversation.commands import recall, throws
from referee.conversation.commands.names import COMMANDS, SPELLINGS, unknown
from referee.conversation.kept import drawings
from referee.conversation.lexicon import PEOPLE, kinds, telling
from referee.conversation.reply import Reply
from referee.conversation.rulings import cases
from referee.conversation.scene import Scene
from referee.conversation.state import STRANGER
from referee.conversation.turn import turns
from referee.errors import UsageError
from referee.text.phrase import Phrase
from referee.text.words import LANGUAGES, fold, spans

_LONGEST_NAME = max(map(len, SPELLINGS))  # words
_PAIR = re.compile(r"(?:^|\s)([A-Za-z_][\w-]{0,60})=")

_HELP = Phrase(
    "Describe a situation, ask about a rule, or say what is in force.",
    "Décrivez une situation, demandez une règle, ou dites ce qui est en vigueur.",
)
_FOLLOW_UP = Phrase("and if I roll 5?", "et si je fais 5 ?")
_TRY = Phrase("For example", "Par exemple")
_PLAYING = Phrase("Games: {games}.", "Jeux : {games}.")
_NO_PLAYERS = Phrase(
    "Name the players: “players Ann, Bob and me”.",
    "Nommez les joueurs : « joueurs Léa, Tom et moi ».",
)
_CHECKERS = Phrase("What I can work out:", "Ce que je sais calculer :")
_NO_CHECKER = Phrase(
    "This game has no checker: ask about its rules in words.",
    "Ce jeu n'a pas de calcul : posez vos questions en toutes lettres.",
)
_DROPPED = Phrase("The question is dropped.", "La question est abandonnée.")
_SHEET_DROPPED = Phrase("The score sheet is dropped.", "La feuille de score est abandonnée.")
_AFRESH = Phrase("A new game begins.", "Une nouvelle partie commence.")
_LANGUAGE = Phrase("I answer in English.", "Je réponds en français.")
_GOODBYE = Phrase("Goodbye.", "Au revoir.")
_USAGE = Phrase("Write it as: {usage}", "Écrivez : {usage}")


def _help(scene: Scene) -> Reply:
    rows = [(each.usage(scene.language), each.does[scene.language]) for each in COMMANDS.values()]
    examples = [each[scene.language] for each in (*scene.plan.examples, _FOLLOW_UP)]
    return Reply(
        message=_HELP[scene.language], rows=[*rows, (_TRY[scene.language], "\n".join(examples))]
    )


def _game(scene: Scene, name: str) -> Reply | None:
    if not name:
        return Reply(message=scene.say(_PLAYING, games=scene.referee.game_ids()))
    try:
        game = scene.rulebooks.named(name).id
    except UsageError:
        if " " in name or "?" in name or scene.is_game_word(name):
            return None
        raise
    scene.play(game)
    return recall.state(scene)


def _players(scene: Scene, text: str) -> Reply | None:
    if not text:
        return Reply(
            message=players.seated(scene) if scene.state.players else _NO_PLAYERS[scene.language]
        )
    text = re.sub(r"^(are|sont) ", "", text)
    names = players.names_in(scene, text)
    is_list = text != text.lower() or re.search(r",| and | et |\b(me|moi)$", text)
    return players.seat(scene, names) if names and is_list else None


def _values(scene: Scene, text: str) -> tuple[str, dict[str, object]]:
    """The words before any `name=value`, and those. A value may hold spaces."""
    head, *rest = _PAIR.split(text)
    names = (name.lower().replace("-", "_") for name in rest[::2])
    typed = (each.strip(" \"'") for each in rest[1::2])
    values = (drawings.read(scene, each[1:]) if each[:1] == "@" else each for each in typed)
    return head.strip(), dict(zip(names, values, strict=True))


def _card(scene: Scene, text: str) -> Reply | None:
    name, inputs = _values(scene, text)
    if not inputs and "number" in kinds(scene.scan(name)) and scene.state.game:
        return questions.hear(scene, f"card {text}")  # its numbers are said in words
    return questions.card(scene, name, inputs) if name and "?" not in name else None


def _rule(scene: Scene, text: str) -> Reply | None:
    head, inputs = _values(scene, text)
    checkers = scene.game.digest.labels
    if not head:
        rows = [(id, labels.title[scene.language]) for id, labels in checkers.items()]
        return Reply(message=(_CHECKERS if rows else _NO_CHECKER)[scene.language], rows=rows)
    id, _, who = head.removeprefix(f"{scene.rulebook.id}.").partition(" ")
    id = id.replace("-", "_")
    is_named = all(item.kind in (*PEOPLE, "all") for item in telling(scene.scan(who)))
    if inputs or (id in checkers and is_named):
        scene.game.checker(id)
        return questions.resolve(scene, cases.case_of(scene, who, id, inputs), who)
    return questions.hear(scene, text)


def _roll(scene: Scene, text: str) -> Reply | None:
    reply = throws.roll(scene, text)
    return turns.finish(scene, reply) if reply else None


def _turn(scene: Scene, text: str) -> Reply | None:
    name = players.named(scene, text, players.everyone(scene))
    is_sure = name and name != STRANGER and (name in players.everyone(scene) or text.istitle())
    return turns.end(scene, name) if is_sure else None


def _cancel(scene: Scene) -> Reply:
    state = scene.state
    if not (state.asked or state.sheet):
        return recall.undo(scene)
    if not state.asked:
        state.sheet = None
        return Reply(message=_SHEET_DROPPED[scene.language])
    state.turn = state.turn if state.turn and state.turn.moves else None
    state.asked = state.case = None
    return Reply(message=_DROPPED[scene.language])


def _new(scene: Scene) -> Reply:
    scene.restore(scene.state.afresh(scene.state.game))
    scene.saved.last = None
    return Reply(message=_AFRESH[scene.language])


def _language(scene: Scene, text: str) -> Reply | None:
    named = {"french": "fr", "francais": "fr", "english": "en", "anglais": "en"}
    for language in LANGUAGES:
        if named.get(fold(text), fold(text)) == language:
            scene.saved.language = language
            return Reply(message=_LANGUAGE[language])
    return None


def _log(scene: Scene, text: str) -> Reply | None:
    return recall.log(scene, int(text or 0)) if re.fullmatch("[0-9]{0,6}", text) else None


def _quit(scene: Scene) -> Reply:
    return Reply(message=_GOODBYE[scene.language], leaving=True)


_ALONE: dict[str, Callable[[Scene], Reply]] = {
    "help": _help,
    "state": recall.state,
    "undo": recall.undo,
    "cancel": _cancel,
    "why": recall.why,
    "more": recall.more,
    "end": turns.end,
    "score": score.begin,
    "new": _new,
    "quit": _quit,
}
# Each gives None if the words after it do not fit.
_WITH_WORDS: dict[str, Callable[[Scene, str], Reply | None]] = {
    "log": _log,
    "game": _game,
    "players": _players,
    "roll": _roll,
    "card": _card,
    "rule": _rule,
    "turn": _turn,
    "language": _language,
}
_TURN_OF = re.compile(
    r"(?:it['’]s |it is )?(?:([\w-]+)['’]s|(my)) turn|(?:c['’]est )?à ([\w-]+)(?: de jouer)?", re.I
)


def hear(scene: Scene, line: str) -> tuple[str, Reply] | None:
    """The command's id, and its reply."""
    is_marked, line = line[:1] in ("/", ":"), line.lstrip("/: ")
    if line == "?":
        return "help", _help(scene)
    whose = _TURN_OF.fullmatch(line.rstrip(" .!"))
    if whose and (reply := _turn(scene, next(filter(None, whose.groups())))):
        return "turn", reply
    for id, name, rest in _commands_starting(line):
        if reply := _run(scene, id, name, rest):
            return id, reply
        if is_marked:
            scene.refuse(_USAGE, usage=COMMANDS[id].usage(scene.language))
    if is_marked:
        unknown(scene, line.partition(" ")[0])
    return None


def _commands_starting(line: str) -> Iterator[tuple[str, str, str]]:
    """Longest first: the command's id, the name that was used, and the words after it."""
    found = spans(line)
    if not found or found[0].start():
        return
    for length in range(min(_LONGEST_NAME, len(found)), 0, -1):
        if spelling := SPELLINGS.get(tuple(fold(word[0]) for word in found[:length])):
            rest = line[found[length - 1].end() :].lstrip(" :")
            yield *spelling, rest if rest.strip(" ?!.") else ""


def _run(scene: Scene, id: str, name: str, rest: str) -> Reply | None:
    command, language = COMMANDS[id], scene.language
    if rest and not command.takes:
        return None
    # Short English commands are typed by all: only a French one tells the language.
    if name not in command.spellings("en"):
        scene.saved.language = "fr"
    reply = _WITH_WORDS[id](scene, rest) if command.takes else _ALONE[id](scene)
    if not reply:
        scene.saved.language = language
    return reply
