"""Go through a recorded game again, as Python, and draw each position."""

import inspect
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import pyarrow as pa

from . import turns
from .blame import blaming
from .chance import Chance
from .design import Design
from .fields import declared
from .match import Match
from .moves import action
from .state import BaseState


class Frame(NamedTuple):
    caption: str  # What has just happened.
    position: str


def replay(match: Match, number: int, moves: pa.Table) -> list[Frame]:
    """The opening, and the position after each row that the game has in `moves`."""
    design, batch = match.design, match.batch(range(number, number + 1))
    (s,), dice = match.openings(batch), Chance(int(batch.dice[0]))
    names = [f"seat {seat} ({match.agents[i].name})" for seat, i in enumerate(batch.entrants[0])]
    with blaming(f"game {number}"):
        turns.begin(design.rules, s, dice)
        frames = [Frame(f"The start: {', '.join(names)}.", _drawn(design, s))]
        for turn, choice in zip(
            moves["turn"].to_pylist(), moves["choice"].to_pylist(), strict=True
        ):
            mover, move = names[s.player], list(design.rules.legal(s))[choice]
            turns.step(design.rules, s, move, dice)
            caption = f"Turn {turn}, {mover}: {action(design.rules, move)}."
            frames.append(Frame(caption, _drawn(design, s)))
    last = frames.pop()
    return [*frames, last._replace(caption=f"{last.caption} {_ending(s, names)}")]


def _drawn(design: Design, s: BaseState) -> str:
    """By the game's `draw` or `format`, or else as its fields."""
    for hook in ("draw", "format"):
        method = getattr(design.rules, hook, None)
        # A card game's `draw` may take a card instead, so it gets a copy, and must give text.
        if inspect.ismethod(method) and len(inspect.signature(method).parameters) == 1:
            copy = BaseState()
            copy.copy_from(s)
            with suppress(IndexError):  # As from an empty deck.
                if isinstance(text := method(copy), str):
                    return text
    own = [name for name in design.game.state if name not in declared(BaseState)]
    return "\n".join(f"{name}: {getattr(s, name)}" for name in own)


def _ending(s: BaseState, names: Iterable[str]) -> str:
    best, worst = max(s.reward), min(s.reward)
    if not s.over:
        return "The game reaches the move limit, unfinished."
    if best == worst and best < 1:
        return "It is a draw." if best else "Nobody wins."
    winners = [name for name, reward in zip(names, s.reward, strict=True) if reward == best]
    return f"Won by {' and '.join(winners)}."
