"""Expand text-message spelling and glued elisions into ordinary words."""

from functools import cache

import tomli

from referee.shipped import INDEXES


@cache
def _spellings() -> dict[str, list[str]]:
    lists = tomli.loads((INDEXES / "chat.toml").read_text("utf-8"))
    spellings = {
        small + word: [small, word]
        for glued in lists["glued"]
        for small in glued["small"].split()
        for word in glued["before"].split()
    }
    for word in lists["whole"].split():
        spellings.pop(word, None)
    for line in lists["short"].strip().split("\n"):
        for item in line.split(";"):
            typed, meant = item.split("=")
            spellings |= dict.fromkeys(typed.split(), meant.split())
    return spellings


def spelt_out(word: str) -> list[str]:
    """The ordinary words behind a folded one: "jai" is "j" and "ai". Most stay as they are."""
    return list(_spellings().get(word, (word,)))
