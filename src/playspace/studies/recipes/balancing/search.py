"""Search for the smallest change that brings a design's gauges within their ranges."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ....analysis.findings.evidence import Evidence
from ....analysis.findings.gauges import Gauge, Reading
from ....analysis.findings.strength import worth_rows
from ....tables.labels import label
from ...pieces import Values
from ..rounds import Recipe
from .knobs import Knob
from .objective import Objective
from .probes import Prober

BATCH = 4  # Knobs that are taken up together, when those in hand will not do.
REACHES = (0.5, 0.25)  # Of the way to a range's end: the first try, and one after a refusal.
MET = 0.5  # A loss that counts as none.
PATIENCE, NEAR = 4, 2.0  # Trials of changes that look worse than the best, and by how much at most.


def by_relevance(knobs: Sequence[Knob], gauges: Sequence[Gauge], evidence: Evidence) -> list[Knob]:
    """Those of the cards and roles that miss most, then general rules, then weighty cards."""
    rows = worth_rows(evidence.worths).items()
    worths = {action.subject: row.value for action, row in reversed(rows)}

    def rank(knob: Knob) -> tuple[float, bool, float]:
        is_particular = bool(knob.card) or any(map(knob.concerns, evidence.roles))
        return -_own_miss(knob, gauges), is_particular, -worths.get(knob.card, 0.0)

    return sorted(knobs, key=rank)


def _own_miss(knob: Knob, gauges: Sequence[Gauge]) -> float:
    return max((x.miss(x.value) for x in gauges if knob.concerns(x.about)), default=0.0)


class Search:
    """Each trial plays the change that the surrogate likes best, until that has been played."""

    def __init__(self, prober: Prober, knobs: Sequence[Knob]) -> None:
        self.prober, self.knobs = prober, knobs
        self.active: list[Knob] = []
        self.tried: list[tuple[Values, pd.DataFrame]] = []
        self.gauges: Sequence[Gauge] = ()
        self.trials_left = 0
        self._readings: dict[tuple[str, str], Reading] = {}  # By change and gauge.

    def best(self, gauges: Sequence[Gauge], anchor: Values, trials: int) -> Recipe[Values]:
        """The gauges are a playtest's, of the change `anchor`. It may take so many more trials."""
        self.gauges = gauges
        yield from self._try({})
        self.trials_left, patience = trials, PATIENCE
        while self.trials_left > 0:
            objective, found = self._objective(anchor), self.prober.found
            allowed = [x for x in objective.candidates() if found.get(label(x), ()) is not None]
            best = next(iter(allowed), {})
            untried = next((change for change in allowed if label(change) not in found), None)
            if best is untried:
                yield from self._try(best)
            elif objective.loss(best) < MET:
                break
            elif end := self._untried_end(objective.gauges_at(best)):
                yield from self._try(end)
            elif more := self._more_knobs(objective.gauges_at(best)):
                for knob in more:
                    yield from self._take_up(knob)
            elif patience and untried and objective.cost(untried) < objective.cost(best) + NEAR:
                patience -= 1
                yield from self._try(untried)
            else:
                break
        return self._objective(anchor).best_tried()

    def _objective(self, anchor: Values) -> Objective:
        gauges = [
            gauge
            for gauge in self.gauges
            if not gauge.is_local or any(knob.concerns(gauge.about) for knob in self.active)
        ]
        readings = np.array([[self._reading(x, *trial) for x in gauges] for trial in self.tried])
        return Objective(self.active, gauges, [x for x, _ in self.tried], readings, anchor)

    def _reading(self, gauge: Gauge, change: Values, found: pd.DataFrame) -> Reading:
        if (key := (label(change), gauge.name)) not in self._readings:
            self._readings[key] = gauge.read(found)
        return self._readings[key]

    def _untried_end(self, gauges: Sequence[Gauge]) -> Values | None:
        """A gauge may stand still until a knob has gone far, as that of a dead card does."""
        stuck = [gauge for gauge in gauges if gauge.is_step and gauge.miss(gauge.value) > 1]
        knobs = by_relevance(self.active, stuck, self.prober.evidence)[:BATCH] if stuck else []
        ends = ({knob.name: value} for knob in knobs for value in knob.steps(1))
        return next((end for end in ends if label(end) not in self.prober.found), None)

    def _more_knobs(self, gauges: Sequence[Gauge]) -> list[Knob]:
        idle = [knob for knob in self.knobs if knob not in self.active]
        idle = by_relevance(idle, gauges, self.prober.evidence)
        return [knob for knob in idle if _own_miss(knob, gauges)][: 2 * BATCH] or idle[:BATCH]

    def _take_up(self, knob: Knob) -> Recipe[None]:
        self.active.append(knob)
        for values in zip(*map(knob.steps, REACHES), strict=True):
            for value in values:
                if self.trials_left <= 0 or (yield from self._try({knob.name: value})):
                    break

    def _try(self, change: Values) -> Recipe[bool]:
        is_new = label(change) not in self.prober.found
        found = yield from self.prober.probe(change, self.gauges)
        if is_new:
            self.trials_left -= 1
            self.tried += [] if found is None else [(change, found)]
        return found is not None
