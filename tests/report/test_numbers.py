from math import nan
from types import SimpleNamespace

import pytest

from playspace.analysis.wording import statement, written


@pytest.mark.parametrize(
    ("unit", "numbers", "text"),
    [
        ("rate", (0.58, 0.551, 0.609), "58% (55–61%)"),
        ("rate", (0.0852, 0.0799, 0.0908), "8.5% (8.0–9.1%)"),
        ("rate", (0.9994, 0.99916, 0.99957), "99.94% (99.92–99.96%)"),
        ("rate", (0.999, 0.97, 0.9999), "99.9% (97.0–100.0%)"),
        ("share", (0.447800, 0.447800, 0.447800), "44.78%"),
        ("number", (14555464.0,) * 3, "14,555,464"),
        ("number", (1.35534e21,) * 3, "1.355×10²¹"),
        ("number", (4.6e22, 5.9e21, 1.6e23), "4.6×10²² (5.9×10²¹ to 1.6×10²³)"),
        ("number", (-0.3, -0.92, 0.32), "−0.3 (−0.9 to 0.3)"),
        ("number", (0.15, -0.02, 0.32), "0.1 (0.0 to 0.3)"),
        ("number", (7.0, nan, nan), "7 (too few samples for an interval)"),
    ],
)
def test_estimates(unit, numbers, text):
    row = SimpleNamespace(unit=unit, **dict(zip(("value", "low", "high"), numbers, strict=True)))
    assert written(row) == text


@pytest.mark.parametrize(
    ("unit", "published", "text"),
    [
        ("rate", "0.349 ± 0.009", "34.9% ± 0.9%"),
        ("rate", "0.000 (n = 10,000)", "0.0% (n = 10,000)"),
        ("rate", "0.0001 ± 5e-05", "0.01% ± 0.005%"),
        ("rate", "equal to 0.25 (ours at colours=3)", "equal to 25% (ours at colours=3)"),
        ("number", "below 1e+08", "below 1×10⁸"),
        ("number", "105561", "105,561"),
    ],
)
def test_published_figures_take_our_units(unit, published, text):
    assert statement(SimpleNamespace(unit=unit, published=published)) == text
