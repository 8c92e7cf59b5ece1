"""Predict the gauges of a design that has not been played, from those that have.

It is a Gaussian process. Each knob's effect is a straight line plus a random walk from its own
value, so between two trials a prediction is an interpolation, and a step is closed in on.
"""

import numpy as np

WALK, TOGETHER = 0.5, 0.1  # Prior variances of the walk and of interactions, if the line's is 1.
LEVEL = 10.0  # That of the unchanged design's reading.


class Surrogate:
    def __init__(
        self, places: np.ndarray, is_range: np.ndarray, readings: np.ndarray, noise: np.ndarray
    ) -> None:
        """`places` is by trial and knob, `readings` by trial and gauge, and `noise` by gauge."""
        self.places, self.is_range, self.means = places, is_range, readings.mean(axis=0)
        sizes, vectors = np.linalg.eigh(self._kernel(places))
        noise_shares = (noise / np.maximum(np.ptp(readings, axis=0), noise)) ** 2
        parts = vectors.T @ (readings - self.means)
        self.weights = vectors @ (parts / (sizes[:, None] + noise_shares))

    def predict(self, places: np.ndarray) -> np.ndarray:
        return self.means + self._kernel(places) @ self.weights

    def _kernel(self, places: np.ndarray) -> np.ndarray:
        new, old = places[:, None, :], self.places[None, :, :]
        walk = np.where(new * old > 0, np.minimum(np.abs(new), np.abs(old)), 0.0)
        each = np.where(self.is_range, new * old + WALK * walk, (new == old) & (new != 0))
        total = each.sum(axis=2)
        return LEVEL + total + TOGETHER * (total**2 - (each**2).sum(axis=2))
