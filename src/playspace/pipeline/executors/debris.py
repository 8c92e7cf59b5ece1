"""Make a folder fit for a plan, whatever became of the last run."""

import os
from collections import defaultdict
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from ...agents.training.store import SUFFIX, read_training
from ...errors import DamagedFile
from ...files import DRAFTS
from ...places import DATABASE, own_tracking_uri
from ..jobs import Job, Plan

ENDINGS = {".parquet": b"PAR1", ".html": b"</html>", ".json": b"}"}


def clear_debris(plan: Plan) -> None:
    """Delete what is cut short or was left undone, so that it is made again."""
    for path in (Path(path) for job in plan.jobs for path in job.makes):
        if _is_damaged(path):
            path.unlink(missing_ok=True)
    for gather, publish in zip(plan.stage("gather"), plan.stage("publish"), strict=True):
        if not gather.drafts.is_dir() and not _is_in_place(publish):
            Path(gather.receipt).unlink(missing_ok=True)
    if not own_tracking_uri() and not DATABASE.exists():
        for track in plan.stage("track"):
            Path(track.receipt).unlink(missing_ok=True)


def clear_drafts(plan: Plan) -> None:
    """Only those of its own files, since a command in this folder may be writing others."""
    names = defaultdict(set)
    for path in (Path(path) for job in plan.jobs for path in job.makes):
        names[path.parent].add(path.name)
    for folder, own in names.items():
        for draft in folder.glob(DRAFTS):
            if draft.name[1:].rsplit(".", 2)[0] in own:
                draft.unlink(missing_ok=True)


def _is_in_place(publish: Job[Any]) -> bool:
    """Have the tables that were last gathered been published, with whichever page?"""
    tables = (Path(path) for name, path in publish.outputs.items() if name != "page")
    return any(Path(publish.receipt).parent.glob("*.json")) and all(map(Path.exists, tables))


@lru_cache(maxsize=1 << 12)
def _is_whole(training: Path, changed: int, size: int) -> bool:
    """Every round of a recipe asks again."""
    try:
        read_training(training)
    except DamagedFile:
        return False
    return True


def _is_damaged(path: Path) -> bool:
    if path.suffix == SUFFIX and path.exists():
        return not _is_whole(path.absolute(), path.stat().st_ctime_ns, path.stat().st_size)
    with suppress(FileNotFoundError), path.open("rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - 16))
        return not file.read().strip().endswith(ENDINGS.get(path.suffix, b""))
    return False
