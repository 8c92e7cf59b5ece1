"""Write a study's page, and put it and its tables in place together."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from ...engine.loading.blame import blaming
from ...engine.puzzles.playable import playable
from ...engine.puzzles.puzzle import Puzzle
from ...files import write_text
from ...publishing import check_free, replace_result
from ...report.pages import Artwork, Relatives, study_page
from ...studies.replays import board_script_of, sample_games
from ...studies.subjects import Subject
from ...tables.labels import values_of
from ...tables.reading import Tables, is_ours
from ...tables.schemas import SCHEMAS
from ..jobs import Job
from ..specs.playing import subject_of
from ..specs.presenting import Publish

NAMES = ".tables"  # Those that the folder has had. Any other is a copy that its user made.


def run(job: Job[Publish]) -> None:
    spec, page, folder = job.spec, job.output("page"), job.output("claims").parent
    drafts, known = Path(spec.drafts), {*SCHEMAS, *job.outputs}
    with suppress(FileNotFoundError):
        known |= {*(folder / NAMES).read_text("utf-8").split()}
    earlier = [path for path in folder.glob("*.parquet") if path.stem in known and is_ours(path)]
    if drafts.is_dir():
        paths = {path.stem: path for path in drafts.glob("*.parquet")}
    else:  # Only the page is new.
        paths = {path.stem: path for path in earlier if path.stem in (*job.outputs, "warnings")}
    tables, index = Tables.of(paths), Path(spec.index)
    around: dict[str, Any] = {"index": index.name, "relatives": _relatives(job)}
    text = study_page(job.study, spec.layout, tables, _artwork(job), spec.run, **around)
    if not drafts.is_dir():
        return write_text(page, text)
    check_free([page, *(folder / path.name for path in paths.values())], "move it away")
    write_text(folder / NAMES, "\n".join(sorted(known)))
    write_text(draft := page.with_name(f".{page.name}.{job.key}.draft"), text)
    moving = drafts.rename(drafts.with_suffix(".moving"))  # What is left of them is no result.
    new = {folder / path.name: moving / path.name for path in paths.values()}
    replace_result([page, index, *earlier], new | {page: draft}, None)
    moving.rmdir()


def _relatives(job: Job[Publish]) -> Relatives:
    if not job.spec.base:
        return Relatives(extenders=job.spec.extenders)
    tables = Tables({name: job.inputs[name] for name in ("estimates", "claims")})
    return Relatives(base=(job.spec.base, tables))


def _artwork(job: Job[Publish]) -> Artwork:
    spec, subject = job.spec, subject_of(job)
    game, names = subject.game, {agent: skill for skill, agent in spec.skills.items()}
    drawn = {exhibit.figure for exhibit in spec.layout.figures if exhibit.figure}
    return Artwork(
        {name: partial(_draw, game.functions("figures")[name], subject) for name in drawn},
        board_script_of(game),
        partial(sample_games, subject, spec.matches, names, spec.run.seed or 0),
        spec.skills,
        lambda design, text: playable(Puzzle(subject.design(values_of(design))), text),
    )


def _draw(draw: Callable[..., Any], subject: Subject, design: str, tables: Tables, ax: Any) -> None:
    with blaming():
        draw(subject.design(values_of(design)).rules, tables, ax)
