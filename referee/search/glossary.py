"""Board-game words of like meaning, in French and English."""

import tomllib
from collections import defaultdict
from functools import cache

from referee.shipped import INDEXES
from referee.text.terms import stems
from referee.text.words import words


@cache
def _groups() -> dict[str, list[list[str]]]:
    by_stem = defaultdict(list)
    for line in tomllib.loads((INDEXES / "glossary.toml").read_text("utf-8"))["alike"]:
        group = words(line)
        for stem in {stem for word in group for stem in stems(word)}:
            by_stem[stem].append(group)
    return by_stem


def alike(word: str) -> set[str]:
    """The folded words that mean much the same as this one."""
    return {each for stem in stems(word) for group in _groups().get(stem, ()) for each in group}
