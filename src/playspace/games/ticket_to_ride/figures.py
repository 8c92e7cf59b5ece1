"""Maps of the routes that winners claim, and of the cities that players ignore."""

from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection
from matplotlib.colors import Normalize

from .board import Board, Track
from .map_labels import INK, name_cities

FAINT = "#cfcfcf"
SHADES = 16
# Of a map. Its names need that room at the size of other text, so a phone scrolls a wide one.
SQUARE_INCHES, NARROWEST, WIDEST = 48, 5.4, 8.4
SCALE_INCHES = 4.4  # That a phone shows without scrolling.


def winning_routes(game: Any, tables: Any, ax: Axes) -> None:
    board, won = game.layout, tables["routes"].groupby("route").won.mean()
    shades = _scale(ax, board, "Blues", won.max(), "games in which the winner claimed it")
    routes = sorted(board.routes, key=lambda route: won[board.title(route)])
    shares = won[[*map(board.title, routes)]].to_numpy()
    _lines(ax, board, routes, color=FAINT, lw=0.6)
    _lines(ax, board, routes, color=shades.to_rgba(shares), lw=5 * shares / shades.norm.vmax)
    _cities(ax, board, s=30, c="white")


def ignored_cities(game: Any, tables: Any, ax: Axes) -> None:
    board, ignored = game.layout, tables["cities"].groupby("city").ignored.mean()
    shades = _scale(ax, board, "Oranges", ignored.max(), "games in which nobody built to it")
    _lines(ax, board, board.routes, color=FAINT, lw=0.8)
    _cities(ax, board, s=90, c=shades.to_rgba(ignored[board.cities].to_numpy()))


def _inches(board: Board) -> tuple[float, float]:
    across, up = np.ptp(board.places, axis=0)
    tall = float(np.clip(up / (across or 1), 0.4, 1.6))
    width = float(np.clip(np.sqrt(SQUARE_INCHES / tall), NARROWEST, WIDEST))
    return width, 1 + width * tall


def _scale(ax: Axes, board: Board, colours: str, most: float, label: str) -> Any:
    """Size the figure, and put the scale of colours under the map."""
    figure: Any = ax.figure
    figure.set_size_inches(_inches(board))
    shades = ScalarMappable(Normalize(0, most or 1), colormaps[colours].resampled(SHADES))
    style: Any = {"location": "bottom", "anchor": (0, 1), "aspect": 40, "pad": 0.01}
    style["shrink"] = SCALE_INCHES / figure.get_figwidth()
    figure.colorbar(shades, ax=ax, label=label, format="{x:.0%}", **style)
    return shades


def _lines(ax: Axes, board: Board, routes: list[Track], **style: Any) -> None:
    ends = [(board.places[route.a], board.places[route.b]) for route in routes]
    ax.add_collection(LineCollection(ends, capstyle="round", **style))


def _cities(ax: Axes, board: Board, **style: Any) -> None:
    xs, ys = np.transpose(board.places)
    ax.scatter(xs, ys, edgecolors=INK, linewidths=0.6, zorder=3, **style)
    ax.set_aspect("equal", adjustable="datalim")
    ax.set_axis_off()
    name_cities(ax, board.cities, board.places)
