"""Check that each name in a study refers to something, before any job starts."""

from collections.abc import Iterable, Iterator

from ..analysis import solvability, summaries
from ..analysis.estimates import Query
from ..engine.game import Game
from ..errors import InputError, located, unknown
from ..report.layout import PLACEHOLDER
from .config import scale_names
from .schema import EVERY_SCALE, Study

BUILT_IN_METRICS = (*solvability.METRICS, *summaries.METRICS)


def check_references(study: Study, game: Game, varied: list[str]) -> None:
    parts = study.all_parts.values()
    tables = [measure for part in parts for measure in part.measures]
    tables += ["attempts"] * any(part.solvers for part in parts)
    tables += ["games", "moves", "offers"] * any(part.matches for part in parts)
    metrics = [*BUILT_IN_METRICS, *study.metrics, *study.optima]
    keys = [*varied, *solvability.KEYS, *summaries.KEYS]
    keys += [key for metric in study.metrics.values() for key in metric.by]

    for name in {name for name in metrics if metrics.count(name) > 1}:
        raise InputError(f"two metrics or optima are called {name}")
    for name, metric in study.metrics.items():
        _need(f"metrics.{name}", "table", [metric.table], tables)
    for name, optimum in study.optima.items():
        _need(f"optima.{name}", "built-in metric", [optimum.metric], BUILT_IN_METRICS)
    for place, query in _queries(study):
        _need(place, "metric", [query.metric], metrics)
        _need(place, "varied parameter or key", query.where, keys)
    for i, exhibit in enumerate(study.figures):
        _need(f"figures.{i}", "varied parameter or key", [*exhibit.where, *exhibit.axes], keys)
        if exhibit.figure:
            _need(f"figures.{i}", "figure", [exhibit.figure], game.functions("figures"))
        if exhibit.play and not game.board_script:
            raise InputError(f"figures.{i}: {game.name} has no board.js, so it cannot be played")
    texts = [*study.answers, *(e.caption for e in study.figures), *(c.cause for c in study.claims)]
    for text in texts:
        _need(f"{text!r:.40}", "number", [n for n, _ in PLACEHOLDER.findall(text)], study.numbers)
    for name, part in study.all_parts.items():
        for key in ("challenges", "games", "samples", "budget", "shards"):
            scales = getattr(part, key).keys() - {EVERY_SCALE}
            _need(f"parts.{name}.{key}" if name else key, "scale", scales, scale_names())


def _need(place: str, what: str, names: Iterable[str], known: Iterable[str]) -> None:
    known = list(dict.fromkeys(known))
    with located(place):
        for name in names:
            if name not in known:
                raise unknown(what, name, known)


def _queries(study: Study) -> Iterator[tuple[str, Query]]:
    yield from ((f"numbers.{name}", query) for name, query in study.numbers.items())
    yield from ((f"optima.{name}", query) for name, query in study.optima.items())
    for i, exhibit in enumerate(study.figures):
        yield from ((f"figures.{i}", series) for series in exhibit.series)
    for i, claim in enumerate(study.claims):
        cited = (claim.subject, claim.above, claim.below)
        yield from ((f"claims.{i}", query) for query in cited if isinstance(query, Query))
