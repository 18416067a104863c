"""Write docs/checkers.md from the checkers' declarations."""

from pathlib import Path

from referee import Referee
from referee.games import built_in

PAGE = Path(__file__).parent.parent / "docs" / "checkers.md"
HEAD = """# Checkers

<!-- Made by scripts/checker_table.py. Edit the declarations, not this page. -->

Run one with `referee rule GAME.CHECKER name=value…`; with no inputs, it shows each one's range.
Inputs in brackets are optional, and a ruling lists the defaults that it relied on. Lists are
`6,4,1`, and `name=@file` reads a value from a file. A `ship` is typed as in [Ships](ships.md).
With `--json`, what was computed is in `ruling.result`.
"""


def page() -> str:
    lines = [HEAD]
    for game in built_in().values():
        lines += [f"## {game.digest.names.name} (`{game.id}`)", ""]
        lines += ["| checker | rules on | inputs |", "|---|---|---|"]
        for checker in Referee().checkers(game.id):
            id = checker.id.split(".")[1]
            inputs = [each.name if each.required else f"[{each.name}]" for each in checker.inputs]
            lines.append(f"| `{id}` | {checker.title} | {', '.join(inputs)} |")
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
