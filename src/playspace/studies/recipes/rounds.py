"""What a recipe yields, and what it gets back."""

from collections.abc import Callable, Collection, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import pandas as pd

from ...tables.reading import Tables
from ..pieces import Piece

T = TypeVar("T")


@dataclass(frozen=True)
class Round:
    """Work that is finished costs nothing, so a round may ask for it again."""

    pieces: Sequence[Piece]
    seed: int
    metrics: Sequence[str] = ()
    title: str = ""
    # For `--estimate`: work like that of the rounds to come, and how many times over.
    later: Sequence[tuple[Piece, int]] = ()


@dataclass(frozen=True)
class Results:
    estimates: pd.DataFrame
    tables: Tables
    reused: Collection[str] = ()  # The designs whose work was all finished before.
    trained: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # By design and agent.


Recipe = Generator[Round, Results, T]


def followed(recipe: Recipe[T], carry_out: Callable[[Round], Results]) -> T:
    results: Any = None
    while True:
        try:
            asked = recipe.send(results)
        except StopIteration as end:
            return end.value
        results = carry_out(asked)
