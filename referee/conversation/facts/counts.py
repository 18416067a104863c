"""Keep counts that the game does not declare, in the players' own words: "Ann has 3 sheep"."""

from referee.conversation.context import Context
from referee.conversation.facts.claims import Claim, claims_in, labelled, score_of
from referee.text.language import ALL_STOP_WORDS
from referee.text.utterance import Utterance
from referee.text.words import fold
from referee.understanding import is_whole
from referee.understanding.lexicon import PEOPLE, Item, kinds

_LONGEST_NAME, _MOST_COUNTS = 2, 40  # words; counts


def claims_with_new_counts(ctx: Context, line: Utterance) -> list[Claim] | None:
    """The line's claims, once the things that it counts are facts. None leaves no new fact."""
    items, known = labelled(ctx, line), dict(ctx.state.counts)
    if not kinds(items) & {*PEOPLE, "all"} or len(known) >= _MOST_COUNTS:
        return None
    names = [
        name
        for at, item in enumerate(items)
        if item.kind == "number"
        if (name := _counted(line, items[at + 1 :]))
    ]
    if not score_of(ctx) and any(
        fold(item.text) in ("score", "scores") or item.value == "score" for item in items
    ):
        names.append("points")
    is_had = "has" in kinds(items) or any(item.text == "a" for item in items)
    if not names or (ctx.game.digest.words.checkers and not is_had and _is_situation(ctx, line)):
        return None
    ctx.state.counts = known | {fold(name).removesuffix("s"): _words(name) for name in names}
    if (claims := claims_in(ctx, line)) and not (is_had and _is_situation(ctx, line)):
        return claims
    ctx.state.counts = known
    return None


def _is_situation(ctx: Context, line: Utterance) -> bool:
    situation = ctx.rulebook.understand(line)
    return bool(situation and is_whole(situation, ctx.game))


def _counted(line: Utterance, after: list[Item]) -> str:
    """The words that follow a number: "sheep", "victory points", "points de victoire"."""
    name: list[Item] = []
    for at, item in enumerate(after):
        is_joint = (
            name and item.text in ("de", "d", "of") and "unknown" in kinds(after[at + 1 : at + 2])
        )
        if is_joint or (item.kind == "by" and not name):
            continue
        is_apart = name and "," in line.text[name[-1].end : item.start]
        if item.kind != "unknown" or fold(item.text) in ALL_STOP_WORDS or is_apart:
            break
        name.append(item)
    return line.text[name[0].start : name[-1].end].lower() if 0 < len(name) <= _LONGEST_NAME else ""


def _words(name: str) -> str:
    """Its name, and for points, the other ways to say them."""
    is_score = fold(name) in ("point", "points", "victory points", "points de victoire", "pv", "vp")
    return f"{name}, point, victory point, point de victoire, pv, vp, score" if is_score else name
