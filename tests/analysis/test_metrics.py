import numpy as np
import pandas as pd
import pytest

from playspace.analysis.metrics.bunches import HeldBunch
from playspace.analysis.metrics.custom import CustomMetric, evaluate
from playspace.analysis.metrics.registry import SUMMARIES, measure_bunch
from playspace.analysis.metrics.solvability import grades, solvability
from playspace.analysis.metrics.summaries import summaries
from playspace.analysis.statistics.estimates import Query, only
from playspace.analysis.statistics.optima import Goal, best
from playspace.errors import InputError
from playspace.tables.schemas import SCHEMAS, from_frame


def value(estimates, metric, **where):
    row = only(estimates, Query(metric=metric, where=where))
    return row.value, row.n, row.unknown


def test_solvability_pairs_the_solvers_on_the_challenges_that_both_tried():
    statuses = {
        "perfect": ["solved", "solved", "unsolvable", "unknown"],
        "random": ["solved", "unknown", "unknown", "unknown", "solved"],
    }
    rows = [("n=1", i, k, s, 5) for k, found in statuses.items() for i, s in enumerate(found)]
    attempts = pd.DataFrame(rows, columns=["design", "number", "solver", "status", "nodes"])
    found = solvability(attempts, "perfect")
    assert value(found, "solvable") == (0.5, 4, 1)
    assert value(found, "solved", solver="random") == (0.4, 5, 0)
    assert value(found, "gap", n=1.0) == (0.25, 4, 1)
    with pytest.raises(InputError, match="add solver to `where`"):
        value(found, "solved")


def test_grades():
    rows = [
        {"design": "", "number": i, "grades": g}
        for i, g in enumerate([{"a": 1, "b": 5}, {"a": 2}, {}])
    ]
    found = grades(SCHEMAS["challenges"].empty_table().from_pylist(rows, SCHEMAS["challenges"]))
    assert value(found, "grade", grade="a") == (1.5, 2, 0)
    assert value(found, "grade", grade="b") == (5, 1, 0)


def test_summaries_keep_draws_and_unfinished_games_apart():
    outcomes = [("win", 1, 0), ("win", 1, 0), ("draw", 0.5, 0.5), ("unfinished", 0, 0)]
    rows = [
        (
            "",
            "a,b",
            game // 2,
            seat,
            (seat + game) % 2,
            "ab"[(seat + game) % 2],
            reward,
            10,
            7,
            ending,
        )
        for game, (ending, *rewards) in enumerate(outcomes)
        for seat, reward in enumerate(rewards)
    ]
    columns = "design match deal seat entrant agent reward score turns ending".split()  # noqa: SIM905
    games = pd.DataFrame(rows, columns=columns).assign(moves=21, out=None)
    games["game"] = games.index // 2
    found = summaries([from_frame(games)])
    assert value(found, "seat_win_rate", seat=0) == (0.5, 2, 1)
    assert value(found, "seat_win_rate", seat=1) == (0, 2, 1)
    assert value(found, "agent_win_rate", agent="b") == (0.25, 2, 1)
    assert value(found, "draw_rate") == (0.25, 2, 1)
    assert value(found, "unfinished_rate") == (0.25, 2, 0)
    assert value(found, "turns") == value(found, "median_turns") == (7, 2, 1)
    assert value(found, "moves_per_turn") == (3, 2, 1)
    assert value(found, "agent_seat_win_rate", agent="b", seat=0) == (0.5, 2, 1)


def random_games(rng, players, endings):
    rows = []
    for game, ending in enumerate(endings):
        turns, rewards = rng.integers(1, 30), {"win": rng.random(players), "draw": [0.5] * players}
        for seat in range(players):
            entrant, reward = (seat + game) % players, rewards.get(ending, [0] * players)[seat]
            place = "", "m", game, game // players, seat, "abc"[entrant], entrant
            rows.append(
                (*place, reward, rng.normal(1e6), turns, 3 * turns + game % 5, ending, None)
            )
    return from_frame(pd.DataFrame(rows, columns=SCHEMAS["games"].names), SCHEMAS["games"])


