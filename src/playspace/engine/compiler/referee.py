"""Play batches of games in compiled code."""

from collections.abc import Sequence

import numpy as np

from ..agent import Agent
from ..blame import blaming
from ..design import Design
from ..log import GAME, Batch, Log
from ..state import BaseState
from ..watchdog import watching
from .chance import SharedChance
from .loop import Ledger, Table, play_games
from .objects import CompiledDesign
from .refusals import compiling
from .seats import ENTRANT, entrant


class Referee:
    def __init__(self, design: Design, agents: Sequence[Agent]) -> None:
        with blaming(), compiling():
            self.game = game = CompiledDesign(design)
            self.minds = [game.mind(agent) for agent in agents]
            guess, dice, whims = game.states(1), SharedChance(), SharedChance(count=design.players)
            entrants = np.array([entrant(mind, game, guess, dice) for mind in self.minds], ENTRANT)
        self.table = Table(game.states(0), guess, dice, whims, entrants)
        self.ledger = Ledger.sized(0, record=False)

    def play(
        self, batch: Batch, openings: Sequence[BaseState] | None, record: bool, patience: float
    ) -> Log:
        """Play as many games of a batch as one log can hold, and at least one."""
        results = np.zeros(len(batch.numbers), GAME)
        self.table = self.table._replace(states=self.game.states(len(results), openings or ()))
        self.ledger = ledger = Ledger.sized(self.game.design.move_limit, record)
        with compiling(), watching(self.game.records["_pulse"].item, patience, compiled=True):
            played = play_games(self.game, self.table, batch, results, ledger)
        tally = ledger.tally[0]
        moves, offered = ledger.moves[: tally["moves"]], ledger.offered[: tally["offered"]]
        return Log(results[:played], moves, offered, self.game.program.parts)

    @property
    def row(self) -> int:
        """The game that was begun last: after an exception, the one that raised it."""
        return int(self.ledger.tally["row"][0])

    def finals(self, count: int) -> list[BaseState]:
        """How the first games of the last batch ended."""
        return [*map(self.game.decode, self.table.states.records[:count])]
