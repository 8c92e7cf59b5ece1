"""The post's generator: wander over empty ice, and put down a rock wherever a slide should end.

Nothing stops a later rock, or the goal itself, from opening a shorter route.
"""

from playspace import Chance, hot, kernel

from .level import ICE, ROCK
from .request import MOST_WORK, Request, clear, count_flaws, place_goal
from .rink import NEVER, START_END, Rink, blocks, on_edge
from .rules import ANY

MOST_EXTRA_MOVES = 200  # To get off the edge. The post has no bound here, and can loop for ever.
NO_WAY = -1
CLAIMED = 0  # In `passed`: the walk has been here, so a rock would break it.


@kernel
def make_by_walking(rink: Rink, request: Request, rng: Chance) -> bool:
    rink.work = 0
    while rink.work < MOST_WORK:
        goal = wander(rink, request, rng)
        if goal != rink.ends[START_END] and not (request.inside and on_edge(rink, goal)):
            place_goal(rink, goal)
            if _add_decoys(rink, request.rocks, rng) and count_flaws(rink, request) == 0:
                return True
    return False


@kernel
def ends_on_edge(rink: Rink, request: Request, rng: Chance) -> bool:
    """One walk, with no retry."""
    return on_edge(rink, wander(rink, request, rng))


@hot
def wander(rink: Rink, request: Request, rng: Chance) -> int:
    """Walk from a new start, and return the last stop."""
    clear(rink, rng)
    for spot in range(rink.spots):
        rink.passed[spot] = NEVER
    spot, back = rink.ends[START_END], NO_WAY
    rink.passed[spot] = CLAIMED
    for move in range(request.moves + MOST_EXTRA_MOVES):
        if move >= request.moves and not (request.inside and on_edge(rink, spot)):
            break
        way = _pick_way(rink, spot, back, rng)
        spot, back = _slide(rink, spot, rink.steps[way], rng), way ^ 1
    return spot


@hot
def _pick_way(rink: Rink, spot: int, back: int, rng: Chance) -> int:
    """Any open direction, but `back` only from a dead end."""
    chosen, options = back, 0
    for way in range(4):
        if way != back and not blocks(rink, spot + rink.steps[way]):
            options += 1
            if rng.below(options) == 0:
                chosen = way
    return chosen


@hot
def _slide(rink: Rink, spot: int, step: int, rng: Chance) -> int:
    """Go a random distance, and then on until something stops the slide or a rock can."""
    room = 0
    while not blocks(rink, spot + (room + 1) * step):
        room += 1
    rink.work += 8 + room
    distance = rng.randint(1, room)
    for gone in range(1, room + 1):
        spot += step
        rink.passed[spot] = CLAIMED
        if distance <= gone < room and rink.passed[spot + step] != CLAIMED:
            rink.ground[spot + step] = ROCK
            break
    return spot


@hot
def _add_decoys(rink: Rink, rocks: int, rng: Chance) -> bool:
    """Scatter rocks off the walk until there are `rocks`, if that can be done."""
    if rocks == ANY:
        return True
    places = 0
    for spot in range(rink.spots):
        rocks -= rink.ground[spot] == ROCK
        places += _is_spare(rink, spot)
    rink.work += rink.spots
    if not 0 <= rocks <= places:
        return False
    for spot in range(rink.spots):
        if _is_spare(rink, spot):
            if rng.below(places) < rocks:
                rink.ground[spot], rocks = ROCK, rocks - 1
            places -= 1
    return True


@hot
def _is_spare(rink: Rink, spot: int) -> bool:
    return rink.ground[spot] == ICE and rink.passed[spot] != CLAIMED
