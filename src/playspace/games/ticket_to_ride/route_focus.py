"""The Route Focus Agent completes its first tickets, and never draws more."""

from collections.abc import Sequence
from typing import Any

from playspace import Chance, agent, array

from .board import GREY, LOCOMOTIVE, MOST_TRACKS, NONE, ROUTE_POINTS
from .network import is_joined, lay_out
from .planner import FAR, NO_MOVE, Planner, draw, holding, thrifty_payment
from .state import DECK, Do, Move, Phase, Table


@agent
class Rfa(Planner):
    class Memory(Planner.Memory):
        stakes = array(MOST_TRACKS)  # By route: the points of the best ticket that needs it.
        priority = array(MOST_TRACKS)  # By track. It is 0 outside the queue.
        top = NONE

    def choose(self: Any, game: Any, s: Table, moves: Sequence[Move], rng: Chance) -> Move:
        if s.phase == Phase.KEEPING:
            # The authors' code keeps a long ticket and all but one of the others.
            leaves_one = game.is_long[s.offer[0]] and not self.as_written
            most = (1 << len(s.offer) - leaves_one) - 1
            return (Do.KEEP, most, 0, 0) if (Do.KEEP, most, 0, 0) in moves else moves[-1]
        if s.phase > Phase.KEEPING:
            return thrifty_payment(s, moves)
        if self.survey(game, s, self.as_written, rng):
            self.find_paths(game, s)
            self.queue(game, s)
        claim = self.first_affordable(game, s, moves)
        return draw(game, s, moves, self.wanted(game, s)) if claim == NO_MOVE else claim

    def find_paths(self: Any, game: Any, s: Table) -> None:
        for route in range(MOST_TRACKS):
            self.stakes[route] = NONE
        lay_out(game, s, s.player)
        for ticket in s.tickets[s.player]:
            if is_joined(game, ticket):
                continue
            a, b = game.destinations[ticket][0], game.destinations[ticket][1]
            self.measure(a)
            if self.distance[a][b] < FAR:
                self.trail.clear()
                self.trace(game, s, a, b)
                for route in self.trail:
                    self.stakes[route] = max(self.stakes[route], game.worth[ticket])

    def queue(self: Any, game: Any, s: Table) -> None:
        """The routes of its tickets, or if there are none, all that are free."""
        longest = s.trains[s.player] - (0 if self.as_written else 1)
        self.top = NONE
        for any_route in (False, True):
            for track in range(len(game.length)):
                length, stake = game.length[track], self.stakes[game.route[track]]
                if (stake == NONE and not any_route) or length > longest:
                    self.priority[track] = 0
                elif not any_route:
                    self.enqueue(game, s, track, ROUTE_POINTS[length] + 2 * stake)
                else:  # The authors' code takes the shortest first.
                    self.enqueue(game, s, track, length if self.as_written else FAR - length)
            if self.top != NONE:
                return

    def enqueue(self: Any, game: Any, s: Table, track: int, priority: int) -> None:
        self.priority[track] = priority = priority if game.is_open(s, track) else 0
        if priority > (0 if self.top == NONE else self.priority[self.top]):
            self.top = track

    def first_affordable(self: Any, game: Any, s: Table, moves: Sequence[Move]) -> Move:
        """Ties go by the board's order, and within a double by the colour it holds most of."""
        best, highest = NO_MOVE, (0, 0, 0)
        for move in moves:
            track = move[1]
            if move[0] == Do.CLAIM and self.priority[track] > 0:
                rank = (self.priority[track], -game.route[track], holding(s, game.colour[track]))
                if rank > highest:
                    best, highest = move, rank
        return best

    def wanted(self: Any, game: Any, s: Table) -> int:
        if not self.as_written or self.top == NONE:
            return DECK
        colour = game.colour[self.top]
        if colour != GREY:
            return colour
        for colour in range(LOCOMOTIVE):
            if s.hand[s.player][colour] == holding(s, GREY):
                return colour
        return DECK
