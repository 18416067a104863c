"""Recognise a command, in French or English, and run it.

A new command gets its names in `commands.toml`, and its function in one of the two tables below.
"""

import re
from collections.abc import Callable, Iterator

from referee.conversation import cards, players, questions, score_sheet
from referee.conversation.commands import look_back, names, rolls
from referee.conversation.commands.names import COMMANDS, SPELLINGS
from referee.conversation.context import Context
from referee.conversation.facts import drawings
from referee.conversation.reply import Reply
from referee.conversation.rulings import cases, everybody
from referee.conversation.state import STRANGER
from referee.conversation.turn import turns
from referee.errors import UsageError
from referee.text.phrase import Phrase
from referee.text.utterance import Utterance
from referee.text.words import LANGUAGES, fold
from referee.understanding.lexicon import PEOPLE, kinds

_LONGEST_NAME = max(map(len, SPELLINGS))  # words
_PAIR = re.compile(r"(?:^|\s)([A-Za-z_][\w-]{0,60})=")
_TURN_OF = re.compile(
    r"(?:it['’]s |it is )?(?:([\w-]+)['’]s|(my)) turn|(?:c['’]est )?à ([\w-]+)(?: de jouer)?", re.I
)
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
_NEW_GAME = Phrase("A new game begins.", "Une nouvelle partie commence.")
_LANGUAGE = Phrase("I answer in English.", "Je réponds en français.")
_GOODBYE = Phrase("Goodbye.", "Au revoir.")
_USAGE = Phrase("Write it as: {usage}", "Écrivez : {usage}")


def handle_command(ctx: Context, line: Utterance) -> Reply | None:
    """Run a command. One whose words do not fit is a question, unless it starts with / or :."""
    is_marked, text = line.text[:1] in ("/", ":"), line.text.lstrip("/: ")
    if text == "?":
        return _run(ctx, "help", "help", "")
    whose = _TURN_OF.fullmatch(text.rstrip(" .!"))
    if whose and (reply := _run(ctx, "turn", "turn", next(filter(None, whose.groups())))):
        return reply
    for id, name, rest in _commands_starting(line, len(line.text) - len(text)):
        if reply := _run(ctx, id, name, rest):
            return reply
        if is_marked:
            ctx.refuse(_USAGE, usage=COMMANDS[id].usage(ctx.language))
    if is_marked:
        names.refuse_unknown(ctx, text.partition(" ")[0])
    return None


def _commands_starting(line: Utterance, start: int) -> Iterator[tuple[str, str, str]]:
    """Longest first: the command's id, the name that was used, and the text after it."""
    tokens = [token for token in line.tokens if token.word.isalnum()][:_LONGEST_NAME]
    for length in range(len(tokens), 0, -1) if tokens and tokens[0].start == start else ():
        if spelling := SPELLINGS.get(tuple(token.word for token in tokens[:length])):
            rest = line.text[tokens[length - 1].end :].lstrip(" :")
            yield *spelling, rest if rest.strip(" ?!.") else ""


def _run(ctx: Context, id: str, name: str, rest: str) -> Reply | None:
    command, language = COMMANDS[id], ctx.language
    if rest and not command.takes:
        return None
    # Short English commands are typed by all: only a French one tells the language.
    if name not in command.spellings("en"):
        ctx.conversation.language = "fr"
    reply = _WITH_WORDS[id](ctx, rest) if command.takes else _ALONE[id](ctx)
    if reply:
        ctx.command = id
    else:
        ctx.conversation.language = language
    return reply


def _help(ctx: Context) -> Reply:
    rows = [(each.usage(ctx.language), each.does[ctx.language]) for each in COMMANDS.values()]
    examples = [each[ctx.language] for each in (*ctx.config.examples, _FOLLOW_UP)]
    return Reply(message=ctx.say(_HELP), rows=[*rows, (ctx.say(_TRY), "\n".join(examples))])


def _game(ctx: Context, name: str) -> Reply | None:
    if not name:
        return Reply(message=ctx.say(_PLAYING, games=ctx.rulebooks.ids()))
    try:
        game = ctx.rulebooks.named(name).id
    except UsageError:
        if " " in name or "?" in name or ctx.is_game_word(name):
            return None
        raise
    ctx.switch_to(game)
    return look_back.show_state(ctx)


