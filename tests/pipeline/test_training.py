"""Training is a stage of its own."""

import shutil
from pathlib import Path

import pandas as pd
from running import PIG, ROOT, carry_out, playspace

from playspace import sources
from playspace.pipeline.executors.launch import plan_run

STUDY = """
question: How does the expert fare?
game: pig.py
designs: {goal: [10, 15]}
matches: [[expert, bot], ["learned:0.002", expert]]
games: 40
shards: 2
action_metrics: []
optima: {best: {metric: agent_win_rate, where: {agent: expert, match: "expert,bot"}, samples: 20}}
"""


def study_in(folder):
    shutil.copy(PIG, folder)
    (folder / "mine.yaml").write_text(STUDY)


def test_each_agent_is_trained_once_for_each_design(tmp_path, monkeypatch):
    study_in(tmp_path)
    monkeypatch.chdir(tmp_path)
    plan = plan_run(["study=mine.yaml"])
    trained = {job.outputs["agent"] for job in plan.stage("train")}
    assert (
        len(trained) == 4
        and {path for job in plan.stage("simulate") for path in job.inputs["agents"]} == trained
    )

    assert plan.training_cores(8) == 2

    def keys(*overrides):
        return {job.key for job in plan_run(["study=mine.yaml", *overrides]).stage("train")}

    before, digest = keys(), sources.digest
    assert keys("seed=2", "studies.mine.games=50") == before
    edited = ROOT / "src/playspace/agents/learning/adam.py"
    monkeypatch.setattr(sources, "digest", lambda path: "new" if path == edited else digest(path))
    assert not keys() & before


def test_the_cores_are_shared_among_the_trainings_that_are_still_to_do(tmp_path, monkeypatch):
    study_in(tmp_path)
    monkeypatch.chdir(tmp_path)
    plan = plan_run(["study=mine.yaml"])
    for path in (Path(file) for job in plan.stage("train")[1:] for file in job.makes):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    assert plan.training_cores(8) == 8


def test_a_run_trains_says_what_it_found_and_mends_damaged_weights(tmp_path):
    study_in(tmp_path)
    done = playspace("run", "study=mine.yaml", "run=first", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    results = tmp_path / "results" / "first" / "mine"
    agents = pd.read_parquet(results / "trained_agents.parquet")
    assert set(agents.query("agent == 'expert'").plays_as) == {"perfect"} and len(agents) == 4
    assert "It plays as perfect." in (tmp_path / "reports" / "first" / "mine.html").read_text()

    words = ["pig.py", "goal=10", "--agents", "learned:0.002,expert", "-n", 40, "--out", "alone"]
    playspace("play", *words, cwd=tmp_path)
    alone, games = (pd.read_parquet(x / "games.parquet") for x in (tmp_path / "alone", results))
    same = games.query("design == 'goal=10' and match == 'learned:0.002,expert'")
    assert same.sort_values(["game", "seat"]).score.tolist() == alone.score.tolist()

    damaged = next((tmp_path / "results" / "_shards" / "train").glob("*agent"))
    damaged.write_bytes(damaged.read_bytes()[:-100])
    done = playspace("run", "study=mine.yaml", "run=second", "seed=2", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert carry_out(tmp_path, "study=mine.yaml", "run=second", "seed=2") == 0
