"""The estimates of recorded games, beside those of any agents."""

import inspect
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ...analysis.metrics import registry
from ...analysis.metrics.bunches import HeldBunch, Reader, Reading
from ...analysis.metrics.custom import CustomMetric, evaluate
from ...analysis.metrics.registry import ACTION_LEVELS, SUMMARIES, measure, measure_bunch, names_of
from ...analysis.metrics.summaries import summaries
from ...analysis.statistics.estimates import joined
from ...engine.design import Design
from ...engine.play.readings import reading
from ...inputs.recorded import Recorded, games_of, record_numbers, tables_of
from ...limits import DETAILED_GAMES
from ...tables.reading import Tables
from ...tables.schemas import SCHEMAS
from ...tables.writing import write_whole
from .regulars import People

SAMPLED_MOVES = 50_000  # That show how much people's actions differ.
GAME = ["match", "game"]


@dataclass(frozen=True)
class Measuring:
    recorded: Recorded
    label: str  # Of the design.
    played: Tables  # By people and agents.
    people: People

    def standard(self, groups: Sequence[str], warnings: list[str]) -> pd.DataFrame:
        """The summaries and the metrics of actions. It adds to `warnings`."""
        count = len(self.recorded.records)
        about = Reading({name: name for name in groups}, detailed=max(count, DETAILED_GAMES))
        reader = Reader(self.played, about)
        estimates = measure(reader, names_of(SUMMARIES, *ACTION_LEVELS.values()))
        warnings += reader.shortened.values()
        return self._allowing_for_people(estimates, about) if self.people.folds else estimates

    def _allowing_for_people(self, estimates: pd.DataFrame, about: Reading) -> pd.DataFrame:
        count = len(self.recorded.records)
        every = max(1, ceil(len(self.recorded.moves) / SAMPLED_MOVES))
        sample = np.random.default_rng(0).permutation(count) % every == 0
        games = games_of(self.recorded, self.label)
        numbers = np.cumsum(games["seat"].to_numpy() == 0) - 1
        tables = tables_of(self.recorded, self.label, sample)
        of_rows = record_numbers(self.recorded, sample)
        has_chains = estimates.metric.isin(["combo_lift", "counter_lift"]).any()
        of_actions = [*registry.ATOMS, *registry.OPTIONS, *(registry.CHAINS if has_chains else ())]

        def outcomes(chosen: np.ndarray) -> pd.DataFrame:
            return summaries([games.filter(chosen[numbers])])

        def actions(chosen: np.ndarray) -> pd.DataFrame:
            kept = {name: tables[name].filter(chosen[rows]) for name, rows in of_rows.items()}
            kept["games"] = games.filter(chosen[numbers])
            return measure_bunch(HeldBunch(kept, about), of_actions)

        return self.people.allow_for(self.people.allow_for(estimates, outcomes), actions, sample)

    def readings(self, design: Design | None, scratch: Path) -> Iterator[tuple[Any, ...]]:
        """For each reading: its name, what it is, a metric for each column, and estimates."""
        if not design:
            return
        games = games_of(self.recorded, self.label).to_pandas().query("seat == 0")
        for name, function in design.game.functions("readings").items():
            write_whole(scratch / "read", [*reading(design, name, self.played, self.label)])
            table = Tables({name: [scratch / "read"]})
            added = [x for x in table.schema(name) if x.name not in SCHEMAS["moves"].names]
            metrics = {
                f"{name}_{each.name}": CustomMetric(
                    take=_take(each.type), of=f"{name}.{each.name}", by=["agent"], pooled=True
                )
                for each in added
            }
            estimates = []
            for bunch in Reader(table).bunches(name) if added else ():
                rows = bunch.rows(name, ["agent", *(each.name for each in added)])
                again = partial(_of_games, metrics, rows, games)
                estimates.append(self.people.allow_for(_evaluated(metrics, rows), again))
            about = (inspect.getdoc(function) or "").partition("\n")[0]
            yield name, about, metrics, joined(estimates)


def _evaluated(metrics: Mapping[str, CustomMetric], rows: pd.DataFrame) -> pd.DataFrame:
    return joined(evaluate(key, metric, rows) for key, metric in metrics.items() if len(rows))


def _of_games(
    metrics: Mapping[str, CustomMetric], rows: pd.DataFrame, games: pd.DataFrame, chosen: np.ndarray
) -> pd.DataFrame:
    wanted = pd.MultiIndex.from_frame(games[GAME][chosen])
    return _evaluated(metrics, rows[pd.MultiIndex.from_frame(rows[GAME]).isin(wanted)])


def _take(kind: pa.DataType) -> Any:
    is_number = pa.types.is_integer(kind) or pa.types.is_floating(kind)
    return "rate" if pa.types.is_boolean(kind) else "mean" if is_number else "shares"
