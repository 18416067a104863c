"""A checker is a function whose signature declares its inputs."""

import inspect
from collections.abc import Callable
from typing import Concatenate, Generic, ParamSpec, TypeVar

from referee.rules.inputs import Input, kind_of
from referee.rules.trace import Trace

P = ParamSpec("P")
R = TypeVar("R")


class Checker(Generic[P, R]):
    def __init__(
        self, id: str, cites: str, inputs: list[Input], decide: Callable[Concatenate[Trace, P], R]
    ) -> None:
        self.id = id
        self.cites = cites
        self.inputs = {input.name: input for input in inputs}
        self.decide = decide

    def __call__(self, trace: Trace, /, *args: P.args, **kwargs: P.kwargs) -> R:
        """Rule as a part of another checker, whose own inputs this one cannot set aside."""
        set_aside = set(trace.set_aside)
        try:
            return self.decide(trace, *args, **kwargs)
        finally:
            trace.set_aside = set_aside


def checker(cites: str) -> Callable[[Callable[Concatenate[Trace, P], R]], Checker[P, R]]:
    """Declare a checker. `cites` is the rule that it applies, unless its verdict names another."""

    def declare(decide: Callable[Concatenate[Trace, P], R]) -> Checker[P, R]:
        _, *parameters = inspect.signature(decide).parameters.values()
        return Checker(decide.__name__, cites, [_input(each) for each in parameters], decide)

    return declare


def _input(parameter: inspect.Parameter) -> Input:
    required = parameter.default is parameter.empty
    default = None if required else parameter.default
    return Input(parameter.name, kind_of(parameter.annotation), required, default)
