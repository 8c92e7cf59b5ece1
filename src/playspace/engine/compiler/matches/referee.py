"""Play batches of games in compiled code."""

import warnings
from collections.abc import Sequence

import numpy as np

from ....errors import Advice, InputError
from ...agent import Agent
from ...design import Design
from ...language.notes import note_field
from ...language.state import BaseState
from ...loading.blame import blaming
from ...play.batches import GAME, Batch, Log
from ...play.watchdog import watching
from ..refusals import compiling
from ..values.chance import SharedChance
from ..values.structs import Block
from .loop import MoveLog, Table, play_games
from .objects import CompiledDesign
from .proxies import Proxy
from .seats import ENTRANT, Seat, seat_of
from .simulator import Simulator


class Referee:
    def __init__(self, design: Design, agents: Sequence[Agent]) -> None:
        with blaming(), compiling():
            self.game = game = CompiledDesign(design)
            guess, agent_rngs = game.states(1), SharedChance(count=design.players)
            self.seats = [seat_for(agent, game, guess, agent_rngs) for agent in agents]
        entrants = np.array([seat.entrant for seat in self.seats], ENTRANT)
        self.table = Table(game.states(0), guess, SharedChance(), agent_rngs, entrants)
        self.log = MoveLog.sized(0, record=False)

    def play(
        self, batch: Batch, openings: Sequence[BaseState] | None, record: bool, patience: float
    ) -> Log:
        """Play as many games of a batch as one log can hold, and at least one."""
        results = np.zeros(len(batch.numbers), GAME)
        self.table = self.table._replace(states=self.game.states(len(results), openings or ()))
        self.log = log = MoveLog.sized(self.game.design.move_limit, record)
        try:
            with compiling(), watching(self.game.records["_pulse"].item, patience, compiled=True):
                played = play_games(self.game, self.table, batch, results, log)
        except ValueError:
            for mind, *_ in self.seats:
                if isinstance(mind, Proxy) and mind.error:
                    with blaming(f"{mind.agent.name}, game {batch.numbers[self.row]}"):
                        raise mind.error from None
            raise
        tally = log.tally[0]
        moves, offered = log.moves[: tally["moves"]], log.offered[: tally["offered"]]
        finals, events = self.table.states.records[:played], self.game.design.game.events
        notes = {event: finals[note_field(event)] for event in events}
        return Log(results[:played], moves, offered, self.game.program.parts, notes)

    @property
    def row(self) -> int:
        """The game that was begun last: after an exception, the one that raised it."""
        return int(self.log.tally["row"][0])

    def finals(self, count: int) -> list[BaseState]:
        """How the first games of the last batch ended."""
        return [*map(self.game.decode, self.table.states.records[:count])]


def seat_for(agent: Agent, game: CompiledDesign, guess: Block, agent_rngs: SharedChance) -> Seat:
    """One that runs as Python reads its state from `guess`, and its generator from `agent_rngs`."""
    if agent.strategy:
        return agent.strategy.seat(Simulator(game))
    if not agent.may_be_plain:
        return seat_of(game.mind(agent), game)
    try:
        with compiling("so this agent runs as Python, which is slower"):
            return seat_of(game.mind(agent), game)
    except InputError as refusal:
        warnings.warn(f"{agent.name}: {refusal}", Advice, 1)
    return seat_of(Proxy(agent, game, guess, agent_rngs), game)
