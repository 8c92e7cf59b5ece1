"""Every command takes a metric from one registry, and so gives the same estimate of it."""

import json
import re
from pathlib import Path

import pandas as pd
import pytest
from running import ROOT, carry_out
from running import playspace as command

import playspace
from playspace.analysis.metrics.bunches import Reader, Reading
from playspace.analysis.metrics.registry import (
    METRICS,
    ROLES,
    compared_metrics,
    match_metrics,
    measure,
    names_of,
)
from playspace.analysis.statistics.estimates import Query, keys_of, only
from playspace.errors import InputError
from playspace.tables.reading import Tables

DESIGN, AGENT, GAMES = {"goal": 20, "move_limit": 20}, "mcts:16", 400
AGENTS = [AGENT, "expert"]
SHARED = compared_metrics(["bust"], is_scored=True)
STUDY = {
    "question": "Who wins?",
    "game": "pig",
    "parts": {
        "equals": {"designs": DESIGN, "matches": AGENTS, "games": GAMES, "fixed_seats": True},
        "duel": {
            "designs": DESIGN,
            "matches": [[x, "random"] for x in AGENTS],
            "games": GAMES // 2,
        },
    },
    "findings": True,
}
NUMBERS = ["value", "low", "high", "n", "unknown"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """It has a study and a playtest of the same games."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder := tmp_path_factory.mktemp("agreement"))
        patch.setattr("playspace.pipeline.keeping._log", lambda *given: None)
        Path("s.yaml").write_text(json.dumps(STUDY))
        carry_out(folder, "study=s.yaml", "run=r", skip=["track"])
        said = playspace.playtest("pig", DESIGN, agents=AGENT, games=GAMES // 2)
        said.to_pickle("said.pickle")
        yield folder


def table(pattern):
    return pd.read_parquet(next(Path().glob(f"{pattern}.parquet")))


def numbers(estimates, metric, **where):
    row = only(estimates, Query(metric=metric, where=where))
    return [getattr(row, name) for name in NUMBERS]


def test_play_compare_a_playtest_and_a_study_agree_with_unfinished_games_among_them(folder):
    studied, tested = table("results/r/s/estimates"), table("playtests/*/estimates")
    words = ["goal=20", "move_limit=20", "--agents", AGENT, "-n", GAMES, "--fixed-seats", "--json"]
    played = json.loads(command("play", "pig", *words).stdout)
    played["first_seat_win_rate"], played["last_seat_win_rate"] = played["seat_win_rate"]
    played |= {name: played[name][0] for name in ("agent_win_rate", "agent_score")}
    compared = playspace.compare("pig", DESIGN, DESIGN | {"goal": 21}, agents=AGENT, games=GAMES)
    for metric in SHARED:
        entrant = {"entrant": 0} if metric.startswith("agent") else {}
        expected = numbers(studied, metric, match=f"{AGENT},{AGENT}", **entrant)
        assert numbers(tested, metric, agent=AGENT) == expected, metric
        assert metric not in played or [played[metric][name] for name in NUMBERS] == expected
        assert metric == "agent_win_rate" or compared.a[metric] == expected[0]
    duel = {"agent": AGENT, "against": "random"}
    assert numbers(tested, "duel_share", **duel) == numbers(studied, "duel_share", **duel)

    games = table("results/r/s/games").query(f"seat == 0 and match == '{AGENT},{AGENT}'")
    wins, unfinished = ((games.reward == 1).sum(), (games.ending == "unfinished").sum())
    for metric, where in (("first_seat_win_rate", {}), ("seat_share", {"seat": 0})):
        value, _, high, _, unknown = numbers(tested, metric, agent=AGENT, **where)
        assert value == wins / GAMES and unknown == unfinished > 10
        assert high > (wins + unfinished) / GAMES


def test_unfinished_games_cannot_make_a_difference_sure(folder):
    """With the higher goal far fewer games are won, but only because they are cut short."""
    found = playspace.compare("pig", DESIGN, DESIGN | {"goal": 30}, agents=AGENT, games=GAMES)
    assert found.value["first_seat_win_rate"] < -0.05 < 0 < found.high["first_seat_win_rate"]
    assert found.verdict["first_seat_win_rate"] == "inconclusive"
    assert found.verdict["unfinished_rate"] == "higher"


def test_a_study_gets_the_findings_of_a_playtest(folder):
    studied, tested = table("results/r/s/findings"), pd.read_pickle("said.pickle")
    for kind in ("luck", "draws", "length", "forced_moves"):
        ours, theirs = (x[x.kind == kind][["severity", "text"]] for x in (studied, tested))
        assert ours.to_numpy().tolist() == theirs.to_numpy().tolist() and len(ours) == 1
    dead = [x[x.kind == "dead_action"].iloc[0] for x in (studied, tested)]
    assert [x.severity for x in dead] == ["unsure", "problem"]  # Only a playtest denies it.
    assert all("“hold”" in x.text for x in dead)
    assert "Some games do not end" in Path("reports/r/s.html").read_text()


def test_each_metric_has_the_unit_and_the_keys_that_the_registry_gives_it(folder):
    tables = Tables.of({path.stem: path for path in Path("results/r/s").glob("*.parquet")})
    names = [x for x in match_metrics(["bust"], is_scored=True) if x not in names_of(ROLES)]
    found = measure(Reader(tables, Reading({x: x for x in [*AGENTS, "random"]})), names)
    assert len({*names} - {*found.metric}) <= 6  # Only a discovery has them, or teams.
    for row in found[found.metric != "events.bust"].itertuples():
        assert (row.unit, (*keys_of(row.keys),)) == (
            METRICS[row.metric].unit,
            METRICS[row.metric].keys,
        ), row.metric


def test_the_manual_has_the_registrys_table():
    rows = re.findall(
        r"^\| `(\S+)` \|(.*)\| (.*) \|$", (ROOT / "docs/metrics.md").read_text(), re.M
    )
    assert {name: (re.findall(r"\w+", keys), text) for name, keys, text in rows} == {
        name: ([*metric.keys], metric.sentence) for name, metric in METRICS.items()
    }


def test_a_study_may_name_any_metric_and_its_own_hides_an_unusual_one(tmp_path):
    study = {"question": "Q", "game": "pig", "matches": ["random"], "games": 20}
    study["metrics"] = {"branching": {"take": "median", "of": "games.moves"}}
    study["numbers"] = {k: {"metric": k} for k in ("branching", "comeback_rate", "events.bust")}
    (tmp_path / "s.yaml").write_text(json.dumps(study | {"action_metrics": []}))
    carry_out(tmp_path, "study=s.yaml", "run=r", skip=["track"])
    found = pd.read_parquet(tmp_path / "results/r/s/estimates.parquet").set_index("metric").value
    assert found["branching"] > 20 and 0 < found["comeback_rate"] < 1 < found["events.bust"]
    assert "lead_changes" not in found
    carry_out(tmp_path, "study=s.yaml", "run=judged", "studies.s.findings=true", skip=["track"])
    said = pd.read_parquet(tmp_path / "results/judged/s/findings.parquet")
    assert {*said.severity} == {"unsure", "note"}  # Random play bears no verdict.
    with pytest.raises(InputError, match="findings need a match in which one agent plays"):
        overrides = ["studies.s.findings=true", "studies.s.matches=[[bot,random]]"]
        carry_out(tmp_path, "study=s.yaml", *overrides)
