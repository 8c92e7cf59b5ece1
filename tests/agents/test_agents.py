import pytest
from matches import OneMove, match, played, reward, sample
from scipy.stats import chisquare

from playspace import spare_state, step
from playspace.agents import agent_names, find_agent, line_up
from playspace.engine.play.modes import check_modes
from playspace.errors import InputError

NTH = """
from playspace import agent

@agent
class Nth:
    n: int = 0

    def choose(self, game, s, moves, rng):
        return moves[self.n % len(moves)]
"""


def test_random_chooses_evenly():
    openings = played(match("connect_four", move_limit=1), 7000, "moves").subject.value_counts()
    assert len(openings) == 7 and chisquare(openings).pvalue > 0.01


@pytest.mark.parametrize(("game", "own"), [("pig", "bot"), ("routes", "planner")])
def test_own_agents_beat_random(game, own):
    assert reward(match(game, own, rotate=True), 200) > 0.8


class Finisher:
    """Looks one move ahead, and takes a win."""

    def prepare(self, game):
        return {"after": spare_state()}

    def choose(self, game, s, moves, rng):
        for move in moves:
            self.after.copy_from(s)
            step(game, self.after, move, rng)
            if self.after.reward[s.player] == 1:
                return move
        return rng.choice(moves)


def test_an_agent_can_look_ahead():
    looking = match("connect_four", Finisher, rotate=True)
    assert check_modes(looking) == []
    assert reward(looking, 2000) > 0.7


def test_an_agent_in_a_file_takes_a_value(tmp_path):
    (tmp_path / "nth.py").write_text(NTH)
    moves = played(match("connect_four", f"{tmp_path}/nth.py:2", move_limit=1), 5, "moves")
    assert set(moves.subject) == {"3"}


@pytest.mark.parametrize("spec", ["favour:HOLD", "shun:roll"])
def test_a_stubborn_agent_holds_whenever_it_can(spec):
    stubborn = match("pig", spec, spec)
    moves = played(stubborn, 20, "moves")
    assert set(moves[moves.options == 2].kind) == {"hold"} and check_modes(stubborn, 3) == []


def test_a_stubborn_agent_chooses_evenly_among_what_is_left():
    kind = played(match("connect_four", move_limit=1), 1, "moves").kind[0]
    openings = played(match("connect_four", f"shun:{kind}:4", move_limit=1), 6000, "moves").subject
    assert set(openings) == set("123567") and chisquare(openings.value_counts()).pvalue > 0.01


class Orchard:
    """Pick a point now, or plant twice and then harvest ten."""

    players = 1

    class State:
        planted = 0
        points = 0

    def legal(self, s):
        yield from range(2 + (s.planted == 2))

    def play(self, s, move, rng):
        s.points += (1, 0, 10)[move]
        s.planted = s.planted + 1 if move == 1 else 0
        if s.turn == 6:
            s.tie()

    def score(self, s, player):
        return s.points


@pytest.mark.parametrize(("spec", "score"), [("astar", 20), ("astar:200:2", 6), ("greedy", 6)])
def test_astar_finds_a_plan_within_its_horizon(spec, score):
    assert set(played(match(Orchard, spec), 10).score) == {score}


def test_astar_breaks_ties_anew_at_each_move():
    class Idle(OneMove):
        players = 1

        def play(self, s, move, rng):
            pass

    moves = played(match(Idle, "astar:2", move_limit=30, interpret=True), 1, "moves")
    assert moves.choice.nunique() == 2


@pytest.mark.parametrize(("game", "least"), [("connect_four", 0.9), ("bids", 0.54)])
def test_astar_plays_alike_in_both_modes_and_beats_random(game, least):
    assert check_modes(match(game, "astar:20"), 3) == []
    assert reward(match(game, "astar", rotate=True), 2000) > least


def test_searches_that_insist_on_a_move_or_go_without_it():
    restricted = match("planted", "always:20:play:junk", "never:20:play:gold", junk=True, gold=True)
    made = played(restricted, 10, "moves").groupby("seat").subject.agg(set)
    assert made[0] == {"junk"} and "gold" not in made[1] and check_modes(restricted, 2) == []


def test_names():
    general = ["adaptable", "always", "astar", "dealt", "denied", "expert", "exploiter", "favour"]
    general += ["forced", "greedy", "learned", "mcts", "never", "perfect", "random"]
    general += ["search", "shun"]
    assert agent_names(sample("routes")) == ["planner", *general]
    assert [agent.name for agent in line_up(match("pig", players=3).design, ["bot"])] == ["bot"] * 3
    for spec, message in {
        "randm": "did you mean 'random'",
        "strnog": "did you mean 'strong'",
        "strong:3": "strong is a skill: it takes no value",
        "random:3": "takes no value",
        "mcts:0": "mcts:0: rollouts must be from 1 to 1,000,000",
        "mcts:lots": "rollouts must be a whole number",
        "mcts:9:-1": "exploration cannot be negative",
        "favour": "name a kind of move",
        "astar:0": "nodes must be from 1",
        "nobody.py": "no such file",
        "expert:0": "effort must be from 0.001 to 1,000",
        "learned:1:-1": "seed must be from 0",
        "perfect:2": "takes no value",
        "search:1:rav": "did you mean 'rave'",
        "exploiter": "name an agent, as in",
        "exploiter:0.1": "name an agent, as in",
        "exploiter:0.5:mtcs": "did you mean 'mcts'",
        "exploiter:nobody.py": "nobody.py: no such file",
        "exploiter:strong": "strong is a skill",
    }.items():
        with pytest.raises(InputError, match=message):
            find_agent(sample("pig"), spec)
    with pytest.raises(InputError, match="players=2, but 3 agents"):
        line_up(match("pig").design, ["bot"] * 3)
    for spec in ("shun:hodl", "favour:hol", "favour:self", "favour:hold:a"):
        with pytest.raises(InputError, match=f"{spec}: there is no .* of move called"):
            line_up(match("pig").design, [spec])
