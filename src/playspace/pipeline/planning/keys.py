"""Make jobs. A job's key covers all that its result depends on, and no more."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from ...agents.training.store import SUFFIX
from ...opened_files import present_digest
from ...places import SHARDS
from ...sources import PACKAGE, Sources, key_of, portable_name
from ..jobs import Job, as_data, opened_by

Inputs = Mapping[str, list[str]]


class JobMaker:
    def __init__(
        self, sources: Sources, shards: Path = SHARDS, opened: Mapping[str, str] | None = None
    ) -> None:
        """`opened` has the files that this process has read, as they were then."""
        self.sources, self.shards, self.opened = sources, shards, {} if opened is None else opened
        self.jobs: dict[str, Job[Any]] = {}  # By key: all who ask for the same shard share it.
        self._receipts: dict[str, str] = {}  # Of the job that makes each file.
        self._present = cache(present_digest)

    def shard(
        self,
        stage: str,
        study: str,
        spec: Any,
        inputs: Inputs,
        tables: Sequence[str],
        files: Iterable[Path] = (),
        identity: str = "",
    ) -> Job[Any]:
        """A job whose outputs are named by its key."""
        folder, sources = self.shards / stage, self._sources(stage, files)
        key, receipt = self._key(folder, [stage, as_data(spec), inputs, identity], sources)
        outputs = {table: str(folder / f"{key}.{table}.parquet") for table in tables}
        if stage == "train":
            outputs["agent"] = str(folder / f"{key}{SUFFIX}")
        after = self._after(inputs)
        return self._add(Job(stage, study, key, spec, {**inputs}, outputs, receipt, after, sources))

    def named(
        self,
        stage: str,
        study: str,
        spec: Any,
        inputs: Inputs,
        outputs: Mapping[str, Path],
        receipts: Path,
        files: Iterable[Path] = (),
    ) -> Job[Any]:
        """A job whose outputs are named for people. `receipts` is its run's folder of them."""
        paths, sources = {k: str(v) for k, v in outputs.items()}, self._sources(stage, files)
        folder = receipts / (study or "index") / stage
        key, receipt = self._key(folder, [stage, as_data(spec), inputs, paths], sources)
        after = self._after(inputs)
        inputs = {name: files for name, files in inputs.items() if files != after}
        return self._add(Job(stage, study, key, spec, inputs, paths, receipt, after, sources, True))

    def _key(
        self, folder: Path, settings: list[Any], sources: Mapping[str, str]
    ) -> tuple[str, str]:
        """It gives the key and its receipt's path.

        Only running a job shows which files it opens. If it has run under a key and one of those
        files has changed since, their present contents join the key.
        """
        key = key_of(settings, sorted((portable_name(k), v) for k, v in sources.items()))
        while True:
            opened = opened_by(receipt := str(folder / f"{key}.json"))
            present = {name: self.opened.get(name) or self._present(name) for name in opened}
            if present == opened:
                return key, receipt
            key = key_of(key, sorted(present.items()))

    def _sources(self, stage: str, files: Iterable[Path]) -> dict[str, str]:
        return self.sources.reached([PACKAGE / "pipeline" / "stages" / f"{stage}.py", *files])

    def _after(self, inputs: Inputs) -> list[str]:
        return [*dict.fromkeys(self._receipts[x] for paths in inputs.values() for x in paths)]

    def _add(self, job: Job[Any]) -> Job[Any]:
        self._receipts |= dict.fromkeys(job.makes, job.receipt)
        return self.jobs.setdefault(job.key, job)
