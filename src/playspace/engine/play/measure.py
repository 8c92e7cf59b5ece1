"""What a game's measure is asked for. A measure is `name(game, task) -> DataFrame`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..agent import Agent
from ..compiler.chance import SharedChance
from ..design import Design
from ..language.chance import Chance, streams
from ..puzzles.puzzle import Puzzle
from .match import BATCH, Match


@dataclass(frozen=True)
class Task:
    """One shard's share of a measure. The rows for a number must not depend on the others."""

    design: Design
    name: str
    seed: int
    numbers: range  # The samples to take here, out of range(total).
    total: int
    budget: int

    def chances(self) -> Iterator[tuple[int, Chance]]:
        """Each number, with a random generator of its own."""
        rngs = map(SharedChance, streams(self.seed, f"measure {self.name}", self.numbers).tolist())
        return zip(self.numbers, rngs, strict=True)

    def challenges(self) -> Iterator[tuple[int, str, Chance]]:
        """For a puzzle: the same, and between them the challenge that every table has for it."""
        texts = Puzzle(self.design).generate(self.seed, self.numbers)
        return ((n, text, rng) for (n, rng), text in zip(self.chances(), texts, strict=True))

    def endings(self, agents: Sequence[type]) -> Iterator[tuple[int, Any]]:
        """For a game: each number, with the last state of that deal in each seating of `agents`.

        These are the games that a match of the same agents plays.
        """
        match = Match(self.design, [Agent(a.__name__.lower(), a) for a in agents], self.seed)
        games = range(self.numbers.start * len(agents), self.numbers.stop * len(agents))
        for start in range(0, len(games), BATCH):
            batch = games[start : start + BATCH]
            deals = [game // len(agents) for game in batch]
            yield from zip(deals, match.finals(batch), strict=True)
