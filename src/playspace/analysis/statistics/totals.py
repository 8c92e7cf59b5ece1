"""Sufficient statistics for many groups at once, and the 95% intervals that they give.

Totals of separate clusters can be merged, so a sample need not be in memory all at once.
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import ArrayLike

# Not scipy.stats or statsmodels, which would add a second to the start of every command.
from scipy.special import bdtr, ndtri, stdtrit

from .groups import Groups, quotient

TAIL = 0.025
Z = float(ndtri(1 - TAIL))


class Estimates(NamedTuple):
    """An `Estimate` for each group. A group with no rows has no value."""

    value: np.ndarray
    low: np.ndarray
    high: np.ndarray
    n: np.ndarray
    unknown: Any = 0
    p: Any = np.nan

    def within(self, least: ArrayLike, most: ArrayLike = np.inf) -> Self:
        """Cut the intervals to the values that are possible."""
        return self._replace(low=np.maximum(self.low, least), high=np.minimum(self.high, most))


class Totals(Protocol):
    @classmethod
    def merged(cls, parts: Sequence[Self], into: Groups) -> Self:
        """`into` has a row for each group of each part."""

    def estimates(self) -> Estimates: ...


@dataclass(frozen=True)
class Ratios:
    """One total over another. A cluster's residual is its total, less the ratio times its `per`."""

    clusters: np.ndarray
    total: np.ndarray
    per: np.ndarray
    residual_squares: np.ndarray
    residual_products: np.ndarray  # With `per`.
    per_squares: np.ndarray
    signed_rows: np.ndarray  # Those that are negative, or might be. With none, no interval is.

    @classmethod
    def of(
        cls, values: ArrayLike, per: ArrayLike, groups: Groups, *, is_signed: bool = True
    ) -> Self:
        totals, pers = groups.cluster_sums(values), groups.cluster_sums(per)
        clusters = Groups(groups.clusters.groups, groups.size, groups.clusters.groups)
        total, whole = clusters.sums(totals), clusters.sums(pers)
        residuals = totals - _centres(total, whole)[clusters.of_rows] * pers
        return cls(
            groups.cluster_counts,
            total,
            whole,
            clusters.sums(residuals**2),
            clusters.sums(residuals * pers),
            clusters.sums(pers**2),
            groups.sums(is_signed or np.minimum(np.asarray(values), np.asarray(per)) < 0),
        )

    @classmethod
    def merged(cls, parts: Sequence[Self], into: Groups) -> Self:
        part = cls(**{k: np.concatenate([vars(x)[k] for x in parts]) for k in vars(parts[0])})
        total, per = into.sums(part.total), into.sums(part.per)
        # Each part's residuals are moved to the merged ratio, as in Chan's update of a variance.
        shift = _centres(part.total, part.per) - _centres(total, per)[into.of_rows]
        products = part.residual_products + shift * part.per_squares
        squares = part.residual_squares + shift * (part.residual_products + products)
        return cls(
            into.sums(part.clusters).astype(int),
            total,
            per,
            *map(into.sums, (squares.clip(0), products, part.per_squares, part.signed_rows)),
        )

    @property
    def value(self) -> np.ndarray:
        return quotient(self.total, self.per)

    @property
    def variance(self) -> np.ndarray:
        return quotient(self.residual_squares * _small_sample(self.clusters), self.per**2)

    def estimates(self) -> Estimates:
        found = around(self.value, self.variance, self.clusters)
        return found.within(np.where(self.signed_rows, -np.inf, 0.0))


@dataclass(frozen=True)
class Shares:
    """The mean of rows that run from 0 to 1."""

    means: Ratios
    row_squares: np.ndarray

    @classmethod
    def of(cls, wins: Any, groups: Groups, trials: ArrayLike = 1) -> Self:
        """A row with several `trials` stands for as many rows of 0 or 1."""
        squares = np.where(np.asarray(trials) > 1, wins, wins**2)
        return cls(Ratios.of(wins, trials, groups), groups.sums(squares))

    @classmethod
    def merged(cls, parts: Sequence[Self], into: Groups) -> Self:
        squares = into.sums(np.concatenate([part.row_squares for part in parts]))
        return cls(Ratios.merged([part.means for part in parts], into), squares)

    def estimates(self) -> Estimates:
        """Wilson's interval, for as many independent rows as would give the same variance."""
        share, clusters, rows = self.means.value, self.means.clusters, self.means.per
        of_a_trial = share * (1 - share)
        # Rotating seats can cancel luck, but a small sample may only seem to.
        # So it never counts for more trials than it has rows.
        effective = np.maximum(quotient(of_a_trial, self.means.variance), clusters)
        # A row between 0 and 1 varies less than a trial, and so counts for more. Some extreme rows
        # are imagined, since a sample may miss them.
        of_a_row = (quotient(self.row_squares, rows) - share**2).clip(0)
        spread = np.minimum(1.0, quotient(of_a_row, of_a_trial) + quotient(Z**2, rows))
        is_varied = (share > 0) & (share < 1) & (clusters > 1)
        trials = np.where(is_varied, np.minimum(effective, quotient(rows, spread)), clusters)
        return Estimates(share, *wilson_ends(share, trials), clusters)


