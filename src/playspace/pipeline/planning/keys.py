"""Make jobs. A job's key covers all that its result depends on, and no more."""

import shlex
from collections.abc import Iterable, Mapping
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ...agents.training.store import SUFFIX
from ...places import RESULTS, SHARDS
from ...sources import PACKAGE, Sources, portable_name
from ...studies.config import Config
from ..jobs import Job, key_of


class JobMaker:
    def __init__(self, config: Config) -> None:
        self.config, self.sources = config, Sources()
        self.jobs: dict[str, Job] = {}  # By key: studies that ask for the same shard share it.
        self.run = {"name": config.run, "scale": config.scale.name, "seed": config.seed}
        self.run["command"] = shlex.join(["playspace", "run", *config.overrides])
        self.run["version"] = version("playspace")

    def shard(
        self,
        stage: str,
        study: str,
        settings: dict[str, Any],
        inputs: Mapping[str, list[str]],
        tables: list[str],
        files: Iterable[Path] = (),
    ) -> Job:
        """A job whose outputs are named by its key."""
        job = self._job(stage, study, settings, inputs, files)
        outputs = {table: str(SHARDS / stage / f"{job.key}.{table}.parquet") for table in tables}
        return self.jobs.setdefault(job.key, replace(job, outputs=outputs))

    def training(self, study: str, settings: dict[str, Any], files: Iterable[Path]) -> Job:
        """A shard that also holds a trained agent."""
        job = self.shard("train", study, settings, {}, ["trained_agents"], files)
        outputs = {"agent": str(SHARDS / "train" / f"{job.key}{SUFFIX}"), **job.outputs}
        self.jobs[job.key] = replace(job, outputs=outputs)
        return self.jobs[job.key]

    def stamped(
        self,
        stage: str,
        study: str,
        settings: dict[str, Any],
        inputs: Mapping[str, list[str]],
        outputs: Mapping[str, Path],
        files: Iterable[Path] = (),
    ) -> Job:
        """A job whose outputs are named for people."""
        paths = {name: str(path) for name, path in outputs.items()}
        job = self._job(stage, study, settings | {"outputs": paths}, inputs, files)
        stamp = RESULTS / self.config.run / ".stamps" / job.rule / job.key
        return self.jobs.setdefault(job.key, replace(job, outputs=paths, stamp=str(stamp)))

    def _job(
        self,
        stage: str,
        study: str,
        settings: dict[str, Any],
        inputs: Mapping[str, list[str]],
        files: Iterable[Path],
    ) -> Job:
        sources = self.sources.reached([PACKAGE / "pipeline" / "stages" / f"{stage}.py", *files])
        contents = sorted((portable_name(file), digest) for file, digest in sources.items())
        key = key_of(stage, settings, dict(inputs), contents)
        return Job(stage, study, key, dict(inputs), {}, "", settings, sources)
