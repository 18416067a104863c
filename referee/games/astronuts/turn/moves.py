"""The notation of a turn: `declare 4 6; move 3; attack 1>3 2; land 5-1; colonise red`."""

import re
from typing import Annotated

from msgspec import Struct

from referee.games.astronuts.pieces import COLOURS, Colour
from referee.rules.inputs import Written, WrongValue
from referee.text.phrase import Phrase
from referee.text.words import fold

LONGEST_TURN = 100

# Each verb: what follows it (d a die, n a number, c a colour, m a manoeuvre, p a planet's size,
# s the Power Laser or the defender's Mega Shield), an example, and its other spellings.
_VERBS = {
    "declare": ("dd", "declare 4 6", "annonce annoncer declarer"),
    "move": ("n?", "move 3", "fly bouge bouger deplace avance decolle"),
    "land": ("(dd)?", "land 5-1", "atterrit atterris atterrir pose"),
    "fate": ("dd", "fate 5-1", "destin"),
    "roll": ("d", "roll 4", "jet lance dice de"),
    "choose": ("c*|dd", "choose red yellow", "choisis choisit choix"),
    "planet": ("pn", "planet small 1", "planete"),
    "extract": ("c*", "extract red orange", "extrait extrais extraire"),
    "colonise": ("c*", "colonise red", "colonize coloniser colony colonie"),
    "attack": ("dd?s?s?", "attack 5 6 shield", "attaque attaquer"),
    "build": ("", "build", "construit construis construire"),
    "technology": ("c", "technology red", "tech techno technologie"),
    "trade": ("cc", "trade red yellow", "echange echanger marchande"),
    "asteroid": ("md", "asteroid cross 3", "asteroide"),
    "jump": ("", "jump", "saut saute astrohole"),
    "ship": ("n", "ship 2", "astronef vaisseau"),
    "hand": ("c*", "hand red red", "main"),
    "owns": ("c*", "owns red", "possede"),
    "fleet": ("n", "fleet 2", "flotte"),
    "end": ("", "end", "fin"),
}
_SPELLINGS = {word: verb for verb, (*_, other) in _VERBS.items() for word in (verb, *other.split())}
_FRENCH = {"rouge": "red", "purple": "violet", "jaune": "yellow", "petite": "small"}
_FRENCH |= {"grande": "large", "big": "large", "traverse": "cross", "pose": "land"}
_FRENCH |= {"bouclier": "shield"}
_KINDS = dict.fromkeys(COLOURS, "c") | {"small": "p", "large": "p", "cross": "m", "land": "m"}
_KINDS |= {"shield": "s", "laser": "s"}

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


class Move(Struct, frozen=True):
    verb: str
    numbers: tuple[int, ...]  # dice as they finally lie
    warped: tuple[tuple[int, int], ...]  # each roll that was thrown away, after its place
    words: tuple[str, ...]

    @property
    def colours(self) -> list[Colour]:
        return [word for word in self.words if word in COLOURS]


def parse(text: str) -> list[Move]:
    typed = [part.strip() for part in re.split("[;\n]", text) if part.strip()]
    if len(typed) > LONGEST_TURN:
        raise WrongValue(_TOO_LONG, most=LONGEST_TURN)
    return [_move(place, part) for place, part in enumerate(typed, 1)]


def _move(place: int, typed: str) -> Move:
    first, *rest = re.split(r"[\s,]+|(?<=\d)-(?=\d)", re.sub(r" ?> ?", ">", fold(typed)))
    if first not in _SPELLINGS:
        raise WrongValue(_NO_SUCH_MOVE, place=place, typed=typed[:60], verbs=list(_VERBS))
    verb = _SPELLINGS[first]
    shape, example, _ = _VERBS[verb]
    number = "[0-9]{1,3}" if "n" in shape else "([1-6]>){0,2}[1-6]"
    tokens = [_FRENCH.get(token, token) for token in rest if token]
    dice = [token.split(">") for token in tokens if re.fullmatch(number, token)]
    found = "".join("d" if re.fullmatch(number, t) else _KINDS.get(t, "?") for t in tokens)
    if not re.fullmatch(shape.replace("n", "d"), found):
        raise WrongValue(_MISWRITTEN, place=place, typed=typed[:60], example=example)
    return Move(
        verb,
        numbers=tuple(int(rolls[-1]) for rolls in dice),
        warped=tuple((at, int(roll)) for at, rolls in enumerate(dice) for roll in rolls[:-1]),
        words=tuple(token for token in tokens if token in _KINDS),
    )


_EXAMPLE = "declare 4 6; move 3; attack 1>3 2; land 5-1; colonise red"
Moves = Annotated[
    list[Move],
    Written(parse, Phrase(f"moves, as in “{_EXAMPLE}”", f"des coups : « {_EXAMPLE} »"), _EXAMPLE),
]
