"""What lies on the table, and the moves that change it."""

from enum import IntEnum

import numpy as np

from playspace import BaseState, array, per_player, pile, private, secret

from .board import LOCOMOTIVE, MOST_TICKETS, MOST_TRACKS, NONE
from .variants import MOST_DEALT, MOST_STATIONS

KINDS = LOCOMOTIVE + 1  # Of train card.
DECK = KINDS  # As a card to draw: whichever is on top.


class Do(IntEnum):
    DRAW = 0  # A kind of card that is face up, or DECK.
    CLAIM = 1  # A track.
    STATION = 2  # A city.
    TICKETS = 3
    PASS = 4
    KEEP = 5  # A set of places in the offer of tickets.
    PAY = 6  # A colour.
    WITHDRAW = 7  # From a tunnel that costs more.
    DISCARD = 8  # A kind of card, towards a swap.


Move = tuple[int, int, int, int]  # What is done, with what, and to pay: locomotives and swaps.


class Phase(IntEnum):
    STARTING = 0  # A turn.
    DRAWING = 1  # A second card.
    KEEPING = 2
    PAYING = 3
    DIGGING = 4  # A tunnel costs more.
    BUILDING = 5  # It is paid for, but for any cards still to discard.
    DONE = 6


class Table(BaseState):
    phase = 0
    choosers = 0  # Players who have yet to keep their first tickets.
    turns_left = NONE  # In the last round.
    passes = 0  # In a row.

    # Train cards are counts by kind. A draw takes one at random, so the deck has no order to see.
    deck = secret(array(KINDS))
    hand = private(per_player(array(KINDS)))
    face_up = array(KINDS)
    discards = array(KINDS)

    ticket_deck = secret(pile(MOST_TICKETS, np.int8), pool="tickets")  # Its top is last.
    long_deck = secret(pile(MOST_TICKETS, np.int8), pool="tickets")
    tickets = private(per_player(pile(MOST_TICKETS, np.int8)), pool="tickets")
    returned = private(per_player(pile(MOST_TICKETS, np.int8)), pool="tickets")  # To the box.
    offer = pile(MOST_DEALT + 1, np.int8)  # It is empty before anyone else is to move.

    owner = array(MOST_TRACKS, NONE, np.int8)  # By track.
    builders = array(MOST_TRACKS, 0, np.uint8)  # By route: a bit for each player.
    claims = 0
    trains = per_player(0)
    stations = per_player(pile(MOST_STATIONS, np.int8))
    points = per_player(0)  # For routes, and at the end for everything.

    # What is being paid for: a track, or else a station in a city.
    track = NONE
    site = NONE
    stake = array(KINDS)  # The cards laid down for it.
    paid_colour = 0
    surcharge = 0
    owed = 0  # Cards to discard for swaps.
