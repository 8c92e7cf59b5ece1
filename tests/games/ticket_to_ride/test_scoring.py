import json
import random
from itertools import combinations
from pathlib import Path

import pytest
from matches import finals, match
from tabletop import Tabletop

from playspace.games.ticket_to_ride.longest import longest_path
from playspace.games.ticket_to_ride.network import lay_out

CASES = json.loads(Path(__file__).with_name("longest_paths.json").read_text())


def longest(table, player=0):
    lay_out(table.rules, table.s, player)
    return longest_path(table.rules)


def plain_longest(tracks, city):
    onward = (
        t.length + plain_longest(tracks - {t}, t.a + t.b - city) for t in tracks if city in t[:2]
    )
    return max(onward, default=0)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_longest_paths(case):
    table = Tabletop(trains=100)
    for a, b, _ in case["routes"]:
        table.own(0, a, b)
    assert 100 - table.s.trains[0] == case["trains_used"]
    assert longest(table) == case["longest_path"]


def test_the_longest_path_includes_its_first_route():
    line = "Calgary,Seattle,Portland,San Francisco,Los Angeles,El Paso,Houston,New Orleans,Atlanta,"
    line += "Nashville,Saint Louis,Chicago,Pittsburgh,New York"
    assert longest(Tabletop().own(0, *line.split(",")).own(0, "Atlanta", "Charleston")) == 41


def test_longest_paths_match_trying_every_path_from_every_city():
    rng = random.Random(1)
    for _ in range(400):
        table = Tabletop(trains=100)
        near = table.board.distances[rng.randrange(36)].argsort()[: rng.randint(7, 14)]
        among = [route for route in table.board.routes if route.a in near and route.b in near]
        tracks = frozenset(rng.sample(among, rng.randint(1, min(14, len(among)))))
        for track in tracks:
            table.own(0, table.board.cities[track.a], table.board.cities[track.b])
        assert longest(table) == max(plain_longest(tracks, city) for city in near)


def test_the_longest_path_where_all_cities_are_joined(tmp_path):
    """Each of ten has nine routes. Two can be ends, and a route left out mends two more."""
    pairs = [*combinations("ABCDEFGHIJ", 2)]
    (tmp_path / "cities.csv").write_text("\n".join(["city", *"ABCDEFGHIJ"]))
    routes = [f"{a},{b},1,grey" for a, b in pairs]
    (tmp_path / "routes.csv").write_text("\n".join(["city_a,city_b,length,colour", *routes]))
    (tmp_path / "tickets.csv").write_text("city_a,city_b,points\n" + "A,B,1\n" * 9)
    table = Tabletop(board=str(tmp_path))
    for pair in pairs:
        table.own(0, *pair)
    assert longest(table) == 45 - 4


@pytest.mark.parametrize(("second_path", "bonus"), [(True, 5), (False, 0)])
def test_the_paths_of_a_mandala_may_cross_in_a_city(second_path, bonus):
    table = Tabletop(variant="india", path_bonus=0).hold(0, "Delhi–Lahore")
    table.own(0, "Lahore", "Ambala", "Delhi").own(0, "Lahore", "Bhatinda", "Ambala", "Bareilly")
    table.own(0, *["Bareilly", "Delhi"] * second_path)
    assert table.final_points()[0] == table.rules.worth[table.s.tickets[0][0]] + bonus


def test_tickets_add_or_subtract_and_tied_players_share_a_bonus():
    table = Tabletop(variant="mega").hold(0, "Denver–El Paso", "Boston–Miami")
    table.own(0, "Denver", "Santa Fe", "El Paso").own(1, "Denver", "Helena")
    assert table.final_points() == [4 - 12 + 10 + 15, 10]


def test_a_station_borrows_the_one_route_that_serves_best():
    table = Tabletop(variant="europe", path_bonus=0).hold(0, "Paris–Wien", "Frankfurt–København")
    table.own(0, "Paris", "Frankfurt", "München").own(1, "Wien", "München", "Venezia")
    table.own(0, "København", "Essen").own(1, "Essen", "Frankfurt")
    table.s.stations[0].append(table.board.cities.index("München"))
    assert table.final_points() == [8 - 5 + 2 * 4, 3 * 4]


def test_ties_go_to_tickets_then_stations_then_the_longest_path():
    def winner(tickets, stations):
        table = Tabletop(variant="europe", path_bonus=0, station_bonus=0)
        table.own(0, "Essen", "København").own(1, "Kyiv", "Kharkov", "Rostov").own(
            0, "Essen", "Frankfurt"
        )
        table.hold(0, *tickets).s.points[1] = 5 * len(tickets)
        table.s.stations[1] = stations
        assert len(set(table.final_points())) == 1
        return table.s.reward.index(1)

    assert [winner(["Frankfurt–København"], []), winner([], [0]), winner([], [])] == [0, 0, 1]


def test_compiled_scores_match_a_plain_count():
    games = match("ticket_to_ride", "dha", "rfa", variant="mega")
    board = games.design.rules.layout
    for s in finals(games, 40):
        points, paths, done = [], [], []
        for seat, kept in enumerate(s.tickets):
            tracks = frozenset(
                t for t, by in zip(board.tracks, s.owner, strict=False) if by == seat
            )
            group = list(range(len(board.cities)))
            for track in tracks:
                group = [group[track.a] if g == group[track.b] else g for g in group]
            tickets = [(t, group[t.a] == group[t.b]) for t in map(board.tickets.__getitem__, kept)]
            routes = sum({1: 1, 2: 2, 3: 4, 4: 7, 5: 10, 6: 15}[t.length] for t in tracks)
            points.append(routes + sum(t.points if met else -t.points for t, met in tickets))
            paths.append(max(plain_longest(tracks, city) for city in range(len(group))))
            done.append(sum(met for _, met in tickets))
        bonus = [
            10 * (p == max(paths)) + 15 * (d == max(done)) for p, d in zip(paths, done, strict=True)
        ]
        assert s.points == [*map(sum, zip(points, bonus, strict=True))]
