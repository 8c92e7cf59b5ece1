"""Write a study's page, or the index of the run."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from ...engine.design import Design
from ...engine.game import Game
from ...engine.loading.blame import blaming
from ...engine.puzzles.playable import playable
from ...engine.puzzles.puzzle import Puzzle
from ...files import read_text, write_text
from ...report.layout import Layout
from ...report.pages import Artwork, Run, index_page, study_page
from ...studies.pieces import game_of
from ...tables.labels import settings_of
from ...tables.reading import Tables
from ..jobs import Job
from ..replays import sample_games


def run(job: Job) -> None:
    about = Run(**job.settings["run"])
    if job.study:
        layout = Layout(**job.settings["layout"])
        page = study_page(job.study, layout, _tables(job.needs), _artwork(job, layout), about)
    else:
        layouts = job.settings["layouts"].items()
        page = index_page([(k, Layout(**v), _tables(job.inputs[k])) for k, v in layouts], about)
    write_text(job.output("page"), page)


def _tables(paths: list[str]) -> Tables:
    return Tables.of({Path(path).stem: path for path in paths if path.endswith(".parquet")})


def _artwork(job: Job, layout: Layout) -> Artwork:
    game = game_of(job.settings)
    drawn = {exhibit.figure for exhibit in layout.figures if exhibit.figure}
    figures = {k: partial(_draw, game.functions("figures")[k], game) for k in drawn}
    script, skills = (
        read_text(game.board_script) if game.board_script else "",
        job.settings["skills"],
    )
    replays = partial(sample_games, game, job.settings)
    return Artwork(figures, script, replays, skills, partial(_playable, game))


def _playable(game: Game, design: str, challenge: str) -> dict[str, Any]:
    return playable(Puzzle(Design(game, settings_of(design))), challenge)


def _draw(figure: Callable[..., Any], game: Game, design: str, tables: Tables, ax: Any) -> None:
    with blaming():
        figure(Design(game, settings_of(design)).rules, tables, ax)
