"""A ship during one card: the Rough Road cards in force, and all that it has lost so far."""

from collections.abc import Sequence

from msgspec.structs import replace

from referee.games.galaxy_trucker.ship.drawing import part_names
from referee.games.galaxy_trucker.ship.model import Part, Ship, Spot
from referee.games.galaxy_trucker.terms import InForce, RoughRoad, rule_of
from referee.rules import Trace


class Flight:
    def __init__(
        self,
        trace: Trace,
        ship: Ship,
        in_force: InForce = (),
        keep: Sequence[Spot] | None = None,
        dead_column: int | None = None,
    ) -> None:
        trace.assume("in_force")
        self.trace = trace
        self.before, self.ship = ship, ship.copy()
        self.in_force = list(dict.fromkeys(in_force))
        if dead_column and "dead_zone" not in in_force:
            self.in_force.append("dead_zone")
        for card in self.in_force:  # so that they come before the base rules
            trace.cite(rule_of(card))
        self.applied: list[RoughRoad] = []
        self.keep = self.existing(keep or [])
        self.dead_column = dead_column
        self.destroyed: list[Spot] = []
        self.fallen: list[Spot] = []
        self.handed_over: list[Spot] = []  # among the fallen
        self.crew_lost = 0
        self.cells_spent = 0
        self._assumed: set[str] = set()

    def existing(self, spots: Sequence[Spot]) -> list[Spot]:
        """The same squares, once checked that each holds a component."""
        for spot in spots:
            if spot not in self.before.parts:
                self.trace.impossible("nothing_there", spot=str(spot))
        return list(spots)

    def names(self, *spots: Spot) -> list[str]:
        known = replace(self.ship, parts=self.before.parts | self.ship.parts)
        return part_names(self.trace, known, spots)

    def apply(self, card: RoughRoad, saying: str, /, **values: object) -> None:
        """Add a step that a card in force causes, and record that the card applied."""
        self.applied.append(card)
        self.trace.step(saying, rule_of(card), **values)

    def assume(self, saying: str, /, **values: object) -> None:
        """State, once, what is assumed for a detail that was not typed."""
        if (text := self.trace.say(saying, **values)) not in self._assumed:
            self._assumed.add(text)
            self.trace.step("assumed", assumption=text)

    def crew_in(self, cabin: Part) -> int:
        if cabin.colour:
            return 1
        if cabin.load is not None:
            return cabin.load
        humans = self.trace.number("humans_per_cabin")
        self.assume("full_cabin", humans=humans)
        return humans

    def working(self, spots: Sequence[Spot]) -> list[Spot]:
        """Those of these components that the Dead Zone leaves in working order."""
        if not spots or "dead_zone" not in self.in_force:
            return list(spots)
        if self.dead_column is None:
            self.trace.need("dead_column")
        if dead := [spot for spot in spots if spot.column == self.dead_column]:
            self.apply("dead_zone", "dead_parts", parts=self.names(*dead))
        return [spot for spot in spots if spot not in dead]

    def energy_cost(self, uses: int) -> int:
        each = self.trace.number("cells_per_use")
        if uses and "costly_energy" in self.in_force:
            each += self.trace.number("energy_surcharge")
            self.apply("costly_energy", "costlier", cells=each)
            self.trace.caveat("costly_energy_sideways")
        return uses * each

    def note_unused_cards(self) -> None:
        for card in self.in_force:
            if card not in self.applied and rule_of(card) != self.trace.rules[0]:
                self.trace.step("idle_card", rule_of(card), card=card)

    def deciding_rule(self, otherwise: str) -> str:
        """The rule of the first card in force that changed anything, or `otherwise`."""
        return rule_of(self.applied[0]) if self.applied else otherwise
