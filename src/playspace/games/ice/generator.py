"""Levels, from either generator, and their grades."""

from math import exp, inf, log

import numpy as np

from playspace import Chance, InputError
from playspace.grid_text import least_image

from .level import GOAL, ROCK, read_size, write_level
from .pathfinding import make_by_pathfinding
from .request import Request
from .rink import NEVER, NOWHERE, START_END, cell_at, cells_of, rink_for
from .rules import ANY, Ice
from .solver import Chart
from .walk import make_by_walking

SHORTEST_IN_A_PACK = 3


def generate(game: Ice, rng: Chance) -> str:
    (rows, columns), request = read_size(game.size), request_of(game)
    rink, longest = rink_for(rows, columns), game.moves
    if game.generator == "walk":
        is_made = make_by_walking(rink, request, rng)
    else:
        rocks = np.zeros(rows * columns, np.int64)
        is_made, longest = make_by_pathfinding(rink, rocks, request, rng)
    if not is_made:
        raise InputError(_excuse(game, longest))
    start = cell_at(rink, rink.ends[START_END])
    return write_level(columns, cells_of(rink).ravel().tolist(), start)


def request_of(game: Ice) -> Request:
    """Refuses at once what counting shows to be impossible."""
    rows, columns = read_size(game.size)
    cells, rocks = rows * columns, game.rocks or 0
    if rocks > cells - 2:
        raise InputError(f"size {game.size} has room for {cells - 2} rocks at most, not {rocks}")
    if game.moves >= (free := cells - max(rocks, 0)):
        raise InputError(
            f"no level of size {game.size} takes {game.moves} moves: a shortest route never stops "
            f"twice in one cell, and there are only {free} to stand on"
        )
    if game.goal == "inside" and min(rows, columns) < 3:
        raise InputError(f"goal=inside needs a size of at least 3x3: {game.size} is all edge")
    return Request(game.moves, rocks, game.goal == "inside", game.unique, game.trap_free)


def _excuse(game: Ice, longest: int) -> str:
    demands = []
    if game.rocks != ANY:
        demands.append(f"rocks={game.rocks}")
    if game.goal == "inside":
        demands.append("goal=inside")
    demands += [f"{name}=true" for name in ("unique", "trap_free") if getattr(game, name)]
    wanted = " ".join([f"size={game.size}", f"moves={game.moves}", *demands])
    seen = f": the longest that it saw takes {longest}" if longest < game.moves else ""
    advice = "fewer moves or a larger size"
    if demands:
        advice += ", or drop a demand"
    return f"the search found no level with {wanted}{seen}. Try {advice}"


def grade(game: Ice, level: str) -> dict[str, float]:
    chart = Chart(level)
    grades: dict[str, float] = {"rocks": chart.ground.count(ROCK), "traps": chart.traps}
    if chart.goal == NEVER:
        return grades
    moves, goal = int(chart.rink.depth[chart.goal]), chart.ground.index(GOAL)
    (row, column), rows = divmod(goal, chart.columns), len(chart.ground) // chart.columns
    return {
        "difficulty": moves + _risk(chart, moves),
        "moves": moves,
        "optimal_solutions": min(chart.best_routes(), 1e308),
        "goal_on_edge": row in (0, rows - 1) or column in (0, chart.columns - 1),
        **grades,
    }


def _risk(chart: Chart, moves: int) -> float:
    """The chance, per move, that sliding at random leaves the best routes. It is under 1."""
    options = (chart.rink.lands[: chart.goal] != NOWHERE).sum(axis=1).tolist()
    log_luck = [0.0] + [-inf] * chart.stops
    for rank, _, end in chart.shortest_slides():
        low, high = sorted((log_luck[end], log_luck[rank] - log(options[rank])))
        log_luck[end] = high + log(1 + exp(low - high))
    return 1 - exp(log_luck[chart.goal] / max(moves, 1))


def canonical(game: Ice, level: str) -> str:
    return least_image(level)


def ramp(game: Ice) -> list[dict[str, int]]:
    """A pack's lengths: up to rows plus columns, which is long for a board but quick to find."""
    rows, columns = read_size(game.size)
    longest = min(rows + columns, rows * columns // 3 + 1)
    return [{"moves": n} for n in range(min(SHORTEST_IN_A_PACK, longest), longest + 1)]


def pack_title(game: Ice) -> str:
    return "Ice puzzles" if game.mode == "plain" else f"{game.mode.title()} ice puzzles"
