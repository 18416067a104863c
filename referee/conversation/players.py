"""Keep the list of players, and tell whom a name or a pronoun stands for."""

import re
from collections.abc import Collection

from referee.conversation.context import Context
from referee.conversation.reply import Reply
from referee.conversation.state import ME, STRANGER, TABLE, OpenQuestion
from referee.games import TOO_MANY_PLAYERS
from referee.text.language import STOP_WORDS
from referee.text.phrase import Phrase
from referee.text.utterance import Utterance
from referee.text.words import fold, words
from referee.understanding.lexicon import Item, has_common_phrase, numbers_in, table_words

MOST_PLAYERS = 12
_NAME = re.compile(r"[^\W\d_][\w'’-]{0,19}( [\w'’-]{1,20})?")
_SMALL = STOP_WORDS["en"] - {"will"} | STOP_WORDS["fr"]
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
_COUNTED = Phrase("Noted: {count:player|players}.", "C'est noté : {count:joueur|joueurs}.")
FOR_WHOM = Phrase("For whom: {players:or}?", "Pour qui : {players:or} ?")
_NAME_THEM = Phrase("Give that player's name.", "Donnez le nom de ce joueur.")


def handle_introduction(ctx: Context, line: Utterance) -> Reply | None:
    """After "I am Ann", what was kept for "me" is hers."""
    state, said = ctx.state, _I_AM.fullmatch(line.text.rstrip(" ."))
    names = names_in(ctx, said[1]) if said else None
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
    join(ctx, name)
    return Reply(message=ctx.say(_YOU_ARE, name=ctx.name_of(name)))


def handle_head_count(ctx: Context, line: Utterance) -> Reply | None:
    """Note how many play: "we are 4", "partie à trois"."""
    items = ctx.keywords(line, table_words("head_count"))
    said = [item.kind for item in items]
    if "?" in line.text or {*said} != {"seats", "number"} or said.count("number") > 1:
        return None
    check_seats(ctx, count := numbers_in(items)[0])
    if count < 1:
        return None
    ctx.state.seats = count
    ctx.state.all_named &= count == len(ctx.state.players)
    return Reply(message=ctx.say(_COUNTED, count=count))


def handle_speaker_reply(ctx: Context, line: Utterance) -> Utterance | None:
    """Note whom an earlier line was about, and pass that line on to be read again."""
    asked = ctx.asked("speaker")
    if not (asked and (name := player_named(ctx, line, asked.options))):
        return None
    ctx.speaker, ctx.state.asked = name, None
    return Utterance(asked.lines[0]) if name != STRANGER else ctx.refuse(_NAME_THEM)


def ask_speaker(ctx: Context, line: Utterance, among: list[str]) -> Reply:
    """Ask whom a line is about."""
    prompt = ctx.say(FOR_WHOM, players=ctx.names_of(among))
    return ctx.ask(OpenQuestion("speaker", prompt, "player", options=among, lines=[line.text]))


def is_name(text: str) -> bool:
    said = words(text)
    return bool(_NAME.fullmatch(text)) and _SMALL.isdisjoint(said) and not has_common_phrase(said)


def with_new_names(ctx: Context, items: list[Item]) -> list[Item]:
    """Label new names as players. Once all are named, one may be a typo: it stands for any."""

    def is_new_name(item: Item) -> bool:
        is_new = item.kind == "unknown" and item.value.istitle() and is_name(item.value)
        return is_new and not ctx.is_game_word(item.value)

    kind = "them" if ctx.state.all_named else "player"
    return [item._replace(kind=kind) if is_new_name(item) else item for item in items]


def refuse_unseated(ctx: Context, item: Item | None) -> None:
    """Refuse a name that is not among the players."""
    if item and item.kind == "them" and item.value:
        ctx.refuse(_NOT_SEATED, name=item.value, players=ctx.names_of(ctx.state.players))


def capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]


def names_in(ctx: Context, text: str) -> list[str] | None:
    """The names in a list such as "Ann, Bob and me". None if the text is no such list."""
    parts = re.split(r"[,;&]| (?:and|et) ", f" {text.strip(' .:')} ")
    typed = [part.strip() for part in parts if part.strip()]
    known = {fold(name): name for name in ctx.state.players}
    known |= dict.fromkeys(("me", "moi", "i", "myself"), ctx.state.me)
    typed = typed[0].split() if len(typed) == 1 else typed
    if not typed or not all(fold(name) in known or is_name(name) for name in typed):
        return None
    return [known.get(fold(name), capitalised(name)) for name in typed]


