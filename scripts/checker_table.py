"""Write docs/checkers.md from the checkers' declarations."""

from pathlib import Path

from referee.games import built_in

PAGE = Path(__file__).parent.parent / "docs" / "checkers.md"
HEAD = """# Checkers

<!-- Made by scripts/checker_table.py. Edit the declarations, not this page. -->

Run one with `referee rule GAME.CHECKER name=value…`; with no inputs, it shows each one's range.
Inputs in brackets are optional, and a ruling lists the defaults that it relied on. Lists are
`6,4,1`, and `name=@file` reads a value from a file. A `ship` is typed as in [Ships](ships.md).
With `--json`, what was computed is in `ruling.result`.

This page lists the built-in checkers. `referee rule GAME` also lists those from your library, which
are run in the same way. A checker and its rulings have an `origin`:

| `origin` | made by |
|---|---|
| `built_in` | us, as code |
| `own` | you, as [a small file](your-own-checker.md) |
| `derived` | ingest: [rules with numbers](derived-checkers.md), [dice tables](dice-tables.md) |
"""


def page() -> str:
    lines = [HEAD]
    for game in built_in().values():
        lines += [f"## {game.digest.names.name} (`{game.id}`)", ""]
        lines += ["| checker | rules on | inputs |", "|---|---|---|"]
        for checker in game.listed:
            inputs = [
                name if each.required else f"[{name}]" for name, each in checker.inputs.items()
            ]
            lines.append(f"| `{checker.id}` | {checker.labels.title.en} | {', '.join(inputs)} |")
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
