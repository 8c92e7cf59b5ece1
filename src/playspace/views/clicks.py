"""The cells of a board that a player clicks to make each move, found by trying the moves."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from typing import Any

from ..engine.design import Design
from ..engine.language.moves import Action, Move
from ..engine.language.state import BaseState, copy_of
from ..engine.play.drawing import drawing_hook, own_fields
from .drawings import drawing_parts
from .parts import Part, board_of
from .positions import has_board_text
from .sight import QuickChance, redeals
from .trials import after, trying

MOST_MOVES = 400  # That are tried.
MOST_CLICKS = 4  # Of one move.
TRIES = 3  # Of each move where there is luck. The cells that always change are its own.
Boards = dict[str, Part]  # By their labels. That of a game's own drawing has none.


def clicks_for(
    design: Design, s: BaseState, seat: int, moves: Sequence[Move], names: Sequence[Action]
) -> list[dict[str, Any]]:
    """For each move: its `board` and `cells`, or for a board.js the text that it leads to."""
    if s.together or len(moves) > MOST_MOVES:
        return [{} for _ in moves]
    worlds = [s]
    if design.game.hides:
        worlds = [*map(copy_of, islice(redeals(design, s, seat), TRIES))]
    if has_board_text(design) and len({*map(design.rules.format, worlds)}) == 1:
        results = (after(design, worlds[0], [move], QuickChance(0)) for move in moves)
        return [{"leads_to": design.rules.format(each)} if each else {} for each in results]
    draw = drawing_hook(design, worlds[0])
    for boards in (partial(_in_drawing, draw), partial(_in_state, design)):
        before = [*map(boards, worlds)]
        found = [_clicks(design, boards, worlds, before, move) for move in moves if before[0]]
        if any(found):
            return _by_column(found, names, before[0])
    return [{} for _ in moves]


def _in_drawing(draw: Callable[[BaseState], str] | None, s: BaseState) -> Boards:
    with trying():
        found = [x for x in drawing_parts(draw(s) if draw else "") if x["type"] == "board"]
        return {"": found[0]} if found else {}
    return {}


def _in_state(design: Design, s: BaseState) -> Boards:
    """A grid of two rows is more often a table of numbers by seat."""
    boards: dict[str, Part | None] = {}
    for name in own_fields(design):
        value, first = getattr(s, name), getattr(design.blank_state, name)
        label = name.replace("_", " ")
        if design.game.state[name].seated:
            boards |= {f"{i} {label}": board_of(label, x, first[0]) for i, x in enumerate(value)}
        else:
            boards[label] = board_of(label, value, first)
    return {label: board for label, board in boards.items() if board and len(board["down"]) > 2}


def _clicks(
    design: Design,
    boards: Callable[[BaseState], Boards],
    worlds: list[BaseState],
    before: list[Boards],
    move: Move,
) -> dict[str, Any]:
    always: dict[str, list[int]] | None = None
    for attempt in range(TRIES):
        rng, which = CountedChance(attempt), attempt % len(worlds)
        later = after(design, worlds[which], [move], rng)
        now = boards(later) if later else {}
        changed = {k: _picked(v, now[k]) for k, v in before[which].items() if k in now}
        if always is not None:
            changed = {k: [x for x in v if x in changed.get(k, ())] for k, v in always.items()}
        always = changed
        if len(worlds) == 1 and not rng.draws:
            break
    clickable = [pair for pair in (always or {}).items() if 0 < len(pair[1]) <= MOST_CLICKS]
    return dict(zip(("board", "cells"), clickable[0], strict=True)) if clickable else {}


class CountedChance(QuickChance):
    """Its copies share one count."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.draws: list[int] = []

    def below(self, n: int) -> int:
        self.draws.append(n)
        return super().below(n)


def _picked(before: Part, now: Part) -> list[int]:
    """Where a piece leaves and lands, or else where one is put down, or else all that changes."""
    old, new = before["cells"], now["cells"]
    if len(old) != len(new) or before["columns"] != now["columns"]:
        return []
    changed = [cell for cell in range(len(old)) if old[cell] != new[cell]]
    landed = [cell for cell in changed if new[cell]]
    arrivals = {new[cell].partition("\n")[0] for cell in landed}  # A piece's facts may change.
    left = [cell for cell in changed if not new[cell] and old[cell].partition("\n")[0] in arrivals]
    return left + landed if left else [cell for cell in landed if not old[cell]] or changed


def _by_column(
    found: list[dict[str, Any]], names: Sequence[Action], boards: dict[str, Part]
) -> list[dict[str, Any]]:
    """Where each move is named for nothing but its column, any cell of that column makes it."""
    offsets = set()
    for click, name in zip(found, names, strict=True):
        numbers = [word for word in str(name).split() if word.isdecimal()]
        if len(numbers) != 1 or len(click.get("cells", ())) != 1:
            return found
        offsets.add(int(numbers[0]) - click["cells"][0] % boards[click["board"]]["columns"])
    is_dropped = offsets in ({0}, {1}) and any(_has_room_above(x, boards) for x in found)
    return [click | {"is_column": True} for click in found] if is_dropped else found


def _has_room_above(click: dict[str, Any], boards: dict[str, Part]) -> bool:
    """Not so for the last moves in the top row of a board whose cells are numbered."""
    return bool(click["cells"][0] >= boards[click["board"]]["columns"])
