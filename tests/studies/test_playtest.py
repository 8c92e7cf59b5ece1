"""Flaws are planted in a game, and the playtest names them."""

import statistics
from pathlib import Path

import pytest
from matches import sample
from mlflow import MlflowClient
from running import GAMES

import playspace
from playspace.analysis.findings.verdicts import FALSE_ALARMS
from playspace.games import find_game
from playspace.pipeline import keeping
from playspace.pipeline.runner import running
from playspace.pipeline.warm_starts import earlier_settings
from playspace.studies.line_ups import agents_of
from playspace.studies.recipes.balancing import remedies
from playspace.studies.recipes.playtesting.arena import Arena
from playspace.studies.recipes.playtesting.ladder import ladder_of
from playspace.studies.recipes.playtesting.sizing import Budget
from playspace.studies.subjects import Subject

PLANTED, SHORT, UNSOLVED = GAMES / "planted.py", {"rounds": 3}, {"fog": 100_000}
LOG = keeping._log


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(keeping, "_log", lambda *given: None)


def found(design, games=300, **options):
    return playspace.playtest(PLANTED, SHORT | design, agents="mcts:16", games=games, **options)


def problems(said):
    serious = said[said.severity.isin(["problem", "fault"])]
    assert serious.remedy.all()
    return dict(zip(serious.kind, serious.text, strict=True))


@pytest.mark.parametrize(
    ("flaw", "kind", "words", "others"),
    [
        ({"edge": 3}, "seat_advantage", "The first player has an advantage", set()),
        ({"junk": True}, "dead_action", "“play junk”", set()),
        (
            {"gold": True, "prize": "Ore: 2:1, raw"},
            "dominant_action",
            "“play Ore: 2:1, raw” is dominant",
            {"dead_action"},
        ),
        ({"blind": True}, "luck", "pure luck", set()),
    ],
)
def test_a_planted_flaw_is_named(flaw, kind, words, others):
    named = problems(found(flaw))
    assert words in named[kind] and named.keys() == {kind, *others}


def test_a_game_too_large_to_solve_is_judged_by_experts_that_pass_their_trials():
    said = found(UNSOLVED | {"edge": 6, "junk": True}, games=1500, minutes=0.1)
    named, trust = problems(said), said.set_index("kind").text["trust"]
    assert named.keys() == {"seat_advantage", "dead_action"} and "solved" not in {*said.kind}
    assert "“play junk”" in named["dead_action"]
    assert all(words in trust for words in ("mcts:16", "effort", "second expert", "exploiter"))


def test_the_same_command_gives_the_same_report_on_any_cores(tmp_path, monkeypatch):
    pages = []
    for cores in (1, 2):
        (tmp_path / str(cores)).mkdir()
        monkeypatch.chdir(tmp_path / str(cores))
        said = playspace.playtest(PLANTED, SHORT, minutes=0.01, cores=cores)
        pages.append(Path(said.attrs["report"]).read_text())
    assert pages[0] == pages[1]


def test_an_endless_game_is_reported_first_and_logged(tmp_path, monkeypatch):
    monkeypatch.setattr(keeping, "_log", LOG)
    said = found(UNSOLVED | {"rounds": 0}, games=12, minutes=0.02)
    page = (tmp_path / said.attrs["report"]).read_text()
    assert [*said.kind[:2]] == ["endless_game", "unfinished"]
    assert "The game may be endless" in page and "--agents mcts:16 -n 12" in page
    assert said.set_index("kind").severity["seat_advantage"] == "unsure"
    client = MlflowClient(f"sqlite:///{tmp_path}/mlflow.db")
    runs = client.search_runs([client.get_experiment_by_name("planted playtest").experiment_id])
    assert {run.data.metrics["unfinished_rate/agent random"] for run in runs} == {1}


@pytest.mark.slow
def test_a_fair_game_seldom_raises_an_alarm(seeds=40):
    alarms = [problems(found(UNSOLVED, 60, minutes=0.1, seed=seed)) for seed in range(seeds)]
    assert sum(map(bool, alarms)) <= FALSE_ALARMS * seeds


