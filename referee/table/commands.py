"""The commands, in French and English. Without its `/`, one that makes no sense is a question."""

import re
from collections.abc import Callable
from typing import NamedTuple

from rapidfuzz.distance import OSA

from referee.errors import UsageError
from referee.table import cases, players, questions, recall, replies, score, turns
from referee.table.dice import MOST_DICE, throw_in
from referee.table.lexicon import PEOPLE, telling
from referee.table.reply import Refused, Reply
from referee.table.scene import Scene
from referee.table.state import STRANGER, State
from referee.text.phrase import Phrase
from referee.text.words import LANGUAGES, Language, fold, fold_word, spans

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
_ROLLED = Phrase("{dice}: {sum}", "{dice} : {sum}")
_TOO_MANY_DICE = Phrase(
    "Roll 1 to {most} dice, of 2 to 1000 faces.", "Lancez de 1 à {most} dés, de 2 à 1000 faces."
)
_NOT_A_DIE = Phrase(
    "No die gives that. Type it, or name the dice: “roll 2d6”.",
    "Aucun dé ne donne cela. Tapez-le, ou nommez les dés : « lance 2d6 ».",
)
_DROPPED = Phrase("The question is dropped.", "La question est abandonnée.")
_AFRESH = Phrase("A new game begins.", "Une nouvelle partie commence.")
_LANGUAGE = Phrase("I answer in English.", "Je réponds en français.")
_GOODBYE = Phrase("Goodbye.", "Au revoir.")
_NO_COMMAND = Phrase("There is no command “{typed}”.", "Il n'y a pas de commande « {typed} ».")
_MEANT = Phrase(" Did you mean {name}?", " Vouliez-vous dire {name} ?")
_SEE_HELP = Phrase(" “help” lists them.", " « aide » en donne la liste.")
_USAGE = Phrase("Write it as: {usage}", "Écrivez : {usage}")


class Command(NamedTuple):
    names: Phrase  # the first of each language is the one shown
    takes: Phrase | None
    does: Phrase
    run: Callable[[Scene, str], Reply | None]  # None: its words do not fit

    def spellings(self, language: Language) -> list[str]:
        return self.names[language].split(", ")

    def usage(self, language: Language) -> str:
        return f"{self.spellings(language)[0]} {self.takes[language] if self.takes else ''}".strip()


def _help(scene: Scene, _: str) -> Reply:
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


def _roll(scene: Scene, text: str) -> Reply | None:
    asked = scene.state.asked
    throw = throw_in(" ".join(fold_word(word) for word in text.split())) if text else (1, 6, 0)
    is_for_asked = (
        not text
        or fold(text) in ("it", "for me", "pour moi", "le")
        or (throw and not re.search(r"\d", text))
    )
    if is_for_asked:
        if reply := replies.roll(scene, asked) if asked else turns.roll_due(scene):
            return reply
        if asked and asked.kind == "input":
            scene.refuse(_NOT_A_DIE)
        throw = throw or (1, 6, 0)
    if not throw:
        return _on_table(scene, text)
    count, faces, added = throw
    if not (0 < count <= MOST_DICE and 2 <= faces <= 1000):
        scene.refuse(_TOO_MANY_DICE, most=MOST_DICE)
    dice = scene.throw(count, faces)
    name = f"{count}d{faces}" + f"{added:+}" * bool(added)
    terms = " + ".join(map(str, dice)) + f" {'+' if added > 0 else '-'} {abs(added)}" * bool(added)
    total = f"{terms} = {sum(dice) + added}" if dice[1:] or added else terms
    return Reply(message=scene.say(_ROLLED, dice=name, sum=total))


def _on_table(scene: Scene, text: str) -> Reply | None:
    """ "roll serious injuries", in a game whose files hold that table."""
    if not scene.state.game or re.search(r"[\d?]", text):
        return None
    try:
        return replies.roll_on(scene, re.sub(r"^(on|for|sur|pour) ", "", text), None)
    except UsageError:
        return None


