"""Measure the best design for a goal again, on fresh seeds, since luck helped it to win."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from ... import tables
from ...analysis import solvability, summaries
from ...analysis.estimates import joined
from ...analysis.optima import Goal, best
from ...engine.design import Design
from ...errors import located
from ...labels import label
from ..jobs import Job
from ..pieces import Piece, game_of
from .generate import challenges
from .simulate import games
from .solve import attempts


def run(job: Job) -> None:
    settings, fresh = job.settings, joined([])
    with located(f"optima.{settings['name']}"):
        winner = best(tables.Tables(job.inputs)["estimates"], Goal(**settings["goal"]))
    if winner and settings["samples"]:
        work = [
            (stage, Piece(**piece | {"start": 0, "stop": settings["samples"]}))
            for stage, piece in settings["work"]
            if label(piece["design"]) == winner.design
        ]
        replay = _solve_again if winner.metric in solvability.METRICS else _play_again
        fresh = replay(Design(game_of(settings), work[0][1].design), work, settings)
        fresh = fresh[(fresh.metric == winner.metric) & (fresh["keys"] == winner.keys)]
    tables.write_frame(job.output("estimates"), "estimates", fresh.assign(metric=settings["name"]))


def _solve_again(
    design: Design, work: list[tuple[str, Piece]], settings: Mapping[str, Any]
) -> pd.DataFrame:
    seed, pieces = settings["seed"], [piece for stage, piece in work if stage == "solve"]
    made = pa.concat_tables(challenges(design, pieces[0], seed))
    texts = dict(enumerate(made["text"].to_pylist()))
    tried = pa.concat_tables(t for piece in pieces for t in attempts(design, piece, seed, texts))
    found = solvability.solvability(tried.to_pandas(), settings["perfect"])
    return joined([found, solvability.grades(made)])


def _play_again(
    design: Design, work: list[tuple[str, Piece]], settings: Mapping[str, Any]
) -> pd.DataFrame:
    seed, folder = settings["seed"], Path(settings["folder"])
    pieces = [piece for stage, piece in work if stage == "simulate"]
    batches = [batch for piece in pieces for batch in games(design, piece, seed, folder)]
    played, moves = (
        pa.concat_tables(b[k] for b in batches).to_pandas() for k in ("games", "moves")
    )
    return joined([summaries.summaries(played), summaries.options_by_turn(moves)])
