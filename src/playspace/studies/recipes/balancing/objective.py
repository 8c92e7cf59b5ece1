"""What a change is expected to leave unmended, plus its size."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ....analysis.findings.gauges import Gauge
from ...pieces import Values
from .knobs import Knob
from .surrogate import Surrogate

SIZE_WEIGHT = 0.3  # Of one changed knob, or of going to its end. A miss of one unit is 0.7.
HARM = 2  # The weight of a gauge that was no problem.
LEAST_NOISE = 0.1  # In a gauge's units.
BIAS = 3.0  # In those units: how far a quick trial may be from a playtest, as a standard deviation.
RESTARTS, JUMP = 30, 2  # From near the best trial: up to so many levels of each knob.


class Objective:
    """Inside, a change is a row with the level of each knob."""

    def __init__(
        self,
        knobs: Sequence[Knob],
        gauges: Sequence[Gauge],
        tried: Sequence[Values],
        readings: np.ndarray,
        anchor: Values,
        hope: float = 0.0,
    ) -> None:
        """`readings` is by trial and gauge. The gauges' values are a playtest's, of `anchor`.

        With `hope`, each prediction is taken to be better by so many standard deviations.
        """
        self.knobs, self.gauges, self.hope = knobs, gauges, hope
        self.tried = self._rows(tried)
        self.is_range = np.array([knob.is_range for knob in knobs], bool)
        self.counts = np.array([len(knob.levels) for knob in knobs], int)
        self.places = np.zeros((len(knobs), self.counts.max(initial=0)))
        for row, knob in zip(self.places, knobs, strict=True):
            row[: len(knob.levels)] = [*map(knob.place, knob.levels)]
        self.lows, self.highs, self.units, values, reaches = np.array(
            [(x.low, x.high, x.unit, x.value, x.reach) for x in gauges]
        ).T
        self.weights = np.array([1 if gauge.is_target else HARM for gauge in gauges])

        known = pd.DataFrame(readings[:, :, 0]).pipe(lambda x: x.fillna(x.mean()).fillna(0))
        noise = np.nan_to_num(readings[:, :, 1]).mean(axis=0) / 2
        noise = np.maximum(noise, LEAST_NOISE * self.units)
        self.surrogate = Surrogate(self._places(self.tried), self.is_range, known.to_numpy(), noise)
        # The playtest corrects the trials, as far as its own games are enough to.
        belief = 1 / (1 + (reaches / 2 / (BIAS * self.units)) ** 2)
        belief[np.isnan(readings[:, :, 0]).all(axis=0)] = 1
        self.offsets = belief * (
            values - self.surrogate.predict(self._places(self._rows([anchor])))[0]
        )

    def gauges_at(self, change: Values) -> list[Gauge]:
        (values,) = self._predicted(self._rows([change]))
        return [replace(x, value=value) for x, value in zip(self.gauges, values, strict=True)]

    def loss(self, change: Values) -> float:
        return float(self._losses(self._rows([change]))[0])

    def cost(self, change: Values) -> float:
        return float(self._costs(self._rows([change]))[0])

    def best_tried(self) -> Values:
        return self._change(self.tried[self._costs(self.tried).argmin()])

    def candidates(self) -> list[Values]:
        """Local minima and the changes next to them, the best first."""
        best, rng = self._rows([self.best_tried()])[0], np.random.default_rng(len(self.tried))
        jumps = rng.integers(-JUMP, JUMP + 1, (RESTARTS, len(best)))
        starts = [best, *self._rows([{}]), *np.clip(best + jumps, 0, self.counts - 1)]
        minima = np.unique([*map(self._descended, starts)], axis=0)
        rows = np.unique(np.vstack([*map(self._turns, minima)]), axis=0)
        return [*map(self._change, rows[self._costs(rows).argsort(kind="stable")])]

    def _descended(self, row: np.ndarray) -> np.ndarray:
        """Turn whichever one knob helps most, until none does."""
        while best := int(self._costs(turns := self._turns(row)).argmin()):
            row = turns[best]
        return row

    def _turns(self, row: np.ndarray) -> np.ndarray:
        """The row itself, and then each that differs from it in one knob."""
        knobs, levels = np.nonzero(np.arange(self.places.shape[1]) < self.counts[:, None])
        turns = np.tile(row, (1 + len(knobs), 1))
        turns[1 + np.arange(len(knobs)), knobs] = levels
        return turns

    def _costs(self, rows: np.ndarray) -> np.ndarray:
        places = self._places(rows)
        sizes = (places != 0).sum(axis=1) + np.abs(places * self.is_range).sum(axis=1)
        return (self._losses(rows) + SIZE_WEIGHT * sizes).round(9)

    def _losses(self, rows: np.ndarray) -> np.ndarray:
        """A large miss counts for little more, lest what cannot be mended spoil what can."""
        values = self._predicted(rows)
        misses = np.maximum(self.lows - values, values - self.highs)
        if self.hope:
            misses -= self.hope * self.surrogate.doubt(self._places(rows))
        return np.log1p((misses.clip(0) / self.units) ** 2) @ self.weights

    def _predicted(self, rows: np.ndarray) -> np.ndarray:
        return self.offsets + self.surrogate.predict(self._places(rows))

    def _places(self, rows: np.ndarray) -> np.ndarray:
        return self.places[np.arange(len(self.knobs)), rows]

    def _rows(self, changes: Sequence[Values]) -> np.ndarray:
        levels = [[x.levels.index(each.get(x.name, x.own)) for x in self.knobs] for each in changes]
        return np.array(levels, int).reshape(len(changes), len(self.knobs))

    def _change(self, row: np.ndarray) -> Values:
        values = ((knob, knob.levels[level]) for knob, level in zip(self.knobs, row, strict=True))
        return {knob.name: value for knob, value in values if value != knob.own}
