"""Read a playtest's gauges in a changed design, quickly, with players that adapt to the change."""

from collections.abc import Sequence

import pandas as pd

from ....analysis.findings import judged_metrics
from ....analysis.findings.evidence import Action, Evidence
from ....analysis.findings.gauges import Gauge
from ....analysis.findings.strength import excesses
from ....analysis.metrics.registry import PREFERENCES, names_of
from ....analysis.statistics.estimates import frame, joined
from ....errors import InputError
from ....limits import FRESH_SEEDS
from ....tables.labels import label
from ...pieces import Values
from ...printed import cards_of
from ..playtesting.arena import Arena
from ..playtesting.policies import adaptable, dealt
from ..playtesting.roles import role_rates
from ..playtesting.worths import exact_worths, sampled_worths
from ..rounds import Recipe

SHARE, MANY = 0.05, 5  # Of the playtest's time for games, and times the games of a duel.
DUEL = 0.01
WORTHS = {"worth", "excess"}


class Prober:
    """A solved game is solved again. In any other, the expert's network goes on learning."""

    def __init__(self, arena: Arena, evidence: Evidence) -> None:
        self.arena, self.evidence = arena, evidence
        self.player = "perfect" if evidence.panel.is_solved else adaptable(arena)
        self.parent = {**arena.design.values} if arena.parent is None else arena.parent
        self.found: dict[str, pd.DataFrame | None] = {}  # By change. None if the rules refuse it.

    def probe(self, change: Values, gauges: Sequence[Gauge]) -> Recipe[pd.DataFrame | None]:
        if (name := label(change)) not in self.found:
            self.found[name] = None
            try:
                self.found[name] = yield from self._measure(self._arena(change), gauges)
            except InputError:
                if not change:
                    raise
        return self.found[name]

    def _arena(self, change: Values) -> Arena:
        """Its deals are none of a playtest's."""
        base = self.arena
        design = base.subject.design({**base.design.values, **change})
        arena = Arena(base.subject, design, base.budget, base.seed + FRESH_SEEDS)
        arena.has_rivals, arena.title = base.has_rivals, f"Trying {label(change) or 'no change'}"
        arena.parent = None if self.evidence.panel.is_solved else self.parent
        return arena

    def _measure(self, arena: Arena, gauges: Sequence[Gauge]) -> Recipe[pd.DataFrame]:
        wanted, player = {gauge.metric for gauge in gauges}, self.player
        yield from arena.train([player])
        piece = arena.alone(player, SHARE, MANY, recorded=0.25)
        metrics = [*judged_metrics((), arena.design.game.is_scored), *names_of(PREFERENCES)]
        found = [(yield from arena.measure([piece], [x for x in metrics if x in wanted]))]
        if "role_win_rate" in wanted:
            found.append((yield from self._roles(arena)))
        if wanted & WORTHS:
            found.append((yield from self._worths(arena, gauges)))
        rivals = [x.where["against"] for x in gauges if x.metric == "duel_share"]
        found.append(frame((yield from arena.meet([(player, x, DUEL) for x in rivals], MANY))))
        return joined(found)

    def _roles(self, arena: Arena) -> Recipe[pd.DataFrame]:
        moves = arena.subject.roles(self.arena.design).moves
        yield from arena.train([player := dealt(arena, moves) if moves else self.player])
        return (yield from role_rates(arena, [player]))

    def _worths(self, arena: Arena, gauges: Sequence[Gauge]) -> Recipe[pd.DataFrame]:
        """Where each action needs the game solved again, only those at issue are measured anew."""
        evidence = self.evidence
        if evidence.has_exact_worths:
            asked = [x.where for x in gauges if x.metric in WORTHS]
            others = evidence.worths[~evidence.worths["keys"].isin([*map(label, asked)])]
            anew = yield from exact_worths(arena, self.player, [Action(**x) for x in asked])
            worths = joined([anew, others])
        else:
            arena.parent = self.parent
            worths = yield from sampled_worths(arena, evidence.appraisers[:1], 0.5)
        return joined([worths, excesses(worths, cards_of(arena.design), evidence.payoffs)])
