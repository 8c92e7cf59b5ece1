"""Puzzles with one solution, which needs the deductions of their level and no harder ones.

Every black cell of a layout starts with a clue. Each clue is then taken away, unless the level's
deductions need it. Deductions are sound, so a puzzle that they finish has only one solution.
"""

import numpy as np

from playspace import Chance, InputError, hot, kernel
from playspace.grid_text import join_rows, least_image, read_size

from . import signs
from .board import EITHER, NO_CLUE, NOWHERE, OPEN, UNLIMITED, Board, beside, clear, loaded, undo
from .deductions import count_deductions
from .layout import Layout, disturb, keep, layout_for, light, restore, scatter, shuffle
from .patterns import ALL_THE_WAY, GLANCE, match_all, suppose
from .rules import LightUp
from .search import gather_all, next_refuted

LEVELS = ("easy", "tricky", "hard")
EASY, TRICKY, HARD = range(3)
STEP_UP = 5  # Deductions of one level that count as one of the next.
HALF_WAY = 10  # Deductions of a level that put a puzzle half way to the next.
MOST_LAYOUTS, MOST_WORK = 100_000, 300_000_000  # Either ends a request that cannot be met.


def generate(game: LightUp, rng: Chance) -> str:
    rows, columns = read_size(game.size)
    blank = join_rows("." * rows * columns, columns)
    text = np.frombuffer(bytearray(blank, "ascii"), np.uint8)
    b, layout = loaded(blank, UNLIMITED), layout_for(game.size, game.density, game.symmetry)
    made, too_easy = _make(b, layout, LEVELS.index(game.difficulty), text, rng)
    if not made:
        raise InputError(_refusal(game, too_easy))
    return text.tobytes().decode()


def grade(game: LightUp, challenge: str) -> dict[str, float]:
    """`difficulty` is the level, from 1, and a fraction that grows with the deductions needed."""
    needed = count_deductions(challenge)
    level = max(level for level, count in enumerate(needed) if count or level == EASY)
    effort = sum(count / STEP_UP ** (level - easier) for easier, count in enumerate(needed))
    return {"difficulty": 1 + level + effort / (effort + HALF_WAY), **needed._asdict()}


def canonical(game: LightUp, challenge: str) -> str:
    return least_image(challenge)


def ramp(game: LightUp) -> list[dict[str, str]]:
    return [{"difficulty": level} for level in LEVELS]


def _refusal(game: LightUp, too_easy: int) -> str:
    wanted = f"{game.difficulty} {game.size} puzzle"
    wanted += f" with density {game.density:g} and symmetry {game.symmetry}"
    if too_easy:
        cause = f"all {too_easy:,} sound ones were easier; try a larger size or a lower density"
    else:
        cause = "in every layout tried, the clues left cells undecided; try a higher density"
    return f"found no {wanted}: {cause}"


@kernel
def _make(b: Board, layout: Layout, level: int, text: np.ndarray, rng: Chance) -> tuple[bool, int]:
    """Write a puzzle into `text`. Says whether it did, and how many were thrown away as easy."""
    too_easy = 0
    for _ in range(MOST_LAYOUTS):
        if b.work < MOST_WORK and _lay_out(b, layout, level, rng):
            _thin_clues(b, layout, level, rng)
            if level == EASY or not _deduces(b, level - 1, NOWHERE):
                _write(b, layout, text)
                return True, too_easy
            too_easy += 1
    return False, too_easy


@hot
def _write(b: Board, layout: Layout, text: np.ndarray) -> None:
    for cell in layout.cells:
        black = signs.BLACK if b.clue[cell] == NO_CLUE else signs.ZERO + b.clue[cell]
        text[cell - b.stride] = signs.WHITE if b.white[cell] else black


@hot
def _lay_out(b: Board, layout: Layout, level: int, rng: Chance) -> bool:
    """Climb from a random layout towards one that leaves no cell open."""
    scatter(b, layout, rng)
    fewest, cell, patience = b.end, NOWHERE, len(layout.cells)
    while patience > 0 and b.work < MOST_WORK:
        light(b, layout, cell)
        clear(b)
        if _deduces(b, level, NOWHERE):
            return True
        gather_all(b)
        patience = len(layout.cells) if b.extent < fewest else patience - 1
        if b.extent <= fewest:
            fewest = b.extent
            keep(b, layout)
        restore(b, layout)
        cell = b.region[rng.below(b.extent)]
        if b.white[cell]:
            disturb(b, layout, cell, rng)
    return False


@hot
def _thin_clues(b: Board, layout: Layout, level: int, rng: Chance) -> None:
    shuffle(layout, rng)
    for wall in layout.order:
        if not b.white[wall]:
            clue, b.clue[wall] = b.clue[wall], NO_CLUE
            if not _deduces(b, level, wall):
                b.clue[wall] = clue


@hot
def _deduces(b: Board, level: int, wall: int) -> bool:
    """Do a level's deductions finish the puzzle, which they did while `wall` had its clue?

    Once the cells round that wall are decided, its clue could add nothing, so they will.
    """
    undo(b, 0)
    b.work += b.end
    match_all(b, ALL_THE_WAY)
    gather_all(b)
    while b.marked < b.whites and (wall == NOWHERE or _has_open_side(b, wall)):
        if level == EASY:
            return False
        cell, mark = next_refuted(b, EITHER, GLANCE if level == TRICKY else ALL_THE_WAY)
        if cell == NOWHERE:
            return False
        suppose(b, cell, EITHER - mark, ALL_THE_WAY)
    return True


@hot
def _has_open_side(b: Board, wall: int) -> bool:
    for side in range(4):
        if b.mark[beside(b, wall, side)] == OPEN:
            return True
    return False
