"""Publish what a recipe found, and log it to MLflow."""

import warnings
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path

import pandas as pd

from ..errors import Advice, PipelineError
from ..files import is_file, read_bytes, read_text, replacing, write_text
from ..publishing import PAGE, is_foreign, numbered, publishing
from ..report.layout import Run
from ..report.pages import study_page
from ..report.playtests import playtest_page
from ..sources import key_of
from ..studies.recipes.outcomes import Outcome
from ..studies.subjects import Subject
from ..tables.reading import Tables
from ..tables.schemas import PLAYED, SCHEMAS
from ..tables.writing import write_frame, write_table
from .earlier import OWNER, last_playtest
from .tracking.entry import CONFIRMED, Entry


def keep(outcome: Outcome, subject: Subject) -> Path:
    """It gives the page. What the folder held of this game is kept beside it."""
    played, frames = [name for name in PLAYED if name in outcome.tables], _frames(outcome)
    names, game = [*played, *frames], subject.source.game
    files = [PAGE, *(f"{name}.parquet" for name in names)]
    folder = next(x for x in numbered(outcome.folder) if _is_free(x, files, outcome.files, game))
    run = Run(folder.name, outcome.command, version("playspace"))
    with publishing(folder, keeps_earlier=True) as drafts:
        paths = {name: drafts / f"{name}.parquet" for name in names}
        for name in played:
            write_table(paths[name], outcome.tables.schema(name), outcome.tables.pieces(name))
        for name, frame in frames.items():
            write_frame(paths[name], name, frame)
        write_text(drafts / PAGE, _page(outcome, Tables.of(paths), run, game))
        write_text(folder / OWNER, game)
        for name, content in outcome.files.items():
            with replacing(folder / name) as draft:
                draft.write_bytes(content)
    try:
        _log(outcome, run, folder)
    except PipelineError as error:
        warnings.warn(str(error), Advice, 1)
    return folder / PAGE


def _frames(outcome: Outcome) -> dict[str, pd.DataFrame]:
    frames = {"estimates": outcome.estimates}
    if outcome.brief:
        said, settings = [x[:3] for x in outcome.findings], [*outcome.brief.settings.items()]
        for name, rows in (("findings", said), ("settings", settings)):
            frame = pd.DataFrame(rows, columns=SCHEMAS[name].names[1:])
            frames[name] = frame.assign(design=outcome.design.label)
    return frames


def _page(outcome: Outcome, tables: Tables, run: Run, game: str) -> str:
    layout, artwork, brief = outcome.layout, outcome.artwork, outcome.brief
    if not brief:
        return study_page(outcome.kind, layout, tables, artwork, run, outcome.findings)
    last = brief.before or last_playtest(outcome.folder.parent, game, outcome.playtest)
    return playtest_page(layout, brief, outcome.playtest, last, tables, artwork, run)


def _is_free(folder: Path, files: list[str], contents: Mapping[str, bytes], game: str) -> bool:
    """Not so if it is another game's of the same name, or has someone's files in the way.

    A mended table that differs from this one may have been edited, or be in use.
    """
    if is_file(folder) or any(is_foreign(folder / name) for name in files):
        return False
    for name, content in contents.items():
        if (folder / name).exists() and not (
            is_file(folder / name) and read_bytes(folder / name) == content
        ):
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
