"""Measure the best design for a goal again, on fresh seeds, since luck helped it to win."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
import pyarrow as pa

from ...analysis.metrics import solvability
from ...analysis.metrics.estimating import standard_estimates
from ...analysis.models.responses import Count, counted, observed
from ...analysis.statistics.estimates import joined
from ...analysis.statistics.optima import Goal, best
from ...engine.design import Design
from ...errors import located
from ...studies.pieces import Piece, game_of
from ...tables.labels import label, settings_of
from ...tables.reading import Tables
from ...tables.schemas import PLAYED
from ...tables.writing import write_frame, write_together, write_warnings
from ..jobs import Job
from .generate import challenges
from .simulate import games
from .solve import attempts


def run(job: Job) -> None:
    settings, fresh, doubts = job.settings, joined([]), []
    name, goal, samples = settings["name"], Goal(**settings["goal"]), settings["samples"]
    with located(f"optima.{name}"):
        winner = best(Tables(job.inputs)["estimates"], goal)
        if winner and samples:
            with TemporaryDirectory(dir=Path(job.file).parent) as folder:
                fresh = _measure(winner, _again(winner, settings, Path(folder)), settings)
    if samples and fresh.empty:
        cause = f"{samples:,} fresh samples give no" if winner else "no design has an"
        doubts.append((f"the optimum {name}", f"{cause} estimate of {goal.metric}"))
    write_frame(job.output("estimates"), "estimates", fresh.assign(metric=name))
    write_warnings(job.output("warnings"), doubts)


def _again(winner: Any, settings: Mapping[str, Any], folder: Path) -> Tables:
    design, seed = Design(game_of(settings), settings_of(winner.design)), settings["seed"]
    is_puzzle = winner.metric in solvability.METRICS
    pieces = _pieces(winner, "solve" if is_puzzle else "simulate", settings)
    names = ("challenges", "attempts") if is_puzzle else PLAYED
    paths = {name: folder / f"{name}.parquet" for name in names}
    if is_puzzle:
        made = pa.concat_tables(challenges(design, pieces[0], seed))
        texts = dict(enumerate(made["text"].to_pylist()))
        tried = pa.concat_tables(
            t for piece in pieces for t in attempts(design, piece, seed, texts)
        )
        write_together(paths, [{"challenges": made, "attempts": tried}])
    else:
        write_together(paths, (b for piece in pieces for b in games(design, piece, settings)))
    return Tables.of(paths)


def _pieces(winner: Any, stage: str, settings: Mapping[str, Any]) -> list[Piece]:
    """The work behind an estimate. A design that was only predicted gets every match."""
    work = [piece for done, piece in settings["work"] if done == stage]
    work = [piece for piece in work if label(piece["design"]) == winner.design] or work
    if match := settings_of(winner.keys).get("match"):
        work = [p for p in work if Piece(**p).match(settings["agents"]) == match]
    fresh = {"design": settings_of(winner.design), "start": 0, "stop": settings["samples"]}
    pieces = [Piece(**piece | fresh) for piece in work]
    if stage == "simulate":  # One agent alone fills the seats, however many this design has.
        pieces = [replace(p, what=p.what[:1]) if len({*p.what}) == 1 else p for p in pieces]
    return list({str(piece.what): piece for piece in pieces}.values())


def _measure(winner: Any, found: Tables, settings: Mapping[str, Any]) -> pd.DataFrame:
    if settings["count"]:
        counts = {name: Count(**spec) for name, spec in settings["counts"].items()}
        return observed("", counted(found, settings["count"], counts))
    agents, wanted = settings["agents"], settings["action_metrics"]
    fresh = joined(standard_estimates(found, agents, wanted, settings["perfect"]))
    return fresh[(fresh.metric == winner.metric) & (fresh["keys"] == winner.keys)]
