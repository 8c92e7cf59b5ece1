"""What each player has after each round, read from State as recorded games are played again."""

from collections.abc import Iterator, Mapping, Sized
from enum import Enum
from typing import Any

import pandas as pd

from ..engine.design import Design
from ..engine.language.card_tables import Row
from ..engine.language.chance import Chance
from ..engine.language.fields import declared
from ..engine.language.moves import words
from ..engine.language.ordering import attributes
from ..engine.language.state import BaseState
from ..engine.loading.blame import blaming
from ..engine.play import turns
from ..engine.play.match import Match

MOST_GAMES, MOST_MOVES, MOST_OPTIONS = 300, 20_000, 400_000  # That are played again.
FEW_KEYS = 8  # A dict with more has cards or places as its keys, and not resources.
PLACE = ["game", "seat", "round"]


def holdings(match: Match, moves: pd.DataFrame) -> pd.DataFrame:
    """By game, seat and round, with a column for each number. `moves` has rows of that table."""
    sizes = moves.groupby("game").options.agg(["size", "sum"]).head(MOST_GAMES).cumsum()
    kept = sizes.index[(sizes["size"] <= MOST_MOVES) & (sizes["sum"] <= MOST_OPTIONS)]
    games = moves[moves.game.isin(kept)].groupby("game")
    rows = [row for number, own in games for row in _of_game(match, int(number), own)]
    return pd.DataFrame(rows or dict.fromkeys(PLACE, ())).set_index(PLACE)


def _of_game(match: Match, number: int, moves: pd.DataFrame) -> Iterator[dict[str, Any]]:
    """A round is a turn of each player, or one simultaneous choice."""
    design, batch = match.design, match.batch(range(number, number + 1))
    (s,), rng, rules = match.openings(batch), Chance(int(batch.chance_seeds[0])), design.rules
    ends, done, rounds = moves.turn.diff(-1).ne(0), 0, 0
    with blaming(f"game {number}"):
        turns.begin(rules, s, rng)
        yield from _players(design, s, number, 0)
        for choice, ends_turn in zip(moves.choice, ends, strict=True):
            is_together = s.together
            turns.step(rules, s, tuple(rules._offer(s))[choice], rng)
            done += ends_turn
            if ends_turn and (is_together or done >= design.players - sum(s.out) or s.over):
                done, rounds = 0, rounds + 1
                yield from _players(design, s, number, rounds)


def _players(design: Design, s: BaseState, game: int, round_: int) -> Iterator[dict[str, Any]]:
    own = [name for name in design.game.state if name not in declared(BaseState) and name[0] != "_"]
    seated = {name: x for name in own if _has_seats(x := getattr(s, name), design.players)}
    for seat in range(design.players):
        found = {"score": float(design.rules.score(s, seat))} if design.game.is_scored else {}
        for name, values in seated.items():
            found |= _numbers(name, values[seat])
        for name in own if design.players == 1 else ():
            found |= {} if name in seated else _numbers(name, getattr(s, name))
        yield found | {"game": game, "seat": seat, "round": round_}


def _has_seats(value: Any, players: int) -> bool:
    if isinstance(value, dict):
        return [*value] == [*range(players)]
    return isinstance(value, list) and len(value) == players and not isinstance(value[0], Row)


def _numbers(name: str, value: Any, is_nested: bool = False) -> dict[str, float]:
    """A pile gives its length, and a record or a small dict each of its own numbers."""
    if isinstance(value, bool | Enum | str) or value is None:
        return {}
    if isinstance(value, int | float):
        return {name: value}
    if isinstance(value, Mapping):
        counts = {words(k): v for k, v in value.items() if type(v) in (int, float)}
        each = {f"{name} {k}": v for k, v in counts.items()} if len(counts) <= FEW_KEYS else {}
        return {f"{name} (total)": sum(counts.values()), **each}
    if isinstance(value, Sized):
        return {f"{name} (size)": len(value)}
    parts = {} if is_nested else attributes(value)
    return {k: v for part, inner in parts.items() for k, v in _numbers(part, inner, True).items()}