def test_each_number_of_players_is_tried_and_a_lone_player_has_no_seats():
    said = found({"edge": 9, "rounds": 1}, games=60, players=[3])
    seats = [text.partition(".")[0] for text in said.text[said.kind == "seat_advantage"]]
    assert seats == [f"The first player has an advantage with {n} players" for n in (2, 3)]
    alone = found({"players": 1}).set_index("kind")
    assert "seat_advantage" not in alone.index and "the mean score is" in alone.text["success"]
    assert alone.severity["luck"] == "fine"


@playspace.game
class Relay:
    """Partners win by eight right moves in nine. Its call of `statistics` does not compile."""

    class State:
        right = 0

    def legal(self, s):
        yield from range(3)

    def play(self, s, move, rng):
        s.right += statistics.mode([move]) == s.turn % 3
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


def test_rules_that_do_not_compile_get_no_verdict_that_needs_an_expert():
    said = playspace.playtest(Relay, agents="mcts:60", games=3, interpret=True).set_index("kind")
    assert "the rules do not compile" in said.text["trust"]
    assert {*said.severity[["trust", "length", "forced_moves"]]} == {"unsure"}
    assert said.text["success"].startswith("Together") and "draws" not in said.index


def test_the_minutes_buy_effort_and_games_within_limits():
    brief, usual, long = (Budget(minutes) for minutes in (0.001, 2, 20))
    assert [budget.effort for budget in (brief, usual, long)] == [0.001, 0.4, 4]
    assert [budget.games_for(0.1, 1e6) for budget in (brief, usual, long)] == [12, 2000, 20_000]
    assert usual.games_for(0.1, 1e7) == 500 and Budget(2, games=7).games_for(0.1, 1e7) == 7


def test_given_searches_climb_in_order_and_once_each():
    subject = Subject(sample("planted"))
    given = agents_of(subject, subject.design(), "mcts:99,greedy,mcts:9,mcts:99")
    ladder = ladder_of(subject, subject.design(), given, Budget(2))
    assert [agent.name for agent in ladder] == ["random", "greedy", "mcts:9", "mcts:99"]


def test_after_a_small_edit_the_experts_go_on_learning_and_find_the_new_flaw(monkeypatch):
    monkeypatch.setattr(remedies, "MOST_PROBES", 0)  # They are slow, and other tests try them.
    design = SHORT | {"fog": 100_007}
    assert "warm_start" not in set(found(design, games=12, minutes=0.1).kind)
    said = found(design | {"edge": 3}, minutes=0.1)
    assert "which had edge=0" in said.set_index("kind").text["warm_start"]
    assert "seat_advantage" in problems(said)

    def undoing(minutes=0.1, **edit):
        subject = Subject(sample("planted"))
        return earlier_settings(subject, subject.design(design | edit), minutes)

    assert undoing(edge=2) == {"edge": 0}  # Not the later one, which itself had a warm start.
    assert undoing() == undoing(edge=2, minutes=0.11) == undoing(players=3) == {}
    assert undoing(prize="Gem") == undoing(junk=True) == {}


def test_no_warm_start_comes_from_a_design_that_the_rules_refuse():
    subject = Subject(find_game("cant_stop"))
    arena = Arena(subject, subject.design({"players": 4}), Budget(1), 1)
    arena.start_from({"columns_to_win": 5})
    assert arena.parent is None


def test_a_match_that_kept_only_its_results_is_played_again_when_its_moves_are_needed():
    """In a solitaire, an agent's duel is the same match as the one that shows how it plays."""
    with running(PLANTED) as runner:
        arena = Arena(runner.subject, runner.subject.design(SHORT), Budget(0.1, 20), 1)
        pieces = [arena.alone("random", 0, recorded=share) for share in (0, 0.25, 0)]
        first, second, third = (runner.follow(arena.play([x])).tables for x in pieces)
        assert first["offers"].empty and second["offers"].game.nunique() == pieces[0].stop
        assert first["games"].equals(second["games"]) and second["offers"].equals(third["offers"])
