"""From a game's rules to a finding, a remedy and a confirmed fix."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest
from matches import sample
from running import GAMES, ROOT
from running import playspace as run

import playspace
from playspace.analysis.statistics.estimates import Query, only
from playspace.engine.design import Design
from playspace.errors import InputError
from playspace.pipeline import keeping
from playspace.studies.roles import Roles, roles_of

TRIBES, BENCHMARKS = GAMES / "tribes.py", ROOT / "benchmarks" / "games"
BRIEF = {"minutes": 0.1, "games": 200}
DEAR_PALACE = "name,cost,tickets\nstall,2,3\nshop,3,5\npalace,10,16\n"
ORCS = 0.9238  # Their share against either tribe: three dice and 4, against three dice.


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(keeping, "_log", lambda *given: None)


def estimate(said, metric, **where):
    table = pd.read_parquet(Path(said.attrs["report"]).with_name("estimates.parquet"))
    return only(table, Query(metric=metric, where=where))


def write_bazaar(folder):
    shutil.copy(BENCHMARKS / "bazaar.py", folder)
    (folder / "bazaar.csv").write_text(DEAR_PALACE)


def page_of(said):
    return Path(said.attrs["report"]).read_text()


@pytest.mark.parametrize(("chosen", "moves"), [(False, 0), (True, 2)])
def test_roles_are_told_from_other_events(chosen, moves):
    design = Design(sample("tribes"), {"chosen": chosen})
    assert roles_of(design) == Roles(["Dwarves", "Elves", "Orcs"], moves)
    assert roles_of(Design(sample("planted"))) == Roles([])


def test_a_strong_role_is_named_with_its_remedy_and_the_next_playtest_shows_the_change():
    said = playspace.playtest(TRIBES, agents="mcts:16", **BRIEF)
    (problem,) = said[said.severity == "problem"].itertuples()
    assert problem.kind == "role_advantage" and problem.text.startswith("“Orcs” is too strong")
    assert problem.remedy.startswith("Lower orcs.") and " balance " in problem.command
    orcs = estimate(said, "role_win_rate", role="Orcs")
    assert orcs.value == pytest.approx(ORCS, abs=0.04)
    plunder = [
        estimate(said, "points", event="plunder", result=x).value for x in ("winners", "losers")
    ]
    assert plunder[0] > 3 * (3 + 1.5) > plunder[1]
    start = estimate(said, "resource", resource="score", result="winners", round=0)
    assert 2 < start.value < 4
    page = page_of(said)
    order = [
        page.index(x) for x in ("What to fix", "The design that", "Matchups", "How it was tested")
    ]
    assert order == sorted(order) and "first player" in page and "since the last" not in page

    page = page_of(playspace.playtest(TRIBES, {"orcs": 0}, agents="mcts:16", **BRIEF))
    changes = page.partition("since the last playtest")[2].partition("</section>")[0]
    assert "orcs</th><td>4</td><td>0</td>" in changes and "The wins of “Orcs”" in changes
    assert "“Orcs” is too strong" in changes and "What to fix" not in page


def test_roles_that_are_chosen_are_dealt_to_be_measured():
    found = playspace.compare(
        TRIBES, {"chosen": True}, {"chosen": True, "orcs": 0}, agents="dealt:2", games=1500
    )
    orcs = found.loc["role_win_rate.Orcs"]
    assert (orcs.a, orcs.b) == pytest.approx((ORCS, 0.5), abs=0.04)
    assert orcs.verdict == found.verdict["role_gap"] == "lower"


def test_a_role_may_be_a_goal():
    found = playspace.tune(TRIBES, {"orcs": (-1, 2)}, {"role_win_rate.Orcs": 0.5}, agents="greedy")
    assert found.attrs["design"] == {"orcs": 0}


def test_the_ways_to_win_are_found_and_set_against_each_other():
    said = playspace.playtest(BENCHMARKS / "armies.py", agents="mcts:16", minutes=0.5, games=300)
    text = said.set_index("kind").text["strategies"]
    assert text.startswith("There are 3 ways to win, and none surely beats all the others.")
    assert all(f"has more of “recruit {unit}”" in text for unit in ("spear", "horse", "bow"))


def test_balance_mends_a_card_in_a_copy_of_the_table(tmp_path):
    write_bazaar(tmp_path)
    words = [
        "balance",
        "bazaar.py",
        "cards.palace.cost=-3..+0",
        "--minutes",
        0.1,
        "-n",
        100,
        "--json",
    ]
    found = json.loads(run(*words, cwd=tmp_path).stdout)
    before, after = (
        {x["kind"] for x in found[k] if x["severity"] == "problem"} for k in ("before", "after")
    )
    assert "unreachable_action" in before - after and after < before
    (cost,), (mended,) = found["design"].values(), found["tables"]
    assert playspace.read_rows(tmp_path / mended)["palace"].cost == cost < 10
    assert (tmp_path / "bazaar.csv").read_text() == DEAR_PALACE
    assert f"palace: cost 10 → {cost}" in (tmp_path / found["report"]).read_text()


def test_a_playtest_tries_no_more_remedies_for_a_problem_that_is_mended(tmp_path):
    write_bazaar(tmp_path)
    said = playspace.playtest("bazaar.py", minutes=0.1, games=100)
    remedy = said.set_index("kind").remedy["unreachable_action"]
    assert remedy.startswith("Lower cards.palace.cost.") and "were tried" not in remedy


def test_balance_finds_the_one_change_and_resumes(tmp_path):
    first = playspace.balance(TRIBES, {"orcs": (0, 4)}, minutes=0.1, games=400)
    verdicts = first[first.kind == "role_advantage"].set_index("when").severity
    assert (
        first.attrs["design"] == {"orcs": 0}
        and verdicts["before"] == "problem" != verdicts["after"]
    )
    shards, page = {*tmp_path.glob("results/_shards/*/*")}, page_of(first)
    again = playspace.balance(TRIBES, {"orcs": (0, 4)}, minutes=0.1, games=400)
    assert page_of(again) == page and {*tmp_path.glob("results/_shards/*/*")} == shards


def test_a_game_with_no_number_is_refused_at_once():
    with pytest.raises(InputError, match="factions has no number to change"):
        playspace.balance(BENCHMARKS / "factions.py")


@pytest.mark.slow
def test_a_planted_card_is_named_and_undone():
    found = playspace.balance(BENCHMARKS / "guilds.py", {"cards.*.cost": "-1..+4"}, minutes=1)
    strong = found[found.kind == "strong_action"].set_index("when")
    assert strong.about["before"] == ("buy Misty Lance",) and strong.severity["after"] == "fine"
    assert "cards.Misty Lance.cost" in found.attrs["design"]
