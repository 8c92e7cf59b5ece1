"""Go through a game as Python, and draw each position."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ..design import Design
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
    """It must be shown every position of one game, in order."""

    def __init__(self, design: Design, players: Sequence[str]) -> None:
        self.design, self.players = design, players
        self.names = [f"seat {seat} ({name})" for seat, name in enumerate(players)]
        self.notes: Counter[tuple[str, int]] = Counter()

    @classmethod
    def of(cls, match: Match, number: int) -> "Narrator":
        seating = match.batch(range(number, number + 1)).entrants[0]
        return cls(match.design, [match.agents[entrant].name for entrant in seating])

    def frame(self, decision: Decision | None, s: BaseState) -> Frame:
        return Frame(self.caption(decision, s), drawn(self.design, s))

    def caption(self, decision: Decision | None, s: BaseState) -> str:
        """For the position that a decision has led to, or with none the opening."""
        rules, caption = self.design.rules, f"The start: {', '.join(self.names)}."
        if decision:
            move = action(rules, decision.move)
            caption = f"Turn {decision.turn}, {self.names[decision.seat]}: {move}."
        if events := noted_since(self.notes, s):
            caption += f" Noted: {'; '.join(events)}."
        self.notes = s._notes.copy()
        if not turns.running(rules, s):
            caption += f" {ending_in_words(s, self.names)}"
        return caption


def noted_since(before: Counter[tuple[str, int]], s: BaseState) -> list[str]:
    """The events that the rules have noted since their counts were those of `before`."""
    changes = {key: count - before[key] for key, count in s._notes.items()}
    return [
        f"{event}{'' if times == 1 else f' ({times})'} for seat {seat}"
        for (event, seat), times in changes.items()
        if times
    ]


def ending_in_words(s: BaseState, names: Sequence[str]) -> str:
    (ending,) = endings_of(np.array([s.over], bool), np.array([s.reward]))
    if ending != "win":
        return ENDINGS[ending]
    best = max(s.reward)
    winners = [name for name, won in zip(names, s.reward, strict=True) if won == best]
    is_partial = best < 1 and len(winners) == len(names)
    worth = f", with a reward of {best:.3g}" if is_partial else ""
    return f"Won by {' and '.join(winners)}{worth}."


def replay(match: Match, number: int, moves: pa.Table) -> list[Frame]:
    narrator = Narrator.of(match, number)
    with blaming(f"game {number}"):
        return [narrator.frame(*each) for each in retraced(match, number, moves)]


def retraced(
    match: Match, number: int, moves: pa.Table
) -> Iterator[tuple[Decision | None, BaseState]]:
    """The opening, and the position after each of a game's rows. A state lasts until the next."""
    rules, batch = match.design.rules, match.batch(range(number, number + 1))
    (s,), rng = match.openings(batch), Chance(int(batch.chance_seeds[0]))
    turns.begin(rules, s, rng)
    yield None, s
    for row in moves.select(["turn", "choice"]).to_pylist():
        decision = Decision(s.player, row["turn"], tuple(rules._offer(s)), row["choice"])
        turns.step(rules, s, decision.move, rng)
        yield decision, s
