"""Run playspace and Snakemake as a user does."""

import os
import subprocess
import sys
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
