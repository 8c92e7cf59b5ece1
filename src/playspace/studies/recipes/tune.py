"""Search for a design that meets some goals, and confirm it on fresh games."""

import ast
import inspect
import json
import shlex
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from math import inf, isnan
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from ...agents import agent_files, is_trainee
from ...analysis.findings import Finding
from ...analysis.metrics import per_game
from ...analysis.metrics.per_game import means, metric_names
from ...analysis.statistics.estimates import joined
from ...analysis.wording import written
from ...engine.agent import Agent
from ...engine.design import Design
from ...engine.game import Game
from ...errors import InputError
from ...files import write_text
from ...pipeline.jobs import key_of
from ...report.layout import Exhibit, Layout
from ...sources import Sources, files_called, game_files
from ...tables.labels import label
from ..bench import Bench
from ..subjects import command
from .compare import measured
from .goals import RANGE, Goal, goals_of, space_of
from .keeping import Outcome, folder_for, keep
from .search import Values, neighbours, next_design

FINALISTS, MORE_GAMES = 4, 4  # The best trials each play so many times the games again.
VERDICTS = {"met": "fine", "close": "unsure", "missed": "problem"}


class Tuned(NamedTuple):
    design: Values
    confirmed: pd.DataFrame  # Every metric on fresh games, with a `verdict` for each goal.
    trials: pd.DataFrame
    resumed: int  # Trials that an earlier search had finished.
    findings: Sequence[Finding]
    page: Path


