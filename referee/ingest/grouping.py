"""Divide a sequence into groups of neighbours: words into spans, lines into rows, and so on."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import TypeVar

T = TypeVar("T")


def grouped(items: Iterable[T], joins: Callable[[list[T], T], object]) -> list[list[T]]:
    """Put each item in the group before it if `joins(group, item)`, or else in a new one."""
    groups: list[list[T]] = []
    for item in items:
        if not (groups and joins(groups[-1], item)):
            groups.append([])
        groups[-1].append(item)
    return groups


def cut_at(items: Sequence[T], starts: Iterable[int]) -> list[Sequence[T]]:
    """Cut a sequence before each of these indexes."""
    return [items[start:end] for start, end in pairwise([0, *starts, len(items)])]
