"""The compiled match loop. `Interpreter` is its plain twin, and tests hold the two together."""

from typing import Any

from ...play import turns
from ..library.lists import place_of
from ..library.primitives import address, call_at, code_of, copy_bytes, enter_rules, move_of, nth
from ..library.rules import list_into

ROOM = 1 << 18  # Options in the log, beyond what one game may need.
MOST_OFFERED = 1 << 24  # The options of all the moves in one game.


def play_games(game: Any, table: Any) -> int:
    """Play until the batch ends or the log is full. Return the number of games played."""
    for row in range(len(table.chance_seeds)):
        if table.offers > ROOM:
            return row
        table.row, table.rng.splitmix = row, table.chance_seeds[row]
        for seat in range(game.players):
            nth(table.agent_rngs, seat).splitmix = table.agent_seeds[row][seat]
            entrant = nth(table.entrants, seat)
            copy_bytes(entrant.mind, entrant.mind + entrant.size, entrant.size)
        s, result = nth(table.states, row if table.keeps_states else 0), nth(table.results, row)
        if not table.has_openings:
            s.copy_from(table.blank)
        s._notes = address(table.notes[row])
        result.turns = _play_game(game, s, table, table.seatings[row], result.out)
        result.moves, result.over = s.turn, s.over
        for seat in range(game.players):
            result.reward[seat], result.score[seat] = s.reward[seat], game.score(s, seat)
    return len(table.chance_seeds)


def _play_game(game: Any, s: Any, table: Any, seating: Any, out: Any) -> int:
    turns.begin(game, s, table.rng)
    turn, owner, options = 0, turns.NOBODY, game._options
    while turns.running(game, s):
        turns.check_mover(game, s)
        seat = s.player
        _show(game, s, table, seating)
        enter_rules(list_into, game, s, options)
        turns.check_options(len(options))
        entrant, agent_rng = nth(table.entrants, seating[seat]), nth(table.agent_rngs, seat)
        turns.imagine(game, table.guess, s, agent_rng)
        move = move_of(call_at(entrant.decide, entrant.mind, entrant.game, table.guess, agent_rng))
        choice = place_of(options, move)
        turns.check_legal(choice >= 0)
        turn, owner = turns.turn_of(game, s, move, turn, owner)
        turns.step(game, s, move, table.rng)
        turns.note_exits(game, s, out, turn)
        if table.records_moves:
            noted = _note(table, options)
            noted.choice, noted.seat, noted.turn = choice, seat, turn
            noted.score, noted.leader = game.score(s, seat), turns.leader(game, s)
    return turn


def _show(game: Any, s: Any, table: Any, seating: Any) -> None:
    """Show the position to the strategies that remember what they have seen."""
    for seat in range(game.players):
        entrant = nth(table.entrants, seating[seat])
        if entrant.observe:
            call_at(entrant.observe, entrant.mind, seat, s, nth(table.agent_rngs, seat))


def _note(table: Any, options: Any) -> Any:
    """Write the options down, and give the move's record."""
    if table.offers + len(options) > len(table.offered) or table.logged == table.most_logged:
        raise ValueError("one game offered too many moves to record")
    move = nth(table.log, table.logged)
    move.row, move.options = table.row, len(options)
    table.logged += 1
    for place in range(len(options)):
        table.offered[table.offers + place] = code_of(options[place])
    table.offers += len(options)
    return move
