"""Search for the smallest change that brings a design's gauges within their ranges."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np
import pandas as pd

from ....analysis.findings.evidence import Evidence
from ....analysis.findings.gauges import Gauge, Reading
from ....analysis.findings.strength import worth_rows
from ....tables.labels import label
from ...pieces import Values
from ..rounds import Recipe
from .knobs import Knob
from .probes import Prober
from .surrogate import Surrogate

BATCH = 4  # Knobs that are taken up together, when those in hand will not do.
SIZE_WEIGHT = 0.3  # Of one changed knob, or of going to its end, against a miss of one unit.
MET = 0.5  # A sum of squared misses that counts as none.
LEAST_NOISE = 0.1  # In a gauge's units.


def by_relevance(knobs: Sequence[Knob], gauges: Sequence[Gauge], evidence: Evidence) -> list[Knob]:
    """Those of the cards and roles that miss most, then parameters, then the weightiest cards."""
    rows = worth_rows(evidence.worths).items()
    worths = {action.subject: row.value for action, row in reversed(rows)}

    def rank(knob: Knob) -> tuple[float, bool, float]:
        return -_own_miss(knob, gauges), bool(knob.card), -worths.get(knob.card, 0.0)

    return sorted(knobs, key=rank)


def _own_miss(knob: Knob, gauges: Sequence[Gauge]) -> float:
    return max((x.miss(x.value) for x in gauges if knob.concerns(x.about)), default=0.0)


class Search:
    """Each trial plays the change that the surrogate likes best, until that has been played."""

    def __init__(self, prober: Prober, knobs: Sequence[Knob]) -> None:
        self.prober, self.knobs, self.trials = prober, knobs, 0
        self.active: list[Knob] = []
        self.tried: list[tuple[Values, pd.DataFrame]] = []
        self.gauges: Sequence[Gauge] = ()
        self.anchor: Values = {}
        self._readings: dict[tuple[str, str, str], Reading] = {}

    def best(self, gauges: Sequence[Gauge], anchor: Values, trials: int) -> Recipe[Values]:
        """The gauges are a playtest's, of the change `anchor`. It may take so many more trials."""
        self.gauges, self.anchor = gauges, anchor
        self.trials = len(self.prober.found) + trials
        yield from self._try({})
        while len(self.prober.found) < self.trials:
            model = _Objective(self)
            if label(proposal := model.minimum()) not in self.prober.found:
                yield from self._try(proposal)
                continue
            best = proposal
            if model.loss(best) < MET or not (more := self._more_knobs(model.gauges_at(best))):
                return best
            for knob in more:
                yield from self._take_up(knob)
        return _Objective(self).best_tried()

    def reading(self, gauge: Gauge, trial: tuple[Values, pd.DataFrame]) -> Reading:
        key = label(trial[0]), gauge.metric, gauge.name
        if key not in self._readings:
            self._readings[key] = gauge.read(trial[1])
        return self._readings[key]

    def _more_knobs(self, gauges: Sequence[Gauge]) -> list[Knob]:
        idle = [knob for knob in self.knobs if knob not in self.active]
        idle = by_relevance(idle, gauges, self.prober.evidence)
        return [knob for knob in idle if _own_miss(knob, gauges)][: 2 * BATCH] or idle[:BATCH]

    def _take_up(self, knob: Knob) -> Recipe[None]:
        """Its ends are tried. One that the rules refuse is brought nearer."""
        self.active.append(knob)
        for side, _ in enumerate(knob.steps(1)):
            for reach in (1, 0.5, 0.25):
                value = knob.steps(reach)[side]
                if len(self.prober.found) >= self.trials or (
                    yield from self._try({knob.name: value})
                ):
                    break

    def _try(self, change: Values) -> Recipe[bool]:
        is_new = label(change) not in self.prober.found
        found = yield from self.prober.probe(change, self.gauges)
        if is_new and found is not None:
            self.tried.append((change, found))
        return found is not None


class _Objective:
    """The surrogate's loss for a change, plus the size of that change."""

    def __init__(self, search: Search) -> None:
        self.knobs, self.changes = search.active, [change for change, _ in search.tried]
        self.refused = {name for name, found in search.prober.found.items() if found is None}
        self.gauges = [
            gauge
            for gauge in search.gauges
            if not gauge.is_local or any(knob.concerns(gauge.about) for knob in self.knobs)
        ]
        read = np.array([[search.reading(x, trial) for x in self.gauges] for trial in search.tried])
        readings = pd.DataFrame(read[:, :, 0]).pipe(lambda x: x.fillna(x.mean()).fillna(0))
        units = np.array([gauge.unit for gauge in self.gauges])
        noise = np.maximum(np.nan_to_num(read[:, :, 1]).mean(axis=0) / 2, LEAST_NOISE * units)
        is_range = np.array([knob.is_range for knob in self.knobs], bool)
        self.surrogate = Surrogate(self._places(self.changes), is_range, readings.to_numpy(), noise)
        values = np.array([gauge.value for gauge in self.gauges])
        self.offsets = values - self.surrogate.predict(self._places([search.anchor]))[0]
        self.lows, self.highs = np.array([(x.low, x.high) for x in self.gauges]).T
        self.units, self.is_range = units, is_range

    def gauges_at(self, change: Values) -> list[Gauge]:
        (values,) = self._predicted([change])
        return [replace(x, value=value) for x, value in zip(self.gauges, values, strict=True)]

    def loss(self, change: Values) -> float:
        return float(self._losses([change])[0])

    def best_tried(self) -> Values:
        return self._least(self.changes)

    def minimum(self) -> Values:
        return self._least([self._descended(start) for start in ({}, self.best_tried())])

    def _descended(self, change: Values) -> Values:
        """Turn whichever one knob helps most, until none does."""
        while True:
            turned = (self._with(change, x, value) for x in self.knobs for value in x.levels)
            if (better := self._least([*chain([change], turned)])) == change:
                return change
            change = better

    def _with(self, change: Values, knob: Knob, value: object) -> Values:
        values = change | {knob.name: value}
        return {x.name: values[x.name] for x in self.knobs if values.get(x.name, x.own) != x.own}

    def _least(self, changes: list[Values]) -> Values:
        changes = [change for change in changes if label(change) not in self.refused]
        places = self._places(changes)
        sizes = (places != 0).sum(axis=1) + np.abs(places * self.is_range).sum(axis=1)
        return changes[int((self._losses(changes) + SIZE_WEIGHT * sizes).round(9).argmin())]

    def _losses(self, changes: list[Values]) -> np.ndarray:
        values = self._predicted(changes)
        misses = np.maximum(self.lows - values, values - self.highs).clip(0) / self.units
        return (misses**2).sum(axis=1)

    def _predicted(self, changes: list[Values]) -> np.ndarray:
        return self.offsets + self.surrogate.predict(self._places(changes))

    def _places(self, changes: list[Values]) -> np.ndarray:
        places = [[x.place(change.get(x.name, x.own)) for x in self.knobs] for change in changes]
        return np.array(places, float).reshape(len(changes), len(self.knobs))
