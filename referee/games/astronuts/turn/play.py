"""Apply each move to the state of the turn. The moves of the Fate Table are in `landing`."""

from collections import Counter
from typing import cast

from referee.games.astronuts import board, rolls
from referee.games.astronuts.costs import PRICES, cost
from referee.games.astronuts.fate_table import effect_of
from referee.games.astronuts.pieces import (
    COLOURS,
    EXTRA_ENERGY,
    FACES,
    POWER_LASER,
    SHIP_ACTIONS,
    Action,
    Colour,
    Manoeuvre,
    Planet,
)
from referee.games.astronuts.turn.landing import roll_fate
from referee.games.astronuts.turn.state import Illegal, Move, Ship, Turn, Visit, refuse
from referee.rules import Trace


def declare(trace: Trace, turn: Turn, move: Move) -> None:
    declared, roll = move.numbers
    won = rolls.actions(trace, declared, roll, EXTRA_ENERGY in turn.technologies)
    turn.actions, turn.waiting = won["actions"], None


def fly(trace: Trace, turn: Turn, move: Move) -> None:
    _leave(trace, turn, move.numbers[0] if move.numbers else 1)


def land(trace: Trace, turn: Turn, move: Move) -> None:
    _leave(trace, turn, 1)
    turn.waiting = "fate"
    if move.numbers:
        roll_fate(trace, turn, move)


def describe_planet(trace: Trace, turn: Turn, move: Move) -> None:
    visit = _current_visit(trace, turn, "colony-room")
    visit.size, visit.colonies = cast(Planet, move.words[0]), move.numbers[0]


def extract(trace: Trace, turn: Turn, move: Move) -> None:
    visit = _current_visit(trace, turn, "extract")
    if visit.emptied:
        refuse(trace, "planet_emptied")
    if move.colours:
        size = visit.size or "large"
        if len(move.colours) > (most := trace.number(f"{size}_planet_nuts")):
            refuse(trace, "planet_holds_fewer", planet=size, most=most)
    visit.emptied = True
    fee = _spend_actions(trace, turn, "extract")
    turn.nuts.update(move.colours)
    _pay_nuts(trace, turn, "extract", fee, [])
    trace.step("extracted" if move.colours else "extracted_untold", nuts=move.colours)


def colonise(trace: Trace, turn: Turn, move: Move) -> None:
    visit = _current_visit(trace, turn, "colonise")
    if visit.size is None:
        trace.step("room_assumed")
    if not board.colony_room(trace, visit.size or "large", visit.colonies)["allowed"]:
        raise Illegal
    _pay_nuts(trace, turn, "colonise", _spend_actions(trace, turn, "colonise"), move.colours)
    visit.founded += 1
    visit.colonies += 1
    turn.colonies_founded += 1
    if visit.fate and effect_of(trace, visit.fate).kind == "colony_test":
        turn.waiting = "roll"


def attack(trace: Trace, turn: Turn, move: Move) -> None:
    _spend_actions(trace, turn, "attack")
    laser = POWER_LASER in turn.technologies or "laser" in move.words
    shield = "shield" in move.words
    if len(move.numbers) == 2:
        attacker_roll, defender_roll = move.numbers
        destroyed = rolls.attack(trace, attacker_roll, defender_roll, laser, shield)["destroyed"]
    else:  # a defender who cannot match the attack need not roll
        strike = rolls.attack_total(trace, move.numbers[0], laser)
        destroyed = strike > max(FACES) + rolls.bonus(trace, "shield_bonus", shield)
        if not destroyed:
            refuse(trace, "defender_must_roll")
        trace.step("unanswerable", strike=strike)
    turn.mark_outcome(trace)
    turn.targets_destroyed += destroyed


def build(trace: Trace, turn: Turn, move: Move) -> None:
    if not board.build_ship(trace, turn.fleet, list(turn.nuts.elements()))["allowed"]:
        raise Illegal
    held = [colour for colour in COLOURS if turn.nuts[colour]]
    price = _spend_actions(trace, turn, "build_ship")
    _pay_nuts(trace, turn, "build_ship", price, held[:price])
    turn.ships.append(Ship(Visit()))


