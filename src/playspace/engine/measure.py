"""What a game's measure is asked for. A measure is `name(game, task) -> DataFrame`."""

from collections.abc import Iterator
from dataclasses import dataclass

from .chance import Chance, streams
from .compiler.chance import SharedChance
from .design import Design
from .puzzle import Puzzle


@dataclass(frozen=True)
class Task:
    """One shard's share of a measure. The rows for a number must not depend on the others."""

    design: Design
    name: str
    seed: int
    numbers: range  # The samples to take here, out of range(total).
    total: int
    budget: int

    def challenges(self) -> Iterator[tuple[int, str, Chance]]:
        """For a puzzle: each number, the challenge that it has in every table, and a generator."""
        texts = Puzzle(self.design).generate(self.seed, self.numbers)
        rngs = map(SharedChance, streams(self.seed, f"measure {self.name}", self.numbers).tolist())
        return zip(self.numbers, texts, rngs, strict=True)
