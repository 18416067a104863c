"""A cold answer beside a Python that only imports typer and rich, a warm one, and a reply."""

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

EVENING = {
    "astronuts": """players Ann, Bob and me | I have the laser | Bob has the shield
        | I declare 4 and roll 6 | move 2 | no wait, 3 | how many actions do I have left?
        | can I still buy the shield? | I attack Bob, 5 against 4 | and without the laser?
        | can I save actions for my next turn? | end turn""",
    "risk-2210": """joueurs Léa, Tom et moi | j'ai 14 territoires, Léa 17, Tom 11 | j'ai 9 énergies
        | je reçois combien ? | et avec l'Afrique ? | j'achète une station | 6 5 2 contre 5 5
        | pardon, il a fait 5 et 3 | qui a le plus de territoires ? | comment on fortifie ?
        | 21 territoires, puis j'achète 2 commandants, il me reste combien d'énergie ?""",
}


def warm(name: str, times: list[float]) -> None:
    cuts = quantiles((1000 * each for each in times), n=20)
    print(f"{name}: median {cuts[9]:.1f} ms, 95% under {cuts[18]:.1f} ms ({len(times)})")


def replies(referee: Referee) -> list[float]:
    """The time of each line at the table, with the saving of the sitting."""
    times = []
    for game, lines in [*EVENING.items()] * 10:
        sitting = referee.table(game, new=True, seed=1)
        for line in lines.split("|"):
            started = time.perf_counter()
            sitting.say(line.strip())
            times.append(time.perf_counter() - started)
    return times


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
            times.append(time.perf_counter() - started)
        warm("Warm answers", times)
        warm("Replies at the table", replies(referee))


if __name__ == "__main__":
    main(*sys.argv[1:])
