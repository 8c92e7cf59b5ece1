"""Follow a recipe: plan each round, have an executor carry it out, and send back its results."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, TypeVar

from ..analysis.statistics.estimates import joined
from ..opened_files import noting_files
from ..places import RESULTS, SHARDS
from ..sources import Sources
from ..studies.recipes.rounds import Recipe, Results, Round, followed
from ..studies.subjects import GameLike, Subject, game_of
from ..tables.reading import Tables
from .executors.debris import clear_debris
from .executors.threads import run_here
from .executors.worker import discarding_damage
from .jobs import Job, Plan
from .planning.keys import JobMaker
from .planning.rounds import Planned, plan_estimates, plan_round

if TYPE_CHECKING:
    from .executors.driver import SnakemakeExecutor

T = TypeVar("T")


@dataclass
class Runner:
    subject: Subject
    maker: JobMaker
    cluster: "SnakemakeExecutor | None" = None  # Without it, games are played in this process.

    def follow(self, recipe: Recipe[T]) -> T:
        with discarding_damage():
            return followed(recipe, self._carry_out)

    def remaining(self, recipe: Recipe[Any]) -> list[tuple[Job[Any], int]]:
        """The jobs that a recipe has yet to do, or others like them, and how many of each."""
        results: Any = None
        while True:
            try:
                asked = recipe.send(results)
            except StopIteration:
                return []
            if jobs := self._plan(asked).playing.unfinished():
                return [*((job, 1) for job in jobs), *self._later(asked, jobs)]
            results = self._carry_out(asked)

    def _later(self, asked: Round, counted: list[Job[Any]]) -> list[tuple[Job[Any], int]]:
        jobs, times = {}, Counter[str]()
        for piece, count in asked.later:
            for job in plan_round(self.maker, self.subject, [piece], asked.seed).playing.jobs:
                jobs[job.key] = job
                if job.stage != "train":
                    times[job.key] += count
                elif count > 1 or job not in counted:  # Matches of one design share its agents.
                    times[job.key] = max(times[job.key], count)
        return [(jobs[key], count) for key, count in times.items()]

    def _plan(self, asked: Round) -> Planned:
        return plan_round(self.maker, self.subject, asked.pieces, asked.seed)

    def _carry_out(self, asked: Round) -> Results:
        subject, planned = self.subject, self._plan(asked)
        clear_debris(planned.playing)
        due = {job.key for job in planned.playing.unfinished()}
        subject.title = asked.title
        if self.cluster and due:
            self.cluster.run(planned.playing, partial(subject.show, asked.title or "Playing"))
        else:
            run_here(planned.playing, subject)
        estimates = joined([])
        if asked.metrics and asked.pieces:  # This is quicker than a queue is.
            job = plan_estimates(self.maker, subject, asked, planned)
            run_here(Plan("round", "", [job]), subject)
            estimates = Tables.of(job.outputs)["estimates"]
        reused = [k for k, jobs in planned.jobs.items() if due.isdisjoint(x.key for x in jobs)]
        return Results(estimates, Tables(planned.files), reused, planned.trained)


@contextmanager
def running(
    game: GameLike, cluster: "SnakemakeExecutor | None" = None, **options: Any
) -> Iterator[Runner]:
    """`options` are the subject's. In a folder that cannot be written to, nothing is kept."""
    with noting_files() as opened, TemporaryDirectory() as scratch:
        is_writable = os.access(RESULTS if RESULTS.exists() else ".", os.W_OK)
        shards = SHARDS if cluster or (is_writable and not RESULTS.is_file()) else Path(scratch)
        subject = Subject(game_of(game), opened=opened, **options)
        yield Runner(subject, JobMaker(Sources(is_selective=False), shards, opened), cluster)
