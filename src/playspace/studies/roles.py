"""Which of the events that a game notes are roles: factions, characters or decks."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from statistics import median
from typing import NamedTuple

from ..engine.design import Design
from ..engine.language.chance import Chance
from ..engine.language.notes import computes_events
from ..engine.play import turns
from ..engine.play.samples import PATIENCE
from ..engine.play.watchdog import watching

WHOLE_GAMES, WHOLE_MOVES, DEALS = 20, 1500, 500
CHOOSING = 3  # The most moves of each player in which roles are chosen.


class Roles(NamedTuple):
    names: list[str]
    moves: int = 0  # That start a game, if some are chosen in them.


class Sample(NamedTuple):
    notes: dict[tuple[str, int], list[int]]  # By event and seat: after how many moves it came.
    moves: int


def roles_of(design: Design) -> Roles:
    """Those that `start` notes, and those of which every player picks one at the outset."""
    game = design.game
    if not game.named_events and not computes_events(game.source):
        return Roles([])
    whole = _whole_games(design)
    moves = _choosing_moves(whole, design.players)
    if not any(_early(whole, moves)):
        return Roles([])
    return Roles(_early([*whole, *islice(_games(design, moves), DEALS)], moves), moves)


def _early(games: list[Sample], moves: int) -> list[str]:
    """The events that a player has from those first moves on, or else never."""
    first = [(event, times[0]) for game in games for (event, _), times in game.notes.items()]
    late = {event for event, move in first if move > moves}
    return sorted({event for event, _ in first} - late)


def _choosing_moves(games: list[Sample], players: int) -> int:
    repeated = {event for game in games for (event, _), times in game.notes.items() if times[1:]}
    picks = {*_early(games, CHOOSING * players)} - {*_early(games, 0)} - repeated
    picked = [{k: v for k, v in game.notes.items() if k[0] in picks} for game in games]
    if not picks or any(len({seat for _, seat in notes}) < players for notes in picked):
        return 0
    moves = max(times[0] for notes in picked for times in notes.values())
    return moves if median(game.moves for game in games) > 2 * moves else 0


def _whole_games(design: Design) -> list[Sample]:
    games: list[Sample] = []
    for game in islice(_games(design, WHOLE_MOVES), WHOLE_GAMES):
        games.append(game)
        if sum(each.moves for each in games) >= WHOLE_MOVES:
            break
    return games


def _games(design: Design, moves: int) -> Iterator[Sample]:
    """Random play, as Python. A fault ends it, and is left for those who play in earnest."""
    rng = Chance(moves)
    with suppress(Exception):
        while True:
            yield _game(design, moves, rng)


def _game(design: Design, moves: int, rng: Chance) -> Sample:
    rules, s = design.rules, design.blank()
    with watching(lambda: rules._pulse, PATIENCE, compiled=False):
        turns.begin(rules, s, rng)
        notes = {key: [0] for key, amount in s._notes.items() if amount}
        while turns.running(rules, s) and s.turn < moves:
            before = s._notes.copy()
            turns.step(rules, s, rng.choice(rules._offer(s)), rng)
            for key in (key for key, amount in s._notes.items() if amount != before[key]):
                notes.setdefault(key, []).append(s.turn)
    return Sample(notes, s.turn)
