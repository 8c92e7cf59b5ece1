"""What the rulebook of each variant prints."""

from typing import NamedTuple


class Variant(NamedTuple):
    """The defaults are the first game's, on the USA's board."""

    board: str = "usa"  # A folder in data/.
    tickets: str = "tickets"  # A file in that folder.
    most_players: int = 5
    players_for_doubles: int = 4  # With fewer, claiming a track closes its twin.
    first_returns_leave: bool = False  # Tickets that are not kept go under the deck, or leave.
    later_returns_leave: bool = False
    nordic_cards: bool = False  # Locomotives pay only for ferries and tunnels, and cards combine.
    # A designer may set the rest.
    trains: int = 45
    first_tickets: int = 3  # Besides a long one, on a board that has those.
    first_kept: int = 2
    later_tickets: int = 3
    later_kept: int = 1
    path_bonus: int = 10
    ticket_bonus: int = 0
    mandala_bonus: int = 0
    stations: int = 0
    station_bonus: int = 4


VARIANTS = {
    "usa": Variant(),
    "1910": Variant(tickets="tickets_1910", path_bonus=0, ticket_bonus=15),
    "big_cities": Variant(
        tickets="tickets_big_cities", first_tickets=4, later_tickets=4, path_bonus=0
    ),
    "mega": Variant(
        tickets="tickets_mega", first_tickets=5, first_kept=3, later_tickets=4, ticket_bonus=15
    ),
    "europe": Variant(board="europe", first_returns_leave=True, stations=3),
    "nordic": Variant(
        board="nordic",
        most_players=3,
        players_for_doubles=3,
        first_returns_leave=True,
        later_returns_leave=True,
        nordic_cards=True,
        trains=40,
        first_tickets=5,
        path_bonus=0,
        ticket_bonus=10,
    ),
    "india": Variant(board="india", most_players=4, first_tickets=4, mandala_bonus=5),
}

MOST_DEALT, MOST_STATIONS = 8, 3
BONUSES = ("path_bonus", "ticket_bonus", "mandala_bonus", "station_bonus")
RANGES = {  # Of what a designer may set.
    "trains": (3, 100),
    **dict.fromkeys(
        ("first_tickets", "first_kept", "later_tickets", "later_kept"), (1, MOST_DEALT)
    ),
    **dict.fromkeys(BONUSES, (0, 1000)),
    "stations": (0, MOST_STATIONS),
}
