"""Discounted counterfactual regret minimisation, and best responses, in the sequence form.

The method is Brown and Sandholm's, with alternating updates. A *policy* gives each sequence the
probability of its move. A *plan* gives it the probability of all its owner's moves up to there.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...engine.compiler.kernels import Workspace, hot, kernel
from .sequence_form import EMPTY, SequenceForm

CLOSE_ENOUGH = 2e-5  # Exploitability, in reward.
MOST_VISITS, CHUNK_VISITS = 3e9, 5e7  # Of leaves and sequences.
MOST_ITERATIONS, FIRST_CHECK = 200_000, 4
TREMBLE = 1e-9  # A best response expects any move so often, so it plays well everywhere.
RESTARTS, RESTART_VISITS, REPLIES = 500, 1e9, 10


@dataclass
class Solver(Workspace):
    form: SequenceForm
    policy: np.ndarray
    plan: np.ndarray
    worths: np.ndarray  # By sequence: its counterfactual value.
    regrets: np.ndarray
    average: np.ndarray  # Of the plans.
    iterations: int = 0
    passes: int = 0  # Over all the leaves and sequences.

    @classmethod
    def of(cls, form: SequenceForm) -> "Solver":
        policy, plan, worths, regrets, average = np.zeros((5, form.sequences))
        solver = cls(form, policy, plan, worths, regrets, average)
        solver.policy[:] = solver.normalised(np.ones(form.sequences))
        return solver

    @property
    def size(self) -> int:
        return self.form.leaves.size + self.form.sequences

    @property
    def visits(self) -> int:
        return self.size * int(self.records["passes"][0])

    @property
    def owners(self) -> np.ndarray:
        """By sequence. The empty one has none."""
        sets = self.form.sets.size
        owners = self.form.owners[:sets].repeat(np.diff(self.form.first_sequence[: sets + 1]))
        return np.append(-1, owners)

    def normalised(self, weights: np.ndarray) -> np.ndarray:
        starts = np.append(EMPTY, self.form.first_sequence[: self.form.sets.size + 1])
        return normalised(weights, starts)

    def expected(self, policy: np.ndarray) -> np.ndarray:
        """A row of payoffs."""
        _plan(self, policy, 0.0)
        leaves = self.form.leaves.size
        reached = self.plan[self.form.leaf_sequences[:leaves]].prod(axis=1)
        return (reached[:, None] * self.form.leaf_payoffs[:leaves]).sum(axis=0)

    def best_response(self, policy: np.ndarray, seat: int) -> np.ndarray:
        """The policy, but with one seat's part as good as it can be."""
        response = policy.copy()
        _respond(self, response, seat)
        return response

    def exploitability(self, policy: np.ndarray) -> float:
        """What a best response gains, on average over the seats."""
        seats, usual = range(self.form.leaf_payoffs.shape[1] - 2), self.expected(policy)
        gains = [self.expected(self.best_response(policy, s))[s] - usual[s] for s in seats]
        return max(0.0, float(np.mean(gains)))


def normalised(weights: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """Make the weights between each two starts sum to 1. If they are all 0, they become equal."""
    weights = weights + 1e-300
    return weights / np.add.reduceat(weights, starts[:-1]).repeat(np.diff(starts))


def equilibrium(
    solver: Solver, show: Callable[[float], None], close_enough: float = CLOSE_ENOUGH
) -> np.ndarray:
    most = int(np.clip(MOST_VISITS / solver.size, FIRST_CHECK, MOST_ITERATIONS))
    done = 0
    while True:
        more = max(FIRST_CHECK, int(min(done / 4, CHUNK_VISITS / solver.size)))
        _iterate(solver, more)
        done += more
        policy = solver.normalised(solver.average)
        if done >= most or solver.exploitability(policy) <= close_enough:
            return policy
        show(done / most)


def best_convention(solver: Solver, players: int, show: Callable[[float], None]) -> np.ndarray:
    """Partners have many equilibria. From random starts they answer each other. The best stays."""
    rng, best, highest = np.random.default_rng(0), solver.policy, -np.inf
    restarts = int(np.clip(RESTART_VISITS / REPLIES / 10 / solver.size, 1, RESTARTS))
    for restart in range(restarts if players > 1 else 1):
        policy, value = solver.normalised(rng.random(len(best)) ** 8), -np.inf
        for reply in range(restart, restart + REPLIES):
            policy = solver.best_response(policy, reply % players)
            before, value = value, solver.expected(policy)[0]
            if value <= before:
                break
        if value > highest:
            best, highest = policy, value
        show(restart / restarts)
    return best


@hot
def _fill_plan(solver: Any, policy: Any, tremble: float) -> None:
    form, plan = solver.form, solver.plan
    plan[EMPTY] = 1.0
    for found in range(form.sets.count):
        before = plan[form.parents[found]]
        for sequence in range(form.first_sequence[found], form.first_sequence[found + 1]):
            plan[sequence] = before * (policy[sequence] + tremble)


@kernel
def _plan(solver: Any, policy: Any, tremble: float) -> None:
    _fill_plan(solver, policy, tremble)


@hot
def _collect(solver: Any, seat: int) -> None:
    """Give a seat's sequences the worth of the leaves that follow them at once."""
    form, worths = solver.form, solver.worths
    solver.passes += 1
    for sequence in range(len(worths)):
        worths[sequence] = 0.0
    for leaf in range(form.leaves.count):
        sequences = form.leaf_sequences[leaf]
        worths[sequences[seat]] += solver.plan[sequences[1 - seat]] * form.leaf_payoffs[leaf][seat]


@kernel
def _respond(solver: Any, policy: Any, seat: int) -> None:
    form, worths = solver.form, solver.worths
    _fill_plan(solver, policy, TREMBLE)
    _collect(solver, seat)
    for found in range(form.sets.count - 1, -1, -1):
        if form.owners[found] == seat:
            best = form.first_sequence[found]
            for sequence in range(best, form.first_sequence[found + 1]):
                policy[sequence] = 0.0
                if worths[sequence] > worths[best]:
                    best = sequence
            policy[best] = 1.0
            worths[form.parents[found]] += worths[best]


@kernel
def _iterate(solver: Any, iterations: int) -> None:
    form = solver.form
    for _ in range(iterations):
        solver.iterations += 1
        t = float(solver.iterations)
        for seat in range(2):
            _fill_plan(solver, solver.policy, 0.0)
            _collect(solver, seat)
            for found in range(form.sets.count - 1, -1, -1):
                if form.owners[found] == seat:
                    _update(solver, found, t * np.sqrt(t) / (t * np.sqrt(t) + 1), t * t)


@hot
def _update(solver: Any, found: int, discount: float, weight: float) -> None:
    """Regret matching at one information set. Negative regrets are halved."""
    form, policy, regrets, worths = solver.form, solver.policy, solver.regrets, solver.worths
    first, last = form.first_sequence[found], form.first_sequence[found + 1]
    expected = positive = 0.0
    for sequence in range(first, last):
        expected += policy[sequence] * worths[sequence]
        solver.average[sequence] += weight * solver.plan[sequence]
    worths[form.parents[found]] += expected
    for sequence in range(first, last):
        regret = regrets[sequence] + worths[sequence] - expected
        regrets[sequence] = regret * (discount if regret > 0 else 0.5)
        positive += max(regrets[sequence], 0.0)
    for sequence in range(first, last):
        share = max(regrets[sequence], 0.0)
        policy[sequence] = share / positive if positive else 1 / (last - first)
