"""What a generator is asked for, and the steps that both generators take."""

from typing import NamedTuple

from playspace import Chance, hot

from .level import GOAL, ICE
from .rink import GOAL_END, START_END, WALL, Rink, count_traps, survey

MOST_WORK = 250_000_000  # Steps of search for one level: a second or two.


class Request(NamedTuple):
    moves: int
    rocks: int  # Or ANY.
    inside: bool
    unique: bool
    trap_free: bool


@hot
def clear(rink: Rink, rng: Chance) -> None:
    """Empty the rink, and put the start anywhere."""
    for spot in range(rink.spots):
        if rink.ground[spot] != WALL:
            rink.ground[spot] = ICE
    rink.work += rink.spots
    rink.ends[START_END] = 0
    rink.ends[START_END] = free_spot(rink, rng)


@hot
def free_spot(rink: Rink, rng: Chance) -> int:
    """Any ice but the start. There must be some."""
    while True:
        spot = rng.below(rink.spots)
        rink.work += 1
        if rink.ground[spot] == ICE and spot != rink.ends[START_END]:
            return spot


@hot
def place_goal(rink: Rink, spot: int) -> None:
    rink.ground[spot], rink.ends[GOAL_END] = GOAL, spot


@hot
def count_flaws(rink: Rink, request: Request) -> int:
    """The spare best routes and the traps, where the request forbids them."""
    if not request.unique and not request.trap_free:
        return 0
    survey(rink, rink.spots)
    spare_routes = rink.passes[rink.ends[GOAL_END]] - 1 if request.unique else 0
    return min(spare_routes, rink.spots) + (count_traps(rink) if request.trap_free else 0)
