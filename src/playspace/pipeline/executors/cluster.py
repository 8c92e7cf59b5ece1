"""Snakemake's flags for a run on a cluster."""

import re
import shutil
from dataclasses import dataclass
from pathlib import Path

import yaml

from ...errors import InputError, located
from ...files import read_text
from ...places import workflow_folder

SLURM_NAME = re.compile(r"\w[\w.,@+-]*")  # Commas join several.
# Snakemake puts a path that has an apostrophe in double quotes, where a shell reads these.
MISQUOTED = re.compile(r"""(?=.*')(?=.*[$`"])""", re.DOTALL)


@dataclass(frozen=True)
class Cluster:
    slurm: bool = False
    partition: str | None = None
    account: str | None = None
    profile: Path | None = None  # A user's own. With `slurm`, its settings go over ours.

    def flags(self, most_jobs: int | None) -> list[str]:
        if not self.slurm and (self.partition or self.account):
            raise InputError("--partition and --account need --slurm")
        profiles = [*self._our_profile(), *self._own_profile()]
        if not profiles:
            return []
        if MISQUOTED.match(str(Path.cwd())):
            raise InputError(f"{Path.cwd()}: a cluster's jobs need a path with no apostrophe")
        flags = [f"--profile={profile}" for profile in profiles]
        if most_jobs:
            flags.append(f"--jobs={most_jobs}")
        if resources := self._resources():
            flags += ["--default-resources", *resources]
        return flags

    def _our_profile(self) -> list[Path]:
        if self.slurm and not shutil.which("sbatch"):
            raise InputError("--slurm needs sbatch, which is not on PATH: run it on a login node")
        return [workflow_folder() / "workflow/profiles/slurm"] if self.slurm else []

    def _own_profile(self) -> list[Path]:
        if self.profile is None:
            return []
        file = self.profile / "config.yaml" if self.profile.is_dir() else self.profile
        with located("--profile"):
            try:
                settings = yaml.safe_load(read_text(file))
            except yaml.YAMLError as error:
                raise InputError(f"{file} is not YAML: {error}") from None
            if not isinstance(settings, dict):
                raise InputError(f"{file} must hold Snakemake's settings, as in `jobs: 50`")
        return [file.absolute()]

    def _resources(self) -> list[str]:
        given = {"partition": self.partition, "account": self.account}
        for option, name in given.items():
            if name is not None and not SLURM_NAME.fullmatch(name):
                raise InputError(f"--{option}: {name!r} is not a name that Slurm uses")
        # Snakemake evaluates each as Python, so it needs the quotes.
        return [f"slurm_{option}={name!r}" for option, name in given.items() if name]
