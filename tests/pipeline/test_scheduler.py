"""Snakemake's own work must not grow with the jobs that it has finished."""

import subprocess
import sys

import pytest
from running import ROOT

SNAKEFILE = f"""
import threading

include: {str(ROOT / "workflow/rules/scheduler.smk")!r}

rule all:
    input: expand("{{n}}.txt", n=range(5))

rule one:
    output: "{{n}}.txt"
    shell: "touch {{output}}"

onstart:
    drop_idle_rate_limit()

onsuccess:
    print(sum(isinstance(each, threading.Timer) for each in threading.enumerate()))
"""


@pytest.mark.parametrize("flags", [[], ["--max-jobs-per-timespan", "50/1s"]])
def test_timers_are_left_only_under_a_users_own_limit(tmp_path, flags):
    (tmp_path / "Snakefile").write_text(SNAKEFILE)
    command = [sys.executable, "-m", "snakemake", "--cores", "1", "--scheduler", "greedy", *flags]
    assert bool(int(subprocess.check_output(command, cwd=tmp_path))) == bool(flags)
