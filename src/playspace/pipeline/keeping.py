"""Publish what a recipe found, and log it to MLflow."""

import warnings
from importlib.metadata import version
from pathlib import Path

from ..analysis.findings import Finding
from ..errors import Advice, PipelineError
from ..files import is_file, read_text, write_text
from ..publishing import PAGE, is_foreign, numbered, publishing
from ..report.layout import Run
from ..report.pages import study_page
from ..sources import key_of
from ..studies.recipes.outcomes import Outcome
from ..studies.subjects import Subject
from ..tables.reading import Tables
from ..tables.schemas import PLAYED
from ..tables.writing import write_frame, write_table
from .tracking.entry import CONFIRMED, Entry

OWNER = ".game"  # In a result's folder: the game, as a command takes it.


def keep(outcome: Outcome, subject: Subject) -> Path:
    """It gives the page. What the folder held of this game is kept beside it."""
    names = [name for name in PLAYED if name in outcome.tables]
    files = [PAGE, *(f"{name}.parquet" for name in [*names, "estimates"])]
    game = subject.source.game
    folder = next(x for x in numbered(outcome.folder) if _is_free(x, files, game))
    run = Run(folder.name, outcome.command, version("playspace"))
    with publishing(folder, keeps_earlier=True) as drafts:
        paths = {name: drafts / f"{name}.parquet" for name in [*names, "estimates"]}
        for name in names:
            write_table(paths[name], outcome.tables.schema(name), outcome.tables.pieces(name))
        write_frame(paths["estimates"], "estimates", outcome.estimates)
        shown = outcome.layout, Tables.of(paths), outcome.artwork
        method = [Finding("method", "", outcome.method)] if outcome.method else []
        said = [*outcome.findings, *method]
        write_text(drafts / PAGE, study_page(outcome.kind, *shown, run, said))
        write_text(folder / OWNER, game)
    try:
        _log(outcome, run, folder)
    except PipelineError as error:
        warnings.warn(str(error), Advice, 1)
    return folder / PAGE


def _is_free(folder: Path, files: list[str], game: str) -> bool:
    """Not so if it is another game's of the same name, or has someone's files in the way."""
    if is_file(folder) or any(is_foreign(folder / name) for name in files):
        return False
    return not is_file(folder / OWNER) or read_text(folder / OWNER) == game


def _log(outcome: Outcome, run: Run, folder: Path) -> None:
    from .tracking.tracker import log_result

    design = {f"design.{name}": value for name, value in outcome.design.values.items()}
    entry = Entry(
        experiment=f"{outcome.design.game.name} {outcome.kind}",
        key=key_of(run.command, outcome.findings),
        run=run.name,
        command=run.command,
        version=run.version,
        question=outcome.layout.question,
        parameters={"scale": "own", **design, **outcome.parameters},
        optima=[CONFIRMED],
        page=str(folder / PAGE),
        tables={"estimates": str(folder / "estimates.parquet")},
    )
    log_result(entry)
