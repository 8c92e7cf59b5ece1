"""Flaws are planted in a game, and the playtest names them."""

import numpy as np
import pytest
from matches import BENCHMARKED, sample
from mlflow import MlflowClient
from running import GAMES

import playspace
from playspace.analysis.findings import findings
from playspace.analysis.findings.verdicts import FALSE_ALARMS, QUESTIONS, Limit, judge
from playspace.analysis.statistics.estimates import frame, row
from playspace.analysis.statistics.intervals import rate
from playspace.pipeline.runner import running
from playspace.studies.line_ups import agents_of
from playspace.studies.recipes.session import Session
from playspace.studies.recipes.sizing import Clock, sized
from playspace.studies.subjects import Subject

PLANTED, LADDER = GAMES / "planted.py", "greedy,mcts:16,mcts:256"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def evidence_of(game, values, agents, games, seed=1, interpret=False):
    """Without the check of the rules."""
    with running(game, interpret=interpret) as runner:
        subject = runner.subject
        design = subject.design(values)
        ladder = sized(subject, design, agents_of(subject, design, agents), 1, 1, games, seed)
        return runner.follow(Session(subject, design, [], ladder, seed).run())[0]


def found(seed=1, games=300, **flaws):
    return findings(evidence_of(PLANTED, flaws, LADDER, games, seed))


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


def test_an_endless_game_is_reported_first_and_logged(tmp_path):
    said = playspace.playtest(PLANTED, {"rounds": 0}, agents=LADDER, games=12)
    page = (tmp_path / said.attrs["report"]).read_text()
    assert [*said.kind[:2]] == ["endless_game", "unfinished"]
    assert "The game may be endless" in page and f"--agents {LADDER} -n 12" in page
    seats = said[said.kind == "seat_advantage"].iloc[0]
    assert seats.severity == "unsure" and "since so many are unfinished" in seats.text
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
    said = playspace.playtest(PLANTED, {"edge": 9}, agents=LADDER, games=60, players=[3])
    seats = [text.partition(".")[0] for text in said.text[said.kind == "seat_advantage"]]
    assert seats == [f"The first player has an advantage with {n} players" for n in (2, 3)]
    alone = {each.kind: each for each in found(players=1, games=60)}
    assert "seat_advantage" not in alone and "Games won" in alone["success"].text
    assert alone["luck"].severity == "fine"


@playspace.game
class Relay:
    """Partners win by eight right moves in nine, which only a search finds."""

    class State:
        right = 0

    def legal(self, s):
        yield from range(3)

    def play(self, s, move, rng):
        s.right += move == s.turn % 3
        if s.right == 8:
            s.win(0)
            s.win(1)
        elif s.turn == 8:
            s.tie()
        s.next_player()

    def score(self, s, player):
        return s.right

    def name(self, move):
        return ["north", "south", "east"][move]


def test_partners_stay_partners_in_a_round_of_agents_that_never_win():
    evidence = evidence_of(Relay, {}, "mcts:60", 3, interpret=True)
    assert not evidence.has_rivals and evidence.row("draw_rate", agent="random").value == 1
    assert evidence.row("duel_share", agent="favour:north", against="random").n == 6


def test_the_pilot_buys_rollouts_only_once_there_are_enough_games(monkeypatch):
    def seconds(clock, agent):
        return 1e-4 * int(agent.values.get("rollouts", 1))

    monkeypatch.setattr(Clock, "_time", seconds)
    subject = Subject(sample("planted"), cores=2)
    brief, usual, long = (
        sized(subject, subject.design(), [], 1, minutes, None, 1) for minutes in (0.001, 2, 600)
    )
    assert (brief.rollouts, brief.games, long.rollouts, long.games) == (16, 12, 2048, 2000)
    assert [agent.name for agent in usual.climbers] == ["greedy", "mcts:32", "mcts:128", "mcts:512"]
    assert 300 <= usual.games < 600


def test_a_playtest_that_is_started_again_gets_the_same_sizes(tmp_path, monkeypatch):
    def games(seconds):
        monkeypatch.setattr(Clock, "_measure", lambda clock, agent: seconds)
        subject = Subject(sample("planted"), cores=2)
        return sized(subject, subject.design(), [subject.agent("mcts:9")], 1, 2, None, 1).games

    monkeypatch.setenv("PLAYSPACE_CACHE", str(tmp_path))
    assert 12 < games(0.01) == games(10) < 2000


def test_given_searches_climb_in_order_and_once_each():
    subject = Subject(sample("planted"))
    given = agents_of(subject, subject.design(), "mcts:99,greedy,mcts:9,mcts:99")
    ladder = sized(subject, subject.design(), given, 1, 1, 12, 1)
    assert [agent.name for agent in ladder.climbers] == ["greedy", "mcts:9", "mcts:99"]


def test_a_trained_agent_that_beats_the_search_is_not_called_simple():
    evidence = evidence_of(BENCHMARKED / "nim.py", {}, "perfect,mcts:16", 100)
    assert evidence.best == "perfect" and "simple_beats_search" not in problems(findings(evidence))
