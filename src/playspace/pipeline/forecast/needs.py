"""The jobs, CPU time and disk that a run needs, from a short trial."""

import random
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyarrow.parquet as pq

from ...agents import trainee_of
from ...tables.reading import Tables
from ...tables.writing import write_whole
from ..jobs import Job
from ..specs.playing import subject_of
from .timing import Sample, Trial
from .workload import Load, workload

GROUP_SECONDS, FEWEST_DESIGNS = 3, 4  # A group's trial ends when it has had both.
# What the trial does not run is reckoned from the built-in studies.
JOB_SECONDS: dict[str, float] = defaultdict(lambda: 1.5, fit=4, publish=4, report=4, track=8)
ROW_SECONDS = 1e-6  # To aggregate and publish a row.
WORK_SECONDS, AGENT_BYTES = 1.6e-9, 1_000_000  # For a unit of training, and a trained agent.
STUDY_BYTES = 2_000_000  # Estimates, a page, and MLflow's copies.


@dataclass
class Needs:
    jobs: int = 0
    seconds: float = 0  # Of CPU.
    bytes: float = 0

    def add(self, other: "Needs", times: float = 1) -> None:
        self.jobs += other.jobs
        self.seconds += other.seconds * times
        self.bytes += other.bytes * times


@dataclass
class Estimate:
    studies: dict[str, Needs] = field(default_factory=lambda: defaultdict(Needs))
    untried: list[str] = field(default_factory=list)  # Work that was too slow, and is left out.

    @property
    def total(self) -> Needs:
        total = Needs()
        for needs in self.studies.values():
            total.add(needs)
        return total


def estimate(jobs: Sequence[tuple[Job[Any], int]], on_step: Callable[[int, int], None]) -> Estimate:
    """Each job is to be done so many times. Those of no one study are under the name ""."""
    found, groups = Estimate(), workload(jobs)
    for job, times in jobs:
        found.studies[job.study].add(_overhead(job, times))
    with Trial() as trial:
        for done, group in enumerate(groups):
            on_step(done, len(groups))
            tried = _try_some(trial, group)
            found.untried += [load.name for load, sample in tried if sample is None]
            needs = _scaled_up([(load, sample) for load, sample in tried if sample])
            scale = sum(load.samples for load in group) / sum(load.samples for load, _ in tried)
            found.studies[group[0].job.study].add(needs, scale)
    return found


def _overhead(job: Job[Any], times: int) -> Needs:
    seconds, size = JOB_SECONDS[job.stage], 0
    if job.stage == "train":
        seconds += trainee_of(subject_of(job).agent(job.spec.agent)).usual_work() * WORK_SECONDS
        size = AGENT_BYTES
    if job.stage == "gather":  # It also copies the shards that are made already.
        size = STUDY_BYTES + sum(x.stat().st_size for x in map(Path, job.needs) if x.exists())
    return Needs(times, times * seconds, times * size)


def _try_some(trial: Trial, group: list[Load]) -> list[tuple[Load, Sample | None]]:
    """Designs are taken in a random order, so that those tried can stand for the rest."""
    tried, began = [], time.monotonic()
    for load in random.Random(0).sample(group, len(group)):
        tried.append((load, trial.sample(load.job, load.piece)))
        if len(tried) >= FEWEST_DESIGNS and time.monotonic() - began > GROUP_SECONDS:
            break
    return tried


def _scaled_up(tried: list[tuple[Load, Sample]]) -> Needs:
    needs, files = Needs(), defaultdict(list)
    rows: Counter[str] = Counter()
    for load, sample in tried:
        needs.seconds += sample.seconds(load.samples)
        for table, path in sample.files.items():
            files[table].append(path)
            rows[table] += round(_rows_in(path) * _growth(table, load, sample))
    for table in +rows:
        needs.seconds += rows[table] * ROW_SECONDS
        needs.bytes += 2 * rows[table] * _row_bytes(files[table])  # In shards, and published.
    return needs


def _growth(table: str, load: Load, sample: Sample) -> float:
    """Every game of a trial is recorded in full."""
    samples = {"choices": load.detailed, "moves": load.recorded, "offers": load.recorded}
    return samples.get(table, load.samples) / sample.taken


def _rows_in(path: str) -> int:
    return pq.read_metadata(path).num_rows


def _row_bytes(paths: list[str]) -> float:
    """A few rows compress badly, so those of all the designs are written together."""
    whole = Tables({"": paths}).arrow("")
    with TemporaryDirectory() as folder:
        write_whole(path := Path(folder, "whole.parquet"), [whole])
        return (path.stat().st_size - pq.read_metadata(path).serialized_size) / len(whole)
