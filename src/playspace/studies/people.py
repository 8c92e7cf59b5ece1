"""Measure people's games, beside those of agents if there are any, and write the page."""

import inspect
from collections.abc import Iterator, Mapping
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
import pyarrow as pa

from ..analysis.findings import Finding
from ..analysis.metrics.bunches import Reader, Reading
from ..analysis.metrics.custom import CustomMetric, evaluate
from ..analysis.metrics.registry import ACTION_LEVELS, SUMMARIES, measure, names_of
from ..analysis.statistics.estimates import joined
from ..engine.play.readings import reading
from ..errors import InputError
from ..files import write_text
from ..inputs.records import PEOPLE, RECORDED, Record, tables_of
from ..limits import DETAILED_GAMES
from ..publishing import PAGE, check_folder, publishing
from ..report.layout import Exhibit, Run
from ..report.pages import Artwork, study_page
from ..report.people import findings, people_layout, reading_figures
from ..tables.reading import Tables
from ..tables.schemas import SCHEMAS
from ..tables.writing import write_frame, write_table, write_together, write_warnings, write_whole
from .people_files import Gathered

WRITTEN = (*RECORDED, "estimates", "warnings")
MOST_GROUPS = 100


def analyse(found: Gathered, out: Path, command: str) -> tuple[pd.DataFrame, list[str]]:
    """Write the people's tables and the page in `out`. It gives the estimates and findings."""
    _check_free(out, found)
    agents = _agents(found)
    records = _named_apart(_aligned(found), agents)
    groups = list(dict.fromkeys(group for each in records for group in each.groups or [PEOPLE]))
    if len(groups) > MOST_GROUPS:
        raise InputError(f"--by gives {len(groups):,} groups, and the most is {MOST_GROUPS}")
    everyone, own = [*sorted(groups), *agents], tables_of(records, found.label)
    with TemporaryDirectory() as scratch:
        played = _together(own, found, Path(scratch))
        names, detailed = {name: name for name in everyone}, max(len(records), DETAILED_GAMES)
        reader = Reader(played, Reading(names, detailed=detailed))
        frames = [measure(reader, names_of(SUMMARIES, *ACTION_LEVELS.values()))]
        found.warnings += reader.shortened.values()
        figures: list[Exhibit] = []
        for name, about, metrics, estimates in _readings(found, played, Path(scratch)):
            frames += estimates
            figures += reading_figures(name, about, metrics)
    estimates = joined(frames)
    layout, said = (
        people_layout(estimates, bool(agents), figures),
        findings(estimates, len(records), groups),
    )
    if agents:
        rules = found.label or "the game's default parameters"
        said.append(f"The agents played with {rules}. Other rules would explain differences too.")
    run = Run("records", command, version("playspace"))
    opening = [Finding("records", "", text) for text in said]
    with publishing(out) as drafts:
        paths = {name: drafts / f"{name}.parquet" for name in WRITTEN}
        write_together({name: paths[name] for name in RECORDED}, [own])
        write_frame(paths["estimates"], "estimates", estimates)
        write_warnings(paths["warnings"], [("", warning) for warning in found.warnings])
        page = study_page(run.name, layout, Tables.of(paths), Artwork(), run, opening)
        write_text(drafts / PAGE, page)
    return estimates, said


def _check_free(out: Path, found: Gathered) -> None:
    """Only an earlier analysis is replaced."""
    names = [PAGE, *(f"{name}.parquet" for name in WRITTEN)]
    given = {path.resolve() for path, _ in [*found.records, *found.skipped]}
    given |= {found.simulated.files["games"][0].resolve()} if found.simulated else set()
    for path in (out / name for name in names if (out / name).resolve() in given):
        raise InputError(f"{path} would be overwritten; choose another folder with --out")
    check_folder(out, names)


def _agents(found: Gathered) -> list[str]:
    if not found.simulated:
        return []
    games = found.simulated.arrow("games", ["agent"], [("design", "=", found.label)])
    return list(games["agent"].unique().to_pylist())


def _aligned(found: Gathered) -> list[Record]:
    """A log's `Play Boar` becomes the kind and the subject that the agents' tables have."""
    known: dict[str, dict[str, Any]] = {}
    for piece in found.simulated.pieces("choices", ["kind", "subject"]) if found.simulated else ():
        for each in piece.group_by(["kind", "subject"]).aggregate([]).to_pylist():
            known[_plain(each["kind"], each["subject"])] = each
    records = [record for _, record in found.records]
    if not known:
        return records
    used = {_plain(move.kind, move.subject) for record in records for move in record.moves}
    if not used & known.keys():
        found.warnings.append(
            f"no recorded action has the name of a simulated one, such as {min(known)}"
        )
    return [
        replace(each, moves=[m._replace(**known.get(_plain(*m[2:4]), {})) for m in each.moves])
        for each in records
    ]


def _plain(kind: str, subject: str) -> str:
    return " ".join(f"{kind} {subject}".replace("_", " ").casefold().split())


def _named_apart(records: list[Record], agents: list[str]) -> list[Record]:
    """A group called `weak` is not the agent of that name."""
    names = {agent: f"{agent} (recorded)" for agent in agents}
    return [
        replace(each, groups=[names.get(k, k) for k in each.groups or [PEOPLE] * len(each.players)])
        for each in records
    ]


def _together(own: Mapping[str, pa.Table], found: Gathered, scratch: Path) -> Tables:
    def pieces(name: str) -> Iterator[pa.Table]:
        yield own[name]
        if found.simulated:
            yield from found.simulated.pieces(name, filters=[("design", "=", found.label)])

    for name in RECORDED:
        write_table(scratch / name, SCHEMAS[name], pieces(name))
    return Tables.of({name: scratch / name for name in RECORDED})


def _readings(found: Gathered, played: Tables, scratch: Path) -> Iterator[tuple[Any, ...]]:
    """For each reading: its name, what it is, a metric for each column, and estimates."""
    if not (design := found.design):
        return
    for name, function in design.game.functions("readings").items():
        write_whole(scratch / "read", [*reading(design, name, played, found.label)])
        rows = Tables({name: [scratch / "read"]})
        added = [each for each in rows.schema(name) if each.name not in SCHEMAS["moves"].names]
        metrics = {
            f"{name}_{each.name}": CustomMetric(
                take=_take(each.type), of=f"{name}.{each.name}", by=["agent"], pooled=True
            )
            for each in added
        }
        estimates = [
            evaluate(key, metric, bunch.rows(name, metric.columns))
            for key, metric in metrics.items()
            for bunch in Reader(rows).bunches(name)
        ]
        yield name, (inspect.getdoc(function) or "").partition("\n")[0], metrics, estimates


def _take(kind: pa.DataType) -> Any:
    is_number = pa.types.is_integer(kind) or pa.types.is_floating(kind)
    return "rate" if pa.types.is_boolean(kind) else "mean" if is_number else "shares"
