"""The text of charts and maps, as Chromium lays it out."""

import warnings
from dataclasses import replace
from functools import partial
from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from matches import sample

from playspace.analysis.statistics.estimates import frame, row
from playspace.analysis.statistics.intervals import Estimate
from playspace.engine.design import Design
from playspace.report.charts import draw_dots, draw_lines, svg
from playspace.report.grids import arrange
from playspace.report.layout import Exhibit
from playspace.report.pages import render

WIDTHS = (320, 375, 1200)
NAMES = ["青眼の究極竜と弟子", "赤き竜の伝説の勇者", "한국어로쓴카드이름", "🐉🔥🐉🔥🐉🔥🐉🔥🐉🔥"]


@pytest.fixture(scope="module")
def shown(browser):
    """It gives the box of a picture, and of each of its texts, at each width."""
    page = browser.new_page()

    def boxes(picture):
        page.set_content(f'{render("head.html")}<main><figure class="scroll">{picture}</figure>')
        for width in WIDTHS:
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth") == width
            whole, *texts = page.locator("svg, text").evaluate_all(
                "all => all.map(e => ({...e.getBoundingClientRect().toJSON(), text: e.textContent,"
                " pixels: parseFloat(getComputedStyle(e).fontSize) * e.getScreenCTM().a}))"
            )
            yield whole, texts

    return boxes


def overlap(a, b):
    across = a["left"] < b["right"] and b["left"] < a["right"]
    return across and a["top"] < b["bottom"] and b["top"] < a["bottom"]


def assert_whole_and_apart(whole, texts):
    assert [(a["text"], b["text"]) for a, b in combinations(texts, 2) if overlap(a, b)] == []
    cut = [t["text"] for t in texts if t["left"] < whole["left"] or t["right"] > whole["right"]]
    assert cut == []


def map_of(board, figure):
    routes = pd.DataFrame({"route": [*map(board.title, board.routes)], "won": 0.5})
    tables = {"routes": routes, "cities": pd.DataFrame({"city": board.cities, "ignored": 0.5})}
    draw = sample("ticket_to_ride").functions("figures")[figure]
    return svg(partial(draw, SimpleNamespace(layout=board), tables), "map")


def board_of(variant):
    return Design(sample("ticket_to_ride"), {"variant": variant}).rules.layout


@pytest.mark.parametrize("figure", ["winning_routes", "ignored_cities"])
@pytest.mark.parametrize("variant", ["usa", "europe", "nordic", "india"])
def test_a_maps_names_are_legible_and_apart(shown, variant, figure):
    board = board_of(variant)
    for whole, texts in shown(map_of(board, figure)):
        assert {*board.cities} <= {text["text"] for text in texts}
        assert min(text["pixels"] for text in texts) > 10.9
        assert_whole_and_apart(whole, texts)


ANGLES = np.linspace(0, 2 * np.pi, 47, endpoint=False)
ODD_PLACES = {
    "circle": np.column_stack([np.sin(ANGLES), np.cos(ANGLES)]),
    "row": np.column_stack([ANGLES, np.zeros(47)]),
    "column": np.column_stack([np.zeros(47), ANGLES]),
    "crowd": np.random.default_rng(0).standard_t(2, (47, 2)),
}


@pytest.mark.parametrize("shape", ODD_PLACES)
def test_names_stay_apart_on_a_board_of_any_shape(shown, shape):
    board = replace(board_of("europe"), places=[*map(tuple, ODD_PLACES[shape])])
    for whole, texts in shown(map_of(board, "ignored_cities")):
        assert min(text["pixels"] for text in texts) > 10.9
        assert_whole_and_apart(whole, texts)


@pytest.mark.parametrize(
    ("draw", "spec"),
    [
        (draw_dots, {"dots": "wins", "rows": ["agent"], "by": "seat"}),
        (draw_lines, {"lines": "wins", "x": "seat", "by": "agent"}),
    ],
)
def test_chinese_korean_and_emoji_names_show_whole_and_with_no_warning(shown, draw, spec):
    keys = [{"agent": name, "seat": seat} for name in NAMES for seat in (1, 2)]
    estimates = frame(row("wins", "rate", "", each, Estimate(0.5, 0.4, 0.6, 9)) for each in keys)
    exhibit = Exhibit(**spec)
    with warnings.catch_warnings(action="error"):
        picture = svg(partial(draw, exhibit, arrange(exhibit, estimates, [])), "chart")
    for whole, texts in shown(picture):
        assert {*NAMES} <= {text["text"] for text in texts}
        assert_whole_and_apart(whole, texts)
