"""The exact solver: the fewest moves, the number of best routes, and the traps."""

from collections.abc import Iterator

import numpy as np

from playspace import Attempt, Chance, Step, kernel

from .level import FLOOR, GOAL, LETTERS, ROCK, WORDS, read_level, write_level
from .rink import (
    GOAL_END,
    MANY,
    NEVER,
    NOWHERE,
    Rink,
    cell_at,
    cells_of,
    count_traps,
    rink_for,
    spot_at,
    survey,
)
from .rules import Ice

FACTS = ("moves", "optimal_solutions", "traps")
UNLIMITED = 10**15  # As a budget.


class Chart:
    """A surveyed level. It lasts until this thread next uses a rink of that size."""

    def __init__(self, level: str, budget: int = UNLIMITED) -> None:
        self.columns, self.ground, skater = read_level(level)
        self.rink = rink = rink_for(len(self.ground) // self.columns, self.columns)
        cells_of(rink)[:] = np.reshape(self.ground, (-1, self.columns))
        rink.ends[:] = spot_at(rink, skater), spot_at(rink, self.ground.index(GOAL))
        self.is_complete, self.stops, self.traps = _chart(rink, budget)
        self.goal = int(rink.rank[rink.ends[GOAL_END]])  # As a rank, or NEVER.

    def shortest_slides(self) -> Iterator[tuple[int, int, int]]:
        """Each slide that ends one move farther from the start, as (from, direction, to)."""
        depth = self.rink.depth[: self.stops].tolist()
        for rank, ends in enumerate(self.rink.lands[: self.goal].tolist()):
            for way, end in enumerate(ends):
                if end != NOWHERE and depth[end] == depth[rank] + 1:
                    yield rank, way, end

    def route(self) -> list[tuple[int, int, int]]:
        last_slide = {slide[2]: slide for slide in reversed([*self.shortest_slides()])}
        route, rank = [], self.goal
        while rank:
            route.append(last_slide[rank])
            rank = last_slide[rank][0]
        return route[::-1]

    def best_routes(self) -> int:
        if (count := int(self.rink.routes[self.goal])) < MANY:
            return count
        routes = [1] + [0] * self.stops  # Python's integers have no limit.
        for rank, _, end in self.shortest_slides():
            routes[end] += routes[rank]
        return routes[self.goal]

    def cell(self, rank: int) -> int:
        return cell_at(self.rink, self.rink.stops[rank])


def exact(game: Ice, level: str, budget: int, rng: Chance) -> Attempt:
    """A node is a cell where the skater can come to rest."""
    chart = Chart(level, budget)
    if not chart.is_complete:
        return Attempt("unknown", None, budget, dict.fromkeys(FACTS))
    if chart.goal == NEVER:
        facts = zip(FACTS, (None, 0, chart.traps), strict=True)
        return Attempt("unsolvable", None, chart.stops, dict(facts))
    route = "".join(LETTERS[way] for _, way, _ in chart.route())
    facts = zip(FACTS, (len(route), chart.best_routes(), chart.traps), strict=True)
    return Attempt("solved", route, chart.stops, dict(facts))


SOLVERS = {"exact": exact}


def explain(game: Ice, level: str) -> Iterator[Step]:
    chart = Chart(level)
    if chart.goal == NEVER:
        stops = [*map(chart.cell, range(chart.stops))]
        reason = f"No slide from any cell where the skater can stop ({len(stops)}) enters the goal."
        yield Step(reason, level, stops)
        return
    route, columns = chart.route(), chart.columns
    for left, (rank, way, end) in zip(reversed(range(len(route))), route, strict=True):
        start, stop, step = chart.cell(rank), chart.cell(end), (-columns, columns, -1, 1)[way]
        place = f"row {stop // columns + 1}, column {stop % columns + 1}"
        reason = f"Slide {WORDS[way]} to the goal."
        if left:
            reason = f"Slide {WORDS[way]} to {place}, where {_obstacle(chart, end, way)} stops you."
            reason += f" The goal is {left} {'move' if left == 1 else 'moves'} from there."
        position = write_level(columns, chart.ground, stop)
        yield Step(reason, position, range(start, stop + step, step))


def _obstacle(chart: Chart, rank: int, way: int) -> str:
    ground, spot = chart.rink.ground, chart.rink.stops[rank]
    if ground[spot] == FLOOR:
        return "the floor"
    return "a rock" if ground[spot + chart.rink.steps[way]] == ROCK else "the edge"


@kernel
def _chart(rink: Rink, budget: int) -> tuple[bool, int, int]:
    is_complete = survey(rink, budget)
    return is_complete, rink.reached, count_traps(rink) if is_complete else 0
