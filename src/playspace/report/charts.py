"""Draw figures as inline SVG, narrow enough to read on a phone."""

import io
import re
from collections.abc import Callable
from math import inf
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator

from ..analysis.statistics.estimates import are_numbers
from ..analysis.wording import scientific
from .glyphs import any_script, emoji_in, letters_in
from .grids import Grid, shown
from .layout import Exhibit

# Okabe and Ito's colours, which stay apart in colour-blind vision. Markers differ too.
PALETTE = ["#0072b2", "#e69f00", "#007a59", "#cc79a7", "#c24f00", "#56b4e9", "#333333"]
MARKERS, DASHES = "oD^s*Pv", ("-", ":", "--", "-.")
MARK: Any = {"color": "#777777", "linewidth": 0.8, "zorder": 1}
INCHES = (5.2, 4.0)
PANEL_INCHES, DOT_INCHES = 1.7, 0.11  # Of height.
SMALLEST_PIXELS = 8  # Of text. A figure scrolls sideways before its text gets smaller.
EMOJI_INCHES = 0.02  # By which one is drawn wider than it is measured.
MOST_NAMED, NEAR_LIMIT = 5, 0.5  # Cards on a cost curve, and how far they are from par to it.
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
    with matplotlib.rc_context(STYLE | {"svg.hashsalt": name}), any_script():
        figure, text = Figure(INCHES, layout="constrained"), io.StringIO()
        draw(figure.add_subplot())
        _leave_room_for_emoji(figure)
        bare = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        figure.savefig(text, format="svg", metadata=bare, transparent=True)
    drawn = text.getvalue()
    points = min(map(float, re.findall(r"font-size: ([\d.]+)px", drawn)), default=inf)
    least = 72 * figure.get_figwidth() * SMALLEST_PIXELS / points
    if round(figure.get_figwidth(), 2) > INCHES[0]:  # It was widened because it needs the room.
        least = max(least, 72 * figure.get_figwidth())
    drawn = drawn.partition("<svg")[2].replace('<g id="', f'<g id="{name}-')
    return f'<svg style="min-width: {least:.0f}px"{drawn}'


def _leave_room_for_emoji(figure: Figure) -> None:
    most = max((emoji_in(text.get_text()) for text in figure.findobj(Text)), default=0)
    layout = figure.get_layout_engine()
    if most and isinstance(layout, ConstrainedLayoutEngine):
        layout.set(w_pad=layout.get()["w_pad"] + most * EMOJI_INCHES)


def draw_lines(exhibit: Exhibit, grid: Grid, ax: Axes) -> None:
    """Values of `by` differ in colour, and series in their dashes. Bands are 95% intervals."""
    figure: Any = ax.figure
    across, down = [*exhibit.panels, None, None][:2]
    shape = len(grid.levels(down)), len(grid.levels(across))
    ax.remove()
    panels = figure.subplots(*shape, sharex=True, sharey=True, squeeze=False)
    for (i, j), panel in np.ndenumerate(panels):
        chosen = {across: grid.levels(across)[j], down: grid.levels(down)[i]}
        _lines(exhibit, grid, chosen, panel)
        if across and i == 0:
            panel.set_title(_title(grid, across, chosen[across]), size=11)
        if down and j == shape[1] - 1:
            side: Any = {"rotation": -90, "va": "center", "transform": panel.transAxes}
            panel.text(1.04, 0.5, _title(grid, down, chosen[down]), **side)
    _scale(panel, "y", exhibit, grid)
    name = exhibit.y or (grid.labels[0] if len(grid.labels) == 1 else "")
    if exhibit.panels:
        figure.set_figheight(max(INCHES[1] - 0.6, 1.1 + PANEL_INCHES * shape[0]))
        figure.supylabel(name, size=11)
    panels[-1, shape[1] // 2].set(
        xlabel=grid.heading(exhibit.x), ylabel="" if exhibit.panels else name
    )
    _legend(panel, grid.labels, grid.heading(exhibit.by), grid.levels(exhibit.by))


