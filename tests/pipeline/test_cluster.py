"""Snakemake's Slurm executor, against stand-in commands and, in `make test-slurm`, real ones."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import pytest
from mlflow import MlflowClient
from running import PIG, ROOT, carry_out, playspace, snakemake

from playspace.errors import InputError
from playspace.pipeline.executors.cluster import Cluster
from playspace.pipeline.executors.launch import plan_run

STAND_INS = ROOT / "tests" / "pipeline" / "slurm" / "stand_ins"
SLURM = ROOT / "workflow" / "profiles" / "slurm"
LOCAL = {"gather", "publish", "report", "track"}
EAGER = "slurm-init-seconds-before-status-checks: 1"
STUDY = """
question: Does it help to go first?
game: pig.py
designs: {goal: [20, 50]}
matches: [random]
games: 50
shards: 1
action_metrics: []
"""
needs_slurm = pytest.mark.skipif("ONE_NODE_SLURM" not in os.environ, reason="see `make test-slurm`")


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A user's folder, whose names a shell and Python could each take for something else."""
    folder = tmp_path / "my $(touch expanded) ç"
    (folder / "eager").mkdir(parents=True)
    (folder / "eager" / "config.yaml").write_text(EAGER)
    (folder / "pig.yaml").write_text(STUDY)
    (folder / "random.py").write_text("raise SystemExit('not the library')")
    shutil.copy(PIG, folder)
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def queue(tmp_path, monkeypatch):
    """Put the stand-ins on PATH. They note each job in this folder."""
    monkeypatch.setenv("PATH", f"{STAND_INS}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("QUEUE", str(tmp_path))
    return tmp_path


def tables_in(folder):
    files = folder.glob("results/[!_]*/*/*.parquet")
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def copy_of(project):
    return shutil.copytree(project, project.with_name("local"))


def test_the_plugin_gets_the_tables_of_a_local_run_and_asks_again_for_more(project, queue):
    local = copy_of(project)
    where = ["--partition", "long", "--account", "games-lab", "--profile", "eager"]
    shortage = {"HUNGRY": "simulate", "NEEDED_MB": "3000"}
    done = playspace("run", "study=pig.yaml", "--slurm", *where, "--json", env=shortage)
    assert done.returncode == 0, done.stderr

    asked = r"--comment rule_([a-z]+).* -A games-lab +-p long -t (\d+) --mem (\d+)"
    requests = (queue / "requests").read_text().splitlines()
    assert [re.search(asked, request).groups() for request in requests] == [
        ("simulate", "120", "2000"),
        ("simulate", "240", "4000"),
        ("aggregate", "30", "2000"),
    ]
    assert (project / json.loads(done.stdout)["report"]).exists()
    assert MlflowClient(f"sqlite:///{project}/mlflow.db").get_experiment_by_name("pig")
    assert not (project / "expanded").exists()

    carry_out(local, "study=pig.yaml", skip=["report", "track"])
    assert len(tables_in(local)) > 5 and tables_in(project) == tables_in(local)


def test_every_rule_states_its_memory_and_time_and_only_small_ones_are_local():
    stages = {path.stem for path in ROOT.glob("src/playspace/pipeline/stages/[a-z]*.py")}
    rules = {stage: (ROOT / f"workflow/rules/{stage}.smk").read_text() for stage in stages}
    assert all(
        "mem_mb=doubling(" in text and "runtime=doubling(" in text for text in rules.values()
    )
    assert {stage for stage, text in rules.items() if "localrule: True" in text} == LOCAL


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"partition": "long"}, "need --slurm"),
        ({"slurm": True, "account": "$(id)"}, "--account: '$(id)' is not a name"),
        ({"slurm": True, "partition": ""}, "--partition: '' is not a name"),
        ({"profile": ROOT / "docs"}, "config.yaml"),
        ({"profile": ROOT / "requirements.txt"}, "must hold Snakemake's settings"),
        ({"profile": ROOT / "Makefile"}, "is not YAML"),
    ],
)
def test_bad_options_are_refused(queue, options, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        Cluster(**options).flags(None)


@pytest.mark.parametrize(
    ("files", "given"),
    [
        (["mine/config.yaml"], "mine"),
        (["mine/profile.yaml"], "mine"),
        (["mine/config.v8+.yaml", "mine/config.yaml", "mine/config.v99+.yaml"], "mine"),
        (["mine/any.yml"], "mine/any.yml"),
        (["home/snakemake/ours/config.yaml"], "ours"),
    ],
)
def test_a_profile_is_found_as_snakemake_finds_it(tmp_path, monkeypatch, files, given):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "home"))
    for file in map(Path, files):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("logger: theirs")
    wanted = [f"--profile={tmp_path / files[0]}", "--logger", "playspace", "theirs"]
    assert Cluster(profile=Path(given)).flags(None) == wanted


