"""The pipeline, run for real."""

import json
import shutil

import pandas as pd
import pytest
from mlflow import MlflowClient
from plain_boxoff import Board
from running import PIG, carry_out, playspace, snakemake

from playspace.errors import InputError
from playspace.pipeline.executors.launch import plan_run
from playspace.pipeline.executors.worker import work

STUDY = """
question: Does the bot beat chance?
game: pig.py
designs: {goal: [20, 50]}
matches: [[bot, random]]
games: 200
shards: 2
metrics: {longest: {take: median, of: games.moves}}
counts: {holds: {taken: {kind: hold}}, slips: {taken: {kind: hodl}}}
models: {holds: holds, slips: slips}
optima:
  easiest: {metric: agent_win_rate, where: {agent: bot}, samples: 100}
  sloppiest: {metric: take_rate, where: {agent: bot, kind: hodl}}
numbers: {bot: {metric: easiest}}
answers: ["With a goal of {bot.goal} the bot wins {bot}."]
figures: [{lines: agent_win_rate, x: goal, by: agent}]
"""


def table(folder, name, run="smoke", study="boxoff"):
    return pd.read_parquet(folder / "results" / run / study / f"{name}.parquet")


def study_runs(folder, study):
    client = MlflowClient(f"sqlite:///{folder}/mlflow.db")
    runs = client.search_runs([client.get_experiment_by_name(study).experiment_id])
    return client, [run for run in runs if run.data.tags["playspace.level"] == "study"], runs


def test_a_second_run_does_nothing(smoke):
    assert "Nothing to be done" in snakemake(smoke, "scale=smoke").stderr


def test_one_process_and_many_give_identical_tables_and_pages(smoke, tmp_path):
    studies = "study=[boxoff,cardonomicon,cardonomicon_calibrated]"
    carry_out(tmp_path, "scale=smoke", "run=smoke", studies, skip=["track"])
    made = [*tmp_path.glob("results/smoke/*/*.parquet"), *tmp_path.glob("reports/smoke/[bc]*")]
    assert len(made) > 20
    for path in made:
        ours, theirs = (p.read_bytes() for p in (path, smoke / path.relative_to(tmp_path)))
        assert ours.partition(b'id="reproduce"')[0] == theirs.partition(b'id="reproduce"')[0], path


def test_stored_solutions_replay_and_stored_challenges_can_be_made_again(smoke):
    rows = table(smoke, "attempts").merge(table(smoke, "challenges"))
    solved = rows[rows.status == "solved"]
    assert len(solved) > 1000
    assert all(Board(r.text).is_cleared_by(json.loads(r.solution)) for r in solved.itertuples())
    row = rows[rows.design == "size=4x4x3 colours=4"].iloc[3]
    made = playspace("generate", "boxoff", *row.design.split(), "-n", row.number + 1).stdout
    assert made.split()[-1] == row.text


def test_claims_find_the_papers_miscount(smoke):
    counts = table(smoke, "claims").query("metric == 'classes'")
    assert counts.verdict.tolist() == ["agrees", "differs", "not measured"]
    assert counts.value.tolist()[:2] == [1523, 105_733]


def test_a_model_has_a_row_for_every_seat_even_where_the_card_was_never_drawn(smoke):
    games, moves, estimates = (
        table(smoke, k, study="cardonomicon_boar") for k in ("games", "moves", "estimates")
    )
    plays = moves.query("kind == 'play' and subject == 'boar'").groupby("design").size()
    observed = estimates.query("metric == 'plays.observed'").set_index("design").value
    expected = (plays / games.groupby("design").size()).fillna(0)
    assert len(observed) == 27 and observed.to_dict() == pytest.approx(expected.to_dict())
    (fresh,) = estimates.query("metric == 'unplayed'").design
    assert fresh not in set(games.design) and "health=6" in fresh


def test_estimates_name_skills_and_tables_name_agents(smoke):
    assert set(table(smoke, "games", study="cardonomicon").agent) == {
        "mcts:100",
        "mcts:2500",
        "mcts:5000",
    }
    wins = table(smoke, "estimates", study="cardonomicon").query("metric == 'agent_win_rate'")
    assert "match=weak,strong entrant=1 agent=strong" in set(wins["keys"])


