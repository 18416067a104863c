"""Apply a Fate entry, its follow-up die and its choice to the state of the turn."""

from referee.games.astronuts.fate import Fate, fate
from referee.games.astronuts.fate_table import GIFTS, SHIP_BREAKDOWNS, effect_of, entry_of, rule_of
from referee.games.astronuts.pieces import COLOURS, Colour
from referee.games.astronuts.turn.state import Move, Ship, Turn, Visit, refuse
from referee.rules import Trace


def roll_fate(trace: Trace, turn: Turn, move: Move) -> None:
    entry = entry_of(move.numbers)
    turn.ship.visit = Visit(entry)
    _apply(trace, turn, _resolve(trace, turn, entry))


def follow_up(trace: Trace, turn: Turn, move: Move) -> None:
    assert turn.ship.visit and turn.ship.visit.fate
    outcome = _resolve(trace, turn, turn.ship.visit.fate, roll=move.numbers[0])
    turn.waiting = None
    if outcome.passed:
        return
    if outcome.effect.kind == "ship_test":
        turn.ship.stopped_by = rule_of(outcome.entry)
    else:
        turn.colonies_founded -= 1
        turn.ship.visit.colonies -= 1


def choose(trace: Trace, turn: Turn, move: Move) -> None:
    assert turn.choosing
    entry, colours = turn.choosing, move.colours
    kind, rule = effect_of(trace, entry).kind, rule_of(entry)
    if kind == "any_gift":
        entry = entry_of(move.numbers)
        if entry not in GIFTS:
            refuse(trace, "choose_gift", rule)
        _apply(trace, turn, _resolve(trace, turn, entry))
        return
    given: list[Colour] = []
    if kind == "swap":
        if len(colours) % 2:
            refuse(trace, "swap_in_pairs", rule)
        given, colours = colours[: len(colours) // 2], colours[len(colours) // 2 :]
        turn.require_nuts(trace, given, rule)
    if kind == "technology" and set(colours) & set(turn.technologies):
        refuse(trace, "owned_already", rule)
    outcome = _resolve(trace, turn, entry, colours=colours)
    turn.pay_bank(given[: len(outcome.nuts)])
    _apply(trace, turn, outcome)


def _resolve(
    trace: Trace,
    turn: Turn,
    entry: str,
    roll: int | None = None,
    colours: list[Colour] | None = None,
) -> Fate:
    first, second = map(int, entry.split("-"))
    outcome = fate(trace, first, second, roll, colours, bank=turn.bank)
    turn.mark_outcome(trace)
    return outcome


def _apply(trace: Trace, turn: Turn, outcome: Fate) -> None:
    effect, rule = outcome.effect, rule_of(outcome.entry)
    turn.take_from_bank(outcome.nuts)
    turn.waiting, turn.choosing = ("choose", outcome.entry) if outcome.options else (None, None)
    match effect.kind:
        case "ship_lost":
            turn.ship.lose(rule)
            if not turn.fleet:
                trace.step("start_again")
                turn.ships.append(Ship(Visit()))
        case "turn_lost":
            turn.actions = 0
            turn.bans.append(outcome.entry)
        case "forbids" if outcome.entry in SHIP_BREAKDOWNS:
            turn.ship.breakdowns.append(outcome.entry)
        case "forbids":
            turn.bans.append(outcome.entry)
        case "ship_test":
            turn.waiting = "roll"
        case "lose_actions":
            turn.actions = max(0, turn.actions - effect.amount)
        case "gain_actions":
            turn.actions += effect.amount
        case "technology" if outcome.technology:
            turn.technologies.append(outcome.technology)
        case "technology" if set(turn.technologies) == set(COLOURS):
            turn.waiting = turn.choosing = None
            trace.step("owns_them_all", rule)
            turn.mark_outcome(trace)
        case "colony_elsewhere":
            turn.colonies_founded += 1
        case "teleport":
            trace.caveat("no_second_landing")
            turn.ship.visit = Visit()
        case "new_ship" if turn.fleet < trace.number("ships"):
            turn.ships.append(Ship(Visit()))
        case "new_ship":
            trace.step("fleet_complete", fleet=turn.fleet)
            turn.mark_outcome(trace)
