"""Turn the log of a batch into the `games`, `moves` and `offers` tables."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from ..errors import InputError
from ..tables import table
from .blame import blaming
from .design import Design
from .log import Batch, Log
from .moves import Action, action, unpack

ENDINGS = ("unfinished", "loss", "draw", "win")


class Recorder:
    def __init__(self, design: Design, agents: Sequence[str]) -> None:
        self.design, self.agents = design, agents
        self.names: dict[int, Action] = {}

    def tables(self, batch: Batch, log: Log) -> dict[str, pa.Table]:
        return {
            "games": self._games(batch, log),
            "moves": self._actions("moves", batch, log.moves, log.parts),
            "offers": self._actions("offers", batch, log.offers, log.parts),
        }

    def _games(self, batch: Batch, log: Log) -> pa.Table:
        games, players = log.games, self.design.players
        rows, seats = np.divmod(np.arange(len(games) * players), players)
        rewards = games["reward"][:, :players]
        best, worst = rewards.max(axis=1), rewards.min(axis=1)
        for row in np.flatnonzero(~((worst >= 0) & (best <= 1)))[:1]:
            found = rewards[row].tolist()
            raise InputError(f"game {batch.numbers[row]}: rewards run from 0 to 1, not {found}")
        drawn = (best == worst) & (best < 1)
        endings = np.select([~games["over"], best == 0, drawn], [0, 1, 2], 3)
        columns = self._identity(batch, rows, seats)
        columns |= {name: games[name][rows, seats] for name in ("reward", "score")}
        columns |= {name: games[name][rows] for name in ("turns", "moves")}
        columns |= {
            "entrant": batch.entrants[rows, seats],
            "ending": _words(ENDINGS, endings[rows]),
        }
        return table("games", columns)

    def _actions(self, name: str, batch: Batch, entries: np.ndarray, parts: int) -> pa.Table:
        codes, which = np.unique(entries["code"], return_inverse=True)
        with blaming(self.design.game.name):
            for code in set(codes.tolist()) - self.names.keys():
                self.names[code] = action(self.design.rules, unpack(code, parts))
        actions = [self.names[code] for code in codes.tolist()]
        columns = {column: entries[column].copy() for column in entries.dtype.names or ()}
        for i, column in enumerate(Action._fields):
            columns[column] = _words([named[i] for named in actions], which)
        return table(name, columns | self._identity(batch, entries["row"], entries["seat"]))

    def _identity(self, batch: Batch, rows: np.ndarray, seats: np.ndarray) -> dict[str, Any]:
        return {
            "design": self.design.label,
            "match": ",".join(self.agents),
            "game": batch.numbers[rows],
            "deal": batch.deals[rows],
            "seat": seats.astype(np.int8),
            "agent": _words(self.agents, batch.entrants[rows, seats]),
        }


def _words(vocabulary: Sequence[str], which: np.ndarray) -> pa.Array:
    return pa.array(vocabulary, pa.string()).take(which)
