"""A playtest's findings for each design of a study, as far as its matches give them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import pandas as pd

from ..metrics.bunches import Reader
from ..metrics.matches.outcomes import seats
from ..metrics.matches.payoffs import payoffs_of
from ..metrics.renaming import by_agent
from ..statistics.estimates import Query, select, settings
from . import findings, in_order
from .accepting import with_acceptance
from .evidence import Evidence, Traits
from .moves import dead_suspects
from .panel import Panel
from .verdicts import Finding

ADVICE = "A playtest trains an expert for one design, and tests it."


def design_findings(
    reader: Reader, estimates: pd.DataFrame, traits: Traits, accepted: Mapping[str, str]
) -> Iterator[tuple[str, Finding]]:
    """Of the agents that play themselves, the judge is a perfect one, or else the best rated."""
    by_design, solvers = dict(iter(by_agent(estimates).groupby("design"))), _solvers(reader)
    for bunch in reader.bunches("games"):
        for design, rows in seats(bunch).groupby("design"):
            own = by_design.get(design, estimates.head(0))
            rated, alone = _by_name(own, "rating"), _by_name(own, "turns")
            skills = [name for name in reader.reading.agents.values() if name in alone]
            if not skills:
                continue
            *beginners, best = sorted(
                skills, key=lambda k: ((design, k) in solvers, rated.get(k, 0))
            )
            is_solved = (design, best) in solvers
            doubt = "" if is_solved else f"a study does not show how well {best} plays"
            panel = Panel(best, ADVICE, is_solved=is_solved, doubt=doubt)
            ladder = [name for name in rated if name != best]
            evidence = Evidence(
                own, payoffs_of(rows), traits, panel, beginners, ladder, accepted=accepted
            )
            suspects = dict.fromkeys(dead_suspects(evidence, is_cheap=False))
            evidence = replace(evidence, dead=suspects)
            said = (with_acceptance(found, accepted) for found in findings(evidence))
            yield from ((design, found) for found in in_order(said))


def _solvers(reader: Reader) -> set[tuple[str, str]]:
    """Each design and agent that is perfect in it."""
    if "trained_agents" not in reader.tables:
        return set()
    names = reader.reading.agents
    return {
        (row.design, names.get(row.agent, row.agent))
        for row in reader.tables["trained_agents"].itertuples()
        if row.plays_as == "perfect" and row.agent.partition(":")[0] in ("expert", "perfect")
    }


def _by_name(estimates: pd.DataFrame, metric: str) -> dict[str, float]:
    return {settings(row)["agent"]: row.value for row in select(estimates, Query(metric=metric))}
