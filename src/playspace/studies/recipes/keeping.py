"""Write a job's tables and page in a folder, and log them to MLflow."""

import shlex
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from ...analysis.findings import Finding
from ...engine.design import Design
from ...errors import Advice, PipelineError
from ...files import safe_name, write_text
from ...pipeline.jobs import key_of
from ...report.layout import Layout
from ...report.pages import Artwork, Run, study_page
from ...tables.labels import settings_of
from ...tables.reading import Tables, is_ours
from ...tables.schemas import PLAYED, SCHEMAS, from_frame
from ...tables.writing import write_table

PAGE = "report.html"


@dataclass(frozen=True)
class Outcome:
    design: Design
    seed: int
    command: str  # That gives it again.
    layout: Layout
    findings: Sequence[Finding]
    estimates: pd.DataFrame
    tables: Mapping[str, pa.Table] = field(default_factory=dict)
    artwork: Artwork = field(default_factory=Artwork)
    parameters: Mapping[str, Any] = field(default_factory=dict)


def folder_for(top: str, design: Design, seed: int, *more: str) -> Path:
    words = [design.game.name, *shlex.split(design.label), *[f"seed={seed}"] * (seed != 1), *more]
    return Path(top, safe_name("_".join(words).replace("=", "-")))


def keep(folder: Path, job: str, outcome: Outcome) -> Path:
    """It gives the page."""
    made = {**outcome.tables}
    made["estimates"] = from_frame(outcome.estimates, SCHEMAS["estimates"])
    paths = {name: folder / f"{name}.parquet" for name in made}
    for stale in {folder / f"{name}.parquet" for name in PLAYED} - {*paths.values()}:
        if is_ours(stale):
            stale.unlink()
    for name, table in made.items():
        write_table(paths[name], table.schema, [table])
    run, page = Run(folder.name, outcome.command, version("playspace")), folder / PAGE
    kept = Tables.of(paths)
    write_text(page, study_page(job, outcome.layout, kept, outcome.artwork, run, outcome.findings))
    try:
        _log(f"{outcome.design.game.name} {job}", outcome, run, page, paths["estimates"])
    except PipelineError as error:
        warnings.warn(str(error), Advice, 1)
    return page


def _log(experiment: str, outcome: Outcome, run: Run, page: Path, estimates: Path) -> None:
    from ...pipeline.tracking.entry import CONFIRMED, Entry
    from ...pipeline.tracking.tracker import log_result

    design = {f"design.{k}": v for k, v in settings_of(outcome.design.label).items()}
    entry = Entry(
        experiment=experiment,
        key=key_of(run.command, outcome.findings),
        run=run.name,
        command=run.command,
        version=run.version,
        question=outcome.layout.question,
        parameters={"scale": "own", "seed": outcome.seed, **design, **outcome.parameters},
        optima=[CONFIRMED],
        page=str(page),
        tables={"estimates": str(estimates)},
    )
    log_result(entry)
