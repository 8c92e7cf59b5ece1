"""A level for compiled code, and the breadth-first survey that the solver and generators share.

A rink holds a level's text as it is written, with a wall after each row, and a row of walls above
and below. So no slide needs a bounds check, and a `spot` is a place in that text, not a cell.
"""

from dataclasses import dataclass

import numpy as np

from playspace import Workspace, hot, per_thread

from .level import GOAL, ICE, ROCK

WALL = ord("/")
NEVER = NOWHERE = -1
MANY = 2**60  # Counts of routes stop here, so that adding them cannot overflow.


@dataclass
class Rink(Workspace):
    ground: np.ndarray
    steps: np.ndarray  # By direction: what a step adds to a spot.
    ends: np.ndarray  # The start and the goal, where Python can see them.
    stops: np.ndarray  # The spots where a skater can come to rest, nearest first.
    rank: np.ndarray  # By spot: its place in `stops`, or NEVER.
    depth: np.ndarray  # By rank: the fewest moves to rest there,
    routes: np.ndarray  # how many routes are that short,
    lands: np.ndarray  # and, by direction, the rank where a slide ends, or NOWHERE.
    passed: np.ndarray  # By spot: the fewest moves to enter it, which a goal there would take,
    passes: np.ndarray  # and how many routes do so.
    inward: np.ndarray  # By rank: the first of the slides that end there, as 4 * rank + direction.
    next_inward: np.ndarray
    safe: np.ndarray  # For each stop that leads to the goal: its `inward`.
    spots: int = 0
    reached: int = 0  # The length of `stops`.
    farthest: int = 0  # The most in `passed`.
    work: int = 0  # Steps taken, which bounds a generator's search.


START_END, GOAL_END = range(2)


def rink_for(rows: int, columns: int) -> Rink:
    """This thread's working space, as empty ice of that size."""
    rink = _workspace(rows, columns)
    rink.ground[:] = WALL
    cells_of(rink)[:] = ICE
    return rink


def cells_of(rink: Rink) -> np.ndarray:
    """The ground without its walls, by row and column."""
    return rink.ground.reshape(-1, rink.steps[1])[1:-1, :-1]


def cell_at(rink: Rink, spot: int) -> int:
    row, column = divmod(int(spot), width := int(rink.steps[1]))
    return (row - 1) * (width - 1) + column


def spot_at(rink: Rink, cell: int) -> int:
    row, column = divmod(cell, (width := int(rink.steps[1])) - 1)
    return (row + 1) * width + column


@per_thread
def _workspace(rows: int, columns: int) -> Rink:
    spots = (rows + 2) * (columns + 1)
    return Rink(
        ground=np.zeros(spots, np.uint8),
        steps=np.array([-columns - 1, columns + 1, -1, 1]),
        ends=np.zeros(2, np.int64),
        stops=np.zeros(spots, np.int32),
        rank=np.zeros(spots, np.int32),
        depth=np.zeros(spots, np.int32),
        routes=np.zeros(spots, np.int64),
        lands=np.zeros((spots, 4), np.int32),
        passed=np.zeros(spots, np.int32),
        passes=np.zeros(spots, np.int64),
        inward=np.zeros(spots, np.int32),
        next_inward=np.zeros(4 * spots, np.int32),
        safe=np.zeros(spots, np.int32),
        spots=spots,
    )


@hot
def blocks(rink: Rink, spot: int) -> bool:
    return rink.ground[spot] == ROCK or rink.ground[spot] == WALL


@hot
def on_edge(rink: Rink, spot: int) -> bool:
    for step in rink.steps:
        if rink.ground[spot + step] == WALL:
            return True
    return False


@hot
def survey(rink: Rink, budget: int) -> bool:
    """Find every stop and every shortest route, unless there are more stops than `budget`."""
    for spot in range(rink.spots):
        rink.rank[spot] = rink.passed[spot] = NEVER
    start, rank = rink.ends[START_END], 0
    rink.stops[0], rink.rank[start], rink.depth[0], rink.routes[0] = start, 0, 0, 1
    rink.passed[start], rink.passes[start], rink.reached, rink.farthest = 0, 1, 1, 0
    while rank < min(rink.reached, budget):
        for way in range(4):
            rink.lands[rank][way] = _follow(rink, rank, rink.steps[way])
        rank += 1
    rink.work += rink.reached + rink.spots // 64
    return rank == rink.reached


@hot
def _follow(rink: Rink, rank: int, step: int) -> int:
    """Slide from a stop, and count its routes in all that the slide enters."""
    spot, depth, routes = rink.stops[rank] + 0, rink.depth[rank] + 1, rink.routes[rank]
    if rink.ground[spot] == GOAL or blocks(rink, spot + step):
        return NOWHERE
    while True:
        spot += step
        rink.work += 1
        if rink.passed[spot] == NEVER:
            rink.passed[spot], rink.passes[spot], rink.farthest = depth, routes, depth
        elif rink.passed[spot] == depth:
            rink.passes[spot] = min(MANY, rink.passes[spot] + routes)
        if rink.ground[spot] != ICE or blocks(rink, spot + step):
            break
    if rink.rank[spot] == NEVER:
        end = rink.rank[spot] = rink.reached
        rink.stops[end], rink.depth[end], rink.routes[end] = spot, depth, 0
        rink.reached += 1
    end = rink.rank[spot]
    if rink.depth[end] == depth:
        rink.routes[end] = min(MANY, rink.routes[end] + routes)
    return end


@hot
def count_traps(rink: Rink) -> int:
    """After a survey: the stops from which the goal cannot be reached."""
    goal = rink.rank[rink.ends[GOAL_END]]
    if goal == NEVER:
        return rink.reached
    for rank in range(rink.reached):
        rink.inward[rank] = NOWHERE
    for slide in range(4 * rink.reached):
        end = rink.lands[slide // 4][slide % 4]
        if end != NOWHERE:
            rink.next_inward[slide], rink.inward[end] = rink.inward[end], slide
    # Walk back from the goal. A stop's list is taken from it as it joins, which marks it as safe.
    taken = NOWHERE - 1
    rink.safe[0], rink.inward[goal] = rink.inward[goal], taken
    safe, done = 1, 0
    while done < safe:
        slide = rink.safe[done]
        while slide != NOWHERE:
            if rink.inward[slide // 4] != taken:
                rink.safe[safe], rink.inward[slide // 4] = rink.inward[slide // 4], taken
                safe += 1
            slide = rink.next_inward[slide]
        done += 1
    return rink.reached - safe
