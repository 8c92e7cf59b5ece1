"""After a game: a seat's chance of winning at each decision, and the moves that cost most."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from ...engine.design import Design
from ...engine.language.moves import Action, is_forced
from ...inputs.saved_games import SavedGame
from ..course import Course, Moment
from ..faults import guarded
from .minds import Appraisal

SUSPECTS, MOST_MARKED = 6, 3
SECOND_EFFORT = 4  # Of the fresh look at each suspect.
LEAST_COST = 0.02  # That is marked.
Appraise = Callable[[Moment, list[int], float], Appraisal | None]


@dataclass(frozen=True)
class Crossroads:
    """A decision with more than one way to go."""

    number: int  # Of its move, from 1.
    moment: Moment
    choice: int
    names: list[Action]  # Of the legal moves.


@dataclass(frozen=True)
class Point:
    number: int
    made: str
    best: str  # The expert's move.
    before: float  # The chance of winning with that move,
    after: float  # and with the one that was made.
    is_marked: bool = False


@dataclass
class Review:
    adviser: str
    total: int  # Decisions.
    points: list[Point] = field(default_factory=list)
    is_done: bool = False
    fault: str = ""  # That stopped it.


def crossroads_of(design: Design, saved: SavedGame, seats: list[int]) -> list[Crossroads]:
    found, ends = [], [*saved.steps[1:], len(saved.moves)]
    with guarded(design):
        course = Course(design, saved.opening.seed)
        for start, end in zip(saved.steps, ends, strict=False):
            for number, move in enumerate(saved.moves[start:end], start + 1):
                options = design.rules._offer(course.s)
                choice, moment = course.choice_for(move), course.choices[:start]
                if move.seat in seats and not is_forced(options):
                    at = Moment(course.seed, moment, move.seat)
                    found.append(Crossroads(number, at, choice, course.names(options)))
                course.step(choice)
    return found


def reviewing(decisions: list[Crossroads], adviser: str, appraise: Appraise) -> Iterator[Review]:
    """The review as it grows. The costliest of many moves are unlucky, so they are judged again."""

    def point(at: Crossroads, effort: float) -> Point:
        found = appraise(at.moment, [at.choice], effort)
        assert found, "there is an adviser"
        made, best = str(at.names[at.choice]), str(at.names[found.best])
        return Point(at.number, made, best, found.chances[found.best], found.chances[at.choice])

    points: list[Point] = []
    for each in decisions:
        yield Review(adviser, len(decisions), [*points])
        points.append(point(each, 1))
    suspects = _costliest(points, range(len(points)))[:SUSPECTS]
    for place in suspects:
        points[place] = point(decisions[place], SECOND_EFFORT)
    for place in _costliest(points, suspects)[:MOST_MARKED]:
        points[place] = replace(points[place], is_marked=True)
    yield Review(adviser, len(decisions), points, is_done=True)


def _costliest(points: list[Point], among: range | list[int]) -> list[int]:
    costs = {place: points[place].before - points[place].after for place in among}
    return sorted((x for x in costs if costs[x] >= LEAST_COST), key=lambda x: -costs[x])