def _values(text: str) -> tuple[str, dict[str, object]]:
    """The words before any `name=value`, and those. A value may hold spaces."""
    head, *rest = _PAIR.split(text)
    names = (name.lower().replace("-", "_") for name in rest[::2])
    return head.strip(), dict(zip(names, (each.strip(" \"'") for each in rest[1::2]), strict=True))


def _card(scene: Scene, text: str) -> Reply | None:
    name, inputs = _values(text)
    return questions.card(scene, name, inputs) if name and "?" not in name else None


def _rule(scene: Scene, text: str) -> Reply | None:
    head, inputs = _values(text)
    checkers = scene.game.digest.labels
    if not head:
        rows = [(id, labels.title[scene.language]) for id, labels in checkers.items()]
        return Reply(message=scene.rulebook.name, rows=rows)
    id, _, who = head.removeprefix(f"{scene.rulebook.id}.").partition(" ")
    id = id.replace("-", "_")
    is_named = all(item.kind in (*PEOPLE, "all") for item in telling(scene.scan(who)))
    if inputs or (id in checkers and is_named):
        scene.game.checker(id)
        return questions.resolve(scene, cases.case_of(scene, who, id, inputs), who)
    return questions.hear(scene, text)


def _turn(scene: Scene, text: str) -> Reply | None:
    name = players.named(scene, text, players.everyone(scene))
    is_sure = name and name != STRANGER and (name in players.everyone(scene) or text.istitle())
    return turns.end(scene, name) if is_sure else None


def _cancel(scene: Scene, _: str) -> Reply:
    state = scene.state
    if not (state.asked or state.sheet):
        return recall.undo(scene)
    state.sheet = state.sheet if state.asked else None
    state.turn = state.turn if state.turn and state.turn.moves else None
    state.asked = state.case = None
    return Reply(message=_DROPPED[scene.language])


def _new(scene: Scene, _: str) -> Reply:
    old = scene.state
    scene.restore(State(old.game, list(old.players), old.listed, old.me))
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


# fmt: off
COMMANDS = {
    "help": Command(Phrase("help, commands", "aide, commandes"), None,
        Phrase("this list", "cette liste"), _help),
    "state": Command(Phrase("state, status", "état, situation"), None,
        Phrase("all that is kept", "tout ce qui est noté"), lambda scene, _: recall.state(scene)),
    "log": Command(Phrase("log, history", "journal, historique"), Phrase("[N]", "[N]"),
        Phrase("the last lines and rulings", "les dernières lignes et décisions"), _log),
    "undo": Command(Phrase("undo, oops", "défaire, retour, oups"), None,
        Phrase("take back the last change", "annuler le dernier changement"), lambda scene, _: recall.undo(scene)),
    "cancel": Command(Phrase("cancel, never mind", "annuler, annule, laisse tomber"), None,
        Phrase("drop the open question, or else undo", "abandonner la question, sinon défaire"), _cancel),
    "why": Command(Phrase("why, why not, how come, explain", "pourquoi, pourquoi pas, explique"), None,
        Phrase("every step and passage of the last answer", "les étapes et passages de la réponse"), lambda scene, _: recall.why(scene)),
    "more": Command(Phrase("more, tell me more, go on", "plus, encore, suite, la suite"), None,
        Phrase("further passages", "d'autres passages"), lambda scene, _: recall.more(scene)),
    "game": Command(Phrase("game, games", "jeu, jeux"), Phrase("[NAME]", "[NOM]"),
        Phrase("turn to a game, or list them", "passer à un jeu, ou les lister"), _game),
    "players": Command(Phrase("players, the players", "joueurs, les joueurs, joueuses"), Phrase("NAMES", "NOMS"),
        Phrase("who plays, in turn order", "qui joue, dans l'ordre du tour"), _players),
    "roll": Command(Phrase("roll, throw", "lance, lancer, jette"), Phrase("[2d6]", "[2d6]"),
        Phrase("roll dice, or the die that is asked for", "lancer des dés, ou celui qui manque"), _roll),
    "card": Command(Phrase("card", "carte"), Phrase("NAME", "NOM"),
        Phrase("show a card, or resolve it for everybody", "lire une carte, ou la résoudre pour tous"), _card),
    "rule": Command(Phrase("rule", "règle"), Phrase("[NAME x=1]", "[NOM x=1]"),
        Phrase("run a checker, or look a rule up", "lancer un calcul, ou chercher une règle"), _rule),
    "end": Command(Phrase("end turn, next, next turn, next player, end of turn, end my turn, new turn",
        "fin du tour, fin de tour, suivant, tour suivant, joueur suivant, nouveau tour"), None,
        Phrase("what held for this turn lapses", "ce qui valait pour ce tour prend fin"), lambda scene, _: turns.end(scene)),
    "turn": Command(Phrase("turn", "tour de, au tour de"), Phrase("PLAYER", "JOUEUR"),
        Phrase("say who plays now", "dire qui joue"), _turn),
    "score": Command(Phrase("score, scores, final score", "score, décompte, score final"), None,
        Phrase("add up the final scores", "faire le décompte final"), lambda scene, _: score.begin(scene)),
    "new": Command(Phrase("new game, new", "nouvelle partie"), None,
        Phrase("start again, with the same players", "recommencer, avec les mêmes joueurs"), _new),
    "language": Command(Phrase("language, lang", "langue"), Phrase("fr|en", "fr|en"),
        Phrase("the language of the answers", "la langue des réponses"), _language),
    "quit": Command(Phrase("quit, exit, bye, q", "quitter, quitte, au revoir"), None,
        Phrase("leave; the sitting is kept", "partir ; la séance est gardée"),
        lambda scene, _: Reply(message=_GOODBYE[scene.language], leaving=True)),
}
# fmt: on
_SPELLINGS = {
    tuple(fold(name).split()): (id, name)
    for id, command in COMMANDS.items()
    for language in LANGUAGES
    for name in command.spellings(language)
}
_TURN_OF = re.compile(
    r"(?:it['’]s |it is )?(?:([\w-]+)['’]s|(my)) turn|(?:c['’]est )?à ([\w-]+)(?: de jouer)?", re.I
)


