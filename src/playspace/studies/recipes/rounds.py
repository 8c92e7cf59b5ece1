"""What a recipe yields, and what it gets back."""

from collections.abc import Callable, Collection, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import pandas as pd

from ...errors import DamagedFile, InputError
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
    """A fault that a round meets is raised in the recipe, which may have expected it."""
    try:
        asked = next(recipe)
        while True:
            try:
                results = carry_out(asked)
            except DamagedFile:  # It is no fault of the design.
                raise
            except InputError as failure:
                asked = recipe.throw(failure)
            else:
                asked = recipe.send(results)
    except StopIteration as end:
        return end.value