@pytest.mark.parametrize("players", [1, 3])
def test_summaries_of_parts_are_those_of_the_whole(players):
    """A solitaire's draws prove to be degrees of winning only after the first parts."""
    rng = np.random.default_rng(0)
    endings = [*["draw"] * 30, *rng.choice(["win", "draw", "unfinished"], 170)]
    games, size = random_games(rng, players, endings), 12 * players
    whole = measure_bunch(HeldBunch({"games": games}), SUMMARIES)
    found = summaries(games[start : start + size] for start in range(0, len(games), size))
    pd.testing.assert_frame_equal(found, whole, rtol=1e-12)
    assert found.p.dtype == found.q.dtype == float
    assert (value(found, "draw_rate")[0] == 0) == (players == 1)


def test_a_studys_own_metrics_and_the_best_design():
    rows = pd.DataFrame(
        {"design": ["n=1", "n=1", "n=2"], "number": [0, 1, 0], "won": [1, 2, 4], "all": [4, 8, 5]}
    )
    found = evaluate("share", CustomMetric(take="total", of="t.won", per="all"), rows)
    assert found[["value", "low", "high"]].values.tolist() == [[0.25] * 3, [0.8] * 3]
    assert best(found, Goal(metric="share")).design == "n=2"
    assert best(found, Goal(metric="share", seek="lowest")).design == "n=1"
    assert best(found, Goal(metric="share", seek=0.5)).design == "n=1"
    assert best(found, Goal(metric="share", where={"n": [3, 4]})) is None


def test_missing_values_are_unknown_and_other_types_are_refused():
    rows = pd.DataFrame({"design": "", "number": range(4), "x": [1, None, 0, 1], "word": "a"})
    for take, expected in {"mean": (2 / 3, 3, 1), "median": (1, 3, 1), "rate": (0.5, 4, 1)}.items():
        assert value(evaluate("m", CustomMetric(take=take, of="t.x"), rows), "m") == expected
    assert evaluate("m", CustomMetric(take="mean", of="t.x"), rows.assign(x=None)).empty
    with pytest.raises(InputError, match="t.word does not hold numbers"):
        evaluate("m", CustomMetric(take="mean", of="t.word"), rows)
    with pytest.raises(InputError, match="values from 0 to 1"):
        evaluate("m", CustomMetric(take="rate", of="t.x"), rows.assign(x=2))


def test_shares_pool_the_matches_and_leave_out_blanks():
    rows = pd.DataFrame({"match": [*"aaab"], "size": ["long", "short", None, "long"]})
    rows = rows.assign(design="", game=0, deal=0)
    found = evaluate("sizes", CustomMetric(take="shares", of="plays.size", pooled=True), rows)
    assert value(found, "sizes", size="long")[:2] == (pytest.approx(2 / 3), 2)


@pytest.mark.parametrize("take", ["mean", "ratio", "peak"])
def test_an_interval_leaves_out_what_its_column_shows_to_be_impossible(take):
    rare = [1] + [0] * 19
    rows = pd.DataFrame({"design": "", "number": range(20), "rare": rare, "one": 1, "step": 0})
    rows = rows.assign(usual=1 - rows.rare, group="a")
    more = {"mean": {}, "ratio": {"per": "one"}, "peak": {"along": "step"}}[take]

    def first(of, rows, **given):
        return evaluate("m", CustomMetric(take=take, of=of, **more, **given), rows).iloc[0]

    assert first("t.rare", rows).low == 0
    assert first("t.usual", rows, unit="share").high == 1 < first("t.usual", rows).high
    signed = pd.concat([rows, rows.assign(group="b", rare=-1)])
    assert first("t.rare", signed, by=["group"]).low < 0


def test_a_solvers_effort_is_never_negative():
    attempts = pd.DataFrame({"design": "", "number": range(3), "nodes": [1, 1, 900]})
    found = solvability(attempts.assign(solver="exact", status="solved"), "exact")
    assert only(found, Query(metric="nodes")).low == 0
