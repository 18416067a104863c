"""A cold answer beside a Python that only imports typer and rich, and a warm one."""

import sys
import tempfile
import time
from pathlib import Path
from statistics import quantiles

from benchmarks.timing import REFEREE, report, side_by_side
from referee import Referee
from referee.games import built_in
from training.examples import examples

IMPORTS = "import typer, rich.console, rich.table, rich.panel, rich.markdown"
ORCHARD = Path(__file__).parents[1] / "tests" / "samples" / "orchard.md"
COLD = {
    "a ruling, game named": ["astronuts, I attack with a 5 and the laser, she rolls 6"],
    "a ruling, game not named": ["j'ai fait 3 puis 4 au tableau du destin"],
    "a ruling in the largest game": ["speed trap, I have 7, the slowest 3", "-g", "galaxy-trucker"],
    "a derived ruling": ["4 pear trees and 3 beehives, how many points?", "-g", "orchard"],
    "a look-up": ["can I keep an action for my next turn?", "-g", "astronuts"],
}


def main(rulebooks: str | None = None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        referee = Referee(home)
        referee.ingest(ORCHARD)
        if rulebooks:
            referee.ingest(rulebooks)
        print("Cold answers")
        commands = {name: (home, [REFEREE, "ask", *words]) for name, words in COLD.items()}
        imports = {"imports alone": (home, [sys.executable, "-c", IMPORTS])}
        report(side_by_side(imports | commands, rounds=60))  # fewer are lost in the noise

        times = []
        for example in [each for each in examples() if each.game in built_in()][::10]:
            started = time.perf_counter()
            referee.ask(example.question, example.game)
            times.append(1000 * (time.perf_counter() - started))
        cuts = quantiles(times, n=20)
        print(f"Warm answers: median {cuts[9]:.1f} ms, 95% under {cuts[18]:.1f} ms ({len(times)})")


if __name__ == "__main__":
    main(*sys.argv[1:])