def buy_technology(trace: Trace, turn: Turn, move: Move) -> None:
    (colour,) = move.colours
    if colour in turn.technologies:
        refuse(trace, "owned_already", "technology")
    price = [colour] * _spend_actions(trace, turn, "technology")
    turn.require_nuts(trace, price, "technology-kept")
    turn.nuts -= Counter(price)  # it lies on the home planet, not in the bank
    turn.technologies.append(colour)
    trace.step("technology_gained", technology=f"technology_{colour}")


def trade(trace: Trace, turn: Turn, move: Move) -> None:
    given, taken = move.colours
    _spend_actions(trace, turn, "trade")
    turn.require_nuts(trace, [given], "trade")
    turn.nuts -= Counter([given])
    turn.nuts[taken] += 1


def pass_asteroid(trace: Trace, turn: Turn, move: Move) -> None:
    _require_ready_ship(trace, turn)
    if not rolls.asteroid(trace, cast(Manoeuvre, move.words[0]), move.numbers[0])["survives"]:
        turn.ship.lose("asteroid-crash")
    turn.mark_outcome(trace)


def jump(trace: Trace, turn: Turn, move: Move) -> None:
    _require_ready_ship(trace, turn)
    if turn.ship.visit:
        refuse(trace, "not_on_astrohole")
    board.astrohole(trace)


def change_ship(trace: Trace, turn: Turn, move: Move) -> None:
    if not 1 <= move.numbers[0] <= len(turn.ships):
        refuse(trace, "no_such_ship", ships=len(turn.ships))
    turn.active_ship = move.numbers[0] - 1
    trace.step("other_ship", number=move.numbers[0])


def set_hand(trace: Trace, turn: Turn, move: Move) -> None:
    turn.nuts = Counter(move.colours)


def set_technologies(trace: Trace, turn: Turn, move: Move) -> None:
    turn.technologies = list(dict.fromkeys(move.colours))


def set_fleet(trace: Trace, turn: Turn, move: Move) -> None:
    fleet = min(move.numbers[0], trace.number("ships"))
    turn.ships += [Ship(Visit()) for _ in range(fleet - turn.fleet)]
    for ship in [ship for ship in turn.ships if not ship.lost][fleet:]:
        ship.lose("attack")


def end(trace: Trace, turn: Turn, move: Move) -> None:
    trace.step("actions_lapse", actions=turn.actions)
    turn.actions = 0


def _leave(trace: Trace, turn: Turn, spaces: int) -> None:
    if spaces:
        has_landed = turn.ship.visit and turn.ship.visit.fate  # else it may be in open space
        _spend_actions(trace, turn, "take_off" if has_landed else "move", spaces)
        turn.ship.visit = None


def _require_ready_ship(trace: Trace, turn: Turn) -> None:
    if turn.ship.stopped_by:
        refuse(trace, "ship_gone" if turn.ship.lost else "ship_stopped", turn.ship.stopped_by)


def _current_visit(trace: Trace, turn: Turn, rule: str) -> Visit:
    _require_ready_ship(trace, turn)
    return turn.ship.visit or refuse(trace, "not_on_planet", rule)


def _spend_actions(trace: Trace, turn: Turn, action: Action, spaces: int = 1) -> int:
    """Deduct an action's price in actions, and return its price in NUTS."""
    if action in SHIP_ACTIONS:
        _require_ready_ship(trace, turn)
    visit = turn.ship.visit or Visit()
    in_force = (
        entry
        for entry in (*turn.active_bans, visit.fate)
        if entry and action in effect_of(trace, entry).on
    )
    price = cost(trace, action, spaces, next(in_force, None), visit.founded)
    if price.actions is None or price.nuts is None:
        raise Illegal
    if price.actions > turn.actions:
        refuse(trace, "too_few_actions", PRICES[action][0], price=price.actions, left=turn.actions)
    turn.actions -= price.actions
    return price.nuts


def _pay_nuts(trace: Trace, turn: Turn, action: Action, price: int, chosen: list[Colour]) -> None:
    """Pay in the colours chosen, then in those that the player has most of."""
    rule, paid = PRICES[action][0], chosen[:price]
    turn.require_nuts(trace, paid, rule)
    if price > turn.nuts.total():
        refuse(trace, "too_few_nuts_held", rule, price=price, held=turn.nuts.total())
    while len(paid) < price:
        paid.append((turn.nuts - Counter(paid)).most_common(1)[0][0])
    if paid:
        turn.pay_bank(paid)
        trace.step("paid", rule, nuts=paid)
