"""Draw figures as inline SVG, narrow enough to read on a phone."""

import io
from collections.abc import Callable
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from .grids import Grid, are_numbers
from .layout import Exhibit
from .numbers import scientific

# Okabe and Ito's colours, which stay apart in colour-blind vision. Markers differ too.
PALETTE = ["#0072b2", "#e69f00", "#007a59", "#cc79a7", "#c24f00", "#56b4e9", "#333333"]
MARKERS, DASHES = "oD^s*Pv", ("-", ":", "--", "-.")
INCHES = (5.2, 4.0)
LEGEND_LETTERS = 60  # That fit across a figure.
STYLE: Any = {
    "axes.prop_cycle": f"cycler(color={PALETTE})",
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "grid.color": "#e4e4e4",
    "font.size": 11,
    "legend.frameon": False,
    "legend.borderpad": 0,
    "svg.fonttype": "none",
    "text.parse_math": False,  # A name with dollar signs stays text.
}


def svg(draw: Callable[[Axes], object], name: str) -> str:
    """`name` keeps the ids of this figure apart from those of others on the page."""
    with matplotlib.rc_context(STYLE | {"svg.hashsalt": name}):
        figure, text = Figure(INCHES, layout="constrained"), io.StringIO()
        draw(figure.add_subplot())
        bare = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        figure.savefig(text, format="svg", metadata=bare, transparent=True)
    drawn = text.getvalue()
    return drawn[drawn.index("<svg") :].replace('<g id="', f'<g id="{name}-')


def draw_lines(exhibit: Exhibit, grid: Grid, ax: Axes) -> None:
    """Values of `by` differ in colour, and series in their dashes. Bands are 95% intervals."""
    x, by = exhibit.axes[0], exhibit.by
    ticks, groups = grid.levels(x), sorted(grid.levels(by), key=_natural) if by else [""]
    numeric = are_numbers(ticks)
    for group, level in enumerate(groups):
        for column in range(len(grid.labels)):
            points = [
                (float(key[0]) if numeric else ticks.index(key[0]), row.value, row.low, row.high)
                for key, cells in grid.rows.items()
                if (row := cells[column]) and (not by or key[1] == level)
            ]
            xs, values, lows, highs = np.reshape(points, (-1, 4)).T
            style = _style(group if by else column, column)
            ax.plot(xs, values, **style)
            ax.fill_between(xs, lows, highs, color=style["color"], alpha=0.16, linewidth=0)
    if not numeric:
        tilt: Any = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
        ax.set_xticks(range(len(ticks)), ticks, **(tilt if len("".join(ticks)) > 30 else {}))
    elif all(float(tick).is_integer() for tick in ticks):
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.set(xlabel=x, ylabel=exhibit.y or (grid.labels[0] if len(grid.labels) == 1 else ""))
    _scale(ax, [row for cells in grid.rows.values() for row in cells if row], exhibit.log)
    _legend(ax, grid.labels, by, groups)


def _style(colour: int, dash: int) -> dict[str, Any]:
    return {
        "color": PALETTE[colour % len(PALETTE)],
        "marker": MARKERS[colour % len(MARKERS)],
        "markersize": 4,
        "linestyle": DASHES[dash % len(DASHES)],
    }


def _scale(ax: Axes, rows: list[Any], log: bool) -> None:
    if log:
        ax.set_yscale("log")
        ax.yaxis.set_major_formatter(lambda value, _: scientific(value, 0).removeprefix("1×"))
        ax.yaxis.set_minor_formatter("")
    elif min(row.value for row in rows) >= 0:
        ax.set_ylim(bottom=-0.02 * ax.get_ylim()[1])
    if all(row.unit != "number" for row in rows):
        ax.yaxis.set_major_formatter(lambda value, _: f"{100 * value:g}%")


def _legend(ax: Axes, labels: list[str], by: str | None, groups: list[str]) -> None:
    """Colours are explained above the chart, and dashes below."""
    plain = {"color": "#333333", "marker": ""} if by else {}
    colours = {level: _style(i, 0) for i, level in enumerate(groups) if by}
    dashes = {label: _style(i, i) | plain for i, label in enumerate(labels) if len(labels) > 1}
    for side, title, keys in (("upper", by, colours), ("lower", None, dashes)):
        if keys:
            handles = [Line2D([], [], **style) for style in keys.values()]
            columns = max(1, LEGEND_LETTERS // (6 + max(map(len, keys))))
            place: Any = {"loc": f"outside {side} center", "ncols": columns, "columnspacing": 1}
            ax.figure.legend(handles, list(keys), title=title, **place)


def _natural(level: str) -> float:
    return float(level) if are_numbers([level]) else 0.0
