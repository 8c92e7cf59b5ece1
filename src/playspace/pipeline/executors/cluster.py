"""Snakemake's flags for a run on a cluster."""

import re
import shutil
from dataclasses import dataclass
from pathlib import Path

import yaml

from ...errors import InputError, located
from ...files import is_file, read_text
from ...places import workflow_folder

LOGGER = ("--logger", "playspace")
NO_PROFILE = Path("none")  # As in Snakemake.
SLURM_NAME = re.compile(r"\w[\w.,@+-]*")  # Commas join several.
# Snakemake puts a path that has an apostrophe in double quotes, where a shell reads these.
MISQUOTED = re.compile(r"""(?=.*')(?=.*[$`"])""", re.DOTALL)


@dataclass(frozen=True)
class Cluster:
    slurm: bool = False
    partition: str | None = None
    account: str | None = None
    profile: Path | None = None  # A user's own, or its name. With `slurm`, it goes over ours.

    @property
    def is_remote(self) -> bool:
        """Whether jobs may go to a scheduler."""
        return self.slurm or self.profile not in (None, NO_PROFILE)

    def flags(self, most_jobs: int | None) -> list[str]:
        if not self.slurm and (self.partition or self.account):
            raise InputError("--partition and --account need --slurm")
        if not self.is_remote:
            return [*LOGGER]
        if MISQUOTED.match(str(Path.cwd())):
            raise InputError(f"{Path.cwd()}: a cluster's jobs need a path with no apostrophe")
        profiles, loggers = self._our_profile(), []
        if self.profile and self.profile != NO_PROFILE:
            with located("--profile"):
                profiles.append(_profile_file(self.profile).absolute())
                loggers = _loggers(profiles[-1])  # Our flag would replace the profile's setting.
        flags = [*(f"--profile={profile}" for profile in profiles), *LOGGER, *loggers]
        if most_jobs:
            flags.append(f"--jobs={most_jobs}")
        if resources := self._resources():
            flags += ["--default-resources", *resources]
        return flags

    def _our_profile(self) -> list[Path]:
        if self.slurm and not shutil.which("sbatch"):
            raise InputError("--slurm needs sbatch, which is not on PATH: run it on a login node")
        return [workflow_folder() / "workflow/profiles/slurm"] if self.slurm else []

    def _resources(self) -> list[str]:
        given = {"partition": self.partition, "account": self.account}
        for option, name in given.items():
            if name is not None and not SLURM_NAME.fullmatch(name):
                raise InputError(f"--{option}: {name!r} is not a name that Slurm uses")
        # Snakemake evaluates each as Python, so it needs the quotes.
        return [f"slurm_{option}={name!r}" for option, name in given.items() if name]


def _profile_file(profile: Path) -> Path:
    # These two cases leave no choice, and Snakemake's resolver takes half a second to import.
    if is_file(profile):
        return profile
    if [*profile.glob("*yaml")] == [profile / "config.yaml"]:
        return profile / "config.yaml"
    from snakemake.cli import get_profile_dir

    if found := get_profile_dir(str(profile)):
        return found[1]
    wanted = "a YAML file, or a folder with a profile.yaml or a config.yaml"
    raise InputError(f"{profile} is not {wanted}, here or among Snakemake's own profiles")


def _loggers(file: Path) -> list[str]:
    try:
        settings = yaml.safe_load(read_text(file))
    except yaml.YAMLError as error:
        raise InputError(f"{file} is not YAML: {error}") from None
    if not isinstance(settings, dict):
        raise InputError(f"{file} must hold Snakemake's settings, as in `jobs: 50`")
    names = settings.get("logger") or []
    return [*map(str, names)] if isinstance(names, list) else [str(names)]
