"""Run one job: `python -m playspace.pipeline.executors.worker results/_jobs/KEY.json [CORES]`."""

import gc
import json
import shutil
import signal
import sys
import traceback
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any, get_args, get_type_hints

from pydantic import TypeAdapter

from ...errors import WARNING, Advice, DamagedFile, InputError, PipelineError, error_line, located
from ...files import write_text
from ...opened_files import inputs_among, noting_files
from ...places import SHARDS
from ...sources import digest
from ...startup import start_up
from ..jobs import Job, opened_by
from . import owner

UNSETTLED = "unsettled"  # In a receipt, in place of a digest. It matches no file.


def work(job: Job[Any]) -> None:
    """A stage that returns a note leaves that for its receipt, and so counts as undone."""
    place = located(job.rule.replace("_", " ", 1)) if job.study else nullcontext()
    with place, noting_files() as opened:
        earlier = [*map(opened_by, job.after)]
        if not job.subject:  # Or else the game in memory is the one that was planned.
            _check_files([job.sources, *earlier])
        if job.is_named:
            shutil.rmtree(Path(job.receipt).parent, ignore_errors=True)
        with discarding_damage():
            note = _stage(job.stage).run(job)
    read = inputs_among(job.subject.opened) if job.subject else _settled(inputs_among(opened))
    write_text(Path(job.receipt), note or json.dumps(_merged([*earlier, read])))


def load_job(path: Path) -> Job[Any]:
    """Its spec gets the type that its stage asks for."""
    job: Job[Any] = Job(**json.loads(path.read_bytes()))
    (kind,) = get_args(get_type_hints(_stage(job.stage).run)["job"])
    return replace(job, spec=TypeAdapter(kind).validate_python(job.spec))


@contextmanager
def discarding_damage() -> Iterator[None]:
    try:
        yield
    except DamagedFile as error:
        if not error.path.is_relative_to(SHARDS):
            raise
        error.path.unlink(missing_ok=True)
        raise PipelineError(f"{error}; it is deleted, so run the command again") from error


def _stage(name: str) -> Any:
    return import_module(f"playspace.pipeline.stages.{name}")


def _check_files(planned: Sequence[Mapping[str, str]]) -> None:
    """Results of new code or data must not be filed with those of the old."""
    pairs = sorted({pair for files in planned for pair in files.items()})
    unsettled = {file for file, was in pairs if was == UNSETTLED}
    for file, was in pairs:
        if not file.endswith("/") and file not in unsettled and digest(Path(file)) != was:
            raise InputError(f"{file} was edited after this run began: run the command again")


def _settled(opened: dict[str, str]) -> dict[str, str]:
    """A file may change whenever the game is played, as its own database does."""
    changed = [x for x, was in opened.items() if not x.endswith("/") and digest(Path(x)) != was]
    for file in changed:
        warnings.warn(f"{file} changed while it was in use, so the next run plays again", Advice, 1)
    return opened | dict.fromkeys(changed, UNSETTLED)


def _merged(receipts: Sequence[Mapping[str, str]]) -> dict[str, str]:
    """A file whose digests differ has none."""
    merged: dict[str, str] = {}
    for file, was in (pair for files in receipts for pair in files.items()):
        merged[file] = was if merged.get(file, was) == was else UNSETTLED
    return merged


def _show(message: Warning | str, category: type[Warning], *place: object, **more: object) -> None:
    """The run repeats the lines that start with WARNING."""
    print(f"{WARNING if issubclass(category, Advice) else ''}{message}", file=sys.stderr)


def main() -> None:
    start_up()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's handler would wait for compiled code.
    owner.follow()
    warnings.showwarning = _show
    try:
        cores = int(sys.argv[2]) if sys.argv[2:] else 1
        work(replace(load_job(Path(sys.argv[1])), cores=cores))
    except (InputError, OSError, PipelineError) as error:
        sys.exit(error_line(error))
    except Exception as error:
        traceback.print_exc()
        cause = ": ".join([*getattr(error, "__notes__", ())[::-1], repr(error)])
        sys.exit(error_line(Exception(f"{cause}; {sys.argv[1].removesuffix('json')}log has more")))
    gc.freeze()  # Spares a last collection.


if __name__ == "__main__":
    main()
