"""The one kind of checker, and the decorator that declares a built-in one from a function."""

import inspect
from collections.abc import Callable
from typing import Concatenate, Generic, ParamSpec, TypeVar

from referee.rules.digest import Declaration
from referee.rules.inputs import Input, kind_of
from referee.rules.ruling import Origin
from referee.rules.trace import Trace

P = ParamSpec("P")
R = TypeVar("R")


class Checker(Declaration, Generic[P, R], frozen=True, kw_only=True):
    """Computes one kind of ruling. Only `origin` tells who made it."""

    origin: Origin
    inputs: dict[str, Input]
    decide: Callable[Concatenate[Trace, P], R]  # records its steps and verdict on the trace
    cites: str = ""  # the rule that it applies, unless it picks a passage for each ruling
    is_listed: Callable[[], bool] = lambda: True  # False while it has nothing to rule on

    def __call__(self, trace: Trace, /, *args: P.args, **kwargs: P.kwargs) -> R:
        """Run as a step of another checker. What it ignores or assumes has no effect there."""
        ignored = set(trace.ignored)
        try:
            return self.decide(trace, *args, **kwargs)
        finally:
            trace.ignored = ignored


def checker(cites: str) -> Callable[[Callable[Concatenate[Trace, P], R]], Checker[P, R]]:
    """Declare a built-in checker, whose inputs are the function's parameters.

    `cites` is the rule that it applies. Its labels and words are in `corpus/<game>/`, and the
    `Game` adds them when it loads the checker.
    """

    def declare(decide: Callable[Concatenate[Trace, P], R]) -> Checker[P, R]:
        _, *parameters = inspect.signature(decide).parameters.values()
        inputs = {each.name: _input(each) for each in parameters}
        return Checker(
            id=decide.__name__, origin="built_in", inputs=inputs, decide=decide, cites=cites
        )

    return declare


def _input(parameter: inspect.Parameter) -> Input:
    required = parameter.default is parameter.empty
    default = None if required else parameter.default
    return Input(parameter.name, kind_of(parameter.annotation), required, default)
