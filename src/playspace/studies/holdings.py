"""What each player has after each round, read from State as recorded games are played again."""

import ast
import re
from collections.abc import Iterator, Mapping, Sized
from enum import Enum
from typing import Any

import pandas as pd

from ..engine.design import Design
from ..engine.language.chance import Chance
from ..engine.language.fields import declared
from ..engine.language.moves import words
from ..engine.language.ordering import attributes
from ..engine.language.state import BaseState
from ..engine.loading.blame import blaming
from ..engine.play import turns
from ..engine.play.match import Match

MOST_GAMES, MOST_MOVES, MOST_OPTIONS = 200, 12_000, 250_000  # That are played again.
FEW_KEYS = 8  # A dict with more has cards or places as its keys, and not resources.
PLACE = ["game", "seat", "round"]
BUILT_IN = declared(BaseState)
PLAYER = re.compile(r"player|seat|\b(me|p|who)\b")
Holdings = Iterator[tuple[tuple[int, int, int], dict[str, float]]]  # By PLACE.


def holdings(match: Match, moves: pd.DataFrame) -> pd.DataFrame:
    """By game, seat and round, with a column for each number. `moves` has rows of that table."""
    sizes = moves.groupby("game").options.agg(["size", "sum"]).head(MOST_GAMES).cumsum()
    kept = sizes.index[(sizes["size"] <= MOST_MOVES) & (sizes["sum"] <= MOST_OPTIONS)]
    games = moves[moves.game.isin(kept)].groupby("game")
    fields = _seated_fields(match.design)
    rows = {k: v for game, own in games for k, v in _of_game(match, fields, int(game), own)}
    places = pd.MultiIndex.from_tuples([*rows], names=PLACE)
    return pd.DataFrame([*rows.values()], places)


def _seated_fields(design: Design) -> list[str]:
    """Those that are declared `per_player`, or that the rules index by a player."""
    nodes = (node for rule in design.game.source for node in ast.walk(rule.tree))
    indexed = {
        getattr(node.value, "attr", "")
        for node in nodes
        if isinstance(node, ast.Subscript) and PLAYER.search(ast.unparse(node.slice))
    }
    return [
        name for name in _own_fields(design) if design.game.state[name].seated or name in indexed
    ]


def _own_fields(design: Design) -> list[str]:
    return [name for name in design.game.state if name not in BUILT_IN and name[0] != "_"]


def _of_game(match: Match, fields: list[str], number: int, moves: pd.DataFrame) -> Holdings:
    """A round is a turn of each player, or one simultaneous choice."""
    design, batch = match.design, match.batch(range(number, number + 1))
    (s,), rng, rules = match.openings(batch), Chance(int(batch.chance_seeds[0])), design.rules
    ends, done, rounds = moves.turn.diff(-1).ne(0), 0, 0
    with blaming(f"game {number}"):
        turns.begin(rules, s, rng)
        yield from _players(design, fields, s, number, 0)
        for choice, ends_turn in zip(moves.choice, ends, strict=True):
            is_together = s.together
            turns.step(rules, s, tuple(rules._offer(s))[choice], rng)
            done += ends_turn
            if ends_turn and (is_together or done >= design.players - sum(s.out) or s.over):
                done, rounds = 0, rounds + 1
                yield from _players(design, fields, s, number, rounds)


def _players(design: Design, fields: list[str], s: BaseState, game: int, round_: int) -> Holdings:
    """All that a lone player's State holds is theirs."""
    seated = [name for name in fields if _has_seats(getattr(s, name), design.players)]
    shared = [name for name in _own_fields(design) if name not in seated and design.players == 1]
    for seat in range(design.players):
        found = {"score": float(design.rules.score(s, seat))} if design.game.is_scored else {}
        for name in seated:
            found |= _numbers(name, getattr(s, name)[seat])
        for name in shared:
            found |= _numbers(name, getattr(s, name))
        yield (game, seat, round_), found


def _has_seats(value: Any, players: int) -> bool:
    if isinstance(value, dict):
        return [*value] == [*range(players)]
    return isinstance(value, list) and len(value) == players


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
