"""Run Snakemake as a child process, and stop it and its jobs when this process is told to stop."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NoReturn

from ..jobs import Plan
from . import owner, slurm
from .events import Events, Show
from .launch import PLAN_VARIABLE

# Seconds of silence after which a Snakemake that was told to stop is killed. Once it has cancelled
# a cluster's jobs, it would sleep until its next look at the queue.
LOCAL_GRACE, SLURM_GRACE, CLUSTER_GRACE = 1, 5, 60


def run_snakemake(
    plan: Plan, flags: list[str], is_remote: bool, log: Path, show: Show
) -> tuple[bool, Events]:
    """Whether it succeeded, and what it said. Its own output goes to `log`."""
    with ExitStack() as stack:
        scratch = stack.enter_context(TemporaryDirectory())
        given = {PLAN_VARIABLE: str(plan.freeze()), owner.VARIABLE: owner.claim()}
        output = stack.enter_context(log.open("wb"))
        reader, writer = os.pipe()
        stack.callback(os.close, reader)
        stack.enter_context(_exiting_on(signal.SIGTERM, signal.SIGHUP))
        try:
            child = subprocess.Popen(
                # -P keeps a user's own random.py from standing in for Python's.
                [sys.executable, "-Pm", "snakemake", f"--logger-playspace-pipe={writer}", *flags],
                env=os.environ | given | _homes(scratch),
                stdout=output,
                stderr=output,
                pass_fds=[writer],
                # A terminal's hang-up would end it before it could cancel its jobs.
                start_new_session=is_remote,
                preexec_fn=_heed_interrupts if is_remote else None,
            )
        finally:
            os.close(writer)
        events = Events(reader, show)
        try:
            events.listen()
            return child.wait() == 0, events
        except BaseException:
            _stop(child, events, is_remote)
            raise


def _stop(child: "subprocess.Popen[bytes]", events: Events, is_remote: bool) -> None:
    """Snakemake cancels jobs only on SIGINT. On SIGTERM it waits for them."""
    events.show = lambda done, total: None  # The terminal may be gone.
    try:
        if is_remote:
            with suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGINT)
            events.listen(SLURM_GRACE if slurm.job_name(events) else CLUSTER_GRACE)
        else:
            child.send_signal(signal.SIGINT)
            events.listen(LOCAL_GRACE)
    finally:
        child.kill()  # Jobs on this host end when it does.
        child.wait()
        if name := slurm.job_name(events):
            slurm.cancel(name)


@contextmanager
def _exiting_on(*signals: signal.Signals) -> Iterator[None]:
    """Make these raise SystemExit, unless they are ignored, as under nohup, or handled already."""

    def leave(number: int, frame: object) -> NoReturn:
        for each in taken:  # A hang-up comes from both the shell and the terminal.
            signal.signal(each, lambda number, frame: None)
        raise SystemExit(128 + number)

    is_main = threading.current_thread() is threading.main_thread()
    taken = [each for each in signals if is_main and signal.getsignal(each) == signal.SIG_DFL]
    for each in taken:
        signal.signal(each, leave)
    try:
        yield
    finally:
        for each in taken:
            signal.signal(each, signal.SIG_DFL)


def _heed_interrupts() -> None:
    """A command that a script starts in the background inherits an ignored SIGINT."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def _homes(scratch: str) -> dict[str, str]:
    """Snakemake stops if it cannot write a cache of its own."""
    home = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser()
    with suppress(OSError):
        home.mkdir(parents=True, exist_ok=True)
    return {} if home.is_dir() and os.access(home, os.W_OK) else {"XDG_CACHE_HOME": scratch}
