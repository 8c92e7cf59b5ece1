"""One table: the people at it, the game that is on it, and a thread that moves for its agents."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from ..engine.loading.blame import blaming
from ..errors import InputError
from ..inputs.saved_games import UNNAMED, Comment, Hinted, Renamed, SavedGame
from .games import STALE, LiveGame, Refused, Stamp
from .house import ME, House
from .opponents.bench import Progress
from .opponents.bench_process import BenchProcess
from .opponents.reviews import Review, crossroads_of, reviewing

RETRY_SECONDS = 0.2  # For an agent that is nearly ready.
RUN_SECONDS = 0.4


@dataclass(frozen=True)
class Hint:
    stamp: Stamp
    choice: int
    move: str
    chance: float
    adviser: str


class Table:
    """People are known by their places in the line-up, since seats change from game to game.

    `changed` is its lock. It is never held while an agent thinks.
    """

    def __init__(self, house: House, key: str, first_person: int, last: SavedGame | None) -> None:
        self.house, self.key, self.changed = house, key, threading.Condition()
        self.hints: dict[int, Hint] = {}  # By seat.
        self.reviews: dict[tuple[Stamp, int], Review] = {}  # By the game's stamp, and the seat.
        self.ready: set[int] = set()  # The seats that have asked for the next game.
        self.notice = ""
        if last and (game := house.resume(last)):
            self.game = game
            if game.edition is not house.edition:
                self.notice = (
                    "This game keeps the rules that it began with. The next has your edits."
                )
        elif last:
            self.game = self._deal_after(last)
        else:
            people = iter(range(first_person, first_person + len(house.line_up)))
            names = [f"{UNNAMED} {next(people)}" if name == ME else name for name in house.line_up]
            self.game = house.deal(key, 0, names)
        house.listeners.append(self._wake)
        threading.Thread(target=self._serve_agents, daemon=True).start()

    @property
    def bench(self) -> BenchProcess:
        return self.house.benches[self.game.edition.key]

    @property
    def progress(self) -> Progress:
        return self.house.progress[self.game.edition.key]

    def seat_of(self, entrant: int) -> int:
        return [player.entrant for player in self.game.saved.players].index(entrant)

    def move(self, entrant: int, stamp: Stamp, choice: int) -> None:
        with self._changing(entrant) as seat:
            self.game.require_turn(seat, stamp)
            self.game.pick(seat, choice)
            self.ready.discard(seat)

    def undo(self, entrant: int, stamp: Stamp) -> None:
        """An agent may have answered since the page was drawn, and that is undone too."""
        with self._changing(entrant) as seat:
            if (stamp.game, stamp.undos) != (self.game.stamp.game, self.game.stamp.undos):
                raise Refused(STALE)
            self.game.undo(seat)

    def hint(self, entrant: int, stamp: Stamp) -> None:
        with self.changed:
            seat, game, bench = self.seat_of(entrant), self.game, self.bench
            game.require_turn(seat, stamp)
            moment, progress = game.moment(seat), self.progress
        if not progress.adviser or not (found := bench.appraise(moment, [])):
            why = "is still being prepared" if progress.doing else "cannot play this game"
            raise Refused(f"The expert {why}.")
        with self._changing(entrant):
            self.game.require_turn(seat, stamp)
            game.saved.add(Hinted(seat=seat))
            best, chance = str(game.names[seat][found.best]), found.chances[found.best]
            self.hints[seat] = Hint(stamp, found.best, best, chance, progress.adviser)

    def comment(self, entrant: int, stamp: Stamp, move: int, text: str) -> None:
        with self._changing(entrant) as seat:
            self._require_game(stamp)
            if move > len(self.game.saved.moves):
                raise Refused("There is no such move.")
            self.game.saved.add(Comment(seat=seat, move=move, text=text))

    def rename(self, entrant: int, name: str) -> None:
        with self._changing(entrant) as seat:
            others = [x.name.casefold() for x in self.game.saved.players if x.entrant != entrant]
            if name.casefold() in others:
                raise Refused("Another player has that name.")
            self.game.saved.add(Renamed(seat=seat, name=name))

    def next_game(self, entrant: int, stamp: Stamp) -> None:
        """It starts once all the people have asked, so that none loses a review to another."""
        with self._changing(entrant) as seat:
            self._require_game(stamp)
            self.ready.add(seat)
            if self.ready < {*self.game.people}:
                return
            last, self.ready = self.game, set()
            try:
                self.game = self._deal_after(last.saved)
            except InputError as fault:
                self.notice = f"The next game cannot start: {fault}"
                return
            is_edited = self.game.edition.key != last.edition.key
            self.notice = "This game has the rules as they were edited." if is_edited else ""
            self.hints, self.reviews = {}, {}
            self.house.clear_away(last)

    def earlier_position(self, entrant: int, moves: int) -> dict[str, Any]:
        with self.changed:
            return self.game.earlier_position(self.seat_of(entrant), moves)

    def let_agents_move(self) -> None:
        """Wait a moment for a run of their moves to end, so that it is drawn once."""
        self.changed.wait_for(lambda: not self._agents_to_move(), RUN_SECONDS)

    def _require_game(self, stamp: Stamp) -> None:
        if stamp.game != self.game.stamp.game:
            raise Refused("Another game has begun since this page was drawn.")

    def _deal_after(self, last: SavedGame) -> LiveGame:
        names = [player.name for player in sorted(last.players, key=lambda x: x.entrant)]
        return self.house.deal(self.key, last.opening.number + 1, names)

    @contextmanager
    def _changing(self, entrant: int) -> Iterator[int]:
        with self.changed:
            yield self.seat_of(entrant)
            self.changed.notify_all()

    def _wake(self) -> None:
        with self.changed:
            self.changed.notify_all()

    def _serve_agents(self) -> None:
        while True:
            with self.changed:
                self.changed.wait_for(lambda: self._agents_to_move() or self._seats_to_review())
                game, bench, stamp = self.game, self.bench, self.game.stamp
                movers, reviewed = self._agents_to_move(), self._seats_to_review()
            try:
                with blaming():
                    if movers:
                        self._move_for(movers[0], game, bench, stamp)
                    else:
                        self._review_for(reviewed[0], game, bench, stamp)
            except InputError as fault:
                with self.changed:
                    if movers and self.game.stamp == stamp:
                        game.stop(str(fault))
                    elif not movers:
                        self.reviews[stamp, reviewed[0]] = Review("", 0, fault=str(fault))
                    self.changed.notify_all()

    def _agents_to_move(self) -> list[int]:
        return [seat for seat in self.game.choosing if seat not in self.game.people]

    def _seats_to_review(self) -> list[int]:
        game = self.game
        if game.fault or not game.saved.ending or not self.progress.adviser:
            return []
        return [seat for seat in game.people if (game.stamp, seat) not in self.reviews]

    def _move_for(self, seat: int, game: LiveGame, bench: BenchProcess, stamp: Stamp) -> None:
        with self.changed:
            moment, name = game.moment(seat), game.saved.players[seat].name
        choice = bench.choose(name, moment)
        with self.changed:
            if not choice:
                self.changed.wait(RETRY_SECONDS)
            elif self.game.stamp == stamp and seat in game.choosing:
                game.pick(seat, choice.choice, choice.stand_in)
                self.changed.notify_all()

    def _review_for(self, seat: int, game: LiveGame, bench: BenchProcess, stamp: Stamp) -> None:
        with self.changed:
            decisions, adviser = (
                crossroads_of(game.design, game.saved, [seat]),
                self.progress.adviser,
            )
        for review in reviewing(decisions, adviser, bench.appraise):
            with self.changed:
                if self.game.stamp != stamp:
                    return
                self.reviews[stamp, seat] = review
                self.changed.notify_all()
