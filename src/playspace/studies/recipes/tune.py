"""Search for a design that meets some goals, and confirm it on fresh games."""

import shlex
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf, isnan
from typing import Any, NamedTuple

import pandas as pd

from ...analysis.findings import Finding
from ...analysis.metrics.registry import PUZZLES, compared_metrics, names_of
from ...analysis.metrics.renaming import flattened
from ...analysis.statistics.estimates import joined
from ...analysis.statistics.trainings import over_trainings
from ...analysis.wording import written
from ...engine.agent import Agent
from ...engine.design import Design
from ...engine.puzzles.puzzle import solver_name
from ...errors import InputError, check_range, unknown
from ...limits import DEFAULT_BUDGET, DETAILED_GAMES, FRESH_SEEDS, MOST_SAMPLES, MOST_TRIALS
from ...report.layout import Exhibit, Layout
from ...sources import key_of
from ...tables.labels import label
from ..line_ups import Agents, games_of
from ..pieces import Attempts, Challenges, Games, Piece, Values
from ..subjects import Subject
from .experts import given_or_expert, is_one_expert, with_second_expert
from .goals import Goal, goals_of, space_of, spelt_range
from .outcomes import Outcome, folder_for
from .rounds import Recipe, Round
from .search import neighbours, next_designs, size_of

FINALISTS, MORE_GAMES = 4, 4  # The best trials each play so many times the games again.
MOST_STEPS = 3  # From the best of those to a neighbour that is better still.
TRIALS, FINALS, CONFIRMING = range(3)  # Each of these stages has its own deals.
VERDICTS = {"met": "fine", "close": "unsure", "missed": "problem"}
WIDEN = "Widen the ranges, or let another parameter vary."


class Request(NamedTuple):
    ranges: Mapping[str, Any]
    goals: Mapping[str, Any]
    agents: Agents | None  # By default, the expert.
    games: int
    trials: int
    seed: int


class Tuned(NamedTuple):
    design: Values
    confirmed: pd.DataFrame  # Every metric on fresh games, with a `verdict` for each goal.
    trials: pd.DataFrame
    resumed: int  # Trials that an earlier search had finished.
    outcome: Outcome


