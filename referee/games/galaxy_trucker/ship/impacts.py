"""Play meteors and cannon fire on a ship."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from referee.games import Result
from referee.games.galaxy_trucker.ship.damage import blasts, destroy
from referee.games.galaxy_trucker.ship.defences import is_stopped
from referee.games.galaxy_trucker.ship.flight import Flight
from referee.games.galaxy_trucker.ship.model import OPPOSITE, SMOOTH, UNKNOWN_SIDE, Side, Spot
from referee.games.galaxy_trucker.ship.report import report
from referee.games.galaxy_trucker.ship.shots import Projectile, Shot

# Asks the player whether a connector that the grid leaves out is open. It takes the component,
# the side struck, and how many components the meteor has already gone through.
IsOpen = Callable[[Spot, Side, int], bool]

_INVERTED: dict[Projectile, Projectile] = {
    "small_meteor": "large_meteor",
    "large_meteor": "small_meteor",
}


def volley(flight: Flight, shots: Sequence[Shot], exposed: Sequence[Spot] | None = None) -> Result:
    """Play the shots in order, and report. `exposed` are the components with an open connector."""

    def is_open(spot: Spot, side: Side, _: int) -> bool:
        if exposed is None:
            part = flight.names(spot)
            flight.trace.ask("exposed", "ask_struck", part=part, side=f"from_{side}")
        if spot not in exposed:
            flight.assume("unlisted_is_smooth")
        return spot in exposed

    flight.existing(exposed or [])
    for shot in shots:
        strike(flight, shot, is_open)
    return report(flight)


def strike(flight: Flight, shot: Shot, is_open: IsOpen, battery: Spot | None = None) -> None:
    trace = flight.trace
    trace.caveat("hits_from_base")
    if shot.projectile in _INVERTED and "meteoric_inversion" in flight.in_force:
        now = _INVERTED[shot.projectile]
        flight.apply("meteoric_inversion", "inverted", was=shot.projectile, now=now)
        shot = replace(shot, projectile=now)
    path = flight.ship.line(shot.side, shot.line)
    trace.step(
        "incoming" if path else "missed",
        projectile=shot.projectile,
        side=f"from_{shot.side}",
        lengthwise=shot.side in ("front", "rear"),
        line=shot.line,
        part=flight.names(*path[:1]),
    )
    if not path:
        if shot.rolled and "bad_luck" in flight.in_force:
            flight.apply("bad_luck", "may_roll_again", most=trace.number("bad_luck_rerolls"))
        return
    if _bounces(flight, shot, path[0], is_open, 0) or is_stopped(flight, shot, battery):
        return
    trace.step("part_destroyed", "base-hits", part=flight.names(path[0]))
    destroy(flight, path[:1] + _pierced(flight, shot, path, is_open))


def _pierced(flight: Flight, shot: Shot, path: list[Spot], is_open: IsOpen) -> list[Spot]:
    if "piercing_projectiles" not in flight.in_force:
        return []
    reach = path[: flight.trace.number("pierced_components")]
    pierced: list[Spot] = []
    for depth, spot in enumerate(reach[1:], 1):
        flight.apply("piercing_projectiles", "pierces", part=flight.names(spot))
        if _bounces(flight, shot, spot, is_open, depth):
            break
        flight.trace.step("part_destroyed", "piercing-projectiles", part=flight.names(spot))
        pierced.append(spot)
    if len(reach) > 1 and blasts(flight.ship, path[:1], flight.in_force):
        flight.trace.caveat("pierce_first")
    return pierced


def _bounces(flight: Flight, shot: Shot, spot: Spot, is_open: IsOpen, depth: int) -> bool:
    if shot.projectile != "small_meteor":
        return False
    parts = flight.ship.parts
    met = parts[spot].side(shot.side)
    if met == UNKNOWN_SIDE and (ahead := parts.get(flight.ship.beside(spot, shot.side))):
        met = ahead.side(OPPOSITE[shot.side])
    smooth = not is_open(spot, shot.side, depth) if met == UNKNOWN_SIDE else met == SMOOTH
    flight.trace.step("bounces" if smooth else "open_connector")
    return smooth
