"""The moves of a turn, and their notation: `declare 4 6; attack 1>3 2; land 5-1; colonise red`."""

import re
from collections.abc import Callable
from typing import Annotated, NamedTuple

from referee.games.astronuts.pieces import COLOURS
from referee.games.astronuts.turn import landing, play
from referee.games.astronuts.turn.state import Move, Turn
from referee.rules import Trace
from referee.rules.inputs import Written, WrongValue
from referee.text.phrase import Phrase
from referee.text.words import fold

LONGEST_TURN = 100


class _Verb(NamedTuple):
    play: Callable[[Trace, Turn, Move], None]
    takes: str  # a pattern over the kinds of _ARGUMENTS
    example: str
    spellings: str


VERBS = {
    "declare": _Verb(play.declare, "face die", "declare 4 6", "annonce annoncer declarer"),
    "move": _Verb(play.fly, "number?", "move 3", "fly bouge bouger deplace avance decolle"),
    "land": _Verb(play.land, "(die die)?", "land 5-1", "atterrit atterris atterrir pose"),
    "fate": _Verb(landing.roll_fate, "die die", "fate 5-1", "destin"),
    "roll": _Verb(landing.follow_up, "die", "roll 4", "jet lance dice de"),
    "choose": _Verb(
        landing.choose, "colour* | face face", "choose red yellow", "choisis choisit choix"
    ),
    "planet": _Verb(play.describe_planet, "size number", "planet small 1", "planete"),
    "extract": _Verb(play.extract, "colour*", "extract red orange", "extrait extrais extraire"),
    "colonise": _Verb(
        play.colonise, "colour*", "colonise red", "colonize coloniser colony colonie"
    ),
    "attack": _Verb(
        play.attack, "die die? weapon? weapon?", "attack 5 6 shield", "attaque attaquer"
    ),
    "build": _Verb(play.build, "", "build", "construit construis construire"),
    "technology": _Verb(play.buy_technology, "colour", "technology red", "tech techno technologie"),
    "trade": _Verb(play.trade, "colour colour", "trade red yellow", "echange echanger marchande"),
    "asteroid": _Verb(play.pass_asteroid, "manoeuvre die", "asteroid cross 3", "asteroide"),
    "jump": _Verb(play.jump, "", "jump", "saut saute astrohole"),
    "ship": _Verb(play.change_ship, "number", "ship 2", "astronef vaisseau"),
    "hand": _Verb(play.set_hand, "colour*", "hand red red", "main"),
    "owns": _Verb(play.set_technologies, "colour*", "owns red", "possede"),
    "fleet": _Verb(play.set_fleet, "number", "fleet 2", "flotte"),
    "end": _Verb(play.end, "", "end", "fin"),
}
_ARGUMENTS = {
    "die": "([1-6]>){0,2}[1-6]",
    "face": "[1-6]",  # chosen, and so never rolled again
    "number": "[0-9]{1,3}",
    "colour": "|".join(COLOURS),
    "size": "small|large",
    "manoeuvre": "cross|land",
    "weapon": "laser|shield",  # the attacker's Power Laser, the defender's Mega Shield
}
_SPELLINGS = {
    word: name for name, verb in VERBS.items() for word in (name, *verb.spellings.split())
}
_SYNONYMS = {
    "rouge": "red",
    "purple": "violet",
    "jaune": "yellow",
    "petite": "small",
    "grande": "large",
    "big": "large",
    "traverse": "cross",
    "pose": "land",
    "bouclier": "shield",
}

_NO_SUCH_MOVE = Phrase(
    "Move {place}, “{typed}”, is none that I know. The moves are: {verbs}.",
    "Le coup {place}, « {typed} », m'est inconnu. Les coups sont : {verbs}.",
)
_MISWRITTEN = Phrase(
    "Move {place}, “{typed}”, should look like “{example}”. A die is 1 to 6; 1>3 is a re-roll.",
    "Le coup {place}, « {typed} », s'écrit comme « {example} ». Un dé va de 1 à 6 ; 1>3 est une "
    "relance.",
)
_TOO_LONG = Phrase("A turn has at most {most} moves.", "Un tour compte au plus {most} coups.")


def parse(text: str) -> list[Move]:
    typed = [part.strip() for part in re.split("[;\n]", text) if part.strip()]
    if len(typed) > LONGEST_TURN:
        raise WrongValue(_TOO_LONG, most=LONGEST_TURN)
    return [_move(place, part) for place, part in enumerate(typed, 1)]


def _move(place: int, typed: str) -> Move:
    first, *rest = re.split(r"[\s,]+|(?<=\d)-(?=\d)", re.sub(r" ?> ?", ">", fold(typed)))
    if first not in _SPELLINGS:
        raise WrongValue(_NO_SUCH_MOVE, place=place, typed=typed[:60], verbs=list(VERBS))
    name = _SPELLINGS[first]
    verb = VERBS[name]
    tokens = [_SYNONYMS.get(token, token) for token in rest if token]
    if not _fits(tokens, verb.takes):
        raise WrongValue(_MISWRITTEN, place=place, typed=typed[:60], example=verb.example)
    dice = [token.split(">") for token in tokens if not token.isalpha()]
    return Move(
        name,
        numbers=tuple(int(rolls[-1]) for rolls in dice),
        warped=tuple((at, int(roll)) for at, rolls in enumerate(dice) for roll in rolls[:-1]),
        words=tuple(token for token in tokens if token.isalpha()),
    )


def _fits(tokens: list[str], takes: str) -> bool:
    pattern = re.sub("[a-z]+", lambda kind: f"(({_ARGUMENTS[kind[0]]});)", takes)
    return bool(re.fullmatch(pattern, "".join(f"{token};" for token in tokens), re.VERBOSE))


_EXAMPLE = "declare 4 6; move 3; attack 1>3 2; land 5-1; colonise red"
Moves = Annotated[
    list[Move],
    Written(parse, Phrase(f"moves, as in “{_EXAMPLE}”", f"des coups : « {_EXAMPLE} »"), _EXAMPLE),
]
