"""Runs that are killed, interrupted, damaged, moved or crowded."""

import json
import os
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from base64 import urlsafe_b64encode
from contextlib import chdir, closing, suppress
from functools import partial
from pathlib import Path

import pytest
from running import PIG, ROOT, carry_out, free_port, playspace, serving

from playspace.errors import PipelineError
from playspace.pipeline.executors.launch import plan_run
from playspace.pipeline.executors.worker import work

STUDY = "question: Who wins?\ngame: pig\nmatches: [random]\ngames: 40\naction_metrics: []\n"
RUN = ["run", "study=s.yaml", "run=r", "--json"]


def start(folder, *more, **options):
    command = [sys.executable, "-m", "playspace", *RUN, *more]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, cwd=folder, start_new_session=True, **pipes, **options)


def finish(folder, *more, **options):
    done = playspace(*RUN, *more, cwd=folder, **options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["jobs"]


def processes(folder):
    """The command of each process that works in a folder, by its id."""
    found = {}
    for entry in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if (entry / "cwd").readlink() == folder and int(entry.name) != os.getpid():
                found[int(entry.name)] = (entry / "cmdline").read_text()
    return found


def cpu_seconds(pid):
    with suppress(OSError):
        user_ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11]
        return int(user_ticks) / os.sysconf("SC_CLK_TCK")
    return 0


def wait_until(condition):
    for _ in range(30_000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


def planned(folder):
    with chdir(folder):
        return plan_run(RUN[1:3])


def tables(folder):
    return {path.name: path.read_bytes() for path in folder.glob("results/r/s/*.parquet")}


def logged(folder, database="mlflow.db"):
    """The status and artefacts of each study's run."""
    query = """SELECT status, artifact_uri FROM runs JOIN tags USING (run_uuid)
        WHERE value = 'study' AND lifecycle_stage = 'active'"""
    if not (folder / database).exists():
        return []
    with closing(sqlite3.connect(folder / database, timeout=60)) as connection:
        return connection.execute(query).fetchall()


@pytest.fixture(scope="module")
def survivor(tmp_path_factory):
    """A run that was killed in each stage and then finished, and its first shard's age."""
    (folder := tmp_path_factory.mktemp("killed")).joinpath("s.yaml").write_text(STUDY)
    plan, born = planned(folder), {}
    shards = {job.key: folder / job.output("games") for job in plan.stage("simulate")}

    def at_work(stage):
        commands = "".join(processes(folder).values())
        return [job.key for job in plan.stage(stage) if job.key in commands]

    def is_between_shards():
        """Snakemake touches a shard after its job ends, and before the next one begins."""
        made = {key: path for key, path in shards.items() if path.exists()}
        if made and (keys := at_work("simulate")):
            born.update({path: path.stat().st_mtime for k, path in made.items() if k not in keys})
        return born

    moments = [is_between_shards]
    moments += [partial(at_work, stage) for stage in ("aggregate", "gather", "publish")]
    moments += [lambda: any(folder.glob(".mlflow.db*")), lambda: logged(folder)]
    for place, moment in enumerate(moments):
        run = start(folder, "--cores", "1")
        wait_until(moment)
        (os.killpg if place % 2 else os.kill)(run.pid, signal.SIGKILL)
        run.communicate()
        wait_until(lambda: not processes(folder))
    return folder, finish(folder), born


@pytest.fixture
def finished(survivor, tmp_path):
    return Path(shutil.copytree(survivor[0], tmp_path / "moved ç"))


def test_a_run_that_is_killed_in_every_stage_ends_as_one_that_is_not(survivor, tmp_path):
    folder, jobs, born = survivor
    (tmp_path / "s.yaml").write_text(STUDY)
    carry_out(tmp_path, *RUN[1:3], skip=["report", "track"])
    assert len(tables(folder)) == 7 and tables(folder) == tables(tmp_path)
    assert jobs <= 2 and {path: path.stat().st_mtime for path in born} == born
    assert [status for status, _ in logged(folder)] == ["FINISHED"]
    assert not [*folder.glob("re*/**/*.draft")]


def test_a_kill_just_after_a_job_has_written_its_shard_holds_nothing_back(finished):
    """Snakemake is left with its mark that the shard is incomplete."""
    shard = planned(finished).stage("simulate")[0].output("games")
    mark = finished / ".snakemake/incomplete" / urlsafe_b64encode(bytes(shard)).decode()
    mark.write_text('{"external_jobid": null}')
    (page := finished / "reports/r/s.html").unlink()
    finish(finished)
    assert page.exists()


def test_a_moved_folder_reruns_nothing_and_keeps_its_artefacts(finished):
    from playspace.pipeline.tracking.database import prepare

    assert finish(finished) == 0
    with chdir(finished):
        prepare(None)
    ((_, place),) = logged(finished)
    assert place.startswith((finished / "mlruns").as_uri())


def test_two_runs_at_once_mend_cut_files_and_harm_nothing(finished):
    """The install and the home folder are not written to, and the cache cannot be."""
    whole, shard = tables(finished), next(finished.glob("results/_shards/simulate/*.moves.parquet"))
    for path in (shard, finished / "results/r/s/games.parquet"):
        path.write_bytes(path.read_bytes()[:-100])
    install = {path: path.stat().st_mtime for path in installed()}
    nowhere = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "PLAYSPACE_CACHE"], "/dev/null/home")
    runs = [start(finished, env=os.environ | nowhere) for _ in range(2)]
    said = [run.communicate() for run in runs]
    assert [run.returncode for run in runs] == [0, 0], said
    assert min(json.loads(out)["jobs"] for out, _ in said) == 0
    assert tables(finished) == whole and len(logged(finished)) == 1
    assert {path: path.stat().st_mtime for path in installed()} == install


