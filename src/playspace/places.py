"""Where the pipeline finds its own files, and where it writes, below the current folder."""

import filecmp
import os
from pathlib import Path

RESULTS, REPORTS = Path("results"), Path("reports")
SHARDS = RESULTS / "_shards"  # Shared by all runs.
JOBS = RESULTS / "_jobs"  # What each job was asked to do, and its log.
DATABASE, ARTEFACTS = Path("mlflow.db"), Path("mlruns")


def workflow_folder() -> Path:
    """Where the Snakefile and conf/ are: beside the package in a wheel, or else in the checkout."""
    package = Path(__file__).resolve().parent
    packed = package.with_name("playspace_workflow")
    return packed if packed.is_dir() else package.parents[1]


def group_files(group: str) -> dict[str, Path]:
    """The choices in conf/scale, conf/agent or conf/study. Those in the current folder win."""
    files = {file.stem: file for file in (workflow_folder() / "conf" / group).glob("*.yaml")}
    for own in Path("conf", group).glob("[!.]*.yaml"):
        is_ours = own.stem in files and filecmp.cmp(own, files[own.stem])  # As in a checkout.
        if not is_ours:
            files[own.stem] = own
    return dict(sorted(files.items()))


def own_tracking_uri() -> str | None:
    """Where the user has asked MLflow to log, if not to DATABASE."""
    return os.environ.get("MLFLOW_TRACKING_URI") or None


def tracking_uri() -> str:
    """MLflow keeps a connection for each URI, so a relative one would outlast a change of folder.

    It is the last resort, for a folder whose name means something in a URI.
    """
    whole = DATABASE.absolute()
    return own_tracking_uri() or f"sqlite:///{DATABASE if {*'?%#'} & {*str(whole)} else whole}"
