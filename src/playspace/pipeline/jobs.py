"""A job, and the plan of a run, as planning writes them and the executors read them."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar

from ..files import write_text
from ..places import JOBS
from ..sources import key_of

S = TypeVar("S")
UNDONE = "undone"  # In a receipt: the run goes on, and the next one tries this job again.


@dataclass(frozen=True)
class Job(Generic[S]):
    stage: str
    study: str
    key: str  # A hash of its spec, its inputs' keys and the files that it reads.
    spec: S  # What its stage is to do.
    inputs: Mapping[str, list[str]]  # The files of each table.
    outputs: Mapping[str, str]
    # Written last, with the key in its path. It lists the files that the author's code opened,
    # in this job or in those before it.
    receipt: str
    after: list[str]  # The receipts of the jobs that it waits for.
    sources: Mapping[str, str] = field(default_factory=dict)  # Each file's digest.
    is_named: bool = False  # For people. Its outputs are then current only while it has a receipt.
    # An executor gives these, and no result depends on them.
    cores: int = 1
    subject: Any = None  # The game, if this process has it already.

    @property
    def rule(self) -> str:
        return f"{self.stage}_{self.study}".rstrip("_")

    @property
    def file(self) -> str:
        return str(JOBS / f"{self.key}.json")

    @property
    def log(self) -> str:
        return str(JOBS / f"{self.key}.log")

    @property
    def drafts(self) -> Path:
        """A folder for what a later job will put in place."""
        return Path(self.receipt).with_suffix(".drafts")

    @property
    def needs(self) -> list[str]:
        return [*(path for paths in self.inputs.values() for path in paths), *self.after]

    @property
    def makes(self) -> list[str]:
        return [*self.outputs.values(), self.receipt]

    def output(self, name: str) -> Path:
        return Path(self.outputs[name])


@dataclass(frozen=True)
class Plan:
    run: str
    front_page: str
    jobs: list[Job[Any]]  # Each after those that it needs.

    def stage(self, name: str) -> list[Job[Any]]:
        return [job for job in self.jobs if job.stage == name]

    def inputs(self, key: str) -> list[str]:
        return self._by_key[key].needs

    @property
    def targets(self) -> list[str]:
        """What is named for people, or in a recipe's round, every shard."""
        named = [job for job in self.jobs if job.is_named]
        return [path for job in named or self.jobs for path in job.makes]

    def unfinished(self) -> list[Job[Any]]:
        """As in Snakemake, a missing shard is made only if an unfinished job reads it.

        What is named for people is also made again after any named job that it waits for.
        """
        outdated: set[str] = set()  # Receipts.
        for job in (job for job in self.jobs if job.is_named):
            if outdated.intersection(job.after) or not all(map(os.path.exists, job.makes)):
                outdated.add(job.receipt)
        wanted, jobs = set(self.targets), []
        for job in reversed(self.jobs):
            is_missing = not all(map(os.path.exists, wanted.intersection(job.makes)))
            if is_missing or job.receipt in outdated:
                jobs.append(job)
                wanted.update(job.needs)
        return jobs[::-1]

    def training_cores(self, cores: int) -> int:
        """For each job that trains. Several at once waste less than one after another."""
        return max(1, cores // max(1, self._trainings))

    def freeze(self) -> Path:
        """Write each job's file, and then the plan without their specs and sources."""
        for job in self.jobs:
            _write_if_new(Path(job.file), vars(job) | {"spec": as_data(job.spec)})
        outlines: list[Any] = [vars(job) | {"spec": None, "sources": {}} for job in self.jobs]
        outline = {"run": self.run, "front_page": self.front_page, "jobs": outlines}
        path = JOBS / f"plan-{key_of(outline)}.json"
        _write_if_new(path, outline)
        return path

    @classmethod
    def load(cls, path: Path) -> "Plan":
        outline = json.loads(path.read_bytes())
        return cls(**outline | {"jobs": [Job(**job) for job in outline["jobs"]]})

    @cached_property
    def _trainings(self) -> int:
        return sum(job.stage == "train" for job in self.unfinished())

    @cached_property
    def _by_key(self) -> dict[str, Job[Any]]:
        return {job.key: job for job in self.jobs}


def as_data(spec: Any) -> Any:
    from pydantic_core import to_jsonable_python  # Snakemake's own processes need none of it.

    return to_jsonable_python(spec)


def opened_by(receipt: str) -> dict[str, str]:
    """The digest that each file had, or nothing if the job has left no receipt."""
    try:
        return json.loads(Path(receipt).read_bytes())
    except (OSError, ValueError):
        return {}


def _write_if_new(path: Path, content: Any) -> None:
    text = json.dumps(content)
    if not path.exists() or path.read_bytes() != text.encode():
        write_text(path, text)
