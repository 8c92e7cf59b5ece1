"""Check that each name in a study refers to something, before any job starts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from math import prod
from typing import Any

from ...analysis.metrics.registry import METRICS
from ...analysis.models import responses
from ...analysis.specs import listed
from ...analysis.statistics.claims import EVERY_LADDER
from ...analysis.statistics.estimates import same
from ...analysis.statistics.expert_pairs import EXPERT, PAIR, as_one_expert
from ...engine.game import Game
from ...engine.puzzles.puzzle import solver_name
from ...errors import InputError, located, unknown
from ...limits import MOST_COMBINATIONS
from ...places import group_files
from ...report.layout import PARTS, PLACEHOLDER, SERIES
from ...tables.labels import renamed, spell
from ...tables.schemas import PLAYED, SCHEMAS
from ..pieces import Attempts, Games
from .schema import EVERY_SCALE, Study
from .sharding import Packer
from .wanted import possible_metrics, queries, usual_metrics

KEYS = [*dict.fromkeys(key for metric in METRICS.values() for key in metric.keys), *responses.KEYS]


def check_references(study: Study, game: Game, packer: Packer) -> None:
    keys = [*packer.varied, *KEYS]
    keys += [key for metric in study.metrics.values() for key in metric.keys]
    _check_scales(study)
    _check_ladders(study)
    if study.expert_effort and PAIR[0] not in packer.agents:
        raise InputError(f"expert_effort has no effect without a match that names {EXPERT}")
    _check_metrics(study, game)
    _check_models(study, packer)
    values = _values(packer)
    for place, where in _filters(study):
        _need(place, "varied parameter or key", where, keys)
        for key in where.keys() & values.keys():
            wanted = map(spell, listed(where[key]))
            strays = [x for x in wanted if not any(same(x, value) for value in values[key])]
            _need(f"{place}.where", f"{key} in this study called", strays, values[key])
    for i, exhibit in enumerate(study.figures):
        _need(f"figures.{i}", "varied parameter or key", exhibit.axes, [*keys, SERIES])
        if exhibit.replay and not packer.agents:
            raise InputError(f"figures.{i}: the study has no matches to replay")
        if exhibit.figure:
            _need(f"figures.{i}", "figure", [exhibit.figure], game.functions("figures"))
        if (exhibit.play or exhibit.explain) and not game.board_script:
            raise InputError(f"figures.{i}: {game.name} has no board.js, so it cannot be played")
        if exhibit.explain and "explain" not in game.part("solver"):
            raise InputError(f"figures.{i}: the solver of {game.name} has no explain function")
    texts = [*study.answers, *(exhibit.caption for exhibit in study.figures)]
    texts += [cause for claim in study.claims for cause in claim.cause.values()]
    for found in PLACEHOLDER.finditer("\n".join(texts)):
        _need(found[0], "number", [found[1]], study.numbers)
        _need(found[0], "part", filter(None, [found[2]]), [*PARTS, *keys])


def readings_of(study: Study, game: Game) -> list[str]:
    """Those that the study's metrics read. In a game of one file, measures lie beside them."""
    measures = {name for part in study.all_parts.values() for name in part.measures}
    tables = {metric.table for metric in study.metrics.values()} - measures - SCHEMAS.keys()
    return sorted(tables & game.functions("readings").keys()) if tables else []


def _check_scales(study: Study) -> None:
    for name, part in study.all_parts.items():
        for key in ("challenges", "games", "samples", "budget", "shards"):
            scales = getattr(part, key).keys() - {EVERY_SCALE}
            _need(f"parts.{name}.{key}" if name else key, "scale", scales, group_files("scale"))
    _need(
        "expert_effort", "scale", study.expert_effort.keys() - {EVERY_SCALE}, group_files("scale")
    )
    _need("skip_at", "scale", study.skip_at, group_files("scale"))


def _check_ladders(study: Study) -> None:
    known = group_files("agent")
    for i, claim in enumerate(study.claims):
        _need(f"claims.{i}.cause", "ladder", claim.cause.keys() - {EVERY_LADDER}, known)
        _need(f"claims.{i}.fitted", "ladder", [] if claim.fitted is None else [claim.fitted], known)


