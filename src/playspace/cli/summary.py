"""Who won and how long it took, as text or as JSON."""

from collections.abc import Mapping, Sequence
from textwrap import fill
from typing import Any

import pandas as pd

from ..analysis.wording import written
from .terminal import estimate_json, print_columns

SINGLE = ("turns", "median_turns", "moves_per_turn", "draw_rate", "unfinished_rate")
BY_PLAYER = ("seat_win_rate", "agent_win_rate", "agent_score")


def summary_json(estimates: pd.DataFrame) -> dict[str, Any]:
    """`estimates` are the summaries of one match."""
    single = {k: estimate_json(row) for k in SINGLE for row in _rows(estimates, k)}
    return single | {k: [*map(estimate_json, _rows(estimates, k))] for k in BY_PLAYER}


def print_summary(estimates: pd.DataFrame, games: int, agents: Sequence[str]) -> None:
    lines = [("games", "", f"{games:,}")]
    lines += [(metric, "", written(row)) for metric in SINGLE for row in _rows(estimates, metric)]
    for metric in BY_PLAYER:
        for place, row in enumerate(_rows(estimates, metric)):
            name = f"seat {place}" if "seat" in metric else agents[place]
            lines.append((metric, name, written(row)))
    print_columns(lines)


def print_trainings(trainings: Sequence[Mapping[str, Any]]) -> None:
    for each in trainings:
        if each["text"]:
            print(
                "", fill(f"{each['agent']}: {each['text']}", 100, break_on_hyphens=False), sep="\n"
            )


def _rows(estimates: pd.DataFrame, metric: str) -> list[Any]:
    return list(estimates[estimates.metric == metric].itertuples())
