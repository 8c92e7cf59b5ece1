"""The compiled match loop. `Interpreter` is its plain twin, and tests hold the two together."""

from typing import Any, NamedTuple

import numpy as np

from .. import turns
from ..log import MOVE, OFFER, Batch
from .jit import hot, kernel, rule
from .seats import consult, forget
from .structs import nth
from .views import codes

ROOM = 1 << 18  # Entries in each log, beyond what one game may need.
MOST_OFFERS = 1 << 18  # Distinct moves that one game offers, counted for each seat.
TALLY = np.dtype([("row", "i8"), ("moves", "i8"), ("offers", "i8"), ("first_offer", "i8")])

begin, running = rule(turns.begin), rule(turns.running)
step, imagine = rule(turns.step), rule(turns.imagine)
check_mover, check_options = rule(turns.check_mover), rule(turns.check_options)
check_legal, starts_turn = rule(turns.check_legal), rule(turns.starts_turn)


class Ledger(NamedTuple):
    tally: np.ndarray  # One record: the game being played, and the entries used so far.
    moves: np.ndarray
    offers: np.ndarray
    slots: np.ndarray  # A hash table of this game's offers. An earlier game's count as free.
    record: bool

    @classmethod
    def sized(cls, move_limit: int, record: bool) -> "Ledger":
        return cls(
            np.zeros(1, TALLY),
            np.zeros(record * (ROOM + move_limit), MOVE),
            np.zeros(record * (ROOM + MOST_OFFERS), OFFER),
            np.full(record * 2 * MOST_OFFERS, -1, np.int32),
            record,
        )


class Table(NamedTuple):
    """Where the games are played."""

    states: Any  # One for each game of the batch.
    guess: Any
    dice: Any
    whims: Any  # One for each seat.
    entrants: np.ndarray


@kernel
def play_games(game: Any, table: Table, batch: Batch, results: np.ndarray, ledger: Ledger) -> int:
    """Play until the batch ends or the ledger is full. Return the number of games played."""
    tally = ledger.tally[0]
    for row in range(len(results)):
        if tally.moves > ROOM or tally.offers > ROOM:
            return row
        tally.row, tally.first_offer = row, tally.offers
        table.dice.splitmix = batch.dice[row]
        for seat in range(game.players):
            nth(table.whims, seat).splitmix = batch.whims[row, seat]
            forget(table.entrants[seat].mind, table.entrants[seat].size)
        s, result = nth(table.states, row), results[row]
        result.turns = _play_game(game, s, table, batch.entrants[row], ledger)
        result.moves, result.over = s.turn, s.over
        for seat in range(game.players):
            result.reward[seat], result.score[seat] = s.reward[seat], game.score(s, seat)
    return len(results)


@hot
def _play_game(game: Any, s: Any, table: Table, seating: np.ndarray, ledger: Ledger) -> int:
    begin(game, s, table.dice)
    turn, seat, options = 0, -1, game._options
    while running(game, s):
        check_mover(game, s)
        turn += starts_turn(game, s, seat)
        seat, together = s.player, s.together
        options.clear()
        game._emit_legal(s, options)
        check_options(len(options))
        entrant, whim = table.entrants[seating[seat]], nth(table.whims, seat)
        imagine(game, table.guess, s, whim)
        code = consult(entrant.decide, entrant.mind, game, table.guess, whim)
        check_legal(code in codes(options))
        step(game, s, options[codes(options).index(code)], table.dice)
        if ledger.record:
            _note(ledger, codes(options), code, seat, turn, game.score(s, seat))
        seat = -1 if together else seat
    return turn


@hot
def _note(ledger: Ledger, options: Any, code: int, seat: int, turn: int, score: float) -> None:
    tally = ledger.tally[0]
    move = ledger.moves[tally.moves]
    move.code, move.score, move.row = code, score, tally.row
    move.seat, move.turn, move.options = seat, turn, len(options)
    tally.moves += 1
    for option in options:
        ledger.offers[_offer_of(ledger, option, seat)].available += 1
    ledger.offers[_offer_of(ledger, code, seat)].taken += 1


@hot
def _offer_of(ledger: Ledger, code: int, seat: int) -> int:
    """Find this game's entry for a seat and a move, or start it."""
    tally = ledger.tally[0]
    slot = ((code ^ code >> 29) * 0x2545F4914F6CDD1D >> 32) + seat
    while True:
        slot &= len(ledger.slots) - 1
        index = ledger.slots[slot]
        if index < tally.first_offer:
            break
        if ledger.offers[index].code == code and ledger.offers[index].seat == seat:
            return index
        slot += 1
    if tally.offers - tally.first_offer == MOST_OFFERS:
        raise ValueError("one game offered too many different moves to record")
    offer, ledger.slots[slot] = ledger.offers[tally.offers], tally.offers
    offer.code, offer.row, offer.seat = code, tally.row, seat
    tally.offers += 1
    return tally.offers - 1
