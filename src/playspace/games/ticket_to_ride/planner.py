"""What both scripted agents do: find paths over free routes and their own, and pay for tracks."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from playspace import Bits, Chance, array, grid, pile

from .board import GREY, LOCOMOTIVE, MOST_CITIES, MOST_TRACKS, NONE
from .cards import most_of_a_colour
from .network import link, one
from .state import DECK, Do, Move, Table

FAR = 9999
RING = 16  # More than the cost of any route.
NO_MOVE: Move = (Do.PASS, 0, 0, 0)


class Planner:
    reading: Literal["code", "paper"] = "code"  # What the authors ran, or what they describe.
    ties: Literal["steady", "fickle"] = "steady"  # Among equal paths: by the game, or by the claim.

    class Memory:
        claims_seen = NONE
        preference = pile(MOST_CITIES)  # A random order of cities, to choose among equal paths.
        ways = array(MOST_CITIES, kind=np.uint64)
        cost = grid(MOST_CITIES, MOST_CITIES, kind=np.int8)
        measured = Bits()  # The cities whose rows below are up to date.
        distance = grid(MOST_CITIES, MOST_CITIES)
        wave = grid(MOST_CITIES, MOST_CITIES, kind=np.int8)  # The order in which they were reached.
        ring = array(RING, kind=np.uint64)
        trail = pile(MOST_TRACKS)

    def prepare(self, game: Any) -> dict[str, Any]:
        return {"as_written": self.reading == "paper", "is_fickle": self.ties == "fickle"}

    def survey(self: Any, game: Any, s: Table, by_length: bool, rng: Chance) -> bool:
        """Look at the board again, if anything was claimed. Otherwise every route costs 1."""
        if self.claims_seen == s.claims:
            return False
        if self.is_fickle or not self.preference:
            self.preference.clear()
            self.preference.extend(range(len(game.neighbours)))
            rng.shuffle(self.preference)
        self.claims_seen, self.measured = s.claims, Bits()
        for city in range(len(game.neighbours)):
            self.ways[city] = Bits()
        for track in range(len(game.length)):
            mine = s.owner[track] == s.player
            if mine or game.is_open(s, track):
                a, b = game.ends[track][0], game.ends[track][1]
                cost = (0 if mine else game.length[track]) if by_length else 1
                if not self.ways[a] & one(b) or cost < self.cost[a][b]:
                    self.cost[a][b] = self.cost[b][a] = cost
                link(self.ways, a, b)
        return True

    def measure(self: Any, origin: int) -> None:
        """Find the distance to every city, nearest first (Dial's method)."""
        if self.measured & one(origin):
            return
        self.measured |= one(origin)
        for city in range(MOST_CITIES):
            self.distance[origin][city] = FAR
        for slot in range(RING):
            self.ring[slot] = Bits()
        self.ring[0] = found = one(origin)
        done, distance, wave = Bits(), 0, 0
        while found != done:
            due = self.ring[distance % RING] & ~done
            if not due:
                distance += 1
                continue
            done |= due
            wave += 1
            for city in due:
                self.distance[origin][city], self.wave[origin][city] = distance, wave
                found |= self.ways[city]
                for other in self.ways[city] & ~done:
                    self.ring[(distance + self.cost[city][other]) % RING] |= one(other)

    def trace(self: Any, game: Any, s: Table, origin: int, city: int) -> None:
        """Add to `trail` the routes still to claim on a shortest path from a measured city."""
        distance, wave = self.distance[origin], self.wave[origin]
        while city != origin:
            back = NONE
            for other in self.ways[city]:
                on_path = distance[other] + self.cost[city][other] == distance[city]
                is_preferred = back == NONE or self.preference[other] < self.preference[back]
                if on_path and wave[other] < wave[city] and is_preferred:
                    back = other
            route = game.route_between[city][back]
            if not s.builders[route] >> s.player & 1 and route not in self.trail:
                self.trail.append(route)
            city = back


def holding(s: Table, colour: int) -> int:
    """The mover's cards that suit a track of this colour, locomotives aside."""
    return most_of_a_colour(s.hand[s.player]) if colour == GREY else s.hand[s.player][colour]


def thrifty_payment(s: Table, moves: Sequence[Move]) -> Move:
    """The fewest swaps and locomotives, in the colour it holds most of. It never backs out."""
    best, hand = moves[0], s.hand[s.player]
    for move in moves:
        if move[0] == Do.DISCARD:
            if move[1] != LOCOMOTIVE and hand[move[1]] < hand[best[1]]:
                best = move
        elif move[0] == Do.PAY and move[2:] == best[2:] and hand[move[1]] > hand[best[1]]:
            best = move
    return best


def longest_claim(game: Any, moves: Sequence[Move]) -> Move:
    best, longest = NO_MOVE, 0
    for move in moves:
        if move[0] == Do.CLAIM and game.length[move[1]] > longest:
            best, longest = move, game.length[move[1]]
    return best


def draw(game: Any, s: Table, moves: Sequence[Move], card: int) -> Move:
    """That card if it can be had, or else a blind one, or else whatever is left to do."""
    drawable = game.drawable(s)
    if drawable & one(card):
        return Do.DRAW, card, 0, 0
    if drawable:
        return Do.DRAW, DECK if drawable & one(DECK) else drawable.bit_length() - 1, 0, 0
    claim = longest_claim(game, moves)
    return moves[0] if claim == NO_MOVE else claim
