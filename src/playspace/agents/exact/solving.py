"""A small game laid out whole: its equilibrium, and the best response to any policy."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...engine.puzzles.puzzle import is_puzzle
from ..training.state_keys import reads_turn
from ..training.survey import Survey
from ..training.trainer import Trainer
from . import cfr
from .graph import IN_ROUND, ROOT, Graph, TooLarge, explore
from .kingmaking import sways
from .lookup import Lookup, move_labels
from .move_limit import meets_limit
from .payoffs import SCORE, Payoffs, Value
from .sequence_form import sequence_form
from .value_iteration import components_of, iterate

VISIT_WORK = 5  # For an outcome in value iteration, or a leaf or sequence in CFR.


class Solution(NamedTuple):
    lookup: Lookup
    value: Value
    exploitability: float
    size: str
    work: float  # Of solving it again, once its positions are listed.
    is_shared: bool
    heeds_limit: bool
    sways: list[float]  # By seat, where there can be kingmakers.


class OpenGame:
    """Nothing is hidden, but for choices that are made at once. A policy is by move."""

    def __init__(self, survey: Survey, graph: Graph, show: Callable[[float], None]) -> None:
        self.graph, self.show = graph, show
        self.has_rounds = bool((graph.kinds[: graph.nodes.size] == IN_ROUND).any())
        if self.has_rounds:
            _require_two(survey)
        self.payoffs = Payoffs(graph, survey.traits.is_shared)
        self.components = components_of(graph)
        self.size = f"{graph.nodes.size:,} positions"
        self.labels = self.memoryless_labels = move_labels(graph)
        self.visits = 0
        self.values = self.payoffs.by_node  # Under the latest policy.

    @cached_property
    def owners(self) -> np.ndarray:
        count = self.graph.nodes.size
        return self.graph.movers[:count].repeat(np.diff(self.graph.first_move[: count + 1]))

    def solve(self, close_enough: float = 0.0) -> tuple[np.ndarray, np.ndarray, float]:
        policy, expected = self._iterate()
        if not self.has_rounds or self.payoffs.is_zero_sum or self.payoffs.is_shared:
            return policy, expected, 0.0
        gains = [self.respond(policy, seat)[1][seat] - expected[seat] for seat in range(2)]
        return policy, expected, max(0.0, float(np.mean(gains)))

    def respond(self, policy: np.ndarray, seat: int) -> tuple[np.ndarray, np.ndarray]:
        starts = np.unique(self.graph.first_move[: self.graph.nodes.size + 1])
        return self._iterate((seat, cfr.normalised(policy, starts)))

    def _iterate(
        self, against: tuple[int, np.ndarray] | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        policy, self.values, visits = iterate(
            self.graph, self.payoffs, self.components, self.show, against
        )
        self.visits += visits
        return policy, self.values[ROOT].copy()


class HiddenGame:
    """Players remember all that they see. A policy is by sequence."""

    def __init__(self, survey: Survey, graph: Graph, show: Callable[[float], None]) -> None:
        self.graph, self.show = graph, show
        self.payoffs = Payoffs(graph, survey.traits.is_shared)
        with survey.game.blamed():
            form = sequence_form(graph, self.payoffs, survey.design.move_limit)
        self.solver = cfr.Solver.of(form)
        self.size = f"{form.sets.size:,} situations that a player can be in"
        self.labels, self.owners = form.labels[: form.sequences], self.solver.owners

    @property
    def memoryless_labels(self) -> np.ndarray:
        return move_labels(self.graph)[self.solver.form.graph_moves[: len(self.labels)]]

    @property
    def visits(self) -> int:
        return self.solver.visits

    def solve(self, close_enough: float = cfr.CLOSE_ENOUGH) -> tuple[np.ndarray, np.ndarray, float]:
        if self.payoffs.is_shared:
            policy = cfr.best_convention(self.solver, self.graph.players, self.show)
        else:
            policy = cfr.equilibrium(self.solver, self.show, close_enough)
        return policy, self.solver.expected(policy), self.solver.exploitability(policy)

    def respond(self, policy: np.ndarray, seat: int) -> tuple[np.ndarray, np.ndarray]:
        response = self.solver.best_response(self.solver.normalised(policy), seat)
        return response, self.solver.expected(response)


def laid_out(trainer: Trainer, is_timed: bool) -> OpenGame | HiddenGame:
    return solver_of(trainer, explored(trainer, is_timed))


def explored(trainer: Trainer, is_timed: bool) -> Graph:
    """A trainer keeps the graph, or the refusal, for the other agents that it trains."""
    if is_puzzle(trainer.design.game):
        raise TooLarge("each challenge of a puzzle is a game of its own; try expert, or a solver")
    survey = trainer.survey
    if survey.traits.hides or survey.traits.has_rounds:
        _require_two(survey)

    def show(found: int) -> None:
        trainer.show("Listing positions", found, None)

    return trainer.once(("graph", is_timed), lambda: explore(survey, is_timed, show))


def solver_of(trainer: Trainer, graph: Graph) -> OpenGame | HiddenGame:
    solver = HiddenGame if graph.hides else OpenGame
    return solver(trainer.survey, graph, trainer.percentage("Solving"))


def solve(trainer: Trainer) -> Solution:
    """Positions at different turns are one, unless the rules or the move limit tell them apart."""
    solution = _solve(trainer, reads_turn(trainer.design.game))
    try:
        return solution if solution.heeds_limit else _solve(trainer, True)
    except TooLarge:
        return solution


def _solve(trainer: Trainer, is_timed: bool) -> Solution:
    game = laid_out(trainer, is_timed)
    policy, expected, exploitability = game.solve()
    is_exact = is_timed or game.graph.hides
    heeds_limit = is_exact or not meets_limit(game.graph, policy, trainer.design.move_limit)
    lookup = Lookup.of(game.graph, game.labels, policy)
    value, is_shared = game.payoffs.value(expected), game.payoffs.is_shared
    work = VISIT_WORK * game.visits
    swayed = []
    if isinstance(game, OpenGame) and game.graph.players > 2 and not is_shared:
        swayed = sways(game.graph, policy, game.values[:, :SCORE], trainer.design.move_limit)
    return Solution(lookup, value, exploitability, game.size, work, is_shared, heeds_limit, swayed)


def _require_two(survey: Survey) -> None:
    if survey.players > 2:
        raise TooLarge(
            "a game with hidden or simultaneous choices can be solved for at most 2 players, "
            f"not {survey.players}; try expert"
        )
