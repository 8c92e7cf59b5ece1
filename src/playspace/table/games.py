"""A game in progress. Every change is saved before anybody is shown it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from ..engine.language.moves import move_key
from ..engine.play.replay import ending_in_words, noted_since
from ..errors import InputError
from ..inputs.saved_games import Ending, Pick, Played, SavedGame, SavedMove, Undo
from ..views.clicks import clicks_for
from ..views.positions import position_of, score_of
from .course import Course, Moment, offered_among
from .editions import Edition
from .faults import guarded, reported
from .telling import telling_of

STALE = "The game has moved on since this page was drawn."


class Refused(Exception):
    """A request that cannot be met as things stand. Its message is for the player."""


class Stamp(NamedTuple):
    """It names the decision in hand, so that a request for an earlier one is known as stale."""

    game: str
    undos: int
    moves: int


class LiveGame:
    """The table's lock must be held to use it."""

    def __init__(self, edition: Edition, saved: SavedGame) -> None:
        """It raises InputError if the saved moves cannot be made by these rules."""
        self.edition, self.design, self.saved = edition, edition.design, saved
        self.people = saved.people
        self.fault = ""  # In the rules. It stops the game.
        self._views: dict[int, dict[str, Any]] = {}
        with guarded(self.design):
            self.course = Course(self.design, saved.opening.seed)
            for move in saved.moves:
                if self.course.choice_for(move) != move.choice:
                    raise InputError("the rules list their moves in another order")
                self.course.step(move.choice)
        self._go_on()

    @property
    def stamp(self) -> Stamp:
        saved = self.saved
        return Stamp(f"{saved.path.stem} {saved.opening.number}", saved.undos, len(saved.moves))

    @property
    def is_over(self) -> bool:
        return bool(self.fault) or not self.course.is_running

    @property
    def choosing(self) -> list[int]:
        """The seats that have yet to choose."""
        return [] if self.fault else [seat for seat in self.movers if seat not in self.saved.picks]

    def moment(self, seat: int) -> Moment:
        return Moment(self.saved.opening.seed, self.saved.choices, seat)

    def require_turn(self, seat: int, stamp: Stamp) -> None:
        if stamp != self.stamp:
            raise Refused(STALE)
        if seat not in self.choosing:
            raise Refused("It is not your move.")

    def pick(self, seat: int, choice: int, stand_in: str = "") -> None:
        if not 0 <= choice < len(self.names[seat]):
            raise Refused("That is not a legal move.")
        words = self.names[seat][choice]
        self.saved.add(Pick(seat=seat, choice=choice, words=words, stand_in=stand_in))
        if not self.choosing:
            self._play_picks()

    def undo_point(self, seat: int) -> int | None:
        """The moves that stay if the seat takes its last one back. Only a lone person may."""
        if self.people != [seat]:
            return None
        if seat in self.saved.picks:
            return len(self.saved.moves)
        own = [number for number, move in enumerate(self.saved.moves) if move.seat == seat]
        return max(start for start in self.saved.steps if start <= own[-1]) if own else None

    def undo(self, seat: int) -> None:
        if (kept := self.undo_point(seat)) is None:
            raise Refused("There is no move to undo. Undo is only for games against agents.")
        self.saved.add(Undo(kept=kept))
        self.fault = ""
        self._go_on()

    def stop(self, fault: str) -> None:
        self.fault = self.fault or reported(fault, self.design)

    def view(self, seat: int) -> dict[str, Any]:
        """The position as the seat sees it, and any moves that it has there."""
        if seat not in self._views:
            view = self._views[seat] = dict[str, Any](position=None, moves=[])
            with self._stopping_at_a_fault():
                view["position"] = position_of(self.design, self.course.s, seat)
                view["moves"] = self._moves(seat) if seat in self.choosing else []
        return self._views[seat]

    def earlier_position(self, seat: int, moves: int) -> dict[str, Any]:
        """After so many moves, or else after the round that the last of them is in."""
        ends = [*self.saved.steps, len(self.saved.moves)]
        choices = self.saved.choices[: min((end for end in ends if end >= moves), default=None)]
        with guarded(self.design):
            s = Course(self.design, self.saved.opening.seed).follow(choices).s
            return position_of(self.design, s, seat)

    def ending(self) -> str:
        names = [*map(self.saved.credited, range(self.design.players))]
        names = [f"{x} in seat {seat}" if names.count(x) > 1 else x for seat, x in enumerate(names)]
        return "" if self.course.is_running else ending_in_words(self.course.s, names)

    def _moves(self, seat: int) -> list[dict[str, Any]]:
        """Each once, though rules may list one for every copy of a card."""
        options, first = self.options[seat], dict[Any, int]()
        for choice, move in enumerate(options):
            first.setdefault(move_key(move), choice)
        choices = [*first.values()]
        moves, names = [options[x] for x in choices], [self.names[seat][x] for x in choices]
        clicks = clicks_for(self.design, self.course.s, seat, moves, names)
        return [
            {"choice": choice, "words": name, **click}
            for choice, name, click in zip(choices, names, clicks, strict=True)
        ]

    def _go_on(self) -> None:
        """Find who is to move after the saved moves, and play any round that is complete."""
        self._views, self.movers, self.options, self.names = {}, [], {}, {}
        with self._stopping_at_a_fault():
            self.movers = self.course.follow(self.saved.choices).movers()
            self.options = {seat: self.course.options(seat) for seat in self.movers}
            self.names = {seat: self.course.names(self.options[seat]) for seat in self.movers}
        if self.movers and not self.choosing and not self.fault:
            self._play_picks()

    def _play_picks(self) -> None:
        played = None
        with self._stopping_at_a_fault():
            played = self._played([self.saved.picks[seat] for seat in self.movers])
        try:
            if played:
                self.saved.add(played)
        except OSError as error:
            self.stop(f"cannot write {self.saved.path}: {error.strerror or error}")
        self._go_on()

    def _played(self, picks: list[Pick]) -> Played:
        course, s = self.course, self.course.s
        moves = [self.options[pick.seat][pick.choice] for pick in picks]
        tellings = [
            telling_of(course, moves, pick.seat, self.names[pick.seat], self.saved.moves)
            for pick in picks
        ]
        are_announced = all(each.is_announced for each in tellings)  # A round's notes are of all.
        made = []
        for pick, telling in zip(picks, tellings, strict=True):
            notes = s._notes.copy()
            turn = course.step(pick.choice).turn
            made.append(
                SavedMove(
                    **pick.model_dump(exclude={"event"}),
                    turn=turn,
                    offered=offered_among(self.names[pick.seat]),
                    score=score_of(self.design, s, pick.seat),
                    told=telling.told,
                    is_announced=are_announced,
                    noted=noted_since(notes, s),
                    is_hinted=pick.seat in self.saved.hinted,
                )
            )
        return Played(moves=made, ending=None if course.is_running else self._ending())

    def _ending(self) -> Ending:
        s = self.course.s
        if not all(0 <= reward <= 1 for reward in s.reward):
            raise InputError(f"rewards run from 0 to 1, not {s.reward}")
        scores = [score_of(self.design, s, seat) for seat in range(self.design.players)]
        return Ending(rewards=[*map(float, s.reward)] if s.over else None, scores=scores)

    @contextmanager
    def _stopping_at_a_fault(self) -> Iterator[None]:
        try:
            with guarded(self.design):
                yield
        except InputError as fault:
            self.stop(str(fault))
