"""Who is at the table."""

import re

from referee.conversation.lexicon import Item, kinds, scan, telling
from referee.conversation.reply import Reply
from referee.conversation.scene import Scene
from referee.conversation.state import ME, STRANGER, TABLE, Asked
from referee.text.language import SMALL_WORDS
from referee.text.phrase import Phrase
from referee.text.words import fold, words

MOST_PLAYERS = 12
_NAME = re.compile(r"[^\W\d_][\w'’-]{0,19}( [\w'’-]{1,20})?")
_SMALL = SMALL_WORDS["en"] - {"will"} | SMALL_WORDS["fr"]
_I_AM = re.compile(r"(?:i am|i['’]m|my name is|je suis|je m['’]appelle|moi,? c['’]est) (.+)", re.I)
_NUMBERED = re.compile(r"\b(?:players?|joueurs?) \d+(?:(?:, | and | et )\d+)*", re.IGNORECASE)

_PLAYERS = Phrase("Players: {players:and}.", "Joueurs : {players:and}.")
_TWICE = Phrase("Give each player a name of their own.", "Donnez à chaque joueur son propre nom.")
_TOO_MANY = Phrase("A table seats at most {most}.", "Une table compte au plus {most} joueurs.")
_DROPPED = Phrase(
    "What was kept for {players:and} is dropped; “undo” brings it back.",
    "Ce qui était noté pour {players:and} est effacé ; « défaire » le rétablit.",
)
_YOU_ARE = Phrase("“I” now means {name}.", "« Je » désigne maintenant {name}.")
_NOT_SEATED = Phrase(
    "{name} is not at the table. The players are {players:and}.",
    "{name} n'est pas à la table. Les joueurs sont {players:and}.",
)
FOR_WHOM = Phrase("For whom: {players:or}?", "Pour qui : {players:or} ?")


def is_name(text: str) -> bool:
    is_plain = kinds(scan(text)) <= {"unknown", "number"} and not _SMALL & set(words(text))
    return bool(_NAME.fullmatch(text)) and is_plain


def is_new_name(scene: Scene, item: Item) -> bool:
    """Whether a word looks like a player whom nobody has named yet."""
    is_new = item.kind == "unknown" and item.value.istitle() and is_name(item.value)
    return is_new and not scene.is_game_word(item.value)


def with_newcomers(scene: Scene, items: list[Item]) -> list[Item]:
    """Once all the players are named, a new name may be a slip: it stands for any of them."""
    kind = "them" if scene.state.listed else "player"
    return [item._replace(kind=kind) if is_new_name(scene, item) else item for item in items]


def refuse_unseated(scene: Scene, item: Item | None) -> None:
    """Nothing is played by or on a name that is not on the list."""
    if item and item.kind == "them" and item.value:
        seated = [scene.called(name) for name in scene.state.players]
        scene.refuse(_NOT_SEATED, name=item.value, players=seated)


def capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]


def names_in(scene: Scene, text: str) -> list[str] | None:
    """As in "Ann, Bob and me". None if this is no list of names."""
    parts = re.split(r"[,;&]| (?:and|et) ", f" {text.strip(' .:')} ")
    typed = [part.strip() for part in parts if part.strip()]
    known = {fold(name): name for name in scene.state.players}
    known |= dict.fromkeys(("me", "moi", "i", "myself"), scene.state.me)
    typed = typed[0].split() if len(typed) == 1 else typed
    if not typed or not all(fold(name) in known or is_name(name) for name in typed):
        return None
    return [known.get(fold(name), capitalised(name)) for name in typed]


def seat(scene: Scene, names: list[str]) -> Reply:
    state = scene.state
    if len({*map(fold, names)}) < len(names):
        scene.refuse(_TWICE)
    if len(names) > MOST_PLAYERS:
        scene.refuse(_TOO_MANY, most=MOST_PLAYERS)
    if names != state.players:
        state.sheet = None
    state.players, state.listed, state.case, state.asked = names, True, None, None
    gone = [scene.called(who) for who in state.facts if who not in (TABLE, *names)]
    state.facts = {who: facts for who, facts in state.facts.items() if who in (TABLE, *names)}
    if state.active not in names:
        state.active = state.turn = None
    return Reply(message=seated(scene), notes=[scene.say(_DROPPED, players=gone)] if gone else [])


