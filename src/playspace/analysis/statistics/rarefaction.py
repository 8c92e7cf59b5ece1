"""How many distinct items to expect in a sample of a given size."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import gammaln

from .groups import Groups
from .totals import Estimates, influenced


def varieties(items: ArrayLike, samples: ArrayLike, groups: Groups, sizes: np.ndarray) -> Estimates:
    """The distinct items to expect in `sizes` of each group's samples, with a jackknife.

    Each row is an item of a sample, and no row is repeated. Some samples must be left over.
    """
    by_item, by_sample = groups.clustered_by(items), groups.clustered_by(samples)
    item, of_items = by_item.clusters
    holders, counts = by_item.cluster_sums(1), by_sample.cluster_counts
    total, size = counts[of_items], sizes[of_items]
    value = np.bincount(of_items, _seen(total, holders, size), groups.size)

    added = _seen(total - 1, holders, size) - _seen(total - 1, holders - 1, size)
    sample, of_samples = by_sample.clusters
    clusters = groups.labels[np.unique(sample, return_index=True)[1]]
    by_group = Groups(of_samples, groups.size, clusters)
    brought, peers = by_sample.cluster_sums(added[item]), counts[of_samples]
    influence = (brought - by_group.sums(brought)[of_samples] / peers) * (peers - 1) / peers
    return influenced(value, influence, by_group).within(0.0)


def _seen(total: np.ndarray, holders: np.ndarray, size: np.ndarray) -> np.ndarray:
    """The hypergeometric chance that `size` of `total` samples have one of an item's `holders`."""
    others = np.maximum(total - holders, size)
    missed = (gammaln(others + 1) - gammaln(total + 1)) + (
        gammaln(total - size + 1) - gammaln(others - size + 1)
    )
    return np.where(total - holders < size, 1.0, -np.expm1(missed))
