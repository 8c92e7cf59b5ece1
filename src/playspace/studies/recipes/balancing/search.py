"""Search for the smallest change that brings a design's gauges within their ranges."""

from collections.abc import Sequence
from math import inf
from typing import Any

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
KEPT = 0.3  # Of the trials: those for refining, in which no knob is taken up.
MET = 0.5  # A loss that counts as none.
PATIENCE, HOPE = 6, 0.7  # Trials of changes that only may be better, and in standard deviations.


def by_relevance(knobs: Sequence[Knob], gauges: Sequence[Gauge], evidence: Evidence) -> list[Knob]:
    """Those of the cards and roles that miss most, then general rules, then weighty cards."""
    rows = worth_rows(evidence.worths).items()
    worths = {action.subject: row.value for action, row in reversed(rows)}

    def rank(knob: Knob) -> tuple[float, bool, float]:
        is_particular = bool(knob.card) or any(map(knob.concerns, evidence.roles))
        return -_own_miss(knob, gauges), is_particular, -worths.get(knob.card, 0.0)

    return sorted(knobs, key=rank)


def likelier_first(knob: Knob, gauges: Sequence[Gauge], reach: float) -> list[Any]:
    """Its steps. What is weak likely needs to be cheaper, or to have more of anything else."""
    is_weak = any(gauge.value < gauge.low for gauge in gauges if knob.concerns(gauge.about))
    steps = knob.steps(reach)
    return sorted(steps, reverse=is_weak != knob.is_cost) if knob.is_range else steps


def _worth_trying(knob: Knob, gauges: Sequence[Gauge], reach: float) -> list[Any]:
    """Which way a card's own cost should go is known."""
    steps = likelier_first(knob, gauges, reach)
    return steps[:1] if knob.is_cost and knob.is_range and _own_miss(knob, gauges) else steps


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
        self.trials_left, patience, last_cost = trials, PATIENCE, inf
        while self.trials_left > 0:
            objective = self._objective(anchor)
            best = self._least(objective)
            cost, left = objective.cost(best), objective.gauges_at(best)
            may_widen = objective.loss(best) >= MET and self.trials_left > KEPT * trials
            idle = [knob for knob in self.knobs if knob not in self.active]
            idle = by_relevance(idle, left, self.prober.evidence) if may_widen else []
            if label(best) not in self.prober.found:
                yield from self._try(best)
            elif may_widen and (end := self._untried_end(left)):
                yield from self._try(end)
            elif own := [knob for knob in idle if _own_miss(knob, left) > 1]:
                yield from self._take_up(own[: 2 * BATCH], left)
            elif idle and cost < last_cost - MET:  # Unless the last batch was no help.
                last_cost = cost
                yield from self._take_up(idle[:BATCH], left)
            elif patience and (hopeful := self._hopeful(anchor, cost)):
                patience -= 1
                yield from self._try(hopeful)
            else:
                break
        return self._objective(anchor).best_tried()

    def _least(self, objective: Objective) -> Values:
        """Of the changes that the rules have not refused."""
        refused = {name for name, found in self.prober.found.items() if found is None}
        return next((x for x in objective.candidates() if label(x) not in refused), {})

    def _hopeful(self, anchor: Values, cost: float) -> Values | None:
        """An untried change that may well be smaller or better than the best."""
        objective = self._objective(anchor, HOPE)
        untried = (x for x in objective.candidates() if label(x) not in self.prober.found)
        change = next(untried, None)
        return change if change and objective.cost(change) < cost else None

    def _objective(self, anchor: Values, hope: float = 0.0) -> Objective:
        gauges = [
            gauge
            for gauge in self.gauges
            if not gauge.is_local or any(knob.concerns(gauge.about) for knob in self.active)
        ]
        readings = np.array([[self._reading(x, *trial) for x in gauges] for trial in self.tried])
        return Objective(self.active, gauges, [x for x, _ in self.tried], readings, anchor, hope)

    def _reading(self, gauge: Gauge, change: Values, found: pd.DataFrame) -> Reading:
        if (key := (label(change), gauge.name)) not in self._readings:
            self._readings[key] = gauge.read(found)
        return self._readings[key]

    def _untried_end(self, gauges: Sequence[Gauge]) -> Values | None:
        """A gauge may stand still until a knob has gone far, as that of a dead card does."""
        stuck = [gauge for gauge in gauges if gauge.is_step and gauge.miss(gauge.value) > 1]
        knobs = by_relevance(self.active, stuck, self.prober.evidence)[:BATCH] if stuck else []
        ends = ({x.name: value} for x in knobs for value in _worth_trying(x, stuck, 1))
        return next((end for end in ends if label(end) not in self.prober.found), None)

    def _take_up(self, knobs: Sequence[Knob], gauges: Sequence[Gauge]) -> Recipe[None]:
        for knob in knobs:
            self.active.append(knob)
            steps = (_worth_trying(knob, gauges, reach) for reach in REACHES)
            for values in zip(*steps, strict=True):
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