def _check_metrics(study: Study, game: Game) -> None:
    parts = study.all_parts.values()
    solvers = {solver for part in parts for solver in part.solvers}
    tables = [measure for part in parts for measure in part.measures]
    if solvers:
        tables.append("attempts")
    if any(part.matches for part in parts):
        tables += [*PLAYED, *readings_of(study, game)]
    if study.findings and all(len({*match}) > 1 for part in parts for match in part.matches):
        raise InputError("findings need a match in which one agent plays every seat")
    modelled = [f"{name}.{suffix}" for name in study.models for suffix in responses.SUFFIXES]
    own = [*study.metrics, *study.optima, *study.tests, *modelled]
    own += responses.CHECKS if study.models else []
    taken = [*usual_metrics(study), *own]
    for name in {name for name in taken if taken.count(name) > 1}:
        raise InputError(f"two metrics, optima or tests are called {name}")
    built_in = possible_metrics(study, game)
    for name, metric in study.metrics.items():
        _need(f"metrics.{name}", "table", [metric.table], tables)
        if metric.table in SCHEMAS:
            _need(f"metrics.{name}", "column", metric.columns, SCHEMAS[metric.table].names)
    for name, optimum in study.optima.items():
        means = [each for each in modelled if each.endswith((".observed", ".predicted"))]
        _need(f"optima.{name}", "built-in metric", [optimum.metric], [*built_in, *means])
    for name, test in study.tests.items():
        _need(f"tests.{name}", "rate", [test.metric], [*built_in, *study.metrics])
    for place, query in queries(study):
        _need(place, "metric", [query.metric], [*built_in, *own])
        if query.metric in ("solvable", "gap") and solver_name(game) not in solvers:
            raise InputError(f"{place}: {query.metric} needs the solver {solver_name(game)}")


def _check_models(study: Study, packer: Packer) -> None:
    if study.models and not packer.matches:
        raise InputError("models need games, and none is played at this scale")
    for name in study.counts.keys() & {*responses.BUILT_IN, *packer.varied}:
        raise InputError(f"counts.{name}: that name is taken")
    for name, model in study.models.items():
        with located(f"models.{name}"):
            formula = model.parsed(list(study.counts), packer.varied)
        _need(f"models.{name}", "count", [formula.response], [*responses.BUILT_IN, *study.counts])
        if (count := formula.response) in packer.varied:
            raise InputError(f"models.{name} counts {count}, so the parameter needs another name")
        _need(f"models.{name}", "varied parameter", formula.predictors, packer.varied)
        slopes = [each for each in formula.predictors if each not in formula.factors]
        _need(f"models.{name}.predict", "slope in the formula called", model.predict, slopes)
        if model.predict:
            _check_predictions(f"models.{name}", model.predict, packer)


def _check_predictions(place: str, further: Mapping[str, Any], packer: Packer) -> None:
    """A model would otherwise refuse only once every game had been played."""
    played = [piece.design for piece in packer.matches]
    values = (
        {*map(spell, [*(design[name] for design in played), *listed(further.get(name, []))])}
        for name in packer.varied
    )
    if prod(map(len, values)) > MOST_COMBINATIONS:
        raise InputError(f"{place}: at most {MOST_COMBINATIONS:,} combinations can be predicted")


def _values(packer: Packer) -> Mapping[str, Mapping[str, None]]:
    """The values that design parameters, solvers and agents have at any scale, in order."""
    values: dict[str, dict[str, None]] = defaultdict(dict)
    for piece in packer.work.values():
        for key, value in piece.design.items():
            values[key][spell(value)] = None
        if isinstance(piece, Attempts):
            values["solver"][piece.solver] = None
        elif isinstance(piece, Games):
            match = renamed(piece.doer, packer.names)
            values["match"] |= dict.fromkeys([match, as_one_expert(match)])
    if packer.agents:
        values["agent"] = dict.fromkeys([*packer.agents, *map(as_one_expert, packer.agents)])
    for model in packer.study.models.values():
        for key, further in model.predict.items():
            values[key] |= dict.fromkeys(map(spell, listed(further)))
    return values


def _need(place: str, what: str, names: Iterable[str], known: Iterable[str]) -> None:
    choices = dict.fromkeys(known)
    with located(place):
        for name in names:
            if name not in choices:
                raise unknown(what, name, choices)


def _filters(study: Study) -> Iterator[tuple[str, Mapping[str, Any]]]:
    yield from ((place, query.where) for place, query in queries(study))
    yield from ((f"figures.{i}", exhibit.where) for i, exhibit in enumerate(study.figures))
