"""The search, the expert and the exploiter at low effort. The benchmarks have the full table."""

import json

import numpy as np
import pytest
from matches import BENCHMARKED, OneMove, match, played, reward
from running import playspace

from playspace.agents.training.trainer import Trainer
from playspace.engine.design import Design
from playspace.engine.game import Game
from playspace.errors import InputError
from playspace.games import built_in
from playspace.sources import PACKAGE

SLOW_TO_COMPILE = ("dominion", "scrabble", "sushi_go", "ticket_to_ride")


@pytest.mark.parametrize(
    ("game", "rival", "least"),
    [
        pytest.param("dominion.py", "witchmoney.py", 0.5, marks=pytest.mark.slow),
        pytest.param("tokyo", "smasher.py", 0.5, marks=pytest.mark.slow),
        ("orchard", "bot", 0.7),
        pytest.param("ticket_to_ride", "dha", 0.4, marks=pytest.mark.slow),
        pytest.param("cardonomicon", "mcts:100", 0.7, marks=pytest.mark.slow),
        ("hex", "mcts:100", 0.7),
    ],
)
def test_a_tenth_of_the_effort_against_rivals(game, rival, least):
    assert reward(match(game, "expert:0.1", rival, rotate=True), 200) > least


@pytest.mark.slow
def test_a_tenth_of_the_effort_in_connect_four():
    """So short a training varies by several points with its seed, so four are pooled."""
    experts = [f"expert:0.1:{seed}" for seed in range(4)]
    rewards = [reward(match("connect_four", e, "mcts:300", rotate=True), 200) for e in experts]
    assert np.mean(rewards) > 0.55


def test_a_tenth_of_the_effort_alone():
    assert played(match("yahtzee", "expert:0.1"), 200).score.mean() > 200


@pytest.mark.parametrize(
    "game",
    [
        pytest.param(name, marks=[pytest.mark.slow] if name in SLOW_TO_COMPILE else [])
        for name in built_in()
        if name not in ("pig", "hanabi")
    ],
)
def test_every_built_in_game_has_an_expert_that_beats_random_play(game):
    expert = match(game, "expert:0.01", rotate=True)
    games = played(expert, 40).query("entrant == 0")
    if expert.design.players > 1:
        assert games.reward.mean() > 0.7
    else:
        idle = played(match(game), 40)
        merits = [(x.reward.mean(), x.score.mean(), -x.moves.mean()) for x in (games, idle)]
        assert merits[0] > merits[1]


@pytest.mark.slow
def test_partners_learn_a_small_hanabi():
    small = {"colours": 2, "hand_size": 2}
    experts = match("hanabi", "expert:0.05", "expert:0.05", **small)
    assert reward(experts, 100) > reward(match("hanabi", **small), 100) + 0.15


def test_it_is_perfect_where_it_can_be_and_says_so():
    words = ["play", "nim.py", "--agents", "expert,random", "-n", 10]
    (training,) = json.loads(playspace(*words, "--json", cwd=BENCHMARKED).stdout)["training"]
    assert (training["agent"], training["plays_as"], training["value"]) == (
        "expert",
        "perfect",
        [1, 0],
    )
    text = " ".join(playspace(*words, cwd=BENCHMARKED).stdout.split())
    assert "expert: It plays as perfect." in text and "value is 100.00% to seat 0" in text


KNOWS_BEST = """
from playspace import agent, game, per_player, secret

@game
class Lock:
    class State:
        code = 0
        hits = secret(per_player(0))

    def start(self, s, rng):
        s.code = rng.below(1 << 30)

    def legal(self, s):
        yield from range(50)

    def play(self, s, move, rng):
        s.hits[s.player] += move == s.code % 50
        if s.turn == 40:
            s.highest_wins(s.hits)
        s.code = (s.code * 69069 + move) % (1 << 30)
        s.next_player()

    def redeal(self, s, me, rng):
        for player in range(2):
            s.hits[player] = rng.below(20)

    def bot(self, s):
        return s.code % 25

@agent
class Perfect:
    def choose(self, game, s, moves, rng):
        return s.code % 50
"""


