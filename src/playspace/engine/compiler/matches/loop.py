"""The compiled match loop. `Interpreter` is its plain twin, and tests hold the two together."""

from typing import Any, NamedTuple

import numpy as np

from ...play import turns
from ...play.batches import MOVE, Batch
from ..jit import hot, kernel, rule
from ..values.addresses import call_at
from ..values.structs import nth
from ..values.views import codes
from .seats import forget

ROOM = 1 << 18  # Options in the log, beyond what one game may need.
MOST_OFFERED = 1 << 24  # The options of all the moves in one game.
TALLY = np.dtype([("row", "i8"), ("moves", "i8"), ("offered", "i8")])

begin, running = rule(turns.begin), rule(turns.running)
step, imagine = rule(turns.step), rule(turns.imagine)
check_mover, check_options = rule(turns.check_mover), rule(turns.check_options)
check_legal, turn_of = rule(turns.check_legal), rule(turns.turn_of)
leader, note_exits = rule(turns.leader), hot(turns.note_exits)


class MoveLog(NamedTuple):
    tally: np.ndarray  # One record: the game being played, and the entries used so far.
    moves: np.ndarray
    offered: np.ndarray
    record: bool

    @classmethod
    def sized(cls, move_limit: int, record: bool) -> "MoveLog":
        moves = np.zeros(ROOM + move_limit if record else 0, MOVE)
        offered = np.zeros(ROOM + MOST_OFFERED if record else 0, np.int64)
        return cls(np.zeros(1, TALLY), moves, offered, record)


class Table(NamedTuple):
    """Where the games are played."""

    states: Any  # One for each game of the batch.
    guess: Any
    rng: Any  # For the game's own chance.
    agent_rngs: Any  # One for each seat.
    entrants: np.ndarray


@kernel
def play_games(game: Any, table: Table, batch: Batch, results: np.ndarray, log: MoveLog) -> int:
    """Play until the batch ends or the log is full. Return the number of games played."""
    tally = log.tally[0]
    for row in range(len(results)):
        if tally.offered > ROOM:
            return row
        tally.row = row
        table.rng.splitmix = batch.chance_seeds[row]
        for seat in range(game.players):
            nth(table.agent_rngs, seat).splitmix = batch.agent_seeds[row, seat]
            forget(table.entrants[seat].mind, table.entrants[seat].size)
        s, result = nth(table.states, row), results[row]
        result.turns = _play_game(game, s, table, batch.entrants[row], result.out, log)
        result.moves, result.over = s.turn, s.over
        for seat in range(game.players):
            result.reward[seat], result.score[seat] = s.reward[seat], game.score(s, seat)
    return len(results)


@hot
def _play_game(game: Any, s: Any, table: Table, seating: Any, out: Any, log: MoveLog) -> int:
    begin(game, s, table.rng)
    turn, owner, options = 0, turns.NOBODY, game._options
    while running(game, s):
        check_mover(game, s)
        seat = s.player
        _show(game, s, table, seating)
        options.clear()
        game._emit_legal(s, options)
        check_options(len(options))
        entrant, agent_rng = table.entrants[seating[seat]], nth(table.agent_rngs, seat)
        imagine(game, table.guess, s, agent_rng)
        code = call_at(entrant.decide, (entrant.mind, game, table.guess, agent_rng))
        check_legal(code in codes(options))
        choice = codes(options).index(code)
        turn, owner = turn_of(game, s, options[choice], turn, owner)
        step(game, s, options[choice], table.rng)
        note_exits(game, s, out, turn)
        if log.record:
            move = _note(log, codes(options))
            move.choice, move.seat, move.turn = choice, seat, turn
            move.score, move.leader = game.score(s, seat), leader(game, s)
    return turn


@hot
def _show(game: Any, s: Any, table: Table, seating: Any) -> None:
    """Show the position to the strategies that remember what they have seen."""
    for seat in range(game.players):
        entrant = table.entrants[seating[seat]]
        if entrant.observe:
            call_at(entrant.observe, (entrant.mind, seat, s, nth(table.agent_rngs, seat)))


@hot
def _note(log: MoveLog, options: Any) -> Any:
    """Write the options down, and give the move's record."""
    tally = log.tally[0]
    if tally.offered + len(options) > len(log.offered) or tally.moves == len(log.moves):
        raise ValueError("one game offered too many moves to record")
    move = log.moves[tally.moves]
    move.row, move.options = tally.row, len(options)
    tally.moves += 1
    for option in options:
        log.offered[tally.offered] = option
        tally.offered += 1
    return move
