"""Turn the log of a batch into the tables that a match records."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from ...errors import InputError
from ...tables.schemas import make_table
from ..design import Design
from ..language.fields import SEATS
from ..language.moves import Action, action
from ..loading.blame import blaming
from .batches import Batch, Log
from .endings import endings_of
from .turns import NOBODY

MOST_NAMES = 100_000  # That are kept from one batch for the next.


class Options(NamedTuple):
    """Every option of every move in a log."""

    names: list[Action]  # In order, since the codes of moves differ between the modes.
    name: np.ndarray  # For each option: its place in `names`,
    move: np.ndarray  # the move that had it,
    taken: np.ndarray  # and whether it was chosen.


class Recorder:
    def __init__(self, design: Design, agents: Sequence[str], detailed: int) -> None:
        self.design, self.agents, self.detailed = design, agents, detailed
        self.names: dict[int, Action] = {}

    def tables(self, batch: Batch, log: Log) -> dict[str, pa.Table]:
        options = self._options(log)
        return {
            "games": self._games(batch, log),
            "events": self._events(batch, log),
            "moves": self._moves(batch, log.moves, options),
            "offers": self._offers(batch, log.moves, options),
            "choices": self._choices(batch, log.moves, options),
        }

    def _games(self, batch: Batch, log: Log) -> pa.Table:
        games, players = log.games, self.design.players
        rows, seats = np.divmod(np.arange(len(games) * players), players)
        rewards = games["reward"][:, :players]
        best, worst = rewards.max(axis=1), rewards.min(axis=1)
        in_range = (worst >= 0) & (best <= 1)
        if not in_range.all():
            row = np.flatnonzero(~in_range)[0]
            found = rewards[row].tolist()
            raise InputError(f"game {batch.numbers[row]}: rewards run from 0 to 1, not {found}")
        columns = self._identity(batch, rows, seats)
        columns |= {name: games[name][rows, seats] for name in ("reward", "score")}
        columns |= {name: games[name][rows] for name in ("turns", "moves")}
        columns |= {
            "entrant": batch.entrants[rows, seats],
            "ending": _words(endings_of(games["over"], rewards).tolist(), rows),
            "out": pa.array(out := games["out"][rows, seats], mask=out == 0),
        }
        return make_table("games", columns)

    def _events(self, batch: Batch, log: Log) -> pa.Table:
        """An event whose name is computed has rows only where it was noted."""
        named = self.design.game.named_events
        names = sorted({*named, *log.notes})
        times = np.zeros((len(log.games), self.design.players, len(names)), int)
        for place, name in enumerate(names):
            times[:, :, place] = log.notes.get(name, 0)
        rows, seats, events = np.nonzero((times != 0) | np.isin(names, named))
        columns = self._identity(batch, rows, seats) | {"event": _words(names, events)}
        return make_table("events", columns | {"times": times[rows, seats, events]})

    def _options(self, log: Log) -> Options:
        codes, which = np.unique(log.offered, return_inverse=True)
        if len(self.names) > MOST_NAMES:
            self.names.clear()
        with blaming(self.design.game.name):
            for code in set(codes.tolist()) - self.names.keys():
                self.names[code] = action(self.design.rules, log.move_of(code))
        counts, taken = log.moves["options"], np.zeros(len(which), bool)
        taken[counts.cumsum() - counts + log.moves["choice"]] = True
        owners = np.repeat(np.arange(len(counts)), counts)
        named = [self.names[code] for code in codes.tolist()]
        places = {name: place for place, name in enumerate(sorted({*named}))}
        return Options([*places], np.array([places[x] for x in named], int)[which], owners, taken)

    def _moves(self, batch: Batch, moves: np.ndarray, options: Options) -> pa.Table:
        columns = {name: moves[name].copy() for name in ("turn", "options", "choice", "score")}
        columns |= self._identity(batch, moves["row"], moves["seat"]) | {"move": _numbers(moves)}
        columns["leader"] = pa.array(moves["leader"].copy(), mask=moves["leader"] == NOBODY)
        return make_table("moves", columns | _named(options.names, options.name[options.taken]))

    def _offers(self, batch: Batch, moves: np.ndarray, options: Options) -> pa.Table:
        seats = (moves["row"] * SEATS + moves["seat"])[options.move]
        seats, names, available, taken = _tally(seats, options.name, options.taken)
        columns = self._identity(batch, *np.divmod(seats, SEATS)) | _named(options.names, names)
        return make_table("offers", columns | {"available": available, "taken": taken})

    def _choices(self, batch: Batch, moves: np.ndarray, options: Options) -> pa.Table:
        """Options that differ only in their target are one action."""
        actions = sorted({Action(*name[:2]) for name in options.names})
        places = {each: place for place, each in enumerate(actions)}
        merged = np.array([places[Action(*name[:2])] for name in options.names], int)[options.name]
        kept = (batch.numbers[moves["row"]] < self.detailed)[options.move]
        at, names, counts, taken = _tally(options.move[kept], merged[kept], options.taken[kept])
        columns = self._identity(batch, moves["row"][at], moves["seat"][at])
        columns |= {"turn": moves["turn"][at], "move": _numbers(moves)[at]}
        columns |= {"options": counts, "taken": taken > 0}
        return make_table("choices", columns | _named(actions, names))

    def _identity(self, batch: Batch, rows: np.ndarray, seats: np.ndarray) -> dict[str, Any]:
        return {
            "design": self.design.label,
            "match": ",".join(self.agents),
            "game": batch.numbers[rows],
            "deal": batch.deals[rows],
            "seat": seats.astype(np.int8),
            "agent": _words(self.agents, batch.entrants[rows, seats]),
        }


def _numbers(moves: np.ndarray) -> np.ndarray:
    """The number of each move in its game, from 1."""
    return np.arange(len(moves)) - np.searchsorted(moves["row"], moves["row"]) + 1


def _tally(owners: np.ndarray, names: np.ndarray, taken: np.ndarray) -> list[np.ndarray]:
    """Each owner and name that occur together, how often, and how often taken."""
    size = names.max(initial=0) + 1
    pairs, which, counts = np.unique(
        owners.astype(np.int64) * size + names, return_inverse=True, return_counts=True
    )
    return [*np.divmod(pairs, size), counts, np.bincount(which[taken], minlength=len(pairs))]


def _named(actions: Sequence[Action], which: np.ndarray) -> dict[str, pa.Array]:
    parts = enumerate(Action._fields)
    return {part: _words([each[i] for each in actions], which) for i, part in parts}


def _words(vocabulary: Sequence[str], which: np.ndarray) -> pa.Array:
    return pa.array(vocabulary, pa.string()).take(which)
