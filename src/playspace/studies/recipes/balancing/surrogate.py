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
        self.scales = np.maximum(np.ptp(readings, axis=0), noise)
        noise_shares = (noise / self.scales) ** 2
        self.whitening = vectors / np.sqrt(sizes + noise_shares.min())
        parts = vectors.T @ (readings - self.means)
        self.weights = vectors @ (parts / (sizes[:, None] + noise_shares))

    def predict(self, places: np.ndarray) -> np.ndarray:
        return self.means + self._kernel(places) @ self.weights

    def doubt(self, places: np.ndarray) -> np.ndarray:
        """About the standard deviation of each prediction."""
        explained = ((self._kernel(places) @ self.whitening) ** 2).sum(axis=1)
        return np.outer(
            np.sqrt((self._covariance(places, places) - explained).clip(0)), self.scales
        )

    def _kernel(self, places: np.ndarray) -> np.ndarray:
        return self._covariance(places[:, None, :], self.places[None, :, :])

    def _covariance(self, new: np.ndarray, old: np.ndarray) -> np.ndarray:
        walk = np.where(new * old > 0, np.minimum(np.abs(new), np.abs(old)), 0.0)
        each = np.where(self.is_range, new * old + WALK * walk, (new == old) & (new != 0))
        total = each.sum(axis=-1)
        return LEVEL + total + TOGETHER * (total**2 - (each**2).sum(axis=-1))
