"""What MLflow is told, from small tables written by hand."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from mlflow import MlflowClient
from running import free_port

from playspace.analysis.statistics.claims import Claim, judge
from playspace.analysis.statistics.estimates import frame, row
from playspace.analysis.statistics.intervals import Estimate
from playspace.errors import Advice, PipelineError
from playspace.pipeline.executors.launch import plan_run
from playspace.pipeline.jobs import UNDONE, Job
from playspace.pipeline.specs.presenting import Track
from playspace.pipeline.stages import track
from playspace.pipeline.tracking.entry import Entry
from playspace.pipeline.tracking.tracker import log_result
from playspace.tables.writing import write_frame


@pytest.fixture(scope="module")
def empty_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("store") / "mlflow.db"
    MlflowClient(f"sqlite:///{path}").search_experiments()
    return path


@pytest.fixture(autouse=True)
def client(empty_database, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PLAYSPACE_MLFLOW_PREFIX", raising=False)
    Path("page.html").write_text("<p>A page")
    return MlflowClient(f"sqlite:///{shutil.copy(empty_database, tmp_path)}")


def found(metric, design, value, **keys):
    return row(metric, "number", design, keys, Estimate(value, value - 1, value + 1, 10))


def entry(run, rows, claims=(), **more):
    tables = {name: f"{run}.{name}.parquet" for name in ("estimates", "claims")}
    write_frame(Path(tables["estimates"]), "estimates", frame(rows))
    if claims:
        write_frame(Path(tables["claims"]), "claims", judge(claims, frame(rows)))
    else:
        del tables["claims"]
    given = {"experiment": "pig", "key": run, "run": run, "page": "page.html", "tables": tables}
    return Entry(**given | more)


def logged(client, level="study", experiment="pig"):
    number = client.get_experiment_by_name(experiment).experiment_id
    runs = client.search_runs([number], f"tags.`playspace.level` = '{level}'")
    return sorted(runs, key=lambda run: run.info.run_name)


def sweep(players, family, cut):
    """The last design wins. The keys vary as those of real estimates do."""
    rows = []
    for n in players:
        design, match = f"players={n}", ",".join(["bot"] * n)
        rows += [
            found("turns", design, 10 * n, match=match),
            found("options", design, 2, turn=1),
            found("options", design, 3, turn=2),
            found("actions_used", design, 2, games=cut),
            found("holds.by_length", design, 1, length=f"under {cut} turns"),
            found("holds.by_length", design, 4, length=f"over {cut} turns"),
            found("holds.predicted", design, 3, played=n < 4),
        ]
    rows.append(found("dispersion", "", 1.5, model="holds", family=family))
    return [*rows, found("longest", design, 10 * n - 2, match=match)]


def test_runs_with_other_designs_and_winners_share_every_name(client):
    claims = [Claim(source="Rules", about="Length", metric="longest", above=x) for x in (20, 40)]
    study = {"numbers": {"most": {"metric": "longest"}}, "optima": ["longest"]}
    log_result(entry("a", sweep([2, 3], "poisson", 5), claims, **study))
    overrides = ["seed=2", "+studies.pig.designs.players=[4,5]", "~studies.pig.tests.fair"]
    log_result(entry("b", sweep([4, 5], "negbin", 9), claims, overrides=overrides, **study))

    a, b = (run.data for run in logged(client))
    assert a.metrics.keys() == b.metrics.keys()
    for name in ("most", "longest", "claims/Rules/Length", "claims/Rules/Length/2"):
        assert (a.metrics[name], b.metrics[name], b.metrics[f"{name}/low"]) == (28, 48, 47)
    assert (a.metrics["claims/differs"], b.metrics["claims/differs"]) == (1, 0)
    assert (b.params["design"], b.metrics["turns/match bot"]) == ("players=4", 40)
    assert (a.params["optimum.longest"], b.params["optimum.longest.players"]) == ("players=3", "5")
    assert b.tags["dispersion/model holds/family"] == "negbin"
    assert b.params["studies.pig.designs.players"] == "[4,5]" and b.params["seed"] == "2"
    assert b.params["studies.pig.tests.fair"] == "deleted"

    children = logged(client, "design")
    assert [run.data.params["design.players"] for run in children] == ["2", "3", "4", "5"]
    assert [run.data.metrics["turns/match bot"] for run in children] == [20, 30, 40, 50]
    assert len({frozenset(run.data.metrics) for run in children}) == 1
    assert children[0].data.metrics["holds.by_length/long"] == 4
    assert len(client.get_metric_history(children[0].info.run_id, "options")) == 2


def test_one_design_lines_up_with_several_and_the_default_is_a_design(client):
    log_result(entry("a", [found("turns", "goal=20", 7)]))
    log_result(entry("b", [found("turns", "", 30), found("turns", "goal=50", 15)]))
    runs = [(run.data.params["design"], run.data.metrics["turns"]) for run in logged(client)]
    assert runs == [("goal=20", 7), ("default", 30)]
    assert len(logged(client, "design")) == 3


def test_rows_that_differ_only_in_an_incidental_key_stay_apart(client):
    log_result(entry("a", [found("won", "", 1, family="red"), found("won", "", 2, family="blue")]))
    metrics = logged(client)[0].data.metrics
    assert (metrics["won/family red"], metrics["won/family blue"]) == (1, 2)


def test_a_tuning_shows_its_winner_and_has_a_child_for_each_trial(client):
    trials = [found("turns", f"goal={goal}", goal / 3) for goal in (30, 60)]
    rows = [*trials, found("confirmed", "goal=60", 19, of="turns")]
    log_result(entry("a", rows, optima=["confirmed"], parameters={"design.goal": 60}))
    (parent,) = logged(client)
    assert parent.data.metrics["confirmed/of turns"] == 19 and "turns" not in parent.data.metrics
    assert parent.data.params["optimum.confirmed"] == "goal=60"
    assert [run.data.params["design.goal"] for run in logged(client, "design")] == ["30", "60"]


def test_a_number_owns_its_name_and_a_list_is_counted(client):
    numbers = {"turns": {"metric": "turns", "where": {"goal": 99}}, "all": {"metric": "turns"}}
    log_result(entry("a", [found("turns", f"goal={n}", n) for n in (2, 5)], numbers=numbers))
    assert logged(client)[0].data.metrics == {"all/count": 2}


def test_the_same_results_are_logged_once_and_other_estimates_again(client):
    log_result(entry("a", [found("turns", "", 7)]))
    log_result(entry("a", [found("turns", "", 7)], numbers={"length": {"metric": "turns"}}))
    (run,) = logged(client)
    assert run.data.metrics["length"] == 7
    assert len(client.get_metric_history(run.info.run_id, "turns")) == 1
    log_result(entry("a", [found("turns", "", 7 + 1e-12)]))
    assert len(logged(client)) == 2


def test_a_store_without_its_library_costs_only_the_files(client, monkeypatch):
    monkeypatch.setitem(sys.modules, "boto3", None)
    client.create_experiment("pig", "s3://bucket/pig")
    rows = [found("turns", "", 7)]
    studies = {name: entry("a", rows, experiment=name) for name in ("pig", "next")}
    for _ in range(2):
        with pytest.warns(Advice, match="logged pig without page.html, a.estimates.*boto3"):
            assert track.run(Job("track", "", "", Track(studies, ""), {}, {}, "", [])) == UNDONE
    (run,) = logged(client)
    assert run.info.status == "FINISHED" and run.data.metrics["turns"] == 7
    assert len(client.list_artifacts(logged(client, experiment="next")[0].info.run_id)) == 2


def test_any_failure_is_one_line_and_the_next_attempt_starts_afresh(client, monkeypatch):
    given = entry("a", [found("turns", "", 7)])
    with monkeypatch.context() as patch:
        patch.setattr(MlflowClient, "set_terminated", lambda *_: 1 / 0)
        with pytest.raises(PipelineError, match=r"did not log pig: division by zero$"):
            log_result(given)
    assert logged(client)[0].data.metrics["turns"] == 7
    log_result(given)
    assert [run.info.status for run in logged(client) + logged(client, "design")] == [
        "FINISHED"
    ] * 2


def test_a_server_that_is_down_is_tried_once_and_its_password_is_not_shown(monkeypatch):
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"http://me:secret@127.0.0.1:{free_port()}")
    monkeypatch.setenv("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "0")
    studies = dict.fromkeys("ab", entry("a", [found("turns", "", 7)]))
    with pytest.warns(Advice, match="it does not answer") as said:
        track.run(Job("track", "", "", Track(studies, ""), {}, {}, "", []))
    (warning,) = [each for each in said if each.category is Advice]
    assert "secret" not in str(warning.message)


def test_a_prefix_names_the_experiment_and_no_folder(client, tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYSPACE_MLFLOW_PREFIX", "/Users/me/")
    log_result(entry("a", [found("turns", "", 7)]))
    (run,) = logged(client, experiment="/Users/me/pig")
    assert run.info.artifact_uri.startswith((tmp_path / "mlruns" / "pig").as_uri())

    Path("s.yaml").write_text("{question: Why, game: pig, matches: [random]}")
    for overrides, prefix in ([], "/Users/me/"), (["mlflow.prefix=/Shared/"], "/Shared/"):
        plan = plan_run(["study=s.yaml", *overrides])
        assert plan.stage("track")[0].spec.entries["s"].prefix == prefix
        assert "Shared" not in plan.run


def test_an_entry_is_made_without_mlflow():
    code = "import sys, playspace.pipeline.tracking.entry; assert 'mlflow' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
