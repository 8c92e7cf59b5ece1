"""Names that mean something to HTML, a shell, a formula, matplotlib or MLflow stay text."""

import csv
import html
import json
import re
import shlex
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from mangling import ODD_NAMES, fewer
from mlflow import MlflowClient
from mlflow.utils.validation import _validate_metric, _validate_param
from running import PIG

import playspace
from playspace.inputs.logs.roles import Legend
from playspace.pipeline.executors.launch import plan_run
from playspace.pipeline.executors.worker import work
from playspace.pipeline.tracking.mlflow_keys import mlflow_keys
from playspace.report.packs import pack_page
from playspace.studies.people.analysis import analyse
from playspace.studies.people.files import gather
from playspace.tables.labels import label, settings_from, settings_of

NAMES = [*ODD_NAMES, "</script><script>", "(script)", "inf"]
ALL = " ".join(NAMES)
GAME = "$(id) <script> ç.py"
COSTS = [f"cards.{name}.cost" for name in NAMES]


def write_csv(name, rows):
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


@pytest.fixture(scope="module", autouse=True)
def game(folder):
    """Pig, with odd names for its file, its moves, a parameter's values and a table's rows."""
    write_csv("cards.csv", [("name", "cost"), *((name, 1) for name in NAMES)])
    more = "    deck: str = 'plain'\n    cards = read_rows('cards.csv')\n\n    class State"
    text = PIG.read_text().replace("    class State", more)
    text = text.replace("game, per_player", "game, per_player, read_rows")
    text = text.replace('"hold"', repr(NAMES[0])).replace('"roll"', repr(NAMES[3]))
    Path(GAME).write_text(text, "utf-8")


def check_page(path, shown=(), drawn=()):
    """The only scripts are the page's own, which start a line."""
    page = Path(path).read_text("utf-8")
    assert (
        len(re.findall("^<script", page, re.M)) == page.count("<script") == page.count("</script")
    )
    texts = html.unescape("\n".join(re.findall(r">([^<]*)</text>", page)))
    assert [name for name in drawn if name not in texts] == []
    assert [name for name in shown if name not in html.unescape(page)] == []
    return page


def commands(page):
    found = re.findall(r"<code[^>]*>(playspace .*?)</code>", page)
    return [shlex.split(html.unescape(command)) for command in found]


def logged(experiment):
    client = MlflowClient(f"sqlite:///{Path('mlflow.db').resolve()}")
    return client.search_runs([client.get_experiment_by_name(experiment).experiment_id])


@pytest.fixture(autouse=True)
def own_store(folder, monkeypatch):
    """MLflow keeps one connection to a URI for the life of a process."""
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"sqlite:///{folder}/mlflow.db")


@fewer
@given(
    st.sets(
        st.lists(
            st.sampled_from([*NAMES, "..", "", "x" * 250]) | st.text(max_size=3),
            min_size=1,
            max_size=3,
        ).map(tuple)
    )
)
def test_mlflow_takes_every_key_and_no_two_are_alike(names):
    keys = mlflow_keys(names).values()
    assert len({*keys}) == len(names)
    for key in keys:
        _validate_metric(key, 1.0, 0, 0)
        _validate_param(key, "")


@pytest.mark.slow
def test_a_study():
    study = {
        "title": ALL,
        "question": ALL,
        "game": GAME,
        "designs": {"goal": 10, "deck": NAMES} | dict.fromkeys(COSTS, 2),
        "matches": ["random"],
        "games": 10,
        "counts": {"$(id)": {"taken": {"kind": NAMES[3]}}},
        "models": {"=1+1": "$(id)", "<script>": "`$(id)` ~ C(deck)"},
        "numbers": {"a": {"metric": "turns", "where": {"deck": "=1+1"}}},
        "answers": ["With {a.deck} it lasts {a}."],
        "figures": [
            {"title": ALL, "caption": "<script>", "lines": "turns", "x": "deck"},
            {"ratios": ["=1+1"]},
            {"replay": 1, "where": {"deck": "</script><script>"}},
        ],
        "claims": [{"source": ALL, "metric": "turns", "where": {"deck": "$x$"}, "above": 1}],
    }
    Path("$(id) ç.yaml").write_text(json.dumps(study))
    overrides = ["study='$(id) ç.yaml'", "run='../$(id) {a}'", "scale=smoke"]
    plan = plan_run(overrides)
    for job in plan.jobs:
        assert all(shlex.quote(word) == word for word in [job.rule, *job.makes])
        work(job)
    page = check_page(plan.front_page, [ALL, "With =1+1 it lasts"], NAMES)
    assert ["playspace", "run", *overrides] in commands(page)
    (published,) = plan.stage("publish")
    designs = [*map(settings_of, pd.read_parquet(published.output("games")).design.unique())]
    assert {each["deck"] for each in designs} == {*NAMES} and {*COSTS} < designs[0].keys()
    runs = logged(published.study)
    assert {run.data.params.get("design.deck") for run in runs} == {*NAMES, None}
    assert {sum(".cards." in key for key in run.data.params) for run in runs} == {0, len(NAMES)}


@pytest.mark.slow
def test_a_playtest():
    design = {"goal": "10", "deck": ALL} | dict.fromkeys(COSTS, "2")
    found = playspace.playtest(GAME, design, agents="mcts:2", games=4, interpret=True)
    page = check_page(found.attrs["report"], [GAME[:-3], NAMES[0], NAMES[3]])
    assert commands(page)[-1][2] == GAME
    assert settings_from(commands(page)[-1][3 : 3 + len(design)]) == design
    assert ALL in {run.data.params["design.deck"] for run in logged(f"{GAME[:-3]} playtest")}


def test_tuning():
    ranges = {"goal": 5, "deck": NAMES, "cards.=1+1.cost": (2, 2)}
    found = playspace.tune(GAME, ranges, {"turns": 3}, agents="random", games=4, interpret=True)
    page = check_page(found.attrs["report"], [GAME[:-3]], NAMES)
    assert [*settings_from(commands(page)[-1][3:6])] == [*ranges]
    runs = logged(f"{GAME[:-3]} tuning")
    assert {run.data.params["design.deck"] for run in runs} == {*NAMES}


def test_recorded_games():
    rows = [(game, name, name, game, game) for game in NAMES[:2] for name in NAMES[:8]]
    write_csv("<script>.csv", [("game", "player", "action", "winner", "$x$"), *rows])
    found = gather([Path("<script>.csv")], {}, Legend(["$x$"]), None)
    analyse(found, Path("$(id)"), "playspace analyze '<script>.csv'")
    check_page("$(id)/report.html", NAMES[:8], NAMES[:2])
    assert {*pd.read_parquet("$(id)/moves.parquet").kind} == {*NAMES[:8]}


def test_a_pack():
    puzzles = [{"name": name, "challenge": name} for name in NAMES]
    command = ["playspace", "generate", GAME, *shlex.split(label({"deck": ALL}))]
    Path("pack.html").write_text(pack_page(ALL, puzzles, "", shlex.join(command)), "utf-8")
    page = check_page("pack.html", [ALL])
    assert json.loads(re.search('json">(.*?)</script>', page)[1]) == puzzles
    assert commands(page) == [command]
