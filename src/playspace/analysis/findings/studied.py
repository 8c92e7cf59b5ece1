"""A playtest's findings for each design of a study, as far as its matches give them."""

from collections.abc import Iterator

import pandas as pd

from ..metrics.bunches import Reader
from ..metrics.duels import BASELINE, has_rivals
from ..metrics.outcomes import seats
from ..metrics.renaming import by_agent
from ..statistics.estimates import Query, select, settings
from . import findings, in_order
from .evidence import Evidence, Finding


def design_findings(
    reader: Reader, estimates: pd.DataFrame, is_scored: bool, hides: bool
) -> Iterator[tuple[str, Finding]]:
    """The expert is the best rated of the agents that play themselves, or else the last named."""
    by_design = dict(iter(by_agent(estimates).groupby("design")))
    for bunch in reader.bunches("games"):
        for design, rows in seats(bunch).groupby("design"):
            own = by_design.get(design, estimates.head(0))
            rated, alone = (
                _by_name(own, Query(metric="rating")),
                _by_name(own, Query(metric="turns")),
            )
            skills = [name for name in reader.reading.agents.values() if name in alone]
            skills.sort(key=lambda name: rated.get(name, 0))
            if not skills:
                continue
            shares = _by_name(own, Query(metric="duel_share", where={"against": BASELINE}))
            best = max(shares, key=shares.__getitem__, default=skills[-1])
            players = int(rows.seat.max()) + 1
            evidence = Evidence(own, players, has_rivals(rows), is_scored, hides, skills, best)
            yield from ((design, found) for found in in_order(findings(evidence)))


def _by_name(estimates: pd.DataFrame, query: Query) -> dict[str, float]:
    return {settings(row)["agent"]: row.value for row in select(estimates, query)}
