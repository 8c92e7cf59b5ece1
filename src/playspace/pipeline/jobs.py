"""A job, and the plan of a run, as planning writes them and Snakemake and the stages read them."""

import hashlib
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from ..files import write_text
from ..places import JOBS

UNDONE = "undone"  # In a stamp: the run goes on, and the next one tries this job again.


def key_of(*values: Any) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Job:
    stage: str
    study: str
    key: str  # A hash of its settings, its inputs' keys and its sources.
    inputs: Mapping[str, list[str]]  # The files of each table.
    outputs: Mapping[str, str]
    # Outputs whose paths do not hold the key are current only while this file, which does, exists.
    stamp: str = ""
    settings: Mapping[str, Any] = field(default_factory=dict)
    sources: Mapping[str, str] = field(default_factory=dict)  # Each file's digest.
    cores: int = 1  # That the job has been given. No result depends on them.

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
    def needs(self) -> list[str]:
        return [path for paths in self.inputs.values() for path in paths]

    @property
    def makes(self) -> list[str]:
        return [*self.outputs.values(), *filter(None, [self.stamp])]

    def output(self, name: str) -> Path:
        return Path(self.outputs[name])

    @classmethod
    def load(cls, path: Path) -> "Job":
        return cls(**json.loads(path.read_bytes()))


@dataclass(frozen=True)
class Plan:
    run: str
    front_page: str
    jobs: list[Job]

    def stage(self, name: str) -> list[Job]:
        return [job for job in self.jobs if job.stage == name]

    def inputs(self, key: str) -> list[str]:
        return self._by_key[key].needs

    def training_cores(self, cores: int) -> int:
        """For each job that trains. Several at once waste less than one after another."""
        return max(1, cores // max(1, self._trainings))

    @cached_property
    def _trainings(self) -> int:
        """Those that are still to do."""
        return sum(not all(map(os.path.exists, job.makes)) for job in self.stage("train"))

    @property
    def targets(self) -> list[str]:
        return [path for job in self.jobs if job.stamp for path in job.makes]

    def freeze(self) -> Path:
        """Write each job's file, and then the plan without their settings and sources."""
        for job in self.jobs:
            _write_if_new(Path(job.file), vars(job))
        outlines: list[Any] = [vars(job) | {"settings": {}, "sources": {}} for job in self.jobs]
        outline = {"run": self.run, "front_page": self.front_page, "jobs": outlines}
        path = JOBS / f"plan-{key_of(outline)}.json"
        _write_if_new(path, outline)
        return path

    @classmethod
    def load(cls, path: Path) -> "Plan":
        outline = json.loads(path.read_bytes())
        return cls(**outline | {"jobs": [Job(**job) for job in outline["jobs"]]})

    @cached_property
    def _by_key(self) -> dict[str, Job]:
        return {job.key: job for job in self.jobs}


def _write_if_new(path: Path, content: Any) -> None:
    text = json.dumps(content)
    if not path.exists() or path.read_bytes() != text.encode():
        write_text(path, text)
