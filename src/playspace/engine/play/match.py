"""Play numbered games between agents, compiled or interpreted, and get their tables."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
import pyarrow as pa

from ...errors import InputError, roomily
from ...limits import DETAILED_GAMES
from ..agent import Agent
from ..design import Design
from ..language.chance import streams
from ..language.state import BaseState
from ..puzzles.puzzle import Puzzle, is_puzzle
from .batches import Batch, Log
from .interpreter import Interpreter
from .recorder import Recorder
from .watchdog import PATIENCE

if TYPE_CHECKING:
    from ..compiler.matches.referee import Referee

T = TypeVar("T")
BATCH = 2000  # Games that are held in memory at once.


@dataclass
class Match:
    """It owns its working space, so each thread needs its own."""

    design: Design
    agents: Sequence[Agent]
    seed: int = 0
    rotate: bool = True  # Each deal is played once with each agent in the first seat.
    interpret: bool = False
    patience: float = PATIENCE
    detailed: int = DETAILED_GAMES  # The first games, which get rows in `choices`.

    def __post_init__(self) -> None:
        if len(self.agents) != self.design.players:
            raise ValueError(f"expected {self.design.players} agents")
        self.recorder = Recorder(self.design, [agent.name for agent in self.agents], self.detailed)

    @property
    def trainings(self) -> list[dict[str, Any]]:
        """What training found, for each agent that had any."""
        return [*{agent.name: agent.training for agent in self.agents if agent.training}.values()]

    @property
    def steps(self) -> int:
        """The moves made so far, with those that agents only tried."""
        if self.interpret:
            return self.interpreter.pulse()
        return self.roomily(lambda: self.referee).game.pulse()

    @property
    def calls_python(self) -> bool:
        """Is an agent run as Python among compiled rules?"""
        from ..compiler.matches.proxies import Proxy

        return any(
            isinstance(seat.mind, Proxy) for seat in self.roomily(lambda: self.referee).seats
        )

    def play(self, numbers: range, record: bool = True) -> Iterator[dict[str, pa.Table]]:
        """Tables, a batch at a time. Without `record`, only `games` and `events` have rows."""
        while numbers:
            batch = self.batch(numbers[:BATCH])
            log = self._log(batch, record)
            yield self.recorder.tables(batch, log)
            numbers = numbers[len(log.games) :]

    def finals(self, numbers: range) -> list[BaseState]:
        """The states in which games end."""
        batch = self.batch(numbers)
        if not self.interpret:
            self._log(batch, record=False, keeps=True)
            return self.referee.finals(len(numbers))
        return self._interpreted(batch, False)[1]

    def batch(self, numbers: range) -> Batch:
        """A match has its own deals, which all designs and seat rotations share."""
        games, seats = np.arange(numbers.start, numbers.stop), np.arange(self.design.players)
        deals, shifts = np.divmod(games, len(seats) if self.rotate else 1)
        match = ",".join(agent.name for agent in self.agents)
        agent_seeds = [streams(self.seed, f"seat {seat} {match}", games) for seat in seats]
        entrants = (seats - shifts[:, None]) % len(seats)
        chance_seeds = streams(self.seed, f"dice {match}", deals)
        return Batch(games, deals, entrants, chance_seeds, np.stack(agent_seeds, axis=1))

    def openings(self, batch: Batch) -> list[BaseState]:
        """States before `start`. A puzzle's deal is its challenge of the same number."""
        if not is_puzzle(self.design.game):
            return [self.design.blank() for _ in batch.deals]
        return [*map(self.design.parse, Puzzle(self.design).generate(self.seed, batch.deals))]

    @cached_property
    def interpreter(self) -> Interpreter:
        return Interpreter(self.design, self.agents)

    @cached_property
    def referee(self) -> "Referee":
        from ..compiler.matches.referee import Referee

        return Referee(self.design, self.agents)

    def play_compiled(
        self, batch: Batch, record: bool, patience: float, keeps: bool = False
    ) -> Log:
        """An error in the rules is raised as it is, and `referee.row` is the game that had it."""
        openings = self.openings(batch) if is_puzzle(self.design.game) else []
        return self.roomily(lambda: self.referee.play(batch, openings, record, patience, keeps))

    def roomily(self, work: Callable[[], T]) -> T:
        """If compiled code runs out of room, all that holds some is made again."""

        def forget() -> None:
            vars(self).pop("referee", None)
            vars(self).pop("interpreter", None)

        return roomily(work, forget)

    def _interpreted(self, batch: Batch, record: bool) -> tuple[Log, list[BaseState]]:
        def play() -> tuple[Log, list[BaseState]]:
            states = self.openings(batch)
            return self.interpreter.play(batch, states, record, self.patience), states

        return self.roomily(play)

    def _log(self, batch: Batch, record: bool, keeps: bool = False) -> Log:
        if self.interpret:
            return self._interpreted(batch, record)[0]
        try:
            return self.play_compiled(batch, record, self.patience, keeps)
        except InputError:
            raise
        except Exception as error:
            # Compiled code knows no lines, so Python plays the same game to find the author's.
            failed = batch.part(slice(self.referee.row, self.referee.row + 1))
            self._interpreted(failed, record)
            raise InputError(f"game {failed.numbers[0]}: {error}") from error
