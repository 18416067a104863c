"""Cards about energy, engines and cannons."""

from fractions import Fraction

from referee.games.galaxy_trucker.terms import Result, plain
from referee.rules import Count, Trace, checker


@checker(cites="electrical-test")
def electrical_test(trace: Trace, consumers: Count, cells: Count) -> Result:
    each = trace.number("tested_per_cell")
    needed = -(-consumers // each)
    paid = min(needed, cells)
    lost = max(consumers - paid * each, 0)
    trace.step("testing", each=each, consumers=consumers, needed=needed, cells=cells)
    trace.verdict("untested" if lost else "all_tested", paid=paid, lost=lost)
    return {"cells_paid": paid, "components_lost": lost}


@checker(cites="defective-connectors")
def defective_connectors(trace: Trace, engines: Count, joints: Count) -> Result:
    rate = trace.number("defective_joint_penalty")
    strength = max(engines - joints * rate, 0)
    trace.step("defective", joints=joints, rate=rate, engines=engines, strength=strength)
    trace.verdict("engine_strength", strength=strength)
    return {"strength": strength}


@checker(cites="ambush")
def ambush(trace: Trace, front: Count, side_or_rear: Count) -> Result:
    divisor = trace.number("ambush_front_divisor")
    halved = Fraction(front, divisor)
    trace.step("ambush_count", front=front, divisor=divisor, halved=halved, others=side_or_rear)
    trace.caveat("ambush_icons")
    trace.verdict("ambush_strength", strength=halved + side_or_rear)
    return {"strength": plain(halved + side_or_rear)}


@checker(cites="stiff-competition")
def stiff_competition(trace: Trace, stronger_behind: Count) -> Result:
    shots = stronger_behind * trace.number("shots_per_rival")
    trace.verdict("rivals_fire" if shots else "no_rivals", shots=shots)
    return {"shots": shots}