def seated(scene: Scene) -> str:
    return scene.say(_PLAYERS, players=[scene.called(name) for name in scene.state.players])


def join(scene: Scene, name: str) -> None:
    if name not in (TABLE, *scene.state.players):
        if len(scene.state.players) >= MOST_PLAYERS:
            scene.refuse(_TOO_MANY, most=MOST_PLAYERS)
        scene.state.players.append(name)


def introduce(scene: Scene, line: str) -> Reply | None:
    """After "I am Ann", what was kept for "me" is hers."""
    state, said = scene.state, _I_AM.fullmatch(line.rstrip(" ."))
    names = names_in(scene, said[1]) if said else None
    if not said or not names or names[1:] or not (names[0] in state.players or said[1].istitle()):
        return None
    state.me = name = names[0]
    if name != ME:
        state.players = list(dict.fromkeys(name if each == ME else each for each in state.players))
        if ME in state.facts:
            state.facts[name] = state.facts.get(name, {}) | state.facts.pop(ME)
        state.active = name if state.active == ME else state.active
        if state.turn and state.turn.player == ME:
            state.turn.player = name
        state.case = state.asked = state.sheet = None
    join(scene, name)
    return Reply(message=scene.say(_YOU_ARE, name=scene.called(name)))


def everyone(scene: Scene) -> list[str]:
    """All whom a line may be about."""
    state = scene.state
    unlisted = [] if state.listed else [state.me, STRANGER]
    return list(dict.fromkeys([*state.players, *unlisted]))


def meant(scene: Scene, item: Item) -> list[str]:
    """Whom a name or a pronoun may stand for."""
    state, anyone = scene.state, everyone(scene)
    if item.kind == "player":
        return [item.value]
    if item.kind == "them" and item.value:  # a name that is not on the list
        return anyone
    if item.kind != "me":
        return [name for name in anyone if name != state.me] or [STRANGER]
    if state.me in anyone:
        return [state.me]
    return [state.turn.player] if state.turn else anyone  # the keyboard goes round


def named(scene: Scene, reply: str, among: list[str]) -> str | None:
    """The one player that a reply to "who?" names."""
    items = [item for item in telling(scene.scan(reply)) if item.kind != "has"]
    if len(items) != 1:
        return None
    if items[0].kind == "unknown":
        name = items[0].value
        is_new = STRANGER in among and is_name(name) and not scene.is_game_word(name)
        return capitalised(name) if is_new else None
    if items[0].kind == "them" and STRANGER in among:
        return STRANGER
    found = meant(scene, items[0]) if items[0].kind in ("me", "them", "player") else []
    found = found if len(found) == 1 else [name for name in found if name in among]
    return found[0] if len(found) == 1 else None


def names_another(scene: Scene, line: str, asked: list[str]) -> bool:
    """Whether a reply speaks of a player other than the one that it was asked of."""
    return any(item.kind == "player" and item.value not in asked for item in scene.scan(line))


def next_after(scene: Scene, player: str | None) -> str | None:
    """In turn order, if that is known."""
    seats = scene.state.players
    if not (scene.state.listed and player in seats):
        return None
    return seats[(seats.index(player) + 1) % len(seats)]


def ask_speaker(scene: Scene, line: str, among: list[str]) -> Reply:
    """Ask whom a line is about, and then read it again."""
    prompt = scene.say(FOR_WHOM, players=[scene.called(name) for name in among])
    return scene.ask(Asked("speaker", prompt, "player", options=among, lines=[line]))


def with_names(scene: Scene, text: str) -> str:
    """A checker numbers the players: "player 2" becomes "player 2 (Bob)"."""
    names = {str(at): scene.called(name) for at, name in enumerate(scene.state.players, 1)}

    def name(number: re.Match[str]) -> str:
        return f"{number[0]} ({names[number[0]]})" if number[0] in names else number[0]

    return _NUMBERED.sub(lambda found: re.sub(r"\d+", name, found[0]), text)