def tune(subject: Subject, request: Request) -> Recipe[Tuned]:
    check_range("trials", request.trials, 1, MOST_TRIALS)
    check_range("games", request.games, 1, MOST_SAMPLES // MORE_GAMES)
    return Tuner(subject, request).run()


class Tuner:
    def __init__(self, subject: Subject, request: Request) -> None:
        self.subject, self.request, game = subject, request, subject.game
        self.space, self.fixed = space_of(game, request.ranges)
        self.goals = goals_of(request.goals, game)
        self.example = self._example()
        self.metrics = [goal.metric.name for goal in self.goals]
        self.plays = any(goal.metric not in PUZZLES for goal in self.goals)
        self.agents = given_or_expert(subject, self.example, request.agents) if self.plays else []
        if self.plays:
            self.metrics += compared_metrics(game.events, game.is_scored)
        self.solvers = [*dict.fromkeys(x for goal in self.goals for x in self._solvers(goal))]
        if self.solvers:
            self.metrics += names_of(PUZZLES)
        self.found: dict[tuple[int, str], pd.DataFrame] = {}  # By stage and design.
        self.resumed = 0

    def run(self) -> Recipe[Tuned]:
        request, tried = self.request, list[tuple[Values, float]]()
        if self.plays:
            self.subject.check(self.example, request.seed)
        while designs := next_designs(self.space, tried, request.trials, request.seed):
            losses = yield from self._losses(designs, TRIALS, f"Trial {len(tried) + 1}")
            tried += zip(designs, losses, strict=True)
        ranked = sorted(tried, key=lambda pair: pair[1])
        finalists = [values for values, loss in ranked[:FINALISTS] if loss < inf]
        if not finalists:
            raise self._no_value()
        winner = yield from self._best(finalists)
        for _ in range(MOST_STEPS):
            leader = winner
            winner = yield from self._best([leader, *neighbours(self.space, leader)])
            if winner == leader:
                break
        confirmed = yield from self._confirm(winner)

        rows = {row.metric: row for row in confirmed.itertuples()}
        verdicts = {goal.name: goal.verdict(rows.get(goal.name)) for goal in self.goals}
        trials = joined(self.found[TRIALS, label(values)] for values, _ in tried)
        table = pd.DataFrame([values | {"loss": loss} for values, loss in tried])
        for goal in self.goals:
            own = trials[trials.metric == goal.name].set_index("design").value
            table[goal.name] = [own.get(label(values)) for values, _ in tried]
        outcome = self._outcome(winner, confirmed, trials, verdicts)
        confirmed = confirmed.assign(verdict=confirmed.metric.map(verdicts))
        return Tuned(winner, confirmed, table, self.resumed, outcome)

    def _confirm(self, winner: Values) -> Recipe[pd.DataFrame]:
        """Its experts are trained from nothing, in case a warm start kept them from a strategy."""
        design, seed = self._design(winner), self.request.seed
        if self.plays:
            self.subject.check(design, seed)
        games, parts = MORE_GAMES * self.request.games, list[pd.DataFrame]()
        line_ups = yield from with_second_expert(self.subject, [design], self.agents, games, seed)
        for agents, count in line_ups:
            pieces = (
                [*self._pieces(design, agents, count)]
                if not parts
                else [self._games(design, agents, count)]
            )
            results = yield Round(
                pieces, seed + CONFIRMING * FRESH_SEEDS, self.metrics, "Confirming"
            )
            parts.append(flattened(results.estimates, agents[0].name if agents else ""))
        return over_trainings(parts, are_amounts=True).assign(design=label(winner))

    def _design(self, values: Values) -> Design:
        return self.subject.design(self.fixed | values)

    def _example(self) -> Design:
        """The first design that `validate` allows."""
        refusals: list[tuple[Values, InputError]] = []
        while designs := next_designs(
            self.space, [(values, inf) for values, _ in refusals], 50, self.request.seed
        ):
            for values in designs:
                try:
                    return self._design(values)
                except InputError as error:
                    refusals.append((values, error))
        raise refusals[0][1]

    def _solvers(self, goal: Goal) -> list[str]:
        if goal.metric not in PUZZLES:
            return []
        named = goal.key if "solver" in goal.metric.keys and goal.key else None
        return [solver_name(self.subject.game), solver_name(self.subject.game, named)]

    def _pieces(self, design: Design, agents: list[Agent], count: int) -> Iterator[Piece]:
        values = {**design.values}
        if self.solvers:
            yield Challenges(values, 0, count)
            yield from (Attempts(values, 0, count, x, DEFAULT_BUDGET) for x in self.solvers)
        if self.plays:
            yield self._games(design, agents, count)

    def _games(self, design: Design, agents: list[Agent], count: int) -> Games:
        reads_choices = any("choices" in goal.metric.tables for goal in self.goals)
        detailed = DETAILED_GAMES if reads_choices else 0
        return games_of(design, agents, count, recorded=DETAILED_GAMES, detailed=detailed)

    def _tried(self, design: Design, stage: int) -> Iterator[Piece]:
        """Experts may start from that of the first design."""
        count = self.request.games * (MORE_GAMES if stage else 1)
        for piece in self._pieces(design, self.agents, count):
            if isinstance(piece, Games) and is_one_expert(self.agents):
                piece = replace(piece, parent={**self.example.values})
            yield piece

    def _best(self, designs: Sequence[Values]) -> Recipe[Values]:
        losses = yield from self._losses(designs, FINALS, "Finalists")
        return designs[losses.index(min(losses))]

    def _losses(self, designs: Sequence[Values], stage: int, title: str) -> Recipe[list[float]]:
        allowed = {}
        for values in designs:
            self.found[stage, label(values)] = joined([])
            with suppress(InputError):  # `validate` refuses this combination.
                allowed[label(values)] = self._design(values)
        pieces = [piece for design in allowed.values() for piece in self._tried(design, stage)]
        seed = self.request.seed + stage * FRESH_SEEDS
        results = yield Round(pieces, seed, self.metrics, title, self._later(stage))
        named = flattened(results.estimates, self.agents[0].name if self.agents else "")
        for name, design in allowed.items():
            self.found[stage, name] = named[named.design == design.label].assign(design=name)
            if stage == TRIALS and design.label in results.reused:
                self.resumed += 1
        return [self._loss(self.found[stage, label(values)]) for values in designs]

    def _later(self, stage: int) -> list[tuple[Piece, int]]:
        done = Counter(stage for stage, _ in self.found)
        trials = int(min(self.request.trials, size_of(self.space)))
        finals = min(FINALISTS + len(self.space), trials)
        left = {TRIALS: trials - done[TRIALS], FINALS: finals - done[FINALS], CONFIRMING: 1}
        return [
            (piece, times)
            for later, times in left.items()
            for piece in self._tried(self.example, later)
            if times > 0 and stage <= later
        ]

    def _no_value(self) -> InputError:
        """What may follow a metric's name, such as a card's, shows only in its estimates."""
        measured = [*dict.fromkeys(name for found in self.found.values() for name in found.metric)]
        goal = next((goal for goal in self.goals if goal.name not in measured), self.goals[0])
        others = [name for name in measured if name.startswith(f"{goal.metric.name}.")]
        if others and goal.name not in others:
            return unknown("metric", goal.name, others)
        return InputError(f"no design that was tried gives {goal.name} a value")

    def _loss(self, estimates: pd.DataFrame) -> float:
        values = dict(zip(estimates.metric, estimates.value, strict=True))
        loss = sum(goal.miss(values.get(goal.name, inf)) ** 2 for goal in self.goals)
        return inf if isnan(loss) else loss

    def _outcome(
        self, winner: Values, fresh: pd.DataFrame, trials: pd.DataFrame, verdicts: Mapping[str, str]
    ) -> Outcome:
        request, goals = self.request, [*map(str, self.goals)]
        names, rows = ",".join(agent.name for agent in self.agents), fresh.set_index("metric")
        played = f", as played by {names}" if names else ""
        said = [Finding("design", "", f"The best design is {label(winner)}{played}.")]
        for goal in self.goals:
            text = f"The goal {goal} is {verdicts[goal.name]}: "
            if goal.name in rows.index:
                row = rows.loc[goal.name]
                text += f"{row.samples:,} fresh {goal.samples} give {written(row)}."
            else:
                text += f"fresh {goal.samples} give it no value."
            remedy = WIDEN if verdicts[goal.name] == "missed" else ""
            said.append(Finding("goal", VERDICTS[verdicts[goal.name]], text, remedy=remedy))
        words: list[Any] = shlex.split(
            label({k: spelt_range(v) for k, v in request.ranges.items()})
        )
        words += [word for goal in goals for word in ("--goal", goal)]
        words += ["--agents", names] if names else []
        words += ["-n", request.games, "--trials", request.trials, "--seed", request.seed]
        game, command = self.subject.game.name, self.subject.command("tune", "", *words)
        question = f"Which design gives {' and '.join(goals)}?"
        figures = [*map(self._figure, self.goals)]
        confirmed = fresh.assign(metric="confirmed", keys=[label({"of": k}) for k in fresh.metric])
        return Outcome(
            "tuning",
            folder_for("tuning", game, "", request.seed, key_of(command)[:8]),
            self._design(winner),
            command,
            Layout(title=f"Tuning {game}", question=question, figures=figures),
            said,
            joined([trials, confirmed]),
            {"seed": request.seed, "agents": names, "games": request.games}
            | {"goals": " ".join(goals)},
        )

    def _figure(self, goal: Goal) -> Exhibit:
        caption = f"Each trial took {self.request.games:,} {goal.samples}. The line is the goal."
        spec = {"title": goal.name, "caption": caption, "dots": goal.name, "rows": [*self.space]}
        return Exhibit.model_validate(spec | {"mark": (goal.low + goal.high) / 2, "zero": False})
