"""Play batches of games in compiled code."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...agent import Agent
from ...design import Design
from ...language.fields import Field, field, kind_of
from ...language.state import BaseState
from ...loading.blame import blaming
from ...play.batches import GAME, MOVE, Batch, Log
from ...play.watchdog import watching
from ..blocks import Block, rows_of
from ..chance import SharedChance
from ..modules import Entry
from .designs import CompiledDesign
from .loop import MOST_OFFERED, ROOM, play_games
from .proxies import Proxy
from .seats import ENTRANT, seat_for


class Referee:
    def __init__(self, design: Design, agents: Sequence[Agent]) -> None:
        with blaming():
            self.game = game = CompiledDesign(design)
            guess, agent_rngs = game.states(1), SharedChance(count=design.players)
            self.seats = [seat_for(agent, game, guess, agent_rngs) for agent in agents]
            entrants = rows_of(ENTRANT, len(agents))
            entrants.records[:] = [seat.entrant for seat in self.seats]
            self.fixtures = {"guess": guess, "agent_rngs": agent_rngs, "entrants": entrants}
            self.fixtures |= {"rng": SharedChance(), "blank": game.states(1)}
            self.events: list[str] = []
            self.table = self._table(Batch.empty(design.players), (), False, False)
            entry = Entry(play_games, [game.layout, self.table.layout])
            linked = game.module("match", {"play_games": entry})
        self.address, self.events = linked.address("play_games"), linked.module.events

    def _table(
        self, batch: Batch, openings: Sequence[BaseState], record: bool, keeps: bool
    ) -> Block:
        """All that the match loop reads and writes."""
        design, count = self.game.design, len(batch.numbers)
        most_logged, keeps = ROOM + design.move_limit if record else 0, keeps or bool(openings)
        arrays = {
            "chance_seeds": batch.chance_seeds,
            "agent_seeds": batch.agent_seeds,
            "seatings": batch.entrants,
            "notes": np.zeros((count, len(self.events), design.players), np.int64),
            "offered": np.zeros(ROOM + MOST_OFFERED if record else 0, np.int64),
        }
        values: dict[str, Any] = {k: np.ascontiguousarray(v) for k, v in arrays.items()}
        fields = {
            k: Field(kind_of(v.dtype), 0, v.shape, outside=True, checked=False)
            for k, v in arrays.items()
        }
        fields |= dict.fromkeys(["row", "logged", "offers"], field(0))
        fields |= {"most_logged": field(most_logged), "records_moves": field(record)}
        fields |= {"keeps_states": field(keeps), "has_openings": field(bool(openings))}
        values["states"] = self.game.states(count if keeps else 1, openings)
        values |= {"results": rows_of(GAME, count), "log": rows_of(MOVE, most_logged)}
        return Block("Table", fields, values | self.fixtures)

    def play(
        self,
        batch: Batch,
        openings: Sequence[BaseState],
        record: bool,
        patience: float,
        keeps: bool,
    ) -> Log:
        """Play as many games of a batch as one log can hold, and at least one.

        If it `keeps` the states that they end in, `finals` gives them.
        """
        self.table = table = self._table(batch, openings, record, keeps)
        try:
            with watching(self.game.pulse, patience, compiled=True):
                played = self.game.call(self.address, self.game, table)
        except ValueError:
            for mind, *_ in self.seats:
                if isinstance(mind, Proxy) and mind.plain.error:
                    with blaming(f"{mind.plain.agent.name}, game {batch.numbers[self.row]}"):
                        raise mind.plain.error from None
            raise
        tally, kept = table.records[0], table.kept
        moves, offered = kept["log"].records[: tally["logged"]], kept["offered"][: tally["offers"]]
        notes = {event: kept["notes"][:played, at] for at, event in enumerate(self.events)}
        return Log(kept["results"].records[:played], moves, offered, self.game.move_of, notes)

    @property
    def row(self) -> int:
        """The game that was begun last: after an exception, the one that raised it."""
        return int(self.table.records["row"][0])

    def finals(self, count: int) -> list[BaseState]:
        """How the first games of the last batch ended."""
        states = [*map(self.game.decode, self.table.kept["states"].records[:count])]
        for s, notes in zip(states, self.table.kept["notes"], strict=False):
            s._notes.update(
                {
                    (self.events[at], int(seat)): int(notes[at, seat])
                    for at, seat in np.argwhere(notes)
                }
            )
        return states
