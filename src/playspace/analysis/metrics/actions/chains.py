"""Mine combos (sets of actions in one turn) and counters (an action, and another player's reply).

A chain is seen when a move completes it. It is expected with the chance that an agent would have
made that move from the same options, if it liked each action equally well at all times. Where the
options are not known, all actions are taken to have been open.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csc_array, csr_array, diags_array
from scipy.special import gammainc

from ...statistics.estimates import FALSE_DISCOVERY_RATE, adjusted, frame, games_in, joined, row
from ...statistics.intervals import Estimate, exact, lift, rate
from .decisions import LEAST_DEALS, Decisions, summed

LEAST_SUPPORT = 10  # Turns.
LEAST_LIFT = 1.25  # A large sample finds slighter ones in any game, and they mean little.
ROUTINE = 0.8  # An action made in a larger share of turns, such as ending it, is in no chain.
LARGEST_COMBO, MOST_SETS = 3, 2000  # The latter of each size, to grow larger ones from.
MOST_REPORTED = 50
MOST_CHANCES = 10**7  # Moves times actions, where all are taken to be open. The commonest count.
ROUNDS = 100  # Of fitting the likings.

Chain = tuple[int, ...]
Way = tuple[int, int]  # To complete a chain: a column of the contexts, and then an action.


@dataclass(frozen=True)
class Chances:
    """Of each move being each action, and that action's first use in its turn."""

    matrix: csc_array

    def totals(self, contexts: csc_array) -> dict[Way, float]:
        return dict((contexts.T @ self.matrix).todok().items())

    def by_move(self, contexts: csc_array, actions: list[int]) -> np.ndarray:
        return (contexts * self.matrix[:, actions]).sum(axis=1)


@dataclass(frozen=True)
class BaseRates:
    """The chances where all actions are open. As a matrix they would be dense."""

    rates: np.ndarray
    done: csc_array  # For each move, the actions already made in its turn.

    def totals(self, contexts: csc_array) -> dict[Way, float]:
        times_open = contexts.sum(axis=0)[:, None] - (contexts.T @ self.done).toarray()
        return dict(csr_array(times_open * self.rates).todok().items())

    def by_move(self, contexts: csc_array, actions: list[int]) -> np.ndarray:
        return (contexts - contexts * self.done[:, actions]) @ self.rates[actions]


@dataclass(frozen=True)
class Moves:
    """One agent's moves. Only an action's first use in a turn can complete a chain."""

    taken: Chances  # Each is 0 or 1.
    chance: Chances | BaseRates
    turn: np.ndarray  # Its row in `turns`.
    turns: pd.DataFrame


@dataclass(frozen=True)
class Tested:
    chain: Chain
    lift: Estimate
    support: Estimate


def chains(decisions: Decisions) -> pd.DataFrame:
    designs = decisions.turns.groupby("design", observed=True)
    is_tested = designs.deal.nunique() >= LEAST_DEALS
    return joined(
        _of_design(design, decisions.part(slice(rows[0], rows[-1] + 1)))
        for design, rows in designs.indices.items()
        if is_tested[design]
    )