def hear(scene: Scene, line: str) -> tuple[str, Reply] | None:
    """The command's id, and its reply."""
    is_marked, line = line[:1] in ("/", ":"), line.lstrip("/: ")
    if line == "?":
        return "help", _help(scene, "")
    if (whose := _TURN_OF.fullmatch(line.rstrip(" .!"))) and (
        reply := _turn(scene, whose[whose.lastindex or 0])
    ):
        return "turn", reply
    found = spans(line[:80])
    for length in range(min(3, len(found)), 0, -1):
        typed = tuple(fold(word[0]) for word in found[:length])
        if typed not in _SPELLINGS or found[0].start():
            continue
        id, name = _SPELLINGS[typed]
        command, rest = COMMANDS[id], line[found[length - 1].end() :].lstrip(" :")
        rest = rest if rest.strip(" ?!.") else ""
        spoken, before = (
            [each for each in LANGUAGES if name in command.spellings(each)],
            scene.language,
        )
        if command.takes or not rest:
            # Short English commands are typed by all: only a French one tells the language.
            scene.saved.language = "fr" if spoken == ["fr"] else before
            if reply := command.run(scene, rest):
                return id, reply
            scene.saved.language = before
        if is_marked:
            scene.refuse(_USAGE, usage=command.usage(scene.language))
    if is_marked:
        unknown(scene, line.partition(" ")[0])
    return None


def nearest(typed: str) -> str | None:
    """The command that a word is a slip for."""
    slips, name = min(
        (OSA.distance(fold(typed), " ".join(key)), name) for key, (_, name) in _SPELLINGS.items()
    )
    return name if len(typed) > 2 and 0 < slips <= (1 if len(typed) < 7 else 2) else None


def unknown(scene: Scene, typed: str) -> None:
    name = nearest(typed)
    hint = scene.say(_MEANT, name=name) if name else _SEE_HELP[scene.language]
    raise Refused(Reply(message=scene.say(_NO_COMMAND, typed=typed[:40]) + hint))