def test_it_is_the_games_own_agent_where_that_wins_whatever_its_name(tmp_path):
    (tmp_path / "lock.py").write_text(KNOWS_BEST)
    done = playspace("play", "lock.py", "--agents", "expert:0.002,bot", "--json", cwd=tmp_path)
    found = json.loads(done.stdout)
    assert found["training"][0]["plays_as"] == "perfect"
    assert found["agent_win_rate"][0]["value"] > 0.99


def test_a_games_own_agent_that_does_not_compile_is_a_candidate(tmp_path):
    plain = "import statistics\n        return statistics.mode([s.code % 50])"
    (tmp_path / "lock.py").write_text(KNOWS_BEST.replace("return s.code % 50", plain))
    done = playspace("play", "lock.py", "--agents", "expert:0.002,bot", "--json", cwd=tmp_path)
    assert json.loads(done.stdout)["training"][0]["plays_as"] == "perfect"


@pytest.mark.parametrize("guide", ["random", "rave"])
def test_the_search_proves_nim_by_sharing_equal_states(guide):
    assert reward(match("nim", f"search:0.3:{guide}", "perfect"), 50) == 1


def test_rave_pays_in_hex():
    assert reward(match("hex", "search:0.3:rave", "search:0.3:random", rotate=True), 60) > 0.7


def test_the_search_improves_on_a_bot():
    class Ladder(OneMove):
        """Name the turn's digit. The bot knows all but the fifth, and any slip loses."""

        def legal(self, s):
            yield from range(10)

        def play(self, s, move, rng):
            if move != s.turn % 10 or rng.below(50) == 0:
                s.win(1)
            elif s.turn == 12:
                s.win(0)

        def bot(self, s):
            return 0 if s.turn == 0 else (s.turn + 1) % 10

    assert reward(match(Ladder, "bot"), 100) == 0
    assert reward(match(Ladder, "search:0.3:bot"), 100) > 0.6


@pytest.mark.parametrize("agent", ["learned:0.01", "search:0.01", "search:0.01:rave"])
def test_a_sooner_win_is_taken(agent):
    assert set(played(match("finish", agent), 50).moves) == {1}


def test_games_without_chance_still_differ():
    moves = played(match("connect_four", "expert:0.1", "expert:0.1"), 100, "moves")
    assert moves.groupby("game").choice.agg(tuple).nunique() > 25


def test_a_search_that_never_bluffs_is_exploited():
    found = match("liars", "exploiter:0.05:mcts:200", "mcts:200", rotate=True)
    assert reward(found, 2000) == pytest.approx(found.agents[0].training["reward"], abs=0.04)
    assert found.agents[0].training["reward"] > 0.7


def test_in_a_large_game_the_exploiter_is_trained():
    found = match("orchard", "exploiter:0.03:greedy", "greedy", rotate=True)
    assert reward(found, 200) > 0.9 and "fresh games" in found.agents[0].training["text"]


def test_an_edited_number_finds_the_expert_that_setting_it_would(tmp_path):
    def file(text, **values):
        (path := tmp_path / "dive.py").write_text(text)
        trainer = Trainer(Design(Game.load(path), values))
        return trainer.cache_file(trainer.find("expert"))

    rules = (PACKAGE / "cli/starter/dive.py").read_text()
    edited = file(rules.replace("goal: int = 20", "goal: int = 25"))
    assert edited == file(rules, goal=25) != file(rules)


def test_the_exploiter_notices_an_edit_to_an_agent_that_runs_as_python(tmp_path):
    source = "import functools\n@functools.cache\ndef pick():\n    return {}\n"
    source += "def choose(game, s, moves, rng):\n    return moves[pick()]\n"
    words = ["play", BENCHMARKED / "rps.py", "--agents", "exploiter:0.01:mine.py,mine.py", "--json"]
    for pick in (0, 1):
        (tmp_path / "mine.py").write_text(source.format(pick) + "#" * pick)
        found = json.loads(playspace(*words, cwd=tmp_path).stdout)
        scored = found["agent_win_rate"][0]["value"]
        assert scored > 0.55 and scored == pytest.approx(found["training"][0]["reward"])


def test_a_game_with_no_rivals_has_no_exploiter():
    with pytest.raises(InputError, match="no rivals"):
        match("yahtzee", "exploiter:random")