@pytest.mark.parametrize(
    ("send", "number", "delay"),
    [
        (os.kill, signal.SIGTERM, "0"),
        pytest.param(os.kill, signal.SIGTERM, "3", marks=pytest.mark.slow),  # During sbatch.
        pytest.param(os.killpg, signal.SIGHUP, "0", marks=pytest.mark.slow),
        pytest.param(os.killpg, signal.SIGINT, "0", marks=pytest.mark.slow),
    ],
)
def test_a_run_that_is_told_to_stop_empties_the_queue(project, queue, send, number, delay):
    def set_signals():  # As for a command that a script starts in the background.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(number, signal.SIG_DFL)

    words = ["run", "study=pig.yaml", "studies.pig.shards=2", "--slurm", "--profile", "eager"]
    options = {"env": os.environ | {"BUSY": delay}, "stderr": subprocess.PIPE, "text": True}
    command = [sys.executable, "-Pm", "playspace", *words]
    run = subprocess.Popen(command, start_new_session=True, preexec_fn=set_signals, **options)
    while run.poll() is None and len([*queue.glob("*.pending")]) < 2:
        time.sleep(0.05)
    send(run.pid, number)
    assert run.communicate(timeout=50)[1] == "" and run.returncode == 128 + number
    assert not [*queue.glob("*.pending")]


def test_slurm_is_refused_where_there_is_none(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match="sbatch, which is not on PATH"):
        Cluster(slurm=True).flags(None)


def test_a_path_that_snakemake_would_misquote_is_refused(queue, monkeypatch):
    (folder := queue / "Ann's $HOME").mkdir()
    monkeypatch.chdir(folder)
    with pytest.raises(InputError, match="no apostrophe"):
        Cluster(slurm=True).flags(None)


@pytest.mark.slow
def test_overrides_never_reach_a_shell(project, queue):
    (project / "random.py").unlink()  # The tests start Snakemake with `python -m`.
    overrides = """study=pig.yaml "run='$(touch expanded)'" """
    done = snakemake(project, overrides, "--profile", SLURM, "--profile", "eager")
    assert done.returncode == 0, done.stderr
    assert "-p short" in (queue / "requests").read_text()
    assert tables_in(project) and not (project / "expanded").exists()


@pytest.mark.slow
def test_a_shard_that_fails_on_a_node_is_named(project, queue):
    rules = PIG.read_text().replace("s.pot + die if", "s.pot + die // (self.goal - 50) if")
    (project / "pig.py").write_text(rules)
    done = playspace("run", "study=pig.yaml", "seed=4", "--slurm", "--profile", "eager")
    assert done.returncode == 2 and "goal=50, seed 4" in done.stderr, done.stderr


@pytest.mark.slow
def test_a_job_that_never_has_enough_memory_says_so(project, queue):
    shortage = {"HUNGRY": "simulate", "NEEDED_MB": "9000"}
    done = playspace("run", "study=pig.yaml", "--slurm", "--profile", "eager", env=shortage)
    assert done.returncode == 1
    assert "a simulate job with OUT_OF_MEMORY: give it more mem_mb" in done.stderr

    more = "\nset-resources: {simulate: {mem_mb: 3000 * 2 ** (attempt - 1)}}"
    (project / "eager" / "config.yaml").write_text(EAGER + more)
    done = playspace("run", "study=pig.yaml", "--slurm", "--profile", "eager", env=shortage)
    assert done.returncode == 0, done.stderr


@pytest.mark.slow
def test_an_account_that_slurm_lacks_is_named(project, queue):
    done = playspace("run", "study=pig.yaml", "--slurm", "--account", "lba", "--profile", "eager")
    assert done.returncode == 2 and "refused a job: The given account lba" in done.stderr


@pytest.mark.slurm
@needs_slurm
def test_a_real_slurm_refuses_a_partition_that_it_lacks(project):
    done = playspace("run", "study=pig.yaml", "--slurm", "--partition", "lnog")
    assert done.returncode == 2 and done.stderr.count("\n") == 1
    assert "Slurm refused a job: invalid partition specified: lnog" in done.stderr


@pytest.mark.slurm
@needs_slurm
def test_a_real_slurm_gets_the_tables_of_a_local_run(project):
    local = copy_of(project)
    overrides = ["scale=smoke", "study=[pig.yaml,boxoff,cardonomicon_boar]", "studies.pig.shards=3"]
    for folder, flags in ((project, ["--slurm"]), (local, [])):
        done = playspace("run", *overrides, *flags, cwd=folder)
        assert done.returncode == 0, done.stderr
    assert len(tables_in(local)) > 20 and tables_in(project) == tables_in(local)

    listing = ["squeue", "--states=all", "--noheader", "--format=%k %T"]
    listed = subprocess.check_output(listing, text=True)
    ended = Counter(re.findall(r"rule_([a-z]+)\S* (\w+)", listed))
    stages = [job.stage for job in plan_run(overrides).jobs if job.stage not in LOCAL]
    assert ended == Counter((stage, "COMPLETED") for stage in stages)
