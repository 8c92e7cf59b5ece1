"""What people who know Snakemake and Hydra expect to work."""

import errno
import fcntl
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from running import ROOT, playspace, snakemake

from playspace.errors import Advice
from playspace.pipeline.executors.cluster import Cluster
from playspace.pipeline.executors.driver import SnakemakeExecutor
from playspace.pipeline.executors.launch import plan_run
from playspace.pipeline.executors.locking import take_turn
from playspace.pipeline.jobs import Plan

STUDY = "question: Who wins?\ngame: pig\nmatches: [random]\ngames: 40\nshards: 1\n"
SWEEP = "-m study=étude.yaml run=r seed=1,2"
SLOW_MODES = ["--rulegraph", "--summary", "--list-rules", "--executor=dryrun", "--touch"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "étude.yaml").write_text(STUDY + "action_metrics: []")
    return tmp_path


def leave_debris():
    """A draft and a shard that is cut short, as a run that is going or was killed leaves."""
    shard = plan_run(["study=étude.yaml"]).stage("simulate")[0].output("games")
    shard.parent.mkdir(parents=True)
    debris = [shard, shard.with_name(f".{shard.name}.0.draft")]
    for file in debris:
        file.write_text("cut")
    return debris


@pytest.mark.parametrize(
    "mode",
    ["-np", "--dag", "--lint", *(pytest.param(x, marks=pytest.mark.slow) for x in SLOW_MODES)],
)
def test_a_mode_that_runs_no_job_takes_no_lock_and_deletes_nothing(folder, mode):
    debris = leave_debris()
    command = [sys.executable, "-m", "snakemake", "-s", ROOT / "Snakefile", mode]
    with take_turn():
        command += ["--cores=1", "--config", f"hydra={SWEEP}"]
        done = subprocess.run(command, capture_output=True, text=True, timeout=100)
    assert done.returncode == 0, done.stderr
    assert all(file.exists() for file in debris)


@pytest.mark.parametrize("code", [errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP])
def test_a_file_system_with_no_locks_gets_a_warning(monkeypatch, code):
    def flock(file, operation):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(fcntl, "flock", flock)
    with pytest.warns(Advice, match="no locks"), take_turn():
        pass


@pytest.mark.slow
def test_snakemake_waits_its_turn_runs_a_sweep_and_reports_its_pages(folder):
    shard, draft = leave_debris()
    command = [sys.executable, "-m", "snakemake", "-s", ROOT / "Snakefile", "--cores=2"]
    with take_turn():
        command += ["--config", f"hydra={SWEEP}"]
        run = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        assert any("warning: waiting for another run" in line for line in run.stderr)
        assert draft.exists()
    assert run.communicate()[1].count("The report is reports/r_seed-") == 2
    assert not draft.exists() and shard.read_bytes().endswith(b"PAR1")

    said = json.loads(playspace("run", *SWEEP.split(), "--json").stdout)
    assert [each["run"] for each in said["runs"]] == ["r_seed-1", "r_seed-2"] and not said["jobs"]

    assert snakemake(folder, SWEEP, "--report", "all.zip").returncode == 0
    with zipfile.ZipFile("all.zip") as report:
        held = [report.read(name) for name in report.namelist()]
    pages = [*folder.glob("reports/*/*.html")]
    assert len(pages) == 4 and all(page.read_bytes() in held for page in pages)


@pytest.mark.slow
def test_one_executor_runs_several_plans_that_have_no_pages():
    executor, shown = SnakemakeExecutor(Cluster(), 1), []
    whole = plan_run(["study=étude.yaml"])
    plan = Plan("part", "", [job for job in whole.jobs if job.stage not in ("report", "track")])
    ran = [executor.run(plan, lambda *progress: shown.append(progress)) for _ in range(2)]
    assert ran == [len(plan.jobs), 0] and shown[-1] == (len(plan.jobs), len(plan.jobs))
    assert all(Path(path).exists() for path in plan.targets)
