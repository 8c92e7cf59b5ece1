"""Claim routes until they join the two cities on your ticket. Its agent plans shortest paths."""

import numpy as np

from playspace import agent, array, game, per_player, pile, private, scratch, secret

MOST_ROUTES, TICKETS, FREE, FAR = 800, 20, -1, 10**6


@game
class Routes:
    side: int = 8  # The cities form a square.

    class State:
        owner = array(MOST_ROUTES, FREE, np.int8)
        unused = secret(pile(TICKETS), pool="tickets")
        ticket = private(per_player(pile(1)), pool="tickets")

    def prepare(self):
        rng, cities = np.random.default_rng(0), self.side**2
        ends = [(a, a + 1) for a in range(cities) if (a + 1) % self.side]
        ends += [(a, a + self.side) for a in range(cities - self.side)]
        exits = np.full((cities, 4), -1)
        for route, pair in enumerate(ends):
            for city in pair:
                exits[city, exits[city].argmin()] = route
        return {
            "ends": ends,
            "exits": exits,
            "length": rng.integers(1, 7, len(ends)),
            "tickets": [rng.choice(cities, 2, replace=False) for _ in range(TICKETS)],
            "cost": scratch(array(cities, kind=np.int64)),
            "via": scratch(array(cities, kind=np.int64)),
            "frontier": scratch(pile(cities, np.int64)),
        }

    def start(self, s, rng):
        s.unused.extend(range(TICKETS))
        rng.shuffle(s.unused)
        for ticket in s.ticket:
            ticket.append(s.unused.pop())

    def legal(self, s):
        for route in range(len(self.ends)):
            if s.owner[route] == FREE:
                yield route

    def play(self, s, route, rng):
        s.owner[route] = s.player
        if self.shortest(s, 0) == 0:
            s.win(s.player)
        elif s.turn == len(self.ends):
            s.tie()
        s.next_player()

    def shortest(self, s, limit):
        """Dijkstra: the length left to claim for the player's ticket, or FAR if above `limit`."""
        cost, frontier, ticket = self.cost, self.frontier, self.tickets[s.ticket[s.player][0]]
        for city in range(len(cost)):
            cost[city] = FAR
        cost[ticket[0]] = 0
        frontier.clear()
        frontier.append(ticket[0])
        while frontier:
            near = 0
            for i in range(1, len(frontier)):
                if cost[frontier[i]] < cost[frontier[near]]:
                    near = i
            city, frontier[near] = frontier[near], frontier[-1]
            frontier.pop()
            if city == ticket[1]:
                return cost[city]
            for route in self.exits[city]:
                if route >= 0 and (s.owner[route] == FREE or s.owner[route] == s.player):
                    other = self.ends[route][0] + self.ends[route][1] - city
                    total = cost[city] + (self.length[route] if s.owner[route] == FREE else 0)
                    if total < cost[other] and total <= limit:
                        if cost[other] == FAR:
                            frontier.append(other)
                        cost[other], self.via[other] = total, route
        return FAR


@agent
class Planner:
    """Follows its plan, and makes a new one only when a rival has cut it."""

    class Memory:
        plan = pile(MOST_ROUTES)

    def choose(self, game, s, moves, rng):
        if not self.plan or any(s.owner[route] != FREE for route in self.plan):
            self.plan = []
            if game.shortest(s, FAR) == FAR:
                return rng.choice(list(game.legal(s)))
            home, city = game.tickets[s.ticket[s.player][0]]
            while city != home:
                route = game.via[city]
                if s.owner[route] == FREE:
                    self.plan.append(route)
                city = sum(game.ends[route]) - city
        return self.plan.pop()
