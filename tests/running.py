"""Run playspace and Snakemake as a user does."""

import os
import signal
import socket
import subprocess
import sys
import time
import warnings
from contextlib import chdir, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"  # Data that belongs to others, where it is at hand.
PIG = ROOT / "src" / "playspace" / "games" / "pig.py"
GAMES = ROOT / "tests" / "engine" / "games"


def playspace(*words, cwd=None, stdin="", env=None):
    command = [Path(sys.executable).with_name("playspace"), *map(str, words)]
    environment = os.environ | (env or {})
    return subprocess.run(
        command, cwd=cwd, input=stdin, capture_output=True, text=True, env=environment
    )


def snakemake(folder, overrides, *flags, cores=2):
    command = [sys.executable, "-m", "snakemake", "-s", ROOT / "Snakefile", "--cores", str(cores)]
    command += [*flags, "--config", f"hydra={overrides}"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def carry_out(folder, *overrides, skip=()):
    """Do a run's unfinished jobs in this process, which spares starting one for each."""
    from playspace.pipeline.executors.launch import plan_run
    from playspace.pipeline.executors.threads import run_here

    with chdir(folder), warnings.catch_warnings(action="ignore"):
        plan = plan_run(overrides)
        return run_here(replace(plan, jobs=[job for job in plan.jobs if job.stage not in skip]))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(module, port, folder):
    """Run a server on loopback, from when it listens. `module` is what follows `python -m`."""
    quiet = os.environ | {"MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false"}
    options = {"stdout": subprocess.PIPE, "text": True, "start_new_session": True, "env": quiet}
    server = subprocess.Popen([sys.executable, "-m", *module], cwd=folder, **options)
    try:
        for _ in range(600):
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.2)
        yield server
    finally:
        os.killpg(server.pid, signal.SIGKILL)
        server.wait()
