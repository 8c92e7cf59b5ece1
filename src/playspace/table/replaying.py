"""Go through a saved game with everything face up, by the rules as they are now."""

from collections.abc import Iterator

from ..engine.design import Design
from ..engine.play.replay import Frame, Narrator
from ..errors import InputError, located
from ..inputs.saved_games import Pick, SavedGame, SavedMove
from .course import Course
from .faults import guarded


def frames_of(design: Design, saved: SavedGame) -> Iterator[Frame]:
    """A move that was picked but never finished is tried too, so its fault shows again."""
    if len(saved.players) != design.players:
        raise InputError(f"{saved.path} has {len(saved.players)} players, not {design.players}")
    narrator = Narrator(design, [player.name for player in saved.players])
    with located(str(saved.path)):
        with guarded(design):
            course = Course(design, saved.opening.seed)
            frame = narrator.frame(None, course.s)
        yield frame
        for move in saved.moves:
            yield _frame_after(move, course, narrator)
        with guarded(design):
            movers = [seat for seat in course.movers() if course.options(seat)]
        for seat in movers if {*movers} == {*saved.picks} else ():
            yield _frame_after(saved.picks[seat], course, narrator)


def _frame_after(move: SavedMove | Pick, course: Course, narrator: Narrator) -> Frame:
    with guarded(course.design):
        return narrator.frame(course.step(course.choice_for(move)), course.s)
