"""An agent that is one function in a file of its own."""

import inspect
from collections.abc import Sequence
from types import ModuleType
from typing import Any

from ..engine.language.chance import Chance
from ..engine.language.moves import Move
from ..errors import InputError

FORM = "def choose(game, s, moves, rng)"


def function_in(module: ModuleType) -> Any:
    """The one called `choose`, or else the last that the file defines."""
    own = {k: v for k, v in vars(module).items() if getattr(v, "__globals__", 0) is vars(module)}
    if not own:
        raise InputError(f"{module.__file__} needs `{FORM}`, or a class marked @agent")
    return own.get("choose", [*own.values()][-1])


def holder_of(function: Any) -> type:
    try:
        inspect.signature(function).bind(*range(4))
    except TypeError:
        place = f"{function.__code__.co_filename}, line {function.__code__.co_firstlineno}"
        raise InputError(f"{place}: an agent is written `{FORM}`") from None

    class Own:
        def choose(self, game: Any, s: Any, moves: Sequence[Move], rng: Chance) -> Move:
            return function(game, s, moves, rng)

    return Own