def installed():
    found = (path for top in ("src", "conf", "workflow") for path in (ROOT / top).rglob("*.*"))
    return [path for path in found if path.suffix != ".pyc" and "__pycache__" not in path.parts]


def test_a_shard_that_is_damaged_inside_is_deleted(finished):
    (job,), shard = (
        planned(finished).stage("gather"),
        next(finished.glob("results/_*/*/*.moves.*")),
    )
    data = bytearray(shard.read_bytes())
    data[len(data) // 3 : len(data) // 3 + 64] = bytes(64)
    shard.write_bytes(data)
    with (
        chdir(finished),
        pytest.raises(PipelineError, match="moves.parquet .* run the command again"),
    ):
        work(job)
    assert not shard.exists()


def test_a_disk_that_takes_no_more_gets_one_line(tmp_path):
    (tmp_path / "s.yaml").write_text(STUDY.replace("40", "2000\nshards: 1"))
    limit = resource.RLIMIT_FSIZE, (100_000, 100_000)
    run = start(tmp_path, preexec_fn=lambda: resource.setrlimit(*limit))
    (line,) = run.communicate()[1].splitlines()
    assert run.returncode == 1 and line.startswith("playspace: cannot write results/_shards/")
    assert not [*tmp_path.glob("results/_shards/*/*")]


@pytest.mark.parametrize("send", [os.killpg, pytest.param(os.kill, marks=pytest.mark.slow)])
def test_ctrl_c_stops_compiled_code_and_leaves_no_process(tmp_path, send):
    endless = STUDY.replace("random", "'mcts:1000000'").replace("40", "1000\nshards: 1")
    (tmp_path / "s.yaml").write_text(endless)
    # Tests that a script starts in the background inherit an ignored SIGINT. A terminal's do not.
    run = start(tmp_path, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))

    def is_searching():  # Starting and compiling take a job about 3 CPU seconds.
        jobs = [pid for pid, text in processes(tmp_path).items() if "worker" in text]
        return any(cpu_seconds(pid) > 8 for pid in jobs)

    try:
        wait_until(is_searching)
    finally:
        send(run.pid, signal.SIGINT)
    assert run.communicate()[1] == "" and run.returncode == 130
    wait_until(lambda: not processes(tmp_path))


@pytest.mark.slow
def test_a_server_that_is_down_gets_the_runs_next_time(finished):
    port = free_port()
    env = {
        "MLFLOW_TRACKING_URI": f"http://127.0.0.1:{port}",
        "MLFLOW_HTTP_REQUEST_MAX_RETRIES": "0",
    }
    (finished / "reports/r/s.html").unlink()
    done = playspace(*RUN, cwd=finished, env=env)
    assert done.returncode == 0 and (finished / "reports/r/s.html").exists()
    assert "it does not answer; the next run will try again" in done.stderr
    command = ["mlflow", "server", "--backend-store-uri", "sqlite:///server.db", "--workers", "1"]
    with serving([*command, "--host", "127.0.0.1", "--port", str(port)], port, finished):
        assert finish(finished, env=env) == 1
    assert [status for status, _ in logged(finished, "server.db")] == ["FINISHED"]
    assert len([*finished.glob("mlartifacts/**/s.html")]) == 1


def test_a_shard_that_fails_is_named_and_stops_no_other_study(finished):
    broken = PIG.read_text().replace("s.pot + die if", "s.pot + die // (self.goal - 50) if")
    (finished / "pig.py").write_text(broken)
    (finished / "bad.yaml").write_text(
        STUDY.replace("pig", "pig.py\ndesigns: {goal: 50}\nshards: 1")
    )
    for path in ("reports/r/s.html", "mlflow.db"):
        (finished / path).unlink()
    done = playspace("run", "study=[bad.yaml,s.yaml]", "run=r", "--cores", 1, cwd=finished)
    assert done.returncode == 2 and done.stderr.count("\n") == 1
    assert "goal=50, seed 1" in done.stderr and "pig.py, line 27: ZeroDivisionError" in done.stderr
    assert (finished / "reports/r/s.html").exists() and len(logged(finished)) == 1
