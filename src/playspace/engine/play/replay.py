"""Go through a game as Python, and draw each position."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ..language.chance import Chance
from ..language.moves import action
from ..language.state import BaseState
from ..loading.blame import blaming
from . import turns
from .drawing import drawn
from .endings import endings_of
from .interpreter import Decision
from .match import Match

ENDINGS = {"draw": "It is a draw.", "loss": "Nobody wins."}
ENDINGS["unfinished"] = "The game reaches the move limit, unfinished."


class Frame(NamedTuple):
    caption: str  # What has just happened.
    position: str

    def __str__(self) -> str:
        return "\n".join(self).strip()


class Narrator:
    def __init__(self, match: Match, number: int) -> None:
        self.design, seating = match.design, match.batch(range(number, number + 1)).entrants[0]
        self.names = [f"seat {seat} ({match.agents[i].name})" for seat, i in enumerate(seating)]

    def frame(self, decision: Decision | None, s: BaseState) -> Frame:
        """The position that a decision has led to, or with none the opening."""
        rules, caption = self.design.rules, f"The start: {', '.join(self.names)}."
        if decision:
            move = action(rules, decision.move)
            caption = f"Turn {decision.turn}, {self.names[decision.seat]}: {move}."
        if not turns.running(rules, s):
            caption += f" {self._ending(s)}"
        return Frame(caption, drawn(self.design, s))

    def _ending(self, s: BaseState) -> str:
        (ending,) = endings_of(np.array([s.over], bool), np.array([s.reward]))
        if ending != "win":
            return ENDINGS[ending]
        best = max(s.reward)
        winners = [name for name, won in zip(self.names, s.reward, strict=True) if won == best]
        is_partial = best < 1 and len(winners) == len(self.names)
        worth = f", with a reward of {best:.3g}" if is_partial else ""
        return f"Won by {' and '.join(winners)}{worth}."


def replay(match: Match, number: int, moves: pa.Table) -> list[Frame]:
    """The opening, and the position after each row that the game has in `moves`."""
    rules, batch = match.design.rules, match.batch(range(number, number + 1))
    (s,), rng = match.openings(batch), Chance(int(batch.chance_seeds[0]))
    narrator = Narrator(match, number)
    with blaming(f"game {number}"):
        turns.begin(rules, s, rng)
        frames = [narrator.frame(None, s)]
        for row in moves.select(["turn", "choice"]).to_pylist():
            options = tuple(rules._offer(s))
            decision = Decision(s.player, row["turn"], options, row["choice"])
            turns.step(rules, s, decision.move, rng)
            frames.append(narrator.frame(decision, s))
    return frames
