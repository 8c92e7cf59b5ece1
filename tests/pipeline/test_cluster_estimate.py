"""`playspace run --estimate`, beside what the run then does."""

import json
import shutil
from pathlib import Path

import pytest
from running import PIG, playspace

from playspace.errors import InputError
from playspace.pipeline.executors.launch import plan_run
from playspace.pipeline.executors.worker import work
from playspace.pipeline.forecast import timing
from playspace.pipeline.forecast.needs import STUDY_BYTES, estimate
from playspace.pipeline.forecast.workload import workload

STUDY = """
question: Does it help to go first?
game: pig.py
designs: {goal: [20, 50]}
matches: [random]
games: 6000
shards: 2
optima: {longest: {metric: turns, samples: 500}}
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    shutil.copy(PIG, tmp_path)
    (tmp_path / "pig.yaml").write_text(STUDY)
    monkeypatch.chdir(tmp_path)


def plan_of(*overrides):
    return plan_run(["study=pig.yaml", *overrides])


def due(plan):
    return [(job, 1) for job in plan.unfinished()]


def test_jobs_and_disk_are_those_of_the_run_and_nothing_is_written():
    done = playspace("run", "study=pig.yaml", "--estimate", "--json")
    said, plan = json.loads(done.stdout), plan_of()
    assert not done.stderr and not Path("results").exists()
    assert said["jobs"] == len(plan.jobs) == 10 and said["cpu_hours"] > 0 and not said["untried"]
    for job in plan.stage("simulate"):
        work(job)
    written = sum(path.stat().st_size for path in Path("results").rglob("*.parquet"))
    assert said["disk_bytes"] - STUDY_BYTES == pytest.approx(2 * written, rel=0.3)


def test_only_unfinished_work_is_counted():
    def samples():
        (loads,) = workload(due(plan))
        return [(load.samples, load.detailed) for load in loads]

    plan = plan_of("studies.pig.games=3000")
    assert samples() == [(3250, 2250)] * 2  # Either design may be the one that plays 500 more.
    for path in map(Path, plan.jobs[0].makes):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    assert plan.unfinished() == plan.jobs[1:]
    assert sorted(samples()) == [(1750, 750), (1750, 1750)]


def test_work_too_slow_to_try_is_named(monkeypatch):
    monkeypatch.setattr(timing, "PATIENCE", 0)
    found = estimate(due(plan_of("studies.pig.designs.goal=20")), lambda done, total: None)
    assert found.untried == ["pig: random,random on goal=20"]


@pytest.mark.slow
def test_a_fault_in_the_rules_ends_the_trial_with_its_line():
    rules = PIG.read_text().replace("s.pot + die if", "s.pot + die // (self.goal - 50) if")
    Path("pig.py").write_text(rules)
    with pytest.raises(InputError, match=r"goal=50, seed 1.*pig.py, line \d+: ZeroDivisionError"):
        estimate(due(plan_of()), lambda done, total: None)
