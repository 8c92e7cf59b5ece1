"""A playtest and a tuning, through Snakemake's Slurm executor and the stand-in commands."""

import json
import os
import shutil
from pathlib import Path

import pytest
from matches import BENCHMARKED
from running import ROOT
from running import playspace as command

import playspace
from playspace.pipeline.executors.cluster import Cluster
from playspace.pipeline.executors.driver import SnakemakeExecutor
from playspace.pipeline.runner import running
from playspace.studies.pieces import Denials
from playspace.studies.recipes.rounds import Round

STAND_INS = ROOT / "tests" / "pipeline" / "slurm" / "stand_ins"
SLURM = ["--slurm", "--profile", "eager.yaml", "--json"]
TUNE = ["tune", "nim.py", "heap=5,9", "--goal", "turns=3", "--agents", "random", "-n", 20]


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    """The stand-ins note each job in the first folder, and the tests begin in the second."""
    for name in ("cluster", "here"):
        (tmp_path / name).mkdir()
        shutil.copy(BENCHMARKED / "nim.py", tmp_path / name)
    (tmp_path / "cluster/eager.yaml").write_text("slurm-init-seconds-before-status-checks: 1")
    monkeypatch.setenv("PATH", str(STAND_INS), prepend=os.pathsep)
    monkeypatch.setenv("QUEUE", str(tmp_path / "cluster"))
    monkeypatch.chdir(tmp_path / "here")
    monkeypatch.setattr("playspace.pipeline.keeping._log", lambda *given: None)


def on_the_cluster(*words):
    """Its JSON, and how many jobs were submitted."""
    done = command(*words, *SLURM, cwd="../cluster")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout), len(Path("../cluster/requests").read_text().splitlines())


def check_same_files(report):
    ours = sorted(Path(report).parent.glob("[!.]*"))
    assert Path(report) in ours and len(ours) > 1
    assert all(path.read_bytes() == Path("../cluster", path).read_bytes() for path in ours)


@pytest.mark.slow
def test_a_playtest_gives_the_same_tables_here_and_on_a_cluster():
    said, jobs = on_the_cluster("playtest", "nim.py", "heap=9", "--agents", "mcts:4", "-n", 6)
    playspace.playtest("nim.py", {"heap": 9}, agents="mcts:4", games=6)
    check_same_files(said["report"])
    played, trained = ([*Path("results/_shards", x).glob("*.json")] for x in ("simulate", "train"))
    assert played and trained and jobs == len(played) + len(trained)


@pytest.mark.slow
def test_the_trial_of_bans_gives_the_same_table_here_and_on_a_cluster():
    def trial():
        piece = Denials({"heap": 9}, 0, 4, ("adaptable:0.01",) * 2, size=50)
        return (yield Round([piece], 1)).tables["denials"]

    with running("nim.py") as runner:
        here = runner.follow(trial())
    os.chdir("../cluster")
    cluster = SnakemakeExecutor(Cluster(True, None, None, Path("eager.yaml")), None)
    with running("nim.py", cluster) as runner:
        assert runner.follow(trial()).equals(here) and here.denied.any()
    assert len(Path("requests").read_text().splitlines()) == 2


def test_a_tuning_gives_the_same_tables_here_and_on_a_cluster_with_the_jobs_that_were_estimated():
    estimated = json.loads(command(*TUNE, "--estimate", "--json").stdout)
    assert not Path("results").exists() and estimated["cpu_hours"] > 0
    said, jobs = on_the_cluster(*TUNE)
    playspace.tune("nim.py", {"heap": [5, 9]}, {"turns": 3}, agents="random", games=20)
    check_same_files(said["report"])
    assert said["design"] == {"heap": 5} and jobs == estimated["jobs"] == 5
