"""Rows that are sorted into groups, each of which gets an estimate, and within those into clusters.

Rows that share a cluster, such as a deal, are not independent.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike


class Clusters(NamedTuple):
    of_rows: np.ndarray  # Each row's cluster, from 0. No two groups share one.
    groups: np.ndarray  # Each cluster's group.


@dataclass(frozen=True)
class Groups:
    of_rows: np.ndarray  # Each row's group, from 0.
    size: int
    labels: np.ndarray  # Of each row's cluster.

    @classmethod
    def one(cls, clusters: ArrayLike) -> Self:
        labels = np.asarray(clusters)
        return cls(np.zeros(len(labels), int), 1, labels)

    def where(self, is_kept: np.ndarray) -> "Groups":
        """Some of the rows. A group may be left with none."""
        if is_kept.all():
            return self
        return Groups(self.of_rows[is_kept], self.size, self.labels[is_kept])

    def clustered_by(self, labels: ArrayLike) -> "Groups":
        return Groups(self.of_rows, self.size, np.asarray(labels))

    @cached_property
    def clusters(self) -> Clusters:
        names, numbers = np.unique(self.labels, return_inverse=True)
        if self.size == 1:
            return Clusters(numbers, np.zeros(len(names), int))
        pairs, of_rows = np.unique(self.of_rows * len(names) + numbers, return_inverse=True)
        return Clusters(of_rows, pairs // max(1, len(names)))

    @property
    def cluster_counts(self) -> np.ndarray:
        return np.bincount(self.clusters.groups, minlength=self.size)

    def sums(self, values: ArrayLike) -> np.ndarray:
        """For each group. A lone value stands for every row's."""
        return np.bincount(self.of_rows, self._column(values), self.size)

    def cluster_sums(self, values: ArrayLike) -> np.ndarray:
        return np.bincount(self.clusters.of_rows, self._column(values), len(self.clusters.groups))

    def _column(self, values: ArrayLike) -> np.ndarray:
        return np.broadcast_to(np.asarray(values, float), self.of_rows.shape)


def quotient(top: ArrayLike, bottom: ArrayLike) -> np.ndarray:
    """0 / 0 is not a number, and no warning."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.divide(top, bottom)
