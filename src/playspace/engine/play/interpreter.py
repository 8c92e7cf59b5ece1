"""Play the author's own class as Python, on real lists, drawing as the compiled loop does."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..agent import Agent
from ..design import Design
from ..language.chance import Chance
from ..language.moves import Move, check_form, pack, parts_of
from ..language.notes import note_field
from ..language.state import BaseState
from ..loading.blame import blaming
from . import turns
from .batches import GAME, MOVE, Batch, Log
from .watchdog import watching


class Decision(NamedTuple):
    seat: int
    turn: int
    options: tuple[Move, ...]
    move: Move


def check_choice(agent: Agent, move: Move, options: Sequence[Move], design: Design) -> None:
    if move not in options:
        message = f"{agent.name} chose an illegal move, {move!r:.40}, from {[*options]!r:.60}"
        if any(field.hidden for field in design.game.state.values()):
            message += "; do legal moves depend on what is hidden?"
        raise ValueError(message)


def mind_of(agent: Agent, design: Design) -> Any:
    """What an agent knows as `self`, as Python."""
    if agent.strategy:
        from ..compiler.matches.guests import Guest

        return Guest(agent.strategy, design)
    members = agent.members(design)
    mind = members.plain(design.players)
    vars(mind).update({name: design.blank() for name in members.spare_states})
    return mind


class Interpreter:
    def __init__(self, design: Design, agents: Sequence[Agent]) -> None:
        self.design, self.agents, self.rules = design, agents, design.plain()
        self.pending: Decision | None = None  # While its move is being made.
        self.minds = [mind_of(agent, design) for agent in agents]

    def decisions(self, s: BaseState, batch: Batch, row: int) -> Iterator[Decision | None]:
        """Play one game in `s`. Yield None once it is set up, and each decision once it is made."""
        rules, guess = self.rules, self.design.blank()
        rng = Chance(int(batch.chance_seeds[row]))
        agent_rngs = [*map(Chance, batch.agent_seeds[row].tolist())]
        for agent, mind in zip(self.agents, self.minds, strict=True):
            vars(mind).update(self.design.filled(agent.memory))
        turns.begin(rules, s, rng)
        yield None
        turn, owner = 0, turns.NOBODY
        while turns.running(rules, s):
            turns.check_mover(rules, s)
            seat, options = s.player, tuple(rules.legal(s))
            self._show(s, batch.entrants[row], agent_rngs)
            turns.check_options(len(options))
            check_form(options[0])
            turns.imagine(rules, guess, s, agent_rngs[seat])
            entrant = batch.entrants[row, seat]
            move = self.minds[entrant].choose(rules, guess, options, agent_rngs[seat])
            check_choice(self.agents[entrant], move, options, self.design)
            turn, owner = turns.turn_of(rules, s, move, turn, owner)
            # A search may skip `legal`, so rules that rely on old scratch must differ here.
            self.design.members.wipe(rules, self.design.players)
            self.pending = decision = Decision(seat, turn, options, move)
            turns.step(rules, s, move, rng)
            self.pending = None
            yield decision

    def _show(self, s: BaseState, seating: np.ndarray, agent_rngs: Sequence[Chance]) -> None:
        for seat, entrant in enumerate(seating):
            if self.agents[entrant].strategy:
                self.minds[entrant].observe(seat, s, agent_rngs[seat])

    def play(self, batch: Batch, states: Sequence[BaseState], record: bool, patience: float) -> Log:
        """Play a batch, each game in its own state."""
        games, parts = np.zeros(len(states), GAME), 0
        moves: list[Any] = []
        offered: list[int] = []
        for row, s in enumerate(states):
            watch = watching(lambda: self.rules._pulse, patience, compiled=False)
            with blaming(f"game {batch.numbers[row]}"), watch:
                for seat, turn, options, move in filter(None, self.decisions(s, batch, row)):
                    codes = [*map(pack, options)]
                    games["turns"][row], parts = turn, parts_of(move)
                    turns.note_exits(self.rules, s, games["out"][row], turn)
                    if record:
                        made = row, seat, turn, len(options), options.index(move)
                        moves.append(
                            (self.rules.score(s, seat), *made, turns.leader(self.rules, s))
                        )
                        offered += codes
                for seat in range(self.design.players):
                    games["reward"][row, seat] = s.reward[seat]
                    games["score"][row, seat] = self.rules.score(s, seat)
            games["over"][row], games["moves"][row] = s.over, s.turn
        notes = {
            event: np.array([vars(s)[note_field(event)] for s in states])
            for event in self.design.game.events
        }
        return Log(games, np.array(moves, MOVE), np.array(offered, np.int64), parts, notes)
