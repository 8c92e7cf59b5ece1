"""Have any agent move inside a kernel that trains or solves against it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...engine.agent import Agent
from ...engine.compiler.blocks import Block
from ...engine.compiler.chance import SharedChance
from ...engine.compiler.kernels import Records, Workspace, hot, nth
from ...engine.compiler.matches.seats import ENTRANT, seat_for
from ...engine.compiler.matches.simulator import Simulator
from ...engine.compiler.values.addresses import call_at, copy_bytes
from ...engine.loading.blame import blaming


@dataclass
class Rivals(Workspace):
    """One agent, with a mind for each seat."""

    game: Simulator
    entrants: Records
    count: int
    guess: Block
    whims: SharedChance
    move_work: float

    @classmethod
    def of(cls, game: Simulator, agent: Agent | None, move_work: float, seed: int) -> "Rivals":
        count = game.design.players if agent else 0
        guess, whims = game.positions(1), SharedChance(count=game.design.players)
        whims.word[:] = np.random.default_rng(seed).integers(2**63, size=len(whims.word))
        with blaming():
            seats = [seat_for(agent, game.game, guess, whims) for _ in range(count) if agent]
        entrants = Records.of(np.array([seat.entrant for seat in seats], ENTRANT))
        rivals = cls(game, entrants, count, guess, whims, float(move_work))
        rivals.kept[""] = seats
        return rivals


@hot
def start_rivals(rivals: Any) -> None:
    for seat in range(rivals.count):
        entrant = nth(rivals.entrants, seat)
        copy_bytes(entrant.mind, entrant.mind + entrant.size, entrant.size)


@hot
def show_rivals(rivals: Any, s: Any, but: int) -> None:
    for seat in range(rivals.count):
        entrant = nth(rivals.entrants, seat)
        if entrant.observe and seat != but:
            call_at(entrant.observe, (entrant.mind, seat, s, nth(rivals.whims, seat)))


@hot
def rival_move(rivals: Any, s: Any) -> int:
    """Ask the agent as the match loop does."""
    game, guess, me = rivals.game, rivals.guess, s.player
    entrant, rng = nth(rivals.entrants, me), nth(rivals.whims, me)
    game.offered.clear()
    game.offered.extend(game.listed(s))
    game.imagine(guess, s, me, rng)
    for player in range(len(s._chosen)):
        guess.player = player
        guess._chosen.append(rng.choice(game.listed(guess)))
    guess.player = me
    move = call_at(entrant.decide, (entrant.mind, entrant.game, guess, rng))
    if move not in game.offered:
        raise ValueError("an agent chose an illegal move")
    return move
