"""The generator that the post proposes: pathfinding decides which rocks are kept.

One survey tells how many moves a goal in any cell would take. Rocks and the start are moved one at
a time, and a change is kept if the farthest cell gets no nearer. Once some cell takes exactly the
moves asked for, the goal goes there, so no shortcut can exist. Forbidden traps and spare routes
are then worn down in the same way.
"""

import numpy as np

from playspace import Chance, hot, kernel

from .level import ICE, ROCK
from .request import MOST_WORK, Request, clear, count_flaws, free_spot, place_goal
from .rink import NOWHERE, START_END, Rink, on_edge, survey
from .rules import ANY

MOVE_COST = 4  # A missing move is as bad as this many flaws.
SETBACK_ODDS = 3  # Against keeping a change, for each unit of cost that it adds.
FIRST_PATIENCE = 2000  # Changes before starting afresh. It grows by a quarter each time.


@kernel
def make_by_pathfinding(
    rink: Rink, rocks: np.ndarray, request: Request, rng: Chance
) -> tuple[bool, int]:
    """Whether it made a level, and the longest that it saw. `rocks` has room for every cell."""
    rink.work, patience, longest = 0, FIRST_PATIENCE, 0
    while rink.work < MOST_WORK:
        count = _rock_count(len(rocks), request, rng)
        clear(rink, rng)
        for rock in range(count):
            rocks[rock] = free_spot(rink, rng)
            rink.ground[rocks[rock]] = ROCK
        cost, changes = MOVE_COST * (request.moves + 1), 0
        while changes < patience and rink.work < MOST_WORK:
            rock, spot = rng.below(count + 1), free_spot(rink, rng)
            old_spot = _move(rink, rocks, rock if rock < count else NOWHERE, spot)
            new_cost, reach = _judge(rink, request, rng)
            longest, changes = max(longest, reach), changes + 1
            if new_cost == 0:
                return True, longest
            if _accepts(new_cost - cost, rng):
                cost = new_cost
            else:
                _move(rink, rocks, rock if rock < count else NOWHERE, old_spot)
        patience += patience // 4
    return False, longest


@hot
def _rock_count(cells: int, request: Request, rng: Chance) -> int:
    """By default a tenth of the cells or so, and more for a long route."""
    if request.rocks != ANY:
        return request.rocks
    usual = max(cells // 10, min(2 * request.moves // 3, cells // 5))
    return min(rng.randint(usual - usual // 4, usual + usual // 4 + 1), cells - 2)


@hot
def _move(rink: Rink, rocks: np.ndarray, rock: int, spot: int) -> int:
    """Move a rock, or with NOWHERE the start. Return where it was."""
    if rock == NOWHERE:
        old_spot, rink.ends[START_END] = rink.ends[START_END], spot
    else:
        old_spot, rocks[rock] = rocks[rock], spot
        rink.ground[old_spot], rink.ground[spot] = ICE, ROCK
    return old_spot


@hot
def _judge(rink: Rink, request: Request, rng: Chance) -> tuple[int, int]:
    """How far the rink is from what was asked for, and its farthest cell. At 0 it has its goal."""
    survey(rink, rink.spots)
    reach = rink.farthest
    if reach < request.moves:
        return MOVE_COST * (request.moves - reach + 1), reach
    goal = _pick_goal(rink, request, rng)
    if goal == NOWHERE:
        return MOVE_COST, reach
    place_goal(rink, goal)
    flaws = count_flaws(rink, request)
    if flaws:
        rink.ground[goal] = ICE
    return flaws, reach


@hot
def _pick_goal(rink: Rink, request: Request, rng: Chance) -> int:
    """A cell at the right distance: with one route if that is asked, and off the edge if it can."""
    goal, best, ties = NOWHERE, 0, 0
    for spot in range(rink.spots):
        if rink.passed[spot] == request.moves and not (request.inside and on_edge(rink, spot)):
            merit = 2 * (request.unique and rink.passes[spot] == 1) + (not on_edge(rink, spot))
            if merit > best:
                best, ties = merit, 0
            if merit == best:
                ties += 1
                if rng.below(ties) == 0:
                    goal = spot
    rink.work += rink.spots // 4
    return goal


@hot
def _accepts(added_cost: int, rng: Chance) -> bool:
    for _ in range(added_cost):
        if rng.below(SETBACK_ODDS) != 0:
            return False
    return True
