"""The notes and the readings are worked out apart, so each checks the other."""

import pytest
from matches import match, played

from playspace.games.ticket_to_ride.readings import claimed, reached

GAMES = 12


@pytest.mark.parametrize("variant", ["usa", "europe", "india"])
def test_the_notes_add_up_to_the_score_and_to_the_routes_that_were_built(variant):
    games = match("ticket_to_ride", "dha", "random", variant=variant)
    moves, seats = played(games, GAMES, "moves"), ["game", "seat"]
    notes = played(games, GAMES, "events").pivot(index=seats, columns="event", values="times")
    points = notes.route_points + notes.ticket_points - notes.ticket_penalties + notes.bonus_points
    assert points.tolist() == played(games, GAMES).set_index(seats).score.sort_index().tolist()
    built = claimed(games.design.rules, moves).groupby(seats).length.sum()
    assert built.tolist() == notes.trains_laid.tolist()
    assert (variant == "europe") == ("withdraw" in set(moves.kind))
    kept = moves[moves.kind == "keep"]
    counts = kept.assign(count=kept.subject.str[0].astype(int)).groupby(seats)["count"].sum()
    assert counts.tolist() == notes.tickets_kept.tolist()


def test_a_city_is_ignored_if_no_claim_names_it():
    games = match("ticket_to_ride", "dha", "rfa")
    moves = played(games, GAMES, "moves")
    rows = reached(games.design.rules, moves)
    assert len(rows) == 36 * GAMES
    for game, claims in moves[moves.kind == "claim"].groupby("game"):
        named = {city for route in claims.subject for city in route.split("–")}
        assert set(rows.city[(rows.game == game) & ~rows.ignored]) == named
