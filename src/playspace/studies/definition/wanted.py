"""Which built-in metrics a study takes: the usual ones, and any other that it names."""

from collections.abc import Iterator

from ...analysis.findings import judged_metrics
from ...analysis.metrics import registry
from ...analysis.metrics.registry import find_metric, names_of
from ...analysis.statistics.estimates import Query
from ...engine.game import Game
from .schema import Study


def usual_metrics(study: Study) -> list[str]:
    parts, groups = study.all_parts.values(), []
    if any(part.solvers for part in parts):
        groups.append(registry.PUZZLES)
    if any(part.matches for part in parts):
        groups += [
            registry.SUMMARIES,
            *map(registry.ACTION_LEVELS.__getitem__, study.action_metrics),
        ]
    return [*dict.fromkeys(names_of(*groups))]


def possible_metrics(study: Study, game: Game) -> list[str]:
    """A metric, optimum or test of the study's own hides an unusual one of its name."""
    plays = any(part.matches for part in study.all_parts.values())
    others = registry.match_metrics(game.events, game.is_scored) if plays else []
    own = {*study.metrics, *study.optima, *study.tests}
    return [*dict.fromkeys([*usual_metrics(study), *(x for x in others if x not in own)])]


def wanted_metrics(study: Study, game: Game) -> list[str]:
    named = {*usual_metrics(study), *(query.metric for _, query in queries(study))}
    if study.findings:
        named |= {*judged_metrics(game.events, game.is_scored)}
        named |= {*names_of(registry.DUELS, registry.PREFERENCES, registry.ROLES)}
    return [name for name in possible_metrics(study, game) if name in named]


def reads_choices(study: Study, game: Game) -> bool:
    """It is by far the largest table."""
    tables = {table for name in wanted_metrics(study, game) for table in find_metric(name).tables}
    return "choices" in tables | {metric.table for metric in study.metrics.values()}


def queries(study: Study) -> Iterator[tuple[str, Query]]:
    """Each with its place in the study."""
    yield from ((f"numbers.{name}", query) for name, query in study.numbers.items())
    yield from ((f"optima.{name}", query) for name, query in study.optima.items())
    yield from ((f"tests.{name}", query) for name, query in study.tests.items())
    for i, exhibit in enumerate(study.figures):
        yield from ((f"figures.{i}", series) for series in exhibit.series)
    for i, claim in enumerate(study.claims):
        cited = (claim, claim.subject, claim.above, claim.below, claim.equals)
        yield from ((f"claims.{i}", query) for query in cited if isinstance(query, Query))
