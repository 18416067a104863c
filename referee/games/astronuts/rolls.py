"""Checkers for the rolls of a turn: for actions, in a fight, and among asteroids."""

from referee.games import Result
from referee.games.astronuts.pieces import Manoeuvre
from referee.rules import D6, Trace, checker


def actions_won(trace: Trace, declared: int, roll: int) -> int:
    return declared * trace.number("declaration_factor") if roll >= declared else roll


def bonus(trace: Trace, name: str, owned: bool) -> int:
    return trace.number(name) if owned else 0


def attack_total(trace: Trace, roll: int, power_laser: bool) -> int:
    laser = bonus(trace, "laser_bonus", power_laser)
    trace.step("laser" if laser else "strike", roll=roll, bonus=laser, total=roll + laser)
    return roll + laser


@checker(cites="declaration-met")
def actions(trace: Trace, declared: D6, roll: D6, extra_energy: bool = False) -> Result:
    won = actions_won(trace, declared, roll)
    if met := roll >= declared:
        factor = trace.number("declaration_factor")
        trace.step("declaration_met", declared=declared, roll=roll, factor=factor, won=won)
        if roll != declared:
            trace.caveat("declared_is_doubled")
    else:
        trace.step("declaration_missed", declared=declared, roll=roll)
    if extra := bonus(trace, "extra_energy_actions", extra_energy):
        trace.step("extra_energy", won=won, extra=extra, total=won + extra)
    rule = "declaration-met" if met else "declaration-missed"
    trace.verdict("actions_this_turn", rule, actions=won + extra)
    return {"actions": won + extra}


@checker(cites="attack")
def attack(
    trace: Trace,
    attacker_roll: D6,
    defender_roll: D6,
    power_laser: bool = False,
    mega_shield: bool = False,
) -> Result:
    strike = attack_total(trace, attacker_roll, power_laser)
    shield = bonus(trace, "shield_bonus", mega_shield)
    guard = defender_roll + shield
    trace.step("shield" if shield else "guard", roll=defender_roll, bonus=shield, total=guard)
    if strike == guard:
        trace.caveat("tie")
    verdict = "destroyed" if strike > guard else "tie" if strike == guard else "survives"
    trace.verdict(verdict, strike=strike, guard=guard)
    return {"destroyed": strike > guard}


@checker(cites="asteroids")
def asteroid(trace: Trace, manoeuvre: Manoeuvre, roll: D6) -> Result:
    needed = trace.number(f"asteroid_{manoeuvre}_roll")
    rule = f"asteroid-{manoeuvre}"
    trace.step(f"asteroid_{manoeuvre}", needed=needed)
    if roll < needed:
        trace.cite("asteroid-crash")
    trace.verdict("asteroid_passed" if roll >= needed else "crash", rule, roll=roll, needed=needed)
    return {"survives": roll >= needed}
