"""Every release opens the runs in stored/. Never make one again: add a folder for a new format.

Each is what `playspace run study=[pig.yaml,boards.yaml] scale=smoke run=kept` left, without its
shards and pages, and with MLflow's database dumped as SQL. Beside it is what was left by
`playspace tune pig.py goal=20,30 --goal turns=5 --agents bot -n 20 --interpret`.
"""

import lzma
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from mlflow import MlflowClient

import playspace
from playspace.analysis.models.data_files import read_counts
from playspace.errors import InputError
from playspace.inputs.logs.roles import Legend
from playspace.pipeline.executors.launch import plan_run
from playspace.pipeline.executors.worker import work
from playspace.pipeline.tracking.entry import Entry
from playspace.pipeline.tracking.tracker import log_result
from playspace.studies.people.analysis import analyse
from playspace.studies.people.files import gather
from playspace.tables.reading import Tables
from playspace.tables.schemas import FORMAT, FORMAT_KEY, SCHEMAS

STORED = Path(__file__).with_name("stored")
PIG = Path("results/kept/pig")
# Those that the stored run of a format does not have.
LATER_TABLES = {1: {"trained_agents", "findings", "settings", "denials", "move_costs"}}


@pytest.fixture(autouse=True, params=range(1, FORMAT + 1))
def version(request, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED / f"format_{request.param}", tmp_path / "project"))
    Path("log.csv").write_text("game,player,action\n1,Ann,roll\n1,Ann,hold\n1,Bo,roll\n")
    return request.param


def test_every_table_has_its_format_and_the_columns_of_today(version):
    files = {path.stem: [path] for path in sorted(Path("results/kept").glob("*/*.parquet"))}
    assert files.keys() == SCHEMAS.keys() - LATER_TABLES[version]
    for name, (path,) in files.items():
        assert int(pq.read_schema(path).metadata[FORMAT_KEY]) == version
        table = Tables(files).arrow(name)
        assert len(table) and table.schema == SCHEMAS[name]


def test_its_studies_are_planned_and_its_tables_make_their_pages():
    plan = plan_run(["study=[pig.yaml,boards.yaml]", "scale=smoke", "run=kept"])
    for job in [*plan.stage("publish"), *plan.stage("report")]:
        work(job)
    assert "With a goal of 20 the bot wins 83% (55–95%)." in Path(plan.front_page).read_text()
    assert "Won by seat" in Path("reports/kept/pig.html").read_text()


def test_its_games_can_be_modelled_and_set_beside_a_log():
    counts, _ = read_counts(PIG / "games.parquet", "turns ~ design", None, "deal")
    assert len(counts.rows) == 2 * 12 * 2
    found = gather([Path("log.csv"), PIG], {"goal": "20"}, Legend(), None)
    estimates, _ = analyse(found, Path("analysis"), "")
    wins = estimates.query("metric == 'agent_win_rate' and keys.str.endswith('agent=bot')")
    assert wins.value.tolist() == pytest.approx([10 / 12])


def test_its_mlflow_database_takes_another_run(monkeypatch):
    with closing(sqlite3.connect("mlflow.db")) as database:
        database.executescript(lzma.decompress(Path("mlflow.sql.xz").read_bytes()).decode())
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"sqlite:///{Path('mlflow.db').resolve()}")
    tables = {name: str(PIG / f"{name}.parquet") for name in ("estimates", "claims")}
    log_result(Entry(experiment="pig", key="new", run="later", tables=tables))
    client = MlflowClient()
    experiment = client.get_experiment_by_name("pig").experiment_id
    runs = client.search_runs([experiment], "tags.`playspace.level` = 'study'")
    assert {each.info.run_name for each in runs} == {"kept", "later"}


def test_its_tuning_opens_and_outlives_the_same_command(monkeypatch):
    monkeypatch.setattr("playspace.pipeline.keeping._log", lambda *given: None)
    (folder,) = Path("tuning").iterdir()
    before = {path: path.read_bytes() for path in folder.iterdir()}
    stored = Tables.of({"estimates": folder / "estimates.parquet"})["estimates"]
    asked = "pig.py", {"goal": [20, 30]}, {"turns": 5}
    again = playspace.tune(*asked, agents="bot", games=20, interpret=True)
    confirmed = stored[stored.metric == "confirmed"].set_index("keys").value
    assert {f"of={name}": value for name, value in again.value.items()} == pytest.approx(
        confirmed.to_dict()
    )
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize("newer", [str(FORMAT + 1), f"{FORMAT}.1"])
def test_a_newer_format_is_refused_by_all_that_read_tables(newer):
    for path in PIG.iterdir():
        pq.write_table(pq.read_table(path).replace_schema_metadata({FORMAT_KEY: newer}), path)
    for read in (
        lambda: read_counts(PIG / "games.parquet", "turns ~ design", None, None),
        lambda: gather([Path("log.csv"), PIG], {}, Legend(), None),
        lambda: gather([Path(shutil.copy(PIG / "moves.parquet", "."))], {}, Legend(), None),
    ):
        with pytest.raises(InputError, match=f"parquet has format {newer}, .*: update playspace"):
            read()