def _players(ctx: Context, text: str) -> Reply | None:
    if not text:
        said = players.describe_players(ctx) if ctx.state.players else ctx.say(_NO_PLAYERS)
        return Reply(message=said)
    text = re.sub(r"^(are|sont) ", "", text)
    names = players.names_in(ctx, text)
    is_list = text != text.lower() or re.search(r",| and | et |\b(me|moi)$", text)
    return players.seat(ctx, names) if names and is_list else None


def _values(ctx: Context, text: str) -> tuple[str, dict[str, object]]:
    """Split off the `name=value` pairs that end a text. A value may hold spaces."""
    head, *rest = _PAIR.split(text)
    names = (name.lower().replace("-", "_") for name in rest[::2])
    typed = (each.strip(" \"'") for each in rest[1::2])
    values = (drawings.read_file(ctx, each[1:]) if each[:1] == "@" else each for each in typed)
    return head.strip(), dict(zip(names, values, strict=True))


def _card(ctx: Context, text: str) -> Reply | None:
    head, inputs = _values(ctx, text)
    name = Utterance(head)
    if not inputs and "number" in kinds(ctx.label(name)) and ctx.state.game:
        return questions.answer_question(ctx, Utterance(f"card {text}"))  # its numbers are in words
    return cards.play_card(ctx, name, inputs) if head and "?" not in head else None


def _rule(ctx: Context, text: str) -> Reply | None:
    head, inputs = _values(ctx, text)
    checkers = {checker.id: checker.labels for checker in ctx.game.listed}
    if not head:
        rows = [(id, labels.title[ctx.language]) for id, labels in checkers.items()]
        return Reply(message=(_CHECKERS if rows else _NO_CHECKER)[ctx.language], rows=rows)
    id, _, rest = head.removeprefix(f"{ctx.rulebook.id}.").partition(" ")
    id, who = id.replace("-", "_"), Utterance(rest)
    is_named = all(item.kind in (*PEOPLE, "all") for item in ctx.keywords(who))
    if inputs or (id in checkers and is_named):
        ctx.game.checker(id)
        return everybody.resolve_for_players(ctx, cases.new_case(ctx, who, id, inputs), who)
    return questions.answer_question(ctx, Utterance(text))


def _turn(ctx: Context, text: str) -> Reply | None:
    name = players.player_named(ctx, Utterance(text), players.everyone(ctx))
    is_sure = name and name != STRANGER and (name in players.everyone(ctx) or text.istitle())
    return turns.end(ctx, name) if is_sure else None


def _cancel(ctx: Context) -> Reply:
    state = ctx.state
    if not (state.asked or state.sheet):
        return look_back.undo(ctx)
    if not state.asked:
        state.sheet = None
        return Reply(message=ctx.say(_SHEET_DROPPED))
    state.turn = state.turn if state.turn and state.turn.moves else None
    state.asked = state.case = None
    return Reply(message=ctx.say(_DROPPED))


def _new(ctx: Context) -> Reply:
    ctx.restore(ctx.state.new_game(ctx.state.game))
    ctx.conversation.last = None
    return Reply(message=ctx.say(_NEW_GAME))


def _language(ctx: Context, text: str) -> Reply | None:
    named = {"french": "fr", "francais": "fr", "english": "en", "anglais": "en"}
    for language in LANGUAGES:
        if named.get(fold(text), fold(text)) == language:
            ctx.conversation.language = language
            return Reply(message=_LANGUAGE[language])
    return None


def _quit(ctx: Context) -> Reply:
    return Reply(message=ctx.say(_GOODBYE), leaving=True)


_ALONE: dict[str, Callable[[Context], Reply]] = {
    "help": _help,
    "state": look_back.show_state,
    "undo": look_back.undo,
    "cancel": _cancel,
    "why": look_back.why,
    "more": look_back.more,
    "end": turns.end,
    "score": score_sheet.begin,
    "new": _new,
    "quit": _quit,
}
# Each gives None if the words after it do not fit.
_WITH_WORDS: dict[str, Callable[[Context, str], Reply | None]] = {
    "log": look_back.show_log,
    "game": _game,
    "players": _players,
    "roll": rolls.roll,
    "card": _card,
    "rule": _rule,
    "turn": _turn,
    "language": _language,
}