@dataclass(frozen=True)
class Rates:
    """The share known to succeed. The interval runs from all unknowns failing to all succeeding."""

    least: Shares
    most: Shares

    @classmethod
    def of(cls, wins: ArrayLike, groups: Groups, unknown: ArrayLike = False) -> Self:
        wins, unknown = np.asarray(wins, float), np.asarray(unknown, bool)
        least = Shares.of(np.where(unknown, 0.0, wins), groups)
        return cls(
            least, Shares.of(np.where(unknown, 1.0, wins), groups) if unknown.any() else least
        )

    @classmethod
    def merged(cls, parts: Sequence[Self], into: Groups) -> Self:
        least, most = [part.least for part in parts], [part.most for part in parts]
        return cls(Shares.merged(least, into), Shares.merged(most, into))

    def estimates(self) -> Estimates:
        found = self.least.estimates()
        return found if self.most is self.least else found._replace(high=self.most.estimates().high)


@dataclass(frozen=True)
class Quantiles:
    """A histogram for each group, in order of group and then of value."""

    share: float  # The quantile that is wanted.
    clusters: np.ndarray
    groups: np.ndarray
    values: np.ndarray
    times: np.ndarray

    @classmethod
    def of(cls, values: ArrayLike, groups: Groups, share: float = 0.5) -> Self:
        rows = groups.of_rows, np.asarray(values, float), np.ones(len(groups.of_rows), int)
        return cls(share, groups.cluster_counts, *rows)._tidied()

    @classmethod
    def merged(cls, parts: Sequence[Self], into: Groups) -> Self:
        starts = np.cumsum([0, *(len(part.clusters) for part in parts)])
        groups = [part.groups + start for part, start in zip(parts, starts, strict=False)]
        return cls(
            parts[0].share,
            into.sums(np.concatenate([part.clusters for part in parts])).astype(int),
            into.of_rows[np.concatenate(groups)],
            np.concatenate([part.values for part in parts]),
            np.concatenate([part.times for part in parts]),
        )._tidied()

    def _tidied(self) -> Self:
        order = np.lexsort([self.values, self.groups])
        groups, values = self.groups[order], self.values[order]
        is_new = np.ones(len(order), bool)
        is_new[1:] = (groups[1:] != groups[:-1]) | (values[1:] != values[:-1])
        times = np.bincount(is_new.cumsum() - 1, self.times[order]).astype(int)
        return replace(self, groups=groups[is_new], values=values[is_new], times=times)

    def estimates(self) -> Estimates:
        """The interval is between order statistics, with each cluster counted as one draw."""
        rows = np.bincount(self.groups, self.times, len(self.clusters)).astype(int)
        ends, values = self.times.cumsum(), np.append(self.values, np.nan)

        def ranked(ranks: np.ndarray) -> np.ndarray:
            found = values[np.searchsorted(ends, rows.cumsum() - rows + ranks, side="right")]
            return np.where(rows > 0, found, np.nan)

        if self.share == 0.5:
            value = (ranked((rows - 1) // 2) + ranked(rows // 2)) / 2
        else:
            value = ranked(np.rint((rows - 1) * self.share).astype(int))
        below, above = (
            np.array([_draws_outside(n, tail) for n in self.clusters.tolist()], int)
            for tail in (self.share, 1 - self.share)
        )
        draws, has_ends = np.maximum(self.clusters, 1), np.minimum(below, above) >= 0
        low, high = ranked(below * rows // draws), ranked(rows - 1 - above * rows // draws)
        low, high = np.where(has_ends, [low, high], np.nan)
        return Estimates(value, low, high, self.clusters)


def around(value: Any, variance: Any, clusters: Any) -> Estimates:
    """Student's interval."""
    counts, which = np.unique(clusters, return_inverse=True)  # The function is slow.
    reach = stdtrit(counts - 1, 1 - TAIL)[which] * np.sqrt(variance)
    return Estimates(value, value - reach, value + reach, clusters)


def influenced(value: np.ndarray, influence: ArrayLike, groups: Groups) -> Estimates:
    """For any estimator, from how far each row moves it."""
    squares = np.bincount(groups.clusters.groups, groups.cluster_sums(influence) ** 2, groups.size)
    return around(value, squares * _small_sample(groups.cluster_counts), groups.cluster_counts)


def wilson_ends(share: ArrayLike, n: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    # statsmodels' takes over a hundred times as long.
    share, per = np.asarray(share, float), quotient(1, n)
    with np.errstate(invalid="ignore"):
        centre = (share + Z**2 * per / 2) / (1 + Z**2 * per)
        reach = Z * np.sqrt(share * (1 - share) * per + Z**2 * per**2 / 4) / (1 + Z**2 * per)
    return np.where(share == 0, 0.0, centre - reach), np.where(share == 1, 1.0, centre + reach)


def _small_sample(clusters: np.ndarray) -> np.ndarray:
    """Bessel's correction. A single cluster shows no variance."""
    return clusters / np.where(clusters > 1, clusters - 1, np.nan)


def _centres(total: np.ndarray, per: np.ndarray) -> np.ndarray:
    return np.where(per == 0, 0.0, quotient(total, per))


@lru_cache(maxsize=1 << 12)
def _draws_outside(draws: int, share: float) -> int:
    """The most draws below a quantile that are too few to be luck, or -1."""
    return bisect_right(range(draws), TAIL, key=lambda below: bdtr(below, draws, share)) - 1
