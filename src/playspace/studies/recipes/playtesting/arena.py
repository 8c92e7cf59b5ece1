"""Where a playtest has the agents of one design trained, and their matches played."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import pandas as pd

from ....analysis.metrics.renaming import by_agent
from ....analysis.statistics.estimates import Query, only
from ....engine.agent import Agent
from ....engine.design import Design
from ...line_ups import games_of
from ...pieces import SHARD, Games, Values
from ...subjects import Subject
from ..experts import can_start_from, can_train
from ..rounds import Recipe, Results, Round
from .sizing import Budget, GameSize, game_size

RECORDED_MOVES, RECORDED_CHOICES, FEWEST_RECORDED = 60_000, 400_000, 20  # Of one match.
EQUALS = 2  # Times the games of a duel, for an agent against itself.
JOB_WORK = 1e10
SIDE_BY_SIDE = 0.02  # The share of the time for the games of an agent that has no rivals.
Meeting = tuple[
    str, str, float
]  # One of the first at a table of the second, and its share of time.


class Arena:
    def __init__(self, subject: Subject, design: Design, budget: Budget, seed: int) -> None:
        self.subject, self.design, self.budget, self.seed = subject, design, budget, seed
        self.has_rivals = design.players > 1  # Until they prove to be partners.
        self.played: dict[str, Games] = {}  # By line-up.
        self.title = ""
        self.parent: Values | None = None  # A design whose trained agents these may start from.
        self._trained: dict[str, Agent] = {}
        self._sizes: dict[str, GameSize] = {}
        self._witnesses: list[Games] = []  # Matches that show whether the players are rivals.

    @cached_property
    def can_train(self) -> bool:
        return can_train(self.subject, self.design)

    def start_from(self, earlier: Values) -> None:
        """If they can, its agents go on from those of the design that had these other settings."""
        if earlier and can_start_from(self.subject, self.design, earlier, self.budget.effort):
            self.parent = {**self.design.values, **earlier}

    def train(self, names: Iterable[str], later: Sequence[Games] = ()) -> Recipe[None]:
        """`later` is for estimates of what is still to come."""
        pieces = [self.untried(name) for name in names]
        results = yield Round(pieces, self.seed, (), self.title, [(x, 1) for x in later])
        for name, file in results.trained.get(self.design.label, {}).items():
            self._trained[name] = self.subject.revived(self.design, name, file)

    def untried(self, name: str) -> Games:
        return games_of(self.design, [self.subject.agent(name)], 0, parent=self.parent)

    def training(self, name: str) -> dict[str, Any]:
        """What it found."""
        return self._trained[name].training

    def has_network(self, name: str) -> bool:
        strategy = self._trained[name].strategy if name in self._trained else None
        return getattr(strategy, "model", None) is not None

    def size(self, name: str) -> GameSize:
        if name not in self._sizes:
            agent = self._trained.get(name) or self.subject.agent(name)
            self._sizes[name] = game_size(self.subject, self.design, agent)
        return self._sizes[name]

    def alone(self, name: str, share: float, times: int = EQUALS, recorded: float = 0) -> Games:
        """An agent against itself. It has one such match, whose size is the first asked for.

        `recorded` is the share of a match's room for moves that it may fill. A match that has
        recorded fewer is played again.
        """
        size, agent = self.size(name), self.subject.agent(name)
        games = self.budget.games_for(share, size.work, times)
        room = min(RECORDED_MOVES / (1 + size.moves), RECORDED_CHOICES / (1 + size.choices))
        first = max(FEWEST_RECORDED, int(recorded * room)) if recorded else 0
        piece = self._noted(games_of(self.design, [agent], games, recorded=0), size.work)
        if piece.recorded < first:
            self.played[piece.doer] = replace(piece, recorded=first, detailed=first)
        return self.played[piece.doer]

    def play(self, pieces: Iterable[Games], metrics: Sequence[str] = ()) -> Recipe[Results]:
        asked = {piece.doer: piece for piece in pieces}
        return (yield Round([*asked.values()], self.seed, metrics, self.title))

    def witness(self, pieces: Sequence[Games], has_rivals: bool) -> None:
        self._witnesses, self.has_rivals = [*pieces], has_rivals

    def measure(self, pieces: Iterable[Games], metrics: Sequence[str]) -> Recipe[pd.DataFrame]:
        """Of agents against themselves."""
        return by_agent((yield from self.play(pieces, metrics)).estimates)

    def meet(self, meetings: Sequence[Meeting], times: int = 1) -> Recipe[list[Any]]:
        """A row of `duel_share` for each."""
        if not meetings:
            return []
        pieces = [piece for meeting in meetings for piece in self._matches(*meeting, times)]
        pieces += [] if self.has_rivals else self._witnesses
        found = (yield from self.play(pieces, ["duel_share"])).estimates
        wanted = ({"agent": agent, "against": over} for agent, over, _ in meetings)
        return [only(found, Query(metric="duel_share", where=where)) for where in wanted]

    def _matches(self, agent: str, over: str, share: float, times: int) -> list[Games]:
        """Where players are not rivals, each agent has games of its own."""
        if not self.has_rivals:
            return [
                self.alone(name, max(share, SIDE_BY_SIDE), EQUALS * times) for name in (agent, over)
            ]
        players = self.design.players
        work = (self.size(agent).work + (players - 1) * self.size(over).work) / players
        whole_deals = -(-self.budget.games_for(share, work, times) // players) * players
        line_up = [*map(self.subject.agent, [agent, *[over] * (players - 1)])]
        piece = games_of(self.design, line_up, whole_deals, recorded=0)
        return [self._noted(piece, work)]

    def _noted(self, piece: Games, work: float) -> Games:
        shard = max(SHARD, int(JOB_WORK / work))
        return self.played.setdefault(piece.doer, replace(piece, shard=shard, parent=self.parent))