def _lines(exhibit: Exhibit, grid: Grid, chosen: dict[str | None, str], ax: Axes) -> None:
    x, by = str(exhibit.x), exhibit.by
    ticks = grid.levels(x)
    numeric = are_numbers(ticks)
    for group, level in enumerate(grid.levels(by)):
        for column in range(len(grid.labels)):
            points = [
                (float(key[x]) if numeric else ticks.index(key[x]), row.value, row.low, row.high)
                for key, row in grid.picked(chosen | {by: level}, column)
            ]
            xs, values, lows, highs = np.reshape(points, (-1, 4)).T
            style = _style(group if by else column, column)
            ax.plot(xs, values, **style)
            ax.fill_between(xs, lows, highs, color=style["color"], alpha=0.16, linewidth=0)
    if exhibit.mark is not None:
        ax.axhline(exhibit.mark, **MARK)
    if not numeric:
        tilt: Any = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
        is_crowded = letters_in("".join(ticks)) > 30
        ax.set_xticks(range(len(ticks)), ticks, **(tilt if is_crowded else {}))
    elif len(ticks) <= 4:
        ax.set_xticks([*map(float, ticks)], ticks)
    elif all(float(tick).is_integer() for tick in ticks):
        ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True))


def _title(grid: Grid, axis: str, value: str) -> str:
    is_bare = are_numbers([value]) or value in ("true", "false")
    return f"{grid.heading(axis)} {value}" if is_bare else shown(axis, value)


def draw_dots(exhibit: Exhibit, grid: Grid, ax: Axes) -> None:
    """A row for each setting, with a dot and its 95% interval for each series or value of `by`."""
    places = list(dict.fromkeys(key[: len(exhibit.rows)] for key in grid.rows))
    groups = [(level, i) for level in grid.levels(exhibit.by) for i in range(len(grid.labels))]
    for group, (level, column) in enumerate(groups):
        shift = 0.8 * ((group + 0.5) / len(groups) - 0.5)
        points = [
            (
                places.index(tuple(key[k] for k in exhibit.rows)) + shift,
                row.value,
                row.low,
                row.high,
            )
            for key, row in grid.picked({exhibit.by: level}, column)
        ]
        ys, values, lows, highs = np.reshape(points, (-1, 4)).T
        style = _style(group, 0)
        style["linestyle"] = ""
        ax.plot(values, ys, **style)
        ax.hlines(ys, lows, highs, style["color"], linewidth=1.2)
    if exhibit.mark is not None:
        ax.axvline(exhibit.mark, **MARK)
    ax.set_yticks(range(len(places)), [_row_name(grid, exhibit.rows, place) for place in places])
    ax.set_yticks(np.arange(len(places)) + 0.5, minor=True)
    ax.tick_params(axis="y", which="both", length=0)
    ax.grid(False)
    ax.grid(axis="y", which="minor")
    name = exhibit.y or (grid.labels[0] if len(grid.labels) == 1 else "")
    ax.set(xlabel=name, ylim=(len(places) - 0.5, -0.5))
    _scale(ax, "x", exhibit, grid)
    figure: Any = ax.figure
    figure.set_figheight(1.2 + len(places) * DOT_INCHES * (1 + max(1, 0.7 * len(groups))))
    names = grid.levels(exhibit.by) if exhibit.by else grid.labels
    _legend(ax, [], grid.heading(exhibit.by), names if len(names) > 1 or exhibit.by else [""])


