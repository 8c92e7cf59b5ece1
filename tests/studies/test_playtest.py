"""Flaws are planted in a game, and the playtest names them."""

import numpy as np
import pytest
from matches import sample
from mlflow import MlflowClient

from playspace.analysis.findings import findings
from playspace.analysis.findings.verdicts import FALSE_ALARMS, QUESTIONS, Limit, judge
from playspace.analysis.statistics.estimates import frame, row
from playspace.analysis.statistics.intervals import rate
from playspace.engine.design import Design
from playspace.studies.bench import Bench
from playspace.studies.recipes.playtest import Request, examine, playtest
from playspace.studies.recipes.session import Session
from playspace.studies.recipes.sizing import Clock, sized
from playspace.studies.subjects import agents_of


def request(design, games):
    return Request(games=games, agents=agents_of(design, "greedy,mcts:16,mcts:256"))


def found(seed=1, games=300, **flaws):
    """The findings, without the check of the rules."""
    design, bench = Design(sample("planted"), flaws), Bench(seed)
    ladder = sized(bench, design, request(design, games).agents, 1, 1, games)
    return findings(Session(bench, design, ladder).run([]))


def problems(said):
    return {each.kind: each.text for each in said if each.severity in ("problem", "fault")}


@pytest.mark.parametrize(
    ("flaw", "kind", "words"),
    [
        ({"edge": 3}, "seat_advantage", "The first player has an advantage"),
        ({"junk": True}, "dead_action", "“play junk”"),
        ({"gold": True}, "dominant_action", "“play gold” is dominant"),
        ({"gold": True, "prize": "Ore: 2:1, raw"}, "dominant_action", "“play Ore: 2:1, raw” is"),
        ({"blind": True}, "luck", "pure luck"),
    ],
)
def test_a_planted_flaw_is_named(flaw, kind, words):
    named = problems(found(**flaw))
    assert words in named[kind]
    assert named.keys() <= {kind, "simple_beats_search", *["dead_action"] * ("gold" in flaw)}


def test_an_endless_game_is_reported_first_and_logged(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    design = Design(sample("planted"), {"rounds": 0})
    report = playtest(Bench(), design, request(design, 12))
    assert [each.kind for each in report.findings[:2]] == ["endless_game", "unfinished"]
    assert "The game may be endless" in report.page.read_text()
    assert "--agents greedy,mcts:16,mcts:256 -n 12" in report.page.read_text()
    client = MlflowClient(f"sqlite:///{tmp_path}/mlflow.db")
    runs = client.search_runs([client.get_experiment_by_name("planted playtest").experiment_id])
    assert {run.data.metrics["unfinished_rate/agent random"] for run in runs} == {1}


def test_a_small_sample_says_how_many_games_would_tell():
    seats = next(each for each in found(games=12) if each.kind == "seat_advantage")
    assert seats.severity == "unsure" and "games would tell" in seats.text
    assert seats.agents and all(name in seats.text for name in seats.agents)


@pytest.mark.parametrize("seeds", [2, pytest.param(200, marks=pytest.mark.slow)])
def test_a_fair_game_seldom_raises_an_alarm(seeds):
    """Greedy play is perfect here, so that it beats a search is true."""
    alarms = [problems(found(seed, 60)).keys() - {"simple_beats_search"} for seed in range(seeds)]
    assert sum(map(bool, alarms)) <= FALSE_ALARMS * seeds


@pytest.mark.parametrize(("truth", "games"), [(0.52, 24), (0.52, 600), (0.2, 60), (0.85, 100)])
def test_a_question_on_its_very_limit_keeps_to_its_share_of_the_alarms(truth, games):
    from scipy.stats import binom

    def verdict(wins):
        estimate = rate(np.arange(games) < wins, np.arange(games))
        (each,) = frame([row("m", "rate", "", {}, estimate)]).itertuples()
        return judge(each, Limit(truth, truth + 0.05))

    alarms = [wins for wins in range(games + 1) if verdict(wins).answer == "problem"]
    assert 0 < binom.pmf(alarms, games, truth).sum() <= FALSE_ALARMS / QUESTIONS


def test_each_number_of_players_is_tried_and_a_lone_player_gets_a_ladder():
    design = Design(sample("planted"), {"edge": 9})
    said = examine(Bench(), design, request(design, 60)._replace(players=[3]))[0]
    seats = [each.text.partition(".")[0] for each in said if each.kind == "seat_advantage"]
    assert seats == [f"The first player has an advantage with {n} players" for n in (2, 3)]
    alone = {each.kind: each for each in found(players=1, games=60)}
    assert "seat_advantage" not in alone and "Games won" in alone["success"].text
    assert alone["luck"].severity == "fine"


def test_the_pilot_buys_rollouts_only_once_there_are_enough_games(monkeypatch):
    def seconds(clock, agent):
        return 1e-4 * int(agent.values.get("rollouts", 1))

    monkeypatch.setattr(Clock, "_time", seconds)
    design, bench = Design(sample("planted")), Bench(cores=2)
    brief, usual, long = (sized(bench, design, [], 1, minutes, None) for minutes in (0.001, 2, 600))
    assert (brief.rollouts, brief.games, long.rollouts, long.games) == (16, 12, 2048, 2000)
    assert [agent.name for agent in usual.climbers] == ["greedy", "mcts:32", "mcts:128", "mcts:512"]
    assert 300 <= usual.games < 600


def test_given_searches_climb_in_order_and_once_each():
    design = Design(sample("planted"))
    ladder = sized(Bench(), design, agents_of(design, "mcts:99,greedy,mcts:9,mcts:99"), 1, 1, 12)
    assert [agent.name for agent in ladder.climbers] == ["greedy", "mcts:9", "mcts:99"]


def test_a_trained_agent_that_beats_the_search_is_not_called_simple():
    design, bench = Design(sample("nim")), Bench()
    ladder = sized(bench, design, agents_of(design, "perfect,mcts:16"), 1, 1, 100)
    evidence = Session(bench, design, ladder).run([])
    assert evidence.best == "perfect" and "simple_beats_search" not in problems(findings(evidence))