def test_a_measure_ends_the_games_of_its_match_and_each_board_has_its_maps(smoke):
    games, routes = (table(smoke, k, study="ticket_to_ride") for k in ("games", "routes"))
    moves = table(smoke, "moves", study="ticket_to_ride").drop(columns="score").merge(games)
    design = routes.design[0]
    claimed = moves.query("match == 'dha,rfa' and kind == 'claim' and reward > 0")
    won = routes[routes.won & (routes.design == design)].route.str.partition(" (")[0]
    assert len(won) > 100 and sorted(won) == sorted(claimed[claimed.design == design].subject)
    page = (smoke / "reports" / "smoke" / "ticket_to_ride.html").read_text()
    assert [page.count(f">{city}</text>") for city in ("Miami", "Roma", "Oslo", "Agra")] == [2] * 4


def test_choices_are_kept_only_where_they_are_read(smoke):
    kept = [len(table(smoke, "choices", study=k)) > 0 for k in ("cardonomicon", "ticket_to_ride")]
    assert kept == [True, False]


def test_mlflow_has_the_study_its_designs_and_its_report(smoke):
    client, (parent,), runs = study_runs(smoke, "boxoff")
    assert len(runs) - 1 == table(smoke, "estimates").design.nunique()
    assert parent.data.params["seed"] == "1"
    assert parent.data.metrics["claims/Table 1/Distinct challenges"] == 1523
    assert "boxoff.html" in [file.path for file in client.list_artifacts(parent.info.run_id)]
    (child,) = [run for run in runs if run.info.run_name == "size=6x8 colours=3"]
    assert child.data.tags["mlflow.parentRunId"] == parent.info.run_id
    assert len(client.get_metric_history(child.info.run_id, "tension/line random")) == 24


@pytest.fixture
def project(tmp_path):
    """A user's folder, with their own game and study."""
    folder = tmp_path / "my games ç"
    folder.mkdir()
    shutil.copy(PIG, folder)
    (folder / "pig.yaml").write_text(STUDY)
    (folder / "numbers.py").write_text("raise SystemExit('not the library')")
    return folder


def run(folder, *overrides):
    done = playspace("run", "study=pig.yaml", *overrides, "--json", cwd=folder)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize("by_snakemake", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_a_users_study_through_its_edits(project, by_snakemake):
    def jobs(*overrides):
        if by_snakemake:
            return run(project, *overrides)["jobs"]
        return carry_out(project, "study=pig.yaml", *overrides)

    first = run(project, "run=a")
    page, estimates = project / first["report"], table(project, "estimates", "a", "pig")
    assert "slips is 0 in every game" in page.read_text()
    assert "sloppiest, no design has an estimate of take_rate" in page.read_text()
    assert estimates[estimates.metric == "holds.ratio"].low.item() > 1
    assert first["jobs"] == 14 and "With a goal of 50 the bot wins" in page.read_text()
    fresh, seen = (estimates[estimates.metric == m] for m in ("easiest", "agent_win_rate"))
    assert fresh.n.tolist() == [50] and fresh.value.iloc[0] not in set(seen.value)

    # A new caption makes only the two pages, and replaces the report of the same MLflow run.
    edit(project / "pig.yaml", "the bot wins", "our bot wins")
    assert run(project, "run=a")["jobs"] == 3 and "our bot wins" in page.read_text()
    client, (logged,), _ = study_runs(project, "pig")
    assert (
        "our bot"
        in (project / "mlruns/pig" / logged.info.run_id / "artifacts/pig.html").read_text()
    )

    # New rules play again. Going back finds the old shards, and publishes them.
    edit(project / "pig.py", "s.pot >= 20", "s.pot >= 2")
    assert jobs("run=a") == 14
    assert not table(project, "estimates", "a", "pig").equals(estimates)
    edit(project / "pig.py", "s.pot >= 2", "s.pot >= 20")
    assert jobs("run=a") == 4
    assert table(project, "estimates", "a", "pig").equals(estimates)
    assert len(study_runs(project, "pig")[1]) == 2

    # Another packing is another run, with the same estimates.
    jobs("run=b", "studies.pig.shards=3")
    assert table(project, "estimates", "b", "pig").equals(estimates)
    assert {each.info.run_name for each in study_runs(project, "pig")[1]} == {"a", "b"}


def test_a_job_refuses_sources_edited_since_it_was_planned(project, monkeypatch):
    monkeypatch.chdir(project)
    job = plan_run(["study=pig.yaml"]).jobs[0]
    edit(project / "pig.py", "goal: int = 100", "goal: int = 90")
    with pytest.raises(InputError, match="pig.py was edited after this run began"):
        work(job)


def test_snakemake_gives_one_line_for_a_mistyped_override(tmp_path):
    done = snakemake(tmp_path, "scale=papr")
    assert done.returncode == 2 and "Traceback" not in done.stderr
    assert done.stderr.splitlines()[-1].endswith("did you mean 'paper'?")