def _of_design(design: str, decisions: Decisions) -> pd.DataFrame:
    made = (decisions.by_turn(decisions.taken) > 0).astype(float)  # By turn and action.
    earlier, prior = _earlier(decisions), _prior(decisions, made)
    names = [" ".join(filter(None, each)) for each in decisions.actions]
    frequent = _frequent(made)
    estimates, qs = [], []
    for agent, turns in decisions.turns.groupby("agent", observed=True):
        if turns.deal.nunique() < LEAST_DEALS:
            continue
        mine = np.flatnonzero(np.isin(decisions.turn, turns.index))
        taken, done = decisions.taken[mine], earlier[mine]
        chance: Chances | BaseRates
        if turns.blind.any():
            items = _frequent(made[turns.index.to_numpy()], MOST_CHANCES // len(mine))
            chance = BaseRates(taken.sum(axis=0)[items] / len(mine), done[:, items].tocsc())
        else:
            items = frequent
            chance = _first_uses(_chances(decisions.options[mine], taken), done, items)
        taken = _first_uses(taken, done, items)
        moves = Moves(taken, chance, turns.index.get_indexer(decisions.turn[mine]), turns)
        for noun, joint, found in (
            ("combo", " + ", _combos(moves, done[:, items].tocsc())),
            ("counter", " → ", _counters(moves, prior[mine][:, items].tocsc())),
        ):
            about, games = {"agent": agent}, games_in(turns)
            total = exact(len(found), turns.deal.nunique())
            estimates.append(row(f"{noun}s", "number", design, about, total, games))
            qs.append(np.nan)
            for each, q in found[:MOST_REPORTED]:
                keys = about | {"chain": joint.join(names[items[i]] for i in each.chain)}
                estimates.append(row(f"{noun}_lift", "number", design, keys, each.lift, games))
                estimates.append(row(f"{noun}_support", "share", design, keys, each.support, games))
                qs += [q, np.nan]
    return frame(estimates).assign(q=qs)


def _frequent(made: csr_array, most: int | None = None) -> np.ndarray:
    """The actions that can be in a chain."""
    support = made.sum(axis=0)
    items = np.flatnonzero((support >= LEAST_SUPPORT) & (support <= ROUTINE * made.shape[0]))
    return np.sort(items[np.argsort(-support[items], kind="stable")[:most]])


def _first_uses(chances: csr_array, done: csr_array, items: np.ndarray) -> Chances:
    return Chances((chances - chances * done)[:, items].tocsc())


def _earlier(decisions: Decisions) -> csr_array:
    """For each move, the actions already made in its turn."""
    move, action = decisions.taken.nonzero()
    first = ~pd.DataFrame({"turn": decisions.turn[move], "action": action}).duplicated().to_numpy()
    move, action = move[first], action[first]
    rest = np.searchsorted(decisions.turn, decisions.turn[move], "right") - move - 1
    later = np.repeat(move + 1 - (rest.cumsum() - rest), rest) + np.arange(rest.sum())
    return csr_array((np.ones(len(later)), (later, np.repeat(action, rest))), decisions.taken.shape)


def _prior(decisions: Decisions, made: csr_array) -> csr_array:
    """For each move, the actions that other players made in the turn before."""
    turns = decisions.turns[["game", "turn", "seat"]].reset_index()
    pairs = turns.merge(turns.assign(turn=turns.turn + 1), on=["game", "turn"])
    pairs = pairs[pairs.seat_x != pairs.seat_y]
    before = summed(made[pairs.index_y.to_numpy()], pairs.index_x.to_numpy(), len(turns))
    return (before > 0).astype(float)[decisions.turn]


def _chances(options: csr_array, taken: csr_array) -> csr_array:
    """Luce's choice model, fitted by Hunter's (2004) iteration: each action has one liking."""
    liking, times = np.ones(options.shape[1]), taken.sum(axis=0)
    for _ in range(ROUNDS):
        # One imagined choice against an average action keeps each liking finite.
        liking = (times + 0.5) / (options.T @ (1 / (options @ liking)) + 1 / (liking + 1))
    return diags_array(1 / (options @ liking)) @ options @ diags_array(liking)


def _combos(moves: Moves, earlier: csc_array) -> list[tuple[Tested, float]]:
    """Apriori: frequent sets grow by one action. One that a smaller combo explains is left out."""
    sets: list[Chain] = [(item,) for item in range(earlier.shape[1])]
    tested: list[Tested] = []
    candidates = 0
    for size in range(2, LARGEST_COMBO + 1):
        contexts = earlier[:, [each[0] for each in sets]]
        for place in range(1, size - 1):
            contexts = contexts * earlier[:, [each[place] for each in sets]]
        seen, expected = _totals(moves, contexts)
        ways: dict[Chain, list[Way]] = defaultdict(list)
        for context, action in expected:
            ways[tuple(sorted((*sets[context], action)))].append((context, action))
        known = set(sets)
        ways = {
            k: v for k, v in ways.items() if all(k[:i] + k[i + 1 :] in known for i in range(size))
        }
        candidates += len(ways)
        tested += _tested(moves, contexts, ways, seen, expected)
        support = {chain: sum(seen.get(way, 0) for way in each) for chain, each in ways.items()}
        frequent = (chain for chain in sorted(support) if support[chain] >= LEAST_SUPPORT)
        sets = sorted(frequent, key=lambda chain: -support[chain])[:MOST_SETS]
        if not sets:
            break
    found = _discovered(tested, candidates)
    return [x for x in found if not any(_explains(other, x[0]) for other, _ in found)]


def _explains(smaller: Tested, larger: Tested) -> bool:
    return {*smaller.chain} < {*larger.chain} and larger.lift.low <= smaller.lift.high


def _counters(moves: Moves, prior: csc_array) -> list[tuple[Tested, float]]:
    seen, expected = _totals(moves, prior)
    ways: dict[Chain, list[Way]] = {way: [way] for way in seen}
    return _discovered([*_tested(moves, prior, ways, seen, expected)], len(expected))


def _totals(moves: Moves, contexts: csc_array) -> list[dict[Way, float]]:
    """How often each way was seen, and expected."""
    return [each.totals(contexts) for each in (moves.taken, moves.chance)]


def _tested(
    moves: Moves, contexts: csc_array, ways: dict[Chain, list[Way]], *totals: dict[Way, float]
) -> Iterator[Tested]:
    """Those that would pass if turns were independent, now with each deal as one sample."""
    deal = np.unique(moves.turns.deal, return_inverse=True)[1]
    for chain, each in ways.items():
        seen, expected = (sum(total.get(way, 0.0) for way in each) for total in totals)
        if seen < max(LEAST_SUPPORT, LEAST_LIFT * expected):
            continue
        if gammainc(seen, expected) < FALSE_DISCOVERY_RATE:
            context, actions = contexts[:, [c for c, _ in each]], [action for _, action in each]
            by_turn: list[Any] = [
                np.bincount(moves.turn, m.by_move(context, actions), len(moves.turns))
                for m in (moves.taken, moves.chance)
            ]
            found = lift(np.bincount(deal, by_turn[0]), np.bincount(deal, by_turn[1]), above=1)
            if found.n >= LEAST_DEALS:
                yield Tested(chain, found, rate(by_turn[0], deal))


def _discovered(tested: list[Tested], candidates: int) -> list[tuple[Tested, float]]:
    """With their q-values, the surest lift first."""
    pairs = zip(
        tested, adjusted([each.lift.p for each in tested], candidates).tolist(), strict=True
    )
    found = [(each, q) for each, q in pairs if q < FALSE_DISCOVERY_RATE]
    return sorted(found, key=lambda pair: (-pair[0].lift.low, pair[0].chain))