def draw_cost_curve(cards: Any, ax: Axes) -> None:
    """Cards of one cost stand side by side. Those furthest above par are named."""
    step = np.diff(np.unique(cards.cost)).min(initial=1.0)
    peers = cards.groupby("cost").cost
    xs = cards.cost + 0.5 * step * ((peers.cumcount() + 0.5) / peers.transform("size") - 0.5)
    usual = cards.groupby("cost").par.median()
    ax.plot(usual.index, usual, **MARK)
    is_over = cards.value > cards.limit
    for chosen, style in ((~is_over, _style(0, 0)), (is_over, _style(4, 0) | {"markersize": 9})):
        ax.plot(xs[chosen], cards.value[chosen], **style | {"linestyle": ""})
        ax.vlines(
            xs[chosen], cards.low[chosen], cards.high[chosen], str(style["color"]), linewidth=1
        )
    heights = (cards.value - cards.par) / (cards.limit - cards.par)
    named: list[tuple[float, float]] = []
    for place in heights[heights > NEAR_LIMIT].nlargest(MOST_NAMED).index:
        x, y = xs[place] / (np.ptp(xs) or 1), cards.value[place] / (np.ptp(cards.value) or 1)
        if all(abs(x - a) > 0.3 or abs(y - b) > 0.06 for a, b in named):
            named.append((x, y))
            is_left = xs[place] > (xs.min() + xs.max()) / 2
            side: Any = {"xytext": (-7 if is_left else 7, 0), "ha": "right" if is_left else "left"}
            at = xs[place], cards.value[place]
            ax.annotate(cards.name[place], at, textcoords="offset points", va="center", **side)
    ax.set(xlabel="cost", ylabel="share of the wins, for one use")
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
    ax.yaxis.set_major_formatter(_percent)


def _row_name(grid: Grid, axes: list[str], values: tuple[str, ...]) -> str:
    if any(are_numbers(grid.levels(axis)) for axis in axes if axis not in ("kind", "subject")):
        return ", ".join(_title(grid, *each) for each in zip(axes, values, strict=True))
    return (": " if "match" in axes else " ").join(map(shown, axes, values))


def _style(colour: int, dash: int) -> dict[str, Any]:
    return {
        "color": PALETTE[colour % len(PALETTE)],
        "marker": MARKERS[colour % len(MARKERS)],
        "markersize": 4,
        "linestyle": DASHES[dash % len(DASHES)],
    }


def _scale(ax: Axes, which: str, exhibit: Exhibit, grid: Grid) -> None:
    """Set up the axis of values."""
    rows, axis = (
        [row for cells in grid.rows.values() for row in cells if row],
        getattr(ax, f"{which}axis"),
    )
    if exhibit.log and any(row.value > 0 for row in rows):
        ax.set(**{f"{which}scale": "log"})
        low, high = axis.get_view_interval()
        axis.set_minor_locator(NullLocator())
        if high < 100 * low:
            axis.set_major_locator(
                MaxNLocator(6, steps=[1, 2, 5]) if high < 4 * low else LogLocator(subs=(1, 2, 5))
            )
        axis.set_major_formatter(_power if high >= 100 * low else "{x:g}")
    elif min(row.value for row in rows) >= 0 and exhibit.zero:
        high, largest = axis.get_view_interval()[1], max(row.value for row in rows)
        # The wide interval of one point must not squash all the others.
        high = min(high, 2 * max(largest, exhibit.mark or 0)) or high
        ax.set(**{f"{which}lim": (-0.02 * high, high)})
    if all(row.unit != "number" for row in rows):
        axis.set_major_formatter(_percent)


def _percent(value: float, _: object) -> str:
    return f"{100 * value:g}%".replace("-", "−")


def _power(value: float, _: object) -> str:
    return scientific(value, 0).removeprefix("1×")


def _legend(ax: Axes, labels: list[str], by: str, groups: list[str]) -> None:
    """Colours are explained above the chart, and dashes below."""
    plain = {"color": "#333333", "marker": ""} if by else {}
    colours = {level: _style(i, 0) for i, level in enumerate(groups) if level}
    dashes = {label: _style(i, i) | plain for i, label in enumerate(labels) if len(labels) > 1}
    for side, title, keys in (("upper", by or None, colours), ("lower", None, dashes)):
        if keys:
            handles = [Line2D([], [], **style) for style in keys.values()]
            columns = max(1, LEGEND_LETTERS // (6 + max(map(letters_in, keys))))
            place: Any = {"loc": f"outside {side} center", "ncols": columns, "columnspacing": 1}
            ax.figure.legend(handles, list(keys), title=title, **place)
