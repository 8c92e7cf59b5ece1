"""Name the cities of a map, so that no name covers another, or a city."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

INK = "#222222"
# All lengths are in points.
CITY_RADIUS = 5.0
LINE_HEIGHT = 13.5
SLACK = 2.0  # At each end of a name, since the reader's font is not the one that was measured.
GAPS = np.array([0.5, 4, 9, 15, 22, 30, 40, 55, 75, 100, 140, 200, 300])  # From a city to its name.
ADJACENT = 3.0  # A name that is farther than this has a line to its city.
DIRECTIONS = 16
CONFUSING, CONFUSION = 6.0, 8.0  # A name this near another city is as bad as this much more gap.
COVERS_CITY, COVERS_NAME = 1e3, 1e4  # Prices, as gaps.
ROUNDS = 40

Boxes = Any  # An array whose last axis is left, bottom, right and top.


def name_cities(ax: Axes, names: Sequence[str], places: Sequence[tuple[float, float]]) -> None:
    """It fixes the figure's layout, so it must come last."""
    figure: Any = ax.figure
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    points = 72 / figure.dpi
    backing = {"facecolor": "white", "alpha": 0.75, "pad": 0, "linewidth": 0}
    style: Any = {"ha": "center", "va": "center", "color": INK, "bbox": backing}
    texts = [ax.text(0, 0, name, **style) for name in names]
    widths = [text.get_window_extent().width * points + 2 * SLACK for text in texts]
    cities = ax.transData.transform(places) * points
    above_scale = ax.get_window_extent().y0
    room = np.array([0, above_scale, figure.bbox.x1, figure.bbox.y1]) * points
    to_map = ax.transData.inverted().transform
    for text, city, box in zip(texts, cities, _arranged(cities, widths, room), strict=True):
        text.set_position(tuple(to_map((box[:2] + box[2:]) / 2 / points)))
        if _distances(box, city) > CITY_RADIUS + ADJACENT:
            ends = to_map(np.array([city, city.clip(box[:2], box[2:])]) / points)
            line: Any = {"scalex": False, "scaley": False, "clip_on": False}
            ax.plot(*ends.T, color=INK, linewidth=0.7, zorder=2.5, **line)


def _arranged(cities: Any, widths: Sequence[float], room: Boxes) -> Boxes:
    """A box for each name, by squeaky wheel optimisation.

    Each name takes the best box that is free. Those that fare badly go first in the next round.
    """
    options = [_options(cities, city, width, room) for city, width in enumerate(widths)]
    blame = np.zeros(len(cities))
    arrangements = []
    for _ in range(ROUNDS):
        chosen, costs = np.full((len(cities), 4), np.nan), np.zeros(len(cities))
        for city in np.argsort(-blame, kind="stable"):
            boxes, prices = options[city]
            is_taken = _overlap(boxes[:, None], chosen).any(axis=1)
            prices = np.where(is_taken, prices + COVERS_NAME, prices)
            chosen[city], costs[city] = boxes[prices.argmin()], prices.min()
        arrangements.append((float(costs @ costs), chosen))
        blame += costs
    return min(arrangements, key=lambda each: each[0])[1]


def _options(cities: Any, city: int, width: float, room: Boxes) -> tuple[Boxes, Any]:
    """The boxes around a city, and the price of each."""
    angles = np.linspace(0, 2 * np.pi, DIRECTIONS, endpoint=False)
    ways = np.column_stack([np.sin(angles), np.cos(angles)])
    half = np.array([width, LINE_HEIGHT]) / 2
    to_edge = half * ways / np.abs(ways).max(axis=1, keepdims=True)
    centres = cities[city] + to_edge + (CITY_RADIUS + GAPS[:, None, None]) * ways
    centres = centres.reshape(-1, 2).clip(room[:2] + half, room[2:] - half)
    boxes = np.hstack([centres - half, centres + half])
    gaps = _distances(boxes[:, None], cities) - CITY_RADIUS
    others = np.delete(gaps, city, axis=1)
    prices = gaps[:, city] + CONFUSION * (others < CONFUSING).sum(axis=1)
    return boxes, np.where((gaps < 0).any(axis=1), prices + COVERS_CITY, prices)


def _distances(boxes: Boxes, points: Any) -> Any:
    return np.linalg.norm(np.clip(points, boxes[..., :2], boxes[..., 2:]) - points, axis=-1)


def _overlap(some: Boxes, others: Boxes) -> Any:
    return ((some[..., :2] < others[..., 2:]) & (others[..., :2] < some[..., 2:])).all(axis=-1)