def seat(ctx: Context, names: list[str]) -> Reply:
    """Set the whole list of players, and drop the facts of any who have left."""
    state = ctx.state
    if len({*map(fold, names)}) < len(names):
        ctx.refuse(_TWICE)
    check_seats(ctx, len(names))
    if names != state.players:
        state.sheet = None
    state.seats = None
    state.players, state.all_named, state.case, state.asked = names, True, None, None
    gone = [ctx.name_of(who) for who in state.facts if who not in (TABLE, *names)]
    state.facts = {who: facts for who, facts in state.facts.items() if who in (TABLE, *names)}
    if state.active not in names:
        state.active = state.turn = None
    return Reply(
        message=describe_players(ctx), notes=[ctx.say(_DROPPED, players=gone)] if gone else []
    )


def check_seats(ctx: Context, players: int) -> None:
    """Refuse more players than the table or the game seats."""
    if players > MOST_PLAYERS:
        ctx.refuse(_TOO_MANY, most=MOST_PLAYERS)
    if ctx.state.game and (most := ctx.rulebook.number("most_players")) and players > most:
        ctx.refuse(TOO_MANY_PLAYERS, most=most)


def describe_players(ctx: Context) -> str:
    return ctx.say(_PLAYERS, players=ctx.names_of(ctx.state.players))


def join(ctx: Context, name: str) -> None:
    """Add a player who is not on the list yet."""
    if name not in (TABLE, *ctx.state.players):
        if len(ctx.state.players) >= MOST_PLAYERS:
            ctx.refuse(_TOO_MANY, most=MOST_PLAYERS)
        ctx.state.players.append(name)


def everyone(ctx: Context) -> list[str]:
    """All whom a line may be about: until all are named, "me" and a stranger too."""
    state = ctx.state
    unlisted = [] if state.all_named else [state.me, STRANGER]
    return list(dict.fromkeys([*state.players, *unlisted]))


def candidates(ctx: Context, item: Item) -> list[str]:
    """The players whom a name or a pronoun may stand for."""
    state, anyone = ctx.state, everyone(ctx)
    if item.kind == "player":
        return [item.value]
    if item.kind == "them" and item.value:  # a name that is not on the list
        return anyone
    if item.kind != "me":
        return [name for name in anyone if name != state.me] or [STRANGER]
    if state.me in anyone:
        return [state.me]
    return [state.turn.player] if state.turn else anyone  # the players share the keyboard


def may_be(ctx: Context, item: Item, among: Collection[str]) -> bool:
    """Whether a name or a pronoun may stand for one of these players."""
    return any(name in among for name in candidates(ctx, item))


def only_one(among: list[str]) -> str | None:
    """The player, if the candidates come down to one who has a name."""
    return among[0] if len(among) == 1 and among != [STRANGER] else None


def player_named(ctx: Context, reply: Utterance, among: list[str]) -> str | None:
    """The one player that a reply to "who?" names."""
    items = [item for item in ctx.keywords(reply) if item.kind != "has"]
    if len(items) != 1:
        return None
    if items[0].kind == "unknown":
        name = items[0].value
        is_new = STRANGER in among and is_name(name) and not ctx.is_game_word(name)
        return capitalised(name) if is_new else None
    if items[0].kind == "them" and STRANGER in among:
        return STRANGER
    found = candidates(ctx, items[0]) if items[0].kind in ("me", "them", "player") else []
    found = found if len(found) == 1 else [name for name in found if name in among]
    return found[0] if len(found) == 1 else None


def names_another(ctx: Context, line: Utterance, asked: list[str]) -> bool:
    """Whether a reply speaks of a player other than the one that it was asked of."""
    return any(item.kind == "player" and item.value not in asked for item in ctx.label(line))


def next_after(ctx: Context, player: str | None) -> str | None:
    """The next player, if the turn order is known."""
    seats = ctx.state.players
    if not (ctx.state.all_named and player in seats):
        return None
    return seats[(seats.index(player) + 1) % len(seats)]


def with_names(ctx: Context, text: str) -> str:
    """Add names to a checker's numbered players: "player 2" becomes "player 2 (Bob)"."""
    names = {str(at): ctx.name_of(name) for at, name in enumerate(ctx.state.players, 1)}

    def name(number: re.Match[str]) -> str:
        return f"{number[0]} ({names[number[0]]})" if number[0] in names else number[0]

    return _NUMBERED.sub(lambda found: re.sub(r"\d+", name, found[0]), text)
