"""Maps of the routes that winners claim, and of the cities that players ignore."""

from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection
from matplotlib.colors import Normalize

from .board import Board, Track

INK, FAINT = "#222222", "#cfcfcf"
SHADES = 16


def winning_routes(game: Any, tables: Any, ax: Axes) -> None:
    board, won = game.layout, tables["routes"].groupby("route").won.mean()
    shades = _scale(ax, "Blues", won.max(), "games in which the winner claimed it")
    routes = sorted(board.routes, key=lambda route: won[board.title(route)])
    shares = won[[*map(board.title, routes)]].to_numpy()
    _lines(ax, board, routes, color=FAINT, lw=0.6)
    _lines(ax, board, routes, color=shades.to_rgba(shares), lw=5 * shares / shades.norm.vmax)
    _cities(ax, board, s=12, c="white")


def ignored_cities(game: Any, tables: Any, ax: Axes) -> None:
    board, ignored = game.layout, tables["cities"].groupby("city").ignored.mean()
    shades = _scale(ax, "Oranges", ignored.max(), "games in which nobody claimed a route to it")
    _lines(ax, board, board.routes, color=FAINT, lw=0.8)
    _cities(ax, board, s=60, c=shades.to_rgba(ignored[board.cities].to_numpy()))


def _scale(ax: Axes, colours: str, most: float, label: str) -> Any:
    shades = ScalarMappable(Normalize(0, most or 1), colormaps[colours].resampled(SHADES))
    style: Any = {"location": "bottom", "aspect": 40, "shrink": 0.8, "pad": 0.02}
    ax.figure.colorbar(shades, ax=ax, label=label, format="{x:.0%}", **style)
    return shades


def _lines(ax: Axes, board: Board, routes: list[Track], **style: Any) -> None:
    ends = [(board.places[route.a], board.places[route.b]) for route in routes]
    ax.add_collection(LineCollection(ends, capstyle="round", **style))


def _cities(ax: Axes, board: Board, **style: Any) -> None:
    xs, ys = np.transpose(board.places)
    ax.scatter(xs, ys, edgecolors=INK, linewidths=0.6, zorder=3, **style)
    backing = {"facecolor": "white", "alpha": 0.7, "pad": 0, "linewidth": 0}
    text: Any = {"ha": "center", "size": 6.5, "color": INK, "bbox": backing}
    for city, place in zip(board.cities, board.places, strict=True):
        ax.annotate(city, place, (0, 5), textcoords="offset points", **text)
    ax.set_aspect("equal")
    ax.set_axis_off()
    figure: Any = ax.figure
    tall = min(1.5, np.ptp(ys) / (np.ptp(xs) or 1))
    figure.set_figheight(1 + figure.get_figwidth() * tall)
