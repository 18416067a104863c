"""Checkers for the final score: each half-tile or power alone, and a whole score sheet."""

from collections.abc import Sequence

from msgspec import Struct

from referee.games import Result
from referee.games.solenia.pieces import Resource
from referee.rules import Count, Trace, checker


class Scorer(Struct, frozen=True):
    """A half-tile or a power: its rule, the saying of its line, and its named numbers."""

    rule: str
    line: str
    rate: str
    cap: str = "half_tile_cap"

    def rate_and_cap(self, trace: Trace) -> tuple[int, int]:
        return trace.number(self.rate), trace.number(self.cap)

    def count(self, trace: Trace, things: int, titled: bool = True) -> int:
        """Add this line of the score sheet as a step, and return its stars."""
        rate, cap = self.rate_and_cap(trace)
        worth, stars = rate * things, min(rate * things, cap)
        line = trace.say(self.line, count=things)
        if titled:
            line = trace.say("titled", title=trace.digest.rules[self.rule].title, line=line)
        key = "line_capped" if worth > cap else "line"
        trace.step(key, self.rule, line=line, rate=rate, worth=worth, cap=cap)
        return stars

    def alone(self, trace: Trace, things: int) -> Result:
        stars = self.count(trace, things, titled=False)
        at_cap = stars == trace.number(self.cap)
        trace.verdict("scores_most" if at_cap else "scores", self.rule, stars=stars)
        return {"stars": stars}


PAIRS = Scorer("tile-pairs", "pairs_line", "stars_per_pair")
DELIVERIES = Scorer("tile-deliveries", "deliveries_line", "stars_per_delivery")
WATER_WHEAT = Scorer("tile-stock-water-wheat", "stock_line", "stars_per_water_or_wheat")
STONE_WOOD = Scorer("tile-stock-stone-wood", "stock_line", "stars_per_stone_or_wood")
VISIBLE = Scorer("tile-visible", "visible_line", "stars_per_visible_wood_or_stone")
WINTER_2D = Scorer("winter-2d", "visible_line", "stars_per_visible_wheat_or_water", "winter_cap")
CARDS = Scorer("tile-airship-cards", "cards_line", "stars_per_card")


@checker(cites="tile-pairs")
def pair_tile(trace: Trace, day: Count, night: Count) -> Result:
    return PAIRS.alone(trace, _pairs(trace, day, night))


@checker(cites="tile-deliveries")
def delivery_tile(trace: Trace, deliveries: Count) -> Result:
    return DELIVERIES.alone(trace, deliveries)


@checker(cites="tile-stock-water-wheat")
def stock_tile(trace: Trace, resources: Count, resource: Resource | None = None) -> Result:
    return _scorer_for(trace, resource, WATER_WHEAT, STONE_WOOD).alone(trace, resources)


@checker(cites="winter-2d")
def visible_resources(trace: Trace, resources: Count, resource: Resource | None = None) -> Result:
    return _scorer_for(trace, resource, WINTER_2D, VISIBLE).alone(trace, resources)


@checker(cites="tile-airship-cards")
def airship_tile(trace: Trace, cards: Count) -> Result:
    return CARDS.alone(trace, _on_the_board(trace, cards))


@checker(cites="half-tile-cap")
def final_score(
    trace: Trace,
    held: Count | None = None,
    day: Count | None = None,
    night: Count | None = None,
    deliveries: Sequence[Count] = (),
    water_wheat: Sequence[Count] = (),
    stone_wood: Sequence[Count] = (),
    visible: Sequence[Count] = (),
    cards: Count | None = None,
    winter_2d: Sequence[Count] = (),
    winter_3f: bool = False,
) -> Result:
    """A list has one count for each half-tile or power of its kind."""
    if (day is None) != (night is None):
        trace.need("day" if day is None else "night")
    trace.assume("held", "day", "night", "cards")
    trace.assume("deliveries", "water_wheat", "stone_wood", "visible", "winter_2d")
    lines = []
    if held is not None:
        trace.step("held_line", stars=held)
        lines.append(held)
    sheet = {
        PAIRS: [] if day is None or night is None else [_pairs(trace, day, night)],
        DELIVERIES: deliveries,
        WATER_WHEAT: water_wheat,
        STONE_WOOD: stone_wood,
        VISIBLE: visible,
        CARDS: [] if cards is None else [_on_the_board(trace, cards)],
        WINTER_2D: winter_2d,
    }
    lines += [scorer.count(trace, each) for scorer, counts in sheet.items() for each in counts]
    if winter_3f:
        lines.append(trace.number("winter_3f_stars"))
        trace.step("winter_3f_line", stars=lines[-1])
    if not lines:
        trace.need("held")
    total = sum(lines)
    trace.step("total", lines=lines, stars=total)
    trace.caveat("appendix_only")
    trace.verdict("final_score", stars=total)
    return {"stars": total, "points": total}


def _pairs(trace: Trace, day: int, night: int) -> int:
    trace.step("pairs_made", day=day, night=night, pairs=min(day, night))
    return min(day, night)


def _on_the_board(trace: Trace, cards: int) -> int:
    if cards > (most := trace.limit("solo_cards")):
        trace.impossible("past_the_set", cards=cards, most=most)
    return cards


def _scorer_for(
    trace: Trace, resource: Resource | None, water_wheat: Scorer, stone_wood: Scorer
) -> Scorer:
    """The resource only tells which rule to cite, unless a house rule has set the two apart."""
    if resource:
        return water_wheat if resource in ("water", "wheat") else stone_wood
    if water_wheat.rate_and_cap(trace) != stone_wood.rate_and_cap(trace):
        trace.need("resource")
    return water_wheat
