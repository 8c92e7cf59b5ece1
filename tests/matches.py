"""Set up matches briefly."""

from functools import cache

import pyarrow as pa
from running import GAMES, ROOT

from playspace.agents import find_agent, is_trainee
from playspace.agents.training.trainer import Trainer
from playspace.engine.agent import Agent
from playspace.engine.design import Design
from playspace.engine.game import Game
from playspace.engine.play.match import Match
from playspace.games import built_in, find_game

BENCHMARKED = ROOT / "benchmarks" / "games"
FOLDERS = [GAMES, BENCHMARKED, ROOT / "examples"]


@cache
def sample(game):
    """A class, or by its name a built-in game or one from the tests, benchmarks or examples.

    With `.py`, a name is never that of a built-in game.
    """
    if not isinstance(game, str):
        return Game(game)
    if game in built_in():
        return find_game(game)
    file = f"{game.removesuffix('.py')}.py"
    return Game.load(next(path for x in FOLDERS if (path := x / file).exists()))


def match(game, *agents, seed=0, rotate=False, interpret=False, **values):
    """Agents are names or classes. Seats left over go to `random`."""
    design = Design(sample(game), values)
    agents = [*agents, *["random"] * (design.players - len(agents))]
    seated = [
        find_agent(design.game, a, BENCHMARKED) if isinstance(a, str) else Agent(a.__name__, a)
        for a in agents
    ]
    if any(map(is_trainee, seated)):
        seated = [*map(Trainer(design, folder=BENCHMARKED).ready, seated)]
    return Match(design, seated, seed, rotate, interpret)


def played(match, games, table="games"):
    numbers = range(games) if isinstance(games, int) else games
    batches = match.play(numbers, record=table != "games")
    return pa.concat_tables(batch[table] for batch in batches).to_pandas()


def reward(match, games, entrant=0):
    rows = played(match, games)
    return rows.reward[rows.entrant == entrant].mean()


def finals(match, games):
    return match.finals(range(games) if isinstance(games, int) else games)


class OneMove:
    class State:
        pass

    def legal(self, s):
        yield from range(2)
