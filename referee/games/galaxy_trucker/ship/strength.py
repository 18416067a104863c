"""Engine and cannon strength, counted on a grid."""

from fractions import Fraction

from referee.games.galaxy_trucker.ship.flight import Flight
from referee.games.galaxy_trucker.ship.model import SMOOTH, SOME_CONNECTOR, UNKNOWN_SIDE, Ship, Spot
from referee.rules import Trace

Joint = tuple[Spot, Spot]


def engines(flight: Flight, doubles: int) -> int:
    trace, ship = flight.trace, flight.ship
    working = flight.working(ship.spots("engine"))
    if forward := [spot for spot in working if ship.aim(spot) == "front"]:
        flight.apply("somersault", "forward_engines", parts=flight.names(*forward))
    values = {spot: Fraction(1) for spot in working if spot not in forward}
    strength = int(_total(flight, "engines", values, doubles, "orange"))
    if "defective_connectors" not in flight.in_force:
        return strength
    flight.applied.append("defective_connectors")
    sure, possible = defective_joints(ship)
    if possible:
        flight.assume("untold_joints_are_sound", joints=len(possible))
    return minus_defective_joints(trace, strength, len(sure))


def cannons(flight: Flight, doubles: int) -> Fraction:
    ship = flight.ship
    working = flight.working(ship.spots("cannon"))
    if any(not ship.parts[spot].facing for spot in working):
        flight.assume("cannons_face_front")
    values = {spot: Fraction(1, 1 if ship.aim(spot) == "front" else 2) for spot in working}
    return _total(flight, "cannons", values, doubles, "purple")


def _total(
    flight: Flight, what: str, values: dict[Spot, Fraction], doubles: int, alien: str
) -> Fraction:
    """Add up the singles, the best placed `doubles`, and the alien's bonus."""
    trace, parts = flight.trace, flight.ship.parts
    terms = [value for spot, value in values.items() if not parts[spot].double]
    ready = sorted((value for spot, value in values.items() if parts[spot].double), reverse=True)
    if doubles > len(ready):
        trace.impossible("too_few_doubles", doubles=doubles, drawn=len(ready))
    terms += [value * trace.number("double_strength") for value in ready[:doubles]]
    total = sum(terms, Fraction())
    trace.step(f"{what}_counted", terms=terms, total=total)
    if total and _has_alien(flight, alien):
        bonus = trace.number("alien_bonus")
        total += bonus
        trace.step("alien_helps", colour=alien, bonus=bonus, total=total)
    return total


def _has_alien(flight: Flight, colour: str) -> bool:
    """The Dead Zone may stop its cabin or its life support. Support that is not drawn works."""
    ship = flight.ship
    cabins = flight.working([s for s in ship.spots("cabin") if ship.parts[s].colour == colour])
    return any(not each or flight.working(each) for each in map(ship.life_support_of, cabins))


def defective_joints(ship: Ship) -> tuple[list[Joint], list[Joint]]:
    """Joints of a universal connector with another sort, and those that may be."""
    sure, possible = [], []
    for spot in ship.spots():
        for other, met in ship.contacts(spot):
            if other < spot or SMOOTH in met:
                continue
            if met & {UNKNOWN_SIDE, SOME_CONNECTOR}:
                possible.append((spot, other))
            elif "u" in met and len(met) > 1:
                sure.append((spot, other))
    return sure, possible


def minus_defective_joints(trace: Trace, engines: int, joints: int) -> int:
    rate = trace.number("defective_joint_penalty")
    strength = max(engines - joints * rate, 0)
    trace.step("defective", joints=joints, rate=rate, engines=engines, strength=strength)
    return strength
