"""The unit of work: some of the numbered puzzles, games or samples of one design."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from ..errors import located
from ..limits import MOST_SAMPLES
from ..tables.labels import label
from ..tables.schemas import PLAYED

Values = dict[str, Any]  # A design: the parameters that are set, each with its type.
SHARD = 500  # The samples of a recipe's job, at the least.


@dataclass(frozen=True)
class Piece:
    stage: ClassVar[str]
    tables: ClassVar[tuple[str, ...]]  # That it writes.
    parts: ClassVar[tuple[str, ...]]  # Of a game: those that it runs besides the rules.
    design: Values
    start: int
    stop: int

    @property
    def numbers(self) -> range:
        return range(self.start, self.stop)

    @property
    def label(self) -> str:
        return label(self.design)

    @property
    def doer(self) -> str:
        """The solver, the line-up or the measure."""
        return self.stage

    def between(self, start: int, stop: int) -> Self:
        return replace(self, start=start, stop=stop)

    def slice(self, index: int, count: int) -> Self:
        start, size = self.start, self.stop - self.start
        return self.between(start + size * index // count, start + size * (index + 1) // count)

    def blamed(self, seed: int) -> AbstractContextManager[None]:
        """A context in which errors name this piece."""
        return located(f"{self.label or 'the default design'}, seed {seed}")


@dataclass(frozen=True)
class Challenges(Piece):
    stage, tables, parts = "generate", ("challenges",), ("generator",)


@dataclass(frozen=True)
class Attempts(Piece):
    stage, tables, parts = "solve", ("attempts",), ("solver",)
    solver: str
    budget: int

    @property
    def doer(self) -> str:
        return self.solver


@dataclass(frozen=True)
class Games(Piece):
    """One with no games only has its agents trained."""

    stage, tables, parts = "simulate", PLAYED, ("generator",)
    agents: tuple[str, ...]  # One for each seat.
    rotate: bool = True  # Each deal is played once with each agent in the first seat.
    recorded: int = MOST_SAMPLES  # Games before this number have rows for their moves,
    detailed: int = 0  # and those before this one for their choices too.
    parent: Values | None = None  # A design whose experts this one's may start from.
    shard: int = SHARD  # Games that are quick may have more in a job.

    @property
    def doer(self) -> str:
        return ",".join(self.agents)


@dataclass(frozen=True)
class Denials(Games):
    """Its agent, which is `adaptable`, plays itself under random bans."""

    stage, tables = "deny", ("denials",)  # type: ignore[assignment]
    size: int = 1  # Games of each sample.


@dataclass(frozen=True)
class Samples(Piece):
    stage, tables, parts = "measure", ("rows",), ("generator", "solver", "measures")
    measure: str
    budget: int
    total: int  # In all shards.

    @property
    def doer(self) -> str:
        return self.measure
