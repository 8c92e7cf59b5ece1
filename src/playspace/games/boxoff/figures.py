"""The paper's two diagrams: a whole game tree, and the digraph of a challenge's moves."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle, FancyArrowPatch, Rectangle, RegularPolygon

from .board import EMPTY, read_board
from .rules import BoxOff

INK, FAINT = "#222222", "#a8a8a8"
CORNERS = (6, 4, 3, 5)  # Of a piece, by its colour; the first colour is round.
ROW = 0.84  # The height of a leaf of the tree, where a move is 1 wide.


def game_tree(game: BoxOff, tables: Any, ax: Axes) -> None:
    nodes = _first_example(tables["game_tree"]).set_index("node")
    depth, row = {-1: -1}, {}
    for node, parent in nodes.parent.items():
        depth[node] = depth[parent] + 1
    for place, node in enumerate(nodes.index[nodes.options == 0]):
        row[node] = -place * ROW
    for node in reversed(nodes.index[nodes.options > 0]):
        row[node] = float(np.mean([row[child] for child in nodes.index[nodes.parent == node]]))
    for node in nodes.itertuples():
        x, y = depth[node.Index], row[node.Index]
        if node.parent >= 0:
            style: Any = {"color": INK, "ls": "-"} if node.won else {"color": FAINT, "ls": "--"}
            ax.plot([x - 0.66, x - 0.34], [row[node.parent], y], lw=1.2, **style)
        _draw_board(ax, node.position, x, y, 0.66)
        note = f"{node.winning}/{node.options}" if node.options else "won" if node.won else "lost"
        ax.text(x, y - 0.3, note, ha="center", va="top", size=10, color=INK)
    _frame(ax, (-0.4, max(depth.values()) + 0.4), (min(row.values()) - 0.6, 0.35))


def move_digraph(game: BoxOff, tables: Any, ax: Axes) -> None:
    moves = list(_first_example(tables["move_digraph"]).itertuples())
    angles = np.pi / 2 - 2 * np.pi * (np.arange(len(moves)) + 0.5) / len(moves)
    spots = np.stack([1.25 * np.cos(angles), np.sin(angles)], axis=1)
    for move, spot in zip(moves, spots, strict=True):
        for later in move.precedes:
            bold = move.in_solution and moves[later].in_solution
            arrow = FancyArrowPatch(spot, spots[later], arrowstyle="-|>", mutation_scale=13)
            arrow.shrinkA = arrow.shrinkB = 19
            arrow.set(color=INK if bold else FAINT, linewidth=2 if bold else 0.8, zorder=1 + bold)
            ax.add_patch(arrow)
        edge = {"ec": INK, "lw": 2.2} if move.in_solution else {"ec": FAINT, "lw": 1}
        box = {"boxstyle": "circle,pad=0.25", "fc": "white", **edge}
        x, y = spot
        ax.text(x, y, f"{move.first}–{move.second}", ha="center", va="center", bbox=box, zorder=3)
    _draw_board(ax, moves[0].challenge, 0, 1.62, 1.3, numbered=True)
    _frame(ax, (-1.75, 1.75), (-1.15, 2.0))


def _first_example(table: Any) -> Any:
    return table[(table.design == table.design.iloc[0]) & (table.number == table.number.iloc[0])]


def _draw_board(
    ax: Axes, text: str, x: float, y: float, width: float, numbered: bool = False
) -> None:
    """Colours differ in shape too. Layers are drawn one under another."""
    size, cells = read_board(text)
    side, lines = width / size.columns, size.rows * size.layers
    left, top = x - width / 2, y + lines * side / 2
    ax.add_patch(Rectangle((left, top), width, -lines * side, fc="#f3f1ec", ec=FAINT, lw=0.6))
    for cell, code in enumerate(cells):
        line, column = divmod(cell, size.columns)
        centre, colour = (left + (column + 0.5) * side, top - (line + 0.5) * side), code - ord("a")
        if code != EMPTY:
            style: Any = {"fc": f"C{colour}", "lw": 0}
            polygon = RegularPolygon(centre, CORNERS[colour % 4], radius=side * 0.48, **style)
            ax.add_patch(polygon if colour else Circle(centre, side * 0.4, **style))
        if numbered:
            shade = INK if colour in (1, 3, 5) else "white"
            ax.text(*centre, str(cell), ha="center", va="center_baseline", color=shade)


def _frame(ax: Axes, across: tuple[float, float], up: tuple[float, float]) -> None:
    ax.set(xlim=across, ylim=up, aspect="equal")
    ax.set_axis_off()
    width = ax.figure.bbox.width / ax.figure.dpi
    ax.figure.figure.set_size_inches(width, width * (up[1] - up[0]) / (across[1] - across[0]))