class Tuner:
    def __init__(
        self,
        bench: Bench,
        game: Game,
        ranges: Mapping[str, Any],
        goals: Mapping[str, Any],
        games: int,
    ) -> None:
        self.bench, self.game, self.ranges, self.games = bench, game, ranges, games
        self.space, self.fixed = space_of(game, ranges)
        self.goals = goals_of(goals, metric_names(game.events, game.is_scored))
        self.known: dict[str, Any] = {}  # What each stage found of each design.

    def design(self, values: Values) -> Design:
        return Design(self.game, self.fixed | values)

    @cached_property
    def example(self) -> Design:
        """The first design that `validate` allows."""
        tried: list[tuple[Values, float]] = []
        while True:
            values = next_design(self.space, tried, 50, self.bench.seed)
            try:
                return self.design(values or tried[0][0])
            except InputError:
                if not values:
                    raise
                tried.append((values, inf))

    def run(self, agents: Sequence[Agent], trials: int) -> Tuned:
        self.agents, example = agents, self.example
        self.bench.check(example)
        choices = [x for each in self.space.values() for x in getattr(each, "choices", ())]
        identity = _identity(example, agents, [*choices, *self.fixed.values()])
        key = key_of(identity, repr(self.space), self.fixed, self.games)
        folder = folder_for("tuning", Design(self.game), self.bench.seed, key[:8])
        self.journal = folder / "trials.json"
        with suppress(OSError, ValueError):
            self.known = json.loads(self.journal.read_bytes())
        before, tried = {*self.known}, list[tuple[Values, float]]()
        while values := next_design(self.space, tried, trials, self.bench.seed):
            tried.append((values, self._loss(self._measure(values, 0, f"Trial {len(tried) + 1}"))))
        finalists = [
            x for x, loss in sorted(tried, key=lambda pair: pair[1])[:FINALISTS] if loss < inf
        ]
        if not finalists:
            raise InputError(f"no design that was tried gives {self.goals[0].metric} a value")
        leader = min(finalists, key=self._final_loss)
        winner = min([leader, *neighbours(self.space, leader)], key=self._final_loss)
        self.bench.check(self.design(winner))
        confirmed = self._measure(winner, 2, "Confirming")
        rows = {row.metric: row for row in confirmed.itertuples()}
        verdicts = {goal.metric: goal.verdict(rows[goal.metric]) for goal in self.goals}
        found = joined(self._measure(values, 0) for values, _ in tried)
        outcome = self._outcome(winner, confirmed, found, verdicts, trials)
        table = pd.DataFrame([values | {"loss": loss} for values, loss in tried])
        for goal in self.goals:
            own = found[found.metric == goal.metric].set_index("design").value
            table[goal.metric] = [own.get(label(values)) for values, _ in tried]
        resumed = sum(f"0 {label(values)}" in before for values, _ in tried)
        confirmed = confirmed.assign(verdict=confirmed.metric.map(verdicts))
        return Tuned(
            winner, confirmed, table, resumed, outcome.findings, keep(folder, "tuning", outcome)
        )

    def _measure(self, values: Values, stage: int, what: str = "") -> pd.DataFrame:
        """Trials share their deals, and each later stage has its own."""
        if (key := f"{stage} {label(values)}") not in self.known:
            try:
                design = self.design(values)
            except InputError:  # `validate` refuses this combination.
                return joined([])
            bench, games = self.bench.fresh(stage), self.games * (MORE_GAMES if stage else 1)
            rows = measured(bench, design, self.agents, games, f"{what}: {label(values)}")
            self.known[key] = means(rows, label(values), {}).to_dict("list")
            write_text(self.journal, json.dumps(self.known))
        return pd.DataFrame(self.known[key])

    def _final_loss(self, values: Values) -> float:
        return self._loss(self._measure(values, 1, "Finalist"))

    def _loss(self, estimates: pd.DataFrame) -> float:
        values = dict(zip(estimates.metric, estimates.value, strict=True))
        loss = sum(goal.miss(values.get(goal.metric, inf)) ** 2 for goal in self.goals)
        return inf if isnan(loss) else loss

    def _outcome(
        self,
        winner: Values,
        confirmed: pd.DataFrame,
        found: pd.DataFrame,
        verdicts: Mapping[str, str],
        trials: int,
    ) -> Outcome:
        names, rows = ",".join(agent.name for agent in self.agents), confirmed.set_index("metric")
        said = [Finding("design", "", f"The best design is {label(winner)}, as played by {names}.")]
        for goal in self.goals:
            row, verdict = rows.loc[goal.metric], verdicts[goal.metric]
            text = f"The goal {goal} is {verdict}: {row.samples:,} fresh games give {written(row)}."
            said.append(Finding("goal", VERDICTS[verdict], text))
        words: list[Any] = shlex.split(label({k: _spelt(v) for k, v in self.ranges.items()}))
        words += [word for goal in self.goals for word in ("--goal", str(goal))]
        words += [
            "--agents",
            names,
            "-n",
            self.games,
            "--trials",
            trials,
            "--seed",
            self.bench.seed,
        ]
        figures = [*map(self._figure, self.goals)]
        question = f"Which design gives {' and '.join(map(str, self.goals))}?"
        layout = Layout(title=f"Tuning {self.game.name}", question=question, figures=figures)
        fresh = confirmed.assign(
            metric="confirmed", keys=[label({"of": k}) for k in confirmed.metric]
        )
        return Outcome(
            self.design(winner),
            self.bench.seed,
            command("tune", Design(self.game), *words),
            layout,
            said,
            joined([found, fresh]),
            parameters={
                "agents": names,
                "games": self.games,
                "goals": " ".join(map(str, self.goals)),
            },
        )

    def _figure(self, goal: Goal) -> Exhibit:
        caption = f"Each trial played {self.games:,} games. The line is the goal."
        spec = {
            "title": goal.metric,
            "caption": caption,
            "dots": goal.metric,
            "rows": [*self.space],
        }
        return Exhibit.model_validate(spec | {"mark": (goal.low + goal.high) / 2, "zero": False})


def _spelt(value: Any) -> str:
    if not isinstance(value, tuple | list):
        return str(value)
    return (RANGE if isinstance(value, tuple) else ",").join(map(str, value))


def _identity(design: Design, agents: Sequence[Agent], settings: Sequence[Any] = ()) -> list[Any]:
    """All that trials depend on, so that an edit starts a new search. A setting may name a file."""
    from ...engine.compiler.cache import SALT
    from ...engine.compiler.fingerprint import fingerprint

    game = design.game
    data = [file for value in settings for file in files_called(value, [Path()])]
    own = game_files(game, ["generator", "agents"])
    own += [file for agent in agents if is_trainee(agent) for file in agent_files(game, agent.name)]
    files = Sources().reached([*own, *data, Path(per_game.__file__)])
    rules = [ast.dump(rule.tree) for rule in game.source], repr(game.state)
    values = repr(design.parameters), sorted(design.members.tables.items())
    minds = [
        (agent.name, name, member)
        for agent in agents
        for name, member in inspect.getmembers(agent.holder)
        if name == "choose" or (agent.may_be_plain and not name.startswith("__"))  # A user's.
    ]
    code = [rule.function for rule in game.source], minds
    return [sorted(files.values()), fingerprint(SALT, rules, values, code)]
