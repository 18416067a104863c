"""Checkers for the course of a game: setting up, bidding each year, and who wins."""

from collections.abc import Sequence
from itertools import groupby
from typing import Annotated

from referee.games import Result, check_players, players_with
from referee.games.risk_2210.energy import check_territories, region_bonuses
from referee.games.risk_2210.pieces import PerPlayer, Region, Terrain
from referee.rules import D6, Count, Length, Trace, Whole, checker


@checker(cites="setup-reserve")
def setup(trace: Trace, players: Annotated[int, Whole(2, 5)]) -> Result:
    if players == 2:
        trace.silent("two_players")
    units, energy = trace.number(f"units_for_{players}"), trace.number("starting_energy")
    trace.step("starting_pieces")
    trace.step("starting_energy", energy=energy)
    trace.verdict("starting_units", players=players, units=units)
    return {"units": units, "energy": energy}


@checker(cites="setup-first-player")
def first_player(trace: Trace, rolls: Annotated[list[D6], Length(2, 5)]) -> Result:
    """`rolls` are in clockwise order."""
    first, *tied = players_with(max(rolls), rolls)
    if tied:
        trace.silent("first_player_tie")
    order = [*range(first, len(rolls) + 1), *range(1, first)]
    trace.caveat("highest_starts")
    trace.step("clockwise", order=order)
    trace.verdict("first_player", player=first, roll=max(rolls))
    return {"order": order}


@checker(cites="setup-claim")
def claim_territory(
    trace: Trace, terrain: Terrain, devastated: bool = False, occupied: bool = False
) -> Result:
    if terrain != "land":
        trace.ignore("devastated", "occupied")
        trace.verdict("claim_land_only")
    else:
        trace.verdict("claim_devastated" if devastated else "claim_taken" if occupied else "claim")
    return {"allowed": terrain == "land" and not devastated and not occupied}


@checker(cites="bid-order")
def bidding(
    trace: Trace, bids: Annotated[list[Count], Length(2, 5)], rolls: Sequence[D6] = ()
) -> Result:
    """`rolls` has a die for each player whose bid is tied, in the order of `bids`.

    In the result's `order`, players who are still tied share a place.
    """
    players = range(1, len(bids) + 1)
    tied = [player for player in players if bids.count(bids[player - 1]) > 1]
    if rolls and len(rolls) != len(tied):
        trace.impossible("a_roll_each", tied=len(tied), rolls=len(rolls))
    rolled = dict(zip(tied, rolls, strict=False))

    def rank(player: int) -> tuple[int, int]:
        return -bids[player - 1], -rolled.get(player, 0)

    order = [list(place) for _, place in groupby(sorted(players, key=rank), rank)]
    for place in order:
        key = "bid_tied" if len(place) > 1 else "bid_rolled" if place[0] in rolled else "bid"
        trace.step(key, players=place, bid=bids[place[0] - 1], roll=rolled.get(place[0]))
    if rolled:
        trace.caveat("highest_roll_first")
    trace.step("bids_spent")
    settled = len(order) == len(bids)
    places = [trace.say("place_tied" if len(each) > 1 else "place", players=each) for each in order]
    trace.verdict("bidding_order", places=places)
    return {"order": order, "settled": settled}


@checker(cites="elimination")
def elimination(trace: Trace, units: Count) -> Result:
    if not units:
        trace.caveat("cards_of_the_fallen")
    trace.verdict("still_in" if units else "eliminated", units=units)
    return {"eliminated": not units}


@checker(cites="victory")
def year_end(trace: Trace, year: Annotated[int, Whole(1)]) -> Result:
    years = trace.number("years")
    if year > years:
        trace.impossible("no_such_year", years=years)
    if year < years:
        trace.step("next_year", year=year + 1)
    trace.verdict("years_left" if year < years else "game_over", left=years - year, years=years)
    return {
        "over": year == years,
        "years_left": years - year,
        "next_year": year + 1 if year < years else None,
    }


@checker(cites="score-territories")
def final_score(
    trace: Trace,
    territories: Count,
    regions: Sequence[Region] = (),
    card_points: Count = 0,
    commander_in_play: bool = True,
) -> Result:
    check_territories(trace, territories, regions)
    parts = [trace.multiply("score_territories", territories, "territory_points")]
    if bonuses := region_bonuses(trace, regions):
        parts.append(sum(bonuses))
        trace.step("score_regions", points=parts[-1], total=sum(parts))
    if not card_points:
        trace.ignore("commander_in_play")
    elif commander_in_play:
        parts.append(card_points)
        trace.step("score_cards", points=card_points, total=sum(parts))
    else:
        trace.step("score_no_cards", points=card_points)
    trace.verdict("final_score", points=sum(parts))
    return {"points": sum(parts)}


@checker(cites="victory")
def winner(
    trace: Trace, scores: PerPlayer, energy: PerPlayer | None = None, units: PerPlayer | None = None
) -> Result:
    check_players(trace, len(scores))
    measures = {"scores": scores, "energy": energy, "units": units}
    if any(values and len(values) != len(scores) for values in measures.values()):
        trace.impossible("one_per_player", players=len(scores))
    leaders = list(range(1, len(scores) + 1))
    for measure, values in measures.items():
        if values is None:
            trace.need(measure, rule="victory-tie")
        best = max(values[player - 1] for player in leaders)
        leaders = [player for player in leaders if values[player - 1] == best]
        trace.step(f"best_{measure}", best=best, players=leaders, several=len(leaders) > 1)
        if len(leaders) == 1:
            trace.verdict(f"wins_on_{measure}", player=leaders[0], best=best)
            break
    else:
        trace.verdict("draw", players=leaders)
    return {"winners": leaders}
