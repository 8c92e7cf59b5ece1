"""The cells of a board that a player clicks to make each move, found by trying the moves."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from ..engine.design import Design
from ..engine.language.moves import Action, Move
from ..engine.language.state import BaseState, copy_of
from ..engine.play.drawing import drawing_hook, own_fields
from .drawings import drawing_parts
from .parts import Part, board_of
from .sight import QuickChance, redeals
from .trials import after

MOST_MOVES = 400  # That are tried.
MOST_CLICKS = 4  # Of one move.
TRIES = 3  # Of each move where there is luck. The cells that always change are its own.


def clicks_for(
    design: Design, s: BaseState, seat: int, moves: Sequence[Move], names: Sequence[Action]
) -> list[dict[str, Any]]:
    """For each move: its `board` and `cells`, or for a board.js the text that it leads to."""
    worlds = [s]
    if design.game.hides:
        worlds = [*map(copy_of, islice(redeals(design, s, seat), TRIES))]
    if s.together or len(moves) > MOST_MOVES:
        return [{} for _ in moves]
    if design.game.board_script and hasattr(design.rules, "format") and not design.game.hides:
        results = (after(design, s, [move], QuickChance(0)) for move in moves)
        return [{"leads_to": design.rules.format(each)} if each else {} for each in results]
    boards = Boards(design, worlds[0], seat)
    if not (before := [*map(boards.of, worlds)])[0]:
        return [{} for _ in moves]
    found = [_clicks(boards, worlds, before, move) for move in moves]
    return _by_column(found, names, before[0])


class Boards:
    """The board in a game's drawing, or else the grids in its State, by their labels."""

    def __init__(self, design: Design, s: BaseState, seat: int) -> None:
        self.design, self.seat, self.draw = design, seat, drawing_hook(design, s)
        if self.draw and not self.of(s):
            self.draw = None

    def of(self, s: BaseState) -> dict[str, Part]:
        if self.draw:
            found = [part for part in drawing_parts(self.draw(s)) if part["type"] == "board"]
            return {"": found[0]} if found else {}
        boards, blank = {}, self.design.blank_state
        for name in own_fields(self.design):
            value, first, label = getattr(s, name), getattr(blank, name), name.replace("_", " ")
            if self.design.game.state[name].seated:
                for seat, own in enumerate(value):
                    boards[f"{seat} {label}"] = board_of(label, own, first[0])
            else:
                boards[label] = board_of(label, value, first)
        return {label: board for label, board in boards.items() if board}


def _clicks(
    boards: Boards, worlds: list[BaseState], before: list[dict[str, Part]], move: Move
) -> dict[str, Any]:
    always: dict[str, list[int]] | None = None
    for attempt in range(TRIES):
        rng, which = CountedChance(attempt), attempt % len(worlds)
        later = after(boards.design, worlds[which], [move], rng)
        now = boards.of(later) if later else {}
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

    def _draw(self, n: int) -> int:
        self.draws.append(n)
        return super()._draw(n)


def _picked(before: Part, now: Part) -> list[int]:
    """Where a piece leaves and lands, or else where one is put down, or else all that changes."""
    old, new = before["cells"], now["cells"]
    if len(old) != len(new) or before["columns"] != now["columns"]:
        return []
    changed = [cell for cell in range(len(old)) if old[cell] != new[cell]]
    landed = [cell for cell in changed if new[cell]]
    left = [cell for cell in changed if not new[cell] and old[cell] in (new[x] for x in landed)]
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
